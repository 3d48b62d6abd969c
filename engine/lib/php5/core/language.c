/* language.c: PHP 5's own ways with arrays' pointers, constants, classes, calls and exit(). */
#include "lib/php5/builtin.h"
#include "vm/link.h"
#include "vm/method_lookup.h"

Native builtin_key, builtin_current, builtin_next;

/* PHP 5 copied a shared array at this point, and a copy's pointer was never past the end. A variable with other
 * references never shared its array there. */
static void restart_shared(Vm *vm, Value *variable)
{
    Value *subject = value_target(variable);

    if (value_is_array(subject) && subject->array->header.count > 1 && variable->counted->count <= 2 &&
        subject->array->count && subject->array->pointer >= subject->array->used)
        (*value_separate_array(vm, subject))->pointer = 0;
}

BUILTIN(each, "&$array")
{
    const Value *subject = value_target(args);
    Value key = value_null(), value = value_null(), next = value_null();

    if (!value_is_array(subject) && !value_is_object(subject))
        return raise_warning(vm, "Variable passed to each() is not an array or object");
    restart_shared(vm, args);
    builtin_key(vm, self, args, &key);
    if (value_is_null(&key))
        return give(result, value_bool(false));
    /* Reading an object's properties can run code, which can assign to the variable. */
    Value held = value_is_object(subject) ? value_copy(subject) : value_retain(args);
    if (value_is_array(value_target(&held)) || value_is_object(&held)) {
        builtin_current(vm, self, &held, &value);
        builtin_next(vm, self, &held, &next);
    }
    value_release(vm, &next);
    value_release(vm, &held);

    Array *pair = array_new_hash(vm, 4);
    array_add_new(vm, &pair, array_key_int(1), value_retain(&value));
    array_add_new(vm, &pair, array_key_name(LITERAL("value")), value);
    array_add_new(vm, &pair, array_key_int(0), value_retain(&key));
    array_add_new(vm, &pair, array_key_name(LITERAL("key")), key);
    return give(result, value_array(pair));
}

/* Constants */

static const Constant *find_caseless(Vm *vm, const String *name)
{
    return php5_find_caseless_constant(vm, name->bytes, name->length);
}

PHP5_VARIANT(define, "string $constant_name, mixed $value, bool $case_insensitive = false: bool")
{
    Value arguments[] = {args[0], args[1], value_bool(false)};
    const String *name = args[0].string;

    if (builtin_define(vm, self, arguments, result) && value_is_true(result) && value_is_true(&args[2]))
        php5_ignore_case_of(vm, symbol_find(vm, SYMBOL_CONSTANT, name->bytes, name->length));
    return !vm->exception;
}

PHP5_VARIANT(defined, "string $constant_name: bool")
{
    return CALL_ORIGINAL(defined) &&
           give(result, value_bool(value_is_true(result) || find_caseless(vm, args[0].string)));
}

PHP5_VARIANT(constant, "string $name: mixed")
{
    const String *name = args[0].string;
    const Constant *constant = symbol_find(vm, SYMBOL_CONSTANT, name->bytes, name->length) ?: find_caseless(vm, name);

    return constant ? give(result, value_retain(&constant->value)) : CALL_ORIGINAL(constant);
}

/* Classes: asking about what is none is no error. */

static bool names_class(Vm *vm, const Value *subject)
{
    return value_is_object(subject) || (value_is_string(subject) && class_find(vm, subject->string, true));
}

PHP5_VARIANT(method_exists, "$object_or_class, string $method: bool")
{
    return value_is_object(args) || value_is_string(args) ? CALL_ORIGINAL(method_exists)
                                                          : give(result, value_bool(false));
}

PHP5_VARIANT(get_parent_class, "$object_or_class = UNKNOWN: string|false")
{
    return value_is_undefined(args) || names_class(vm, args) ? CALL_ORIGINAL(get_parent_class)
                                                             : give(result, value_bool(false));
}

PHP5_VARIANT(get_class_methods, "$object_or_class: ?array")
{
    return !names_class(vm, args) || CALL_ORIGINAL(get_class_methods);
}

PHP5_VARIANT(get_class_vars, "string $class: array|false")
{
    return names_class(vm, args) ? CALL_ORIGINAL(get_class_vars) : give(result, value_bool(false));
}

PHP5_VARIANT(get_class, "$object = null: string|false")
{
    const Class *class = value_is_object(args) ? args[0].object->class : value_is_null(args) ? vm_scope(vm) : NULL;

    if (class)
        return give(result, value_string(class->name.text));
    give(result, value_bool(false));
    if (value_is_null(args))
        return raise_warning(vm, "get_class() called without object from outside a class");
    return raise_warning(vm, "get_class(): Argument #1 must be of type object, %s given", value_describe(args));
}

/* Calls */

static bool call_named_method(Vm *vm, const Value *args, uint32_t count, const Array *more, Value *result)
{
    Array *pair = array_new(vm, 2);
    Callable method;

    array_push(vm, pair, value_copy(&args[1]));
    array_push(vm, pair, value_copy(&args[0]));
    Value callback = value_array(pair);
    if (callable_resolve_quietly(vm, &callback, vm_script_frame(vm), &method, NULL))
        call_function_with(vm, &method, count, &args[2], more, false, result);
    else if (!vm->exception)
        builtin_warning(vm, "Unable to call %s()", args[0].string->bytes);
    value_release(vm, &callback);
    return !vm->exception;
}

PHP5_DEPRECATED(call_user_method, "string $method_name, $object, ...$parameters")
{
    return call_named_method(vm, args, argument_count(vm) - 2, NULL, result);
}

PHP5_DEPRECATED(call_user_method_array, "string $method_name, $object, array $parameters")
{
    Array *list = array_new(vm, args[2].array->count);

    ARRAY_FOREACH (args[2].array, entry)
        array_push(vm, list, value_retain(entry.value));
    call_named_method(vm, args, 0, list, result);
    array_release(vm, list);
    return !vm->exception;
}

/* Keys do not name parameters. */
PHP5_VARIANT(call_user_func_array, "callable $callback, array $args: mixed")
{
    Value arguments[] = {args[0], value_array(array_new(vm, args[1].array->count))};

    ARRAY_FOREACH (args[1].array, entry)
        array_push(vm, arguments[1].array, value_copy_element(entry.value));
    builtin_call_user_func_array(vm, self, arguments, result);
    value_release(vm, &arguments[1]);
    return !vm->exception;
}

static const Frame *calling_function(Vm *vm)
{
    const Frame *caller = vm->stack.frame->caller;

    return caller && !(caller->function->flags & FUNCTION_SCRIPT) ? caller : NULL;
}

PHP5_VARIANT(func_num_args, ": int")
{
    if (calling_function(vm))
        return CALL_ORIGINAL(func_num_args);
    return builtin_warning(vm, " Called from the global scope - no function context") && give(result, value_int(-1));
}

PHP5_VARIANT(func_get_arg, "int $position: mixed")
{
    const Frame *caller = calling_function(vm);

    if (args[0].integer < 0)
        return GIVE_WARNING(" The argument number should be >= 0");
    if (caller && args[0].integer >= caller->argument_count)
        return GIVE_WARNING(" Argument %ld not passed to function", args[0].integer);
    return CALL_ORIGINAL(func_get_arg);
}

/* Whatever is no int is printed. */
PHP5_VARIANT(exit, "$status = 0: never")
{
    String *text = value_is_int(args) ? NULL : value_to_string(vm, args);
    Value status = text ? value_string(text) : value_load(args);

    if (!vm->exception)
        builtin_exit(vm, self, &status, result);
    if (text)
        string_release(vm, text);
    return false;
}
