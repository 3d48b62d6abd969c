/* gost.c: GOST R 34.11-94, as in RFC 5831, with its test S-boxes or CryptoPro's (RFC 4357). Numbers of 256 bits are
 * little-endian. The state's bytes are the hash and then the sum of all blocks. */
#include "lib/hash/blocks.h"

#define SIZE 32

/* Each S-box is sixteen hexadecimal digits, the first for an input of 0. */
static const uint64_t test_boxes[] = {0x4a92d80e6b1c7f53, 0xeb4c6dfa23810759, 0x581da342efc7609b, 0x7da1089fe46cb253,
                                      0x6c715fd84a9e03b2, 0x4ba0721d36859cfe, 0xdb413f590ae7682c, 0x1fd057a4923e6b8c};
static const uint64_t cryptopro_boxes[] = {0xa4568137dce092bf, 0x5f402db91763cea8, 0x7fce94103b526a8d,
                                           0x4a7c0f28e165db93, 0x764b9c2a180efd35, 0x7624d9f0a15b8ec3,
                                           0xde41705a3c8f629b, 0x13a95b4f867ed02c};

/* One block of the cipher GOST 28147-89. */
static uint64_t encipher(const uint64_t *boxes, const uint8_t *key, uint64_t block)
{
    uint32_t low = (uint32_t)block, high = (uint32_t)(block >> 32);

    for (size_t round = 0; round < 32; round++) {
        uint32_t sum = low + load_32(key, round < 24 ? round % 8 : 31 - round), substituted = 0;
        for (unsigned box = 0; box < 8; box++)
            substituted |= (uint32_t)(boxes[box] >> (60 - 4 * (sum >> 4 * box & 0xf)) & 0xf) << 4 * box;
        uint32_t next = high ^ rotate_32(substituted, 11);
        high = low;
        low = next;
    }
    return (uint64_t)low << 32 | high;
}

static void add_bits(uint8_t *number, const uint8_t *other)
{
    for (size_t at = 0; at < SIZE; at++)
        number[at] ^= other[at];
}

/* The standard's A. */
static void shift_quarters(uint8_t *number)
{
    uint64_t top = load_64(number, 0) ^ load_64(number, 1);

    memmove(number, number + 8, SIZE - 8);
    store_little_endian(number + SIZE - 8, top, 8);
}

/* The standard's psi. */
static void shuffle(uint8_t *number, size_t times)
{
    for (size_t count = 0; count < 2 * times; count++) {
        uint8_t top = number[0] ^ number[2] ^ number[4] ^ number[6] ^ number[24] ^ number[30];
        memmove(number, number + 1, SIZE - 1);
        number[SIZE - 1] = top;
    }
}

static void step(BlockState *state, const uint8_t *block)
{
    const uint32_t inverted_bytes = 0xb19655aa; /* the standard's C3, a bit for each byte */
    const uint64_t *boxes = state->algorithm == &hash_gost ? test_boxes : cryptopro_boxes;
    uint8_t *hash = state->bytes, from_hash[SIZE], from_block[SIZE], key[SIZE], mixed[SIZE];

    memcpy(from_hash, hash, SIZE);
    memcpy(from_block, block, SIZE);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        for (size_t at = 0; at < SIZE; at++) {
            from_hash[at] ^= quarter == 2 && inverted_bytes >> at & 1 ? 0xff : 0;
            key[at % 8 * 4 + at / 8] = from_hash[at] ^ from_block[at];
        }
        store_little_endian(mixed + 8 * quarter, encipher(boxes, key, load_64(hash, quarter)), 8);
        shift_quarters(from_hash);
        shift_quarters(from_block);
        shift_quarters(from_block);
    }
    shuffle(mixed, 12);
    add_bits(mixed, block);
    shuffle(mixed, 1);
    add_bits(hash, mixed);
    shuffle(hash, 61);
}

static void compress(BlockState *state, const uint8_t *block)
{
    uint8_t *sum = state->bytes + SIZE;

    for (unsigned at = 0, carry = 0; at < SIZE; at++, carry >>= 8) {
        carry += (unsigned)sum[at] + block[at];
        sum[at] = (uint8_t)carry;
    }
    step(state, block);
}

static void start(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    *(BlockState *)state = (BlockState){.algorithm = algorithm, .compress = compress};
}

static void finish(void *data, uint8_t *digest)
{
    BlockState *state = data;
    uint8_t length[SIZE] = {0};

    if (blocks_pad(state, 0))
        compress(state, state->pending);
    store_little_endian(length, state->length * 8, 8);
    step(state, length);
    step(state, state->bytes + SIZE);
    memcpy(digest, state->bytes, SIZE);
}

const HashAlgorithm hash_gost = {"gost", SIZE, SIZE, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
const HashAlgorithm hash_gost_crypto = {"gost-crypto", SIZE, SIZE, HASH_CRYPTOGRAPHIC, start, blocks_update, finish};
