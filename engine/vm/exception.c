/* exception.c: making, chaining and throwing exceptions. */
#include "site/settings.h"
#include "value/convert.h"
#include "value/operators.h"
#include "value/php5.h"
#include "value/property_access.h"
#include "vm/throwable.h"

SETTING(exception_ignore_args, "zend.exception_ignore_args", "0", SETTING_ALL, NULL);

/* For walks along `previous`, none of which runs PHP code. */
#define OBJECT_GUARD_CHAIN (OBJECT_FIRST_GUARD << 8)

static void set_location(Vm *vm, Object *exception, Location location)
{
    String *path = location.path ? string_retain(location.path) : LITERAL("[no active file]");

    value_replace(vm, &exception->slots[EXCEPTION_FILE], value_string(path));
    value_replace(vm, &exception->slots[EXCEPTION_LINE], value_int(location.line));
}

static void create_throwable(Vm *vm, Object *exception)
{
    uint32_t options = setting_bool(vm, &setting_exception_ignore_args) ? BACKTRACE_IGNORE_ARGUMENTS : 0;

    set_location(vm, exception, vm_location(vm));
    value_store(&exception->slots[EXCEPTION_TRACE], value_undefined());
    exception->slots[EXCEPTION_TRACE].spare = SLOT_DEFERRED;
    backtrace_capture(vm, NATIVE(Backtrace, exception), vm->stack.frame, options, 0);
}

static void complete_throwable(Vm *vm, Object *exception)
{
    Backtrace *trace = NATIVE(Backtrace, exception);

    value_store(&exception->slots[EXCEPTION_TRACE], value_array(backtrace_to_array(vm, trace)));
    backtrace_free(vm, trace);
}

static void free_throwable(Vm *vm, Object *exception)
{
    backtrace_free(vm, NATIVE(Backtrace, exception));
}

static void trace_throwable(UNUSED Vm *vm, Object *exception, Tracer *tracer)
{
    backtrace_trace(NATIVE(Backtrace, exception), tracer);
}

static int compare_throwables(Vm *vm, const Value *left, const Value *right)
{
    if (value_is_object(left) && value_is_object(right) && left->object->class == right->object->class) {
        object_slot(vm, left->object, EXCEPTION_TRACE);
        object_slot(vm, right->object, EXCEPTION_TRACE);
    }
    return object_compare_standard(vm, left, right);
}

const ObjectHandlers throwable_handlers = {
    .create = create_throwable,
    .complete = complete_throwable,
    .free = free_throwable,
    .trace = trace_throwable,
    .compare = compare_throwables,
};

static const Class *root_class(const Class *class)
{
    while (class->parent)
        class = class->parent;
    return class;
}

static bool is_plain_slot(const Object *exception, const Value *slot)
{
    return slot->type > TYPE_UNDEFINED && slot->type < TYPE_REFERENCE && !(exception->class->flags & CLASS_HAS_HOOKS);
}

bool throwable_read(Vm *vm, Object *exception, ExceptionSlot slot, Value *result)
{
    const Value *stored = object_slot(vm, exception, slot);

    if (LIKELY(is_plain_slot(exception, stored))) {
        value_store(result, value_retain(stored));
        return true;
    }
    const Class *root = root_class(exception->class);
    return property_read(vm, exception, root->slots[slot]->name, root,
                         slot == EXCEPTION_PREVIOUS ? INTENT_QUIET : INTENT_READ, result);
}

bool throwable_write(Vm *vm, Object *exception, ExceptionSlot slot, const Value *value)
{
    Value copy = value_retain(value);

    if (LIKELY(is_plain_slot(exception, &exception->slots[slot]))) {
        value_replace(vm, &exception->slots[slot], copy);
        return true;
    }
    const Class *root = root_class(exception->class);
    bool succeeded = property_write(vm, exception, root->slots[slot]->name, root, &copy);
    value_release(vm, &copy);
    return succeeded;
}

String *throwable_read_string(Vm *vm, Object *exception, ExceptionSlot slot)
{
    Value value;

    if (!throwable_read(vm, exception, slot, &value))
        return NULL;
    if (LIKELY(value_is_string(&value)))
        return value.string;
    String *string = value_to_string(vm, &value);
    value_release(vm, &value);
    return string;
}

int64_t throwable_read_line(Vm *vm, Object *exception)
{
    Value value;

    if (!throwable_read(vm, exception, EXCEPTION_LINE, &value))
        return 0;
    int64_t line = value_to_int(vm, &value);
    value_release(vm, &value);
    return line;
}

Object *exception_new(Vm *vm, const Class *class, String *message, int64_t code)
{
    Object *exception = object_allocate(vm, class, class->defaults);

    value_replace(vm, &exception->slots[EXCEPTION_MESSAGE], value_string(message));
    if (code)
        value_replace(vm, &exception->slots[EXCEPTION_CODE], value_int(code));
    return exception;
}

/* No script can name these classes, or see an object of them. */
#define UNWINDING_CLASS \
    { \
        .flags = CLASS_BUILTIN | CLASS_LINKED | CLASS_SHARED, .handlers = &standard_handlers, \
        .name = {.text = (String *)&short_strings[256]}, .properties = (Array *)&empty_array, \
        .methods = (Array *)&empty_array, .constants = (Array *)&empty_array, \
    }
static const Class exit_class = UNWINDING_CLASS, cancel_class = UNWINDING_CLASS;

Unwinding exception_unwinding(const Object *exception)
{
    if (exception->class == &exit_class)
        return UNWINDING_EXIT;
    return exception->class == &cancel_class ? UNWINDING_CANCEL : UNWINDING_NONE;
}

bool throw_unwinding(Vm *vm, Unwinding kind)
{
    return throw_object(vm, object_allocate(vm, kind == UNWINDING_EXIT ? &exit_class : &cancel_class, NULL));
}

static Object *previous_of(const Object *exception)
{
    const Value *previous = value_target(&exception->slots[EXCEPTION_PREVIOUS]);
    return value_is_object(previous) ? previous->object : NULL;
}

/* Marks the chain, or unmarks it, as far as the first link that already is so. Returns the last link that it changed.
 */
static Object *mark_chain(Object *exception, bool is_marked)
{
    Object *last = NULL;

    for (; exception && !!(exception->flags & OBJECT_GUARD_CHAIN) != is_marked; exception = previous_of(exception)) {
        exception->flags ^= OBJECT_GUARD_CHAIN;
        last = exception;
    }
    return last;
}

void exception_chain(Vm *vm, Object *exception, Object *previous)
{
    if (!previous)
        return;
    if (!(exception->class->flags & previous->class->flags & CLASS_THROWABLE)) {
        object_release(vm, previous);
        return;
    }
    Object *last = mark_chain(exception, true), *last_of_previous = mark_chain(previous, true);
    bool are_separate = !previous_of(last) && last_of_previous && !previous_of(last_of_previous);
    mark_chain(exception, false);
    mark_chain(previous, false);
    if (are_separate)
        value_replace(vm, value_target(&last->slots[EXCEPTION_PREVIOUS]), value_object(previous));
    else
        object_release(vm, previous);
}

bool throw_object(Vm *vm, Object *exception)
{
    Object *pending = vm->exception;

    if (UNLIKELY(pending) && exception_unwinding(pending) == UNWINDING_EXIT) {
        object_release(vm, exception);
        return false;
    }
    vm->exception = exception;
    if (vm_is_php5(vm))
        php5_note_throw(vm);
    if (UNLIKELY(pending))
        exception_chain(vm, exception, pending);
    return false;
}

/* Appends the formatted text to `message` and throws that. */
static PRINTF_LIKE(5, 0) void throw_formatted(Vm *vm, const Class *class, int64_t code, Buffer *message,
                                              const char *format, va_list arguments)
{
    buffer_append_vformat(message, format, arguments);
    throw_object(vm, exception_new(vm, class, buffer_finish(message), code));
}

#define THROW_FORMATTED(vm, class, code, message, format) \
    ({ \
        va_list arguments; \
        va_start(arguments, format); \
        throw_formatted(vm, class, code, message, format, arguments); \
        va_end(arguments); \
        false; \
    })

bool throw_exception(Vm *vm, const Class *class, int64_t code, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    return THROW_FORMATTED(vm, class, code, &message, format);
}

bool throw_error(Vm *vm, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    return THROW_FORMATTED(vm, CLASS(Error), 0, &message, format);
}

bool throw_type_error(Vm *vm, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    return THROW_FORMATTED(vm, CLASS(TypeError), 0, &message, format);
}

bool throw_value_error(Vm *vm, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    return THROW_FORMATTED(vm, CLASS(ValueError), 0, &message, format);
}

bool throw_argument(Vm *vm, const Class *class, uint32_t number, const char *format, ...)
{
    const Function *function = vm->stack.frame->function;
    Buffer message = buffer_new(vm);

    if (vm->exception)
        return false;
    buffer_append_format(&message, "%s(): Argument #%u ", function_full_name(vm, function), number);
    if (number - 1 < function->parameter_count)
        buffer_append_format(&message, "($%s) ", function->code->parameters[number - 1].name->bytes);
    return THROW_FORMATTED(vm, class, 0, &message, format);
}

bool throw_at(Vm *vm, const Class *class, Location location, const char *message)
{
    Object *exception = exception_new(vm, class, string_from_text(vm, message), 0);

    set_location(vm, exception, location);
    return throw_object(vm, exception);
}

bool throw_stack_overflow(Vm *vm)
{
    return throw_error(vm, "Maximum call stack size reached. Infinite recursion?");
}
