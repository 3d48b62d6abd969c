/* single_byte.c: ASCII, and the code pages that extend it. */
#include "lib/mbstring/codecs/codecs.h"
#include "lib/standard/encoding/code_page.h"

static bool decode_ascii(UNUSED Vm *vm, UNUSED const Encoding *encoding, const uint8_t *at, const uint8_t *end,
                         Buffer *text)
{
    char *to = buffer_reserve(text, (size_t)(end - at));

    text->length += (size_t)(end - at);
    for (; at < end; at++)
        *to++ = (char)(*at < 0x80 ? *at : 0xff);
    return true;
}

static bool put_ascii(Encoder *encoder, uint32_t character)
{
    if (character < 0x80)
        buffer_append_byte(&encoder->bytes, (char)character);
    return character < 0x80;
}

const Codec ascii_codec = {decode_ascii, put_ascii, NULL, NULL, NULL};

/* Like browsers, PHP reads the gaps of Windows-1252 as the control characters of Latin-1. */
static uint32_t character_of(const CodePage *page, uint8_t byte)
{
    if (page->characters[byte] != CODE_PAGE_UNUSED)
        return page->characters[byte];
    return strcmp(page->name, "Windows-1252") ? BAD_INPUT : byte;
}

/* Where one letter is not ASCII, more are near. So many bytes are read one by one before looking for a run again. */
#define MIXED_RUN 32

/* Stops at the first that takes more than two bytes of text, and returns where that is. */
static const uint8_t *decode_short_characters(const CodePage *page, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    char *to = buffer_reserve(text, 2 * (size_t)(end - at));

    for (; at < end; at++) {
        uint32_t character = page->characters[*at];
        if (*at < 0x80) {
            *to++ = (char)*at;
        } else if (character >= 0x80 && character < 0x800) {
            *to++ = (char)(0xc0 | character >> 6);
            *to++ = (char)(0x80 | (character & 0x3f));
        } else {
            break;
        }
    }
    text->length = (size_t)(to - text->bytes);
    return at;
}

static bool decode_code_page(Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    const CodePage *page = code_page_find(vm, encoding->table);

    buffer_reserve(text, (size_t)(end - at));
    while (at < end && (at = (const uint8_t *)text_copy_ascii(text, (const char *)at, (const char *)end)) < end) {
        const uint8_t *stop = end - at > MIXED_RUN ? at + MIXED_RUN : end;
        if ((at = decode_short_characters(page, at, stop, text)) < stop)
            text_append(text, character_of(page, *at++));
    }
    return true;
}

static bool put_code_page(Encoder *encoder, uint32_t character)
{
    if (put_ascii(encoder, character))
        return true;

    if (!encoder->page)
        encoder->page = code_page_find(encoder->vm, encoder->encoding->table);
    const CodePage *page = encoder->page;
    int byte = character_of(page, (uint8_t)character) == character ? (int)character : code_page_byte(page, character);
    if (byte >= 0)
        buffer_append_byte(&encoder->bytes, (char)byte);
    return byte >= 0;
}

const Codec code_page_codec = {decode_code_page, put_code_page, NULL, NULL, NULL};
