/* fuzz_replay.c: `fuzz_replay TARGET FILE...` runs inputs as the fuzzer would, on any build. */
#include "harness.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void replay(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat status;

    if (!file || fstat(fileno(file), &status) != 0)
        err(2, "%s", path);
    fprintf(stderr, "replaying %s\n", path);
    char *bytes = malloc((size_t)status.st_size);
    size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    harness_run(bytes, length);
    free(bytes);
}

int main(int count, char **arguments)
{
    harness_start(count > 1 ? arguments[1] : "");
    for (int index = 2; index < count; index++)
        replay(arguments[index]);
    return 0;
}
