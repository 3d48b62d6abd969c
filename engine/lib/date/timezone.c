/* timezone.c: DateTimeZone and the timezone_ functions. */
#include "lib/date/objects.h"
#include "lib/date/zone_database.h"
#include <stdlib.h>

#define OFFSET_LIMIT (100 * SECONDS_PER_HOUR)

enum {
    GROUP_UTC = 1024,
    GROUP_ALL_WITH_BC = 4095,
    GROUP_PER_COUNTRY = 4096,
};

/* In the order of their bits. */
static const char *const group_prefixes[] = {"Africa/",   "America/",   "Antarctica/", "Arctic/", "Asia/",
                                             "Atlantic/", "Australia/", "Europe/",     "Indian/", "Pacific/"};

static bool is_constructed(const Object *object)
{
    return NATIVE(Zone, object)->kind != ZONE_NONE;
}

const Zone *zone_of(Vm *vm, Object *object)
{
    return is_constructed(object) || throw_unconstructed(vm, object->class) ? NATIVE(Zone, object) : NULL;
}

bool give_zone(Vm *vm, Value *result, const Zone *zone)
{
    Object *object = object_new(vm, CLASS(DateTimeZone));
    if (object)
        *NATIVE(Zone, object) = *zone;
    return object && give(result, value_object(object));
}

/* Returns what is wrong with the name, or NULL. */
static const char *read_zone(Vm *vm, const String *name, Zone *result)
{
    const char *text = name->bytes, *end = text + name->length;
    Zone zone = zone_read(vm, &text, end);
    if (abs(zone.fixed.offset) >= OFFSET_LIMIT)
        return "Timezone offset is out of range";
    if (!zone.kind || text != end)
        return "Unknown or bad timezone";
    *result = zone;
    return NULL;
}

static Value zone_name(Vm *vm, const Zone *zone)
{
    Buffer name = buffer_new(vm);
    zone_append_name(&name, zone);
    return value_string(buffer_finish(&name));
}

/* Fields and handlers */

void zone_add_fields(Vm *vm, Array **fields, const Zone *zone)
{
    array_set_text(vm, fields, "timezone_type", value_int(zone->kind));
    array_set_text(vm, fields, "timezone", zone_name(vm, zone));
}

static void add_fields(Vm *vm, Object *object, Array **fields)
{
    zone_add_fields(vm, fields, NATIVE(Zone, object));
}

static bool restore_fields(Vm *vm, Object *object, const Array *fields)
{
    const Value *kind = array_find_text(fields, "timezone_type"), *name = array_find_text(fields, "timezone");
    return kind && value_is_int(kind) && kind->integer >= ZONE_OFFSET && kind->integer <= ZONE_IDENTIFIER && name &&
           value_is_string(name) && !read_zone(vm, name->string, NATIVE(Zone, object));
}

static const char *const field_names[] = {"timezone_type", "timezone", NULL};
static const Fields fields = {"DateTimeZone", field_names, is_constructed, add_fields, restore_fields};

static Array *list_properties(Vm *vm, Object *object, Purpose purpose)
{
    return purpose == PURPOSE_VARIABLES ? object_standard_properties(vm, object, purpose)
                                        : fields_with_properties(vm, &fields, object, purpose);
}

static bool copy_native(UNUSED Vm *vm, Object *copy, Object *original)
{
    *NATIVE(Zone, copy) = *NATIVE(Zone, original);
    return true;
}

static int compare(Vm *vm, const Value *left, const Value *right)
{
    if (!value_is_a(left, CLASS(DateTimeZone)) || !value_is_a(right, CLASS(DateTimeZone)))
        return object_compare_standard(vm, left, right);
    const Zone *one = NATIVE(Zone, left->object), *other = NATIVE(Zone, right->object);
    if (!one->kind || !other->kind)
        throw_exception(vm, CLASS(DateObjectError), 0, "Trying to compare uninitialized DateTimeZone objects");
    else if (one->kind != other->kind)
        throw_exception(vm, CLASS(DateException), 0, "Cannot compare two different kinds of DateTimeZone objects");
    else if (one->kind == ZONE_IDENTIFIER)
        return strcmp(one->name, other->name) != 0;
    else
        return one->fixed.offset != other->fixed.offset || strcmp(one->fixed.abbreviation, other->fixed.abbreviation);
    return 1;
}

static const ObjectHandlers handlers = {.clone = copy_native, .compare = compare, .properties = list_properties};

BUILTIN_CLASS(DateTimeZone,
              "class DateTimeZone {"
              "const int AFRICA = 1, AMERICA = 2, ANTARCTICA = 4, ARCTIC = 8, ASIA = 16, ATLANTIC = 32, AUSTRALIA = 64,"
              " EUROPE = 128, INDIAN = 256, PACIFIC = 512, UTC = 1024, ALL = 2047, ALL_WITH_BC = 4095,"
              " PER_COUNTRY = 4096; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(Zone));

/* One zone */

METHOD(DateTimeZone, __construct, "public", "string $timezone")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    const char *fault = read_zone(vm, args[0].string, NATIVE(Zone, self));
    return !fault || throw_exception(vm, CLASS(DateInvalidTimeZoneException), 0, "DateTimeZone::__construct(): %s (%s)",
                                     fault, args[0].string->bytes);
}

BUILTIN(timezone_open, "string $timezone: DateTimeZone|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    Zone zone;
    const char *fault = read_zone(vm, args[0].string, &zone);
    if (!fault)
        return give_zone(vm, result, &zone);
    builtin_warning(vm, "%s (%s)", fault, args[0].string->bytes);
    return give(result, value_bool(false));
}

METHOD(DateTimeZone, getName, "#[Tentative] public", ": string")
{
    const Zone *zone = zone_of(vm, self);
    return zone && give(result, zone_name(vm, zone));
}

METHOD(DateTimeZone, getOffset, "#[Tentative] public", "DateTimeInterface $datetime: int")
{
    const Zone *zone = zone_of(vm, self);
    const Moment *moment = zone ? moment_of(vm, args[0].object) : NULL;
    return moment && give(result, value_int(zone_at(zone, moment->timestamp)->offset));
}

static Value describe_transition(Vm *vm, const Zone *zone, int64_t timestamp)
{
    const Observance *observance = zone_at(zone, timestamp);
    Array *entry = array_new_hash(vm, 5);
    array_set_text(vm, &entry, "ts", value_int(timestamp));
    array_set_text(vm, &entry, "time",
                   moment_formatted(vm, &(Moment){.timestamp = timestamp}, LITERAL("x-m-d\\TH:i:sP")));
    array_set_text(vm, &entry, "offset", value_int(observance->offset));
    array_set_text(vm, &entry, "isdst", value_bool(observance->is_daylight));
    array_set_text(vm, &entry, "abbr", value_text(vm, observance->abbreviation));
    return value_array(entry);
}

#define TRANSITIONS_SIGNATURE "int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647: array|false"

METHOD(DateTimeZone, getTransitions, "#[Tentative] public", TRANSITIONS_SIGNATURE)
{
    const Zone *zone = zone_of(vm, self);
    if (!zone || zone->kind != ZONE_IDENTIFIER)
        return zone && give(result, value_bool(false));
    Array *list = array_new(vm, 0);
    int64_t time = args[0].integer;
    do
        array_push(vm, list, describe_transition(vm, zone, time));
    while (zone_rules_next(zone->rules, time, &time) && time < args[1].integer);
    return give(result, value_array(list));
}

METHOD(DateTimeZone, getLocation, "#[Tentative] public", ": array|false")
{
    const Zone *zone = zone_of(vm, self);
    const ZoneRecord *record = zone && zone->name ? zone_database_find(vm, zone->name, strlen(zone->name)) : NULL;
    if (!record)
        return zone && give(result, value_bool(false));
    Array *location = array_new_hash(vm, 4);
    array_set_text(vm, &location, "country_code", value_text(vm, record->country));
    array_set_text(vm, &location, "latitude", value_float(record->latitude));
    array_set_text(vm, &location, "longitude", value_float(record->longitude));
    array_set_text(vm, &location, "comments", value_text(vm, record->comments));
    return give(result, value_array(location));
}

PROCEDURAL(timezone_name_get, method_DateTimeZone_getName, "DateTimeZone $object: string")
PROCEDURAL(timezone_offset_get, method_DateTimeZone_getOffset, "DateTimeZone $object, DateTimeInterface $datetime: int")
PROCEDURAL(timezone_transitions_get, method_DateTimeZone_getTransitions, "DateTimeZone $object, " TRANSITIONS_SIGNATURE)
PROCEDURAL(timezone_location_get, method_DateTimeZone_getLocation, "DateTimeZone $object: array|false")

/* All zones */

BUILTIN(timezone_abbreviations_list, ": array")
{
    return give(result, value_array(abbreviations_list(vm)));
}

BUILTIN(timezone_name_from_abbr, "string $abbr, int $utcOffset = -1, int $isDST = -1: string|false")
{
    const char *name = abbreviation_zone_name(vm, args[0].string, args[1].integer, args[2].integer);
    return give(result, name ? value_text(vm, name) : value_bool(false));
}

BUILTIN(timezone_version_get, ": string")
{
    return give(result, value_text(vm, zone_database_version(vm)));
}

static bool is_in_groups(const ZoneRecord *record, int64_t groups)
{
    if (groups == GROUP_ALL_WITH_BC || strcmp(record->name, "UTC") == 0)
        return groups & GROUP_UTC;
    for (size_t i = 0; i < COUNT_OF(group_prefixes); i++)
        if (groups >> i & 1 && strncmp(record->name, group_prefixes[i], strlen(group_prefixes[i])) == 0)
            return record->country[0] != '?';
    return false;
}

#define IDENTIFIERS_SIGNATURE "int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null: array"

BUILTIN(timezone_identifiers_list, IDENTIFIERS_SIGNATURE)
{
    int64_t groups = args[0].integer;
    if (groups == GROUP_PER_COUNTRY && (!value_is_string(&args[1]) || args[1].string->length != 2))
        return throw_argument_value(vm, 2,
                                    "must be a two-letter ISO 3166-1 compatible country code when argument #1 "
                                    "($timezoneGroup) is DateTimeZone::PER_COUNTRY");
    size_t count;
    const ZoneRecord *records = zone_database_list(vm, &count);
    Array *list = array_new(vm, 0);
    for (const ZoneRecord *record = records; record < records + count; record++)
        if (groups == GROUP_PER_COUNTRY ? string_is_ignoring_case(args[1].string, record->country)
                                        : is_in_groups(record, groups))
            array_push(vm, list, value_text(vm, record->name));
    return give(result, value_array(list));
}

METHOD_ALIAS(DateTimeZone, listAbbreviations, builtin_timezone_abbreviations_list, "#[Tentative] public static",
             ": array");
METHOD_ALIAS(DateTimeZone, listIdentifiers, builtin_timezone_identifiers_list, "#[Tentative] public static",
             IDENTIFIERS_SIGNATURE);
SERIALIZATION_METHODS(DateTimeZone, fields)
