/* utf7.c: UTF-7 (RFC 2152) and IMAP's variant of it (RFC 3501). Both hide UTF-16 in runs of base 64. */
#include "lib/mbstring/codecs/codecs.h"
#include "value/encoding/base64.h"

static bool is_printable(uint32_t character)
{
    return character >= ' ' && character <= '~';
}

static bool is_one_of(uint32_t character, const char *set)
{
    return character && character < 0x80 && strchr(set, (int)character);
}

static bool is_written_directly(uint32_t character)
{
    return character < 0x80 &&
           (!character || ascii_is_alphanumeric((int)character) || is_one_of(character, "/-'(),.:? \t\r\n"));
}

static int digit_value(uint8_t byte, bool is_imap)
{
    return is_imap && (byte == ',' || byte == '/') ? (byte == ',' ? 63 : -1) : base64_digit_value(byte);
}

/* Appends a unit, or holds it back in `*high` if it starts a pair. */
static void append_unit(Buffer *text, uint32_t unit, uint32_t *high, bool is_imap)
{
    uint32_t previous = *high;

    *high = is_high_surrogate(unit) ? unit : 0;
    if (previous)
        text_append(text, is_low_surrogate(unit) ? join_surrogates(previous, unit) : BAD_INPUT);
    if (!*high && !(previous && is_low_surrogate(unit)))
        text_append(text, is_surrogate(unit) || (is_imap && is_printable(unit) && unit != '&') ? BAD_INPUT : unit);
}

/* Reads a run of base 64 with its closing "-", and returns where it ends. */
static const uint8_t *decode_run(const uint8_t *at, const uint8_t *end, bool is_imap, Buffer *text)
{
    uint32_t bits = 0, count = 0, high = 0;

    for (int digit; at < end && (digit = digit_value(*at, is_imap)) >= 0; at++) {
        bits = bits << 6 | (uint32_t)digit;
        if ((count += 6) >= 16)
            append_unit(text, bits >> (count -= 16) & 0xffff, &high, is_imap);
    }
    bool is_closed = at < end && *at == '-';
    bool is_cut = high || count >= 6 || bits & ((1U << count) - 1);
    if (is_cut)
        text_append(text, BAD_INPUT);
    if (is_imap && !is_closed && (!is_cut || (at == end && high && count)))
        text_append(text, BAD_INPUT);
    return at + (is_closed || (is_imap && at < end));
}

static bool decode_utf7(UNUSED Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    bool is_imap = encoding->flags & ENCODING_IMAP, is_regular = true;
    uint8_t shift = is_imap ? '&' : '+';

    while (at < end) {
        uint8_t byte = *at++;
        if (byte != shift) {
            bool is_direct =
                is_imap ? is_printable(byte) : is_written_directly(byte) || is_one_of(byte, "!\"#$%&*;<=>@[]^_`{|}");
            is_regular &= is_direct;
            text_append(text, is_direct || (!is_imap && byte < 0x80) ? byte : BAD_INPUT);
        } else if (at < end && *at == '-') {
            text_append(text, shift);
            at++;
        } else {
            is_regular &= at == end || digit_value(*at, is_imap) >= 0;
            at = decode_run(at, end, is_imap, text);
        }
    }
    return is_regular;
}

static void put_digit(Encoder *encoder, uint32_t bits)
{
    bool is_comma = (bits & 63) == 63 && encoder->encoding->flags & ENCODING_IMAP;
    buffer_append_byte(&encoder->bytes, is_comma ? ',' : base64_digits[bits & 63]);
}

static void put_unit(Encoder *encoder, uint32_t unit)
{
    encoder->bits = encoder->bits << 16 | unit;
    for (encoder->bit_count += 16; encoder->bit_count >= 6;)
        put_digit(encoder, encoder->bits >> (encoder->bit_count -= 6));
}

/* `mode` says whether a run is open. */
static void close_run(Encoder *encoder, bool with_dash)
{
    if (encoder->bit_count)
        put_digit(encoder, encoder->bits << (6 - encoder->bit_count));
    if (encoder->mode && with_dash)
        buffer_append_byte(&encoder->bytes, '-');
    encoder->mode = encoder->bit_count = 0;
}

static bool put_utf7(Encoder *encoder, uint32_t character)
{
    bool is_imap = encoder->encoding->flags & ENCODING_IMAP;

    if (character > LAST_CHARACTER)
        return false;
    if (is_imap ? is_printable(character) : is_written_directly(character)) {
        close_run(encoder, is_imap || !is_one_of(character, "'(),.:? \t\r\n"));
        buffer_append(&encoder->bytes, (char[]){(char)character, '-'}, character == '&' ? 2 : 1);
        return true;
    }
    if (!encoder->mode)
        buffer_append_byte(&encoder->bytes, is_imap ? '&' : '+');
    encoder->mode = true;
    if (character > 0xffff)
        put_unit(encoder, high_surrogate_of(character));
    put_unit(encoder, character > 0xffff ? low_surrogate_of(character) : character);
    return true;
}

static void finish_utf7(Encoder *encoder)
{
    close_run(encoder, true);
}

const Codec utf7_codec = {decode_utf7, put_utf7, finish_utf7, NULL, NULL};
