/* The way that other processors take. */
#undef __SSE2__
#include "base/byte_block.h"
#include "seeded.h"
#include "unit.h"

START_TEST(a_blocks_bits_are_its_top_bits_without_vector_instructions)
{
    uint64_t seed = 5;
    for (int step = 0; step < 5000; step++) {
        char bytes[BYTE_BLOCK_SIZE];
        uint32_t expected = 0;
        for (int at = 0; at < BYTE_BLOCK_SIZE; at++) {
            bytes[at] = (char)seeded_below(&seed, 256);
            expected |= (uint32_t)((uint8_t)bytes[at] >> 7) << at;
        }
        ck_assert_uint_eq(block_bits((BlockTest)block_at(bytes)), expected);
    }
}
END_TEST
