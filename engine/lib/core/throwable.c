/* throwable.c: Throwable, Exception, Error and the engine's subclasses of them. */
#include "vm/throwable.h"
#include "lib/builtin.h"
#include "value/php5.h"
#include "value/property_access.h"
#include <inttypes.h>

BUILTIN_CLASS(Throwable, "interface Throwable extends Stringable {"
                         "    public function getMessage(): string;"
                         "    public function getCode();"
                         "    public function getFile(): string;"
                         "    public function getLine(): int;"
                         "    public function getTrace(): array;"
                         "    public function getPrevious(): ?Throwable;"
                         "    public function getTraceAsString(): string;"
                         "}");

/* The order is that of ExceptionSlot. */
#define THROWABLE_CLASS(name, line_default) \
    BUILTIN_CLASS(name, \
                  "class " #name " implements Throwable {" \
                  "    protected $message = '';" \
                  "    private string $string = '';" \
                  "    protected $code = 0;" \
                  "    protected string $file = '';" \
                  "    protected int $line" line_default ";" \
                  "    private array $trace = [];" \
                  "    private ?Throwable $previous = null;" \
                  "}", \
                  .handlers = &throwable_handlers, .native_size = NATIVE_SIZE(Backtrace), \
                  .flags = CLASS_NOT_CLONEABLE)

THROWABLE_CLASS(Exception, " = 0");
THROWABLE_CLASS(Error, "");

BUILTIN_CLASS(ErrorException, "class ErrorException extends Exception { protected int $severity = 1; }");
BUILTIN_CLASS(CompileError, "class CompileError extends Error {}");
BUILTIN_CLASS(ParseError, "class ParseError extends CompileError {}");
BUILTIN_CLASS(TypeError, "class TypeError extends Error {}");
BUILTIN_CLASS(ArgumentCountError, "class ArgumentCountError extends TypeError {}");
BUILTIN_CLASS(ValueError, "class ValueError extends Error {}");
BUILTIN_CLASS(ArithmeticError, "class ArithmeticError extends Error {}");
BUILTIN_CLASS(DivisionByZeroError, "class DivisionByZeroError extends ArithmeticError {}");
BUILTIN_CLASS(UnhandledMatchError, "class UnhandledMatchError extends Error {}");
BUILTIN_CLASS(RequestParseBodyException, "class RequestParseBodyException extends Exception {}");

static NATIVE_BODY(refuse_clone)
{
    return throw_exception(vm, CLASS(Exception), 0, "Cannot clone object using __clone()");
}

/* A subclass's defaults stay unless the caller says otherwise. */
static bool initialize(Vm *vm, Object *self, const Value *message, const Value *code, const Value *previous)
{
    return (!argument_count(vm) || throwable_write(vm, self, EXCEPTION_MESSAGE, message)) &&
           (!code->integer || throwable_write(vm, self, EXCEPTION_CODE, code)) &&
           (value_is_null(previous) || throwable_write(vm, self, EXCEPTION_PREVIOUS, previous));
}

static NATIVE_BODY(construct)
{
    return initialize(vm, self, &args[0], &args[1], &args[2]);
}

static void drop_unless_typed(Vm *vm, Object *self, ExceptionSlot slot, ValueType type)
{
    const Value *value = value_target(&self->slots[slot]);

    if (value->type > TYPE_NULL && value->type != type) {
        Value old = object_take_slot(vm, self, slot, SLOT_UNSET);
        value_release(vm, &old);
    }
}

static NATIVE_BODY(wake_up)
{
    drop_unless_typed(vm, self, EXCEPTION_MESSAGE, TYPE_STRING);
    drop_unless_typed(vm, self, EXCEPTION_CODE, TYPE_INT);
    return true;
}

static bool give_string(Vm *vm, Object *self, ExceptionSlot slot, Value *result)
{
    String *string = throwable_read_string(vm, self, slot);
    return string && give(result, value_string(string));
}

static NATIVE_BODY(get_message)
{
    return give_string(vm, self, EXCEPTION_MESSAGE, result);
}

static NATIVE_BODY(get_code)
{
    return throwable_read(vm, self, EXCEPTION_CODE, result);
}

static NATIVE_BODY(get_file)
{
    return give_string(vm, self, EXCEPTION_FILE, result);
}

static NATIVE_BODY(get_line)
{
    return give(result, value_int(throwable_read_line(vm, self)));
}

static NATIVE_BODY(get_trace)
{
    return throwable_read(vm, self, EXCEPTION_TRACE, result);
}

static NATIVE_BODY(get_previous)
{
    return throwable_read(vm, self, EXCEPTION_PREVIOUS, result);
}

static bool append_trace(Vm *vm, Buffer *text, Object *exception)
{
    Value trace;

    if (!throwable_read(vm, exception, EXCEPTION_TRACE, &trace))
        return false;
    backtrace_append(vm, text, value_is_array(&trace) ? trace.array : array_empty(), true);
    value_release(vm, &trace);
    return !vm->exception;
}

static NATIVE_BODY(get_trace_as_string)
{
    Buffer text = buffer_new(vm);

    append_trace(vm, &text, self);
    return give(result, value_string(buffer_finish(&text)));
}

static bool append_description(Vm *vm, Buffer *text, Object *exception)
{
    const Class *class = exception->class;
    String *message = throwable_read_string(vm, exception, EXCEPTION_MESSAGE);

    if (!message)
        return false;
    bool is_php5 = vm_is_php5(vm);
    buffer_append_format(text, is_php5 ? "exception '%s'" : "%s", class_name(class));
    if (message->length) {
        buffer_append_text(text, is_php5 ? " with message '" : ": ");
        buffer_append_string(text, message);
        buffer_append_text(text, is_php5 ? "'" : "");
    }
    if ((class == CLASS(TypeError) || class == CLASS(ArgumentCountError)) && strstr(message->bytes, ", called in "))
        buffer_append_text(text, " and defined");
    string_release(vm, message);

    String *file = throwable_read_string(vm, exception, EXCEPTION_FILE);
    if (!file)
        return false;
    buffer_append_format(text, " in %s:%" PRId64 "\nStack trace:\n", file->bytes, throwable_read_line(vm, exception));
    string_release(vm, file);
    return append_trace(vm, text, exception);
}

/* Returns the exception and those before it as an owned array by handle, which a loop in the chain does not prolong. */
static Array *list_chain(Vm *vm, Object *exception)
{
    Array *chain = array_new_hash(vm, 0);

    while (!array_find_int(chain, exception->handle)) {
        array_add_new(vm, &chain, array_key_int(exception->handle), value_object(object_retain(exception)));
        const Value *previous = value_target(&exception->slots[EXCEPTION_PREVIOUS]);
        if (value_is_object(previous))
            exception = previous->object;
    }
    return chain;
}

static NATIVE_BODY(to_string)
{
    Array *chain = list_chain(vm, self);
    Buffer text = buffer_new(vm);

    for (uint32_t at = chain->used; at-- > 0 && append_description(vm, &text, array_value_at(chain, at)->object);)
        buffer_append_text(&text, at ? "\n\nNext " : "");
    array_release(vm, chain);
    give(result, value_string(buffer_finish(&text)));
    return !vm->exception && throwable_write(vm, self, EXCEPTION_STRING, result);
}

#define THROWABLE_METHOD(name, body, prefix, signature) \
    METHOD_ALIAS(Exception, name, body, prefix, signature); \
    METHOD_ALIAS(Error, name, body, prefix, signature)

THROWABLE_METHOD(__clone, refuse_clone, "private", ": void");
THROWABLE_METHOD(__construct, construct, "public",
                 "string $message = \"\", int $code = 0, ?Throwable $previous = null");
THROWABLE_METHOD(__wakeup, wake_up, "#[Tentative] public", ": void");
THROWABLE_METHOD(getMessage, get_message, "final public", ": string");
THROWABLE_METHOD(getCode, get_code, "final public", "");
THROWABLE_METHOD(getFile, get_file, "final public", ": string");
THROWABLE_METHOD(getLine, get_line, "final public", ": int");
THROWABLE_METHOD(getTrace, get_trace, "final public", ": array");
THROWABLE_METHOD(getPrevious, get_previous, "final public", ": ?Throwable");
THROWABLE_METHOD(getTraceAsString, get_trace_as_string, "final public", ": string");
THROWABLE_METHOD(__toString, to_string, "public", ": string");

METHOD(ErrorException, __construct, "public",
       "string $message = \"\", int $code = 0, int $severity = E_ERROR, ?string $filename = null, ?int $line = null, "
       "?Throwable $previous = null")
{
    bool has_file = !value_is_null(&args[3]), has_line = !value_is_null(&args[4]);
    Value line = has_line ? args[4] : value_int(0);

    return initialize(vm, self, &args[0], &args[1], &args[5]) &&
           property_write(vm, self, LITERAL("severity"), CLASS(ErrorException), &args[2]) &&
           (!has_file || throwable_write(vm, self, EXCEPTION_FILE, &args[3])) &&
           (!(has_file || has_line) || throwable_write(vm, self, EXCEPTION_LINE, &line));
}

METHOD(ErrorException, getSeverity, "final public", ": int")
{
    return property_read(vm, self, LITERAL("severity"), CLASS(ErrorException), INTENT_READ, result);
}
