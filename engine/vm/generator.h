/* generator.h: the native part of a Generator object, whose frame lies on the heap between runs. */
#pragma once
#include "vm/iteration.h"

typedef struct Generator {
    Frame *frame; /* NULL once it has finished */
    Value key, value;
    Value result; /* undefined until it returns */
    int64_t largest_index;
    struct Generator *inner;     /* owned: the generator that `yield from` is waiting on */
    struct Generator *innermost; /* owned, or NULL: the last of that chain that is known */
    Iterator delegate;           /* the array or iterator that it is waiting on, unless the subject is undefined */
    bool has_started, is_running, is_past_first_yield, is_closing;
} Generator;

/* The generator that a frame with FRAME_OF_GENERATOR belongs to. */
static inline Generator *generator_of_frame(const Frame *frame)
{
    return ((Generator *const *)frame)[-1];
}

/* Follows `yield from` to the generator that runs when this one is resumed. */
Generator *generator_innermost(Vm *vm, Generator *generator);
