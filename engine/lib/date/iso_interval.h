/* iso_interval.h: ISO 8601's durations and repeating intervals, such as R4/2012-07-01T00:00:00Z/P7D. */
#pragma once
#include "lib/date/moment.h"

typedef struct IsoInterval {
    Moment start, end; /* with ZONE_NONE if absent */
    bool has_duration;
    Civil duration;
    int64_t recurrences;
} IsoInterval;

/* Returns false if the text is malformed. */
bool iso_interval_read(const String *text, IsoInterval *interval);
