/* accessors.c: properties that hooks or magic methods provide. */
#include "value/property_access.h"
#include "vm/handlers/handler.h"
#include "vm/step.h"

static bool is_left_to_magic(Vm *vm, const Object *object, const String *name, Access access, SpecialMethod method)
{
    return (access.kind == ACCESS_DENIED || (access.kind == ACCESS_DYNAMIC && !object_find_dynamic(object, name))) &&
           magic_is_available(vm, object, name, method);
}

/* Returns the owned value, which is null after a failure. It is undefined, and nothing has run, in any other case than
 * a plain call of either, or a hook's reading of its own slot. */
static NOINLINE Value call_getter(Vm *vm, Object *object, String *name, const Class *scope)
{
    Access access = property_access(vm, object, name, scope, true);
    const Function *hook = access.property ? access.property->get_hook : NULL;
    Value result = value_undefined();

    if (access.kind == ACCESS_SLOT && hook)
        return value_copy(&object->slots[access.property->slot]);
    if (access.kind == ACCESS_HOOKED && hook && !property_is_in_hook(vm, object, access.property))
        call_method(vm, object, hook, 0, NULL, &result);
    else if (is_left_to_magic(vm, object, name, access, SPECIAL_GET))
        magic_call(vm, object, name, SPECIAL_GET, NULL, &result);
    if (UNLIKELY(value_is_reference(&result)))
        value_unwrap(vm, &result);
    return value_load(&result);
}

DISPATCHES const Instruction *read_through_getter(Vm *vm, Frame *frame, const Instruction *pc, Object *object)
{
    if (object->class->handlers->read_property || object_is_lazy(object))
        return general_PROPERTY(vm, frame, pc);
    frame->pc = pc;
    Value result = call_getter(vm, object, ANY_OPERAND(c)->string, frame->function->scope);
    if (value_is_undefined(&result))
        return general_PROPERTY(vm, frame, pc);
    if (!operand_is_this(pc->b) && is_temporary(frame, pc->b) && --object->header.count == 0)
        return finish_release_and_result(vm, frame, pc, &object->header, result);
    if (UNLIKELY(vm->exception))
        DISPATCH_OR_UNWIND(NULL);
    if (!is_temporary(frame, pc->a))
        ASSIGN_AND_GO_ON(REGISTER_OF(a), result);
    value_store(REGISTER_OF(a), result);
    NEXT();
}

/* The same cases for a write. Returns false if nothing has run. */
static NOINLINE bool call_setter(Vm *vm, Object *object, String *name, const Class *scope, const Value *value)
{
    Access access = property_access(vm, object, name, scope, true);
    const Property *property = access.property;

    if (is_left_to_magic(vm, object, name, access, SPECIAL_SET)) {
        magic_call(vm, object, name, SPECIAL_SET, value, NULL);
        return true;
    }
    if (!property || !property->set_hook || property_is_restricted(property))
        return false;
    if (access.kind == ACCESS_HOOKED && !property_is_in_hook(vm, object, property)) {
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
        !call_setter(vm, object, ANY_OPERAND(b)->string, frame->function->scope, ANY_OPERAND(c)))
        return general_ASSIGN_PROPERTY(vm, frame, pc);
    if (is_temporary(frame, pc->c))
        operand_release(vm, REGISTER_OF(c));
    DISPATCH_OR_UNWIND(pc + 1);
}
