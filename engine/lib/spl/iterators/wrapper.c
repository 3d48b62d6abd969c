/* wrapper.c: IteratorIterator, and the small iterators that only change how it moves. */
#include "lib/spl/iterators/wrapper.h"
#include "vm/link.h"

static void free_wrapper(Vm *vm, Object *object)
{
    Wrapper *wrapper = NATIVE(Wrapper, object);

    wrapper_forget_element(vm, wrapper);
    traversal_release(vm, wrapper->inner);
    traversal_release(vm, wrapper->list);
    for (size_t i = 0; i < COUNT_OF(wrapper->owned); i++)
        value_release(vm, &wrapper->owned[i]);
    if (wrapper->callback.function)
        callable_release(vm, &wrapper->callback);
}

static void trace_wrapper(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    const Wrapper *wrapper = NATIVE(Wrapper, object);

    tracer_visit(tracer, &wrapper->key);
    tracer_visit(tracer, &wrapper->current);
    traversal_trace(wrapper->inner, tracer);
    traversal_trace(wrapper->list, tracer);
    for (size_t i = 0; i < COUNT_OF(wrapper->owned); i++)
        tracer_visit(tracer, &wrapper->owned[i]);
    if (wrapper->callback.function)
        callable_trace(&wrapper->callback, tracer);
}

static bool find_inner_method(Vm *vm, Object *object, String *name, Callable *method)
{
    return traversal_find_method(vm, NATIVE(Wrapper, object)->inner, name, method);
}

static const ObjectHandlers handlers = {.free = free_wrapper, .trace = trace_wrapper, .find_method = find_inner_method};

BUILTIN_CLASS(IteratorIterator, "class IteratorIterator implements OuterIterator {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Wrapper), .flags = CLASS_NOT_CLONEABLE);

Wrapper *wrapper_of(Vm *vm, Object *self)
{
    return NATIVE(Wrapper, self)->built_as || throw_not_constructed(vm) ? NATIVE(Wrapper, self) : NULL;
}

Wrapper *wrapper_built_as(Vm *vm, Object *self, const Class *class)
{
    Wrapper *wrapper = NATIVE(Wrapper, self);
    return (wrapper->built_as && class_is_a(wrapper->built_as, class)) || throw_not_constructed(vm) ? wrapper : NULL;
}

Wrapper *wrapper_construct(Vm *vm, Object *self, Object *inner)
{
    Wrapper *wrapper = NATIVE(Wrapper, self);
    const Class *class = vm->stack.frame->function->scope;
    Traversal *traversal = inner ? traversal_open(vm, inner) : NULL;

    if (!vm->exception && wrapper->built_as)
        throw_exception(vm, CLASS(BadMethodCallException), 0,
                        "%s::getIterator() must be called exactly once per instance", class_name(class));
    if (vm->exception) {
        traversal_release(vm, traversal);
        return NULL;
    }
    wrapper->built_as = class;
    wrapper->inner = traversal;
    return wrapper;
}

NATIVE_BODY(wrapper_construct_plainly)
{
    return wrapper_construct(vm, self, args[0].object) != NULL;
}

void wrapper_forget_element(Vm *vm, Wrapper *wrapper)
{
    value_replace(vm, &wrapper->current, value_undefined());
    value_replace(vm, &wrapper->key, value_undefined());
}

bool wrapper_rewind(Vm *vm, Wrapper *wrapper)
{
    wrapper_forget_element(vm, wrapper);
    wrapper->position = 0;
    return !wrapper->inner || traversal_rewind(vm, wrapper->inner);
}

bool wrapper_inner_is_valid(Vm *vm, Wrapper *wrapper)
{
    return wrapper->inner && traversal_valid(vm, wrapper->inner);
}

bool wrapper_advance(Vm *vm, Wrapper *wrapper)
{
    wrapper_forget_element(vm, wrapper);
    wrapper->position++;
    return !wrapper->inner || traversal_next(vm, wrapper->inner);
}

bool wrapper_copy_element(Vm *vm, Wrapper *wrapper)
{
    Value value;

    if (!wrapper->inner || !traversal_current(vm, wrapper->inner, &value))
        return false;
    value_replace(vm, &wrapper->current, value);
    if (!wrapper->inner || !traversal_key(vm, wrapper->inner, &value))
        return false;
    value_replace(vm, &wrapper->key, value);
    return true;
}

bool wrapper_fetch(Vm *vm, Wrapper *wrapper)
{
    wrapper_forget_element(vm, wrapper);
    return wrapper_inner_is_valid(vm, wrapper) && wrapper_copy_element(vm, wrapper);
}

static bool call_inner(Vm *vm, Object *self, const char *name, Value *result)
{
    const Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && (wrapper->inner || throw_not_constructed(vm)) &&
           call_method_named(vm, wrapper->inner->object, name, 0, NULL, result);
}

NATIVE_BODY(wrapper_has_children)
{
    return call_inner(vm, self, "hasChildren", result);
}

bool wrapper_wrap_children(Vm *vm, Object *self, Value *arguments, uint32_t count, Value *result)
{
    if (!call_inner(vm, self, "getChildren", &arguments[0]))
        return false;
    Object *children = call_constructor(vm, self->class, count + 1, arguments, NULL);
    value_release(vm, &arguments[0]);
    return children && give(result, value_object(children));
}

static bool check_downcast(Vm *vm, const Object *traversable, const String *name)
{
    const Class *class = class_find(vm, name, true);

    return (class && class_is_a(traversable->class, class) && (class->flags & CLASS_AGGREGATE)) ||
           throw_exception(vm, CLASS(LogicException), 0,
                           "Class to downcast to not found or not base class or does not implement Traversable");
}

METHOD(IteratorIterator, __construct, "public", "Traversable $iterator, ?string $class = null")
{
    Object *given = args[0].object;

    if (!(given->class->flags & CLASS_AGGREGATE))
        return wrapper_construct(vm, self, given) != NULL;
    if (value_is_string(&args[1]) && !check_downcast(vm, given, args[1].string))
        return false;
    Object *inner = aggregate_iterator(vm, given);
    if (!inner)
        return false;
    wrapper_construct(vm, self, inner);
    object_release(vm, inner);
    return !vm->exception;
}

METHOD(IteratorIterator, getInnerIterator, TENTATIVE, ": ?Iterator")
{
    const Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && (!wrapper->inner || give(result, value_object(object_retain(wrapper->inner->object))));
}

METHOD(IteratorIterator, rewind, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && wrapper_rewind(vm, wrapper) && (wrapper_fetch(vm, wrapper) || !vm->exception);
}

METHOD(IteratorIterator, valid, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && give(result, value_bool(wrapper_has_element(wrapper)));
}

METHOD(IteratorIterator, key, TENTATIVE, ": mixed")
{
    const Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && (value_is_undefined(&wrapper->key) || give(result, value_copy(&wrapper->key)));
}

METHOD(IteratorIterator, current, TENTATIVE, ": mixed")
{
    const Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && (!wrapper_has_element(wrapper) || give(result, value_copy(&wrapper->current)));
}

METHOD(IteratorIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && wrapper_advance(vm, wrapper) && (wrapper_fetch(vm, wrapper) || !vm->exception);
}

BUILTIN_CLASS(InfiniteIterator, "class InfiniteIterator extends IteratorIterator {}");

METHOD_ALIAS(InfiniteIterator, __construct, wrapper_construct_plainly, "public", "Iterator $iterator");

METHOD(InfiniteIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);

    if (wrapper && wrapper_advance(vm, wrapper) && !wrapper_fetch(vm, wrapper) && wrapper_rewind(vm, wrapper))
        wrapper_fetch(vm, wrapper);
    return !vm->exception;
}

BUILTIN_CLASS(NoRewindIterator, "class NoRewindIterator extends IteratorIterator {}");

METHOD_ALIAS(NoRewindIterator, __construct, wrapper_construct_plainly, "public", "Iterator $iterator");

METHOD(NoRewindIterator, rewind, TENTATIVE, ": void")
{
    return true;
}

METHOD(NoRewindIterator, valid, TENTATIVE, ": bool")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && give(result, value_bool(wrapper_inner_is_valid(vm, wrapper)));
}

METHOD(NoRewindIterator, key, TENTATIVE, ": mixed")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && traversal_key(vm, wrapper->inner, result);
}

METHOD(NoRewindIterator, current, TENTATIVE, ": mixed")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && traversal_current_once(vm, wrapper->inner, result);
}

METHOD(NoRewindIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = wrapper_of(vm, self);
    return wrapper && traversal_next(vm, wrapper->inner);
}
