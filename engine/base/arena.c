/* arena.c: scratch memory that is freed all at once. */
#include "base/arena.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FIRST_BLOCK_SIZE 4096
#define BLOCK_SIZE 32768

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t size;
} ArenaBlock;

static char *add_block(Arena *arena, size_t size)
{
    ArenaBlock *block = heap_allocate_zeroed(arena->heap, size);
    *block = (ArenaBlock){arena->blocks, size};
    arena->blocks = block;
    return (char *)(block + 1);
}

void *arena_allocate(Arena *arena, size_t size)
{
    size = APR_ALIGN(size, 8);
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next))) {
        size_t block_size = arena->blocks ? BLOCK_SIZE : FIRST_BLOCK_SIZE;
        if (size > block_size / 4)
            return add_block(arena, sizeof(ArenaBlock) + size);
        arena->next = add_block(arena, block_size);
        arena->end = arena->next + block_size - sizeof(ArenaBlock);
    }
    arena->next += size;
    return arena->next - size;
}

char *arena_copy(Arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_allocate(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = arena_allocate(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1)) {
        memset((char *)items + count * item_size, 0, item_size); /* the vector may have been longer before */
        return items;
    }
    void *grown = arena_allocate(arena, (count ? 2 * count : 1) * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        heap_free(arena->heap, block, block->size);
    }
    arena->next = arena->end = NULL;
}
