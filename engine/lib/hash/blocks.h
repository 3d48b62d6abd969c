/* blocks.h: what the algorithms that are written here share: cutting input into blocks, and moving words. */
#pragma once
#include "lib/hash/algorithm.h"
#include <endian.h>

typedef struct BlockState {
    const HashAlgorithm *algorithm;
    void (*compress)(struct BlockState *state, const uint8_t *block);
    uint64_t length; /* of all input so far */
    union {
        uint8_t bytes[200];
        uint32_t words[50];
        uint64_t lanes[25];
    };
    uint8_t pending[HASH_MAX_BLOCK_SIZE];
} BlockState;

/* An algorithm's `update`. */
void blocks_update(void *state, const uint8_t *bytes, size_t length);

/* Fills the rest of the pending block with `byte`, and returns how much of it is input. */
size_t blocks_pad(BlockState *state, uint8_t byte);

/* Ends the input as MD4 and its kin do: with `marker`, zeros, and the length in bits. The last block is left pending,
 * with `reserved` bytes free ahead of the length. */
void blocks_pad_with_length(BlockState *state, uint8_t marker, size_t reserved);

static inline uint32_t rotate_32(uint32_t word, unsigned bits)
{
    return word << (bits & 31) | word >> (-bits & 31);
}

static inline uint64_t rotate_64(uint64_t word, unsigned bits)
{
    return word << (bits & 63) | word >> (-bits & 63);
}

/* The word at `index` among little-endian ones. */
static inline uint32_t load_32(const uint8_t *bytes, size_t index)
{
    uint32_t word;

    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return le32toh(word);
}

static inline uint64_t load_64(const uint8_t *bytes, size_t index)
{
    uint64_t word;

    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return le64toh(word);
}

static inline void store_little_endian(uint8_t *bytes, uint64_t word, size_t size)
{
    for (size_t at = 0; at < size; at++)
        bytes[at] = (uint8_t)(word >> 8 * at);
}

static inline void store_big_endian(uint8_t *bytes, uint64_t word, size_t size)
{
    for (size_t at = 0; at < size; at++)
        bytes[size - 1 - at] = (uint8_t)(word >> 8 * at);
}
