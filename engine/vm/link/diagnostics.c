/* diagnostics.c: the linker's errors and warnings, and the declarations that they quote. */
#include "base/number.h"
#include "site/engine.h"
#include "value/convert.h"
#include "value/php5.h"
#include "vm/exception.h"
#include "vm/link/linker.h"
#include "vm/signature_text.h"

#define LONGEST_QUOTED_DEFAULT 10

typedef struct Line {
    const Unit *unit;
    uint32_t number;
} Line;

static Line line_of(const Linker *linker, const Function *method)
{
    const Class *declaration = linker->declaration;

    /* PHP 5 extends a parent at the end of the class, and implements interfaces at its start. */
    if (vm_is_php5(linker->vm))
        return (Line){declaration->unit,
                      declaration->interface_name_count ? declaration->start_line : declaration->end_line};
    if (method && !(method->flags & FUNCTION_BUILTIN))
        return (Line){method->code->unit, method->code->start_line};
    return (Line){declaration->unit, declaration->start_line};
}

static Location location_of(const Linker *linker, const Function *method)
{
    Line line = line_of(linker, method);

    return (Location){unit_path(linker->vm, line.unit), line.number};
}

/* Moves the buffer's text to the arena. */
static const char *keep_text(Linker *linker, Buffer *buffer)
{
    const char *text = arena_copy(&linker->arena, buffer_text(buffer), buffer->length);

    buffer_free(buffer);
    return text;
}

static PRINTF_LIKE(2, 0) const char *format_text(Linker *linker, const char *format, va_list arguments)
{
    Buffer buffer = buffer_new(linker->vm);

    buffer_append_vformat(&buffer, format, arguments);
    return keep_text(linker, &buffer);
}

void link_warn(Linker *linker, ErrorLevel level, const Function *method, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = format_text(linker, format, arguments);
    va_end(arguments);
    Line line = line_of(linker, method);
    LinkWarning warning = {line.unit, {level, line.number, string_intern(linker->vm, message, strlen(message))}};
    *ARENA_PUSH(&linker->arena, linker->warnings, linker->warning_count) = warning;
}

void link_raise_warnings(Vm *vm, const LinkWarning *warnings, uint32_t count)
{
    for (uint32_t i = 0; i < count && !vm->exception; i++) {
        const Diagnostic *diagnostic = &warnings[i].diagnostic;
        raise_message(vm, diagnostic->level, (Location){unit_path(vm, warnings[i].unit), diagnostic->line},
                      diagnostic->message);
    }
}

void link_fail_at(Linker *linker, ErrorLevel level, Location location, const char *message)
{
    pending_remove(linker); /* or an error handler could extend the unfinished class */
    link_raise_warnings(linker->vm, linker->warnings, linker->warning_count);
    fatal_error_at(linker->vm, level, location, "%s", message);
}

void link_fail(Linker *linker, const Function *method, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = format_text(linker, format, arguments);
    va_end(arguments);
    link_fail_at(linker, E_COMPILE_ERROR, location_of(linker, method), message);
}

void link_fail_for_exception(Linker *linker, const char *context)
{
    Vm *vm = linker->vm;

    if (exception_unwinding(vm->exception) != UNWINDING_NONE)
        request_bail_out(vm);

    Value exception = value_object(exception_take(vm));
    const String *text = value_to_string(vm, &exception);
    link_fail_at(linker, E_ERROR, location_of(linker, NULL),
                 vm_format(vm, "%s: Uncaught %s", context, text ? text->bytes : value_type_name(&exception)));
}

const char *link_type_text(Linker *linker, const Type *type, const Class *scope)
{
    Buffer buffer = buffer_new(linker->vm);

    type_append(&buffer, type, scope);
    return keep_text(linker, &buffer);
}

static void append_abridged_default(Vm *vm, Buffer *buffer, const Initializer *initial)
{
    const Value *value = &initial->value;

    if (initializer_constant_name(initial)) {
        buffer_append_text(buffer, initializer_constant_name(initial));
    } else if (value_is_string(value)) {
        bool is_cut = value->string->length > LONGEST_QUOTED_DEFAULT;
        buffer_append_format(buffer, "'%.*s%s'", LONGEST_QUOTED_DEFAULT, value->string->bytes, is_cut ? "..." : "");
    } else if (vm_is_php5(vm) && (value_is_array(value) || value_is_null(value))) {
        buffer_append_text(buffer, value_is_null(value) ? "NULL" : "Array");
    } else if (value_is_array(value)) {
        buffer_append_text(buffer, value->array->count ? "[...]" : "[]");
    } else if (value_is_int(value)) {
        buffer_append_int(buffer, value->integer);
    } else if (value_is_float(value)) {
        number_append_float(buffer, value->real, vm->precision);
    } else {
        buffer_append_text(buffer, value_is_undefined(value) ? "<expression>" : value_describe(value));
    }
}

static void append_parameter(Vm *vm, Buffer *buffer, const Function *method, uint32_t position, const Class *scope)
{
    const Parameter *parameter = &method->code->parameters[position];

    parameter_append_declaration(buffer, parameter, scope);
    if (position < method->required_count || (parameter->flags & PARAMETER_VARIADIC))
        return;
    buffer_append_text(buffer, " = ");
    if (method->flags & FUNCTION_BUILTIN)
        builtin_default_append(vm, buffer, &parameter->initial);
    else
        append_abridged_default(vm, buffer, &parameter->initial);
}

const char *link_method_text(Linker *linker, const Function *method)
{
    const Class *scope = method->scope->flags & CLASS_TRAIT ? linker->class : method->scope;
    Buffer buffer = buffer_new(linker->vm);

    buffer_append_format(&buffer, "%s%s::%s(", method->flags & FUNCTION_RETURNS_REFERENCE ? "& " : "",
                         class_name(method->scope), method->name->bytes);
    for (uint32_t i = 0; i < function_declared_count(method); i++) {
        if (i)
            buffer_append_text(&buffer, ", ");
        append_parameter(linker->vm, &buffer, method, i, scope);
        linker->is_private |= value_is_float(&method->code->parameters[i].initial.value); /* it obeys `precision` */
    }
    buffer_append_byte(&buffer, ')');
    if (type_is_declared(&method->code->return_type)) {
        buffer_append_text(&buffer, ": ");
        type_append(&buffer, &method->code->return_type, scope);
    }
    return keep_text(linker, &buffer);
}
