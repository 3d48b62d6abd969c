/* cgi.c: the command as a CGI program (RFC 3875), named by a script's #! line or by Apache's Action directive. */
#include "cli.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A server passes a query without "=" as arguments, split at "+". Only one with a hyphen could pass for options. */
int cgi_count_query_words(int count)
{
    const char *query = getenv("QUERY_STRING");
    int words = 1;

    if (!query || strchr(query, '=') || !(strchr(query, '-') || strcasestr(query, "%2d")))
        return 0;
    for (; *query; query++)
        words += *query == '+';
    return words < count ? words : count;
}

static apr_ssize_t read_body(void *context, char *bytes, size_t size)
{
    Process *process = context;
    ssize_t count;

    if (process->unread_bytes <= 0)
        return 0;
    do
        count =
            read(STDIN_FILENO, bytes, (uint64_t)process->unread_bytes < size ? (size_t)process->unread_bytes : size);
    while (count < 0 && errno == EINTR);
    process->unread_bytes = count > 0 ? process->unread_bytes - count : 0;
    return count;
}

static const char *usual_reason(int status)
{
    static const struct {
        int status;
        const char *reason;
    } reasons[] = {
        {201, "Created"},
        {202, "Accepted"},
        {204, "No Content"},
        {206, "Partial Content"},
        {301, "Moved Permanently"},
        {302, "Found"},
        {303, "See Other"},
        {304, "Not Modified"},
        {307, "Temporary Redirect"},
        {308, "Permanent Redirect"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {409, "Conflict"},
        {410, "Gone"},
        {429, "Too Many Requests"},
        {500, "Internal Server Error"},
        {501, "Not Implemented"},
        {502, "Bad Gateway"},
        {503, "Service Unavailable"},
    };

    for (size_t index = 0; index < sizeof reasons / sizeof *reasons; index++) {
        if (reasons[index].status == status)
            return reasons[index].reason;
    }
    return NULL;
}

static void send_headers(void *context, const PhtmlResponse *response)
{
    Process *process = context;
    const char *reason = response->reason ? response->reason : usual_reason(response->status);
    const char *method = getenv("REQUEST_METHOD");
    bool needs_status = response->status != 200;

    for (size_t index = 0; index < response->header_count; index++)
        needs_status &= strcasecmp(response->headers[index].name, "Status") != 0;
    if (needs_status)
        printf("Status: %d%s%s\r\n", response->status, reason ? " " : "", reason ? reason : "");
    for (size_t index = 0; index < response->header_count; index++)
        printf("%s: %s\r\n", response->headers[index].name, response->headers[index].value);
    fputs("\r\n", stdout);
    fflush(stdout);
    process->omits_body = method && strcmp(method, "HEAD") == 0;
}

/* HTTP_USER_AGENT was User-Agent, as far as a CGI program can tell. */
static int add_header(void *headers, const char *variable, const char *value)
{
    bool has_prefix = strncmp(variable, "HTTP_", 5) == 0;

    if (!has_prefix && strcmp(variable, "CONTENT_TYPE") != 0 && strcmp(variable, "CONTENT_LENGTH") != 0)
        return true;
    char *name = apr_pstrdup(apr_table_elts(headers)->pool, variable + (has_prefix ? 5 : 0));
    for (char *at = name; *at; at++) {
        if (*at == '_')
            *at = '-';
        else if (at > name && at[-1] != '-')
            *at = (char)apr_tolower(*at);
    }
    apr_table_addn(headers, name, value);
    return true;
}

static const apr_table_t *request_headers(void *context)
{
    Process *process = context;
    apr_table_t *headers = apr_table_make(process->pool, 16);

    apr_table_do(add_header, headers, process->variables, NULL);
    return headers;
}

static const PhtmlHost cgi_host = {
    .read_body = read_body,
    .send_headers = send_headers,
    .write = process_write,
    .log = process_log,
    .variables = process_variables,
    .headers = request_headers,
};

static int refuse(const char *status, const char *text)
{
    printf("Status: %s\r\nContent-Type: text/plain\r\n\r\n%s\n", status, text);
    return EXIT_FAILURE;
}

static bool is_this_program(const char *path)
{
    struct stat named, running;
    return stat(path, &named) == 0 && stat("/proc/self/exe", &running) == 0 && named.st_dev == running.st_dev &&
           named.st_ino == running.st_ino;
}

static bool is_file(const char *path)
{
    struct stat information;
    return stat(path, &information) == 0 && S_ISREG(information.st_mode);
}

/* Under Action the server describes a request for this program, with the script's URL as the extra path. This finds the
 * script in it, and rewrites the variables as if the script had been asked for. */
static const char *unwrap_action(Process *process, const char *translated, const char *url)
{
    char *script = apr_pstrdup(process->pool, translated);

    for (char *slash; !is_file(script) && (slash = strrchr(script, '/'));)
        *slash = '\0';
    const char *extra = translated + strlen(script);
    if (strlen(extra) > strlen(url))
        return NULL;
    apr_table_setn(process->variables, "SCRIPT_FILENAME", script);
    apr_table_setn(process->variables, "SCRIPT_NAME", apr_pstrndup(process->pool, url, strlen(url) - strlen(extra)));
    apr_table_unset(process->variables, "PATH_TRANSLATED");
    apr_table_unset(process->variables, "PATH_INFO");
    if (*extra)
        apr_table_setn(process->variables, "PATH_INFO", extra);
    return script;
}

int cgi_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options)
{
    Process process = process_new(pool);
    const char *script = getenv("SCRIPT_FILENAME"), *length = getenv("CONTENT_LENGTH");
    const char *translated = getenv("PATH_TRANSLATED"), *url = getenv("PATH_INFO");

    if (script && is_this_program(script)) {
        /* A request that names this program itself has not passed the script's access rules. */
        if (!getenv("REDIRECT_STATUS"))
            return refuse("403 Forbidden", "This program runs only the scripts that the server hands to it.");
        script = translated && url ? unwrap_action(&process, translated, url) : NULL;
    } else if (!script) {
        script = options->script;
    }
    if (!script || !is_file(script))
        return refuse("404 Not Found", "No input file specified.");

    /* A client's Proxy header must not pass for the variable that HTTP libraries read. */
    apr_table_unset(process.variables, "HTTP_PROXY");
    unsetenv("HTTP_PROXY");

    process.unread_bytes = length ? apr_atoi64(length) : 0;
    char *absolute = realpath(script, NULL);
    PhtmlRequest request = {
        .host = &cgi_host,
        .context = &process,
        .action = options->action,
        .script = absolute ? absolute : script,
        .method = getenv("REQUEST_METHOD"),
        .query = getenv("QUERY_STRING"),
        .cookies = getenv("HTTP_COOKIE"),
        .authorization = getenv("HTTP_AUTHORIZATION"),
        .content_type = getenv("CONTENT_TYPE"),
        .content_length = process.unread_bytes,
        .status = 200,
        .start_time = apr_time_now(),
    };
    int status = phtml_run(engine, &request).exit_status;
    free(absolute);
    return status;
}
