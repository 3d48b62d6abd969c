/* case.c: Unicode's case mappings, from libunistring. */
#include "lib/mbstring/mbstring.h"
#include <unicase.h>
#include <unictype.h>

CONSTANT_INT(MB_CASE_UPPER, CASE_UPPER);
CONSTANT_INT(MB_CASE_LOWER, CASE_LOWER);
CONSTANT_INT(MB_CASE_TITLE, CASE_TITLE);
CONSTANT_INT(MB_CASE_FOLD, CASE_FOLD);
CONSTANT_INT(MB_CASE_UPPER_SIMPLE, CASE_UPPER | CASE_SIMPLE);
CONSTANT_INT(MB_CASE_LOWER_SIMPLE, CASE_LOWER | CASE_SIMPLE);
CONSTANT_INT(MB_CASE_TITLE_SIMPLE, CASE_TITLE | CASE_SIMPLE);
CONSTANT_INT(MB_CASE_FOLD_SIMPLE, CASE_FOLD | CASE_SIMPLE);

enum {
    DOTTED_CAPITAL_I = 0x130,
    DOTLESS_SMALL_I = 0x131,
    CAPITAL_SIGMA = 0x3a3,
    FINAL_SIGMA = 0x3c2,
    SIGMA_CONTEXT = 64, /* how far back PHP looks for the word that a sigma ends */
    MAPPING_ROOM = 8,   /* a mapping has three characters at most, so libunistring never allocates */
};

/* Whether Unicode's SpecialCasing.txt might have a line for the character. */
static inline bool may_expand(uint32_t code)
{
    if (code <= 0x3b0)
        return code == 0xdf || code == DOTTED_CAPITAL_I || code == 0x149 || code == 0x1f0 || code == 0x390 ||
               code == 0x3b0;
    return code == 0x587 || (code >= 0x1e96 && code <= 0x1ffc) || (code >= 0xfb00 && code <= 0xfb17);
}

static size_t map_fully(uint32_t character, CaseMode mode, uint32_t mapped[static MAPPING_ROOM])
{
    size_t count = MAPPING_ROOM;
    __typeof__(&u32_toupper) map = mode == CASE_UPPER   ? u32_toupper
                                   : mode == CASE_LOWER ? u32_tolower
                                   : mode == CASE_TITLE ? u32_totitle
                                                        : u32_casefold;
    return map(&character, 1, NULL, NULL, mapped, &count) ? count : 0;
}

/* Whether the character folds to its lowercase, which is much quicker to ask for. Cherokee folds upwards, and the
 * variants of small letters (micro, long s, the iota below, Greek symbols, old Cyrillic forms) to the usual ones. */
static inline bool folds_to_lowercase(uint32_t code)
{
    bool is_cherokee = (code >= 0x13a0 && code <= 0x13fd) || (code >= 0xab70 && code <= 0xabbf);
    bool is_variant = code == 0xb5 || code == 0x17f || code == 0x345 || code == FINAL_SIGMA ||
                      (code >= 0x3d0 && code <= 0x3f5) || (code >= 0x1c80 && code <= 0x1c88);

    return !is_cherokee && !is_variant && !may_expand(code);
}

ALWAYS_INLINE uint32_t map_simply(uint32_t character, CaseMode mode)
{
    uint32_t folded[MAPPING_ROOM];

    if (mode != CASE_FOLD)
        return mode == CASE_UPPER   ? uc_toupper(character)
               : mode == CASE_LOWER ? uc_tolower(character)
                                    : uc_totitle(character);
    if (folds_to_lowercase(character))
        return uc_tolower(character);
    if (map_fully(character, mode, folded) == 1)
        return folded[0];
    return character == DOTTED_CAPITAL_I ? character : uc_tolower(character);
}

ALWAYS_INLINE void append_mapped(Buffer *text, uint32_t character, CaseMode mode, bool is_simple, bool is_turkish)
{
    bool raises = mode == CASE_UPPER || mode == CASE_TITLE;
    uint32_t mapped[MAPPING_ROOM];

    if (is_turkish && (raises ? character == 'i' : character == 'I' || character == DOTTED_CAPITAL_I)) {
        text_append(text, raises ? DOTTED_CAPITAL_I : character == 'I' ? DOTLESS_SMALL_I : 'i');
    } else if (character < 0x80) {
        buffer_append_byte(text, raises ? ascii_upper((char)character) : ascii_lower((char)character));
    } else if (character > LAST_CHARACTER || is_surrogate(character)) {
        text_append(text, character);
    } else if (is_simple || !may_expand(character)) {
        text_append(text, map_simply(character, mode));
    } else {
        for (size_t i = 0, count = map_fully(character, mode, mapped); i < count; i++)
            text_append(text, mapped[i]);
    }
}

/* Whether the nearest character from `at` that matters for case has one. */
static bool is_cased_ahead(const char *at, const char *end)
{
    while (at < end) {
        uint32_t character = text_next(&at);
        if (!uc_is_property_case_ignorable(character))
            return uc_is_property_cased(character);
    }
    return false;
}

static bool is_cased_behind(const char *start, const char *at)
{
    for (int i = 0; i < SIGMA_CONTEXT && at > start; i++) {
        at = text_previous(at);
        uint32_t character = text_next(&(const char *){at});
        if (!uc_is_property_case_ignorable(character))
            return uc_is_property_cased(character);
    }
    return false;
}

static bool ends_word(const String *text, const char *start, const char *end)
{
    return is_cased_behind(text->bytes, start) && !is_cased_ahead(end, string_end(text));
}

/* For all but titles and Turkish, so ASCII is converted first, all at once. */
static String *convert_uniformly(Vm *vm, const String *original, CaseMode mode, bool is_simple)
{
    String *text = mode == CASE_UPPER ? string_to_upper(vm, original) : string_to_lower(vm, original);
    Buffer converted = buffer_new(vm);

    if (string_is_ascii(text))
        return text;
    buffer_reserve(&converted, text->length);
    for (const char *at = text->bytes, *end = string_end(text);
         at < end && (at = text_copy_ascii(&converted, at, end)) < end;) {
        const char *start = at;
        uint32_t character = text_next(&at);
        if (character == CAPITAL_SIGMA && mode == CASE_LOWER && !is_simple && ends_word(text, start, at))
            text_append(&converted, FINAL_SIGMA);
        else
            append_mapped(&converted, character, mode, is_simple, false);
    }
    string_release(vm, text);
    return buffer_finish(&converted);
}

String *text_convert_case(Vm *vm, const String *text, int mode, const Encoding *encoding)
{
    bool is_simple = mode & CASE_SIMPLE, is_turkish = encoding->table && !strcmp(encoding->table, "ISO-8859-9");
    CaseMode kind = mode & ~CASE_SIMPLE;

    if (kind != CASE_TITLE && !is_turkish)
        return convert_uniformly(vm, text, kind, is_simple);

    Buffer converted = buffer_new(vm);
    bool is_in_word = false;
    buffer_reserve(&converted, text->length);
    for (const char *at = text->bytes, *end = string_end(text); at < end;) {
        const char *start = at;
        uint32_t character = text_next(&at);
        CaseMode current = kind == CASE_TITLE && is_in_word ? CASE_LOWER : kind;

        if (character == CAPITAL_SIGMA && current == CASE_LOWER && !is_simple && ends_word(text, start, at))
            text_append(&converted, FINAL_SIGMA);
        else
            append_mapped(&converted, character, current, is_simple, is_turkish);
        if (kind == CASE_TITLE && character != BAD_INPUT && !uc_is_property_case_ignorable(character))
            is_in_word = uc_is_property_cased(character);
    }
    return buffer_finish(&converted);
}

static bool give_converted(Vm *vm, const Encoding *encoding, const String *string, int mode, Value *result)
{
    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, string);
    give_encoded(vm, result, encoding, text_convert_case(vm, text, mode, encoding));
    string_release(vm, text);
    return true;
}

BUILTIN(mb_convert_case, "string $string, int $mode, ?string $encoding = null: string")
{
    const Encoding *encoding = argument_encoding(vm, 3);

    if (encoding && (uint64_t)args[1].integer > (CASE_FOLD | CASE_SIMPLE))
        return throw_argument_value(vm, 2, "must be one of the MB_CASE_* constants");
    return give_converted(vm, encoding, args[0].string, (int)args[1].integer, result);
}

BUILTIN(mb_strtoupper, "string $string, ?string $encoding = null: string")
{
    return give_converted(vm, argument_encoding(vm, 2), args[0].string, CASE_UPPER, result);
}

BUILTIN(mb_strtolower, "string $string, ?string $encoding = null: string")
{
    return give_converted(vm, argument_encoding(vm, 2), args[0].string, CASE_LOWER, result);
}

static bool convert_first(Vm *vm, const String *string, CaseMode mode, Value *result)
{
    const Encoding *encoding = argument_encoding(vm, 2);

    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, string);
    const char *rest = text_skip(text->bytes, string_end(text), 1);
    String *first = string_new(vm, text->bytes, (size_t)(rest - text->bytes));
    String *changed = text_convert_case(vm, first, mode, encoding);

    if (string_equals(first, changed)) {
        give_same(result, string);
    } else {
        Buffer whole = buffer_new(vm);
        buffer_append_string(&whole, changed);
        buffer_append(&whole, rest, text->length - first->length);
        give_encoded(vm, result, encoding, buffer_finish(&whole));
    }
    string_release(vm, changed);
    string_release(vm, first);
    string_release(vm, text);
    return true;
}

BUILTIN(mb_ucfirst, "string $string, ?string $encoding = null: string")
{
    return convert_first(vm, args[0].string, CASE_TITLE, result);
}

BUILTIN(mb_lcfirst, "string $string, ?string $encoding = null: string")
{
    return convert_first(vm, args[0].string, CASE_LOWER, result);
}
