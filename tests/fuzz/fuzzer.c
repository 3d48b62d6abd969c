/* fuzzer.c: libFuzzer's entry points. `fuzzer --target=NAME`, then libFuzzer's own arguments. */
#include "harness.h"
#include <sanitizer/common_interface_defs.h>
#include <stdint.h>
#include <string.h>

#define TARGET_OPTION "--target="

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    const char *first = *count > 1 ? (*arguments)[1] : "";
    char name[64];

    /* This starts the sanitizers' symbolizer while programs can still be started. */
    __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", name, sizeof name);
    harness_start(strncmp(first, TARGET_OPTION, strlen(TARGET_OPTION)) == 0 ? first + strlen(TARGET_OPTION) : "");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    harness_run((const char *)bytes, length);
    return 0;
}
