/* quantity.h: numbers in settings, such as "128M" or "0x1F". */
#pragma once
#include "value/string.h"

/* Reads any text as a number, as PHP does. If the text is malformed and `complaint` is not NULL, PHP's explanation is
 * appended to it. */
int64_t quantity_parse(const char *bytes, size_t length, Buffer *complaint);

/* The same, with the explanation as a warning. */
int64_t quantity_from_script(Vm *vm, const String *text);
