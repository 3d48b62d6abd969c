/* place.c: assigning to a place, and updating it. */
#include "vm/place.h"
#include "compile/opcodes.h"
#include "value/convert.h"
#include "value/operators.h"
#include "vm/join.h"

void place_unpin(Vm *vm, Value *result, Counted *owner)
{
    if (result->type != TYPE_PLACE)
        return;
    vm->place_owner = owner;
    if (!owner)
        return;
    if (owner->count == 1)
        *result = value_is_undefined(result->place) ? value_null() : value_retain(result->place);
    counted_unpin(vm, owner);
}

static const char *type_text(Vm *vm, const Property *property)
{
    Buffer text = buffer_new(vm);

    type_append(&text, &property->type, NULL);
    const char *kept = vm_format(vm, "%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}

bool property_admits_array(Vm *vm, const Property *property, const char *holder)
{
    return property->type.mask & MAY_BE_ARRAY ||
           throw_type_error(vm, "Cannot auto-initialize an array inside %sproperty %s::$%s of type %s", holder,
                            class_name(property->owner), property->name->bytes, type_text(vm, property));
}

static const TypeSources *slot_sources(const Value *slot)
{
    return value_is_reference(slot) ? slot->reference->sources : NULL;
}

bool slot_admits_array(Vm *vm, const Value *slot)
{
    const TypeSources *sources = slot_sources(slot);

    for (uint32_t i = 0; sources && i < sources->count; i++)
        if (!property_admits_array(vm, sources->properties[i], "a reference held by "))
            return false;
    return true;
}

bool value_can_bind(Vm *vm, uint32_t mode, const Value *value)
{
    if (mode & MODE_BINDS && !value_is_reference(value))
        raise_notice(vm, "Only variables should be assigned by reference");
    return value_is_reference(value);
}

bool place_assign(Vm *vm, Value *slot, const Property *property, uint32_t mode, Value value, Value *result)
{
    if (value_can_bind(vm, mode, &value)) {
        bool is_bound = value_bind(vm, slot, property, value.reference);
        if (is_bound && mode & MODE_RESULT)
            *result = value_copy(&value);
        value_release(vm, &value);
        return is_bound;
    }
    if (vm->exception || (property && !type_check_property(vm, property, &value, vm_is_strict(vm)))) {
        value_release(vm, &value);
        return false;
    }
    return value_assign(vm, slot, value, mode & MODE_RESULT ? result : NULL);
}

/* `.=` and `+=` in a loop must not copy what they have built so far. Neither changes the type. */
static bool grow_in_place(Vm *vm, Value *target, Arithmetic operation, const Value *operand)
{
    if (operation == ARITHMETIC_CONCAT && value_is_string(target) && value_is_string(operand)) {
        *target = value_string(string_with(vm, target->string, operand->string));
        return true;
    }
    if (operation != ARITHMETIC_ADD || !value_is_array(target) || !value_is_array(operand))
        return false;
    ARRAY_FOREACH (operand->array, entry)
        if (!array_find(target->array, entry.key))
            array_add_new(vm, value_separate_array(vm, target), entry.key, value_copy_element(entry.value));
    return true;
}

bool value_update(Vm *vm, const Value *old, uint32_t mode, const Value *operand, Value *updated)
{
    if (!arithmetic_apply(vm, (Arithmetic)(mode & MODE_VALUE_MASK), old, operand, updated))
        return false;
    if (vm->exception)
        value_release(vm, updated);
    return !vm->exception;
}

static bool fail_unless_float_fits(Vm *vm, const Property *property, const char *holder, bool is_increment)
{
    return property->type.mask & MAY_BE_FLOAT ||
           throw_type_error(vm, "Cannot %s %sproperty %s::$%s of type %s past its %s value",
                            is_increment ? "increment" : "decrement", holder, class_name(property->owner),
                            property->name->bytes, type_text(vm, property), is_increment ? "maximal" : "minimal");
}

/* An integer that `++` or `--` takes past its limit becomes a float, which a typed property may refuse. */
static bool check_overflow(Vm *vm, const Value *slot, const Property *property, Arithmetic operation)
{
    const Value *old = value_target(slot);
    const TypeSources *sources = slot_sources(slot);
    bool is_increment = operation == ARITHMETIC_INCREMENT;

    if (operation < ARITHMETIC_INCREMENT || !value_is_int(old) ||
        old->integer != (is_increment ? INT64_MAX : INT64_MIN))
        return true;
    for (uint32_t i = 0; sources && i < sources->count; i++)
        if (!fail_unless_float_fits(vm, sources->properties[i], "a reference held by ", is_increment))
            return false;
    return !property || fail_unless_float_fits(vm, property, "", is_increment);
}

static bool update_with(Vm *vm, Value *slot, const Property *property, uint32_t mode, const Value *operand,
                        Value *result)
{
    Arithmetic operation = (Arithmetic)(mode & MODE_VALUE_MASK);

    if (operand && grow_in_place(vm, value_target(slot), operation, operand)) {
        if (mode & MODE_RESULT)
            *result = value_copy(slot);
        return true;
    }
    if (!check_overflow(vm, slot, property, operation))
        return false;

    Value old = value_is_undefined(slot) ? value_null() : value_copy(slot), updated;
    bool is_done = value_update(vm, &old, mode, operand, &updated) &&
                   place_assign(vm, slot, value_is_reference(slot) ? NULL : property,
                                mode & MODE_POSTFIX ? 0 : mode & MODE_RESULT, updated, result);
    if (is_done && mode & MODE_POSTFIX)
        *result = old;
    else
        value_release(vm, &old);
    return is_done;
}

bool place_update(Vm *vm, Value *slot, const Property *property, uint32_t mode, const Value *operand, Value *result)
{
    if ((mode & MODE_VALUE_MASK) != ARITHMETIC_CONCAT || value_is_string(operand) ||
        !value_is_string(value_target(slot)))
        return update_with(vm, slot, property, mode, operand, result);

    String *text = value_to_string(vm, operand);
    if (!text)
        return false;
    Value converted = value_string(text);
    bool is_done = !vm->exception && update_with(vm, slot, property, mode, &converted, result);
    string_release(vm, text);
    return is_done;
}

bool warn_of_undefined_key(Vm *vm, ArrayKey key)
{
    if (key.string)
        return raise_warning(vm, "Undefined array key \"%s\"", key.string->bytes);
    return raise_warning(vm, "Undefined array key %ld", key.index);
}
