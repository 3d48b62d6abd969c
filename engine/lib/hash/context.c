/* context.c: HashContext, a hash that a script feeds piece by piece. */
#include "lib/hash/context.h"

static bool clone_context(Vm *vm, Object *copy, Object *original)
{
    if (!NATIVE(HashContext, original)->is_open)
        return throw_value_error(vm, "Cannot clone a finalized HashContext");
    *hasher_of(copy) = *hasher_of(original);
    NATIVE(HashContext, copy)->is_open = true;
    return true;
}

static const ObjectHandlers handlers = {.clone = clone_context};

BUILTIN_CLASS(HashContext, "final class HashContext {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(HashContext));

CONSTANT_INT(HASH_HMAC, HASH_HMAC);

METHOD(HashContext, __construct, "private", "")
{
    return throw_exception(vm, CLASS(Exception), 0, "Illegal call to private/final constructor");
}

METHOD(HashContext, __debugInfo, "public", ": array")
{
    const HashAlgorithm *algorithm = hasher_of(self)->algorithm;
    Array *fields = array_empty();

    if (algorithm)
        array_set_text(vm, &fields, "algo", value_text(vm, algorithm->name));
    return give(result, value_array(fields));
}

/* Returns the first argument's hasher, or NULL after throwing. */
static Hasher *argument_hasher(Vm *vm, const Value *args)
{
    if (NATIVE(HashContext, args[0].object)->is_open)
        return hasher_of(args[0].object);
    throw_argument_type(vm, 1, "must be a valid, non-finalized HashContext");
    return NULL;
}

BUILTIN(hash_init,
        "string $algo, int $flags = 0, #[SensitiveParameter] string $key = \"\", array $options = []: HashContext")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, 0);
    const String *key = args[2].string;
    Hasher hasher;

    if (!algorithm)
        return false;
    if (args[1].integer & HASH_HMAC) {
        if (!(algorithm->traits & HASH_CRYPTOGRAPHIC))
            return throw_argument_value(vm, 1, "must be a cryptographic hashing algorithm if HMAC is requested");
        if (!key->length)
            return throw_argument_value(vm, 3, "must not be empty when HMAC is requested");
        hasher_start_keyed(&hasher, algorithm, key->bytes, key->length);
    } else if (!hasher_start_with(vm, &hasher, algorithm, args[3].array)) {
        return false;
    }

    Object *context = object_allocate(vm, CLASS(HashContext), NULL);
    *hasher_of(context) = hasher;
    NATIVE(HashContext, context)->is_open = true;
    return give(result, value_object(context));
}

BUILTIN(hash_update, "HashContext $context, string $data: true")
{
    Hasher *hasher = argument_hasher(vm, args);

    if (!hasher)
        return false;
    hasher_update(hasher, args[1].string->bytes, args[1].string->length);
    return give(result, value_bool(true));
}

BUILTIN(hash_update_stream, "HashContext $context, $stream, int $length = -1: int")
{
    Hasher *hasher = argument_hasher(vm, args);
    Stream *stream = hasher ? argument_stream(vm, 2) : NULL;
    int64_t count = 0;

    if (!stream)
        return false;
    hasher_update_from_stream(vm, hasher, stream, (uint64_t)args[2].integer, &count);
    return give(result, value_int(count));
}

BUILTIN(hash_update_file, "HashContext $context, string $filename, $stream_context = null: bool")
{
    Hasher *hasher = argument_has_no_nul(vm, 2) ? argument_hasher(vm, args) : NULL;
    StreamContext *context = hasher ? argument_context(vm, 3) : NULL;

    return context && give(result, value_bool(hasher_update_from_path(vm, hasher, args[1].string, context)));
}

BUILTIN(hash_final, "HashContext $context, bool $binary = false: string")
{
    Hasher *hasher = argument_hasher(vm, args);

    if (!hasher)
        return false;
    NATIVE(HashContext, args[0].object)->is_open = false;
    return give(result, hasher_result(vm, hasher, value_is_true(&args[1])));
}

BUILTIN(hash_copy, "HashContext $context: HashContext")
{
    Object *copy = argument_hasher(vm, args) ? object_clone(vm, args[0].object, NULL, NULL) : NULL;

    return copy && give(result, value_object(copy));
}
