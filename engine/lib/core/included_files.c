/* included_files.c: what a script can learn and change about `include`. */
#include "lib/builtin.h"
#include "vm/include_path.h"

BUILTIN(get_included_files, ": array")
{
    const Array *files = included_files(vm);
    Array *list = array_new(vm, files->count);
    ARRAY_FOREACH (files, entry)
        array_push(vm, list, array_key_value(entry.key));
    return give(result, value_array(list));
}

BUILTIN_ALIAS(get_required_files, "get_required_files", get_included_files, "", ": array");
