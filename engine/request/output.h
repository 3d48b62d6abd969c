/* output.h: what a script prints, on its way through the output buffers to the client.
 * output_write() is in value/upcalls.h. */
#pragma once
#include "value/upcalls.h"

static inline void output_text(Vm *vm, const char *text)
{
    output_write(vm, text, strlen(text));
}

static inline void output_string(Vm *vm, const String *string)
{
    output_write(vm, string->bytes, string->length);
}

void output_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes the buffer's text and frees it. */
void output_buffer(Vm *vm, Buffer *buffer);
