/* output_control.c: flush() and the ob_* functions. */
#include "lib/builtin.h"
#include "request/buffering.h"
#include "request/client.h"
#include "request/request.h"

#define LARGEST_CHUNK ((int64_t)1 << 40)

CONSTANT_INT(PHP_OUTPUT_HANDLER_START, BUFFER_START);
CONSTANT_INT(PHP_OUTPUT_HANDLER_WRITE, BUFFER_WRITE);
CONSTANT_INT(PHP_OUTPUT_HANDLER_FLUSH, BUFFER_FLUSH);
CONSTANT_INT(PHP_OUTPUT_HANDLER_CLEAN, BUFFER_CLEAN);
CONSTANT_INT(PHP_OUTPUT_HANDLER_FINAL, BUFFER_FINAL);
CONSTANT_INT(PHP_OUTPUT_HANDLER_CONT, BUFFER_WRITE);
CONSTANT_INT(PHP_OUTPUT_HANDLER_END, BUFFER_FINAL);
CONSTANT_INT(PHP_OUTPUT_HANDLER_CLEANABLE, BUFFER_CLEANABLE);
CONSTANT_INT(PHP_OUTPUT_HANDLER_FLUSHABLE, BUFFER_FLUSHABLE);
CONSTANT_INT(PHP_OUTPUT_HANDLER_REMOVABLE, BUFFER_REMOVABLE);
CONSTANT_INT(PHP_OUTPUT_HANDLER_STDFLAGS, BUFFER_STANDARD_ABILITIES);
CONSTANT_INT(PHP_OUTPUT_HANDLER_STARTED, BUFFER_STARTED);
CONSTANT_INT(PHP_OUTPUT_HANDLER_DISABLED, BUFFER_DISABLED);
CONSTANT_INT(PHP_OUTPUT_HANDLER_PROCESSED, BUFFER_PROCESSED);

BUILTIN(flush, ": void")
{
    output_flush(vm);
    return true;
}

BUILTIN(ob_implicit_flush, "bool $enable = true: void")
{
    client_set_implicit_flush(vm, value_is_true(&args[0]));
    return true;
}

/* Returns false, with a warning, if the handler would spoil what an outer one expects. */
static bool check_conflicts(Vm *vm, const Value *callback)
{
    static const struct {
        const char *inner, *outer;
    } conflicts[] = {
        {"ob_gzhandler", "ob_gzhandler"},         {"ob_gzhandler", "zlib output compression"},
        {"ob_gzhandler", "mb_output_handler"},    {"ob_gzhandler", "URL-Rewriter"},
        {"ob_iconv_handler", "ob_iconv_handler"}, {"ob_iconv_handler", "mb_output_handler"},
    };

    for (size_t i = 0; value_is_string(callback) && i < COUNT_OF(conflicts); i++) {
        const char *inner = conflicts[i].inner, *outer = conflicts[i].outer;
        const OutputBuffer *buffer = string_is(callback->string, inner) ? buffers_top(vm) : NULL;
        while (buffer && !string_is(buffer->name, outer))
            buffer = buffer->below;
        if (!buffer)
            continue;
        if (strcmp(inner, outer) == 0)
            builtin_warning(vm, "Output handler '%s' cannot be used twice", inner);
        else
            builtin_warning(vm, "Output handler '%s' conflicts with '%s'", inner, outer);
        return false;
    }
    return true;
}

BUILTIN(ob_start, "$callback = null, int $chunk_size = 0, int $flags = PHP_OUTPUT_HANDLER_STDFLAGS: bool")
{
    int64_t chunk_size = args[1].integer < 0 ? 0 : args[1].integer < LARGEST_CHUNK ? args[1].integer : LARGEST_CHUNK;
    bool has_started =
        check_conflicts(vm, &args[0]) && buffers_push(vm, &args[0], (size_t)chunk_size, (uint32_t)args[2].integer);

    if (!has_started && !vm->exception)
        builtin_error(vm, E_NOTICE, "Failed to create buffer");
    return give(result, value_bool(has_started));
}

static bool refuse(Vm *vm, const char *verb)
{
    const OutputBuffer *top = buffers_top(vm);

    if (top)
        builtin_error(vm, E_NOTICE, "Failed to %s buffer of %s (%u)", verb, top->name->bytes, top->level);
    return false;
}

/* `absence` is the notice for having no buffer, and `verb` goes into the one for a buffer that lacks `ability`. */
static bool process(Vm *vm, uint32_t operation, uint32_t ability, const char *verb, const char *absence)
{
    if (!buffers_top(vm)) {
        builtin_error(vm, E_NOTICE, "%s", absence);
        return false;
    }
    if (!(buffers_top(vm)->flags & ability))
        return refuse(vm, verb);
    buffers_process(vm, operation);
    return true;
}

#define NOTHING_TO_DELETE "Failed to delete buffer. No buffer to delete"

static bool end_and_flush(Vm *vm)
{
    return process(vm, BUFFER_FINAL, BUFFER_REMOVABLE, "send",
                   "Failed to delete and flush buffer. No buffer to delete or flush");
}

static bool end_and_clean(Vm *vm)
{
    return process(vm, BUFFER_FINAL | BUFFER_CLEAN, BUFFER_REMOVABLE, "discard", NOTHING_TO_DELETE);
}

static Value contents(Vm *vm)
{
    OutputBuffer *top = buffers_top(vm);
    return top ? value_bytes(vm, buffer_text(&top->text), top->text.length) : value_bool(false);
}

BUILTIN(ob_flush, ": bool")
{
    return give(result, value_bool(process(vm, BUFFER_FLUSH, BUFFER_FLUSHABLE, "flush",
                                           "Failed to flush buffer. No buffer to flush")));
}

BUILTIN(ob_clean, ": bool")
{
    return give(result, value_bool(process(vm, BUFFER_CLEAN, BUFFER_CLEANABLE, "delete", NOTHING_TO_DELETE)));
}

BUILTIN(ob_end_flush, ": bool")
{
    return give(result, value_bool(end_and_flush(vm)));
}

BUILTIN(ob_end_clean, ": bool")
{
    return give(result, value_bool(end_and_clean(vm)));
}

BUILTIN(ob_get_flush, ": string|false")
{
    give(result, contents(vm));
    if (!end_and_flush(vm) && value_is_string(result))
        refuse(vm, "delete");
    return true;
}

BUILTIN(ob_get_clean, ": string|false")
{
    OutputBuffer *top = buffers_top(vm);

    /* Templates do this all the time, and nothing else will look at the text: hand it over without a copy. */
    bool is_plain = top && !top->handler.function && (top->flags & BUFFER_REMOVABLE) && !buffers_are_running(vm);
    give(result, is_plain ? value_string(buffer_finish(&top->text)) : contents(vm));
    if (top && !end_and_clean(vm))
        refuse(vm, "delete");
    return true;
}

BUILTIN(ob_get_contents, ": string|false")
{
    return give(result, contents(vm));
}

BUILTIN(ob_get_level, ": int")
{
    return give(result, value_int(buffers_top(vm) ? buffers_top(vm)->level + 1 : 0));
}

BUILTIN(ob_get_length, ": int|false")
{
    return give(result, buffers_top(vm) ? value_int((int64_t)buffers_top(vm)->text.length) : value_bool(false));
}

static Value name_of(UNUSED Vm *vm, const OutputBuffer *buffer)
{
    return value_string(string_retain(buffer->name));
}

static Value status_of(Vm *vm, const OutputBuffer *buffer)
{
    Array *status = array_new_hash(vm, 7);
    bool is_scripts = buffer->handler.function;

    array_set_text(vm, &status, "name", name_of(vm, buffer));
    array_set_text(vm, &status, "type", value_int(is_scripts));
    array_set_text(vm, &status, "flags", value_int(buffer->flags | is_scripts));
    array_set_text(vm, &status, "level", value_int(buffer->level));
    array_set_text(vm, &status, "chunk_size", value_int((int64_t)buffer->chunk_size));
    array_set_text(vm, &status, "buffer_size", value_int((int64_t)buffer->nominal_size));
    array_set_text(vm, &status, "buffer_used", value_int((int64_t)buffer->text.length));
    return value_array(status);
}

/* Lists the buffers from the outermost in. */
static Value describe_all(Vm *vm, Value (*describe)(Vm *vm, const OutputBuffer *buffer))
{
    Array *list = array_new(vm, 0);

    for (const OutputBuffer *buffer = buffers_top(vm); buffer; buffer = buffer->below)
        array_push(vm, list, value_null());
    for (const OutputBuffer *buffer = buffers_top(vm); buffer; buffer = buffer->below)
        value_store(&list->values[buffer->level], describe(vm, buffer));
    return value_array(list);
}

BUILTIN(ob_list_handlers, ": array")
{
    return give(result, describe_all(vm, name_of));
}

BUILTIN(ob_get_status, "bool $full_status = false: array")
{
    if (value_is_true(&args[0]) || !buffers_top(vm))
        return give(result, describe_all(vm, status_of));
    return give(result, status_of(vm, buffers_top(vm)));
}
