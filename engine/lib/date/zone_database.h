/* zone_database.h: the system's time zones. A Vm reads each file when it is first needed, and keeps it. */
#pragma once
#include "lib/date/zone_rules.h"
#include "value/string.h"

typedef struct ZoneRecord {
    const char *name;
    const ZoneRules *rules; /* see zone_record_rules() */
    char country[3];        /* "??" for a zone that zone.tab leaves out, which is one for backward compatibility */
    double latitude, longitude;
    const char *comments;
} ZoneRecord;

/* Finds a zone by its name in any case, or returns NULL. */
ZoneRecord *zone_database_find(Vm *vm, const char *name, size_t length);

/* Returns all of them, in order of name. */
ZoneRecord *zone_database_list(Vm *vm, size_t *count);

/* Returns NULL if the zone's file is missing or malformed. */
const ZoneRules *zone_record_rules(Vm *vm, ZoneRecord *record);

/* Such as "2025.2". */
const char *zone_database_version(Vm *vm);
