/* base64.h: RFC 4648's base 64. */
#pragma once
#include "value/string.h"

void base64_append(Buffer *buffer, const char *bytes, size_t length);

/* Returns an owned string. Stray bytes are skipped, or with `strict` give NULL, without throwing. */
String *base64_decode(Vm *vm, const char *bytes, size_t length, bool strict);

/* Returns what the digit stands for, or -1 for any other byte. */
int base64_digit_value(uint8_t byte);

extern const char base64_digits[65];
extern const int8_t base64_digit_values[256];
