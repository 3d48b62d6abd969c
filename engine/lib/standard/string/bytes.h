/* bytes.h: what the string functions share: sets of bytes, and giving a string. */
#pragma once
#include "base/ascii.h"
#include "value/convert.h"
#include "value/string_part.h"
#include "value/string_search.h"

typedef struct ByteSet {
    uint64_t words[4];
} ByteSet;

ALWAYS_INLINE void byte_set_add(ByteSet *set, uint8_t byte)
{
    set->words[byte / 64] |= 1ULL << byte % 64;
}

ALWAYS_INLINE bool byte_set_has(const ByteSet *set, char byte)
{
    return set->words[(uint8_t)byte / 64] >> (uint8_t)byte % 64 & 1;
}

static inline ByteSet byte_set_of(const String *bytes)
{
    ByteSet set = {0};
    for (size_t i = 0; i < bytes->length; i++)
        byte_set_add(&set, (uint8_t)bytes->bytes[i]);
    return set;
}

/* The same for a literal, which the compiler reduces to its set. */
ALWAYS_INLINE ByteSet byte_set_of_text(const char *text, size_t length)
{
    ByteSet set = {0};
#pragma GCC unroll 64
    for (size_t i = 0; i < length; i++)
        byte_set_add(&set, (uint8_t)text[i]);
    return set;
}
#define BYTE_SET(literal) byte_set_of_text(literal, sizeof(literal) - 1)

/* The same for a list in which "a..z" is a range. It warns of a range that is wrong. */
ByteSet byte_set_of_ranges(Vm *vm, const String *list);

/* Returns the first byte that is in the set, or `end`. */
const char *byte_set_find(const ByteSet *set, const char *start, const char *end);

/* value_to_string() with no call for what is a string already. */
ALWAYS_INLINE String *string_of_value(Vm *vm, const Value *value)
{
    return LIKELY(value_is_string(value)) ? string_retain(value->string) : value_to_string(vm, value);
}

/* buffer_append() for a loop over pieces that are mostly short. */
ALWAYS_INLINE void buffer_append_piece(Buffer *buffer, const char *bytes, size_t length)
{
    bytes_put(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

/* These store an owned string as a built-in's result, and succeed. */
ALWAYS_INLINE bool give_same(Value *result, const String *string)
{
    value_store(result, value_string(string_retain(string)));
    return true;
}

ALWAYS_INLINE bool give_buffer(Value *result, Buffer *buffer)
{
    value_store(result, value_string(buffer_finish(buffer)));
    return true;
}
