/* filter.c: FilterIterator and the subclasses that ask a callback or the inner iterator. */
#include "lib/spl/iterators/wrapper.h"

enum {
    OWNED_CALLBACK
};

BUILTIN_CLASS(FilterIterator, "abstract class FilterIterator extends IteratorIterator {"
                              "    #[Tentative] abstract public function accept(): bool;"
                              "}");

static bool seek_accepted(Vm *vm, Object *self, Wrapper *wrapper)
{
    while (wrapper_fetch(vm, wrapper)) {
        if (method_says_yes(vm, self, "accept") || vm->exception || !traversal_next(vm, wrapper->inner))
            return !vm->exception;
    }
    wrapper_forget_element(vm, wrapper);
    return !vm->exception;
}

METHOD_ALIAS(FilterIterator, __construct, wrapper_construct_plainly, "public", "Iterator $iterator");

METHOD(FilterIterator, rewind, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && wrapper_rewind(vm, wrapper) && seek_accepted(vm, self, wrapper);
}

METHOD(FilterIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && wrapper_advance(vm, wrapper) && seek_accepted(vm, self, wrapper);
}

BUILTIN_CLASS(CallbackFilterIterator, "class CallbackFilterIterator extends FilterIterator {}");

METHOD(CallbackFilterIterator, __construct, "public", "Iterator $iterator, callable $callback")
{
    Callable callback;
    Wrapper *wrapper = argument_callable(vm, 2, &callback) ? wrapper_construct(vm, self, args[0].object) : NULL;

    if (!wrapper)
        return false;
    callable_retain(&callback);
    wrapper->callback = callback;
    wrapper->owned[OWNED_CALLBACK] = value_retain(&args[1]);
    return true;
}

METHOD(CallbackFilterIterator, accept, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = wrapper_built_as(vm, self, CLASS(CallbackFilterIterator));

    if (!wrapper)
        return false;
    if (!wrapper_has_element(wrapper) || value_is_undefined(&wrapper->key))
        return give(result, value_bool(false));
    Value arguments[] = {value_retain(&wrapper->current), value_retain(&wrapper->key),
                         value_object(wrapper->inner->object)};
    bool succeeded = call_function(vm, &wrapper->callback, COUNT_OF(arguments), arguments, result);
    value_release(vm, &arguments[0]);
    value_release(vm, &arguments[1]);
    return succeeded;
}

BUILTIN_CLASS(RecursiveCallbackFilterIterator,
              "class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator {}");

METHOD_ALIAS(RecursiveCallbackFilterIterator, __construct, method_CallbackFilterIterator___construct, "public",
             "RecursiveIterator $iterator, callable $callback");
METHOD_ALIAS(RecursiveCallbackFilterIterator, hasChildren, wrapper_has_children, TENTATIVE, ": bool");

METHOD(RecursiveCallbackFilterIterator, getChildren, TENTATIVE, ": RecursiveCallbackFilterIterator")
{
    const Wrapper *wrapper = wrapper_built_as(vm, self, CLASS(CallbackFilterIterator));
    return wrapper && wrapper_wrap_children(vm, self, (Value[2]){[1] = wrapper->owned[OWNED_CALLBACK]}, 1, result);
}

BUILTIN_CLASS(RecursiveFilterIterator,
              "abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator {}");

METHOD_ALIAS(RecursiveFilterIterator, __construct, wrapper_construct_plainly, "public", "RecursiveIterator $iterator");
METHOD_ALIAS(RecursiveFilterIterator, hasChildren, wrapper_has_children, TENTATIVE, ": bool");

METHOD(RecursiveFilterIterator, getChildren, TENTATIVE, ": ?RecursiveFilterIterator")
{
    Value children;
    return wrapper_wrap_children(vm, self, &children, 0, result);
}

BUILTIN_CLASS(ParentIterator, "class ParentIterator extends RecursiveFilterIterator {}");

METHOD_ALIAS(ParentIterator, __construct, wrapper_construct_plainly, "public", "RecursiveIterator $iterator");
METHOD_ALIAS(ParentIterator, accept, wrapper_has_children, TENTATIVE, ": bool");
