/* variables.c: extract() and compact(), which move values between an array and the caller's variables. */
#include "vm/variables.h"
#include "base/ascii.h"
#include "lib/standard/array/elements.h"
#include "lib/standard/dump/ancestry.h"

typedef enum Extraction {
    EXTR_OVERWRITE,
    EXTR_SKIP,
    EXTR_PREFIX_SAME,
    EXTR_PREFIX_ALL,
    EXTR_PREFIX_INVALID,
    EXTR_PREFIX_IF_EXISTS,
    EXTR_IF_EXISTS,
} Extraction;

#define EXTR_REFS 256 /* beside any of them */

CONSTANT_INT(EXTR_OVERWRITE, EXTR_OVERWRITE);
CONSTANT_INT(EXTR_SKIP, EXTR_SKIP);
CONSTANT_INT(EXTR_PREFIX_SAME, EXTR_PREFIX_SAME);
CONSTANT_INT(EXTR_PREFIX_ALL, EXTR_PREFIX_ALL);
CONSTANT_INT(EXTR_PREFIX_INVALID, EXTR_PREFIX_INVALID);
CONSTANT_INT(EXTR_PREFIX_IF_EXISTS, EXTR_PREFIX_IF_EXISTS);
CONSTANT_INT(EXTR_IF_EXISTS, EXTR_IF_EXISTS);
CONSTANT_INT(EXTR_REFS, EXTR_REFS);

static Variables *caller_variables(Vm *vm)
{
    if (!forbid_dynamic_call(vm))
        return NULL;
    Frame *frame = vm_script_frame(vm);
    return frame ? variables_of_frame(vm, frame) : variables_global(vm);
}

#define MAY_BE_IN_NAME(byte) \
    ((byte) == '_' || (byte) >= 0x80 || ((byte) >= '0' && (byte) <= '9') || \
     (((byte) | 0x20) >= 'a' && ((byte) | 0x20) <= 'z'))

static bool is_identifier(const String *name)
{
    static const bool may_be_in_name[256] = {BYTE_TABLE(MAY_BE_IN_NAME)};
    const char *at = name->bytes;

    while (may_be_in_name[(uint8_t)*at])
        at++;
    return at == name->bytes + name->length && name->length > 0 && !ascii_is_digit(name->bytes[0]);
}

typedef enum Naming {
    NAMING_NONE,
    NAMING_PLAIN,
    NAMING_PREFIXED,
} Naming;

static bool is_taken(Variables *variables, const String *name)
{
    return string_is(name, "this") || variables_find(variables, name);
}

static Naming naming_of(Variables *variables, Extraction kind, const String *name)
{
    if (!name)
        return kind == EXTR_PREFIX_ALL || kind == EXTR_PREFIX_INVALID ? NAMING_PREFIXED : NAMING_NONE;
    switch (kind) {
    case EXTR_OVERWRITE:
        break;
    case EXTR_SKIP:
        return is_taken(variables, name) ? NAMING_NONE : NAMING_PLAIN;
    case EXTR_PREFIX_SAME:
        return is_taken(variables, name) ? NAMING_PREFIXED : NAMING_PLAIN;
    case EXTR_PREFIX_ALL:
        return name->length ? NAMING_PREFIXED : NAMING_NONE;
    case EXTR_PREFIX_INVALID:
        return string_is(name, "this") || !is_identifier(name) ? NAMING_PREFIXED : NAMING_PLAIN;
    case EXTR_PREFIX_IF_EXISTS:
        return variables_find(variables, name) ? NAMING_PREFIXED : NAMING_NONE;
    case EXTR_IF_EXISTS:
        return variables_find(variables, name) ? NAMING_PLAIN : NAMING_NONE;
    }
    return NAMING_PLAIN;
}

static String *prefixed_name(Vm *vm, const String *prefix, ArrayKey key)
{
    Buffer name = buffer_new(vm);
    buffer_append_string(&name, prefix);
    buffer_append_byte(&name, '_');
    key.string ? buffer_append_string(&name, key.string) : buffer_append_int(&name, key.index);
    return buffer_finish(&name);
}

/* Returns whether it set the variable. A value that is a reference is bound if `binds`. */
static bool set_variable(Vm *vm, Variables *variables, const String *name, const Value *value, bool binds)
{
    if (!is_identifier(name))
        return false;
    if (string_is(name, "this"))
        return throw_error(vm, "Cannot re-assign $this");
    Value *place = variables_place(vm, variables, name);
    if (!binds && !value_is_undefined(place))
        return value_assign(vm, place, value_copy(value), NULL);
    value_replace(vm, place, binds ? value_retain(value) : value_copy(value));
    return true;
}

BUILTIN(extract, "#[PreferReference] array &$array, int $flags = EXTR_OVERWRITE, string $prefix = \"\": int")
{
    int64_t kind = args[1].integer & ~EXTR_REFS, count = 0;
    bool binds = args[1].integer & EXTR_REFS;
    const String *prefix = args[2].string;
    if (kind < EXTR_OVERWRITE || kind > EXTR_IF_EXISTS)
        return throw_argument_value(vm, 2, "must be a valid extract type");
    if (kind > EXTR_SKIP && kind <= EXTR_PREFIX_IF_EXISTS && argument_count(vm) < 3)
        return throw_argument_value(vm, 3, "is required when using this extract type");
    if (prefix->length && !is_identifier(prefix))
        return throw_argument_value(vm, 3, "must be a valid identifier");
    Variables *variables = caller_variables(vm);
    if (!variables || !check_still_array(vm, args))
        return false;

    Array *array = array_retain(binds ? *argument_array(vm, args) : value_target(args)->array);
    if (kind <= EXTR_SKIP && array_has_only_names(array))
        variables_reserve(vm, variables, array->count);
    if (binds)
        ARRAY_FOREACH (array, entry)
            value_make_reference(vm, entry.value);
    ARRAY_FOREACH (array, entry) {
        Naming naming = naming_of(variables, kind, entry.key.string);
        if (naming == NAMING_PLAIN) {
            count += set_variable(vm, variables, entry.key.string, entry.value, binds);
        } else if (naming == NAMING_PREFIXED) {
            String *name = prefixed_name(vm, prefix, entry.key);
            count += set_variable(vm, variables, name, entry.value, binds);
            string_release(vm, name);
        }
        if (vm->exception)
            break;
    }
    array_release(vm, array);
    return !vm->exception && give(result, value_int(count));
}

typedef struct Compaction {
    Variables *variables;
    Array *values;
    uint32_t argument_number;
} Compaction;

static void compact_name(Vm *vm, Compaction *compaction, const String *name)
{
    vm_check_time(vm);
    const Value *variable = variables_find(compaction->variables, name);
    if (variable) {
        array_set(vm, &compaction->values, array_key_string(name), value_copy(variable));
    } else if (!string_is(name, "this")) {
        builtin_warning(vm, "Undefined variable $%s", name->bytes);
    } else {
        const Frame *frame = vm_script_frame(vm);
        if (frame && frame_this(frame))
            array_set(vm, &compaction->values, array_key_name(name), value_object(object_retain(frame->this)));
    }
}

static void compact_names(Vm *vm, Compaction *compaction, const Value *argument, const Ancestry *outer)
{
    Value names = value_copy(argument);
    if (value_is_string(&names)) {
        compact_name(vm, compaction, names.string);
    } else if (!value_is_array(&names)) {
        builtin_warning(vm, "Argument #%u must be string or array of strings, %s given", compaction->argument_number,
                        value_describe(&names));
    } else if (value_is_reference(argument) && ancestry_includes(outer, names.array)) {
        throw_error(vm, "Recursion detected");
    } else if (vm_check_stack(vm)) {
        ARRAY_FOREACH (names.array, entry)
            if (!vm->exception)
                compact_names(vm, compaction, entry.value, &(Ancestry){names.array, outer});
    }
    value_release(vm, &names);
}

BUILTIN(compact, "$var_name, ...$var_names: array")
{
    Compaction compaction = {.variables = caller_variables(vm)};
    if (!compaction.variables)
        return false;
    compaction.values = array_new_hash(vm, argument_count(vm));
    while (compaction.argument_number < argument_count(vm) && !vm->exception)
        compact_names(vm, &compaction, &args[compaction.argument_number++], NULL);
    return give_array(vm, result, compaction.values);
}
