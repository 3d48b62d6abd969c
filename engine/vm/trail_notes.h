/* trail_notes.h: telling a trail (cache/trail.h) what the VM reads. */
#pragma once
#include "cache/trail.h"

/* Only while recording. The running frame has come to its `pc`, which is a jump or a call. `next` is where a jump
 * leads, or NULL. */
void trail_note_run(Vm *vm, const Instruction *next);
void trail_note_arrival(Vm *vm, const Frame *frame);

/* For a general handler that has made `frame`, which is of PHP code, the running one. */
static inline void trail_enter(Vm *vm, const Frame *frame)
{
    if (trail_is_recording(vm))
        trail_note_arrival(vm, frame);
    if (trail_is_step(vm, frame->function))
        trail_step(vm, frame->function);
}

/* Only while recording: the VM is looking for `key`, which is no literal, in the array. */
COLD void trail_note_lookup(Vm *vm, const Array *array, const Value *key);
