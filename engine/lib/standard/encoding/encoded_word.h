/* encoded_word.h: reading RFC 2047's "=?charset?scheme?payload?=", for mbstring and iconv. */
#pragma once
#include "value/string.h"

typedef struct EncodedWord {
    const char *charset;
    size_t charset_length; /* without a "*language" */
    const char *payload;
    bool is_base64;
} EncodedWord;

/* Reads up to the payload, in text that ends with a NUL. Returns false if no encoded word starts here. */
bool encoded_word_start(const char *at, EncodedWord *word);

/* Returns the owned bytes of the payload that ends at `end`. */
String *encoded_word_bytes(Vm *vm, const EncodedWord *word, const char *end);
