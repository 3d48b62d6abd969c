/* words.c: the English that dates may be written in. */
#include "base/ascii.h"
#include "lib/date/parsed.h"

typedef struct Word {
    const char *text;
    int meaning;
} Word;

#define WORDS(...) ((const Word[]){__VA_ARGS__, {NULL, 0}})

static const Word *const short_months =
    WORDS({"jan", 1}, {"feb", 2}, {"mar", 3}, {"apr", 4}, {"may", 5}, {"jun", 6}, {"jul", 7}, {"aug", 8}, {"sep", 9},
          {"sept", 9}, {"oct", 10}, {"nov", 11}, {"dec", 12});

static const Word *const long_months =
    WORDS({"january", 1}, {"february", 2}, {"march", 3}, {"april", 4}, {"june", 6}, {"july", 7}, {"august", 8},
          {"september", 9}, {"october", 10}, {"november", 11}, {"december", 12});

static const Word *const roman_months = WORDS({"I", 1}, {"II", 2}, {"III", 3}, {"IV", 4}, {"V", 5}, {"VI", 6},
                                              {"VII", 7}, {"VIII", 8}, {"IX", 9}, {"X", 10}, {"XI", 11}, {"XII", 12});

static const Word *const weekdays =
    WORDS({"sun", 0}, {"sunday", 0}, {"sundays", 0}, {"mon", 1}, {"monday", 1}, {"mondays", 1}, {"tue", 2}, {"tues", 2},
          {"tuesday", 2}, {"tuesdays", 2}, {"wed", 3}, {"wednes", 3}, {"wednesday", 3}, {"wednesdays", 3}, {"thu", 4},
          {"thur", 4}, {"thurs", 4}, {"thursday", 4}, {"thursdays", 4}, {"fri", 5}, {"friday", 5}, {"fridays", 5},
          {"sat", 6}, {"saturday", 6}, {"saturdays", 6});

static const Word *const directions = WORDS({"next", 1}, {"last", -1}, {"previous", -1}, {"this", 0});

static const Word *const ordinals =
    WORDS({"first", 1}, {"second", 2}, {"third", 3}, {"fourth", 4}, {"fifth", 5}, {"sixth", 6}, {"seventh", 7},
          {"eight", 8}, {"eighth", 8}, {"ninth", 9}, {"tenth", 10}, {"eleventh", 11}, {"twelfth", 12});

/* A final '?' stands for an optional "s". */
static const Word *const units = WORDS(
    {"ms", UNIT_MILLISECOND}, {"msec?", UNIT_MILLISECOND}, {"millisecond?", UNIT_MILLISECOND}, {"µs", UNIT_MICROSECOND},
    {"µsec?", UNIT_MICROSECOND}, {"usec?", UNIT_MICROSECOND}, {"microsecond?", UNIT_MICROSECOND}, {"sec?", UNIT_SECOND},
    {"second?", UNIT_SECOND}, {"min?", UNIT_MINUTE}, {"minute?", UNIT_MINUTE}, {"hour?", UNIT_HOUR}, {"day?", UNIT_DAY},
    {"week?", UNIT_WEEK}, {"fortnight?", UNIT_FORTNIGHT}, {"forthnight?", UNIT_FORTNIGHT}, {"month?", UNIT_MONTH},
    {"year?", UNIT_YEAR}, {"weekday?", UNIT_BUSINESS_DAY});

typedef struct Search {
    const char *text;
    size_t limit, length;
    int64_t meaning;
} Search;

/* A word's lowercase letters match either case. */
static void search_among(Search *search, const Word *words, int bias)
{
    const char *text = search->text;
    for (const Word *word = words; word->text; word++) {
        if ((word->text[0] ^ text[0]) & ~' ')
            continue;
        size_t length = 0;
        while (word->text[length] && word->text[length] != '?' &&
               (word->text[length] == text[length] ||
                (ascii_is_upper(text[length]) && word->text[length] == (text[length] | ' '))))
            length++;
        if (word->text[length] == '?')
            length += (text[length] | ' ') == 's' && length + 1 < search->limit;
        else if (word->text[length])
            continue;
        if (length > search->length && length < search->limit) {
            search->length = length;
            search->meaning = word->meaning + bias;
        }
    }
}

size_t word_match(WordKind kind, const char *text, size_t limit, int64_t *meaning)
{
    if ((unsigned char)*text < 'A')
        return 0;
    Search search = {text, limit, 0, 0};
    if (kind == WORD_MONTH)
        search_among(&search, roman_months, 0);
    if (kind == WORD_MONTH || kind == WORD_MONTH_NAME)
        search_among(&search, long_months, 0);
    if (kind == WORD_MONTH || kind == WORD_MONTH_NAME || kind == WORD_MONTH_SHORT)
        search_among(&search, short_months, 0);
    if (kind == WORD_WEEKDAY || kind == WORD_UNIT)
        search_among(&search, weekdays, kind == WORD_UNIT ? UNIT_SUNDAY : 0);
    if (kind == WORD_UNIT)
        search_among(&search, units, 0);
    if (kind == WORD_ORDINAL)
        search_among(&search, ordinals, 0);
    if (kind == WORD_ORDINAL || kind == WORD_DIRECTION)
        search_among(&search, directions, 0);
    *meaning = search.meaning;
    return search.length;
}
