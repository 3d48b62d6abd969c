/* array_cursor.c: positions that follow their array. */
#include "value/array_storage.h"

#define MOST_UNCOUNTED 1000

typedef struct Cursor {
    Array *array; /* NULL once that is freed */
    uint32_t position;
    uint32_t next_in_array; /* or, in a closed cursor, the next closed one */
    uint32_t previous_in_array;
    uint32_t next_copy; /* the same cursor in a copy that was made of the array since its last use */
} Cursor;

typedef struct Cursors {
    Cursor *items; /* by number; 0 is none, and may be written to */
    uint32_t last, capacity, first_closed;
} Cursors;

REQUEST_STATE(Cursors, cursors_of)

static void attach(Cursor *items, uint32_t number, Array *array, uint32_t position)
{
    items[number].array = array;
    items[number].position = position;
    items[number].next_in_array = array->first_cursor;
    items[number].previous_in_array = 0;
    items[array->first_cursor].previous_in_array = number;
    array->first_cursor = number;
}

static void detach(Cursor *items, uint32_t number)
{
    if (!items[number].array)
        return;
    uint32_t previous = items[number].previous_in_array, next = items[number].next_in_array;
    *(previous ? &items[previous].next_in_array : &items[number].array->first_cursor) = next;
    items[next].previous_in_array = previous;
}

uint32_t array_cursor_open(Vm *vm, Array *array, uint32_t position)
{
    Cursors *cursors = cursors_of(vm);
    uint32_t number = cursors->first_closed;
    if (number) {
        cursors->first_closed = cursors->items[number].next_in_array;
    } else {
        if (cursors->last + 1 >= cursors->capacity) {
            uint32_t capacity = 2 * cursors->capacity + 16;
            cursors->items = heap_resize_uncounted(&vm->heap, cursors->items, capacity * sizeof(Cursor));
            /* Each copy of an array copies its cursors, so they can outgrow all that is counted. */
            if (capacity > MOST_UNCOUNTED)
                vm_overdraw(vm, (capacity - cursors->capacity) * sizeof(Cursor));
            cursors->capacity = capacity;
        }
        number = ++cursors->last;
    }
    attach(cursors->items, number, array, position);
    cursors->items[number].next_copy = 0;
    return number;
}

void array_cursor_close(Vm *vm, uint32_t cursor)
{
    Cursors *cursors = cursors_of(vm);
    for (; cursor; cursor = cursors->items[cursor].next_copy) {
        detach(cursors->items, cursor);
        cursors->items[cursor].next_in_array = cursors->first_closed;
        cursors->first_closed = cursor;
    }
}

static NOINLINE uint32_t *move_to_array(Vm *vm, Cursor *items, uint32_t cursor, Array *array)
{
    uint32_t match = cursor;
    while (match && items[match].array != array)
        match = items[match].next_copy;
    uint32_t position = match ? items[match].position : array->pointer;
    array_cursor_close(vm, items[cursor].next_copy);
    items[cursor].next_copy = 0;
    detach(items, cursor);
    attach(items, cursor, array, position);
    return &items[cursor].position;
}

uint32_t *array_cursor_position(Vm *vm, uint32_t cursor, Array *array)
{
    Cursor *items = cursors_of(vm)->items;

    return LIKELY(items[cursor].array == array && !items[cursor].next_copy) ? &items[cursor].position
                                                                            : move_to_array(vm, items, cursor, array);
}

/* Drops the copies of a cursor whose arrays are gone, which would otherwise pile up while it is not used. */
static void prune_copies(Vm *vm, Cursor *items, uint32_t cursor)
{
    for (uint32_t dead; (dead = items[cursor].next_copy) && !items[dead].array;) {
        items[cursor].next_copy = items[dead].next_copy;
        items[dead].next_copy = 0;
        array_cursor_close(vm, dead);
    }
}

void cursors_copy(Vm *vm, const Array *array, Array *copy)
{
    Cursors *cursors = cursors_of(vm);
    for (uint32_t at = array->first_cursor; at; at = cursors->items[at].next_in_array) {
        prune_copies(vm, cursors->items, at);
        uint32_t twin = array_cursor_open(vm, copy, cursors->items[at].position);
        cursors->items[twin].next_copy = cursors->items[at].next_copy;
        cursors->items[at].next_copy = twin;
    }
}

void cursors_close_holes(Vm *vm, const Array *array)
{
    if (array->count == array->used)
        return;
    Cursor *items = cursors_of(vm)->items;
    for (uint32_t at = array->first_cursor; at; at = items[at].next_in_array) {
        uint32_t elements_before = 0;
        for (uint32_t position = 0; position < items[at].position && position < array->used; position++)
            elements_before += !value_is_undefined(array_value_at(array, position));
        items[at].position = elements_before;
    }
}

void cursors_splice(Vm *vm, const Array *array, uint32_t start, uint32_t removed, uint32_t inserted)
{
    Cursor *items = cursors_of(vm)->items;
    for (uint32_t at = array->first_cursor; at; at = items[at].next_in_array) {
        uint32_t *position = &items[at].position;
        if (*position >= start)
            *position = (*position < start + removed ? start : *position - removed) + inserted;
    }
}

void cursors_clamp(Vm *vm, const Array *array, uint32_t position)
{
    Cursor *items = cursors_of(vm)->items;
    for (uint32_t at = array->first_cursor; at; at = items[at].next_in_array)
        if (items[at].position > position)
            items[at].position = position;
}

void cursors_forget(Vm *vm, Array *array)
{
    Cursor *items = cursors_of(vm)->items;
    for (uint32_t at = array->first_cursor; at; at = items[at].next_in_array)
        items[at].array = NULL;
    array->first_cursor = 0;
}
