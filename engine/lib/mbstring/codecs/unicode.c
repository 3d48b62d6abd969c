/* unicode.c: UTF-8, UTF-16, UTF-32, UCS-2 and UCS-4. */
#include "lib/mbstring/codecs/codecs.h"
#include <endian.h>

enum {
    BYTE_ORDER_MARK = 0xfeff
};

static size_t measure_utf8(UNUSED const Encoding *encoding, const uint8_t *at)
{
    return *at < 0xc2 || *at > 0xf7 ? 1 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
}

/* One error covers the longest start of a valid sequence, as Unicode recommends. */
static bool decode_utf8(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    for (size_t length; at < end; at += length) {
        size_t expected = *at > 0xf4 ? 1 : measure_utf8(encoding, at);
        uint8_t lowest = *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
        uint8_t highest = *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;

        for (length = 1; length < expected && at + length < end && at[length] >= lowest && at[length] <= highest;
             length++) {
            lowest = 0x80;
            highest = 0xbf;
        }
        if (length == expected && (length > 1 || *at < 0x80))
            buffer_append(text, (const char *)at, length);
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

const Codec utf8_codec = {decode_utf8, put_utf8, NULL, measure_utf8};

typedef struct Units {
    const uint8_t *at, *end;
    size_t size;
    bool is_little_endian;
} Units;

static bool units_remain(const Units *units)
{
    return (size_t)(units->end - units->at) >= units->size;
}

static uint32_t units_peek(const Units *units)
{
    uint32_t unit = 0;

    for (size_t i = 0; i < units->size; i++)
        unit = unit << 8 | units->at[units->is_little_endian ? units->size - 1 - i : i];
    return unit;
}

static Units units_open(const Encoding *encoding, const uint8_t *at, const uint8_t *end, size_t size)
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

/* `size` is 2 or 4. */
ALWAYS_INLINE void put_unit(Encoder *encoder, uint32_t unit, size_t size)
{
    uint32_t ordered =
        encoder->encoding->flags & ENCODING_LITTLE_ENDIAN ? htole32(unit) : htobe32(unit << 8 * (4 - size));

    memcpy(buffer_reserve(&encoder->bytes, sizeof ordered), &ordered, sizeof ordered);
    encoder->bytes.length += size;
}

static bool decode_utf16(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    Units units = units_open(encoding, at, end, 2);

    while (units_remain(&units)) {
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

const Codec utf16_codec = {decode_utf16, put_utf16, NULL, NULL};

static bool decode_fixed(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    Units units = units_open(encoding, at, end, encoding->width);

    for (; units_remain(&units); units.at += units.size) {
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

const Codec fixed_width_codec = {decode_fixed, put_fixed, NULL, NULL};
