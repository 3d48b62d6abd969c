/* objects.h: what the date classes and functions share. */
#pragma once
#include "lib/builtin.h"
#include "lib/date/moment.h"

#define WAKEUP_PREFIX \
    "#[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by " \
    "__unserialize() and __serialize()')] #[Tentative] public"

/* For a `?int $timestamp = null` argument. */
static inline Moment moment_of_argument(const Value *timestamp, Zone zone)
{
    return (Moment){value_is_int(timestamp) ? timestamp->integer : moment_now(zone).timestamp, 0, zone};
}

Value moment_formatted(Vm *vm, const Moment *moment, const String *format);

/* The native parts: a DateTimeInterface's is a Moment, and a DateTimeZone's a Zone. */

typedef struct IntervalObject {
    bool is_constructed;
    Interval interval;
    String *phrase; /* owned: the text that createFromDateString() got, or NULL */
} IntervalObject;

/* These throw, and return NULL, if the object was never constructed. */
Moment *moment_of(Vm *vm, Object *object);
const Zone *zone_of(Vm *vm, Object *object);
const Interval *interval_of(Vm *vm, Object *object);

bool throw_unconstructed(Vm *vm, const Class *class);

/* These store an owned object in `result`. */
bool give_moment(Vm *vm, Value *result, const Class *class, const Moment *moment);
bool give_zone(Vm *vm, Value *result, const Zone *zone);
bool give_interval(Vm *vm, Value *result, const Interval *interval);

/* Adds `timezone_type` and `timezone`. */
void zone_add_fields(Vm *vm, Array **fields, const Zone *zone);

/* How a class shows its native part as fields, for dumps and serialization. */
typedef struct Fields {
    const char *class_name;
    const char *const *names; /* with NULL after the last */
    bool (*is_constructed)(const Object *object);
    void (*add)(Vm *vm, Object *object, Array **fields);
    bool (*restore)(Vm *vm, Object *object, const Array *fields); /* false, thrown or not, if they are invalid */
} Fields;

/* The bodies of the `properties` handler and of the four magic methods. */
Array *fields_with_properties(Vm *vm, const Fields *fields, Object *object, Purpose purpose);
bool fields_serialize(Vm *vm, const Fields *fields, Object *object, Value *result);
bool fields_unserialize(Vm *vm, const Fields *fields, Object *object, const Array *data);
bool fields_wake_up(Vm *vm, const Fields *fields, Object *object);
bool fields_set_state(Vm *vm, const Fields *fields, const Class *class, const Array *data, Value *result);

#define SERIALIZATION_METHODS(class, fields) \
    METHOD(class, __serialize, "public", ": array") \
    { \
        return fields_serialize(vm, &(fields), self, result); \
    } \
    METHOD(class, __unserialize, "public", "array $data: void") \
    { \
        return fields_unserialize(vm, &(fields), self, args[0].array); \
    } \
    METHOD(class, __wakeup, WAKEUP_PREFIX, ": void") \
    { \
        return fields_wake_up(vm, &(fields), self); \
    } \
    METHOD(class, __set_state, "#[Tentative] public static", "array $array: " #class) \
    { \
        return fields_set_state(vm, &(fields), CLASS(class), args[0].array, result); \
    }

/* Defines the function that does what a method does, with the object as its first argument. */
#define PROCEDURAL(name, body, signature) \
    BUILTIN(name, signature) \
    { \
        return body(vm, args[0].object, args + 1, result); \
    }
