/* frame_location.h: one more upcall, for messages that name a caller (vm/backtrace.c). */
#pragma once
#include "value/upcalls.h"

/* The file and line that a frame of PHP code is at. */
Location frame_location(Vm *vm, const Frame *frame);
