/* period.c: DatePeriod. */
#include "lib/date/iso_interval.h"
#include "lib/date/objects.h"
#include "vm/internal_iterator.h"

#define RECURRENCE_LIMIT (INT32_MAX - 7)

enum {
    EXCLUDE_START_DATE = 1,
    INCLUDE_END_DATE = 2,
};

typedef struct Period {
    bool is_constructed, includes_start, includes_end;
    Moment start, current, end; /* with ZONE_NONE if absent */
    const Class *class;         /* the start's */
    Interval interval;
    int64_t recurrences; /* how many dates there are, unless it has an end */
} Period;

static Period *native_of(const Object *object)
{
    return NATIVE(Period, object);
}

static bool is_constructed(const Object *object)
{
    return native_of(object)->is_constructed;
}

/* Fields */

typedef enum Field {
    FIELD_START,
    FIELD_CURRENT,
    FIELD_END,
    FIELD_INTERVAL,
    FIELD_RECURRENCES,
    FIELD_INCLUDES_START,
    FIELD_INCLUDES_END,
    FIELD_NONE,
} Field;

static const char *const field_names[] = {
    "start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date", NULL};

static Field field_named(const String *name)
{
    Field field = 0;
    while (field < FIELD_NONE && !string_is(name, field_names[field]))
        field++;
    return field;
}

static Moment *moment_field(Period *period, Field field)
{
    return field == FIELD_START ? &period->start : field == FIELD_END ? &period->end : &period->current;
}

static bool give_field(Vm *vm, Period *period, Field field, Value *result)
{
    if (field <= FIELD_END && moment_field(period, field)->zone.kind)
        return give_moment(vm, result, period->class, moment_field(period, field));
    if (field == FIELD_INTERVAL && period->is_constructed)
        return give_interval(vm, result, &period->interval);
    if (field <= FIELD_INTERVAL)
        return give(result, value_null());
    if (field == FIELD_RECURRENCES)
        return give(result, value_int(period->recurrences));
    return give(result, value_bool(field == FIELD_INCLUDES_START ? period->includes_start : period->includes_end));
}

static void add_fields(Vm *vm, Object *object, Array **fields)
{
    Value value;
    for (Field field = 0; field < FIELD_NONE && give_field(vm, native_of(object), field, &value); field++)
        array_set_text(vm, fields, field_names[field], value);
}

static bool restore_moment(Vm *vm, Period *period, Field field, const Value *value)
{
    if (!value_is_a(value, CLASS(DateTimeInterface)))
        return value_is_null(value);
    if (field == FIELD_START || !period->class)
        period->class = value->object->class;
    *moment_field(period, field) = *NATIVE(Moment, value->object);
    return moment_of(vm, value->object) != NULL;
}

static bool restore_fields(Vm *vm, Object *object, const Array *fields)
{
    const Value *values[FIELD_NONE];
    Period period = {.is_constructed = true};
    for (Field field = 0; field < FIELD_NONE; field++) {
        values[field] = array_find_text(fields, field_names[field]);
        if (!values[field] || (field <= FIELD_END && !restore_moment(vm, &period, field, values[field])))
            return false;
    }
    const Value *interval = values[FIELD_INTERVAL], *count = values[FIELD_RECURRENCES];
    if (!value_is_a(interval, CLASS(DateInterval)) || !interval_of(vm, interval->object) || !value_is_int(count) ||
        count->integer < 0 || count->integer > INT32_MAX || !value_is_bool(values[FIELD_INCLUDES_START]) ||
        !value_is_bool(values[FIELD_INCLUDES_END]))
        return false;
    period.interval = *interval_of(vm, interval->object);
    period.recurrences = count->integer;
    period.includes_start = value_is_true(values[FIELD_INCLUDES_START]);
    period.includes_end = value_is_true(values[FIELD_INCLUDES_END]);
    *native_of(object) = period;
    return true;
}

static const Fields fields = {"DatePeriod", field_names, is_constructed, add_fields, restore_fields};

/* Properties */

/* The properties are declared for Reflection. Their slots are never read, and hold null only so that dumps do not call
 * them uninitialized. */
static void fill_slots(UNUSED Vm *vm, Object *object)
{
    for (Field field = 0; field < FIELD_NONE; field++)
        if (value_is_undefined(&object->slots[field]))
            object->slots[field] = value_null();
}

static Array *list_properties(Vm *vm, Object *object, Purpose purpose)
{
    Array *properties = object_standard_properties(vm, object, purpose);
    for (Field field = 0; properties && field < FIELD_NONE; field++)
        array_remove(vm, &properties, array_key_name(object->class->slots[field]->name));
    if (properties && is_constructed(object))
        add_fields(vm, object, &properties);
    return properties;
}

static bool read_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result)
{
    if (field_named(name) == FIELD_NONE)
        return standard_read_property(vm, object, name, scope, intent, result);
    return give_field(vm, native_of(object), field_named(name), result);
}

static bool has_property(Vm *vm, Object *object, String *name, const Class *scope, Presence presence)
{
    if (field_named(name) == FIELD_NONE)
        return standard_has_property(vm, object, name, scope, presence);
    Value value;
    if (presence == PRESENCE_EXISTS || !is_constructed(object))
        return presence == PRESENCE_EXISTS;
    if (!give_field(vm, native_of(object), field_named(name), &value))
        return false;
    bool is_present = presence == PRESENCE_SET ? !value_is_null(&value) : value_to_bool(vm, &value);
    value_release(vm, &value);
    return is_present;
}

static bool is_writable(Vm *vm, const String *name)
{
    return field_named(name) == FIELD_NONE ||
           throw_error(vm, "Cannot modify readonly property DatePeriod::$%s", name->bytes);
}

static bool write_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    return is_writable(vm, name) && standard_write_property(vm, object, name, scope, value);
}

static bool place_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    return is_writable(vm, name) && standard_property_place(vm, object, name, scope, intent, place);
}

static bool unset_property(Vm *vm, Object *object, String *name, const Class *scope)
{
    if (field_named(name) == FIELD_NONE)
        return standard_unset_property(vm, object, name, scope);
    return throw_error(vm, "Cannot unset %s::$%s", class_name(object->class), name->bytes);
}

/* Iterating. As in PHP, the date that was reached is the period's own, and only the key is the iterator's. */

static Period *period_of(const Iterator *iterator)
{
    return native_of(iterator->subject.object);
}

/* Unlike add(), this moves the clock rather than letting time pass, and heeds "last day of". */
static void step(Period *period)
{
    moment_change_civil(&period->current, civil_move(moment_civil(&period->current), &period->interval.relative));
}

static bool rewind_period(Vm *vm, Iterator *iterator)
{
    Period *period = period_of(iterator);
    if (!period->start.zone.kind)
        return throw_unconstructed(vm, CLASS(DatePeriod));
    iterator->position = 0;
    period->current = period->start;
    if (!period->includes_start)
        step(period);
    return true;
}

static bool is_within_period(UNUSED Vm *vm, Iterator *iterator, bool *is_valid)
{
    const Period *period = period_of(iterator);
    *is_valid = period->end.zone.kind ? moment_compare(&period->current, &period->end) < period->includes_end
                                      : iterator->position < period->recurrences;
    return true;
}

static bool current_date(Vm *vm, Iterator *iterator, Value *value)
{
    const Period *period = period_of(iterator);
    if (!period->current.zone.kind)
        return give(value, value_null());
    bool is_mutable = class_is_a(period->class, CLASS(DateTime));
    return give_moment(vm, value, is_mutable ? CLASS(DateTime) : CLASS(DateTimeImmutable), &period->current);
}

static bool current_key(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    return give(key, value_int(iterator->position));
}

static bool advance(Vm *vm, Iterator *iterator)
{
    Period *period = period_of(iterator);
    vm_check_time(vm);
    iterator->position++;
    step(period);
    return true;
}

static const IteratorMethods iterator_methods = {rewind_period, is_within_period, current_date,
                                                 current_key,   advance,          NULL};

Native method_DatePeriod_getIterator;

static bool iterate(Vm *vm, Iterator *iterator, bool by_reference)
{
    if (iterator->subject.object->class->special[SPECIAL_GET_ITERATOR]->native != method_DatePeriod_getIterator)
        return true;
    iterator->methods = &iterator_methods;
    return !by_reference || throw_error(vm, "An iterator cannot be used with foreach by reference");
}

static bool copy_native(UNUSED Vm *vm, Object *copy, Object *original)
{
    *native_of(copy) = *native_of(original);
    return true;
}

static const ObjectHandlers handlers = {
    .create = fill_slots,
    .clone = copy_native,
    .properties = list_properties,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .property_place = place_property,
    .iterate = iterate,
};

BUILTIN_CLASS(DatePeriod,
              "class DatePeriod implements IteratorAggregate {"
              "const int EXCLUDE_START_DATE = 1, INCLUDE_END_DATE = 2;"
              "public ?DateTimeInterface $start, $current, $end; public ?DateInterval $interval;"
              "public int $recurrences; public bool $include_start_date, $include_end_date; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(Period));

/* Making one */

static const char *running_name(Vm *vm)
{
    return function_full_name(vm, vm->stack.frame->function);
}

static bool finish(Vm *vm, Object *object, Period period, int64_t options)
{
    static const char complaint[] = "Recurrence count must be greater or equal to 1 and lower than";
    if (!period.end.zone.kind && (period.recurrences < 1 || period.recurrences >= RECURRENCE_LIMIT))
        return throw_exception(vm, CLASS(DateMalformedPeriodStringException), 0, "%s(): %s %d", running_name(vm),
                               complaint, RECURRENCE_LIMIT);
    period.includes_start = !(options & EXCLUDE_START_DATE);
    period.includes_end = options & INCLUDE_END_DATE;
    period.recurrences += period.includes_start + period.includes_end;
    if (period.recurrences >= RECURRENCE_LIMIT)
        return throw_exception(vm, CLASS(DateMalformedStringException), 0, "%s(): %s %d (including options)",
                               running_name(vm), complaint, RECURRENCE_LIMIT);
    period.is_constructed = true;
    *native_of(object) = period;
    return true;
}

static bool construct_from_text(Vm *vm, Object *object, const String *text, const Class *class, int64_t options)
{
    const Class *malformed = CLASS(DateMalformedPeriodStringException);
    IsoInterval iso;
    if (!iso_interval_read(text, &iso))
        return throw_exception(vm, malformed, 0, "Unknown or bad format (%s)", text->bytes);
    const char *missing = !iso.start.zone.kind                     ? "a start date"
                          : !iso.has_duration                      ? "an interval"
                          : !iso.end.zone.kind && !iso.recurrences ? "an end date or a recurrence count"
                                                                   : NULL;
    if (missing)
        return throw_exception(vm, malformed, 0, "%s(): ISO interval must contain %s, \"%s\" given", running_name(vm),
                               missing, text->bytes);
    Period period = {.start = iso.start, .end = iso.end, .class = class, .recurrences = iso.recurrences};
    period.interval = (Interval){.relative.amount = iso.duration, .days = DAYS_UNKNOWN};
    return finish(vm, object, period, options);
}

METHOD(DatePeriod, createFromISO8601String, "public static", "string $specification, int $options = 0: static")
{
    Object *object = object_new(vm, frame_called_class(vm->stack.frame));
    return object && give(result, value_object(object)) &&
           construct_from_text(vm, object, args[0].string, CLASS(DateTimeImmutable), args[1].integer);
}

/* Reads an untyped argument as an `int` parameter would. One that was left out is 0. */
static bool read_int(Vm *vm, const Value *argument, int64_t *number)
{
    Value value = value_is_undefined(argument) || value_is_null(argument) ? value_int(0) : value_copy(argument);
    bool is_int = value_is_int(&value) || type_coerce_scalar(vm, MAY_BE_INT, &value, false);
    *number = is_int ? value.integer : 0;
    value_release(vm, &value);
    return is_int;
}

METHOD(DatePeriod, __construct, "public", "$start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN")
{
    int64_t options;
    if (value_is_string(&args[0]) && argument_count(vm) <= 2 && read_int(vm, &args[1], &options))
        return raise_deprecation(vm, "Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, "
                                     "use DatePeriod::createFromISO8601String() instead") &&
               construct_from_text(vm, self, args[0].string, CLASS(DateTime), options);

    Period period = {0};
    bool has_end = value_is_a(&args[2], CLASS(DateTimeInterface));
    if (argument_count(vm) < 3 || !value_is_a(&args[0], CLASS(DateTimeInterface)) ||
        !value_is_a(&args[1], CLASS(DateInterval)) || (!has_end && !read_int(vm, &args[2], &period.recurrences)) ||
        !read_int(vm, &args[3], &options))
        return throw_type_error(vm, "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), "
                                    "or (DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as "
                                    "arguments");
    if (!NATIVE(Moment, args[0].object)->zone.kind || (has_end && !NATIVE(Moment, args[2].object)->zone.kind))
        return throw_unconstructed(vm, CLASS(DateTimeInterface));
    if (!restore_moment(vm, &period, FIELD_START, &args[0]) ||
        (has_end && !restore_moment(vm, &period, FIELD_END, &args[2])) || !interval_of(vm, args[1].object))
        return false;
    period.interval = *interval_of(vm, args[1].object);
    return finish(vm, self, period, options);
}

/* Reading */

METHOD(DatePeriod, getStartDate, "#[Tentative] public", ": DateTimeInterface")
{
    Period *period = native_of(self);
    return period->start.zone.kind ? give_field(vm, period, FIELD_START, result) : throw_unconstructed(vm, self->class);
}

METHOD(DatePeriod, getEndDate, "#[Tentative] public", ": ?DateTimeInterface")
{
    return give_field(vm, native_of(self), FIELD_END, result);
}

METHOD(DatePeriod, getDateInterval, "#[Tentative] public", ": DateInterval")
{
    return is_constructed(self) ? give_field(vm, native_of(self), FIELD_INTERVAL, result)
                                : throw_unconstructed(vm, self->class);
}

METHOD(DatePeriod, getRecurrences, "#[Tentative] public", ": ?int")
{
    const Period *period = native_of(self);
    int64_t count = period->recurrences - period->includes_start - period->includes_end;
    return give(result, count ? value_int(count) : value_null());
}

SERIALIZATION_METHODS(DatePeriod, fields)

METHOD(DatePeriod, getIterator, "public", ": Iterator")
{
    return give(result, value_object(internal_iterator_new(vm, self, &iterator_methods)));
}
