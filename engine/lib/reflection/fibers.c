/* fibers.c: ReflectionFiber. */
#include "lib/core/fiber.h"
#include "lib/reflection/reflector.h"
#include "value/frame_location.h"
#include "vm/exception.h"

REFLECTOR_CLASS(ReflectionFiber, "final class ReflectionFiber {}", CLASS_NOT_CLONEABLE);

METHOD(ReflectionFiber, __construct, "public", "Fiber $fiber")
{
    reflector_bind(vm, self, NATIVE(Fiber, args[0].object), value_retain(&args[0]), NULL, NULL);
    return true;
}

METHOD(ReflectionFiber, getFiber, "public", ": Fiber")
{
    return reflector_subject(vm, self) && give(result, value_retain(&reflector_of(self)->held));
}

/* Returns the innermost frame of a fiber that is under way, or NULL after throwing. */
static const Frame *innermost_frame(Vm *vm, Object *self)
{
    const Fiber *fiber = reflector_subject(vm, self);

    if (fiber && (fiber->status == FIBER_NEW || fiber_has_ended(fiber)))
        throw_error(vm, "Cannot fetch information from a fiber that has not been started or is terminated");
    if (vm->exception)
        return NULL;
    return fiber->status == FIBER_RUNNING ? vm->stack.frame : fiber->innermost;
}

/* The path is NULL if the fiber runs no PHP code, and on failure. */
static Location executing_location(Vm *vm, Object *self)
{
    const Frame *frame = innermost_frame(vm, self);

    while (frame && (frame->function->flags & FUNCTION_BUILTIN))
        frame = frame->caller;
    return frame ? frame_location(vm, frame) : (Location){0};
}

METHOD(ReflectionFiber, getExecutingFile, "public", ": ?string")
{
    Location location = executing_location(vm, self);
    return location.path ? give(result, value_string(string_retain(location.path))) : !vm->exception;
}

METHOD(ReflectionFiber, getExecutingLine, "public", ": ?int")
{
    Location location = executing_location(vm, self);
    return location.path ? give(result, value_int(location.line)) : !vm->exception;
}

METHOD(ReflectionFiber, getCallable, "public", ": callable")
{
    const Fiber *fiber = reflector_subject(vm, self);

    if (fiber && value_is_undefined(&fiber->callback))
        return throw_error(vm, "Cannot fetch the callable from a fiber that has terminated");
    return fiber && give(result, value_retain(&fiber->callback));
}

METHOD(ReflectionFiber, getTrace, "public", "int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT: array")
{
    const Frame *frame = innermost_frame(vm, self);

    if (!frame)
        return false;
    Frame *root = ((const Fiber *)reflector_of(self)->subject)->root, *resumer = root->caller;
    root->caller = NULL;
    give(result, value_array(backtrace_new(vm, frame, args[0].integer, 0)));
    root->caller = resumer;
    return true;
}
