/* signature.c: what asymmetric keys do: signing, encrypting and agreeing on a secret. */
#include "lib/openssl/openssl.h"
#include <openssl/rsa.h>

CONSTANT_INT(OPENSSL_PKCS1_PADDING, RSA_PKCS1_PADDING);
CONSTANT_INT(OPENSSL_NO_PADDING, RSA_NO_PADDING);
CONSTANT_INT(OPENSSL_PKCS1_OAEP_PADDING, RSA_PKCS1_OAEP_PADDING);
CONSTANT_INT(OPENSSL_PKCS1_PSS_PADDING, RSA_PKCS1_PSS_PADDING);

#define BYTES(string) ((const unsigned char *)(string)->bytes), (string)->length

/* The arguments after the key are the digest, which is 0 for Ed25519 and Ed448, and the padding. */
static bool start_signature(Vm *vm, EVP_MD_CTX *context, EVP_PKEY *key, const Value *args, bool signs)
{
    bool has_digest = !value_is_int(&args[3]) || args[3].integer != 0;
    const EVP_MD *digest = has_digest ? digest_from_value(vm, &args[3]) : NULL;
    EVP_PKEY_CTX *options;

    return (digest || !has_digest) &&
           (signs ? EVP_DigestSignInit : EVP_DigestVerifyInit)(context, &options, digest, NULL, key) > 0 &&
           (args[4].integer == 0 || EVP_PKEY_CTX_set_rsa_padding(options, (int)args[4].integer) > 0);
}

/* Takes `output`, of which `length` bytes were written, and stores it in an argument if `has_succeeded`. */
static bool give_output(Vm *vm, bool has_succeeded, String *output, size_t length, Value *argument, Value *result)
{
    if (has_succeeded)
        return argument_assign(vm, argument, value_string(string_resize(vm, output, length))) &&
               give(result, value_bool(true));
    string_release(vm, output);
    return openssl_failed(vm, result);
}

BUILTIN(openssl_sign, "string $data, &$signature, #[SensitiveParameter] $private_key, string|int $algorithm = "
                      "OPENSSL_ALGO_SHA1, int $padding = 0: bool")
{
    HELD(EVP_PKEY, key, key_from_value(vm, &args[2], true, NULL));
    HELD(EVP_MD_CTX, context, EVP_MD_CTX_new());
    if (!key)
        return openssl_refuse(vm, "Supplied key param cannot be coerced into a private key", result);

    size_t length = (size_t)EVP_PKEY_get_size(key);
    String *signature = string_allocate(vm, length);
    bool is_signed = start_signature(vm, context, key, args, true) &&
                     EVP_DigestSign(context, (unsigned char *)signature->bytes, &length, BYTES(args[0].string)) > 0;
    return give_output(vm, is_signed, signature, length, &args[1], result);
}

BUILTIN(openssl_verify, "string $data, string $signature, $public_key, string|int $algorithm = OPENSSL_ALGO_SHA1, int "
                        "$padding = 0: int|false")
{
    HELD(EVP_PKEY, key, key_from_value(vm, &args[2], false, NULL));
    HELD(EVP_MD_CTX, context, EVP_MD_CTX_new());
    if (!key)
        return openssl_refuse(vm, "Supplied key param cannot be coerced into a public key", result);
    if (!start_signature(vm, context, key, args, false))
        return openssl_failed(vm, result);

    int verdict = EVP_DigestVerify(context, BYTES(args[1].string), BYTES(args[0].string));
    return openssl_failed(vm, result) && give(result, value_int(verdict < 0 ? -1 : verdict));
}

typedef int Transform(EVP_PKEY_CTX *, unsigned char *, size_t *, const unsigned char *, size_t);

/* A fifth argument names the digest of OAEP, which other paddings ignore. */
static bool choose_padding(Vm *vm, EVP_PKEY_CTX *context, const Value *args)
{
    const EVP_MD *digest = NULL;

    if (argument_count(vm) > 4 && value_is_string(&args[4]) &&
        !(digest = EVP_get_digestbyname(args[4].string->bytes))) {
        builtin_warning(vm, "Unknown digest algorithm: %s", args[4].string->bytes);
        return false;
    }
    return EVP_PKEY_CTX_set_rsa_padding(context, (int)args[3].integer) > 0 &&
           (!digest || args[3].integer != RSA_PKCS1_OAEP_PADDING || EVP_PKEY_CTX_set_rsa_oaep_md(context, digest) > 0);
}

static bool transform(Vm *vm, Value *args, bool is_private, int (*start)(EVP_PKEY_CTX *), Transform *run, Value *result)
{
    HELD(EVP_PKEY, key, key_from_value(vm, &args[2], is_private, NULL));
    if (!key)
        return openssl_refuse(
            vm, is_private ? "key parameter is not a valid private key" : "key parameter is not a valid public key",
            result);

    HELD(EVP_PKEY_CTX, context, EVP_PKEY_CTX_new(key, NULL));
    size_t length = (size_t)EVP_PKEY_get_size(key);
    String *output = string_allocate(vm, length);
    bool is_done = start(context) > 0 && choose_padding(vm, context, args) &&
                   run(context, (unsigned char *)output->bytes, &length, BYTES(args[0].string)) > 0;
    return give_output(vm, is_done, output, length, &args[1], result);
}

BUILTIN(openssl_public_encrypt, "#[SensitiveParameter] string $data, &$encrypted_data, $public_key, int $padding = "
                                "OPENSSL_PKCS1_PADDING, ?string $digest_algo = null: bool")
{
    return transform(vm, args, false, EVP_PKEY_encrypt_init, EVP_PKEY_encrypt, result);
}

BUILTIN(openssl_private_decrypt,
        "string $data, #[SensitiveParameter] &$decrypted_data, #[SensitiveParameter] "
        "$private_key, int $padding = OPENSSL_PKCS1_PADDING, ?string $digest_algo = null: bool")
{
    return transform(vm, args, true, EVP_PKEY_decrypt_init, EVP_PKEY_decrypt, result);
}

BUILTIN(openssl_private_encrypt, "#[SensitiveParameter] string $data, &$encrypted_data, #[SensitiveParameter] "
                                 "$private_key, int $padding = OPENSSL_PKCS1_PADDING: bool")
{
    return transform(vm, args, true, EVP_PKEY_sign_init, EVP_PKEY_sign, result);
}

BUILTIN(openssl_public_decrypt,
        "string $data, #[SensitiveParameter] &$decrypted_data, $public_key, int $padding = OPENSSL_PKCS1_PADDING: bool")
{
    return transform(vm, args, false, EVP_PKEY_verify_recover_init, EVP_PKEY_verify_recover, result);
}

BUILTIN(openssl_pkey_derive, "$public_key, #[SensitiveParameter] $private_key, int $key_length = 0: string|false")
{
    HELD(EVP_PKEY, own, key_from_value(vm, &args[1], true, NULL));
    HELD(EVP_PKEY, peer, own ? key_from_value(vm, &args[0], false, NULL) : NULL);
    HELD(EVP_PKEY_CTX, context, peer ? EVP_PKEY_CTX_new(own, NULL) : NULL);
    size_t length;

    if (!context || EVP_PKEY_derive_init(context) <= 0 || EVP_PKEY_derive_set_peer(context, peer) <= 0 ||
        EVP_PKEY_derive(context, NULL, &length) <= 0)
        return openssl_failed(vm, result);
    String *secret = string_allocate(vm, length);
    if (EVP_PKEY_derive(context, (unsigned char *)secret->bytes, &length) > 0)
        return give(result,
                    value_string(string_resize(
                        vm, secret,
                        args[2].integer > 0 && (size_t)args[2].integer < length ? (size_t)args[2].integer : length)));
    string_release(vm, secret);
    return openssl_failed(vm, result);
}
