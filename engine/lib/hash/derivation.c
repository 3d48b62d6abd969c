/* derivation.c: keys from passwords (PBKDF2, RFC 8018) and from other keys (HKDF, RFC 5869). */
#include "lib/builtin.h"
#include "lib/hash/blocks.h"

/* Appends one block. `keyed` is the HMAC of the password with no input yet. */
static void derive_block(Vm *vm, Buffer *key, const Hasher *keyed, const String *salt, int64_t iterations)
{
    size_t size = keyed->algorithm->digest_size;
    uint8_t number[4], digest[HASH_MAX_DIGEST_SIZE], sum[HASH_MAX_DIGEST_SIZE] = {0};
    Hasher hasher = *keyed;

    store_big_endian(number, key->length / size + 1, sizeof number);
    hasher_update(&hasher, salt->bytes, salt->length);
    hasher_update(&hasher, number, sizeof number);
    while (iterations--) {
        hasher_finish(&hasher, digest);
        for (size_t at = 0; at < size; at++)
            sum[at] ^= digest[at];
        hasher = *keyed;
        hasher_update(&hasher, digest, size);
        vm_check_time(vm);
    }
    buffer_append(key, (const char *)sum, size);
}

BUILTIN(hash_pbkdf2, "string $algo, #[SensitiveParameter] string $password, string $salt, int $iterations, "
                     "int $length = 0, bool $binary = false, array $options = []: string")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, HASH_CRYPTOGRAPHIC);
    bool is_binary = value_is_true(&args[5]);
    size_t width = is_binary ? 1 : 2;
    Buffer key = buffer_new(vm);
    Hasher keyed;

    if (!algorithm)
        return false;
    if (args[3].integer <= 0)
        return throw_argument_value(vm, 4, "must be greater than 0");
    if (args[4].integer < 0)
        return throw_argument_value(vm, 5, "must be greater than or equal to 0");

    size_t length = args[4].integer ? (size_t)args[4].integer : width * algorithm->digest_size;
    buffer_reserve(&key, length / width);
    hasher_start_keyed(&keyed, algorithm, args[1].string->bytes, args[1].string->length);
    while (key.length * width < length)
        derive_block(vm, &key, &keyed, args[2].string, args[3].integer);
    String *text = hash_text(vm, (const uint8_t *)key.bytes, key.length, is_binary);
    buffer_free(&key);
    return give(result, value_string(string_resize(vm, text, length)));
}

BUILTIN(hash_hkdf, "string $algo, #[SensitiveParameter] string $key, int $length = 0, string $info = \"\", "
                   "string $salt = \"\": string")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, HASH_CRYPTOGRAPHIC);
    uint8_t extracted[HASH_MAX_DIGEST_SIZE], block[HASH_MAX_DIGEST_SIZE];
    Buffer key = buffer_new(vm);
    Hasher hasher;

    if (!algorithm)
        return false;
    size_t size = algorithm->digest_size, length = args[2].integer ? (size_t)args[2].integer : size;
    if (!args[1].string->length)
        return throw_argument_value(vm, 2, "must not be empty");
    if (args[2].integer < 0)
        return throw_argument_value(vm, 3, "must be greater than or equal to 0");
    if (length > size * UINT8_MAX)
        return throw_argument_value(vm, 3, "must be less than or equal to %zu", size * UINT8_MAX);

    hasher_start_keyed(&hasher, algorithm, args[4].string->bytes, args[4].string->length);
    hasher_update(&hasher, args[1].string->bytes, args[1].string->length);
    hasher_finish(&hasher, extracted);
    for (uint8_t number = 1; key.length < length; number++) {
        hasher_start_keyed(&hasher, algorithm, extracted, size);
        if (number > 1)
            hasher_update(&hasher, block, size);
        hasher_update(&hasher, args[3].string->bytes, args[3].string->length);
        hasher_update(&hasher, &number, 1);
        hasher_finish(&hasher, block);
        buffer_append(&key, (const char *)block, size);
    }
    key.length = length;
    return give(result, value_string(buffer_finish(&key)));
}
