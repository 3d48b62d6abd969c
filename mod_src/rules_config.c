/* rules_config.c: compiling PhtmlSet and PhtmlRewrite. A function that returns text here returns an error, or NULL. */
#include "rules.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <http_log.h>

#define VARIABLES_KEY "phtml-rule-variables"
#define BLANKS " \t"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    MOST_WORDS = 3
};

/* Words. Apache's own quoting treats backslashes differently, so the line is split by nginx's rules. */

typedef struct Words {
    char *word[MOST_WORDS];
    int count;
} Words;

/* Copies up to the first of `ends` that no backslash quotes, and leaves `*line` there. */
static char *read_word(apr_pool_t *pool, const char **line, const char *ends)
{
    static const char escapes[] = "\"'\\trn", meanings[] = "\"'\\\t\r\n";
    char *word = apr_pcalloc(pool, strlen(*line) + 1), *out = word;
    const char *at = *line;

    while (!strchr(ends, *at)) {
        const char *escape = *at == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
        size_t length = *at == '\\' && at[1] ? 2 : 1;
        if (escape)
            *out++ = meanings[escape - escapes];
        else
            out = mempcpy(out, at, length);
        at += length;
    }
    *line = at;
    return word;
}

static const char *split_line(apr_pool_t *pool, const char *line, Words *words)
{
    for (words->count = 0; !strchr(";#", *(line += strspn(line, BLANKS)));) {
        char quote[] = {*line == '"' || *line == '\'' ? *line++ : '\0', '\0'};
        if (words->count == MOST_WORDS)
            return "there are too many words";
        words->word[words->count++] = read_word(pool, &line, *quote ? quote : BLANKS ";");
        if (*quote && (*line++ != *quote || !strchr(BLANKS ";", *line)))
            return "a quoted word must end with its quote";
    }
    if (*line == ';')
        line += 1 + strspn(line + 1, BLANKS);
    return strchr("#", *line) ? NULL : "expected nothing but a comment after ';'";
}

/* Variables */

static apr_hash_t *all_variables(apr_pool_t *config_pool)
{
    void *variables;

    apr_pool_userdata_get(&variables, VARIABLES_KEY, config_pool);
    if (!variables)
        apr_pool_userdata_set(variables = apr_hash_make(config_pool), VARIABLES_KEY, NULL, config_pool);
    return variables;
}

static Variable *variable_named(apr_pool_t *pool, const Rule *rule, const char *name, size_t length)
{
    apr_hash_t *variables = all_variables(pool);
    char *key = apr_pstrmemdup(pool, name, length);

    ap_str_tolower(key);
    Variable *variable = apr_hash_get(variables, key, APR_HASH_KEY_STRING);
    if (!variable) {
        variable = apr_palloc(pool, sizeof *variable);
        *variable = (Variable){.name = key, .slot = (int)apr_hash_count(variables), .first_use = rule->place};
        variable->read = rules_find_reader(key, &variable->suffix);
        apr_hash_set(variables, key, APR_HASH_KEY_STRING, variable);
    }
    return variable;
}

static const char *note_assigned(apr_pool_t *pool, Variable *variable)
{
    variable->is_assigned = true;
    if (variable->read && !variable->suffix)
        return apr_psprintf(pool, "$%s is the request's own, and cannot be set", variable->name);
    return NULL;
}

int rules_check(apr_pool_t *config_pool, apr_pool_t *log_pool, apr_pool_t *scratch, server_rec *server)
{
    (void)log_pool, (void)server;
    int status = OK;

    for (apr_hash_index_t *at = apr_hash_first(scratch, all_variables(config_pool)); at; at = apr_hash_next(at)) {
        const Variable *variable = apr_hash_this_val(at);
        if (variable->read || variable->is_assigned)
            continue;
        ap_log_error(APLOG_MARK, APLOG_STARTUP | APLOG_CRIT, 0, NULL,
                     "%s: unknown variable $%s: the request has none of that name, and no PhtmlSet sets it",
                     variable->first_use, variable->name);
        status = HTTP_INTERNAL_SERVER_ERROR;
    }
    return status;
}

/* Values and replacements */

static const char *compile_reference(apr_pool_t *pool, Rule *rule, const char **text)
{
    const char *name = *text + 1;

    if (*name >= '1' && *name <= '9') {
        APR_ARRAY_PUSH(rule->parts, Part) = (Part){PART_CAPTURE, .capture = (uint32_t)(*name - '0')};
        *text = name + 1;
        return NULL;
    }
    bool has_braces = *name == '{';
    size_t length = strspn(name += has_braces, NAME_CHARACTERS);
    if (!length || (has_braces && name[length] != '}'))
        return apr_psprintf(pool, "expected $name, ${name} or $1 to $9 at '%s'", *text);
    APR_ARRAY_PUSH(rule->parts, Part) = (Part){PART_VARIABLE, .variable = variable_named(pool, rule, name, length)};
    *text = name + length + has_braces;
    return NULL;
}

static const char *compile_parts(apr_pool_t *pool, Rule *rule, const char *text)
{
    const char *error = NULL;

    rule->parts = apr_array_make(pool, 2, sizeof(Part));
    while (*text && !error) {
        size_t length = strcspn(text, rule->pattern && !rule->has_query ? "$?" : "$");
        if (length) {
            APR_ARRAY_PUSH(rule->parts, Part) = (Part){PART_TEXT, .text = apr_pstrmemdup(pool, text, length)};
            text += length;
        } else if (*text == '?') {
            APR_ARRAY_PUSH(rule->parts, Part) = (Part){.kind = PART_QUERY_MARK};
            rule->has_query = true;
            text++;
        } else {
            error = compile_reference(pool, rule, &text);
        }
    }
    return error;
}

/* PhtmlSet */

/* Apache's environment ignores case, so `$path` would become a CGI program's PATH, and `$path_info` would take the
 * place of PATH_INFO in $_SERVER. */
static bool is_servers_name(const char *name)
{
    static const char names[] = " auth_type content_length content_type context_document_root context_prefix "
                                "gateway_interface path path_info path_translated remote_host remote_ident remote_port "
                                "remote_user request_scheme script_filename script_name server_addr server_admin "
                                "server_protocol server_signature server_software ";

    for (const char *at = names; (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return strncmp(name, "http_", strlen("http_")) == 0;
}

static const char *compile_set(apr_pool_t *pool, Rule *rule, const Words *words)
{
    const char *name = words->count == 2 && *words->word[0] == '$' ? words->word[0] + 1 : "";
    if (!*name || name[strspn(name, NAME_CHARACTERS)])
        return "expected $name and one value";

    Variable *target = variable_named(pool, rule, name, strlen(name));
    rule->target = target;
    rule->sets_query = strcmp(target->name, "args") == 0;
    rule->exported_name = is_servers_name(target->name) ? NULL : name;
    return (rule->sets_query ? NULL : note_assigned(pool, target)) ?: compile_parts(pool, rule, words->word[1]);
}

/* PhtmlRewrite */

static apr_status_t free_pattern(void *pattern)
{
    pcre2_code_free(pattern);
    return APR_SUCCESS;
}

static const char *bind_named_captures(apr_pool_t *pool, Rule *rule)
{
    uint32_t count, entry_size;
    const uint8_t *entry;
    const char *error = NULL;

    pcre2_pattern_info(rule->pattern, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(rule->pattern, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(rule->pattern, PCRE2_INFO_NAMETABLE, &entry);
    rule->named_captures = apr_array_make(pool, (int)count, sizeof(NamedCapture));
    for (; count-- && !error; entry += entry_size) {
        const char *name = (const char *)entry + 2;
        Variable *variable = variable_named(pool, rule, name, strlen(name));
        APR_ARRAY_PUSH(rule->named_captures, NamedCapture) = (NamedCapture){entry[0] << 8 | entry[1], variable};
        error = note_assigned(pool, variable);
    }
    return error;
}

static const char *compile_pattern(apr_pool_t *pool, Rule *rule, const char *source)
{
    int code;
    PCRE2_SIZE offset;
    pcre2_code *pattern = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, 0, &code, &offset, NULL);

    if (!pattern) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(code, message, sizeof message);
        return apr_psprintf(pool, "bad pattern '%s': %s at offset %" APR_SIZE_T_FMT, source, message, offset);
    }
    apr_pool_cleanup_register(pool, pattern, free_pattern, apr_pool_cleanup_null);
    rule->pattern = pattern;
    return bind_named_captures(pool, rule);
}

static const char *compile_flag(apr_pool_t *pool, Rule *rule, const char *flag)
{
    if (strcmp(flag, "redirect") == 0)
        rule->redirect_status = HTTP_MOVED_TEMPORARILY;
    else if (strcmp(flag, "permanent") == 0)
        rule->redirect_status = HTTP_MOVED_PERMANENTLY;
    else if (strcmp(flag, "break") == 0)
        rule->is_break = true;
    else if (strcmp(flag, "last") != 0)
        return apr_psprintf(pool, "expected the flag last, break, redirect or permanent, got '%s'", flag);
    rule->ends_round = true;
    return NULL;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *compile_rewrite(apr_pool_t *pool, Rule *rule, const Words *words)
{
    if (words->count < 2 || !*words->word[1])
        return "expected a pattern, a replacement and perhaps a flag";

    char *replacement = words->word[1], *last = replacement + strlen(replacement) - 1;
    if (starts_with(replacement, "http://") || starts_with(replacement, "https://") ||
        starts_with(replacement, "$scheme"))
        rule->redirect_status = HTTP_MOVED_TEMPORARILY;
    rule->drops_old_query = *last == '?';
    if (rule->drops_old_query)
        *last = '\0';
    return compile_pattern(pool, rule, words->word[0])
               ?: compile_parts(pool, rule, replacement)
                      ?: words->count > 2 ? compile_flag(pool, rule, words->word[2]) : NULL;
}

/* The directives */

typedef const char *LineCompiler(apr_pool_t *pool, Rule *rule, const Words *words);

static const char *add_line(cmd_parms *cmd, const char *line, LineCompiler *compile)
{
    ServerConfig *config = config_of_server(cmd->server);
    Rule rule = {.place = apr_psprintf(cmd->pool, "%s:%d", cmd->directive->filename, cmd->directive->line_num)};
    const char *misplaced = ap_check_cmd_context(cmd, NOT_IN_DIR_CONTEXT);
    Words words;

    if (misplaced)
        return misplaced;
    const char *error = split_line(cmd->pool, line, &words) ?: compile(cmd->pool, &rule, &words);
    if (error)
        return apr_psprintf(cmd->pool, "%s: %s", cmd->cmd->name, error);
    if (!config->rules) {
        config->rules = apr_palloc(cmd->pool, sizeof(Rules));
        *config->rules = (Rules){apr_array_make(cmd->pool, 4, sizeof(Rule)), all_variables(cmd->pool)};
    }
    APR_ARRAY_PUSH(config->rules->lines, Rule) = rule;
    return NULL;
}

const char *rules_add_set(cmd_parms *cmd, void *directory, const char *line)
{
    (void)directory;
    return add_line(cmd, line, compile_set);
}

const char *rules_add_rewrite(cmd_parms *cmd, void *directory, const char *line)
{
    (void)directory;
    return add_line(cmd, line, compile_rewrite);
}
