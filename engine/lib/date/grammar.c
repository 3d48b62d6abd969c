/* grammar.c: strtotime()'s formats. At each place the rule with the longest match applies, and of equals the first. */
#include "base/byte_block.h"
#include "base/recent.h"
#include "lib/date/pattern.h"
#include "lib/standard/string/bytes.h"
#include "value/upcalls.h"

typedef struct Reader {
    Vm *vm;
    const char *text, *token;
    Parsed parsed;
} Reader;

typedef void Action(Reader *reader, const Match *match, int variant);

typedef struct Rule {
    const char *pattern;
    Action *action;
    int variant;
} Rule;

static bool fail(Reader *reader, const char *message)
{
    parsed_fail(reader->vm, &reader->parsed, (size_t)(reader->token - reader->text), *reader->token, message);
    return false;
}

static int64_t value_or(const Match *match, Capture capture, int64_t otherwise)
{
    return match_has(match, capture) ? match->values[capture] : otherwise;
}

/* Dates, times and zones */

static void clear_time(Parsed *parsed)
{
    parsed->civil.hour = parsed->civil.minute = parsed->civil.second = parsed->civil.microsecond = 0;
}

/* For a word that names a day. It overrules a time that came before it. */
static void start_of_day(Parsed *parsed)
{
    parsed->time_count = 0;
    clear_time(parsed);
}

static bool begin_time(Reader *reader)
{
    if (reader->parsed.time_count)
        return fail(reader, "Double time specification");
    reader->parsed.time_count = 1;
    clear_time(&reader->parsed);
    return true;
}

static bool begin_date(Reader *reader)
{
    if (reader->parsed.has_date)
        return fail(reader, "Double date specification");
    return reader->parsed.has_date = true;
}

static bool begin_zone(Reader *reader)
{
    static const char message[] = "Double timezone specification";
    int count = reader->parsed.zone_count;
    reader->parsed.zone_count += count < 2;
    if (count == 1)
        parsed_warn(reader->vm, &reader->parsed, (size_t)(reader->token - reader->text), message);
    return count == 0 || (count > 1 && fail(reader, message));
}

static int64_t hour_of(const Match *match)
{
    int64_t hour = match->values[CAPTURE_HOUR];
    if (!match_has(match, CAPTURE_AFTERNOON))
        return hour;
    return (hour == 12 ? 0 : hour) + 12 * match->values[CAPTURE_AFTERNOON];
}

enum {
    FIRST_OF_MONTH = 1
};

/* Takes whatever parts of a date, a time and a zone the pattern has. */
static void take_fields(Reader *reader, const Match *match, int variant)
{
    Civil *civil = &reader->parsed.civil;
    if (match_has(match, CAPTURE_HOUR)) {
        if (!begin_time(reader))
            return;
        civil->hour = hour_of(match);
        civil->minute = value_or(match, CAPTURE_MINUTE, 0);
        civil->second = value_or(match, CAPTURE_SECOND, 0);
        civil->microsecond = value_or(match, CAPTURE_MICROSECOND, 0);
    }
    if (match_has(match, CAPTURE_MONTH) || match_has(match, CAPTURE_DAY)) {
        if (!begin_date(reader))
            return;
        civil->year = value_or(match, CAPTURE_YEAR, civil->year);
        civil->month = value_or(match, CAPTURE_MONTH, 1);
        civil->day = value_or(match, CAPTURE_DAY, variant == FIRST_OF_MONTH ? 1 : civil->day);
    }
    if (match_has(match, CAPTURE_ZONE) && (match_has(match, CAPTURE_HOUR) || begin_zone(reader))) {
        const char *zone = match->starts[CAPTURE_ZONE];
        reader->parsed.zone = zone_read(reader->vm, &zone, reader->token + match->length);
        if (!reader->parsed.zone.kind)
            fail(reader, "The timezone could not be found in the database");
    }
}

static void take_year(Reader *reader, const Match *match, UNUSED int variant)
{
    reader->parsed.civil.year = match->values[CAPTURE_YEAR];
}

/* Four digits are a time, or after a time a year. */
static void take_four_digits(Reader *reader, const Match *match, UNUSED int variant)
{
    Parsed *parsed = &reader->parsed;
    if (parsed->time_count != 1) {
        int64_t microsecond = parsed->civil.microsecond;
        take_fields(reader, match, 0);
        parsed->civil.microsecond = microsecond;
        return;
    }
    parsed->civil.year = match->values[CAPTURE_HOUR] * 100 + match->values[CAPTURE_MINUTE];
    parsed->time_count++;
}

static void take_iso_week(Reader *reader, const Match *match, UNUSED int variant)
{
    Parsed *parsed = &reader->parsed;
    if (!begin_date(reader))
        return;
    parsed->civil.year = match->values[CAPTURE_YEAR];
    parsed->civil.month = parsed->civil.day = 1;
    parsed->has_relative = true;
    parsed->relative.amount.day =
        iso_week_offset(parsed->civil.year, match->values[CAPTURE_WEEK], value_or(match, CAPTURE_WEEKDAY, MONDAY));
}

static void take_timestamp(Reader *reader, const Match *match, UNUSED int variant)
{
    Parsed *parsed = &reader->parsed;
    parsed->has_relative = true;
    parsed->has_date = false;
    parsed->time_count = 0;
    parsed->civil = (Civil){0};
    if (!begin_zone(reader))
        return;
    parsed->civil = (Civil){1970, 1, 1, 0, 0, 0, 0};
    parsed->zone = zone_of_offset(0);
    Civil *amount = &parsed->relative.amount;
    amount->second = wrapping_add(amount->second, match->values[CAPTURE_AMOUNT]);
    if (match_has(match, CAPTURE_MICROSECOND))
        amount->microsecond = match->values[CAPTURE_MICROSECOND] * (reader->token[1] == '-' ? -1 : 1);
}

/* Words */

static void take_nothing(UNUSED Reader *reader, UNUSED const Match *match, UNUSED int variant)
{
}

static void take_named_day(Reader *reader, UNUSED const Match *match, int days)
{
    start_of_day(&reader->parsed);
    if (days) {
        reader->parsed.has_relative = true;
        reader->parsed.relative.amount.day = days;
    }
}

static void take_noon(Reader *reader, UNUSED const Match *match, UNUSED int variant)
{
    reader->parsed.time_count = 0;
    begin_time(reader);
    reader->parsed.civil.hour = 12;
}

static void take_quarter(Reader *reader, const Match *match, int minutes)
{
    reader->parsed.time_count = 0;
    begin_time(reader);
    reader->parsed.civil.hour = hour_of(match) - (minutes < 0);
    reader->parsed.civil.minute = floor_modulo(minutes, 60);
}

static void take_month_day(Reader *reader, UNUSED const Match *match, int month_day)
{
    reader->parsed.has_relative = true;
    reader->parsed.relative.month_day = month_day;
}

/* Relative formats */

static void set_weekday(Parsed *parsed, int64_t count, int weekday, WeekdayRule rule)
{
    Relative *relative = &parsed->relative;
    relative->amount.day = wrapping_add(relative->amount.day, 7 * (count > 0 ? count - 1 : count));
    relative->weekday = weekday;
    relative->weekday_rule = rule;
    parsed->has_relative = true;
}

static void add_units(Civil *amount, TimeUnit unit, int64_t count)
{
    const struct {
        int64_t *field;
        int factor;
    } scales[] = {
        [UNIT_YEAR] = {&amount->year, 1},
        [UNIT_MONTH] = {&amount->month, 1},
        [UNIT_DAY] = {&amount->day, 1},
        [UNIT_HOUR] = {&amount->hour, 1},
        [UNIT_MINUTE] = {&amount->minute, 1},
        [UNIT_SECOND] = {&amount->second, 1},
        [UNIT_MICROSECOND] = {&amount->microsecond, 1},
        [UNIT_MILLISECOND] = {&amount->microsecond, 1000},
        [UNIT_WEEK] = {&amount->day, 7},
        [UNIT_FORTNIGHT] = {&amount->day, 14},
    };
    *scales[unit].field = wrapping_add(*scales[unit].field, count * scales[unit].factor);
}

enum {
    IN_WORDS = 1
};

static void take_units(Reader *reader, const Match *match, int variant)
{
    Parsed *parsed = &reader->parsed;
    int64_t count = match->values[CAPTURE_AMOUNT];
    TimeUnit unit = match->values[CAPTURE_UNIT];
    parsed->has_relative = true;
    if (unit < UNIT_BUSINESS_DAY) {
        add_units(&parsed->relative.amount, unit, count);
        return;
    }
    if (variant == IN_WORDS)
        start_of_day(parsed);
    if (unit == UNIT_BUSINESS_DAY) {
        parsed->relative.counting = COUNTING_BUSINESS_DAYS;
        parsed->relative.business_days = count;
    } else {
        set_weekday(parsed, count, (int)(unit - UNIT_SUNDAY),
                    variant == IN_WORDS && count ? WEEKDAY_AFTER_TODAY : WEEKDAY_FROM_TODAY);
    }
}

static void take_week(Reader *reader, const Match *match, UNUSED int variant)
{
    Relative *relative = &reader->parsed.relative;
    reader->parsed.has_relative = true;
    add_units(&relative->amount, UNIT_WEEK, match->values[CAPTURE_AMOUNT]);
    if (relative->weekday_rule == WEEKDAY_NONE)
        relative->weekday = MONDAY;
    relative->weekday_rule = WEEKDAY_IN_WEEK;
}

static void take_weekday(Reader *reader, const Match *match, UNUSED int variant)
{
    start_of_day(&reader->parsed);
    set_weekday(&reader->parsed, 0, (int)value_or(match, CAPTURE_WEEKDAY, MONDAY),
                reader->parsed.relative.weekday_rule == WEEKDAY_IN_WEEK ? WEEKDAY_IN_WEEK : WEEKDAY_FROM_TODAY);
}

static void take_weekday_of_month(Reader *reader, const Match *match, UNUSED int variant)
{
    int64_t count = match->values[CAPTURE_AMOUNT];
    start_of_day(&reader->parsed);
    reader->parsed.relative.counting = count > 0 ? COUNTING_FROM_MONTH_START : COUNTING_FROM_MONTH_END;
    set_weekday(&reader->parsed, count, (int)match->values[CAPTURE_WEEKDAY],
                count >= 0 ? WEEKDAY_FROM_TODAY : WEEKDAY_AFTER_TODAY);
}

static void take_ago(Reader *reader, UNUSED const Match *match, UNUSED int variant)
{
    Relative *relative = &reader->parsed.relative;
    relative->amount = civil_times(&relative->amount, -1);
    relative->weekday = relative->weekday ? -relative->weekday : -7;
    relative->business_days = -relative->business_days;
}

#define BLANKS "[~ \t]"
#define DAY_OF_MONTH "%B[ .\t-]*%d[,.stndrh\t ]+"
#define FIELDS(pattern) \
    { \
        pattern, take_fields, 0 \
    }

static const Rule rules[] = {
    {"yesterday", take_named_day, -1},
    {"now", take_nothing, 0},
    {"noon", take_noon, 0},
    {"midnight", take_named_day, 0},
    {"today", take_named_day, 0},
    {"tomorrow", take_named_day, 1},
    {"@%U", take_timestamp, 0},
    {"@%U.%k", take_timestamp, 0},
    {"first day of", take_month_day, MONTH_DAY_FIRST},
    {"last day of", take_month_day, MONTH_DAY_LAST},
    {"back of %h(" BLANKS "*%p)", take_quarter, 15},
    {"front of %h(" BLANKS "*%p)", take_quarter, -15},
    {"%o" BLANKS "+%w" BLANKS "+of", take_weekday_of_month, 0},

    FIELDS("%g" BLANKS "*%p"),
    FIELDS("%g[:.]%I" BLANKS "*%p"),
    FIELDS("%g[:.]%i[:.]%S" BLANKS "*%p"),
    FIELDS("%g:%I:%S[:.]%f%p"),
    FIELDS("t%h"),
    FIELDS("(t)%h[:.]%i"),
    FIELDS("(t)%h[:.]%i[:.]%s(.%f)"),
    {"(t)%H%I", take_four_digits, 0},
    FIELDS("(t)%H%I%S"),

    FIELDS("%m/%d(/%y)"),
    FIELDS("%E-%M-%D"),
    FIELDS("%Y/%M/%D(/)"),
    FIELDS("%Y/%m/%d"),
    FIELDS("%X-%M-%D"),
    {"%Y-%m", take_fields, FIRST_OF_MONTH},
    FIELDS("%y-%m-%d"),
    FIELDS("%d[ \t.-]*%B[ .-]*%y"),
    FIELDS("%d[.\t-]%m[.-]%Y"),
    FIELDS("%d[.\t]%m.%e"),
    {"%B[ .\t-]*%Y", take_fields, FIRST_OF_MONTH},
    {"%Y[ .\t-]*%B", take_fields, FIRST_OF_MONTH},
    FIELDS(DAY_OF_MONTH "(%y)"),
    FIELDS("%B[ .\t-]*%d$"),
    FIELDS("%d[ .\t-]*%B"),
    FIELDS("%Y%M%D"),
    FIELDS("%Y%M%DT%h:%I:%S"),
    FIELDS("%Y%M%Dt%h%I%S"),
    FIELDS("%Y-%M-%DT%H:%I:%S.%f(%z)"),
    FIELDS("%Y-%m-%dT%h:%i:%s"),
    FIELDS("%Y:%M:%D %H:%I:%S"),
    FIELDS("%Y[.-]?%J"),
    {"%Y(-)W%V([-]?%N)", take_iso_week, 0},
    FIELDS("%b-%D-%y"),
    FIELDS("%y-%b-%D"),
    FIELDS("%d/%b/%Y:%H:%I:%S" BLANKS "+%z"),
    {"%Y", take_year, 0},

    {"ago", take_ago, 0},
    {"%w", take_weekday, 0},
    {"weekday(s)", take_weekday, 0},
    {"%r" BLANKS "+week", take_week, 0},
    {"%o" BLANKS "+%u", take_units, IN_WORDS},
    FIELDS("%F"),
    FIELDS("%Z"),
    FIELDS(DAY_OF_MONTH "%g[:.]%I" BLANKS "*%p"),
    FIELDS(DAY_OF_MONTH "%g[:.]%i[:.]%S" BLANKS "*%p"),
    FIELDS(DAY_OF_MONTH "(t)%h[:.]%i([:.]%s)"),
    FIELDS(DAY_OF_MONTH "(t)%h[:.]%i[:.]%S" BLANKS "*%Z"),
    {"%n" BLANKS "*%u", take_units, 0},
    {"[~ \t]+", take_nothing, 0},
    {"[.,\n]", take_nothing, 0},
};

/* Returns the first rule with the longest match, or NULL. */
static const Rule *try_every_rule(const char *text, Match *match)
{
    const Rule *chosen = NULL;

    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (pattern_match(rule->pattern, text, match))
            chosen = rule;
    return chosen;
}

/* A text's SHAPE has a 1 for each digit. Ones are within every field's range, so no rule matches more of a text than
 * of its shape. A rule that wins on the shape, and matches as much of the text, has therefore won on that too. */
typedef struct Shape {
    char text[3 * BYTE_BLOCK_SIZE];
    const Rule *winner;
    size_t length; /* of its match */
} Shape;

typedef struct Shapes {
    Shape by_hash[128];
} Shapes;

VM_STATE(Shapes, shapes_of)

/* Returns NULL for a long text. */
static const Shape *find_shape(Vm *vm, const char *text)
{
    Shape shape = {0};
    size_t length = strnlen(text, sizeof shape.text);

    if (length + 2 > sizeof shape.text)
        return NULL;
    bytes_put(shape.text, text, length);
    for (char *at = shape.text; at < shape.text + length; at += BYTE_BLOCK_SIZE) {
        ByteBlock block = block_at(at);
        block ^= (ByteBlock)(block - '0' < 10) & (block ^ '1');
        memcpy(at, &block, sizeof block);
    }
    Shapes *shapes = shapes_of(vm);
    uint32_t hash = hash_bytes(shape.text, length);
    Shape *known = RECENT_FIND(shapes->by_hash, hash, entry, !memcmp(entry->text, shape.text, sizeof shape.text));
    if (!known) {
        Match match = {0};
        shape.winner = try_every_rule(shape.text, &match);
        shape.length = match.length;
        known = RECENT_ADD(shapes->by_hash, hash);
        *known = shape;
    }
    return known;
}

static const Rule *choose_rule(Vm *vm, const char *text, Match *match)
{
    const Shape *shape = find_shape(vm, text);

    if (shape && shape->winner && pattern_match(shape->winner->pattern, text, match) && match->length == shape->length)
        return shape->winner;
    *match = (Match){0};
    return try_every_rule(text, match);
}

/* Returns the length of what it read. */
static size_t read_token(Vm *vm, Reader *reader)
{
    if (!*reader->token)
        return 1;
    Match match = {0};
    const Rule *chosen = choose_rule(vm, reader->token, &match);
    if (!chosen) {
        fail(reader, "Unexpected character");
        return 1;
    }
    if (match.has_overflowed)
        fail(reader, "Number out of range");
    else
        chosen->action(reader, &match, chosen->variant);
    return match.length;
}

static void check_ranges(Vm *vm, Parsed *parsed, size_t position)
{
    const Civil *civil = &parsed->civil;
    if (parsed->time_count && (civil->hour < 0 || civil->hour > 23 || civil->second > 59))
        parsed_warn(vm, parsed, position, "The parsed time was invalid");
    int64_t leap_year = 2000;
    if (parsed->has_date && !date_is_valid(civil->year == UNSET ? leap_year : civil->year, civil->month, civil->day))
        parsed_warn(vm, parsed, position, "The parsed date was invalid");
}

Parsed parse_date(Vm *vm, const char *text, size_t length)
{
    Reader reader = {.vm = vm, .parsed = parsed_new()};
    for (; length > 1 && ascii_is_space(*text); length--)
        text++;
    while (length > 1 && ascii_is_space(text[length - 1]))
        length--;
    if (!length) {
        parsed_fail(vm, &reader.parsed, 0, ' ', "Empty string");
        return reader.parsed;
    }

    char *copy = memcpy(heap_allocate_zeroed(&vm->heap, length + 2), text, length);
    reader.text = reader.token = copy;
    while (reader.token <= copy + length) {
        vm_check_time(vm);
        reader.token += read_token(vm, &reader);
    }
    check_ranges(vm, &reader.parsed, length + 1);
    vm_free(vm, copy, length + 2);
    return reader.parsed;
}
