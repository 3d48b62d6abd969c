/* text.h: the form that mbstring works in, whatever the encoding.
 *
 * TEXT is UTF-8 in which the byte 0xFF stands for a sequence that could not be decoded, and which can also hold
 * surrogates and 31-bit values, as UCS-4 can. Valid UTF-8 is its own text, so it is never copied. */
#pragma once
#include "lib/standard/string/bytes.h"

#define BAD_INPUT UINT32_MAX

enum {
    LAST_CHARACTER = 0x10ffff
};

static inline bool is_surrogate(uint32_t character)
{
    return (character & ~0x7ffU) == 0xd800;
}

void text_append_slowly(Buffer *text, uint32_t character);

ALWAYS_INLINE void text_append(Buffer *text, uint32_t character)
{
    if (character < 0x80)
        buffer_append_byte(text, (char)character);
    else if (character < 0x800)
        buffer_append(text, (char[]){(char)(0xc0 | character >> 6), (char)(0x80 | (character & 0x3f))}, 2);
    else if (character <= 0xffff)
        buffer_append(text,
                      (char[]){(char)(0xe0 | character >> 12), (char)(0x80 | (character >> 6 & 0x3f)),
                               (char)(0x80 | (character & 0x3f))},
                      3);
    else
        text_append_slowly(text, character);
}

ALWAYS_INLINE bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Returns the character at `*at`, which may be BAD_INPUT, and moves past it. */
ALWAYS_INLINE uint32_t text_next(const char **at)
{
    uint32_t character = (uint8_t) * (*at)++;

    if (character < 0x80)
        return character;
    if (character < 0xe0)
        return (character & 0x1f) << 6 | (*(*at)++ & 0x3f);
    if (character == 0xff)
        return BAD_INPUT;
    int length = __builtin_clz(~character << 24);
    for (character &= 0x7fU >> length; --length;)
        character = character << 6 | (*(*at)++ & 0x3f);
    return character;
}

/* Returns where the character before `at` starts. */
static inline const char *text_previous(const char *at)
{
    while (is_continuation(*--at))
        continue;
    return at;
}

static inline size_t text_count(const char *start, const char *end)
{
    return (size_t)(end - start) - bytes_count(start, end, 0xc0, 0x80);
}

/* Returns the place `count` characters on, or `end` if there are fewer. */
const char *text_skip(const char *start, const char *end, size_t count);

/* Returns the first byte that is not ASCII, or `end`. */
const char *text_skip_ascii(const char *at, const char *end);

static inline bool string_is_ascii(const String *string)
{
    return text_skip_ascii(string->bytes, string_end(string)) == string_end(string);
}

/* Copies the ASCII that a text of at least one byte starts with, and returns where that ends. */
ALWAYS_INLINE const char *text_copy_ascii(Buffer *to, const char *at, const char *end)
{
    if (*at & 0x80)
        return at;
    const char *stop = at[1] & 0x80 ? at + 1 : text_skip_ascii(at, end);
    buffer_append_piece(to, at, (size_t)(stop - at));
    return stop;
}

/* Returns STRING_VALID_UTF8 and STRING_ASCII, as far as they hold, and notes them in a string that is not immutable. */
uint32_t string_examine(const String *string);

ALWAYS_INLINE uint32_t string_text_flags(const String *string)
{
    return string->flags & STRING_VALID_UTF8 ? string->flags : string_examine(string);
}

ALWAYS_INLINE bool string_is_valid_utf8(const String *string)
{
    return string_text_flags(string) & STRING_VALID_UTF8;
}
