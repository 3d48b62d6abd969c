/* fiber.c: the class Fiber. An exception crosses a switch simply by staying pending. A fatal error is caught at the
 * foot of the fiber's stack, and goes on from its resumer's. */
#include "lib/core/fiber.h"
#include "lib/builtin.h"
#include "request/errors.h"
#include "request/request.h"
#include "value/aside.h"
#include "vm/exception.h"
#include "vm/generator.h"
#include <errno.h>

#define DEFAULT_STACK_SIZE ((size_t)2 << 20)
#define LARGEST_STACK_SIZE ((size_t)64 << 20)
#define FIRST_SEGMENT_SIZE 2048

typedef struct Fibers {
    Fiber *running; /* NULL outside any */
} Fibers;

REQUEST_STATE(Fibers, fibers_of)

static bool check_stack_size(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (!value || value->bytes[0] != '-')
        return true;
    raise_warning(vm, "fiber.stack_size must be a positive number");
    return false;
}

SETTING(fiber_stack_size, "fiber.stack_size", NULL, SETTING_ALL, check_stack_size);

BUILTIN_CLASS(FiberError, "final class FiberError extends Error {}");

#define throw_fiber_error(vm, ...) throw_exception(vm, CLASS(FiberError), 0, __VA_ARGS__)

METHOD(FiberError, __construct, "public", "")
{
    return throw_error(vm, "The \"FiberError\" class is reserved for internal use and cannot be manually instantiated");
}

/* What each side of a switch has of its own in the Vm. */
typedef struct Registers {
    CallStack stack;
    jmp_buf *fatal_exit;
    Counted *place_owner;
    int32_t error_reporting;
    uint32_t destroy_depth, switch_blocks;
} Registers;

static Registers save_registers(const Vm *vm)
{
    return (Registers){vm->stack,           vm->request->fatal_exit, vm->place_owner,
                       vm->error_reporting, vm->destroy_depth,       vm->fiber_switch_blocks};
}

static void restore_registers(Vm *vm, const Registers *saved)
{
    vm->stack = saved->stack;
    vm->request->fatal_exit = saved->fatal_exit;
    vm->place_owner = saved->place_owner;
    vm->error_reporting = saved->error_reporting;
    vm->destroy_depth = saved->destroy_depth;
    vm->fiber_switch_blocks = saved->switch_blocks;
}

static void release_callback(Vm *vm, Fiber *fiber)
{
    Value callback = fiber->callback;

    if (value_is_undefined(&callback))
        return;
    fiber->callback = value_undefined();
    callable_release(vm, &fiber->callee);
    value_release(vm, &callback);
}

static NATIVE_BODY(run_step)
{
    fibers_of(vm)->running->step(vm);
    return true;
}

/* A script's fiber starts inside Fiber::start(), whose frame has the arguments. */
static void run_callback(Vm *vm, void *data)
{
    static const Code no_code;
    static const Function root_function = {.flags = FUNCTION_BUILTIN, .code = &no_code};
    Fiber *fiber = data;
    Frame *starter = vm->stack.frame, root = {.function = &root_function, .caller = starter};
    const Array *named = fiber->step ? NULL : named_arguments(vm);
    const String *reporting = setting_string(vm, &setting_error_reporting);

    vm->stack.machine_limit = machine_stack_limit(fiber->machine);
    call_stack_start(vm, FIRST_SEGMENT_SIZE);
    vm->stack.is_of_fiber = true;
    vm->stack.floor.frame = vm->stack.frame = fiber->root = &root;
    vm->error_reporting = reporting->length ? (int32_t)setting_int(vm, &setting_error_reporting) : E_ALL;
    vm->destroy_depth = 0;

    if (fiber->step) {
        Function step = {.native = run_step,
                         .flags = FUNCTION_BUILTIN,
                         .frame_size = sizeof(Frame),
                         .code = &no_code,
                         .name = LITERAL("gc_destructor_fiber")};
        call_function(vm, &(Callable){.function = &step}, 0, NULL, NULL);
    } else {
        call_function_with(vm, &fiber->callee, starter->argument_count, starter->registers, named, false,
                           &fiber->result);
    }
    release_callback(vm, fiber);
    fiber->status = vm->exception ? FIBER_THREW : FIBER_RETURNED;
    if (vm->exception && exception_unwinding(vm->exception) == UNWINDING_CANCEL)
        object_release(vm, exception_take(vm));
    call_stack_free(vm, &vm->stack);
}

typedef struct Launch {
    Vm *vm;
    Fiber *fiber;
} Launch;

static void fiber_main(void *data)
{
    Launch launch = *(Launch *)data;

    if (!request_guard(launch.vm, run_callback, launch.fiber))
        launch.fiber->status = FIBER_DIED;
    machine_stack_leave(launch.fiber->machine);
}

static bool take_transfer(Vm *vm, Fiber *fiber, Value *result)
{
    if (!value_is_undefined(&fiber->transfer))
        give(result, fiber->transfer);
    fiber->transfer = value_undefined();
    return !vm->exception;
}

/* Runs a new or suspended fiber until it suspends or ends. */
static bool switch_to(Vm *vm, Fiber *fiber, Value *result)
{
    Fiber *resumer = fibers_of(vm)->running;
    Registers saved = save_registers(vm);
    bool is_new = fiber->status == FIBER_NEW;
    MachineContext context;

    if (resumer) {
        machine_stack_account(vm, resumer->machine);
        resumer->status = FIBER_WAITING;
        resumer->innermost = vm->stack.frame;
    }
    object_retain(NATIVE_OBJECT(fiber));
    fibers_of(vm)->running = fiber;
    fiber->status = FIBER_RUNNING;
    if (is_new) {
        machine_stack_enter(fiber->machine, &context, fiber_main, &(Launch){vm, fiber});
    } else {
        fiber->root->caller = vm->stack.frame;
        machine_stack_resume(fiber->machine, &context);
    }
    restore_registers(vm, &saved);
    fibers_of(vm)->running = resumer;
    if (resumer)
        resumer->status = FIBER_RUNNING;
    /* After a fatal error, generators may still point into the stack, so it stays until the request ends. */
    if (fiber->status == FIBER_DIED)
        request_bail_out(vm);
    if (fiber_has_ended(fiber))
        machine_stack_free(vm, fiber->machine);
    take_transfer(vm, fiber, result);
    object_release(vm, NATIVE_OBJECT(fiber));
    return !vm->exception;
}

/* Takes an exception that was put aside, or NULL. */
static void restore_exception(Vm *vm, Object *pending)
{
    if (vm->exception)
        exception_chain(vm, vm->exception, pending);
    else
        vm->exception = pending;
}

/* A suspended fiber is unwound, so that its `finally` blocks run. */
static void destruct_fiber(Vm *vm, Object *object)
{
    Fiber *fiber = NATIVE(Fiber, object);
    Value ignored;

    if (fiber->status != FIBER_SUSPENDED)
        return;
    Object *pending = exception_take(vm);
    fiber->is_cancelled = true;
    throw_unwinding(vm, UNWINDING_CANCEL);
    switch_to(vm, fiber, &ignored);
    restore_exception(vm, pending);
}

static void free_fiber(Vm *vm, Object *object)
{
    Fiber *fiber = NATIVE(Fiber, object);

    release_callback(vm, fiber);
    value_release(vm, &fiber->result);
}

static void trace_fiber(Vm *vm, Object *object, Tracer *tracer)
{
    const Fiber *fiber = NATIVE(Fiber, object);

    tracer_visit(tracer, &fiber->result);
    if (!value_is_undefined(&fiber->callback)) {
        tracer_visit(tracer, &fiber->callback);
        callable_trace(&fiber->callee, tracer);
    }
    if (fiber->status != FIBER_SUSPENDED)
        return;
    /* A generator traces its own frame unless it is running. */
    for (const Frame *frame = fiber->innermost; frame != fiber->root; frame = frame->caller)
        if (!(frame->flags & FRAME_OF_GENERATOR) || generator_of_frame(frame)->is_running)
            frame_trace(vm, frame, tracer);
}

static const ObjectHandlers handlers = {.destruct = destruct_fiber, .free = free_fiber, .trace = trace_fiber};

BUILTIN_CLASS(Fiber, "final class Fiber {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Fiber),
              .flags = CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE | CLASS_FORBIDS_DYNAMIC);

METHOD(Fiber, __construct, "public", "callable $callback")
{
    Fiber *fiber = NATIVE(Fiber, self);
    Callable callee;

    if (!argument_callable(vm, 1, &callee))
        return false;
    if (fiber->status != FIBER_NEW || !value_is_undefined(&fiber->callback))
        return throw_fiber_error(vm, "Cannot call constructor twice");
    callable_retain(&callee);
    fiber->callee = callee;
    fiber->callback = value_retain(&args[0]);
    return true;
}

static bool may_switch(Vm *vm)
{
    return !vm->fiber_switch_blocks || throw_fiber_error(vm, "Cannot switch fibers in current execution context");
}

static size_t stack_size(Vm *vm)
{
    if (!setting_string(vm, &setting_fiber_stack_size)->length)
        return DEFAULT_STACK_SIZE;
    size_t size = (size_t)setting_int(vm, &setting_fiber_stack_size);
    return size < MACHINE_STACK_SMALLEST ? MACHINE_STACK_SMALLEST
           : size > LARGEST_STACK_SIZE   ? LARGEST_STACK_SIZE
                                         : size;
}

METHOD(Fiber, start, "#[AcceptsNamed] public", "mixed ...$args: mixed")
{
    Fiber *fiber = NATIVE(Fiber, self);

    if (!may_switch(vm))
        return false;
    if (fiber->status != FIBER_NEW || value_is_undefined(&fiber->callback))
        return throw_fiber_error(vm, "Cannot start a fiber that has already been started");
    fiber->machine = machine_stack_new(vm, stack_size(vm));
    if (!fiber->machine)
        return throw_exception(vm, CLASS(Exception), 0, "Fiber stack allocate failed: mmap failed: %m (%d)", errno);
    return switch_to(vm, fiber, result);
}

void fiber_run_aside(Vm *vm, void (*step)(Vm *vm))
{
    MachineStack *machine =
        fibers_of(vm)->running && !vm->fiber_switch_blocks ? machine_stack_new(vm, stack_size(vm)) : NULL;

    if (!machine) {
        step(vm);
        return;
    }
    Object *object = object_new(vm, CLASS(Fiber)), *pending = exception_take(vm);
    Fiber *fiber = NATIVE(Fiber, object);
    Value suspended_with = value_null();
    fiber->machine = machine;
    fiber->step = step;
    switch_to(vm, fiber, &suspended_with);
    restore_exception(vm, pending);
    value_release(vm, &suspended_with);
    /* If nothing else holds it, the collector finds it; unwinding it now would go on with the step. */
    if (fiber_has_ended(fiber) || object->header.count > 1) {
        object_release(vm, object);
        return;
    }
    object->header.count = 0;
    if (counted_needs_suspecting(&object->header))
        collector_suspect(vm, &object->header);
}

static bool may_resume(Vm *vm, const Fiber *fiber)
{
    return may_switch(vm) &&
           (fiber->status == FIBER_SUSPENDED || throw_fiber_error(vm, "Cannot resume a fiber that is not suspended"));
}

METHOD(Fiber, resume, "public", "mixed $value = null: mixed")
{
    Fiber *fiber = NATIVE(Fiber, self);

    if (!may_resume(vm, fiber))
        return false;
    fiber->transfer = value_retain(&args[0]);
    return switch_to(vm, fiber, result);
}

METHOD(Fiber, throw, "public", "Throwable $exception: mixed")
{
    Fiber *fiber = NATIVE(Fiber, self);

    if (!may_resume(vm, fiber))
        return false;
    throw_object(vm, object_retain(args[0].object));
    return switch_to(vm, fiber, result);
}

METHOD(Fiber, isStarted, "public", ": bool")
{
    return give(result, value_bool(NATIVE(Fiber, self)->status != FIBER_NEW));
}

METHOD(Fiber, isSuspended, "public", ": bool")
{
    return give(result, value_bool(NATIVE(Fiber, self)->status == FIBER_SUSPENDED));
}

METHOD(Fiber, isRunning, "public", ": bool")
{
    FiberStatus status = NATIVE(Fiber, self)->status;
    return give(result, value_bool(status == FIBER_RUNNING || status == FIBER_WAITING));
}

METHOD(Fiber, isTerminated, "public", ": bool")
{
    return give(result, value_bool(fiber_has_ended(NATIVE(Fiber, self))));
}

METHOD(Fiber, getReturn, "public", ": mixed")
{
    const Fiber *fiber = NATIVE(Fiber, self);

    if (fiber->status == FIBER_RETURNED)
        return give(result, value_retain(&fiber->result));
    return throw_fiber_error(vm, "Cannot get fiber return value: The fiber %s",
                             fiber->status == FIBER_NEW     ? "has not been started"
                             : fiber->status == FIBER_THREW ? "threw an exception"
                             : fiber->status == FIBER_DIED  ? "exited with a fatal error"
                                                            : "has not returned");
}

METHOD(Fiber, getCurrent, "public static", ": ?Fiber")
{
    Fiber *fiber = fibers_of(vm)->running;
    return !fiber || give(result, value_object(object_retain(NATIVE_OBJECT(fiber))));
}

METHOD(Fiber, suspend, "public static", "mixed $value = null: mixed")
{
    Fiber *fiber = fibers_of(vm)->running;

    if (!fiber)
        return throw_fiber_error(vm, "Cannot suspend outside of a fiber");
    if (fiber->is_cancelled)
        return throw_fiber_error(vm, "Cannot suspend in a force-closed fiber");
    if (!may_switch(vm))
        return false;
    machine_stack_account(vm, fiber->machine);
    Registers saved = save_registers(vm);
    fiber->transfer = value_retain(&args[0]);
    fiber->status = FIBER_SUSPENDED;
    fiber->innermost = vm->stack.frame;
    fiber->root->caller = NULL;
    machine_stack_suspend(fiber->machine);
    restore_registers(vm, &saved);
    return take_transfer(vm, fiber, result);
}
