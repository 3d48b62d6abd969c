/* converter.h: libc's iconv, with PHP's names for what goes wrong. */
#pragma once
#include "lib/builtin.h"
#include "lib/standard/encoding/default_charset.h"
#include "lib/standard/string/bytes.h"
#include <iconv.h>

enum {
    CHARSET_NAME_LIMIT = 64
};

typedef enum Outcome {
    CONVERTED,
    UNKNOWN_CHARSET,
    ILLEGAL_CHARACTER,
    INCOMPLETE_CHARACTER,
    OUTPUT_FULL,
    MALFORMED_HEADER,
} Outcome;

typedef struct Converter {
    iconv_t descriptor;
    bool skips_illegal; /* "//IGNORE" */
} Converter;

/* Returns false, with nothing to close, for a pair that iconv does not know. The request's end closes it too. */
MUST_CHECK bool converter_open(Vm *vm, Converter *converter, const char *to, const char *from);
void converter_close(Vm *vm, Converter *converter);

/* Converts from `*at` on, as far as it can, adding at most `room` bytes. */
Outcome converter_run(Vm *vm, Converter *converter, const char **at, const char *end, Buffer *out, size_t room);

/* Appends what returns the output to its initial state. */
void converter_finish(Converter *converter, Buffer *out);

/* All of the above at once. */
Outcome convert_bytes(Vm *vm, const char *to, const char *from, const char *bytes, size_t length, Buffer *out);

/* Reports the outcome as PHP does. Stores false as the result, and frees `out`, unless that is NULL. */
bool give_fault(Vm *vm, Value *result, Outcome outcome, const char *to, const char *from, Buffer *out);

/* Returns the name in a string, or the configured one for NULL. It returns NULL after a warning if that is too long. */
const char *charset_or_default(Vm *vm, const Value *name);

const String *configured_charset(Vm *vm, CharsetUse use);
