#include "unit.h"
#include "value/cleanups.h"

static char order[8];

static apr_status_t note(void *letter)
{
    strncat(order, letter, 1);
    return APR_SUCCESS;
}

START_TEST(cleanups_run_once_and_newest_first_after_the_early_ones)
{
    static char letters[] = "abcdef";
    Vm *vm = test_vm_new();

    cleanup_add_early(vm, &letters[0], note);
    for (size_t i = 1; letters[i]; i++)
        cleanup_add(vm, &letters[i], note);
    cleanup_run(vm, &letters[2], note);
    cleanup_remove(vm, &letters[5], note);
    cleanup_remove(vm, &letters[1], note);
    cleanup_remove(vm, &letters[1], note);
    cleanup_add(vm, &letters[1], note);
    test_vm_free(vm);
    ck_assert_str_eq(order, "cabed");
}
END_TEST
