/* main.c: runs every registered unit test, each in a process of its own. */
#include "unit.h"
#include <apr_general.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TIMEOUT_SECONDS 60

static SRunner *runner;

/* Constructors run file by file, so the tests of one suite arrive together. */
void unit_register(const TTest *test)
{
    static const char *file;
    static TCase *tests;

    if (!runner)
        runner = srunner_create(NULL);
    if (!file || strcmp(file, test->file) != 0) {
        file = test->file;
        tests = tcase_create("all");
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        Suite *suite = suite_create(file);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
    tcase_add_test(tests, test);
}

int main(void)
{
    apr_initialize();
    /* Each test's process stops its engines, so that what LeakSanitizer still finds is a leak. */
    atexit(apr_terminate);
    srunner_run_all(runner, CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    TestResult **failures = srunner_failures(runner);
    for (int index = 0; index < failed; index++)
        printf("FAIL %s:%d: %s\n", tr_lfile(failures[index]), tr_lno(failures[index]), tr_msg(failures[index]));
    printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failed, failed);
    free(failures);
    srunner_free(runner);
    return failed != 0;
}
