/* format.h: the formats of sprintf() and sscanf(), for their namesakes that work on streams. */
#pragma once
#include "value/array.h"

/* Returns the owned text, or NULL on failure. `arguments_before` counts the running built-in's arguments ahead of
 * `values`, for the message about missing ones: 2 for fprintf(). */
String *format_values(Vm *vm, const String *format, const Value *values, uint32_t count, uint32_t arguments_before);

/* The same for vsprintf() and its kin. */
String *format_array(Vm *vm, const String *format, const Array *values);

/* Does sscanf() on `input`, which ends at its first NUL. `variables` are the references to assign, if any. */
MUST_CHECK bool format_scan(Vm *vm, const char *input, const String *format, Value *variables, uint32_t count,
                            Value *result);
