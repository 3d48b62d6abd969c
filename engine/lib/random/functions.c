/* functions.c: the random functions. Those that can be seeded share one Mersenne Twister, which is the request's. */
#include "lib/random/source.h"
#include "value/array_edit.h"
#include <time.h>

#define RAND_LARGEST 0x7fffffff

EXTENSION(random);

CONSTANT_INT(MT_RAND_MT19937, 0);
CONSTANT_INT(MT_RAND_PHP, 1, .deprecation = " since 8.3, as it uses a biased non-standard variant of Mt19937");

REQUEST_STATE(Twister, request_twister)

static RandomSource *request_source(Vm *vm)
{
    Twister *twister = request_twister(vm);
    Value no_seed = value_null();
    return LIKELY(twister->source.generate) || twister_seed(vm, twister, &no_seed, false) ? &twister->source
                                                                                          : &secure_source;
}

#define SEED_SIGNATURE "?int $seed = null, int $mode = MT_RAND_MT19937: void"
BUILTIN(mt_srand, SEED_SIGNATURE)
{
    return twister_seed(vm, request_twister(vm), &args[0], args[1].integer == 1);
}
BUILTIN_ALIAS(srand, "srand", mt_srand, "", SEED_SIGNATURE);

static bool give_random(Vm *vm, const Value *args, bool allows_any_order, Value *result)
{
    if (value_is_undefined(&args[0]) && value_is_undefined(&args[1])) {
        RandomSource *source = request_source(vm);
        uint64_t bits;
        return source->generate(vm, source, &bits) && give(result, value_int((uint32_t)bits >> 1));
    }
    if (value_is_undefined(&args[0]) || value_is_undefined(&args[1]))
        return throw_exception(vm, CLASS(ArgumentCountError), 0, "%s() expects exactly 2 arguments, 1 given",
                               vm->stack.frame->function->name->bytes);
    bool is_reversed = args[1].integer < args[0].integer;
    if (is_reversed && !allows_any_order)
        return throw_argument_value(vm, 2, "must be greater than or equal to argument #1 ($min)");
    return give(result, value_int(random_between(vm, request_source(vm), args[is_reversed].integer,
                                                 args[!is_reversed].integer)));
}

BUILTIN(rand, "int $min = UNKNOWN, int $max = UNKNOWN: int")
{
    return give_random(vm, args, true, result);
}

BUILTIN(mt_rand, "int $min = UNKNOWN, int $max = UNKNOWN: int")
{
    return give_random(vm, args, false, result);
}

BUILTIN(mt_getrandmax, ": int")
{
    return give(result, value_int(RAND_LARGEST));
}
BUILTIN_ALIAS(getrandmax, "getrandmax", mt_getrandmax, "", ": int");

BUILTIN(random_bytes, "int $length: string")
{
    if (args[0].integer < 1)
        return throw_argument_value(vm, 1, "must be greater than 0");
    give(result, value_string(string_allocate(vm, args[0].integer)));
    return random_fill_securely(vm, result->string->bytes, result->string->length);
}

BUILTIN(random_int, "int $min, int $max: int")
{
    if (args[0].integer > args[1].integer)
        return throw_argument_value(vm, 1, "must be less than or equal to argument #2 ($max)");
    return give(result, value_int(random_between(vm, &secure_source, args[0].integer, args[1].integer)));
}

/* Above 0 and below 1. It leaves a seeded sequence alone. */
static double unseeded_fraction(Vm *vm)
{
    return (double)(random_bits(vm, &secure_source, sizeof(uint64_t)) >> 11 | 1) * 0x1p-53;
}

BUILTIN_WITH(lcg_value, "#[Deprecated(since: '8.4', message: 'use \\Random\\Randomizer::getFloat() instead')]",
             ": float")
{
    return give(result, value_float(unseeded_fraction(vm)));
}

static int64_t microseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* Waiting for the next microsecond makes each of a thread's identifiers differ from the one before. */
BUILTIN(uniqid, "string $prefix = \"\", bool $more_entropy = false: string")
{
    int64_t start = microseconds_now(), now;
    do
        now = microseconds_now();
    while (now == start);
    Buffer text = buffer_new(vm);
    buffer_append_format(&text, "%s%08lx%05lx", args[0].string->bytes, now / 1000000, now % 1000000);
    if (value_is_true(&args[1])) {
        int64_t digits = (int64_t)(unseeded_fraction(vm) * 1e9) % 1000000000;
        buffer_append_format(&text, "%ld.%08ld", digits / 100000000, digits % 100000000);
    }
    return give(result, value_string(buffer_finish(&text)));
}

BUILTIN(shuffle, "array &$array: true")
{
    Value *variable = value_target(args);
    Array *shuffled = random_shuffle_array(vm, request_source(vm), variable->array);
    array_swap_elements(vm, *value_separate_array(vm, variable), shuffled);
    array_release(vm, shuffled);
    return give(result, value_bool(true));
}

BUILTIN(str_shuffle, "string $string: string")
{
    return give(result, value_string(random_shuffle_bytes(vm, request_source(vm), args[0].string)));
}

BUILTIN(array_rand, "array $array, int $num = 1: array|string|int")
{
    if (!random_pick_keys(vm, request_source(vm), args, result))
        return false;
    if (args[1].integer == 1)
        value_replace(vm, result, value_retain(result->array->values));
    return true;
}
