/* string_search.h: searching text in linear time, and counting and replacing a byte.
 *
 * Text from `start` to `end` is part of a String, because a search may read up to a block ahead of it. */
#pragma once
#include "value/string.h"

/* Counts the bytes whose bits in `mask` are `bits`. */
size_t bytes_count(const char *start, const char *end, uint8_t mask, uint8_t bits);

/* Returns an owned string with `to` for every `from`: the same one if it has none. */
String *string_replace_byte(Vm *vm, const String *string, char from, char to);

/* Return the first or last place where the needle lies wholly between `start` and `end`, or NULL. */
const char *bytes_find(const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_last(Vm *vm, const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_ignoring_case(Vm *vm, const char *start, const char *end, const char *needle, size_t length);

bool string_starts_with(const String *string, const String *start);
bool string_ends_with(const String *string, const String *end);
