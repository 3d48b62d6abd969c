/* callbacks.c: where libcurl's data goes, and comes from. */
#include "lib/curl/curl.h"
#include "request/request.h"
#include "site/library_memory.h"
#include "value/array_edit.h"
#include <syslog.h>

typedef struct Driver {
    uint32_t depth;
    bool has_fatal_error;
    Array *trace; /* what CURLOPT_VERBOSE has yet to write, or NULL: for each line its stream or null, and its text */
} Driver;

REQUEST_STATE(Driver, driver_of)

/* One call from libcurl. `outcome` starts as the answer that aborts. */
typedef struct Exchange {
    Transfer *transfer;
    char *bytes;
    size_t size, outcome;
    const void *detail;
} Exchange;

typedef struct Part {
    Transfer *transfer;
    Resource *stream;
} Part;

static Stream *open_stream(const Resource *resource)
{
    return resource && resource->kind == &stream_kind ? resource->data : NULL;
}

static Resource *resource_option(const Transfer *transfer, CURLoption option)
{
    const Value *value = transfer_option(transfer, option);
    return value && value_is_resource(value) ? value->resource : NULL;
}

/* The stream is held, since a wrapper's code could replace the option. */
static size_t write_to(Vm *vm, Resource *resource, const char *bytes, size_t size)
{
    if (!open_stream(resource))
        return 0;
    resource->header.count++;
    ssize_t count = stream_write(vm, resource->data, bytes, size);
    counted_release(vm, &resource->header);
    return count < 0 ? 0 : (size_t)count;
}

/* libcurl reports from the midst of any work, with pointers to options and cookies at hand. So this runs no PHP code,
 * as writing to a stream could. */
static void record_trace(Vm *vm, void *data)
{
    const Exchange *call = data;
    Transfer *transfer = call->transfer;
    Driver *driver = driver_of(vm);
    const char *mark = call->detail;

    if (*mark == '>' && transfer_option_is_on(transfer, OPTION_HEADER_OUT)) {
        transfer->sent_headers.length = 0;
        buffer_append(&transfer->sent_headers, call->bytes, call->size);
    }
    if (!transfer_option_is_on(transfer, CURLOPT_VERBOSE))
        return;
    const Value *stream = transfer_option(transfer, CURLOPT_STDERR);
    Value line = value_string(string_format(vm, "%s %.*s", mark, (int)call->size, call->bytes));
    if (!driver->trace)
        driver->trace = array_new(vm, 0);
    array_reserve(vm, driver->trace, 2);
    array_push(vm, driver->trace, stream ? value_retain(stream) : value_null());
    array_push(vm, driver->trace, line);
}

static void write_trace(Vm *vm, UNUSED void *data)
{
    Array *trace = driver_of(vm)->trace;

    if (!trace)
        return;
    driver_of(vm)->trace = NULL;
    for (const Value *entry = trace->values; entry < trace->values + trace->count; entry += 2) {
        if (value_is_resource(entry))
            write_to(vm, entry->resource, entry[1].string->bytes, entry[1].string->length);
        else
            log_message(vm, LOG_DEBUG, entry[1].string->bytes);
    }
    array_release(vm, trace);
}

CURLMcode curl_drive(Vm *vm, CURLM *multi, int *running)
{
    Driver *driver = driver_of(vm);

    driver->depth++;
    vm->fiber_switch_blocks++;
    CURLMcode code = curl_multi_perform(multi, running);
    if (!driver->has_fatal_error)
        driver->has_fatal_error = !request_guard(vm, write_trace, NULL);
    vm->fiber_switch_blocks--;
    driver->depth--;
    if (driver->has_fatal_error) {
        driver->has_fatal_error = false;
        request_bail_out(vm);
    }
    return code;
}

static size_t exchange(void (*step)(Vm *vm, void *data), Exchange call)
{
    Transfer *transfer = call.transfer;
    Driver *driver = driver_of(transfer->vm);

    if (!driver->depth || driver->has_fatal_error || transfer->is_closing || transfer->vm->exception)
        return call.outcome;
    transfer->is_in_callback = true;
    driver->has_fatal_error = (step != record_trace && !request_guard(transfer->vm, write_trace, NULL)) ||
                              !request_guard(transfer->vm, step, &call);
    transfer->is_in_callback = transfer->is_between_headers = false;
    return call.outcome;
}

static void read_from(Vm *vm, Resource *resource, Exchange *call)
{
    if (!open_stream(resource))
        return;
    resource->header.count++;
    ssize_t count = stream_read(vm, resource->data, call->bytes, call->size);
    counted_release(vm, &resource->header);
    if (count >= 0)
        call->outcome = (size_t)count;
}

/* Puts the handle in `arguments[0]`, and takes the others. */
static bool call_back(Transfer *transfer, CallbackKind kind, uint32_t count, Value *arguments, Value *result)
{
    Vm *vm = transfer->vm;
    Callable callback = transfer->callbacks[kind];

    arguments[0] = value_object(NATIVE_OBJECT(transfer));
    callable_retain(&callback);
    bool has_returned = call_function(vm, &callback, count, arguments, result);
    callable_release(vm, &callback);
    for (uint32_t index = 1; index < count; index++)
        value_release(vm, &arguments[index]);
    return has_returned;
}

static void ask_for_number(Exchange *call, CallbackKind kind, uint32_t count, Value *arguments)
{
    Value result;

    if (call_back(call->transfer, kind, count, arguments, &result))
        call->outcome = (size_t)value_to_int(call->transfer->vm, &result);
    value_release(call->transfer->vm, &result);
}

static void deliver_body(Vm *vm, void *data)
{
    Exchange *call = data;
    Transfer *transfer = call->transfer;

    if (transfer->body_destination == TO_CALLBACK) {
        ask_for_number(call, CALLBACK_WRITE, 2, (Value[]){value_null(), value_bytes(vm, call->bytes, call->size)});
    } else if (transfer->body_destination == TO_STREAM) {
        call->outcome = write_to(vm, resource_option(transfer, CURLOPT_FILE), call->bytes, call->size);
    } else {
        if (transfer->body_destination == TO_RESULT)
            buffer_append(&transfer->body, call->bytes, call->size);
        else
            output_write(vm, call->bytes, call->size);
        call->outcome = call->size;
    }
}

static void deliver_header(Vm *vm, void *data)
{
    Exchange *call = data;

    call->transfer->is_between_headers = true;
    if (call->transfer->header_destination == TO_CALLBACK)
        ask_for_number(call, CALLBACK_HEADER, 2, (Value[]){value_null(), value_bytes(vm, call->bytes, call->size)});
    else if (call->transfer->header_destination == TO_STREAM)
        call->outcome = write_to(vm, resource_option(call->transfer, CURLOPT_WRITEHEADER), call->bytes, call->size);
    else
        call->outcome = call->size;
}

static void supply_body(Vm *vm, void *data)
{
    Exchange *call = data;
    Resource *input = resource_option(call->transfer, CURLOPT_INFILE);

    if (!call->transfer->callbacks[CALLBACK_READ].function) {
        if (input)
            read_from(vm, input, call);
        else
            call->outcome = 0;
        return;
    }
    Value result, stream = input ? value_resource(input) : value_null();
    Value arguments[] = {value_null(), value_retain(&stream), value_int((int64_t)call->size)};
    if (!call_back(call->transfer, CALLBACK_READ, COUNT_OF(arguments), arguments, &result))
        return;
    call->outcome = 0;
    if (value_is_string(&result)) {
        call->outcome = result.string->length < call->size ? result.string->length : call->size;
        memcpy(call->bytes, result.string->bytes, call->outcome);
    } else if (value_is_int(&result) &&
               (result.integer == CURL_READFUNC_PAUSE || result.integer == CURL_READFUNC_ABORT)) {
        call->outcome = (size_t)result.integer;
    }
    value_release(vm, &result);
}

static void report_progress(UNUSED Vm *vm, void *data)
{
    Exchange *call = data;
    const curl_off_t *counts = call->detail;
    Value arguments[] = {value_null(), value_int(counts[0]), value_int(counts[1]), value_int(counts[2]),
                         value_int(counts[3])};

    ask_for_number(call, CALLBACK_PROGRESS, COUNT_OF(arguments), arguments);
}

static void supply_part(Vm *vm, void *data)
{
    read_from(vm, (Resource *)((Exchange *)data)->detail, data);
}

static void seek_part(Vm *vm, void *data)
{
    Exchange *call = data;
    Stream *stream = open_stream(call->detail);

    if (stream && stream_seek(vm, stream, (int64_t)call->size, SEEK_SET))
        call->outcome = CURL_SEEKFUNC_OK;
}

/* libcurl's side. Its `size` is always 1. */

static size_t on_body(char *bytes, UNUSED size_t size, size_t count, void *transfer)
{
    return exchange(deliver_body, (Exchange){transfer, bytes, count, 0, NULL});
}

static size_t on_header(char *bytes, UNUSED size_t size, size_t count, void *transfer)
{
    return exchange(deliver_header, (Exchange){transfer, bytes, count, 0, NULL});
}

static size_t on_read(char *bytes, UNUSED size_t size, size_t count, void *transfer)
{
    return exchange(supply_body, (Exchange){transfer, bytes, count, CURL_READFUNC_ABORT, NULL});
}

static int on_progress(void *data, curl_off_t to_receive, curl_off_t received, curl_off_t to_send, curl_off_t sent)
{
    Transfer *transfer = data;
    const curl_off_t counts[] = {to_receive, received, to_send, sent};

    return transfer->callbacks[CALLBACK_PROGRESS].function &&
           exchange(report_progress, (Exchange){transfer, NULL, 0, 1, counts});
}

static int on_trace(UNUSED CURL *easy, curl_infotype type, char *bytes, size_t size, void *transfer)
{
    static const char *const marks[] = {[CURLINFO_TEXT] = "*", [CURLINFO_HEADER_IN] = "<", [CURLINFO_HEADER_OUT] = ">"};

    if (type < COUNT_OF(marks))
        exchange(record_trace, (Exchange){transfer, bytes, size, 0, marks[type]});
    return 0;
}

static size_t on_part_read(char *bytes, UNUSED size_t size, size_t count, void *data)
{
    const Part *part = data;
    return exchange(supply_part, (Exchange){part->transfer, bytes, count, CURL_READFUNC_ABORT, part->stream});
}

static int on_part_seek(void *data, curl_off_t offset, UNUSED int whence)
{
    const Part *part = data;
    return (int)exchange(seek_part, (Exchange){part->transfer, NULL, offset, CURL_SEEKFUNC_CANTSEEK, part->stream});
}

CURLcode transfer_stream_part(Transfer *transfer, curl_mimepart *part, Resource *stream, curl_off_t size)
{
    Part *source = library_allocate(sizeof *source);

    if (!source)
        return CURLE_OUT_OF_MEMORY;
    *source = (Part){transfer, stream};
    return curl_mime_data_cb(part, size, on_part_read, on_part_seek, library_free, source);
}

void transfer_install_callbacks(Transfer *transfer)
{
    static const CURLoption data_options[] = {CURLOPT_WRITEDATA,    CURLOPT_HEADERDATA, CURLOPT_READDATA,
                                              CURLOPT_XFERINFODATA, CURLOPT_DEBUGDATA,  CURLOPT_PRIVATE};

    curl_easy_setopt(transfer->easy, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(transfer->easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(transfer->easy, CURLOPT_READFUNCTION, on_read);
    curl_easy_setopt(transfer->easy, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(transfer->easy, CURLOPT_DEBUGFUNCTION, on_trace);
    for (size_t index = 0; index < COUNT_OF(data_options); index++)
        curl_easy_setopt(transfer->easy, data_options[index], transfer);
}
