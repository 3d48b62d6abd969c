/* scan.c: sscanf(). A conversion is %[* or position$][width][l, L or h]letter, or has a [set] for its letter. */
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/string/format.h"
#include <stdlib.h>

enum {
    MAX_POSITION = 255,     /* when there are no variables to limit it */
    MAX_NUMBER_LENGTH = 63, /* the rest of a longer number is left unread */
};

typedef struct Conversion {
    char letter;
    bool is_discarded, has_position;
    unsigned long position, width;
    ByteSet set; /* the bytes that "s", "c" and "[" accept */
} Conversion;

static const char *parse_set(const char *at, ByteSet *set)
{
    bool is_negated = *at == '^';
    const char *first = at += is_negated;

    for (; *at != ']' || at == first; at++) {
        if (!*at)
            return NULL;
        bool is_range = at[1] == '-' && at[2] && at[2] != ']';
        uint8_t from = (uint8_t)at[0], to = (uint8_t)at[is_range ? 2 : 0];
        for (unsigned byte = from < to ? from : to; byte <= (from < to ? to : from); byte++)
            byte_set_add(set, (uint8_t)byte);
        at += is_range ? 2 : 0;
    }
    for (size_t i = 0; i < COUNT_OF(set->words) && is_negated; i++)
        set->words[i] = ~set->words[i];
    return at + 1;
}

/* Starts after the "%". Returns where the conversion ends, or NULL on failure. */
static const char *parse_conversion(Vm *vm, const char *at, Conversion *conversion)
{
    char *after;

    *conversion = (Conversion){.is_discarded = *at == '*'};
    if (ascii_is_digit(*at)) {
        conversion->position = strtoul(at, &after, 10);
        conversion->has_position = *after == '$';
        at = conversion->has_position ? after + 1 : at;
    }
    at += conversion->is_discarded;
    if (ascii_is_digit(*at)) {
        conversion->width = strtoul(at, &after, 10);
        at = after;
    }
    at += *at == 'l' || *at == 'L' || *at == 'h';
    conversion->letter = *at++;
    if (!conversion->letter || !strchr("ndDioxXufeEgsc[", conversion->letter)) {
        throw_value_error(
            vm, conversion->letter ? "Bad scan conversion character \"%c\"" : "Bad scan conversion character \"",
            conversion->letter);
        return NULL;
    }
    if (conversion->letter == 's' || conversion->letter == 'c')
        conversion->set = (ByteSet){{~BYTE_SET(" \t\n\v\f\r").words[0], UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    else if (conversion->letter == '[' && !(at = parse_set(at, &conversion->set)))
        throw_value_error(vm, "Unmatched [ in format string");
    return at;
}

typedef struct Targets {
    uint32_t variable_count;
    Array *assigned; /* by number, from 1 */
    unsigned long highest;
    bool has_positions, has_repetition;
} Targets;

static bool claim_target(Vm *vm, Targets *targets, const Conversion *conversion)
{
    if (targets->highest && conversion->has_position != targets->has_positions)
        return throw_value_error(vm, "cannot mix \"%%\" and \"%%n$\" conversion specifiers");
    targets->has_positions = conversion->has_position;

    unsigned long number = conversion->has_position ? conversion->position : targets->highest + 1;
    if (conversion->has_position &&
        (number == 0 || number > (targets->variable_count ? targets->variable_count : MAX_POSITION)))
        return throw_value_error(vm, "\"%%n$\" argument index out of range");
    if (targets->variable_count && number > targets->variable_count)
        return throw_value_error(vm, "Different numbers of variable names and field specifiers");
    targets->has_repetition |= array_find_int(targets->assigned, (int64_t)number) != NULL;
    array_find_or_add(vm, &targets->assigned, array_key_int((int64_t)number));
    targets->highest = number > targets->highest ? number : targets->highest;
    return true;
}

/* Finds how many values the format yields. */
static bool check_format(Vm *vm, const char *at, uint32_t variable_count, size_t *value_count)
{
    Targets targets = {variable_count, .assigned = array_empty()};
    Conversion conversion;

    while (at && (at = strchr(at, '%'))) {
        if (at[1] == '%')
            at += 2;
        else if ((at = parse_conversion(vm, at + 1, &conversion)) && !conversion.is_discarded &&
                 !claim_target(vm, &targets, &conversion))
            break;
    }
    bool leaves_variable = targets.assigned->count < variable_count;
    array_release(vm, targets.assigned);
    *value_count = targets.highest;
    if (vm->exception)
        return false;
    if (targets.has_repetition)
        return throw_value_error(vm, "Variable is assigned by multiple \"%%n$\" conversion specifiers");
    return !leaves_variable || throw_value_error(vm, "Variable is not assigned by any conversion specifiers");
}

/* These return how many bytes the value has, and leave `value` undefined if there is none. */
static size_t scan_integer(Vm *vm, const char *text, char letter, Value *value)
{
    int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    char *end;
    int64_t integer = letter == 'u' ? (int64_t)strtoull(text, &end, base) : strtoll(text, &end, base);

    if (end == text)
        return *text == '+' || *text == '-';
    *value = letter == 'u' && integer < 0 ? value_string(string_format(vm, "%llu", (unsigned long long)integer))
                                          : value_int(integer);
    return (size_t)(end - text);
}

static size_t scan_float(const char *text, Value *value)
{
    size_t length;
    double real = number_parse_float(text, strlen(text), &length);

    if (length) {
        *value = value_float(real);
        return length;
    }
    length = *text == '+' || *text == '-';
    return length + (text[length] == '.');
}

static size_t scan_value(Vm *vm, const char *input, const Conversion *conversion, Value *value)
{
    size_t width = conversion->width ? conversion->width : conversion->letter == 'c' ? 1 : SIZE_MAX, length = 0;
    char number[MAX_NUMBER_LENGTH + 1] = {0};

    if (strchr("sc[", conversion->letter)) {
        while (length < width && input[length] && byte_set_has(&conversion->set, input[length]))
            length++;
        if (length || conversion->letter != '[')
            *value = value_bytes(vm, input, length);
        return length;
    }
    memcpy(number, input, strnlen(input, width < MAX_NUMBER_LENGTH ? width : MAX_NUMBER_LENGTH));
    return strchr("feEg", conversion->letter) ? scan_float(number, value)
                                              : scan_integer(vm, number, conversion->letter, value);
}

static const char *skip_spaces(const char *at)
{
    while (ascii_is_space(*at))
        at++;
    return at;
}

/* Stores into `targets`, and returns how many conversions succeeded, or -1 if the input ended before the first. */
static int64_t scan(Vm *vm, const char *start, const char *format, Value *targets)
{
    const char *input = start;
    int64_t count = 0;
    Conversion conversion;

    for (size_t next = 0; *format && !vm->exception;) {
        if (ascii_is_space(*format)) {
            input = skip_spaces(input);
            format++;
            continue;
        }
        if (*format != '%' || *++format == '%') {
            if (*input != *format++)
                return count || *input ? count : -1;
            input++;
            continue;
        }
        format = parse_conversion(vm, format, &conversion);
        if (!strchr("nc[", conversion.letter))
            input = skip_spaces(input);

        Value value = conversion.letter == 'n' ? value_int(input - start) : value_undefined();
        if (conversion.letter != 'n' && *input)
            input += scan_value(vm, input, &conversion, &value);
        if (value_is_undefined(&value))
            return count || *input ? count : -1;
        if (conversion.is_discarded)
            value_release(vm, &value);
        else
            value_assign(vm, &targets[conversion.has_position ? conversion.position - 1 : next++], value, NULL);
        count++;
    }
    return count;
}

bool format_scan(Vm *vm, const char *input, const String *format, Value *variables, uint32_t count, Value *result)
{
    size_t value_count;

    if (!check_format(vm, format->bytes, count, &value_count))
        return false;
    if (count)
        return give(result, value_int(scan(vm, input, format->bytes, variables))) && !vm->exception;

    Array *values = array_new(vm, value_count);
    for (size_t i = 0; i < value_count; i++)
        array_push(vm, values, value_null());
    if (scan(vm, input, format->bytes, values->values) >= 0)
        return give(result, value_array(values));
    array_release(vm, values);
    return give(result, value_null());
}

BUILTIN(sscanf, "string $string, string $format, mixed &...$vars: array|int|null")
{
    return format_scan(vm, args[0].string->bytes, args[1].string, args + 2, argument_count(vm) - 2, result);
}
