/* natural.h: the order in which "img2" comes before "img10". */
#pragma once
#include "base/attributes.h"

/* Returns -1, 0 or 1, as strnatcmp() and strnatcasecmp() do. */
int bytes_compare_naturally(const char *left, size_t left_length, const char *right, size_t right_length,
                            bool ignore_case);
