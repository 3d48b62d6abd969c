/* tiger.c: Tiger (Anderson and Biham, 1996), with three or four passes. */
#include "lib/hash/blocks.h"
#include <pthread.h>

#define FIRST_STATE 0x0123456789abcdefU, 0xfedcba9876543210U, 0xf096a5b4c3b2e187U

/* Filled once a process, on first use. */
static uint64_t boxes[4][256];
static pthread_once_t boxes_are_filled = PTHREAD_ONCE_INIT;

static void schedule(uint64_t *x)
{
    x[0] -= x[7] ^ 0xa5a5a5a5a5a5a5a5U;
    x[1] ^= x[0];
    x[2] += x[1];
    x[3] -= x[2] ^ ~x[1] << 19;
    x[4] ^= x[3];
    x[5] += x[4];
    x[6] -= x[5] ^ ~x[4] >> 23;
    x[7] ^= x[6];
    x[0] += x[7];
    x[1] -= x[0] ^ ~x[7] << 19;
    x[2] ^= x[1];
    x[3] += x[2];
    x[4] -= x[3] ^ ~x[2] >> 23;
    x[5] ^= x[4];
    x[6] += x[5];
    x[7] -= x[6] ^ 0x0123456789abcdefU;
}

static void mix(uint64_t *lanes, const uint8_t *block, size_t passes)
{
    uint64_t a = lanes[0], b = lanes[1], c = lanes[2], x[8];

    for (size_t index = 0; index < 8; index++)
        x[index] = load_64(block, index);
    for (size_t pass = 0; pass < passes; pass++, schedule(x)) {
        for (size_t index = 0; index < 8; index++) {
            uint64_t even = 0, odd = 0;
            c ^= x[index];
            for (size_t box = 0; box < 4; box++) {
                even ^= boxes[box][c >> 16 * box & 0xff];
                odd ^= boxes[3 - box][c >> (16 * box + 8) & 0xff];
            }
            uint64_t lowered = a - even;
            a = (b + odd) * (pass < 2 ? 5 + 2 * pass : 9);
            b = c;
            c = lowered;
        }
    }
    lanes[0] ^= a;
    lanes[1] = b - lanes[1];
    lanes[2] += c;
}

/* The authors' recipe: each column of bytes is shuffled by the hash itself, run over their paper's title. */
static void fill_boxes(void)
{
    static const uint8_t title[] = "Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham";
    uint64_t lanes[] = {FIRST_STATE};

    for (size_t entry = 0; entry < 1024; entry++)
        boxes[entry / 256][entry % 256] = entry % 256 * 0x0101010101010101U;
    for (size_t step = 0; step < (size_t)5 * 1024; step++) {
        uint64_t *box = boxes[step % 4], *entry = &box[step / 4 % 256];
        if (step % 3 == 0)
            mix(lanes, title, 3);
        for (unsigned shift = 0; shift < 64; shift += 8) {
            uint64_t *other = &box[lanes[step % 3] >> shift & 0xff], difference = (*entry ^ *other) & 0xffULL << shift;
            *entry ^= difference;
            *other ^= difference;
        }
    }
}

static void compress(BlockState *state, const uint8_t *block)
{
    mix(state->lanes, block, (size_t)(state->algorithm->name[strlen("tiger128,")] - '0'));
}

static void start(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    pthread_once(&boxes_are_filled, fill_boxes);
    *(BlockState *)state = (BlockState){.algorithm = algorithm, .compress = compress, .lanes = {FIRST_STATE}};
}

static void finish(void *data, uint8_t *digest)
{
    BlockState *state = data;

    blocks_pad_with_length(state, 0x01, 0);
    compress(state, state->pending);
    for (size_t index = 0; index < 3; index++)
        store_little_endian(digest + 8 * index, state->lanes[index], 8);
}

#define TIGER(bits, passes) \
    const HashAlgorithm hash_tiger##bits##_##passes = { \
        "tiger" #bits "," #passes, (bits) / 8, 64, HASH_CRYPTOGRAPHIC, start, blocks_update, finish}

TIGER(128, 3);
TIGER(160, 3);
TIGER(192, 3);
TIGER(128, 4);
TIGER(160, 4);
TIGER(192, 4);
