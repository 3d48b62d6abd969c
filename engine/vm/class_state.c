/* class_state.c: a request's static properties, computed constants, computed defaults and enum cases. */
#include "vm/class_state.h"

typedef struct ClassState {
    Value *defaults;       /* where some are computed; else NULL */
    Array *cases_by_value; /* a backed enum's, once it is evaluated */
    bool is_evaluated;
    Value values[]; /* its own static properties, then its own constants; undefined until computed */
} ClassState;

static ClassState *state_new(Vm *vm, const Class *class)
{
    size_t count = (size_t) class->own_static_count + class->own_constant_count;
    ClassState *state = heap_allocate_zeroed(&vm->heap, sizeof(ClassState) + count * sizeof(Value));

    state->is_evaluated = !(class->flags & CLASS_NEEDS_EVALUATION);
    if (class->own_static_count) {
        ARRAY_FOREACH (class->properties, entry) {
            const Property *property = entry.value->pointer;
            if (property->owner == class && (property->flags & MODIFIER_STATIC))
                state->values[property->slot] = property_literal_default(property);
        }
    }
    symbol_set_state(vm, class->state_symbol, state);
    return state;
}

static inline ClassState *state_of(Vm *vm, const Class *class)
{
    ClassState *state = vm->symbols[class->state_symbol];
    return LIKELY(state) ? state : state_new(vm, class);
}

/* Takes `value`. Computing it may have run an autoloader that filled the slot already, and the first value stands. */
static void fill_slot(Vm *vm, Value *slot, Value value)
{
    if (value_is_undefined(slot))
        value_store(slot, value);
    else
        value_release(vm, &value);
}

static bool check_constant_type(Vm *vm, const ClassConstant *constant, Value *value)
{
    const Type *type = &constant->type;

    if (type_accepts(vm, type, value, constant->owner, constant->owner) ||
        type_coerce_scalar(vm, type->mask, value, true))
        return true;

    Buffer text = buffer_new(vm);
    type_append(&text, type, NULL);
    throw_type_error(vm, "Cannot assign %s to class constant %s::%s of type %s", value_type_name(value),
                     class_name(constant->owner), constant->name->bytes, buffer_text(&text));
    buffer_free(&text);
    return false;
}

/* Takes `backing`, which is undefined in a pure enum. */
static Value case_new(Vm *vm, const ClassConstant *constant, Value backing)
{
    Object *object = object_allocate(vm, constant->owner, constant->owner->defaults);

    value_store(&object->slots[ENUM_SLOT_NAME], value_string(constant->name));
    if (constant->owner->backing_type)
        value_store(&object->slots[ENUM_SLOT_VALUE], backing);
    return value_object(object);
}

static bool compute_constant(Vm *vm, const ClassConstant *constant, Value *slot)
{
    Value value = constant->initial.value;

    if (constant->initial.thunk && !initializer_evaluate(vm, &constant->initial, constant->owner, &value))
        return false;
    if (constant->flags & MEMBER_ENUM_CASE) {
        value = case_new(vm, constant, value);
    } else if (!check_constant_type(vm, constant, &value)) {
        value_release(vm, &value);
        return false;
    }
    fill_slot(vm, slot, value);
    return true;
}

static bool is_literal(const ClassConstant *constant)
{
    return !constant->initial.thunk && !(constant->flags & MEMBER_ENUM_CASE);
}

static Value *constant_slot(Vm *vm, const ClassConstant *constant)
{
    return &state_of(vm, constant->owner)->values[constant->owner->own_static_count + constant->slot];
}

const Value *class_constant_value(Vm *vm, const ClassConstant *constant)
{
    if (is_literal(constant))
        return &constant->initial.value;

    Value *slot = constant_slot(vm, constant);
    return !value_is_undefined(slot) || compute_constant(vm, constant, slot) ? slot : NULL;
}

/* While a slot is undefined, its payload says whether it is being computed. */
const Value *class_constant_value_nested(Vm *vm, const ClassConstant *constant, const char *class_text)
{
    if (is_literal(constant))
        return &constant->initial.value;

    Value *slot = constant_slot(vm, constant);
    if (!value_is_undefined(slot))
        return slot;
    if (slot->integer) {
        throw_error(vm, "Cannot declare self-referencing constant %s::%s", class_text, constant->name->bytes);
        return NULL;
    }
    slot->integer = true;
    if (compute_constant(vm, constant, slot))
        return slot;
    if (value_is_undefined(slot))
        slot->integer = false;
    return NULL;
}

bool property_default(Vm *vm, const Property *property, Value *value)
{
    *value = property_literal_default(property);
    return !property->initial.thunk || initializer_evaluate(vm, &property->initial, property->owner, value);
}

const Value *property_computed_default(const Vm *vm, const Property *property)
{
    const ClassState *state = vm->symbols[property->owner->state_symbol];

    return property->initial.thunk && property_needs_slot(property) && state && state->is_evaluated && state->defaults
               ? &state->defaults[property->slot]
               : NULL;
}

static bool compute_default(Vm *vm, const Property *property, Value *slot)
{
    Value value;

    if (!property->initial.thunk || !value_is_undefined(slot))
        return true;
    if (!initializer_evaluate(vm, &property->initial, property->owner, &value))
        return false;
    if (type_is_declared(&property->type) && !type_check_property(vm, property, &value, true)) {
        value_release(vm, &value);
        return false;
    }
    fill_slot(vm, slot, value);
    return true;
}

static bool compute_defaults(Vm *vm, const Class *class, ClassState *state)
{
    for (uint32_t slot = 0; slot < class->slot_count; slot++) {
        if (!class->slots[slot]->initial.thunk)
            continue;
        if (!state->defaults) {
            size_t size = class->slot_count * sizeof(Value);
            state->defaults = memcpy(vm_allocate(vm, size), class->defaults, size);
        }
        if (!compute_default(vm, class->slots[slot], &state->defaults[slot]))
            return false;
    }
    return true;
}

static bool compute_statics(Vm *vm, const Class *class, ClassState *state)
{
    if (!class->own_static_count)
        return true;
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        if (property->owner == class && (property->flags & MODIFIER_STATIC) &&
            !compute_default(vm, property, &state->values[property->slot]))
            return false;
    }
    return true;
}

static bool index_case(Vm *vm, Array **cases, const Value *object)
{
    const Class *class = object->object->class;
    const Value *slots = object->object->slots, *backing = &slots[ENUM_SLOT_VALUE];

    if (backing->type != class->backing_type)
        return throw_type_error(vm, "Enum case type %s does not match enum backing type %s", value_type_name(backing),
                                class->backing_type == TYPE_INT ? "int" : "string");

    ArrayKey key = value_is_int(backing) ? array_key_int(backing->integer) : array_key_name(backing->string);
    Value *place = array_find_or_add(vm, cases, key);
    if (!value_is_null(place))
        return throw_error(vm, "Duplicate value in enum %s for cases %s and %s", class_name(class),
                           place->object->slots[ENUM_SLOT_NAME].string->bytes, slots[ENUM_SLOT_NAME].string->bytes);
    value_store(place, value_retain(object));
    return true;
}

static bool index_cases(Vm *vm, const Class *class, ClassState *state)
{
    if (!class->backing_type || state->cases_by_value)
        return true;

    Array *cases = array_new(vm, class->own_constant_count);
    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;
        if ((constant->flags & MEMBER_ENUM_CASE) && !index_case(vm, &cases, constant_slot(vm, constant))) {
            array_release(vm, cases);
            return false;
        }
    }
    state->cases_by_value = cases;
    return true;
}

static COLD bool evaluate_slowly(Vm *vm, const Class *class, ClassState *state)
{
    if (!vm_check_stack(vm) || (class->parent && !class_evaluate(vm, class->parent)))
        return false;
    ARRAY_FOREACH (class->constants, entry)
        if (!class_constant_value(vm, entry.value->pointer))
            return false;
    state->is_evaluated =
        compute_defaults(vm, class, state) && compute_statics(vm, class, state) && index_cases(vm, class, state);
    return state->is_evaluated;
}

static inline ClassState *evaluated_state(Vm *vm, const Class *class)
{
    ClassState *state = state_of(vm, class);
    return LIKELY(state->is_evaluated) || evaluate_slowly(vm, class, state) ? state : NULL;
}

bool class_evaluate(Vm *vm, const Class *class)
{
    return !(class->flags & CLASS_NEEDS_EVALUATION) || evaluated_state(vm, class);
}

const Value *class_defaults(Vm *vm, const Class *class)
{
    if (!(class->flags & CLASS_NEEDS_EVALUATION))
        return class->defaults;

    const ClassState *state = evaluated_state(vm, class);
    return !state ? NULL : state->defaults ? state->defaults : class->defaults;
}

Value *class_static_slot(Vm *vm, const Property *property)
{
    ClassState *state = evaluated_state(vm, property->owner);
    return state ? &state->values[property->slot] : NULL;
}

const Array *enum_cases_by_value(Vm *vm, const Class *class)
{
    const ClassState *state = evaluated_state(vm, class);
    return !state ? NULL : state->cases_by_value ? state->cases_by_value : array_empty();
}

Object *enum_case(Vm *vm, const Class *class, const char *name)
{
    return class_constant_value(vm, array_find_bytes(class->constants, name, strlen(name))->pointer)->object;
}
