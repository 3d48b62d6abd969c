/* iteration.c: `foreach` over an array, a generator, plain properties or any iterator, and `yield`. */
#include "value/prefetch.h"
#include "vm/generator.h"
#include "vm/handlers/handler.h"
#include "vm/property_iteration.h"

#define ITERATOR() ((Iterator *)REGISTER_OF(b))

BODY(open_iterator)
{
    Value *subject = OPERAND(b);
    Iterator *iterator = (Iterator *)REGISTER_OF(a);

    if (!HAS_TYPE(b, subject, TYPE_ARRAY))
        GENERAL();
    value_store(&iterator->subject, TAKE(b, subject));
    iterator->position = iterator->cursor = 0;
    iterator->methods = NULL;
    iterator->state.integer = vm->collection_count;
    iterator->state.word = iterator_key_register(iterator)->word = TYPE_UNDEFINED;
    DISPATCH(frame, instruction_relative(pc + 1, pc[1].a));
}
MODE_VARIANTS(ITERATOR_OPEN, by_value, open_iterator, FUSED_JUMP << FUSION_SHIFT, 0xffff, X, LTK, X)

ALWAYS_INLINE bool is_generator(const Object *object)
{
    return object->class == CLASS_IF_COMPILED(Generator);
}

/* Gives the loop's local the owned `value`, and goes on with the next turn. */
ALWAYS_INLINE const Instruction *begin_turn(Vm *vm, Frame *frame, const Instruction *pc, Value value)
{
    if (REGISTER_OF(c)->is_counted)
        value_assign(vm, REGISTER_OF(c), value, NULL);
    else
        value_store(REGISTER_OF(c), value);
    DISPATCH_OR_UNWIND(JUMP_TARGET());
}

/* A generator that has been rewound is resumed directly. */
static DISPATCHES const Instruction *iterate_generator(Vm *vm, Frame *frame, const Instruction *pc)
{
    Iterator *iterator = ITERATOR();
    Generator *generator = NATIVE(Generator, iterator->subject.object);

    frame->pc = pc;
    if (!generator_resume(vm, generator) || !generator->frame)
        DISPATCH_OR_UNWIND(pc + 1);

    const Generator *source = generator->inner ? generator_innermost(vm, generator) : generator;
    Value value = value_copy(&source->value), *key = iterator_key_register(iterator);
    /* A key that the loop does not read must not outlive its turn. */
    if (!source->key.is_counted || frame_note(frame).mode)
        value_replace(vm, key, value_copy(&source->key));
    return begin_turn(vm, frame, pc, value);
}

static DISPATCHES const Instruction *iterate_properties(Vm *vm, Frame *frame, const Instruction *pc)
{
    frame->pc = pc;
    const Value *property =
        property_iteration_step(vm, ITERATOR(), frame->function->scope, iterator_key_register(ITERATOR()));
    if (!property)
        NEXT();
    return begin_turn(vm, frame, pc, value_copy(property));
}

static DISPATCHES const Instruction *iterate_by_methods(Vm *vm, Frame *frame, const Instruction *pc)
{
    frame->pc = pc;
    Value value = iterator_step_in_frame(vm, ITERATOR(), frame_note(frame).mode);
    if (value_is_undefined(&value))
        DISPATCH_OR_UNWIND(pc + 1);
    return begin_turn(vm, frame, pc, value);
}

/* The subject is a reference. Where the loop binds a local, that is done here too. */
BODY(iterate_by_reference)
{
    Iterator *iterator = ITERATOR();

    if (iterator->methods != &reference_methods || !value_is_array(&iterator->subject.reference->value) ||
        vm_is_interrupted(vm))
        GENERAL();
    frame->pc = pc;
    Array *array = *value_separate_array(vm, &iterator->subject.reference->value);
    if (!iterator_follow_cursor(vm, iterator, array))
        NEXT();
    Value *element = array_value_at(array, iterator->position);
    if (!value_is_reference(element))
        value_make_reference(vm, element);
    if (shape.fusion == FUSED_BINDING ? shape.mode : frame_note(frame).mode)
        value_replace(vm, iterator_key_register(iterator), array_key_value(array_key_at(array, iterator->position)));
    if (shape.fusion != FUSED_BINDING) {
        value_store(REGISTER_OF(c), value_retain(element));
        DISPATCH(frame, JUMP_TARGET());
    }

    const Instruction *binding = JUMP_TARGET();
    Value *variable = frame_register(frame, binding->a), old = value_load(variable);
    value_store(variable, value_retain(element));
    RELEASE_AND_GO_ON(old, binding);
}
MODE_VARIANTS(ITERATE, binding, iterate_by_reference, FUSED_BINDING << FUSION_SHIFT, 0xffff, X, X, T)
MODE_VARIANTS(ITERATE, binding_with_key, iterate_by_reference, FUSED_BINDING << FUSION_SHIFT | 1, 0xffff, X, X, T)

BODY(iterate_otherwise)
{
    const Iterator *iterator = ITERATOR();
    const Value *subject = &iterator->subject;

    if (shape.c == KIND_T && iterator->methods == &reference_methods) {
        NEEDS_ROOM();
        return iterate_by_reference(vm, frame, pc, shape);
    }
    if (shape.c != KIND_L || iterator_is_by_reference(iterator))
        GENERAL();
    if (iterator->state.spare & ITERATOR_STARTED && value_is_object(subject) && is_generator(subject->object))
        return iterate_generator(vm, frame, pc);
    if (property_iteration_is_plain(iterator))
        return iterate_properties(vm, frame, pc);
    return iterate_by_methods(vm, frame, pc);
}

/* Whether the variable still has the element before this one. The array then keeps that alive, so it need not become a
 * suspect: else a loop over many rows would have the collector search them all, in vain. */
ALWAYS_INLINE bool has_previous_element(const Value *variable, const Array *array, const Value *element)
{
    const Value *previous = element - (array_is_packed(array) ? 1 : sizeof(Bucket) / sizeof(Value));

    return element != array->values && previous->counted == variable->counted && previous->tag == variable->tag;
}

BODY(iterate)
{
    Iterator *iterator = ITERATOR();
    Value *variable = REGISTER_OF(c);

    if (shape.c == KIND_L && variable->is_counted) {
        NEEDS_ROOM();
        if (UNLIKELY(value_is_reference(variable)) && variable->reference->sources)
            GENERAL();
        variable = value_target(variable);
    }
    if (vm_is_interrupted(vm))
        GENERAL();
    if (UNLIKELY(iterator->methods))
        return iterate_otherwise(vm, frame, pc, shape);
    const Array *array = iterator->subject.array;
    uint32_t position = iterator->position;
    const Value *element;
    for (;;) {
        if (position >= array->used)
            NEXT();
        element = array_value_at(array, position++);
        if (LIKELY(!value_is_undefined(element)))
            break;
        NEEDS_ROOM();
    }
    iterator->position = position;

    Value old = value_load(variable);
    bool releases = shape.c == KIND_L && !shape.again && variable->is_counted;
    if (releases && LIKELY(has_previous_element(variable, array, element))) {
        variable->counted->count--;
        releases = false;
        prefetch_later_row(array, position);
    }
    value_store(variable, value_copy(element));
    const Instruction *turn = JUMP_TARGET();
    if (releases && !release_quietly(vm, &old)) {
        old.counted->count--;
        return finish_release(vm, frame, pc, old.counted, turn);
    }
    if (shape.fusion != FUSED_KEY)
        DISPATCH(frame, turn);

    Value *key = frame_register(frame, turn->a);
    if (key->is_counted) {
        if (!value_is_string(key) || key->counted->count == 1)
            DISPATCH(frame, turn);
        key->counted->count--;
    }
    value_store(key, array_key_value(array_key_at(array, position - 1)));
    DISPATCH(frame, turn + 1);
}
VARIANTS(ITERATE, iterate, X, X, LT)
FUSED_VARIANTS(ITERATE, with_key, iterate, FUSED_KEY, X, X, L)

BODY(iterator_key)
{
    Iterator *iterator = ITERATOR();
    Value *stored = iterator_key_register(iterator);

    if (LIKELY(!iterator->methods))
        RESULT(array_key_value(array_key_at(iterator->subject.array, iterator->position - 1)));
    if (value_is_reference(stored))
        GENERAL();
    Value key = value_load(stored);
    stored->word = TYPE_UNDEFINED;
    RESULT(key);
}
VARIANTS(ITERATOR_KEY, iterator_key, LT, X, X)

BODY(close_iterator)
{
    const Iterator *iterator = (Iterator *)REGISTER_OF(a);

    /* A collection may have cleared a suspect that only this loop kept alive, so the array must become one again. */
    if (iterator->methods || UNLIKELY(iterator->state.integer != vm->collection_count))
        GENERAL();
    if (iterator->subject.is_counted && --iterator->subject.counted->count == 0)
        return finish_release(vm, frame, pc, iterator->subject.counted, pc + 1);
    NEXT();
}
VARIANTS(ITERATOR_CLOSE, close_iterator, X, X, X)

BODY(yield)
{
    Generator *generator = generator_of_frame(frame);
    Value *value = OPERAND(b), *key = OPERAND(c);

    if (!IS_READABLE(b, value) || (shape.c != KIND_N && !IS_READABLE(c, key)) || generator->is_closing ||
        generator->key.is_counted || generator->largest_index == INT64_MAX)
        GENERAL();
    /* The last value mostly lives on in the loop's variable. */
    if (!release_quietly(vm, &generator->value)) {
        NEEDS_ROOM();
        if (generator->value.counted->count == 1)
            GENERAL();
        frame->pc = pc;
        value_replace(vm, &generator->value, value_null());
    }
    value_store(&generator->value, TAKE(b, value));
    value_store(&generator->key, shape.c == KIND_N ? value_int(generator->largest_index + 1) : TAKE(c, key));
    if (value_is_int(&generator->key) && generator->key.integer > generator->largest_index)
        generator->largest_index = generator->key.integer;
    frame->pc = pc;
    return NULL;
}
VARIANTS(YIELD, yield, X, LTK, LTKN)
