/* intrinsics.c: the usual cases of the built-ins that are instructions. */
#include "vm/handlers/handler.h"
#include "vm/handlers/numbers.h"

#define INTRINSIC_VARIANTS(name, b, c) MODE_VARIANTS(INTRINSIC, name, run_##name, INTRINSIC_##name, 0xff, LT, b, c)

BODY(run_strlen)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_STRING))
        GENERAL();
    RESULT_RELEASING(b, value, value_int((int64_t)value->string->length));
}
INTRINSIC_VARIANTS(strlen, LTK, N)

BODY(run_count)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_ARRAY))
        GENERAL();
    RESULT_RELEASING(b, value, value_int(value->array->count));
}
INTRINSIC_VARIANTS(count, LTK, N)

BODY(run_get_class)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_OBJECT))
        GENERAL();
    RESULT_RELEASING(b, value, value_string(value->object->class->name.text));
}
INTRINSIC_VARIANTS(get_class, LT, N)

BODY(run_ord)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_STRING) || value->string->length != 1)
        GENERAL();
    RESULT_RELEASING(b, value, value_int((uint8_t)value->string->bytes[0]));
}
INTRINSIC_VARIANTS(ord, LTK, N)

BODY(run_chr)
{
    const Value *value = OPERAND(b);

    if (!value_is_int(value) || (uint64_t)value->integer > UINT8_MAX)
        GENERAL();
    RESULT(value_byte((uint8_t)value->integer));
}
INTRINSIC_VARIANTS(chr, RK, N)

BODY(run_abs)
{
    const Value *value = OPERAND(b);

    if (value_is_int(value) && value->integer != INT64_MIN)
        RESULT(value_int(value->integer < 0 ? -value->integer : value->integer));
    if (value_is_float(value))
        RESULT(value_float(fabs(value->real)));
    GENERAL();
}
INTRINSIC_VARIANTS(abs, R, N)

BODY(run_sqrt)
{
    const Value *value = OPERAND(b);

    if (!value_is_number(value) || !(number_as_float(value) >= 0))
        GENERAL();
    RESULT(value_float(sqrt(number_as_float(value))));
}
INTRINSIC_VARIANTS(sqrt, R, N)

BODY(run_min)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);
    bool wants_less = shape.mode == INTRINSIC_min;

    if (value_is_int(left) && value_is_int(right))
        RESULT(value_int((left->integer < right->integer) == wants_less ? left->integer : right->integer));
    if (!value_is_number(left) || !value_is_number(right))
        GENERAL();
    double first = number_as_float(left), second = number_as_float(right);
    if (!islessgreater(first, second) && (left->type != right->type || left->integer != right->integer))
        GENERAL();
    RESULT(value_load((first < second) == wants_less ? left : right));
}
INTRINSIC_VARIANTS(min, RK, RK)
MODE_VARIANTS(INTRINSIC, max, run_min, INTRINSIC_max, 0xff, LT, RK, RK)

BODY(run_intdiv)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);

    if (!value_is_int(left) || !value_is_int(right) || right->integer <= 0)
        GENERAL();
    RESULT(value_int(left->integer / right->integer));
}
INTRINSIC_VARIANTS(intdiv, RK, RK)

BODY(contains)
{
    const Array *table = OPERAND(c)->array;
    Value *needle = OPERAND(b);

    if (!IS_READABLE(b, needle) || (shape.mode && needle->type != shape.mode))
        GENERAL();
    bool is_found = value_is_string(needle) ? array_find_name(table, needle->string) != NULL
                                            : value_is_int(needle) && array_find_int(table, needle->integer);
    RESULT_RELEASING(b, needle, value_bool(is_found));
}
MODE_VARIANTS(CONTAINS, strictly, contains, 0, 0xff, LT, LT, K)
MODE_VARIANTS(CONTAINS, int, contains, TYPE_INT, 0xff, LT, LT, K)
MODE_VARIANTS(CONTAINS, string, contains, TYPE_STRING, 0xff, LT, LT, K)
