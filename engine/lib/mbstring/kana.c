/* kana.c: mb_convert_kana(). A capital letter in the mode converts to full width, and a small one to half width. */
#include "lib/mbstring/mbstring.h"
#include <uchar.h>

enum {
    WIDE_ASCII_OFFSET = 0xfee0,
    KATAKANA_OFFSET = 0x60, /* from hiragana */
    FIRST_HALF_KANA = 0xff61,
    VOICED_MARK = 0xff9e,
    SEMI_VOICED_MARK = 0xff9f,
};

/* The full-width form of each half-width character from U+FF61 on. */
static const char16_t wide_kana[] = u"。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネ"
                                    u"ノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";

static const char16_t narrow_signs[] = u"\\¥~‾'\"", wide_signs[] = u"￥￥￣￣’”";
static const char16_t other_wide_signs[] = u"￥＼￣‾‘’“”", their_narrow_signs[] = u"\\\\~~''\"\"";

/* Katakana that have no half-width form, and what stands in for them. */
static const char16_t formless[] = u"ヮヰヱ", stand_ins[] = u"ワイエ";

static int position_in(const char16_t *list, uint32_t character)
{
    for (int i = 0; list[i]; i++)
        if (list[i] == character)
            return i;
    return -1;
}

static uint32_t translate(uint32_t character, const char16_t *from, const char16_t *to)
{
    int position = position_in(from, character);
    return position < 0 ? character : to[position];
}

static bool is_hiragana(uint32_t character)
{
    return character >= u'ぁ' && character <= u'ん';
}

/* Returns the katakana with that mark, or 0 if it takes none. */
static uint32_t with_mark(uint32_t katakana, uint32_t mark)
{
    if (position_in(u"ハヒフヘホ", katakana) >= 0)
        return mark == VOICED_MARK ? katakana + 1 : mark == SEMI_VOICED_MARK ? katakana + 2 : 0;
    if (mark != VOICED_MARK)
        return 0;
    return katakana == u'ウ' ? u'ヴ' : position_in(u"カキクケコサシスセソタチツテト", katakana) >= 0 ? katakana + 1 : 0;
}

/* Returns false if the character has no half-width form. */
static bool append_narrow_kana(Buffer *text, uint32_t katakana)
{
    katakana = translate(katakana, formless, stand_ins);
    for (uint32_t i = 0; wide_kana[i]; i++) {
        uint32_t mark = with_mark(wide_kana[i], VOICED_MARK) == katakana        ? VOICED_MARK
                        : with_mark(wide_kana[i], SEMI_VOICED_MARK) == katakana ? SEMI_VOICED_MARK
                                                                                : 0;
        if (wide_kana[i] != katakana && !mark)
            continue;
        text_append(text, FIRST_HALF_KANA + i);
        if (mark)
            text_append(text, mark);
        return true;
    }
    return false;
}

/* Moves `*at` past a mark that it joins to the character. */
static uint32_t widen_kana(const ByteSet *mode, uint32_t character, const char **at)
{
    const char *after = *at;
    uint32_t wide = wide_kana[character - FIRST_HALF_KANA];
    uint32_t marked = byte_set_has(mode, 'V') ? with_mark(wide, text_next(&after)) : 0;

    if (marked && (byte_set_has(mode, 'K') || marked != u'ヴ')) {
        wide = marked;
        *at = after;
    }
    return !byte_set_has(mode, 'K') && is_hiragana(wide - KATAKANA_OFFSET) ? wide - KATAKANA_OFFSET : wide;
}

/* Whether the mode selects this ASCII character, given its letters for all, for letters and for digits. */
static bool selects_ascii(const ByteSet *mode, uint32_t character, const char letters[static 3])
{
    if (character <= ' ' || character >= '~')
        return false;
    return (byte_set_has(mode, letters[0]) && !strchr("\"'\\", (int)character)) ||
           (byte_set_has(mode, letters[1]) && ascii_is_letter((int)character)) ||
           (byte_set_has(mode, letters[2]) && ascii_is_digit((int)character));
}

static uint32_t convert_plainly(const ByteSet *mode, uint32_t character)
{
    uint32_t hiragana = character - KATAKANA_OFFSET;

    if (selects_ascii(mode, character, "ARN"))
        return character + WIDE_ASCII_OFFSET;
    if (selects_ascii(mode, character - WIDE_ASCII_OFFSET, "arn"))
        return character - WIDE_ASCII_OFFSET;
    if (character == u'−' && byte_set_has(mode, 'a'))
        return '-';
    if ((character == ' ' && byte_set_has(mode, 'S')) || (character == u'　' && byte_set_has(mode, 's')))
        return character == ' ' ? u'　' : ' ';
    if (byte_set_has(mode, 'C') && (is_hiragana(character) || character == u'ゝ' || character == u'ゞ'))
        return character + KATAKANA_OFFSET;
    if (byte_set_has(mode, 'c') && (is_hiragana(hiragana) || hiragana == u'ゝ' || hiragana == u'ゞ'))
        return hiragana;
    if (byte_set_has(mode, 'M'))
        return translate(character, narrow_signs, wide_signs);
    return byte_set_has(mode, 'm') ? translate(character, other_wide_signs, their_narrow_signs) : character;
}

static void convert_next(Buffer *text, const ByteSet *mode, const char **at)
{
    uint32_t character = text_next(at);
    bool is_kana_block = character >= 0x3000 && character <= 0x30ff;
    bool is_katakana = character >= u'ァ' && character <= u'ヴ';

    if (character >= FIRST_HALF_KANA && character <= SEMI_VOICED_MARK &&
        (byte_set_has(mode, 'K') || byte_set_has(mode, 'H'))) {
        text_append(text, widen_kana(mode, character, at));
        return;
    }
    bool narrows = is_kana_block &&
                   ((byte_set_has(mode, 'k') && !is_hiragana(character)) || (byte_set_has(mode, 'h') && !is_katakana));
    if (!narrows || !append_narrow_kana(text, is_hiragana(character) ? character + KATAKANA_OFFSET : character))
        text_append(text, convert_plainly(mode, character));
}

static bool check_mode(Vm *vm, const String *letters, const ByteSet *mode)
{
    static const char conflicts[][3] = {"Aa", "Ar", "Ra", "An", "Na", "Rr", "Nn", "Ss", "Kk",
                                        "Hh", "Mm", "Cc", "HK", "hC", "hc", "kC", "kc"};
    size_t known = strspn(letters->bytes, "ARNSKHMCarnskhmcV");

    if (known < letters->length)
        return throw_argument_value(vm, 2, "contains invalid flag: '%c'", letters->bytes[known]);
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (byte_set_has(mode, conflicts[i][0]) && byte_set_has(mode, conflicts[i][1]))
            return throw_argument_value(vm, 2, "must not combine '%c' and '%c' flags", conflicts[i][0],
                                        conflicts[i][1]);
    return true;
}

BUILTIN(mb_convert_kana, "string $string, string $mode = \"KV\", ?string $encoding = null: string")
{
    ByteSet mode = byte_set_of(args[1].string);
    const Encoding *encoding = check_mode(vm, args[1].string, &mode) ? argument_encoding(vm, 3) : NULL;

    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, args[0].string);
    Buffer converted = buffer_new(vm);
    for (const char *at = text->bytes; at < string_end(text);)
        convert_next(&converted, &mode, &at);
    string_release(vm, text);
    return give_encoded(vm, result, encoding, buffer_finish(&converted));
}
