/* text.c: counting and checking UTF-8, eight bytes at a time where that is possible. */
#include "lib/mbstring/text.h"

#define HIGH_BITS 0x8080808080808080U

static uint64_t load_word(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

static size_t count_in_word(const char *bytes)
{
    uint64_t word = load_word(bytes), continuations = (word & ~(word << 1) & HIGH_BITS) >> 7;
    return 8 - (continuations * 0x0101010101010101U >> 56);
}

void text_append_slowly(Buffer *text, uint32_t character)
{
    if (character > INT32_MAX) {
        buffer_append_byte(text, (char)0xff);
        return;
    }
    size_t length = (size_t)(35 - __builtin_clz(character)) / 5;
    char *bytes = buffer_reserve(text, length);
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(0xff00U >> length | character);
    text->length += length;
}

size_t text_count(const char *start, const char *end)
{
    size_t count = 0;

    for (; end - start >= 8; start += 8)
        count += count_in_word(start);
    for (; start < end; start++)
        count += !is_continuation(*start);
    return count;
}

const char *text_skip(const char *start, const char *end, size_t count)
{
    if (count >= (size_t)(end - start))
        return end;
    for (; count >= 8 && end - start >= 8; start += 8)
        count -= count_in_word(start);
    for (; start < end && (count || is_continuation(*start)); start++)
        count -= !is_continuation(*start);
    return start;
}

ALWAYS_INLINE const char *skip_ascii(const char *at, const char *end)
{
    while (end - at >= 8 && !(load_word(at) & HIGH_BITS))
        at += 8;
    while (at < end && !(*at & 0x80))
        at++;
    return at;
}

bool string_is_ascii(const String *string)
{
    return skip_ascii(string->bytes, string_end(string)) == string_end(string);
}

/* Returns 0 for a faulty sequence. The NUL after a string ends one that is cut short. */
ALWAYS_INLINE size_t sequence_length(const char *at)
{
    uint8_t lead = (uint8_t)at[0], second = (uint8_t)at[1];

    if (lead < 0xc2 || !is_continuation(at[1]))
        return 0;
    if (lead < 0xe0)
        return 2;
    if (lead > 0xf4 || !is_continuation(at[2]))
        return 0;
    if (lead < 0xf0)
        return lead == (second < 0xa0 ? 0xe0 : 0xed) ? 0 : 3;
    return lead == (second < 0x90 ? 0xf0 : 0xf4) || !is_continuation(at[3]) ? 0 : 4;
}

bool string_is_valid_utf8(const String *string)
{
    if (string->flags & STRING_VALID_UTF8)
        return true;
    for (const char *at = string->bytes, *end = string_end(string); at < end;) {
        if (!(*at & 0x80)) {
            at = skip_ascii(at, end);
            continue;
        }
        size_t length = sequence_length(at);
        if (!length)
            return false;
        at += length;
    }
    if (!(string->header.bits & COUNTED_IMMUTABLE))
        ((String *)string)->flags |= STRING_VALID_UTF8;
    return true;
}
