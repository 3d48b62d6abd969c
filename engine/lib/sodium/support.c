/* support.c: the extension's checks, and its functions on bytes. */
#include "lib/sodium/sodium.h"

EXTENSION(sodium);
BUILTIN_CLASS(SodiumException, "class SodiumException extends Exception {}");

CONSTANT_STRING(SODIUM_LIBRARY_VERSION, SODIUM_VERSION_STRING);
CONSTANT_INT(SODIUM_LIBRARY_MAJOR_VERSION, SODIUM_LIBRARY_VERSION_MAJOR);
CONSTANT_INT(SODIUM_LIBRARY_MINOR_VERSION, SODIUM_LIBRARY_VERSION_MINOR);
CONSTANT_INT(SODIUM_BASE64_VARIANT_ORIGINAL, sodium_base64_VARIANT_ORIGINAL);
CONSTANT_INT(SODIUM_BASE64_VARIANT_ORIGINAL_NO_PADDING, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
CONSTANT_INT(SODIUM_BASE64_VARIANT_URLSAFE, sodium_base64_VARIANT_URLSAFE);
CONSTANT_INT(SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING, sodium_base64_VARIANT_URLSAFE_NO_PADDING);

/* The library must be initialized before anything else is asked of it, so the two ways in see to that. */
static void start_library(Vm *vm)
{
    if (sodium_init() < 0)
        fatal_error(vm, "libsodium cannot be initialized");
}

bool sodium_check_size(Vm *vm, const Value *args, uint32_t index, const char *constant, size_t size)
{
    start_library(vm);
    return args[index].string->length == size || sodium_refuse(vm, index, "must be %s bytes long", constant);
}

unsigned char *sodium_output(Vm *vm, Value *result, size_t length)
{
    start_library(vm);
    *result = value_string(string_allocate(vm, length));
    return (unsigned char *)result->string->bytes;
}

unsigned char *sodium_opened(Vm *vm, const Value *args, size_t overhead, Value *result)
{
    *result = value_bool(false);
    return args[0].string->length < overhead ? NULL : sodium_output(vm, result, args[0].string->length - overhead);
}

bool sodium_check(Vm *vm, int status)
{
    return status == 0 || throw_exception(vm, CLASS(SodiumException), 0, "internal error");
}

bool sodium_or_false(Vm *vm, int status, Value *result)
{
    if (status != 0)
        value_replace(vm, result, value_bool(false));
    return true;
}

BUILTIN(sodium_bin2hex, SECRET "$string: string")
{
    size_t length = size_product(vm, args[0].string->length, 2, 0);

    return sodium_bin2hex((char *)sodium_output(vm, result, length), length + 1, SIZED(0)) != NULL;
}

static bool give_decoded(Vm *vm, bool is_valid, size_t length, const char *encoding, Value *result)
{
    if (!is_valid)
        return sodium_refuse(vm, 0, "must be a valid %s string", encoding);
    return give(result, value_string(string_resize(vm, result->string, length)));
}

BUILTIN(sodium_hex2bin, SECRET "$string, string $ignore = '': string")
{
    const String *text = args[0].string;
    size_t length = 0;
    int status = sodium_hex2bin(sodium_output(vm, result, text->length / 2), text->length / 2, text->bytes,
                                text->length, args[1].string->bytes, &length, NULL);

    return give_decoded(vm, status == 0, length, "hexadecimal", result);
}

static bool check_variant(Vm *vm, int64_t variant)
{
    return (variant & ~(int64_t)6) == 1 || sodium_refuse(vm, 1, "must be a valid base64 variant identifier");
}

BUILTIN(sodium_bin2base64, SECRET "$string, int $id: string")
{
    if (!check_variant(vm, args[1].integer))
        return false;
    size_t size = sodium_base64_encoded_len(args[0].string->length, (int)args[1].integer);
    return sodium_bin2base64((char *)sodium_output(vm, result, size - 1), size, SIZED(0), (int)args[1].integer) != NULL;
}

BUILTIN(sodium_base642bin, SECRET "$string, int $id, string $ignore = '': string")
{
    const String *text = args[0].string;
    size_t length = 0;

    if (!check_variant(vm, args[1].integer))
        return false;
    int status = sodium_base642bin(sodium_output(vm, result, text->length), text->length, text->bytes, text->length,
                                   args[2].string->bytes, &length, NULL, (int)args[1].integer);
    return give_decoded(vm, status == 0, length, "base64", result);
}

static bool check_same_length(Vm *vm, const String *first, const String *second)
{
    return first->length == second->length ||
           sodium_refuse(vm, 0, "and argument #2 ($string_2) must have the same length");
}

BUILTIN(sodium_memcmp, SECRET "$string1, " SECRET "$string2: int")
{
    return check_same_length(vm, args[0].string, args[1].string) &&
           give(result, value_int(sodium_memcmp(BYTES(0), SIZED(1))));
}

BUILTIN(sodium_compare, SECRET "$string1, " SECRET "$string2: int")
{
    return check_same_length(vm, args[0].string, args[1].string) &&
           give(result, value_int(sodium_compare(BYTES(0), SIZED(1))));
}

/* Returns the string of an argument by reference, unshared; or NULL after throwing. */
static String *writable_string(Vm *vm, Value *argument)
{
    Value *target = value_target(argument);

    if (!value_is_string(target)) {
        throw_exception(vm, CLASS(SodiumException), 0, "a PHP string is required");
        return NULL;
    }
    *target = value_string(string_resize(vm, target->string, target->string->length));
    return target->string;
}

BUILTIN(sodium_increment, "&$string: void")
{
    String *number = writable_string(vm, &args[0]);

    if (number)
        sodium_increment((unsigned char *)number->bytes, number->length);
    return true;
}

BUILTIN(sodium_add, "&$string1, string $string2: void")
{
    String *number = writable_string(vm, &args[0]);

    if (number && check_same_length(vm, number, args[1].string))
        sodium_add((unsigned char *)number->bytes, SIZED(1));
    return true;
}

BUILTIN(sodium_memzero, "#[SensitiveParameter] &$string: void")
{
    String *secret = writable_string(vm, &args[0]);

    if (secret)
        sodium_memzero(secret->bytes, secret->length);
    return secret && argument_assign(vm, &args[0], value_null());
}

static bool check_block_size(Vm *vm, int64_t size)
{
    return (size > 0 && size <= INT32_MAX) ||
           sodium_refuse(vm, 1, size > 0 ? "must be less than the maximum allowed value" : "must be greater than 0");
}

BUILTIN(sodium_pad, "string $string, int $block_size: string")
{
    size_t length = args[0].string->length, block = (size_t)args[1].integer;

    if (!check_block_size(vm, args[1].integer))
        return false;
    size_t padded = length + block - length % block;
    return sodium_check(vm,
                        sodium_pad(NULL, memcpy(sodium_output(vm, result, padded), SIZED(0)), length, block, padded));
}

BUILTIN(sodium_unpad, "string $string, int $block_size: string")
{
    size_t length;

    if (!check_block_size(vm, args[1].integer))
        return false;
    if (sodium_unpad(&length, SIZED(0), (size_t)args[1].integer) != 0)
        return throw_exception(vm, CLASS(SodiumException), 0, "invalid padding");
    return give(result, value_string(string_slice(vm, args[0].string, 0, length)));
}
