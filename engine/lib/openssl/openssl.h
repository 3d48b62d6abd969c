/* openssl.h: what the files of the openssl extension share. */
#pragma once
#include "lib/builtin.h"
#include <openssl/pem.h>
#include <openssl/x509v3.h>

/* Something that OpenSSL allocated, which is freed at the end of the request at the latest. */
typedef struct Holder {
    Vm *vm;
    void *thing; /* may be NULL */
    void (*free)(void *thing);
} Holder;

Holder *holder_new(Vm *vm, void *thing, void (*free)(void *thing));
void holder_free(Holder *holder);

static inline void holder_leaves_scope(Holder **holder)
{
    holder_free(*holder);
}

/* Declares `Type *name`, which is freed when it goes out of scope. */
#define HELD(Type, name, expression) HELD_WITH(Type, name, expression, Type##_free)
#define HELD_WITH(Type, name, expression, free) \
    Type *name = (expression); \
    UNUSED __attribute__((cleanup(holder_leaves_scope))) Holder *name##_holder = \
        holder_new(vm, name, (void (*)(void *))(free))
#define HELD_BIO(name, expression) HELD_WITH(BIO, name, expression, BIO_vfree)

/* The native part of a key, a certificate and a signing request. */
typedef struct Wrapped {
    Holder *holder;
    bool is_private;
} Wrapped;

/* Returns an owned object that takes `thing`. */
Value wrap(Vm *vm, const Class *class, void *thing, void (*free)(void *thing));
void wrapped_free(Vm *vm, Object *object);

#define WRAPPING_CLASS(name, function) \
    static const ObjectHandlers handlers_of_##name = { \
        .free = wrapped_free, .construct_error = "Cannot directly construct " #name ", use " #function "() instead"}; \
    BUILTIN_CLASS(name, "final class " #name " {}", .handlers = &handlers_of_##name, \
                  .native_size = NATIVE_SIZE(Wrapped), .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE)

/* The borrowed thing in a value that is an object of `class`, or NULL. */
void *unwrap(const Value *value, const Class *class);

/* Moves the thread's queue of errors to the request's, for openssl_error_string(), and gives false. */
bool openssl_failed(Vm *vm, Value *result);

/* The same, with a warning. */
bool openssl_refuse(Vm *vm, const char *message, Value *result);

/* Returns a BIO with a string's PEM text, or with that of the file that it names after "file://"; or NULL. */
BIO *pem_source(Vm *vm, const Value *value);

/* Return a new reference to what a PHP argument stands for, or NULL. */
EVP_PKEY *key_from_value(Vm *vm, const Value *value, bool wants_private, const String *passphrase);
X509 *certificate_from_value(Vm *vm, const Value *value);
Value key_value(Vm *vm, EVP_PKEY *key, bool is_private); /* takes it */

/* An OPENSSL_ALGO_ constant or a name. Warns if there is no such digest. */
const EVP_MD *digest_from_value(Vm *vm, const Value *value);

Value memory_bio_text(Vm *vm, BIO *bio);

/* Gives whether `text` was written, and stores it in the argument by reference or in the file that the argument names.
 */
bool export_text(Vm *vm, BIO *text, bool is_written, Value *destination, Value *result);

/* A certificate's or a request's name, by short or long field names. */
Value name_value(Vm *vm, const X509_NAME *name, bool uses_short_names);

/* OpenSSL takes lengths as ints. */
MUST_CHECK bool check_length(Vm *vm, const Value *args, uint32_t number);

/* Makes the private key that openssl_pkey_new()'s options describe, or returns NULL. */
EVP_PKEY *key_generate(Vm *vm, const Value *options);

Value certificate_value(Vm *vm, X509 *certificate); /* takes it */
