/* join.h: putting strings together. */
#pragma once
#include "compile/opcodes.h"

/* Returns the owned string of `texts` with one of `pieces` between each two. It takes the pieces, which are strings
 * and ints. */
String *join_pieces(Vm *vm, const String *texts, Value *pieces);

/* Take `head` and return it with more at its end, in place if nothing shares it. `tail` is not an unshared `head`. */
String *string_with(Vm *vm, String *head, const String *tail);
String *string_with_int(Vm *vm, String *head, int64_t tail);
