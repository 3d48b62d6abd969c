/* accessors.c: properties that hooks, magic methods or a built-in class provide, and elements that offsetGet() does. */
#include "value/convert.h"
#include "value/property_access.h"
#include "vm/handlers/calls.h"
#include "vm/step.h"

/* Returns room for a method's frame, if its return can give the instruction's result as it would a call's. That
 * overwrites operand a, which must so hold nothing counted by then: only a file's locals are within a callee's reach.
 */
ALWAYS_INLINE Frame *find_accessor_frame(Vm *vm, const Frame *frame, const Instruction *pc, const Function *method,
                                         uint32_t count)
{
    Frame *callee = (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);

    if (!function_is_plain(method, count) || method->flags & (FUNCTION_RETURNS_REFERENCE | MODIFIER_STATIC) ||
        method->reference_mask || !fits(vm, callee, method) || vm_is_interrupted(vm))
        return NULL;
    return is_temporary(frame, pc->a) || !(REGISTER_OF(a)->is_counted || frame->function->flags & FUNCTION_SCRIPT)
               ? callee
               : NULL;
}

/* Goes on in that frame, which has its arguments. `object` is operand b, which this consumes. */
ALWAYS_INLINE const Instruction *enter_accessor(Vm *vm, Frame *frame, const Instruction *pc, Frame *callee,
                                                Object *object, const Function *method, uint32_t count)
{
    callee->function = method;
    callee->this = !operand_is_this(pc->b) && is_temporary(frame, pc->b) ? object : object_retain(object);
    callee->flags = FRAME_HAS_THIS | FRAME_OWNS_THIS | FRAME_MOVED;
    frame_link(vm, frame, callee, count);
    ENTER(callee, method);
}

NOINLINE Value *find_native_element(Object *object, const Value *offset, bool for_writing)
{
    const ObjectHandlers *handlers = object->class->handlers;

    return handlers->find_element ? handlers->find_element(object, offset, for_writing) : NULL;
}

DISPATCHES const Instruction *read_through_offset_get(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    const Class *class = object->class;
    const Value *offset = RAW_OPERAND(c);

    if (!(class->flags & CLASS_ARRAY_ACCESS) || class->handlers->read_element || !mask_accepts(MAY_BE_ANY, offset))
        return general_ELEMENT(vm, frame, pc);
    const Function *method = class->special[SPECIAL_OFFSET_GET];
    Frame *callee = find_accessor_frame(vm, frame, pc, method, 1);
    frame->pc = pc;
    if (!callee || frame_note(frame).mode)
        return general_ELEMENT(vm, frame, pc);
    value_store(callee->registers, is_temporary(frame, pc->c) ? value_load(offset) : value_retain(offset));
    return enter_accessor(vm, frame, pc, callee, object, method, 1);
}

ALWAYS_INLINE bool is_in_hook(Vm *vm, const Frame *frame, const Object *object, const Property *property)
{
    const String *hooked = frame->function->hooked_property;

    return hooked &&
           ((hooked == property->name && frame_this(frame) == object) || property_is_in_hook(vm, object, property));
}

/* As a quiet property_access(). */
ALWAYS_INLINE Access find_access(Vm *vm, const Frame *frame, const Object *object, const String *name)
{
    const InlineCache *entry = inline_cache_find(vm, frame, member_site(name, USE_ACCESSOR), object->class);

    if (UNLIKELY(!entry)) {
        inline_cache_learn_accessor(vm, frame, object->class, name);
        return property_access(vm, object, name, frame->function->scope, true);
    }
    const Property *property = entry->pointer;
    if (!property)
        return (Access){ACCESS_DYNAMIC, NULL};
    return (Access){!(property->flags & MEMBER_VIRTUAL) && is_in_hook(vm, frame, object, property) ? ACCESS_SLOT
                                                                                                   : ACCESS_HOOKED,
                    property};
}

ALWAYS_INLINE bool is_left_to_magic(Vm *vm, const Object *object, const String *name, Access access,
                                    SpecialMethod method)
{
    return (access.kind == ACCESS_DENIED || (access.kind == ACCESS_DYNAMIC && !object_find_dynamic(object, name))) &&
           magic_is_available(vm, object, name, method);
}

/* Returns the owned value, which is null after a failure. It is undefined, and nothing has run, in any other case than
 * a plain call of either, or a hook's reading of its own slot. */
static NOINLINE Value call_getter(Vm *vm, Object *object, String *name, Access access, const Function *hook)
{
    Value result = value_undefined();

    if (access.kind == ACCESS_SLOT && access.property->get_hook)
        return value_copy(&object->slots[access.property->slot]);
    if (hook)
        call_method(vm, object, hook, 0, NULL, &result);
    else if (is_left_to_magic(vm, object, name, access, SPECIAL_GET))
        magic_call(vm, object, name, SPECIAL_GET, NULL, &result);
    if (UNLIKELY(value_is_reference(&result)))
        value_unwrap(vm, &result);
    return value_load(&result);
}

/* Returns the owned value, which is null after a failure. */
static NOINLINE Value call_native_getter(Vm *vm, Object *object, String *name)
{
    Value result = value_null();

    object_retain(object);
    string_retain(name);
    object->class->handlers->read_property(vm, object, name, vm->stack.frame->function->scope, INTENT_READ, &result);
    string_release(vm, name);
    if (UNLIKELY(--object->header.count == 0))
        counted_destroy(vm, &object->header);
    if (UNLIKELY(vm->exception))
        value_replace(vm, &result, value_null());
    return value_load(&result);
}

/* Ends a PROPERTY with the owned result of a call that may have thrown. */
ALWAYS_INLINE const Instruction *give_property(Vm *vm, Frame *frame, const Instruction *pc, Object *object,
                                               Value result)
{
    if (!operand_is_this(pc->b) && is_temporary(frame, pc->b) && --object->header.count == 0)
        return finish_release_and_result(vm, frame, pc, &object->header, result);
    if (UNLIKELY(vm->exception))
        DISPATCH_OR_UNWIND(NULL);
    if (!is_temporary(frame, pc->a))
        ASSIGN_AND_GO_ON(REGISTER_OF(a), result);
    value_store(REGISTER_OF(a), result);
    NEXT();
}

DISPATCHES const Instruction *read_through_getter(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    if (object_is_lazy(object))
        return general_PROPERTY(vm, frame, pc);
    frame->pc = pc;
    String *name = ANY_OPERAND(c)->string;
    if (object->class->handlers->read_property)
        return give_property(vm, frame, pc, object, call_native_getter(vm, object, name));
    Access access = find_access(vm, frame, object, name);
    const Function *hook = access.kind == ACCESS_HOOKED && !is_in_hook(vm, frame, object, access.property)
                               ? access.property->get_hook
                               : NULL;
    Frame *callee = hook ? find_accessor_frame(vm, frame, pc, hook, 0) : NULL;
    if (callee)
        return enter_accessor(vm, frame, pc, callee, object, hook, 0);

    Value result = call_getter(vm, object, name, access, hook);
    if (value_is_undefined(&result))
        return general_PROPERTY(vm, frame, pc);
    return give_property(vm, frame, pc, object, result);
}

/* Returns null unless __isset() says yes. Then it returns true, or with `needs_value` what __get() gives, owned.
 * The value is undefined, and nothing has run, if the property is not left to __isset(). */
ALWAYS_INLINE Value ask_isset(Vm *vm, Frame *frame, const Instruction *pc, Object *object, bool needs_value)
{
    const ObjectHandlers *handlers = object->class->handlers;
    String *name = ANY_OPERAND(c)->string;
    Value result = value_null();

    frame->pc = pc;
    if (object_is_lazy(object) || handlers->read_property || handlers->has_property ||
        !is_left_to_magic(vm, object, name, find_access(vm, frame, object, name), SPECIAL_ISSET))
        return value_undefined();
    if (!needs_value)
        return magic_says_set(vm, object, name) ? value_bool(true) : result;
    object_retain(object);
    string_retain(name);
    if (magic_says_set(vm, object, name) && magic_is_available(vm, object, name, SPECIAL_GET))
        magic_call(vm, object, name, SPECIAL_GET, NULL, &result);
    if (UNLIKELY(value_is_reference(&result)))
        value_unwrap(vm, &result);
    string_release(vm, name);
    object_release(vm, object);
    if (UNLIKELY(vm->exception))
        value_replace(vm, &result, value_null());
    return value_load(&result);
}

/* These two are apart because a handler may keep nothing on the C stack. */
static NOINLINE Value read_if_set(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    return ask_isset(vm, frame, pc, object, true);
}

static NOINLINE Value test_presence(Vm *vm, Frame *frame, const Instruction *pc, Object *object, Presence presence)
{
    Value value = ask_isset(vm, frame, pc, object, presence == PRESENCE_NOT_EMPTY);

    if (value_is_undefined(&value) || value_is_bool(&value))
        return value;
    bool is_present = value_to_bool(vm, &value);
    value_release(vm, &value);
    return value_bool(is_present);
}

DISPATCHES const Instruction *read_through_isset(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    Value result = read_if_set(vm, frame, pc, object);

    if (value_is_undefined(&result))
        return general_PROPERTY_QUIET(vm, frame, pc);
    return give_property(vm, frame, pc, object, result);
}

DISPATCHES const Instruction *test_through_isset(Vm *vm, Frame *frame, const Instruction *pc, Object *object,
                                                 uint32_t mode)
{
    Value is_present = test_presence(vm, frame, pc, object, (Presence)(mode >> MODE_PRESENCE_SHIFT));

    if (value_is_undefined(&is_present))
        return general_JUMP_IF_PROPERTY(vm, frame, pc);
    const Instruction *next = value_is_true(&is_present) == (mode & 1) ? JUMP_TARGET() : pc + 1;
    if (!operand_is_this(pc->b) && is_temporary(frame, pc->b) && --object->header.count == 0)
        return finish_release(vm, frame, pc, &object->header, next);
    DISPATCH_OR_UNWIND(next);
}

/* The cases of call_getter() for a write. Returns false if nothing has run. */
static NOINLINE bool call_setter(Vm *vm, const Frame *frame, Object *object, String *name, const Value *value)
{
    Access access = find_access(vm, frame, object, name);
    const Property *property = access.property;

    if (is_left_to_magic(vm, object, name, access, SPECIAL_SET)) {
        magic_call(vm, object, name, SPECIAL_SET, value, NULL);
        return true;
    }
    if (!property || !property->set_hook || property_is_restricted(property))
        return false;
    if (access.kind == ACCESS_HOOKED && !is_in_hook(vm, frame, object, property)) {
        call_method(vm, object, property->set_hook, 1, value, NULL);
        return true;
    }
    if (access.kind != ACCESS_SLOT || !mask_accepts(MAY_BE_ANY, &object->slots[property->slot]) ||
        !mask_accepts(property->type.mask, value))
        return false;
    value_replace(vm, &object->slots[property->slot], value_retain(value));
    return true;
}

DISPATCHES const Instruction *write_through_setter(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    frame->pc = pc;
    if (object->class->handlers->write_property || object_is_lazy(object) ||
        !call_setter(vm, frame, object, ANY_OPERAND(b)->string, ANY_OPERAND(c)))
        return general_ASSIGN_PROPERTY(vm, frame, pc);
    if (is_temporary(frame, pc->c))
        operand_release(vm, REGISTER_OF(c));
    DISPATCH_OR_UNWIND(pc + 1);
}
