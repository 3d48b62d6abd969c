/* randomizer.c: Random\Randomizer and the errors of the extension. */
#include "lib/random/source.h"
#include "lib/standard/array/elements.h"
#include "lib/standard/array/raw_properties.h"
#include <math.h>

BUILTIN_CLASS(RandomError, "namespace Random; class RandomError extends \\Error {}", .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(BrokenRandomEngineError, "namespace Random; class BrokenRandomEngineError extends RandomError {}");
BUILTIN_CLASS(RandomException, "namespace Random; class RandomException extends \\Exception {}",
              .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(
    IntervalBoundary,
    "namespace Random; enum IntervalBoundary { case ClosedOpen; case ClosedClosed; case OpenClosed; case OpenOpen; }");

/* Its source is for an engine that a script wrote. */
typedef struct Randomizer {
    RandomSource source;
} Randomizer;

BUILTIN_CLASS(Randomizer, "namespace Random; final class Randomizer { public readonly Engine $engine; }",
              .native_size = NATIVE_SIZE(Randomizer), .flags = CLASS_FORBIDS_DYNAMIC | CLASS_NOT_CLONEABLE);

static size_t generate_by_method(Vm *vm, RandomSource *source, uint64_t *bits)
{
    Object *randomizer = NATIVE_OBJECT(CONTAINER_OF(source, Randomizer, source));
    Value engine, bytes = value_null();
    if (vm->exception || !property_read(vm, randomizer, LITERAL("engine"), NULL, INTENT_READ, &engine))
        return 0;
    call_method_named(vm, engine.object, "generate", 0, NULL, &bytes);
    size_t size = !value_is_string(&bytes)               ? 0
                  : bytes.string->length < sizeof(*bits) ? bytes.string->length
                                                         : sizeof(*bits);
    *bits = 0;
    if (size)
        memcpy(bits, bytes.string->bytes, size);
    else if (!vm->exception)
        throw_exception(vm, CLASS(BrokenRandomEngineError), 0, "A random engine must return a non-empty string");
    value_release(vm, &bytes);
    value_release(vm, &engine);
    return size;
}

static RandomSource *source_of(Object *randomizer)
{
    const Value *engine = value_target(&randomizer->slots[0]);
    RandomSource *own = &NATIVE(Randomizer, randomizer)->source;
    own->generate = generate_by_method;
    return (value_is_object(engine) ? engine_source(engine->object) : NULL) ?: own;
}

METHOD(Randomizer, __construct, "public", "?Engine $engine = null")
{
    Value engine =
        value_is_null(args) ? value_object(object_allocate(vm, CLASS(SecureEngine), NULL)) : value_retain(args);
    bool is_set = property_write(vm, self, LITERAL("engine"), self->class, &engine);
    value_release(vm, &engine);
    return is_set;
}

METHOD(Randomizer, nextInt, "public", ": int")
{
    return give(result, value_int((int64_t)(random_bits(vm, source_of(self), 1) >> 1)));
}

METHOD(Randomizer, nextFloat, "public", ": float")
{
    return give(result, value_float((double)(random_bits(vm, source_of(self), sizeof(uint64_t)) >> 11) * 0x1p-53));
}

/* Floats, by the gamma section of Frederic Goualard's "Drawing random floating-point numbers from an interval": equal
 * steps of the widest gap in the interval, from the end that is further from zero. */

static uint64_t count_steps(double low, double high, double gap)
{
    double steps = high / gap - low / gap;
    double error = fabs(low) <= fabs(high) ? -low / gap - (steps - high / gap) : high / gap - (steps + low / gap);
    return (uint64_t)ceil(steps) + (steps == ceil(steps) && error > 0);
}

/* In quarters, so that nothing overflows. */
static double take_steps(double start, uint64_t steps, double gap)
{
    uint64_t fours = steps / 4;
    return 4 * (start / 4 + (double)fours * gap) + (double)(steps % 4) * gap;
}

METHOD(Randomizer, getFloat, "public",
       "float $min, float $max, IntervalBoundary $boundary = IntervalBoundary::ClosedOpen: float")
{
    double low = args[0].real, high = args[1].real;
    const String *boundary = args[2].object->slots[0].string;
    bool has_low = boundary->bytes[0] == 'C', has_high = boundary->bytes[boundary->length - 1] == 'd';
    if (!isfinite(low) || !isfinite(high))
        return throw_argument_value(vm, isfinite(low) ? 2 : 1, "must be finite");
    if (has_low && has_high ? high < low : high <= low)
        return throw_argument_value(vm, 2, "must be greater than %sargument #1 ($min)",
                                    has_low && has_high ? "or equal to " : "");

    bool starts_high = fabs(low) <= fabs(high);
    double gap = starts_high ? high - nextafter(high, -INFINITY) : nextafter(low, INFINITY) - low;
    uint64_t count = count_steps(low, high, gap), first = !(starts_high ? has_high : has_low);
    uint64_t last = count - !(starts_high ? has_low : has_high);
    if (last < first)
        return throw_value_error(
            vm, "The given interval is empty, there are no floats between argument #1 ($min) and argument #2 ($max)");
    uint64_t steps = first + random_up_to_widely(vm, source_of(self), last - first);
    if (steps == count)
        return give(result, value_float(starts_high ? low : high));
    return give(result, value_float(starts_high ? take_steps(high, steps, -gap) : take_steps(low, steps, gap)));
}

METHOD(Randomizer, getInt, "public", "int $min, int $max: int")
{
    if (args[1].integer < args[0].integer)
        return throw_argument_value(vm, 2, "must be greater than or equal to argument #1 ($min)");
    return give(result, value_int(random_between(vm, source_of(self), args[0].integer, args[1].integer)));
}

/* Fills `text` from an alphabet of up to 256 bytes, or with any bytes. Each random byte is masked, and dropped if it is
 * still too large. */
static bool fill_by_bytes(Vm *vm, RandomSource *source, String *text, const String *alphabet)
{
    unsigned largest = alphabet ? alphabet->length - 1 : UINT8_MAX, mask = 0;
    while (mask < largest)
        mask = 2 * mask + 1;
    int failures = 0;
    for (size_t done = 0; done < text->length && !vm->exception;) {
        uint64_t bits = 0;
        vm_check_time(vm);
        for (size_t left = source->generate(vm, source, &bits); left && done < text->length; left--, bits >>= 8) {
            unsigned choice = bits & mask;
            failures = choice > largest ? failures + 1 : 0;
            if (failures > RANDOM_ATTEMPTS)
                return throw_too_many_attempts(vm);
            if (!failures)
                text->bytes[done++] = (char)(alphabet ? (uint8_t)alphabet->bytes[choice] : choice);
        }
    }
    return !vm->exception;
}

METHOD(Randomizer, getBytes, "public", "int $length: string")
{
    if (args[0].integer < 1)
        return throw_argument_value(vm, 1, "must be greater than 0");
    give(result, value_string(string_allocate(vm, args[0].integer)));
    return fill_by_bytes(vm, source_of(self), result->string, NULL);
}

METHOD(Randomizer, getBytesFromString, "public", "string $string, int $length: string")
{
    const String *alphabet = args[0].string;
    if (!alphabet->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (args[1].integer < 1)
        return throw_argument_value(vm, 2, "must be greater than 0");
    String *text = string_allocate(vm, args[1].integer);
    give(result, value_string(text));
    if (alphabet->length <= UINT8_MAX + 1)
        return fill_by_bytes(vm, source_of(self), text, alphabet);
    for (size_t at = 0; at < text->length && !vm->exception; at++) {
        text->bytes[at] = alphabet->bytes[random_up_to(vm, source_of(self), alphabet->length - 1)];
        vm_check_time(vm);
    }
    return !vm->exception;
}

METHOD(Randomizer, shuffleArray, "public", "array $array: array")
{
    return give_array(vm, result, random_shuffle_array(vm, source_of(self), args[0].array));
}

METHOD(Randomizer, shuffleBytes, "public", "string $bytes: string")
{
    return give(result, value_string(random_shuffle_bytes(vm, source_of(self), args[0].string)));
}

METHOD(Randomizer, pickArrayKeys, "public", "array $array, int $num: array")
{
    return random_pick_keys(vm, source_of(self), args, result);
}

METHOD(Randomizer, __serialize, "public", ": array")
{
    Array *data = array_new(vm, 1);
    array_push(vm, data, value_array(raw_properties_save(vm, self)));
    return give(result, value_array(data));
}

METHOD(Randomizer, __unserialize, "public", "array $data: void")
{
    const Value *members = array_find_int(args[0].array, 0);
    return (args[0].array->count == 1 && members && value_is_array(members) &&
            raw_properties_load(vm, self, members->array, false) && value_is_object(&self->slots[0])) ||
           throw_exception(vm, CLASS(Exception), 0, "Invalid serialization data for Random\\Randomizer object");
}
