/* access.c: see access.h. */
#include "lib/tools/access.h"
#include "lib/tools/answer.h"
#include "lib/tools/files.h"
#include "lib/tools/visit.h"
#include "site/gateway.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <errno.h>
#include <strings.h>
#include <syslog.h>

#define BLANKS " \t"

typedef enum Keyword {
    ALLOW,
    BAN,
    NO_LOG,
    NO_INFO,
    INFO,
    EMAIL,
    PASSWORD,
    NO_EMAIL,
    NO_PASSWORD,
    /* These have no pattern. */
    EMAIL_FORM,
    PASSWORD_FORM,
    PUBLIC,
    PRIVATE,
    KEYWORD_COUNT
} Keyword;

static const char *const keywords[KEYWORD_COUNT] = {
    [ALLOW] = "allow",
    [BAN] = "ban",
    [NO_LOG] = "nolog",
    [NO_INFO] = "noinfo",
    [INFO] = "info",
    [EMAIL] = "email",
    [PASSWORD] = "password",
    [NO_EMAIL] = "noemail",
    [NO_PASSWORD] = "nopassword",
    [EMAIL_FORM] = "emailform",
    [PASSWORD_FORM] = "passwordform",
    [PUBLIC] = "public",
    [PRIVATE] = "private",
};

/* Patterns */

/* Only the latest star is ever tried again, so the time is at most the product of the lengths. */
static bool wildcard_matches(const char *pattern, const char *subject)
{
    const char *after_star = NULL, *star_end = NULL;

    while (*subject) {
        const char *literal = *pattern == '\\' && pattern[1] ? pattern + 1 : pattern;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = subject;
        } else if (*pattern == '?' || apr_tolower(*literal) == apr_tolower(*subject)) {
            pattern = literal + 1;
            subject++;
        } else if (after_star) {
            pattern = after_star;
            subject = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool has_prefix = strncasecmp(*text, prefix, strlen(prefix)) == 0;

    *text += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

/* One file */

typedef struct Rule {
    Keyword keyword;
    const char *secret;
    const char *operand; /* a pattern or a file */
} Rule;

typedef struct Reading {
    Access *access;
    const char *user_at_host;
    bool has_stopped, is_private, has_password;
    bool has_bare_private; /* with no space after it, which the original ignored */
    bool wanted_address;   /* a rule was skipped for the lack of one */
} Reading;

static char *take_word(char **rest)
{
    char *word = *rest;

    *rest += strcspn(word, BLANKS);
    if (**rest)
        *(*rest)++ = '\0';
    *rest += strspn(*rest, BLANKS);
    return word;
}

/* Splits a line that starts with a word, in place. Returns false if it is no rule. */
static bool parse_rule(char *line, Rule *rule)
{
    for (char *end = line + strlen(line); strchr(BLANKS, end[-1]) && end[-2] != '\\';)
        *--end = '\0';
    const char *word = take_word(&line);

    rule->keyword = 0;
    while (rule->keyword < KEYWORD_COUNT && strcasecmp(word, keywords[rule->keyword]) != 0)
        rule->keyword++;
    rule->secret = rule->keyword == PASSWORD ? take_word(&line) : NULL;
    rule->operand = line;
    return rule->keyword == PUBLIC || rule->keyword == PRIVATE || (rule->keyword < KEYWORD_COUNT && *line);
}

static bool visitor_matches(Vm *vm, Reading *reading, const char *pattern)
{
    const char *subject = reading->user_at_host;

    if (skip_prefix(&pattern, "mail:"))
        subject = visit_of(vm)->address;
    else if (skip_prefix(&pattern, "browser:"))
        subject = visit_browser(vm);
    else if (skip_prefix(&pattern, "referer:"))
        subject = visit_referrer(vm);
    reading->wanted_address |= !subject;
    return subject && wildcard_matches(pattern, subject);
}

static void apply_rule(Vm *vm, Reading *reading, const Rule *rule)
{
    Access *access = reading->access;

    switch (rule->keyword) {
    case ALLOW:
    case BAN:
    case NO_LOG:
        access->is_refused |= rule->keyword == BAN;
        access->is_unlogged |= rule->keyword == NO_LOG;
        reading->has_stopped = true;
        break;
    case NO_INFO:
    case INFO:
        access->hides_footer = rule->keyword == NO_INFO;
        break;
    case EMAIL:
    case NO_EMAIL:
        access->needs_address = rule->keyword == EMAIL;
        break;
    case PASSWORD:
    case NO_PASSWORD:
        if (!rule->secret || !reading->has_password)
            access->password = apr_pstrdup(vm->pool, rule->secret);
        reading->has_password = rule->secret;
        break;
    case EMAIL_FORM:
        access->address_form = apr_pstrdup(vm->pool, rule->operand);
        break;
    case PASSWORD_FORM:
        access->password_form = apr_pstrdup(vm->pool, rule->operand);
        break;
    default:
        reading->is_private = rule->keyword == PRIVATE;
    }
}

/* It goes on past a rule that stops, so that a mistake shows to whoever tries the page first. */
static void read_rules(Vm *vm, Reading *reading, int descriptor, const char *path)
{
    Lines lines = lines_open(vm, descriptor);

    for (char *line; (line = lines_next(vm, &lines));) {
        /* A NUL, as in UTF-16, or a lone CR would hide the rest of the line. */
        bool is_text = strcspn(line, "\r") == lines.text.length;
        Rule rule;
        line += strspn(line, BLANKS);
        if (is_text && (!*line || *line == '#'))
            continue;
        reading->has_bare_private |= strcasecmp(line, keywords[PRIVATE]) == 0;
        if (!is_text || !parse_rule(line, &rule)) {
            tools_log(vm, LOG_ERR, "refused, because line %zu of %s is not a rule: %.*s", lines.number, path,
                      (int)strcspn(lines.line->bytes, "\r\n"), lines.line->bytes);
            reading->access->is_refused = true;
        } else if (!reading->has_stopped &&
                   (rule.keyword >= EMAIL_FORM || visitor_matches(vm, reading, rule.operand))) {
            apply_rule(vm, reading, &rule);
        }
    }
    lines_close(vm, &lines);
}

/* Returns whether the file refuses the visitor only until there is an address to try its rules on. */
static bool read_file(Vm *vm, Access *access, const char *name)
{
    const char *file = vm_format(vm, "%s.acc", name);
    const char *path = vm_format(vm, "%s/%s", operator_folder(vm, OPERATOR_ACCESS_FOLDER), file);
    const char *user = visit_variable(vm, "REMOTE_IDENT", visit_variable(vm, "REMOTE_USER", "unknown"));
    Reading reading = {access, .user_at_host = vm_format(vm, "%s@%s", user, visit_host(vm))};
    int descriptor = operator_file_open(vm, OPERATOR_ACCESS_FOLDER, file, O_RDONLY);

    if (descriptor < 0 && errno != ENOENT) {
        tools_log(vm, LOG_ERR, "refused, because %s cannot be read: %s", path, strerror(errno));
        access->is_refused = true;
    }
    read_rules(vm, &reading, descriptor, path);

    bool is_shut_out = reading.is_private && !reading.has_stopped;
    if (is_shut_out && reading.has_bare_private)
        tools_log(vm, LOG_WARNING, "%s refuses by its line 'private', which PHP Tools ignored without a space after it",
                  path);
    access->is_refused |= is_shut_out && !reading.wanted_address;
    return is_shut_out && reading.wanted_address;
}

/* A folder that is not mounted must not pass for one without rules. */
static bool folder_exists(Vm *vm, const char *folder)
{
    int descriptor = operator_file_open(vm, OPERATOR_ACCESS_FOLDER, ".", O_PATH | O_DIRECTORY);

    if (descriptor < 0)
        tools_log(vm, LOG_ERR, "refused, because PhtmlAccessDir %s cannot be read: %s", folder, strerror(errno));
    descriptor_close(vm, descriptor);
    return descriptor >= 0;
}

Access access_decide(Vm *vm, const char *name)
{
    const char *folder = operator_folder(vm, OPERATOR_ACCESS_FOLDER);
    Access access = {.is_refused = folder && !folder_exists(vm, folder)};

    if (!folder || access.is_refused)
        return access;
    bool awaits_address = read_file(vm, &access, "All");
    awaits_address |= read_file(vm, &access, name);
    access.is_refused |= awaits_address && !access.needs_address;
    return access;
}
