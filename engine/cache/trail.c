/* trail.c: following trails, and recording them. */
#include "cache/trail.h"
#include "cache/trail_ring.h"

#define STEPS_AHEAD 6       /* how many of a trail's steps a request may skip and still be on it */
#define STRAYS_TO_RECORD 3  /* so many unknown steps in a row start a recording, */
#define KNOWN_TO_STOP 8     /* and so many known ones end it */
#define NOTES_A_STEP 8192   /* then a step records no more, so that a long loop runs at full speed */
#define RECENT_LINE_BITS 11 /* about as many lines as stay in the processor's cache, which are not noted again */

#define HALF_LINE (CACHE_LINE_SIZE / 2)    /* the unit of a TrailLine */
#define WORDS_AHEAD (2 * TRAIL_LEAD_LINES) /* so much of the ring itself is fetched before it is read */

/* A request that takes more steps, or strays much, is busy with its data, which trails do not foretell. It takes none
 * after that. */
#define CREDIT 50000
#define STRAY_COST 12

typedef struct Recording {
    TrailPiece piece;
    uint32_t note_count; /* of the present step */
    TrailLine recent_lines[1 << RECENT_LINE_BITS];
} Recording;

typedef struct Walk {
    uint32_t last_key;
    uint32_t next_mark;     /* on the trail that it follows */
    uint32_t fetched_end;   /* of the lines that it has prefetched there */
    uint32_t strays, known; /* how many of the last steps were either */
    bool records, has_given_up;
} Walk;

REQUEST_STATE(Walk, walk_of)
REQUEST_STATE(Recording, recording_of)

/* Following */

/* Returns the position of the step's mark, or 0. */
static uint32_t find_mark(const TrailRing *ring, Walk *walk, uint32_t key)
{
    uint32_t mark = walk->next_mark;

    for (int skipped = 0; skipped < STEPS_AHEAD && ring_word(ring, mark + MARK_KEY); skipped++, mark += MARK_WORDS)
        if (ring_word(ring, mark + MARK_KEY) == key)
            return mark;
    /* Most strays are single, and the index is seldom in the processor's cache. */
    if (!walk->strays && ring_word(ring, mark + MARK_KEY))
        return 0;
    mark = ring_find(ring, walk->last_key, key);
    if (mark)
        walk->fetched_end = 0;
    return mark;
}

static void follow(const Vm *vm, const Generation *generation, Walk *walk, uint32_t mark)
{
    const TrailRing ring = generation->trails;
    const uintptr_t bases[] = {
        [LINE_OF_GENERATION] = (uintptr_t)generation->data, [LINE_OF_VM] = (uintptr_t)vm - LINE_OF_VM * HALF_LINE};
    uint32_t first = ring_word(&ring, mark + MARK_FIRST_LINE), end = ring_word(&ring, mark + MARK_FETCH_END);

    if (end - first > TRAIL_STEP_LINES + TRAIL_LEAD_LINES || end > ring.word_mask) /* it is being overwritten */
        return;
    size_t at = first > walk->fetched_end ? first : walk->fetched_end;
    for (size_t ahead = 0; first > walk->fetched_end && ahead < WORDS_AHEAD; ahead += LINES_A_TURN)
        ring_prefetch(&ring, at + ahead);
    for (; at < end; at += LINES_A_TURN) {
        ring_prefetch(&ring, at + WORDS_AHEAD);
#pragma GCC unroll 8
        for (size_t i = 0; i < LINES_A_TURN; i++) {
            intptr_t line = (int32_t)atomic_load_explicit(&ring.words[at + i], memory_order_relaxed);
            __builtin_prefetch((const void *)(bases[line & 1] + line * HALF_LINE));
        }
    }
    ring_prefetch(&ring, mark + STEPS_AHEAD * MARK_WORDS);
    walk->next_mark = mark + MARK_WORDS;
    walk->fetched_end = at;
}

/* Recording */

static void pause_recording(Vm *vm)
{
    atomic_fetch_and_explicit(&vm->interrupts, ~(uint32_t)INTERRUPT_RECORD, memory_order_relaxed);
    vm->inline_cache_mask = vm->last_inline_cache;
}

static void publish(Vm *vm)
{
    TrailPiece *piece = &recording_of(vm)->piece;

    pause_recording(vm);
    ring_add(&generation_of(vm)->trails, piece);
    piece->step_count = piece->line_count = 0;
}

static COLD void record_step(Vm *vm, const TrailRing *ring, Walk *walk, uint32_t key)
{
    Recording *recording = recording_of(vm);
    TrailPiece *piece = &recording->piece;
    bool is_done = walk->known >= KNOWN_TO_STOP || vm->step_credit <= 0;

    if (is_done || piece->step_count == COUNT_OF(piece->steps) ||
        piece->line_count + TRAIL_STEP_LINES > COUNT_OF(piece->lines))
        publish(vm);
    walk->records = !is_done && (piece->step_count || ring_has_room(ring));
    if (!walk->records)
        return;
    piece->steps[piece->step_count++] = (TrailStep){walk->last_key, key, piece->line_count, .is_new = !walk->known};
    recording->note_count = 0;
    atomic_fetch_or_explicit(&vm->interrupts, INTERRUPT_RECORD, memory_order_relaxed);
    vm->inline_cache_mask = 0;
}

static void note_lines(Vm *vm, ptrdiff_t offset, size_t size, int origin)
{
    Recording *recording = recording_of(vm);
    TrailPiece *piece = &recording->piece;
    uint32_t limit = piece->steps[piece->step_count - 1].first_line + TRAIL_STEP_LINES;

    if (++recording->note_count == NOTES_A_STEP)
        pause_recording(vm);
    for (ptrdiff_t at = offset & -CACHE_LINE_SIZE; at < offset + (ptrdiff_t)size && piece->line_count < limit;
         at += CACHE_LINE_SIZE) {
        TrailLine line = (TrailLine)(at / CACHE_LINE_SIZE * 2 + origin);
        TrailLine *recent = &recording->recent_lines[first_position(line) >> (32 - RECENT_LINE_BITS)];
        if (*recent != line)
            *recent = piece->lines[piece->line_count++] = line;
    }
}

void trail_note_fixed(Vm *vm, const void *address, size_t size)
{
    note_lines(vm, (intptr_t)address - (intptr_t)generation_of(vm)->data, size, LINE_OF_GENERATION);
}

void trail_note(Vm *vm, const void *address, size_t size)
{
    size_t in_vm = (uintptr_t)address - (uintptr_t)vm;

    if (generation_holds(generation_of(vm), address))
        trail_note_fixed(vm, address, size);
    else
        note_lines(vm, in_vm < sizeof(Vm) ? (ptrdiff_t)in_vm : 0, in_vm < sizeof(Vm) ? size : 0, LINE_OF_VM);
}

void trail_note_entry(Vm *vm, Table table, uint32_t hash, const void *entry, size_t size)
{
    trail_note_fixed(vm, (const void *)generation_slot(generation_of(vm), table, first_position(hash)),
                     sizeof(uint32_t));
    trail_note(vm, entry, size);
}

/* Steps */

void trail_begin_request(Vm *vm)
{
    vm->step_credit = CREDIT;
}

static bool is_due_to_record(const Walk *walk, const TrailRing *ring)
{
    return walk->records || (walk->strays >= STRAYS_TO_RECORD && !walk->has_given_up && ring_has_room(ring));
}

void trail_step(Vm *vm, const Function *function)
{
    const Generation *generation = generation_of(vm);
    uint32_t *tags = vm->recent_code[trail_set_of(function)];

    tags[1] = tags[0];
    tags[0] = trail_tag_of(function);
    if (!generation_holds(generation, function->entry))
        return;

    Walk *walk = walk_of(vm);
    uint32_t key = ((const char *)function->entry - generation->data) / sizeof(Instruction);
    uint32_t mark = find_mark(&generation->trails, walk, key);
    if (mark)
        follow(vm, generation, walk, mark);
    walk->known = mark ? walk->known + 1 : 0;
    walk->strays = mark ? 0 : walk->strays + 1;
    vm->step_credit -= mark ? 1 : STRAY_COST;
    if (UNLIKELY(is_due_to_record(walk, &generation->trails)))
        record_step(vm, &generation->trails, walk, key);
    walk->last_key = key;
}

void trail_give_up(Vm *vm)
{
    pause_recording(vm);
    walk_of(vm)->records = false;
    walk_of(vm)->has_given_up = true;
}

void trail_end_request(Vm *vm)
{
    vm->step_credit = 0;
    if (walk_of(vm)->records)
        publish(vm);
}
