/* observer.h: tells the host where a running script is, for its status page and its slow log. */
#pragma once
#include "value/state.h"

void observer_start(Vm *vm);
void observer_stop(Vm *vm);
