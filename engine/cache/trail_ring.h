/* trail_ring.h: where a generation keeps its trails. It is a ring of words that children write and read with no lock.
 *
 * A piece of a trail is a MARK for each step, a word of 0, and then the steps' lines. An index finds a mark by the keys
 * of its step and of the one before. New pieces overwrite the oldest, so a reader may meet any word at any position:
 * positions wrap around, and lines are only prefetched. */
#pragma once
#include "cache/generation.h"

/* A line of memory: twice its signed distance in lines from the generation's data or from the Vm, plus one of these. */
typedef uint32_t TrailLine;
enum {
    LINE_OF_GENERATION,
    LINE_OF_VM,
};

enum {
    MARK_KEY,        /* the function's entry, as a position in the generation. Never 0 */
    MARK_FIRST_LINE, /* this and the next are positions in the ring */
    MARK_FETCH_END,  /* TRAIL_LEAD_LINES past the step's own lines, so that the next step does not start by waiting */
    MARK_WORDS,
};

enum {
    TRAIL_STEP_LINES = 1024,
    TRAIL_LEAD_LINES = 96,
    LINES_A_TURN = 8, /* are fetched without looking for the step's end, so the ring has as many words past its own */
};

typedef struct TrailStep {
    uint32_t last_key, key;
    uint32_t first_line;
    bool is_new; /* else the index leads to another trail already */
} TrailStep;

/* A piece that is being recorded. */
typedef struct TrailPiece {
    uint32_t step_count, line_count;
    TrailStep steps[512];
    TrailLine lines[16 * TRAIL_STEP_LINES];
} TrailPiece;

static inline uint32_t ring_word(const TrailRing *ring, uint32_t position)
{
    return atomic_load_explicit(&ring->words[position & ring->word_mask], memory_order_relaxed);
}

static inline void ring_prefetch(const TrailRing *ring, uint32_t position)
{
    __builtin_prefetch((const void *)&ring->words[position & ring->word_mask]);
}

/* The bytes that a generation of this size needs for its ring, and the ring in those, which are zero at first. */
size_t ring_size_for(size_t data_size);
TrailRing ring_in(void *memory, size_t data_size);

/* Returns the position of a mark for the step `key` after the step `last_key`, or 0. */
uint32_t ring_find(const TrailRing *ring, uint32_t last_key, uint32_t key);

/* Whether recording is worth it now. A ring that is full starts again, but not more than once a minute, so that a
 * server with more code than fits does not record all the time. */
bool ring_has_room(const TrailRing *ring);

/* Drops a piece that does not fit. */
void ring_add(const TrailRing *ring, const TrailPiece *piece);
