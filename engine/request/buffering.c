#include "request/buffering.h"
#include "request/client.h"
#include "request/output.h"
#include "value/convert.h"
#include "vm/callable.h"

#define NOMINAL_DEFAULT_SIZE 16384
#define NOMINAL_ALIGNMENT 4096

SETTING(output_buffering, "output_buffering", "0", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(output_handler, "output_handler", NULL, SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);

typedef struct Buffers {
    OutputBuffer *top;
    OutputBuffer *running; /* the one whose handler is; meanwhile no buffer comes or goes */
    bool handler_has_written;
} Buffers;

REQUEST_STATE(Buffers, buffers_of)

OutputBuffer *buffers_top(Vm *vm)
{
    return buffers_of(vm)->top;
}

bool buffers_are_running(Vm *vm)
{
    return buffers_of(vm)->running;
}

void buffers_abandon(Vm *vm)
{
    *buffers_of(vm) = (Buffers){0};
}

static size_t nominal_step(size_t size)
{
    return size ? (size + NOMINAL_ALIGNMENT - 1) / NOMINAL_ALIGNMENT * NOMINAL_ALIGNMENT : NOMINAL_DEFAULT_SIZE;
}

static void append(OutputBuffer *buffer, const char *bytes, size_t length)
{
    if (UNLIKELY(buffer->text.length + length >= buffer->nominal_size)) {
        size_t usual = nominal_step(buffer->chunk_size);
        size_t needed = nominal_step(buffer->text.length + length - buffer->nominal_size);
        buffer->nominal_size += usual > needed ? usual : needed;
    }
    buffer_append(&buffer->text, bytes, length);
}

/* Returns the handler's owned result, or NULL if it failed or declined. */
static String *call_handler(Vm *vm, OutputBuffer *buffer, uint32_t operation)
{
    Buffers *buffers = buffers_of(vm);
    Value arguments[] = {value_bytes(vm, buffer_text(&buffer->text), buffer->text.length), value_int(operation)};
    Value result;
    String *text = NULL;

    buffers->running = buffer;
    buffers->handler_has_written = false;
    if (call_function(vm, &buffer->handler, COUNT_OF(arguments), arguments, &result) && !value_is_false(&result))
        text = value_is_true(&result) ? string_empty() : value_to_string(vm, &result);
    value_release(vm, &result);
    value_release(vm, &arguments[0]);
    if (buffers->handler_has_written && !vm->exception) {
        buffer->flags |= BUFFER_DISABLED;
        builtin_error(vm, E_DEPRECATED, "Producing output from user output handler %s is deprecated",
                      buffer->name->bytes);
        buffer->flags &= ~(uint32_t)BUFFER_DISABLED;
    }
    buffers->running = NULL;
    return text;
}

/* Empties the buffer, and returns what is to be passed on, owned. */
static String *run_handler(Vm *vm, OutputBuffer *buffer, uint32_t operation)
{
    bool has_handler = buffer->handler.function && !(buffer->flags & BUFFER_DISABLED);
    String *text = NULL;

    if (!(buffer->flags & BUFFER_STARTED))
        operation |= BUFFER_START;
    if (has_handler)
        text = call_handler(vm, buffer, operation);
    else if (buffer->filter)
        text = buffer->filter(vm, buffer->filter_data, &buffer->text, operation);
    if (has_handler && !text) {
        buffer->flags |= BUFFER_DISABLED;
        buffer->nominal_size = 0;
    }
    buffer->flags |= BUFFER_STARTED | (buffer->flags & BUFFER_DISABLED ? 0 : BUFFER_PROCESSED);
    if (!text)
        text = string_new(vm, buffer_text(&buffer->text), buffer->text.length);
    buffer->text.length = 0;
    return text;
}

/* Writes to `buffer`, or to the client if it is NULL. Each buffer that fills up writes to the next. */
static NOINLINE void write_through(Vm *vm, OutputBuffer *buffer, const char *bytes, size_t length)
{
    Buffers *buffers = buffers_of(vm);
    String *passed_on = string_empty();

    for (; buffer && length; buffer = buffer->below) {
        if (buffer->flags & BUFFER_DISABLED)
            continue;
        append(buffer, bytes, length);
        length = 0;
        if (buffers->running) {
            buffers->handler_has_written = true;
        } else if (buffer->chunk_size && buffer->text.length >= buffer->chunk_size) {
            string_release(vm, passed_on);
            passed_on = run_handler(vm, buffer, BUFFER_WRITE);
            bytes = passed_on->bytes;
            length = passed_on->length;
        }
    }
    client_write(vm, bytes, length);
    string_release(vm, passed_on);
}

void output_write(Vm *vm, const char *bytes, size_t length)
{
    const Buffers *buffers = buffers_of_if_any(vm);
    OutputBuffer *top = buffers ? buffers->top : NULL;

    if (!top) {
        client_write(vm, bytes, length);
        return;
    }
    size_t total = top->text.length + length;
    if (LIKELY(total < top->nominal_size && (!top->chunk_size || total < top->chunk_size) && !buffers->running &&
               total < top->text.capacity)) {
        char *end = top->text.bytes + top->text.length;
        top->text.length = total;
        bytes_put(end, bytes, length);
    } else {
        write_through(vm, top, bytes, length);
    }
}

void output_buffer(Vm *vm, Buffer *buffer)
{
    if (buffer->length)
        output_write(vm, buffer->bytes, buffer->length);
    buffer_free(buffer);
}

void output_format(Vm *vm, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&text, format, arguments);
    va_end(arguments);
    output_buffer(vm, &text);
}

static void forbid_within_handler(Vm *vm)
{
    if (buffers_of(vm)->running)
        fatal_error(vm, "%s(): Cannot use output buffering in output buffering display handlers",
                    function_full_name(vm, vm->stack.frame->function));
}

bool buffers_push(Vm *vm, const Value *callback, size_t chunk_size, uint32_t abilities)
{
    Callable handler = {0};
    const char *reason = NULL;

    if (!value_is_null(callback) && !callable_resolve(vm, callback, vm_script_frame(vm), &handler, &reason)) {
        if (!vm->exception)
            builtin_warning(vm, "%s", reason);
        return false;
    }
    forbid_within_handler(vm);
    String *name = handler.function ? callable_name(vm, callback) : LITERAL("default output handler");
    OutputBuffer *buffer = vm_allocate(vm, sizeof *buffer), *below = buffers_top(vm);
    *buffer = (OutputBuffer){
        .text = buffer_new(vm),
        .chunk_size = chunk_size,
        .nominal_size = nominal_step(chunk_size),
        .flags = abilities & BUFFER_STANDARD_ABILITIES,
        .level = below ? below->level + 1 : 0,
        .handler = handler,
        .name = name,
        .below = below,
    };
    if (handler.function)
        callable_retain(&handler);
    buffers_of(vm)->top = buffer;
    return true;
}

void buffers_begin(Vm *vm)
{
    Value handler = value_string(setting_string(vm, &setting_output_handler)), none = value_null();
    int64_t size = setting_int(vm, &setting_output_buffering);

    if (handler.string->length)
        buffers_push(vm, &handler, 0, BUFFER_STANDARD_ABILITIES);
    else if (size > 0)
        buffers_push(vm, &none, size > 1 ? (size_t)size : 0, BUFFER_STANDARD_ABILITIES);
}

static void buffer_destroy(Vm *vm, OutputBuffer *buffer)
{
    Callable handler = buffer->handler;

    buffer_free(&buffer->text);
    string_release(vm, buffer->name);
    vm_free(vm, buffer, sizeof *buffer);
    if (handler.function)
        callable_release(vm, &handler);
}

void buffers_process(Vm *vm, uint32_t operation)
{
    OutputBuffer *buffer = buffers_top(vm);
    bool is_final = operation & BUFFER_FINAL;

    forbid_within_handler(vm);
    /* A buffer that is about to go has no need of a copy. */
    String *text = is_final && !buffer->handler.function && !buffer->filter ? buffer_finish(&buffer->text)
                                                                            : run_handler(vm, buffer, operation);
    if (is_final)
        buffers_of(vm)->top = buffer->below;
    if (!(operation & BUFFER_CLEAN))
        write_through(vm, buffer->below, text->bytes, text->length);
    string_release(vm, text);
    if (is_final)
        buffer_destroy(vm, buffer);
}

void buffers_end_all(Vm *vm)
{
    /* A fiber is suspended inside a handler, and would find its buffer freed. */
    if (buffers_are_running(vm) && !vm->stack.frame)
        buffers_abandon(vm);
    while (buffers_top(vm)) {
        buffers_process(vm, BUFFER_FINAL);
        vm_check_time(vm);
    }
}
