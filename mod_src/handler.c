/* handler.c: decides whether a request is for a script, and hands it to the engine. */
#include "cap.h"
#include "extensions.h"
#include "fi_directives.h"
#include "keep_alive.h"
#include "scheduling.h"
#include "slow_log.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>
#include <http_protocol.h>
#include <http_request.h>
#include <time.h>

#define FATAL_EXIT_STATUS 255

/* Apache uses the type as the handler's name where no handler is set, which makes AddType and ForceType work. */
bool handler_runs_scripts(const char *handler)
{
    return handler && (strcmp(handler, "application/x-httpd-php") == 0 || strcmp(handler, "phtml-script") == 0 ||
                       strcmp(handler, "php-script") == 0);
}

bool script_is_wanted(const request_rec *request, const char *handler)
{
    PhtmlEngine *engine = config_of_server(request->server)->engine;
    const DirectoryConfig *config = ap_get_module_config(request->per_dir_config, &phtml_module);
    bool is_executable_page = (request->finfo.protection & APR_UEXECUTE) && strcmp(handler, "text/html") == 0;

    return (handler_runs_scripts(handler) ||
            (is_executable_page && (phtml_settings_flag(engine, config->settings, "xbithack") ||
                                    fi_has_flag(request, "phtml.fi.xbithack", true)))) &&
           phtml_settings_flag(engine, config->settings, "engine");
}

/* Returns OK, or the status that refuses the request. */
static int check_script(request_rec *request)
{
    if (request->used_path_info == AP_REQ_REJECT_PATH_INFO && request->path_info && *request->path_info)
        return HTTP_NOT_FOUND;
    if (request->finfo.filetype == APR_NOFILE) {
        ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request, "script '%s' not found or unable to stat", request->filename);
        return HTTP_NOT_FOUND;
    }
    if (request->finfo.filetype != APR_REG) {
        ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request, "script '%s' is not a regular file", request->filename);
        return HTTP_FORBIDDEN;
    }
    return extensions_admit(request) ? OK : HTTP_FORBIDDEN;
}

/* What Apache knows about the script's file says nothing about the page that it makes. */
static void forget_file_headers(request_rec *request)
{
    request->no_local_copy = 1;
    apr_table_unset(request->headers_out, "Content-Length");
    apr_table_unset(request->headers_out, "Last-Modified");
    apr_table_unset(request->headers_out, "Expires");
    apr_table_unset(request->headers_out, "ETag");
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return now.tv_sec * APR_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* Runs the script on the status page's list, and counts it for its site. */
static PhtmlOutcome run_measured(const ServerConfig *server, const Site *site, PhtmlRequest *script)
{
    Exchange *exchange = script->context;
    request_rec *request = exchange->request;
    int64_t cpu_start = read_clock(CLOCK_THREAD_CPUTIME_ID);

    exchange->activity = activity_begin(server->board, site, request);
    script->is_watched = exchange->activity;
    PhtmlOutcome outcome = phtml_run(server->engine, script);
    if (exchange->activity)
        activity_end(exchange->activity);

    int64_t cpu_time = read_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_start, time = apr_time_now() - request->request_time;
    board_count(&server->board->figures[site->number], time > 0 ? time : 0, cpu_time, outcome.peak_memory,
                outcome.exit_status == FATAL_EXIT_STATUS || request->status >= HTTP_INTERNAL_SERVER_ERROR);
    apr_table_setn(request->notes, "phtml_cpu_time", apr_off_t_toa(request->pool, cpu_time));
    return outcome;
}

int script_handler(request_rec *request)
{
    if (!script_is_wanted(request, request->handler))
        return DECLINED;
    if (fi_has_flag(request, "phtml.fi.engine", false)) {
        ap_set_content_type(request, "text/html");
        return DECLINED;
    }
    int refusal = check_script(request);
    return refusal == OK ? script_serve(request, NULL) : refusal;
}

int script_serve(request_rec *request, const PhtmlToolsCall *tools)
{
    const ServerConfig *server = config_of_server(request->server);
    PhtmlEngine *engine = server->engine;
    const DirectoryConfig *config = config_of_request(request);
    const Site *site = site_of_request(request);
    Seat *seat;
    int refusal = cap_enter(request, site, &seat);
    if (refusal != OK)
        return refusal;

    scheduling_enter_worker();
    forget_file_headers(request);
    if (phtml_settings_flag(engine, config->settings, "last_modified") ||
        fi_has_flag(request, "phtml.fi.last_modified", true)) {
        ap_update_mtime(request, request->finfo.mtime);
        ap_set_last_modified(request);
    }

    Exchange exchange = {
        .request = request,
        .brigade = apr_brigade_create(request->pool, request->connection->bucket_alloc),
    };
    const char *content_length = apr_table_get(request->headers_in, "Content-Length");
    PhtmlRequest script = {
        .host = &exchange_host,
        .context = &exchange,
        .settings = config->settings,
        .script = request->filename,
        .script_info = &request->finfo,
        .working_directory = tools ? tools->folder : NULL,
        .tools = tools,
        .method = request->method,
        .query = request->args,
        .cookies = apr_table_get(request->headers_in, "Cookie"),
        .authorization = apr_table_get(request->headers_in, "Authorization"),
        .content_type = apr_table_get(request->headers_in, "Content-Type"),
        .content_length = content_length ? apr_atoi64(content_length) : 0,
        .status = request->status,
        .start_time = request->request_time,
        .site = site->name,
        .document_root = ap_context_document_root(request),
        .slow_after = slow_log_threshold(&config->hosting),
    };
    PhtmlOutcome outcome =
        server->board->head->is_measuring ? run_measured(server, site, &script) : phtml_run(engine, &script);
    cap_leave(request, site, seat);
    keep_alive_note_answer(request);
    apr_table_setn(request->notes, "mod_php_memory_usage",
                   apr_off_t_toa(request->pool, (apr_off_t)outcome.peak_memory));
    return OK;
}
