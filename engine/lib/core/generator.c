/* generator.c: the Generator class. */
#include "vm/generator.h"
#include "lib/builtin.h"
#include "vm/closure.h"

/* A generator runs to its first `yield` when something first looks at it, and on from a `yield from` that was aborted.
 */
static bool start(Vm *vm, Generator *generator)
{
    if (!generator->frame || (LIKELY(generator->has_started) && !generator->inner))
        return true;
    if (generator->has_started)
        return !value_is_undefined(&generator_innermost(vm, generator)->sent) || generator_resume(vm, generator);

    bool has_run = generator_resume(vm, generator);
    generator->is_past_first_yield = false;
    return has_run;
}

static bool rewind_generator(Vm *vm, Generator *generator)
{
    return start(vm, generator) &&
           (!generator->is_past_first_yield ||
            throw_exception(vm, CLASS(Exception), 0, "Cannot rewind a generator that was already run"));
}

static Value copy_or_null(const Generator *generator, const Value *value)
{
    return generator->frame && !value_is_undefined(value) ? value_copy(value) : value_null();
}

static bool give_current(Vm *vm, Generator *generator, Value *result)
{
    return start(vm, generator) && give(result, copy_or_null(generator, &generator_innermost(vm, generator)->value));
}

static bool give_key(Vm *vm, Generator *generator, Value *result)
{
    return start(vm, generator) && give(result, copy_or_null(generator, &generator_innermost(vm, generator)->key));
}

static Generator *iterated(const Iterator *iterator)
{
    return NATIVE(Generator, iterator->subject.object);
}

static bool iterator_rewind(Vm *vm, Iterator *iterator)
{
    return rewind_generator(vm, iterated(iterator));
}

static bool iterator_valid(Vm *vm, Iterator *iterator, bool *is_valid)
{
    bool has_started = start(vm, iterated(iterator));

    *is_valid = iterated(iterator)->frame != NULL;
    return has_started;
}

static bool iterator_current(Vm *vm, Iterator *iterator, Value *value)
{
    if (!(iterator->state.spare & ITERATOR_BY_REFERENCE))
        return give_current(vm, iterated(iterator), value);
    Value *current = &generator_innermost(vm, iterated(iterator))->value;
    value_make_reference(vm, current);
    return give(value, value_retain(current));
}

static bool iterator_key(Vm *vm, Iterator *iterator, Value *key)
{
    return give_key(vm, iterated(iterator), key);
}

static bool iterator_next(Vm *vm, Iterator *iterator)
{
    return start(vm, iterated(iterator)) && generator_resume(vm, iterated(iterator));
}

static bool iterate(Vm *vm, Iterator *iterator, bool by_reference)
{
    static const IteratorMethods methods = {iterator_rewind, iterator_valid, iterator_current,
                                            iterator_key,    iterator_next,  NULL};
    const Frame *frame = iterated(iterator)->frame;

    if (!frame)
        return throw_exception(vm, CLASS(Exception), 0, "Cannot traverse an already closed generator");
    if (by_reference && !(frame->function->flags & FUNCTION_RETURNS_REFERENCE))
        return throw_exception(
            vm, CLASS(Exception), 0,
            "You can only iterate a generator by-reference if it declared that it yields by-reference");
    iterator->methods = &methods;
    return true;
}

static void destruct(Vm *vm, Object *object)
{
    generator_close(vm, NATIVE(Generator, object), true);
}

static Object *closure_of(const Generator *generator)
{
    bool has_closure = generator->function && generator->function->flags & FUNCTION_IN_CLOSURE;

    return has_closure ? NATIVE_OBJECT(closure_of_function(generator->function)) : NULL;
}

static void free_generator(Vm *vm, Object *object)
{
    Generator *generator = NATIVE(Generator, object);

    generator_close(vm, generator, false);
    value_release(vm, &generator->value);
    value_release(vm, &generator->key);
    value_release(vm, &generator->sent);
    value_release(vm, &generator->result);
    if (closure_of(generator))
        object_release(vm, closure_of(generator));
}

static void trace(Vm *vm, Object *object, Tracer *tracer)
{
    const Generator *generator = NATIVE(Generator, object);

    tracer_visit(tracer, &generator->key);
    tracer_visit(tracer, &generator->value);
    tracer_visit(tracer, &generator->sent);
    tracer_visit(tracer, &generator->result);
    tracer_visit_object(tracer, closure_of(generator));
    if (!generator->frame || generator->is_running)
        return;
    frame_trace(vm, generator->frame, tracer);
    if (generator->inner)
        tracer_visit_object(tracer, NATIVE_OBJECT(generator->inner));
    if (!value_is_undefined(&generator->delegate.subject))
        iterator_trace(&generator->delegate, tracer);
}

static const ObjectHandlers handlers = {
    .destruct = destruct,
    .free = free_generator,
    .trace = trace,
    .iterate = iterate,
    .construct_error = "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
};

BUILTIN_CLASS(Generator, "final class Generator implements Iterator {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Generator),
              .flags = CLASS_FORBIDS_DYNAMIC | CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);
BUILTIN_CLASS(ClosedGeneratorException, "class ClosedGeneratorException extends Exception {}");

METHOD(Generator, rewind, "public", ": void")
{
    return rewind_generator(vm, NATIVE(Generator, self));
}

METHOD(Generator, valid, "public", ": bool")
{
    return start(vm, NATIVE(Generator, self)) && give(result, value_bool(NATIVE(Generator, self)->frame != NULL));
}

METHOD(Generator, current, "public", ": mixed")
{
    return give_current(vm, NATIVE(Generator, self), result);
}

METHOD(Generator, key, "public", ": mixed")
{
    return give_key(vm, NATIVE(Generator, self), result);
}

METHOD(Generator, next, "public", ": void")
{
    return start(vm, NATIVE(Generator, self)) && generator_resume(vm, NATIVE(Generator, self));
}

METHOD(Generator, send, "public", "mixed $value: mixed")
{
    Generator *generator = NATIVE(Generator, self);

    if (!start(vm, generator) || !generator->frame)
        return !vm->exception;
    Generator *receiver = generator_innermost(vm, generator);
    if (!receiver->is_running && generator_is_at_yield(receiver))
        value_replace(vm, &receiver->sent, value_retain(&args[0]));
    return generator_resume(vm, generator) && give_current(vm, generator, result);
}

METHOD(Generator, throw, "public", "Throwable $exception: mixed")
{
    Generator *generator = NATIVE(Generator, self);

    start(vm, generator);
    throw_object(vm, object_retain(args[0].object));
    return generator_resume(vm, generator) && give_current(vm, generator, result);
}

METHOD(Generator, getReturn, "public", ": mixed")
{
    Generator *generator = NATIVE(Generator, self);

    if (!start(vm, generator))
        return false;
    if (value_is_undefined(&generator->result))
        return throw_exception(vm, CLASS(Exception), 0, "Cannot get return value of a generator that hasn't returned");
    return give(result, value_retain(&generator->result));
}

METHOD(Generator, __debugInfo, "public", ": array")
{
    const Function *function = NATIVE(Generator, self)->function;
    Array *info = array_new_hash(vm, 1);
    Buffer name = buffer_new(vm);

    if (function->scope) {
        buffer_append_string(&name, function->scope->name.text);
        buffer_append_text(&name, "::");
    }
    buffer_append_string(&name, function_name(vm, function));
    array_set_text(vm, &info, "function", value_string(buffer_finish(&name)));
    return give(result, value_array(info));
}
