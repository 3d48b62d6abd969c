/* mime.c: RFC 2047's encoded words, "=?charset?B?...?=", in mail headers. */
#include "lib/mbstring/mbstring.h"
#include "lib/standard/encoding/encoded_word.h"
#include "value/encoding/base64.h"

enum {
    LINE_LIMIT = 74,
    LAST_START_OF_WORD = 55, /* an encoded word does not begin later in a line, counting its character set's name */
    LONGEST_NEWLINE = 8,
    SUBJECT_INDENT = 27, /* leaves room for "Subject: " and a mailing list's tag */
};

typedef struct Header {
    Vm *vm;
    Buffer text;
    const Encoding *encoding;
    const char *newline;
    size_t column;
    bool is_base64;
} Header;

static void append(Header *header, const char *bytes, size_t length)
{
    buffer_append(&header->text, bytes, length);
    header->column += length;
}

static void separate(Header *header, bool breaks_line)
{
    if (breaks_line) {
        buffer_append(&header->text, header->newline, strnlen(header->newline, LONGEST_NEWLINE));
        buffer_append_byte(&header->text, ' ');
        header->column = 0;
    } else if (header->text.length) {
        append(header, " ", 1);
    }
}

static void append_payload(Header *header, Buffer *payload, const String *text, const char *start, const char *end)
{
    String *bytes = encoding_encode(header->vm, header->encoding, text, start, end, &(Substitution){.character = '?'});

    if (header->is_base64)
        base64_append(payload, bytes->bytes, bytes->length);
    for (size_t i = 0; i < bytes->length && !header->is_base64; i++) {
        char byte = bytes->bytes[i];
        if (ascii_is_letter(byte) || (byte && strchr("!*+-/", byte)))
            buffer_append_byte(payload, byte);
        else
            buffer_append_hex_escape(payload, '=', (uint8_t)byte);
    }
    string_release(header->vm, bytes);
}

static size_t payload_length(Header *header, Buffer *trial, const String *text, const char *start, const char *end)
{
    if (header->is_base64 && header->encoding == ENCODING_UTF8 && string_is_valid_utf8(text))
        return ((size_t)(end - start) + 2) / 3 * 4;
    trial->length = 0;
    append_payload(header, trial, text, start, end);
    return trial->length;
}

/* Appends one word with as many characters as fit in the line, but at least one. Returns where it stopped. */
static const char *append_encoded_word(Header *header, const String *text, const char *start)
{
    const char *end = string_end(text), *stop = text_skip(start, end, 1);
    Buffer trial = buffer_new(header->vm);

    append(header, "=?", 2);
    append(header, header->encoding->mime_name, strlen(header->encoding->mime_name));
    append(header, header->is_base64 ? "?B?" : "?Q?", 3);
    for (const char *further; stop < end; stop = further) {
        further = text_skip(stop, end, 1);
        if (header->column + payload_length(header, &trial, text, start, further) >= LINE_LIMIT)
            break;
    }
    buffer_free(&trial);
    append_payload(header, &header->text, text, start, stop);
    append(header, "?=", 2);
    return stop;
}

static bool is_plain(char byte)
{
    return byte > ' ' && byte <= '~' && byte != '=' && byte != '?' && byte != '_';
}

/* Copies words up to the first that needs encoding, and returns where that starts. */
static const char *append_plain_words(Header *header, const char *word, const char *end)
{
    for (;;) {
        const char *stop = word + strspn(word, " ");
        while (is_plain(*stop))
            stop++;
        size_t length = (size_t)(stop - word);
        if (word == end || (stop < end && *stop != ' ') || length >= LINE_LIMIT)
            return word;
        separate(header, header->column + length > LINE_LIMIT);
        append(header, word, length);
        if (stop == end)
            return end;
        word = stop + 1;
    }
}

static void append_header(Header *header, const String *text)
{
    const char *end = string_end(text), *at = text->bytes + strspn(text->bytes, " ");

    while (is_plain(*at))
        at++;
    if (at == end) {
        buffer_append_string(&header->text, text);
        return;
    }
    at = append_plain_words(header, text->bytes, end);
    for (bool is_first = true; at < end; is_first = false) {
        vm_check_time(header->vm);
        separate(header, !is_first || header->column + strlen(header->encoding->mime_name) > LAST_START_OF_WORD);
        at = append_encoded_word(header, text, at);
    }
}

/* Returns the header's text, owned. */
static String *header_finish(Header *header, const String *string)
{
    String *text = encoding_decode(header->vm, internal_encoding(header->vm), string);

    append_header(header, text);
    string_release(header->vm, text);
    return buffer_finish(&header->text);
}

String *mime_encode_subject(Vm *vm, const String *subject, const Encoding *encoding)
{
    Header header = {vm,     buffer_new(vm), encoding,
                     "\r\n", SUBJECT_INDENT, current_language(vm)->mail_header_encoding[0] == 'B'};
    return header_finish(&header, subject);
}

BUILTIN(mb_encode_mimeheader, "string $string, ?string $charset = null, ?string $transfer_encoding = null, "
                              "string $newline = \"\\r\\n\", int $indent = 0: string")
{
    const Language *language = current_language(vm);
    bool has_charset = value_is_string(&args[1]);
    char scheme = value_is_string(&args[2]) ? ascii_upper(args[2].string->bytes[0]) : '\0';
    Header header = {
        .vm = vm,
        .text = buffer_new(vm),
        .encoding = has_charset ? argument_encoding(vm, 2)
                                : encoding_find(language->mail_charset, strlen(language->mail_charset)),
        .newline = args[3].string->bytes,
        .column = (uint64_t)args[4].integer < LINE_LIMIT ? (size_t)args[4].integer : 0,
        .is_base64 = scheme == 'B' || (scheme != 'Q' && (has_charset || language->mail_header_encoding[0] == 'B')),
    };

    if (!header.encoding)
        return false;
    if (!header.encoding->mime_name || header.encoding->flags & ENCODING_TRANSFER)
        return throw_argument_value(vm, 2, "\"%s\" cannot be used for MIME header encoding", args[1].string->bytes);
    return give(result, value_string(header_finish(&header, args[0].string)));
}

/* Returns where the encoded word at `at` ends, or NULL if there is none. */
static const char *decode_word(Vm *vm, Buffer *text, const char *at, const char *end)
{
    EncodedWord word;
    const Encoding *encoding = encoded_word_start(at, &word) ? encoding_find(word.charset, word.charset_length) : NULL;

    if (!encoding)
        return NULL;
    const char *closing = bytes_find(word.payload, end, "?=", 2);
    const char *stop = closing ? closing : end - (word.payload < end && end[-1] == '?');
    String *bytes = encoded_word_bytes(vm, &word, stop), *decoded = encoding_decode(vm, encoding, bytes);

    buffer_append_string(text, decoded);
    string_release(vm, decoded);
    string_release(vm, bytes);
    return closing ? closing + 2 : end;
}

BUILTIN(mb_decode_mimeheader, "string $string: string")
{
    const char *at = args[0].string->bytes, *end = string_end(args[0].string), *after;
    Buffer text = buffer_new(vm);
    bool owes_space = false; /* white space after an encoded word counts only if no other follows it */

    while (at < end) {
        if ((after = decode_word(vm, &text, at, end)) || *at == '\r' || *at == '\n') {
            const char *start = after ? after : at;
            at = start + strspn(start, " \t\r\n");
            owes_space = after && at > start;
            if (!after && at < end)
                buffer_append_byte(&text, ' ');
            continue;
        }
        if (owes_space)
            buffer_append_byte(&text, ' ');
        owes_space = false;
        text_append(&text, *at & 0x80 ? BAD_INPUT : (uint32_t)*at);
        at++;
    }
    String *decoded = buffer_finish(&text);
    *result = value_string(encoding_encode(vm, internal_encoding(vm), decoded, decoded->bytes, string_end(decoded),
                                           &(Substitution){.character = '?'}));
    string_release(vm, decoded);
    return true;
}
