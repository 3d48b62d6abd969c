/* interval.c: DateInterval. */
#include "lib/date/iso_interval.h"
#include "lib/date/objects.h"
#include "lib/date/parsed.h"
#include <math.h>

static IntervalObject *native_of(const Object *object)
{
    return NATIVE(IntervalObject, object);
}

static bool is_constructed(const Object *object)
{
    return native_of(object)->is_constructed;
}

const Interval *interval_of(Vm *vm, Object *object)
{
    return is_constructed(object) || throw_unconstructed(vm, object->class) ? &native_of(object)->interval : NULL;
}

static void set_interval(Vm *vm, Object *object, const Interval *interval, const String *phrase)
{
    String *old = native_of(object)->phrase;
    *native_of(object) = (IntervalObject){true, *interval, phrase ? string_retain(phrase) : NULL};
    if (old)
        string_release(vm, old);
}

bool give_interval(Vm *vm, Value *result, const Interval *interval)
{
    Object *object = object_new(vm, CLASS(DateInterval));
    if (object)
        set_interval(vm, object, interval, NULL);
    return object && give(result, value_object(object));
}

/* Fields. All but the last two can be read as properties, and those up to `invert` written. */

typedef enum Field {
    FIELD_FRACTION = UNIT_MICROSECOND,
    FIELD_INVERT,
    FIELD_DAYS,
    FIELD_NONE,
} Field;

static const char *const field_names[] = {"y", "m",      "d",    "h",           "i",           "s",
                                          "f", "invert", "days", "from_string", "date_string", NULL};

static int64_t *field_place(Interval *interval, Field field)
{
    Civil *amount = &interval->relative.amount;
    int64_t *places[] = {&amount->year,   &amount->month,       &amount->day,      &amount->hour,  &amount->minute,
                         &amount->second, &amount->microsecond, &interval->invert, &interval->days};
    return places[field];
}

static Value field_value(Interval *interval, Field field)
{
    int64_t number = *field_place(interval, field);
    if (field == FIELD_FRACTION)
        return value_float((double)number / MICROSECONDS_PER_SECOND);
    return field == FIELD_DAYS && number == DAYS_UNKNOWN ? value_bool(false) : value_int(number);
}

static int64_t field_number(Vm *vm, Field field, const Value *value)
{
    if (field != FIELD_FRACTION)
        return value_to_int(vm, value);
    Value microseconds = value_float(value_to_float(vm, value) * MICROSECONDS_PER_SECOND);
    return value_to_int(vm, &microseconds);
}

static Field field_named(const Object *object, const String *name)
{
    Field field = is_constructed(object) ? 0 : FIELD_NONE;
    while (field < FIELD_NONE && !string_is(name, field_names[field]))
        field++;
    return field;
}

static void add_fields(Vm *vm, Object *object, Array **fields)
{
    IntervalObject *native = native_of(object);
    for (Field field = 0; !native->phrase && field < FIELD_NONE; field++)
        array_set_text(vm, fields, field_names[field], field_value(&native->interval, field));
    array_set_text(vm, fields, "from_string", value_bool(native->phrase));
    if (native->phrase)
        array_set_text(vm, fields, "date_string", value_string(string_retain(native->phrase)));
}

static bool restore_phrase(Vm *vm, Object *object, const String *phrase)
{
    Parsed parsed = parse_date(vm, phrase->bytes, phrase->length);
    parsed_free(vm, &parsed);
    if (parsed.errors.count)
        return throw_error(vm, "Unknown or bad format (%s) at position %zu (%c) while unserializing: %s", phrase->bytes,
                           parsed.first_error.position, parsed.first_error.byte, parsed.first_error.message);
    set_interval(vm, object, &(Interval){.relative = parsed.relative, .days = DAYS_UNKNOWN}, phrase);
    return true;
}

static bool restore_fields(Vm *vm, Object *object, const Array *fields)
{
    const Value *phrase = array_find_text(fields, "date_string");
    if (phrase && value_is_string(phrase))
        return restore_phrase(vm, object, phrase->string);
    Interval interval = {.relative.amount = {-1, -1, -1, -1, -1, -1, 0}, .days = -1};
    for (Field field = 0; field < FIELD_NONE; field++) {
        const Value *value = array_find_text(fields, field_names[field]);
        if (value && field == FIELD_DAYS && value_is_false(value))
            interval.days = DAYS_UNKNOWN;
        else if (value && value->type <= TYPE_STRING)
            *field_place(&interval, field) = field_number(vm, field, value);
    }
    set_interval(vm, object, &interval, NULL);
    return true;
}

static const Fields fields = {"DateInterval", field_names, is_constructed, add_fields, restore_fields};

/* Handlers */

static Array *list_properties(Vm *vm, Object *object, Purpose purpose)
{
    return fields_with_properties(vm, &fields, object, purpose);
}

static bool read_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result)
{
    Field field = field_named(object, name);
    if (field == FIELD_NONE)
        return standard_read_property(vm, object, name, scope, intent, result);
    return give(result, field_value(&native_of(object)->interval, field));
}

static bool write_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    Field field = field_named(object, name);
    if (field > FIELD_INVERT)
        return standard_write_property(vm, object, name, scope, value);
    *field_place(&native_of(object)->interval, field) = field_number(vm, field, value);
    return !vm->exception;
}

static bool has_property(Vm *vm, Object *object, String *name, const Class *scope, Presence presence)
{
    Field field = field_named(object, name);
    if (field == FIELD_NONE)
        return standard_has_property(vm, object, name, scope, presence);
    Value value = field_value(&native_of(object)->interval, field);
    return presence != PRESENCE_NOT_EMPTY || value_to_bool(vm, &value);
}

static bool place_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    Field field = field_named(object, name);
    if (field == FIELD_NONE)
        return standard_property_place(vm, object, name, scope, intent, place);
    *place = (Place){.slot = &place->temporary, .temporary = field_value(&native_of(object)->interval, field)};
    return true;
}

static void free_native(Vm *vm, Object *object)
{
    if (native_of(object)->phrase)
        string_release(vm, native_of(object)->phrase);
}

static bool copy_native(Vm *vm, Object *copy, Object *original)
{
    if (is_constructed(original))
        set_interval(vm, copy, &native_of(original)->interval, native_of(original)->phrase);
    return true;
}

static int compare(Vm *vm, const Value *left, const Value *right)
{
    if (!value_is_a(left, CLASS(DateInterval)) || !value_is_a(right, CLASS(DateInterval)))
        return object_compare_standard(vm, left, right);
    raise_warning(vm, "Cannot compare DateInterval objects");
    return 1;
}

static const ObjectHandlers handlers = {
    .free = free_native,
    .clone = copy_native,
    .compare = compare,
    .properties = list_properties,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .property_place = place_property,
};

BUILTIN_CLASS(DateInterval, "class DateInterval {}", .handlers = &handlers, .native_size = NATIVE_SIZE(IntervalObject));

/* Making one */

METHOD(DateInterval, __construct, "public", "string $duration")
{
    IsoInterval iso;
    bool is_read = iso_interval_read(args[0].string, &iso);
    if (!is_read || (!iso.has_duration && !iso.end.zone.kind))
        return throw_exception(vm, CLASS(DateMalformedIntervalStringException), 0, "%s (%s)",
                               is_read ? "Failed to parse interval" : "Unknown or bad format", args[0].string->bytes);
    Interval interval = {.relative.amount = iso.duration, .days = DAYS_UNKNOWN};
    if (!iso.has_duration)
        interval = moment_difference(&iso.start, &iso.end);
    interval.is_duration = true;
    set_interval(vm, self, &interval, NULL);
    return true;
}

/* Takes `fault`. The method throws where the function only warns. */
static bool refuse_phrase(Vm *vm, String *fault, Value *result)
{
    if (vm->stack.frame->function->scope)
        throw_exception(vm, CLASS(DateMalformedIntervalStringException), 0, "%s", fault->bytes);
    else
        builtin_warning(vm, "%s", fault->bytes);
    string_release(vm, fault);
    return give(result, value_bool(false));
}

BUILTIN(date_interval_create_from_date_string, "string $datetime: DateInterval|false")
{
    const String *phrase = args[0].string;
    Parsed parsed = parse_date(vm, phrase->bytes, phrase->length);
    parsed_free(vm, &parsed);
    if (parsed.errors.count)
        return refuse_phrase(vm,
                             string_format(vm, "Unknown or bad format (%s) at position %zu (%c): %s", phrase->bytes,
                                           parsed.first_error.position, parsed.first_error.byte,
                                           parsed.first_error.message),
                             result);
    if (parsed.has_date || parsed.time_count || parsed.zone_count)
        return refuse_phrase(vm, string_format(vm, "String '%s' contains non-relative elements", phrase->bytes),
                             result);
    if (give_interval(vm, result, &(Interval){.relative = parsed.relative, .days = DAYS_UNKNOWN}))
        native_of(result->object)->phrase = string_retain(phrase);
    return true;
}

METHOD_ALIAS(DateInterval, createFromDateString, builtin_date_interval_create_from_date_string,
             "#[Tentative] public static", "string $datetime: DateInterval");

/* Formatting */

static void append_directive(Buffer *text, Interval *interval, char letter)
{
    static const char letters[] = "ymdhisf";
    const char *field = strchr(letters, letter | ' ');
    if (field && letter >= 'A') {
        int width = letter >= 'a' ? 1 : letter == 'F' ? 6 : 2;
        buffer_append_format(text, "%0*ld", width, *field_place(interval, (Field)(field - letters)));
    } else if (letter == 'a' && interval->days == DAYS_UNKNOWN) {
        buffer_append_text(text, "(unknown)");
    } else if (letter == 'a') {
        buffer_append_int(text, interval->days);
    } else if (letter == 'R' || letter == 'r') {
        buffer_append_text(text, interval->invert ? "-" : letter == 'R' ? "+" : "");
    } else {
        buffer_append(text, (char[]){'%', letter}, letter == '%' ? 1 : 2);
    }
}

METHOD(DateInterval, format, "#[Tentative] public", "string $format: string")
{
    if (!interval_of(vm, self))
        return false;
    const String *format = args[0].string;
    Buffer text = buffer_new(vm);
    for (size_t at = 0; at < format->length; at++) {
        if (format->bytes[at] != '%')
            buffer_append_byte(&text, format->bytes[at]);
        else if (++at < format->length)
            append_directive(&text, &native_of(self)->interval, format->bytes[at]);
    }
    return give(result, value_string(buffer_finish(&text)));
}

PROCEDURAL(date_interval_format, method_DateInterval_format, "DateInterval $object, string $format: string")
SERIALIZATION_METHODS(DateInterval, fields)
