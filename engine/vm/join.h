/* join.h: the work of JOIN. */
#pragma once
#include "value/array.h"

/* Returns the owned string of `texts` with one of `pieces` between each two. It takes the pieces, which are strings
 * and ints. */
String *join_pieces(Vm *vm, const Array *texts, Value *pieces);
