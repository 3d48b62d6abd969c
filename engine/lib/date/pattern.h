/* pattern.h: the little language in which the formats of dates are written.
 *
 *   a         a lowercase letter matches either case; any other byte only itself
 *   [abc]     one of these bytes; with ?, * or + after it, as in a regular expression
 *   (...)     an optional part; these do not nest
 *   $         the end of the text
 *   %x        a field, which is captured: see the tables in pattern.c */
#pragma once
#include "lib/date/parsed.h"

typedef enum Capture {
    CAPTURE_YEAR,
    CAPTURE_MONTH,
    CAPTURE_DAY,
    CAPTURE_HOUR,
    CAPTURE_MINUTE,
    CAPTURE_SECOND,
    CAPTURE_MICROSECOND,
    CAPTURE_AFTERNOON, /* 0 for "am" and 1 for "pm" */
    CAPTURE_WEEK,
    CAPTURE_WEEKDAY,
    CAPTURE_AMOUNT,
    CAPTURE_UNIT,
    CAPTURE_ZONE, /* only its place: see `starts` */
    CAPTURE_TOTAL
} Capture;

typedef struct Match {
    size_t length;
    uint32_t captured; /* a bit for each Capture */
    bool has_overflowed;
    int64_t values[CAPTURE_TOTAL];
    const char *starts[CAPTURE_TOTAL];
} Match;

static inline bool match_has(const Match *match, Capture capture)
{
    return match->captured >> capture & 1;
}

/* Looks for the longest match at the start of `text`, which ends in two NULs. If it is longer than `best`, it replaces
 * that and this returns true. */
bool pattern_match(const char *pattern, const char *text, Match *best);
