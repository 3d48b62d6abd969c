/* datetime.c: DateTimeInterface's two classes: making, reading and serializing them. Changing is in changes.c. */
#include "base/number.h"
#include "lib/date/objects.h"
#include "lib/date/parsed.h"
#include <math.h>

static bool is_constructed(const Object *object)
{
    return NATIVE(Moment, object)->zone.kind != ZONE_NONE;
}

Moment *moment_of(Vm *vm, Object *object)
{
    return is_constructed(object) || throw_unconstructed(vm, object->class) ? NATIVE(Moment, object) : NULL;
}

bool give_moment(Vm *vm, Value *result, const Class *class, const Moment *moment)
{
    Moment copy = *moment;
    Object *object = object_new(vm, class);
    if (!object)
        return false;
    *NATIVE(Moment, object) = copy;
    return give(result, value_object(object));
}

/* From text */

/* Takes `parsed`. `given` is the zone that the script passed, or NULL. Returns false, without throwing, on an error. */
static bool complete(Vm *vm, Parsed *parsed, const Zone *given, bool keeps_time, Moment *moment)
{
    parsed_remember(vm, parsed);
    parsed_free(vm, parsed);
    if (parsed->errors.count)
        return false;
    Zone zone = given ? *given : parsed->zone.kind == ZONE_IDENTIFIER ? parsed->zone : zone_default(vm);
    *moment = parsed_complete(parsed, moment_now(zone), keeps_time);
    return true;
}

static bool zone_of_argument(Vm *vm, const Value *argument, const Zone **zone)
{
    *zone = value_is_object(argument) ? NATIVE(Zone, argument->object) : NULL;
    return !*zone || (*zone)->kind ||
           throw_error(vm, "The DateTimeZone object has not been correctly initialized by its constructor");
}

/* `args` are a text and a zone or null. */
static bool read_moment(Vm *vm, const Value *args, bool throws, Moment *moment)
{
    const Zone *zone;
    if (!zone_of_argument(vm, &args[1], &zone))
        return false;
    const String *text = args[0].string;
    if (!text->length || string_is(text, "now")) {
        Parsed nothing = parsed_new();
        parsed_remember(vm, &nothing);
        *moment = moment_now(zone ? *zone : zone_default(vm));
        return true;
    }
    Parsed parsed = parse_date(vm, text->bytes, text->length);
    return complete(vm, &parsed, zone, false, moment) ||
           (throws &&
            throw_exception(vm, CLASS(DateMalformedStringException), 0,
                            "Failed to parse time string (%s) at position %zu (%c): %s", text->bytes,
                            parsed.first_error.position, parsed.first_error.byte, parsed.first_error.message));
}

static NATIVE_BODY(construct)
{
    return read_moment(vm, args, true, NATIVE(Moment, self));
}

static bool create(Vm *vm, const Class *class, const Value *args, Value *result)
{
    Moment moment;
    if (!read_moment(vm, args, false, &moment))
        return give(result, value_bool(false)) && !vm->exception;
    return give_moment(vm, result, class, &moment);
}

static bool create_by_format(Vm *vm, const Class *class, const Value *args, Value *result)
{
    const Zone *zone;
    if (!argument_has_no_nul(vm, 2) || !zone_of_argument(vm, &args[2], &zone))
        return false;
    Parsed parsed = parse_date_by_format(vm, args[0].string->bytes, args[1].string->bytes);
    Moment moment;
    return complete(vm, &parsed, zone, true, &moment) ? give_moment(vm, result, class, &moment)
                                                      : give(result, value_bool(false));
}

#define TEXT_AND_ZONE "string $datetime = \"now\", ?DateTimeZone $timezone = null"
#define FORMAT_TEXT_AND_ZONE "string $format, string $datetime, ?DateTimeZone $timezone = null"

BUILTIN(date_create, TEXT_AND_ZONE ": DateTime|false")
{
    return create(vm, CLASS(DateTime), args, result);
}

BUILTIN(date_create_immutable, TEXT_AND_ZONE ": DateTimeImmutable|false")
{
    return create(vm, CLASS(DateTimeImmutable), args, result);
}

BUILTIN(date_create_from_format, FORMAT_TEXT_AND_ZONE ": DateTime|false")
{
    return create_by_format(vm, CLASS(DateTime), args, result);
}

BUILTIN(date_create_immutable_from_format, FORMAT_TEXT_AND_ZONE ": DateTimeImmutable|false")
{
    return create_by_format(vm, CLASS(DateTimeImmutable), args, result);
}

/* Static constructors */

static const Class *called_class(const Vm *vm)
{
    return frame_called_class(vm->stack.frame);
}

static NATIVE_BODY(from_format)
{
    return create_by_format(vm, called_class(vm), args, result);
}

static NATIVE_BODY(from_object)
{
    const Moment *moment = moment_of(vm, args[0].object);
    return moment && give_moment(vm, result, called_class(vm), moment);
}

static NATIVE_BODY(from_timestamp)
{
    Moment moment = {.timestamp = args[0].integer, .zone = zone_of_offset(0)};
    if (value_is_float(&args[0])) {
        double seconds = trunc(args[0].real);
        if (!float_is_exact_int(seconds)) {
            Buffer given = buffer_new(vm);
            number_append_float(&given, args[0].real, 6);
            throw_argument(vm, CLASS(DateRangeError), 1, "must be a finite number between %ld and %ld.999999, %s given",
                           INT64_MIN, INT64_MAX, buffer_text(&given));
            buffer_free(&given);
            return false;
        }
        int64_t microseconds = llround((args[0].real - seconds) * MICROSECONDS_PER_SECOND);
        moment.timestamp = (int64_t)seconds + floor_divide(microseconds, MICROSECONDS_PER_SECOND);
        moment.microsecond = (int32_t)floor_modulo(microseconds, MICROSECONDS_PER_SECOND);
    }
    return give_moment(vm, result, called_class(vm), &moment);
}

/* Reading */

static NATIVE_BODY(format)
{
    const Moment *moment = moment_of(vm, self);
    return moment && give(result, moment_formatted(vm, moment, args[0].string));
}

static NATIVE_BODY(get_zone)
{
    const Moment *moment = moment_of(vm, self);
    return moment && give_zone(vm, result, &moment->zone);
}

static NATIVE_BODY(get_offset)
{
    const Moment *moment = moment_of(vm, self);
    return moment && give(result, value_int(moment_observance(moment)->offset));
}

static NATIVE_BODY(get_timestamp)
{
    const Moment *moment = moment_of(vm, self);
    return moment && give(result, value_int(moment->timestamp));
}

static NATIVE_BODY(get_microsecond)
{
    const Moment *moment = moment_of(vm, self);
    return moment && give(result, value_int(moment->microsecond));
}

static NATIVE_BODY(difference)
{
    const Moment *from = moment_of(vm, self), *to = from ? moment_of(vm, args[0].object) : NULL;
    if (!to)
        return false;
    Interval interval = moment_difference(from, to);
    if (value_is_true(&args[1]))
        interval.invert = 0;
    return give_interval(vm, result, &interval);
}

PROCEDURAL(date_format, format, "DateTimeInterface $object, string $format: string")
PROCEDURAL(date_timezone_get, get_zone, "DateTimeInterface $object: DateTimeZone|false")
PROCEDURAL(date_offset_get, get_offset, "DateTimeInterface $object: int")
PROCEDURAL(date_timestamp_get, get_timestamp, "DateTimeInterface $object: int")
PROCEDURAL(date_diff, difference,
           "DateTimeInterface $baseObject, DateTimeInterface $targetObject, bool $absolute = false: DateInterval")

/* Fields */

static void add_fields(Vm *vm, Object *object, Array **fields)
{
    const Moment *moment = NATIVE(Moment, object);
    array_set_text(vm, fields, "date", moment_formatted(vm, moment, LITERAL("x-m-d H:i:s.u")));
    zone_add_fields(vm, fields, &moment->zone);
}

static bool restore_fields(Vm *vm, Object *object, const Array *fields)
{
    const Value *date = array_find_text(fields, "date"), *kind = array_find_text(fields, "timezone_type");
    const Value *name = array_find_text(fields, "timezone");
    if (!date || !value_is_string(date) || !kind || !value_is_int(kind) || !name || !value_is_string(name) ||
        kind->integer < ZONE_OFFSET || kind->integer > ZONE_IDENTIFIER)
        return false;
    const char *text = name->string->bytes, *end = text + name->string->length;
    Zone zone = kind->integer == ZONE_IDENTIFIER ? zone_by_identifier(vm, text, name->string->length)
                                                 : zone_read(vm, &text, end);
    if (!zone.kind || (kind->integer != ZONE_IDENTIFIER && text != end))
        return false;
    Parsed parsed = parse_date(vm, date->string->bytes, date->string->length);
    return complete(vm, &parsed, &zone, false, NATIVE(Moment, object));
}

static const char *const field_names[] = {"date", "timezone_type", "timezone", NULL};
static const Fields mutable_fields = {"DateTime", field_names, is_constructed, add_fields, restore_fields};
static const Fields immutable_fields = {"DateTimeImmutable", field_names, is_constructed, add_fields, restore_fields};

/* The classes */

static Array *list_properties(Vm *vm, Object *object, Purpose purpose)
{
    return purpose == PURPOSE_VARIABLES ? object_standard_properties(vm, object, purpose)
                                        : fields_with_properties(vm, &mutable_fields, object, purpose);
}

static bool copy_native(UNUSED Vm *vm, Object *copy, Object *original)
{
    *NATIVE(Moment, copy) = *NATIVE(Moment, original);
    return true;
}

static int compare(Vm *vm, const Value *left, const Value *right)
{
    if (left->type != right->type || left->object->class->handlers != right->object->class->handlers)
        return object_compare_standard(vm, left, right);
    if (is_constructed(left->object) && is_constructed(right->object))
        return moment_compare(NATIVE(Moment, left->object), NATIVE(Moment, right->object));
    throw_exception(vm, CLASS(DateObjectError), 0,
                    "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    return 1;
}

static const ObjectHandlers handlers = {.clone = copy_native, .compare = compare, .properties = list_properties};

#define FORMATS(X) \
    X(ATOM, "Y-m-d\\TH:i:sP") \
    X(COOKIE, "l, d-M-Y H:i:s T") \
    X(ISO8601, "Y-m-d\\TH:i:sO") \
    X(ISO8601_EXPANDED, "X-m-d\\TH:i:sP") \
    X(RFC822, "D, d M y H:i:s O") \
    X(RFC850, "l, d-M-y H:i:s T") \
    X(RFC1036, "D, d M y H:i:s O") \
    X(RFC1123, "D, d M Y H:i:s O")
#define LATER_FORMATS(X) \
    X(RFC2822, "D, d M Y H:i:s O") \
    X(RFC3339, "Y-m-d\\TH:i:sP") \
    X(RFC3339_EXTENDED, "Y-m-d\\TH:i:s.vP") \
    X(RSS, "D, d M Y H:i:s O") \
    X(W3C, "Y-m-d\\TH:i:sP")
#define RFC7231_FORMAT "D, d M Y H:i:s \\G\\M\\T"
#define RFC7231_REASON "as this format ignores the associated timezone and always uses GMT"

#define GLOBAL_CONSTANT(name, text) CONSTANT_STRING(DATE_##name, text);
#define CLASS_CONSTANT(name, text) "const string " #name " = '" text "';"

FORMATS(GLOBAL_CONSTANT)
CONSTANT_STRING(DATE_RFC7231, RFC7231_FORMAT, .deprecation = " since 8.5, " RFC7231_REASON);
LATER_FORMATS(GLOBAL_CONSTANT)

/* clang-format off */
BUILTIN_CLASS(DateTimeInterface,
    "interface DateTimeInterface {"
    FORMATS(CLASS_CONSTANT)
    "#[Deprecated(since: '8.5', message: '" RFC7231_REASON "')]" CLASS_CONSTANT(RFC7231, RFC7231_FORMAT)
    LATER_FORMATS(CLASS_CONSTANT)
    "#[Tentative] function format(string $format): string;"
    "#[Tentative] function getTimezone(): DateTimeZone|false;"
    "#[Tentative] function getOffset(): int;"
    "#[Tentative] function getTimestamp(): int;"
    "function getMicrosecond(): int;"
    "#[Tentative] function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval;"
    WAKEUP_PREFIX " function __wakeup(): void;"
    "function __serialize(): array;"
    "function __unserialize(array $data): void;"
    "}");
/* clang-format on */

Native builtin_date_get_last_errors;

#define COMMON_METHODS(class) \
    METHOD_ALIAS(class, createFromInterface, from_object, "public static", "DateTimeInterface $object: " #class); \
    METHOD_ALIAS(class, createFromFormat, from_format, "#[Tentative] public static", \
                 FORMAT_TEXT_AND_ZONE ": " #class "|false"); \
    METHOD_ALIAS(class, createFromTimestamp, from_timestamp, "#[Tentative] public static", \
                 "int|float $timestamp: static"); \
    METHOD_ALIAS(class, getLastErrors, builtin_date_get_last_errors, "#[Tentative] public static", ": array|false"); \
    METHOD_ALIAS(class, format, format, "#[Tentative] public", "string $format: string"); \
    METHOD_ALIAS(class, getTimezone, get_zone, "#[Tentative] public", ": DateTimeZone|false"); \
    METHOD_ALIAS(class, getOffset, get_offset, "#[Tentative] public", ": int"); \
    METHOD_ALIAS(class, getTimestamp, get_timestamp, "#[Tentative] public", ": int"); \
    METHOD_ALIAS(class, getMicrosecond, get_microsecond, "public", ": int"); \
    METHOD_ALIAS(class, diff, difference, "#[Tentative] public", \
                 "DateTimeInterface $targetObject, bool $absolute = false: DateInterval")

BUILTIN_CLASS(DateTime, "class DateTime implements DateTimeInterface {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Moment));
METHOD_ALIAS(DateTime, __construct, construct, "public", TEXT_AND_ZONE);
SERIALIZATION_METHODS(DateTime, mutable_fields)
METHOD_ALIAS(DateTime, createFromImmutable, from_object, "#[Tentative] public static",
             "DateTimeImmutable $object: static");
COMMON_METHODS(DateTime);

BUILTIN_CLASS(DateTimeImmutable, "class DateTimeImmutable implements DateTimeInterface {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Moment));
METHOD_ALIAS(DateTimeImmutable, __construct, construct, "public", TEXT_AND_ZONE);
SERIALIZATION_METHODS(DateTimeImmutable, immutable_fields)
METHOD_ALIAS(DateTimeImmutable, createFromMutable, from_object, "#[Tentative] public static",
             "DateTime $object: static");
COMMON_METHODS(DateTimeImmutable);
