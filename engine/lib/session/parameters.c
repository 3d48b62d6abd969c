/* parameters.c: the functions that read and change the session's settings. */
#include "lib/session/session.h"

/* Returns the old value, and sets the new one unless that is null. */
static bool exchange(Vm *vm, const Setting *setting, const char *subject, const Value *value, Value *result)
{
    if (!value_is_null(value) && !session_may_change(vm, subject))
        return give(result, value_bool(false));
    *result = value_string(string_retain(setting_string(vm, setting)));
    if (!value_is_null(value))
        setting_change(vm, setting, value->string);
    return true;
}

BUILTIN(session_name, "?string $name = null: string|false")
{
    return (value_is_null(&args[0]) || argument_has_no_nul(vm, 1)) &&
           exchange(vm, &setting_session_name, "name", &args[0], result);
}

BUILTIN(session_save_path, "?string $path = null: string|false")
{
    return (value_is_null(&args[0]) || argument_has_no_nul(vm, 1)) &&
           exchange(vm, &setting_session_save_path, "save path", &args[0], result);
}

BUILTIN(session_cache_limiter, "?string $value = null: string|false")
{
    return exchange(vm, &setting_session_cache_limiter, "cache limiter", &args[0], result);
}

BUILTIN(session_module_name, "?string $module = null: string|false")
{
    const SessionStore *old = session_chosen_store(vm);

    if (!value_is_null(&args[0])) {
        String *name = args[0].string;
        if (!session_may_change(vm, "save handler module"))
            return give(result, value_bool(false));
        if (string_is_ignoring_case(name, session_user_store.name))
            return throw_argument_value(vm, 1, "cannot be \"user\"");
        if (!session_builtin_store(name)) {
            builtin_warning(vm, "Session handler module \"%s\" cannot be found", name->bytes);
            return give(result, value_bool(false));
        }
        setting_change(vm, &setting_session_save_handler, name);
    }
    return give(result, value_text(vm, old ? old->name : ""));
}

static bool change_to(Vm *vm, const Setting *setting, const Value *value)
{
    String *text = value_to_string(vm, value);

    if (!text)
        return false;
    bool is_changed = setting_change(vm, setting, text);
    string_release(vm, text);
    return is_changed;
}

BUILTIN(session_cache_expire, "?int $value = null: int|false")
{
    Value old = value_int(setting_int(vm, &setting_session_cache_expire));

    if (value_is_null(&args[0]))
        return give(result, old);
    if (!session_may_change(vm, "cache expiration"))
        return give(result, session_of(vm)->is_active ? old : value_bool(false));
    change_to(vm, &setting_session_cache_expire, &args[0]);
    return give(result, old);
}

static const struct {
    const char *name;
    const Setting *setting;
    ValueType type;
    int position; /* among the arguments of session_set_cookie_params(), or -1 */
} cookie_parameters[] = {
    {"lifetime", &setting_session_cookie_lifetime, TYPE_INT, 0},
    {"path", &setting_session_cookie_path, TYPE_STRING, 1},
    {"domain", &setting_session_cookie_domain, TYPE_STRING, 2},
    {"secure", &setting_session_cookie_secure, TYPE_TRUE, 3},
    {"partitioned", &setting_session_cookie_partitioned, TYPE_TRUE, -1},
    {"httponly", &setting_session_cookie_httponly, TYPE_TRUE, 4},
    {"samesite", &setting_session_cookie_samesite, TYPE_STRING, -1},
};

BUILTIN(session_get_cookie_params, ": array")
{
    Array *parameters = array_new_hash(vm, COUNT_OF(cookie_parameters));

    for (size_t index = 0; index < COUNT_OF(cookie_parameters); index++) {
        const Setting *setting = cookie_parameters[index].setting;
        ValueType type = cookie_parameters[index].type;
        array_set_text(vm, &parameters, cookie_parameters[index].name,
                       type == TYPE_INT    ? value_int(setting_int(vm, setting))
                       : type == TYPE_TRUE ? value_bool(setting_bool(vm, setting))
                                           : value_text(vm, setting_string(vm, setting)->bytes));
    }
    return give(result, value_array(parameters));
}

static bool find_options(Vm *vm, const Value *args, const Value **values)
{
    bool has_any = false;

    for (uint32_t position = 1; position <= 4; position++)
        if (!value_is_null(&args[position]))
            return throw_argument_value(vm, position + 1,
                                        "must be null when argument #1 ($lifetime_or_options) is an array");
    ARRAY_FOREACH (args[0].array, option) {
        const String *name = option.key.string;
        size_t index = 0;
        while (name && index < COUNT_OF(cookie_parameters) &&
               !string_is_ignoring_case(name, cookie_parameters[index].name))
            index++;
        if (!name) {
            builtin_warning(vm, "Argument #1 ($lifetime_or_options) cannot contain numeric keys");
        } else if (index == COUNT_OF(cookie_parameters)) {
            builtin_warning(vm, "Argument #1 ($lifetime_or_options) contains an unrecognized key \"%s\"", name->bytes);
        } else {
            values[index] = option.value;
            has_any = true;
        }
    }
    return has_any || throw_argument_value(vm, 1, "must contain at least 1 valid key");
}

BUILTIN(session_set_cookie_params, "array|int $lifetime_or_options, ?string $path = null, ?string $domain = null, "
                                   "?bool $secure = null, ?bool $httponly = null: bool")
{
    const Value *values[COUNT_OF(cookie_parameters)] = {NULL};
    bool has_options = value_is_array(&args[0]);

    if (!setting_bool(vm, &setting_session_use_cookies)) {
        builtin_warning(vm, "Session cookies cannot be used when session.use_cookies is disabled");
        return give(result, value_bool(false));
    }
    if (!session_may_change(vm, "cookie parameters"))
        return give(result, value_bool(false));
    if (has_options && !find_options(vm, args, values))
        return false;
    for (size_t index = 0; index < COUNT_OF(cookie_parameters); index++) {
        int position = cookie_parameters[index].position;
        if (!has_options && position >= 0 && !value_is_null(&args[position]))
            values[index] = &args[position];
        if (!values[index])
            continue;
        Value value =
            cookie_parameters[index].type == TYPE_TRUE ? value_int(value_to_bool(vm, values[index])) : *values[index];
        if (!change_to(vm, cookie_parameters[index].setting, &value))
            return give(result, value_bool(false));
    }
    return give(result, value_bool(true));
}
