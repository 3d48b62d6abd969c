/* functions.c: a function's side of a call: receiving arguments and captures, and returning. */
#include "vm/frame.h"
#include "vm/inline_cache.h"
#include "vm/step.h"

static uint32_t parameter_position(const Step *step)
{
    return (uint32_t)(step->pc->a - FRAME_HEADER_SIZE) / REGISTER_SIZE;
}

OPERATION(CHECK_ARGUMENT)
{
    const Function *function = step->frame->function;
    Value *argument = STEP_REGISTER(a);

    if (mask_accepts((uint32_t)step->pc->b, value_target(argument)))
        return true;
    if (!type_check_argument(vm, step->frame, parameter_position(step), argument))
        return false;
    inline_cache_add_accepted(vm, step->frame, &function->code->parameters[parameter_position(step)].type, argument,
                              NULL);
    return true;
}

OPERATION(CHECK_VARIADIC)
{
    Frame *frame = step->frame;
    uint32_t position = parameter_position(step);

    if (!(frame->flags & FRAME_HAS_EXTRA))
        return true;
    uint32_t mask = frame->function->code->parameters[position].type.mask;
    /* The parameter and the frame are the array's only owners, and both are to see what is converted. */
    ARRAY_FOREACH (frame->extra, entry) {
        if (!mask_accepts(mask, entry.value) && !type_check_argument(vm, frame, position, entry.value))
            return false;
        position += !entry.key.string;
    }
    return true;
}

OPERATION(DEFAULT_ARGUMENT)
{
    if (value_is_undefined(STEP_REGISTER(a)))
        *STEP_REGISTER(a) = step->b;
    return true;
}

OPERATION(RECEIVE_CAPTURES)
{
    const Value *captures = closure_of_function(step->frame->function)->variables;

    for (int32_t i = 0; i < step->pc->b; i++)
        STEP_REGISTER(a)[i] = value_retain(&captures[i]);
    return true;
}

OPERATION(CLOSURE)
{
    const Frame *frame = step->frame;
    const Function *function = frame->function->code->unit->functions[step->pc->b].function;
    Object *this = function->flags & MODIFIER_STATIC ? NULL : frame_this(frame);

    return step_gives(step, value_object(closure_new(vm, function, step_scope(step), this, frame_called_class(frame))));
}

OPERATION(CAPTURE)
{
    Value *capture = &NATIVE(Closure, STEP_REGISTER(a)->object)->variables[step->pc->c];
    Value *local = STEP_REGISTER(b);
    CaptureKind kind = (CaptureKind)step_mode(step);

    if (kind == CAPTURE_REFERENCE)
        value_make_reference(vm, local);
    *capture = kind == CAPTURE_REFERENCE ? value_retain(local) : value_copy(local);
    if (!value_is_undefined(capture) || kind == CAPTURE_IMPLICIT)
        return true;
    *capture = value_null();
    return warn_of_undefined_local(vm, step->frame, step->pc->b);
}

OPERATION(CHECK_RESULT)
{
    return type_check_result(vm, step->frame, &step->b) && step_gives(step, step_take(&step->b));
}

OPERATION(ENSURE_REFERENCE)
{
    if (!value_is_reference(&step->b) && !raise_notice(vm, "%s", STEP_DATA(c)->string->bytes))
        return false;
    value_make_reference(vm, &step->b);
    return step_gives(step, step_take(&step->b));
}

static NOINLINE const Instruction *return_value(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value result;

    frame->pc = pc;
    step_load(vm, frame, pc->b, ROLE_IN, &result);
    if (!vm->exception && !mask_accepts((uint32_t)pc->c, &result) && type_check_result(vm, frame, &result))
        inline_cache_add_accepted(vm, frame, &frame->function->code->return_type, &result, NULL);
    if (!vm->exception)
        return frame_return(vm, frame, frame->registers, result);
    value_release(vm, &result);
    return vm_unwind(vm);
}

FRAME_ENDING(RETURN, return_value)

static NOINLINE const Instruction *return_reference(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value result;

    frame->pc = pc;
    step_load(vm, frame, pc->b, ROLE_RAW, &result);
    if (!(frame->flags & FRAME_FROM_NATIVE) && !call_wants_reference(frame->caller))
        value_unwrap(vm, &result);
    return frame_return(vm, frame, frame->registers, result);
}

FRAME_ENDING(RETURN_REFERENCE, return_reference)
