/* codecs.h: the ways in which encodings spell characters. */
#pragma once
#include "lib/mbstring/encoding.h"

extern const Codec utf8_codec, utf16_codec, fixed_width_codec;                       /* unicode.c */
extern const Codec utf7_codec;                                                       /* utf7.c */
extern const Codec ascii_codec, code_page_codec;                                     /* single_byte.c */
extern const Codec multibyte_codec;                                                  /* multibyte.c */
extern const Codec iso_2022_codec, hz_codec;                                         /* shifted.c */
extern const Codec base64_codec, uuencode_codec, quoted_printable_codec, html_codec; /* transfer.c */

enum {
    LONGEST_SEQUENCE = 4
};

/* Look up one character in a table of iconv's (multibyte.c). The first appends BAD_INPUT if there is none, and the
 * second returns the length, or 0. */
void table_decode(Vm *vm, const char *table, const uint8_t *bytes, size_t length, Buffer *text);
size_t table_encode(Vm *vm, const char *table, uint32_t character, uint8_t bytes[static LONGEST_SEQUENCE]);

/* Respell one character between CP932 and CP51932 (windows_euc.c), the second in place. They return the new length, or
 * 0 if it has no counterpart. */
size_t windows_euc_to_shift_jis(const uint8_t *euc, size_t length, uint8_t shifted[static 2]);
size_t windows_euc_from_shift_jis(uint8_t bytes[static 2], size_t length);

static inline bool is_high_surrogate(uint32_t unit)
{
    return (unit & ~0x3ffU) == 0xd800;
}

static inline bool is_low_surrogate(uint32_t unit)
{
    return (unit & ~0x3ffU) == 0xdc00;
}

static inline uint32_t join_surrogates(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

static inline uint32_t high_surrogate_of(uint32_t character)
{
    return 0xd800 | (character - 0x10000) >> 10;
}

static inline uint32_t low_surrogate_of(uint32_t character)
{
    return 0xdc00 | (character & 0x3ff);
}
