/* cache_test.c: what the opcode cache promises when requests overlap, processes die and room runs out. */
#include "cache/control.h"
#include "cache/linked_classes.h"
#include "seeded.h"
#include "site/engine.h"
#include "site/settings.h"
#include "unit.h"
#include "vm/include.h"
#include <apr_strings.h>
#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define CACHE_BYTES (1 << 20)
#define FILLER_BYTES (CACHE_BYTES / 10)
#define NAMES_A_FILE 40

static apr_pool_t *pool;
static char folder[] = "/tmp/phtml-cache-test-XXXXXX";
static Engine *engine;

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind, UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void start(bool is_private)
{
    ck_assert_ptr_nonnull(mkdtemp(folder));
    atexit(remove_folder);
    apr_pool_create(&pool, NULL);
    const char *error = "";
    engine = phtml_engine_new(
        pool, &(PhtmlEngineOptions){.interface = PHTML_CGI, .cache_bytes = CACHE_BYTES, .cache_is_private = is_private},
        &error);
    ck_assert_msg(engine, "%s", error);
}

static const Unit *load(Vm *vm, const char *name, const char *source)
{
    const char *path = apr_pstrcat(pool, folder, "/", name, NULL);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs(source, file);
    fclose(file);
    const Unit *unit = include_load_main(vm, path, NULL, false);
    ck_assert_ptr_nonnull(unit);
    return unit;
}

static Vm *confined_vm(const char *tenant)
{
    PhtmlSettings *settings = phtml_settings_new(pool);
    phtml_settings_put(settings, "open_basedir", apr_psprintf(pool, "%s:/%s", folder, tenant), PHTML_BY_OPERATOR);
    return test_vm_with(engine, settings);
}

/* Loads a new file of a tenth of the cache in a request of its own, and returns whether it was stored. */
static bool store_filler_in(Vm *vm)
{
    static int count;
    char *source = memset(apr_pcalloc(pool, FILLER_BYTES + 1), 'x', FILLER_BYTES);
    bool is_shared = load(vm, "filler", apr_psprintf(pool, "%d%s", count++, source))->is_shared;
    test_vm_discard(vm);
    return is_shared;
}

static int store_fillers(int count)
{
    int stored = 0;
    while (count--)
        stored += store_filler_in(test_vm_on(engine));
    return stored;
}

static void in_dying_child(void (*step)(void))
{
    pid_t child = fork();
    if (child == 0) {
        phtml_engine_enter_child(engine, pool);
        step();
        _exit(0);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

START_TEST(equal_literals_of_different_files_are_one_string)
{
    start(false);
    Vm *first = test_vm_on(engine), *second = test_vm_on(engine);
    const Unit *one = load(first, "one", "<?php function f($a = 'the same') {}");
    const Unit *other = load(second, "other", "<?php function g($b = 'the same') {}");
    ck_assert(one->is_shared && other->is_shared);
    ck_assert_ptr_eq(one->functions[0].function->code->parameters[0].initial.value.string,
                     other->functions[0].function->code->parameters[0].initial.value.string);
}
END_TEST

START_TEST(a_name_that_another_request_numbers_meanwhile_keeps_its_meaning)
{
    start(false);
    Vm *vm = test_vm_on(engine), *other = test_vm_on(engine);
    static const Class early;
    ck_assert(symbol_declare(vm, SYMBOL_CLASS, LITERAL("Early"), &early));
    Name late = name_new(vm, SYMBOL_FUNCTION, LITERAL("LATE"), false);
    ck_assert_uint_ge(late.symbol, SYMBOL_FIRST_LOCAL);

    const char *source = "<?php function late(early $e) {}";
    load(other, "file", source);
    const UnitFunction *function = load(vm, "file", source)->functions;
    const Name *shared_early = &function->function->code->parameters[0].type.classes[0].name;

    ck_assert_uint_lt(shared_early->symbol, SYMBOL_FIRST_LOCAL);
    ck_assert_ptr_eq(vm->symbols[shared_early->symbol], &early);
    ck_assert_ptr_eq(vm->symbols[late.symbol], function->function);
    ck_assert(!name_declare(vm, &late, &early));
    uint32_t symbols[] = {late.symbol, function->name.symbol, shared_early->symbol};
    test_vm_discard(vm);
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        ck_assert_ptr_null(vm->symbols[symbols[i]]);
}
END_TEST

START_TEST(the_same_content_at_two_paths_gives_two_shared_units)
{
    start(false);
    for (int round = 0; round < 2; round++) {
        Vm *vm = test_vm_on(engine);
        const Unit *one = load(vm, "one", "same"), *other = load(vm, "other", "same");
        ck_assert(one != other && one->is_shared && other->is_shared);
        ck_assert_str_eq(strrchr(unit_path(vm, one)->bytes, '/'), "/one");
        ck_assert_str_eq(strrchr(unit_path(vm, other)->bytes, '/'), "/other");
        test_vm_discard(vm);
    }
    ck_assert_uint_eq(phtml_engine_cache_status(engine).compiles, 2);
}
END_TEST

START_TEST(a_class_is_linked_once_for_each_parent)
{
    start(false);
    const char *parents[] = {"<?php class Base {}", "<?php class Base { public $a; }", "<?php class Base {}"};
    const Class *children[3];
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        Vm *vm = test_vm_on(engine);
        load(vm, "base", parents[i]);
        load(vm, "child", "<?php class Child extends Base {}");
        children[i] = symbol_find(vm, SYMBOL_CLASS, "child", 5);
        ck_assert(generation_holds(generation_of(vm), children[i]));
        ck_assert_ptr_eq(children[i]->parent, symbol_find(vm, SYMBOL_CLASS, "base", 4));
        test_vm_discard(vm);
    }
    ck_assert_ptr_ne(children[0], children[1]);
    ck_assert_ptr_eq(children[0], children[2]);
}
END_TEST

START_TEST(a_running_request_keeps_its_generation_until_it_ends)
{
    start(false);
    Vm *vm = test_vm_on(engine);
    const Unit *unit = load(vm, "old", "<?php function survivor() {}");
    store_fillers(30);
    ck_assert_int_eq(store_fillers(3), 0);
    ck_assert_str_eq(unit->functions[0].name.text->bytes, "survivor");

    test_vm_discard(vm);
    ck_assert_int_eq(store_fillers(3), 3);
}
END_TEST

static void begin_request(void)
{
    test_vm_on(engine);
}

START_TEST(a_dead_child_pins_nothing)
{
    start(false);
    in_dying_child(begin_request);
    ck_assert_int_ge(store_fillers(50), 40);
}
END_TEST

static void take_lock(void)
{
    if (!cache_lock(engine->cache, generation_of(test_vm_on(engine))))
        _exit(1);
}

START_TEST(a_writer_that_dies_with_the_lock_costs_one_generation)
{
    start(false);
    in_dying_child(take_lock);
    ck_assert_int_eq(store_fillers(1), 0);
    ck_assert_int_eq(store_fillers(3), 3);
}
END_TEST

/* Each number gives other names, so that the file adds to every table. */
static void load_numbered(Vm *vm, const char *name, int number)
{
    char *source = "<?php ";
    for (int i = 0; i < NAMES_A_FILE; i++)
        source = apr_psprintf(pool, "%s function f%d_%d($a = 'text %d %d') {}", source, number, i, number, i);
    const Unit *unit = load(vm, name, source);
    for (int i = 0; i < NAMES_A_FILE; i++) {
        const char *wanted = apr_psprintf(pool, "f%d_%d", number, i);
        const Function *function = symbol_find(vm, SYMBOL_FUNCTION, wanted, strlen(wanted));
        if (function != unit->functions[i].function ||
            !string_is(function->code->parameters[0].initial.value.string, apr_psprintf(pool, "text %d %d", number, i)))
            abort();
    }
}

static NORETURN void store_until_killed(_Atomic int *number)
{
    phtml_engine_enter_child(engine, pool);
    for (;;) {
        Vm *vm = test_vm_on(engine);
        load_numbered(vm, "child's", ++*number);
        test_vm_discard(vm);
    }
}

/* Returns whether the child, which it leaves stopped, holds the writers' lock. */
static bool stop_and_look(pid_t child)
{
    int status;
    kill(child, SIGSTOP);
    ck_assert(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
    if (pthread_mutex_trylock(&engine->cache->control->lock) == EBUSY)
        return true;
    cache_unlock(engine->cache);
    return false;
}

START_TEST(a_child_killed_at_any_point_of_a_write_leaves_the_cache_sound)
{
    start(false);
    _Atomic int *number = mmap(NULL, sizeof *number, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    uint64_t seed = 1;
    for (int kills = 0; kills < 25; kills++) {
        Vm *running = test_vm_on(engine);
        pid_t child = fork();
        if (child == 0)
            store_until_killed(number);
        do {
            kill(child, SIGCONT);
            usleep(seeded_below(&seed, 300));
        } while (!stop_and_look(child));
        kill(child, SIGKILL);
        ck_assert_int_eq(waitpid(child, NULL, 0), child);

        /* A request that was under way finds the unit that was being written whole, or not at all. */
        load_numbered(running, "last", *number);
        load_numbered(running, "earlier", *number - 1);
        test_vm_discard(running);
        ck_assert_int_ge(store_fillers(2), 1);
    }
}
END_TEST

START_TEST(a_file_that_can_never_fit_leaves_the_cache_alone)
{
    start(false);
    store_fillers(1);
    uint64_t used = phtml_engine_cache_status(engine).bytes_used;
    char *source = memset(apr_pcalloc(pool, 2 * CACHE_BYTES + 1), 'x', 2 * (size_t)CACHE_BYTES);
    ck_assert(!load(test_vm_on(engine), "huge", source)->is_shared);
    ck_assert_uint_eq(phtml_engine_cache_status(engine).bytes_used, used);
}
END_TEST

START_TEST(one_tenant_cannot_fill_the_cache)
{
    start(false);
    for (int i = 0; i < 30; i++)
        store_filler_in(confined_vm("usr"));
    ck_assert_uint_gt(phtml_engine_cache_status(engine).bytes_used, CACHE_BYTES / 4);
    ck_assert_uint_le(phtml_engine_cache_status(engine).bytes_used, CACHE_BYTES / 2);
    ck_assert(!store_filler_in(confined_vm("usr")));
    ck_assert(store_filler_in(confined_vm("var")));
}
END_TEST

START_TEST(tenants_share_identical_files)
{
    start(false);
    ck_assert_ptr_eq(load(confined_vm("usr"), "one", "same"), load(confined_vm("var"), "other", "same"));
}
END_TEST

START_TEST(tenants_of_a_private_cache_do_not)
{
    start(true);
    const Unit *unit = load(confined_vm("usr"), "one", "same");
    ck_assert_ptr_ne(unit, load(confined_vm("var"), "other", "same"));
    ck_assert_ptr_eq(unit, load(confined_vm("usr"), "third", "same"));
}
END_TEST
