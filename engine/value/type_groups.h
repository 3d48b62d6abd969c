/* type_groups.h: walking the alternatives among a type's classes, each of which is one class or an intersection. */
#pragma once
#include "value/type.h"

/* How many of the `count` classes belong to the alternative that starts at `start`. */
static inline uint32_t type_group_size(const TypeClass *classes, uint32_t count, uint32_t start)
{
    uint32_t end = start + 1;

    while (classes[start].intersection && end < count && classes[end].intersection == classes[start].intersection)
        end++;
    return end - start;
}
