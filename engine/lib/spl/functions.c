/* functions.c: SPL's functions on traversals and on the identity of objects. */
#include "cache/builtins.h"
#include "lib/builtin.h"
#include "vm/iteration.h"

BUILTIN(spl_object_id, "object $object: int")
{
    return give(result, value_int(args[0].object->handle));
}

BUILTIN(spl_object_hash, "object $object: string")
{
    String *hash = string_allocate(vm, 32);
    char *digit = (char *)memset(hash->bytes, '0', hash->length) + 15;

    for (uint32_t handle = args[0].object->handle; handle; handle /= 16)
        *digit-- = "0123456789abcdef"[handle % 16];
    return give(result, value_string(hash));
}

/* Takes `key` and `value`. */
static bool add_entry(Vm *vm, Array **array, Value key, Value value)
{
    ArrayKey converted;

    if (value_is_int(&key) && array_is_packed(*array) && key.integer == (*array)->used)
        array_push(vm, *array, value);
    else if (value_to_key(vm, &key, KEY_FOR_ACCESS, &converted))
        array_set(vm, array, converted, value);
    else
        value_release(vm, &value);
    value_release(vm, &key);
    return !vm->exception;
}

BUILTIN(iterator_to_array, "Traversable|array $iterator, bool $preserve_keys = true: array")
{
    bool keeps_keys = value_is_true(&args[1]);
    Iterator iterator;
    Value key, value;

    if (value_is_array(&args[0]) && keeps_keys)
        return give(result, value_retain(&args[0]));
    if (!iterator_open(vm, &iterator, &args[0], false))
        return false;
    Array *array = array_new(vm, 0);
    while (iterator_step(vm, &iterator, keeps_keys ? &key : NULL, &value)) {
        if (!keeps_keys)
            array_push(vm, array, value);
        else if (!add_entry(vm, &array, key, value))
            break;
    }
    iterator_close(vm, &iterator);
    return give(result, value_array(array));
}

BUILTIN(iterator_count, "Traversable|array $iterator: int")
{
    Iterator iterator;
    int64_t count = 0;

    if (value_is_array(&args[0]))
        return give(result, value_int(args[0].array->count));
    if (!iterator_open(vm, &iterator, &args[0], false))
        return false;
    while (iterator_step(vm, &iterator, NULL, NULL))
        count++;
    iterator_close(vm, &iterator);
    return give(result, value_int(count));
}

BUILTIN(iterator_apply, "Traversable $iterator, callable $callback, ?array $args = null: int")
{
    Callable callee;
    Iterator iterator;
    int64_t count = 0;

    if (!argument_callable(vm, 2, &callee) || !iterator_open(vm, &iterator, &args[0], false))
        return false;
    const Array *arguments = value_is_array(&args[2]) ? args[2].array : NULL;
    for (bool goes_on = true; goes_on && iterator_step(vm, &iterator, NULL, NULL); count++) {
        Value answer;
        goes_on = call_function_with(vm, &callee, 0, NULL, arguments, false, &answer) && value_to_bool(vm, &answer);
        value_release(vm, &answer);
    }
    iterator_close(vm, &iterator);
    return give(result, value_int(count));
}

EXTENSION(SPL);

BUILTIN(spl_classes, ": array")
{
    Array *classes = builtins_list(vm, SYMBOL_CLASS, "SPL"), *names = array_new_hash(vm, 0);

    ARRAY_FOREACH (classes, entry) {
        const Class *class = entry.value->pointer;

        array_set(vm, &names, array_key_name(class->name.text), value_string(class->name.text));
    }
    array_release(vm, classes);
    return give(result, value_array(names));
}
