/* properties.c: declared and static properties that the inline caches know, and dynamic ones that exist. */
#include "value/array_edit.h"
#include "vm/handlers/append.h"
#include "vm/handlers/dynamic_properties.h"
#include "vm/handlers/numbers.h"

ALWAYS_INLINE bool is_this(uint32_t kind)
{
    return kind == KIND_S || kind == KIND_P;
}

/* What an inline cache would say of an OPERAND_OWN_SLOT. */
ALWAYS_INLINE InlineCache describe_own_slot(uint32_t operand)
{
    _Static_assert(OWN_SLOT_READONLY >> OWN_SLOT_TYPES_SHIFT == INLINE_CACHE_READONLY, "one shift gives the mask");

    return (InlineCache){.offset = operand & OWN_SLOT_OFFSET_MASK, .type_mask = operand >> OWN_SLOT_TYPES_SHIFT};
}

/* Declares the `entry` for a property of `object`, which is NULL if either is unknown. A descendant may have
 * put hooks on an own slot, so for one with hooks the copy with room asks the inline cache after all. */
#define FIND_ENTRY(operand, name, use) \
    const InlineCache own_slot = describe_own_slot((uint32_t)pc->operand), *entry = NULL; \
    if (shape.operand == KIND_P && UNLIKELY(object->class->flags & CLASS_HAS_HOOKS) && \
        !(pc->operand & OWN_SLOT_BEHIND_HOOKS) && object->class != frame->function->scope) \
        NEEDS_ROOM(); \
    if (shape.operand == KIND_P && shape.again) \
        entry = &own_slot; \
    else if ((shape.name == KIND_K || value_is_string(OPERAND(name))) && \
             (is_this(shape.operand) || (object && (shape.aside || !is_record(object))))) \
        entry = FIND_MEMBER(name, use, object->class); \
    (void)0

ALWAYS_INLINE Object *find_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (is_this(kind))
        return frame->this;
    if (!has_type(kind, &operand, TYPE_OBJECT))
        return NULL;
    if (!operand->object)
        __builtin_unreachable();
    return operand->object;
}

/* Declares the `own` property of a stdClass that a literal names, or NULL. Only the copy aside looks for it. */
#define FIND_IN_RECORD(operand, name) \
    const bool may_be_record = !is_this(shape.operand) && shape.name == KIND_K; \
    if (may_be_record && object && UNLIKELY(is_record(object))) \
        GO_ASIDE(); \
    if (IS_ASIDE() && (!object || !is_record(object))) \
        __builtin_unreachable(); \
    if (IS_ASIDE() && !is_plain_name(OPERAND(name))) \
        NEEDS_ROOM(); \
    Value *own = IS_ASIDE() ? find_in_record(object, OPERAND(name)) : NULL

/* The object that a written operand leads to. One in a temporary must not die with it, so that is left out. */
ALWAYS_INLINE Object *find_written_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (is_this(kind))
        return frame->this;
    operand = find_place(kind, operand);
    return operand ? find_object(frame, KIND_L, operand) : NULL;
}

/* Declares `object`, its cache `entry` and the property's `slot`, or leaves for the general handler. */
#define FIND_SLOT(finder, operand, name) \
    Object *object = finder(frame, shape.operand, REGISTER_OF(operand)); \
    FIND_ENTRY(operand, name, USE_WRITE); \
    if (UNLIKELY(!entry)) \
        GENERAL(); \
    Value *slot = (Value *)((char *)object + entry->offset)

/* Returns the plain slot's property that a variable names. Most such names come from a literal or a class. */
static NOINLINE const Property *learn_by_name(Vm *vm, const Frame *frame, const Class *class, const String *name,
                                              MemberUse use)
{
    const Property *property = property_find_plain(class, name, frame->function->scope, use == USE_WRITE);

    if (property && name->header.bits & COUNTED_IMMUTABLE)
        inline_cache_add_property(vm, frame, class, name, use, property);
    return property;
}

/* Returns that slot, or the dynamic property. */
ALWAYS_INLINE Value *find_by_name(Vm *vm, const Frame *frame, Object *object, const Value *name)
{
    const Property *property = value_is_string(name) && !is_record(object)
                                   ? learn_by_name(vm, frame, object->class, name->string, USE_READ)
                                   : NULL;

    return property ? &object->slots[property->slot] : find_dynamic(object, name);
}

ALWAYS_INLINE bool may_have_accessor(const Object *object, const Value *name, SpecialMethod magic)
{
    return object && value_is_string(name) &&
           (object->class->special[magic] || object->class->flags & CLASS_HAS_HOOKS ||
            (magic == SPECIAL_GET && object->class->handlers->read_property));
}

ALWAYS_INLINE bool has_magic_isset(const Object *object, const Value *name)
{
    return object && object->class->special[SPECIAL_ISSET] && value_is_string(name);
}

/* Declares `slot` alone, for a property of either kind that is only read. For all but PROPERTY, what is missing is
 * null. */
#define FIND_READ_SLOT() \
    static const Value missing = {.type = TYPE_NULL}; \
    Object *object = find_object(frame, shape.b, REGISTER_OF(b)); \
    FIND_IN_RECORD(b, c); \
    FIND_ENTRY(b, c, USE_READ); \
    Value *slot = entry ? (Value *)((char *)object + entry->offset) : own; \
    if (IS_ASIDE() && !own && shape.opcode != OP_PROPERTY) \
        slot = (Value *)&missing; \
    else if (UNLIKELY(!entry) && !own) { \
        NEEDS_ROOM(); \
        if (object) \
            slot = shape.c == KIND_K ? find_dynamic(object, OPERAND(c)) : find_by_name(vm, frame, object, OPERAND(c)); \
        if (!slot && shape.opcode != OP_PROPERTY && (object ? is_missing(object, OPERAND(c)) : shape.c == KIND_K)) \
            slot = (Value *)&missing; \
        if (shape.b == KIND_T && value_is_reference(REGISTER_OF(b))) \
            GENERAL(); \
        if (!slot && shape.opcode == OP_PROPERTY && may_have_accessor(object, OPERAND(c), SPECIAL_GET)) \
            return read_through_getter(vm, frame, pc, object); \
        if (!slot && shape.opcode != OP_PROPERTY && has_magic_isset(object, OPERAND(c))) \
            return shape.opcode == OP_PROPERTY_QUIET ? read_through_isset(vm, frame, pc, object) \
                                                     : test_through_isset(vm, frame, pc, object, shape.mode); \
        if (!slot) \
            GENERAL(); \
    }

BODY(read_property)
{
    FIND_READ_SLOT();
    if (UNLIKELY(value_is_undefined(slot)))
        GENERAL();
    RESULT_RELEASING(b, REGISTER_OF(b), value_copy(slot));
}
MODE_VARIANTS(PROPERTY, plain, read_property, 0, 0xff, LT, LTSP, K)
MODE_VARIANTS(PROPERTY, plain, read_property, 0, 0xff, LT, LTS, L)
MODE_VARIANTS(PROPERTY_QUIET, plain, read_property, 0, 0xff, T, LTSP, K)
MODE_VARIANTS(PROPERTY_QUIET, plain, read_property, 0, 0xff, T, LTS, L)

BODY(test_property)
{
    FIND_READ_SLOT();
    if (!is_readable(KIND_L, &slot))
        GENERAL();
    bool is_present = !value_is_null(slot);
    if (shape.mode >> MODE_PRESENCE_SHIFT == PRESENCE_NOT_EMPTY && !find_truth(slot, &is_present))
        GENERAL();
    BRANCH_RELEASING(b, REGISTER_OF(b), is_present == (shape.mode & 1));
}
TEST_VARIANTS(JUMP_IF_PROPERTY, test_property, LTSP, K)
TEST_VARIANTS(JUMP_IF_PROPERTY, test_property, LTS, L)
MODE_VARIANTS(JUMP_IF_PROPERTY, empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT, 0xff, X, LTSP, K)
MODE_VARIANTS(JUMP_IF_PROPERTY, not_empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT | 1, 0xff, X, LTSP,
              K)

BODY(place_dynamic)
{
    NEEDS_ROOM();
    const Object *object = find_written_object(frame, shape.b, REGISTER_OF(b));
    Value *slot = object && !object->class->handlers->property_place ? find_writable_dynamic(object, OPERAND(c)) : NULL;
    if (!slot || !mask_accepts(MAY_BE_OBJECT | MAY_BE_ARRAY, slot))
        GENERAL();
    vm->place_owner = &object->dynamic->header;
    RESULT(value_place(slot));
}

BODY(place_property)
{
    Object *object = find_written_object(frame, shape.b, REGISTER_OF(b));

    FIND_ENTRY(b, c, USE_WRITE);
    if (UNLIKELY(!entry))
        return place_dynamic(vm, frame, pc, shape);
    Value *slot = (Value *)((char *)object + entry->offset);
    if (!value_is_object(slot) && (!value_is_array(value_target(slot)) || entry->type_mask & INLINE_CACHE_READONLY))
        GENERAL();
    vm->place_owner = &object->header;
    RESULT(value_place(slot));
}
MODE_VARIANTS(PLACE_PROPERTY, for_element, place_property, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, LTSP, K)
MODE_VARIANTS(PLACE_PROPERTY, for_property, place_property, MODE_FOR_PROPERTY, MODE_FOR_PROPERTY, T, LTSP, K)

/* A property that was once passed to array_pop() or end() stays a reference. */
BODY(refer_to_property)
{
    FIND_SLOT(find_written_object, b, c);
    if (!value_is_reference(slot) || entry->type_mask & INLINE_CACHE_READONLY)
        GENERAL();
    RESULT(value_retain(slot));
}
MODE_VARIANTS(PLACE_PROPERTY, reference, refer_to_property, INTENT_REFERENCE, 0xff, T, LTSP, K)

ALWAYS_INLINE const Instruction *assign_dynamic(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                                Object *object, const Value *value)
{
    NEEDS_ROOM();
    frame->pc = pc;
    Value *slot = may_add_dynamic(object, OPERAND(b)) ? object_dynamic_place(vm, object, OPERAND(b)->string)
                                                      : find_writable_dynamic(object, OPERAND(b));
    if (!slot && !(shape.mode & MODE_RESULT) && may_have_accessor(object, OPERAND(b), SPECIAL_SET))
        return write_through_setter(vm, frame, pc, object);
    if (!slot || value_is_reference(slot) || (shape.mode & MODE_RESULT && slot->is_counted))
        GENERAL();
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

BODY(assign_property)
{
    Value *value = OPERAND(c);
    Object *object = find_written_object(frame, shape.a, REGISTER_OF(a));

    if ((!is_this(shape.a) && UNLIKELY(!object)) || !IS_READABLE(c, value))
        GENERAL();
    FIND_IN_RECORD(a, b);
    if (own && object->dynamic->header.count == 1 && !(shape.mode & MODE_RESULT))
        ASSIGN_AND_GO_ON(own, TAKE(c, value));
    FIND_ENTRY(a, b, USE_WRITE);
    if (UNLIKELY(!entry))
        return assign_dynamic(vm, frame, pc, shape, object, value);
    Value *slot = (Value *)((char *)object + entry->offset);
    if (UNLIKELY(!mask_accepts(entry->type_mask, value))) {
        const InlineCache *accepted =
            value_is_object(value) ? inline_cache_find(vm, frame, type_check_site(pc), value->object->class) : NULL;
        if (!accepted ||
            (accepted->pointer != object->class && !is_slot_of_scope(frame, shape.a, entry, accepted->pointer)))
            GENERAL();
    }
    if (slot->word == TYPE_UNDEFINED)
        ASSIGN_WITH_RESULT(slot, TAKE(c, value));
    if (UNLIKELY(value_is_undefined(slot) || entry->type_mask & INLINE_CACHE_READONLY) ||
        (shape.mode & MODE_RESULT && slot->is_counted))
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
        is_record(object) ? NULL : learn_by_name(vm, frame, object->class, name->string, USE_WRITE);
    if (!property)
        return assign_dynamic(vm, frame, pc, shape, object, value);
    Value *slot = &object->slots[property->slot];
    if (property->flags & MODIFIER_READONLY || !mask_accepts(property->type.mask & MAY_BE_ANY, value) ||
        !mask_accepts(MAY_BE_ANY, slot))
        GENERAL();
    ASSIGN_AND_GO_ON(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_PROPERTY, plain, assign_property_by_name, 0, 0xff, LTS, L, LTK)

ALWAYS_INLINE const Instruction *update_slot(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                             Value *slot)
{
    if (shape.mode == ARITHMETIC_CONCAT && value_is_string(slot))
        return append_operand(vm, frame, pc, shape, slot);
    if (!number_update((Arithmetic)shape.mode, slot, OPERAND(c)))
        GENERAL();
    NEXT();
}

BODY(update_property)
{
    Object *object = find_written_object(frame, shape.a, REGISTER_OF(a));

    FIND_IN_RECORD(a, b);
    if (own && object->dynamic->header.count == 1)
        return update_slot(vm, frame, pc, shape, own);
    FIND_ENTRY(a, b, USE_WRITE);
    if (UNLIKELY(!entry)) {
        NEEDS_ROOM();
        Value *dynamic = object ? find_writable_dynamic(object, OPERAND(b)) : NULL;
        if (!dynamic)
            GENERAL();
        return update_slot(vm, frame, pc, shape, dynamic);
    }
    if (entry->type_mask & INLINE_CACHE_READONLY)
        GENERAL();
    return update_slot(vm, frame, pc, shape, (Value *)((char *)object + entry->offset));
}
UPDATE_VARIANTS(UPDATE_PROPERTY, update_property, LTSP, K)
SELDOM_UPDATE_VARIANTS(UPDATE_PROPERTY, update_property, LTSP, K)
MODE_VARIANTS(UPDATE_PROPERTY, append, update_property, ARITHMETIC_CONCAT, 0xff, LTSP, K, LTK)

BODY(step_property)
{
    FIND_SLOT(find_written_object, a, b);
    if (entry->type_mask & INLINE_CACHE_READONLY)
        GENERAL();
    return step_and_give(vm, frame, pc, shape, slot);
}
STEP_VARIANTS(UPDATE_PROPERTY, step_property, LTSP, K)

BODY(unset_dynamic)
{
    NEEDS_ROOM();
    const Object *object = find_written_object(frame, shape.a, REGISTER_OF(a));
    const Value *slot = object && is_record(object) ? find_writable_dynamic(object, OPERAND(b)) : NULL;
    if (!slot)
        GENERAL();
    frame->pc = pc;
    array_remove_element(vm, object->dynamic, slot);
    DISPATCH_OR_UNWIND(pc + 1);
}
VARIANTS(UNSET_PROPERTY, unset_dynamic, LT, LK, X)

#define FIND_STATIC_SLOT(operand, name) \
    const InlineCache *entry = FIND_MEMBER(name, USE_STATIC_PROPERTY, CLASS_OPERAND(operand)); \
    if (UNLIKELY(!entry)) \
        GENERAL(); \
    Value *slot = (Value *)entry->pointer

BODY(read_static)
{
    FIND_STATIC_SLOT(b, c);
    if (UNLIKELY(value_is_undefined(slot)))
        GENERAL();
    RESULT(value_copy(slot));
}
VARIANTS(STATIC_PROPERTY, read_static, LT, MIT, K)

BODY(place_static)
{
    FIND_STATIC_SLOT(b, c);
    if (!value_is_array(value_target(slot)))
        GENERAL();
    vm->place_owner = NULL;
    RESULT(value_place(slot));
}
MODE_VARIANTS(PLACE_STATIC, for_element, place_static, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, MI, K)

BODY(refer_to_static)
{
    FIND_STATIC_SLOT(b, c);
    if (!value_is_reference(slot))
        GENERAL();
    RESULT(value_retain(slot));
}
MODE_VARIANTS(PLACE_STATIC, reference, refer_to_static, INTENT_REFERENCE, 0xff, T, MI, K)

/* Whatever its type is, it accepts another value like the one that it holds. */
BODY(assign_static)
{
    Value *value = OPERAND(c);

    FIND_STATIC_SLOT(a, b);
    if (!IS_READABLE(c, value) || value->type != slot->type || value_is_object(value))
        GENERAL();
    ASSIGN_AND_GO_ON(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_STATIC, plain, assign_static, 0, 0xff, MI, K, LTK)

BODY(update_static)
{
    FIND_STATIC_SLOT(a, b);
    return update_slot(vm, frame, pc, shape, slot);
}
UPDATE_VARIANTS(UPDATE_STATIC, update_static, MI, K)

BODY(step_static)
{
    FIND_STATIC_SLOT(a, b);
    return step_and_give(vm, frame, pc, shape, slot);
}
STEP_VARIANTS(UPDATE_STATIC, step_static, MI, K)
