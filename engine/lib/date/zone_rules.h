/* zone_rules.h: the history and the future of one time zone, from a TZif file (RFC 8536). */
#pragma once
#include "lib/date/calendar.h"
#include <apr_pools.h>

#define ABBREVIATION_SIZE 12

/* A stretch of time with one offset. */
typedef struct Observance {
    int32_t offset; /* seconds ahead of UTC, with daylight saving */
    bool is_daylight;
    char abbreviation[ABBREVIATION_SIZE];
} Observance;

/* When the clocks change each year, in the terms of a POSIX TZ string. */
typedef struct YearlyChange {
    char form; /* 'M' for a month's weekday, 'J' for a day from 1 that skips February 29th, or 0 for one from 0 */
    int month, week, day;
    int32_t time;
} YearlyChange;

typedef struct ZoneRules {
    const int64_t *times;           /* of the transitions, ascending */
    const uint8_t *time_observance; /* what each leads to */
    const Observance *observances;  /* the first holds before any transition */
    uint32_t time_count, observance_count;
    bool has_yearly_changes; /* after the last transition */
    Observance standard, daylight;
    YearlyChange to_daylight, to_standard;
} ZoneRules;

extern const ZoneRules utc_rules;

/* Returns NULL if the file is malformed. A NUL follows its bytes. */
const ZoneRules *zone_rules_read(apr_pool_t *pool, const char *file, size_t size);

const Observance *zone_rules_at(const ZoneRules *rules, int64_t timestamp);

/* Finds the first transition after `timestamp`. Returns false if there is none. */
bool zone_rules_next(const ZoneRules *rules, int64_t timestamp, int64_t *next);
