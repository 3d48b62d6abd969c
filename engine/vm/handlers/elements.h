/* elements.h: how handlers find an array's element, by an int or a string. */
#pragma once
#include "value/convert.h"
#include "vm/handlers/handler.h"
#include "vm/trail_notes.h"

/* Finds the element, or that there is none, where that takes no call and no comparing of bytes. Else returns false. */
ALWAYS_INLINE bool glance(const Vm *vm, const Array *array, const Value *key, bool is_literal, Value **element)
{
    if ((!is_literal || !key->spare) && value_is_int(key)) {
        if (UNLIKELY(!array_is_packed(array)))
            return false;
        *element = array_find_int(array, key->integer);
        return true;
    }
    if (is_literal ? !key->spare : !value_is_string(key) || trail_is_recording(vm))
        return false;
    uint32_t hash = is_literal ? key->spare : key->string->hash;
    *element = NULL;
    if (UNLIKELY(!hash) || (!array_is_packed(array) && !array_glance(array, key->string, hash, element)))
        return false;
    return *element || is_literal || !string_may_be_index(key->string);
}

ALWAYS_INLINE ArrayKey key_of(const Value *key)
{
    return value_is_int(key) ? array_key_int(key->integer) : array_key_string(key->string);
}

/* For a key that floor() or round() gave. PHP 5's array_key_exists() refuses one. */
UNUSED static NOINLINE Value *find_by_float(const Array *array, const Value *key)
{
    return value_is_float(key) && float_is_exact_int(key->real) ? array_find_int(array, (int64_t)key->real) : NULL;
}

/* Finds an operand in `array`, and ends the handler by `finish`, which gets the element or NULL if it is missing. The
 * copy aside is for an int in a hash. */
#define WITH_ELEMENT(array, key_operand, finish) \
    do { \
        Value *key = OPERAND(key_operand), *element; \
        if (IS_ASIDE()) { \
            if (!value_is_int(key) || array_is_packed(array)) \
                __builtin_unreachable(); \
            return finish(vm, frame, pc, shape, key, array_find_int(array, key->integer)); \
        } \
        if (shape.again && !(shape.key_operand == KIND_T && key->is_counted) && \
            LIKELY(glance(vm, array, key, shape.key_operand == KIND_K, &element))) \
            return finish(vm, frame, pc, shape, key, element); \
        if (value_is_int(key)) \
            GO_ASIDE(); \
        NEEDS_ROOM(); \
        if (HAS_TYPE(key_operand, key, TYPE_STRING) || value_is_int(key)) { \
            if (shape.key_operand != KIND_K && trail_is_recording(vm)) \
                trail_note_lookup(vm, array, key); \
            element = array_find(array, key_of(key)); \
        } else if (shape.key_operand == KIND_K || shape.opcode == OP_INTRINSIC || \
                   !(element = find_by_float(array, key))) { \
            GENERAL(); \
        } \
        return finish(vm, frame, pc, shape, key, element); \
    } while (0)

/* Only the copy with room gets a key that it must release. */
#define RELEASE_KEY(operand) \
    do { \
        if (!shape.again) \
            RELEASE_STRING(operand, key); \
    } while (0)

#define FINISH(name) \
    ALWAYS_INLINE const Instruction *name(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape, \
                                          UNUSED Value *key, Value *element)

/* Finds the key operand in an object of a built-in class. In a temporary, that must need no release. */
#define NATIVE_ELEMENT(container, key_operand, for_writing) \
    (shape.key_operand == KIND_T && OPERAND(key_operand)->is_counted \
         ? NULL \
         : find_native_element((container)->object, OPERAND(key_operand), for_writing))
