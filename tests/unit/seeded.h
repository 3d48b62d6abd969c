/* seeded.h: repeatable random numbers for property tests. */
#pragma once
#include <stdint.h>

static inline uint64_t seeded_next(uint64_t *state)
{
    uint64_t word = *state += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

static inline uint32_t seeded_below(uint64_t *state, uint32_t bound)
{
    return seeded_next(state) % bound;
}
