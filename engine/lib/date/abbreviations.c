/* abbreviations.c: names such as CEST. Many have meant several things; the tables say which one PHP takes. */
#include "lib/date/zone.h"
#include "lib/date/zone_database.h"
#include <apr_lib.h>

typedef struct Meaning {
    char name[6]; /* in lowercase */
    bool is_daylight;
    int32_t offset;
    const char *zone; /* NULL for a military letter */
} Meaning;

static const Meaning meanings[] = {
    {"acdt", true, 37800, "Australia/Adelaide"},
    {"acst", false, 34200, "Australia/Adelaide"},
    {"addt", true, -7200, "America/Goose_Bay"},
    {"adt", true, -10800, "America/Halifax"},
    {"aedt", true, 39600, "Australia/Melbourne"},
    {"aest", false, 36000, "Australia/Melbourne"},
    {"ahdt", true, -32400, "America/Anchorage"},
    {"ahst", false, -36000, "America/Anchorage"},
    {"akdt", true, -28800, "America/Anchorage"},
    {"akst", false, -32400, "America/Anchorage"},
    {"amt", false, -13840, "America/Asuncion"},
    {"apt", true, -10800, "America/Halifax"},
    {"ast", false, -14400, "America/Anguilla"},
    {"awdt", true, 32400, "Australia/Perth"},
    {"awst", false, 28800, "Australia/Perth"},
    {"awt", true, -10800, "America/Halifax"},
    {"bdst", true, 7200, "Europe/London"},
    {"bdt", true, -36000, "America/Adak"},
    {"bmt", false, -14309, "America/Barbados"},
    {"bst", true, 3600, "Europe/London"},
    {"cast", false, 34200, "Australia/Adelaide"},
    {"cat", false, 7200, "Africa/Khartoum"},
    {"cddt", true, -14400, "America/Rankin_Inlet"},
    {"cdt", true, -18000, "America/Chicago"},
    {"cemt", true, 10800, "Europe/Berlin"},
    {"cest", true, 7200, "Europe/Berlin"},
    {"cet", false, 3600, "Europe/Berlin"},
    {"cmt", false, -15408, "America/Argentina/Buenos_Aires"},
    {"cpt", true, -18000, "America/Chicago"},
    {"cst", false, -21600, "America/Chicago"},
    {"cwt", true, -18000, "America/Chicago"},
    {"chst", false, 36000, "Pacific/Guam"},
    {"dmt", false, -1521, "Europe/Dublin"},
    {"eat", false, 10800, "Africa/Addis_Ababa"},
    {"eddt", true, -10800, "America/Iqaluit"},
    {"edt", true, -14400, "America/New_York"},
    {"eest", true, 10800, "Europe/Helsinki"},
    {"eet", false, 7200, "Europe/Helsinki"},
    {"emt", false, -26248, "Chile/EasterIsland"},
    {"ept", true, -14400, "America/New_York"},
    {"est", false, -18000, "America/New_York"},
    {"ewt", true, -14400, "America/New_York"},
    {"ffmt", false, -14660, "America/Martinique"},
    {"fmt", false, -4056, "Atlantic/Madeira"},
    {"gdt", true, 39600, "Pacific/Guam"},
    {"gmt", false, 0, "Africa/Abidjan"},
    {"gst", false, 36000, "Pacific/Guam"},
    {"hdt", true, -34200, "Pacific/Honolulu"},
    {"hkst", true, 32400, "Asia/Hong_Kong"},
    {"hkt", false, 28800, "Asia/Hong_Kong"},
    {"hmt", false, -19776, "America/Havana"},
    {"hpt", true, -34200, "Pacific/Honolulu"},
    {"hst", false, -36000, "Pacific/Honolulu"},
    {"hwt", true, -34200, "Pacific/Honolulu"},
    {"iddt", true, 14400, "Asia/Jerusalem"},
    {"idt", true, 10800, "Asia/Jerusalem"},
    {"imt", false, 25025, "Asia/Irkutsk"},
    {"ist", false, 7200, "Asia/Jerusalem"},
    {"jdt", true, 36000, "Asia/Tokyo"},
    {"jmt", false, 8440, "Asia/Jerusalem"},
    {"jst", false, 32400, "Asia/Tokyo"},
    {"kdt", true, 36000, "Asia/Seoul"},
    {"kmt", false, 5736, "Europe/Vilnius"},
    {"kst", false, 30600, "Asia/Seoul"},
    {"lst", true, 9394, "Europe/Riga"},
    {"mddt", true, -18000, "America/Cambridge_Bay"},
    {"mdst", true, 16279, "Europe/Moscow"},
    {"mdt", true, -21600, "America/Denver"},
    {"mest", true, 7200, "MET"},
    {"met", false, 3600, "MET"},
    {"mmt", false, 9017, "Europe/Moscow"},
    {"mpt", true, -21600, "America/Denver"},
    {"msd", true, 14400, "Europe/Moscow"},
    {"msk", false, 10800, "Europe/Moscow"},
    {"mst", false, -25200, "America/Denver"},
    {"mwt", true, -21600, "America/Denver"},
    {"nddt", true, -5400, "America/St_Johns"},
    {"ndt", true, -9052, "America/St_Johns"},
    {"npt", true, -9000, "America/St_Johns"},
    {"nst", false, -12600, "America/St_Johns"},
    {"nwt", true, -9000, "America/St_Johns"},
    {"nzdt", true, 46800, "Pacific/Auckland"},
    {"nzmt", false, 41400, "Pacific/Auckland"},
    {"nzst", false, 43200, "Pacific/Auckland"},
    {"pddt", true, -21600, "America/Inuvik"},
    {"pdt", true, -25200, "America/Los_Angeles"},
    {"pkst", true, 21600, "Asia/Karachi"},
    {"pkt", false, 18000, "Asia/Karachi"},
    {"plmt", false, 25590, "Asia/Ho_Chi_Minh"},
    {"pmt", false, -13236, "America/Paramaribo"},
    {"ppmt", false, -17340, "America/Port-au-Prince"},
    {"ppt", true, -25200, "America/Los_Angeles"},
    {"pst", false, -28800, "America/Los_Angeles"},
    {"pwt", true, -25200, "America/Los_Angeles"},
    {"qmt", false, -18840, "America/Guayaquil"},
    {"rmt", false, 5794, "Europe/Riga"},
    {"sast", false, 7200, "Africa/Johannesburg"},
    {"sdmt", false, -16800, "America/Santo_Domingo"},
    {"sjmt", false, -20173, "America/Costa_Rica"},
    {"smt", false, -13884, "Atlantic/Stanley"},
    {"sst", false, -39600, "Pacific/Samoa"},
    {"tbmt", false, 10751, "Asia/Tbilisi"},
    {"tmt", false, 12344, "Asia/Tehran"},
    {"uct", false, 0, "Etc/UCT"},
    {"utc", false, 0, "Etc/Universal"},
    {"wast", true, 7200, "Africa/Windhoek"},
    {"wat", false, 3600, "Africa/Brazzaville"},
    {"wemt", true, 7200, "Europe/Lisbon"},
    {"west", true, 3600, "Europe/Paris"},
    {"wet", false, 0, "Europe/Paris"},
    {"wib", false, 25200, "Asia/Jakarta"},
    {"wita", false, 28800, "Asia/Makassar"},
    {"wit", false, 32400, "Asia/Jayapura"},
    {"wmt", false, 5040, "Europe/Vilnius"},
    {"yddt", true, -25200, "America/Dawson"},
    {"ydt", true, -28800, "America/Dawson"},
    {"ypt", true, -28800, "America/Dawson"},
    {"yst", false, -32400, "America/Anchorage"},
    {"ywt", true, -28800, "America/Dawson"},
    {"a", false, 3600, NULL},
    {"b", false, 7200, NULL},
    {"c", false, 10800, NULL},
    {"d", false, 14400, NULL},
    {"e", false, 18000, NULL},
    {"f", false, 21600, NULL},
    {"g", false, 25200, NULL},
    {"h", false, 28800, NULL},
    {"i", false, 32400, NULL},
    {"k", false, 36000, NULL},
    {"l", false, 39600, NULL},
    {"m", false, 43200, NULL},
    {"n", false, -3600, NULL},
    {"o", false, -7200, NULL},
    {"p", false, -10800, NULL},
    {"q", false, -14400, NULL},
    {"r", false, -18000, NULL},
    {"s", false, -21600, NULL},
    {"t", false, -25200, NULL},
    {"u", false, -28800, NULL},
    {"v", false, -32400, NULL},
    {"w", false, -36000, NULL},
    {"x", false, -39600, NULL},
    {"y", false, -43200, NULL},
    {"z", false, 0, NULL},
};

/* The zones that stand for a bare offset. */
static const Meaning representatives[] = {
    {"", false, -39600, "Pacific/Apia"},       {"", false, -36000, "Pacific/Honolulu"},
    {"", false, -32400, "America/Anchorage"},  {"", false, -28800, "America/Los_Angeles"},
    {"", false, -25200, "America/Denver"},     {"", false, -21600, "America/Chicago"},
    {"", false, -18000, "America/New_York"},   {"", false, -16200, "America/Caracas"},
    {"", false, -14400, "America/Halifax"},    {"", false, -10800, "America/Sao_Paulo"},
    {"", false, -3600, "Atlantic/Azores"},     {"", false, 0, "Europe/London"},
    {"", false, 3600, "Europe/Paris"},         {"", false, 7200, "Europe/Helsinki"},
    {"", false, 10800, "Europe/Moscow"},       {"", false, 14400, "Asia/Dubai"},
    {"", false, 18000, "Asia/Karachi"},        {"", false, 19800, "Asia/Kolkata"},
    {"", false, 20700, "Asia/Katmandu"},       {"", false, 25200, "Asia/Krasnoyarsk"},
    {"", false, 28800, "Asia/Shanghai"},       {"", false, 32400, "Asia/Tokyo"},
    {"", false, 36000, "Australia/Melbourne"}, {"", false, 43200, "Pacific/Auckland"},
    {"", true, -28800, "America/Anchorage"},   {"", true, -25200, "America/Los_Angeles"},
    {"", true, -21600, "America/Denver"},      {"", true, -18000, "America/Chicago"},
    {"", true, -14400, "America/New_York"},    {"", true, -10800, "America/Halifax"},
    {"", true, -7200, "America/Sao_Paulo"},    {"", true, 0, "Atlantic/Azores"},
    {"", true, 3600, "Europe/London"},         {"", true, 7200, "Europe/Paris"},
    {"", true, 10800, "Europe/Helsinki"},      {"", true, 14400, "Europe/Moscow"},
    {"", true, 21600, "Asia/Yekaterinburg"},   {"", true, 25200, "Asia/Novosibirsk"},
    {"", true, 28800, "Asia/Krasnoyarsk"},     {"", true, 37800, "Australia/Adelaide"},
    {"", true, 39600, "Australia/Melbourne"},  {"", true, 46800, "Pacific/Auckland"},
};

static bool is_named(const Meaning *meaning, const char *name, size_t length)
{
    return length && (*name | 0x20) == meaning->name[0] &&
           bytes_compare_ignoring_case(meaning->name, strlen(meaning->name), name, length) == 0;
}

static const Meaning *find_meaning(const char *name, size_t length)
{
    for (size_t i = 0; length < sizeof meanings->name && i < COUNT_OF(meanings); i++)
        if (is_named(&meanings[i], name, length))
            return &meanings[i];
    return NULL;
}

Zone zone_by_abbreviation(const char *name, size_t length)
{
    const Meaning *meaning = find_meaning(name, length);
    if (!meaning)
        return (Zone){0};
    Zone zone = {.kind = ZONE_ABBREVIATION, .fixed = {.offset = meaning->offset, .is_daylight = meaning->is_daylight}};
    for (size_t i = 0; i < length; i++)
        zone.fixed.abbreviation[i] = (char)apr_toupper(name[i]);
    return zone;
}

/* Whether a zone has used the abbreviation in a way that `visit` accepts. Each different use is visited once. */
typedef bool UseVisitor(Vm *vm, const Meaning *use, void *data);

static bool is_first_of_its_kind(const Observance *observances, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++)
        if (observances[i].offset == observances[index].offset &&
            strcmp(observances[i].abbreviation, observances[index].abbreviation) == 0)
            return false;
    return true;
}

/* Returns the name of the zone whose use `visit` accepted, or NULL. The usual meaning goes first. */
static const char *visit_uses(Vm *vm, const Meaning *usual, UseVisitor *visit, void *data)
{
    if (visit(vm, usual, data))
        return usual->zone;
    size_t count;
    ZoneRecord *records = zone_database_list(vm, &count);
    for (ZoneRecord *record = records; usual->zone && record < records + count; record++) {
        /* Old names such as US/Alaska, Portugal and Etc/GMT0, which a date's text cannot have, are left out. */
        bool is_readable = apr_islower(record->name[1]) && strchr(record->name, '/') && !strchr(record->name, '0');
        const ZoneRules *rules = is_readable ? zone_record_rules(vm, record) : NULL;
        for (uint32_t i = 0; rules && i < rules->observance_count; i++) {
            const Observance *observance = &rules->observances[i];
            if (!is_named(usual, observance->abbreviation, strlen(observance->abbreviation)) ||
                !is_first_of_its_kind(rules->observances, i) ||
                (observance->offset == usual->offset && strcmp(record->name, usual->zone) == 0))
                continue;
            if (visit(vm, &(Meaning){"", observance->is_daylight, observance->offset, record->name}, data))
                return record->name;
        }
    }
    return NULL;
}

static bool list_use(Vm *vm, const Meaning *use, void *list)
{
    Array *entry = array_new_hash(vm, 3);
    array_set_text(vm, &entry, "dst", value_bool(use->is_daylight));
    array_set_text(vm, &entry, "offset", value_int(use->offset));
    array_set_text(vm, &entry, "timezone_id", use->zone ? value_text(vm, use->zone) : value_null());
    array_push(vm, list, value_array(entry));
    return false;
}

Array *abbreviations_list(Vm *vm)
{
    Array *all = array_new_hash(vm, COUNT_OF(meanings));
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        Array *uses = array_new(vm, 0);
        visit_uses(vm, &meanings[i], list_use, uses);
        array_set_text(vm, &all, meanings[i].name, value_array(uses));
    }
    return all;
}

static bool has_offset(UNUSED Vm *vm, const Meaning *use, void *offset)
{
    return use->offset == *(const int64_t *)offset;
}

const char *abbreviation_zone_name(Vm *vm, const String *name, int64_t offset, int64_t is_daylight)
{
    if (string_is_ignoring_case(name, "utc") || string_is_ignoring_case(name, "gmt"))
        return "UTC";
    const Meaning *usual = find_meaning(name->bytes, name->length);
    if (usual) {
        const char *zone = offset == -1 ? NULL : visit_uses(vm, usual, has_offset, &offset);
        return zone ? zone : usual->zone;
    }
    for (size_t i = 0; i < COUNT_OF(representatives); i++)
        if (representatives[i].offset == offset && representatives[i].is_daylight == is_daylight)
            return representatives[i].zone;
    return NULL;
}
