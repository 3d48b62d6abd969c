/* backtrace_text.c: a backtrace as text. A script can forge the array, so nothing about its shape is trusted. */
#include "base/number.h"
#include "site/settings.h"
#include "value/convert.h"
#include "vm/exception.h"
#include <inttypes.h>

#define LONGEST_STRING_LIMIT 1000000

static bool check_longest_string(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    Number number = number_parse(value->bytes, value->length);
    return number.kind == NUMBER_NONE ||
           (number.kind == NUMBER_INT && number.integer >= 0 && number.integer <= LONGEST_STRING_LIMIT);
}

SETTING(exception_string_param_max_len, "zend.exception_string_param_max_len", "15", SETTING_ALL, check_longest_string);

static void append_argument(Vm *vm, Buffer *buffer, const Value *value)
{
    if (buffer_append_scalar(vm, buffer, value, setting_int(vm, &setting_exception_string_param_max_len)))
        return;
    if (value_is_object(value))
        buffer_append_format(buffer, "Object(%s)", class_name(value->object->class));
    else if (value_is_resource(value))
        buffer_append_format(buffer, "Resource id #%" PRId64, value->resource->number);
    else
        buffer_append_text(buffer, "Array");
}

static void append_arguments(Vm *vm, Buffer *buffer, const Value *arguments)
{
    const char *separator = "";

    if (!value_is_array(arguments)) {
        raise_warning(vm, "args element is not an array");
        return;
    }
    ARRAY_FOREACH (arguments->array, entry) {
        buffer_append_text(buffer, separator);
        separator = ", ";
        if (entry.key.string) {
            buffer_append_string(buffer, entry.key.string);
            buffer_append_text(buffer, ": ");
        }
        append_argument(vm, buffer, value_target(entry.value));
    }
}

static void append_place(Vm *vm, Buffer *buffer, const Array *call)
{
    const Value *file = array_find_text(call, "file"), *line = array_find_text(call, "line");

    if (!file) {
        buffer_append_text(buffer, "[internal function]: ");
    } else if (!value_is_string(file)) {
        raise_warning(vm, "File name is not a string");
        buffer_append_text(buffer, "[unknown file]: ");
    } else {
        buffer_append_string(buffer, file->string);
        buffer_append_format(buffer, "(%" PRId64 "): ", line && value_is_int(line) ? line->integer : 0);
        if (line && !value_is_int(line))
            raise_warning(vm, "Line is not an int");
    }
}

static void append_field(Vm *vm, Buffer *buffer, const Array *call, const char *key)
{
    const Value *field = array_find_text(call, key);

    if (field && value_is_string(field)) {
        buffer_append_text(buffer, field->string->bytes);
    } else if (field) {
        raise_warning(vm, "Value for %s is not a string", key);
        buffer_append_text(buffer, "[unknown]");
    }
}

static void append_call(Vm *vm, Buffer *buffer, const Array *call)
{
    append_place(vm, buffer, call);
    append_field(vm, buffer, call, "class");
    append_field(vm, buffer, call, "type");
    append_field(vm, buffer, call, "function");
    buffer_append_byte(buffer, '(');
    const Value *arguments = array_find_text(call, "args");
    if (arguments)
        append_arguments(vm, buffer, arguments);
    buffer_append_text(buffer, ")\n");
}

void backtrace_append(Vm *vm, Buffer *buffer, const Array *trace, bool with_main)
{
    uint32_t number = 0;

    ARRAY_FOREACH (trace, entry) {
        if (!value_is_array(entry.value)) {
            raise_warning(vm, "Expected array for frame %" PRId64, entry.key.index);
            continue;
        }
        buffer_append_format(buffer, "#%u ", number++);
        append_call(vm, buffer, entry.value->array);
    }
    if (with_main)
        buffer_append_format(buffer, "#%u {main}", number);
}
