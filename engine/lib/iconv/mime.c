/* mime.c: mail headers with RFC 2047's encoded words. */
#include "lib/iconv/converter.h"
#include "lib/standard/encoding/encoded_word.h"
#include "value/encoding/base64.h"

enum {
    DECODE_STRICT = 1,
    DECODE_DESPITE_ERRORS = 2,
    SHIFT_RESERVE = 4, /* bytes kept free for the sequence that ends a word's shift state */
};

CONSTANT_INT(ICONV_MIME_DECODE_STRICT, DECODE_STRICT);
CONSTANT_INT(ICONV_MIME_DECODE_CONTINUE_ON_ERROR, DECODE_DESPITE_ERRORS);

typedef struct Field {
    Vm *vm;
    Converter converter;
    Buffer text;
    const char *charset, *newline;
    int64_t line_length, column;
    bool is_base64;
} Field;

static bool is_quoted_plainly(char byte)
{
    return byte > ' ' && byte <= '~' && byte != '=' && byte != '?' && byte != '_';
}

/* Converts as much as `room` bytes hold, from the initial state and back to it. */
static Outcome convert_piece(Field *field, const char **at, const char *end, int64_t room, Buffer *bytes)
{
    const char *start = *at;

    bytes->length = 0;
    Outcome outcome = converter_run(field->vm, &field->converter, at, end, bytes, room > 0 ? (size_t)room : 0);
    converter_finish(&field->converter, bytes);
    return outcome == OUTPUT_FULL && *at > start ? CONVERTED : outcome;
}

static Outcome append_quoted(Field *field, const char **at, const char *end, int64_t columns, Buffer *bytes)
{
    const char *start = *at;
    size_t length = field->text.length;

    for (int64_t room = columns;;) {
        *at = start;
        field->text.length = length;
        Outcome outcome = convert_piece(field, at, end, room, bytes);
        for (size_t i = 0; i < bytes->length; i++) {
            if (is_quoted_plainly(bytes->bytes[i]))
                buffer_append_byte(&field->text, bytes->bytes[i]);
            else
                buffer_append_hex_escape(&field->text, '=', (uint8_t)bytes->bytes[i]);
        }
        int64_t excess = (int64_t)(field->text.length - length) - columns;
        if (outcome != CONVERTED || excess <= 0)
            return outcome;
        room -= (excess + 2) / 3;
    }
}

static Outcome append_word(Field *field, const char **at, const char *end)
{
    int64_t frame = (int64_t)(strlen(field->charset) + strlen("=?") + strlen("?B?") + strlen("?="));
    Buffer bytes = buffer_new(field->vm);
    Outcome outcome;

    if (field->line_length - field->column < frame + (field->is_base64 ? 4 : 3)) {
        buffer_append_format(&field->text, "%s ", field->newline);
        field->column = 1;
    }
    buffer_append_format(&field->text, "=?%s?%c?", field->charset, field->is_base64 ? 'B' : 'Q');
    int64_t columns = field->line_length - field->column - frame;
    if (field->is_base64) {
        outcome = convert_piece(field, at, end, columns / 4 * 3 - SHIFT_RESERVE, &bytes);
        base64_append(&field->text, bytes.bytes, bytes.length);
    } else {
        outcome = append_quoted(field, at, end, columns, &bytes);
    }
    buffer_append_text(&field->text, "?=");
    field->column = field->line_length;
    buffer_free(&bytes);
    return outcome;
}

static const Value *text_option(const Array *options, const char *name)
{
    const Value *value = array_find_text(options, name);
    return value && value_is_string(value) && value->string->length ? value : NULL;
}

/* Reads the options that run no PHP code, and encodes. */
static bool encode_field(Field *field, const Value *args, Value *result)
{
    Vm *vm = field->vm;
    const Value *scheme = text_option(args[2].array, "scheme");
    const char *from = charset_or_default(vm, text_option(args[2].array, "input-charset"));
    const char *at = args[1].string->bytes, *end = string_end(args[1].string);
    Outcome outcome;

    if (!from || !(field->charset = charset_or_default(vm, text_option(args[2].array, "output-charset"))))
        return give(result, value_bool(false));
    field->is_base64 = !scheme || ascii_upper(scheme->string->bytes[0]) != 'Q';
    field->column = (int64_t)args[0].string->length + 2;
    if (field->column >= field->line_length || (int64_t)strlen(field->charset) + 12 >= field->line_length)
        return give_fault(vm, result, OUTPUT_FULL, NULL, NULL, NULL);
    if (!converter_open(vm, &field->converter, field->charset, from))
        return give_fault(vm, result, UNKNOWN_CHARSET, field->charset, from, NULL);

    convert_bytes(vm, "ASCII", from, args[0].string->bytes, args[0].string->length, &field->text);
    buffer_append_text(&field->text, ": ");
    do
        outcome = append_word(field, &at, end);
    while (outcome == CONVERTED && at < end);
    converter_close(vm, &field->converter);
    return outcome == CONVERTED ? give_buffer(result, &field->text)
                                : give_fault(vm, result, outcome, NULL, NULL, &field->text);
}

BUILTIN(iconv_mime_encode, "string $field_name, string $field_value, array $options = []: string|false")
{
    const Value *option = array_find_text(args[2].array, "line-length");
    Field field = {.vm = vm, .text = buffer_new(vm), .line_length = option ? value_to_int(vm, option) : 76};

    if ((uint64_t)field.line_length > INT32_MAX)
        field.line_length = INT32_MAX;
    option = array_find_text(args[2].array, "line-break-chars");
    String *newline = option ? value_to_string(vm, option) : LITERAL("\r\n");
    if (!newline)
        return false;
    field.newline = newline->bytes;
    bool is_encoded = encode_field(&field, args, result);
    string_release(vm, newline);
    return is_encoded;
}

typedef struct Decoder {
    Vm *vm;
    const char *at, *end;
    const char *charset;
    Converter plain; /* from ASCII */
    int64_t mode;
} Decoder;

/* Appends the encoded word that starts here and moves past it, or else does neither. */
static Outcome decode_word(Decoder *decoder, Buffer *out)
{
    char charset[CHARSET_NAME_LIMIT] = {0};
    size_t length = out->length;
    EncodedWord word;

    if (!encoded_word_start(decoder->at, &word) || word.charset_length >= sizeof(charset))
        return MALFORMED_HEADER;
    const char *closing = strchrnul(word.payload, '?');
    if (!closing[0] || closing[1] != '=')
        return MALFORMED_HEADER;

    memcpy(charset, word.charset, word.charset_length);
    String *bytes = encoded_word_bytes(decoder->vm, &word, closing);
    Outcome outcome = convert_bytes(decoder->vm, decoder->charset, charset, bytes->bytes, bytes->length, out);
    string_release(decoder->vm, bytes);
    if (outcome == CONVERTED || (outcome != UNKNOWN_CHARSET && decoder->mode & DECODE_DESPITE_ERRORS))
        decoder->at = closing + 2;
    else
        out->length = length;
    return outcome;
}

/* RFC 2047 wants white space after a word, which only the strict mode insists on. */
static bool starts_word(const Decoder *decoder)
{
    EncodedWord word;

    if (decoder->at[0] != '=' || decoder->at[1] != '?')
        return false;
    if (!(decoder->mode & DECODE_STRICT) || !encoded_word_start(decoder->at, &word))
        return true;
    const char *closing = strchrnul(word.payload, '?');
    return !closing[0] || closing[1] != '=' || !closing[2] || ascii_is_space(closing[2]);
}

/* Moves past white space, with the line breaks that continue the header. Returns false if one ends it instead. */
static bool skip_white_space(Decoder *decoder, bool *is_folded)
{
    for (*is_folded = false;; *is_folded = true) {
        decoder->at += strspn(decoder->at, " \t");
        size_t length = decoder->at[0] == '\n' ? 1 : decoder->at[0] == '\r' && decoder->at[1] == '\n' ? 2 : 0;
        if (!length)
            return true;
        decoder->at += length;
        if (*decoder->at != ' ' && *decoder->at != '\t')
            return false;
    }
}

static Outcome append_plain(Decoder *decoder, const char *start, const char *end, Buffer *out)
{
    Outcome outcome = converter_run(decoder->vm, &decoder->plain, &start, end, out, SIZE_MAX);
    return decoder->mode & DECODE_DESPITE_ERRORS ? CONVERTED : outcome;
}

static Outcome decode_header(Decoder *decoder, Buffer *out)
{
    Outcome outcome = CONVERTED;
    bool follows_word = false, is_folded;

    while (outcome == CONVERTED && decoder->at < decoder->end) {
        const char *space = decoder->at;
        if (!skip_white_space(decoder, &is_folded))
            break;
        const char *start = decoder->at;
        bool is_word = starts_word(decoder);
        if (!(follows_word && is_word) && (decoder->at < decoder->end || is_folded))
            append_plain(decoder, is_folded ? " " : space, is_folded ? &" "[1] : start, out);
        outcome = is_word ? decode_word(decoder, out) : CONVERTED;
        follows_word = decoder->at > start;
        if (outcome != CONVERTED && decoder->mode & DECODE_DESPITE_ERRORS) {
            /* What cannot be converted is dropped with the space after it. */
            decoder->at += follows_word && *decoder->at == ' ';
            outcome = CONVERTED;
        }
        if (outcome == CONVERTED && !follows_word && start < decoder->end)
            outcome = append_plain(decoder, start, ++decoder->at, out);
    }
    return outcome;
}

/* Returns false after reporting and storing false. */
static bool decoder_open(Vm *vm, Decoder *decoder, const Value *args, Value *result)
{
    *decoder = (Decoder){vm, args[0].string->bytes, string_end(args[0].string), charset_or_default(vm, &args[2]),
                         .mode = args[1].integer};
    *result = value_bool(false);
    if (!decoder->charset)
        return false;
    if (converter_open(vm, &decoder->plain, decoder->charset, "ASCII"))
        return true;
    give_fault(vm, result, UNKNOWN_CHARSET, decoder->charset, "???", NULL);
    return false;
}

BUILTIN(iconv_mime_decode, "string $string, int $mode = 0, ?string $encoding = null: string|false")
{
    Buffer out = buffer_new(vm);
    Decoder decoder;

    if (!decoder_open(vm, &decoder, args, result))
        return true;
    Outcome outcome = decode_header(&decoder, &out);
    converter_close(vm, &decoder.plain);
    return outcome == CONVERTED ? give_buffer(result, &out)
                                : give_fault(vm, result, outcome, decoder.charset, "???", &out);
}

/* The values of a name that is repeated become a list. */
static void add_header(Vm *vm, Array **headers, Buffer *line)
{
    const char *start = buffer_text(line), *colon = memchr(start, ':', line->length);

    if (!colon)
        return;
    const char *content = colon + 1 + strspn(colon + 1, " \t");
    Value value = value_bytes(vm, content, (size_t)(start + line->length - content));
    String *name = string_new(vm, start, (size_t)(colon - start));
    Value *slot = array_find_or_add(vm, headers, array_key_string(name));

    string_release(vm, name);
    if (value_is_string(slot)) {
        Array *list = array_new(vm, 2);
        array_push(vm, list, *slot);
        *slot = value_array(list);
    }
    if (value_is_array(slot))
        array_push(vm, slot->array, value);
    else
        *slot = value;
}

BUILTIN(iconv_mime_decode_headers, "string $headers, int $mode = 0, ?string $encoding = null: array|false")
{
    Array *headers = array_empty();
    Buffer line = buffer_new(vm);
    Decoder decoder;
    Outcome outcome;

    if (!decoder_open(vm, &decoder, args, result))
        return true;
    for (; (outcome = decode_header(&decoder, &line)) == CONVERTED && line.length; line.length = 0)
        add_header(vm, &headers, &line);
    converter_close(vm, &decoder.plain);
    buffer_free(&line);
    if (outcome == CONVERTED)
        return give(result, value_array(headers));
    array_release(vm, headers);
    return give_fault(vm, result, outcome, decoder.charset, "???", NULL);
}
