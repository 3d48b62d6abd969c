/* heap.c: size classes, the chunks that they are cut from, and large blocks. */
#include "base/heap.h"
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define FINE_CLASS_COUNT 32
#define FINE_BITS 9        /* the fine classes end at 2^9 bytes */
#define STEP_BITS 2        /* from there on, four classes for each doubling */
#define BATCH_BYTES 2048   /* an empty free list is refilled with about this much */
#define CHUNK_BYTES 261888 /* with APR's own header, a little under 256 KB */
#define PAGE_BYTES 4096
#define PREFETCHED_BYTES 4096
#define HUGE_PAGE_BYTES ((size_t)2 << 20)
#define SLAB_BYTES (4 * HUGE_PAGE_BYTES)
#define MODEST_BYTES ((size_t)1 << 20)        /* a request that needs more gets huge pages */
#define LARGEST_SPARE_BLOCK ((size_t)2 << 20) /* the last of HEAP_SPARE_CLASS_COUNT */
#define MOST_SPARE_BYTES ((size_t)8 << 20)
#define LARGEST_BLOCK (SIZE_MAX / 4)
#define CLASS_LIMIT (HEAP_FINE_LIMIT ? (size_t)32768 : 0)

typedef struct Chunk {
    struct Chunk *next;
    size_t free_bytes; /* valid only within heap_reclaim() */
    char bytes[CHUNK_BYTES];
} Chunk;

typedef struct LargeBlock {
    struct LargeBlock *next, **link;
    size_t size, capacity;
} LargeBlock;

static inline bool is_large(size_t size)
{
    return size > CLASS_LIMIT || !CLASS_LIMIT;
}

/* Only for a request that frees large blocks again and again: in others, spare ones would only fragment malloc(). */
static inline bool may_be_spare(const Heap *heap, size_t capacity)
{
    return CLASS_LIMIT && heap->large_frees > HEAP_FREES_BEFORE_SPARES && capacity <= LARGEST_SPARE_BLOCK;
}

static inline unsigned class_of_size(size_t size)
{
    if (size <= 1 << FINE_BITS)
        return size ? (size - 1) / HEAP_GRANULE : 0;
    unsigned top_bit = 63 - __builtin_clzl(size - 1);
    unsigned step = ((size - 1) >> (top_bit - STEP_BITS)) - (1 << STEP_BITS);
    return FINE_CLASS_COUNT + ((top_bit - FINE_BITS) << STEP_BITS) + step;
}

static inline size_t size_of_class(unsigned size_class)
{
    if (size_class < FINE_CLASS_COUNT)
        return (size_t)(size_class + 1) * HEAP_GRANULE;
    unsigned doublings = (size_class - FINE_CLASS_COUNT) >> STEP_BITS, step = size_class % (1 << STEP_BITS);
    return (size_t)((1 << STEP_BITS) + step + 1) << (FINE_BITS - STEP_BITS + doublings);
}

static inline void push_free(Heap *heap, unsigned size_class, void *block)
{
    *(void **)block = heap->free_lists[size_class];
    heap->free_lists[size_class] = block;
}

static void free_blocks(LargeBlock **list)
{
    while (*list) {
        LargeBlock *block = *list;
        *list = block->next;
        free(block);
    }
}

static void free_spare_blocks(Heap *heap)
{
    for (unsigned size_class = 0; size_class < HEAP_SPARE_CLASS_COUNT; size_class++)
        free_blocks(&heap->spare_blocks[size_class]);
    heap->spare_bytes = 0;
}

static apr_status_t free_large_blocks(void *data)
{
    Heap *heap = data;
    free_blocks(&heap->large_blocks);
    if (heap->spare_bytes)
        free_spare_blocks(heap);
    return APR_SUCCESS;
}

void heap_start(Heap *heap, apr_pool_t *pool, size_t limit, HeapExhausted *exhausted)
{
    *heap = (Heap){.limit = limit, .pool = pool, .exhausted = exhausted};
    apr_pool_cleanup_register(pool, heap, free_large_blocks, apr_pool_cleanup_null);
}

static COLD NORETURN void fail(Heap *heap, size_t size)
{
    heap->exhausted(heap, size);
    __builtin_trap();
}

static inline bool has_room(const Heap *heap, size_t size)
{
    return heap->used <= heap->limit && size <= heap->limit - heap->used && size <= LARGEST_BLOCK;
}

bool heap_charge(Heap *heap, size_t size)
{
    if (UNLIKELY(!has_room(heap, size)) && !(heap_reclaim(heap) && has_room(heap, size)))
        return false;
    heap->used += size;
    if (heap->used > heap->peak)
        heap->peak = heap->used;
    return true;
}

void heap_charge_or_fail(Heap *heap, size_t size)
{
    if (!heap_charge(heap, size))
        fail(heap, size);
}

void heap_refund(Heap *heap, size_t size)
{
    heap->used -= size;
}

/* Chunks */

static void give_rest_to_free_lists(Heap *heap)
{
    while (heap->next != heap->end) {
        size_t rest = heap->end - heap->next;
        unsigned size_class = class_of_size(rest < 32768 ? rest : 32768);
        if (size_of_class(size_class) > rest)
            size_class--;
        push_free(heap, size_class, heap->next);
        heap->next += size_of_class(size_class);
    }
}

/* Huge pages halve the time of a read that misses the second-level cache, and an application is full of those. What
 * the alignment skips is never touched. Returns NULL if the system has no memory. */
static Chunk *take_chunk(Heap *heap)
{
    if (heap->slab_end - heap->slab_next < (ptrdiff_t)sizeof(Chunk)) {
        bool is_modest = heap->used <= MODEST_BYTES && heap->expected <= MODEST_BYTES;
        size_t size = is_modest ? sizeof(Chunk) : SLAB_BYTES, alignment = is_modest ? HEAP_GRANULE : HUGE_PAGE_BYTES;
        void *memory = apr_palloc(heap->pool, size + alignment);
        if (!memory)
            return NULL;
        heap->slab_next = (char *)APR_ALIGN((uintptr_t)memory, alignment);
        heap->slab_end = heap->slab_next + size;
        if (!is_modest)
            madvise(heap->slab_next, size, MADV_HUGEPAGE);
    }
    heap->slab_next += sizeof(Chunk);
    return (Chunk *)heap->slab_next - 1;
}

static NOINLINE void add_chunk(Heap *heap, size_t wanted)
{
    give_rest_to_free_lists(heap);
    if (!heap_charge(heap, CHUNK_BYTES))
        fail(heap, wanted);
    Chunk *chunk = heap->spare_chunks;
    if (chunk)
        heap->spare_chunks = chunk->next;
    else if (!(chunk = take_chunk(heap)))
        fail(heap, wanted);
    chunk->next = heap->chunks;
    heap->chunks = chunk;
    heap->next = chunk->bytes;
    heap->end = chunk->bytes + CHUNK_BYTES;
}

/* A chunk's memory was last used a request ago, and has left the processor's cache. This keeps the next bytes coming
 * as `cut` of them are handed out. */
static void prefetch_fresh(const char *next, size_t cut)
{
    for (size_t back = 0; back < cut && back < PREFETCHED_BYTES; back += CACHE_LINE_SIZE)
        __builtin_prefetch(next + PREFETCHED_BYTES - back, true);
}

static void *cut_blocks(Heap *heap, unsigned size_class)
{
    size_t size = size_of_class(size_class);
    if ((size_t)(heap->end - heap->next) < size)
        add_chunk(heap, size);
    char *first = heap->next;
    size_t rest = heap->end - first, batch = rest < BATCH_BYTES ? rest : BATCH_BYTES;
    size_t count = batch <= size || heap->allocations_until_failure ? 1 : (uint32_t)batch / (uint32_t)size;
    heap->next += count * size;
    prefetch_fresh(heap->next, count * size);
    while (--count)
        push_free(heap, size_class, first + count * size);
    return first;
}

/* Reserves */

static void reserve_free_blocks(Heap *heap)
{
    size_t bytes = 0;
    for (unsigned size_class = 0; size_class < HEAP_CLASS_COUNT; size_class++) {
        void **end = &heap->free_lists[size_class];
        for (; *end; end = *end)
            bytes += size_of_class(size_class);
        *end = heap->reserves[size_class];
        heap->reserves[size_class] = heap->free_lists[size_class];
        heap->free_lists[size_class] = NULL;
    }
    heap->reserved_bytes += bytes;
    heap->newly_reserved_bytes += bytes;
}

static void *take_reserved(Heap *heap, unsigned size_class)
{
    void **block = heap->reserves[size_class];
    heap->reserves[size_class] = *block;
    heap->reserved_bytes -= size_of_class(size_class);
    return block;
}

static int compare_addresses(const void *left, const void *right)
{
    uintptr_t first = *(const uintptr_t *)left, second = *(const uintptr_t *)right;
    return (first > second) - (first < second);
}

static Chunk *chunk_of_block(Chunk *const *sorted, size_t count, const void *block)
{
    while (count > 1) {
        size_t half = count / 2;
        if ((uintptr_t)sorted[half] <= (uintptr_t)block)
            sorted += half;
        count -= half;
    }
    return *sorted;
}

static void unlist_blocks_of_free_chunks(Heap *heap, Chunk *const *sorted, size_t count)
{
    for (unsigned size_class = 0; size_class < HEAP_CLASS_COUNT; size_class++)
        for (void **block = heap->reserves[size_class]; block; block = *block)
            chunk_of_block(sorted, count, block)->free_bytes += size_of_class(size_class);
    for (unsigned size_class = 0; size_class < HEAP_CLASS_COUNT; size_class++) {
        for (void **link = &heap->reserves[size_class]; *link;) {
            if (chunk_of_block(sorted, count, *link)->free_bytes == CHUNK_BYTES)
                *link = *(void **)*link;
            else
                link = *link;
        }
    }
}

size_t heap_reclaim(Heap *heap)
{
    size_t count = 0, used_before = heap->used;
    for (Chunk *chunk = heap->chunks; chunk; chunk = chunk->next)
        count++;
    Chunk **sorted = count ? malloc(count * sizeof(Chunk *)) : NULL;
    if (!sorted)
        return 0;
    for (size_t index = 0; index < count; index++) {
        sorted[index] = heap->chunks;
        sorted[index]->free_bytes = 0;
        heap->chunks = heap->chunks->next;
    }
    qsort(sorted, count, sizeof(Chunk *), compare_addresses);
    give_rest_to_free_lists(heap);
    reserve_free_blocks(heap);
    heap->newly_reserved_bytes = 0;
    unlist_blocks_of_free_chunks(heap, sorted, count);

    for (size_t index = 0; index < count; index++) {
        Chunk *chunk = sorted[index], **list = &heap->chunks;
        if (chunk->free_bytes == CHUNK_BYTES) {
            void *pages = (void *)APR_ALIGN((uintptr_t)chunk->bytes, PAGE_BYTES);
            madvise(pages, (size_t)(CHUNK_BYTES / PAGE_BYTES - 1) * PAGE_BYTES, MADV_DONTNEED);
            heap->used -= CHUNK_BYTES;
            heap->reserved_bytes -= CHUNK_BYTES;
            list = &heap->spare_chunks;
        }
        chunk->next = *list;
        *list = chunk;
    }
    free(sorted);
    return used_before - heap->used;
}

size_t heap_reclaim_if_due(Heap *heap)
{
    reserve_free_blocks(heap);
    return heap->newly_reserved_bytes >= CHUNK_BYTES + heap->reserved_bytes / 4 ? heap_reclaim(heap) : 0;
}

/* Large blocks */

static void link_large(Heap *heap, LargeBlock *block)
{
    block->next = heap->large_blocks;
    block->link = &heap->large_blocks;
    if (block->next)
        block->next->link = &block->next;
    heap->large_blocks = block;
}

static void unlink_large(LargeBlock *block)
{
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
}

/* Most of the cost of a block of many megabytes is in its page faults. */
static void use_huge_pages(void *block, size_t size)
{
    size_t ahead = (uintptr_t)block % PAGE_BYTES;

    madvise((char *)block - ahead, ahead + size, MADV_HUGEPAGE);
}

/* malloc() would give the pages of a loop's large blocks back to the system, and fault them in again, at every turn. */
static void give_back(Heap *heap, LargeBlock *block)
{
    heap->large_frees++;
    if (!may_be_spare(heap, block->capacity) || block->capacity != size_of_class(class_of_size(block->capacity))) {
        free(block);
        return;
    }
    if (heap->spare_bytes + block->capacity > MOST_SPARE_BYTES)
        free_spare_blocks(heap);
    LargeBlock **list = &heap->spare_blocks[class_of_size(block->capacity)];
    block->next = *list;
    *list = block;
    heap->spare_bytes += block->capacity;
}

/* As realloc(), for a block that is not linked. One that may become a spare has the capacity of its size class. */
static LargeBlock *reallocate(Heap *heap, LargeBlock *block, size_t capacity)
{
    if (!may_be_spare(heap, capacity)) {
        LargeBlock *moved = realloc(block, sizeof(LargeBlock) + capacity);
        if (moved)
            moved->capacity = capacity;
        return moved;
    }
    unsigned size_class = class_of_size(capacity);
    if (block && block->capacity == size_of_class(size_class))
        return block;
    LargeBlock *moved = heap->spare_blocks[size_class];
    if (moved) {
        heap->spare_blocks[size_class] = moved->next;
        heap->spare_bytes -= moved->capacity;
    } else if (!(moved = malloc(sizeof(LargeBlock) + size_of_class(size_class)))) {
        return NULL;
    }
    moved->capacity = size_of_class(size_class);
    if (block) {
        memcpy(moved + 1, block + 1, block->size < capacity ? block->size : capacity);
        give_back(heap, block);
    }
    return moved;
}

/* A block that grows gets a quarter to spare. That is not counted: its pages stay untouched until it is used. */
static void *resize_large(Heap *heap, void *bytes, size_t size)
{
    LargeBlock *block = bytes ? (LargeBlock *)bytes - 1 : NULL;
    if (block && size >= block->size && size <= block->capacity) {
        ASAN_UNPOISON_MEMORY_REGION((char *)bytes + block->size, size - block->size);
        block->size = size;
        return bytes;
    }
    size_t capacity = block && size > block->size ? size + size / 4 : size;
    if (block)
        unlink_large(block);
    LargeBlock *moved = reallocate(heap, block, capacity);
    if (!moved) {
        if (block)
            link_large(heap, block);
        return NULL;
    }
    if (size >= SLAB_BYTES)
        use_huge_pages(moved, sizeof(LargeBlock) + capacity);
    moved->size = size;
    link_large(heap, moved);
    ASAN_POISON_MEMORY_REGION((char *)(moved + 1) + size, moved->capacity - size);
    return moved + 1;
}

static NOINLINE void *resize_counted(Heap *heap, void *block, size_t old_size, size_t new_size)
{
    size_t growth = new_size > old_size ? new_size - old_size : 0;
    if (growth && !heap_charge(heap, growth))
        fail(heap, new_size);
    void *resized = resize_large(heap, block, new_size);
    if (!resized) {
        heap_refund(heap, growth);
        fail(heap, new_size);
    }
    heap_refund(heap, old_size + growth - new_size);
    return resized;
}

void *heap_resize_uncounted(Heap *heap, void *block, size_t new_size)
{
    void *resized = resize_large(heap, block, new_size);
    if (!resized)
        fail(heap, new_size);
    return resized;
}

/* Blocks of any size */

void *heap_allocate_slowly(Heap *heap, size_t size)
{
    if (UNLIKELY(heap->allocations_until_failure) && --heap->allocations_until_failure == 0)
        fail(heap, size);
    if (is_large(size))
        return resize_counted(heap, NULL, 0, size);
    unsigned size_class = class_of_size(size);
    void **block = heap->free_lists[size_class];
    if (!block)
        return heap->reserves[size_class] ? take_reserved(heap, size_class) : cut_blocks(heap, size_class);
    heap->free_lists[size_class] = *block;
    return block;
}

void heap_free_slowly(Heap *heap, void *block, size_t size)
{
    if (!block)
        return;
    if (!is_large(size)) {
        push_free(heap, class_of_size(size), block);
        return;
    }
    LargeBlock *large = (LargeBlock *)block - 1;
    if (large->size != size)
        __builtin_trap(); /* with a small block, the same mistake would corrupt a free list unnoticed */
    unlink_large(large);
    give_back(heap, large);
    heap_refund(heap, size);
}

void *heap_allocate_zeroed(Heap *heap, size_t size)
{
    return memset(heap_allocate(heap, size), 0, size);
}

void *heap_resize_slowly(Heap *heap, void *block, size_t old_size, size_t new_size)
{
    if (!block)
        return heap_allocate(heap, new_size);
    if (is_large(old_size)) {
        if (is_large(new_size))
            return resize_counted(heap, block, old_size, new_size);
    } else if (!is_large(new_size) && class_of_size(old_size) == class_of_size(new_size)) {
        return block;
    }
    void *moved = heap_allocate(heap, new_size);
    memcpy(moved, block, old_size < new_size ? old_size : new_size);
    heap_free(heap, block, old_size);
    return moved;
}

size_t heap_bytes_in_use(Heap *heap)
{
    reserve_free_blocks(heap);
    return heap->used - heap->reserved_bytes - (size_t)(heap->end - heap->next);
}
