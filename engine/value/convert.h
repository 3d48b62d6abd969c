/* convert.h: PHP's casts. They see through references and read undefined as null. Any of them may warn, and so run
 * PHP code and leave an exception pending. */
#pragma once
#include "value/array.h"

bool value_to_bool_slowly(Vm *vm, const Value *value);

ALWAYS_INLINE bool value_to_bool(Vm *vm, const Value *value)
{
    return value->type <= TYPE_TRUE ? value_is_true(value) : value_to_bool_slowly(vm, value);
}

int64_t value_to_int(Vm *vm, const Value *value);
double value_to_float(Vm *vm, const Value *value);

/* An int or a float, with no complaint about text that is not numeric. */
Value value_to_number(Vm *vm, const Value *value);

/* These return owned results, or NULL on failure. */
String *value_to_string(Vm *vm, const Value *value);
Array *value_to_array(Vm *vm, const Value *value);
Object *value_to_object(Vm *vm, const Value *value);

MUST_CHECK bool buffer_append_value(Vm *vm, Buffer *buffer, const Value *value);

/* Wraps modulo 2^64, and gives 0 for what is not finite. It does not warn. */
int64_t float_to_int(double real);

static inline bool float_is_exact_int(double real)
{
    return real >= -0x1p63 && real < 0x1p63 && (double)(int64_t)real == real;
}

typedef enum KeyUse {
    KEY_FOR_ACCESS,
    KEY_FOR_ISSET,
    KEY_FOR_UNSET,
} KeyUse;

/* The key that `$array[$offset]` means, with PHP's deprecations and warnings. It borrows from `offset`. */
MUST_CHECK bool value_to_key(Vm *vm, const Value *offset, KeyUse use, ArrayKey *key);

/* What count() gives for an array or a Countable. Throws count()'s TypeError for anything else. */
MUST_CHECK bool value_count(Vm *vm, const Value *value, int64_t *count);

/* Appends a value as traces and `match` errors show it: 'quoted and cut...', 1.5, NULL, Suit::Hearts.
 * Returns false, appending nothing, for arrays, resources and objects other than enums. */
bool buffer_append_scalar(Vm *vm, Buffer *buffer, const Value *value, size_t longest_string);
