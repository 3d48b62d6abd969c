/* murmur.c: MurmurHash3: its 32-bit form, and its 128-bit forms for 32-bit and 64-bit processors. Input that does not
 * fill a block is padded with zeros, which scramble to zeros. */
#include "lib/hash/blocks.h"

static uint32_t avalanche_32(uint32_t word)
{
    word = (word ^ word >> 16) * 0x85ebca6bU;
    word = (word ^ word >> 13) * 0xc2b2ae35U;
    return word ^ word >> 16;
}

static uint64_t avalanche_64(uint64_t word)
{
    word = (word ^ word >> 33) * 0xff51afd7ed558ccdU;
    word = (word ^ word >> 33) * 0xc4ceb9fe1a85ec53U;
    return word ^ word >> 33;
}

static uint32_t scramble_a(const uint8_t *block)
{
    return rotate_32(load_32(block, 0) * 0xcc9e2d51U, 15) * 0x1b873593U;
}

static void compress_a(BlockState *state, const uint8_t *block)
{
    state->words[0] = rotate_32(state->words[0] ^ scramble_a(block), 13) * 5 + 0xe6546b64U;
}

static void finish_a(void *data, uint8_t *digest)
{
    BlockState *state = data;

    blocks_pad(state, 0);
    store_big_endian(digest, avalanche_32(state->words[0] ^ scramble_a(state->pending) ^ (uint32_t)state->length), 4);
}

static uint32_t scramble_c(const uint8_t *block, unsigned index)
{
    static const uint32_t factors[] = {0x239b961b, 0xab0e9789, 0x38b34ae5, 0xa1e38b93};

    return rotate_32(load_32(block, index) * factors[index], 15 + index) * factors[(index + 1) % 4];
}

static void compress_c(BlockState *state, const uint8_t *block)
{
    static const uint32_t addends[] = {0x561ccd1b, 0x0bcaa747, 0x96cd1c35, 0x32ac3b17};
    uint32_t *words = state->words;

    for (unsigned index = 0; index < 4; index++) {
        uint32_t word = rotate_32(words[index] ^ scramble_c(block, index), 19 - 2 * index);
        words[index] = (word + words[(index + 1) % 4]) * 5 + addends[index];
    }
}

static void spread_c(uint32_t *words)
{
    words[0] += words[1] + words[2] + words[3];
    for (size_t index = 1; index < 4; index++)
        words[index] += words[0];
}

static void finish_c(void *data, uint8_t *digest)
{
    BlockState *state = data;

    blocks_pad(state, 0);
    for (unsigned index = 0; index < 4; index++)
        state->words[index] ^= scramble_c(state->pending, index) ^ (uint32_t)state->length;
    spread_c(state->words);
    for (size_t index = 0; index < 4; index++)
        state->words[index] = avalanche_32(state->words[index]);
    spread_c(state->words);
    for (size_t index = 0; index < 4; index++)
        store_big_endian(digest + 4 * index, state->words[index], 4);
}

static uint64_t scramble_f(const uint8_t *block, unsigned index)
{
    static const uint64_t factors[] = {0x87c37b91114253d5U, 0x4cf5ad432745937fU};

    return rotate_64(load_64(block, index) * factors[index], 31 + 2 * index) * factors[!index];
}

static void compress_f(BlockState *state, const uint8_t *block)
{
    uint64_t *lanes = state->lanes;

    lanes[0] = (rotate_64(lanes[0] ^ scramble_f(block, 0), 27) + lanes[1]) * 5 + 0x52dce729;
    lanes[1] = (rotate_64(lanes[1] ^ scramble_f(block, 1), 31) + lanes[0]) * 5 + 0x38495ab5;
}

static void finish_f(void *data, uint8_t *digest)
{
    BlockState *state = data;

    blocks_pad(state, 0);
    uint64_t first = state->lanes[0] ^ scramble_f(state->pending, 0) ^ state->length;
    uint64_t second = state->lanes[1] ^ scramble_f(state->pending, 1) ^ state->length;
    first += second;
    second = avalanche_64(second + first);
    first = avalanche_64(first) + second;
    store_big_endian(digest, first, 8);
    store_big_endian(digest + 8, second + first, 8);
}

static void start(const HashAlgorithm *algorithm, void *state, const HashOptions *options)
{
    uint32_t seed = (uint32_t)options->seed;

    if (algorithm == &hash_murmur3f)
        *(BlockState *)state = (BlockState){.algorithm = algorithm, .compress = compress_f, .lanes = {seed, seed}};
    else
        *(BlockState *)state = (BlockState){.algorithm = algorithm,
                                            .compress = algorithm == &hash_murmur3a ? compress_a : compress_c,
                                            .words = {seed, seed, seed, seed}};
}

const HashAlgorithm hash_murmur3a = {"murmur3a", 4, 4, HASH_TAKES_SEED, start, blocks_update, finish_a};
const HashAlgorithm hash_murmur3c = {"murmur3c", 16, 16, HASH_TAKES_SEED, start, blocks_update, finish_c};
const HashAlgorithm hash_murmur3f = {"murmur3f", 16, 16, HASH_TAKES_SEED, start, blocks_update, finish_f};
