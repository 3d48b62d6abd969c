/* secret_key.c: authenticated encryption with a shared key. */
#include "lib/sodium/sodium.h"

CONSTANT_INT(SODIUM_CRYPTO_SECRETBOX_KEYBYTES, crypto_secretbox_KEYBYTES);
CONSTANT_INT(SODIUM_CRYPTO_SECRETBOX_MACBYTES, crypto_secretbox_MACBYTES);
CONSTANT_INT(SODIUM_CRYPTO_SECRETBOX_NONCEBYTES, crypto_secretbox_NONCEBYTES);

KEY_GENERATOR(crypto_secretbox, crypto_secretbox_KEYBYTES)

static bool check_secretbox(Vm *vm, const Value *args)
{
    return HAS_SIZE(1, CRYPTO_SECRETBOX_NONCEBYTES, crypto_secretbox_NONCEBYTES) &&
           HAS_SIZE(2, CRYPTO_SECRETBOX_KEYBYTES, crypto_secretbox_KEYBYTES);
}

BUILTIN(sodium_crypto_secretbox, SECRET "$message, string $nonce, " SECRET "$key: string")
{
    return check_secretbox(vm, args) &&
           sodium_check(
               vm, crypto_secretbox_easy(sodium_output(vm, result, args[0].string->length + crypto_secretbox_MACBYTES),
                                         SIZED(0), BYTES(1), BYTES(2)));
}

BUILTIN(sodium_crypto_secretbox_open, "string $ciphertext, string $nonce, " SECRET "$key: string|false")
{
    unsigned char *message =
        check_secretbox(vm, args) ? sodium_opened(vm, args, crypto_secretbox_MACBYTES, result) : NULL;

    return !message || sodium_or_false(vm, crypto_secretbox_open_easy(message, SIZED(0), BYTES(1), BYTES(2)), result);
}

static bool check_aes(Vm *vm)
{
    return crypto_aead_aes256gcm_is_available() ||
           throw_exception(vm, CLASS(SodiumException), 0, "This processor cannot run AES-256-GCM");
}

BUILTIN(sodium_crypto_aead_aes256gcm_is_available, ": bool")
{
    return give(result, value_bool(sodium_init() >= 0 && crypto_aead_aes256gcm_is_available()));
}

#define AEAD(name, NAME, is_usable) \
    CONSTANT_INT(SODIUM_CRYPTO_AEAD_##NAME##_KEYBYTES, crypto_aead_##name##_KEYBYTES); \
    CONSTANT_INT(SODIUM_CRYPTO_AEAD_##NAME##_NSECBYTES, crypto_aead_##name##_NSECBYTES); \
    CONSTANT_INT(SODIUM_CRYPTO_AEAD_##NAME##_NPUBBYTES, crypto_aead_##name##_NPUBBYTES); \
    CONSTANT_INT(SODIUM_CRYPTO_AEAD_##NAME##_ABYTES, crypto_aead_##name##_ABYTES); \
    KEY_GENERATOR(crypto_aead_##name, crypto_aead_##name##_KEYBYTES) \
    static bool check_##name(Vm *vm, const Value *args) \
    { \
        return HAS_SIZE(2, CRYPTO_AEAD_##NAME##_NPUBBYTES, crypto_aead_##name##_NPUBBYTES) && \
               HAS_SIZE(3, CRYPTO_AEAD_##NAME##_KEYBYTES, crypto_aead_##name##_KEYBYTES) && (is_usable); \
    } \
    BUILTIN(sodium_crypto_aead_##name##_encrypt, \
            SECRET "$message, string $additional_data, string $nonce, " SECRET "$key: string") \
    { \
        size_t length = args[0].string->length + crypto_aead_##name##_ABYTES; \
        return check_##name(vm, args) && \
               sodium_check(vm, crypto_aead_##name##_encrypt(sodium_output(vm, result, length), NULL, SIZED(0), \
                                                             SIZED(1), NULL, BYTES(2), BYTES(3))); \
    } \
    BUILTIN(sodium_crypto_aead_##name##_decrypt, \
            "string $ciphertext, string $additional_data, string $nonce, " SECRET "$key: string|false") \
    { \
        unsigned char *message = \
            check_##name(vm, args) ? sodium_opened(vm, args, crypto_aead_##name##_ABYTES, result) : NULL; \
        return !message || \
               sodium_or_false( \
                   vm, crypto_aead_##name##_decrypt(message, NULL, NULL, SIZED(0), SIZED(1), BYTES(2), BYTES(3)), \
                   result); \
    }

AEAD(aes256gcm, AES256GCM, check_aes(vm))
AEAD(chacha20poly1305, CHACHA20POLY1305, true)
AEAD(chacha20poly1305_ietf, CHACHA20POLY1305_IETF, true)
AEAD(xchacha20poly1305_ietf, XCHACHA20POLY1305_IETF, true)
