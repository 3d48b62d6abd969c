/* caching.c: CachingIterator and RecursiveCachingIterator, which stay one element behind their inner iterator. */
#include "lib/spl/iterators/wrapper.h"

enum {
    CALL_TOSTRING = 1,
    TOSTRING_USE_KEY = 2,
    TOSTRING_USE_CURRENT = 4,
    TOSTRING_USE_INNER = 8,
    CATCH_GET_CHILD = 16,
    FULL_CACHE = 256,
    STRING_SOURCES = CALL_TOSTRING | TOSTRING_USE_KEY | TOSTRING_USE_CURRENT | TOSTRING_USE_INNER,
    ALL_FLAGS = 0xffff,
};

enum {
    OWNED_CACHE,
    OWNED_TEXT,
    OWNED_CHILDREN,
};

BUILTIN_CLASS(CachingIterator,
              "class CachingIterator extends IteratorIterator implements ArrayAccess, Countable, Stringable {"
              "    public const int CALL_TOSTRING = 1;"
              "    public const int CATCH_GET_CHILD = 16;"
              "    public const int TOSTRING_USE_KEY = 2;"
              "    public const int TOSTRING_USE_CURRENT = 4;"
              "    public const int TOSTRING_USE_INNER = 8;"
              "    public const int FULL_CACHE = 256;"
              "}");

BUILTIN_CLASS(RecursiveCachingIterator,
              "class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator {}");

static Wrapper *caching_of(Vm *vm, Object *self)
{
    return wrapper_built_as(vm, self, CLASS(CachingIterator));
}

static bool check_flags(Vm *vm, uint32_t number, int64_t flags)
{
    return __builtin_popcountll(flags & STRING_SOURCES) <= 1 ||
           throw_argument_value(vm, number,
                                "must contain only one of CachingIterator::CALL_TOSTRING, "
                                "CachingIterator::TOSTRING_USE_KEY, CachingIterator::TOSTRING_USE_CURRENT, "
                                "or CachingIterator::TOSTRING_USE_INNER");
}

static void empty_cache(Vm *vm, Wrapper *wrapper)
{
    value_replace(vm, &wrapper->owned[OWNED_CACHE], value_array(array_empty()));
}

static Array **writable_cache(Vm *vm, Wrapper *wrapper)
{
    return value_separate_array(vm, &wrapper->owned[OWNED_CACHE]);
}

static bool cache_element(Vm *vm, Wrapper *wrapper)
{
    Value key = value_retain(&wrapper->key);
    ArrayKey converted;

    if (value_to_key(vm, &key, KEY_FOR_ACCESS, &converted) && wrapper_has_element(wrapper))
        array_set(vm, writable_cache(vm, wrapper), converted, value_copy(&wrapper->current));
    value_release(vm, &key);
    return !vm->exception;
}

static bool cache_children(Vm *vm, Wrapper *wrapper)
{
    Value arguments[] = {value_null(), value_int(wrapper->caching.flags)};

    if (method_says_yes(vm, wrapper->inner->object, "hasChildren") &&
        call_method_named(vm, wrapper->inner->object, "getChildren", 0, NULL, &arguments[0])) {
        Object *children = call_constructor(vm, CLASS(RecursiveCachingIterator), 2, arguments, NULL);
        if (children)
            value_replace(vm, &wrapper->owned[OWNED_CHILDREN], value_object(children));
        value_release(vm, &arguments[0]);
    }
    return exception_is_absorbed(vm, wrapper->caching.flags & CATCH_GET_CHILD);
}

static bool give_as_string(Vm *vm, const Value *value, Value *result)
{
    Value held = value_retain(value);
    String *text = value_to_string(vm, &held);

    value_release(vm, &held);
    return text && give(result, value_string(text));
}

static bool cache_text(Vm *vm, Wrapper *wrapper)
{
    Value inner = value_object(wrapper->inner->object), text;

    if (!give_as_string(vm, wrapper->caching.flags & TOSTRING_USE_INNER ? &inner : &wrapper->current, &text))
        return false;
    value_replace(vm, &wrapper->owned[OWNED_TEXT], text);
    return true;
}

static bool step(Vm *vm, Wrapper *wrapper)
{
    value_replace(vm, &wrapper->owned[OWNED_TEXT], value_undefined());
    value_replace(vm, &wrapper->owned[OWNED_CHILDREN], value_undefined());
    if (!(wrapper->caching.is_valid = wrapper_fetch(vm, wrapper)))
        return !vm->exception;
    return (!(wrapper->caching.flags & FULL_CACHE) || cache_element(vm, wrapper)) &&
           (wrapper->built_as != CLASS(RecursiveCachingIterator) || cache_children(vm, wrapper)) &&
           (!(wrapper->caching.flags & (CALL_TOSTRING | TOSTRING_USE_INNER)) || cache_text(vm, wrapper)) &&
           traversal_next(vm, wrapper->inner);
}

METHOD(CachingIterator, __construct, "public", "Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING")
{
    Wrapper *wrapper = check_flags(vm, 2, args[1].integer) ? wrapper_construct(vm, self, args[0].object) : NULL;

    if (!wrapper)
        return false;
    wrapper->caching.flags = args[1].integer & ALL_FLAGS;
    empty_cache(vm, wrapper);
    return true;
}

METHOD(CachingIterator, rewind, TENTATIVE, ": void")
{
    Wrapper *wrapper = caching_of(vm, self);

    if (!wrapper || !wrapper_rewind(vm, wrapper))
        return false;
    empty_cache(vm, wrapper);
    return step(vm, wrapper);
}

METHOD(CachingIterator, valid, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = caching_of(vm, self);
    return wrapper && give(result, value_bool(wrapper->caching.is_valid));
}

METHOD(CachingIterator, next, TENTATIVE, ": void")
{
    Wrapper *wrapper = caching_of(vm, self);
    return wrapper && step(vm, wrapper);
}

METHOD(CachingIterator, hasNext, TENTATIVE, ": bool")
{
    Wrapper *wrapper = caching_of(vm, self);
    return wrapper && give(result, value_bool(wrapper_inner_is_valid(vm, wrapper)));
}

METHOD(CachingIterator, __toString, "public", ": string")
{
    const Wrapper *wrapper = caching_of(vm, self);

    if (!wrapper)
        return false;
    int64_t flags = wrapper->caching.flags;
    if (!(flags & STRING_SOURCES))
        return throw_exception(vm, CLASS(BadMethodCallException), 0,
                               "%s does not fetch string value (see CachingIterator::__construct)",
                               class_name(self->class));
    return give_as_string(vm,
                          flags & TOSTRING_USE_KEY       ? &wrapper->key
                          : flags & TOSTRING_USE_CURRENT ? &wrapper->current
                                                         : &wrapper->owned[OWNED_TEXT],
                          result);
}

METHOD(CachingIterator, getFlags, TENTATIVE, ": int")
{
    const Wrapper *wrapper = caching_of(vm, self);
    return wrapper && give(result, value_int(wrapper->caching.flags));
}

METHOD(CachingIterator, setFlags, TENTATIVE, "int $flags: void")
{
    Wrapper *wrapper = caching_of(vm, self);

    if (!wrapper || !check_flags(vm, 1, args[0].integer))
        return false;
    int64_t dropped = wrapper->caching.flags & ~args[0].integer, added = args[0].integer & ~wrapper->caching.flags;
    if (dropped & (CALL_TOSTRING | TOSTRING_USE_INNER))
        return throw_exception(vm, CLASS(InvalidArgumentException), 0, "Unsetting flag %s is not possible",
                               dropped & CALL_TOSTRING ? "CALL_TO_STRING" : "TOSTRING_USE_INNER");
    wrapper->caching.flags = args[0].integer & ALL_FLAGS;
    if (added & FULL_CACHE)
        empty_cache(vm, wrapper);
    return true;
}

static Wrapper *full_cache_of(Vm *vm, Object *self)
{
    Wrapper *wrapper = caching_of(vm, self);

    if (!wrapper || (wrapper->caching.flags & FULL_CACHE))
        return wrapper;
    throw_exception(vm, CLASS(BadMethodCallException), 0,
                    "%s does not use a full cache (see CachingIterator::__construct)", class_name(self->class));
    return NULL;
}

/* ArrayAccess leaves `$key` untyped, but it is taken as a string parameter would be. */
static Wrapper *cache_for_key(Vm *vm, Object *self, Value *key)
{
    if (value_is_null(key)) {
        give(key, value_string(string_empty()));
        if (!builtin_error(vm, E_DEPRECATED, "Passing null to parameter #1 ($key) of type string is deprecated"))
            return NULL;
    }
    if (value_is_string(key) || type_coerce_scalar(vm, MAY_BE_STRING, key, false))
        return full_cache_of(vm, self);
    throw_argument_type(vm, 1, "must be of type string, %s given", value_describe(key));
    return NULL;
}

static const Value *find_cached(const Wrapper *wrapper, const Value *key)
{
    return array_find(wrapper->owned[OWNED_CACHE].array, array_key_string(key->string));
}

METHOD(CachingIterator, offsetGet, TENTATIVE, "$key: mixed")
{
    const Wrapper *wrapper = cache_for_key(vm, self, &args[0]);

    if (!wrapper)
        return false;
    const Value *cached = find_cached(wrapper, &args[0]);
    return cached ? give(result, value_copy(cached))
                  : raise_warning(vm, "Undefined array key \"%s\"", args[0].string->bytes);
}

METHOD(CachingIterator, offsetSet, TENTATIVE, "$key, mixed $value: void")
{
    Wrapper *wrapper = cache_for_key(vm, self, &args[0]);

    if (wrapper)
        array_set(vm, writable_cache(vm, wrapper), array_key_string(args[0].string), value_retain(&args[1]));
    return wrapper != NULL;
}

METHOD(CachingIterator, offsetUnset, TENTATIVE, "$key: void")
{
    Wrapper *wrapper = cache_for_key(vm, self, &args[0]);

    if (wrapper)
        array_remove(vm, writable_cache(vm, wrapper), array_key_string(args[0].string));
    return wrapper != NULL;
}

METHOD(CachingIterator, offsetExists, TENTATIVE, "$key: bool")
{
    const Wrapper *wrapper = cache_for_key(vm, self, &args[0]);
    const Value *cached = wrapper ? find_cached(wrapper, &args[0]) : NULL;

    return wrapper && give(result, value_bool(cached && !value_is_null(cached)));
}

METHOD(CachingIterator, getCache, TENTATIVE, ": array")
{
    const Wrapper *wrapper = full_cache_of(vm, self);
    return wrapper && give(result, value_retain(&wrapper->owned[OWNED_CACHE]));
}

METHOD(CachingIterator, count, TENTATIVE, ": int")
{
    const Wrapper *wrapper = full_cache_of(vm, self);
    return wrapper && give(result, value_int(wrapper->owned[OWNED_CACHE].array->count));
}

METHOD(RecursiveCachingIterator, __construct, "public",
       "#[Unchecked] Iterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING")
{
    if (!value_is_a(&args[0], CLASS(RecursiveIterator)))
        return throw_argument_type(vm, 1, "must be of type RecursiveIterator, %s given", value_describe(&args[0]));
    return method_CachingIterator___construct(vm, self, args, result);
}

METHOD(RecursiveCachingIterator, hasChildren, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = caching_of(vm, self);
    return wrapper && give(result, value_bool(value_is_object(&wrapper->owned[OWNED_CHILDREN])));
}

METHOD(RecursiveCachingIterator, getChildren, TENTATIVE, ": ?RecursiveCachingIterator")
{
    const Wrapper *wrapper = caching_of(vm, self);
    return wrapper && (!value_is_object(&wrapper->owned[OWNED_CHILDREN]) ||
                       give(result, value_retain(&wrapper->owned[OWNED_CHILDREN])));
}
