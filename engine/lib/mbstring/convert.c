/* convert.c: converting and checking strings, alone or inside arrays and objects. */
#include "lib/mbstring/mbstring.h"
#include "lib/standard/dump/ancestry.h"

typedef struct Conversion {
    Vm *vm;
    const Encoding *to;
    EncodingList from;
} Conversion;

static const Encoding *choose_source(Conversion *conversion, const Value *samples, size_t count, const char *complaint)
{
    Vm *vm = conversion->vm;
    const Encoding *from = conversion->from.count == 1
                               ? conversion->from.items[0]
                               : detect_encoding(vm, samples, count, &conversion->from,
                                                 setting_bool(vm, &setting_mbstring_strict_detection));
    if (!from)
        builtin_warning(vm, "%s", complaint);
    return from;
}

/* Returns an owned string, or undefined after a warning. */
static Value convert_string(Conversion *conversion, const Value *string)
{
    const Encoding *from = choose_source(conversion, string, 1, "Unable to detect character encoding");
    return from ? value_string(convert_counting(conversion->vm, from, conversion->to, string->string))
                : value_undefined();
}

static Value convert_array(Conversion *conversion, const Array *array, const Ancestry *outer);

/* Returns an owned value, or undefined for one to leave out. */
static Value convert_element(Conversion *conversion, const Value *element, const Ancestry *ancestry)
{
    if (value_is_string(element))
        return convert_string(conversion, element);
    if (value_is_array(element))
        return convert_array(conversion, element->array, ancestry);
    if (element->type < TYPE_STRING)
        return value_load(element);
    builtin_warning(conversion->vm, "Object is not supported");
    return value_undefined();
}

static Value convert_array(Conversion *conversion, const Array *array, const Ancestry *outer)
{
    Vm *vm = conversion->vm;
    Array *converted = array_empty();

    if (ancestry_includes(outer, array)) {
        builtin_warning(vm, "Cannot convert recursively referenced values");
        return value_array(converted);
    }
    for (ArrayEntry entry = {0}; !vm->exception && vm_check_stack(vm) && array_next_entry(array, &entry);) {
        Value original = value_copy(entry.value), key = array_key_value(entry.key);
        if (entry.key.string)
            value_replace(vm, &key, convert_string(conversion, &key));
        Value element = convert_element(conversion, &original, &(Ancestry){array, outer});
        ArrayKey new_key = value_is_string(&key) ? array_key_string(key.string) : array_key_int(key.integer);
        if (!value_is_undefined(&key) && !value_is_undefined(&element) && !array_find(converted, new_key))
            array_add_new(vm, &converted, new_key, value_retain(&element));
        value_release(vm, &element);
        value_release(vm, &key);
        value_release(vm, &original);
    }
    return value_array(converted);
}

Value convert_array_from(Vm *vm, const Array *array, const Encoding *from, const Encoding *to)
{
    return convert_array(&(Conversion){vm, to, {{from}, 1}}, array, NULL);
}

BUILTIN(mb_convert_encoding,
        "array|string $string, string $to_encoding, array|string|null $from_encoding = null: array|string|false")
{
    Conversion conversion;

    conversion.vm = vm;
    conversion.to = argument_encoding(vm, 2);
    conversion.from.items[0] = internal_encoding(vm);
    conversion.from.count = 1;
    if (!conversion.to || (!value_is_null(&args[2]) && !argument_encoding_list(vm, 3, &conversion.from)))
        return false;
    Value converted = convert_element(&conversion, &args[0], NULL);
    return give(result, value_is_undefined(&converted) ? value_bool(false) : converted) && !vm->exception;
}

/* A walk over the strings of variables: first to collect them, and then to replace them. It runs no PHP code. */
typedef struct Walk {
    Vm *vm;
    Value *variables; /* the arguments */
    Array *strings;
    Array *converted;          /* the addresses of values, which references and objects can lead to again */
    const Encoding *from, *to; /* NULL while collecting */
} Walk;

static bool walk_value(Walk *walk, Value *slot, const Ancestry *ancestry);

static bool walk_array(Walk *walk, Array **array, const Ancestry *outer)
{
    if (ancestry_includes(outer, *array))
        return false;
    if (walk->to)
        array_separate(walk->vm, array);
    ARRAY_FOREACH (*array, entry)
        if (!walk_value(walk, entry.value, &(Ancestry){*array, outer}))
            return false;
    return true;
}

static bool walk_object(Walk *walk, Object *object, const Ancestry *ancestry)
{
    bool is_finite = !(object->flags & OBJECT_GUARD_OTHER);

    if (!is_finite || object->class->flags & CLASS_ENUM)
        return is_finite;
    object->flags |= OBJECT_GUARD_OTHER;
    for (uint32_t slot = 0; is_finite && slot < object->class->slot_count; slot++)
        is_finite = walk_value(walk, &object->slots[slot], ancestry);
    is_finite = is_finite && (!object->dynamic || walk_array(walk, &object->dynamic, ancestry));
    object->flags &= ~OBJECT_GUARD_OTHER;
    return is_finite;
}

/* Returns false for a value that contains itself, and on failure. */
static bool walk_value(Walk *walk, Value *slot, const Ancestry *ancestry)
{
    Vm *vm = walk->vm;
    Value *value = value_target(slot);

    if (!vm_check_stack(vm))
        return false;
    if (value_is_object(value))
        return walk_object(walk, value->object, ancestry);
    if (value_is_array(value))
        return walk_array(walk, walk->to ? value_separate_array(vm, value) : &value->array, ancestry);
    if (value_is_string(value) && !walk->to)
        array_push(vm, walk->strings, value_retain(value));
    if (!value_is_string(value) || !walk->to || array_find_int(walk->converted, (intptr_t)value))
        return true;

    /* As in PHP, a string inside a variable parts from its other names. A typed property must stay bound. */
    bool parts = slot != value && (slot < walk->variables || slot >= walk->variables + argument_count(vm)) &&
                 !slot->reference->sources;
    Value *target = parts ? slot : value;
    array_find_or_add(vm, &walk->converted, array_key_int((intptr_t)target));
    value_replace(vm, target, value_string(convert_counting(vm, walk->from, walk->to, value->string)));
    return true;
}

static bool walk_variables(Walk *walk)
{
    for (uint32_t i = 2; i < argument_count(walk->vm); i++) {
        if (walk_value(walk, &walk->variables[i], NULL))
            continue;
        if (!walk->vm->exception)
            builtin_warning(walk->vm, "Cannot handle recursive references");
        return false;
    }
    return true;
}

BUILTIN(mb_convert_variables,
        "string $to_encoding, array|string $from_encoding, mixed &$var, mixed &...$vars: string|false")
{
    Conversion conversion = {.vm = vm, .to = argument_encoding(vm, 1)};

    if (!conversion.to || !argument_encoding_list(vm, 2, &conversion.from))
        return false;
    Walk walk = {.vm = vm, .variables = args, .strings = array_new(vm, 0), .converted = array_empty()};
    if (walk_variables(&walk))
        walk.from = choose_source(&conversion, walk.strings->values, walk.strings->count, "Unable to detect encoding");
    array_release(vm, walk.strings);
    walk.to = conversion.to;
    *result = walk.from && walk_variables(&walk) ? value_text(vm, walk.from->name) : value_bool(false);
    array_release(vm, walk.converted);
    return !vm->exception;
}

static bool is_valid(Vm *vm, const Encoding *encoding, const Value *value, const Ancestry *outer)
{
    vm_check_time(vm);
    if (!value_is_array(value))
        return value_is_string(value) ? encoding_accepts(vm, encoding, value->string) : value->type < TYPE_STRING;
    if (ancestry_includes(outer, value->array)) {
        builtin_warning(vm, "Cannot not handle circular references");
        return false;
    }
    if (!vm_check_stack(vm))
        return false;
    ARRAY_FOREACH (value->array, entry)
        if ((entry.key.string && !encoding_accepts(vm, encoding, entry.key.string)) ||
            !is_valid(vm, encoding, value_target(entry.value), &(Ancestry){value->array, outer}))
            return false;
    return true;
}

BUILTIN(mb_check_encoding, "array|string|null $value = null, ?string $encoding = null: bool")
{
    const Encoding *encoding = argument_encoding(vm, 2);

    if (!encoding)
        return false;
    if (!value_is_null(&args[0]))
        return give(result, value_bool(is_valid(vm, encoding, &args[0], NULL))) && !vm->exception;
    *result = value_bool(multibyte_state(vm)->illegal_count == 0);
    return builtin_error(vm, E_DEPRECATED, "Calling mb_check_encoding() without argument is deprecated");
}

BUILTIN(mb_scrub, "string $string, ?string $encoding = null: string")
{
    const Encoding *encoding = argument_encoding(vm, 2);
    return encoding && give(result, value_string(convert_counting(vm, encoding, encoding, args[0].string)));
}
