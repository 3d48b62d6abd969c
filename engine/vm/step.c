/* step.c: loading the operands of general handlers. */
#include "vm/step.h"
#include "value/convert.h"
#include "vm/link.h"

bool warn_of_undefined_local(Vm *vm, const Frame *frame, int32_t operand)
{
    const String *name = frame->function->code->local_names[(operand - FRAME_HEADER_SIZE) / REGISTER_SIZE];

    return !vm->exception && raise_warning(vm, "Undefined variable $%s", name->bytes);
}

bool step_stringify(Vm *vm, Value *operand)
{
    if (value_is_string(operand))
        return true;
    String *text = value_to_string(vm, operand);
    if (text)
        value_replace(vm, operand, value_string(text));
    return !vm->exception;
}

void step_load(Vm *vm, Frame *frame, int32_t operand, Role role, Value *value)
{
    if (operand < 0) {
        value_store(value, value_load(instruction_relative(frame->pc, operand)));
    } else if (operand_is_this(operand)) {
        value_store(value, value_object(object_retain(frame->this)));
    } else if (operand == ABSENT_OPERAND) {
        value_store(value, value_undefined());
    } else if (role != ROLE_PEEK && is_temporary(frame, operand)) {
        value_store(value, value_load(frame_register(frame, operand)));
        if (UNLIKELY(value_is_reference(value)) && role != ROLE_RAW)
            value_unwrap(vm, value);
    } else if (LIKELY(!value_is_undefined(frame_register(frame, operand)))) {
        value_store(value, value_copy(frame_register(frame, operand)));
    } else {
        value_store(value, value_null());
        if (role != ROLE_QUIET)
            warn_of_undefined_local(vm, frame, operand);
    }
}

const Class *step_load_class(Vm *vm, Step *step, int32_t operand, bool may_be_missing)
{
    if (operand >= FRAME_HEADER_SIZE)
        return frame_register(step->frame, operand)->pointer;
    if (operand >= 0)
        return class_require_relative(vm, (ClassRelation)operand, step->frame);

    const Name *name = instruction_relative(step->pc, operand);
    return may_be_missing ? name_find(vm, name) : class_require_name(vm, name);
}

void step_load_target(Vm *vm, Step *step, int32_t operand)
{
    Target *target = &step->target;
    Value *source = frame_register(step->frame, operand);

    *target = (Target){.slot = &target->held};
    if (operand_is_this(operand)) {
        target->held = value_object(object_retain(step->frame->this));
    } else if (!is_temporary(step->frame, operand)) {
        target->slot = source;
        target->local = operand;
    } else if (source->type == TYPE_PLACE) {
        target->slot = source->place;
        target->owner = vm->place_owner;
        if (target->owner)
            target->owner->count++;
    } else if (value_is_object(source) && !source->is_counted) { /* see handlers/property_writes.c */
        target->held = value_object(object_retain(source->object));
    } else {
        target->held = value_load(source);
    }
}

void step_end_target(Vm *vm, Step *step)
{
    operand_release(vm, &step->target.held);
    if (step->target.owner)
        counted_unpin(vm, step->target.owner);
}

void step_store_result_of_write(Vm *vm, Step *step)
{
    step_store_result(vm, step, ROLE_OUT, step->next++->a);
}
