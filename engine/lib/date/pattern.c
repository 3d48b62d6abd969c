/* pattern.c: matching a pattern by backtracking. Patterns are short and runs are bounded, so a match takes bounded
 * time, however long the text is. */
#include "lib/date/pattern.h"
#include "lib/standard/string/bytes.h"

#define LONGEST_RUN 128
#define LONGEST_ABBREVIATION 6
#define MOST_AMOUNT_DIGITS 13

typedef struct NumberField {
    uint8_t capture, fewest_digits, most_digits;
    int smallest, largest;
} NumberField;

static const NumberField number_fields[128] = {
    ['y'] = {CAPTURE_YEAR, 1, 4, 0, 9999}, ['Y'] = {CAPTURE_YEAR, 4, 4, 0, 9999},
    ['e'] = {CAPTURE_YEAR, 2, 2, 0, 99},   ['m'] = {CAPTURE_MONTH, 1, 2, 0, 12},
    ['M'] = {CAPTURE_MONTH, 2, 2, 0, 12},  ['j'] = {CAPTURE_DAY, 1, 2, 0, 31}, /* %d may have "th" after it */
    ['D'] = {CAPTURE_DAY, 2, 2, 0, 31},    ['J'] = {CAPTURE_DAY, 3, 3, 1, 366},
    ['h'] = {CAPTURE_HOUR, 1, 2, 0, 24},   ['H'] = {CAPTURE_HOUR, 2, 2, 0, 24},
    ['g'] = {CAPTURE_HOUR, 1, 2, 1, 12},   ['i'] = {CAPTURE_MINUTE, 1, 2, 0, 59},
    ['I'] = {CAPTURE_MINUTE, 2, 2, 0, 59}, ['s'] = {CAPTURE_SECOND, 1, 2, 0, 60},
    ['S'] = {CAPTURE_SECOND, 2, 2, 0, 60}, ['V'] = {CAPTURE_WEEK, 2, 2, 1, 53},
    ['N'] = {CAPTURE_WEEKDAY, 1, 1, 0, 7},
};

typedef struct WordField {
    bool exists;
    uint8_t capture, kind;
} WordField;

static const WordField word_fields[128] = {
    ['B'] = {true, CAPTURE_MONTH, WORD_MONTH},       ['F'] = {true, CAPTURE_MONTH, WORD_MONTH_NAME},
    ['b'] = {true, CAPTURE_MONTH, WORD_MONTH_SHORT}, ['w'] = {true, CAPTURE_WEEKDAY, WORD_WEEKDAY},
    ['o'] = {true, CAPTURE_AMOUNT, WORD_ORDINAL},    ['r'] = {true, CAPTURE_AMOUNT, WORD_DIRECTION},
    ['u'] = {true, CAPTURE_UNIT, WORD_UNIT},
};

typedef struct Matcher {
    const char *text;
    Match current, *best;
    bool has_improved;
} Matcher;

static void match_rest(Matcher *matcher, const char *pattern, const char *at);

/* Goes on after a field that lies from `start` to `end`. */
static void capture(Matcher *matcher, const char *pattern, Capture which, int64_t value, const char *start,
                    const char *end)
{
    uint32_t captured = matcher->current.captured;
    matcher->current.captured |= 1U << which;
    matcher->current.values[which] = value;
    matcher->current.starts[which] = start;
    match_rest(matcher, pattern, end);
    matcher->current.captured = captured;
}

static size_t count_digits(const char *at, size_t limit)
{
    size_t count = 0;
    while (count < limit && ascii_is_digit(at[count]))
        count++;
    return count;
}

static int small_number(const char *at, size_t digits)
{
    int number = 0;
    while (digits--)
        number = number * 10 + *at++ - '0';
    return number;
}

static bool is_among(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set;
}

static bool has_ordinal_suffix(const char *at)
{
    return strncmp(at, "st", 2) == 0 || strncmp(at, "nd", 2) == 0 || strncmp(at, "rd", 2) == 0 ||
           strncmp(at, "th", 2) == 0;
}

static void match_number(Matcher *matcher, const char *pattern, const char *at, const NumberField *field,
                         bool takes_suffix)
{
    for (size_t digits = count_digits(at, field->most_digits); digits >= field->fewest_digits; digits--) {
        int number = small_number(at, digits);
        if (number < field->smallest || number > field->largest)
            continue;
        if (field->capture == CAPTURE_YEAR && digits < 4 && number < 100)
            number += number < 70 ? 2000 : 1900;
        if (takes_suffix && has_ordinal_suffix(at + digits))
            capture(matcher, pattern, field->capture, number, at, at + digits + 2);
        capture(matcher, pattern, field->capture, number, at, at + digits);
    }
}

/* A number of `fewest` to `most` digits at `digits`, whose signs lie between `start` and there. */
static void match_signed(Matcher *matcher, const char *pattern, Capture which, const char *start, const char *digits,
                         size_t fewest, size_t most)
{
    size_t count = count_digits(digits, most);
    if (count < fewest)
        return;
    int sign = 1;
    for (const char *at = start; at < digits; at++)
        sign *= *at == '-' ? -1 : 1;
    int64_t number = 0;
    for (size_t i = 0; i < count; i++)
        matcher->current.has_overflowed |= __builtin_mul_overflow(number, 10, &number) ||
                                           __builtin_add_overflow(number, sign * (digits[i] - '0'), &number);
    capture(matcher, pattern, which, number, start, digits + count);
    matcher->current.has_overflowed = false;
}

static const char *skip_run(const char *at, const char *set)
{
    for (size_t count = 0; count < LONGEST_RUN && is_among(*at, set); count++)
        at++;
    return at;
}

static void match_fraction(Matcher *matcher, const char *pattern, const char *at, size_t most_digits)
{
    size_t digits = count_digits(at, most_digits);
    int64_t microseconds = 0;
    for (size_t i = 0; i < 6; i++)
        microseconds = microseconds * 10 + (i < digits ? at[i] - '0' : 0);
    if (digits)
        capture(matcher, pattern, CAPTURE_MICROSECOND, microseconds, at, at + digits);
}

/* "am" or "p.m.", and the blank or the end after it. */
static void match_meridian(Matcher *matcher, const char *pattern, const char *start)
{
    if (!is_among(*start, "AaPp"))
        return;
    const char *at = start + 1 + (start[1] == '.');
    if (!is_among(*at, "Mm"))
        return;
    at += 1 + (at[1] == '.');
    if (!*at || is_among(*at, " \t"))
        capture(matcher, pattern, CAPTURE_AFTERNOON, is_among(*start, "Pp"), start, at + 1);
}

static void match_offset(Matcher *matcher, const char *pattern, const char *start)
{
    static const char *const forms[] = {"%h", "%h[:]?%i", "%H%I%S", "%H:%I:%S"};
    const char *at = strncmp(start, "GMT", 3) == 0 ? start + 3 : start;
    if (!is_among(*at++, "+-"))
        return;
    Match longest = {0};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        pattern_match(forms[i], at, &longest);
    if (longest.length)
        capture(matcher, pattern, CAPTURE_ZONE, 0, start, at + longest.length);
}

/* An abbreviation, or something like Europe/Isle_of_Man. */
static void match_zone_name(Matcher *matcher, const char *pattern, const char *start)
{
    const char *letters = start + (*start == '('), *at = letters;
    while (at - letters < LONGEST_ABBREVIATION && ascii_is_letter(*at))
        at++;
    if (at > letters)
        capture(matcher, pattern, CAPTURE_ZONE, 0, start, at + (*at == ')'));

    if (!ascii_is_upper(*start) || !ascii_is_lower(start[1]))
        return;
    for (at = start + 1; at - start < LONGEST_RUN && ascii_is_lower(*at);)
        at++;
    const char *first_end = at;
    while (at - start < LONGEST_RUN && is_among(*at, "_/-") && (ascii_is_letter(at[1]) || at[1] == '_'))
        for (at++; at - start < LONGEST_RUN && (ascii_is_letter(*at) || *at == '_');)
            at++;
    if (at > first_end)
        capture(matcher, pattern, CAPTURE_ZONE, 0, start, at);
}

static void match_field(Matcher *matcher, const char *pattern, const char *at, unsigned char letter)
{
    const WordField *word = &word_fields[letter];
    int64_t meaning;
    switch (letter) {
    case 'd':
        return match_number(matcher, pattern, at, &number_fields['j'], true);
    case 'E': /* four digits, perhaps with a sign */
        return match_signed(matcher, pattern, CAPTURE_YEAR, at, at + is_among(*at, "+-"), 4, 4);
    case 'X': /* a longer year, which needs its sign */
        if (is_among(*at, "+-"))
            match_signed(matcher, pattern, CAPTURE_YEAR, at, at + 1, 5, 19);
        return;
    case 'U': /* a timestamp */
        return match_signed(matcher, pattern, CAPTURE_AMOUNT, at, at + (*at == '-'), 1, LONGEST_RUN);
    case 'n': /* a number of units */
        return match_signed(matcher, pattern, CAPTURE_AMOUNT, at, skip_run(skip_run(at, "+-"), " \t"), 1,
                            MOST_AMOUNT_DIGITS);
    case 'f':
    case 'k':
        return match_fraction(matcher, pattern, at, letter == 'f' ? LONGEST_RUN : 6);
    case 'p':
        return match_meridian(matcher, pattern, at);
    case 'Z':
        match_zone_name(matcher, pattern, at);
        return match_offset(matcher, pattern, at);
    case 'z':
        return match_offset(matcher, pattern, at);
    default:
        if (!word->exists)
            return match_number(matcher, pattern, at, &number_fields[letter], false);
        for (size_t length = SIZE_MAX; (length = word_match(word->kind, at, length, &meaning));)
            capture(matcher, pattern, word->capture, meaning, at, at + length);
    }
}

/* A set that starts with '~' has the two no-break spaces too. */
static size_t set_member_length(const char *set, const char *set_end, const char *at)
{
    if (*set == '~' && strncmp(at, "\u00a0", 2) == 0)
        return 2;
    if (*set == '~' && strncmp(at, "\u202f", 3) == 0)
        return 3;
    set += *set == '~';
    return *at && memchr(set, *at, (size_t)(set_end - set));
}

/* A run takes all that it can: nothing that follows one in a pattern starts with its bytes. */
static void match_set(Matcher *matcher, const char *set, const char *at)
{
    const char *set_end = strchr(set, ']');
    bool repeats = is_among(set_end[1], "*+"), is_optional = is_among(set_end[1], "*?");
    size_t count = 0;
    for (size_t length; count < (repeats ? LONGEST_RUN : 1) && (length = set_member_length(set, set_end, at)); count++)
        at += length;
    if (count || is_optional)
        match_rest(matcher, set_end + 1 + (repeats || is_optional), at);
}

static void match_rest(Matcher *matcher, const char *pattern, const char *at)
{
    for (; *pattern; pattern++) {
        if (*pattern == '%')
            return match_field(matcher, pattern + 2, at, (unsigned char)pattern[1]);
        if (*pattern == '[')
            return match_set(matcher, pattern + 1, at);
        if (*pattern == '(') {
            match_rest(matcher, pattern + 1, at);
            pattern = strchr(pattern, ')');
        } else if (*pattern != ')') {
            char wanted = (char)(*pattern == '$' ? '\0' : *pattern);
            if (*at != wanted && !(ascii_is_lower(wanted) && (*at | ' ') == wanted))
                return;
            at++;
        }
    }
    matcher->current.length = (size_t)(at - matcher->text);
    if (matcher->current.length > matcher->best->length) {
        *matcher->best = matcher->current;
        matcher->has_improved = true;
    }
}

bool pattern_match(const char *pattern, const char *text, Match *best)
{
    Matcher matcher;
    matcher.text = text;
    matcher.best = best;
    matcher.has_improved = matcher.current.has_overflowed = false;
    matcher.current.captured = 0;
    match_rest(&matcher, pattern, text);
    return matcher.has_improved;
}
