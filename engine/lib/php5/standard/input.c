/* input.c: the built-ins around magic quotes and variables from a request. */
#include "request/php5/input.h"
#include "lib/php5/builtin.h"
#include "request/form.h"
#include "site/configuration.h"
#include "vm/variables.h"

EXTERN_SETTING(include_path);

BUILTIN(get_magic_quotes_gpc, "")
{
    return give(result, setting_bool(vm, &setting_magic_quotes_gpc) ? value_int(1) : value_bool(false));
}

BUILTIN(get_magic_quotes_runtime, "")
{
    return give(result, value_bool(false));
}

PHP5_DEPRECATED(set_magic_quotes_runtime, "bool $new_setting: bool")
{
    if (value_is_true(args))
        return GIVE_WARNING("magic_quotes_runtime is not supported anymore");
    return give(result, value_bool(true));
}
BUILTIN_ALIAS(magic_quotes_runtime, "magic_quotes_runtime", set_magic_quotes_runtime, "#[Deprecated]",
              "bool $new_setting: bool");

BUILTIN(import_request_variables, "string $types, string $prefix = \"\": bool")
{
    if (argument_count(vm) < 2 && !builtin_error(vm, E_NOTICE, "No prefix specified - possible security hazard"))
        return false;
    php5_import_variables(vm, args[0].string->bytes, args[1].string->bytes);
    return give(result, value_bool(true));
}

PHP5_VARIANT(parse_str, "string $string, &$result = null: void")
{
    const char *query = args[0].string->bytes;
    Array *fields = php5_quote_fields(vm, form_parse(vm, query, strlen(query), FORM_SCRIPT));

    if (value_is_reference(&args[1]))
        return argument_assign(vm, &args[1], value_array(fields));
    Variables *variables = forbid_dynamic_call(vm) ? variables_of_frame(vm, vm_script_frame(vm)) : NULL;
    ARRAY_FOREACH (fields, field) {
        if (!vm->exception && field.key.string && php5_may_register(field.key.string))
            value_assign(vm, variables_place(vm, variables, field.key.string), value_retain(field.value), NULL);
    }
    array_release(vm, fields);
    return !vm->exception;
}

BUILTIN(restore_include_path, ": void")
{
    setting_restore(vm, &setting_include_path);
    return true;
}
