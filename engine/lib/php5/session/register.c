/* register.c: global variables that are kept in the session, each bound by reference to its element of $_SESSION. */
#include "lib/php5/builtin.h"
#include "lib/session/session.h"
#include "request/php5/input.h"
#include "vm/variables.h"

static Value *global_named(Vm *vm, const String *name)
{
    return variables_place(vm, variables_global(vm), name);
}

/* Makes `follower` a reference to `leader`. What it held is released last, since that can run code. */
static void bind_to(Vm *vm, Value *follower, Value *leader)
{
    value_make_reference(vm, leader);
    value_replace(vm, follower, value_retain(leader));
}

static Value *element_named(Vm *vm, const String *name)
{
    return array_find_or_add(vm, value_separate_array(vm, session_variables(vm)), array_key_string(name));
}

static bool is_registered(Vm *vm, const String *name)
{
    return session_variables(vm) && array_find(session_variables(vm)->array, array_key_string(name));
}

/* Calls `visit` with each name in the session that may be a variable's. */
static void visit_names(Vm *vm, void (*visit)(Vm *vm, const String *name))
{
    if (!setting_bool(vm, &setting_register_globals) || !session_variables(vm))
        return;
    Array *variables = array_retain(session_variables(vm)->array);
    ARRAY_FOREACH (variables, entry)
        if (entry.key.string && php5_may_register(entry.key.string) && is_registered(vm, entry.key.string))
            visit(vm, entry.key.string);
    array_release(vm, variables);
}

static void publish(Vm *vm, const String *name)
{
    Value *global = global_named(vm, name);

    bind_to(vm, global, element_named(vm, name));
}

void session_publish_variables(Vm *vm)
{
    if (setting_bool(vm, &setting_register_long_arrays))
        bind_to(vm, global_named(vm, LITERAL("HTTP_SESSION_VARS")), &session_of(vm)->variables);
    visit_names(vm, publish);
}

static bool register_names(Vm *vm, const Value *names)
{
    names = value_target(names);
    if (value_is_array(names)) {
        Array *list = array_retain(names->array);
        ARRAY_FOREACH (list, entry)
            if (!vm_check_stack(vm) || !register_names(vm, entry.value))
                break;
        array_release(vm, list);
        return !vm->exception;
    }
    String *name = value_to_string(vm, names);
    if (!name)
        return false;
    bool is_new = !is_registered(vm, name);
    if (session_variables(vm) && php5_may_register(name) && (is_new || setting_bool(vm, &setting_register_globals))) {
        Value *global = global_named(vm, name), *element = element_named(vm, name);
        bind_to(vm, is_new ? element : global, is_new ? global : element);
    }
    string_release(vm, name);
    return !vm->exception;
}

BUILTIN(session_register, "$name, ...$names: bool")
{
    if (!session_of(vm)->is_active && !session_begin(vm))
        return give(result, value_bool(false));
    for (uint32_t i = 0; i < argument_count(vm); i++)
        if (!register_names(vm, &args[i]))
            return false;
    return give(result, value_bool(true));
}

BUILTIN(session_unregister, "string $name: bool")
{
    if (session_variables(vm))
        array_remove(vm, value_separate_array(vm, session_variables(vm)), array_key_string(args[0].string));
    return give(result, value_bool(true));
}

BUILTIN(session_is_registered, "string $name: bool")
{
    return give(result, value_bool(is_registered(vm, args[0].string)));
}

static void withdraw(Vm *vm, const String *name)
{
    value_replace(vm, global_named(vm, name), value_undefined());
}

PHP5_VARIANT(session_unset, ": bool")
{
    visit_names(vm, withdraw);
    return CALL_ORIGINAL(session_unset);
}
