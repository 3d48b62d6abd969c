/* control.c: jumps, exceptions and `@`. */
#include "site/settings.h"
#include "value/convert.h"
#include "value/operators.h"
#include "value/php5.h"
#include "vm/frame.h"
#include "vm/inline_cache.h"
#include "vm/step.h"
#include "vm/ticks.h"

#define MOST_UNMATCHED_INTS 512 /* that one selection may fill the inline caches with */

EXTERN_SETTING(exception_ignore_args);
EXTERN_SETTING(exception_string_param_max_len);

static bool jump_on(Step *step, bool outcome)
{
    return step_jumps_if(step, outcome == (step_mode(step) & 1));
}

OPERATION(JUMP)
{
    return step_jumps_if(step, true);
}

OPERATION(JUMP_IF)
{
    return jump_on(step, value_to_bool(vm, &step->b));
}

OPERATION(JUMP_IF_FILLED)
{
    return jump_on(step, value_to_bool(vm, &step->b));
}

OPERATION(JUMP_IF_LESS)
{
    return jump_on(step, value_compare(vm, &step->b, &step->c) < 0);
}

OPERATION(JUMP_IF_AT_MOST)
{
    return jump_on(step, value_compare(vm, &step->b, &step->c) <= 0);
}

OPERATION(JUMP_IF_EQUAL)
{
    return jump_on(step, value_loosely_equals(vm, &step->b, &step->c));
}

OPERATION(JUMP_IF_IDENTICAL)
{
    return jump_on(step, value_is_identical(vm, &step->b, &step->c));
}

OPERATION(JUMP_IF_INSTANCE)
{
    return jump_on(step, step->class && value_is_a(&step->b, step->class));
}

OPERATION(JUMP_IF_TYPE)
{
    return step_jumps_if(step, mask_accepts((uint32_t)step->pc->c, &step->b));
}

OPERATION(JUMP_IF_HOLDS)
{
    return step_jumps_if(step, mask_accepts((uint32_t)step->pc->c, value_target(STEP_REGISTER(b))));
}

OPERATION(JUMP_UNLESS_ASSERTING)
{
    return step_jumps_if(step, vm->assertions != 1);
}

OPERATION(JUMP_IF_DECLARED)
{
    return step_jumps_if(step, (vm->symbols[STEP_NAME(b)->symbol] != NULL) == step_mode(step));
}

OPERATION(SWITCH)
{
    const Array *table = STEP_DATA(c)->array;
    const Value *subject = value_target(STEP_REGISTER(b));

    if (!mask_accepts(step_mode(step), subject))
        return true;
    const Value *distance =
        value_is_int(subject) ? array_find_int(table, subject->integer) : array_find_name(table, subject->string);
    step->next = instruction_relative(step->pc, distance ? (int32_t)distance->integer : step->pc->a);
    return true;
}

OPERATION(RECALL_CASE)
{
    return true;
}

OPERATION(LEARN_CASE)
{
    const Value *subject = value_target(STEP_REGISTER(b));

    if (!step_mode(step) || !value_is_int(subject) || (uint64_t)subject->integer < MOST_UNMATCHED_INTS)
        inline_cache_add_case(vm, step->frame, instruction_relative(step->pc, step->pc->c), subject,
                              instruction_relative(step->pc, step->pc->a));
    return step_jumps_if(step, true);
}

OPERATION(MATCH_FAILS)
{
    size_t longest = (size_t)setting_int(vm, &setting_exception_string_param_max_len);
    bool is_hidden = setting_bool(vm, &setting_exception_ignore_args) || (value_is_string(&step->b) && longest == 0);
    Buffer text = buffer_new(vm);

    if (is_hidden || !buffer_append_scalar(vm, &text, &step->b, longest))
        buffer_append_format(&text, "of type %s", value_type_name(&step->b));
    throw_exception(vm, CLASS(UnhandledMatchError), 0, "Unhandled match case %s", buffer_text(&text));
    buffer_free(&text);
    return false;
}

OPERATION(THROW)
{
    if (!value_is_object(&step->b))
        return throw_error(vm, "Can only throw objects");
    if (!(step->b.object->class->flags & CLASS_THROWABLE))
        return throw_error(vm, "Cannot throw objects that do not implement Throwable");
    return throw_object(vm, step_take(&step->b).object);
}

OPERATION(FAIL)
{
    return throw_error(vm, "%s", STEP_DATA(b)->string->bytes);
}

OPERATION(TRY_FINALLY)
{
    STEP_REGISTER(a)[0] = STEP_REGISTER(a)[1] = value_null();
    return true;
}

OPERATION(CALL_FINALLY)
{
    STEP_REGISTER(b)[0] = value_pointer(step->next);
    STEP_REGISTER(b)[1] = step_take(&step->c);
    return step_jumps_if(step, true);
}

OPERATION(END_FINALLY)
{
    const Value *resume = STEP_REGISTER(a);

    if (resume->type == TYPE_POINTER)
        step->next = resume->pointer;
    else if (value_is_object(resume))
        vm->exception = resume->object;
    return true;
}

OPERATION(BEGIN_SILENCE)
{
    *STEP_REGISTER(a) = value_int(vm->error_reporting);
    vm->error_reporting &= vm_is_php5(vm) ? 0 : E_FATAL;
    return true;
}

OPERATION(END_SILENCE)
{
    vm_end_silence(vm, (int32_t)STEP_REGISTER(a)->integer);
    return true;
}

OPERATION(CHECK_TIME)
{
    vm_check_time(vm);
    return true;
}

OPERATION(TICK)
{
    ticks_run(vm, (uint32_t)step->pc->b);
    return true;
}
