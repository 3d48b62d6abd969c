/* encoding.c: running the codecs, with shortcuts for what needs no converting. */
#include "lib/mbstring/encoding.h"
#include <stdio.h>

static bool is_own_text(const Encoding *encoding, const String *bytes)
{
    return encoding == ENCODING_UTF8 ? string_is_valid_utf8(bytes)
                                     : encoding->flags & ENCODING_EXTENDS_ASCII && string_is_ascii(bytes);
}

static bool run_decoder(Vm *vm, const Encoding *encoding, const String *bytes, Buffer *text)
{
    const uint8_t *start = (const uint8_t *)bytes->bytes;
    return encoding->codec->decode(vm, encoding, start, start + bytes->length, text);
}

String *encoding_decode(Vm *vm, const Encoding *encoding, const String *bytes)
{
    Buffer text = buffer_new(vm);

    if (is_own_text(encoding, bytes))
        return string_retain(bytes);
    run_decoder(vm, encoding, bytes, &text);
    return buffer_finish(&text);
}

bool encoding_accepts(Vm *vm, const Encoding *encoding, const String *bytes)
{
    Buffer text = buffer_new(vm);

    if (is_own_text(encoding, bytes))
        return true;
    bool is_valid = encoding != ENCODING_UTF8 && run_decoder(vm, encoding, bytes, &text) &&
                    !memchr(buffer_text(&text), 0xff, text.length);
    buffer_free(&text);
    return is_valid;
}

size_t encoding_length(Vm *vm, const Encoding *encoding, const String *bytes)
{
    if (encoding->width)
        return bytes->length / encoding->width;
    uint32_t flags = encoding == ENCODING_UTF8 ? string_text_flags(bytes) : 0;
    if (flags & STRING_VALID_UTF8)
        return flags & STRING_ASCII ? bytes->length : text_count(bytes->bytes, string_end(bytes));

    String *text = encoding_decode(vm, encoding, bytes);
    size_t count = text_count(text->bytes, string_end(text));
    string_release(vm, text);
    return count;
}

static bool put(Encoder *encoder, uint32_t character)
{
    return character != BAD_INPUT && encoder->encoding->codec->put(encoder, character);
}

static void substitute(Encoder *encoder, uint32_t character, Substitution *substitution)
{
    char spelling[16] = "?";

    substitution->count++;
    bool is_spelled = substitution->mode != SUBSTITUTE_CHARACTER && character != BAD_INPUT;
    if (substitution->mode == SUBSTITUTE_NONE || (!is_spelled && put(encoder, substitution->character)))
        return;
    if (is_spelled)
        snprintf(spelling, sizeof(spelling), substitution->mode == SUBSTITUTE_LONG ? "U+%X" : "&#x%X;", character);
    for (const char *at = spelling; *at; at++)
        put(encoder, (uint8_t)*at);
}

String *encoding_encode(Vm *vm, const Encoding *encoding, const String *text, const char *start, const char *end,
                        Substitution *substitution)
{
    Encoder encoder = {vm, encoding, .bytes = buffer_new(vm)};

    if (encoding == ENCODING_UTF8 ? string_is_valid_utf8(text)
                                  : (size_t)(end - start) == text->length && is_own_text(encoding, text))
        return value_part(vm, text, start, end).string;
    buffer_reserve(&encoder.bytes, (size_t)(end - start));
    while (start < end) {
        if (encoding->codec->put_many && (start = encoding->codec->put_many(&encoder, start, end)) == end)
            break;
        if (encoding->flags & ENCODING_EXTENDS_ASCII && (start = text_copy_ascii(&encoder.bytes, start, end)) == end)
            break;
        uint32_t character = text_next(&start);
        if (!put(&encoder, character))
            substitute(&encoder, character, substitution);
    }
    if (encoding->codec->finish)
        encoding->codec->finish(&encoder);
    return buffer_finish(&encoder.bytes);
}

String *encoding_convert(Vm *vm, const Encoding *from, const Encoding *to, const String *bytes,
                         Substitution *substitution)
{
    if (to->flags & ENCODING_TRANSFER)
        from = ENCODING_8BIT;
    else if (from->flags & ENCODING_TRANSFER)
        to = ENCODING_8BIT;

    String *text = encoding_decode(vm, from, bytes);
    String *converted = encoding_encode(vm, to, text, text->bytes, string_end(text), substitution);
    string_release(vm, text);
    return converted;
}
