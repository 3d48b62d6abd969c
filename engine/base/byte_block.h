/* byte_block.h: testing sixteen bytes at once. The compiler picks the processor's vector instructions. */
#pragma once
#include "base/attributes.h"
#include <endian.h>
#include <string.h>

typedef uint8_t ByteBlock __attribute__((vector_size(16)));

/* What comparing a block gives: each byte is -1 or 0. */
typedef int8_t BlockTest __attribute__((vector_size(16)));

#define BYTE_BLOCK_SIZE 16

ALWAYS_INLINE ByteBlock block_at(const char *bytes)
{
    ByteBlock block;

    memcpy(&block, bytes, sizeof block);
    return block;
}

/* The block that ends at `end`. A String's header is longer than a block, so this can read any string's last bytes. */
ALWAYS_INLINE ByteBlock block_before(const char *end)
{
    return block_at(end - BYTE_BLOCK_SIZE);
}

/* For a walk over part of a String, whose last block is moved back so that it ends at `end`: by how much. Shifting
 * that block's bits down as far leaves those of the bytes from `at` on. */
ALWAYS_INLINE size_t block_overhang(const char *at, const char *end)
{
    return UNLIKELY(end - at < BYTE_BLOCK_SIZE) ? (size_t)(BYTE_BLOCK_SIZE - (end - at)) : 0;
}

/* Bit N is the top bit of byte N, which is set if that passed a test. */
ALWAYS_INLINE uint32_t block_bits(BlockTest test)
{
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))test);
#else
    const uint64_t top_bits = 0x8080808080808080U, gather = 0x0002040810204081U;
    uint64_t halves[2];

    memcpy(halves, &test, sizeof halves);
    return (uint32_t)((le64toh(halves[0]) & top_bits) * gather >> 56 |
                      (le64toh(halves[1]) & top_bits) * gather >> 56 << 8);
#endif
}
