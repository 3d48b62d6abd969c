#include "seeded.h"
#include "site/gateway.h"
#include "unit.h"

START_TEST(an_absolute_path_keeps_the_names_that_dots_do_not_cancel)
{
    static const char *const names[] = {"", ".", "..", "...", ".a", "b.", "c", "a-name-longer-than-one-block"};
    Vm *vm = test_vm_new();
    uint64_t seed = 1;

    for (int round = 0; round < 20000; round++) {
        char written[512], expected[512] = "", *end = written;
        for (uint32_t count = 1 + seeded_below(&seed, 12); count > 0; count--) {
            const char *name = names[seeded_below(&seed, COUNT_OF(names))];
            end = stpcpy(stpcpy(end, "/"), name);
            if (strcmp(name, "..") == 0)
                *(strrchr(expected, '/') ?: expected) = '\0';
            else if (*name && strcmp(name, ".") != 0)
                stpcpy(stpcpy(strchr(expected, '\0'), "/"), name);
        }
        Path absolute;
        if (!gateway_absolute_path(vm, written, &absolute) || strcmp(absolute.text, *expected ? expected : "/") != 0)
            ck_abort_msg("%s gave %s", written, absolute.text);
    }
    test_vm_free(vm);
}
END_TEST
