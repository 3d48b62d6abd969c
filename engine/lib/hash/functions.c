/* functions.c: hashing a string or a file in one call, and the list of algorithms. */
#include "base/recent.h"
#include "lib/builtin.h"
#include "lib/hash/algorithm.h"
#include <openssl/crypto.h>

EXTENSION(hash);

static const HashAlgorithm *const algorithms[] = {
#define X(identifier) &hash_##identifier,
    HASH_ALGORITHMS(X)
#undef X
};

/* Reading through the names takes longer than a quick hash of a short text. */
typedef struct RecentAlgorithms {
    const HashAlgorithm *by_hash[16];
} RecentAlgorithms;

VM_STATE(RecentAlgorithms, recent_algorithms)

const HashAlgorithm *hash_algorithm_named(const String *name)
{
    for (size_t index = 0; index < COUNT_OF(algorithms); index++) {
        const HashAlgorithm *algorithm = algorithms[index];
        if ((name->bytes[0] | 0x20) == algorithm->name[0] && string_is_ignoring_case(name, algorithm->name))
            return algorithm;
    }
    return NULL;
}

const HashAlgorithm *argument_algorithm(Vm *vm, const Value *args, uint32_t traits)
{
    RecentAlgorithms *recent = recent_algorithms(vm);
    const String *name = args[0].string;
    uint32_t hash = string_hash(name);
    const HashAlgorithm **known = RECENT_FIND(recent->by_hash, hash, entry, *entry && string_is(name, (*entry)->name));

    if (!known) {
        known = RECENT_ADD(recent->by_hash, hash);
        *known = hash_algorithm_named(name);
    }
    const HashAlgorithm *algorithm = *known;
    if (algorithm && (algorithm->traits & traits) == traits)
        return algorithm;
    throw_argument_value(vm, 1, "must be a valid %shashing algorithm", traits ? "cryptographic " : "");
    return NULL;
}

static bool give_names(Vm *vm, Value *result, uint32_t traits)
{
    Array *names = array_new(vm, COUNT_OF(algorithms));

    for (size_t index = 0; index < COUNT_OF(algorithms); index++) {
        if ((algorithms[index]->traits & traits) == traits)
            array_push(vm, names, value_text(vm, algorithms[index]->name));
    }
    return give(result, value_array(names));
}

BUILTIN(hash_algos, ": array")
{
    return give_names(vm, result, 0);
}

BUILTIN(hash_hmac_algos, ": array")
{
    return give_names(vm, result, HASH_CRYPTOGRAPHIC);
}

BUILTIN(hash, "string $algo, string $data, bool $binary = false, array $options = []: string")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, 0);
    Hasher hasher;

    if (!algorithm || !hasher_start_with(vm, &hasher, algorithm, args[3].array))
        return false;
    hasher_update(&hasher, args[1].string->bytes, args[1].string->length);
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[2])));
}

BUILTIN(hash_file, "string $algo, string $filename, bool $binary = false, array $options = []: string|false")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, 0);
    Hasher hasher;

    if (!algorithm || !argument_has_no_nul(vm, 2) || !hasher_start_with(vm, &hasher, algorithm, args[3].array))
        return false;
    if (!hasher_update_from_path(vm, &hasher, args[1].string, NULL))
        return give(result, value_bool(false));
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[2])));
}

BUILTIN(hash_hmac, "string $algo, string $data, #[SensitiveParameter] string $key, bool $binary = false: string")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, HASH_CRYPTOGRAPHIC);
    Hasher hasher;

    if (!algorithm)
        return false;
    hasher_start_keyed(&hasher, algorithm, args[2].string->bytes, args[2].string->length);
    hasher_update(&hasher, args[1].string->bytes, args[1].string->length);
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[3])));
}

BUILTIN(hash_hmac_file,
        "string $algo, string $filename, #[SensitiveParameter] string $key, bool $binary = false: string|false")
{
    const HashAlgorithm *algorithm = argument_algorithm(vm, args, HASH_CRYPTOGRAPHIC);
    Hasher hasher;

    if (!algorithm || !argument_has_no_nul(vm, 2))
        return false;
    hasher_start_keyed(&hasher, algorithm, args[2].string->bytes, args[2].string->length);
    if (!hasher_update_from_path(vm, &hasher, args[1].string, NULL))
        return give(result, value_bool(false));
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[3])));
}

/* Nothing is converted: a number would silently compare as its digits. So the types are checked here. */
BUILTIN(hash_equals, "#[SensitiveParameter] $known_string, #[SensitiveParameter] $user_string: bool")
{
    for (uint32_t index = 0; index < 2; index++) {
        if (!value_is_string(&args[index]))
            return throw_argument_type(vm, index + 1, "must be of type string, %s given", value_describe(&args[index]));
    }

    const String *known = args[0].string, *user = args[1].string;
    return give(result, value_bool(known->length == user->length &&
                                   CRYPTO_memcmp(known->bytes, user->bytes, known->length) == 0));
}
