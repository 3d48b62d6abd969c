/* values.c: the three views of a value, and the functions about types. */
#include "lib/fi/function.h"
#include <apr_lib.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define DOUBLE_FORMAT "%.10f"
#define DOUBLE_TEXT_SIZE (DBL_MAX_10_EXP + 16)

static const char *const tag_names[] = {[FI_INTEGER] = "integer", [FI_DOUBLE] = "double", [FI_STRING] = "string"};

Value fi_scalar(const Value *value)
{
    if (fi_is_elements(value))
        return value->array->count ? value_load(fi_first_element(value->array)) : fi_empty();
    return value->type <= TYPE_NULL ? fi_empty() : value_load(value);
}

FiTag fi_tag(const Value *value)
{
    if (value_is_array(value))
        return (FiTag)array_find_int(value->array, 0)->integer;
    return value_is_int(value) ? FI_INTEGER : value_is_float(value) ? FI_DOUBLE : FI_STRING;
}

/* For a value that is neither an int nor a float. */
static const String *stored_text(const Value *value)
{
    return value_is_array(value) ? array_find_int(value->array, 1)->string : value->string;
}

String *fi_text(Vm *vm, const Value *value)
{
    if (value_is_int(value))
        return string_from_int(vm, value->integer);
    return value_is_float(value) ? string_format(vm, DOUBLE_FORMAT, value->real) : string_retain(stored_text(value));
}

int64_t fi_integer(const Value *value)
{
    char text[DOUBLE_TEXT_SIZE];

    if (value_is_int(value))
        return value->integer;
    if (!value_is_float(value))
        return strtoll(stored_text(value)->bytes, NULL, 10);
    snprintf(text, sizeof text, DOUBLE_FORMAT, value->real);
    return strtoll(text, NULL, 10);
}

double fi_double(const Value *value)
{
    if (value_is_int(value))
        return (double)value->integer;
    return value_is_float(value) ? value->real : strtod(stored_text(value)->bytes, NULL);
}

bool fi_is_true(const Value *value)
{
    return value_is_string(value) ? value->string->length > 0 : fi_integer(value) != 0;
}

String *fi_text_or_character(Vm *vm, const Value *value)
{
    if (value_is_string(value))
        return fi_text(vm, value);
    uint8_t code = (uint8_t)fi_integer(value);
    return code ? string_of_byte(code) : string_empty();
}

int fi_compare(Vm *vm, FiTag tag, const Value *left, const Value *right)
{
    if (tag == FI_INTEGER) {
        int64_t first = fi_integer(left), second = fi_integer(right);
        return (first > second) - (first < second);
    }
    if (tag == FI_DOUBLE) {
        double first = fi_double(left), second = fi_double(right);
        return first == second ? 0 : first < second ? -1 : 1;
    }
    String *first = fi_text(vm, left), *second = fi_text(vm, right);
    int order = strcmp(first->bytes, second->bytes);
    string_release(vm, first);
    string_release(vm, second);
    return order;
}

Value fi_tagged(Vm *vm, FiTag tag, String *text)
{
    if (tag == FI_STRING)
        return value_string(text);
    if (tag == FI_INTEGER) {
        int64_t integer = strtoll(text->bytes, NULL, 10);
        char usual[sizeof "-9223372036854775808"];
        snprintf(usual, sizeof usual, "%" PRId64, integer);
        if (string_is(text, usual)) {
            string_release(vm, text);
            return value_int(integer);
        }
    }
    Array *pair = array_new(vm, 2);
    array_push(vm, pair, value_int(tag));
    array_push(vm, pair, value_string(text));
    return value_array(pair);
}

/* The original's CheckType(). */
static FiTag tag_of_text(const char *text)
{
    bool has_point = text[0] == '.';

    if (!text[0] || (text[0] == '0' && text[1] && text[1] != '.') || (!apr_isdigit(text[0]) && !strchr("+-.", text[0])))
        return FI_STRING;
    for (const char *at = text + 1; *at; at++) {
        if (!apr_isdigit(*at) && (*at != '.' || has_point))
            return FI_STRING;
        has_point |= *at == '.';
    }
    return has_point ? FI_DOUBLE : FI_INTEGER;
}

Value fi_typed(Vm *vm, String *text)
{
    return fi_tagged(vm, tag_of_text(text->bytes), text);
}

Value fi_rounded(double real)
{
    char text[DOUBLE_TEXT_SIZE];

    snprintf(text, sizeof text, DOUBLE_FORMAT, real);
    return value_float(strtod(text, NULL));
}

Value fi_finish(Buffer *buffer)
{
    buffer->length = strlen(buffer_text(buffer));
    return value_string(buffer_finish(buffer));
}

FI_OPERATION(text, "s")
{
    return value_retain(&args[0]);
}

FI_FUNCTION(gettype, "v")
{
    return value_text(vm, tag_names[fi_tag(&args[0])]);
}

FI_FUNCTION(settype, "nks")
{
    const String *name = args[0].string, *key = fi_optional_text(&args[1]);
    FiTag tag = FI_INTEGER;

    while (tag <= FI_STRING && !string_is_ignoring_case(args[2].string, tag_names[tag]))
        tag++;
    if (tag > FI_STRING) {
        fi_error(vm, "Invalid type %s in settype", args[2].string->bytes);
    } else if (fi_is_set(vm, name, key)) {
        Value old = fi_read(vm, name, key);
        fi_write(vm, name, key, fi_tagged(vm, tag, fi_text(vm, &old)));
        value_release(vm, &old);
    }
    return value_null();
}

FI_FUNCTION(intval, "i")
{
    return value_load(&args[0]);
}

FI_FUNCTION(doubleval, "d")
{
    return fi_rounded(args[0].real);
}

FI_FUNCTION(strval, "s")
{
    return value_retain(&args[0]);
}
