/* encoding.h: mbstring's encodings, and converting between them and text (see text.h). */
#pragma once
#include "lib/mbstring/text.h"

typedef struct Encoding Encoding;

typedef struct Encoder {
    Vm *vm;
    const Encoding *encoding;
    Buffer bytes;
    uint32_t mode, bits, bit_count; /* the codec's own; they start at 0 */
    const struct CodePage *page;    /* likewise */
} Encoder;

typedef struct Codec {
    /* Appends the text. Returns false for input that it could read but that breaks the encoding's rules. */
    bool (*decode)(Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text);
    /* Returns false, writing nothing, if the encoding lacks the character. */
    bool (*put)(Encoder *encoder, uint32_t character);
    void (*finish)(Encoder *encoder); /* or NULL */
    /* The length of the character that starts here, which may be more than is left. NULL if that takes decoding. */
    size_t (*measure)(const Encoding *encoding, const uint8_t *at);
    /* Writes any number of a text's first characters, and returns where they end. NULL if `put` is as quick. */
    const char *(*put_many)(Encoder *encoder, const char *at, const char *end);
} Codec;

typedef enum EncodingFlag {
    ENCODING_EXTENDS_ASCII = 1 << 0, /* bytes that are all ASCII mean themselves */
    ENCODING_STATEFUL = 1 << 1,
    ENCODING_TRANSFER = 1 << 2, /* it wraps bytes, not characters */
    ENCODING_LITTLE_ENDIAN = 1 << 3,
    ENCODING_READS_BOM = 1 << 4,
    ENCODING_UNCHECKED = 1 << 5, /* UCS: any unit is a character */
    ENCODING_SHIFT_JIS = 1 << 6,
    ENCODING_EUC_JP = 1 << 7,
    ENCODING_EUC_TW = 1 << 8,
    ENCODING_GB18030 = 1 << 9,
    ENCODING_IMAP = 1 << 10,
    ENCODING_HAS_KANA = 1 << 11, /* ISO-2022-JP with half-width katakana */
    ENCODING_HAS_JIS_X_0212 = 1 << 12,
    ENCODING_JIS_X_0213 = 1 << 13,
    ENCODING_KOREAN = 1 << 14,
    ENCODING_PREFERS_ROMAN = 1 << 15, /* the yen sign and the overline are written in JIS X 0201 */
} EncodingFlag;

struct Encoding {
    const char *name;
    const char *mime_name; /* or NULL */
    const char *aliases;   /* with spaces between them */
    const Codec *codec;
    const char *table; /* iconv's name for the character set behind it, or NULL */
    uint32_t width;    /* of every character, or 0 */
    uint32_t flags;
};

extern const Encoding encodings[];
extern const size_t encoding_count;

#define ENCODING_UTF8 (&encodings[0])
#define ENCODING_ASCII (&encodings[1])
#define ENCODING_8BIT (&encodings[2])

/* Returns NULL for a name that it does not know. */
const Encoding *encoding_find(const char *name, size_t length);

/* What becomes of a character that cannot be decoded or encoded. */
typedef enum SubstituteMode {
    SUBSTITUTE_CHARACTER,
    SUBSTITUTE_NONE,
    SUBSTITUTE_LONG,   /* "U+20AC" */
    SUBSTITUTE_ENTITY, /* "&#x20AC;" */
} SubstituteMode;

typedef struct Substitution {
    SubstituteMode mode;
    uint32_t character;
    int64_t count; /* how many were needed */
} Substitution;

/* Returns owned text. */
String *encoding_decode(Vm *vm, const Encoding *encoding, const String *bytes);

/* Returns the part of `text` from `start` to `end`, encoded and owned. */
String *encoding_encode(Vm *vm, const Encoding *encoding, const String *text, const char *start, const char *end,
                        Substitution *substitution);

/* Returns an owned string. */
String *encoding_convert(Vm *vm, const Encoding *from, const Encoding *to, const String *bytes,
                         Substitution *substitution);

bool encoding_accepts(Vm *vm, const Encoding *encoding, const String *bytes);

/* How many characters the bytes have. */
size_t encoding_length(Vm *vm, const Encoding *encoding, const String *bytes);
