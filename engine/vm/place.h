/* place.h: writing inside arrays and objects while PHP code may run.
 *
 * `$a[1][2] = 3` is two instructions: the first leaves the address of `$a[1]` in a temporary, and the array that holds
 * that address in `vm->place_owner`. No PHP code runs between the two. Within one it may (a warning, __toString(), a
 * destructor), so a general handler first PINS the owner by counting it. A pinned array reads as shared: whatever that
 * code does to it happens to a copy, and the address stays valid. What is at the address must be looked at again. */
#pragma once
#include "value/upcalls.h"

/* The variable, element or property that an instruction writes to or inside. */
typedef struct Target {
    Value *slot;    /* may hold a reference */
    Counted *owner; /* pinned, or NULL */
    Value held;     /* owned: what `slot` points to where the operand was a value and no place */
    int32_t local;  /* its operand if it is a local, for the warning that it is undefined; else 0 */
} Target;

/* The holder that a temporary count was taken beside is still there, so the collector need not hear of it. */
ALWAYS_INLINE void counted_unpin(Vm *vm, Counted *counted)
{
    if (--counted->count == 0)
        counted_destroy(vm, counted);
}

ALWAYS_INLINE void operand_release(Vm *vm, const Value *value)
{
    if (value->is_counted)
        counted_unpin(vm, value->counted);
}

ALWAYS_INLINE void place_pin(const Value *result, Counted *owner)
{
    if (result->type == TYPE_PLACE && owner)
        owner->count++;
}

/* Publishes the owner of a place. If nothing else holds that any more, the result becomes a copy of the value. */
void place_unpin(Vm *vm, Value *result, Counted *owner);

/* Does `slot op= operand`, or `++` and `--` with no operand, as an instruction's `mode` says. `property` is the slot's
 * typed property or NULL. The slot stays valid while PHP code runs. `result` is written under MODE_RESULT. */
bool place_update(Vm *vm, Value *slot, const Property *property, uint32_t mode, const Value *operand, Value *result);

/* The same for a value that is no place: computes `updated`, owned, from `old`. */
bool value_update(Vm *vm, const Value *old, uint32_t mode, const Value *operand, Value *updated);

/* Assigns or binds `value`, which it takes, as an instruction's `mode` says. */
bool place_assign(Vm *vm, Value *slot, const Property *property, uint32_t mode, Value value, Value *result);

/* Whether `value` may be bound. If it is no reference, PHP's notice is raised and it is to be assigned instead. */
bool value_can_bind(Vm *vm, uint32_t mode, const Value *value);

/* Check that an array may take the place of a null or false in a typed property, or in a reference that any holds. */
MUST_CHECK bool property_admits_array(Vm *vm, const Property *property, const char *holder);
MUST_CHECK bool slot_admits_array(Vm *vm, const Value *slot);

bool warn_of_undefined_key(Vm *vm, ArrayKey key);
