/* prefetch.h: fetching the rows of a long array ahead of a walk that looks into them.
 *
 * They lie wherever the heap had room, so the processor cannot foresee them, and each would be a wait for memory. */
#pragma once
#include "value/array.h"

#define PREFETCH_DISTANCE 8   /* in elements */
#define PREFETCH_FROM 1024    /* what a shorter array holds mostly stays in the processor's cache */
#define PREFETCH_LINE_COUNT 4 /* enough for a row of five members */

/* A string is left out: little is read of most, and they are small enough to stay in the cache. */
ALWAYS_INLINE void prefetch_row(const Value *row)
{
    if (!row->is_counted || value_is_string(row))
        return;
    for (size_t line = 0; line < PREFETCH_LINE_COUNT; line++)
        __builtin_prefetch((const char *)row->counted + line * CACHE_LINE_SIZE);
}

/* For a walk that has reached `position`. */
ALWAYS_INLINE void prefetch_later_row(const Array *array, uint32_t position)
{
    if (UNLIKELY(array->used >= PREFETCH_FROM) && position + PREFETCH_DISTANCE < array->used)
        prefetch_row(array_value_at(array, position + PREFETCH_DISTANCE));
}
