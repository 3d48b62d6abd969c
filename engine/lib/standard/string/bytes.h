/* bytes.h: what the string functions share: sets of bytes, and searching in linear time.
 *
 * Text from `start` to `end` is part of a String, because a search may read up to a block ahead of it. */
#pragma once
#include "base/ascii.h"
#include "value/convert.h"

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

/* Counts the bytes whose bits in `mask` are `bits`. */
size_t bytes_count(const char *start, const char *end, uint8_t mask, uint8_t bits);

/* Returns an owned string with `to` for every `from`: the same one if it has none. */
String *string_replace_byte(Vm *vm, const String *string, char from, char to);

/* Return the first or last place where the needle lies wholly between `start` and `end`, or NULL. */
const char *bytes_find(const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_last(Vm *vm, const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_ignoring_case(Vm *vm, const char *start, const char *end, const char *needle, size_t length);

ALWAYS_INLINE const char *string_end(const String *string)
{
    return string->bytes + string->length;
}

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

/* The part of `string` from `start` to `end`, owned: the string itself if that is all of it. */
ALWAYS_INLINE Value value_part(Vm *vm, const String *string, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    return value_string(length == string->length ? string_retain(string) : string_new(vm, start, length));
}

typedef struct Span {
    size_t offset, length;
} Span;

/* What substr()'s offset and length select among `size` units. A negative one counts from the end. */
ALWAYS_INLINE Span span_clamp(size_t size, int64_t offset, int64_t length)
{
    int64_t whole = (int64_t)size;
    int64_t start = offset > whole ? whole : offset >= 0 ? offset : offset < -whole ? 0 : whole + offset;
    int64_t rest = whole - start;
    int64_t count = length > rest ? rest : length >= 0 ? length : length < -rest ? 0 : rest + length;
    return (Span){(size_t)start, (size_t)count};
}

/* A `?int $length` argument, for span_clamp(). */
ALWAYS_INLINE int64_t length_or_all(const Value *length)
{
    return value_is_int(length) ? length->integer : INT64_MAX;
}
