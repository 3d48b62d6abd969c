/* parsed.h: what a text says about a date, before the rest is taken from the present. */
#pragma once
#include "lib/date/moment.h"

#define UNSET INT64_MIN

typedef struct Complaints {
    int64_t count;
    Array *messages; /* owned; by position, so the last at each */
} Complaints;

typedef struct Parsed {
    Civil civil; /* any field may be UNSET */
    Zone zone;
    Relative relative;
    bool has_date, has_relative;
    int time_count, zone_count; /* how often the text gave one */
    Complaints warnings, errors;
    struct {
        size_t position;
        char byte;
        const char *message;
    } first_error;
} Parsed;

/* grammar.c and parse_format.c. The result is owned: see parsed_free(). */
Parsed parse_date(Vm *vm, const char *text, size_t length);
Parsed parse_date_by_format(Vm *vm, const char *format, const char *text);

Parsed parsed_new(void);
void parsed_free(Vm *vm, Parsed *parsed);

void parsed_warn(Vm *vm, Parsed *parsed, size_t position, const char *message);
void parsed_fail(Vm *vm, Parsed *parsed, size_t position, char byte, const char *message);

/* Takes what is UNSET from `now`, and applies the relative part. A date without a time means its midnight, unless
 * `keeps_time`. */
Moment parsed_complete(const Parsed *parsed, Moment now, bool keeps_time);

/* Makes its complaints those of getLastErrors(). */
void parsed_remember(Vm *vm, const Parsed *parsed);

/* words.c */

typedef enum WordKind {
    WORD_MONTH,       /* in English or Roman numerals */
    WORD_MONTH_NAME,  /* in English */
    WORD_MONTH_SHORT, /* abbreviated */
    WORD_WEEKDAY,
    WORD_ORDINAL,   /* "third", "next", "this" */
    WORD_DIRECTION, /* those of the ordinals that are no numbers */
    WORD_UNIT,
} WordKind;

/* The meanings of WORD_UNIT. The first are the fields of a Civil. */
typedef enum TimeUnit {
    UNIT_YEAR,
    UNIT_MONTH,
    UNIT_DAY,
    UNIT_HOUR,
    UNIT_MINUTE,
    UNIT_SECOND,
    UNIT_MICROSECOND,
    UNIT_MILLISECOND,
    UNIT_WEEK,
    UNIT_FORTNIGHT,
    UNIT_BUSINESS_DAY,
    UNIT_SUNDAY, /* and the other weekdays after it */
} TimeUnit;

/* Returns the length of the longest word of that kind that `text` starts with and that is shorter than `limit`, or 0.
 */
size_t word_match(WordKind kind, const char *text, size_t limit, int64_t *meaning);
