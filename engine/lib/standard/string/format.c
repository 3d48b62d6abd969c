/* format.c: sprintf() and its kin. A conversion is %[position$][flags][width][.precision]letter. */
#include "lib/standard/string/format.h"
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/string/locale.h"
#include "value/php5.h"
#include <limits.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_FLOAT_PRECISION = 53,
    FLOAT_TEXT_SIZE = 400, /* a sign, 309 digits, a point and the precision */
    NEXT_ARGUMENT = -1,
};

typedef struct Conversion {
    size_t width;
    int64_t precision; /* -1 is the shortest that reads back */
    char padding, letter;
    bool has_precision; /* digits or "*" after the point */
    bool has_point, aligns_left, shows_plus;
} Conversion;

typedef struct Formatter {
    Vm *vm;
    Buffer text;
    const char *at, *end;
    const Value *values;
    int64_t count, next;
    int64_t needed; /* how many values the format wants, if that is more than there are */
} Formatter;

static void append_padded(Buffer *text, const Conversion *conversion, const char *bytes, size_t length)
{
    size_t missing = conversion->width > length ? conversion->width - length : 0;

    if (missing && !conversion->aligns_left)
        buffer_append_repeated(text, conversion->padding, missing);
    buffer_append(text, bytes, length);
    if (missing && conversion->aligns_left)
        buffer_append_repeated(text, conversion->padding, missing);
}

/* Zeros go between the sign and the digits. */
static void append_number(Buffer *text, Conversion conversion, bool is_negative, const char *digits, size_t length)
{
    char sign = is_negative ? '-' : conversion.shows_plus ? '+' : '\0';

    if (sign) {
        conversion.width -= conversion.width > 0;
        if (!conversion.aligns_left && conversion.padding != '0' && conversion.width > length) {
            buffer_append_repeated(text, conversion.padding, conversion.width - length);
            conversion.width = 0;
        }
        buffer_append_byte(text, sign);
    }
    append_padded(text, &conversion, digits, length);
}

/* Writes digits backwards from `end`, and returns the first. */
ALWAYS_INLINE char *spell_digits(char *end, uint64_t number, unsigned base, const char *alphabet)
{
    do
        *--end = alphabet[number % base];
    while (number /= base);
    return end;
}

static void append_decimal(Buffer *text, Conversion conversion, int64_t integer)
{
    bool is_negative = integer < 0 && conversion.letter != 'u';
    char digits[20], *end = digits + sizeof(digits);
    char *start = spell_digits(end, is_negative ? -(uint64_t)integer : (uint64_t)integer, 10, "0123456789");

    conversion.shows_plus &= conversion.letter != 'u';
    if (conversion.aligns_left && conversion.padding == '0')
        conversion.padding = ' ';
    append_number(text, conversion, is_negative, start, (size_t)(end - start));
}

static void append_bits(Buffer *text, const Conversion *conversion, uint64_t bits)
{
    char digits[64], *end = digits + sizeof(digits);
    char *start = conversion->letter == 'b'   ? spell_digits(end, bits, 2, "01")
                  : conversion->letter == 'o' ? spell_digits(end, bits, 8, "01234567")
                  : conversion->letter == 'x' ? spell_digits(end, bits, 16, "0123456789abcdef")
                                              : spell_digits(end, bits, 16, "0123456789ABCDEF");

    /* In PHP any precision leaves none of the digits. */
    append_padded(text, conversion, start, conversion->has_precision ? 0 : (size_t)(end - start));
}

/* Asks libc, whose point is that of the process's locale, and puts a full stop there. */
static size_t spell_through_libc(char *text, double magnitude, int precision, bool with_exponent)
{
    size_t length = (size_t)snprintf(text, FLOAT_TEXT_SIZE, with_exponent ? "%.*e" : "%.*f", precision, magnitude);

    if (precision)
        text[strspn(text, "0123456789")] = '.';
    if (with_exponent && text[length - 2] == '0' && !ascii_is_digit(text[length - 3])) {
        text[length - 2] = text[length - 1];
        length--;
    }
    return length;
}

static size_t spell_fixed(char *text, double magnitude, int precision)
{
    return number_format_fixed(text, magnitude, precision) ?: spell_through_libc(text, magnitude, precision, false);
}

static size_t spell_general(Vm *vm, char *text, double magnitude, int precision)
{
    Buffer digits = buffer_new(vm);

    number_append_float(&digits, magnitude, precision ? precision : 1);
    size_t length = digits.length;
    memcpy(text, digits.bytes, length);
    buffer_free(&digits);
    return length;
}

static void append_float(Formatter *formatter, Conversion conversion, double real)
{
    Vm *vm = formatter->vm;
    char text[FLOAT_TEXT_SIZE], letter = conversion.letter, form = ascii_lower(letter);
    int precision = conversion.has_point ? (int)conversion.precision : 6;

    if (precision > MAX_FLOAT_PRECISION) {
        builtin_error(vm, E_NOTICE, "Requested precision of %d digits was truncated to PHP maximum of %d digits",
                      precision, MAX_FLOAT_PRECISION);
        precision = MAX_FLOAT_PRECISION;
    }
    if (!isfinite(real)) {
        buffer_append_text(&formatter->text, isnan(real) ? "NaN" : real < 0 ? "-INF" : "INF");
        return;
    }
    size_t length = form == 'f'   ? spell_fixed(text, fabs(real), precision)
                    : form == 'e' ? spell_through_libc(text, fabs(real), precision, true)
                                  : spell_general(vm, text, fabs(real), precision);
    char point = letter == 'f' || form == 'g' ? locale_decimal_point(vm) : '.';
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.')
            text[i] = point;
        else if (text[i] >= 'E')
            text[i] = letter == form ? 'e' : 'E';
    }
    append_number(&formatter->text, conversion, form == 'f' || form == 'e' ? real < 0 : signbit(real), text, length);
}

static bool append_string(Formatter *formatter, const Conversion *conversion, const Value *value)
{
    String *string = value_is_string(value) ? string_retain(value->string) : value_to_string(formatter->vm, value);

    if (!string)
        return false;
    bool is_cut = conversion->has_precision && (size_t)conversion->precision < string->length;
    append_padded(&formatter->text, conversion, string->bytes, is_cut ? (size_t)conversion->precision : string->length);
    string_release(formatter->vm, string);
    return true;
}

static bool append_converted(Formatter *formatter, const Conversion *conversion, const Value *value)
{
    Vm *vm = formatter->vm;

    vm_check_time(vm);
    switch (conversion->letter) {
    case 's':
        return append_string(formatter, conversion, value);
    case 'd':
    case 'u':
        append_decimal(&formatter->text, *conversion, value_is_int(value) ? value->integer : value_to_int(vm, value));
        break;
    case 'b':
    case 'o':
    case 'x':
    case 'X':
        append_bits(&formatter->text, conversion, (uint64_t)value_to_int(vm, value));
        break;
    case 'c':
        buffer_append_byte(&formatter->text, (char)value_to_int(vm, value));
        break;
    case 'e' ... 'h':
    case 'E' ... 'H':
        append_float(formatter, *conversion, value_to_float(vm, value));
        break;
    case '%':
        buffer_append_byte(&formatter->text, '%');
        break;
    default:
        if (vm_is_php5(vm))
            break;
        if (formatter->at > formatter->end)
            return throw_value_error(vm, "Missing format specifier at end of string");
        return throw_value_error(vm, "Unknown format specifier \"%c\"", conversion->letter);
    }
    return !vm->exception;
}

/* Gives INT_MAX for anything larger. */
static int64_t parse_digits(Formatter *formatter)
{
    int64_t number = 0;

    for (; ascii_is_digit(*formatter->at); formatter->at++)
        number = number < INT_MAX ? number * 10 + (*formatter->at - '0') : number;
    return number < INT_MAX ? number : INT_MAX;
}

static bool parse_position(Formatter *formatter, int64_t *position)
{
    const char *start = formatter->at;
    int64_t number = parse_digits(formatter);

    *position = NEXT_ARGUMENT;
    if (*formatter->at != '$') {
        formatter->at = start;
        return true;
    }
    if (number == 0 || number == INT_MAX)
        return throw_value_error(formatter->vm, "Argument number specifier must be greater than zero and less than %d",
                                 INT_MAX);
    formatter->at++;
    *position = number - 1;
    return true;
}

/* Returns NULL for a value that is missing, which is reported once the whole format is read. */
static const Value *take_value(Formatter *formatter, int64_t position)
{
    if (position == NEXT_ARGUMENT)
        position = formatter->next++;
    if (LIKELY(position < formatter->count))
        return value_target(&formatter->values[position]);
    if (position >= formatter->needed)
        formatter->needed = position + 1;
    return NULL;
}

/* These return false if a value is missing, or on failure. `what` is "Width" or "Precision". */
static bool parse_star(Formatter *formatter, const char *what, int64_t *number)
{
    int64_t position;

    formatter->at++;
    if (!parse_position(formatter, &position))
        return false;
    const Value *value = take_value(formatter, position);
    if (!value)
        return false;
    *number = value->integer;
    return value_is_int(value) || throw_value_error(formatter->vm, "%s must be an integer", what);
}

static bool parse_width(Formatter *formatter, Conversion *conversion)
{
    int64_t width = 0;
    bool is_star = *formatter->at == '*';

    if (!is_star)
        width = parse_digits(formatter);
    else if (!parse_star(formatter, "Width", &width))
        return false;
    conversion->width = (size_t)width;
    return (width >= 0 && width < (int64_t)INT_MAX + is_star) ||
           throw_value_error(formatter->vm, "Width must be between 0 and %d", INT_MAX);
}

static bool parse_precision(Formatter *formatter, Conversion *conversion)
{
    if (*formatter->at != '.')
        return true;
    formatter->at++;
    conversion->has_point = true;
    conversion->has_precision = *formatter->at == '*' || ascii_is_digit(*formatter->at);
    if (*formatter->at != '*') {
        conversion->precision = parse_digits(formatter);
        return conversion->precision < INT_MAX ||
               throw_value_error(formatter->vm, "Precision must be between 0 and %d", INT_MAX);
    }
    if (!parse_star(formatter, "Precision", &conversion->precision))
        return false;
    return (conversion->precision >= -1 && conversion->precision <= INT_MAX) ||
           throw_value_error(formatter->vm, "Precision must be between -1 and %d", INT_MAX);
}

static bool parse_flags(Formatter *formatter, Conversion *conversion)
{
    for (;; formatter->at++) {
        char flag = *formatter->at;
        if (flag == ' ' || flag == '0')
            conversion->padding = flag;
        else if (flag == '-')
            conversion->aligns_left = true;
        else if (flag == '+')
            conversion->shows_plus = true;
        else if (flag != '\'')
            return true;
        else if (formatter->at + 1 < formatter->end)
            conversion->padding = *++formatter->at;
        else
            return throw_value_error(formatter->vm, "Missing padding character");
    }
}

/* Starts after the "%". */
static bool format_conversion(Formatter *formatter)
{
    Conversion conversion = {.padding = ' '};
    int64_t position = NEXT_ARGUMENT;

    if (!ascii_is_letter(*formatter->at) &&
        !(parse_position(formatter, &position) && parse_flags(formatter, &conversion) &&
          parse_width(formatter, &conversion) && parse_precision(formatter, &conversion)))
        return !formatter->vm->exception;
    formatter->at += *formatter->at == 'l';

    const Value *value = take_value(formatter, position);
    if (!value)
        return true;
    conversion.letter = *formatter->at++;
    if (conversion.precision == -1 && ascii_lower(conversion.letter) != 'g' && ascii_lower(conversion.letter) != 'h')
        return throw_value_error(formatter->vm, "Precision -1 is only supported for %%g, %%G, %%h and %%H");
    return append_converted(formatter, &conversion, value);
}

/* Returns NULL on failure, or with `needed` set and nothing thrown. */
static String *format_all(Formatter *formatter, const String *format)
{
    formatter->text = buffer_new(formatter->vm);
    formatter->at = format->bytes;
    formatter->end = string_end(format);
    buffer_reserve(&formatter->text, format->length + 64);

    bool is_formatted = true;
    while (is_formatted && formatter->at < formatter->end) {
        const char *percent = memchr(formatter->at, '%', (size_t)(formatter->end - formatter->at));
        const char *stop = percent ? percent : formatter->end;
        bool is_doubled = percent && percent[1] == '%';

        buffer_append(&formatter->text, formatter->at, (size_t)(stop - formatter->at) + is_doubled);
        formatter->at = stop + 1 + is_doubled;
        if (percent && !is_doubled)
            is_formatted = format_conversion(formatter);
    }
    if (is_formatted && !formatter->needed)
        return buffer_finish(&formatter->text);
    buffer_free(&formatter->text);
    return NULL;
}

String *format_values(Vm *vm, const String *format, const Value *values, uint32_t count, uint32_t arguments_before)
{
    Formatter formatter = {.vm = vm, .values = values, .count = count};
    String *text = format_all(&formatter, format);

    if (!text && !vm->exception)
        throw_exception(vm, CLASS(ArgumentCountError), 0, "%lld arguments are required, %u given",
                        (long long)formatter.needed + arguments_before, count + arguments_before);
    return text;
}

/* Returns an owned list without references. */
static Array *values_to_format(Vm *vm, const Array *values)
{
    uint32_t plain = 0;

    while (array_is_vector(values) && plain < values->count && !value_is_reference(&values->values[plain]))
        plain++;
    if (plain && plain == values->count)
        return array_retain(values);
    Array *list = array_new(vm, values->count);
    ARRAY_FOREACH (values, entry)
        array_push(vm, list, value_copy(entry.value));
    return list;
}

String *format_array(Vm *vm, const String *format, const Array *values)
{
    Array *list = values_to_format(vm, values);
    Formatter formatter = {.vm = vm, .values = list->values, .count = list->count};
    String *text = format_all(&formatter, format);
    if (!text && !vm->exception)
        throw_value_error(vm, "The arguments array must contain %lld items, %u given", (long long)formatter.needed,
                          list->count);
    array_release(vm, list);
    return text;
}

/* Takes `text`, which is NULL after a failure. */
static bool print_formatted(Vm *vm, String *text, Value *result)
{
    if (!text)
        return false;
    output_string(vm, text);
    *result = value_int((int64_t)text->length);
    string_release(vm, text);
    return true;
}

BUILTIN(sprintf, "string $format, mixed ...$values: string")
{
    String *text = format_values(vm, args[0].string, args + 1, argument_count(vm) - 1, 1);
    return text && give(result, value_string(text));
}

BUILTIN(printf, "string $format, mixed ...$values: int")
{
    return print_formatted(vm, format_values(vm, args[0].string, args + 1, argument_count(vm) - 1, 1), result);
}

BUILTIN(vsprintf, "string $format, array $values: string")
{
    String *text = format_array(vm, args[0].string, args[1].array);
    return text && give(result, value_string(text));
}

BUILTIN(vprintf, "string $format, array $values: int")
{
    return print_formatted(vm, format_array(vm, args[0].string, args[1].array), result);
}
