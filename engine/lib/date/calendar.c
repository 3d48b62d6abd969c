/* calendar.c: dates to days and back. Years are counted from March here, which puts the leap day last. */
#include "lib/date/calendar.h"

enum {
    YEARS_PER_ERA = 400,
    DAYS_PER_ERA = 146097,
    DAYS_BEFORE_1970 = 719468, /* from 0000-03-01 */
    SHORTEST_MONTH = 28,
};

const char *const month_names[12] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};
const char *const weekday_names[7] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

bool year_is_leap(int64_t year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int month_length(int64_t year, int64_t month)
{
    return (int)wrapping_subtract(days_from_date(year, wrapping_add(month, 1), 1), days_from_date(year, month, 1));
}

bool date_is_valid(int64_t year, int64_t month, int64_t day)
{
    return month >= 1 && month <= 12 && day >= 1 && (day <= SHORTEST_MONTH || day <= month_length(year, month));
}

int64_t days_from_date(int64_t year, int64_t month, int64_t day)
{
    int64_t months = wrapping_subtract(month, 3);
    year = wrapping_add(year, floor_divide(months, 12));
    int64_t year_of_era = floor_modulo(year, YEARS_PER_ERA);
    int64_t day_of_era =
        year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + (153 * floor_modulo(months, 12) + 2) / 5;
    int64_t days = wrapping_multiply(floor_divide(year, YEARS_PER_ERA), DAYS_PER_ERA);
    return wrapping_add(wrapping_add(days, day), day_of_era - DAYS_BEFORE_1970 - 1);
}

ALWAYS_INLINE void set_date(Civil *civil, int64_t days)
{
    days = wrapping_add(days, DAYS_BEFORE_1970);
    int64_t day_of_era = floor_modulo(days, DAYS_PER_ERA);
    int64_t year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36524 - day_of_era / 146096) / 365;
    int64_t day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    int64_t month = (5 * day_of_year + 2) / 153;
    civil->day = day_of_year - (153 * month + 2) / 5 + 1;
    civil->month = (month + 2) % 12 + 1;
    civil->year = floor_divide(days, DAYS_PER_ERA) * YEARS_PER_ERA + year_of_era + (civil->month <= 2);
}

int64_t seconds_from_civil(const Civil *civil)
{
    int64_t days = days_from_date(civil->year, civil->month, civil->day);
    int64_t hours = wrapping_add(wrapping_multiply(days, 24), civil->hour);
    int64_t minutes = wrapping_add(wrapping_multiply(hours, 60), civil->minute);
    return wrapping_add(wrapping_multiply(minutes, 60), civil->second);
}

Civil civil_from_timestamp(int64_t timestamp, int32_t offset)
{
    int64_t seconds = floor_modulo(timestamp, SECONDS_PER_DAY) + offset;
    Civil civil = {0};
    set_date(&civil, floor_divide(timestamp, SECONDS_PER_DAY) + floor_divide(seconds, SECONDS_PER_DAY));
    seconds = floor_modulo(seconds, SECONDS_PER_DAY);
    civil.hour = seconds / SECONDS_PER_HOUR;
    civil.minute = seconds / SECONDS_PER_MINUTE % 60;
    civil.second = seconds % 60;
    return civil;
}

static void carry(int64_t *small, int64_t *large, int64_t ratio)
{
    if ((uint64_t)*small < (uint64_t)ratio)
        return;
    *large = wrapping_add(*large, floor_divide(*small, ratio));
    *small = floor_modulo(*small, ratio);
}

void civil_normalize(Civil *civil)
{
    carry(&civil->microsecond, &civil->second, MICROSECONDS_PER_SECOND);
    carry(&civil->second, &civil->minute, 60);
    carry(&civil->minute, &civil->hour, 60);
    carry(&civil->hour, &civil->day, 24);
    /* The days of a far year wrap around, which changes even a valid date. */
    if (civil->year != (int32_t)civil->year || !date_is_valid(civil->year, civil->month, civil->day))
        set_date(civil, days_from_date(civil->year, civil->month, civil->day));
}

Civil civil_times(const Civil *amount, int factor)
{
    return (Civil){wrapping_multiply(amount->year, factor),       wrapping_multiply(amount->month, factor),
                   wrapping_multiply(amount->day, factor),        wrapping_multiply(amount->hour, factor),
                   wrapping_multiply(amount->minute, factor),     wrapping_multiply(amount->second, factor),
                   wrapping_multiply(amount->microsecond, factor)};
}

Weekday civil_weekday(const Civil *civil)
{
    return (floor_modulo(days_from_date(civil->year, civil->month, civil->day), 7) + THURSDAY) % 7;
}

int civil_day_of_year(const Civil *civil)
{
    return (int)wrapping_subtract(days_from_date(civil->year, civil->month, civil->day),
                                  days_from_date(civil->year, 1, 1));
}

/* A week belongs to the year that its Thursday is in. */
IsoWeek civil_iso_week(const Civil *civil)
{
    Civil thursday = *civil;
    thursday.day += 3 - ((int)civil_weekday(civil) + 6) % 7;
    civil_normalize(&thursday);
    return (IsoWeek){thursday.year, civil_day_of_year(&thursday) / 7 + 1};
}

int64_t iso_week_offset(int64_t year, int64_t week, int64_t day)
{
    int first = (int)civil_weekday(&(Civil){.year = year, .month = 1, .day = 1});
    int64_t first_sunday = first > THURSDAY ? 7 - first : -first;
    return wrapping_add(wrapping_add(wrapping_multiply(week, 7), day), first_sunday - 7);
}
