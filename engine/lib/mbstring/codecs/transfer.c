/* transfer.c: the deprecated "encodings" that are really ways to carry bytes or characters through mail and HTML. */
#include "lib/mbstring/codecs/codecs.h"
#include "lib/standard/encoding/uuencode.h"
#include "lib/standard/html/entities.h"
#include "value/encoding/base64.h"

enum {
    BASE64_LINE_BYTES = 57,
    QUOTED_LINE_LENGTH = 72,
};

/* Takes `bytes`. */
static bool append_bytes(Vm *vm, String *bytes, Buffer *text)
{
    for (size_t i = 0; i < bytes->length; i++)
        text_append(text, (uint8_t)bytes->bytes[i]);
    string_release(vm, bytes);
    return true;
}

/* Those that use this encode it all when they finish. */
static bool put_byte(Encoder *encoder, uint32_t character)
{
    buffer_append_byte(&encoder->bytes, (char)character);
    return true;
}

static bool decode_base64(UNUSED Vm *vm, UNUSED const Encoding *encoding, const uint8_t *at, const uint8_t *end,
                          Buffer *text)
{
    uint32_t bits = 0, count = 0;

    for (; at < end; at++) {
        int digit = base64_digit_value(*at);
        if (digit < 0 && *at != '=' && !ascii_is_space(*at))
            text_append(text, BAD_INPUT);
        if (digit < 0)
            continue;
        bits = bits << 6 | (uint32_t)digit;
        if ((count += 6) >= 8)
            text_append(text, bits >> (count -= 8) & 0xff);
    }
    return true;
}

static void finish_base64(Encoder *encoder)
{
    String *bytes = buffer_finish(&encoder->bytes);

    for (size_t done = 0; done < bytes->length; done += BASE64_LINE_BYTES) {
        buffer_append_text(&encoder->bytes, done ? "\r\n" : "");
        base64_append(&encoder->bytes, bytes->bytes + done,
                      span_clamp(bytes->length - done, 0, BASE64_LINE_BYTES).length);
    }
    string_release(encoder->vm, bytes);
}

const Codec base64_codec = {decode_base64, put_byte, finish_base64, NULL, NULL};

static bool decode_uuencode(Vm *vm, UNUSED const Encoding *encoding, const uint8_t *at, const uint8_t *end,
                            Buffer *text)
{
    const char *heading = bytes_find((const char *)at, (const char *)end, "begin ", strlen("begin "));
    const char *line_end = heading ? bytes_find(heading, (const char *)end, "\n", 1) : NULL;
    Buffer bytes = buffer_new(vm);

    if (line_end)
        uudecode_lines(&bytes, line_end + 1, (const char *)end);
    return append_bytes(vm, buffer_finish(&bytes), text);
}

static void finish_uuencode(Encoder *encoder)
{
    String *bytes = buffer_finish(&encoder->bytes);

    buffer_append_text(&encoder->bytes, bytes->length ? "begin 0644 filename\n" : "");
    uuencode_lines(&encoder->bytes, bytes->bytes, string_end(bytes));
    string_release(encoder->vm, bytes);
}

const Codec uuencode_codec = {decode_uuencode, put_byte, finish_uuencode, NULL, NULL};

static bool decode_quoted(UNUSED Vm *vm, UNUSED const Encoding *encoding, const uint8_t *at, const uint8_t *end,
                          Buffer *text)
{
    for (; at < end; at++) {
        if (*at == '=' && ascii_is_hex(at[1]) && ascii_is_hex(at[2])) {
            text_append(text, ascii_hex_pair((const char *)at + 1));
            at += 2;
        } else if (*at == '=' && (at[1] == '\r' || at[1] == '\n')) {
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
        } else {
            text_append(text, *at);
        }
    }
    return true;
}

/* `mode` is the column, and `bits` the character before. */
static bool put_quoted(Encoder *encoder, uint32_t character)
{
    bool follows_return = encoder->bits == '\r';

    encoder->bits = character;
    if (character == '\r' || character == '\n') {
        buffer_append_text(&encoder->bytes, character == '\n' && follows_return ? "" : "\r\n");
        encoder->mode = 0;
        return true;
    }
    if (encoder->mode >= QUOTED_LINE_LENGTH) {
        buffer_append_text(&encoder->bytes, "=\r\n");
        encoder->mode = 0;
    }
    bool is_escaped = character >= 0x80 || character == '=';
    encoder->mode += is_escaped ? 3 : 1;
    if (is_escaped)
        buffer_append_hex_escape(&encoder->bytes, '=', (uint8_t)character);
    return is_escaped || put_byte(encoder, character);
}

const Codec quoted_printable_codec = {decode_quoted, put_quoted, NULL, NULL, NULL};

static bool decode_html(UNUSED Vm *vm, UNUSED const Encoding *encoding, const uint8_t *at, const uint8_t *end,
                        Buffer *text)
{
    while (at < end) {
        CharacterReference reference =
            *at == '&' ? reference_parse((const char *)at + 1, HTML_DOCTYPE_HTML401) : (CharacterReference){0};
        text_append(text, reference.end ? reference.character : *at);
        at = reference.end ? (const uint8_t *)reference.end : at + 1;
    }
    return true;
}

static bool put_html(Encoder *encoder, uint32_t character)
{
    if (character < 0x80)
        return put_byte(encoder, character);

    const Entity *entity = entity_for(character, 0, HTML_DOCTYPE_HTML401);
    if (entity)
        buffer_append_format(&encoder->bytes, "&%s;", entity->name);
    else
        buffer_append_format(&encoder->bytes, "&#%u;", character);
    return true;
}

const Codec html_codec = {decode_html, put_html, NULL, NULL, NULL};
