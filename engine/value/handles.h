/* handles.h: object handles that stand for no object. In PHP a traversal of a Traversable has one, which shows in the
 * numbers of the objects that are made meanwhile. */
#pragma once
#include "value/state.h"

uint32_t handle_reserve(Vm *vm);
void handle_return(Vm *vm, uint32_t handle);
