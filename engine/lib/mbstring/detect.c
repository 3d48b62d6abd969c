/* detect.c: guessing an encoding. Each candidate earns demerits for what it makes of the bytes: many for an error,
 * some for a character that is rare in real text, and one for any other, so the shortest plausible reading wins. */
#include "lib/mbstring/codecs/codecs.h"
#include "lib/mbstring/mbstring.h"

enum {
    DEMERITS_ERROR = 1000,
    DEMERITS_ASTRAL = 40,
    DEMERITS_RARE = 30,
    DEMERITS_RARE_IN_UTF8 = 3, /* other text is seldom valid UTF-8 by chance */
    DEMERITS_PUNCTUATION = 6,  /* what the seven-bit encodings look like when they are misread */
    DEMERITS_IRREGULAR = 500,
    GLANCE_LENGTH = 64,
    GLANCE_MARGIN = 8,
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

static NOINLINE uint32_t judge_character(Vm *vm, uint32_t character)
{
    if (character > 0xffff)
        return character == BAD_INPUT ? DEMERITS_ERROR : DEMERITS_ASTRAL;
    if (character >= 0x4e00 && character < 0xd800)
        return is_everyday(vm, character) ? 1 : DEMERITS_RARE;
    for (size_t i = 0; i < COUNT_OF(common_ranges) && character >= common_ranges[i].first; i++)
        if (character <= common_ranges[i].last)
            return 1;
    return DEMERITS_RARE;
}

typedef struct Verdict {
    uint32_t character, demerits;
} Verdict;

/* The characters that were judged last, since a text repeats them. */
typedef struct Verdicts {
    Verdict by_remainder[2048];
} Verdicts;

VM_STATE(Verdicts, recent_verdicts)

/* For one that is not ASCII. */
ALWAYS_INLINE uint32_t demerits_of_character(Vm *vm, Verdicts *verdicts, uint32_t character)
{
    Verdict *verdict = &verdicts->by_remainder[character % COUNT_OF(verdicts->by_remainder)];

    if (UNLIKELY(verdict->character != character))
        *verdict = (Verdict){character, judge_character(vm, character)};
    return verdict->demerits;
}

#define ASCII_DEMERITS(byte, rare) \
    ((byte) >= '!' && (byte) <= '/'                                                           ? DEMERITS_PUNCTUATION \
     : ((byte) >= ' ' && (byte) <= '~') || (byte) == '\t' || (byte) == '\n' || (byte) == '\r' ? 1 \
                                                                                              : (rare))
#define IN_OTHER_TEXT(byte) ASCII_DEMERITS(byte, DEMERITS_RARE)
#define IN_UTF8(byte) ASCII_DEMERITS(byte, DEMERITS_RARE_IN_UTF8)

/* Two small letters of ASCII read as one Chinese character in UTF-16, which must not pass for the shorter reading. */
static uint32_t demerits_of_lookalike(uint32_t character)
{
    return ascii_is_lower((int)(character >> 8)) && ascii_is_lower((int)character) ? 2 : 0;
}

static uint64_t demerits_of_text(Vm *vm, const Encoding *encoding, const String *text, bool is_valid_utf8)
{
    static const uint8_t of_ascii[2][128] = {{BYTES_64(IN_OTHER_TEXT, 0), BYTES_64(IN_OTHER_TEXT, 64)},
                                             {BYTES_64(IN_UTF8, 0), BYTES_64(IN_UTF8, 64)}};
    bool is_wide = !(encoding->flags & (ENCODING_EXTENDS_ASCII | ENCODING_STATEFUL));
    const char *end = string_end(text);
    Verdicts *verdicts = recent_verdicts(vm);
    uint64_t demerits = 0;

    for (const char *at = text->bytes + (strncmp(text->bytes, "\xef\xbb\xbf", 3) ? 0 : 3); at < end;) {
        for (; at < end && !(*at & 0x80); at++)
            demerits += of_ascii[is_valid_utf8][(uint8_t)*at];
        if (at == end)
            break;
        uint32_t character = text_next(&at), earned = demerits_of_character(vm, verdicts, character);
        earned += is_wide ? demerits_of_lookalike(character) : 0;
        demerits += is_valid_utf8 && earned >= DEMERITS_RARE ? DEMERITS_RARE_IN_UTF8 : earned;
    }
    return demerits;
}

static uint64_t demerits_of(Vm *vm, const Encoding *encoding, const Value *samples, size_t count)
{
    uint64_t demerits = 0;

    for (size_t i = 0; i < count; i++) {
        vm_check_time(vm);
        String *text = encoding_decode(vm, encoding, samples[i].string);
        bool is_valid_utf8 = (encoding == ENCODING_UTF8 || encoding == ENCODING_ASCII) && text == samples[i].string;
        demerits += demerits_of_text(vm, encoding, text, is_valid_utf8);
        string_release(vm, text);
        if (encoding->flags & ENCODING_STATEFUL && !encoding_accepts(vm, encoding, samples[i].string))
            demerits += DEMERITS_IRREGULAR;
    }
    return demerits;
}

/* Returns how many errors the first bytes of a long sample have, which rules most candidates out at little cost. The
 * last bytes of their text do not count, because the cut may have split a character or an escape sequence. */
static size_t errors_at_a_glance(Vm *vm, const Encoding *encoding, const String *sample)
{
    if (sample->length / 2 < GLANCE_LENGTH || (encoding == ENCODING_UTF8 && string_is_valid_utf8(sample)))
        return 0;

    Buffer text = buffer_new(vm);
    const uint8_t *start = (const uint8_t *)sample->bytes;
    size_t errors = 0;

    encoding->codec->decode(vm, encoding, start, start + GLANCE_LENGTH, &text);
    for (size_t i = 0; i + GLANCE_MARGIN < text.length; i++)
        errors += (uint8_t)text.bytes[i] == 0xff;
    buffer_free(&text);
    return errors;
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

typedef struct Contender {
    const Encoding *encoding;
    double factor; /* for its demerits */
    size_t errors; /* at least */
} Contender;

/* The one with the fewest errors so far is read first, and then only those that can still beat it. */
static const Encoding *best_of(Vm *vm, const Contender *contenders, size_t contender_count, const Value *samples,
                               size_t count)
{
    const Contender *favourite = contenders, *end = contenders + contender_count;

    for (const Contender *each = contenders; each < end; each++)
        favourite = each->errors < favourite->errors ? each : favourite;

    const Contender *best = favourite;
    double least = best->factor * (double)demerits_of(vm, best->encoding, samples, count);
    for (const Contender *each = contenders; each < end; each++) {
        if (each == favourite || each->factor * (double)(each->errors * DEMERITS_ERROR) > least)
            continue;
        double demerits = each->factor * (double)demerits_of(vm, each->encoding, samples, count);
        if (demerits < least || (demerits == least && each < best)) {
            least = demerits;
            best = each;
        }
    }
    return best->encoding;
}

/* Whether all read the sample alike, and none is judged more kindly than the first. */
static bool is_plainly_first(const EncodingList *candidates, const String *sample)
{
    if (!candidates->count || (candidates->items[0] != ENCODING_ASCII && candidates->items[0] != ENCODING_UTF8))
        return false;
    for (size_t i = 1; i < candidates->count; i++)
        if (!(candidates->items[i]->flags & ENCODING_EXTENDS_ASCII))
            return false;
    return string_is_ascii(sample);
}

const Encoding *detect_encoding(Vm *vm, const Value *samples, size_t count, const EncodingList *candidates,
                                bool is_strict)
{
    /* An earlier candidate has an advantage, unless the list is simply that of all encodings. */
    double handicap = candidates->count == encoding_count ? 0 : 0.3 / (double)candidates->count;
    Contender contenders[MAX_LISTED_ENCODINGS];
    size_t left = 0;

    if (count == 1 && is_plainly_first(candidates, samples[0].string))
        return candidates->items[0];
    for (size_t i = 0; i < candidates->count; i++) {
        const Encoding *candidate = candidates->items[i];
        if (!is_for_text(candidate))
            continue;
        size_t errors = count ? errors_at_a_glance(vm, candidate, samples[0].string) : 0;
        if (!is_strict || (!errors && accepts_all(vm, candidate, samples, count)))
            contenders[left++] = (Contender){candidate, 1 + handicap * (double)i, errors};
    }
    return left > 1 ? best_of(vm, contenders, left, samples, count) : left ? contenders[0].encoding : NULL;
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
