/* ripemd.c: the members of the RIPEMD family that OpenSSL lacks. Each runs two lines of four or five words, for as many
 * rounds. RIPEMD-128 merges the lines after each block; the wide ones keep both, and trade a word after each round. */
#include "lib/hash/blocks.h"

static const uint8_t next_word[16] = {7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8};

/* By round and word of the block. */
static const uint8_t shifts[5][16] = {
    {11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8}, {12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7},
    {13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9}, {14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6},
    {15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5},
};

static const uint32_t left_constants[] = {0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e};
static const uint32_t right_constants[] = {0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9};

typedef struct Line {
    uint32_t words[5];
    uint8_t order[16];
} Line;

static uint32_t combine(size_t function, uint32_t x, uint32_t y, uint32_t z)
{
    switch (function) {
    case 0:
        return x ^ y ^ z;
    case 1:
        return (x & y) | (~x & z);
    case 2:
        return (x | ~y) ^ z;
    case 3:
        return (x & z) | (y & ~z);
    default:
        return x ^ (y | ~z);
    }
}

static void run_round(Line *line, size_t width, const uint8_t *block, size_t round, size_t function, uint32_t constant)
{
    uint32_t *words = line->words;

    for (size_t step = 0; step < 16; step++) {
        uint8_t index = line->order[step];
        uint32_t sum = words[0] + combine(function, words[1], words[2], words[3]) + load_32(block, index) + constant;
        uint32_t fresh = rotate_32(sum, shifts[round][index]) + (width == 5 ? words[4] : 0);
        words[0] = words[width - 1];
        words[4] = words[3];
        words[3] = width == 5 ? rotate_32(words[2], 10) : words[2];
        words[2] = words[1];
        words[1] = fresh;
        line->order[step] = next_word[index];
    }
}

static size_t width_of(const HashAlgorithm *algorithm)
{
    return algorithm == &hash_ripemd320 ? 5 : 4;
}

static void compress(BlockState *state, const uint8_t *block)
{
    static const uint8_t traded_of_five[] = {1, 3, 0, 2, 4};
    size_t width = width_of(state->algorithm);
    bool is_wide = state->algorithm != &hash_ripemd128;
    Line left = {0}, right = {0};
    uint32_t *words = state->words, first = words[0];

    memcpy(left.words, words, width * sizeof *words);
    memcpy(right.words, words + (is_wide ? width : 0), width * sizeof *words);
    for (uint8_t step = 0; step < 16; step++) {
        left.order[step] = step;
        right.order[step] = (9 * step + 5) % 16;
    }
    for (size_t round = 0; round < width; round++) {
        run_round(&left, width, block, round, round, left_constants[round]);
        run_round(&right, width, block, round, width - 1 - round, round + 1 < width ? right_constants[round] : 0);
        if (is_wide) {
            size_t index = width == 5 ? traded_of_five[round] : round;
            uint32_t traded = left.words[index];
            left.words[index] = right.words[index];
            right.words[index] = traded;
        }
    }
    for (size_t index = 0; index < width; index++) {
        if (is_wide) {
            words[index] += left.words[index];
            words[width + index] += right.words[index];
        } else {
            words[index] =
                (index < 3 ? words[index + 1] : first) + left.words[(index + 2) % 4] + right.words[(index + 3) % 4];
        }
    }
}

static void start(const HashAlgorithm *algorithm, void *data, UNUSED const HashOptions *options)
{
    static const uint32_t left[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    static const uint32_t right[] = {0x76543210, 0xfedcba98, 0x89abcdef, 0x01234567, 0x3c2d1e0f};
    BlockState *state = data;

    *state = (BlockState){.algorithm = algorithm, .compress = compress};
    memcpy(state->words, left, sizeof left);
    memcpy(state->words + width_of(algorithm), right, sizeof right);
}

static void finish(void *data, uint8_t *digest)
{
    BlockState *state = data;

    blocks_pad_with_length(state, 0x80, 0);
    compress(state, state->pending);
    for (size_t index = 0; index < 10; index++)
        store_little_endian(digest + 4 * index, state->words[index], 4);
}

const HashAlgorithm hash_ripemd128 = {"ripemd128", 16, 64, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_ripemd256 = {"ripemd256", 32, 64, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_ripemd320 = {"ripemd320", 40, 64, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
