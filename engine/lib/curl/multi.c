/* multi.c: CurlMultiHandle, which runs several transfers at once. */
#include "lib/curl/curl.h"
#include "site/deadline.h"
#include "value/cleanups.h"

typedef struct Multi {
    CURLM *multi;
    Array *handles; /* the attached CurlHandles, by ID */
    CURLMcode error;
    bool is_running;
} Multi;

static apr_status_t close_multi(void *multi)
{
    curl_multi_cleanup(multi);
    return APR_SUCCESS;
}

static void create_multi(Vm *vm, Object *object)
{
    Multi *multi = NATIVE(Multi, object);

    curl_start_library();
    *multi = (Multi){.multi = curl_multi_init(), .handles = array_empty()};
    cleanup_add(vm, multi->multi, close_multi);
}

static void detach_all(Vm *vm, Multi *multi)
{
    Array *handles = multi->handles;

    multi->handles = array_empty();
    ARRAY_FOREACH (handles, handle) {
        Transfer *transfer = NATIVE(Transfer, handle.value->object);
        bool was_closing = transfer->is_closing;
        transfer->is_closing = true;
        curl_multi_remove_handle(multi->multi, transfer->easy);
        transfer->is_closing = was_closing;
        transfer->stage = STAGE_DETACHED;
    }
    array_release(vm, handles);
}

static void free_multi(Vm *vm, Object *object)
{
    detach_all(vm, NATIVE(Multi, object));
    cleanup_run(vm, NATIVE(Multi, object)->multi, close_multi);
}

/* The handles are not traced: the collector could free them ahead of the multi handle that must still detach them. */
static const ObjectHandlers handlers = {
    .create = create_multi,
    .free = free_multi,
    .cast = curl_cast_to_id,
    .construct_error = "Cannot directly construct CurlMultiHandle, use curl_multi_init() instead",
};

BUILTIN_CLASS(CurlMultiHandle, "final class CurlMultiHandle {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Multi), .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE);

BUILTIN(curl_multi_init, ": CurlMultiHandle")
{
    return give(result, value_object(object_allocate(vm, CLASS(CurlMultiHandle), NULL)));
}

static bool answer(Multi *multi, CURLMcode code, Value *result)
{
    multi->error = code;
    return give(result, value_int(code));
}

BUILTIN(curl_multi_add_handle, "CurlMultiHandle $multi_handle, CurlHandle $handle: int")
{
    Multi *multi = NATIVE(Multi, args[0].object);
    Transfer *transfer = NATIVE(Transfer, args[1].object);

    if (multi->is_running || transfer->stage != STAGE_DETACHED)
        return answer(multi, multi->is_running ? CURLM_RECURSIVE_API_CALL : CURLM_ADDED_ALREADY, result);
    CURLMcode code = curl_multi_add_handle(multi->multi, transfer->easy);
    if (code == CURLM_OK) {
        transfer_prepare(transfer);
        transfer->stage = STAGE_WAITING;
        array_set(vm, &multi->handles, array_key_int(args[1].object->handle), value_retain(&args[1]));
    }
    return answer(multi, code, result);
}

BUILTIN(curl_multi_remove_handle, "CurlMultiHandle $multi_handle, CurlHandle $handle: int")
{
    Multi *multi = NATIVE(Multi, args[0].object);
    Transfer *transfer = NATIVE(Transfer, args[1].object);
    ArrayKey key = array_key_int(args[1].object->handle);

    if (multi->is_running)
        return answer(multi, CURLM_RECURSIVE_API_CALL, result);
    if (!array_find(multi->handles, key))
        return answer(multi, transfer->stage != STAGE_DETACHED ? CURLM_BAD_EASY_HANDLE : CURLM_OK, result);
    transfer->is_closing = true;
    CURLMcode code = curl_multi_remove_handle(multi->multi, transfer->easy);
    transfer->is_closing = false;
    if (code == CURLM_OK) {
        transfer->stage = STAGE_DETACHED;
        array_remove(vm, &multi->handles, key);
    }
    return answer(multi, code, result);
}

BUILTIN(curl_multi_get_handles, "CurlMultiHandle $multi_handle: array")
{
    const Array *handles = NATIVE(Multi, args[0].object)->handles;
    Array *list = array_new(vm, handles->count);

    ARRAY_FOREACH (handles, handle)
        array_push(vm, list, value_retain(handle.value));
    return give(result, value_array(list));
}

/* Moves the handles that have not got so far to `stage`. Returns false if an option of one is being set. */
static bool advance_all(const Multi *multi, Stage stage)
{
    ARRAY_FOREACH (multi->handles, handle) {
        Transfer *transfer = NATIVE(Transfer, handle.value->object);
        if (transfer->is_being_set)
            return false;
        transfer->stage = transfer->stage < stage ? stage : transfer->stage;
    }
    return true;
}

BUILTIN(curl_multi_exec, "CurlMultiHandle $multi_handle, &$still_running: int")
{
    Multi *multi = NATIVE(Multi, args[0].object);
    int running = 0;

    if (multi->is_running || !advance_all(multi, STAGE_UNDER_WAY))
        return answer(multi, CURLM_RECURSIVE_API_CALL, result);
    multi->is_running = true;
    CURLMcode code = curl_drive(vm, multi->multi, &running);
    multi->is_running = false;
    if (code == CURLM_OK && !running)
        advance_all(multi, STAGE_FINISHED);
    return !vm->exception && argument_assign(vm, &args[1], value_int(running)) && answer(multi, code, result);
}

BUILTIN(curl_multi_select, "CurlMultiHandle $multi_handle, float $timeout = 1.0: int")
{
    Multi *multi = NATIVE(Multi, args[0].object);
    int ready = 0;

    if (!(args[1].real >= 0 && args[1].real <= INT32_MAX / 1000.0))
        return throw_argument_value(vm, 2, "must be between 0 and %f", INT32_MAX / 1000.0);
    multi->error = curl_multi_wait(multi->multi, NULL, 0, deadline_clamp(vm, (int64_t)(args[1].real * 1000)), &ready);
    deadline_check(vm);
    return give(result, value_int(multi->error == CURLM_OK ? ready : -1));
}

BUILTIN(curl_multi_info_read, "CurlMultiHandle $multi_handle, &$queued_messages = null: array|false")
{
    int queued = 0;
    const CURLMsg *message = curl_multi_info_read(NATIVE(Multi, args[0].object)->multi, &queued);
    Transfer *transfer;

    if (!message || curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer) != CURLE_OK)
        return give(result, value_bool(false));
    Array *report = array_new_hash(vm, 3);
    transfer->error = message->data.result;
    transfer->stage = STAGE_FINISHED;
    array_set_text(vm, &report, "msg", value_int(message->msg));
    array_set_text(vm, &report, "result", value_int(transfer->error));
    array_set_text(vm, &report, "handle", value_object(object_retain(NATIVE_OBJECT(transfer))));
    return give(result, value_array(report)) && argument_assign(vm, &args[1], value_int(queued));
}

BUILTIN(curl_multi_getcontent, "CurlHandle $handle: ?string")
{
    Transfer *transfer = NATIVE(Transfer, args[0].object);

    return transfer->body_destination != TO_RESULT ||
           give(result, value_bytes(vm, buffer_text(&transfer->body), transfer->body.length));
}

BUILTIN(curl_multi_close, "CurlMultiHandle $multi_handle: void")
{
    if (!NATIVE(Multi, args[0].object)->is_running)
        detach_all(vm, NATIVE(Multi, args[0].object));
    return true;
}

BUILTIN(curl_multi_setopt, "CurlMultiHandle $multi_handle, int $option, mixed $value: bool")
{
    Multi *multi = NATIVE(Multi, args[0].object);

    switch (args[1].integer) {
    case CURLMOPT_PIPELINING:
    case CURLMOPT_MAXCONNECTS:
    case CURLMOPT_MAX_HOST_CONNECTIONS:
    case CURLMOPT_MAX_TOTAL_CONNECTIONS:
    case CURLMOPT_MAX_CONCURRENT_STREAMS:
    case CURLMOPT_MAX_PIPELINE_LENGTH:
    case CURLMOPT_CHUNK_LENGTH_PENALTY_SIZE:
    case CURLMOPT_CONTENT_LENGTH_PENALTY_SIZE:
        multi->error = curl_multi_setopt(multi->multi, (CURLMoption)args[1].integer, (long)value_to_int(vm, &args[2]));
        return give(result, value_bool(multi->error == CURLM_OK));
    default:
        multi->error = CURLM_UNKNOWN_OPTION;
        return throw_argument_value(vm, 2, "is not a valid cURL multi option");
    }
}

BUILTIN(curl_multi_errno, "CurlMultiHandle $multi_handle: int")
{
    return give(result, value_int(NATIVE(Multi, args[0].object)->error));
}

BUILTIN(curl_multi_strerror, "int $error_code: ?string")
{
    return give(result, value_text(vm, curl_multi_strerror((CURLMcode)args[0].integer)));
}
