/* natural.c: natural order. Runs of digits compare as numbers, or as fractions if either starts with a zero. */
#include "lib/standard/string/natural.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

typedef struct Cursor {
    const char *at, *end;
} Cursor;

static uint8_t peek(const Cursor *cursor)
{
    return cursor->at < cursor->end ? (uint8_t)*cursor->at : 0;
}

static int sign_of(int difference)
{
    return (difference > 0) - (difference < 0);
}

static void skip_leading_zeros(Cursor *cursor)
{
    while (cursor->at + 1 < cursor->end && cursor->at[0] == '0' && ascii_is_digit(cursor->at[1]))
        cursor->at++;
}

static void skip_spaces(Cursor *cursor)
{
    while (ascii_is_space(peek(cursor)))
        cursor->at++;
}

/* Moves past both runs of digits if they are equal. */
static int compare_digits(Cursor *left, Cursor *right)
{
    bool are_fractions = peek(left) == '0' || peek(right) == '0';
    int first_difference = 0;

    for (; ascii_is_digit(peek(left)) && ascii_is_digit(peek(right)); left->at++, right->at++) {
        if (!first_difference)
            first_difference = sign_of(peek(left) - peek(right));
        if (first_difference && are_fractions)
            return first_difference;
    }
    int longer = ascii_is_digit(peek(left)) - ascii_is_digit(peek(right));
    return longer ? longer : first_difference;
}

static bool either_has_ended(const Cursor *left, const Cursor *right)
{
    return left->at >= left->end || right->at >= right->end;
}

int bytes_compare_naturally(const char *left_bytes, size_t left_length, const char *right_bytes, size_t right_length,
                            bool ignore_case)
{
    Cursor left = {left_bytes, left_bytes + left_length}, right = {right_bytes, right_bytes + right_length};

    skip_leading_zeros(&left);
    skip_leading_zeros(&right);
    for (; !either_has_ended(&left, &right); left.at++, right.at++) {
        skip_spaces(&left);
        skip_spaces(&right);
        if (ascii_is_digit(peek(&left)) && ascii_is_digit(peek(&right))) {
            int order = compare_digits(&left, &right);
            if (order)
                return order;
            if (either_has_ended(&left, &right))
                break;
        }
        int order = ignore_case ? (uint8_t)ascii_upper((char)peek(&left)) - (uint8_t)ascii_upper((char)peek(&right))
                                : peek(&left) - peek(&right);
        if (order)
            return sign_of(order);
    }
    return (left.at < left.end) - (right.at < right.end);
}

static bool give_order(const Value *args, bool ignore_case, Value *result)
{
    const String *left = args[0].string, *right = args[1].string;
    return give(result, value_int(bytes_compare_naturally(left->bytes, left->length, right->bytes, right->length,
                                                          ignore_case)));
}

BUILTIN(strnatcmp, "string $string1, string $string2: int")
{
    return give_order(args, false, result);
}

BUILTIN(strnatcasecmp, "string $string1, string $string2: int")
{
    return give_order(args, true, result);
}
