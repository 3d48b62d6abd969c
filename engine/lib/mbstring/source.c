/* source.c: zend.multibyte. A file is rewritten in the internal encoding before it is parsed.
 *
 * In Shift_JIS, Big5 and GBK a character's second byte can be a backslash or a brace. So the file is split into tokens
 * as UTF-8, and such a byte is then escaped in the way that its token needs. */
#include "compile/source_encoding.h"
#include "grammar.h"
#include "lib/mbstring/mbstring.h"
#include "syntax/php/scanner.h"

static bool check_candidates(Vm *vm, const String *names, UNUSED bool at_run_time)
{
    EncodingList list = {0};
    String *unknown = encoding_list_parse(vm, names->bytes, &list);

    if (unknown)
        string_release(vm, unknown);
    return !unknown && list.count <= MAX_SCRIPT_ENCODINGS;
}

SETTING(zend_multibyte, "zend.multibyte", "0", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(zend_script_encoding, "zend.script_encoding", NULL, SETTING_ALL, check_candidates);
SETTING(zend_detect_unicode, "zend.detect_unicode", "1", SETTING_ALL, NULL);

static uint8_t number_of(const Encoding *encoding)
{
    return (uint8_t)(encoding - encodings + 1);
}

static NOINLINE SourceEncodings read_settings(Vm *vm, bool is_eval)
{
    const String *name = configured_internal_name(vm);
    const Encoding *internal = encoding_find(name->bytes, name->length);
    EncodingList list = {0};

    /* In any other the program's own punctuation would change. */
    internal = internal && internal->flags & ENCODING_EXTENDS_ASCII ? internal : ENCODING_UTF8;
    SourceEncodings choices = {.internal = number_of(internal)};
    if (is_eval) {
        choices.candidates[0] = choices.internal;
        return choices;
    }
    choices.reads_byte_order_mark = setting_bool(vm, &setting_zend_detect_unicode);
    String *unknown = encoding_list_parse(vm, setting_string(vm, &setting_zend_script_encoding)->bytes, &list);
    if (unknown)
        string_release(vm, unknown);
    for (size_t i = 0; i < list.count && i < MAX_SCRIPT_ENCODINGS; i++)
        choices.candidates[i] = number_of(list.items[i]);
    return choices;
}

SourceEncodings source_encodings(Vm *vm, bool is_eval)
{
    return setting_bool(vm, &setting_zend_multibyte) ? read_settings(vm, is_eval) : (SourceEncodings){0};
}

bool source_encoding_exists(const char *name, size_t length)
{
    return encoding_find(name, length) != NULL;
}

/* Finding the file's encoding. Each way gives NULL if it does not tell. */

static const Encoding *find_by_mark(const char *source, size_t length, size_t *mark_length)
{
    static const struct {
        const char *encoding, *bytes;
        size_t length;
    } marks[] = {{"UTF-32BE", "\0\0\xfe\xff", 4},
                 {"UTF-32LE", "\xff\xfe\0\0", 4},
                 {"UTF-16BE", "\xfe\xff", 2},
                 {"UTF-16LE", "\xff\xfe", 2},
                 {"UTF-8", "\xef\xbb\xbf", 3}};

    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (length >= marks[i].length && memcmp(source, marks[i].bytes, marks[i].length) == 0) {
            *mark_length = marks[i].length;
            return encoding_find(marks[i].encoding, strlen(marks[i].encoding));
        }
    }
    return NULL;
}

/* Reads the `declare` statements that open the file. The last that names a known encoding counts. */
static const Encoding *find_by_declaration(Scanner *scanner)
{
    const Encoding *declared = NULL;
    bool is_inside = false, is_encoding = false;

    for (Token token; (token = scanner_next(scanner)).kind;) {
        SourceSpan span = token.span;
        if (token.kind == T_DECLARE || token.kind == ')')
            is_inside = token.kind == T_DECLARE;
        else if (is_inside && token.kind == T_STRING)
            is_encoding = bytes_compare_ignoring_case(span.bytes, span.length, "encoding", strlen("encoding")) == 0;
        else if (is_inside && is_encoding && token.kind == T_CONSTANT_ENCAPSED_STRING)
            declared = encoding_find(span.bytes + 1, span.length - 2) ?: declared;
        else if (!is_inside && token.kind != T_OPEN_TAG && token.kind != T_WHITESPACE && token.kind != T_COMMENT &&
                 token.kind != T_DOC_COMMENT && token.kind != ';')
            break;
    }
    return declared;
}

static const Encoding *find_among_candidates(Vm *vm, const String *source, SourceEncodings choices)
{
    EncodingList list = {0};
    Value sample = value_string(source);

    for (size_t i = 0; i < MAX_SCRIPT_ENCODINGS && choices.candidates[i]; i++)
        list.items[list.count++] = &encodings[choices.candidates[i] - 1];
    return list.count > 1 ? detect_encoding(vm, &sample, 1, &list, false) : list.items[0];
}

/* Rewriting */

typedef struct Rewriter {
    Vm *vm;
    const Encoding *internal;
    String *text; /* the whole file */
    Buffer output;
} Rewriter;

/* How a token holds an ASCII byte that is part of a longer character. */
typedef enum Quoting {
    QUOTING_NONE, /* a name or a comment cannot, so there such a character stays UTF-8 */
    QUOTING_RAW,
    QUOTING_SINGLE,
    QUOTING_DOUBLE,
} Quoting;

static Quoting quoting_of(Token token, ScannerMode mode)
{
    if (token.kind == T_INLINE_HTML)
        return QUOTING_RAW;
    if (token.kind == T_ENCAPSED_AND_WHITESPACE)
        return mode == SCANNING_NOWDOC ? QUOTING_RAW : QUOTING_DOUBLE;
    if (token.kind == T_CONSTANT_ENCAPSED_STRING)
        return token.span.bytes[token.span.length - 1] == '"' ? QUOTING_DOUBLE : QUOTING_SINGLE;
    return QUOTING_NONE;
}

/* Returns an owned string. The part is copied, or each call would check the whole text. */
static String *encode_part(Vm *vm, const Encoding *encoding, const char *start, const char *end)
{
    String *part = string_new(vm, start, (size_t)(end - start));
    String *bytes =
        encoding_encode(vm, encoding, part, part->bytes, string_end(part), &(Substitution){.character = '?'});

    string_release(vm, part);
    return bytes;
}

static void write_quoted(Buffer *output, const String *character, Quoting quoting)
{
    for (size_t i = 0; i < character->length; i++) {
        uint8_t byte = (uint8_t)character->bytes[i];
        if (quoting == QUOTING_DOUBLE && i > 0 && byte < 0x80)
            buffer_append_format(output, "\\x%02x", byte);
        else if (quoting == QUOTING_SINGLE && byte == '\\')
            buffer_append_text(output, "\\\\");
        else
            buffer_append_byte(output, (char)byte);
    }
}

static bool has_ascii(const String *character)
{
    for (size_t i = 0; i < character->length; i++)
        if ((uint8_t)character->bytes[i] < 0x80)
            return true;
    return false;
}

static void write_token(Rewriter *rewriter, const char *at, const char *end, Quoting quoting)
{
    while (at < end && (at = text_copy_ascii(&rewriter->output, at, end)) < end) {
        const char *start = at;
        text_next(&at);
        String *character = encode_part(rewriter->vm, rewriter->internal, start, at);
        if (quoting == QUOTING_NONE && has_ascii(character))
            buffer_append(&rewriter->output, start, (size_t)(at - start));
        else
            write_quoted(&rewriter->output, character, quoting);
        string_release(rewriter->vm, character);
    }
}

/* Returns where it stopped in the text: at its end, or at the data after __halt_compiler(). */
static const char *rewrite(Rewriter *rewriter, Scanner *scanner)
{
    const char *at = rewriter->text->bytes;

    for (bool is_halting = false;;) {
        ScannerMode mode = scanner->state.mode;
        Token token = scanner_next(scanner);
        const char *end = rewriter->text->bytes + (scanner->cursor - scanner->source);

        write_token(rewriter, at, end, quoting_of(token, mode));
        at = end;
        if (!token.kind || (is_halting && (token.kind == ';' || token.kind == T_CLOSE_TAG)))
            return at;
        is_halting |= token.kind == T_HALT_COMPILER;
        vm_check_time(rewriter->vm);
    }
}

static ParseResult parse_from(Vm *vm, Arena *arena, const String *bytes, ParseOptions options, const Encoding *written,
                              const Encoding *internal)
{
    Rewriter rewriter = {vm, internal, encoding_decode(vm, written, bytes), buffer_new(vm)};
    Scanner scanner;

    if (rewriter.text->length > SCANNER_MAX_LENGTH)
        fatal_error(vm, "A source file may have up to 2 GB as UTF-8");
    scanner_start(&scanner, arena, rewriter.text->bytes, rewriter.text->length, options);
    const char *end = rewrite(&rewriter, &scanner);
    ParseResult parsed = php_parse(arena, buffer_text(&rewriter.output), rewriter.output.length, options);
    if (parsed.halt_offset >= 0) {
        String *program = encode_part(vm, written, rewriter.text->bytes, end);
        parsed.halt_offset = (int64_t)program->length;
        string_release(vm, program);
    }
    buffer_free(&rewriter.output);
    string_release(vm, rewriter.text);
    return parsed;
}

static bool may_have_ascii_inside_characters(const Encoding *encoding)
{
    return encoding != ENCODING_UTF8 && encoding->width != 1;
}

ParseResult source_parse_recoded(Vm *vm, Arena *arena, const char *source, size_t length, ParseOptions options,
                                 SourceEncodings choices)
{
    const Encoding *internal = &encodings[choices.internal - 1];
    size_t mark_length = 0;
    const Encoding *written = choices.reads_byte_order_mark ? find_by_mark(source, length, &mark_length) : NULL;
    String *bytes = string_new(vm, source + mark_length, length - mark_length);

    if (!written && length <= SCANNER_MAX_LENGTH) {
        Scanner scanner;
        scanner_start(&scanner, arena, source, length, options);
        written = find_by_declaration(&scanner) ?: find_among_candidates(vm, bytes, choices);
    }
    ParseResult parsed = written && (written != internal || may_have_ascii_inside_characters(internal))
                             ? parse_from(vm, arena, bytes, options, written, internal)
                             : php_parse(arena, bytes->bytes, bytes->length, options);
    if (parsed.halt_offset >= 0)
        parsed.halt_offset += (int64_t)mark_length;
    string_release(vm, bytes);
    return parsed;
}
