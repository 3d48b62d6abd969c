/* certificate.c: reading and checking X.509 certificates. */
#include "lib/hash/algorithm.h"
#include "lib/openssl/openssl.h"
#include <openssl/err.h>
#include <time.h>

WRAPPING_CLASS(OpenSSLCertificate, openssl_x509_read);

#define CERTIFICATE "OpenSSLCertificate|string $certificate"

X509 *certificate_from_value(Vm *vm, const Value *value)
{
    X509 *certificate = unwrap(value, CLASS(OpenSSLCertificate));

    if (certificate)
        return X509_up_ref(certificate) ? certificate : NULL;
    HELD_BIO(source, pem_source(vm, value));
    return source ? PEM_read_bio_X509(source, NULL, NULL, "") : NULL;
}

Value certificate_value(Vm *vm, X509 *certificate)
{
    return wrap(vm, CLASS(OpenSSLCertificate), certificate, (void (*)(void *))X509_free);
}

static bool refuse_certificate(Vm *vm, Value *result)
{
    return openssl_refuse(vm, "X.509 Certificate cannot be retrieved", result);
}

BUILTIN(openssl_x509_read, CERTIFICATE ": OpenSSLCertificate|false")
{
    X509 *certificate = certificate_from_value(vm, &args[0]);

    return certificate ? give(result, certificate_value(vm, certificate)) : refuse_certificate(vm, result);
}

BUILTIN_WITH(openssl_x509_free,
             "#[Deprecated(since: '8.0', message: 'as OpenSSLCertificate objects are freed automatically')]",
             "OpenSSLCertificate $certificate: void")
{
    return true;
}

BUILTIN(openssl_x509_export, CERTIFICATE ", &$output, bool $no_text = true: bool")
{
    HELD(X509, certificate, certificate_from_value(vm, &args[0]));
    HELD_BIO(text, BIO_new(BIO_s_mem()));
    if (!certificate)
        return refuse_certificate(vm, result);
    return export_text(
        vm, text, (value_is_true(&args[2]) || X509_print(text, certificate)) && PEM_write_bio_X509(text, certificate),
        &args[1], result);
}

BUILTIN_ALIAS(openssl_x509_export_to_file, "openssl_x509_export_to_file", openssl_x509_export, "",
              CERTIFICATE ", string $output_filename, bool $no_text = true: bool");

BUILTIN(openssl_x509_fingerprint, CERTIFICATE ", string $digest_algo = 'sha1', bool $binary = false: string|false")
{
    unsigned char bytes[EVP_MAX_MD_SIZE];
    unsigned length;

    HELD(X509, certificate, certificate_from_value(vm, &args[0]));
    if (!certificate)
        return refuse_certificate(vm, result);
    const EVP_MD *digest = digest_from_value(vm, &args[1]);
    if (!digest || !X509_digest(certificate, digest, bytes, &length))
        return openssl_failed(vm, result);
    return give(result, value_string(hash_text(vm, bytes, length, value_is_true(&args[2]))));
}

BUILTIN(openssl_x509_check_private_key, CERTIFICATE ", #[SensitiveParameter] $private_key: bool")
{
    HELD(X509, certificate, certificate_from_value(vm, &args[0]));
    HELD(EVP_PKEY, key, certificate ? key_from_value(vm, &args[1], true, NULL) : NULL);
    return key && X509_check_private_key(certificate, key) ? give(result, value_bool(true))
                                                           : openssl_failed(vm, result);
}

BUILTIN(openssl_x509_verify, CERTIFICATE ", $public_key: int")
{
    HELD(X509, certificate, certificate_from_value(vm, &args[0]));
    HELD(EVP_PKEY, key, certificate ? key_from_value(vm, &args[1], false, NULL) : NULL);
    int verdict = key ? X509_verify(certificate, key) : -1;

    return openssl_failed(vm, result) && give(result, value_int(verdict < 0 ? -1 : verdict));
}

static void free_memory(void *block)
{
    OPENSSL_free(block);
}

/* Takes text that OpenSSL allocated. */
static Value taken_text(Vm *vm, char *allocated)
{
    HELD_WITH(char, text, allocated, free_memory);
    return value_text(vm, text ? text : "");
}

/* A field that comes again gets a list of its values. */
static void add_field(Vm *vm, Array **fields, const char *name, Value value)
{
    Value *slot = array_find_or_add(vm, fields, array_key_name(string_intern(vm, name, strlen(name))));

    if (value_is_string(slot)) {
        Array *list = array_new(vm, 2);
        array_push(vm, list, value_load(slot));
        *slot = value_array(list);
    }
    if (value_is_array(slot))
        array_push(vm, slot->array, value);
    else
        *slot = value;
}

Value name_value(Vm *vm, const X509_NAME *name, bool uses_short_names)
{
    Array *fields = array_new_hash(vm, 4);

    for (int i = 0; i < X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = X509_NAME_get_entry(name, i);
        int number = OBJ_obj2nid(X509_NAME_ENTRY_get_object(entry));
        unsigned char *converted = NULL;
        int length = ASN1_STRING_to_UTF8(&converted, X509_NAME_ENTRY_get_data(entry));
        HELD_WITH(char, text, (char *)converted, free_memory);
        if (length >= 0)
            add_field(vm, &fields, uses_short_names ? OBJ_nid2sn(number) : OBJ_nid2ln(number),
                      value_bytes(vm, text, (size_t)length));
    }
    return value_array(fields);
}

static Value raw_text(Vm *vm, const ASN1_STRING *string)
{
    return ASN1_STRING_length(string) > 0
               ? value_bytes(vm, (const char *)ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string))
               : value_string(string_empty());
}

static Value timestamp(const ASN1_TIME *time)
{
    struct tm parts;

    return value_int(ASN1_TIME_to_tm(time, &parts) ? timegm(&parts) : -1);
}

static Value list_purposes(Vm *vm, X509 *certificate, bool uses_short_names)
{
    Array *purposes = array_new(vm, 0);

    for (int i = 0; i < X509_PURPOSE_get_count(); i++) {
        const X509_PURPOSE *purpose = X509_PURPOSE_get0(i);
        int number = X509_PURPOSE_get_id(purpose);
        Array *entry = array_new(vm, 3);
        array_push(vm, entry, value_bool(X509_check_purpose(certificate, number, 0) > 0));
        array_push(vm, entry, value_bool(X509_check_purpose(certificate, number, 1) > 0));
        array_push(
            vm, entry,
            value_text(vm, uses_short_names ? X509_PURPOSE_get0_sname(purpose) : X509_PURPOSE_get0_name(purpose)));
        array_set(vm, &purposes, array_key_int(number), value_array(entry));
    }
    return value_array(purposes);
}

static Value list_extensions(Vm *vm, const X509 *certificate)
{
    Array *extensions = array_new_hash(vm, 4);

    for (int i = 0; i < X509_get_ext_count(certificate); i++) {
        X509_EXTENSION *extension = X509_get_ext(certificate, i);
        int number = OBJ_obj2nid(X509_EXTENSION_get_object(extension));
        char digits[128];
        OBJ_obj2txt(digits, sizeof digits, X509_EXTENSION_get_object(extension), 1);
        HELD_BIO(text, BIO_new(BIO_s_mem()));
        array_set_text(vm, &extensions, number == NID_undef ? digits : OBJ_nid2sn(number),
                       X509V3_EXT_print(text, extension, 0, 0) > 0 ? memory_bio_text(vm, text)
                                                                   : raw_text(vm, X509_EXTENSION_get_data(extension)));
    }
    return value_array(extensions);
}

BUILTIN(openssl_x509_parse, CERTIFICATE ", bool $short_names = true: array|false")
{
    bool uses_short_names = value_is_true(&args[1]);

    HELD(X509, certificate, certificate_from_value(vm, &args[0]));
    if (!certificate)
        return openssl_failed(vm, result);
    HELD_WITH(BIGNUM, serial, ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), NULL), BN_free);
    X509_NAME *subject = X509_get_subject_name(certificate);
    int signature = X509_get_signature_nid(certificate);
    Array *fields = array_new_hash(vm, 16);

    array_set_text(vm, &fields, "name", taken_text(vm, X509_NAME_oneline(subject, NULL, 0)));
    array_set_text(vm, &fields, "subject", name_value(vm, subject, uses_short_names));
    array_set_text(vm, &fields, "hash", value_string(string_format(vm, "%08lx", X509_subject_name_hash(certificate))));
    array_set_text(vm, &fields, "issuer", name_value(vm, X509_get_issuer_name(certificate), uses_short_names));
    array_set_text(vm, &fields, "version", value_int(X509_get_version(certificate)));
    array_set_text(vm, &fields, "serialNumber",
                   taken_text(vm, i2s_ASN1_INTEGER(NULL, X509_get0_serialNumber(certificate))));
    array_set_text(vm, &fields, "serialNumberHex", taken_text(vm, serial ? BN_bn2hex(serial) : NULL));
    array_set_text(vm, &fields, "validFrom", raw_text(vm, X509_get0_notBefore(certificate)));
    array_set_text(vm, &fields, "validTo", raw_text(vm, X509_get0_notAfter(certificate)));
    array_set_text(vm, &fields, "validFrom_time_t", timestamp(X509_get0_notBefore(certificate)));
    array_set_text(vm, &fields, "validTo_time_t", timestamp(X509_get0_notAfter(certificate)));
    array_set_text(vm, &fields, "signatureTypeSN", value_text(vm, OBJ_nid2sn(signature)));
    array_set_text(vm, &fields, "signatureTypeLN", value_text(vm, OBJ_nid2ln(signature)));
    array_set_text(vm, &fields, "signatureTypeNID", value_int(signature));
    array_set_text(vm, &fields, "purposes", list_purposes(vm, certificate, uses_short_names));
    array_set_text(vm, &fields, "extensions", list_extensions(vm, certificate));
    ERR_clear_error();
    return give(result, value_array(fields));
}
