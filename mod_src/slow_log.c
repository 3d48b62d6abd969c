#include "slow_log.h"
#include "board.h"
#include <apr_hash.h>
#include <apr_strings.h>
#include <http_log.h>
#include <http_main.h>
#include <unistd.h>

#define USUAL_THRESHOLD apr_time_from_sec(5)
#define LEAST_THRESHOLD apr_time_from_msec(10)
#define LONGEST_TEXT 1024

typedef struct SlowLog {
    const char *path;
    apr_file_t *file;
} SlowLog;

const char *slow_log_set_file(cmd_parms *cmd, void *directory, const char *path)
{
    SlowLog *log = apr_pcalloc(cmd->pool, sizeof *log);

    log->path = ap_server_root_relative(cmd->pool, path);
    if (!log->path || *path == '|')
        return apr_psprintf(cmd->pool, "%s: expected a file, got '%s'", cmd->cmd->name, path);
    APR_ARRAY_PUSH(config_of_server(ap_server_conf)->slow_logs, SlowLog *) = log;
    ((DirectoryConfig *)directory)->hosting.slow_log = log;
    return NULL;
}

const char *slow_log_set_time(cmd_parms *cmd, void *directory, const char *text)
{
    apr_interval_time_t *time = apr_palloc(cmd->pool, sizeof *time);

    if (!config_parse_time(text, time) || (*time && *time < LEAST_THRESHOLD))
        return apr_psprintf(cmd->pool, "%s: expected a time from 10ms to a day, such as 2s, or 0 for never, got '%s'",
                            cmd->cmd->name, text);
    ((DirectoryConfig *)directory)->hosting.slow_after = time;
    return NULL;
}

bool slow_logs_open(apr_pool_t *pool, server_rec *main_server)
{
    const apr_array_header_t *logs = config_of_server(main_server)->slow_logs;
    apr_hash_t *files = apr_hash_make(pool);

    for (int index = 0; index < logs->nelts; index++) {
        SlowLog *log = APR_ARRAY_IDX(logs, index, SlowLog *);
        if ((log->file = apr_hash_get(files, log->path, APR_HASH_KEY_STRING)))
            continue;
        apr_status_t status =
            apr_file_open(&log->file, log->path, APR_FOPEN_WRITE | APR_FOPEN_CREATE | APR_FOPEN_APPEND,
                          APR_FPROT_UREAD | APR_FPROT_UWRITE | APR_FPROT_GREAD, pool);
        if (status != APR_SUCCESS) {
            ap_log_error(APLOG_MARK, APLOG_CRIT, status, main_server, "PhtmlSlowLog: cannot open %s", log->path);
            return false;
        }
        apr_hash_set(files, log->path, APR_HASH_KEY_STRING, log->file);
    }
    return true;
}

apr_interval_time_t slow_log_threshold(const HostingConfig *config)
{
    return config->slow_after ? *config->slow_after : config->slow_log ? USUAL_THRESHOLD : 0;
}

/* A name must not start a line of its own. Backslashes stay single, since namespaces are full of them. */
static const char *on_one_line(apr_pool_t *pool, const char *text)
{
    char *copy = apr_pstrndup(pool, text, LONGEST_TEXT);

    for (char *at = copy; *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7f)
            *at = '?';
    return copy;
}

static const char *describe_call(apr_pool_t *pool, size_t number, const PhtmlCall *call)
{
    const char *name = !call->function    ? "{file}"
                       : call->class_name ? apr_pstrcat(pool, call->class_name, "::", call->function, "()", NULL)
                                          : apr_pstrcat(pool, call->function, "()", NULL);
    const char *place = call->file ? apr_psprintf(pool, " %s:%u", on_one_line(pool, call->file), call->line) : "";

    return apr_psprintf(pool, "#%" APR_SIZE_T_FMT " %s%s", number, on_one_line(pool, name), place);
}

static const char *timestamp(apr_pool_t *pool, apr_time_t time)
{
    apr_time_exp_t parts;
    char text[32];
    apr_size_t length;

    apr_time_exp_gmt(&parts, time);
    apr_strftime(text, &length, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return apr_pstrmemdup(pool, text, length);
}

void slow_log_write(void *context, const PhtmlCall *calls, size_t count)
{
    request_rec *request = ((Exchange *)context)->request;
    const SlowLog *log = config_of_request(request)->hosting.slow_log;
    const Site *site = site_of_request(request);
    apr_pool_t *pool = request->pool;
    apr_time_t now = apr_time_now();
    apr_array_header_t *lines = apr_array_make(pool, (int)count + 1, sizeof(char *));

    config_of_server(request->server)->board->figures[site->number].slow++;
    APR_ARRAY_PUSH(lines, const char *) =
        apr_psprintf(pool, "%s: %s %s has run for %.3f s in %s", on_one_line(pool, site->name),
                     on_one_line(pool, request->method), on_one_line(pool, request->uri),
                     (double)(now - request->request_time) / APR_USEC_PER_SEC, on_one_line(pool, request->filename));
    for (size_t index = 0; index < count; index++)
        APR_ARRAY_PUSH(lines, const char *) = describe_call(pool, index, &calls[index]);
    if (!log) {
        for (int index = 0; index < lines->nelts; index++)
            ap_log_rerror(APLOG_MARK, APLOG_WARNING, 0, request, "slow: %s", APR_ARRAY_IDX(lines, index, char *));
        return;
    }
    /* One write, so that the entries of several children do not mix. */
    const char *entry = apr_psprintf(pool, "[%s] [pid %d] %s\n\n", timestamp(pool, now), getpid(),
                                     apr_array_pstrcat(pool, lines, '\n'));
    apr_status_t status = apr_file_write_full(log->file, entry, strlen(entry), NULL);
    if (status != APR_SUCCESS)
        ap_log_rerror(APLOG_MARK, APLOG_ERR, status, request, "PhtmlSlowLog: cannot write to %s", log->path);
}
