#include "base/arena.h"
#include "base/buffer.h"
#include "seeded.h"
#include "unit.h"
#include <setjmp.h>

static jmp_buf exhaustion;

static void on_exhausted(UNUSED Heap *heap, UNUSED size_t size)
{
    longjmp(exhaustion, 1);
}

static Heap *heap_new(size_t limit)
{
    static Heap heap;
    apr_pool_t *pool;
    apr_pool_create(&pool, NULL);
    heap_start(&heap, pool, limit, on_exhausted);
    return &heap;
}

static bool can_allocate(Heap *heap, size_t size)
{
    if (setjmp(exhaustion))
        return false;
    heap_allocate(heap, size);
    return true;
}

START_TEST(blocks_keep_their_contents_through_any_resizing)
{
    Heap *heap = heap_new(SIZE_MAX);
    struct {
        uint8_t *bytes;
        size_t size;
    } blocks[200] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 10000; step++) {
        uint8_t index = seeded_below(&seed, COUNT_OF(blocks));
        size_t size = seeded_below(&seed, 1 << seeded_below(&seed, 18)), old_size = blocks[index].size, same = 0;
        uint8_t *bytes = heap_resize(heap, blocks[index].bytes, old_size, size);
        size_t kept = size < old_size ? size : old_size;
        while (same < kept && bytes[same] == index)
            same++;
        ck_assert(same == kept && (uintptr_t)bytes % HEAP_GRANULE == 0);
        blocks[index].bytes = memset(bytes, index, size);
        blocks[index].size = size;
        if (step % 1000 == 0)
            heap_reclaim(heap);
        else if (step % 70 == 0)
            ck_assert_uint_ge(heap_bytes_in_use(heap), size);
    }
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        heap_free(heap, blocks[index].bytes, blocks[index].size);
    ck_assert_uint_eq(heap_bytes_in_use(heap), 0);
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(the_limit_refuses_blocks_and_charges)
{
    Heap *heap = heap_new(1 << 20);
    ck_assert(!can_allocate(heap, 2 << 20));
    ck_assert(!can_allocate(heap, SIZE_MAX));
    ck_assert(heap_charge(heap, 900 << 10));
    ck_assert(!heap_charge(heap, 200 << 10));
    heap_refund(heap, 900 << 10);
    ck_assert(can_allocate(heap, 900 << 10));
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(freed_small_blocks_make_room_for_a_large_one)
{
    Heap *heap = heap_new(4 << 20);
    static void *blocks[12000];
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        blocks[index] = heap_allocate(heap, 256);
    ck_assert(!can_allocate(heap, 3 << 20));
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        heap_free(heap, blocks[index], 256);
    ck_assert(can_allocate(heap, 3 << 20));
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(counted_blocks_are_not_walked_again_and_are_reused)
{
    Heap *heap = heap_new(SIZE_MAX);
    static void *blocks[12000];
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        blocks[index] = heap_allocate(heap, 256);
    for (size_t index = 0; index < COUNT_OF(blocks); index += 2)
        heap_free(heap, blocks[index], 256);
    ck_assert_uint_eq(heap_bytes_in_use(heap), COUNT_OF(blocks) / 2 * 256);
    ck_assert_ptr_null(heap_try_allocate(heap, 256));
    ck_assert_uint_eq(heap_reclaim_if_due(heap), 0);

    size_t peak = heap->peak;
    for (size_t index = 0; index < COUNT_OF(blocks); index += 2)
        blocks[index] = heap_allocate(heap, 256);
    ck_assert_uint_eq(heap->peak, peak);
    ck_assert_uint_eq(heap_bytes_in_use(heap), COUNT_OF(blocks) * 256);
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        heap_free(heap, blocks[index], 256);
    heap_reclaim_if_due(heap);
    ck_assert_uint_eq(heap->used, 0);
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(freed_large_blocks_are_kept_only_up_to_a_budget)
{
    Heap *heap = heap_new(SIZE_MAX);
    void *blocks[100];
    for (int round = 0; round <= HEAP_FREES_BEFORE_SPARES; round++) {
        heap_free(heap, heap_allocate(heap, 327680), 327680);
        ck_assert(round == HEAP_FREES_BEFORE_SPARES || heap->spare_bytes == 0);
    }
    for (size_t index = 0; index < COUNT_OF(blocks); index++)
        blocks[index] = heap_allocate(heap, 300000);
    for (size_t index = 0; index < COUNT_OF(blocks); index++) {
        heap_free(heap, blocks[index], 300000);
        ck_assert_uint_le(heap->spare_bytes, 8 << 20);
    }
    ck_assert_uint_eq(heap->used, 0);
    /* Under AddressSanitizer nothing is kept, so that it sees each use after a free. */
    ck_assert((heap_allocate(heap, 290000) == blocks[COUNT_OF(blocks) - 1]) == (HEAP_FINE_LIMIT != 0));
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(the_stress_mode_fails_one_allocation)
{
    Heap *heap = heap_new(SIZE_MAX);
    heap->allocations_until_failure = 3;
    for (int number = 1; number <= 5; number++)
        ck_assert_int_eq(can_allocate(heap, 40), number != 3);
    apr_pool_destroy(heap->pool);
}
END_TEST

START_TEST(an_arena_grows_vectors_and_frees_everything)
{
    Arena arena = {.heap = heap_new(SIZE_MAX)};
    int *items = NULL, count = 0;
    while (count < 20000) {
        int *item = ARENA_PUSH(&arena, items, count);
        ck_assert(*item == 0);
        *item = count;
    }
    ck_assert_int_eq(items[12344], 12345);
    ck_assert_str_eq(arena_format(&arena, "%s-%d", arena_copy(&arena, "abc", 2), 7), "ab-7");
    arena_free(&arena);
    ck_assert_uint_eq(heap_bytes_in_use(arena.heap), 0);
    apr_pool_destroy(arena.heap->pool);
}
END_TEST

START_TEST(a_buffer_formats_plain_and_other_conversions_together)
{
    Buffer buffer = {.heap = heap_new(SIZE_MAX)};
    buffer_append_format(&buffer, "%s%d: %s", "", -2147483647 - 1, "%s");
    buffer_append_format(&buffer, " %d%% %s %03d %s.", 5, "of", 7, "parts");
    ck_assert_str_eq(buffer_text(&buffer), "-2147483648: %s 5% of 007 parts.");
    buffer_free(&buffer);
    apr_pool_destroy(buffer.heap->pool);
}
END_TEST

START_TEST(a_buffer_formats_past_its_room)
{
    Buffer buffer = {.heap = heap_new(SIZE_MAX)};
    buffer_append_format(&buffer, "%01000d", 7);
    buffer_append_utf8(&buffer, 0xe9);
    buffer_append_utf8(&buffer, 0x1f600);
    buffer_append_int(&buffer, INT64_MIN);
    ck_assert_str_eq(buffer_text(&buffer) + 998, "07\xc3\xa9\xf0\x9f\x98\x80-9223372036854775808");
    buffer_free(&buffer);
    ck_assert_uint_eq(heap_bytes_in_use(buffer.heap), 0);
    apr_pool_destroy(buffer.heap->pool);
}
END_TEST
