/* evaluate.c: the built-ins that take code as text. */
#include "lib/php5/core/evaluate.h"
#include "lib/php5/builtin.h"
#include "vm/frame.h"
#include "vm/include.h"
#include "vm/variables.h"

EXTERN_SETTING(assert_active);

typedef struct Lambdas {
    int64_t count;
} Lambdas;

REQUEST_STATE(Lambdas, lambdas_of)

/* Takes the buffer's text. Returns NULL if there is nothing to run. */
static const Unit *load(Vm *vm, Buffer *code)
{
    String *source = buffer_finish(code);
    Value unused;
    const Unit *unit = include_load(vm, INCLUDE_EVAL, source, &unused);

    string_release(vm, source);
    return vm->exception ? NULL : unit;
}

bool php5_evaluate(Vm *vm, const char *expression, size_t length, Value *result)
{
    Frame *caller = vm_script_frame(vm);
    Buffer code = buffer_new(vm);

    *result = value_undefined();
    if (!vm_check_stack(vm))
        return false;
    buffer_append_text(&code, "return ");
    buffer_append(&code, expression, length);
    buffer_append_byte(&code, ';');
    const Unit *unit = load(vm, &code);
    if (!unit)
        return !vm->exception;

    /* A caller that reached the built-in through a callable has no table, and the code then sees the globals. */
    bool has_table = caller && caller->function->code->bytecode->variables_offset;
    Frame *frame =
        frame_push_script(vm, unit, has_table ? variables_of_frame(vm, caller) : variables_global(vm), caller);
    *result = value_null();
    frame->flags |= FRAME_FROM_NATIVE;
    *frame_result_address(frame) = result;
    vm_execute(vm, frame->function->entry);
    return !vm->exception;
}

/* Loading the code declares the function, which is then moved to a name that no script can write. */
BUILTIN(create_function, "string $args, string $code")
{
    Name declared = name_new(vm, SYMBOL_FUNCTION, LITERAL("__lambda_func"), false);
    Buffer code = buffer_new(vm);

    buffer_append_text(&code, "function __lambda_func(");
    buffer_append_string(&code, args[0].string);
    buffer_append_text(&code, "){");
    buffer_append_string(&code, args[1].string);
    buffer_append_text(&code, "\n}");
    const Function *function = load(vm, &code) ? name_find(vm, &declared) : NULL;
    if (!function)
        return give(result, value_bool(false));
    name_redeclare(vm, &declared, NULL);
    if (function->statics_symbol) {
        Function *own = memcpy(vm_allocate(vm, sizeof *own), function, sizeof *own);
        own->statics_symbol = symbol_new_anonymous(vm);
        function = own;
    }
    give(result, value_string(string_format(vm, "%clambda_%ld", '\0', ++lambdas_of(vm)->count)));
    symbol_declare(vm, SYMBOL_FUNCTION, result->string, function);
    return true;
}

/* The description of code is the code, and a failure is a warning. */
PHP5_VARIANT(assert, "mixed $assertion, ?string $description = null")
{
    Value arguments[] = {value_load(&args[0]), value_load(&args[1])};

    if (!setting_bool(vm, &setting_assert_active))
        return give(result, value_bool(true));
    if (!value_is_string(&args[0]))
        return CALL_ORIGINAL(assert);
    if (!php5_evaluate(vm, args[0].string->bytes, args[0].string->length, &arguments[0]))
        return false;
    if (value_is_null(&args[1]))
        arguments[1] = value_string(string_format(vm, "Assertion \"%s\"", args[0].string->bytes));
    builtin_assert(vm, self, arguments, result);
    value_release(vm, &arguments[0]);
    if (value_is_null(&args[1]))
        value_release(vm, &arguments[1]);
    return !vm->exception;
}
