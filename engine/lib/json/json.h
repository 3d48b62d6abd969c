/* json.h: JSON text to values and back. */
#pragma once
#include "value/array.h"

/* The values are those of PHP's constants. */
typedef enum JsonFlag {
    JSON_HEX_TAG = 1,
    JSON_HEX_AMP = 2,
    JSON_HEX_APOS = 4,
    JSON_HEX_QUOT = 8,
    JSON_FORCE_OBJECT = 16,
    JSON_NUMERIC_CHECK = 32,
    JSON_UNESCAPED_SLASHES = 64,
    JSON_PRETTY_PRINT = 128,
    JSON_UNESCAPED_UNICODE = 256,
    JSON_PARTIAL_OUTPUT_ON_ERROR = 512,
    JSON_PRESERVE_ZERO_FRACTION = 1024,
    JSON_UNESCAPED_LINE_TERMINATORS = 2048,

    JSON_OBJECT_AS_ARRAY = 1,
    JSON_BIGINT_AS_STRING = 2,

    JSON_INVALID_UTF8_IGNORE = 1 << 20,
    JSON_INVALID_UTF8_SUBSTITUTE = 1 << 21,
    JSON_THROW_ON_ERROR = 1 << 22,
} JsonFlag;

typedef enum JsonError {
    JSON_ERROR_NONE,
    JSON_ERROR_DEPTH,
    JSON_ERROR_STATE_MISMATCH,
    JSON_ERROR_CTRL_CHAR,
    JSON_ERROR_SYNTAX,
    JSON_ERROR_UTF8,
    JSON_ERROR_RECURSION,
    JSON_ERROR_INF_OR_NAN,
    JSON_ERROR_UNSUPPORTED_TYPE,
    JSON_ERROR_INVALID_PROPERTY_NAME,
    JSON_ERROR_UTF16,
    JSON_ERROR_NON_BACKED_ENUM,
} JsonError;

/* Appends `value`, and returns the last error. The caller looks for an exception. */
JsonError json_encode(Vm *vm, Buffer *buffer, const Value *value, uint32_t flags, int64_t max_depth);

/* Stores an owned value in `result` unless there is an error. With a NULL `result` it only checks the text. */
JsonError json_decode(Vm *vm, const String *text, uint32_t flags, int64_t max_depth, Value *result);

/* Returns the length of the valid UTF-8 sequence of two or more bytes at `at`, in text that ends with a NUL, or 0. */
static inline size_t json_read_utf8(const uint8_t *at, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = at[0] < 0xc0 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : at[0] < 0xf8 ? 4 : 0;
    uint32_t value = at[0] & (0x7fU >> length);

    for (size_t index = 1; index < length; index++) {
        if ((at[index] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (at[index] & 0x3f);
    }
    *code_point = value;
    return value >= smallest[length] && value <= 0x10ffff && (value & ~0x7ffU) != 0xd800 ? length : 0;
}
