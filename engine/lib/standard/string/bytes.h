/* bytes.h: what the string functions share: ASCII classes, sets of bytes, and searching in linear time. */
#pragma once
#include "value/string.h"

#define ASCII_TEST(name, condition) \
    ALWAYS_INLINE bool name(int character) \
    { \
        uint8_t byte = (uint8_t)character; \
        return condition; \
    }

/* Unlike <ctype.h>, these take a plain char and ignore the locale. */
ASCII_TEST(ascii_is_digit, (uint8_t)(byte - '0') < 10)
ASCII_TEST(ascii_is_upper, (uint8_t)(byte - 'A') < 26)
ASCII_TEST(ascii_is_lower, (uint8_t)(byte - 'a') < 26)
ASCII_TEST(ascii_is_letter, ascii_is_lower(byte | 0x20))
ASCII_TEST(ascii_is_alphanumeric, ascii_is_letter(byte) || ascii_is_digit(byte))
ASCII_TEST(ascii_is_hex, ascii_is_digit(byte) || (uint8_t)((byte | 0x20) - 'a') < 6)
ASCII_TEST(ascii_is_space, byte == ' ' || (uint8_t)(byte - '\t') < 5)
ASCII_TEST(ascii_is_control, byte < ' ' || byte == 0x7f)

ALWAYS_INLINE char ascii_lower(char byte)
{
    return ascii_is_upper(byte) ? (char)(byte | 0x20) : byte;
}

ALWAYS_INLINE char ascii_upper(char byte)
{
    return ascii_is_lower(byte) ? (char)(byte & ~0x20) : byte;
}

/* These take valid hexadecimal digits. */
ALWAYS_INLINE uint8_t ascii_hex_value(char digit)
{
    return (uint8_t)((digit & 0xf) + (digit > '9' ? 9 : 0));
}

ALWAYS_INLINE uint8_t ascii_hex_pair(const char *digits)
{
    return (uint8_t)(ascii_hex_value(digits[0]) << 4 | ascii_hex_value(digits[1]));
}

/* Appends `marker` and the byte as two uppercase hexadecimal digits, as in "%2F". */
static inline void buffer_append_hex_escape(Buffer *buffer, char marker, uint8_t byte)
{
    buffer_append(buffer, (char[]){marker, "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 0xf]}, 3);
}

/* Lists `entry(0)` to `entry(255)`, for a table that the compiler computes. */
#define BYTE_TABLE(entry) BYTES_64(entry, 0), BYTES_64(entry, 64), BYTES_64(entry, 128), BYTES_64(entry, 192)
#define BYTES_64(entry, n) BYTES_16(entry, n), BYTES_16(entry, n + 16), BYTES_16(entry, n + 32), BYTES_16(entry, n + 48)
#define BYTES_16(entry, n) BYTES_4(entry, n), BYTES_4(entry, n + 4), BYTES_4(entry, n + 8), BYTES_4(entry, n + 12)
#define BYTES_4(entry, n) entry(n), entry(n + 1), entry(n + 2), entry(n + 3)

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

/* The same for a list in which "a..z" is a range. It warns of a range that is wrong. */
ByteSet byte_set_of_ranges(Vm *vm, const String *list);

/* Return the first or last place where the needle lies wholly between `start` and `end`, or NULL. */
const char *bytes_find(const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_last(Vm *vm, const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_ignoring_case(Vm *vm, const char *start, const char *end, const char *needle, size_t length);

ALWAYS_INLINE const char *string_end(const String *string)
{
    return string->bytes + string->length;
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
