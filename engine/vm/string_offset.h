/* string_offset.h: `$string[$offset]`. */
#pragma once
#include "value/upcalls.h"

/* `intent` is INTENT_READ or INTENT_QUIET. */
bool string_offset_read(Vm *vm, const String *string, const Value *offset, Intent intent, Value *result);
bool string_offset_exists(Vm *vm, const String *string, const Value *offset, Presence presence);

/* `slot` holds a string, perhaps behind a reference, and stays valid. `result` may be NULL. */
bool string_offset_write(Vm *vm, Value *slot, const Value *offset, const Value *value, Value *result);

/* Whether a string can take this offset, perhaps with a warning. */
bool string_offset_is_acceptable(const Value *offset);

/* Throws Error with `message`, unless the offset, which may be NULL for `[]`, has a fault of its own. */
bool string_offset_refuse(Vm *vm, const Value *offset, const char *message);
