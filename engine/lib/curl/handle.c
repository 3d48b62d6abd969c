/* handle.c: CurlHandle, and one transfer at a time. */
#include "lib/curl/curl.h"
#include "lib/standard/url/url.h"
#include "site/deadline.h"
#include "site/library_memory.h"
#include "value/cleanups.h"
#include <pthread.h>

enum {
    LONGEST_POLL = 1000, /* milliseconds; libcurl wakes sooner for its own timers */
    DEFAULT_REDIRECTS = 20,
};

EXTENSION(curl);
SETTING(curl_cainfo, "curl.cainfo", "", SETTING_SYSTEM, NULL);

/* libcurl keeps the allocator that it has if another module of the server has started it first. */
static void start_once(void)
{
    curl_global_init_mem(CURL_GLOBAL_DEFAULT, library_allocate, library_free, library_resize, library_copy_text,
                         library_allocate_zeroed);
}

void curl_start_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start_once);
}

void transfer_set_defaults(Transfer *transfer)
{
    const String *authorities = setting_string(transfer->vm, &setting_curl_cainfo);

    curl_easy_setopt(transfer->easy, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise ending a transfer waits for its name lookup, however long that takes. */
    curl_easy_setopt(transfer->easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(transfer->easy, CURLOPT_PROTOCOLS, (long)CURL_ALLOWED_PROTOCOLS);
    curl_easy_setopt(transfer->easy, CURLOPT_MAXREDIRS, (long)DEFAULT_REDIRECTS);
    curl_easy_setopt(transfer->easy, CURLOPT_ERRORBUFFER, transfer->error_text);
    if (authorities->length)
        curl_easy_setopt(transfer->easy, CURLOPT_CAINFO, authorities->bytes);
    transfer_install_callbacks(transfer);
}

void transfer_prepare(Transfer *transfer)
{
    buffer_free(&transfer->body);
    buffer_free(&transfer->sent_headers);
    transfer->error = CURLE_OK;
    transfer->error_text[0] = '\0';
}

static void free_library_options(Transfer *transfer)
{
    curl_mime_free(transfer->form);
    transfer->form = NULL;
    for (size_t slot = 0; slot < TRANSFER_LIST_COUNT; slot++) {
        curl_slist_free_all(transfer->lists[slot]);
        transfer->lists[slot] = NULL;
    }
}

static void release_options(Vm *vm, Transfer *transfer)
{
    Transfer old = *transfer;

    transfer->options = transfer->lent = array_empty();
    transfer->body_destination = transfer->header_destination = TO_DEFAULT;
    memset(transfer->callbacks, 0, sizeof transfer->callbacks);
    transfer_prepare(transfer);
    array_release(vm, old.options);
    array_release(vm, old.lent);
    for (CallbackKind kind = 0; kind < CALLBACK_COUNT; kind++)
        if (old.callbacks[kind].function)
            callable_release(vm, &old.callbacks[kind]);
}

static apr_status_t close_transfer(void *data)
{
    Transfer *transfer = data;

    transfer->is_closing = true;
    curl_easy_cleanup(transfer->easy);
    transfer->easy = NULL;
    curl_multi_cleanup(transfer->own_multi);
    free_library_options(transfer);
    return APR_SUCCESS;
}

static void create_handle(Vm *vm, Object *object)
{
    Transfer *transfer = NATIVE(Transfer, object);

    curl_start_library();
    *transfer = (Transfer){.vm = vm,
                           .easy = curl_easy_init(),
                           .options = array_empty(),
                           .lent = array_empty(),
                           .body = buffer_new(vm),
                           .sent_headers = buffer_new(vm)};
    /* Ahead of the other cleanups, because a share handle cannot be closed while it is used. */
    cleanup_add_early(vm, transfer, close_transfer);
    transfer_set_defaults(transfer);
}

static void destruct_handle(UNUSED Vm *vm, Object *object)
{
    transfer_save_cookies(NATIVE(Transfer, object));
}

static void free_handle(Vm *vm, Object *object)
{
    cleanup_run(vm, NATIVE(Transfer, object), close_transfer);
    release_options(vm, NATIVE(Transfer, object));
}

static void trace_handle(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    const Transfer *transfer = NATIVE(Transfer, object);

    tracer_visit_array(tracer, transfer->options);
    for (CallbackKind kind = 0; kind < CALLBACK_COUNT; kind++)
        if (transfer->callbacks[kind].function)
            callable_trace(&transfer->callbacks[kind], tracer);
}

static bool clone_handle(Vm *vm, Object *copy, Object *original)
{
    Array *options = array_retain(NATIVE(Transfer, original)->options);

    ARRAY_FOREACH (options, option)
        if (!vm->exception)
            transfer_set_option(NATIVE(Transfer, copy), option.key.index, option.value, 1);
    array_release(vm, options);
    return !vm->exception;
}

/* `(int) $handle` is its ID, which programs use as a key as they did when it was a resource. */
bool curl_cast_to_id(UNUSED Vm *vm, Object *object, ValueType type, Value *result)
{
    return type == TYPE_INT && give(result, value_int(object->handle));
}

static const ObjectHandlers handlers = {
    .create = create_handle,
    .destruct = destruct_handle,
    .free = free_handle,
    .trace = trace_handle,
    .clone = clone_handle,
    .cast = curl_cast_to_id,
    .construct_error = "Cannot directly construct CurlHandle, use curl_init() instead",
};

BUILTIN_CLASS(CurlHandle, "final class CurlHandle {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Transfer),
              .flags = CLASS_OPAQUE);

BUILTIN(curl_init, "?string $url = null: CurlHandle|false")
{
    Object *handle = object_allocate(vm, CLASS(CurlHandle), NULL);

    *result = value_object(handle);
    if (!value_is_null(&args[0]) && !transfer_set_option(NATIVE(Transfer, handle), CURLOPT_URL, &args[0], 1))
        value_replace(vm, result, value_bool(false));
    return !vm->exception;
}

BUILTIN(curl_copy_handle, "CurlHandle $handle: CurlHandle|false")
{
    Object *copy = object_clone(vm, args[0].object, NULL, NULL);
    return copy && give(result, value_object(copy));
}

BUILTIN_WITH(curl_close, "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]",
             "CurlHandle $handle: void")
{
    return !NATIVE(Transfer, args[0].object)->is_in_callback ||
           throw_error(vm, "curl_close(): Attempt to close cURL handle from a callback");
}

BUILTIN(curl_reset, "CurlHandle $handle: void")
{
    Transfer *transfer = NATIVE(Transfer, args[0].object);

    if (transfer->is_in_callback || transfer->is_being_set)
        return throw_error(vm, "curl_reset(): Attempt to reset cURL handle from a callback");
    if (transfer->stage != STAGE_DETACHED)
        return throw_error(vm, "curl_reset(): Attempt to reset cURL handle that is in a multi handle");
    curl_easy_setopt(transfer->easy, CURLOPT_SHARE, NULL);
    curl_easy_reset(transfer->easy);
    free_library_options(transfer);
    transfer_set_defaults(transfer);
    release_options(vm, transfer);
    return true;
}

/* Not curl_easy_perform(), which would keep the request past its time limit. */
static CURLcode perform(Vm *vm, Transfer *transfer)
{
    CURLM *multi = transfer->own_multi;
    CURLMcode code;
    int running, queued;

    while ((code = curl_drive(vm, multi, &running)) == CURLM_OK && running && !vm->exception) {
        curl_multi_poll(multi, NULL, 0, deadline_slice(vm, LONGEST_POLL), NULL);
        deadline_check(vm);
    }
    const CURLMsg *message = code == CURLM_OK ? curl_multi_info_read(multi, &queued) : NULL;
    return message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
}

BUILTIN(curl_exec, "CurlHandle $handle: string|bool")
{
    Transfer *transfer = NATIVE(Transfer, args[0].object);

    if (!transfer->own_multi)
        transfer->own_multi = curl_multi_init();
    if (transfer->stage != STAGE_DETACHED || transfer->is_being_set ||
        curl_multi_add_handle(transfer->own_multi, transfer->easy) != CURLM_OK) {
        transfer->error = CURLE_FAILED_INIT;
        return give(result, value_bool(false));
    }
    transfer_prepare(transfer);
    transfer->stage = STAGE_UNDER_WAY;
    CURLcode code = perform(vm, transfer);
    curl_multi_remove_handle(transfer->own_multi, transfer->easy);
    transfer->stage = STAGE_DETACHED;
    transfer->error = code;
    if (code != CURLE_OK || transfer->body_destination != TO_RESULT)
        return give(result, value_bool(code == CURLE_OK));
    return give(result, value_bytes(vm, buffer_text(&transfer->body), transfer->body.length));
}

BUILTIN(curl_errno, "CurlHandle $handle: int")
{
    return give(result, value_int(NATIVE(Transfer, args[0].object)->error));
}

BUILTIN(curl_error, "CurlHandle $handle: string")
{
    const Transfer *transfer = NATIVE(Transfer, args[0].object);
    const char *text = transfer->error_text[0] ? transfer->error_text : curl_easy_strerror(transfer->error);

    return give(result, value_text(vm, transfer->error ? text : ""));
}

BUILTIN(curl_strerror, "int $error_code: ?string")
{
    return give(result, value_text(vm, curl_easy_strerror((CURLcode)args[0].integer)));
}

BUILTIN(curl_escape, "CurlHandle $handle, string $string: string|false")
{
    Buffer text = buffer_new(vm);

    url_append_encoded(&text, args[1].string->bytes, args[1].string->length, URL_RAW);
    return give(result, value_string(buffer_finish(&text)));
}

BUILTIN(curl_unescape, "CurlHandle $handle, string $string: string|false")
{
    return give(result, value_string(url_decode(vm, args[1].string->bytes, args[1].string->length, URL_RAW)));
}
