/* generator.c: suspending and resuming frames, and `yield from`. */
#include "vm/generator.h"
#include "vm/exception.h"
#include "vm/frame.h"

/* The chain of `yield from` that was resumed last. Along it `outer` and the frames' callers are right, so resuming it
 * again takes constant time however long it is. Several generators may wait on one, hence there is no lasting link. */
typedef struct Delegation {
    Generator *outermost, *innermost;
} Delegation;

REQUEST_STATE(Delegation, delegation)

Object *generator_new(Vm *vm, Frame *frame)
{
    const Function *function = frame->function;
    Frame *moved = (Frame *)((char *)vm_allocate(vm, FRAME_PREFIX_SIZE + function->frame_size) + FRAME_PREFIX_SIZE);
    Object *object = object_allocate(vm, CLASS(Generator), NULL);
    Generator *generator = NATIVE(Generator, object);
    uint32_t stack_flags = FRAME_FROM_NATIVE | FRAME_MOVED | FRAME_OPENS_SEGMENT;

    memcpy(moved, frame, FRAME_HEADER_SIZE + function->local_count * sizeof(Value));
    ((Generator **)moved)[-1] = generator;
    moved->caller = NULL;
    moved->flags = (frame->flags & ~(stack_flags | FRAME_CONSTRUCTS)) | FRAME_OF_GENERATOR;
    if ((moved->flags & (FRAME_HAS_THIS | FRAME_OWNS_THIS)) == FRAME_HAS_THIS) {
        object_retain(moved->this);
        moved->flags |= FRAME_OWNS_THIS;
    }
    frame->flags &= stack_flags;
    generator->frame = moved;
    generator->function = function;
    if (function->flags & FUNCTION_IN_CLOSURE)
        object_retain(NATIVE_OBJECT(closure_of_function(function)));
    generator->largest_index = -1;
    generator->sent = value_null();
    return object;
}

static void stop_waiting(Vm *vm, Generator *generator)
{
    Generator *inner = generator->inner;

    if (!value_is_undefined(&generator->delegate.subject)) {
        Iterator delegate = generator->delegate;
        generator->delegate.subject = value_undefined();
        iterator_close(vm, &delegate);
    }
    if (inner) {
        generator->inner = NULL;
        object_release(vm, NATIVE_OBJECT(inner));
    }
}

void generator_end(Vm *vm, Generator *generator)
{
    Frame *frame = generator->frame;
    size_t size = FRAME_PREFIX_SIZE + frame->function->frame_size;
    Frame *running = vm->stack.frame;
    StackFloor floor = vm->stack.floor;

    generator->frame = NULL;
    /* Its locals' destructors run on behalf of whoever is running it or closing it. */
    if (running == frame)
        vm->stack.floor.frame = frame->caller;
    else
        frame->caller = running;
    frame_leave(vm, frame, frame->registers);
    if (running == frame)
        floor.frame = vm->stack.frame;
    vm->stack.floor = floor;
    vm_free(vm, (char *)frame - FRAME_PREFIX_SIZE, size);
}

static void forget_delegation(Vm *vm)
{
    *delegation(vm) = (Delegation){NULL, NULL};
}

/* The generator that it waited on has finished. Until it is resumed, it goes on showing that one's last value. It
 * counts as running meanwhile, so that no destructor changes a chain that ends in it. */
static void take_inner_result(Vm *vm, Generator *generator)
{
    Generator *inner = generator->inner;

    forget_delegation(vm);
    generator->inner = NULL;
    generator->is_running = true;
    value_replace(vm, &generator->sent, value_retain(&inner->result));
    if (!value_is_undefined(&inner->result))
        value_replace(vm, &generator->value, value_retain(&inner->value));
    object_release(vm, NATIVE_OBJECT(inner));
    generator->is_running = false;
}

Generator *generator_innermost(Vm *vm, Generator *generator)
{
    if (LIKELY(!generator->inner))
        return generator;
    if (delegation(vm)->outermost == generator && delegation(vm)->innermost->frame)
        return delegation(vm)->innermost;
    vm_check_time(vm);
    while (generator->inner && (generator->inner->frame || generator->inner->is_running))
        generator = generator->inner;
    if (generator->inner)
        take_inner_result(vm, generator);
    return generator;
}

static void link_chain(Generator *from, const Generator *innermost)
{
    for (Generator *outer = from; outer != innermost; outer = outer->inner) {
        outer->inner->outer = outer;
        outer->inner->frame->caller = outer->frame;
    }
}

/* Gives the delegate's next element as the generator's own. Returns false at its end. */
static bool step_delegate(Vm *vm, Generator *generator)
{
    Value key, value;

    if (!iterator_step(vm, &generator->delegate, &key, &value))
        return false;
    value_replace(vm, &generator->key, key);
    value_replace(vm, &generator->value, value);
    return true;
}

static void run_frame(Vm *vm, Generator *generator)
{
    Frame *frame = generator->frame;

    if (UNLIKELY(!value_is_undefined(&generator->delegate.subject))) {
        if (!vm->exception && step_delegate(vm, generator) && !vm->exception)
            return;
        stop_waiting(vm, generator);
    }
    if (UNLIKELY(value_is_undefined(&generator->sent)) && !vm->exception)
        throw_exception(vm, CLASS(ClosedGeneratorException), 0,
                        "Generator yielded from aborted, no return value available");

    const Instruction *pc = frame->pc + 1;
    Value sent = value_load(&generator->sent);
    value_store(&generator->sent, value_null());
    if (UNLIKELY(vm->exception)) {
        value_release(vm, &sent);
        pc = vm_unwind(vm);
    } else if (generator->has_started) {
        value_store(frame_register(frame, frame->pc->a), sent);
    }
    generator->has_started = true;
    if (pc)
        vm_execute(vm, pc);
}

static void run(Vm *vm, Generator *generator)
{
    Frame *resumer = vm->stack.frame;
    StackFloor floor = vm->stack.floor;

    vm->stack.floor = (StackFloor){generator->frame, stack_top(vm)};
    vm->stack.frame = generator->frame;
    generator->is_running = true;
    run_frame(vm, generator);
    generator->is_running = false;
    vm->stack.frame = resumer;
    vm->stack.floor = floor;
}

static bool is_starting_to_wait(const Generator *generator)
{
    return generator->frame && !value_is_undefined(&generator->delegate.subject) &&
           value_is_undefined(&generator->value);
}

/* Returns the generator to run next so that `outermost` gets a value, after `ran` has run; or NULL if it has one. */
static Generator *choose_next(Vm *vm, Generator *outermost, Generator *ran)
{
    if (!ran->frame) {
        if (ran == outermost)
            return NULL;
        Generator *outer = ran->outer;
        take_inner_result(vm, outer);
        return outer;
    }
    if (!ran->inner)
        return is_starting_to_wait(ran) ? ran : NULL;

    Generator *innermost = generator_innermost(vm, ran->inner);
    if (UNLIKELY(innermost->is_running)) /* its links are in use, and resuming it will throw */
        return innermost;
    link_chain(ran, innermost);
    *delegation(vm) = (Delegation){outermost, innermost};
    return value_is_undefined(&innermost->value) ? innermost : NULL;
}

static void resume_chain(Vm *vm, Generator *generator, Generator *next)
{
    while (next) {
        Generator *ran = next;
        if (UNLIKELY(ran->is_running)) {
            throw_error(vm, "Cannot resume an already running generator");
            return;
        }
        run(vm, ran);
        if (ran->frame && !ran->inner)
            *delegation(vm) = (Delegation){generator, ran};
        else
            forget_delegation(vm);
        next = choose_next(vm, generator, ran);
    }
}

bool generator_resume(Vm *vm, Generator *generator)
{
    generator->is_past_first_yield = true;
    if (!generator->frame)
        return !vm->exception;
    Generator *next = generator_innermost(vm, generator);
    if (UNLIKELY(next->is_running))
        return throw_error(vm, "Cannot resume an already running generator");
    if (!vm_check_stack(vm))
        return false;
    if (UNLIKELY(generator->awaits_first_value)) {
        generator->awaits_first_value = false;
        if (next != generator && !vm->exception && !value_is_undefined(&next->value))
            return true;
    }

    generator->frame->caller = vm->stack.frame;
    if (LIKELY(next == generator && !generator->is_delegated_to)) {
        run(vm, generator);
        if (LIKELY(!generator->inner && !is_starting_to_wait(generator)))
            return !vm->exception;
        next = choose_next(vm, generator, generator);
    } else if (delegation(vm)->outermost != generator) {
        link_chain(generator, next);
    }
    resume_chain(vm, generator, next);
    generator->awaits_first_value = false;
    return !vm->exception;
}

static bool delegate_to_generator(Vm *vm, Generator *generator, Generator *inner)
{
    if (!inner->frame)
        return throw_error(
            vm, "Generator passed to yield from was aborted without proper return and is unable to continue");
    if (generator_innermost(vm, inner) == generator)
        return throw_error(vm, "Impossible to yield from the Generator being currently run");
    if (vm->exception)
        return false;
    object_retain(NATIVE_OBJECT(inner));
    forget_delegation(vm);
    generator->inner = inner;
    inner->is_delegated_to = generator->awaits_first_value = true;
    return true;
}

bool generator_delegate(Vm *vm, Generator *generator, Value *source)
{
    Iterator delegate;

    if (generator->is_closing)
        return throw_error(vm, "Cannot use \"yield from\" in a force-closed generator");
    if (value_is_object(source) && source->object->class == CLASS(Generator))
        return delegate_to_generator(vm, generator, NATIVE(Generator, source->object));
    if (!value_is_array(source) && !(value_is_object(source) && source->object->class->flags & CLASS_TRAVERSABLE))
        return throw_error(vm, "Can use \"yield from\" only with arrays and Traversables");
    value_replace(vm, &generator->value, value_undefined());
    if (vm->exception || !iterator_open(vm, &delegate, source, false))
        return false;
    /* An IteratorAggregate's destructor can throw, and a generator that goes on running must wait on nothing. */
    value_replace(vm, source, value_undefined());
    if (vm->exception)
        iterator_close(vm, &delegate);
    else
        generator->delegate = delegate;
    return !vm->exception;
}

static void run_finally_blocks(Vm *vm, Generator *generator)
{
    Object *pending = exception_take(vm);

    generator->is_closing = true;
    generator->frame->caller = vm->stack.frame;
    throw_unwinding(vm, UNWINDING_CANCEL);
    run(vm, generator);
    if (vm->exception && exception_unwinding(vm->exception) == UNWINDING_CANCEL)
        object_release(vm, exception_take(vm));
    if (!pending)
        return;
    if (!vm->exception)
        vm->exception = pending;
    else if (exception_unwinding(pending) == UNWINDING_NONE && exception_unwinding(vm->exception) == UNWINDING_NONE)
        exception_chain(vm, vm->exception, pending);
    else
        object_release(vm, pending);
}

/* Nothing waits on a generator that has lost its last owner, or resumes it. So its chain need not be walked, which for
 * each of a long chain would take quadratic time. */
static bool may_be_in_running_chain(Vm *vm, Generator *generator)
{
    return (NATIVE_OBJECT(generator)->header.count == 1 ? generator : generator_innermost(vm, generator))->is_running;
}

void generator_close(Vm *vm, Generator *generator, bool runs_finally)
{
    if (generator->is_delegated_to || generator->inner || delegation(vm)->outermost == generator)
        forget_delegation(vm);
    if (!generator->frame || may_be_in_running_chain(vm, generator))
        return;
    stop_waiting(vm, generator);
    if (runs_finally && generator->frame && frame_has_finally(generator->frame))
        run_finally_blocks(vm, generator);
    if (!runs_finally && generator->frame) {
        frame_release_temporaries(vm, generator->frame);
        generator_end(vm, generator);
    }
}

bool generator_is_at_yield(const Generator *generator)
{
    return frame_note(generator->frame).opcode == OP_YIELD;
}
