/* detect.c: guessing an encoding. Each candidate earns demerits for what it makes of the bytes: many for an error,
 * some for a character that is rare in real text, and one for any other, so the shortest plausible reading wins. */
#include "lib/mbstring/codecs/codecs.h"
#include "lib/mbstring/mbstring.h"
#include <math.h>

enum {
    DEMERITS_ERROR = 1000,
    DEMERITS_ASTRAL = 40,
    DEMERITS_RARE = 30,
    DEMERITS_RARE_IN_UTF8 = 3, /* other text is seldom valid UTF-8 by chance */
    DEMERITS_PUNCTUATION = 6,  /* what the seven-bit encodings look like when they are misread */
    DEMERITS_IRREGULAR = 500,
};

/* In order: Latin, Greek, Cyrillic, Hebrew, Arabic and Thai letters, punctuation, kana and full-width forms. */
static const struct {
    uint16_t first, last;
} common_ranges[] = {
    {0x00a1, 0x00ac}, {0x00ae, 0x00ff}, {0x0100, 0x0107}, {0x010c, 0x011f}, {0x0128, 0x012b}, {0x0130, 0x0131},
    {0x0141, 0x0148}, {0x014c, 0x014d}, {0x0150, 0x0153}, {0x0158, 0x015b}, {0x015e, 0x0165}, {0x016a, 0x016b},
    {0x016e, 0x0171}, {0x0178, 0x017e}, {0x0192, 0x0192}, {0x02c6, 0x02c6}, {0x02dc, 0x02dc}, {0x0300, 0x030a},
    {0x0370, 0x03ce}, {0x0400, 0x045f}, {0x0490, 0x0491}, {0x05d0, 0x05ea}, {0x0621, 0x0669}, {0x0e01, 0x0e5b},
    {0x2010, 0x203a}, {0x20ac, 0x20ac}, {0x2122, 0x2122}, {0x3000, 0x303f}, {0x3041, 0x30fc}, {0xff01, 0xff5e},
};

/* The national standards put their everyday characters first, up to these lead bytes. */
static bool is_everyday(Vm *vm, uint32_t character)
{
    static const struct {
        const char *table;
        uint8_t last_lead;
    } standards[] = {{"EUC-KR", 0xc8}, {"EUC-JP", 0xcf}, {"EUC-CN", 0xd7}, {"BIG5", 0xc6}};
    uint8_t bytes[LONGEST_SEQUENCE];

    for (size_t i = 0; i < COUNT_OF(standards); i++)
        if (table_encode(vm, standards[i].table, character, bytes) == 2 && bytes[0] <= standards[i].last_lead)
            return true;
    return false;
}

/* For one that is not ASCII. `range` keeps the common range that was last met, since a text stays with its alphabet. */
static uint64_t demerits_of_character(Vm *vm, uint32_t character, size_t *range)
{
    if (character >= common_ranges[*range].first && character <= common_ranges[*range].last)
        return 1;
    if (character > 0xffff)
        return character == BAD_INPUT ? DEMERITS_ERROR : DEMERITS_ASTRAL;
    if (character >= 0x4e00 && character < 0xd800)
        return is_everyday(vm, character) ? 1 : DEMERITS_RARE;
    for (size_t i = 0; i < COUNT_OF(common_ranges) && character >= common_ranges[i].first; i++) {
        if (character <= common_ranges[i].last) {
            *range = i;
            return 1;
        }
    }
    return DEMERITS_RARE;
}

#define ASCII_DEMERITS(byte) \
    ((byte) >= '!' && (byte) <= '/'                                                           ? DEMERITS_PUNCTUATION \
     : ((byte) >= ' ' && (byte) <= '~') || (byte) == '\t' || (byte) == '\n' || (byte) == '\r' ? 1 \
                                                                                              : DEMERITS_RARE)

/* Moves past a run of ASCII. */
static uint64_t demerits_of_ascii(const char **at, const char *end, bool is_valid_utf8)
{
    static const uint8_t by_byte[] = {BYTES_64(ASCII_DEMERITS, 0), BYTES_64(ASCII_DEMERITS, 64)};
    const char *next = *at;
    uint64_t demerits = 0;

    for (*at = text_skip_ascii(next, end); next < *at; next++) {
        uint8_t earned = by_byte[(uint8_t)*next];
        demerits += UNLIKELY(earned == DEMERITS_RARE) && is_valid_utf8 ? DEMERITS_RARE_IN_UTF8 : earned;
    }
    return demerits;
}

/* Two small letters of ASCII read as one Chinese character in UTF-16, which must not pass for the shorter reading. */
static uint64_t demerits_of_lookalike(const Encoding *encoding, uint32_t character)
{
    bool is_wide = !(encoding->flags & (ENCODING_EXTENDS_ASCII | ENCODING_STATEFUL));
    return is_wide && ascii_is_lower((int)(character >> 8)) && ascii_is_lower((int)character) ? 2 : 0;
}

/* Stops counting at `limit`. */
static double demerits_of(Vm *vm, const Encoding *encoding, const Value *samples, size_t count, double limit)
{
    double demerits = 0;
    size_t range = 0;

    for (size_t i = 0; i < count; i++) {
        vm_check_time(vm);
        String *text = encoding_decode(vm, encoding, samples[i].string);
        bool is_valid_utf8 = (encoding == ENCODING_UTF8 || encoding == ENCODING_ASCII) && text == samples[i].string;
        const char *at = text->bytes + (strncmp(text->bytes, "\xef\xbb\xbf", 3) ? 0 : 3);
        while (at < string_end(text) && demerits < limit) {
            if (!(*at & 0x80)) {
                demerits += (double)demerits_of_ascii(&at, string_end(text), is_valid_utf8);
                continue;
            }
            uint32_t character = text_next(&at);
            uint64_t earned = demerits_of_character(vm, character, &range) + demerits_of_lookalike(encoding, character);
            demerits += (double)(is_valid_utf8 && earned >= DEMERITS_RARE ? DEMERITS_RARE_IN_UTF8 : earned);
        }
        string_release(vm, text);
        if (encoding->flags & ENCODING_STATEFUL && !encoding_accepts(vm, encoding, samples[i].string))
            demerits += DEMERITS_IRREGULAR;
    }
    return demerits;
}

static bool accepts_all(Vm *vm, const Encoding *encoding, const Value *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vm_check_time(vm);
        if (!encoding_accepts(vm, encoding, samples[i].string))
            return false;
    }
    return true;
}

static bool is_for_text(const Encoding *encoding)
{
    return encoding->codec && !(encoding->flags & ENCODING_TRANSFER) && encoding->codec != &html_codec &&
           encoding != ENCODING_8BIT && (encoding->codec != &ascii_codec || encoding == ENCODING_ASCII);
}

const Encoding *detect_encoding(Vm *vm, const Value *samples, size_t count, const EncodingList *candidates,
                                bool is_strict)
{
    /* An earlier candidate has an advantage, unless the list is simply that of all encodings. */
    double handicap = candidates->count == encoding_count ? 0 : 0.3 / (double)candidates->count, least = INFINITY;
    const Encoding *best = NULL;

    for (size_t i = 0; i < candidates->count; i++) {
        const Encoding *candidate = candidates->items[i];
        if (!is_for_text(candidate) || (is_strict && !accepts_all(vm, candidate, samples, count)))
            continue;
        if (!best && i + 1 == candidates->count)
            return candidate;
        double factor = 1 + handicap * (double)i;
        double demerits = factor * demerits_of(vm, candidate, samples, count, least / factor + 1);
        if (demerits < least) {
            least = demerits;
            best = candidate;
        }
    }
    return best;
}

BUILTIN(mb_detect_encoding, "string $string, array|string|null $encodings = null, bool $strict = false: string|false")
{
    EncodingList given;

    if (!value_is_null(&args[1]) && !argument_encoding_list(vm, 2, &given))
        return false;
    bool is_strict =
        argument_count(vm) > 2 ? value_is_true(&args[2]) : setting_bool(vm, &setting_mbstring_strict_detection);
    const Encoding *found =
        detect_encoding(vm, args, 1, value_is_null(&args[1]) ? detect_order(vm) : &given, is_strict);
    return give(result, found ? value_text(vm, found->name) : value_bool(false));
}
