/* compiled.h: the patterns that a process has compiled, which all its threads share. */
#pragma once
#include "lib/pcre/regex.h"
#include <stdatomic.h>

/* Once it has compiled so many more, a process drops the patterns that no request holds. A request that holds so many
 * gives back those that are not pinned. */
#define MOST_PATTERNS 4096
#define MOST_PATTERN_BYTES ((size_t)16 << 20)

/* Only `holders` changes once other threads can find it. */
typedef struct Compiled {
    struct Compiled *next; /* in its chain */
    _Atomic uint32_t holders;
    bool has_tried_jit;
    Regex regex; /* without what belongs to a request */
    size_t size, length;
    char pattern[];
} Compiled;

/* Returns the pattern, which is valid until it is given back; or NULL after PHP's warning. */
Compiled *compiled_take(Vm *vm, const String *pattern);

static inline void compiled_give_back(Compiled *compiled)
{
    atomic_fetch_sub_explicit(&compiled->holders, 1, memory_order_release);
}

static inline uint32_t pattern_number(const pcre2_code *code, uint32_t what)
{
    uint32_t number = 0;

    pcre2_pattern_info(code, what, &number);
    return number;
}
