/* public_key.c: boxes and signatures. A key pair is one string: the secret key, then the public one. */
#include "lib/sodium/sodium.h"

#define KEY_PAIRS(name, NAME) \
    enum { \
        name##_PAIR_SIZE = name##_SECRETKEYBYTES + name##_PUBLICKEYBYTES \
    }; \
    CONSTANT_INT(SODIUM_##NAME##_SECRETKEYBYTES, name##_SECRETKEYBYTES); \
    CONSTANT_INT(SODIUM_##NAME##_PUBLICKEYBYTES, name##_PUBLICKEYBYTES); \
    CONSTANT_INT(SODIUM_##NAME##_KEYPAIRBYTES, name##_PAIR_SIZE); \
    CONSTANT_INT(SODIUM_##NAME##_SEEDBYTES, name##_SEEDBYTES); \
    BUILTIN(sodium_##name##_keypair, ": string") \
    { \
        unsigned char *pair = sodium_output(vm, result, name##_PAIR_SIZE); \
        return sodium_check(vm, name##_keypair(pair + name##_SECRETKEYBYTES, pair)); \
    } \
    BUILTIN(sodium_##name##_seed_keypair, SECRET "$seed: string") \
    { \
        unsigned char *pair = sodium_output(vm, result, name##_PAIR_SIZE); \
        return HAS_SIZE(0, NAME##_SEEDBYTES, name##_SEEDBYTES) && \
               sodium_check(vm, name##_seed_keypair(pair + name##_SECRETKEYBYTES, pair, BYTES(0))); \
    } \
    BUILTIN(sodium_##name##_keypair_from_secretkey_and_publickey, SECRET "$secret_key, string $public_key: string") \
    { \
        return HAS_SIZE(0, NAME##_SECRETKEYBYTES, name##_SECRETKEYBYTES) && \
               HAS_SIZE(1, NAME##_PUBLICKEYBYTES, name##_PUBLICKEYBYTES) && \
               give(result, value_string(string_concat(vm, args[0].string, args[1].string))); \
    } \
    BUILTIN(sodium_##name##_secretkey, SECRET "$key_pair: string") \
    { \
        return HAS_SIZE(0, NAME##_KEYPAIRBYTES, name##_PAIR_SIZE) && \
               give(result, value_bytes(vm, args[0].string->bytes, name##_SECRETKEYBYTES)); \
    } \
    BUILTIN(sodium_##name##_publickey, SECRET "$key_pair: string") \
    { \
        return HAS_SIZE(0, NAME##_KEYPAIRBYTES, name##_PAIR_SIZE) && \
               give(result, value_bytes(vm, args[0].string->bytes + name##_SECRETKEYBYTES, name##_PUBLICKEYBYTES)); \
    }

KEY_PAIRS(crypto_box, CRYPTO_BOX)
KEY_PAIRS(crypto_sign, CRYPTO_SIGN)

CONSTANT_INT(SODIUM_CRYPTO_BOX_MACBYTES, crypto_box_MACBYTES);
CONSTANT_INT(SODIUM_CRYPTO_BOX_NONCEBYTES, crypto_box_NONCEBYTES);
CONSTANT_INT(SODIUM_CRYPTO_BOX_SEALBYTES, crypto_box_SEALBYTES);
CONSTANT_INT(SODIUM_CRYPTO_SIGN_BYTES, crypto_sign_BYTES);
CONSTANT_INT(SODIUM_CRYPTO_SCALARMULT_BYTES, crypto_scalarmult_BYTES);
CONSTANT_INT(SODIUM_CRYPTO_SCALARMULT_SCALARBYTES, crypto_scalarmult_SCALARBYTES);

/* The public and the secret key of the pair in an argument. */
#define PAIR(index) BYTES(index) + crypto_box_SECRETKEYBYTES, BYTES(index)

static bool check_box(Vm *vm, const Value *args)
{
    return HAS_SIZE(1, CRYPTO_BOX_NONCEBYTES, crypto_box_NONCEBYTES) &&
           HAS_SIZE(2, CRYPTO_BOX_KEYPAIRBYTES, crypto_box_PAIR_SIZE);
}

BUILTIN(sodium_crypto_box, SECRET "$message, string $nonce, " SECRET "$key_pair: string")
{
    return check_box(vm, args) &&
           sodium_check(vm, crypto_box_easy(sodium_output(vm, result, args[0].string->length + crypto_box_MACBYTES),
                                            SIZED(0), BYTES(1), PAIR(2)));
}

BUILTIN(sodium_crypto_box_open, "string $ciphertext, string $nonce, " SECRET "$key_pair: string|false")
{
    unsigned char *message = check_box(vm, args) ? sodium_opened(vm, args, crypto_box_MACBYTES, result) : NULL;

    return !message || sodium_or_false(vm, crypto_box_open_easy(message, SIZED(0), BYTES(1), PAIR(2)), result);
}

BUILTIN(sodium_crypto_box_seal, SECRET "$message, string $public_key: string")
{
    return HAS_SIZE(1, CRYPTO_BOX_PUBLICKEYBYTES, crypto_box_PUBLICKEYBYTES) &&
           sodium_check(vm, crypto_box_seal(sodium_output(vm, result, args[0].string->length + crypto_box_SEALBYTES),
                                            SIZED(0), BYTES(1)));
}

BUILTIN(sodium_crypto_box_seal_open, "string $ciphertext, " SECRET "$key_pair: string|false")
{
    unsigned char *message = HAS_SIZE(1, CRYPTO_BOX_KEYPAIRBYTES, crypto_box_PAIR_SIZE)
                                 ? sodium_opened(vm, args, crypto_box_SEALBYTES, result)
                                 : NULL;

    return !message || sodium_or_false(vm, crypto_box_seal_open(message, SIZED(0), PAIR(1)), result);
}

/* A function from one key to another. */
#define KEY_CONVERSION(function, parameter, NAME, size, converted_size, convert) \
    BUILTIN(function, SECRET parameter ": string") \
    { \
        return HAS_SIZE(0, NAME, size) && \
               sodium_check(vm, convert(sodium_output(vm, result, converted_size), BYTES(0))); \
    }

KEY_CONVERSION(sodium_crypto_box_publickey_from_secretkey, "$secret_key", CRYPTO_BOX_SECRETKEYBYTES,
               crypto_box_SECRETKEYBYTES, crypto_box_PUBLICKEYBYTES, crypto_scalarmult_base)
KEY_CONVERSION(sodium_crypto_sign_publickey_from_secretkey, "$secret_key", CRYPTO_SIGN_SECRETKEYBYTES,
               crypto_sign_SECRETKEYBYTES, crypto_sign_PUBLICKEYBYTES, crypto_sign_ed25519_sk_to_pk)
KEY_CONVERSION(sodium_crypto_sign_ed25519_pk_to_curve25519, "$public_key", CRYPTO_SIGN_PUBLICKEYBYTES,
               crypto_sign_PUBLICKEYBYTES, crypto_box_PUBLICKEYBYTES, crypto_sign_ed25519_pk_to_curve25519)
KEY_CONVERSION(sodium_crypto_sign_ed25519_sk_to_curve25519, "$secret_key", CRYPTO_SIGN_SECRETKEYBYTES,
               crypto_sign_SECRETKEYBYTES, crypto_box_SECRETKEYBYTES, crypto_sign_ed25519_sk_to_curve25519)

BUILTIN_ALIAS(sodium_crypto_scalarmult_base, "sodium_crypto_scalarmult_base",
              sodium_crypto_box_publickey_from_secretkey, "", SECRET "$secret_key: string");

BUILTIN(sodium_crypto_scalarmult, "string $n, string $p: string")
{
    return HAS_SIZE(0, CRYPTO_SCALARMULT_SCALARBYTES, crypto_scalarmult_SCALARBYTES) &&
           HAS_SIZE(1, CRYPTO_SCALARMULT_BYTES, crypto_scalarmult_BYTES) &&
           sodium_check(vm, crypto_scalarmult(sodium_output(vm, result, crypto_scalarmult_BYTES), BYTES(0), BYTES(1)));
}

BUILTIN(sodium_crypto_sign, "string $message, " SECRET "$secret_key: string")
{
    return HAS_SIZE(1, CRYPTO_SIGN_SECRETKEYBYTES, crypto_sign_SECRETKEYBYTES) &&
           sodium_check(vm, crypto_sign(sodium_output(vm, result, args[0].string->length + crypto_sign_BYTES), NULL,
                                        SIZED(0), BYTES(1)));
}

BUILTIN(sodium_crypto_sign_open, "string $signed_message, string $public_key: string|false")
{
    unsigned char *message = HAS_SIZE(1, CRYPTO_SIGN_PUBLICKEYBYTES, crypto_sign_PUBLICKEYBYTES)
                                 ? sodium_opened(vm, args, crypto_sign_BYTES, result)
                                 : NULL;

    return !message || sodium_or_false(vm, crypto_sign_open(message, NULL, SIZED(0), BYTES(1)), result);
}

BUILTIN(sodium_crypto_sign_detached, "string $message, " SECRET "$secret_key: string")
{
    return HAS_SIZE(1, CRYPTO_SIGN_SECRETKEYBYTES, crypto_sign_SECRETKEYBYTES) &&
           sodium_check(vm,
                        crypto_sign_detached(sodium_output(vm, result, crypto_sign_BYTES), NULL, SIZED(0), BYTES(1)));
}

BUILTIN(sodium_crypto_sign_verify_detached, "string $signature, string $message, string $public_key: bool")
{
    return HAS_SIZE(0, CRYPTO_SIGN_BYTES, crypto_sign_BYTES) &&
           HAS_SIZE(2, CRYPTO_SIGN_PUBLICKEYBYTES, crypto_sign_PUBLICKEYBYTES) &&
           give(result, value_bool(crypto_sign_verify_detached(BYTES(0), SIZED(1), BYTES(2)) == 0));
}
