/* shifted.c: the seven-bit encodings that switch between character sets: ISO-2022-JP, ISO-2022-KR and HZ.
 * With its high bits set, a character of theirs is that of the matching EUC encoding. */
#include "lib/mbstring/codecs/codecs.h"

enum {
    SHIFT_OUT = 0x0e,
    SHIFT_IN = 0x0f,
    ESCAPE = 0x1b,
    FIRST_KANA = 0xff61,
    YEN_SIGN = 0xa5,
    OVERLINE = 0x203e,
};

typedef enum Set {
    SET_ASCII,
    SET_ROMAN, /* ASCII with a yen sign and an overline */
    SET_KANA,
    SET_DOUBLE,     /* two bytes a character */
    SET_SUPPLEMENT, /* the same, after 0x8F in EUC */
} Set;

/* The last one of a set that an encoding has is the one that it writes. */
static const struct Escape {
    char sequence[4];
    Set set;
    uint32_t needs; /* an EncodingFlag, or 0 */
} escapes[] = {
    {"(H", SET_ASCII, ENCODING_HAS_KANA},
    {"$(@", SET_DOUBLE, ENCODING_HAS_KANA},
    {"$(B", SET_DOUBLE, ENCODING_HAS_KANA},
    {"$@", SET_DOUBLE, 0},
    {"(B", SET_ASCII, 0},
    {"(J", SET_ROMAN, 0},
    {"$B", SET_DOUBLE, 0},
    {"(I", SET_KANA, ENCODING_HAS_KANA},
    {"$(D", SET_SUPPLEMENT, ENCODING_HAS_JIS_X_0212},
    {"$(Q", SET_DOUBLE, ENCODING_JIS_X_0213},
    {"$(P", SET_SUPPLEMENT, ENCODING_JIS_X_0213},
    {"$)C", SET_ASCII, ENCODING_KOREAN},
};

static bool has_escape(const Encoding *encoding, const struct Escape *escape)
{
    return encoding->flags & ENCODING_KOREAN ? escape->needs == ENCODING_KOREAN
                                             : (encoding->flags & escape->needs) == escape->needs;
}

static bool is_graphic(uint8_t byte)
{
    return byte > ' ' && byte < 0x7f;
}

/* Returns where the character ends. */
static const uint8_t *decode_pair(Vm *vm, const Encoding *encoding, Set set, const uint8_t *at, const uint8_t *end,
                                  Buffer *text)
{
    uint8_t euc[] = {0x8f, at[0] | 0x80, at[1] | 0x80};

    if (end - at < 2 || !is_graphic(at[1]))
        text_append(text, BAD_INPUT);
    else
        table_decode(vm, encoding->table, euc + (set == SET_DOUBLE), set == SET_DOUBLE ? 2 : 3, text);
    return end - at < 2 ? end : at + 2;
}

/* Starts after the ESC. The Japanese encodings all read each other's escapes, which makes the input irregular. */
static const uint8_t *decode_escape(const Encoding *encoding, const uint8_t *at, Set *set, bool *is_regular,
                                    Buffer *text)
{
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        const struct Escape *escape = &escapes[i];
        bool is_foreign = (escape->needs | encoding->flags) & (ENCODING_KOREAN | ENCODING_JIS_X_0213);
        if (strncmp((const char *)at, escape->sequence, strlen(escape->sequence)) != 0 ||
            (is_foreign && !has_escape(encoding, escape)))
            continue;
        *is_regular &= has_escape(encoding, escape);
        *set = escape->set;
        return at + strlen(escape->sequence);
    }
    text_append(text, BAD_INPUT);
    return at;
}

static uint32_t decode_single(const Encoding *encoding, Set set, uint8_t byte)
{
    if (byte >= 0x80)
        return byte >= 0xa1 && byte <= 0xdf && !(encoding->flags & ENCODING_KOREAN) ? FIRST_KANA + byte - 0xa1U
                                                                                    : BAD_INPUT;
    if (set == SET_KANA && byte > ' ' && byte < 0x60)
        return FIRST_KANA + byte - 0x21U;
    return set != SET_ROMAN ? byte : byte == '\\' ? YEN_SIGN : byte == '~' ? OVERLINE : byte;
}

static bool decode_iso_2022(Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    bool is_korean = encoding->flags & ENCODING_KOREAN, is_regular = true, is_shifted = false;
    Set set = SET_ASCII;

    while (at < end) {
        if (*at == ESCAPE) {
            is_regular &= is_korean || !is_shifted;
            at = decode_escape(encoding, at + 1, &set, &is_regular, text);
        } else if (*at == SHIFT_OUT || *at == SHIFT_IN) {
            is_regular &=
                is_korean || (encoding->flags & ENCODING_HAS_KANA && (*at == SHIFT_IN ? is_shifted : set == SET_ASCII));
            is_shifted = *at == SHIFT_OUT;
            set = *at++ == SHIFT_IN ? SET_ASCII : is_korean ? SET_DOUBLE : SET_KANA;
        } else if (set >= SET_DOUBLE && is_graphic(*at)) {
            at = decode_pair(vm, encoding, set, at, end, text);
        } else {
            is_regular &= *at < 0x80 || encoding->flags & ENCODING_HAS_KANA;
            text_append(text, decode_single(encoding, set, *at++));
        }
    }
    return is_regular && (set == SET_ASCII || is_korean);
}

/* Returns false if the encoding lacks the set. */
static bool switch_set(Encoder *encoder, Set set)
{
    const Encoding *encoding = encoder->encoding;

    if (encoder->mode == set)
        return true;
    if (encoding->codec == &hz_codec) {
        buffer_append_text(&encoder->bytes, set == SET_ASCII ? "~}" : "~{");
    } else if (encoding->flags & ENCODING_KOREAN) {
        buffer_append_byte(&encoder->bytes, set == SET_ASCII ? SHIFT_IN : SHIFT_OUT);
    } else {
        const struct Escape *escape = escapes + COUNT_OF(escapes);
        while (--escape, escape->set != set || !has_escape(encoding, escape))
            if (escape == escapes)
                return false;
        buffer_append_byte(&encoder->bytes, ESCAPE);
        buffer_append_text(&encoder->bytes, escape->sequence);
    }
    encoder->mode = set;
    return true;
}

static bool put_in_set(Encoder *encoder, Set set, const uint8_t *bytes, size_t length)
{
    if (encoder->encoding->flags & ENCODING_KOREAN && !encoder->bytes.length)
        buffer_append_text(&encoder->bytes, "\x1b$)C");
    if (!switch_set(encoder, set))
        return false;
    for (size_t i = 0; i < length; i++)
        buffer_append_byte(&encoder->bytes, (char)(bytes[i] & 0x7f));
    return true;
}

static bool put_shifted(Encoder *encoder, uint32_t character)
{
    if (encoder->encoding->flags & ENCODING_PREFERS_ROMAN && (character == YEN_SIGN || character == OVERLINE))
        return put_in_set(encoder, SET_ROMAN, &(uint8_t){character == YEN_SIGN ? '\\' : '~'}, 1);
    uint8_t euc[LONGEST_SEQUENCE] = {(uint8_t)character};
    size_t length = character < 0x80 ? 1 : table_encode(encoder->vm, encoder->encoding->table, character, euc);

    if (length == 1)
        return euc[0] < 0x80 && put_in_set(encoder, character < 0x80 ? SET_ASCII : SET_ROMAN, euc, 1);
    if (length && euc[0] < 0xa0)
        return put_in_set(encoder, length == 2 ? SET_KANA : SET_SUPPLEMENT, euc + 1, length - 1);
    return length && put_in_set(encoder, SET_DOUBLE, euc, length);
}

static void finish_shifted(Encoder *encoder)
{
    switch_set(encoder, SET_ASCII);
}

const Codec iso_2022_codec = {decode_iso_2022, put_shifted, finish_shifted, NULL, NULL};

static bool decode_hz(Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    for (bool is_chinese = false; at < end;) {
        if (*at == '~') {
            if (at[1] == (is_chinese ? '}' : '{'))
                is_chinese = !is_chinese;
            else if (at[1] != '\n' && at + 1 < end)
                text_append(text, at[1] == '~' && !is_chinese ? '~' : BAD_INPUT);
            at += at + 1 < end ? 2 : 1;
        } else if (is_chinese && is_graphic(*at)) {
            at = decode_pair(vm, encoding, SET_DOUBLE, at, end, text);
        } else {
            text_append(text, *at < 0x80 && !is_chinese ? *at : BAD_INPUT);
            at++;
        }
    }
    return true;
}

static bool put_hz(Encoder *encoder, uint32_t character)
{
    return put_shifted(encoder, character) && (character != '~' || put_shifted(encoder, character));
}

const Codec hz_codec = {decode_hz, put_hz, finish_shifted, NULL, NULL};
