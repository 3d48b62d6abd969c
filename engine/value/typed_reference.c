/* typed_reference.c: references that typed properties hold, and the assignments that must respect them. */
#include "value/operators.h"
#include "value/property_access.h"
#include "value/type_text.h"

static size_t sources_size(uint32_t capacity)
{
    return sizeof(TypeSources) + capacity * sizeof(const Property *);
}

void reference_add_source(Vm *vm, Reference *reference, const Property *property)
{
    TypeSources *sources = reference->sources;

    if (!sources) {
        sources = vm_allocate(vm, sources_size(1));
        *sources = (TypeSources){.capacity = 1};
    } else if (sources->count == sources->capacity) {
        sources = heap_resize(&vm->heap, sources, sources_size(sources->capacity), sources_size(sources->capacity * 2));
        sources->capacity *= 2;
    }
    sources->properties[sources->count++] = property;
    reference->sources = sources;
}

void reference_remove_source(Vm *vm, Reference *reference, const Property *property)
{
    TypeSources *sources = reference->sources;

    for (uint32_t at = sources ? sources->count : 0; at-- > 0;) {
        if (sources->properties[at] != property)
            continue;
        sources->properties[at] = sources->properties[--sources->count];
        if (sources->count == 0) {
            vm_free(vm, sources, sources_size(sources->capacity));
            reference->sources = NULL;
        }
        return;
    }
}

/* Gives `converted`, owned, what the property would make of `value`; undefined if it takes the value as it is. */
static bool convert_for_source(Vm *vm, const Property *property, const Value *value, bool strict, Value *converted)
{
    *converted = value_undefined();
    if (type_accepts(vm, &property->type, value, property->owner, NULL))
        return true;
    *converted = value_retain(value);
    if (type_coerce_scalar(vm, property->type.mask, converted, strict))
        return true;
    value_replace(vm, converted, value_undefined());
    return !vm->exception && throw_type_error(vm, "Cannot assign %s to reference held by property %s",
                                              value_describe(value), property_label(vm, property));
}

static bool conversions_agree(Vm *vm, const Value *left, const Value *right)
{
    return left->type == right->type && (value_is_undefined(left) || value_is_identical(vm, left, right));
}

bool type_check_reference(Vm *vm, Reference *reference, Value *value, bool strict)
{
    if (!reference->sources)
        return true;
    const Property *first = reference->sources->properties[0];
    Value agreed;
    bool is_accepted = convert_for_source(vm, first, value, strict, &agreed);

    for (uint32_t i = 1; is_accepted && reference->sources && i < reference->sources->count; i++) {
        const Property *other = reference->sources->properties[i];
        Value converted;
        if (other == first)
            continue;
        is_accepted = convert_for_source(vm, other, value, strict, &converted);
        if (is_accepted && !conversions_agree(vm, &agreed, &converted))
            is_accepted = throw_type_error(vm,
                                           "Cannot assign %s to reference held by property %s and property %s, as this "
                                           "would result in an inconsistent type conversion",
                                           value_describe(value), property_label(vm, first), property_label(vm, other));
        value_release(vm, &converted);
    }
    if (is_accepted && !value_is_undefined(&agreed))
        value_replace(vm, value, agreed);
    else
        value_release(vm, &agreed);
    return is_accepted;
}

static NOINLINE bool assign_typed(Vm *vm, Reference *reference, Value value, Value *result)
{
    reference->header.count++;
    bool is_accepted = type_check_reference(vm, reference, &value, vm_is_strict(vm));
    if (result)
        value_store(result, is_accepted ? value_retain(&value) : value_null());
    if (is_accepted)
        value_replace(vm, &reference->value, value);
    else
        value_release(vm, &value);
    counted_release(vm, &reference->header);
    return is_accepted && !vm->exception;
}

bool value_assign(Vm *vm, Value *variable, Value value, Value *result)
{
    if (value_is_reference(variable)) {
        if (UNLIKELY(variable->reference->sources))
            return assign_typed(vm, variable->reference, value, result);
        variable = &variable->reference->value;
    }
    if (result)
        value_store(result, value_retain(&value));
    value_replace(vm, variable, value);
    return !vm->exception;
}

bool reference_fits_property(Vm *vm, const Reference *reference, const Property *property, bool strict)
{
    const Value *value = &reference->value;

    if (type_accepts(vm, &property->type, value, property->owner, NULL))
        return true;
    const Property *holder = reference->sources->properties[0];
    const char *type_name = value_type_name(value);
    Value copy = value_retain(value);
    if (type_check_property(vm, property, &copy, strict))
        throw_type_error(vm, "Reference with value of type %s held by property %s is not compatible with property %s",
                         type_name, property_label(vm, holder), property_label(vm, property));
    value_release(vm, &copy);
    return false;
}

bool value_bind(Vm *vm, Value *slot, const Property *property, Reference *reference)
{
    Value bound = value_reference(reference);

    reference->header.count++;
    if (property && type_is_declared(&property->type)) {
        bool strict = vm_is_strict(vm);
        if (reference->sources ? !reference_fits_property(vm, reference, property, strict)
                               : !type_check_property(vm, property, &bound, strict)) {
            value_release(vm, &bound);
            return false;
        }
        reference_add_source(vm, reference, property);
        if (value_is_reference(slot))
            reference_remove_source(vm, slot->reference, property);
    }
    value_replace(vm, slot, bound);
    return !vm->exception;
}
