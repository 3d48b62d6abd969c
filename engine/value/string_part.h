/* string_part.h: taking a part of a string. */
#pragma once
#include "value/string.h"

ALWAYS_INLINE const char *string_end(const String *string)
{
    return string->bytes + string->length;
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

/* What substr() gives, owned. */
ALWAYS_INLINE Value value_substring(Vm *vm, const String *string, int64_t offset, int64_t length)
{
    Span span = span_clamp(string->length, offset, length);

    if (span.length == 1)
        return value_byte((uint8_t)string->bytes[span.offset]);
    return value_part(vm, string, string->bytes + span.offset, string->bytes + span.offset + span.length);
}

ALWAYS_INLINE bool is_trimmed_by_default(char byte)
{
    return (uint8_t)byte <= ' ' &&
           (1ULL << ' ' | 1 << '\n' | 1 << '\r' | 1 << '\t' | 1 << '\v' | 1 << '\0') >> byte & 1;
}

/* What trim() and its kin give with no list of characters, owned. */
ALWAYS_INLINE Value string_trim(Vm *vm, const String *string, bool from_left, bool from_right)
{
    const char *start = string->bytes, *end = string_end(string);

    while (from_left && start < end && is_trimmed_by_default(*start))
        start++;
    while (from_right && start < end && is_trimmed_by_default(end[-1]))
        end--;
    return value_part(vm, string, start, end);
}
