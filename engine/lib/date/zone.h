/* zone.h: the three things that PHP accepts as a time zone, and the request's default one. */
#pragma once
#include "lib/date/zone_rules.h"
#include "value/array.h"

/* The values are those of `timezone_type`. */
typedef enum ZoneKind {
    ZONE_NONE,
    ZONE_OFFSET,       /* +02:00 */
    ZONE_ABBREVIATION, /* CEST */
    ZONE_IDENTIFIER,   /* Europe/Paris */
} ZoneKind;

/* It owns nothing, and is valid for the request. */
typedef struct Zone {
    ZoneKind kind;
    Observance fixed;       /* for an offset or an abbreviation */
    const ZoneRules *rules; /* for an identifier */
    const char *name;       /* likewise */
} Zone;

static inline Zone zone_of_offset(int32_t offset)
{
    return (Zone){.kind = ZONE_OFFSET, .fixed.offset = offset};
}

static inline Zone zone_utc(void)
{
    return (Zone){.kind = ZONE_IDENTIFIER, .rules = &utc_rules, .name = "UTC"};
}

static inline const Observance *zone_at(const Zone *zone, int64_t timestamp)
{
    return zone->kind == ZONE_IDENTIFIER ? zone_rules_at(zone->rules, timestamp) : &zone->fixed;
}

/* These give ZONE_NONE for what they do not know. */
Zone zone_by_identifier(Vm *vm, const char *name, size_t length);

/* Reads a zone of any kind, perhaps in parentheses, and advances `*text` past it. */
Zone zone_read(Vm *vm, const char **text, const char *end);

Zone zone_default(Vm *vm);

void zone_append_name(Buffer *buffer, const Zone *zone);

/* Appends a sign, hours and minutes. */
void offset_append(Buffer *buffer, int32_t offset, const char *separator);

/* The timestamp at which the zone's clocks show `local` seconds since 1970. A time that was skipped is moved forward.
 * Of one that was repeated, the occurrence is chosen that is like `preferred`, unless that is NULL. */
int64_t zone_resolve(const Zone *zone, int64_t local, const Observance *preferred);

/* abbreviations.c */

Zone zone_by_abbreviation(const char *name, size_t length);

/* What timezone_abbreviations_list() returns, owned. */
Array *abbreviations_list(Vm *vm);

/* What timezone_name_from_abbr() returns, or NULL. */
const char *abbreviation_zone_name(Vm *vm, const String *name, int64_t offset, int64_t is_daylight);
