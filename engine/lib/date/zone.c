/* zone.c: zones from text and back, local times, and the default zone. */
#include "lib/date/zone.h"
#include "lib/builtin.h"
#include "lib/date/zone_database.h"
#include <apr_lib.h>
#include <stdlib.h>

typedef struct DefaultZone {
    Zone chosen;     /* by date_default_timezone_set() */
    Zone configured; /* by the setting */
} DefaultZone;

REQUEST_STATE(DefaultZone, default_zone_of)

Zone zone_by_identifier(Vm *vm, const char *name, size_t length)
{
    if (length == 3 && memcmp(name, "UTC", 3) == 0)
        return zone_utc();
    ZoneRecord *record = zone_database_find(vm, name, length);
    const ZoneRules *rules = record ? zone_record_rules(vm, record) : NULL;
    return rules ? (Zone){.kind = ZONE_IDENTIFIER, .rules = rules, .name = record->name} : (Zone){0};
}

/* Reading */

static int32_t leading_number(const char *text, const char *end)
{
    int32_t number = 0;
    while (text < end && apr_isdigit(*text))
        number = number * 10 + *text++ - '0';
    return number;
}

/* `text` is digits and colons, whose count tells the form. */
static bool read_offset(const char *text, const char *end, int32_t *offset)
{
    size_t length = (size_t)(end - text);
    if (length == 0 || length == 7 || length > 8)
        return false;
    int32_t first = leading_number(text, end), hours = first, minutes = 0, seconds = 0;
    const char *colon = length > 2 && text[1] == ':' ? text + 1 : length > 3 && text[2] == ':' ? text + 2 : NULL;
    if (length == 6) {
        hours = first / 10000;
        minutes = first / 100 % 100;
        seconds = first % 100;
    } else if (length > 4 && (text[2] != ':' || (length == 8 && text[5] != ':'))) {
        return false;
    } else if (colon) {
        minutes = leading_number(colon + 1, end);
        seconds = length == 8 ? leading_number(text + 6, end) : 0;
    } else if (length > 2) {
        hours = first / 100;
        minutes = first % 100;
    }
    *offset = hours * SECONDS_PER_HOUR + minutes * SECONDS_PER_MINUTE + seconds;
    return true;
}

static Zone read_signed_offset(const char **text, const char *end)
{
    const char *sign = (*text)++;
    while (*text < end && (apr_isdigit(**text) || **text == ':'))
        ++*text;
    int32_t offset;
    return read_offset(sign + 1, *text, &offset) ? zone_of_offset(*sign == '-' ? -offset : offset) : (Zone){0};
}

static Zone read_name(Vm *vm, const char **text, const char *end)
{
    const char *name = *text;
    while (*text < end && (apr_isalnum(**text) || (**text && strchr("/_-+", **text))))
        ++*text;
    size_t length = (size_t)(*text - name);
    Zone zone = zone_by_abbreviation(name, length);
    return zone.kind && !(length == 3 && memcmp(name, "UTC", 3) == 0) ? zone : zone_by_identifier(vm, name, length);
}

Zone zone_read(Vm *vm, const char **text, const char *end)
{
    while (*text < end && (**text == ' ' || **text == '\t' || **text == '('))
        ++*text;
    if (end - *text > 3 && (memcmp(*text, "GMT+", 4) == 0 || memcmp(*text, "GMT-", 4) == 0))
        *text += 3;
    Zone zone =
        *text < end && (**text == '+' || **text == '-') ? read_signed_offset(text, end) : read_name(vm, text, end);
    while (*text < end && **text == ')')
        ++*text;
    return zone;
}

/* Writing */

void offset_append(Buffer *buffer, int32_t offset, const char *separator)
{
    int hours = abs(offset) / SECONDS_PER_HOUR, minutes = abs(offset) / SECONDS_PER_MINUTE % 60;

    buffer_append_byte(buffer, offset < 0 ? '-' : '+');
    if (hours < 10)
        buffer_append_byte(buffer, '0');
    buffer_append_int(buffer, hours);
    buffer_append_text(buffer, separator);
    buffer_append(buffer, (char[]){(char)('0' + minutes / 10), (char)('0' + minutes % 10)}, 2);
}

void zone_append_name(Buffer *buffer, const Zone *zone)
{
    if (zone->kind != ZONE_OFFSET) {
        buffer_append_text(buffer, zone->kind == ZONE_IDENTIFIER ? zone->name : zone->fixed.abbreviation);
        return;
    }
    offset_append(buffer, zone->fixed.offset, ":");
    if (zone->fixed.offset % 60)
        buffer_append_format(buffer, ":%02d", abs(zone->fixed.offset) % 60);
}

/* Local times */

int64_t zone_resolve(const Zone *zone, int64_t local, const Observance *preferred)
{
    const Observance *before = zone_at(zone, wrapping_subtract(local, SECONDS_PER_DAY));
    const Observance *after = zone_at(zone, wrapping_add(local, SECONDS_PER_DAY));
    int64_t first = wrapping_subtract(local, before->offset), second = wrapping_subtract(local, after->offset);
    if (first == second || zone_at(zone, second)->offset != after->offset)
        return first;
    if (zone_at(zone, first)->offset != before->offset)
        return second;
    if (preferred && before->is_daylight != after->is_daylight)
        return preferred->is_daylight == before->is_daylight ? first : second;
    /* PHP takes the offset that holds when UTC shows this time. */
    return zone_at(zone, local)->offset == before->offset ? first : second;
}

/* The default */

static bool change_default_zone(Vm *vm, const String *value, bool at_run_time)
{
    DefaultZone *state = default_zone_of(vm);
    Zone zone = zone_by_identifier(vm, value->bytes, value->length);
    if (!zone.kind) {
        raise_warning(vm, "%s: Invalid date.timezone value '%s', using '%s' instead",
                      at_run_time ? "ini_set()" : "PHP Startup", value->bytes,
                      state->configured.kind ? state->configured.name : "UTC");
        return false;
    }
    state->configured = zone;
    return true;
}

SETTING(date_timezone, "date.timezone", "UTC", SETTING_ALL, change_default_zone);

Zone zone_default(Vm *vm)
{
    const DefaultZone *state = default_zone_of(vm);
    return state->chosen.kind ? state->chosen : state->configured.kind ? state->configured : zone_utc();
}

BUILTIN(date_default_timezone_set, "string $timezoneId: bool")
{
    Zone zone = zone_by_identifier(vm, args[0].string->bytes, args[0].string->length);
    if (zone.kind)
        default_zone_of(vm)->chosen = zone;
    else
        builtin_error(vm, E_NOTICE, "Timezone ID '%s' is invalid", args[0].string->bytes);
    return give(result, value_bool(zone.kind));
}

BUILTIN(date_default_timezone_get, ": string")
{
    return give(result, value_text(vm, zone_default(vm).name));
}
