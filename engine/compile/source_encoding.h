/* source_encoding.h: source text in another encoding than the script's strings are to have: PHP's zend.multibyte.
 * lib/mbstring/source.c provides the functions. */
#pragma once
#include "syntax/php/parser.h"
#include "value/string.h"

#define MAX_SCRIPT_ENCODINGS 5

/* An encoding's number counts from 1. All is 0 unless zend.multibyte is on. */
typedef struct SourceEncodings {
    uint8_t internal;
    uint8_t candidates[MAX_SCRIPT_ENCODINGS]; /* for a file that has no mark and no declaration */
    bool reads_byte_order_mark;
} SourceEncodings;

/* What the request's settings say. The text of eval() is in the internal encoding already. */
SourceEncodings source_encodings(Vm *vm, bool is_eval);

bool source_encoding_exists(const char *name, size_t length);

/* As php_parse(), but the tree's strings are in the internal encoding. It reads no setting. */
ParseResult source_parse_recoded(Vm *vm, Arena *arena, const char *source, size_t length, ParseOptions options,
                                 SourceEncodings choices);
