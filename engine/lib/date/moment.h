/* moment.h: a point in time seen from a zone, and moving it about. */
#pragma once
#include "lib/date/zone.h"

typedef struct Moment {
    int64_t timestamp;
    int32_t microsecond;
    Zone zone; /* ZONE_NONE in an object that was never constructed */
} Moment;

typedef enum WeekdayRule {
    WEEKDAY_NONE,
    WEEKDAY_AFTER_TODAY, /* next monday */
    WEEKDAY_FROM_TODAY,  /* monday */
    WEEKDAY_IN_WEEK,     /* monday this week */
} WeekdayRule;

typedef enum MonthDay {
    MONTH_DAY_SAME,
    MONTH_DAY_FIRST,
    MONTH_DAY_LAST,
} MonthDay;

typedef enum Counting {
    COUNTING_PLAIN,
    COUNTING_BUSINESS_DAYS,    /* +3 weekdays */
    COUNTING_FROM_MONTH_START, /* second friday of */
    COUNTING_FROM_MONTH_END,   /* last friday of */
} Counting;

/* A movement of the calendar and the clock. */
typedef struct Relative {
    Civil amount;
    WeekdayRule weekday_rule;
    int weekday; /* negative after "ago" */
    MonthDay month_day;
    Counting counting;
    int64_t business_days;
} Relative;

#define DAYS_UNKNOWN INT64_MIN

typedef struct Interval {
    Relative relative;
    int64_t invert;   /* a script may store any number; other than 0 it goes backwards */
    int64_t days;     /* the whole of it, if it is a difference; else DAYS_UNKNOWN */
    bool is_duration; /* it was written in ISO 8601: its hours are time that passes, not steps of the clock */
} Interval;

Moment moment_now(Zone zone);

static inline const Observance *moment_observance(const Moment *moment)
{
    return zone_at(&moment->zone, moment->timestamp);
}

Civil moment_civil(const Moment *moment);

Civil civil_move(Civil civil, const Relative *relative);

/* Sets it to a local time. */
void moment_set_civil(Moment *moment, Civil civil);

/* The same, but a time that occurs twice is that of daylight saving. */
void moment_set_first_civil(Moment *moment, Civil civil);

/* The same, but a time that occurs twice keeps the daylight saving that the moment has now. */
void moment_change_civil(Moment *moment, Civil civil);

/* `sign` is 1 or -1. */
void moment_add(Moment *moment, const Interval *interval, int sign);

int moment_compare(const Moment *left, const Moment *right);
Interval moment_difference(const Moment *from, const Moment *to);

/* format.c: appends it as date() does. A moment with ZONE_NONE is written as gmdate() does. */
void moment_format(Buffer *buffer, const Moment *moment, const char *format, size_t length);
