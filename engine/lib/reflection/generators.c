/* generators.c: ReflectionGenerator. */
#include "lib/reflection/reflector.h"
#include "vm/exception.h"
#include "vm/generator.h"

REFLECTOR_CLASS(ReflectionGenerator, "final class ReflectionGenerator {}", 0);

METHOD(ReflectionGenerator, __construct, "public", "Generator $generator")
{
    reflector_bind(vm, self, NATIVE(Generator, args[0].object), value_retain(&args[0]), NULL, NULL);
    return true;
}

static Generator *open_generator_of(Vm *vm, Object *self)
{
    Generator *generator = (Generator *)reflector_subject(vm, self);

    if (generator && !generator->frame) {
        throw_reflection(vm, "Cannot fetch information from a closed Generator");
        return NULL;
    }
    return generator;
}

METHOD(ReflectionGenerator, getExecutingLine, "public", ": int")
{
    const Generator *generator = open_generator_of(vm, self);
    return generator && give(result, value_int(frame_line(generator->frame)));
}

METHOD(ReflectionGenerator, getExecutingFile, "public", ": string")
{
    const Generator *generator = open_generator_of(vm, self);
    return generator && give(result, string_or_false(unit_path(vm, generator->frame->function->code->unit)));
}

static bool waits_on_another(const Generator *generator)
{
    return generator->inner && generator->inner->frame;
}

/* The frames along `yield from` are chained only for the moment: other generators may wait on the same ones. */
METHOD(ReflectionGenerator, getTrace, "public", "int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT: array")
{
    Generator *outermost = open_generator_of(vm, self), *generator = outermost;
    Frame *outer_frame = NULL;

    if (!outermost)
        return false;

    Array *callers = array_new(vm, 1);
    for (; generator; generator = waits_on_another(generator) ? generator->inner : NULL) {
        array_push(vm, callers, value_pointer(generator->frame->caller));
        generator->frame->caller = outer_frame;
        outer_frame = generator->frame;
    }
    give(result, value_array(backtrace_new(vm, outer_frame, (uint32_t)args[0].integer, 0)));
    generator = outermost;
    ARRAY_FOREACH (callers, entry) {
        generator->frame->caller = entry.value->pointer;
        generator = generator->inner;
    }
    array_release(vm, callers);
    return true;
}

METHOD(ReflectionGenerator, getFunction, "public", ": ReflectionFunctionAbstract")
{
    const Generator *generator = reflector_subject(vm, self);

    if (!generator)
        return false;

    const Function *function = generator->function;
    return give(result, function->flags & FUNCTION_IN_CLOSURE ? reflect_function(vm, function)
                                                              : reflect_any_function(vm, function));
}

METHOD(ReflectionGenerator, getThis, "public", ": ?object")
{
    const Generator *generator = open_generator_of(vm, self);
    Object *this = generator ? frame_this(generator->frame) : NULL;

    return generator && (!this || give(result, value_object(object_retain(this))));
}

METHOD(ReflectionGenerator, getExecutingGenerator, "public", ": Generator")
{
    Generator *generator = open_generator_of(vm, self);

    if (!generator)
        return false;
    while (waits_on_another(generator))
        generator = generator->inner;
    return give(result, value_object(object_retain(NATIVE_OBJECT(generator))));
}

METHOD(ReflectionGenerator, isClosed, "public", ": bool")
{
    const Generator *generator = reflector_subject(vm, self);
    return generator && give(result, value_bool(!generator->frame));
}
