/* frame.h: the life of a frame, and the stack of segments that frames lie on. */
#pragma once
#include "vm/closure.h"
#include "vm/dispatch.h"

/* Ahead of a frame that C code started is the address for its result; ahead of a generator's, the generator. */
#define FRAME_PREFIX_SIZE 16

/* Past the end of a segment, for frame_link(), which clears locals four at a time. */
#define SEGMENT_SLACK (4 * sizeof(Value))

/* Flags by which a frame has something to do for its object or closure when it ends. */
#define FRAME_HOLDS_CALLEE (FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE | FRAME_CONSTRUCTS)

ALWAYS_INLINE Value **frame_result_address(Frame *frame)
{
    return (Value **)frame - 1;
}

/* How many registers the frame owns, not counting temporaries. */
ALWAYS_INLINE uint32_t frame_owned_count(const Frame *frame)
{
    const Function *function = frame->function;

    if (!(function->flags & FUNCTION_BUILTIN))
        return function->local_count;
    return frame->argument_count > function->parameter_count ? frame->argument_count : function->parameter_count;
}

ALWAYS_INLINE char *frame_end(const Frame *frame)
{
    if (frame->function->flags & FUNCTION_BUILTIN)
        return (char *)&frame->registers[frame_owned_count(frame)];
    return (char *)frame + frame->function->frame_size;
}

/* Where a frame goes that does not start in its caller's registers. */
ALWAYS_INLINE char *stack_top(const Vm *vm)
{
    return vm->stack.frame == vm->stack.floor.frame ? vm->stack.floor.top : frame_end(vm->stack.frame);
}

/* Keeps new frames above `top` while the running frame stays the same. The caller restores the floor it returns. */
ALWAYS_INLINE StackFloor stack_raise_floor(Vm *vm, char *top)
{
    StackFloor old = vm->stack.floor;

    vm->stack.floor = (StackFloor){vm->stack.frame, top};
    return old;
}

/* Returns room at the top for a frame of `size` bytes. Its flags are FRAME_MOVED, and perhaps FRAME_OPENS_SEGMENT. */
Frame *stack_push(Vm *vm, size_t size);
void stack_pop_segment(Vm *vm);

/* Fill in the header of a frame whose call has not begun, apart from its stack flags, and release it again. */
void frame_set_callee(Frame *frame, const Callable *callee, uint32_t flags);
Callable frame_callee(const Frame *frame);
void frame_release_callee(Vm *vm, Frame *frame);

/* frame_set_callee() for what is no trampoline. */
ALWAYS_INLINE void frame_set_plain_callee(Frame *frame, const Callable *callee, uint32_t flags)
{
    const Function *function = callee->function;
    bool is_in_closure = function->flags & FUNCTION_IN_CLOSURE;

    frame->function = function;
    if (is_in_closure) {
        object_retain(NATIVE_OBJECT(closure_of_function(function)));
        flags |= FRAME_OWNS_CLOSURE;
    }
    if (!callee->this) {
        frame->called_class = callee->called_class;
        frame->flags = flags | (callee->called_class ? FRAME_HAS_CLASS : 0);
    } else if (is_in_closure && closure_of_function(function)->this == callee->this) {
        frame->this = callee->this;
        frame->flags = flags | FRAME_HAS_THIS;
    } else {
        frame->this = object_retain(callee->this);
        frame->flags = flags | FRAME_HAS_THIS | FRAME_OWNS_THIS;
    }
}

/* frame_release_callee(), if that takes no call. `flags` are its own, with some of FRAME_HOLDS_CALLEE. */
ALWAYS_INLINE bool frame_release_callee_quietly(const Frame *frame, uint32_t flags)
{
    if (!(flags & (FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE)))
        return LIKELY(frame->this->header.count == 1);
    Counted *owned =
        flags & FRAME_OWNS_THIS ? &frame->this->header : &NATIVE_OBJECT(closure_of_function(frame->function))->header;
    if (owned->count == 1 || counted_needs_suspecting(owned) || !(~flags & (FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE)))
        return false;
    owned->count--;
    return true;
}

/* For a built-in that function_takes_plainly() more than `index` arguments. */
ALWAYS_INLINE bool takes_plain_type(const Function *function, uint32_t index, uint32_t type)
{
    return function->plain_arguments >> (PLAIN_COUNT_BITS + index * PLAIN_TYPE_BITS) >> type & 1;
}

/* Whether such a built-in needs to convert none of these arguments. */
ALWAYS_INLINE bool has_plain_types(const Function *function, const Value *arguments, uint32_t count)
{
#pragma GCC unroll 5
    for (uint32_t i = 0; i < count; i++)
        if (UNLIKELY(!takes_plain_type(function, i, arguments[i].type)) &&
            !takes_plain_type(function, i, value_target(&arguments[i])->type))
            return false;
    return true;
}

/* Makes such a built-in's frame, which has its header and arguments, the running one. */
ALWAYS_INLINE void frame_link_builtin(Vm *vm, Frame *caller, Frame *frame, uint32_t count)
{
    const Function *function = frame->function;

    if (count < function->parameter_count) {
        const Parameter *parameter = function->code->parameters + count;
        for (Value *left_out = frame->registers + count, *end = frame->registers + function->parameter_count;
             left_out < end; left_out++)
            value_store(left_out, value_load(&parameter++->initial.value));
    }
    frame->caller = caller;
    frame->argument_count = count;
    vm->stack.frame = frame;
}

/* Makes a frame of PHP code that has its header and arguments the running one. */
ALWAYS_INLINE void frame_link(Vm *vm, Frame *caller, Frame *frame, uint32_t count)
{
    size_t local_count = frame->function->local_count;

    frame->caller = caller;
    frame->argument_count = count;
    for (size_t at = count; at < local_count; at += 4) {
        Value *local = &frame->registers[at];
        __asm__("" : "+r"(at)); /* or GCC spends more on counting the turns than on the one that most calls take */
        local[0].word = local[1].word = local[2].word = local[3].word = TYPE_UNDEFINED;
    }
    vm->stack.frame = frame;
}

/* Returns a frame at the top of the stack with copies of the arguments, which are as for call_function_with().
 * NULL on failure. */
Frame *frame_push(Vm *vm, const Callable *callee, uint32_t flags, uint32_t count, const Value *arguments,
                  const Array *more);

/* Finds the position of the parameter that a named argument is for. A variadic one that collects it gives
 * `parameter_count`. Returns false if there is none. */
bool function_find_parameter(Vm *vm, const Function *function, const String *name, uint32_t *position);

/* Calls a frame that has its header, `argument_count` and arguments, and is no trampoline's. For PHP code it returns
 * the first instruction, with the frame running. Otherwise it returns NULL with the frame gone: a built-in has given
 * its owned `result`, or there was a failure. */
const Instruction *frame_begin(Vm *vm, Frame *frame, Value *result);

/* Releases the `extra` of a frame that is ending, if something else holds it. That is its variadic parameter, which is
 * about to be released too, so the array need not become a suspect. */
ALWAYS_INLINE bool frame_drop_shared_extra(Frame *frame)
{
    if (frame->extra->header.count == 1 || frame->extra->header.bits & COUNTED_IMMUTABLE)
        return false;
    frame->extra->header.count--;
    frame->flags &= ~FRAME_HAS_EXTRA;
    return true;
}

/* Releases a frame that has its arguments but will not be called. */
void frame_abandon(Vm *vm, Frame *frame);

/* Ends the running frame, whose temporaries are gone and whose registers before `first` are released already. */
void frame_leave(Vm *vm, Frame *frame, Value *first);

/* The same, and hands `result`, which it takes, to the caller. Returns where that goes on, or NULL for C code. */
const Instruction *frame_return(Vm *vm, Frame *frame, Value *first, Value result);

/* Releases the temporaries that are live at the frame's `pc`. */
void frame_release_temporaries(Vm *vm, Frame *frame);

/* Whether a `finally` block is pending at the frame's `pc`. */
bool frame_has_finally(const Frame *frame);

/* Returns a copy, for the request, of a script's or a thunk's function that runs as code of `scope`. */
const Function *function_in_scope(Vm *vm, const Function *function, const Class *scope);

/* Makes a frame for the unit's top level the running one, on `variables`, with the `$this` and scope of `includer`.
 * Either may be NULL: the first stands for the running frame's variables. */
Frame *frame_push_script(Vm *vm, const Unit *unit, struct Variables *variables, const Frame *includer);

/* Restores the error_reporting that `@` lowered, unless the script has set another meanwhile. */
static inline void vm_end_silence(Vm *vm, int32_t saved)
{
    if (!(vm->error_reporting & ~E_FATAL) && (saved & ~E_FATAL || vm->dialect == DIALECT_PHP5))
        vm->error_reporting = saved;
}

/* Whether the call that `caller` is at has use for a result that is a reference. */
bool call_wants_reference(const Frame *caller);

/* Whether each element of the array that a CALL_WITH with this mode has is the argument at that position. A hole stands
 * for one that named arguments have skipped, except in an array that the script gave to call_user_func_array(). */
ALWAYS_INLINE bool arguments_are_in_position(const Array *arguments, uint32_t mode)
{
    return mode & CALL_FORWARDED ? array_is_vector(arguments) : array_is_packed(arguments);
}

/* Whether the function takes the argument at `position` by reference where it can. */
ALWAYS_INLINE bool function_wants_reference(const Function *function, uint32_t position)
{
    const Parameter *parameter = function->reference_mask ? function_parameter(function, position) : NULL;

    return parameter && parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE);
}
