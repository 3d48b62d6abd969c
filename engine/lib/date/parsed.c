/* parsed.c: from a parsed text to a moment, or to the arrays that describe it. */
#include "lib/date/parsed.h"
#include "lib/date/objects.h"

typedef struct LastErrors {
    Array *report; /* NULL if the last text had no complaints */
} LastErrors;

REQUEST_STATE(LastErrors, last_errors_of)

Parsed parsed_new(void)
{
    return (Parsed){
        .civil = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET},
        .warnings.messages = array_empty(),
        .errors.messages = array_empty(),
    };
}

void parsed_free(Vm *vm, Parsed *parsed)
{
    array_release(vm, parsed->warnings.messages);
    array_release(vm, parsed->errors.messages);
}

static void complain(Vm *vm, Complaints *complaints, size_t position, const char *message)
{
    complaints->count++;
    array_set(vm, &complaints->messages, array_key_int((int64_t)position),
              value_string(string_intern(vm, message, strlen(message))));
}

void parsed_warn(Vm *vm, Parsed *parsed, size_t position, const char *message)
{
    complain(vm, &parsed->warnings, position, message);
}

void parsed_fail(Vm *vm, Parsed *parsed, size_t position, char byte, const char *message)
{
    if (!parsed->errors.count) {
        parsed->first_error.position = position;
        parsed->first_error.byte = (char)(byte ? byte : ' ');
        parsed->first_error.message = message;
    }
    complain(vm, &parsed->errors, position, message);
}

Moment parsed_complete(const Parsed *parsed, Moment now, bool keeps_time)
{
    Civil civil = parsed->civil, present = moment_civil(&now);
    if (parsed->has_date && !parsed->time_count && !keeps_time)
        civil.hour = civil.minute = civil.second = civil.microsecond = 0;
    int64_t *fields[] = {&civil.year, &civil.month, &civil.day, &civil.hour, &civil.minute, &civil.second};
    const int64_t defaults[] = {present.year, present.month, present.day, present.hour, present.minute, present.second};
    bool says_anything = false;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        says_anything |= *fields[i] != UNSET;
        if (*fields[i] == UNSET)
            *fields[i] = defaults[i];
    }
    if (civil.microsecond == UNSET)
        civil.microsecond = says_anything ? 0 : present.microsecond;

    if (parsed->zone.kind)
        now.zone = parsed->zone;
    if (parsed->has_relative)
        civil = civil_move(civil, &parsed->relative);
    if (parsed->civil.day == UNSET)
        moment_change_civil(&now, civil);
    else if (parsed->zone.kind == ZONE_IDENTIFIER)
        moment_set_first_civil(&now, civil);
    else
        moment_set_civil(&now, civil);
    return now;
}

BUILTIN(strtotime, "string $datetime, ?int $baseTimestamp = null: int|false")
{
    Parsed parsed = parse_date(vm, args[0].string->bytes, args[0].string->length);
    parsed_free(vm, &parsed);
    if (parsed.errors.count)
        return give(result, value_bool(false));
    Moment now = moment_of_argument(&args[1], zone_default(vm));
    return give(result, value_int(parsed_complete(&parsed, now, false).timestamp));
}

/* Reports */

static void add_complaints(Vm *vm, Array **report, const Parsed *parsed)
{
    array_set_text(vm, report, "warning_count", value_int(parsed->warnings.count));
    array_set_text(vm, report, "warnings", value_array(array_retain(parsed->warnings.messages)));
    array_set_text(vm, report, "error_count", value_int(parsed->errors.count));
    array_set_text(vm, report, "errors", value_array(array_retain(parsed->errors.messages)));
}

void parsed_remember(Vm *vm, const Parsed *parsed)
{
    LastErrors *last = last_errors_of(vm);
    if (last->report)
        array_release(vm, last->report);
    last->report = NULL;
    if (parsed->warnings.count || parsed->errors.count) {
        last->report = array_new_hash(vm, 4);
        add_complaints(vm, &last->report, parsed);
    }
}

BUILTIN(date_get_last_errors, ": array|false")
{
    const Array *report = last_errors_of(vm)->report;
    return give(result, report ? value_array(array_retain(report)) : value_bool(false));
}

static void add_civil(Vm *vm, Array **report, const Civil *civil)
{
    static const char *const names[] = {"year", "month", "day", "hour", "minute", "second"};
    const int64_t fields[] = {civil->year, civil->month, civil->day, civil->hour, civil->minute, civil->second};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_set_text(vm, report, names[i], fields[i] == UNSET ? value_bool(false) : value_int(fields[i]));
}

static void add_zone(Vm *vm, Array **report, const Zone *zone)
{
    array_set_text(vm, report, "zone_type", value_int(zone->kind));
    if (zone->kind == ZONE_OFFSET || zone->kind == ZONE_ABBREVIATION) {
        array_set_text(vm, report, "zone", value_int(zone->fixed.offset - zone->fixed.is_daylight * SECONDS_PER_HOUR));
        array_set_text(vm, report, "is_dst", value_bool(zone->fixed.is_daylight));
    }
    if (zone->kind == ZONE_ABBREVIATION)
        array_set_text(vm, report, "tz_abbr", value_text(vm, zone->fixed.abbreviation));
    if (zone->rules == &utc_rules)
        array_set_text(vm, report, "tz_abbr", value_text(vm, zone->name));
    if (zone->kind == ZONE_IDENTIFIER)
        array_set_text(vm, report, "tz_id", value_text(vm, zone->name));
}

static Array *describe_relative(Vm *vm, const Relative *relative)
{
    Array *report = array_new_hash(vm, 8);
    add_civil(vm, &report, &relative->amount);
    if (relative->weekday_rule != WEEKDAY_NONE)
        array_set_text(vm, &report, "weekday", value_int(relative->weekday));
    if (relative->counting == COUNTING_BUSINESS_DAYS)
        array_set_text(vm, &report, "weekdays", value_int(relative->business_days));
    if (relative->month_day != MONTH_DAY_SAME)
        array_set_text(vm, &report, relative->month_day == MONTH_DAY_FIRST ? "first_day_of_month" : "last_day_of_month",
                       value_bool(true));
    return report;
}

/* Takes `parsed`. */
static bool give_description(Vm *vm, Value *result, Parsed parsed)
{
    Array *report = array_new_hash(vm, 16);
    add_civil(vm, &report, &parsed.civil);
    int64_t microsecond = parsed.civil.microsecond;
    array_set_text(vm, &report, "fraction",
                   microsecond == UNSET ? value_bool(false)
                                        : value_float((double)microsecond / MICROSECONDS_PER_SECOND));
    add_complaints(vm, &report, &parsed);
    array_set_text(vm, &report, "is_localtime", value_bool(parsed.zone_count || parsed.zone.kind));
    if (parsed.zone_count || parsed.zone.kind)
        add_zone(vm, &report, &parsed.zone);
    if (parsed.has_relative)
        array_set_text(vm, &report, "relative", value_array(describe_relative(vm, &parsed.relative)));
    parsed_free(vm, &parsed);
    return give(result, value_array(report));
}

BUILTIN(date_parse, "string $datetime: array")
{
    return give_description(vm, result, parse_date(vm, args[0].string->bytes, args[0].string->length));
}

BUILTIN(date_parse_from_format, "string $format, string $datetime: array")
{
    return argument_has_no_nul(vm, 2) &&
           give_description(vm, result, parse_date_by_format(vm, args[0].string->bytes, args[1].string->bytes));
}
