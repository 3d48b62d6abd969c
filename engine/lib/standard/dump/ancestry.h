/* ancestry.h: the arrays that a walk is inside of, so that it can tell when a reference leads back to one. */
#pragma once
#include "value/array.h"

/* One link lies in each C frame of the walk. */
typedef struct Ancestry {
    const Array *array;
    const struct Ancestry *outer;
} Ancestry;

static inline bool ancestry_includes(const Ancestry *ancestry, const Array *array)
{
    for (; ancestry; ancestry = ancestry->outer)
        if (ancestry->array == array)
            return true;
    return false;
}
