/* moment.c: the arithmetic of dates. */
#include "lib/date/moment.h"
#include <stdlib.h>
#include <time.h>

Moment moment_now(Zone zone)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (Moment){now.tv_sec, (int32_t)(now.tv_nsec / 1000), zone};
}

Civil moment_civil(const Moment *moment)
{
    Civil civil = civil_from_timestamp(moment->timestamp, moment_observance(moment)->offset);
    civil.microsecond = moment->microsecond;
    return civil;
}

int moment_compare(const Moment *left, const Moment *right)
{
    if (left->timestamp != right->timestamp)
        return left->timestamp < right->timestamp ? -1 : 1;
    return (left->microsecond > right->microsecond) - (left->microsecond < right->microsecond);
}

/* Moving */

static int64_t days_to_weekday(const Relative *relative, int today)
{
    int wanted = relative->weekday, ahead = wanted - today;
    if (relative->weekday_rule == WEEKDAY_IN_WEEK)
        return (wanted == SUNDAY ? 7 : wanted) - (today == SUNDAY ? 7 : today);
    if (wanted < 0)
        return -wanted - today - 7;
    bool skips_today = relative->weekday_rule == WEEKDAY_AFTER_TODAY && relative->amount.day >= 0;
    return ahead < 0 || (ahead == 0 && skips_today) ? ahead + 7 : ahead;
}

/* From a weekend, counting forward starts at the Friday before, and otherwise at the Monday after. */
static int64_t business_days_span(int64_t count, int today)
{
    int from_monday = (today + 6) % 7;
    int start = from_monday < 5 ? from_monday : count > 0 ? 4 : 7;
    int64_t target = wrapping_add(count, start == 7 ? 5 : start);
    return wrapping_add(wrapping_multiply(floor_divide(target, 5), 7), floor_modulo(target, 5) - from_monday);
}

static void choose_month_day(Civil *civil, MonthDay month_day)
{
    if (month_day != MONTH_DAY_SAME)
        civil->day = month_day == MONTH_DAY_FIRST ? 1 : month_length(civil->year, civil->month);
    civil_normalize(civil);
}

static void move_calendar(Civil *civil, const Relative *relative)
{
    int64_t months = relative->amount.month;
    if (relative->counting == COUNTING_FROM_MONTH_START || relative->counting == COUNTING_FROM_MONTH_END) {
        civil->day = 1;
        civil->month = wrapping_add(civil->month, wrapping_add(months, relative->counting == COUNTING_FROM_MONTH_END));
        months = 0;
    }
    choose_month_day(civil, relative->month_day);
    if (relative->weekday_rule != WEEKDAY_NONE) {
        civil->day += days_to_weekday(relative, (int)civil_weekday(civil));
        civil_normalize(civil);
    }
    civil->year = wrapping_add(civil->year, relative->amount.year);
    civil->month = wrapping_add(civil->month, months);
    civil->day = wrapping_add(civil->day, relative->amount.day);
    choose_month_day(civil, relative->month_day);
    if (relative->counting == COUNTING_BUSINESS_DAYS)
        civil->day = wrapping_add(civil->day, business_days_span(relative->business_days, (int)civil_weekday(civil)));
}

static void let_time_pass(Moment *moment, const Civil *amount)
{
    int64_t microseconds = wrapping_add(moment->microsecond, amount->microsecond);
    Civil time = {1970, 1, 1, amount->hour, amount->minute, amount->second, 0};
    int64_t seconds = wrapping_add(seconds_from_civil(&time), floor_divide(microseconds, MICROSECONDS_PER_SECOND));
    moment->timestamp = wrapping_add(moment->timestamp, seconds);
    moment->microsecond = (int32_t)floor_modulo(microseconds, MICROSECONDS_PER_SECOND);
}

static void resolve(Moment *moment, Civil civil, const Observance *preferred)
{
    civil_normalize(&civil);
    moment->timestamp = zone_resolve(&moment->zone, seconds_from_civil(&civil), preferred);
    moment->microsecond = (int32_t)civil.microsecond;
}

void moment_set_civil(Moment *moment, Civil civil)
{
    resolve(moment, civil, NULL);
}

void moment_set_first_civil(Moment *moment, Civil civil)
{
    resolve(moment, civil, &(Observance){.is_daylight = true});
}

void moment_change_civil(Moment *moment, Civil civil)
{
    resolve(moment, civil, moment_observance(moment));
}

Civil civil_move(Civil civil, const Relative *relative)
{
    move_calendar(&civil, relative);
    civil.hour = wrapping_add(civil.hour, relative->amount.hour);
    civil.minute = wrapping_add(civil.minute, relative->amount.minute);
    civil.second = wrapping_add(civil.second, relative->amount.second);
    civil.microsecond = wrapping_add(civil.microsecond, relative->amount.microsecond);
    return civil;
}

void moment_add(Moment *moment, const Interval *interval, int sign)
{
    Relative relative = interval->relative;
    if (relative.weekday_rule == WEEKDAY_NONE && relative.counting == COUNTING_PLAIN)
        relative = (Relative){.amount = civil_times(&relative.amount, interval->invert ? -sign : sign)};
    Civil civil = moment_civil(moment);
    if (!interval->is_duration) {
        moment_change_civil(moment, civil_move(civil, &relative));
        return;
    }
    move_calendar(&civil, &relative);
    moment_change_civil(moment, civil);
    let_time_pass(moment, &relative.amount);
}

/* Differences */

static bool share_identifier(const Zone *left, const Zone *right)
{
    return left->kind == ZONE_IDENTIFIER && right->kind == ZONE_IDENTIFIER && strcmp(left->name, right->name) == 0;
}

static void borrow(int64_t *small, int64_t *large, int64_t ratio)
{
    *large += floor_divide(*small, ratio);
    *small = floor_modulo(*small, ratio);
}

/* Months are counted from where the interval starts, so missing days come from the months at its other end. */
static void balance(Civil *amount, const Civil *earlier, const Civil *later, bool is_backwards)
{
    borrow(&amount->microsecond, &amount->second, MICROSECONDS_PER_SECOND);
    borrow(&amount->second, &amount->minute, 60);
    borrow(&amount->minute, &amount->hour, 60);
    borrow(&amount->hour, &amount->day, 24);
    for (int taken = 0; amount->day < 0; taken++, amount->month--)
        amount->day += is_backwards ? month_length(earlier->year, earlier->month + taken)
                                    : month_length(later->year, later->month - 1 - taken);
    borrow(&amount->month, &amount->year, 12);
}

static Civil civil_minus(const Civil *later, const Civil *earlier)
{
    return (Civil){later->year - earlier->year,
                   later->month - earlier->month,
                   later->day - earlier->day,
                   later->hour - earlier->hour,
                   later->minute - earlier->minute,
                   later->second - earlier->second,
                   later->microsecond - earlier->microsecond};
}

static int64_t time_of_day(const Civil *civil)
{
    return ((civil->hour * 60 + civil->minute) * 60 + civil->second) * MICROSECONDS_PER_SECOND + civil->microsecond;
}

static int64_t whole_days(const Civil *earlier, const Civil *later)
{
    int64_t days = days_from_date(later->year, later->month, later->day) -
                   days_from_date(earlier->year, earlier->month, earlier->day);
    return days - (days > 0 && time_of_day(later) < time_of_day(earlier));
}

static Civil time_between(const Moment *earlier, const Moment *later)
{
    Civil amount = {.second = later->timestamp - earlier->timestamp,
                    .microsecond = later->microsecond - earlier->microsecond};
    borrow(&amount.microsecond, &amount.second, MICROSECONDS_PER_SECOND);
    borrow(&amount.second, &amount.minute, 60);
    borrow(&amount.minute, &amount.hour, 60);
    return amount;
}

/* Within one zone, less than a day is the time that passed. More follows the clocks, but for an hour that they skipped
 * after the last whole day. */
static void follow_clock_change(Interval *interval, const Moment *earlier, const Moment *later)
{
    Civil *amount = &interval->relative.amount;
    int32_t change = moment_observance(later)->offset - moment_observance(earlier)->offset;
    uint64_t elapsed = (uint64_t)later->timestamp - (uint64_t)earlier->timestamp;
    if (elapsed < (uint64_t)SECONDS_PER_DAY - change) {
        *amount = time_between(earlier, later);
        return;
    }
    int64_t rest = (amount->hour * 60 + amount->minute) * 60 + amount->second;
    /* If the last whole day ends in the skipped hour itself, PHP leaves that hour out unless it is the only day. */
    int64_t day_start = wrapping_subtract(later->timestamp, rest - (interval->days == 1 ? change : 0));
    if (change < 0 || zone_at(&later->zone, day_start)->offset == moment_observance(later)->offset)
        return;
    rest -= change;
    if (rest >= 0) {
        amount->hour = rest / SECONDS_PER_HOUR;
        amount->minute = rest / SECONDS_PER_MINUTE % 60;
    }
}

/* A day that ends in an hour which is about to be repeated is given as 24 hours, to tell it from one of 25. */
static void spell_out_last_day(Civil *amount, const Moment *later)
{
    const Observance *soon = zone_at(&later->zone, wrapping_add(later->timestamp, SECONDS_PER_HOUR));
    if (amount->day > 0 && amount->hour == 0 && soon->offset < moment_observance(later)->offset) {
        amount->day--;
        amount->hour = 24;
    }
}

Interval moment_difference(const Moment *from, const Moment *to)
{
    Interval interval = {.invert = moment_compare(from, to) > 0};
    const Moment *earlier = interval.invert ? to : from, *later = interval.invert ? from : to;
    Civil start = moment_civil(earlier), end = moment_civil(later);
    Civil *amount = &interval.relative.amount;
    *amount = civil_minus(&end, &start);
    int32_t change = moment_observance(later)->offset - moment_observance(earlier)->offset;

    bool is_one_zone = share_identifier(&from->zone, &to->zone);
    if (!is_one_zone)
        amount->second -= change;
    balance(amount, &start, &end, interval.invert);
    if (is_one_zone || !change)
        interval.days = llabs(whole_days(&start, &end));
    else
        interval.days = (int64_t)(((uint64_t)later->timestamp - (uint64_t)earlier->timestamp) / SECONDS_PER_DAY);
    if (is_one_zone && change)
        follow_clock_change(&interval, earlier, later);
    if (is_one_zone && !change)
        spell_out_last_day(amount, later);
    return interval;
}
