/* clock.c: reading the clocks, and sleeping. Sleep counts toward max_execution_time. */
#include "lib/builtin.h"
#include "site/deadline.h"
#include "site/gateway.h"
#include <errno.h>
#include <math.h>
#include <time.h>

#define NANOSECONDS 1000000000
#define LONGEST_SLEEP_SECONDS ((int64_t)1 << 40)

static struct timespec read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now;
}

static double seconds_of(struct timespec time)
{
    long microseconds = time.tv_nsec / 1000;
    return (double)time.tv_sec + (double)microseconds / 1e6;
}

BUILTIN(time, ": int")
{
    return give(result, value_int(read_clock(CLOCK_REALTIME).tv_sec));
}

BUILTIN(microtime, "bool $as_float = false: string|float")
{
    struct timespec now = read_clock(CLOCK_REALTIME);

    if (value_is_true(&args[0]))
        return give(result, value_float(seconds_of(now)));
    return give(result, value_string(string_format(vm, "0.%06ld00 %ld", now.tv_nsec / 1000, now.tv_sec)));
}

BUILTIN(hrtime, "bool $as_number = false: array|int|float|false")
{
    struct timespec now = read_clock(CLOCK_MONOTONIC);

    if (value_is_true(&args[0]))
        return give(result, value_int(now.tv_sec * NANOSECONDS + now.tv_nsec));
    Array *pair = array_new(vm, 2);
    array_push(vm, pair, value_int(now.tv_sec));
    array_push(vm, pair, value_int(now.tv_nsec));
    return give(result, value_array(pair));
}

static bool sleep_for(Vm *vm, int64_t seconds, long nanoseconds)
{
    struct timespec span = {seconds < LONGEST_SLEEP_SECONDS ? seconds : LONGEST_SLEEP_SECONDS, nanoseconds};
    int64_t wanted = span.tv_sec * 1000 + span.tv_nsec / 1000000;

    /* Whole milliseconds go by in a wait that the request's limits can cut short. */
    if (wanted)
        descriptors_poll(vm, NULL, 0, wanted);
    span = (struct timespec){0, span.tv_nsec % 1000000};
    while (span.tv_nsec && nanosleep(&span, &span) != 0 && errno == EINTR)
        continue;
    deadline_check(vm);
    return true;
}

static bool check_not_negative(Vm *vm, const Value *args, uint32_t number)
{
    return args[number - 1].integer >= 0 || throw_argument_value(vm, number, "must be greater than or equal to 0");
}

BUILTIN(sleep, "int $seconds: int")
{
    return check_not_negative(vm, args, 1) && sleep_for(vm, args[0].integer, 0) && give(result, value_int(0));
}

BUILTIN(usleep, "int $microseconds: void")
{
    return check_not_negative(vm, args, 1) &&
           sleep_for(vm, args[0].integer / 1000000, args[0].integer % 1000000 * 1000);
}

BUILTIN(time_nanosleep, "int $seconds, int $nanoseconds: array|bool")
{
    if (!check_not_negative(vm, args, 1) || !check_not_negative(vm, args, 2))
        return false;
    if (args[1].integer >= NANOSECONDS)
        return throw_value_error(vm, "Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
    return sleep_for(vm, args[0].integer, args[1].integer) && give(result, value_bool(true));
}

BUILTIN(time_sleep_until, "float $timestamp: bool")
{
    double seconds = fmin(args[0].real - seconds_of(read_clock(CLOCK_REALTIME)), (double)LONGEST_SLEEP_SECONDS);

    if (seconds <= 0 || isnan(args[0].real)) {
        builtin_warning(vm, "Argument #1 ($timestamp) must be greater than or equal to the current time");
        return give(result, value_bool(false));
    }
    return sleep_for(vm, (int64_t)seconds, (long)(fmod(seconds, 1) * NANOSECONDS)) && give(result, value_bool(true));
}
