/* stack.c: how far the C stack may grow. */
#include "base/stack.h"
#include <pthread.h>

#define MARGIN ((size_t)256 << 10)
#define LARGEST_STACK ((size_t)64 << 20) /* under `ulimit -s unlimited`, recursion must still end */
#define ASSUMED_STACK ((size_t)1 << 20)  /* for a main thread whose stack libc cannot find, as without /proc */

static uintptr_t find_limit(void)
{
    size_t size = ASSUMED_STACK;
    void *bottom = (char *)__builtin_frame_address(0) - size;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &bottom, &size);
        pthread_attr_destroy(&attributes);
    }
    if (size > LARGEST_STACK)
        return (uintptr_t)bottom + size - LARGEST_STACK + MARGIN;
    return (uintptr_t)bottom + (size / 2 < MARGIN ? size / 2 : MARGIN);
}

uintptr_t stack_thread_limit(void)
{
    static _Thread_local uintptr_t limit;
    if (!limit)
        limit = find_limit();
    return limit;
}
