/* timestamps.c: the functions between timestamps and their parts. */
#include "lib/date/objects.h"
#include "lib/standard/string/locale.h"
#include <time.h>

#define LONGEST_STRFTIME 8192 /* PHP gives up at about this size too */

static bool make_timestamp(const Value *args, Zone zone, Value *result)
{
    Moment moment = moment_now(zone);
    Civil civil = moment_civil(&moment);
    int64_t *fields[] = {&civil.hour, &civil.minute, &civil.second, &civil.month, &civil.day, &civil.year};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (value_is_int(&args[i]))
            *fields[i] = args[i].integer;
    if (civil.year >= 0 && civil.year <= 100)
        civil.year += civil.year < 70 ? 2000 : 1900;
    moment_change_civil(&moment, civil);
    return give(result, value_int(moment.timestamp));
}

#define MKTIME_SIGNATURE \
    "int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, " \
    "?int $year = null: int|false"

BUILTIN(mktime, MKTIME_SIGNATURE)
{
    return make_timestamp(args, zone_default(vm), result);
}

BUILTIN(gmmktime, MKTIME_SIGNATURE)
{
    return make_timestamp(args, zone_utc(), result);
}

BUILTIN(checkdate, "int $month, int $day, int $year: bool")
{
    int64_t year = args[2].integer;
    return give(result,
                value_bool(year >= 1 && year <= INT16_MAX && date_is_valid(year, args[0].integer, args[1].integer)));
}

typedef struct Part {
    const char *name;
    int64_t number;
} Part;

static Array *array_of_parts(Vm *vm, const Part *parts, size_t count, bool has_names)
{
    Array *array = array_new(vm, count);
    for (size_t i = 0; i < count; i++) {
        if (has_names)
            array_set_text(vm, &array, parts[i].name, value_int(parts[i].number));
        else
            array_push(vm, array, value_int(parts[i].number));
    }
    return array;
}

BUILTIN(localtime, "?int $timestamp = null, bool $associative = false: array")
{
    Moment moment = moment_of_argument(&args[0], zone_default(vm));
    Civil civil = moment_civil(&moment);
    const Part parts[] = {
        {"tm_sec", civil.second},
        {"tm_min", civil.minute},
        {"tm_hour", civil.hour},
        {"tm_mday", civil.day},
        {"tm_mon", civil.month - 1},
        {"tm_year", civil.year - 1900},
        {"tm_wday", civil_weekday(&civil)},
        {"tm_yday", civil_day_of_year(&civil)},
        {"tm_isdst", moment_observance(&moment)->is_daylight},
    };
    return give(result, value_array(array_of_parts(vm, parts, COUNT_OF(parts), value_is_true(&args[1]))));
}

BUILTIN(getdate, "?int $timestamp = null: array")
{
    Moment moment = moment_of_argument(&args[0], zone_default(vm));
    Civil civil = moment_civil(&moment);
    const Part parts[] = {
        {"seconds", civil.second}, {"minutes", civil.minute},           {"hours", civil.hour},
        {"mday", civil.day},       {"wday", civil_weekday(&civil)},     {"mon", civil.month},
        {"year", civil.year},      {"yday", civil_day_of_year(&civil)},
    };
    Array *array = array_of_parts(vm, parts, COUNT_OF(parts), true);
    array_set_text(vm, &array, "weekday", value_text(vm, weekday_names[civil_weekday(&civil)]));
    array_set_text(vm, &array, "month", value_text(vm, month_names[civil.month - 1]));
    array_set(vm, &array, array_key_int(0), value_int(moment.timestamp));
    return give(result, value_array(array));
}

BUILTIN(gettimeofday, "bool $as_float = false: array|float")
{
    Moment now = moment_now(zone_default(vm));
    if (value_is_true(&args[0]))
        return give(result, value_float((double)now.timestamp + (double)now.microsecond / MICROSECONDS_PER_SECOND));
    const Observance *observance = moment_observance(&now);
    const Part parts[] = {
        {"sec", now.timestamp},
        {"usec", now.microsecond},
        {"minuteswest", -observance->offset / SECONDS_PER_MINUTE},
        {"dsttime", observance->is_daylight},
    };
    return give(result, value_array(array_of_parts(vm, parts, COUNT_OF(parts), true)));
}

/* libc would compute %s in the process's zone. */
static void append_with_seconds(Buffer *buffer, const char *format, int64_t timestamp)
{
    for (const char *at = format; *at; at++) {
        size_t length = *at == '%' && at[1] ? 2 : 1;
        if (length == 2 && at[1] == 's')
            buffer_append_int(buffer, timestamp);
        else
            buffer_append(buffer, at, length);
        at += length - 1;
    }
}

static bool format_with_libc(Vm *vm, const Value *args, Zone zone, Value *result)
{

    Moment moment = moment_of_argument(&args[1], zone);
    Civil civil = moment_civil(&moment);
    const Observance *observance = moment_observance(&moment);
    struct tm parts = {
        .tm_sec = (int)civil.second,
        .tm_min = (int)civil.minute,
        .tm_hour = (int)civil.hour,
        .tm_mday = (int)civil.day,
        .tm_mon = (int)civil.month - 1,
        .tm_year = (int)(civil.year - 1900),
        .tm_wday = (int)civil_weekday(&civil),
        .tm_yday = civil_day_of_year(&civil),
        .tm_isdst = observance->is_daylight,
        .tm_gmtoff = observance->offset,
        .tm_zone = zone.kind ? observance->abbreviation : "GMT",
    };
    Buffer format = buffer_new(vm);
    append_with_seconds(&format, args[0].string->bytes, moment.timestamp);
    char text[LONGEST_STRFTIME];
    size_t length = strftime_l(text, sizeof text, buffer_text(&format), &parts, locale_current(vm));
    buffer_free(&format);
    return give(result, length ? value_bytes(vm, text, length) : value_bool(false));
}

#define STRFTIME_DEPRECATION "#[Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]"

BUILTIN_WITH(strftime, STRFTIME_DEPRECATION, "string $format, ?int $timestamp = null: string|false")
{
    return format_with_libc(vm, args, zone_default(vm), result);
}

BUILTIN_WITH(gmstrftime, STRFTIME_DEPRECATION, "string $format, ?int $timestamp = null: string|false")
{
    return format_with_libc(vm, args, (Zone){0}, result);
}

BUILTIN_WITH(strptime,
             "#[Deprecated(since: '8.2', message: 'use date_parse_from_format() (for locale-independent parsing), or "
             "IntlDateFormatter::parse() (for locale-dependent parsing) instead')]",
             "string $timestamp, string $format: array|false")
{
    struct tm parts = {0};
    const char *rest = strptime_l(args[0].string->bytes, args[1].string->bytes, &parts, locale_current(vm));
    if (!rest)
        return give(result, value_bool(false));

    static const char *const names[] = {"tm_sec", "tm_min",  "tm_hour", "tm_mday",
                                        "tm_mon", "tm_year", "tm_wday", "tm_yday"};
    const int numbers[] = {parts.tm_sec, parts.tm_min,  parts.tm_hour, parts.tm_mday,
                           parts.tm_mon, parts.tm_year, parts.tm_wday, parts.tm_yday};
    Array *fields = array_new_hash(vm, COUNT_OF(names) + 1);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        array_set_text(vm, &fields, names[i], value_int(numbers[i]));
    array_set_text(vm, &fields, "unparsed", value_text(vm, rest));
    return give(result, value_array(fields));
}
