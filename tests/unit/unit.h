/* unit.h: what every unit test includes. A test written with START_TEST registers itself, in a suite named after its
 * file, so `CK_RUN_SUITE=tests/unit/array_test.c build/unit_tests` runs one file's tests. */
#pragma once
#include "phtml/settings.h"
#include <check.h>

typedef struct Vm Vm;

/* Returns a Vm inside a started request that has no script. */
Vm *test_vm_new(void);

/* The same on an engine of the test's own. */
struct Engine;
Vm *test_vm_on(struct Engine *engine);
Vm *test_vm_with(struct Engine *engine, const PhtmlSettings *settings);

/* Ends that request. Fails the test if more heap bytes are in use than when test_vm_new() returned. */
void test_vm_free(Vm *vm);

/* Ends it without that check, for a test of something that is meant to last for the request. */
void test_vm_discard(Vm *vm);

void unit_register(const TTest *test);

#undef START_TEST
#define START_TEST(name) \
    static void test_##name(int iteration); \
    __attribute__((constructor)) static void register_##name(void) \
    { \
        static const TTest test = {#name, test_##name, __FILE__, __LINE__}; \
        unit_register(&test); \
    } \
    static void test_##name(int iteration __attribute__((unused)))
