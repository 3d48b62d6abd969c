/* base64_wide.h: the bulk of base 64 in vector registers, where the processor has them. */
#pragma once
#include "base/attributes.h"

/* These convert some of the first `count` groups (three bytes, four digits) and return how many. Decoding stops ahead
 * of any byte that is no digit. Neither touches memory outside the `count` groups. */
size_t base64_encode_wide(char *to, const uint8_t *from, size_t count);
size_t base64_decode_wide(char *to, const uint8_t *from, size_t count);
