/* support.c: ownership, errors and PEM text for the rest of the extension. */
#include "lib/openssl/openssl.h"
#include "request/stream.h"
#include "value/cleanups.h"
#include <openssl/err.h>

#define KEPT_ERRORS 16
#define HELD_THING_SIZE 4096 /* roughly what a key or a certificate takes, for memory_limit */

EXTENSION(openssl);

CONSTANT_STRING(OPENSSL_VERSION_TEXT, OPENSSL_VERSION_TEXT);
CONSTANT_INT(OPENSSL_VERSION_NUMBER, OPENSSL_VERSION_NUMBER);

static apr_status_t free_thing(void *data)
{
    const Holder *holder = data;

    if (holder->thing)
        holder->free(holder->thing);
    return APR_SUCCESS;
}

Holder *holder_new(Vm *vm, void *thing, void (*free)(void *thing))
{
    Holder *holder = vm_allocate(vm, HELD_THING_SIZE);

    *holder = (Holder){vm, thing, free};
    cleanup_add(vm, holder, free_thing);
    return holder;
}

void holder_free(Holder *holder)
{
    cleanup_run(holder->vm, holder, free_thing);
    vm_free(holder->vm, holder, HELD_THING_SIZE);
}

Value wrap(Vm *vm, const Class *class, void *thing, void (*free)(void *thing))
{
    Holder *holder = holder_new(vm, thing, free);
    Object *object = object_new(vm, class);

    NATIVE(Wrapped, object)->holder = holder;
    return value_object(object);
}

void wrapped_free(UNUSED Vm *vm, Object *object)
{
    if (NATIVE(Wrapped, object)->holder)
        holder_free(NATIVE(Wrapped, object)->holder);
}

void *unwrap(const Value *value, const Class *class)
{
    const Holder *holder = value_is_a(value, class) ? NATIVE(Wrapped, value->object)->holder : NULL;

    return holder ? holder->thing : NULL;
}

typedef struct Errors {
    unsigned long codes[KEPT_ERRORS];
    size_t first, end;
} Errors;

REQUEST_STATE(Errors, errors_of)

bool openssl_failed(Vm *vm, Value *result)
{
    Errors *errors = errors_of(vm);

    for (unsigned long code; (code = ERR_get_error());) {
        errors->codes[errors->end++ % KEPT_ERRORS] = code;
        errors->first += errors->end - errors->first > KEPT_ERRORS;
    }
    return give(result, value_bool(false));
}

bool openssl_refuse(Vm *vm, const char *message, Value *result)
{
    return openssl_failed(vm, result) && !vm->exception && builtin_warning(vm, "%s", message);
}

BUILTIN(openssl_error_string, ": string|false")
{
    Errors *errors = errors_of(vm);
    char text[256];

    if (errors->first == errors->end)
        return give(result, value_bool(false));
    ERR_error_string_n(errors->codes[errors->first++ % KEPT_ERRORS], text, sizeof text);
    return give(result, value_text(vm, text));
}

bool check_length(Vm *vm, const Value *args, uint32_t number)
{
    const Value *argument = &args[number - 1];

    return !value_is_string(argument) || argument->string->length <= INT32_MAX / 2 ||
           throw_argument_value(vm, number, "is too long");
}

BIO *pem_source(Vm *vm, const Value *value)
{
    String *text = value_is_string(value) || value_is_object(value) ? value_to_string(vm, value) : NULL;

    if (text && strncmp(text->bytes, "file://", strlen("file://")) == 0) {
        String *contents = string_has_nul(text) ? NULL : stream_read_path(vm, text->bytes + strlen("file://"), 0, NULL);
        string_release(vm, text);
        text = contents;
    }
    BIO *bio = text && text->length <= INT32_MAX ? BIO_new(BIO_s_mem()) : NULL;
    if (bio)
        BIO_write(bio, text->bytes, (int)text->length);
    if (text)
        string_release(vm, text);
    return bio;
}

Value memory_bio_text(Vm *vm, BIO *bio)
{
    char *bytes;
    long length = BIO_get_mem_data(bio, &bytes);

    return length > 0 ? value_bytes(vm, bytes, (size_t)length) : value_string(string_empty());
}

bool export_text(Vm *vm, BIO *text, bool is_written, Value *destination, Value *result)
{
    char *bytes;

    if (!is_written)
        return openssl_failed(vm, result);
    if (value_is_reference(destination))
        return argument_assign(vm, destination, memory_bio_text(vm, text)) && give(result, value_bool(true));

    Stream *file = argument_has_no_nul(vm, 2)
                       ? stream_open(vm, destination->string->bytes, "w", STREAM_REPORT_ERRORS, NULL)
                       : NULL;
    long length = BIO_get_mem_data(text, &bytes);
    *result = value_bool(file && stream_write(vm, file, bytes, (size_t)length) == length);
    if (file)
        stream_close(vm, file);
    return true;
}
