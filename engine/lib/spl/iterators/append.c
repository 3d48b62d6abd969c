/* append.c: AppendIterator. Its iterators are in an ArrayIterator that the script can reach, and so fill with anything.
 */
#include "lib/spl/iterators/wrapper.h"

BUILTIN_CLASS(AppendIterator, "class AppendIterator extends IteratorIterator {}");

static Wrapper *append_of(Vm *vm, Object *self)
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && (wrapper->list || throw_not_constructed(vm)) ? wrapper : NULL;
}

static void replace_inner(Vm *vm, Wrapper *wrapper, Traversal *inner)
{
    Traversal *old = wrapper->inner;

    wrapper->inner = inner;
    traversal_release(vm, old);
}

/* Starts on the iterator that the list is at. Returns false if there is none. */
static bool enter_listed(Vm *vm, Wrapper *wrapper)
{
    Value listed;

    wrapper_forget_element(vm, wrapper);
    replace_inner(vm, wrapper, NULL);
    if (!traversal_valid(vm, wrapper->list) || !traversal_current(vm, wrapper->list, &listed))
        return false;
    if (value_is_a(&listed, CLASS(Iterator)))
        replace_inner(vm, wrapper, traversal_open(vm, listed.object));
    else
        throw_type_error(vm, "AppendIterator can only iterate over iterators, %s found", value_type_name(&listed));
    value_release(vm, &listed);
    return !vm->exception && wrapper_rewind(vm, wrapper);
}

static bool seek_element(Vm *vm, Wrapper *wrapper)
{
    while (!wrapper_inner_is_valid(vm, wrapper))
        if (!traversal_next(vm, wrapper->list) || !enter_listed(vm, wrapper))
            return !vm->exception;
    return wrapper_copy_element(vm, wrapper) || !vm->exception;
}

METHOD(AppendIterator, __construct, "public", "")
{
    Wrapper *wrapper = wrapper_construct(vm, self, NULL);
    Object *list = wrapper ? call_constructor(vm, CLASS(ArrayIterator), 0, NULL, NULL) : NULL;

    if (!list)
        return false;
    wrapper->list = traversal_open(vm, list);
    object_release(vm, list);
    return wrapper->list != NULL;
}

METHOD(AppendIterator, append, TENTATIVE, "Iterator $iterator: void")
{
    Wrapper *wrapper = append_of(vm, self);

    if (!wrapper)
        return false;
    bool is_exhausted = traversal_valid(vm, wrapper->list) && !wrapper_inner_is_valid(vm, wrapper);
    if (!call_method_named(vm, wrapper->list->object, "append", 1, args, NULL) ||
        (is_exhausted && !traversal_next(vm, wrapper->list)))
        return false;
    if (wrapper_inner_is_valid(vm, wrapper))
        return true;
    if (!traversal_valid(vm, wrapper->list))
        traversal_rewind(vm, wrapper->list);
    return enter_listed(vm, wrapper) ? seek_element(vm, wrapper) : !vm->exception;
}

METHOD(AppendIterator, rewind, TENTATIVE, ": void")
{
    Wrapper *wrapper = append_of(vm, self);
    return wrapper && traversal_rewind(vm, wrapper->list) && enter_listed(vm, wrapper) ? seek_element(vm, wrapper)
                                                                                       : !vm->exception;
}

METHOD(AppendIterator, valid, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = append_of(vm, self);
    return wrapper && give(result, value_bool(wrapper_has_element(wrapper)));
}

METHOD(AppendIterator, current, TENTATIVE, ": mixed")
{
    Wrapper *wrapper = append_of(vm, self);
    return wrapper && wrapper_fetch(vm, wrapper) && wrapper_has_element(wrapper)
               ? give(result, value_copy(&wrapper->current))
               : !vm->exception;
}

METHOD(AppendIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = append_of(vm, self);
    return wrapper && (!wrapper_inner_is_valid(vm, wrapper) || wrapper_advance(vm, wrapper)) &&
           seek_element(vm, wrapper);
}

METHOD(AppendIterator, getIteratorIndex, TENTATIVE, ": ?int")
{
    Wrapper *wrapper = append_of(vm, self);
    return wrapper && traversal_key(vm, wrapper->list, result);
}

METHOD(AppendIterator, getArrayIterator, TENTATIVE, ": ArrayIterator")
{
    const Wrapper *wrapper = append_of(vm, self);
    return wrapper && give(result, value_object(object_retain(wrapper->list->object)));
}
