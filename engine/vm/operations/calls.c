/* calls.c: a caller's side of a call: passing arguments, and making it. */
#include "value/php5.h"
#include "vm/frame.h"
#include "vm/iteration.h"
#include "vm/link.h"
#include "vm/step.h"
#include "vm/trail_notes.h"

static uint32_t argument_position(int32_t frame_operand, int32_t argument_operand)
{
    return (uint32_t)(argument_operand - frame_operand - FRAME_HEADER_SIZE) / REGISTER_SIZE;
}

bool call_wants_reference(const Frame *caller)
{
    InstructionNote note = frame_note(caller);
    const Live *lives = caller->function->code->bytecode->lives;
    uint32_t at = note.live;

    if (!(note.mode & CALL_IS_ARGUMENT))
        return note.mode & CALL_KEEPS_REFERENCE;
    while (lives[at].kind != LIVE_CALL)
        at = lives[at].outer;
    const Frame *pending = (Frame *)frame_register(caller, (int32_t)lives[at].offset);
    return function_wants_reference(pending->function, argument_position((int32_t)lives[at].offset, caller->pc->a));
}

OPERATION(SEND_LOCAL)
{
    const Frame *pending = (Frame *)STEP_REGISTER(c);

    if (function_wants_reference(pending->function, argument_position(step->pc->c, step->pc->a))) {
        value_make_reference(vm, STEP_REGISTER(b));
        return step_gives(step, value_retain(STEP_REGISTER(b)));
    }
    step_load(vm, step->frame, step->pc->b, ROLE_IN, &step->result);
    return true;
}

/* A script's own parameter can hold any reference; a built-in's and a variadic one only if it is declared so. */
OPERATION(SEND_REFERENCE)
{
    const Function *function = ((Frame *)STEP_REGISTER(c))->function;
    uint32_t position = argument_position(step->pc->c, step->pc->a);

    if (!function_wants_reference(function, position) &&
        (function->flags & (FUNCTION_BUILTIN | FUNCTION_TRAMPOLINE) || position >= function->parameter_count))
        value_unwrap(vm, &step->b);
    return step_gives(step, step_take(&step->b));
}

OPERATION(JUMP_IF_BY_REFERENCE)
{
    const Function *function = ((Frame *)STEP_REGISTER(b))->function;
    uint32_t position = (uint32_t)step->c.integer;

    if (value_is_string(&step->c) && !function_find_parameter(vm, function, step->c.string, &position))
        return true;
    return step_jumps_if(step, function_wants_reference(function, position));
}

static const char *describe_argument(Vm *vm, const Function *function, uint32_t position)
{
    bool is_named = position < function->parameter_count;

    return vm_format(vm, "#%u%s%s%s", position + 1, is_named ? " ($" : "",
                     is_named ? function->code->parameters[position].name->bytes : "", is_named ? ")" : "");
}

/* Makes an argument that is no variable a reference if its parameter wants one, and if PHP allows that. */
static bool adapt_argument(Vm *vm, const Function *function, uint32_t position, ArgumentSource source, Value *argument)
{
    if (!function_wants_reference(function, position)) {
        value_unwrap(vm, argument);
        return true;
    }
    if (value_is_reference(argument) || function_parameter(function, position)->flags & PARAMETER_PREFERS_REFERENCE)
        return true;
    if (source != ARGUMENT_CALL)
        return throw_error(vm, "%s(): Argument %s could not be passed by reference", function_full_name(vm, function),
                           describe_argument(vm, function, position));
    /* PHP 5 took `new` for a variable, and an object is shared anyway. */
    bool is_excused = vm_is_php5(vm) && value_is_object(argument);
    value_make_reference(vm, argument);
    return is_excused || raise_notice(vm, "Only variables should be passed by reference");
}

/* The array of arguments lies where the first of them would. */
static const Function *collecting_function(const Step *step)
{
    return ((Frame *)(STEP_REGISTER(a) - FRAME_HEADER_REGISTERS))->function;
}

static bool has_named(const Array *arguments)
{
    return arguments->count > 0 && array_key_at(arguments, arguments->used - 1).string;
}

/* Finds the position that the next argument in the array will have. `name` may be NULL. */
static bool locate_argument(Vm *vm, const Step *step, const String *name, uint32_t *position)
{
    const Function *function = collecting_function(step);
    const Array *arguments = STEP_REGISTER(a)->array;

    *position = arguments->count;
    if (!name)
        return !has_named(arguments) ||
               throw_error(vm, "Cannot use positional argument after named argument during unpacking");
    bool is_missing_constructor = !function->name && !(function->flags & FUNCTION_TRAMPOLINE);
    if (is_missing_constructor || !function_find_parameter(vm, function, name, position))
        return throw_error(vm, "Unknown named parameter $%s", name->bytes);
    if (array_find_name(arguments, name) ||
        (*position < function->parameter_count && array_find_int(arguments, *position)))
        return throw_error(vm, "Named parameter $%s overwrites previous argument", name->bytes);
    return true;
}

/* Takes `value`. */
static void collect_argument(Vm *vm, const Step *step, String *name, Value value)
{
    if (name)
        array_add_new(vm, &STEP_REGISTER(a)->array, array_key_name(name), value);
    else
        array_push(vm, STEP_REGISTER(a)->array, value);
}

OPERATION(ADD_ARGUMENT)
{
    String *name = if_present(&step->b) ? step->b.string : NULL;
    uint32_t position;

    if (locate_argument(vm, step, name, &position) &&
        adapt_argument(vm, collecting_function(step), position, (ArgumentSource)step_mode(step), &step->c))
        collect_argument(vm, step, name, step_take(&step->c));
    return true;
}

/* A local's elements are passed by reference where the function wants that, so `source` may be the local itself. */
static void unpack_array(Vm *vm, Step *step, Value *source)
{
    uint32_t position;

    for (ArrayEntry entry = {0}; array_next_entry(source->array, &entry);) {
        if (!locate_argument(vm, step, entry.key.string, &position))
            return;
        if (!function_wants_reference(collecting_function(step), position)) {
            collect_argument(vm, step, entry.key.string, value_copy(entry.value));
            continue;
        }
        Value *element = array_value_at(*value_separate_array(vm, source), entry.next_position - 1);
        value_make_reference(vm, element);
        collect_argument(vm, step, entry.key.string, value_retain(element));
    }
}

static bool unpack_traversed(Vm *vm, Step *step, const Value *key, const Value *value)
{
    const Function *function = collecting_function(step);
    String *name = value_is_string(key) ? array_key_string(key->string).string : NULL;
    uint32_t position;

    if (!value_is_int(key) && !value_is_string(key))
        return throw_error(vm, "Keys must be of type int|string during argument unpacking");
    if (!locate_argument(vm, step, name, &position))
        return false;
    bool wants_reference = function_wants_reference(function, position) &&
                           !(function_parameter(function, position)->flags & PARAMETER_PREFERS_REFERENCE);
    collect_argument(vm, step, name,
                     wants_reference ? value_reference(reference_new(vm, value_copy(value))) : value_copy(value));
    return !wants_reference ||
           raise_warning(
               vm, "Cannot pass by-reference argument %u of %s() by unpacking a Traversable, passing by-value instead",
               position + 1, function_full_name(vm, function));
}

OPERATION(ADD_ARGUMENTS)
{
    Iterator iterator;
    Value key, value;

    if (value_is_array(&step->b)) {
        bool is_local = step->pc->b > 0 && !is_temporary(step->frame, step->pc->b);
        if (is_local)
            value_replace(vm, &step->b, value_undefined());
        unpack_array(vm, step, is_local ? value_target(STEP_REGISTER(b)) : &step->b);
        return true;
    }
    if (!value_is_object(&step->b) || !(step->b.object->class->flags & CLASS_TRAVERSABLE))
        return throw_type_error(vm, "Only arrays and Traversables can be unpacked, %s given", value_describe(&step->b));
    if (!iterator_open(vm, &iterator, &step->b, false))
        return false;
    while (!vm->exception && iterator_step(vm, &iterator, &key, &value)) {
        unpack_traversed(vm, step, &key, &value);
        value_release(vm, &key);
        value_release(vm, &value);
    }
    iterator_close(vm, &iterator);
    return true;
}

static bool begin(Vm *vm, Step *step, Frame *frame)
{
    Value result;

    const Instruction *entry = frame_begin(vm, frame, &result);
    if (entry) {
        step->next = entry;
        trail_enter(vm, frame);
    } else if (!vm->exception) {
        if (UNLIKELY(value_is_reference(&result)) && !call_wants_reference(step->frame))
            value_unwrap(vm, &result);
        value_store(STEP_REGISTER(a), value_load(&result));
    }
    return true;
}

/* What must happen while the caller is still the running frame, and the callee's lies safely in its registers. */
static bool may_begin(Vm *vm)
{
    if (vm_is_interrupted(vm))
        vm_serve_interrupts(vm, NULL);
    return !vm->exception;
}

/* Calls a new frame with copies of the pending one's arguments, and then of the array `more` unless that is undefined.
 * It releases both first, so that the callee alone decides when an argument dies. */
static bool call_by_copy(Vm *vm, Step *step, Frame *pending, Value more)
{
    Callable callee = frame_callee(pending);
    Frame *frame = frame_push(vm, &callee, pending->flags & (FRAME_DYNAMIC_CALL | FRAME_CONSTRUCTS),
                              pending->argument_count, pending->registers, value_is_array(&more) ? more.array : NULL);

    StackFloor floor =
        frame ? stack_raise_floor(vm, (char *)&frame->registers[frame->argument_count]) : vm->stack.floor;
    frame_abandon(vm, pending);
    operand_release(vm, &more);
    vm->stack.floor = floor;
    if (frame && vm->exception)
        frame_abandon(vm, frame);
    return !vm->exception && begin(vm, step, frame);
}

static Frame *move_to_top(Vm *vm, const Frame *pending)
{
    size_t used = FRAME_HEADER_SIZE + pending->argument_count * sizeof(Value);
    Frame *frame = stack_push(vm, used + pending->function->frame_size);
    uint32_t stack_flags = frame->flags;

    memcpy(frame, pending, used);
    frame->flags |= stack_flags;
    return frame;
}

static bool fits_in_place(const Vm *vm, const Step *step, const Frame *pending, uint32_t more_registers)
{
    return !(step->frame->flags & FRAME_OF_GENERATOR) &&
           (char *)pending + pending->function->frame_size + more_registers * sizeof(Value) <= vm->stack.end;
}

static bool call_pending(Vm *vm, Step *step, Frame *pending)
{
    const Function *function = pending->function;

    pending->argument_count = (uint32_t)step->pc->c;
    if (!may_begin(vm)) {
        frame_abandon(vm, pending);
        return false;
    }
    if (function->flags & FUNCTION_TRAMPOLINE || (step_mode(step) & CALL_FORWARDED && function->reference_mask))
        return call_by_copy(vm, step, pending, value_undefined());
    return begin(vm, step, fits_in_place(vm, step, pending, 0) ? pending : move_to_top(vm, pending));
}

OPERATION(CALL)
{
    Frame *pending = (Frame *)STEP_REGISTER(a);
    uint32_t sources = (uint32_t)step->pc->b;

    if (pending->function->reference_mask && !(step_mode(step) & CALL_FORWARDED))
        for (uint32_t i = 0; i < (uint32_t)step->pc->c && !vm->exception; i++)
            if (sources >> i & 1)
                adapt_argument(vm, pending->function, i,
                               sources >> (i + ARGUMENT_SOURCE_BITS) & 1 ? ARGUMENT_CALL : ARGUMENT_EXPRESSION,
                               &pending->registers[i]);
    return call_pending(vm, step, pending);
}

static bool call_known(Vm *vm, Step *step, const Function *function)
{
    Frame *pending = (Frame *)STEP_REGISTER(a);

    pending->function = function;
    pending->flags = 0;
    return call_pending(vm, step, pending);
}

OPERATION(CALL_FUNCTION)
{
    const Function *function = name_find(vm, STEP_NAME(b));

    if (!function)
        fatal_error(vm, "Call to undefined function %s()", STEP_NAME(b)->text->bytes);
    return call_known(vm, step, function);
}

OPERATION(CALL_BUILTIN)
{
    return call_known(vm, step, STEP_DATA(b)->pointer);
}

/* Takes `arguments`, which are in position and by value. They hold all that the array does, so no destructor runs. */
static bool call_in_place(Vm *vm, Step *step, Frame *pending, Value arguments)
{
    for (; pending->argument_count < arguments.array->used; pending->argument_count++)
        value_store(&pending->registers[pending->argument_count],
                    value_copy(&arguments.array->values[pending->argument_count]));
    operand_release(vm, &arguments);
    return begin(vm, step, pending);
}

/* Gives the arguments that lie beyond a hole their names back, as frame_push() needs. */
static void restore_names(Vm *vm, const Function *function, Value *arguments)
{
    Array *named = array_new(vm, arguments->array->count);

    ARRAY_FOREACH (arguments->array, entry) {
        bool is_beyond_hole = !entry.key.string && entry.key.index != named->count;
        array_add_new(vm, &named,
                      is_beyond_hole ? array_key_name(function->code->parameters[entry.key.index].name) : entry.key,
                      value_retain(entry.value));
    }
    value_replace(vm, arguments, value_array(named));
}

OPERATION(CALL_WITH)
{
    Frame *pending = (Frame *)STEP_REGISTER(a);
    const Function *function = pending->function;

    pending->argument_count = 0;
    if (!value_is_array(&step->b))
        throw_type_error(vm, "call_user_func_array(): Argument #2 ($args) must be of type array, %s given",
                         value_describe(&step->b));
    if (vm->exception || !may_begin(vm)) {
        frame_abandon(vm, pending);
        return false;
    }
    if (!function->reference_mask && !(function->flags & FUNCTION_TRAMPOLINE) &&
        arguments_are_in_position(step->b.array, step_mode(step)) &&
        fits_in_place(vm, step, pending, step->b.array->used))
        return call_in_place(vm, step, pending, step_take(&step->b));
    if (!(step_mode(step) & CALL_FORWARDED) && !array_is_vector(step->b.array))
        restore_names(vm, function, &step->b);
    return call_by_copy(vm, step, pending, step_take(&step->b));
}
