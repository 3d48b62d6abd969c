/* generator.h: the native part of a Generator object, whose frame lies on the heap between runs. */
#pragma once
#include "vm/iteration.h"

typedef struct Generator {
    Frame *frame;             /* NULL once it has finished */
    const Function *function; /* if it lies in a closure, that is owned */
    Value key, value;         /* undefined before its first `yield` */
    Value sent;               /* what the `yield` or `yield from` that it is at will give */
    Value result;             /* undefined until it returns */
    int64_t largest_index;
    struct Generator *inner; /* owned: the generator that `yield from` is waiting on */
    struct Generator *outer; /* the one that it was last resumed through; see generator.c */
    Iterator delegate;       /* the array or iterator that it is waiting on, unless the subject is undefined */
    bool has_started, is_running, is_past_first_yield, is_closing, is_delegated_to;
    bool awaits_first_value; /* it has begun a `yield from` on a generator, and was not itself resumed since */
} Generator;

/* The generator that a frame with FRAME_OF_GENERATOR belongs to. */
static inline Generator *generator_of_frame(const Frame *frame)
{
    return ((Generator *const *)frame)[-1];
}

/* Follows `yield from` to the generator that runs when this one is resumed. While that one `is_running`, the chain up
 * to it cannot change; it then has no frame if its locals are being released. */
Generator *generator_innermost(Vm *vm, Generator *generator);

/* Moves the running frame to the heap, and returns an owned Generator object for it. The old frame owns nothing. */
Object *generator_new(Vm *vm, Frame *frame);

/* Runs it to its next `yield`, or throws the pending exception into it. */
bool generator_resume(Vm *vm, Generator *generator);

/* Releases its frame, whose temporaries are gone. */
void generator_end(Vm *vm, Generator *generator);

/* Ends a suspended generator. With `runs_finally`, its pending `finally` blocks run first. */
void generator_close(Vm *vm, Generator *generator, bool runs_finally);

/* Makes it wait on an array or a Traversable, unless it fails. It may release `source`, and leave it undefined. */
bool generator_delegate(Vm *vm, Generator *generator, Value *source);

/* Whether it is suspended at a `yield`, which takes a sent value, and not at a `yield from`. */
bool generator_is_at_yield(const Generator *generator);
