/* unicode.c: UTF-8, UTF-16, UTF-32, UCS-2 and UCS-4. */
#include "base/words.h"
#include "lib/mbstring/codecs/codecs.h"
#include <endian.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    STRETCH = 512, /* so many characters are converted between looks at the room that is left */
};

static size_t measure_utf8(UNUSED const Encoding *encoding, const uint8_t *at)
{
    return *at < 0xc2 || *at > 0xf7 ? 1 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
}

/* One error covers the longest start of a valid sequence, as Unicode recommends. */
static bool decode_utf8(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    for (size_t length;
         at < end && (at = (const uint8_t *)text_copy_ascii(text, (const char *)at, (const char *)end)) < end;
         at += length) {
        size_t expected = *at > 0xf4 ? 1 : measure_utf8(encoding, at);
        uint8_t lowest = *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
        uint8_t highest = *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;

        for (length = 1; length < expected && at + length < end && at[length] >= lowest && at[length] <= highest;
             length++) {
            lowest = 0x80;
            highest = 0xbf;
        }
        if (length == expected && length > 1)
            buffer_append_piece(text, (const char *)at, length);
        else
            text_append(text, BAD_INPUT);
    }
    return true;
}

static bool put_utf8(Encoder *encoder, uint32_t character)
{
    if (character <= LAST_CHARACTER)
        text_append(&encoder->bytes, character);
    return character <= LAST_CHARACTER;
}

const Codec utf8_codec = {decode_utf8, put_utf8, NULL, measure_utf8, NULL};

typedef struct Units {
    const uint8_t *at, *end;
    size_t size;
    bool is_little_endian;
} Units;

ALWAYS_INLINE bool units_remain(const Units *units)
{
    return (size_t)(units->end - units->at) >= units->size;
}

ALWAYS_INLINE uint32_t units_peek(const Units *units)
{
    const uint8_t *at = units->at;

    if (units->size == 2)
        return (uint32_t)(units->is_little_endian ? at[1] << 8 | at[0] : at[0] << 8 | at[1]);
    uint32_t unit;
    memcpy(&unit, at, sizeof unit);
    return units->is_little_endian ? le32toh(unit) : be32toh(unit);
}

/* Copies the ASCII of UTF-16 four units at a time, as long as that goes. */
ALWAYS_INLINE void copy_ascii_words(Units *units, const uint8_t *end, char **to)
{
    for (uint64_t word; end - units->at >= (ptrdiff_t)sizeof word; units->at += sizeof word) {
        word = le64toh(load_word((const char *)units->at, sizeof word));
        if (word & (units->is_little_endian ? 0xff80ff80ff80ff80 : 0x80ff80ff80ff80ff))
            return;
        word = units->is_little_endian ? word : word >> 8;
        word = (word | word >> 8) & 0x0000ffff0000ffff;
        *to = mempcpy(*to, &(uint32_t){htole32((uint32_t)(word | word >> 16))}, sizeof(uint32_t));
    }
}

/* Decodes up to `count` characters of the basic plane, for which `*to` has room. Returns false at any other unit. */
ALWAYS_INLINE bool decode_stretch(Units *units, size_t count, char **to)
{
    for (const uint8_t *end = units->at + count * units->size; units->at < end;) {
        uint32_t unit = units_peek(units);
        units->at += units->size;
        if (unit < 0x80) {
            *(*to)++ = (char)unit;
            if (units->size == 2)
                copy_ascii_words(units, end, to);
        } else if (unit < 0x800) {
            *(*to)++ = (char)(0xc0 | unit >> 6);
            *(*to)++ = (char)(0x80 | (unit & 0x3f));
        } else if (unit <= 0xffff && !is_surrogate(unit)) {
            *(*to)++ = (char)(0xe0 | unit >> 12);
            *(*to)++ = (char)(0x80 | (unit >> 6 & 0x3f));
            *(*to)++ = (char)(0x80 | (unit & 0x3f));
        } else {
            units->at -= units->size;
            return false;
        }
    }
    return true;
}

/* Decodes the characters of the basic plane that come next, and tells whether a unit follows them. */
ALWAYS_INLINE bool units_copy_basic(Units *units, Buffer *text)
{
    for (bool goes_on = true; goes_on && units_remain(units);) {
        size_t left = (size_t)(units->end - units->at) / units->size, count = left < STRETCH ? left : STRETCH;
        char *to = buffer_reserve(text, 3 * count);
        goes_on = decode_stretch(units, count, &to);
        text->length = (size_t)(to - text->bytes);
    }
    return units_remain(units);
}

ALWAYS_INLINE Units units_open(const Encoding *encoding, const uint8_t *at, const uint8_t *end, size_t size)
{
    Units units = {at, end, size, encoding->flags & ENCODING_LITTLE_ENDIAN}, swapped = {at, end, size, true};

    if (!(encoding->flags & ENCODING_READS_BOM) || !units_remain(&units))
        return units;
    if (units_peek(&swapped) == BYTE_ORDER_MARK)
        units = swapped;
    if (units_peek(&units) == BYTE_ORDER_MARK)
        units.at += size;
    return units;
}

/* `size` is 2 or 4, and there is room for 4 bytes. Returns the unit's end. */
ALWAYS_INLINE char *store_unit(char *to, uint32_t unit, size_t size, bool is_little_endian)
{
    uint32_t ordered = is_little_endian ? htole32(unit) : htobe32(unit << 8 * (4 - size));

    memcpy(to, &ordered, sizeof ordered);
    return to + size;
}

ALWAYS_INLINE void put_unit(Encoder *encoder, uint32_t unit, size_t size)
{
    store_unit(buffer_reserve(&encoder->bytes, sizeof unit), unit, size,
               encoder->encoding->flags & ENCODING_LITTLE_ENDIAN);
    encoder->bytes.length += size;
}

ALWAYS_INLINE const char *put_stretch(Buffer *bytes, const char *at, const char *end, size_t size,
                                      bool is_little_endian)
{
    char *to = buffer_reserve(bytes, (size_t)(end - at) * size + 2);

    while (at < end && (uint8_t)*at < 0xf0)
        to = store_unit(to, text_next(&at), size, is_little_endian);
    bytes->length = (size_t)(to - bytes->bytes);
    return at;
}

static const char *put_basic_units(Encoder *encoder, const char *at, const char *end)
{
    bool is_little_endian = encoder->encoding->flags & ENCODING_LITTLE_ENDIAN;

    end = end - at > STRETCH ? at + STRETCH : end;
    if (encoder->encoding->width == 4)
        return put_stretch(&encoder->bytes, at, end, 4, is_little_endian);
    return is_little_endian ? put_stretch(&encoder->bytes, at, end, 2, true)
                            : put_stretch(&encoder->bytes, at, end, 2, false);
}

static bool decode_utf16(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    Units units = units_open(encoding, at, end, 2);

    buffer_reserve(text, (size_t)(end - at) / 2);
    while (units_copy_basic(&units, text)) {
        uint32_t character = units_peek(&units);
        units.at += 2;
        if (is_high_surrogate(character) && units_remain(&units) && is_low_surrogate(units_peek(&units))) {
            character = join_surrogates(character, units_peek(&units));
            units.at += 2;
        }
        text_append(text, is_surrogate(character) ? BAD_INPUT : character);
    }
    if (units.at < end)
        text_append(text, BAD_INPUT);
    return true;
}

static bool put_utf16(Encoder *encoder, uint32_t character)
{
    if (character > LAST_CHARACTER)
        return false;
    if (character > 0xffff)
        put_unit(encoder, high_surrogate_of(character), 2);
    put_unit(encoder, character > 0xffff ? low_surrogate_of(character) : character, 2);
    return true;
}

const Codec utf16_codec = {decode_utf16, put_utf16, NULL, NULL, put_basic_units};

static bool decode_fixed(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    Units units = units_open(encoding, at, end, encoding->width);

    for (; units_copy_basic(&units, text); units.at += units.size) {
        uint32_t unit = units_peek(&units);
        bool is_valid = encoding->flags & ENCODING_UNCHECKED || (unit <= LAST_CHARACTER && !is_surrogate(unit));
        text_append(text, is_valid ? unit : BAD_INPUT);
    }
    if (units.at < end)
        text_append(text, BAD_INPUT);
    return true;
}

static bool put_fixed(Encoder *encoder, uint32_t character)
{
    const Encoding *encoding = encoder->encoding;
    bool fits = character <= (encoding->width == 2                   ? 0xffff
                              : encoding->flags & ENCODING_UNCHECKED ? UINT32_MAX
                                                                     : LAST_CHARACTER);
    if (fits)
        put_unit(encoder, character, encoding->width);
    return fits;
}

const Codec fixed_width_codec = {decode_fixed, put_fixed, NULL, NULL, put_basic_units};
