/* backtrace.c: backtraces for scripts, and what hides a sensitive argument in them. */
#include "lib/builtin.h"
#include "vm/exception.h"

CONSTANT_INT(DEBUG_BACKTRACE_PROVIDE_OBJECT, BACKTRACE_PROVIDE_OBJECT);
CONSTANT_INT(DEBUG_BACKTRACE_IGNORE_ARGS, BACKTRACE_IGNORE_ARGUMENTS);

BUILTIN(debug_backtrace, "int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0: array")
{
    return give(result, value_array(backtrace_new(vm, vm->stack.frame->caller, args[0].integer, args[1].integer)));
}

BUILTIN(debug_print_backtrace, "int $options = 0, int $limit = 0: void")
{
    Array *trace = backtrace_new(vm, vm->stack.frame->caller, args[0].integer, args[1].integer);
    Buffer text = buffer_new(vm);

    backtrace_append(vm, &text, trace, false);
    array_release(vm, trace);
    output_buffer(vm, &text);
    return true;
}

static Array *show_nothing(UNUSED Vm *vm, UNUSED Object *object, UNUSED Purpose purpose)
{
    return array_empty();
}

static const ObjectHandlers sensitive_handlers = {.properties = show_nothing};

BUILTIN_CLASS(SensitiveParameterValue, "final class SensitiveParameterValue { private readonly mixed $value; }",
              .handlers = &sensitive_handlers, .flags = CLASS_FORBIDS_DYNAMIC | CLASS_NOT_SERIALIZABLE);

METHOD(SensitiveParameterValue, __construct, "public", "mixed $value")
{
    return property_write(vm, self, LITERAL("value"), self->class, &args[0]);
}

METHOD(SensitiveParameterValue, getValue, "public", ": mixed")
{
    return property_read(vm, self, LITERAL("value"), self->class, INTENT_READ, result);
}

METHOD(SensitiveParameterValue, __debugInfo, "public", ": array")
{
    return give(result, value_array(array_empty()));
}
