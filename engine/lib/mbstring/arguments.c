/* arguments.c: encodings as arguments, and strings as results. */
#include "base/recent.h"
#include "lib/mbstring/codecs/codecs.h"
#include "lib/mbstring/mbstring.h"

typedef struct KnownName {
    char bytes[23];
    uint8_t length;
    const Encoding *encoding;
} KnownName;

typedef struct KnownNames {
    KnownName by_hash[64];
} KnownNames;

VM_STATE(KnownNames, known_names)

/* encoding_find() reads through hundreds of names, and a site uses the same few. */
static const Encoding *find_named(Vm *vm, const char *name, size_t length)
{
    KnownNames *names = known_names(vm);

    if (length > sizeof names->by_hash->bytes)
        return encoding_find(name, length);
    uint32_t hash = hash_bytes(name, length);
    KnownName *known =
        RECENT_FIND(names->by_hash, hash, entry, entry->length == length && !memcmp(entry->bytes, name, length));
    if (!known) {
        known = RECENT_ADD(names->by_hash, hash);
        known->length = (uint8_t)length;
        known->encoding = encoding_find(memcpy(known->bytes, name, length), length);
    }
    return known->encoding;
}

static const Value *argument_at(Vm *vm, uint32_t number)
{
    return &vm->stack.frame->registers[number - 1];
}

static bool report_if_deprecated(Vm *vm, const Encoding *encoding)
{
    const Codec *codec = encoding->codec;
    const char *what = codec == &html_codec               ? "HTML entities"
                       : codec == &base64_codec           ? "Base64"
                       : codec == &uuencode_codec         ? "Uuencode"
                       : codec == &quoted_printable_codec ? "QPrint"
                                                          : NULL;
    const char *remedy = codec == &html_codec
                             ? "htmlspecialchars, htmlentities, or mb_encode_numericentity/mb_decode_numericentity"
                         : codec == &base64_codec   ? "base64_encode/base64_decode"
                         : codec == &uuencode_codec ? "convert_uuencode/convert_uudecode"
                                                    : "quoted_printable_encode/quoted_printable_decode";
    MultibyteState *state = multibyte_state(vm);
    bool is_repeated = state->last_deprecated == encoding;

    state->last_deprecated = encoding;
    return !what || is_repeated ||
           builtin_error(vm, E_DEPRECATED, "Handling %s via mbstring is deprecated; use %s instead", what, remedy);
}

const Encoding *argument_encoding(Vm *vm, uint32_t number)
{
    const Value *name = argument_at(vm, number);

    if (value_is_null(name))
        return internal_encoding(vm);
    const Encoding *encoding = string_is(name->string, "UTF-8")
                                   ? ENCODING_UTF8
                                   : find_named(vm, name->string->bytes, strlen(name->string->bytes));
    if (!encoding)
        throw_argument_value(vm, number, "must be a valid encoding, \"%s\" given", name->string->bytes);
    return encoding && report_if_deprecated(vm, encoding) ? encoding : NULL;
}

static bool add_named(Vm *vm, const char *name, size_t length, EncodingList *list)
{
    const Encoding *encoding = find_named(vm, name, length);

    if (encoding && list->count < MAX_LISTED_ENCODINGS)
        list->items[list->count++] = encoding;
    return encoding || (length <= strlen("auto") && !bytes_compare_ignoring_case(name, length, "auto", length) &&
                        !encoding_list_parse(vm, current_language(vm)->detect_order, list));
}

String *encoding_list_parse(Vm *vm, const char *names, EncodingList *list)
{
    const char *end = names + strlen(names);

    if (end - names > 2 && names[0] == '"' && end[-1] == '"') {
        names++;
        end--;
    }
    for (const char *next; names < end; names = next + 1) {
        next = memchr(names, ',', (size_t)(end - names));
        const char *stop = next = next ? next : end;
        names += strspn(names, " \t");
        while (stop > names && (stop[-1] == ' ' || stop[-1] == '\t'))
            stop--;
        if (!add_named(vm, names, (size_t)(stop - names), list))
            return string_new(vm, names, (size_t)(stop - names));
    }
    return NULL;
}

static String *add_array(Vm *vm, const Array *names, EncodingList *list)
{
    ARRAY_FOREACH (names, entry) {
        String *name = value_to_string(vm, entry.value);
        if (!name || !name->length || !add_named(vm, name->bytes, name->length, list))
            return name;
        string_release(vm, name);
    }
    return NULL;
}

bool argument_encoding_list(Vm *vm, uint32_t number, EncodingList *list)
{
    const Value *names = argument_at(vm, number);

    list->count = 0;
    String *unknown =
        value_is_array(names) ? add_array(vm, names->array, list) : encoding_list_parse(vm, names->string->bytes, list);
    if (unknown) {
        throw_argument_value(vm, number, "contains invalid encoding \"%s\"", unknown->bytes);
        string_release(vm, unknown);
    }
    return !vm->exception && (list->count || throw_argument_value(vm, number, "must specify at least one encoding"));
}

Value encoding_list_names(Vm *vm, const EncodingList *list)
{
    Array *names = array_new(vm, list->count);

    for (size_t i = 0; i < list->count; i++)
        array_push(vm, names, value_text(vm, list->items[i]->name));
    return value_array(names);
}

Value value_encoded(Vm *vm, const Encoding *encoding, const String *text, const char *start, const char *end)
{
    return value_string(encoding_encode(vm, encoding, text, start, end, &multibyte_state(vm)->substitution));
}

bool give_encoded(Vm *vm, Value *result, const Encoding *encoding, String *text)
{
    *result = value_encoded(vm, encoding, text, text->bytes, string_end(text));
    string_release(vm, text);
    return true;
}

String *convert_counting(Vm *vm, const Encoding *from, const Encoding *to, const String *bytes)
{
    MultibyteState *state = multibyte_state(vm);

    state->substitution.count = 0;
    String *converted = encoding_convert(vm, from, to, bytes, &state->substitution);
    state->illegal_count += state->substitution.count;
    return converted;
}
