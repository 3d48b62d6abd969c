/* trail.h: fetching the lines of memory that a request is about to read, by what an earlier one read.
 *
 * An application's code is many times larger than a processor's cache, but its requests take much the same ways through
 * it. A STEP is the entry into a function or file that has not run lately. A TRAIL lists a request's steps, each with
 * the lines of code, constants and tables that were read until the next. A later request that takes the same step
 * prefetches those lines together, where it would otherwise wait for each in turn.
 *
 * A request records only where it leaves the known trails. All of it is advice: a wrong trail costs time, no more. */
#pragma once
#include "cache/generation.h"
#include "compile/unit.h"
#include "value/function.h"

ALWAYS_INLINE size_t trail_set_of(const Function *function)
{
    return (uintptr_t)function->entry / sizeof(Instruction) % RECENT_CODE_SETS;
}

ALWAYS_INLINE uint32_t trail_tag_of(const Function *function)
{
    return (uint32_t)(uintptr_t)function->entry;
}

/* Whether entering the function, which is PHP code, is a step. */
ALWAYS_INLINE bool trail_is_step(const Vm *vm, const Function *function)
{
    if (vm->step_credit <= 0)
        return false;
    const uint32_t *tags = vm->recent_code[trail_set_of(function)];
    return UNLIKELY(tags[0] != trail_tag_of(function)) && tags[1] != trail_tag_of(function);
}

/* Takes that step. It never fails, and runs no PHP code. */
void trail_step(Vm *vm, const Function *function);

/* While this holds, each call and taken jump is interrupted, and the VM says what it has read: see vm/trail_notes.h.
 * Handlers miss their inline caches too, so that learning each again tells which line it has. */
ALWAYS_INLINE bool trail_is_recording(const Vm *vm)
{
    return UNLIKELY(atomic_load_explicit(&vm->interrupts, memory_order_relaxed) & INTERRUPT_RECORD);
}

/* Only while recording. Adds the bytes' lines to the present step, if they lie in the generation's data or in the Vm.
 */
void trail_note(Vm *vm, const void *address, size_t size);

/* The same for what lies elsewhere, but at one address in every child: the engine's code, or a built-in's data. */
void trail_note_fixed(Vm *vm, const void *address, size_t size);

/* The same for an entry of the generation's `table`, and the slot at which the search for `hash` starts. */
void trail_note_entry(Vm *vm, Table table, uint32_t hash, const void *entry, size_t size);

/* Ends recording for the request, which is reading a file's source: later ones will not go that way. */
void trail_give_up(Vm *vm);

/* For a request that has a generation, while that is pinned. The second publishes what is left of a recording. */
void trail_begin_request(Vm *vm);
void trail_end_request(Vm *vm);
