/* rules_run.c: applying PhtmlSet and PhtmlRewrite to a request, before Apache looks for its file. */
#include "rules.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>
#include <http_main.h>
#include <http_request.h>
#include <util_varbuf.h>

#define EXPORTS_KEY "phtml-rule-exports"

enum {
    MOST_ROUNDS = 10,
    LONGEST_TEXT = 64 * 1024,
    MOST_MATCH_KILOBYTES = 8 * 1024
};

typedef struct Run {
    request_rec *request;
    const char **slots;    /* NULL where nothing has been set */
    apr_table_t *exports;  /* what was put in the environment */
    bool escapes_captures; /* the client's path had a "%" or a "+" */

    /* The latest match. */
    pcre2_general_context *memory;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    const char *subject;
    uint32_t capture_count;

    bool has_new_uri, is_round_over;
} Run;

/* Matching */

static void *allocate(size_t size, void *pool)
{
    return apr_palloc(pool, size);
}

static void leave_to_pool(void *block, void *pool)
{
    (void)block, (void)pool;
}

static const char *capture(const Run *run, uint32_t number)
{
    const PCRE2_SIZE *ends = number < run->capture_count ? pcre2_get_ovector_pointer(run->match) + 2 * number : NULL;
    return ends && ends[0] != PCRE2_UNSET
               ? apr_pstrmemdup(run->request->pool, run->subject + ends[0], ends[1] - ends[0])
               : "";
}

/* Returns PCRE2's result. One block of match data serves all patterns, as it holds the matcher's working memory. */
static int match_uri(Run *run, const Rule *rule)
{
    uint32_t group_count;

    if (!run->memory) {
        run->memory = pcre2_general_context_create(allocate, leave_to_pool, run->request->pool);
        run->limits = pcre2_match_context_create(run->memory);
        pcre2_set_heap_limit(run->limits, MOST_MATCH_KILOBYTES);
    }
    pcre2_pattern_info(rule->pattern, PCRE2_INFO_CAPTURECOUNT, &group_count);
    if (!run->match || pcre2_get_ovector_count(run->match) <= group_count)
        run->match = pcre2_match_data_create(group_count + 10, run->memory);

    run->subject = run->request->uri;
    int result =
        pcre2_match(rule->pattern, (PCRE2_SPTR)run->subject, PCRE2_ZERO_TERMINATED, 0, 0, run->match, run->limits);
    run->capture_count = result > 0 ? (uint32_t)result : 0;
    for (int index = 0; result > 0 && index < rule->named_captures->nelts; index++) {
        NamedCapture named = APR_ARRAY_IDX(rule->named_captures, index, NamedCapture);
        run->slots[named.variable->slot] = capture(run, named.number);
    }
    return result;
}

/* Text */

/* Percent-encodes the bytes in `unsafe`, and all that a URL cannot have as they are. */
static const char *escape(apr_pool_t *pool, const char *text, const char *unsafe)
{
    char *escaped = apr_palloc(pool, 3 * strlen(text) + 1), *out = escaped;

    for (; *text; text++) {
        if (apr_isascii(*text) && apr_isgraph(*text) && !strchr(unsafe, *text))
            *out++ = *text;
        else
            out += apr_snprintf(out, 4, "%%%02X", (unsigned char)*text);
    }
    *out = '\0';
    return escaped;
}

static const char *part_text(const Run *run, const Part *part, bool is_in_url)
{
    const Variable *variable = part->variable;

    switch (part->kind) {
    case PART_TEXT:
        return part->text;
    case PART_CAPTURE:
        if (is_in_url && run->escapes_captures)
            return escape(run->request->pool, capture(run, part->capture), "\"#%&+;<>?\\^`{|}");
        return capture(run, part->capture);
    case PART_VARIABLE:
        return run->slots[variable->slot] ?: variable->read ? variable->read(run->request, variable->suffix) ?: "" : "";
    default:
        return "?";
    }
}

/* Returns NULL if it would be too long. `*query` is what follows the replacement's own "?", or NULL. */
static char *expand(const Run *run, const Rule *rule, char **query)
{
    struct ap_varbuf text;
    size_t query_start = 0;

    ap_varbuf_init(run->request->pool, &text, 0);
    for (int index = 0; index < rule->parts->nelts; index++) {
        const Part *part = &APR_ARRAY_IDX(rule->parts, index, Part);
        const char *piece = part_text(run, part, query_start || rule->redirect_status);
        ap_varbuf_strcat(&text, piece);
        if (text.strlen != AP_VARBUF_UNKNOWN && text.strlen > LONGEST_TEXT)
            return NULL;
        if (part->kind == PART_QUERY_MARK)
            query_start = text.strlen;
    }
    char *expanded = apr_pstrdup(run->request->pool, text.buf);
    *query = query_start ? expanded + query_start : NULL;
    return expanded;
}

/* In the path of a redirect, nginx takes back the escapes of the characters from "&" to "~". */
static void unescape_path(char *url)
{
    char *out = url;

    while (*url && *url != '?') {
        bool is_escape = *url == '%' && apr_isxdigit(url[1]) && apr_isxdigit(url[2]);
        long byte = is_escape ? strtol((char[]){url[1], url[2], '\0'}, NULL, 16) : 0;
        bool is_decoded = byte >= '&' && byte <= '~';
        *out++ = is_decoded ? (char)byte : *url;
        url += is_decoded ? 3 : 1;
        if (out[-1] == '?')
            break;
    }
    memmove(out, url, strlen(url) + 1);
}

/* Lines. Each function returns DECLINED to go on, or the status that ends the request. */

static int fail(const Run *run, const Rule *rule, int status, const char *reason)
{
    ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, run->request, "%s: %s, for %s", rule->place, reason,
                  run->request->unparsed_uri);
    return status;
}

static void set_query(request_rec *request, const char *query)
{
    request->args = query && *query ? (char *)escape(request->pool, query, "") : NULL;
}

static int apply_set(Run *run, const Rule *rule, const char *value)
{
    if (rule->sets_query)
        set_query(run->request, value);
    else
        run->slots[rule->target->slot] = value;
    if (rule->exported_name)
        apr_table_setn(run->exports, rule->exported_name, value);
    return DECLINED;
}

static int redirect(const Run *run, const Rule *rule, char *target, const char *old_query)
{
    request_rec *request = run->request;

    unescape_path(target);
    if (old_query)
        target = apr_pstrcat(request->pool, target, rule->has_query ? "&" : "?", old_query, NULL);
    const char *url = escape(request->pool, target, "");
    apr_table_setn(request->headers_out, "Location", *url == '/' ? ap_construct_url(request->pool, url, request) : url);
    return rule->redirect_status;
}

static int apply_rewrite(Run *run, const Rule *rule, char *target, char *query)
{
    request_rec *request = run->request;
    const char *old_query = rule->drops_old_query || !request->args || !*request->args ? NULL : request->args;

    if (rule->redirect_status)
        return redirect(run, rule, target, old_query);
    if (query) {
        query[-1] = '\0';
        set_query(request, old_query ? apr_pstrcat(request->pool, query, "&", old_query, NULL) : query);
    } else if (rule->drops_old_query) {
        request->args = NULL;
    }
    if (!*target)
        return fail(run, rule, HTTP_INTERNAL_SERVER_ERROR, "the rewritten path is empty");
    request->uri = target;
    run->has_new_uri = !rule->is_break;
    run->is_round_over = rule->ends_round;
    return DECLINED;
}

static int run_line(Run *run, const Rule *rule)
{
    int result = rule->pattern ? match_uri(run, rule) : 0;
    char *query;

    if (result == PCRE2_ERROR_NOMATCH)
        return DECLINED;
    if (result < 0)
        return fail(run, rule, HTTP_INTERNAL_SERVER_ERROR, "the pattern passed PCRE2's limits");
    char *text = expand(run, rule, &query);
    if (!text || (run->request->args && strlen(run->request->args) > LONGEST_TEXT))
        return fail(run, rule, HTTP_INTERNAL_SERVER_ERROR, "the result is longer than 64 KB");
    return rule->pattern ? apply_rewrite(run, rule, text, query) : apply_set(run, rule, text);
}

static int run_lines(Run *run, const Rules *rules)
{
    int status = DECLINED;

    for (int index = 0; rules && index < rules->lines->nelts && status == DECLINED && !run->is_round_over; index++)
        status = run_line(run, &APR_ARRAY_IDX(rules->lines, index, Rule));
    return status;
}

/* Rounds */

/* On nginx such a path goes on to PHP-FPM's location, and does not meet the lines again. */
static bool names_a_script(const char *uri)
{
    static const char *const extensions[] = {".php", ".phtml"};

    for (size_t index = 0; index < sizeof extensions / sizeof *extensions; index++)
        for (const char *at = uri; (at = strstr(at, extensions[index])); at++)
            if (strchr("/", at[strlen(extensions[index])]))
                return true;
    return false;
}

static int run_rounds(Run *run, const Rules *servers, const Rules *hosts)
{
    for (int round = 0; round <= MOST_ROUNDS; round++) {
        run->has_new_uri = run->is_round_over = false;
        int status = run_lines(run, servers);
        if (status == DECLINED)
            status = run_lines(run, hosts);
        if (status != DECLINED || !run->has_new_uri || (round < MOST_ROUNDS && names_a_script(run->request->uri)))
            return status;
    }
    ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, run->request, "PhtmlRewrite: %s is still being rewritten after %d rounds",
                  run->request->unparsed_uri, MOST_ROUNDS);
    return HTTP_INTERNAL_SERVER_ERROR;
}

/* Apache has done this for the client's path. A variable may bring in a "..", which would get past <Location>. */
static int check_new_uri(request_rec *request)
{
    if (*request->uri != '/')
        return HTTP_NOT_FOUND;
    return ap_normalize_path(request->uri, AP_NORMALIZE_NOT_ABOVE_ROOT | AP_NORMALIZE_MERGE_SLASHES) ? DECLINED
                                                                                                     : HTTP_BAD_REQUEST;
}

/* This is repeated after an internal redirect, which shares the pool but renames all of the environment. */
static void export_variables(request_rec *request)
{
    void *exports;

    apr_pool_userdata_get(&exports, EXPORTS_KEY, request->pool);
    if (exports)
        apr_table_overlap(request->subprocess_env, exports, APR_OVERLAP_TABLES_SET);
}

int rules_apply(request_rec *request)
{
    const Rules *servers = config_of_server(ap_server_conf)->rules, *hosts = config_of_server(request->server)->rules;
    const char *first_uri = request->uri;

    if ((!servers && !hosts) || request->proxyreq || *request->uri != '/')
        return DECLINED;
    if (!ap_is_initial_req(request)) {
        export_variables(request);
        return DECLINED;
    }
    Run run = {
        .request = request,
        .slots = apr_pcalloc(request->pool, apr_hash_count((servers ?: hosts)->variables) * sizeof *run.slots),
        .exports = apr_table_make(request->pool, 4),
        .escapes_captures = strcspn(request->unparsed_uri, "%+") < strcspn(request->unparsed_uri, "?"),
    };
    int status = run_rounds(&run, servers, hosts == servers ? NULL : hosts);
    apr_pool_userdata_setn(run.exports, EXPORTS_KEY, NULL, request->pool);
    export_variables(request);
    return status == DECLINED && request->uri != first_uri ? check_new_uri(request) : status;
}
