/* http.c: converting a request's fields to the internal encoding, and its output from it. */
#include "lib/mbstring/mbstring.h"
#include "lib/mbstring/regex.h"
#include "lib/standard/encoding/response_type.h"
#include "request/buffering.h"
#include "request/form.h"
#include "request/headers.h"
#include "vm/variables.h"

/* Fields are nested no deeper than max_input_nesting_level. */
static void collect_strings(Vm *vm, const Array *fields, Array *strings)
{
    ARRAY_FOREACH (fields, entry) {
        if (entry.key.string)
            array_push(vm, strings, array_key_value(entry.key));
        if (value_is_string(entry.value))
            array_push(vm, strings, value_retain(entry.value));
        else if (vm_check_stack(vm))
            collect_strings(vm, entry.value->array, strings);
    }
}

static const Encoding *detect_in_fields(Vm *vm, const Array *fields)
{
    EncodingList candidates;

    input_encodings(vm, &candidates);
    if (candidates.count == 1)
        return candidates.items[0];

    Array *strings = array_new(vm, 0);
    collect_strings(vm, fields, strings);
    const Encoding *found = detect_encoding(vm, strings->values, strings->count, &candidates,
                                            setting_bool(vm, &setting_mbstring_strict_detection));
    array_release(vm, strings);
    return found;
}

/* Takes `fields`. */
static Array *convert_fields(Vm *vm, Array *fields, const Encoding *from)
{
    if (!from || from == &pass_encoding)
        return fields;

    Value converted = convert_array_from(vm, fields, from, internal_encoding(vm));
    array_release(vm, fields);
    return converted.array;
}

Array *form_translate(Vm *vm, Array *fields, FormSource source)
{
    if (source == FORM_SCRIPT || !setting_bool(vm, &setting_mbstring_encoding_translation))
        return fields;

    const Encoding **input = multibyte_state(vm)->input;
    input[INPUT_LATEST] = detect_in_fields(vm, fields);
    input[source == FORM_QUERY ? INPUT_QUERY : source == FORM_BODY ? INPUT_BODY : INPUT_COOKIES] = input[INPUT_LATEST];
    return convert_fields(vm, fields, input[INPUT_LATEST]);
}

BUILTIN(mb_parse_str, "string $string, &$result: bool")
{
    Array *fields = form_parse(vm, args[0].string->bytes, strlen(args[0].string->bytes), FORM_SCRIPT);
    const Encoding *from = detect_in_fields(vm, fields);

    multibyte_state(vm)->input[INPUT_LATEST] = args[0].string->length ? from : NULL;
    *result = value_bool(args[0].string->length);
    return argument_assign(vm, &args[1], value_array(convert_fields(vm, fields, from))) &&
           (from || builtin_warning(vm, "Unable to detect encoding"));
}

static bool describe_candidates(Vm *vm, bool as_array, Value *result)
{
    EncodingList candidates;
    Buffer names = buffer_new(vm);

    input_encodings(vm, &candidates);
    if (as_array)
        return give(result, encoding_list_names(vm, &candidates));
    for (size_t i = 0; i < candidates.count; i++)
        buffer_append_format(&names, "%s%s", i ? "," : "", candidates.items[i]->name);
    return give_buffer(result, &names);
}

BUILTIN(mb_http_input, "?string $type = null: array|string|false")
{
    const Encoding *const *input = multibyte_state(vm)->input;
    char type = value_is_null(&args[0])       ? '\0'
                : args[0].string->length == 1 ? ascii_upper(args[0].string->bytes[0])
                                              : '?';

    if (value_is_string(&args[0]) && (!type || !strchr("GPCSIL", type)))
        return throw_argument_value(vm, 1, "must be one of \"G\", \"P\", \"C\", \"S\", \"I\", or \"L\"");
    if (type == 'I' || type == 'L')
        return describe_candidates(vm, type == 'I', result);

    /* Input is translated when it is first needed. */
    superglobal_prepare(vm, NULL);
    const Encoding *found = type == 'S' ? NULL
                                        : input[type == 'G'   ? INPUT_QUERY
                                                : type == 'P' ? INPUT_BODY
                                                : type == 'C' ? INPUT_COOKIES
                                                              : INPUT_LATEST];
    return give(result, found ? value_text(vm, found->name) : value_bool(false));
}

static bool is_converted_type(Vm *vm)
{
    if (!headers_of(vm)->has_own_type)
        return true;

    String *type = response_type(vm);
    bool matches = regex_occurs_in(vm, setting_string(vm, &setting_mbstring_converted_types), type);
    string_release(vm, type);
    return matches;
}

/* Returns the length of the part that does not end in the middle of a character. */
static size_t whole_length(const Encoding *encoding, const String *bytes)
{
    size_t whole = 0;

    if (!encoding->codec->measure)
        return bytes->length;
    for (size_t length; whole < bytes->length; whole += length)
        if ((length = encoding->codec->measure(encoding, (const uint8_t *)bytes->bytes + whole)) >
            bytes->length - whole)
            break;
    return whole;
}

BUILTIN(mb_output_handler, "string $string, int $status: string")
{
    MultibyteState *state = multibyte_state(vm);
    const Encoding *from = internal_encoding(vm), *to = output_encoding(vm);
    bool is_final = args[1].integer & BUFFER_FINAL;

    if (args[1].integer & BUFFER_START) {
        state->unconverted_output = is_converted_type(vm) ? string_empty() : NULL;
        if (state->unconverted_output && to->mime_name)
            response_declare_charset(vm, to->mime_name, strlen(to->mime_name));
    }
    if (!state->unconverted_output || to == &pass_encoding)
        return give_same(result, args[0].string);

    String *pending = string_concat(vm, state->unconverted_output, args[0].string);
    size_t length = is_final ? pending->length : whole_length(from, pending);
    String *whole = string_slice(vm, pending, 0, length);

    *result = value_string(convert_counting(vm, from, to, whole));
    string_release(vm, state->unconverted_output);
    state->unconverted_output = is_final ? NULL : string_slice(vm, pending, length, pending->length - length);
    string_release(vm, whole);
    string_release(vm, pending);
    return true;
}
