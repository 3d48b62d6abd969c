/* assert.c: assert() and its settings. The compiler supplies the description, and skips the call unless
 * zend.assertions is 1. */
#include "lib/builtin.h"
#include "vm/exception.h"
#include <stdlib.h>

typedef enum AssertOption {
    OPTION_ACTIVE = 1,
    OPTION_CALLBACK,
    OPTION_BAIL,
    OPTION_WARNING,
    OPTION_EXCEPTION,
} AssertOption;

#define DEPRECATED_OPTION .deprecation = " since 8.3, as assert_options() is deprecated"
CONSTANT_INT(ASSERT_ACTIVE, OPTION_ACTIVE, DEPRECATED_OPTION);
CONSTANT_INT(ASSERT_CALLBACK, OPTION_CALLBACK, DEPRECATED_OPTION);
CONSTANT_INT(ASSERT_BAIL, OPTION_BAIL, DEPRECATED_OPTION);
CONSTANT_INT(ASSERT_WARNING, OPTION_WARNING, DEPRECATED_OPTION);
CONSTANT_INT(ASSERT_EXCEPTION, OPTION_EXCEPTION, DEPRECATED_OPTION);

BUILTIN_CLASS(AssertionError, "class AssertionError extends Error {}");

typedef struct Assertions {
    Value callback;         /* from assert_options() or ini_set(), or undefined */
    bool is_setting_option; /* assert_options() has its own deprecation */
} Assertions;

REQUEST_STATE(Assertions, assertions_of)

static bool report_deprecated_setting(Vm *vm, const char *name, bool at_run_time)
{
    if (!at_run_time)
        raise_deprecation(vm, "PHP Startup: %s INI setting is deprecated", name);
    else if (!assertions_of(vm)->is_setting_option)
        builtin_error(vm, E_DEPRECATED, "%s INI setting is deprecated", name);
    return true;
}

static bool text_is_true(const String *text)
{
    return string_is_ignoring_case(text, "on") || string_is_ignoring_case(text, "yes") ||
           string_is_ignoring_case(text, "true") || strtol(text->bytes, NULL, 10) != 0;
}

/* Each is deprecated unless it has its default. */
#define ASSERT_SWITCH(option, initial) \
    static bool change_##option(Vm *vm, const String *value, bool at_run_time) \
    { \
        return text_is_true(value) == (initial) || report_deprecated_setting(vm, "assert." #option, at_run_time); \
    } \
    SETTING(assert_##option, "assert." #option, #initial, SETTING_ALL, change_##option)

ASSERT_SWITCH(active, 1);
ASSERT_SWITCH(bail, 0);
ASSERT_SWITCH(warning, 1);

static bool change_callback(Vm *vm, const String *value, bool at_run_time)
{
    bool is_set = value && value->length;

    value_replace(vm, &assertions_of(vm)->callback,
                  is_set ? value_bytes(vm, value->bytes, value->length) : value_undefined());
    return !is_set || report_deprecated_setting(vm, "assert.callback", at_run_time);
}

SETTING(assert_callback, "assert.callback", NULL, SETTING_ALL, change_callback);
ASSERT_SWITCH(exception, 1); /* last, as their deprecations come in this order */

static void call_callback(Vm *vm, const Value *description)
{
    Location location = vm_location(vm);
    Value callback = value_retain(&assertions_of(vm)->callback);
    Value arguments[] = {value_string(location.path ? location.path : string_empty()), value_int(location.line),
                         value_null(), *description};

    call_value(vm, &callback, value_is_null(description) ? 3 : 4, arguments, NULL);
    value_release(vm, &callback);
}

BUILTIN(assert, "mixed $assertion, Throwable|string|null $description = null: bool")
{
    const char *description = value_is_string(&args[1]) ? args[1].string->bytes : NULL;

    if (value_to_bool(vm, &args[0]) || !setting_bool(vm, &setting_assert_active))
        return give(result, value_bool(true));
    if (value_is_object(&args[1]))
        return throw_object(vm, object_retain(args[1].object));
    if (!value_is_undefined(&assertions_of(vm)->callback))
        call_callback(vm, &args[1]);
    if (setting_bool(vm, &setting_assert_exception) && vm->dialect != DIALECT_PHP5)
        throw_exception(vm, CLASS(AssertionError), E_ERROR, "%s", description ? description : "assert(false)");
    else if (setting_bool(vm, &setting_assert_warning))
        builtin_warning(vm, "%s failed", description ? description : "Assertion");
    if (!setting_bool(vm, &setting_assert_bail))
        return give(result, value_bool(false));
    if (vm->exception)
        exception_report(vm, exception_take(vm), E_WARNING);
    return throw_unwinding(vm, UNWINDING_EXIT);
}

static bool exchange_callback(Vm *vm, const Value *callback, Value *result)
{
    Value *current = &assertions_of(vm)->callback;

    if (!value_is_undefined(current))
        give(result, value_retain(current));
    if (!value_is_undefined(callback))
        value_replace(vm, current, value_is_null(callback) ? value_undefined() : value_retain(callback));
    return true;
}

BUILTIN_WITH(assert_options, "#[Deprecated(since: '8.3')]", "int $option, mixed $value = UNKNOWN: mixed")
{
    static const Setting *const switches[] = {
        [OPTION_ACTIVE] = &setting_assert_active,
        [OPTION_BAIL] = &setting_assert_bail,
        [OPTION_WARNING] = &setting_assert_warning,
        [OPTION_EXCEPTION] = &setting_assert_exception,
    };
    int64_t option = args[0].integer;

    if (option < OPTION_ACTIVE || option > OPTION_EXCEPTION)
        return throw_argument_value(vm, 1, "must be an ASSERT_* constant");
    if (option == OPTION_CALLBACK)
        return exchange_callback(vm, &args[1], result);
    give(result, value_int(setting_bool(vm, switches[option])));
    if (value_is_undefined(&args[1]))
        return true;
    String *text = value_to_string(vm, &args[1]);
    if (!text)
        return false;
    assertions_of(vm)->is_setting_option = true;
    setting_change(vm, switches[option], text);
    assertions_of(vm)->is_setting_option = false;
    string_release(vm, text);
    return true;
}
