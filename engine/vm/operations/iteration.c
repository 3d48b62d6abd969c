/* iteration.c: `foreach`, and generators. */
#include "vm/frame.h"
#include "vm/generator.h"
#include "vm/step.h"

_Static_assert(sizeof(Iterator) == (ITERATOR_REGISTERS - 1) * sizeof(Value), "the key follows the iterator");

OPERATION(ITERATOR_OPEN)
{
    const Value *subject = value_target(&step->b);
    bool by_reference = step_mode(step) & MODE_BINDS;
    Iterator *iterator = (Iterator *)STEP_REGISTER(a);

    *iterator = (Iterator){.subject = value_array(array_empty())};
    if (by_reference && !value_is_reference(&step->b))
        subject = &value_make_reference(vm, &step->b)->value;
    if (!value_is_array(subject) && !value_is_object(subject))
        raise_warning(vm, "foreach() argument must be of type array|object, %s given", value_describe(subject));
    else if (!iterator_open(vm, iterator, &step->b, by_reference))
        return false;
    /* An IteratorAggregate's destructor can throw, and then the iterator is not yet live. */
    value_replace(vm, &step->b, value_undefined());
    if (vm->exception) {
        iterator_close(vm, iterator);
        return false;
    }
    *iterator_key_register(iterator) = value_null();
    return true;
}

OPERATION(ITERATE)
{
    Iterator *iterator = (Iterator *)STEP_REGISTER(b);
    Value value = iterator_step_in_frame(vm, iterator, step_mode(step) && iterator->methods);

    return value_is_undefined(&value) || (step_gives(step, value) && step_jumps_if(step, true));
}

OPERATION(ITERATOR_KEY)
{
    Iterator *iterator = (Iterator *)STEP_REGISTER(b);

    if (!iterator->methods)
        return step_gives(step, array_key_value(array_key_at(iterator->subject.array, iterator->position - 1)));
    step_gives(step, step_take(iterator_key_register(iterator)));
    value_unwrap(vm, &step->result);
    return true;
}

OPERATION(ITERATOR_CLOSE)
{
    Iterator *iterator = (Iterator *)STEP_REGISTER(a);

    value_replace(vm, iterator_key_register(iterator), value_null());
    iterator_close(vm, iterator);
    return true;
}

OPERATION(GENERATOR_START)
{
    Frame *frame = step->frame;
    Value generator = value_object(generator_new(vm, frame));

    step->next = frame_return(vm, frame, frame->registers + frame->function->local_count, generator);
    return true;
}

OPERATION(YIELD)
{
    Generator *generator = generator_of_frame(step->frame);

    if (generator->is_closing)
        return throw_error(vm, "Cannot yield from finally in a force-closed generator");
    if (!if_present(&step->c))
        step->c = value_int(generator->largest_index = (int64_t)((uint64_t)generator->largest_index + 1));
    else if (value_is_int(&step->c) && step->c.integer > generator->largest_index)
        generator->largest_index = step->c.integer;
    value_replace(vm, &generator->value, step_take(&step->b));
    value_replace(vm, &generator->key, step_take(&step->c));
    step->next = NULL;
    return true;
}

OPERATION(YIELD_FROM)
{
    if (generator_delegate(vm, generator_of_frame(step->frame), &step->b))
        step->next = NULL;
    return true;
}

static NOINLINE const Instruction *finish_generator(Vm *vm, Frame *frame, const Instruction *pc)
{
    Generator *generator = generator_of_frame(frame);
    Value result;

    frame->pc = pc;
    step_load(vm, frame, pc->b, ROLE_IN, &result);
    if (vm->exception)
        return vm_unwind(vm);
    value_store(&generator->result, value_load(&result));
    generator_end(vm, generator);
    return NULL;
}

FRAME_ENDING(GENERATOR_RETURN, finish_generator)
