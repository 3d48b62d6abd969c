/* timestamps.c: PHP 5's optional arguments of mktime() and date(). A null there is 0, not the present. */
#include "lib/php5/builtin.h"

#define FIELD_COUNT 6

Native builtin_time;

static Value null_if_absent(const Value *argument)
{
    return value_is_undefined(argument) ? value_null() : value_load(argument);
}

/* `$is_dst` is accepted, and the zone's own rules apply. */
static bool give_timestamp(Vm *vm, Native *original, const Value *args, Value *result)
{
    Value fields[FIELD_COUNT];

    if (value_is_undefined(args))
        return builtin_error(vm, E_STRICT, "You should be using the time() function instead") &&
               builtin_time(vm, NULL, NULL, result);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = null_if_absent(&args[i]);
    return original(vm, NULL, fields, result);
}

#define MKTIME_SIGNATURE \
    "int $hour = UNKNOWN, int $minute = UNKNOWN, int $second = UNKNOWN, int $month = UNKNOWN, int $day = UNKNOWN, " \
    "int $year = UNKNOWN, int $is_dst = -1: int|false"

PHP5_VARIANT(mktime, MKTIME_SIGNATURE)
{
    return give_timestamp(vm, builtin_mktime, args, result);
}

PHP5_VARIANT(gmmktime, MKTIME_SIGNATURE)
{
    return give_timestamp(vm, builtin_gmmktime, args, result);
}

#define FORMATTER(name) \
    PHP5_VARIANT(name, "string $format, int $timestamp = UNKNOWN: string") \
    { \
        return builtin_##name(vm, self, (Value[]){args[0], null_if_absent(&args[1])}, result); \
    }

FORMATTER(date)
FORMATTER(gmdate)
