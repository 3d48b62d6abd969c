/* dispatch.c: the table of functions, and the way from the VM into a body and on to PHP's own built-ins. */
#include "lib/declarations.h"
#include "lib/fi/function.h"
#include "vm/exception.h"

#define MOST_PARAMETERS 15

LINKER_SECTION(const FiCallee, fi_functions);
EXTERN_SETTING(disable_functions);

static const Parameter parameters[MOST_PARAMETERS] = {[0 ... MOST_PARAMETERS - 1] = {.type.mask = MAY_BE_ANY}};
const Code fi_callee_code = {.parameters = parameters, .return_type.mask = MAY_BE_ANY};

const FiCallee *fi_function_find(const char *name)
{
    for (const FiCallee *const *callee = first_fi_functions; callee < end_fi_functions; callee++)
        if (strcmp((*callee)->function.name->bytes, name) == 0)
            return *callee;
    return NULL;
}

static bool is_disabled(Vm *vm, const String *name)
{
    static const char separators[] = ", \t";

    if (name->bytes[0] == 'F')
        return false;
    for (const char *word = setting_string(vm, &setting_disable_functions)->bytes;
         *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        if (length == name->length && strncasecmp(word, name->bytes, length) == 0)
            return true;
        word += length;
    }
    return false;
}

static void convert(Vm *vm, char letter, Value *argument)
{
    if (letter == 'a' || letter == 'k')
        return;
    Value scalar = fi_scalar(argument);
    if (letter == 'i')
        value_replace(vm, argument, value_int(fi_integer(&scalar)));
    else if (letter == 'd')
        value_replace(vm, argument, value_float(fi_double(&scalar)));
    else if (letter == 'v')
        value_replace(vm, argument, value_retain(&scalar));
    else if (!value_is_string(argument))
        value_replace(vm, argument, value_string(fi_text(vm, &scalar)));
}

NATIVE_BODY(fi_dispatch)
{
    const FiCallee *callee = CONTAINER_OF(vm->stack.frame->function, FiCallee, function);
    const char *letter = callee->signature;

    if (is_disabled(vm, callee->function.name))
        return give(result, fi_error(vm, "%s has been disabled on this server", callee->function.name->bytes));
    for (Value *argument = args + 1, *end = args + argument_count(vm); argument < end; letter++)
        if (*letter != '!' && *letter != '|')
            convert(vm, *letter, argument++);
    give(result, callee->body(vm, args + 1));
    return !vm->exception;
}

const Frame *fi_running_frame(const Vm *vm)
{
    const Frame *frame = vm->stack.frame;

    while (frame && frame->function->code != &fi_callee_code)
        frame = frame->caller;
    return frame;
}

Value fi_call_php(Vm *vm, const char *name, uint32_t count, const Value *arguments)
{
    Callable callee = {.function = symbol_find_builtin(vm, SYMBOL_FUNCTION, name, strlen(name))};
    Value result;

    if (!callee.function) {
        fi_error(vm, "%s has been disabled on this server", name);
        return value_bool(false);
    }
    if (call_function(vm, &callee, count, arguments, &result))
        return result;
    if (exception_unwinding(vm->exception) == UNWINDING_NONE) {
        Object *exception = exception_take(vm);
        fi_error(vm, "%s", exception->slots[EXCEPTION_MESSAGE].string->bytes);
        object_release(vm, exception);
    }
    return value_bool(false);
}
