/* trail_ring.c: see trail_ring.h. */
#include "cache/trail_ring.h"
#include "site/watchdog.h"
#include <apr_time.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#define DATA_BYTES_A_WORD 128
#define FEWEST_WORDS (1U << 16)
#define WORDS_A_SLOT 32
#define SHORTEST_LAP apr_time_from_sec(60)

typedef struct RingHead {
    _Atomic int64_t lap_start;
    _Atomic uint32_t used; /* the words after the first, which stays 0 */
} RingHead;

static uint32_t word_count_for(size_t data_size)
{
    uint32_t count = FEWEST_WORDS;
    while (count < data_size / DATA_BYTES_A_WORD)
        count *= 2;
    return count;
}

size_t ring_size_for(size_t data_size)
{
    size_t count = word_count_for(data_size);

    return sizeof(RingHead) + (count / WORDS_A_SLOT + count + LINES_A_TURN) * sizeof(uint32_t);
}

TrailRing ring_in(void *memory, size_t data_size)
{
    _Atomic uint32_t *slots = (_Atomic uint32_t *)((RingHead *)memory + 1);
    uint32_t count = word_count_for(data_size);

    return (TrailRing){memory, slots, slots + count / WORDS_A_SLOT, count - 1};
}

static _Atomic uint32_t *slot_of(const TrailRing *ring, uint32_t last_key, uint32_t key)
{
    const uint32_t keys[] = {last_key, key};

    return &ring->slots[XXH3_64bits(keys, sizeof keys) & ring->word_mask / WORDS_A_SLOT];
}

uint32_t ring_find(const TrailRing *ring, uint32_t last_key, uint32_t key)
{
    uint32_t mark = atomic_load_explicit(slot_of(ring, last_key, key), memory_order_acquire);

    return ring_word(ring, mark + MARK_KEY) == key ? mark : 0;
}

bool ring_has_room(const TrailRing *ring)
{
    if (ring->head->used < ring->word_mask)
        return true;
    int64_t now = monotonic_time(), start = ring->head->lap_start;
    if ((start && now - start < SHORTEST_LAP) || !atomic_compare_exchange_strong(&ring->head->lap_start, &start, now))
        return false;
    ring->head->used = 0;
    return true;
}

static void set_word(const TrailRing *ring, uint32_t position, uint32_t word)
{
    atomic_store_explicit(&ring->words[position], word, memory_order_relaxed);
}

void ring_add(const TrailRing *ring, const TrailPiece *piece)
{
    uint32_t marks_size = piece->step_count * MARK_WORDS + 1, size = marks_size + piece->line_count;
    uint32_t marks = 1 + atomic_fetch_add(&ring->head->used, size), lines = marks + marks_size;

    if (marks + size > ring->word_mask)
        return;
    for (uint32_t i = 0; i < piece->line_count; i++)
        set_word(ring, lines + i, piece->lines[i]);
    set_word(ring, lines - 1, 0);
    /* From the last step back, so that whoever finds a mark finds those that follow it. */
    for (uint32_t i = piece->step_count, end = piece->line_count; i-- > 0; end = piece->steps[i].first_line) {
        const TrailStep *step = &piece->steps[i];
        uint32_t mark = marks + i * MARK_WORDS, led = end + TRAIL_LEAD_LINES;
        set_word(ring, mark + MARK_KEY, step->key);
        set_word(ring, mark + MARK_FIRST_LINE, lines + step->first_line);
        set_word(ring, mark + MARK_FETCH_END, lines + (led < piece->line_count ? led : piece->line_count));
        if (step->is_new)
            atomic_store_explicit(slot_of(ring, step->last_key, step->key), mark, memory_order_release);
    }
}
