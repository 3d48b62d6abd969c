/* text.c: counting and checking UTF-8, eight bytes at a time where that is possible. */
#include "lib/mbstring/text.h"
#include <unistr.h>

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

static size_t count_leading_ascii(const String *string)
{
    size_t count = 0;

    while (count + 8 <= string->length && !(load_word(string->bytes + count) & HIGH_BITS))
        count += 8;
    while (count < string->length && !(string->bytes[count] & 0x80))
        count++;
    return count;
}

bool string_is_ascii(const String *string)
{
    return count_leading_ascii(string) == string->length;
}

bool string_is_valid_utf8(const String *string)
{
    if (string->flags & STRING_VALID_UTF8)
        return true;
    size_t ascii = count_leading_ascii(string);
    if (ascii < string->length && u8_check((const uint8_t *)string->bytes + ascii, string->length - ascii))
        return false;
    if (!(string->header.bits & COUNTED_IMMUTABLE))
        ((String *)string)->flags |= STRING_VALID_UTF8;
    return true;
}
