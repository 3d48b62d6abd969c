/* posix_translate.c: from the syntax of regex(7) to PCRE2's, refusing what regcomp() refuses. */
#include "lib/pcre/posix_regex.h"
#include "lib/standard/string/bytes.h"

enum {
    MAX_REPEAT = 255, /* RE_DUP_MAX */
    MAX_DEPTH = 100,
    UNBOUNDED = -1,
};

/* Where a search can spend time without end, it passes one of these, which looks at the time limit. */
#define CHECKPOINT "(?C)"

typedef struct Translator {
    const char *at;
    Buffer text;
    bool is_basic;
    uint32_t depth;
    const char *error;
} Translator;

static bool fail(Translator *translator, const char *error)
{
    translator->error = error;
    return false;
}

static bool skip_text(Translator *translator, const char *text)
{
    if (strncmp(translator->at, text, strlen(text)) != 0)
        return false;
    translator->at += strlen(text);
    return true;
}

static void append_literal(Translator *translator, uint8_t byte)
{
    buffer_append_format(&translator->text, ascii_is_alphanumeric((char)byte) ? "%c" : "\\x%02x", byte);
}

/* Bracket expressions */

/* Reads a byte, `[.b.]` or `[=b=]`. */
static bool read_member(Translator *translator, uint8_t *byte)
{
    const char *at = translator->at;

    if (!*at)
        return fail(translator, "REG_EBRACK");
    bool is_wrapped = at[0] == '[' && (at[1] == '.' || at[1] == '=');
    if (is_wrapped && (!at[2] || at[3] != at[1] || at[4] != ']'))
        return fail(translator, strchr(at, ']') ? "REG_ECOLLATE" : "REG_EBRACK");
    *byte = (uint8_t)at[is_wrapped ? 2 : 0];
    translator->at += is_wrapped ? strlen("[.b.]") : 1;
    return true;
}

static bool translate_class(Translator *translator)
{
    static const char *const classes[] = {"[:alnum:]", "[:alpha:]", "[:blank:]", "[:cntrl:]",
                                          "[:digit:]", "[:graph:]", "[:lower:]", "[:print:]",
                                          "[:punct:]", "[:space:]", "[:upper:]", "[:xdigit:]"};

    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (skip_text(translator, classes[i])) {
            buffer_append_text(&translator->text, classes[i]);
            return true;
        }
    }
    return fail(translator, "REG_ECTYPE");
}

static bool translate_range(Translator *translator, bool is_first)
{
    uint8_t low, high;

    if (!is_first && translator->at[0] == '-' && translator->at[1] != ']')
        return fail(translator, "REG_ERANGE");
    if (!read_member(translator, &low))
        return false;
    append_literal(translator, low);
    if (translator->at[0] != '-' || !translator->at[1] || translator->at[1] == ']')
        return true;
    translator->at++;
    if (!read_member(translator, &high))
        return false;
    buffer_append_byte(&translator->text, '-');
    append_literal(translator, high);
    return low <= high || fail(translator, "REG_ERANGE");
}

static bool translate_bracket(Translator *translator)
{
    buffer_append_text(&translator->text, skip_text(translator, "^") ? "[^" : "[");
    for (bool is_first = true; is_first || !skip_text(translator, "]"); is_first = false) {
        bool is_class = translator->at[0] == '[' && translator->at[1] == ':';
        if (!(is_class ? translate_class(translator) : translate_range(translator, is_first)))
            return false;
    }
    buffer_append_byte(&translator->text, ']');
    return true;
}

/* Repetition */

static bool at_repetition(const Translator *translator)
{
    const char *at = translator->at;

    if (translator->is_basic)
        return at[0] == '*' || (at[0] == '\\' && at[1] == '{');
    return at[0] == '*' || at[0] == '+' || at[0] == '?' || (at[0] == '{' && ascii_is_digit(at[1]));
}

/* Returns UNBOUNDED where there is no digit. */
static int read_count(Translator *translator)
{
    int count = ascii_is_digit(*translator->at) ? 0 : UNBOUNDED;

    while (ascii_is_digit(*translator->at) && count <= MAX_REPEAT)
        count = count * 10 + (*translator->at++ - '0');
    return count;
}

static bool read_repetition(Translator *translator, int *least, int *most)
{
    if (!skip_text(translator, translator->is_basic ? "\\{" : "{")) {
        *least = *translator->at == '+';
        *most = *translator->at++ == '?' ? 1 : UNBOUNDED;
        return true;
    }
    *least = read_count(translator);
    *most = skip_text(translator, ",") ? read_count(translator) : *least;
    if (*least == UNBOUNDED || *least > MAX_REPEAT || *most > MAX_REPEAT || (*most != UNBOUNDED && *most < *least))
        return fail(translator, "REG_BADBR");
    return skip_text(translator, translator->is_basic ? "\\}" : "}") ||
           fail(translator, strchr(translator->at, '}') ? "REG_BADBR" : "REG_EBRACE");
}

/* Repeats the atom that the text has from `start` on. */
static bool translate_repetition(Translator *translator, size_t start)
{
    Buffer *text = &translator->text;
    size_t length = text->length - start;
    int least, most;

    if (!read_repetition(translator, &least, &most))
        return false;
    if (most == 0) {
        text->length = start;
    } else if (most != UNBOUNDED) {
        buffer_append_format(text, "{%d,%d}", least, most);
    } else if (least == 1 && text->bytes[start] != '(') {
        /* PCRE2's automaton keeps a state for each count of `x+`, and only one for `xx*`. */
        char *room = buffer_reserve(text, length);
        memcpy(room, text->bytes + start, length);
        text->length += length;
        buffer_append_text(text, "*" CHECKPOINT);
    } else {
        buffer_append_format(text, "{%d,}" CHECKPOINT, least);
    }
    return !at_repetition(translator) || fail(translator, "REG_BADRPT");
}

/* Atoms and branches */

static bool translate_branches(Translator *translator);

static const char *group_end(const Translator *translator)
{
    return translator->is_basic ? "\\)" : ")";
}

static bool at_branch_end(const Translator *translator)
{
    const char *end = group_end(translator);

    return !*translator->at || (*translator->at == '|' && !translator->is_basic) ||
           (translator->depth && strncmp(translator->at, end, strlen(end)) == 0);
}

static bool translate_group(Translator *translator)
{
    if (++translator->depth > MAX_DEPTH)
        return fail(translator, "REG_ESPACE");
    buffer_append_byte(&translator->text, '(');
    if (!skip_text(translator, group_end(translator))) {
        if (*translator->at && !translate_branches(translator))
            return false;
        if (!skip_text(translator, group_end(translator)))
            return fail(translator, "REG_EPAREN");
    }
    buffer_append_byte(&translator->text, ')');
    translator->depth--;
    return true;
}

static bool translate_atom(Translator *translator, bool is_first)
{
    bool is_basic = translator->is_basic;

    if (!is_basic && at_repetition(translator))
        return fail(translator, "REG_BADRPT");
    if (skip_text(translator, is_basic ? "\\(" : "("))
        return translate_group(translator);
    if (skip_text(translator, "[[:<:]]") || skip_text(translator, "[[:>:]]")) {
        buffer_append_text(&translator->text, translator->at[-4] == '<' ? "(?:\\b(?=\\w))" : "(?:\\b(?<=\\w))");
        return true;
    }

    char byte = *translator->at++;
    if (byte == '[')
        return translate_bracket(translator);
    if (byte == '^' && (is_first || !is_basic)) {
        buffer_append_byte(&translator->text, '^');
        if (is_basic && skip_text(translator, "*"))
            append_literal(translator, '*');
        return is_basic || !at_repetition(translator) || fail(translator, "REG_BADRPT");
    }
    if (byte == '.' || (byte == '$' && (!is_basic || at_branch_end(translator))))
        buffer_append_text(&translator->text, byte == '.' ? "." : "(?:$)");
    else if (byte != '\\')
        append_literal(translator, (uint8_t)byte);
    else if (!*translator->at)
        return fail(translator, "REG_EESCAPE");
    else if (is_basic && *translator->at >= '1' && *translator->at <= '9')
        buffer_append_format(&translator->text, "\\g{%c}", *translator->at++);
    else
        append_literal(translator, (uint8_t)*translator->at++);
    return true;
}

static bool translate_branches(Translator *translator)
{
    for (;;) {
        size_t branch_start = translator->text.length;
        while (!at_branch_end(translator)) {
            size_t start = translator->text.length;
            if (!translate_atom(translator, start == branch_start) ||
                (at_repetition(translator) && !translate_repetition(translator, start)))
                return false;
        }
        if (translator->text.length == branch_start)
            return fail(translator, "REG_EMPTY");
        if (translator->is_basic || !skip_text(translator, "|"))
            return true;
        buffer_append_byte(&translator->text, '|');
    }
}

String *posix_translate(Vm *vm, const char *pattern, uint32_t syntax, const char **error)
{
    Translator translator = {.at = pattern, .text = buffer_new(vm), .is_basic = syntax & POSIX_BASIC};

    buffer_append_text(&translator.text, "/" CHECKPOINT "(?:");
    if (!translate_branches(&translator)) {
        *error = translator.error;
        buffer_free(&translator.text);
        return NULL;
    }
    buffer_append_text(&translator.text, syntax & POSIX_IGNORE_CASE ? ")/sDi" : ")/sD");
    return buffer_finish(&translator.text);
}
