/* iso_interval.c: reading the parts of an ISO 8601 interval, in any order. */
#include "lib/date/iso_interval.h"
#include "lib/date/pattern.h"
#include <apr_lib.h>

#define MOST_DIGITS 12

static bool read_number(const char **at, int64_t *number)
{
    size_t count = strspn(*at, "0123456789");
    *number = 0;
    for (size_t i = 0; i < count && i < MOST_DIGITS; i++)
        *number = *number * 10 + *(*at)++ - '0';
    return count > 0 && count <= MOST_DIGITS;
}

static bool read_civil(const char **at, const char *pattern, Civil *civil)
{
    Match match = {0};
    if (!pattern_match(pattern, *at, &match))
        return false;
    const int64_t *values = match.values;
    *civil = (Civil){values[CAPTURE_YEAR],
                     values[CAPTURE_MONTH],
                     values[CAPTURE_DAY],
                     values[CAPTURE_HOUR],
                     values[CAPTURE_MINUTE],
                     values[CAPTURE_SECOND],
                     0};
    *at += match.length;
    return true;
}

/* Reads numbers with their letters, which must keep the order of `letters`. Returns how many there were, or -1. */
static int read_amounts(const char **at, const char *letters, int64_t *const *fields)
{
    int count = 0;
    for (const char *allowed = letters; apr_isdigit(**at); count++) {
        int64_t number;
        if (!read_number(at, &number) || !**at || !(allowed = strchr(allowed, *(*at)++)))
            return -1;
        *fields[allowed++ - letters] = number;
    }
    return count;
}

static bool read_duration(const char **at, Civil *duration)
{
    *duration = (Civil){0};
    if (read_civil(at, "%Y-%M-%DT%H:%I:%S", duration))
        return true;
    int64_t weeks = 0;
    int count = read_amounts(at, "YMWD", (int64_t *[]){&duration->year, &duration->month, &weeks, &duration->day});
    duration->day += 7 * weeks;
    if (count < 0 || **at != 'T')
        return count > 0;
    ++*at;
    return read_amounts(at, "HMS", (int64_t *[]){&duration->hour, &duration->minute, &duration->second}) > 0;
}

static bool read_part(const char **at, IsoInterval *interval)
{
    Civil civil;
    if (read_civil(at, "%Y-%M-%DT%H:%I:%SZ", &civil) || read_civil(at, "%Y%M%DT%H%I%SZ", &civil)) {
        Moment moment = {seconds_from_civil(&civil), 0, zone_of_offset(0)};
        *(interval->start.zone.kind || interval->has_duration ? &interval->end : &interval->start) = moment;
        return true;
    }
    char first = *(*at)++;
    if (first == 'P')
        return interval->has_duration = read_duration(at, &interval->duration);
    return first == 'R' ? read_number(at, &interval->recurrences) : first && strchr("/ .,\t\n", first);
}

bool iso_interval_read(const String *text, IsoInterval *interval)
{
    *interval = (IsoInterval){0};
    for (const char *at = text->bytes; at < text->bytes + text->length;)
        if (!read_part(&at, interval))
            return false;
    return text->length > 0;
}
