/* charset.c: finding a character set by name, and reading and writing its characters. */
#include "lib/standard/html/charset.h"
#include "lib/builtin.h"
#include "lib/standard/encoding/default_charset.h"

static const struct {
    CharsetKind kind;
    char names[5][14]; /* iconv knows the first */
} known_charsets[] = {
    {CHARSET_UTF8, {"UTF-8"}},
    {CHARSET_SINGLE_BYTE, {"ISO-8859-1", "ISO8859-1"}},
    {CHARSET_SINGLE_BYTE, {"ISO-8859-15", "ISO8859-15"}},
    {CHARSET_SINGLE_BYTE, {"ISO-8859-5", "ISO8859-5"}},
    {CHARSET_SINGLE_BYTE, {"CP1252", "Windows-1252", "1252"}},
    {CHARSET_SINGLE_BYTE, {"CP1251", "Windows-1251", "win-1251"}},
    {CHARSET_SINGLE_BYTE, {"CP866", "866", "IBM866"}},
    {CHARSET_SINGLE_BYTE, {"KOI8-R", "KOI8-RU", "KOI8R"}},
    {CHARSET_SINGLE_BYTE, {"MACINTOSH", "MacRoman"}},
    {CHARSET_BIG5, {"BIG5", "950"}},
    {CHARSET_BIG5_HKSCS, {"BIG5-HKSCS"}},
    {CHARSET_GB2312, {"GB2312", "936"}},
    {CHARSET_SHIFT_JIS, {"Shift_JIS", "SJIS", "932", "SJIS-win", "CP932"}},
    {CHARSET_EUC_JP, {"EUC-JP", "EUCJP", "eucJP-win"}},
};

static Charset find(Vm *vm, const String *name, bool warns)
{
    if (!name || !name->length)
        name = default_charset(vm, CHARSET_INTERNAL);
    if (LIKELY(string_is(name, "UTF-8")))
        return (Charset){CHARSET_UTF8, NULL};
    for (size_t i = 0; i < COUNT_OF(known_charsets); i++) {
        CharsetKind kind = known_charsets[i].kind;
        for (size_t alias = 0; alias < COUNT_OF(known_charsets[i].names); alias++)
            if (string_is_ignoring_case(name, known_charsets[i].names[alias]))
                return (Charset){kind,
                                 kind == CHARSET_SINGLE_BYTE ? code_page_find(vm, known_charsets[i].names[0]) : NULL};
    }
    if (warns)
        builtin_warning(vm, "Charset \"%s\" is not supported, assuming UTF-8", name->bytes);
    return (Charset){CHARSET_UTF8, NULL};
}

Charset charset_find(Vm *vm, const String *name)
{
    return find(vm, name, true);
}

Charset charset_find_quietly(Vm *vm)
{
    return find(vm, NULL, false);
}

static bool is_between(uint8_t byte, uint8_t lowest, uint8_t highest)
{
    return byte >= lowest && byte <= highest;
}

Character charset_read_utf8(const char *text)
{
    static const int32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;

    if (!is_between(bytes[0], 0xc2, 0xf4))
        return (Character){bytes[0] < 0x80 ? bytes[0] : CHARACTER_INVALID, 1};

    uint32_t expected = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4, length = 1;
    int32_t code = bytes[0] & (0x7f >> expected);
    bool is_valid = true;
    for (; length < expected && bytes[length] >= 0x80 && !is_between(bytes[length], 0xc2, 0xf4); length++) {
        is_valid &= bytes[length] < 0xc0;
        code = code << 6 | (bytes[length] & 0x3f);
    }
    is_valid &= length == expected && code >= lowest[expected] && code <= 0x10ffff && (code & ~0x7ff) != 0xd800;
    return (Character){is_valid ? code : CHARACTER_INVALID, length};
}

static Character opaque(bool is_valid, uint32_t length)
{
    return (Character){is_valid ? CHARACTER_UNKNOWN : CHARACTER_INVALID, is_valid ? length : 1};
}

static bool is_unused_in_euc(CharsetKind kind, uint8_t byte)
{
    return byte == 0xa0 || byte == 0xff || (kind == CHARSET_GB2312 && (byte == 0x8e || byte == 0x8f));
}

static Character read_euc(CharsetKind kind, const uint8_t *bytes)
{
    if (is_unused_in_euc(kind, bytes[0]))
        return opaque(false, 1);

    uint32_t expected = bytes[0] == 0x8f ? 3 : bytes[0] == 0x8e || bytes[0] > 0xa0 ? 2 : 1, length = 1;
    while (length < expected && is_between(bytes[length], 0xa1, bytes[0] == 0x8e ? 0xdf : 0xfe))
        length++;
    if (length == expected)
        return opaque(true, length);
    for (length = 1; length < expected && is_unused_in_euc(kind, bytes[length]);)
        length++;
    return (Character){CHARACTER_INVALID, length};
}

Character charset_read(Charset charset, const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;

    if (bytes[0] < 0x80)
        return (Character){bytes[0], 1};
    switch (charset.kind) {
    case CHARSET_UTF8:
        return charset_read_utf8(text);
    case CHARSET_SINGLE_BYTE:
        return (Character){charset.page->characters[bytes[0]], 1};
    case CHARSET_BIG5:
    case CHARSET_BIG5_HKSCS:
        if (!is_between(bytes[0], 0x81, 0xfe))
            return opaque(charset.kind == CHARSET_BIG5, 1);
        return opaque(is_between(bytes[1], 0x40, 0x7e) || is_between(bytes[1], 0xa1, 0xfe), 2);
    case CHARSET_SHIFT_JIS:
        if (!is_between(bytes[0], 0x81, 0x9f) && !is_between(bytes[0], 0xe0, 0xfc))
            return opaque(is_between(bytes[0], 0xa1, 0xdf), 1);
        return opaque(is_between(bytes[1], 0x40, 0xfc) && bytes[1] != 0x7f, 2);
    default:
        return read_euc(charset.kind, bytes);
    }
}

bool charset_append(Buffer *buffer, Charset charset, uint32_t code)
{
    if (charset.kind == CHARSET_UTF8) {
        buffer_append_utf8(buffer, code);
        return true;
    }
    /* The Japanese sets may have the yen sign in the backslash's place. */
    bool is_japanese = charset.kind == CHARSET_SHIFT_JIS || charset.kind == CHARSET_EUC_JP;
    int byte = charset.page                                                   ? code_page_byte(charset.page, code)
               : code >= ' ' && code < 0x7e && !(is_japanese && code == '\\') ? (int)code
                                                                              : -1;
    if (byte >= 0)
        buffer_append_byte(buffer, (char)byte);
    return byte >= 0;
}
