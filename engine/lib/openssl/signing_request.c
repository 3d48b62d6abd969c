/* signing_request.c: certificate signing requests, and making certificates of them. No openssl.cnf is read. */
#include "lib/openssl/openssl.h"

WRAPPING_CLASS(OpenSSLCertificateSigningRequest, openssl_csr_new);

enum {
    MOST_SERIAL_DIGITS = 200
};

#define REQUEST "OpenSSLCertificateSigningRequest|string $csr"

static X509_REQ *request_from_value(Vm *vm, const Value *value)
{
    const X509_REQ *request = unwrap(value, CLASS(OpenSSLCertificateSigningRequest));

    if (request)
        return X509_REQ_dup(request);
    HELD_BIO(source, pem_source(vm, value));
    return source ? PEM_read_bio_X509_REQ(source, NULL, NULL, "") : NULL;
}

/* Ed25519 and Ed448 take none. */
static const EVP_MD *chosen_digest(Vm *vm, const Value *options, const EVP_PKEY *key)
{
    const Value *name = value_is_array(options) ? array_find_text(options->array, "digest_alg") : NULL;

    if (EVP_PKEY_is_a(key, "ED25519") || EVP_PKEY_is_a(key, "ED448"))
        return NULL;
    return name && value_is_string(name) ? digest_from_value(vm, name) : EVP_sha256();
}

static bool fill_subject(Vm *vm, X509_NAME *subject, const Array *fields)
{
    ARRAY_FOREACH (fields, entry) {
        int number = entry.key.string ? OBJ_txt2nid(entry.key.string->bytes) : NID_undef;
        if (number == NID_undef) {
            if (entry.key.string && !builtin_warning(vm, "dn: %s is not a recognized name", entry.key.string->bytes))
                return false;
            continue;
        }
        String *text = value_to_string(vm, entry.value);
        bool is_added = text && X509_NAME_add_entry_by_NID(subject, number, MBSTRING_UTF8,
                                                           (const unsigned char *)text->bytes, -1, -1, 0);
        if (text)
            string_release(vm, text);
        if (!is_added)
            return false;
    }
    return true;
}

BUILTIN(openssl_csr_new, "array $distinguished_names, #[SensitiveParameter] &$private_key, ?array $options = null, "
                         "?array $extra_attributes = null: OpenSSLCertificateSigningRequest|bool")
{
    Value given = value_copy(&args[1]);
    bool needs_key = value_is_null(&given);

    HELD(EVP_PKEY, key, needs_key ? key_generate(vm, &args[2]) : key_from_value(vm, &given, true, NULL));
    HELD(X509_REQ, request, X509_REQ_new());
    value_release(vm, &given);
    if (!key)
        return openssl_refuse(vm, "Unable to generate a private key", result);
    if (!fill_subject(vm, X509_REQ_get_subject_name(request), args[0].array) || !X509_REQ_set_pubkey(request, key) ||
        !X509_REQ_sign(request, key, chosen_digest(vm, &args[2], key)))
        return openssl_refuse(vm, "Error signing request", result);
    if (needs_key && EVP_PKEY_up_ref(key))
        argument_assign(vm, &args[1], key_value(vm, key, true));
    return give(result, wrap(vm, CLASS(OpenSSLCertificateSigningRequest), X509_REQ_dup(request),
                             (void (*)(void *))X509_REQ_free));
}

BUILTIN(openssl_csr_export, REQUEST ", &$output, bool $no_text = true: bool")
{
    HELD(X509_REQ, request, request_from_value(vm, &args[0]));
    HELD_BIO(text, BIO_new(BIO_s_mem()));
    if (!request)
        return openssl_refuse(vm, "X.509 Certificate Signing Request cannot be retrieved", result);
    return export_text(
        vm, text, (value_is_true(&args[2]) || X509_REQ_print(text, request)) && PEM_write_bio_X509_REQ(text, request),
        &args[1], result);
}

BUILTIN_ALIAS(openssl_csr_export_to_file, "openssl_csr_export_to_file", openssl_csr_export, "",
              REQUEST ", string $output_filename, bool $no_text = true: bool");

BUILTIN(openssl_csr_get_subject, REQUEST ", bool $short_names = true: array|false")
{
    HELD(X509_REQ, request, request_from_value(vm, &args[0]));
    return request ? give(result, name_value(vm, X509_REQ_get_subject_name(request), value_is_true(&args[1])))
                   : openssl_failed(vm, result);
}

BUILTIN(openssl_csr_get_public_key, REQUEST ", bool $short_names = true: OpenSSLAsymmetricKey|false")
{
    HELD(X509_REQ, request, request_from_value(vm, &args[0]));
    EVP_PKEY *key = request ? X509_REQ_get_pubkey(request) : NULL;

    return key ? give(result, key_value(vm, key, false)) : openssl_failed(vm, result);
}

/* Returns what is wrong with the hexadecimal digits of a serial number, or NULL. */
static const char *serial_fault(const String *digits)
{
    if (digits->length > MOST_SERIAL_DIGITS)
        return "Error parsing serial number because it is too long";
    if (!digits->length || digits->length % 2 || strspn(digits->bytes, "0123456789abcdefABCDEF") != digits->length)
        return "Error parsing serial number";
    return NULL;
}

/* `digits`, if it is a string, counts in place of `number`. */
static bool set_serial_number(X509 *certificate, int64_t number, const Value *digits)
{
    ASN1_INTEGER *serial = X509_get_serialNumber(certificate);
    BIGNUM *parsed = NULL;

    if (!value_is_string(digits))
        return ASN1_INTEGER_set_int64(serial, number);
    bool is_set = BN_hex2bn(&parsed, digits->string->bytes) && BN_to_ASN1_INTEGER(parsed, serial);
    BN_free(parsed);
    return is_set;
}

BUILTIN(openssl_csr_sign,
        REQUEST ", OpenSSLCertificate|string|null $ca_certificate, #[SensitiveParameter] $private_key, int $days, "
                "?array $options = null, int $serial = 0, ?string $serial_hex = null: OpenSSLCertificate|false")
{
    HELD(X509_REQ, request, request_from_value(vm, &args[0]));
    HELD(X509, issuer, value_is_null(&args[1]) ? NULL : certificate_from_value(vm, &args[1]));
    HELD(EVP_PKEY, key, key_from_value(vm, &args[2], true, NULL));
    HELD(X509, made, X509_new());
    if (!request)
        return openssl_refuse(vm, "X.509 Certificate Signing Request cannot be retrieved", result);
    if (!issuer && !value_is_null(&args[1]))
        return openssl_refuse(vm, "X.509 Certificate cannot be retrieved", result);
    if (!key)
        return openssl_refuse(vm, "Cannot get private key from parameter 3", result);
    if (issuer && !X509_check_private_key(issuer, key))
        return openssl_refuse(vm, "Private key does not correspond to signing cert", result);
    if (X509_REQ_verify(request, X509_REQ_get0_pubkey(request)) <= 0)
        return openssl_refuse(vm, "Signature did not match the certificate request", result);
    const char *fault = value_is_string(&args[6]) ? serial_fault(args[6].string) : NULL;
    if (fault)
        return openssl_refuse(vm, fault, result);

    const X509_NAME *subject = X509_REQ_get_subject_name(request);
    if (!X509_set_version(made, X509_VERSION_3) || !set_serial_number(made, args[5].integer, &args[6]) ||
        !X509_set_subject_name(made, subject) ||
        !X509_set_issuer_name(made, issuer ? X509_get_subject_name(issuer) : subject) ||
        !X509_gmtime_adj(X509_getm_notBefore(made), 0) ||
        !X509_time_adj_ex(X509_getm_notAfter(made), (int)args[3].integer, 0, NULL) ||
        !X509_set_pubkey(made, X509_REQ_get0_pubkey(request)) ||
        !X509_sign(made, key, chosen_digest(vm, &args[4], key)))
        return openssl_refuse(vm, "Failed to sign it", result);
    return give(result, certificate_value(vm, X509_dup(made)));
}
