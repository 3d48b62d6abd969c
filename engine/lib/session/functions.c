/* functions.c: the functions that start, change and end a session. */
#include "lib/session/session.h"
#include "request/headers.h"
#include "site/configuration.h"
#include "site/engine.h"
#include "value/php5.h"

CONSTANT_INT(PHP_SESSION_DISABLED, SESSION_DISABLED);
CONSTANT_INT(PHP_SESSION_NONE, SESSION_NONE);
CONSTANT_INT(PHP_SESSION_ACTIVE, SESSION_ACTIVE);

static bool require_active(Vm *vm, const char *complaint)
{
    if (session_of(vm)->is_active)
        return true;
    builtin_warning(vm, "%s", complaint);
    return false;
}

static void clear_variables(Vm *vm)
{
    if (session_variables(vm))
        value_replace(vm, session_variables(vm), value_array(array_empty()));
}

static bool read_close_option(Vm *vm, const Value *value, bool *closes)
{
    if (value_is_string(value)) {
        const char *digits = value->string->bytes + strspn(value->string->bytes, " +-");
        if (!*digits || digits[strspn(digits, "0123456789")])
            return throw_type_error(
                vm,
                "session_start(): Option \"read_and_close\" value must be of type compatible with int, \"%s\" given",
                value->string->bytes);
    }
    *closes = value_to_int(vm, value) != 0;
    return true;
}

static bool apply_option(Vm *vm, const String *name, const Value *value, bool *closes)
{
    if (!name)
        return throw_argument_value(vm, 1, "must be of type array with keys as string");
    if (!value_is_string(value) && !value_is_int(value) && !value_is_bool(value))
        return throw_type_error(vm, "session_start(): Option \"%s\" must be of type string|int|bool, %s given",
                                name->bytes, value_describe(value));
    if (string_is(name, "read_and_close"))
        return read_close_option(vm, value, closes);
    String *full_name = string_concat(vm, LITERAL("session."), name), *text = value_to_string(vm, value);
    const Setting *setting = configuration_find(vm->engine->configuration, full_name->bytes, full_name->length);
    if (!setting || !setting_change(vm, setting, text))
        builtin_warning(vm, "Setting option \"%s\" failed", name->bytes);
    string_release(vm, full_name);
    string_release(vm, text);
    return !vm->exception;
}

BUILTIN(session_start, "array $options = []: bool")
{
    bool closes = false;

    if (session_of(vm)->is_active) {
        session_report_active(vm, E_NOTICE, "Ignoring session_start() because a session is already active");
        return give(result, value_bool(true));
    }
    if (setting_bool(vm, &setting_session_use_cookies) && headers_of(vm)->are_sent && !vm_is_php5(vm)) {
        session_report_sent(vm, "Session cannot be started");
        return give(result, value_bool(false));
    }
    ARRAY_FOREACH (args[0].array, option)
        if (!apply_option(vm, option.key.string, value_target(option.value), &closes))
            return false;
    bool is_started = session_begin(vm);
    if (!is_started)
        clear_variables(vm);
    else if (closes)
        session_finish(vm, false);
    return give(result, value_bool(is_started));
}

BUILTIN(session_status, ": int")
{
    bool is_usable =
        session_chosen_store(vm) && session_find_format(setting_string(vm, &setting_session_serialize_handler));
    return give(result, value_int(session_of(vm)->is_active ? SESSION_ACTIVE
                                  : is_usable               ? SESSION_NONE
                                                            : SESSION_DISABLED));
}

static bool finish(Vm *vm, bool writes, Value *result)
{
    bool was_active = session_of(vm)->is_active;

    if (was_active)
        session_finish(vm, writes);
    return give(result, value_bool(was_active));
}

BUILTIN(session_write_close, ": bool")
{
    return finish(vm, true, result);
}

BUILTIN_ALIAS(session_commit, "session_commit", session_write_close, "", ": bool");

BUILTIN(session_abort, ": bool")
{
    return finish(vm, false, result);
}

BUILTIN(session_reset, ": bool")
{
    bool was_active = session_of(vm)->is_active;

    if (was_active)
        session_load(vm);
    return give(result, value_bool(was_active));
}

BUILTIN(session_unset, ": bool")
{
    bool is_active = session_of(vm)->is_active;

    if (is_active)
        clear_variables(vm);
    return give(result, value_bool(is_active));
}

BUILTIN(session_destroy, ": bool")
{
    return give(result, value_bool(require_active(vm, "Trying to destroy uninitialized session") && session_erase(vm)));
}

BUILTIN(session_gc, ": int|false")
{
    int64_t count = -1;

    if (require_active(vm, "Session cannot be garbage collected when there is no active session") &&
        session_of(vm)->store)
        count = session_of(vm)->store->collect(vm, setting_int(vm, &setting_session_gc_maxlifetime));
    return give(result, count < 0 ? value_bool(false) : value_int(count));
}

BUILTIN(session_encode, ": string|false")
{
    String *data = session_encode_variables(vm);
    return give(result, data ? value_string(data) : value_bool(false));
}

BUILTIN(session_decode, "string $data: bool")
{
    return give(result,
                value_bool(require_active(vm, "Session data cannot be decoded when there is no active session") &&
                           session_decode_variables(vm, args[0].string)));
}

BUILTIN(session_id, "?string $id = null: string|false")
{
    const Session *session = session_of(vm);
    bool changes = !value_is_null(&args[0]);

    if (changes && (session->is_active || setting_bool(vm, &setting_session_use_cookies)) &&
        !session_may_change(vm, "ID"))
        return give(result, value_bool(false));
    *result = value_text(vm, session->id ? session->id->bytes : "");
    if (changes)
        session_set_id(vm, string_retain(args[0].string));
    return true;
}

BUILTIN(session_regenerate_id, "bool $delete_old_session = false: bool")
{
    if (!require_active(vm, "Session ID cannot be regenerated when there is no active session"))
        return give(result, value_bool(false));
    if (headers_of(vm)->are_sent) {
        session_report_sent(vm, "Session ID cannot be regenerated");
        return give(result, value_bool(false));
    }
    return give(result, value_bool(session_renew_id(vm, value_is_true(&args[0]))));
}

BUILTIN(session_create_id, "string $prefix = \"\": string|false")
{
    const String *prefix = args[0].string;

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (prefix->length > SESSION_LONGEST_ID)
        return throw_argument_value(vm, 1, "cannot be longer than %d characters", SESSION_LONGEST_ID);
    if (prefix->length && !session_id_is_valid(prefix)) {
        builtin_warning(vm, "Prefix cannot contain special characters. Only the A-Z, a-z, 0-9, \"-\", and \",\" "
                            "characters are allowed");
        return give(result, value_bool(false));
    }
    String *id = session_of(vm)->store && !session_user_is_running(vm) ? session_unused_id(vm) : session_random_id(vm);
    if (!id)
        return !vm->exception && builtin_warning(vm, "Failed to create new ID") && give(result, value_bool(false));
    *result = value_string(string_concat(vm, prefix, id));
    string_release(vm, id);
    return true;
}
