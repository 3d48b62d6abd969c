/* iteration.c: `foreach` over an array by value, and `yield`. */
#include "vm/generator.h"
#include "vm/handlers/handler.h"

BODY(open_iterator)
{
    Value *subject = OPERAND(b);
    Iterator *iterator = (Iterator *)REGISTER_OF(a);

    if (!HAS_TYPE(b, subject, TYPE_ARRAY))
        GENERAL();
    value_store(&iterator->subject, TAKE(b, subject));
    iterator->position = iterator->cursor = 0;
    iterator->methods = NULL;
    iterator->state.word = REGISTER_OF(a)[ITERATOR_REGISTERS - 1].word = TYPE_UNDEFINED;
    NEXT();
}
MODE_VARIANTS(ITERATOR_OPEN, by_value, open_iterator, 0, 0xff, X, LTK, X)

BODY(iterate)
{
    Iterator *iterator = (Iterator *)REGISTER_OF(b);
    Value *variable = REGISTER_OF(c);

    if (UNLIKELY(iterator->methods || vm_is_interrupted(vm) || (shape.c == KIND_L && value_is_reference(variable))))
        GENERAL();
    const Array *array = iterator->subject.array;
    uint32_t position = iterator->position;
    const Value *element;
    do {
        if (position >= array->used)
            NEXT();
        element = array_value_at(array, position++);
    } while (UNLIKELY(value_is_undefined(element)));
    iterator->position = position;

    Value old = value_load(variable);
    value_store(variable, value_copy(element));
    if (shape.c == KIND_L && old.is_counted &&
        UNLIKELY(--old.counted->count == 0 || counted_needs_suspecting(old.counted)))
        return finish_release(vm, frame, pc, old.counted, JUMP_TARGET());
    DISPATCH(frame, JUMP_TARGET());
}
VARIANTS(ITERATE, iterate, X, X, LT)

BODY(iterator_key)
{
    const Iterator *iterator = (Iterator *)REGISTER_OF(b);
    Value *stored = REGISTER_OF(b) + ITERATOR_REGISTERS - 1;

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

    if (iterator->methods)
        GENERAL();
    if (iterator->subject.is_counted && --iterator->subject.counted->count == 0)
        return finish_release(vm, frame, pc, iterator->subject.counted, pc + 1);
    NEXT();
}
VARIANTS(ITERATOR_CLOSE, close_iterator, X, X, X)

ALWAYS_INLINE bool is_released_quietly(const Value *value)
{
    return !value->is_counted || (value->counted->count > 1 && !counted_needs_suspecting(value->counted));
}

BODY(yield)
{
    Generator *generator = generator_of_frame(frame);
    Value *value = OPERAND(b), *key = OPERAND(c);

    if (!IS_READABLE(b, value) || (shape.c != KIND_N && !IS_READABLE(c, key)) || generator->is_closing ||
        !is_released_quietly(&generator->value) || generator->key.is_counted || generator->largest_index == INT64_MAX)
        GENERAL();
    if (generator->value.is_counted)
        generator->value.counted->count--;
    value_store(&generator->value, TAKE(b, value));
    value_store(&generator->key, shape.c == KIND_N ? value_int(generator->largest_index + 1) : TAKE(c, key));
    if (value_is_int(&generator->key) && generator->key.integer > generator->largest_index)
        generator->largest_index = generator->key.integer;
    frame->pc = pc;
    return NULL;
}
VARIANTS(YIELD, yield, X, LTK, LTKN)
