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

size_t text_count(const char *start, const char *end);

/* Returns the place `count` characters on, or `end` if there are fewer. */
const char *text_skip(const char *start, const char *end, size_t count);

bool string_is_ascii(const String *string);
bool string_is_valid_utf8(const String *string);
