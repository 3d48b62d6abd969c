/* calendar.h: the proleptic Gregorian calendar. Scripts choose any 64-bit numbers, so sums wrap instead of overflowing.
 */
#pragma once
#include "base/attributes.h"

enum {
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 86400,
    MICROSECONDS_PER_SECOND = 1000000,
};

typedef enum Weekday {
    SUNDAY,
    MONDAY,
    THURSDAY = 4,
    FRIDAY,
    SATURDAY,
} Weekday;

/* What a clock and a calendar show, or an amount of each. Fields may be out of their ranges. */
typedef struct Civil {
    int64_t year, month, day, hour, minute, second, microsecond;
} Civil;

static inline int64_t wrapping_add(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static inline int64_t wrapping_subtract(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left - (uint64_t)right);
}

static inline int64_t wrapping_multiply(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left * (uint64_t)right);
}

/* These round down. `divisor` is positive. */
static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inline int64_t floor_modulo(int64_t number, int64_t divisor)
{
    return number % divisor + (number % divisor < 0 ? divisor : 0);
}

extern const char *const month_names[12];
extern const char *const weekday_names[7];

bool year_is_leap(int64_t year);
int month_length(int64_t year, int64_t month); /* any month: 0 is the December before */
bool date_is_valid(int64_t year, int64_t month, int64_t day);

/* Days since 1970-01-01. */
int64_t days_from_date(int64_t year, int64_t month, int64_t day);

/* Seconds since 1970-01-01 00:00 on the same clock. */
int64_t seconds_from_civil(const Civil *civil);

/* What a clock that is `offset` seconds ahead of UTC shows. */
Civil civil_from_timestamp(int64_t timestamp, int32_t offset);

/* Brings every field into its range, carrying the rest. */
void civil_normalize(Civil *civil);

Civil civil_times(const Civil *amount, int factor);

Weekday civil_weekday(const Civil *civil);
int civil_day_of_year(const Civil *civil); /* from 0 */

typedef struct IsoWeek {
    int64_t year;
    int week;
} IsoWeek;

IsoWeek civil_iso_week(const Civil *civil);

/* How many days after January 1st an ISO week's day is; 1 is Monday. */
int64_t iso_week_offset(int64_t year, int64_t week, int64_t day);
