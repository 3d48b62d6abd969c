/* iteration.h: `foreach` over an array, a Traversable or an object's properties, for the VM and for built-ins. */
#pragma once
#include "value/upcalls.h"

/* Each fails with an exception. `current` gives a reference if the traversal is by reference. Results are owned. */
typedef struct IteratorMethods {
    bool (*rewind)(Vm *vm, Iterator *iterator);
    bool (*valid)(Vm *vm, Iterator *iterator, bool *is_valid);
    bool (*current)(Vm *vm, Iterator *iterator, Value *value);
    bool (*key)(Vm *vm, Iterator *iterator, Value *key);
    bool (*next)(Vm *vm, Iterator *iterator);
    /* NULL, or all that iterator_step() does on its later calls. */
    bool (*step)(Vm *vm, Iterator *iterator, Value *key, Value *value);
} IteratorMethods;

/* It fills three of the VM's registers, and may be moved. For an array by value, `state` is undefined, and the VM keeps
 * the number of collections so far in its payload. */
struct Iterator {
    Value subject;                  /* owned: an array, an object, an array of its properties, or the variable */
    uint32_t position;              /* the methods' own; in an array by value, the next position */
    uint32_t cursor;                /* 0, or an array cursor that iterator_close() closes */
    const IteratorMethods *methods; /* NULL for an array by value */
    Value state;                    /* owned; the methods' own. Its spare bytes hold ITERATOR_ flags */
};

/* In a frame, the register after an iterator keeps the key for `foreach`. An array by value needs none. */
ALWAYS_INLINE Value *iterator_key_register(Iterator *iterator)
{
    return (Value *)(iterator + 1);
}

enum {
    ITERATOR_STARTED = 1,
    ITERATOR_BY_REFERENCE = 2,
};

/* Prepares a traversal, which calls getIterator() but does not rewind. `subject` is an array or an object; by
 * reference it may be a reference to one. Properties are those that the running scope sees. After a failure there is
 * nothing to close. */
MUST_CHECK bool iterator_open(Vm *vm, Iterator *iterator, const Value *subject, bool by_reference);

/* Rewinds on the first call, and advances on the others. Returns true with an owned `value` and `key`, either of which
 * may be NULL to leave it unread. Returns false at the end, and on failure: the caller looks for an exception. */
bool iterator_step(Vm *vm, Iterator *iterator, Value *key, Value *value);

/* iterator_step() for an iterator in a frame, whose key register gets the key if that is wanted. Returns the owned
 * value, which is undefined at the end and on failure. */
Value iterator_step_in_frame(Vm *vm, Iterator *iterator, bool wants_key);

/* The methods of an array by reference. */
extern const IteratorMethods reference_methods __attribute__((visibility("hidden")));

/* Moves `position` to the element of `array` that the cursor is at, and the cursor past it. False at the end. */
ALWAYS_INLINE bool iterator_follow_cursor(Vm *vm, Iterator *iterator, Array *array)
{
    uint32_t *next = array_cursor_position(vm, iterator->cursor, array);
    uint32_t position = iterator->position = array_skip_holes(array, *next);

    *next = position + (position < array->used);
    return position < array->used;
}

void iterator_close(Vm *vm, Iterator *iterator);
void iterator_trace(const Iterator *iterator, Tracer *tracer);
