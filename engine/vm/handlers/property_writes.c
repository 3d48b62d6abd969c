/* property_writes.c: writing to and inside the declared properties that the inline caches know, and dynamic ones. */
#include "value/array_edit.h"
#include "vm/handlers/properties.h"
#include "vm/handlers/updates.h"

/* The object that a written operand leads to or is, or NULL. A temporary that holds one gives up its count at once,
 * unless that is the last. The object is then LENT, and step_load_target() takes a new count of it. */
ALWAYS_INLINE Object *find_written_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (is_this(kind))
        return frame->this;
    if (kind != KIND_T || LIKELY(operand->type == TYPE_PLACE))
        return find_object(frame, KIND_L, find_place(kind, operand));
    if (!value_is_object(operand) || (operand->is_counted && operand->counted->count == 1))
        return NULL;
    operand->counted->count -= operand->is_counted;
    operand->is_counted = false;
    return operand->object;
}

#define IS_LENT(operand) (shape.operand == KIND_T && value_is_object(REGISTER_OF(operand)))

typedef struct Slot {
    Value *value;   /* NULL if the general handler must find it */
    uint32_t types; /* as in an inline cache */
    bool is_dynamic;
} Slot;

ALWAYS_INLINE Slot dynamic_slot(Value *value)
{
    return (Slot){value, MAY_BE_ANY, true};
}

/* A declared property that a literal names is left to the general handler, which notes it. */
static NOINLINE Slot find_uncached(Vm *vm, const Frame *frame, Object *object, const Value *name, bool is_literal)
{
    const Property *property = !is_literal && value_is_string(name) && !is_record(object)
                                   ? inline_cache_learn_property(vm, frame, object->class, name->string, USE_WRITE)
                                   : NULL;

    if (property)
        return (Slot){&object->slots[property->slot], inline_cache_types(property), false};
    return dynamic_slot(object->class->handlers->property_place ? NULL : find_writable_dynamic(object, name));
}

/* Declares `object` and the property's `slot`, or leaves for the general handler. */
#define FIND_SLOT(operand, name) \
    Object *object = find_written_object(frame, shape.operand, REGISTER_OF(operand)); \
    if (!is_this(shape.operand) && UNLIKELY(!object)) \
        GENERAL(); \
    FIND_PROPERTY(operand, name, USE_WRITE); \
    Slot slot = \
        entry ? (Slot){(Value *)((char *)object + entry->offset), entry->type_mask, false} : dynamic_slot(dynamic); \
    if (UNLIKELY(!entry) && (!dynamic || object->dynamic->header.count > 1)) { \
        NEEDS_ROOM(); \
        slot = find_uncached(vm, frame, object, OPERAND(name), shape.name == KIND_K); \
        if (!slot.value) \
            GENERAL(); \
    }

BODY(place_property)
{
    FIND_SLOT(b, c);
    if (!value_is_object(slot.value) && (!takes_writes_inside(slot.value) || slot.types & INLINE_CACHE_READONLY))
        GENERAL();
    RELEASE_STRING(c, OPERAND(c));
    vm->place_owner = slot.is_dynamic ? &object->dynamic->header : &object->header;
    RESULT(value_place(slot.value));
}
MODE_VARIANTS(PLACE_PROPERTY, for_element, place_property, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, LTSP, K)
MODE_VARIANTS(PLACE_PROPERTY, for_property, place_property, MODE_FOR_PROPERTY, MODE_FOR_PROPERTY, T, LTSP, K)

/* Returns the slot's property if that has a type, which a reference in the slot must know of. */
ALWAYS_INLINE const Property *find_typed_property(const Object *object, Slot slot)
{
    const Property *property = slot.is_dynamic ? NULL : object->class->slots[slot.value - object->slots];

    return property && type_is_declared(&property->type) ? property : NULL;
}

/* A property that was once passed to array_pop() or end() stays a reference. */
BODY(refer_to_property)
{
    FIND_SLOT(b, c);
    if (slot.types & INLINE_CACHE_READONLY)
        GENERAL();
    if (!value_is_reference(slot.value)) {
        NEEDS_ROOM();
        if (value_is_undefined(slot.value))
            GENERAL();
        frame->pc = pc;
        Reference *reference = value_make_reference(vm, slot.value);
        const Property *typed = find_typed_property(object, slot);
        if (typed)
            reference_add_source(vm, reference, typed);
    }
    RELEASE_STRING(c, OPERAND(c));
    RESULT(value_retain(slot.value));
}
MODE_VARIANTS(PLACE_PROPERTY, reference, refer_to_property, INTENT_REFERENCE, 0xff, T, LTSP, K)

BODY(place_by_name)
{
    if (shape.mode & (MODE_FOR_ELEMENT | MODE_FOR_PROPERTY))
        return place_property(vm, frame, pc, shape);
    if (shape.mode != INTENT_REFERENCE)
        GENERAL();
    return refer_to_property(vm, frame, pc, shape);
}
BROAD_VARIANT(PLACE_PROPERTY, place_by_name, 0, KIND_T, KIND_R | KIND_S, KIND_R)

ALWAYS_INLINE const Instruction *assign_dynamic(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                                Object *object, const Value *value)
{
    NEEDS_ROOM();
    frame->pc = pc;
    Value *slot = may_add_dynamic(object, OPERAND(b)) ? object_dynamic_place(vm, object, OPERAND(b)->string)
                                                      : find_writable_dynamic(object, OPERAND(b));
    if (!slot && !(shape.mode & MODE_RESULT) && !IS_LENT(a) && shape.b != KIND_T &&
        may_have_accessor(object, OPERAND(b), SPECIAL_SET))
        return write_through_setter(vm, frame, pc, object);
    if (!slot || !MAY_ASSIGN_TO(slot))
        GENERAL();
    RELEASE_STRING(b, OPERAND(b));
    ASSIGN_WITH_RESULT(slot, TAKE(c, value));
}

/* Whether the property has the same type in `$this` as in the class `other`, because both have it from the scope. In a
 * closure, `$this` need not be of the scope's class. */
ALWAYS_INLINE bool is_slot_of_scope(const Frame *frame, uint32_t kind, const InlineCache *entry, const Class *other)
{
    const Class *scope = frame->function->scope;

    return kind == KIND_P ||
           (kind == KIND_S && scope && entry->offset < offsetof(Object, slots) + scope->slot_count * sizeof(Value) &&
            class_is_a(frame->this->class, scope) && class_is_a(other, scope));
}

/* Whether a property that refuses an int is set to it as a float, with nothing else to check or to release. */
ALWAYS_INLINE bool takes_int_as_float(uint32_t types, const Value *slot)
{
    return types & MAY_BE_FLOAT && (slot->word == TYPE_UNDEFINED || (!(types & INLINE_CACHE_READONLY) &&
                                                                     mask_accepts(MAY_BE_FLOAT | MAY_BE_NULL, slot)));
}

/* Adds a stdClass's missing property as null, if that takes no call. */
ALWAYS_INLINE Value *add_to_record(const Object *record, const Value *name)
{
    Array *properties = record->dynamic;

    if (!properties || properties->header.count > 1 || array_is_packed(properties) ||
        properties->used == properties->capacity)
        return NULL;
    Value *added = array_link_name(properties, name->string, name->spare);
    value_store(added, value_null());
    return added;
}

BODY(assign_property)
{
    Value *value = OPERAND(c);
    Object *object = find_written_object(frame, shape.a, REGISTER_OF(a));

    if ((!is_this(shape.a) && UNLIKELY(!object)) || !IS_READABLE(c, value))
        GENERAL();
    FIND_PROPERTY(a, b, USE_WRITE);
    if (IS_ASIDE() && !dynamic && is_record(object))
        dynamic = add_to_record(object, OPERAND(b));
    if (dynamic && object->dynamic->header.count == 1 && MAY_ASSIGN_TO(dynamic))
        ASSIGN_WITH_RESULT(dynamic, TAKE(c, value));
    if (UNLIKELY(!entry))
        return assign_dynamic(vm, frame, pc, shape, object, value);
    Value *slot = (Value *)((char *)object + entry->offset);
    if (UNLIKELY(!mask_accepts(entry->type_mask, value))) {
        if (value_is_int(value) && takes_int_as_float(entry->type_mask, slot))
            ASSIGN_WITH_RESULT(slot, value_float((double)value->integer));
        const InlineCache *accepted =
            value_is_object(value) ? inline_cache_find(vm, frame, type_check_site(pc), value->object->class) : NULL;
        if (!accepted ||
            (accepted->pointer != object->class && !is_slot_of_scope(frame, shape.a, entry, accepted->pointer)))
            GENERAL();
    }
    if (slot->word == TYPE_UNDEFINED)
        ASSIGN_WITH_RESULT(slot, TAKE(c, value));
    if (UNLIKELY(value_is_undefined(slot) || entry->type_mask & INLINE_CACHE_READONLY) || !MAY_ASSIGN_TO(slot))
        GENERAL();
    ASSIGN_WITH_RESULT(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_PROPERTY, plain, assign_property, 0, 0xff, LTSP, K, LTK)
MODE_VARIANTS(ASSIGN_PROPERTY, giving, assign_property, MODE_RESULT, 0xff, LTSP, K, LTK)

BODY(assign_property_by_name)
{
    Value *name = OPERAND(b), *value = OPERAND(c);
    Object *object = find_written_object(frame, shape.a, REGISTER_OF(a));

    if (!object || !value_is_string(name) || !IS_READABLE(c, value))
        GENERAL();
    if (shape.again && FIND_MEMBER(b, USE_WRITE, object->class))
        return assign_property(vm, frame, pc, shape);
    NEEDS_ROOM();
    const Property *property =
        is_record(object) ? NULL : inline_cache_learn_property(vm, frame, object->class, name->string, USE_WRITE);
    if (!property)
        return assign_dynamic(vm, frame, pc, shape, object, value);
    Value *slot = &object->slots[property->slot];
    if (property->flags & MODIFIER_READONLY || !mask_accepts(property->type.mask & MAY_BE_ANY, value) ||
        !mask_accepts(MAY_BE_ANY, slot) || !MAY_ASSIGN_TO(slot))
        GENERAL();
    RELEASE_STRING(b, name);
    ASSIGN_WITH_RESULT(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_PROPERTY, plain, assign_property_by_name, 0, 0xff, LTS, L, LTK)
BROAD_VARIANT(ASSIGN_PROPERTY, assign_property_by_name, MODE_BINDS, KIND_R | KIND_S, KIND_R, KIND_V)

BODY(bind_property)
{
    FIND_SLOT(a, b);
    if (!value_is_reference(REGISTER_OF(c)) || value_is_undefined(slot.value) || find_typed_property(object, slot))
        GENERAL();
    BIND_AND_GO_ON(slot.value);
}
MODE_VARIANTS(ASSIGN_PROPERTY, binding, bind_property, MODE_BINDS, 0xff, LTSP, K, T)

BODY(update_property)
{
    FIND_SLOT(a, b);
    if (slot.types & INLINE_CACHE_READONLY)
        GENERAL();
    if (shape.b == KIND_T)
        return update_slowly(vm, frame, pc, slot.value, slot.types, shape.general);
    return update_variable(vm, frame, pc, shape, slot.value, slot.types);
}
UPDATE_VARIANTS(UPDATE_PROPERTY, update_property, LTSP, K)
STEP_VARIANTS(UPDATE_PROPERTY, update_property, LTSP, K)
SELDOM_UPDATE_VARIANTS(UPDATE_PROPERTY, update_property, LTSP, K)
MODE_VARIANTS(UPDATE_PROPERTY, append, update_property, ARITHMETIC_CONCAT, 0xff, LTSP, K, LTK)
BROAD_VARIANT(UPDATE_PROPERTY, update_property, 0, KIND_R | KIND_S | KIND_P, KIND_V, KIND_V | KIND_N)

BODY(unset_property)
{
    NEEDS_ROOM();
    FIND_SLOT(a, b);
    if (IS_LENT(a) || value_is_undefined(slot.value) || slot.types & INLINE_CACHE_READONLY ||
        object->class->flags & CLASS_HAS_HOOKS || object->class->handlers->unset_property)
        GENERAL();
    frame->pc = pc;
    if (slot.is_dynamic) {
        array_remove_element(vm, object->dynamic, slot.value);
        DISPATCH_OR_UNWIND(pc + 1);
    }
    Value old = object_take_slot(vm, object, (uint32_t)(slot.value - object->slots), SLOT_UNSET);
    RELEASE_AND_GO_ON(old, pc);
}
VARIANTS(UNSET_PROPERTY, unset_property, LTS, LK, X)
