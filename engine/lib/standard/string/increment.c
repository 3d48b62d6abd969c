/* increment.c: counting up and down in letters and digits, as an odometer does. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

static char lowest_like(char byte)
{
    return ascii_is_digit(byte) ? '0' : ascii_is_upper(byte) ? 'A' : 'a';
}

static char highest_like(char byte)
{
    return ascii_is_digit(byte) ? '9' : ascii_is_upper(byte) ? 'Z' : 'z';
}

/* Returns an owned copy to count in, or NULL on failure. */
static String *checked_copy(Vm *vm, const String *string)
{
    const char *fault = string->length ? NULL : "must not be empty";

    for (size_t i = 0; i < string->length; i++)
        if (!ascii_is_alphanumeric(string->bytes[i]))
            fault = "must be composed only of alphanumeric ASCII characters";
    if (fault) {
        throw_argument_value(vm, 1, "%s", fault);
        return NULL;
    }
    String *copy = string_allocate(vm, string->length);
    memcpy(copy->bytes, string->bytes, string->length);
    return copy;
}

/* Adds 1 or -1, and returns whether it carried out of the first place. */
static bool turn(String *counter, int step)
{
    for (size_t i = counter->length; i-- > 0;) {
        char *place = &counter->bytes[i];
        if (*place != (step > 0 ? highest_like(*place) : lowest_like(*place))) {
            *place = (char)(*place + step);
            return false;
        }
        *place = step > 0 ? lowest_like(*place) : highest_like(*place);
    }
    return true;
}

BUILTIN(str_increment, "string $string: string")
{
    String *counter = checked_copy(vm, args[0].string);

    if (!counter)
        return false;
    if (!turn(counter, 1))
        return give(result, value_string(counter));
    uint8_t first = counter->bytes[0] == '0' ? '1' : (uint8_t)counter->bytes[0];
    *result = value_string(string_concat(vm, string_of_byte(first), counter));
    string_release(vm, counter);
    return true;
}

BUILTIN(str_decrement, "string $string: string")
{
    const String *string = args[0].string;
    String *counter = checked_copy(vm, string);

    if (!counter)
        return false;
    bool has_borrowed = turn(counter, -1);
    size_t dropped = has_borrowed || (counter->bytes[0] == '0' && counter->length > 1);
    *result = value_part(vm, counter, counter->bytes + dropped, string_end(counter));
    string_release(vm, counter);
    if (string->bytes[0] == '0' || (has_borrowed && string->length == 1))
        return throw_argument_value(vm, 1, "\"%s\" is out of decrement range", string->bytes);
    return true;
}
