/* hashing.c: hashes, authenticators, derived keys and password hashes. */
#include "lib/sodium/sodium.h"
#include <stdlib.h>

#define MOST_PASSWORD_WORK ((uint64_t)1 << 34) /* bytes times passes: the library cannot be interrupted */

CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_BYTES, crypto_generichash_BYTES);
CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_BYTES_MIN, crypto_generichash_BYTES_MIN);
CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_BYTES_MAX, crypto_generichash_BYTES_MAX);
CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_KEYBYTES, crypto_generichash_KEYBYTES);
CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_KEYBYTES_MIN, crypto_generichash_KEYBYTES_MIN);
CONSTANT_INT(SODIUM_CRYPTO_GENERICHASH_KEYBYTES_MAX, crypto_generichash_KEYBYTES_MAX);
CONSTANT_INT(SODIUM_CRYPTO_SHORTHASH_BYTES, crypto_shorthash_BYTES);
CONSTANT_INT(SODIUM_CRYPTO_SHORTHASH_KEYBYTES, crypto_shorthash_KEYBYTES);
CONSTANT_INT(SODIUM_CRYPTO_AUTH_BYTES, crypto_auth_BYTES);
CONSTANT_INT(SODIUM_CRYPTO_AUTH_KEYBYTES, crypto_auth_KEYBYTES);
CONSTANT_INT(SODIUM_CRYPTO_KDF_BYTES_MIN, crypto_kdf_BYTES_MIN);
CONSTANT_INT(SODIUM_CRYPTO_KDF_BYTES_MAX, crypto_kdf_BYTES_MAX);
CONSTANT_INT(SODIUM_CRYPTO_KDF_CONTEXTBYTES, crypto_kdf_CONTEXTBYTES);
CONSTANT_INT(SODIUM_CRYPTO_KDF_KEYBYTES, crypto_kdf_KEYBYTES);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_SALTBYTES, crypto_pwhash_SALTBYTES);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_ALG_ARGON2I13, crypto_pwhash_ALG_ARGON2I13);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_ALG_ARGON2ID13, crypto_pwhash_ALG_ARGON2ID13);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_ALG_DEFAULT, crypto_pwhash_ALG_DEFAULT);
CONSTANT_STRING(SODIUM_CRYPTO_PWHASH_STRPREFIX, crypto_pwhash_STRPREFIX);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_OPSLIMIT_INTERACTIVE, crypto_pwhash_OPSLIMIT_INTERACTIVE);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_MEMLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_OPSLIMIT_MODERATE, crypto_pwhash_OPSLIMIT_MODERATE);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_MEMLIMIT_MODERATE, crypto_pwhash_MEMLIMIT_MODERATE);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_OPSLIMIT_SENSITIVE, crypto_pwhash_OPSLIMIT_SENSITIVE);
CONSTANT_INT(SODIUM_CRYPTO_PWHASH_MEMLIMIT_SENSITIVE, crypto_pwhash_MEMLIMIT_SENSITIVE);

KEY_GENERATOR(crypto_generichash, crypto_generichash_KEYBYTES)
KEY_GENERATOR(crypto_shorthash, crypto_shorthash_KEYBYTES)
KEY_GENERATOR(crypto_auth, crypto_auth_KEYBYTES)
KEY_GENERATOR(crypto_kdf, crypto_kdf_KEYBYTES)

static bool refuse(Vm *vm, const char *message)
{
    return throw_exception(vm, CLASS(SodiumException), 0, "%s", message);
}

static bool check_hash(Vm *vm, const String *key, int64_t length)
{
    if (length < crypto_generichash_BYTES_MIN || length > crypto_generichash_BYTES_MAX)
        return refuse(vm, "unsupported output length");
    return key->length == 0 ||
           (key->length >= crypto_generichash_KEYBYTES_MIN && key->length <= crypto_generichash_KEYBYTES_MAX) ||
           refuse(vm, "unsupported key length");
}

BUILTIN(sodium_crypto_generichash,
        "string $message, " SECRET "$key = '', int $length = SODIUM_CRYPTO_GENERICHASH_BYTES: string")
{
    size_t length = (size_t)args[2].integer;

    return check_hash(vm, args[1].string, args[2].integer) &&
           sodium_check(vm, crypto_generichash(sodium_output(vm, result, length), length, SIZED(0), SIZED(1)));
}

/* The library's own state has lengths that it trusts, so a script never gets to hold it. What a script holds is the
 * length of the output, that of the key, the key, and the message so far. */
BUILTIN(sodium_crypto_generichash_init, SECRET "$key = '', int $length = SODIUM_CRYPTO_GENERICHASH_BYTES: string")
{
    const String *key = args[0].string;

    if (!check_hash(vm, key, args[1].integer))
        return false;
    unsigned char *state = sodium_output(vm, result, 2 + key->length);
    state[0] = (unsigned char)args[1].integer;
    state[1] = (unsigned char)key->length;
    memcpy(state + 2, SIZED(0));
    return true;
}

static Value *hash_state(Vm *vm, Value *argument)
{
    Value *state = value_target(argument);

    if (value_is_string(state) && state->string->length >= 2 &&
        state->string->length - 2 >= (uint8_t)state->string->bytes[1])
        return state;
    refuse(vm, "incorrect state length");
    return NULL;
}

BUILTIN(sodium_crypto_generichash_update, "&$state, string $message: true")
{
    Value *state = hash_state(vm, &args[0]);

    if (!state)
        return false;
    size_t length = state->string->length;
    *state = value_string(string_resize(vm, state->string, length + args[1].string->length));
    memcpy(state->string->bytes + length, SIZED(1));
    return give(result, value_bool(true));
}

BUILTIN(sodium_crypto_generichash_final, "&$state, int $length = SODIUM_CRYPTO_GENERICHASH_BYTES: string")
{
    const Value *state = hash_state(vm, &args[0]);
    unsigned char digest[crypto_generichash_BYTES_MAX] = {0};

    if (!state || !check_hash(vm, string_empty(), args[1].integer))
        return false;
    const unsigned char *bytes = (const unsigned char *)state->string->bytes;
    size_t head = 2 + (size_t)bytes[1];
    unsigned char *output = sodium_output(vm, result, (size_t)args[1].integer);
    if (!sodium_check(
            vm, crypto_generichash(digest, bytes[0], bytes + head, state->string->length - head, bytes + 2, bytes[1])))
        return false;
    memcpy(output, digest, (size_t)args[1].integer);
    return true;
}

BUILTIN(sodium_crypto_shorthash, "string $message, " SECRET "$key: string")
{
    return HAS_SIZE(1, CRYPTO_SHORTHASH_KEYBYTES, crypto_shorthash_KEYBYTES) &&
           sodium_check(vm, crypto_shorthash(sodium_output(vm, result, crypto_shorthash_BYTES), SIZED(0), BYTES(1)));
}

BUILTIN(sodium_crypto_auth, "string $message, " SECRET "$key: string")
{
    return HAS_SIZE(1, CRYPTO_AUTH_KEYBYTES, crypto_auth_KEYBYTES) &&
           sodium_check(vm, crypto_auth(sodium_output(vm, result, crypto_auth_BYTES), SIZED(0), BYTES(1)));
}

BUILTIN(sodium_crypto_auth_verify, "string $mac, string $message, " SECRET "$key: bool")
{
    return HAS_SIZE(2, CRYPTO_AUTH_KEYBYTES, crypto_auth_KEYBYTES) &&
           HAS_SIZE(0, CRYPTO_AUTH_BYTES, crypto_auth_BYTES) &&
           give(result, value_bool(crypto_auth_verify(BYTES(0), SIZED(1), BYTES(2)) == 0));
}

BUILTIN(sodium_crypto_kdf_derive_from_key,
        "int $subkey_length, int $subkey_id, string $context, " SECRET "$key: string")
{
    int64_t length = args[0].integer;

    if (length < crypto_kdf_BYTES_MIN || length > crypto_kdf_BYTES_MAX)
        return sodium_refuse(vm, 0, "must be between SODIUM_CRYPTO_KDF_BYTES_MIN and SODIUM_CRYPTO_KDF_BYTES_MAX");
    if (args[1].integer < 0)
        return sodium_refuse(vm, 1, "must be greater than or equal to 0");
    return HAS_SIZE(2, CRYPTO_KDF_CONTEXTBYTES, crypto_kdf_CONTEXTBYTES) &&
           HAS_SIZE(3, CRYPTO_KDF_KEYBYTES, crypto_kdf_KEYBYTES) &&
           sodium_check(vm, crypto_kdf_derive_from_key(sodium_output(vm, result, (size_t)length), (size_t)length,
                                                       (uint64_t)args[1].integer, args[2].string->bytes, BYTES(3)));
}

/* Checks the cost of a password hash, and that the request may have that much memory for as long as it takes. */
static bool can_afford(Vm *vm, int64_t passes, int64_t bytes)
{
    if (passes <= 0 || bytes <= 0)
        return refuse(vm, "the limits on operations and memory must be greater than 0");
    if ((uint64_t)passes > MOST_PASSWORD_WORK / (uint64_t)bytes)
        return refuse(vm, "the limits on operations and memory are too high");
    if (!heap_charge(&vm->heap, (size_t)bytes))
        return refuse(vm, "the limit on memory is more than memory_limit allows");
    heap_refund(&vm->heap, (size_t)bytes);
    return true;
}

BUILTIN(sodium_crypto_pwhash,
        "int $length, " SECRET
        "$password, string $salt, int $opslimit, int $memlimit, int $algo = SODIUM_CRYPTO_PWHASH_ALG_DEFAULT: string")
{
    size_t length = (size_t)args[0].integer;

    if (args[0].integer <= 0 || args[0].integer > INT32_MAX)
        return sodium_refuse(vm, 0, args[0].integer <= 0 ? "must be greater than 0" : "is too large");
    return HAS_SIZE(2, CRYPTO_PWHASH_SALTBYTES, crypto_pwhash_SALTBYTES) &&
           can_afford(vm, args[3].integer, args[4].integer) &&
           sodium_check(vm, crypto_pwhash(sodium_output(vm, result, length), length, args[1].string->bytes,
                                          args[1].string->length, BYTES(2), (uint64_t)args[3].integer,
                                          (size_t)args[4].integer, (int)args[5].integer));
}

BUILTIN(sodium_crypto_pwhash_str, SECRET "$password, int $opslimit, int $memlimit: string")
{
    char *hash = (char *)sodium_output(vm, result, crypto_pwhash_STRBYTES);

    return can_afford(vm, args[1].integer, args[2].integer) &&
           sodium_check(vm, crypto_pwhash_str(hash, args[0].string->bytes, args[0].string->length,
                                              (uint64_t)args[1].integer, (size_t)args[2].integer)) &&
           give(result, value_string(string_resize(vm, result->string, strlen(hash))));
}

/* A hash states its own cost, after "m=" and "t=". */
static int64_t stated_cost(const String *hash, const char *label)
{
    const char *found = strstr(hash->bytes, label);

    return found ? (int64_t)(strtoull(found + strlen(label), NULL, 10) & UINT32_MAX) : 0;
}

BUILTIN(sodium_crypto_pwhash_str_verify, "string $hash, " SECRET "$password: bool")
{
    int64_t passes = stated_cost(args[0].string, ",t="), kilobytes = stated_cost(args[0].string, "$m=");

    if (passes == 0 || kilobytes == 0 || sodium_init() < 0)
        return give(result, value_bool(false));
    return can_afford(vm, passes, kilobytes * 1024) &&
           give(result, value_bool(crypto_pwhash_str_verify(args[0].string->bytes, args[1].string->bytes,
                                                            args[1].string->length) == 0));
}

BUILTIN(sodium_crypto_pwhash_str_needs_rehash, "string $password, int $opslimit, int $memlimit: bool")
{
    return give(result, value_bool(sodium_init() < 0 ||
                                   crypto_pwhash_str_needs_rehash(args[0].string->bytes, (uint64_t)args[1].integer,
                                                                  (size_t)args[2].integer) != 0));
}
