/* attributes.c: looking through the attributes of a declaration. */
#include "value/function.h"

const Attribute *attributes_find(const Attributes *attributes, const char *name)
{
    for (uint32_t index = 0; index < attributes->count; index++)
        if (string_is_ignoring_case(attributes->items[index].name, name))
            return &attributes->items[index];
    return NULL;
}
