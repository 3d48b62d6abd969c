/* zone_rules.c: reading a TZif file, and finding the offset at a time. */
#include "lib/date/zone_rules.h"
#include <apr_lib.h>
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER_SIZE 44
#define OBSERVANCE_SIZE 6

const ZoneRules utc_rules = {.observances = &(const Observance){.abbreviation = "UTC"}, .observance_count = 1};

/* The footer */

static void read_abbreviation(const char **text, Observance *observance)
{
    bool is_quoted = **text == '<';
    const char *start = *text + is_quoted, *end = start;
    while (is_quoted ? *end && *end != '>' : apr_isalpha(*end))
        end++;
    snprintf(observance->abbreviation, sizeof observance->abbreviation, "%.*s", (int)(end - start), start);
    *text = end + (*end == '>');
}

static int read_small_number(const char **text)
{
    int number = 0;
    for (int digits = 0; digits < 3 && apr_isdigit(**text); digits++)
        number = number * 10 + *(*text)++ - '0';
    return number;
}

static bool skip(const char **text, char byte)
{
    return **text == byte && ++*text;
}

static int32_t read_duration(const char **text)
{
    int sign = skip(text, '-') ? -1 : 1;
    skip(text, '+');
    int32_t seconds = read_small_number(text) * SECONDS_PER_HOUR;
    for (int32_t unit = SECONDS_PER_MINUTE; skip(text, ':'); unit = 1)
        seconds += read_small_number(text) * unit;
    return sign * seconds;
}

static YearlyChange read_change(const char **text)
{
    YearlyChange change = {.form = skip(text, 'M') ? 'M' : skip(text, 'J') ? 'J' : 0};
    if (change.form == 'M') {
        change.month = read_small_number(text);
        skip(text, '.');
        change.week = read_small_number(text);
        skip(text, '.');
    }
    change.day = read_small_number(text);
    change.time = skip(text, '/') ? read_duration(text) : 2 * SECONDS_PER_HOUR;
    return change;
}

static void read_footer(ZoneRules *rules, const char *text)
{
    read_abbreviation(&text, &rules->standard);
    rules->standard.offset = -read_duration(&text);
    read_abbreviation(&text, &rules->daylight);
    rules->daylight.is_daylight = true;
    rules->daylight.offset = *text == ',' ? rules->standard.offset + SECONDS_PER_HOUR : -read_duration(&text);
    if (!skip(&text, ','))
        return;
    rules->to_daylight = read_change(&text);
    rules->has_yearly_changes = skip(&text, ',');
    rules->to_standard = read_change(&text);
}

/* The file */

typedef struct Counts {
    size_t universal, standard, leap, time, observance, text;
} Counts;

static uint32_t read_32(const char *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return be32toh(number);
}

/* Returns the size of a header and its block, or 0 if they are not all there. */
static size_t read_header(const char *bytes, size_t size, size_t time_size, Counts *counts)
{
    if (size < HEADER_SIZE || memcmp(bytes, "TZif", 4) != 0)
        return 0;
    *counts = (Counts){read_32(bytes + 20), read_32(bytes + 24), read_32(bytes + 28),
                       read_32(bytes + 32), read_32(bytes + 36), read_32(bytes + 40)};
    size_t total = HEADER_SIZE + counts->time * (time_size + 1) + counts->observance * OBSERVANCE_SIZE + counts->text +
                   counts->leap * (time_size + 4) + counts->standard + counts->universal;
    return total <= size && counts->observance ? total : 0;
}

const ZoneRules *zone_rules_read(apr_pool_t *pool, const char *file, size_t size)
{
    Counts counts;
    size_t skipped = read_header(file, size, 4, &counts);
    size_t length = skipped ? read_header(file + skipped, size - skipped, 8, &counts) : 0;
    if (!length)
        return NULL;

    const char *at = file + skipped + HEADER_SIZE;
    int64_t *times = apr_palloc(pool, counts.time * sizeof *times);
    for (size_t i = 0; i < counts.time; i++, at += 8)
        times[i] = (int64_t)((uint64_t)read_32(at) << 32 | read_32(at + 4));
    uint8_t *time_observance = apr_palloc(pool, counts.time);
    for (size_t i = 0; i < counts.time; i++)
        if ((time_observance[i] = (uint8_t)*at++) >= counts.observance)
            return NULL;
    const char *text = at + counts.observance * OBSERVANCE_SIZE;
    Observance *observances = apr_palloc(pool, counts.observance * sizeof *observances);
    for (size_t i = 0; i < counts.observance; i++, at += OBSERVANCE_SIZE) {
        if ((uint8_t)at[5] >= counts.text)
            return NULL;
        observances[i] = (Observance){.offset = (int32_t)read_32(at), .is_daylight = at[4]};
        snprintf(observances[i].abbreviation, ABBREVIATION_SIZE, "%s", text + (uint8_t)at[5]);
    }

    ZoneRules *rules = apr_palloc(pool, sizeof *rules);
    *rules = (ZoneRules){times, time_observance, observances, counts.time, .observance_count = counts.observance};
    if (skipped + length < size)
        read_footer(rules, file + skipped + length + 1);
    return rules;
}

/* Looking up */

static int64_t change_time(const YearlyChange *change, int64_t year, const Observance *before)
{
    Civil date = {.year = year, .month = 1, .day = change->day + 1, .second = change->time - before->offset};
    if (change->form == 'J') {
        date.day = change->day + (year_is_leap(year) && change->day >= 60);
    } else if (change->form == 'M') {
        date.month = change->month;
        date.day = 1;
        date.day += floor_modulo(change->day - (int)civil_weekday(&date), 7) + 7 * (change->week - 1);
        if (date.day > month_length(year, date.month))
            date.day -= 7;
    }
    return seconds_from_civil(&date);
}

/* How many transitions are at or before the time. */
static uint32_t transitions_until(const ZoneRules *rules, int64_t timestamp)
{
    uint32_t low = 0, high = rules->time_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (rules->times[middle] <= timestamp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Observance *zone_rules_at(const ZoneRules *rules, int64_t timestamp)
{
    uint32_t count = transitions_until(rules, timestamp);
    if (count < rules->time_count || !rules->has_yearly_changes)
        return &rules->observances[count ? rules->time_observance[count - 1] : 0];

    int64_t year = civil_from_timestamp(timestamp, rules->standard.offset).year;
    int64_t start = change_time(&rules->to_daylight, year, &rules->standard);
    int64_t end = change_time(&rules->to_standard, year, &rules->daylight);
    bool is_daylight = start < end ? timestamp >= start && timestamp < end : timestamp >= start || timestamp < end;
    return is_daylight ? &rules->daylight : &rules->standard;
}

bool zone_rules_next(const ZoneRules *rules, int64_t timestamp, int64_t *next)
{
    uint32_t count = transitions_until(rules, timestamp);
    *next = count < rules->time_count ? rules->times[count] : INT64_MAX;
    if (count < rules->time_count || !rules->has_yearly_changes)
        return count < rules->time_count;

    int64_t this_year = civil_from_timestamp(timestamp, rules->standard.offset).year;
    for (int64_t year = this_year; year <= this_year + 1; year++) {
        int64_t changes[] = {change_time(&rules->to_daylight, year, &rules->standard),
                             change_time(&rules->to_standard, year, &rules->daylight)};
        for (size_t i = 0; i < COUNT_OF(changes); i++)
            if (changes[i] > timestamp && changes[i] < *next)
                *next = changes[i];
    }
    return *next != INT64_MAX;
}
