/* placeholders.c: finding `?` and `:name` in MySQL's SQL. */
#include "lib/pdo_mysql/driver.h"
#include <apr_lib.h>

typedef struct Scanner {
    const MARIADB_CHARSET_INFO *charset;
    const char *end;
    bool has_backslash_escapes;
} Scanner;

/* In some character sets the later bytes of a character look like a backslash or a backtick. */
static const char *skip_character(const Scanner *scanner, const char *at)
{
    unsigned length =
        (uint8_t)*at >= 0x80 && scanner->charset->mb_valid ? scanner->charset->mb_valid(at, scanner->end) : 0;

    return at + (length ? length : 1);
}

/* What follows an unclosed quote is all inside it, so no value is ever put there. */
static const char *skip_quoted(const Scanner *scanner, const char *at)
{
    char quote = *at++;

    while (at < scanner->end && *at != quote) {
        bool is_escape = *at == '\\' && quote != '`' && scanner->has_backslash_escapes && at + 1 < scanner->end;
        at = is_escape ? at + 2 : skip_character(scanner, at);
    }
    return at < scanner->end ? at + 1 : at;
}

static const char *skip_past(const Scanner *scanner, const char *at, const char *mark)
{
    const char *found = memmem(at, scanner->end - at, mark, strlen(mark));

    return found ? found + strlen(mark) : scanner->end;
}

/* Skips one thing that is no placeholder. The NUL after a String makes looking ahead safe. */
static const char *skip_token(const Scanner *scanner, const char *at)
{
    if (*at == '\'' || *at == '"' || *at == '`')
        return skip_quoted(scanner, at);
    if (*at == '#' || (at[0] == '-' && at[1] == '-' && (uint8_t)at[2] <= ' '))
        return skip_past(scanner, at, "\n");
    if (at[0] == '/' && at[1] == '*')
        return skip_past(scanner, at + 2, "*/");
    return *at == ':' ? at + strspn(at, ":") : skip_character(scanner, at);
}

static size_t name_length(const char *start, const char *at)
{
    size_t length = 1;

    if (*at != ':' || (at > start && apr_isalnum(at[-1])))
        return 0;
    while (apr_isalnum(at[length]) || at[length] == '_')
        length++;
    return length > 1 ? length : 0;
}

Template template_parse(const DbConnection *connection, const String *text)
{
    Vm *vm = connection->vm;
    const MYSQL *handle = connection->handle;
    Scanner scanner = {handle->charset, text->bytes + text->length,
                       !(handle->server_status & SERVER_STATUS_NO_BACKSLASH_ESCAPES)};
    Template template = {.pieces = array_new(vm, 1), .keys = array_new(vm, 0)};
    Buffer piece = buffer_new(vm);
    const char *copied = text->bytes, *at = copied;

    while (at < scanner.end) {
        size_t length = *at == '?' ? 1 : name_length(text->bytes, at);
        if (length == 0) {
            at = skip_token(&scanner, at);
            continue;
        }
        buffer_append(&piece, copied, at - copied);
        if (at[0] == '?' && at[1] == '?') {
            copied = at + 1;
            at += 2;
            continue;
        }
        array_push(vm, template.pieces, value_string(buffer_finish(&piece)));
        array_push(vm, template.keys, *at == '?' ? value_int(template.keys->count) : value_bytes(vm, at, length));
        template.has_positions |= *at == '?';
        template.has_names |= *at != '?';
        copied = at += length;
    }
    buffer_append(&piece, copied, scanner.end - copied);
    array_push(vm, template.pieces, value_string(buffer_finish(&piece)));
    return template;
}

void template_free(Vm *vm, Template *template)
{
    array_release(vm, template->pieces);
    array_release(vm, template->keys);
}
