/* snefru.c: Snefru (Merkle, 1990) with eight passes and 256 bits. */
#include "lib/hash/blocks.h"

#define PASS_COUNT 8

extern const uint32_t snefru_boxes[16 * 256];

static void compress(BlockState *state, const uint8_t *block)
{
    static const uint8_t rotations[] = {16, 24, 16, 8};
    uint32_t words[16];

    for (size_t index = 0; index < 8; index++) {
        words[index] = state->words[index];
        words[8 + index] = __builtin_bswap32(load_32(block, index));
    }
    for (size_t round = 0; round < PASS_COUNT * COUNT_OF(rotations); round++) {
        for (size_t index = 0; index < 16; index++) {
            uint32_t substitute = snefru_boxes[(round / 4 * 2 + index / 2 % 2) * 256 + (words[index] & 0xff)];
            words[(index + 1) % 16] ^= substitute;
            words[(index + 15) % 16] ^= substitute;
        }
        for (size_t index = 0; index < 16; index++)
            words[index] = rotate_32(words[index], rotations[round % 4]);
    }
    for (size_t index = 0; index < 8; index++)
        state->words[index] ^= words[15 - index];
}

static void start(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    *(BlockState *)state = (BlockState){.algorithm = algorithm, .compress = compress};
}

static void finish(void *data, uint8_t *digest)
{
    BlockState *state = data;
    uint8_t last[32] = {0};

    if (blocks_pad(state, 0))
        compress(state, state->pending);
    store_big_endian(last + 24, state->length * 8, 8);
    compress(state, last);
    for (size_t index = 0; index < 8; index++)
        store_big_endian(digest + 4 * index, state->words[index], 4);
}

const HashAlgorithm hash_snefru = {"snefru", 32, 32, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_snefru256 = {"snefru256", 32, 32, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
