/* leave.c: ending frames, by a return or by an exception. */
#include "value/php5.h"
#include "vm/closure.h"
#include "vm/exception.h"
#include "vm/frame.h"
#include "vm/generator.h"
#include "vm/variables.h"

void frame_release_callee(Vm *vm, Frame *frame)
{
    uint32_t flags = frame->flags;

    frame->flags &= ~(FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE | FRAME_HAS_EXTRA | FRAME_HAS_MAGIC_NAME);
    if (UNLIKELY(vm->exception) && flags & FRAME_CONSTRUCTS)
        frame->this->flags |= OBJECT_DESTRUCTED;
    /* A constructor that stored `$this` may have made a cycle, and dropping a temporary suspects nothing. */
    if (flags & FRAME_CONSTRUCTS && frame->this->header.count > 1 && counted_needs_suspecting(&frame->this->header))
        collector_suspect(vm, &frame->this->header);
    if (flags & FRAME_HAS_EXTRA)
        array_release(vm, frame->extra);
    if (flags & FRAME_HAS_MAGIC_NAME)
        string_release(vm, frame->magic_name);
    if (flags & FRAME_OWNS_THIS)
        object_release(vm, frame->this);
    if (flags & FRAME_OWNS_CLOSURE)
        object_release(vm, NATIVE_OBJECT(closure_of_function(frame->function)));
}

/* The frame is no longer the running one, so destructors must be kept from putting theirs on top of it. */
static void release_frame(Vm *vm, Frame *frame, Value *first, Value *end)
{
    uint32_t flags = frame->flags;
    StackFloor floor = stack_raise_floor(vm, flags & FRAME_OF_GENERATOR ? stack_top(vm) : (char *)end);

    if (flags & FRAME_HAS_EXTRA)
        frame_drop_shared_extra(frame);
    for (Value *value = first; value < end; value++)
        value_release(vm, value);
    if (flags & FRAME_HAS_VARIABLES)
        variables_free(vm, frame);
    frame_release_callee(vm, frame);
    vm->stack.floor = floor;
    if (flags & FRAME_OPENS_SEGMENT)
        stack_pop_segment(vm);
}

void frame_abandon(Vm *vm, Frame *frame)
{
    if (frame->flags & FRAME_MOVED) {
        release_frame(vm, frame, frame->registers, frame->registers + frame->argument_count);
        return;
    }
    for (uint32_t i = 0; i < frame->argument_count; i++)
        value_release(vm, &frame->registers[i]);
    frame_release_callee(vm, frame);
}

void frame_leave(Vm *vm, Frame *frame, Value *first)
{
    if (frame->function->flags & FUNCTION_SCRIPT && frame->flags & FRAME_HAS_VARIABLES)
        variables_detach(vm, frame);
    vm->stack.frame = frame->caller;
    release_frame(vm, frame, first, frame->registers + frame_owned_count(frame));
}

const Instruction *frame_return(Vm *vm, Frame *frame, Value *first, Value result)
{
    Frame *caller = frame->caller;
    Value *destination = frame->flags & FRAME_FROM_NATIVE ? *frame_result_address(frame) : NULL;

    frame_leave(vm, frame, first);
    if (destination) {
        value_store(destination, result);
        return NULL;
    }
    if (UNLIKELY(vm->exception)) {
        value_release(vm, &result);
        return vm_unwind(vm);
    }
    value_store(frame_register(caller, caller->pc->a), result);
    return caller->pc + 1;
}

static void end_resume(Vm *vm, const Frame *frame, Value *resume)
{
    /* Once a `finally` block has run for a generator or fiber that is being destroyed, a waiting exception goes on. */
    if (value_is_object(resume) && vm->exception && exception_unwinding(vm->exception) == UNWINDING_CANCEL &&
        frame_note(frame).opcode == OP_END_FINALLY) {
        Object *cancellation = vm->exception;
        vm->exception = resume->object;
        *resume = value_object(cancellation);
    }
    bool chains = value_is_object(resume) && vm->exception && exception_unwinding(vm->exception) == UNWINDING_NONE &&
                  exception_unwinding(resume->object) == UNWINDING_NONE;

    if (chains)
        exception_chain(vm, vm->exception, object_retain(resume->object));
    value_replace(vm, resume, value_null());
    value_replace(vm, resume + 1, value_null());
}

static void end_live(Vm *vm, Frame *frame, const Live *live)
{
    Value *first = frame_register(frame, (int32_t)live->offset);

    switch (live->kind) {
    case LIVE_VALUE:
        value_replace(vm, first, value_null());
        break;
    case LIVE_CALL:
        frame_release_callee(vm, (Frame *)first);
        break;
    case LIVE_ITERATOR:
        value_replace(vm, iterator_key_register((Iterator *)first), value_null());
        iterator_close(vm, (Iterator *)first);
        break;
    case LIVE_SILENCE:
        vm_end_silence(vm, (int32_t)first->integer);
        break;
    case LIVE_RESUME:
        end_resume(vm, frame, first);
        break;
    default:
        break;
    }
}

void frame_release_temporaries(Vm *vm, Frame *frame)
{
    const Live *lives = frame->function->code->bytecode->lives;

    for (uint32_t at = frame_note(frame).live; at; at = lives[at].outer)
        if (lives[at].kind != LIVE_SILENCE)
            end_live(vm, frame, &lives[at]);
}

bool frame_has_finally(const Frame *frame)
{
    const Live *lives = frame->function->code->bytecode->lives;

    for (uint32_t at = frame_note(frame).live; at; at = lives[at].outer)
        if (lives[at].kind == LIVE_FINALLY)
            return true;
    return false;
}

static bool stops_unwinding(const Vm *vm, LiveKind kind)
{
    if (kind == LIVE_CATCH)
        return exception_unwinding(vm->exception) == UNWINDING_NONE;
    return kind == LIVE_FINALLY && exception_unwinding(vm->exception) != UNWINDING_EXIT;
}

const Instruction *vm_unwind(Vm *vm)
{
    const Instruction *resumed = vm_is_php5(vm) ? php5_intercept(vm) : NULL;

    if (resumed)
        return resumed;
    for (;;) {
        Frame *frame = vm->stack.frame;
        const Live *lives = frame->function->code->bytecode->lives;

        for (uint32_t at = frame_note(frame).live; at; at = lives[at].outer) {
            if (stops_unwinding(vm, lives[at].kind)) {
                *frame_register(frame, (int32_t)lives[at].offset) = value_object(exception_take(vm));
                vm_check_time(vm); /* this is a jump too */
                return frame->function->entry + lives[at].target;
            }
            end_live(vm, frame, &lives[at]);
        }
        if (frame->flags & FRAME_OF_GENERATOR) {
            generator_end(vm, generator_of_frame(frame));
            return NULL;
        }
        bool is_from_native = frame->flags & FRAME_FROM_NATIVE;
        frame_leave(vm, frame, frame->registers);
        if (is_from_native)
            return NULL;
    }
}
