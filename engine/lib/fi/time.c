/* time.c: clocks and dates, in the zone of date.timezone. */
#include "lib/date/moment.h"
#include "lib/fi/function.h"
#include <inttypes.h>

enum {
    FIRST_YEAR = 1970,
    LAST_YEAR = 2038,
    LAST_SHORT_YEAR = 1000,
    CENTURY = 1900
};

static void append_date_part(Buffer *text, const Moment *moment, char letter)
{
    Civil civil = moment_civil(moment);

    if (letter == 'h')
        buffer_append_format(text, "%2d", (int)((civil.hour + 11) % 12 + 1));
    else if (letter == 'z')
        buffer_append_format(text, "%03d", civil_day_of_year(&civil));
    else if (strchr("YymMFdDlHisaAU", letter))
        moment_format(text, moment, &letter, 1);
    else
        buffer_append_byte(text, letter);
}

static Value format_date(Vm *vm, const Value *args, Zone zone)
{
    Moment moment = moment_now(zone);
    Buffer text = buffer_new(vm);

    if (value_is_int(&args[1]))
        moment.timestamp = args[1].integer;
    for (const char *at = args[0].string->bytes; *at; at++) {
        if (at[0] == '\\' && at[1])
            buffer_append_byte(&text, *++at);
        else
            append_date_part(&text, &moment, *at);
    }
    Value date = fi_typed(vm, buffer_finish(&text));
    if (fi_tag(&date) == FI_DOUBLE)
        value_replace(vm, &date, value_string(fi_text(vm, &date)));
    return date;
}

FI_FORMULA(date, "s|i", format_date(vm, args, zone_default(vm)));
FI_FORMULA(gmdate, "s|i", format_date(vm, args, zone_utc()));
FI_FORMULA(time, "", value_int(moment_now(zone_utc()).timestamp));

FI_FUNCTION(microtime, "")
{
    Moment now = moment_now(zone_utc());

    return value_string(string_format(vm, "0.%06d00 %" PRId64, now.microsecond, now.timestamp));
}

/* A field that is out of its range is an error, and is used all the same. */
FI_FUNCTION(mktime, "i|iiiii")
{
    Moment moment = moment_now(zone_default(vm));
    Civil civil = moment_civil(&moment);
    const struct {
        int64_t *value;
        const char *name;
        int least, most;
    } fields[] = {
        {&civil.hour, "Hour", 0, 23},   {&civil.minute, "Minute", 0, 59}, {&civil.second, "Second", 0, 59},
        {&civil.month, "Month", 1, 12}, {&civil.day, "Day", 1, 31},       {&civil.year, "Year", FIRST_YEAR, LAST_YEAR},
    };

    for (size_t i = 0; i < COUNT_OF(fields) && value_is_int(&args[i]); i++) {
        int64_t value = args[i].integer;
        *fields[i].value = value += fields[i].value == &civil.year && value <= LAST_SHORT_YEAR ? CENTURY : 0;
        if (value < fields[i].least || value > fields[i].most)
            fi_error(vm, "%s argument to MkTime is not between %d and %d", fields[i].name, fields[i].least,
                     fields[i].most);
    }
    moment_change_civil(&moment, civil);
    return value_int(moment.timestamp);
}

FI_FUNCTION(checkdate, "iii")
{
    int64_t year = args[2].integer + (args[2].integer >= 0 && args[2].integer < 100 ? CENTURY : 0);

    return value_int(year >= 0 && year <= INT16_MAX && date_is_valid(year, args[0].integer, args[1].integer));
}

static Value pause_with(Vm *vm, const char *function, int64_t amount)
{
    if (amount > 0)
        FI_CALL_PHP(vm, function, value_int(amount));
    return value_null();
}

FI_FORMULA(sleep, "i", pause_with(vm, "sleep", args[0].integer));
FI_FORMULA(usleep, "i", pause_with(vm, "usleep", args[0].integer));
