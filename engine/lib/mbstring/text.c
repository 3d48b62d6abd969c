/* text.c: counting and checking UTF-8, many bytes at a time. */
#include "lib/mbstring/text.h"
#include "base/byte_block.h"
#include "base/words.h"

#define HIGH_BITS 0x8080808080808080U

static size_t count_in_word(const char *bytes)
{
    uint64_t word = load_word(bytes, 8), continuations = (word & ~(word << 1) & HIGH_BITS) >> 7;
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

const char *text_skip_ascii(const char *at, const char *end)
{
    for (; at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        uint32_t others = block_bits((BlockTest)block_at(at - overhang)) >> overhang;
        if (others)
            return at + __builtin_ctz(others);
    }
    return end;
}

/* Judges each byte of a block by the three before it. */
ALWAYS_INLINE uint32_t faults_in_block(const char *at)
{
    ByteBlock block = block_at(at), previous = block_at(at - 1), third_last = block_at(at - 3);

    if (!block_bits((BlockTest)(block | third_last)))
        return 0;
    BlockTest must_continue = (previous >= 0xc0) | (block_at(at - 2) >= 0xe0) | (third_last >= 0xf0);
    BlockTest faults = (must_continue ^ ((block & 0xc0) == 0x80)) | ((previous & 0xfe) == 0xc0);
    if (block_bits(previous >= 0xe0)) {
        /* Needlessly long forms, surrogates, and what lies beyond the last character: after 0xe0 and 0xf0 the
         * second byte must be high, and after 0xed and 0xf4 it must be low. */
        faults |= (previous > 0xf4) | (previous == (0xed ^ ((ByteBlock)(block < 0xa0) & (0xe0 ^ 0xed)))) |
                  (previous == (0xf4 ^ ((ByteBlock)(block < 0x90) & (0xf0 ^ 0xf4))));
    }
    return block_bits(faults);
}

/* Ahead of the first byte lie the high bytes of the string's length, which are 0. The NUL after the last one shows up a
 * sequence that is cut short. */
uint32_t string_examine(const String *string)
{
    const char *at = text_skip_ascii(string->bytes, string_end(string)), *end = string_end(string) + 1;
    uint32_t flags = STRING_VALID_UTF8 | (at == string_end(string) ? STRING_ASCII : 0);

    for (; !(flags & STRING_ASCII) && at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        if (faults_in_block(at - overhang) >> overhang)
            return 0;
    }
    if (!(string->header.bits & COUNTED_IMMUTABLE))
        ((String *)string)->flags |= flags;
    return flags;
}
