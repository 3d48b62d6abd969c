/* padding.h: the $pad_type of str_pad() and mb_str_pad(). */
#pragma once
#include "value/value.h"

typedef enum PadSide {
    PAD_LEFT,
    PAD_RIGHT,
    PAD_BOTH,
} PadSide;

/* Throws the error for argument 4 unless `side` is one of these. */
MUST_CHECK bool padding_check_side(Vm *vm, int64_t side);

static inline size_t padding_on_left(int64_t side, size_t missing)
{
    return side == PAD_LEFT ? missing : side == PAD_BOTH ? missing / 2 : 0;
}
