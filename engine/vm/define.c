/* define.c: declares global constants. */
#include "vm/link.h"

static bool is_reserved(const String *name)
{
    return string_is(name, "__COMPILER_HALT_OFFSET__") || string_is_ignoring_case(name, "true") ||
           string_is_ignoring_case(name, "false") || string_is_ignoring_case(name, "null");
}

/* PHP shows the name as it is looked up: with its namespace in lowercase. */
static void warn_of_redefinition(Vm *vm, const String *name)
{
    const char *separator = memrchr(name->bytes, '\\', name->length);
    int namespace_length = separator ? (int)(separator - name->bytes) : 0;
    String *lowercase = string_to_lower(vm, name);

    raise_warning(vm, "Constant %.*s%s already defined, this will be an error in PHP 9", namespace_length,
                  lowercase->bytes, name->bytes + namespace_length);
    string_release(vm, lowercase);
}

Constant *constant_define(Vm *vm, String *name, Value value)
{
    Constant *constant = vm_allocate(vm, sizeof(Constant));

    *constant = (Constant){.value = value, .name = name};
    if (!is_reserved(name) && symbol_declare(vm, SYMBOL_CONSTANT, name, constant)) {
        string_retain(name);
        return constant;
    }
    vm_free(vm, constant, sizeof(Constant));
    warn_of_redefinition(vm, name);
    value_release(vm, &value);
    return NULL;
}
