/* intrinsics.c: calling a built-in that is an instruction, where its handler has met an unusual case. */
#include "value/convert.h"
#include "vm/call.h"
#include "vm/frame.h"
#include "vm/step.h"

static const char *const intrinsic_names[] = {
#define X(name, fewest, most) #name,
    INTRINSICS(X)
#undef X
};

typedef struct IntrinsicFunctions {
    const Function *found[COUNT_OF(intrinsic_names)];
} IntrinsicFunctions;

REQUEST_STATE(IntrinsicFunctions, intrinsic_functions)

static const Function *builtin_of_intrinsic(Vm *vm, Intrinsic intrinsic)
{
    const Function **found = &intrinsic_functions(vm)->found[intrinsic];
    const char *name = intrinsic_names[intrinsic];

    if (!*found)
        *found = symbol_find_builtin(vm, SYMBOL_FUNCTION, name, strlen(name));
    return *found;
}

/* Takes the arguments. As in a call, the frame alone holds a temporary object, which so dies when it is converted. */
static bool call_intrinsic(Vm *vm, Step *step, uint32_t count, Value *arguments)
{
    Callable callee = {builtin_of_intrinsic(vm, step_mode(step)), NULL, NULL, NULL};
    Frame *frame = NULL;

    if (count && builtin_takes_scalars(vm, callee.function, count, arguments))
        call_function(vm, &callee, count, arguments, &step->result);
    else
        frame = frame_push(vm, &callee, FRAME_FROM_NATIVE, count, arguments, NULL);
    for (uint32_t i = 0; i < count; i++)
        operand_release(vm, &arguments[i]);
    if (frame)
        frame_begin(vm, frame, &step->result);
    return !vm->exception;
}

OPERATION(INTRINSIC)
{
    int64_t count;

    if (step_mode(step) == INTRINSIC_count && value_is_object(&step->b) &&
        step->b.object->class->flags & CLASS_COUNTABLE)
        return value_count(vm, &step->b, &count) && step_gives(step, value_int(count));
    /* Unlike the function, PHP's instruction words this error as that of any other offset. */
    if (step_mode(step) == INTRINSIC_array_key_exists && vm->dialect != DIALECT_PHP5 && value_is_array(&step->c) &&
        (value_is_array(&step->b) || value_is_object(&step->b)))
        return value_to_key(vm, &step->b, KEY_FOR_ACCESS, &(ArrayKey){0});
    uint32_t argument_count = if_present(&step->c) ? 2 : if_present(&step->b) ? 1 : 0;
    return call_intrinsic(vm, step, argument_count, (Value[]){step_take(&step->b), step_take(&step->c)});
}

OPERATION(INTRINSIC_OF_THREE)
{
    return call_intrinsic(vm, step, 3, (Value[]){step_take(&step->a), step_take(&step->b), step_take(&step->c)});
}

OPERATION(RECEIVE)
{
    return true;
}
