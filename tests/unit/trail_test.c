/* trail_test.c: when requests record trails, and that nothing in the ring can harm them. */
#include "cache/trail.h"
#include "cache/trail_ring.h"
#include "seeded.h"
#include "site/engine.h"
#include "unit.h"
#include "vm/include.h"
#include <apr_strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FUNCTION_COUNT 1500 /* several times what a Vm takes for recent */

static Engine *engine;
static const Unit *unit;
static TrailRing ring;

static void start(void)
{
    char path[] = "/tmp/phtml-trail-test-XXXXXX";
    int file = mkstemp(path);
    apr_pool_t *pool;
    const char *error = "";

    dprintf(file, "<?php ");
    for (int i = 0; i < FUNCTION_COUNT; i++)
        dprintf(file, "function f%d() {}", i);
    close(file);
    apr_pool_create(&pool, NULL);
    engine = phtml_engine_new(pool, &(PhtmlEngineOptions){.interface = PHTML_CGI, .cache_bytes = 4 << 20}, &error);
    ck_assert_msg(engine, "%s", error);
    Vm *vm = test_vm_on(engine);
    unit = include_load_main(vm, path, NULL, false);
    unlink(path);
    ck_assert(unit && unit->is_shared);
    ring = generation_of(vm)->trails;
    test_vm_discard(vm);
}

/* Enters every `stride`th function, and returns how many of those were recorded. */
static int walk_in(Vm *vm, int stride)
{
    int recorded = 0;

    for (int i = 0; i < FUNCTION_COUNT; i++) {
        const Function *function = unit->functions[i * stride % FUNCTION_COUNT].function;
        if (trail_is_step(vm, function))
            trail_step(vm, function);
        if (!trail_is_recording(vm))
            continue;
        trail_note(vm, function, sizeof *function);
        recorded++;
    }
    return recorded;
}

static int walk(int stride)
{
    Vm *vm = test_vm_on(engine);
    int recorded = walk_in(vm, stride);

    test_vm_discard(vm);
    return recorded;
}

START_TEST(each_way_through_the_code_is_recorded_once)
{
    start();
    ck_assert_int_gt(walk(1), FUNCTION_COUNT * 9 / 10);
    ck_assert_int_gt(walk(7), FUNCTION_COUNT * 9 / 10);
    ck_assert_int_lt(walk(1), FUNCTION_COUNT / 10);
    ck_assert_int_lt(walk(7), FUNCTION_COUNT / 10);
}
END_TEST

START_TEST(a_request_that_has_read_source_records_nothing)
{
    start();
    Vm *vm = test_vm_on(engine);
    trail_give_up(vm);
    ck_assert_int_eq(walk_in(vm, 1), 0);
    test_vm_discard(vm);
}
END_TEST

START_TEST(a_request_that_keeps_straying_stops_taking_steps)
{
    static const int strides[] = {1, 7, 11, 13, 17};

    start();
    Vm *vm = test_vm_on(engine);
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        walk_in(vm, strides[i]);
    ck_assert_int_eq(walk_in(vm, 19), 0);
    ck_assert(!trail_is_step(vm, unit->main));
    test_vm_discard(vm);
}
END_TEST

START_TEST(a_long_step_stops_being_recorded)
{
    start();
    Vm *vm = test_vm_on(engine);
    walk_in(vm, 1);
    ck_assert(trail_is_recording(vm));
    for (int i = 0; i < 100000 && trail_is_recording(vm); i++)
        trail_note(vm, &vm->symbols[i], sizeof(void *));
    ck_assert(!trail_is_recording(vm));
    test_vm_discard(vm);
}
END_TEST

START_TEST(a_full_ring_starts_again_but_not_twice_in_a_row)
{
    static TrailPiece piece = {.step_count = 1, .line_count = 1000, .steps = {{5, 6, 0, true}}};
    uint32_t added = 0, a_lap;

    start();
    a_lap = ring.word_mask / piece.line_count;
    for (; ring_has_room(&ring) && added < 10 * a_lap; added++)
        ring_add(&ring, &piece);
    ck_assert_uint_gt(added, a_lap * 3 / 2);
    ck_assert_uint_lt(added, a_lap * 5 / 2);
    ck_assert_uint_ne(ring_find(&ring, 5, 6), 0);
    ck_assert_uint_eq(ring_find(&ring, 5, 7), 0);
}
END_TEST

START_TEST(an_overwritten_trail_is_harmless_and_is_recorded_again)
{
    uint64_t seed = 1;

    start();
    walk(1);
    for (uint32_t round = 0; round < 50; round++) {
        for (uint32_t i = 0; i < 500; i++)
            ring.words[1 + seeded_below(&seed, 8 * FUNCTION_COUNT)] = seeded_next(&seed) >> (32 + round % 32);
        walk(1);
    }
    for (uint32_t i = 1; i <= ring.word_mask; i++)
        ring.words[i] = UINT32_MAX;
    ck_assert_int_gt(walk(1), FUNCTION_COUNT * 9 / 10);
}
END_TEST
