/* split.c: cutting a string into pieces, and joining pieces. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/string/locale.h"
#include <ctype.h>

enum {
    FIRST_PIECES = 8
};

static int64_t count_pieces(const String *string, const String *separator)
{
    int64_t count = 1;

    for (const char *at = string->bytes; (at = bytes_find(at, string_end(string), separator->bytes, separator->length));
         at += separator->length)
        count++;
    return count;
}

BUILTIN(explode, "string $separator, string $string, int $limit = PHP_INT_MAX: array")
{
    const String *separator = args[0].string, *string = args[1].string;
    const char *at = string->bytes, *end = string_end(string), *found;
    bool keeps_rest = args[2].integer >= 0;

    if (!separator->length)
        return throw_argument_value(vm, 1, "must not be empty");
    int64_t cuts = keeps_rest ? args[2].integer - 1 : count_pieces(string, separator) + args[2].integer;
    Array *pieces = array_new(vm, FIRST_PIECES);
    for (; cuts > 0 && (found = bytes_find(at, end, separator->bytes, separator->length)); cuts--) {
        array_push(vm, pieces, value_bytes(vm, at, (size_t)(found - at)));
        at = found + separator->length;
    }
    if (keeps_rest)
        array_push(vm, pieces, value_part(vm, string, at, end));
    return give(result, value_array(pieces));
}

/* Returns NULL unless all pieces are strings, in which case the length is known beforehand. */
static String *join_strings(Vm *vm, const String *glue, const Value *pieces, size_t count)
{
    size_t length = 0;

    for (size_t i = 0; i < count; i++) {
        if (!value_is_string(&pieces[i]))
            return NULL;
        length += pieces[i].string->length;
    }
    if (count == 1)
        return string_retain(pieces->string);

    String *joined = string_allocate(vm, size_product(vm, count - 1, glue->length, length));
    char *to = mempcpy(joined->bytes, pieces->string->bytes, pieces->string->length);
    for (size_t i = 1; i < count; i++) {
        if (glue->length == 1)
            *to++ = glue->bytes[0];
        else if (glue->length)
            to = mempcpy(to, glue->bytes, glue->length);
        to = mempcpy(to, pieces[i].string->bytes, pieces[i].string->length);
    }
    return joined;
}

static bool join(Vm *vm, const String *glue, const Array *pieces, Value *result)
{
    if (!pieces->count)
        return give_same(result, string_empty());
    String *joined = array_is_vector(pieces) ? join_strings(vm, glue, pieces->values, pieces->count) : NULL;
    if (joined)
        return give(result, value_string(joined));

    Buffer text = buffer_new(vm);
    uint32_t left = pieces->count;
    ARRAY_FOREACH (pieces, entry) {
        if (value_is_string(entry.value))
            buffer_append_piece(&text, entry.value->string->bytes, entry.value->string->length);
        else if (value_is_int(entry.value))
            buffer_append_int(&text, entry.value->integer);
        else if (!buffer_append_value(vm, &text, entry.value))
            break;
        if (--left)
            buffer_append_piece(&text, glue->bytes, glue->length);
    }
    return give_buffer(result, &text) && !left;
}

#define IMPLODE_SIGNATURE "array|string $separator, ?array $array = null: string"

BUILTIN(implode, IMPLODE_SIGNATURE)
{
    if (value_is_array(&args[1]))
        return value_is_string(&args[0]) ? join(vm, args[0].string, args[1].array, result)
                                         : throw_argument_type(vm, 1, "must be of type string, array given");
    if (value_is_array(&args[0]))
        return join(vm, string_empty(), args[0].array, result);
    return throw_type_error(
        vm,
        "%s(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of type array, null given",
        function_full_name(vm, vm->stack.frame->function));
}

BUILTIN_ALIAS(join, "join", implode, "", IMPLODE_SIGNATURE);

BUILTIN(str_split, "string $string, int $length = 1: array")
{
    const String *string = args[0].string;
    size_t size = (size_t)args[1].integer;

    if (args[1].integer < 1)
        return throw_argument_value(vm, 2, "must be greater than 0");
    Array *pieces = array_new(vm, (string->length + size - 1) / size);
    for (size_t at = 0; at < string->length; at += size)
        array_push(vm, pieces,
                   value_bytes(vm, string->bytes + at, size < string->length - at ? size : string->length - at));
    return give(result, value_array(pieces));
}

typedef struct Tokenization {
    String *subject; /* owned, or NULL once it is used up */
    size_t offset;
} Tokenization;

REQUEST_STATE(Tokenization, tokenization)

static void tokenization_restart(Vm *vm, String *subject)
{
    Tokenization *state = tokenization(vm);

    if (state->subject)
        string_release(vm, state->subject);
    *state = (Tokenization){subject, 0};
}

BUILTIN(strtok, "string $string, ?string $token = null: string|false")
{
    Tokenization *state = tokenization(vm);
    bool starts = value_is_string(&args[1]);
    ByteSet delimiters = byte_set_of(args[starts].string);

    *result = value_bool(false);
    if (starts)
        tokenization_restart(vm, string_retain(args[0].string));
    if (!state->subject)
        return builtin_warning(vm, "Both arguments must be provided when starting tokenization");
    if (state->offset >= state->subject->length)
        return true;

    const char *start = state->subject->bytes + state->offset, *end = string_end(state->subject);
    while (start < end && byte_set_has(&delimiters, *start))
        start++;
    if (start == end) {
        tokenization_restart(vm, NULL);
        return true;
    }
    const char *stop = start;
    while (stop < end && !byte_set_has(&delimiters, *stop))
        stop++;
    state->offset = (size_t)(stop + 1 - state->subject->bytes);
    return give(result, value_part(vm, state->subject, start, stop));
}

static ByteSet word_bytes(Vm *vm, ByteSet extra)
{
    ByteSet letters = BYTE_SET("'-ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");

    for (size_t word = 0; word < COUNT_OF(letters.words); word++)
        letters.words[word] |= extra.words[word];
    if (!locale_is_plain(vm))
        for (int byte = 0x80; byte < 256; byte++)
            if (isalpha_l(byte, locale_current(vm)))
                byte_set_add(&letters, (uint8_t)byte);
    return letters;
}

BUILTIN(str_word_count, "string $string, int $format = 0, ?string $characters = null: array|int")
{
    const String *string = args[0].string;
    const char *at = string->bytes, *end = string_end(string);
    int64_t format = args[1].integer, count = 0;

    if (format < 0 || format > 2)
        return throw_argument_value(vm, 2, "must be a valid format value");
    ByteSet extra = value_is_string(&args[2]) && at < end ? byte_set_of_ranges(vm, args[2].string) : (ByteSet){0};
    ByteSet letters = word_bytes(vm, extra);
    if (at < end && end[-1] == '-' && !byte_set_has(&extra, '-'))
        end--;
    if ((*at == '\'' || *at == '-') && !byte_set_has(&extra, *at))
        at++;

    Array *words = array_empty();
    for (; at < end; at++) {
        const char *start = at;
        while (at < end && byte_set_has(&letters, *at))
            at++;
        if (at > start && format)
            array_add_new(vm, &words, array_key_int(format == 1 ? count : start - string->bytes),
                          value_part(vm, string, start, at));
        count += at > start;
    }
    return give(result, format ? value_array(words) : value_int(count));
}
