/* strip_tags.c: removing tags, comments and PHP code from text. */
#include "base/byte_block.h"
#include "lib/builtin.h"
#include "lib/standard/html/html.h"
#include "lib/standard/string/bytes.h"

typedef enum Context {
    IN_TEXT,
    IN_TAG,
    IN_CODE,        /* after "<?" */
    IN_DECLARATION, /* after "<!" */
    IN_COMMENT,
} Context;

typedef struct Stripper {
    const char *start, *at, *end;
    Buffer text;
    Buffer tag;      /* the one being read, if any may be kept */
    String *allowed; /* in lowercase, or NULL */
    Context context;
    size_t depth;        /* of "<" inside a tag */
    int64_t parentheses; /* in code */
    char quote;          /* the one that is open, or NUL */
    char code_quote;     /* in code, the last one seen, unless it closed its like */
    bool spaced_tags, is_xml;
} Stripper;

/* Whether the text up to and including the current byte ends in `ending`, whatever the case. */
static bool has_just_read(const Stripper *stripper, const char *ending)
{
    size_t length = strlen(ending);
    return (size_t)(stripper->at + 1 - stripper->start) >= length &&
           !bytes_compare_ignoring_case(stripper->at + 1 - length, length, ending, length);
}

static bool opens_tag(const Stripper *stripper)
{
    return stripper->spaced_tags || !ascii_is_space(stripper->at[1]);
}

static void toggle_quote(Stripper *stripper)
{
    if (!stripper->quote || stripper->quote == *stripper->at)
        stripper->quote = stripper->quote ? '\0' : *stripper->at;
}

/* Whether this ">" is the construct's own, and not in quotes or the partner of an inner "<". */
static bool may_close(Stripper *stripper)
{
    if (!stripper->depth)
        return !stripper->quote;
    stripper->depth--;
    return false;
}

static void return_to_text(Stripper *stripper)
{
    stripper->context = IN_TEXT;
    stripper->tag.length = 0;
}

/* "</A href=x>" and "<a/>" are both looked up as "<a>". */
static bool is_tag_allowed(Stripper *stripper)
{
    Buffer name = {.heap = stripper->tag.heap};
    const char *at = buffer_text(&stripper->tag);

    buffer_append_byte(&name, *at++);
    for (bool has_begun = false; *at != '>' && !(has_begun && ascii_is_space(*at)); at++) {
        has_begun |= *at != '<' && !ascii_is_space(*at);
        if (!ascii_is_space(*at) && !(*at == '/' && (at[-1] == '<' || at[1] == '>')))
            buffer_append_byte(&name, ascii_lower(*at));
    }
    buffer_append_byte(&name, '>');
    bool is_allowed = bytes_find(stripper->allowed->bytes, string_end(stripper->allowed), name.bytes, name.length);
    buffer_free(&name);
    return is_allowed;
}

static void keep_in_tag(Stripper *stripper)
{
    if (stripper->allowed)
        buffer_append_byte(&stripper->tag, *stripper->at);
}

ALWAYS_INLINE const char *find_meaningful_in_tag(const char *at, const char *end)
{
    for (; at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        ByteBlock block = block_at(at - overhang);
        uint32_t places =
            block_bits((block == 0) | (block == '"') | (block == '\'') | (block == '<') | (block == '>')) >> overhang;
        if (places)
            return at + __builtin_ctz(places);
    }
    return end;
}

/* Keeps the current byte and those after it that mean nothing in a tag, and moves to the last of them. */
static void keep_run_in_tag(Stripper *stripper)
{
    const char *stop = find_meaningful_in_tag(stripper->at + 1, stripper->end);

    if (stripper->allowed)
        buffer_append_piece(&stripper->tag, stripper->at, (size_t)(stop - stripper->at));
    stripper->at = stop - 1;
}

static void step_in_text(Stripper *stripper, char byte)
{
    if (byte == '<' && opens_tag(stripper)) {
        stripper->context = IN_TAG;
        keep_in_tag(stripper);
    } else if (byte != '\0') {
        size_t length = (size_t)(strchrnul(stripper->at + 1, '<') - stripper->at);
        buffer_append_piece(&stripper->text, stripper->at, length);
        stripper->at += length - 1;
    }
}

static void step_in_tag(Stripper *stripper, char byte)
{
    if (byte == '>') {
        if (!may_close(stripper) || (stripper->is_xml && stripper->at[-1] == '-'))
            return;
        keep_in_tag(stripper);
        if (stripper->allowed && is_tag_allowed(stripper))
            buffer_append(&stripper->text, stripper->tag.bytes, stripper->tag.length);
        stripper->is_xml = false;
        return_to_text(stripper);
    } else if (byte == '<' && (stripper->quote || opens_tag(stripper))) {
        stripper->depth += !stripper->quote;
    } else if ((byte == '!' || byte == '?') && stripper->at[-1] == '<') {
        stripper->context = byte == '!' ? IN_DECLARATION : IN_CODE;
        stripper->parentheses = 0;
        stripper->code_quote = '\0';
    } else if (byte != '\0') {
        if (byte == '"' || byte == '\'')
            toggle_quote(stripper);
        keep_run_in_tag(stripper);
    }
}

static void step_in_code(Stripper *stripper, char byte)
{
    if ((byte == '(' || byte == ')') && !stripper->code_quote) {
        stripper->parentheses += byte == '(' ? 1 : -1;
    } else if (byte == '>') {
        if (may_close(stripper) && !stripper->parentheses && stripper->code_quote != '"' && stripper->at[-1] == '?')
            return_to_text(stripper);
    } else if ((byte == '"' || byte == '\'') && stripper->at[-1] != '\\') {
        stripper->code_quote = stripper->code_quote == byte ? '\0' : byte;
        toggle_quote(stripper);
    } else if (stripper->at > stripper->start + 4 && has_just_read(stripper, "<?xml")) {
        stripper->context = IN_TAG;
        stripper->is_xml = true;
    }
}

static void step_in_declaration(Stripper *stripper, char byte)
{
    if (byte == '>') {
        if (may_close(stripper))
            return_to_text(stripper);
    } else if ((byte == '"' || byte == '\'') && stripper->at[-1] != '\\') {
        toggle_quote(stripper);
    } else if (has_just_read(stripper, "!--")) {
        stripper->context = IN_COMMENT;
    } else if (has_just_read(stripper, "doctype")) {
        stripper->context = IN_TAG;
    }
}

String *html_strip_tags(Vm *vm, const String *text, const String *allowed, bool spaced_tags)
{
    if (strcspn(text->bytes, "<") == text->length)
        return string_retain(text);

    Stripper stripper = {text->bytes,
                         text->bytes,
                         string_end(text),
                         buffer_new(vm),
                         buffer_new(vm),
                         allowed && allowed->length ? string_to_lower(vm, allowed) : NULL,
                         .spaced_tags = spaced_tags};
    for (; stripper.at < stripper.end; stripper.at++) {
        char byte = *stripper.at;
        if (stripper.context == IN_TEXT)
            step_in_text(&stripper, byte);
        else if (stripper.context == IN_TAG)
            step_in_tag(&stripper, byte);
        else if (stripper.context == IN_CODE)
            step_in_code(&stripper, byte);
        else if (stripper.context == IN_DECLARATION)
            step_in_declaration(&stripper, byte);
        else if (byte == '>' && !stripper.quote && has_just_read(&stripper, "-->"))
            return_to_text(&stripper);
    }
    if (stripper.allowed)
        string_release(vm, stripper.allowed);
    buffer_free(&stripper.tag);
    return buffer_finish(&stripper.text);
}

/* Returns an owned string like "<a><b>", which is cut short on failure. */
static String *join_tag_names(Vm *vm, const Array *names)
{
    Buffer tags = buffer_new(vm);

    ARRAY_FOREACH (names, entry) {
        buffer_append_byte(&tags, '<');
        if (!buffer_append_value(vm, &tags, entry.value))
            break;
        buffer_append_byte(&tags, '>');
    }
    return buffer_finish(&tags);
}

BUILTIN(strip_tags, "string $string, array|string|null $allowed_tags = null: string")
{
    String *allowed = value_is_array(&args[1])    ? join_tag_names(vm, args[1].array)
                      : value_is_string(&args[1]) ? string_retain(args[1].string)
                                                  : string_empty();

    *result = value_string(html_strip_tags(vm, args[0].string, allowed, false));
    string_release(vm, allowed);
    return !vm->exception;
}
