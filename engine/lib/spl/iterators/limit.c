/* limit.c: LimitIterator. */
#include "lib/spl/iterators/wrapper.h"
#include <inttypes.h>

#define NO_LIMIT (-1)

BUILTIN_CLASS(LimitIterator, "class LimitIterator extends IteratorIterator {}");

static Wrapper *limit_of(Vm *vm, Object *self)
{
    return wrapper_built_as(vm, self, CLASS(LimitIterator));
}

static bool is_before_limit(const Wrapper *wrapper, int64_t position)
{
    return wrapper->limit.count == NO_LIMIT || position - wrapper->limit.offset < wrapper->limit.count;
}

static bool seek_directly(Vm *vm, Wrapper *wrapper, int64_t position)
{
    Value argument = value_int(position);

    if (!call_method_named(vm, wrapper->inner->object, "seek", 1, &argument, NULL))
        return false;
    wrapper->position = position;
    return wrapper_fetch(vm, wrapper) || !vm->exception;
}

static bool seek(Vm *vm, Wrapper *wrapper, int64_t position)
{
    wrapper_forget_element(vm, wrapper);
    if (position < wrapper->limit.offset)
        return throw_exception(vm, CLASS(OutOfBoundsException), 0,
                               "Cannot seek to %" PRId64 " which is below the offset %" PRId64, position,
                               wrapper->limit.offset);
    if (!is_before_limit(wrapper, position))
        return throw_exception(vm, CLASS(OutOfBoundsException), 0,
                               "Cannot seek to %" PRId64 " which is behind offset %" PRId64 " plus count %" PRId64,
                               position, wrapper->limit.offset, wrapper->limit.count);
    if (position != wrapper->position && class_is_a(wrapper->inner->object->class, CLASS(SeekableIterator)))
        return seek_directly(vm, wrapper, position);
    if (position < wrapper->position)
        wrapper_rewind(vm, wrapper);
    while (position > wrapper->position && wrapper_inner_is_valid(vm, wrapper))
        wrapper_advance(vm, wrapper);
    if (wrapper_inner_is_valid(vm, wrapper))
        wrapper_fetch(vm, wrapper);
    return !vm->exception;
}

METHOD(LimitIterator, __construct, "public", "Iterator $iterator, int $offset = 0, int $limit = -1")
{
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    if (args[2].integer < NO_LIMIT)
        return throw_argument_value(vm, 3, "must be greater than or equal to -1");
    Wrapper *wrapper = wrapper_construct(vm, self, args[0].object);
    if (!wrapper)
        return false;
    wrapper->limit.offset = args[1].integer;
    wrapper->limit.count = args[2].integer;
    return true;
}

METHOD(LimitIterator, rewind, TENTATIVE, ": void")
{
    Wrapper *wrapper = limit_of(vm, self);
    return wrapper && wrapper_rewind(vm, wrapper) && seek(vm, wrapper, wrapper->limit.offset);
}

METHOD(LimitIterator, valid, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = limit_of(vm, self);
    return wrapper &&
           give(result, value_bool(is_before_limit(wrapper, wrapper->position) && wrapper_has_element(wrapper)));
}

METHOD(LimitIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = limit_of(vm, self);

    if (wrapper && wrapper_advance(vm, wrapper) && is_before_limit(wrapper, wrapper->position))
        wrapper_fetch(vm, wrapper);
    return !vm->exception;
}

METHOD(LimitIterator, seek, TENTATIVE, "int $offset: int")
{
    Wrapper *wrapper = limit_of(vm, self);
    return wrapper && seek(vm, wrapper, args[0].integer) && give(result, value_int(wrapper->position));
}

METHOD(LimitIterator, getPosition, TENTATIVE, ": int")
{
    const Wrapper *wrapper = limit_of(vm, self);
    return wrapper && give(result, value_int(wrapper->position));
}
