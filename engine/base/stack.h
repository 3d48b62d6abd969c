/* stack.h: how far the C stack may grow. Every recursion whose depth the input chooses asks here. */
#pragma once
#include "base/attributes.h"

/* Returns the lowest address that the calling thread may recurse to. It leaves a margin for libraries and errors. */
uintptr_t stack_thread_limit(void);

ALWAYS_INLINE bool stack_is_exhausted(uintptr_t limit)
{
    return UNLIKELY((uintptr_t)__builtin_frame_address(0) < limit);
}
