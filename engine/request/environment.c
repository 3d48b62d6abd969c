/* environment.c: the request's view of the environment. The process's own is only ever read. */
#include "request/request.h"
#include "value/array.h"
#include <stdlib.h>
#include <unistd.h>

typedef struct Environment {
    Array *changes; /* a string, or null for what was removed, by name; NULL at first */
} Environment;

REQUEST_STATE(Environment, environment_of)

void request_putenv(Vm *vm, const String *name, const String *value)
{
    Environment *environment = environment_of(vm);

    if (!environment->changes)
        environment->changes = array_new_hash(vm, 0);
    array_set(vm, &environment->changes, array_key_name(name),
              value ? value_string(string_retain(value)) : value_null());
}

const char *request_getenv(Vm *vm, const char *name, bool is_local)
{
    const PhtmlRequest *input = vm->request->input;
    const Array *changes = environment_of(vm)->changes;

    /* As on mod_php, SetEnv wins over putenv(). */
    if (!is_local && vm->engine->options.interface == PHTML_APACHE) {
        const char *servers = apr_table_get(input->host->variables(input->context), name);
        if (servers)
            return servers;
    }
    const Value *changed = changes ? array_find_bytes(changes, name, strlen(name)) : NULL;
    if (changed)
        return value_is_string(changed) ? changed->string->bytes : NULL;
    return getenv(name);
}

Array *request_environment(Vm *vm)
{
    const Array *changes = environment_of(vm)->changes;
    Array *all = array_new_hash(vm, 0);

    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (!equals || equals == *entry)
            continue;
        String *name = string_new(vm, *entry, (size_t)(equals - *entry));
        array_set(vm, &all, array_key_string(name), value_text(vm, equals + 1));
        string_release(vm, name);
    }
    ARRAY_FOREACH (changes ? changes : array_empty(), entry) {
        if (value_is_string(entry.value))
            array_set(vm, &all, array_key_string(entry.key.string), value_retain(entry.value));
        else
            array_remove(vm, &all, array_key_string(entry.key.string));
    }
    return all;
}
