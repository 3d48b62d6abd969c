/* sha3.c: SHA-3, as in FIPS 202. OpenSSL offers it only with a state that it allocates itself. */
#include "lib/hash/blocks.h"

#define ROUND_COUNT 24

static void mix_columns(uint64_t *lanes)
{
    uint64_t parities[5];

    for (size_t x = 0; x < 5; x++)
        parities[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
#pragma GCC unroll 25
    for (size_t index = 0; index < 25; index++)
        lanes[index] ^= parities[(index + 4) % 5] ^ rotate_64(parities[(index + 1) % 5], 1);
}

static void move_lanes(uint64_t *lanes)
{
    uint64_t carried = lanes[1];

#pragma GCC unroll 24
    for (unsigned step = 0, x = 1, y = 0; step < 24; step++) {
        unsigned next_y = (2 * x + 3 * y) % 5;
        x = y;
        y = next_y;
        uint64_t displaced = lanes[x + 5 * y];
        lanes[x + 5 * y] = rotate_64(carried, (step + 1) * (step + 2) / 2);
        carried = displaced;
    }
}

static void mix_rows(uint64_t *lanes)
{
    for (uint64_t *row = lanes; row < lanes + 25; row += 5) {
        const uint64_t old[] = {row[0], row[1], row[2], row[3], row[4]};
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; x++)
            row[x] ^= ~old[(x + 1) % 5] & old[(x + 2) % 5];
    }
}

static void absorb(BlockState *state, const uint8_t *block)
{
    uint8_t feedback = 1; /* the shift register that yields the round constants */

    for (size_t index = 0; index < state->algorithm->block_size / 8U; index++)
        state->lanes[index] ^= load_64(block, index);
    for (int round = 0; round < ROUND_COUNT; round++) {
        mix_columns(state->lanes);
        move_lanes(state->lanes);
        mix_rows(state->lanes);
        for (int bit = 0; bit < 7; bit++, feedback = (uint8_t)(feedback << 1 ^ (feedback >> 7) * 0x71))
            state->lanes[0] ^= (uint64_t)(feedback & 1) << ((1 << bit) - 1);
    }
}

static void start(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    *(BlockState *)state = (BlockState){.algorithm = algorithm, .compress = absorb};
}

static void finish(void *data, uint8_t *digest)
{
    BlockState *state = data;

    state->pending[blocks_pad(state, 0)] = 0x06;
    state->pending[state->algorithm->block_size - 1] |= 0x80;
    absorb(state, state->pending);
    for (size_t index = 0; index < HASH_MAX_DIGEST_SIZE / 8; index++)
        store_little_endian(digest + 8 * index, state->lanes[index], 8);
}

const HashAlgorithm hash_sha3_224 = {"sha3-224", 28, 144, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_sha3_256 = {"sha3-256", 32, 136, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_sha3_384 = {"sha3-384", 48, 104, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_sha3_512 = {"sha3-512", 64, 72, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
