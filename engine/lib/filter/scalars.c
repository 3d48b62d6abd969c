/* scalars.c: validates integers, booleans, floats, and text against a regular expression. */
#include "base/number.h"
#include "lib/filter/filter.h"
#include "lib/pcre/regex.h"
#include <math.h>

typedef struct Cursor {
    const char *at, *end;
} Cursor;

static bool is_trimmed(char byte)
{
    return ascii_is_space(byte) && byte != '\f';
}

static Cursor trim(const String *text)
{
    Cursor cursor = {text->bytes, string_end(text)};

    while (cursor.at < cursor.end && is_trimmed(*cursor.at))
        cursor.at++;
    while (cursor.at < cursor.end && is_trimmed(cursor.end[-1]))
        cursor.end--;
    return cursor;
}

/* Hexadecimal and octal numbers may use all 64 bits. */
static bool read_unsigned(Cursor cursor, unsigned base, int64_t *integer)
{
    uint64_t value = 0;

    for (const char *at = cursor.at; at < cursor.end; at++) {
        if (!ascii_is_hex(*at) || ascii_hex_value(*at) >= base || __builtin_mul_overflow(value, base, &value))
            return false;
        value += ascii_hex_value(*at);
    }
    *integer = (int64_t)value;
    return cursor.at < cursor.end;
}

static bool read_integer(Cursor cursor, int64_t flags, int64_t *integer)
{
    const char *at = cursor.at;
    size_t length = (size_t)(cursor.end - at);

    if (length > 1 && at[0] == '0') {
        if (flags & FILTER_FLAG_ALLOW_HEX && ascii_lower(at[1]) == 'x')
            return read_unsigned((Cursor){at + 2, cursor.end}, 16, integer);
        at += ascii_lower(at[1]) == 'o' ? 2 : 1;
        return flags & FILTER_FLAG_ALLOW_OCTAL && read_unsigned((Cursor){at, cursor.end}, 8, integer);
    }
    bool skips_sign = length > 1 && (at[0] == '+' ? at[1] != '-' : at[0] == '-' && at[1] == '0');
    return number_parse_canonical_int(at + skips_sign, length - skips_sign, integer);
}

static int64_t int_option(Vm *vm, const Filtering *filtering, const char *name, int64_t otherwise)
{
    const Value *option = filter_option(filtering, name);

    return option ? value_to_int(vm, option) : otherwise;
}

bool filter_int(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    int64_t least = int_option(vm, filtering, "min_range", INT64_MIN);
    int64_t most = int_option(vm, filtering, "max_range", INT64_MAX);
    int64_t integer;

    return read_integer(trim(text), filtering->flags, &integer) && integer >= least && integer <= most &&
           give(result, value_int(integer));
}

bool filter_bool(UNUSED Vm *vm, const String *text, UNUSED const Filtering *filtering, Value *result)
{
    static const struct {
        const char *word;
        bool truth;
    } words[] = {{"", false},  {"0", false},   {"1", true},      {"no", false}, {"yes", true},
                 {"on", true}, {"off", false}, {"false", false}, {"true", true}};
    Cursor cursor = trim(text);

    for (size_t index = 0; index < COUNT_OF(words); index++) {
        const char *word = words[index].word;
        if (bytes_compare_ignoring_case(cursor.at, (size_t)(cursor.end - cursor.at), word, strlen(word)) == 0)
            return give(result, value_bool(words[index].truth));
    }
    return false;
}

/* Each of these moves what it finds from the cursor to `number`. */
static bool take_one_of(Cursor *cursor, const char *bytes, Buffer *number)
{
    if (cursor->at == cursor->end || !*cursor->at || !strchr(bytes, *cursor->at))
        return false;
    buffer_append_byte(number, *cursor->at++);
    return true;
}

static size_t take_digits(Cursor *cursor, Buffer *number)
{
    size_t count = 0;

    while (take_one_of(cursor, "0123456789", number))
        count++;
    return count;
}

/* Copies the number without its separators, and with a plain point. */
static bool normalize_float(Cursor cursor, char point, const char *separators, Buffer *number)
{
    take_one_of(&cursor, "+-", number);
    for (bool is_first = true;; is_first = false) {
        size_t count = take_digits(&cursor, number);
        bool is_last = cursor.at == cursor.end || *cursor.at == point || ascii_lower(*cursor.at) == 'e';
        if (is_first ? !is_last && (count < 1 || count > 3) : count != 3)
            return false;
        if (is_last)
            break;
        if (!take_one_of(&cursor, separators, number))
            return false;
        number->length--;
    }
    if (cursor.at < cursor.end && *cursor.at == point) {
        cursor.at++;
        buffer_append_byte(number, '.');
        take_digits(&cursor, number);
    }
    if (take_one_of(&cursor, "eE", number)) {
        take_one_of(&cursor, "+-", number);
        take_digits(&cursor, number);
    }
    return cursor.at == cursor.end;
}

/* A number too small for a float is refused like one too large. */
static bool read_float(Buffer *normalized, double *real)
{
    const char *text = buffer_text(normalized);
    Number number = number_parse(text, normalized->length);

    if (number.kind == NUMBER_NONE || number.has_trailing_text)
        return false;
    *real = number.kind == NUMBER_INT ? (double)number.integer : number.real;
    return isfinite(*real) && (*real != 0 || !strpbrk(text, "123456789"));
}

static double float_option(Vm *vm, const Filtering *filtering, const char *name, double otherwise)
{
    const Value *option = filter_option(filtering, name);

    return option ? value_to_float(vm, option) : otherwise;
}

bool filter_float(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    double least = float_option(vm, filtering, "min_range", -INFINITY);
    double most = float_option(vm, filtering, "max_range", INFINITY);
    const String *point = filter_text_option(filtering, "decimal"),
                 *thousand = filter_text_option(filtering, "thousand");
    const char *separators = thousand ? thousand->bytes : "',.";
    Buffer normalized = buffer_new(vm);
    double real;

    if (point && point->length != 1)
        return filter_throw_option(vm, "\"decimal\" option must be one character long");
    if (thousand && !thousand->length)
        return filter_throw_option(vm, "\"thousand\" option must not be empty");

    bool is_valid = normalize_float(trim(text), *(point ? point->bytes : "."),
                                    filtering->flags & FILTER_FLAG_ALLOW_THOUSAND ? separators : "", &normalized) &&
                    read_float(&normalized, &real);
    buffer_free(&normalized);
    return is_valid && !(real < least) && !(real > most) && give(result, value_float(real));
}

bool filter_regexp(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    const String *pattern = filter_text_option(filtering, "regexp");

    if (!pattern)
        return filter_throw_option(vm, "\"regexp\" option is missing");

    const Regex *regex = regex_find(vm, pattern);
    Search search = search_start(regex, text, 0);
    return regex && search_next(vm, &search) && give_same(result, text);
}
