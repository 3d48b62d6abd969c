/* argument_lists.c: calls whose arguments are collected in an array, because some are named or unpacked.
 *
 * These handlers serve a function that takes nothing by reference. They keep the array packed: a named argument goes to
 * its parameter's position, which can leave holes. */
#include "value/array_edit.h"
#include "vm/extra_arguments.h"
#include "vm/handlers/calls.h"

#define MOST_UNPACKED_NAMES 32

#define COLLECTING_FUNCTION() (((Frame *)(REGISTER_OF(a) - FRAME_HEADER_REGISTERS))->function)

/* Returns the position of the parameter of that name if it has no argument yet, and else `parameter_count`. */
static NOINLINE uint32_t find_free_position(Vm *vm, const Array *arguments, const Function *function,
                                            const String *name)
{
    uint32_t position;

    return function_find_parameter(vm, function, name, &position) && !array_find_int(arguments, position)
               ? position
               : function->parameter_count;
}

/* The same among the parameters after the last argument, where most names are. */
ALWAYS_INLINE uint32_t find_later_position(const Array *arguments, const Function *function, const String *name)
{
    for (uint32_t position = arguments->used; position < function->parameter_count; position++)
        if (function->code->parameters[position].name == name)
            return position;
    return function->parameter_count;
}

/* Takes `value`. The position is free, and within the array's capacity. */
ALWAYS_INLINE void place_argument(Array *arguments, uint32_t position, Value value)
{
    for (uint32_t hole = arguments->used; hole < position; hole++)
        arguments->values[hole].word = TYPE_UNDEFINED;
    if (position >= arguments->used)
        arguments->used = position + 1;
    arguments->count++;
    value_store(&arguments->values[position], value);
}

static void make_room_for_parameters(Vm *vm, Array *arguments, const Function *function)
{
    if (arguments->capacity < function->parameter_count)
        array_reserve(vm, arguments, function->parameter_count - arguments->used);
}

BODY(add_argument)
{
    const Function *function = COLLECTING_FUNCTION();
    Array *arguments = REGISTER_OF(a)->array;
    Value *value = OPERAND(c);

    if (function->reference_mask || !array_is_packed(arguments) || !IS_READABLE(c, value))
        GENERAL();
    frame->pc = pc;
    if (shape.b == KIND_N) {
        array_push(vm, arguments, TAKE(c, value));
        NEXT();
    }
    uint32_t position = find_later_position(arguments, function, OPERAND(b)->string);
    if (UNLIKELY(position == function->parameter_count || position >= arguments->capacity)) {
        NEEDS_ROOM();
        position = find_free_position(vm, arguments, function, OPERAND(b)->string);
        if (position == function->parameter_count)
            GENERAL();
        make_room_for_parameters(vm, arguments, function);
    }
    place_argument(arguments, position, TAKE(c, value));
    NEXT();
}
VARIANTS(ADD_ARGUMENT, add_argument, X, N, LTK)
VARIANTS(ADD_ARGUMENT, add_argument, X, K, LTK)

/* Returns false, having added nothing, unless every key of `named` is that of a parameter without an argument. */
static NOINLINE bool place_named_arguments(Vm *vm, Array *arguments, const Function *function, const Array *named)
{
    uint32_t positions[MOST_UNPACKED_NAMES], count = 0;

    if (named->count > COUNT_OF(positions))
        return false;
    ARRAY_FOREACH (named, entry)
        if ((positions[count++] = find_free_position(vm, arguments, function, entry.key.string)) ==
            function->parameter_count)
            return false;
    make_room_for_parameters(vm, arguments, function);
    ArrayEntry entry = {0};
    for (uint32_t i = 0; i < count && array_next_entry(named, &entry); i++)
        place_argument(arguments, positions[i], value_copy(entry.value));
    return true;
}

/* `...$array`. Names are placed only for the last argument, since a positional one after them must be refused. */
BODY(add_arguments)
{
    const Function *function = COLLECTING_FUNCTION();
    Array *arguments = REGISTER_OF(a)->array;
    Value *source = OPERAND(b);

    if (function->reference_mask || !array_is_packed(arguments) || !HAS_TYPE(b, source, TYPE_ARRAY))
        GENERAL();
    const Array *array = source->array;
    frame->pc = pc;
    if (LIKELY(array_is_vector(array))) {
        if (UNLIKELY(array->count > arguments->capacity - arguments->used)) {
            NEEDS_ROOM();
            array_reserve(vm, arguments, array->count);
        }
        for (uint32_t i = 0; i < array->count; i++)
            value_store(&arguments->values[arguments->used + i], value_copy(&array->values[i]));
        arguments->used += array->count;
        arguments->count += array->count;
    } else {
        NEEDS_ROOM();
        if (frame_note(frame).mode != MODE_LAST_ARGUMENT || !array_has_only_names(array) ||
            !place_named_arguments(vm, arguments, function, array))
            GENERAL();
    }
    if (DIES(b, source))
        return finish_release(vm, frame, pc, source->counted, pc + 1);
    NEXT();
}
VARIANTS(ADD_ARGUMENTS, add_arguments, X, LT, X)

ALWAYS_INLINE bool has_required_arguments(const Array *arguments, const Function *function)
{
    for (uint32_t i = 0; arguments->count != arguments->used && i < function->required_count; i++)
        if (!array_find_int(arguments, i))
            return false;
    return arguments->used >= function->required_count;
}

BODY(call_with_list)
{
    const bool moves = shape.mode & CALL_FROM_GENERATOR;
    Frame *callee = moves ? frame_for_generator(vm) : CALLEE();
    const Function *function = CALLEE()->function;
    Value *operand = OPERAND(b);

    NEEDS_ROOM();
    if (!HAS_TYPE(b, operand, TYPE_ARRAY) || !arguments_are_in_position(operand->array, shape.mode) ||
        function->reference_mask || function->flags & UNUSUAL_FUNCTION || vm_is_interrupted(vm))
        GENERAL();
    const Value list = value_load(operand);
    uint32_t count = list.array->used;
    bool is_builtin = function->flags & FUNCTION_BUILTIN;
    frame->pc = pc;
    if (!(is_builtin ? !moves && builtin_accepts(vm, function, list.array->values, count, false)
                     : has_required_arguments(list.array, function)) ||
        (char *)callee + function->frame_size + count * sizeof(Value) > vm->stack.end)
        GENERAL();

    if (moves) {
        copy_frame(callee, CALLEE(), 0);
        callee->flags |= FRAME_MOVED;
    }
    for (uint32_t i = 0; i < count; i++)
        value_store(&callee->registers[i], value_copy(&list.array->values[i]));
    /* The arguments hold all that it does, so no destructor runs. */
    if (shape.b == KIND_T && list.is_counted && --list.counted->count == 0)
        counted_destroy(vm, list.counted);
    if (is_builtin)
        return call_builtin_unpacked(vm, frame, pc, count);
    frame_link_with_any_count(vm, frame, callee, count);
    ENTER(callee, function);
}
MODE_VARIANTS(CALL_WITH, forwarded, call_with_list, CALL_FORWARDED, CALL_FROM_GENERATOR | CALL_FORWARDED, X, LT, X)
BROAD_VARIANT(CALL_WITH, call_with_list, 0, KIND_X, KIND_R, KIND_X)

/* Nothing else holds the array that was collected, and it has no references, so its elements can move. */
BODY(call_with_collected)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;
    Array *arguments = OPERAND(b)->array;
    uint32_t count = arguments->used;
    size_t size = sizeof(Array) + arguments->inline_size;

    if (!shape.again || !function_is_plain(function, count) || function->reference_mask ||
        !array_is_packed(arguments) || !arguments->is_inline || !heap_is_fine(size) ||
        arguments->header.bits != TYPE_ARRAY || !has_required_arguments(arguments, function) ||
        !fits(vm, callee, function) || vm_is_interrupted(vm))
        return call_with_list(vm, frame, pc, shape);
    for (uint32_t i = 0; i < count; i++)
        value_store(&callee->registers[i], value_load(&arguments->values[i]));
    vm_free(vm, arguments, size);
    frame->pc = pc;
    frame_link(vm, frame, callee, count);
    ENTER(callee, function);
}
MODE_VARIANTS(CALL_WITH, collected, call_with_collected, 0, CALL_FROM_GENERATOR | CALL_FORWARDED, X, T, X)
