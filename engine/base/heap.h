/* heap.h: a request's memory. Size-class free lists over chunks from an APR pool.
 *
 * Blocks have no header, so whoever frees one gives its size. Allocation never returns NULL: past the limit it calls
 * `exhausted`, which does not return. Clearing the pool frees everything at once. Under AddressSanitizer every block
 * is a large one, which comes from malloc. */
#pragma once
#include "base/attributes.h"
#include <apr_pools.h>

#define HEAP_GRANULE 16
#ifdef __SANITIZE_ADDRESS__
#define HEAP_FINE_LIMIT 0
#else
#define HEAP_FINE_LIMIT 512 /* up to here there is a size class for each granule */
#endif
#define HEAP_CLASS_COUNT 64
#define HEAP_SPARE_CLASS_COUNT 80
#define HEAP_FREES_BEFORE_SPARES 200

typedef struct Heap Heap;

/* Reports that `size` more bytes would pass the limit, or that the system has none. */
typedef void HeapExhausted(Heap *heap, size_t size);

struct Heap {
    void *free_lists[HEAP_CLASS_COUNT]; /* each free block starts with a pointer to the next */
    char *slab_next, *slab_end;         /* what is left of the newest slab that chunks are cut from */
    char *next, *end;                   /* what is left of the newest chunk */
    size_t used, peak, limit;           /* bytes of chunks, large blocks and charges */
    struct LargeBlock *large_blocks;
    struct LargeBlock *spare_blocks[HEAP_SPARE_CLASS_COUNT]; /* large ones that were freed, and are not counted */
    size_t spare_bytes, large_frees;
    struct Chunk *chunks, *spare_chunks;
    apr_pool_t *pool;
    size_t expected; /* what its owner thinks that `peak` will be */
    HeapExhausted *exhausted;
    uint64_t allocations_until_failure; /* the stress mode's countdown of those that no free list serves; 0 is off */

    /* Free blocks that have been counted. Moving them here spares each later count from walking them again. */
    void *reserves[HEAP_CLASS_COUNT];
    size_t reserved_bytes;
    size_t newly_reserved_bytes; /* since heap_reclaim() last ran */
};

/* Starts an empty heap that lives until `pool` is cleared. */
void heap_start(Heap *heap, apr_pool_t *pool, size_t limit, HeapExhausted *exhausted);

void *heap_allocate_slowly(Heap *heap, size_t size) __attribute__((returns_nonnull));
void heap_free_slowly(Heap *heap, void *block, size_t size);

ALWAYS_INLINE bool heap_is_fine(size_t size)
{
    const size_t limit = HEAP_FINE_LIMIT;

    return size - 1 < limit;
}

/* Returns a block only if a free list has one at hand, else NULL. It calls nothing, so the VM's handlers can use it. */
ALWAYS_INLINE void *heap_try_allocate(Heap *heap, size_t size)
{
    if (UNLIKELY(!heap_is_fine(size)))
        return NULL;
    void **list = &heap->free_lists[(size - 1) / HEAP_GRANULE];
    void *block = *list;
    if (LIKELY(block))
        *list = *(void **)block;
    return block;
}

/* Returns `size` uninitialized bytes, aligned to 16. A size of 0 is allowed. */
ALWAYS_INLINE void *heap_allocate(Heap *heap, size_t size)
{
    void *block = heap_try_allocate(heap, size);
    return LIKELY(block) ? block : heap_allocate_slowly(heap, size);
}

/* `size` is the one that the block was allocated or last resized with. NULL is allowed with a size of 0. */
ALWAYS_INLINE void heap_free(Heap *heap, void *block, size_t size)
{
    if (UNLIKELY(!heap_is_fine(size))) {
        heap_free_slowly(heap, block, size);
        return;
    }
    void **list = &heap->free_lists[(size - 1) / HEAP_GRANULE];
    *(void **)block = *list;
    *list = block;
}

void *heap_allocate_zeroed(Heap *heap, size_t size);

void *heap_resize_slowly(Heap *heap, void *block, size_t old_size, size_t new_size);

/* Keeps the contents. Growing a block a little at a time takes amortized constant time. `block` may be NULL. */
ALWAYS_INLINE void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size)
{
    bool stays = block && heap_is_fine(new_size) && (old_size - 1) / HEAP_GRANULE == (new_size - 1) / HEAP_GRANULE;
    return stays ? block : heap_resize_slowly(heap, block, old_size, new_size);
}

/* The same for the engine's own tables, which grow only in step with counted blocks: the limit does not apply, and
 * the block lasts until the pool is cleared. */
void *heap_resize_uncounted(Heap *heap, void *block, size_t new_size);

/* Stops counting the chunks in which every block is free, and returns their bytes. Reaching the limit calls it. */
size_t heap_reclaim(Heap *heap);

/* The same, but only once enough was freed to pay for the search. So it can be called in a loop. */
size_t heap_reclaim_if_due(Heap *heap);

/* Counts memory that a library or a fiber holds for the script. Returns false, counting nothing, past the limit. */
MUST_CHECK bool heap_charge(Heap *heap, size_t size);
void heap_charge_or_fail(Heap *heap, size_t size); /* calls `exhausted` instead */
void heap_refund(Heap *heap, size_t size);

/* The bytes in live blocks, as memory_get_usage() reports them. It walks those that were freed since the last call. */
size_t heap_bytes_in_use(Heap *heap);
