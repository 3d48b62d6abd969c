/* diagnostics.c: the linker's errors and warnings, and the declarations that they quote. */
#include "base/number.h"
#include "site/engine.h"
#include "value/convert.h"
#include "value/php5.h"
#include "vm/exception.h"
#include "vm/link/linker.h"
#include "vm/signature_text.h"

#define LONGEST_QUOTED_DEFAULT 10

typedef struct LinkDiagnostic {
    ErrorLevel level;
    Location location;
    const char *message;
} LinkDiagnostic;

static Location location_of(const Linker *linker, const Function *method)
{
    const Class *declaration = linker->declaration;

    /* PHP 5 extends a parent at the end of the class, and implements interfaces at its start. */
    if (vm_is_php5(linker->vm))
        return (Location){unit_path(linker->vm, declaration->unit),
                          declaration->interface_name_count ? declaration->start_line : declaration->end_line};
    if (method && !(method->flags & FUNCTION_BUILTIN))
        return (Location){unit_path(linker->vm, method->code->unit), method->code->start_line};
    return (Location){unit_path(linker->vm, linker->declaration->unit), linker->declaration->start_line};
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
    LinkDiagnostic diagnostic = {level, location_of(linker, method), format_text(linker, format, arguments)};
    va_end(arguments);
    *ARENA_PUSH(&linker->arena, linker->diagnostics, linker->diagnostic_count) = diagnostic;
    linker->class->flags |= CLASS_LINKS_NOISILY;
}

void link_raise_diagnostics(Linker *linker)
{
    uint32_t count = linker->diagnostic_count;

    linker->diagnostic_count = 0;
    for (uint32_t i = 0; i < count && !linker->vm->exception; i++) {
        const LinkDiagnostic *diagnostic = &linker->diagnostics[i];
        raise_error_at(linker->vm, diagnostic->level, diagnostic->location, "%s", diagnostic->message);
    }
}

void link_fail_at(Linker *linker, ErrorLevel level, Location location, const char *message)
{
    pending_remove(linker); /* or an error handler could extend the unfinished class */
    link_raise_diagnostics(linker);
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
    }
    buffer_append_byte(&buffer, ')');
    if (type_is_declared(&method->code->return_type)) {
        buffer_append_text(&buffer, ": ");
        type_append(&buffer, &method->code->return_type, scope);
    }
    return keep_text(linker, &buffer);
}
