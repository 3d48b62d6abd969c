/* inline_cache.h: what an instruction has learnt about a class.
 *
 * Bytecode is shared and read-only, so the entries are in one table of the Vm, found by the instruction's address and
 * the class. An instruction that meets several classes simply has several entries. One whose instruction, class and
 * scope all lie in the opcode cache outlives the request; any other is forgotten at its end. */
#pragma once
#include "vm/dispatch.h"

#define INLINE_CACHE_READONLY (1U << 31) /* in `type_mask`: the slot may be written only while it is undefined */

ALWAYS_INLINE size_t inline_cache_index(const void *site, const Class *class)
{
    return (((uintptr_t)site ^ (uintptr_t) class) / sizeof(Instruction)) % INLINE_CACHE_COUNT;
}

/* Where an entry moves to when another takes its place. */
ALWAYS_INLINE size_t inline_cache_second_index(size_t index)
{
    return index ^ (INLINE_CACHE_COUNT / 2);
}

ALWAYS_INLINE const InlineCache *inline_cache_find(const Vm *vm, const Frame *frame, const void *site,
                                                   const Class *class)
{
    size_t index = inline_cache_index(site, class);
    const InlineCache *entry = &vm->inline_caches[index];

    if (UNLIKELY(entry->site != site || entry->class != class)) {
        entry = &vm->inline_caches[inline_cache_second_index(index)];
        if (entry->site != site || entry->class != class)
            return NULL;
    }
    return LIKELY(entry->scope == frame->function->scope) ? entry : NULL;
}

/* Returns the entry for the caller to complete. `holds_everywhere` says that what it stores is true in any request. */
InlineCache *inline_cache_add(Vm *vm, const Frame *frame, const void *site, const Class *class, bool holds_everywhere);

/* The site under which an instruction notes that a type accepts a class. Its entry's `pointer` is the caller's. */
ALWAYS_INLINE const void *type_check_site(const Instruction *pc)
{
    return (const char *)pc + 1;
}

/* Notes that, if `value` is an object that `type` accepts by its class alone. */
void inline_cache_add_accepted(Vm *vm, const Frame *frame, const Type *type, const Value *value, const Class *holder);
