/* arena.h: scratch memory that is freed all at once, such as a syntax tree. It counts toward its heap's limit. */
#pragma once
#include "base/heap.h"

/* Start one as `Arena arena = {.heap = heap}`. It uses the zeroed room from `next` to `end` first, if it is given any.
 */
typedef struct Arena {
    Heap *heap;
    struct ArenaBlock *blocks;
    char *next, *end;
} Arena;

/* Returns `size` zeroed bytes, aligned to 8. */
void *arena_allocate(Arena *arena, size_t size);

/* Returns a copy with a NUL after it. */
char *arena_copy(Arena *arena, const char *bytes, size_t length);

char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns `items`, or a larger copy of it, with room for one more than `count` elements. A vector that only grows
 * through this call needs no capacity of its own: it doubles whenever `count` is a power of two. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size);

/* Adds a zeroed element to such a vector, and evaluates to its address. */
#define ARENA_PUSH(arena, items, count) \
    ((items) = arena_grow(arena, items, count, sizeof(*(items))), &(items)[(count)++])

void arena_free(Arena *arena);
