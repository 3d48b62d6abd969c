/* charset.h: the character sets that the HTML functions accept. */
#pragma once
#include "lib/standard/encoding/code_page.h"
#include "value/string.h"

typedef enum CharsetKind {
    CHARSET_UTF8,
    CHARSET_SINGLE_BYTE,
    /* In these, characters are only told apart, never looked up. */
    CHARSET_BIG5,
    CHARSET_BIG5_HKSCS,
    CHARSET_GB2312,
    CHARSET_SHIFT_JIS,
    CHARSET_EUC_JP,
} CharsetKind;

typedef struct Charset {
    CharsetKind kind;
    const CodePage *page; /* for CHARSET_SINGLE_BYTE */
} Charset;

/* Finds the default one for a name that is NULL or empty. An unknown one is UTF-8, after a warning. */
Charset charset_find(Vm *vm, const String *name);

/* The default one, with no warning: error messages are escaped too. */
Charset charset_find_quietly(Vm *vm);

static inline bool charset_is_opaque(Charset charset)
{
    return charset.kind > CHARSET_SINGLE_BYTE;
}

enum {
    CHARACTER_INVALID = -1,
    CHARACTER_UNKNOWN = -2, /* valid, in an opaque set */
};

typedef struct Character {
    int32_t code; /* Unicode's, or one of the above */
    uint32_t length;
} Character;

/* These read text that ends with a NUL. An invalid sequence stops short of any byte that could start a character. */
Character charset_read(Charset charset, const char *text);
Character charset_read_utf8(const char *text);

/* Returns false, appending nothing, if the set lacks the character. */
bool charset_append(Buffer *buffer, Charset charset, uint32_t code);
