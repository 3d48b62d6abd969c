/* uncaught.c: reporting an exception that nothing caught. */
#include "request/errors.h"
#include "vm/throwable.h"

static Location location_of(const Object *exception)
{
    const Value *file = value_target(&exception->slots[EXCEPTION_FILE]);
    const Value *line = value_target(&exception->slots[EXCEPTION_LINE]);

    return (Location){value_is_string(file) && file->string->length ? string_retain(file->string) : NULL,
                      value_is_int(line) ? (uint32_t)line->integer : 0};
}

static String *describe(Vm *vm, Object *exception)
{
    Value text;

    return call_method(vm, exception, exception->class->special[SPECIAL_TO_STRING], 0, NULL, &text) ? text.string
                                                                                                    : NULL;
}

/* `text` is taken. */
static void report(Vm *vm, const Object *exception, ErrorLevel level, String *text)
{
    if (level & E_FATAL) {
        /* Unlike other fatal errors it interrupts nothing, so objects are still destructed. */
        bool were_disabled = vm->destructors_disabled;
        errors_report_fatal(vm, level, location_of(exception), text, false);
        vm->destructors_disabled = were_disabled;
        return;
    }
    raise_message(vm, level, location_of(exception), text);
    string_release(vm, text);
}

static void report_throwable(Vm *vm, Object *exception, ErrorLevel level, bool is_secondary)
{
    bool is_syntax = exception->class == CLASS(ParseError);

    if (is_syntax || exception->class == CLASS(CompileError)) {
        String *message = throwable_read_string(vm, exception, EXCEPTION_MESSAGE);
        report(vm, exception, is_syntax ? E_PARSE : E_COMPILE_ERROR, message ? message : string_empty());
        return;
    }
    String *text = describe(vm, exception);
    if (!text) {
        /* What __toString() threw is reported instead, but only once over. */
        Object *secondary = exception_take(vm);
        if (!is_secondary && exception_unwinding(secondary) == UNWINDING_NONE)
            report_throwable(vm, secondary, level, true);
        object_release(vm, secondary);
        if (!is_secondary)
            return;
        text = string_from_text(vm, class_name(exception->class));
    }
    Buffer message = buffer_new(vm);
    buffer_append_text(&message, "Uncaught ");
    buffer_append_string(&message, text);
    buffer_append_text(&message, "\n  thrown");
    string_release(vm, text);
    report(vm, exception, level, buffer_finish(&message));
}

void exception_report(Vm *vm, Object *exception, ErrorLevel level)
{
    if (exception_unwinding(exception) == UNWINDING_NONE)
        report_throwable(vm, exception, level, false);
    object_release(vm, exception);
}
