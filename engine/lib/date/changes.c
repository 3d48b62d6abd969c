/* changes.c: the methods that change a DateTime, and that give a changed copy of a DateTimeImmutable. */
#include "lib/date/objects.h"
#include "lib/date/parsed.h"

/* Returns false after throwing, or, in a function, after a warning that makes its result false. */
typedef bool Change(Vm *vm, Moment *moment, const Value *args);

static bool is_in_method(const Vm *vm)
{
    return vm->stack.frame->function->scope != NULL;
}

/* A method throws where its function only warns. */
static void complain(Vm *vm, const Class *class, const char *message)
{
    if (is_in_method(vm))
        throw_exception(vm, class, 0, "%s(): %s", function_full_name(vm, vm->stack.frame->function), message);
    else
        builtin_warning(vm, "%s", message);
}

static bool is_timestamp(const Parsed *parsed)
{
    return parsed->zone.kind == ZONE_OFFSET && !parsed->zone.fixed.offset &&
           memcmp(&parsed->civil, &(Civil){1970, 1, 1, 0, 0, 0, 0}, sizeof(Civil)) == 0;
}

static bool modify(Vm *vm, Moment *moment, const Value *args)
{
    Parsed parsed = parse_date(vm, args[0].string->bytes, args[0].string->length);
    parsed_remember(vm, &parsed);
    parsed_free(vm, &parsed);
    if (parsed.errors.count) {
        String *fault =
            string_format(vm, "Failed to parse time string (%s) at position %zu (%c): %s", args[0].string->bytes,
                          parsed.first_error.position, parsed.first_error.byte, parsed.first_error.message);
        complain(vm, CLASS(DateMalformedStringException), fault->bytes);
        string_release(vm, fault);
        return false;
    }
    if (!is_timestamp(&parsed))
        parsed.zone.kind = ZONE_NONE;
    if (parsed.civil.microsecond == UNSET)
        parsed.civil.microsecond = moment->microsecond;
    *moment = parsed_complete(&parsed, *moment, true);
    return true;
}

static bool add(Vm *vm, Moment *moment, const Value *args)
{
    const Interval *interval = interval_of(vm, args[0].object);
    if (interval)
        moment_add(moment, interval, 1);
    return interval != NULL;
}

static bool subtract(Vm *vm, Moment *moment, const Value *args)
{
    const Interval *interval = interval_of(vm, args[0].object);
    if (!interval)
        return false;
    if (interval->relative.weekday_rule == WEEKDAY_NONE && interval->relative.counting == COUNTING_PLAIN)
        moment_add(moment, interval, -1);
    else
        complain(vm, CLASS(DateInvalidOperationException),
                 "Only non-special relative time specifications are supported for subtraction");
    return !vm->exception;
}

static bool set_zone(Vm *vm, Moment *moment, const Value *args)
{
    const Zone *zone = zone_of(vm, args[0].object);
    if (zone)
        moment->zone = *zone;
    return zone != NULL;
}

static bool set_time(UNUSED Vm *vm, Moment *moment, const Value *args)
{
    Civil civil = moment_civil(moment);
    civil.hour = args[0].integer;
    civil.minute = args[1].integer;
    civil.second = args[2].integer;
    civil.microsecond = args[3].integer;
    moment_change_civil(moment, civil);
    return true;
}

static bool move_to_date(Moment *moment, int64_t year, int64_t month, int64_t day)
{
    Civil civil = moment_civil(moment);
    civil.year = year;
    civil.month = month;
    civil.day = day;
    moment_change_civil(moment, civil);
    return true;
}

static bool set_date(UNUSED Vm *vm, Moment *moment, const Value *args)
{
    return move_to_date(moment, args[0].integer, args[1].integer, args[2].integer);
}

static bool set_iso_date(UNUSED Vm *vm, Moment *moment, const Value *args)
{
    int64_t year = args[0].integer;
    return move_to_date(moment, year, 1, wrapping_add(iso_week_offset(year, args[1].integer, args[2].integer), 1));
}

static bool set_timestamp(UNUSED Vm *vm, Moment *moment, const Value *args)
{
    moment->timestamp = args[0].integer;
    moment->microsecond = 0;
    return true;
}

static bool set_microsecond(Vm *vm, Moment *moment, const Value *args)
{
    if (args[0].integer < 0 || args[0].integer >= MICROSECONDS_PER_SECOND)
        return throw_argument(vm, CLASS(DateRangeError), 1, "must be between 0 and 999999, %ld given", args[0].integer);
    moment->microsecond = (int32_t)args[0].integer;
    return true;
}

static bool change_in_place(Vm *vm, Object *object, Change *change, const Value *args, Value *result)
{
    Moment *moment = moment_of(vm, object);
    if (!moment || !change(vm, moment, args))
        return give(result, value_bool(false)) && !vm->exception;
    return give(result, value_object(object_retain(object)));
}

/* The copy is made without calling __clone(). */
static bool change_copy(Vm *vm, Object *object, Change *change, const Value *args, Value *result)
{
    const Moment *original = moment_of(vm, object);
    if (!original)
        return false;
    Moment moment = *original;
    if (!change(vm, &moment, args) || !give_moment(vm, result, object->class, &moment))
        return false;
    Object *copy = result->object;
    for (uint32_t i = 0; i < object->class->slot_count; i++) {
        value_replace(vm, &copy->slots[i], value_copy(&object->slots[i]));
        copy->slots[i].spare = object->slots[i].spare & SLOT_UNSET;
    }
    copy->dynamic = object->dynamic ? array_duplicate(vm, object->dynamic) : NULL;
    return true;
}

#define CHANGING_METHODS(name, change, prefix, parameters, mutable_type, immutable_type) \
    METHOD(DateTime, name, prefix, parameters ": " mutable_type) \
    { \
        return change_in_place(vm, self, change, args, result); \
    } \
    METHOD(DateTimeImmutable, name, \
           "#[NoDiscard(message: 'as DateTimeImmutable::" #name "() does not modify the object itself')] " prefix, \
           parameters ": " immutable_type) \
    { \
        return change_copy(vm, self, change, args, result); \
    }

#define CHANGE(method, function, change, parameters, function_type) \
    CHANGING_METHODS(method, change, "#[Tentative] public", parameters, "DateTime", "DateTimeImmutable") \
    BUILTIN(function, "DateTime $object, " parameters ": " function_type) \
    { \
        return change_in_place(vm, args[0].object, change, args + 1, result); \
    }

CHANGE(modify, date_modify, modify, "string $modifier", "DateTime|false")
CHANGE(add, date_add, add, "DateInterval $interval", "DateTime")
CHANGE(sub, date_sub, subtract, "DateInterval $interval", "DateTime")
CHANGE(setTimezone, date_timezone_set, set_zone, "DateTimeZone $timezone", "DateTime")
CHANGE(setTime, date_time_set, set_time, "int $hour, int $minute, int $second = 0, int $microsecond = 0", "DateTime")
CHANGE(setDate, date_date_set, set_date, "int $year, int $month, int $day", "DateTime")
CHANGE(setISODate, date_isodate_set, set_iso_date, "int $year, int $week, int $dayOfWeek = 1", "DateTime")
CHANGE(setTimestamp, date_timestamp_set, set_timestamp, "int $timestamp", "DateTime")
CHANGING_METHODS(setMicrosecond, set_microsecond, "public", "int $microsecond", "static", "static")
