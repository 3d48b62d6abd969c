/* errors.c: turning the engine's Errors into PHP 5's warnings and fatal errors. */
#include "compile/opcodes.h"
#include "value/php5.h"
#include "vm/dispatch.h"
#include "vm/throwable.h"

/* The built-in that threw last. */
typedef struct Thrower {
    const Frame *frame; /* NULL if it was none. It is only compared: the frame may have ended */
    const String *name;
    bool is_constructor;
} Thrower;

REQUEST_STATE(Thrower, thrower_of)

void php5_note_throw(Vm *vm)
{
    const Frame *frame = vm->stack.frame;
    bool is_builtin = frame && frame->function->flags & FUNCTION_BUILTIN && frame->function->name;

    *thrower_of(vm) = is_builtin
                          ? (Thrower){frame, frame->function->name, frame->function->flags & FUNCTION_CONSTRUCTOR}
                          : (Thrower){0};
}

static bool has_pending_error(const Vm *vm)
{
    return vm->exception && class_is_a(vm->exception->class, CLASS(Error));
}

/* A script can still make an Error, from a subclass in a namespace, and put anything in it. */
static String *message_of(const Object *error)
{
    const Value *message = value_target(&error->slots[EXCEPTION_MESSAGE]);

    return value_is_string(message) ? message->string : string_empty();
}

static Location location_of(const Object *error)
{
    const Value *file = &error->slots[EXCEPTION_FILE], *line = &error->slots[EXCEPTION_LINE];

    return (Location){value_is_string(file) ? string_retain(file->string) : NULL,
                      value_is_int(line) ? (uint32_t)line->integer : 0};
}

void php5_excuse_parse_error(Vm *vm)
{
    if (!vm->exception || vm->exception->class != CLASS(ParseError))
        return;
    Object *error = exception_take(vm);
    raise_message(vm, E_PARSE, location_of(error), message_of(error));
    object_release(vm, error);
}

void php5_fail_on_error(Vm *vm)
{
    if (!has_pending_error(vm))
        return;
    Object *error = exception_take(vm);
    fatal_error_at(vm, error->class == CLASS(ParseError) ? E_PARSE : E_ERROR, location_of(error), "%s",
                   message_of(error)->bytes);
}

/* PHP 5 gives null for arguments of the wrong type or number, and mostly false for a value that it cannot use. */
static Value result_after(const Object *error, const String *function)
{
    static const char *const giving_null[] = {"str_repeat", "str_pad",  "array_chunk",
                                              "array_rand", "constant", "extract"};

    const char *message = message_of(error)->bytes;

    if (class_is_a(error->class, CLASS(TypeError)) && !strstr(message, "supplied resource") &&
        !strstr(message, "arguments are required"))
        return value_null();
    for (size_t i = 0; i < COUNT_OF(giving_null); i++)
        if (string_is(function, giving_null[i]))
            return value_null();
    return value_bool(false);
}

/* An Error that followed a script's own exception gives way to it. */
static bool uncover_exception(Vm *vm)
{
    const Value *previous = &vm->exception->slots[EXCEPTION_PREVIOUS];

    if (!value_is_object(previous))
        return false;
    Object *error = vm->exception;
    vm->exception = object_retain(previous->object);
    object_release(vm, error);
    return true;
}

void php5_excuse_builtin(Vm *vm, Value *result)
{
    Thrower thrower = *thrower_of(vm);

    while (has_pending_error(vm) && uncover_exception(vm))
        vm_check_time(vm);
    if (!has_pending_error(vm))
        return;
    if (!thrower.frame || php5_is_always_fatal(message_of(vm->exception)))
        php5_fail_on_error(vm);

    Object *error = exception_take(vm);
    if (thrower.is_constructor) {
        ErrorLevel level = E_WARNING;
        String *message = php5_reword(vm, &level, message_of(error));
        throw_object(vm, exception_new(vm, CLASS(Exception), message ? message : string_empty(), 0));
    } else {
        String *message = string_retain(message_of(error));
        value_store(result, result_after(error, thrower.name));
        raise_message(vm, E_WARNING, vm_location(vm), message);
        string_release(vm, message);
    }
    object_release(vm, error);
}

/* The VM's own handlers call a built-in in its caller's registers, and have released its arguments by now. */
const Instruction *php5_intercept(Vm *vm)
{
    Frame *frame = vm->stack.frame;
    Opcode opcode = (Opcode)frame_note(frame).opcode;
    Value result = value_null();

    if (!has_pending_error(vm))
        return NULL;
    if ((opcode != OP_CALL && opcode != OP_CALL_BUILTIN && opcode != OP_CALL_WITH) ||
        (const Frame *)frame_register(frame, frame->pc->a) != thrower_of(vm)->frame)
        php5_fail_on_error(vm);
    php5_excuse_builtin(vm, &result);
    if (vm->exception)
        return NULL;
    value_store(frame_register(frame, frame->pc->a), result);
    return frame->pc + 1;
}
