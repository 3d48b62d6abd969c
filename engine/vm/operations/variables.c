/* variables.c: writing to variables; variables by name, globals and statics. */
#include "vm/variables.h"
#include "value/php5.h"
#include "vm/closure.h"
#include "vm/step.h"

OPERATION(REFERENCE)
{
    value_make_reference(vm, step->target.slot);
    return step_gives(step, value_retain(step->target.slot));
}

OPERATION(ASSIGN)
{
    return place_assign(vm, step->target.slot, NULL, step_mode(step), step_take(&step->c), &step->result);
}

OPERATION(ASSIGN_AND_COPY)
{
    return value_assign(vm, STEP_REGISTER(b), step_take(&step->c), &step->result);
}

/* The write has stored it, and mostly goes past it. */
OPERATION(RESULT)
{
    return true;
}

static bool update_variable(Vm *vm, Step *step, uint32_t mode, const Value *operand)
{
    Target *target = &step->target;

    if (value_is_undefined(target->slot) && target->local) {
        *target->slot = value_null();
        if (!warn_of_undefined_local(vm, step->frame, target->local))
            return false;
    }
    return place_update(vm, target->slot, NULL, mode, operand, &step->result);
}

OPERATION(UPDATE)
{
    return update_variable(vm, step, step_mode(step), if_present(&step->c));
}

OPERATION(INCREMENT_AND_COPY)
{
    return update_variable(vm, step, step_mode(step) | MODE_RESULT, NULL);
}

OPERATION(UNSET)
{
    value_replace(vm, step->target.slot, value_undefined());
    return true;
}

/* Returns the table that the instruction looks in for its name, which it makes a string. NULL on failure. */
static Variables *variables_for(Vm *vm, Step *step)
{
    if (!step_stringify(vm, &step->b))
        return NULL;
    Variables *variables = step_mode(step) & MODE_GLOBAL ? variables_global(vm) : variables_of_frame(vm, step->frame);
    if (variables == vm->globals && name_is_superglobal(step->b.string->bytes, step->b.string->length))
        superglobal_prepare(vm, step->b.string);
    return variables;
}

static bool warn_of_undefined(Vm *vm, const Step *step)
{
    return raise_warning(vm, "Undefined %svariable $%s", step_mode(step) & MODE_GLOBAL ? "global " : "",
                         step->b.string->bytes);
}

static bool names_this(const Step *step)
{
    return !(step_mode(step) & MODE_GLOBAL) && string_is(step->b.string, "this");
}

OPERATION(VARIABLE)
{
    Variables *variables = variables_for(vm, step);
    const Value *variable = variables ? variables_find(variables, step->b.string) : NULL;

    if (variable)
        return step_gives(step, value_copy(variable));
    if (variables && names_this(step) && frame_this(step->frame))
        return step_gives(step, value_object(object_retain(step->frame->this)));
    step_gives(step, value_null());
    return variables && (step_mode(step) & MODE_VALUE_MASK) == INTENT_READ && warn_of_undefined(vm, step);
}

/* Whether the next instruction unsets or binds the variable itself, which it does before any PHP code runs. */
static bool is_about_to_be_rebound(const Step *step)
{
    const Function *function = step->frame->function;
    const Instruction *next = step->pc + 1;
    InstructionNote note = function->code->bytecode->notes[next - function->entry];

    return note.opcode == OP_UNSET || (note.opcode == OP_ASSIGN && note.mode & MODE_BINDS && next->c > 0 &&
                                       value_is_reference(frame_register(step->frame, next->c)));
}

OPERATION(PLACE_VARIABLE)
{
    Intent intent = (Intent)(step_mode(step) & MODE_VALUE_MASK);
    Variables *variables = variables_for(vm, step);

    if (!variables)
        return false;
    if (names_this(step))
        return throw_error(vm, intent == INTENT_UNSET ? "Cannot unset $this" : "Cannot re-assign $this");
    if (intent == INTENT_UPDATE && !variables_find(variables, step->b.string) && !warn_of_undefined(vm, step))
        return false;

    Value *variable = variables_place(vm, variables, step->b.string);
    if (value_is_undefined(variable) && intent != INTENT_UNSET)
        *variable = value_null();
    /* A global lies in the frame of a script, which can end while a fiber is suspended in the middle of a write. */
    if (intent == INTENT_REFERENCE ||
        (vm->stack.is_of_fiber && variables == vm->globals && !is_about_to_be_rebound(step))) {
        if (value_is_undefined(variable))
            return step_gives(step, value_null());
        value_make_reference(vm, variable);
        return step_gives(step, value_retain(variable));
    }
    step->result_owner = NULL;
    return step_gives(step, value_place(variable));
}

OPERATION(GLOBALS)
{
    if (step_mode(step) & MODE_GLOBALS_BOUND)
        return step_gives(step, php5_bind_globals(vm));
    return step_gives(step, value_array(variables_to_array(vm, variables_global(vm))));
}

static bool bind_local(Vm *vm, Value *local, Value *variable)
{
    value_make_reference(vm, variable);
    value_replace(vm, local, value_retain(variable));
    return true;
}

OPERATION(BIND_GLOBAL)
{
    return bind_local(vm, STEP_REGISTER(a), variables_place(vm, variables_global(vm), step->b.string));
}

OPERATION(BIND_STATIC)
{
    Value *variable = &function_statics(vm, step->frame->function)[step->pc->c];

    return !value_is_undefined(variable) && bind_local(vm, STEP_REGISTER(b), variable) && step_jumps_if(step, true);
}

OPERATION(INITIALIZE_STATIC)
{
    Value *variable = &function_statics(vm, step->frame->function)[step->pc->c];

    /* A recursive call in its initializer may have got there first. */
    if (value_is_undefined(variable))
        *variable = step_take(&step->b);
    return bind_local(vm, STEP_REGISTER(a), variable);
}
