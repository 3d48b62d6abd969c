/* words.h: text taken eight bytes at a time. */
#pragma once
#include "base/attributes.h"
#include <string.h>

ALWAYS_INLINE uint64_t load_word(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* Lowers its ASCII letters. */
ALWAYS_INLINE uint64_t word_to_lower(uint64_t word)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t low_bits = word & 0x7f * ones;
    uint64_t is_upper = (low_bits + (0x80 - 'A') * ones) & ~(low_bits + (0x7f - 'Z') * ones) & ~word & 0x80 * ones;
    return word | is_upper >> 2;
}
