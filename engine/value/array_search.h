/* array_search.h: finding an element by its value. */
#pragma once
#include "value/array.h"

#define ARRAY_SEARCH_UNDECIDED UINT32_MAX

/* Returns the first position from `position` on that matches, or `used`, as it also does if a comparison throws. */
uint32_t array_search(Vm *vm, const Array *array, uint32_t position, const Value *needle, bool is_strict);

/* The same from the start, but ARRAY_SEARCH_UNDECIDED rather than a comparison that may warn, throw or run PHP code. */
uint32_t array_search_quietly(Vm *vm, const Array *array, const Value *needle, bool is_strict);
