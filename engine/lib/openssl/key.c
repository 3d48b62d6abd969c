/* key.c: reading, making and describing asymmetric keys. */
#include "lib/openssl/openssl.h"
#include <openssl/core_names.h>
#include <openssl/err.h>

#define SMALLEST_KEY_BITS 384
#define LARGEST_KEY_BITS 8192 /* making a larger one takes minutes, and cannot be interrupted */

/* In the order of the OPENSSL_KEYTYPE_ constants. */
static const char *const key_types[] = {"RSA", "DSA", "DH", "EC", "X25519", "ED25519", "X448", "ED448"};

CONSTANT_INT(OPENSSL_KEYTYPE_RSA, 0);
CONSTANT_INT(OPENSSL_KEYTYPE_DSA, 1);
CONSTANT_INT(OPENSSL_KEYTYPE_DH, 2);
CONSTANT_INT(OPENSSL_KEYTYPE_EC, 3);
CONSTANT_INT(OPENSSL_KEYTYPE_X25519, 4);
CONSTANT_INT(OPENSSL_KEYTYPE_ED25519, 5);
CONSTANT_INT(OPENSSL_KEYTYPE_X448, 6);
CONSTANT_INT(OPENSSL_KEYTYPE_ED448, 7);

WRAPPING_CLASS(OpenSSLAsymmetricKey, openssl_pkey_new);

Value key_value(Vm *vm, EVP_PKEY *key, bool is_private)
{
    Value value = wrap(vm, CLASS(OpenSSLAsymmetricKey), key, (void (*)(void *))EVP_PKEY_free);

    NATIVE(Wrapped, value.object)->is_private = is_private;
    return value;
}

static EVP_PKEY *key_from_object(Vm *vm, const Value *value, bool wants_private)
{
    EVP_PKEY *key = unwrap(value, CLASS(OpenSSLAsymmetricKey));
    bool is_private = NATIVE(Wrapped, value->object)->is_private;

    if (is_private == wants_private)
        return EVP_PKEY_up_ref(key) ? key : NULL;
    builtin_warning(vm, is_private ? "Don't know how to get public key from this private key"
                                   : "Supplied key param is a public key");
    return NULL;
}

static EVP_PKEY *public_key_from_text(Vm *vm, const Value *value)
{
    ERR_set_mark();
    HELD(X509, certificate, certificate_from_value(vm, value));
    ERR_pop_to_mark();
    if (certificate)
        return X509_get_pubkey(certificate);
    HELD_BIO(source, vm->exception ? NULL : pem_source(vm, value));
    return source ? PEM_read_bio_PUBKEY(source, NULL, NULL, "") : NULL;
}

static EVP_PKEY *key_from_pair(Vm *vm, const Array *pair, bool wants_private)
{
    const Value *key = array_find_int(pair, 0), *phrase = array_find_int(pair, 1);

    if (!key || !phrase || value_is_array(value_target(key))) {
        throw_value_error(vm, "Key array must be of the form array(0 => key, 1 => phrase)");
        return NULL;
    }
    Value pinned[] = {value_copy(key), value_copy(phrase)};
    String *passphrase = value_to_string(vm, &pinned[1]);
    EVP_PKEY *found = passphrase ? key_from_value(vm, &pinned[0], wants_private, passphrase) : NULL;
    if (passphrase)
        string_release(vm, passphrase);
    value_release(vm, &pinned[0]);
    value_release(vm, &pinned[1]);
    return found;
}

EVP_PKEY *key_from_value(Vm *vm, const Value *value, bool wants_private, const String *passphrase)
{
    if (value_is_array(value))
        return key_from_pair(vm, value->array, wants_private);
    if (unwrap(value, CLASS(OpenSSLAsymmetricKey)))
        return key_from_object(vm, value, wants_private);
    if (!wants_private)
        return public_key_from_text(vm, value);

    /* Without a passphrase of its own, OpenSSL would ask the terminal for one. */
    HELD_BIO(source, unwrap(value, CLASS(OpenSSLCertificate)) ? NULL : pem_source(vm, value));
    return source ? PEM_read_bio_PrivateKey(source, NULL, NULL, (void *)(passphrase ? passphrase->bytes : "")) : NULL;
}

static const String *optional_string(const Value *value)
{
    return value_is_string(value) ? value->string : NULL;
}

BUILTIN(
    openssl_pkey_get_private,
    "#[SensitiveParameter] $private_key, #[SensitiveParameter] ?string $passphrase = null: OpenSSLAsymmetricKey|false")
{
    EVP_PKEY *key = key_from_value(vm, &args[0], true, optional_string(&args[1]));

    return key ? give(result, key_value(vm, key, true)) : openssl_failed(vm, result);
}

BUILTIN(openssl_pkey_get_public, "$public_key: OpenSSLAsymmetricKey|false")
{
    EVP_PKEY *key = key_from_value(vm, &args[0], false, NULL);

    return key ? give(result, key_value(vm, key, false)) : openssl_failed(vm, result);
}

BUILTIN_ALIAS(
    openssl_get_privatekey, "openssl_get_privatekey", openssl_pkey_get_private, "",
    "#[SensitiveParameter] $private_key, #[SensitiveParameter] ?string $passphrase = null: OpenSSLAsymmetricKey|false");
BUILTIN_ALIAS(openssl_get_publickey, "openssl_get_publickey", openssl_pkey_get_public, "",
              "$public_key: OpenSSLAsymmetricKey|false");

#define FREEING_IS_DEPRECATED \
    "#[Deprecated(since: '8.0', message: 'as OpenSSLAsymmetricKey objects are freed automatically')]"

BUILTIN_WITH(openssl_pkey_free, FREEING_IS_DEPRECATED, "OpenSSLAsymmetricKey $key: void")
{
    return true;
}

BUILTIN_ALIAS(openssl_free_key, "openssl_free_key", openssl_pkey_free, FREEING_IS_DEPRECATED,
              "OpenSSLAsymmetricKey $key: void");

static int64_t int_option(const Array *options, const char *name, int64_t fallback)
{
    const Value *option = array_find_text(options, name);

    return option && value_is_int(option) ? option->integer : fallback;
}

EVP_PKEY *key_generate(Vm *vm, const Value *given_options)
{
    const Array *options = value_is_array(given_options) ? given_options->array : array_empty();
    int64_t type = int_option(options, "private_key_type", 0), bits = int_option(options, "private_key_bits", 2048);
    const Value *curve = array_find_text(options, "curve_name");
    const char *name = (uint64_t)type < COUNT_OF(key_types) ? key_types[type] : "DH";

    if (array_find_text(options, "rsa") || array_find_text(options, "ec") || array_find_text(options, "dsa") ||
        array_find_text(options, "dh"))
        builtin_warning(vm, "Making a key from its components is not supported");
    else if (name[0] == 'D')
        builtin_warning(vm, "Unsupported private key type");
    else if (strcmp(name, "EC") == 0 && (!curve || !value_is_string(curve)))
        builtin_warning(vm, "Missing configuration value: \"curve_name\" not set");
    else if (strcmp(name, "EC") == 0)
        return EVP_PKEY_Q_keygen(NULL, NULL, name, curve->string->bytes);
    else if (strcmp(name, "RSA") != 0)
        return EVP_PKEY_Q_keygen(NULL, NULL, name);
    else if (bits < SMALLEST_KEY_BITS || bits > LARGEST_KEY_BITS)
        builtin_warning(vm, "Private key length must be at %s %d bits, configured to %ld",
                        bits < SMALLEST_KEY_BITS ? "least" : "most",
                        bits < SMALLEST_KEY_BITS ? SMALLEST_KEY_BITS : LARGEST_KEY_BITS, bits);
    else
        return EVP_PKEY_Q_keygen(NULL, NULL, name, (size_t)bits);
    return NULL;
}

BUILTIN(openssl_pkey_new, "?array $options = null: OpenSSLAsymmetricKey|false")
{
    EVP_PKEY *key = key_generate(vm, &args[0]);

    return key ? give(result, key_value(vm, key, true)) : openssl_failed(vm, result);
}

BUILTIN(openssl_pkey_export, "#[SensitiveParameter] $key, &$output, #[SensitiveParameter] ?string $passphrase = null, "
                             "?array $options = null: bool")
{
    const String *phrase = optional_string(&args[2]);

    if (!check_length(vm, args, 3))
        return false;
    HELD(EVP_PKEY, key, key_from_value(vm, &args[0], true, phrase));
    HELD_BIO(text, BIO_new(BIO_s_mem()));
    if (!key)
        return openssl_refuse(vm, "Cannot get key from parameter 1", result);
    bool encrypts = phrase && phrase->length > 0;
    return export_text(vm, text,
                       PEM_write_bio_PrivateKey(text, key, encrypts ? EVP_aes_128_cbc() : NULL,
                                                encrypts ? (const unsigned char *)phrase->bytes : NULL,
                                                encrypts ? (int)phrase->length : 0, NULL, NULL),
                       &args[1], result);
}

BUILTIN_ALIAS(openssl_pkey_export_to_file, "openssl_pkey_export_to_file", openssl_pkey_export, "",
              "#[SensitiveParameter] $key, string $output_filename, #[SensitiveParameter] ?string $passphrase = null, "
              "?array $options = null: bool");

static void add_number(Vm *vm, Array **parts, const EVP_PKEY *key, const char *name, const char *parameter)
{
    BIGNUM *found = NULL;

    EVP_PKEY_get_bn_param(key, parameter, &found);
    HELD_WITH(BIGNUM, number, found, BN_clear_free);
    if (number) {
        String *bytes = string_allocate(vm, (size_t)BN_num_bytes(number));
        BN_bn2bin(number, (unsigned char *)bytes->bytes);
        array_set_text(vm, parts, name, value_string(bytes));
    }
}

static void add_curve(Vm *vm, Array **parts, const EVP_PKEY *key)
{
    char text[80];

    if (!EVP_PKEY_get_group_name(key, text, sizeof text, NULL))
        return;
    array_set_text(vm, parts, "curve_name", value_text(vm, text));
    if (OBJ_obj2txt(text, sizeof text, OBJ_nid2obj(OBJ_sn2nid(text)), 1) > 0)
        array_set_text(vm, parts, "curve_oid", value_text(vm, text));
}

static void add_raw_keys(Vm *vm, Array **parts, const EVP_PKEY *key)
{
    unsigned char bytes[64];
    size_t length = sizeof bytes;

    if (EVP_PKEY_get_raw_private_key(key, bytes, &length))
        array_set_text(vm, parts, "priv_key", value_bytes(vm, (char *)bytes, length));
    length = sizeof bytes;
    if (EVP_PKEY_get_raw_public_key(key, bytes, &length))
        array_set_text(vm, parts, "pub_key", value_bytes(vm, (char *)bytes, length));
}

static Array *key_parts(Vm *vm, const EVP_PKEY *key, const char *type)
{
    static const struct {
        const char *types, *name, *parameter;
    } numbers[] = {
        {"RSA", "n", OSSL_PKEY_PARAM_RSA_N},
        {"RSA", "e", OSSL_PKEY_PARAM_RSA_E},
        {"RSA", "d", OSSL_PKEY_PARAM_RSA_D},
        {"RSA", "p", OSSL_PKEY_PARAM_RSA_FACTOR1},
        {"RSA", "q", OSSL_PKEY_PARAM_RSA_FACTOR2},
        {"RSA", "dmp1", OSSL_PKEY_PARAM_RSA_EXPONENT1},
        {"RSA", "dmq1", OSSL_PKEY_PARAM_RSA_EXPONENT2},
        {"RSA", "iqmp", OSSL_PKEY_PARAM_RSA_COEFFICIENT1},
        {"EC", "x", OSSL_PKEY_PARAM_EC_PUB_X},
        {"EC", "y", OSSL_PKEY_PARAM_EC_PUB_Y},
        {"EC", "d", OSSL_PKEY_PARAM_PRIV_KEY},
        {"DSA DH", "p", OSSL_PKEY_PARAM_FFC_P},
        {"DSA", "q", OSSL_PKEY_PARAM_FFC_Q},
        {"DSA DH", "g", OSSL_PKEY_PARAM_FFC_G},
        {"DSA DH", "priv_key", OSSL_PKEY_PARAM_PRIV_KEY},
        {"DSA DH", "pub_key", OSSL_PKEY_PARAM_PUB_KEY},
    };
    Array *parts = array_new_hash(vm, 8);

    if (strcmp(type, "EC") == 0)
        add_curve(vm, &parts, key);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (strstr(numbers[i].types, type))
            add_number(vm, &parts, key, numbers[i].name, numbers[i].parameter);
    if (parts->count == 0)
        add_raw_keys(vm, &parts, key);
    ERR_clear_error();
    return parts;
}

BUILTIN(openssl_pkey_get_details, "OpenSSLAsymmetricKey $key: array|false")
{
    const EVP_PKEY *key = unwrap(&args[0], CLASS(OpenSSLAsymmetricKey));
    int64_t type = COUNT_OF(key_types) - 1;

    HELD_BIO(text, BIO_new(BIO_s_mem()));
    if (!key || !PEM_write_bio_PUBKEY(text, key))
        return openssl_failed(vm, result);
    while (type >= 0 && !EVP_PKEY_is_a(key, key_types[type]))
        type--;
    Array *details = array_new_hash(vm, 4);
    array_set_text(vm, &details, "bits", value_int(EVP_PKEY_get_bits(key)));
    array_set_text(vm, &details, "key", memory_bio_text(vm, text));
    if (type >= 0) {
        String *written = string_from_text(vm, key_types[type]), *name = string_to_lower(vm, written);
        array_set(vm, &details, array_key_name(name), value_array(key_parts(vm, key, key_types[type])));
        string_release(vm, written);
        string_release(vm, name);
    }
    array_set_text(vm, &details, "type", value_int(type));
    return give(result, value_array(details));
}
