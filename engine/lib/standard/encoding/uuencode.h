/* uuencode.h: the lines of a uuencoded file, without "begin" and "end". */
#pragma once
#include "base/buffer.h"

void uuencode_lines(Buffer *text, const char *at, const char *end);

/* Stops after the first line that is not full. Returns false if a line is shorter than it says. */
bool uudecode_lines(Buffer *bytes, const char *at, const char *end);
