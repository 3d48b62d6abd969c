/* module.h: what the files of the Apache module share. */
#pragma once
#include "phtml/apache.h"
#include "phtml/request.h"
#include "phtml/tools.h"
#include <httpd.h>

#include <http_config.h>

APLOG_USE_MODULE(phtml);

typedef struct ServerConfig {
    /* The main server's alone. */
    const char *ini_path;
    size_t cache_bytes;
    bool cache_is_private;
    bool keeps_scheduling, never_waits;
    _Atomic int connection_count; /* each child's own: see keep_alive.c */

    apr_array_header_t *scopes; /* see sites.c */
    apr_array_header_t *slow_logs;
    uint32_t most_seats; /* the largest of any PhtmlMaxActive's two counts */

    /* Set in post_config. The first two are the same for all virtual hosts. */
    PhtmlEngine *engine;
    struct Board *board;
    const struct Site *site;

    struct Rules *rules; /* this server's own PhtmlSet and PhtmlRewrite lines, or NULL */
} ServerConfig;

/* What the operator says about hosting in a section. NULL is what it leaves to the enclosing one. */
typedef struct HostingConfig {
    struct Scope *confining, *naming; /* the innermost sections with open_basedir, and with PhtmlSite */
    const struct Cap *cap;
    apr_array_header_t *extensions;
    struct SlowLog *slow_log;
    const apr_interval_time_t *slow_after;
} HostingConfig;

typedef struct DirectoryConfig {
    PhtmlSettings *own_settings;   /* filled while this section is read */
    const PhtmlSettings *settings; /* those and the enclosing sections' */
    HostingConfig hosting;
    bool has_fi_directives; /* this section itself */
} DirectoryConfig;

/* The context of the host's functions, for one request. */
typedef struct Exchange {
    request_rec *request;
    apr_bucket_brigade *brigade; /* empty between calls */
    bool has_variables, has_whole_body;
    struct Activity *activity; /* its place on the status page, or NULL */
} Exchange;

static inline ServerConfig *config_of_server(const server_rec *server)
{
    return ap_get_module_config(server->module_config, &phtml_module);
}

static inline DirectoryConfig *config_of_request(const request_rec *request)
{
    return ap_get_module_config(request->per_dir_config, &phtml_module);
}

void *config_create_server(apr_pool_t *pool, server_rec *server);
void *config_create_directory(apr_pool_t *pool, char *path);
void *config_merge_directory(apr_pool_t *pool, void *outer, void *inner);
extern const command_rec config_directives[];

/* Whether Apache's `handler` means that the request's file is a script. */
bool script_is_wanted(const request_rec *request, const char *handler);

/* Has the engine answer the request. `tools` is NULL for a script. */
int script_serve(request_rec *request, const PhtmlToolsCall *tools);

/* PhtmlSet and PhtmlRewrite: see rules.h. The check stops Apache if a variable is read that nothing provides. */
const char *rules_add_set(cmd_parms *cmd, void *directory, const char *line);
const char *rules_add_rewrite(cmd_parms *cmd, void *directory, const char *line);
int rules_check(apr_pool_t *config_pool, apr_pool_t *log_pool, apr_pool_t *scratch, server_rec *server);
int rules_apply(request_rec *request);

/* Reads a time of up to a day, in seconds unless it ends in ms or m. */
bool config_parse_time(const char *text, apr_interval_time_t *time);

/* Whether a handler's name, or a type in its place, is one of those for a script. It may be NULL. */
bool handler_runs_scripts(const char *handler);

int script_handler(request_rec *request);
int tools_handler(request_rec *request);

extern const PhtmlHost exchange_host;
extern const PhtmlApache services_for_scripts;

/* Returns the request's environment, with the CGI variables added. */
apr_table_t *exchange_environment(Exchange *exchange);
