/* include_path.c: the include_path setting's own functions. */
#include "vm/include_path.h"
#include "lib/builtin.h"
#include "request/stream.h"
#include "site/gateway.h"

BUILTIN(get_include_path, ": string|false")
{
    return give(result, value_string(string_retain(setting_string(vm, &setting_include_path))));
}

BUILTIN(set_include_path, "string $include_path: string|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    give(result, value_string(string_retain(setting_string(vm, &setting_include_path))));
    if (!setting_change(vm, &setting_include_path, args[0].string))
        value_replace(vm, result, value_bool(false));
    return true;
}

BUILTIN(stream_resolve_include_path, "string $filename: string|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    struct stat status;
    const String *path = include_path_resolve(vm, args[0].string->bytes, &status);
    bool is_visible = path && (stream_scheme_length(path->bytes) || gateway_allows_quietly(vm, path->bytes));
    return give(result, is_visible ? value_string(path) : value_bool(false));
}
