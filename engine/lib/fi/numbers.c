/* numbers.c: mathematics, bases and random numbers. */
#include "lib/fi/function.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define SHIFT_MASK 63

static Value six_decimals(Vm *vm, double real)
{
    return fi_tagged(vm, FI_DOUBLE, string_format(vm, "%f", real));
}

FI_FORMULA(ceil, "d", six_decimals(vm, ceil(args[0].real)));
FI_FORMULA(floor, "d", six_decimals(vm, floor(args[0].real)));
FI_FORMULA(sin, "d", six_decimals(vm, sin(args[0].real)));
FI_FORMULA(cos, "d", six_decimals(vm, cos(args[0].real)));
FI_FORMULA(tan, "d", six_decimals(vm, tan(args[0].real)));
FI_FORMULA(exp, "d", six_decimals(vm, exp(args[0].real)));
FI_FORMULA(log, "d", six_decimals(vm, log(args[0].real)));
FI_FORMULA(log10, "d", six_decimals(vm, log10(args[0].real)));
FI_FORMULA(pow, "dd", six_decimals(vm, pow(args[0].real, args[1].real)));
FI_FORMULA(sqrt, "d", args[0].real < 0 ? fi_tagged(vm, FI_DOUBLE, LITERAL("0")) : six_decimals(vm, sqrt(args[0].real)));

FI_FUNCTION(abs, "v")
{
    if (fi_tag(&args[0]) == FI_DOUBLE)
        return six_decimals(vm, fabs(fi_double(&args[0])));
    int64_t integer = fi_integer(&args[0]);
    return fi_tagged(vm, fi_tag(&args[0]),
                     string_from_int(vm, integer < 0 ? (int64_t)(0 - (uint64_t)integer) : integer));
}

FI_FORMULA(shl, "ii", value_int((int64_t)((uint64_t)args[0].integer << (args[1].integer & SHIFT_MASK))));
FI_FORMULA(shr, "ii", value_int(args[0].integer >> (args[1].integer & SHIFT_MASK)));
FI_FORMULA(decoct, "i", value_string(string_format(vm, "%" PRIo64, (uint64_t)args[0].integer)));
FI_FORMULA(dechex, "i", value_string(string_format(vm, "%" PRIx64, (uint64_t)args[0].integer)));
FI_FORMULA(octdec, "s", value_int((int64_t)strtoull(args[0].string->bytes, NULL, 8)));
FI_FORMULA(hexdec, "s", value_int((int64_t)strtoull(args[0].string->bytes, NULL, 16)));

FI_FUNCTION(decbin, "i")
{
    char digits[64], *end = digits + sizeof digits, *start = end;

    if (args[0].integer < 0)
        return fi_empty();
    for (int64_t rest = args[0].integer; rest || start == end; rest /= 2)
        *--start = (char)('0' + rest % 2);
    return value_bytes(vm, start, (size_t)(end - start));
}

FI_FUNCTION(bindec, "s")
{
    uint64_t number = 0;

    for (const char *at = args[0].string->bytes; *at; at++)
        number = number * 2 + (*at == '1');
    return value_int((int64_t)number);
}

/* Zeroed, it is lrand48()'s state before any seed. */
REQUEST_STATE(struct drand48_data, generator_of)

FI_FORMULA(getrandmax, "", value_int((int64_t)1 << 31));

FI_FUNCTION(rand, "")
{
    long number;

    lrand48_r(generator_of(vm), &number);
    return value_int(number);
}

FI_FUNCTION(srand, "i")
{
    srand48_r(args[0].integer, generator_of(vm));
    return value_null();
}
