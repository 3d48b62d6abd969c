/* mod_phtml.c: the module's record and its hooks into the server's life cycle. */
#include "keep_alive.h"
#include "slow_log.h"
#include "status.h"
#include <errno.h>
#include <http_core.h>
#include <http_log.h>
#include <http_protocol.h>
#include <http_request.h>

#define DEFAULT_INI_FOLDER "/etc/phtml"

static void log_warning(void *server, const char *message)
{
    ap_log_error(APLOG_MARK, APLOG_WARNING, 0, (server_rec *)server, "%s", message);
}

static int start_engine(apr_pool_t *config_pool, apr_pool_t *log_pool, apr_pool_t *scratch, server_rec *server)
{
    (void)log_pool, (void)scratch;
    if (!slow_logs_open(config_pool, server))
        return HTTP_INTERNAL_SERVER_ERROR;
    /* Apache reads its configuration twice at start, and throws the first away. */
    if (ap_state_query(AP_SQ_MAIN_STATE) == AP_SQ_MS_CREATE_PRE_CONFIG)
        return OK;

    const ServerConfig *config = config_of_server(server);
    PhtmlEngineOptions options = {
        .interface = PHTML_APACHE,
        .ini_path = config->ini_path ? config->ini_path : DEFAULT_INI_FOLDER,
        .ini_scan_folder = DEFAULT_INI_FOLDER "/conf.d",
        .cache_bytes = config->cache_bytes,
        .cache_is_private = config->cache_is_private,
        .warn = log_warning,
        .context = server,
    };
    const char *error;
    PhtmlEngine *engine = phtml_engine_new(config_pool, &options, &error);
    if (!engine) {
        ap_log_error(APLOG_MARK, APLOG_CRIT, 0, server, "%s", error);
        return HTTP_INTERNAL_SERVER_ERROR;
    }
    Board *board = board_new(config_pool, sites_settle(config_pool, server, engine), config->most_seats);
    if (!board) {
        ap_log_error(APLOG_MARK, APLOG_CRIT, errno, server, "Cannot map the memory for the sites' figures");
        return HTTP_INTERNAL_SERVER_ERROR;
    }
    board->head->is_measuring = status_is_wanted();
    for (server_rec *host = server; host; host = host->next) {
        config_of_server(host)->engine = engine;
        config_of_server(host)->board = board;
    }
    if (phtml_settings_flag(engine, NULL, "expose_php"))
        ap_add_version_component(config_pool, "mod_phtml/" PHTML_VERSION);
    return OK;
}

static void enter_child(apr_pool_t *child_pool, server_rec *server)
{
    seats_enter_child();
    phtml_engine_enter_child(config_of_server(server)->engine, child_pool);
}

static apr_status_t remove_alias(void *alias)
{
    ap_remove_loaded_module(alias);
    return APR_SUCCESS;
}

/* Applications wrap their php_value lines in <IfModule> tests for mod_php. That test compares names with those of the
 * loaded modules, so an empty module is loaded under each name. */
static void add_alias(apr_pool_t *config_pool, const char *name)
{
    if (ap_find_linked_module(name))
        return;
    module *alias = apr_palloc(config_pool, sizeof *alias);
    *alias = (module){STANDARD20_MODULE_STUFF, .flags = AP_MODULE_FLAG_NONE};
    alias->name = name;
    if (!ap_add_loaded_module(alias, config_pool, name))
        apr_pool_cleanup_register(config_pool, alias, remove_alias, apr_pool_cleanup_null);
}

/* Both would claim the same directives and handlers. An alias has mod_php's name too, but no directives. */
static int refuse_mod_php(apr_pool_t *config_pool, apr_pool_t *log_pool, apr_pool_t *scratch, server_rec *server)
{
    (void)config_pool, (void)log_pool, (void)scratch;
    for (const module *other = ap_top_module; other; other = other->next) {
        if (other->cmds && strncmp(other->name, "mod_php", strlen("mod_php")) == 0) {
            ap_log_error(APLOG_MARK, APLOG_CRIT | APLOG_STARTUP, 0, server,
                         "mod_phtml cannot run beside mod_php: turn one of them off, with a2dismod");
            return HTTP_INTERNAL_SERVER_ERROR;
        }
    }
    return OK;
}

static void register_hooks(apr_pool_t *config_pool)
{
    ap_hook_post_config(start_engine, NULL, NULL, APR_HOOK_MIDDLE);
    ap_hook_child_init(enter_child, NULL, NULL, APR_HOOK_MIDDLE);
    ap_hook_check_config(refuse_mod_php, NULL, NULL, APR_HOOK_FIRST);
    ap_hook_check_config(rules_check, NULL, NULL, APR_HOOK_MIDDLE);
    ap_hook_translate_name(rules_apply, NULL, NULL, APR_HOOK_REALLY_FIRST);
    ap_hook_handler(tools_handler, NULL, NULL, APR_HOOK_MIDDLE);
    ap_hook_handler(script_handler, NULL, NULL, APR_HOOK_MIDDLE);
    ap_hook_handler(status_handler, NULL, NULL, APR_HOOK_MIDDLE);
    keep_alive_register_hooks();
    add_alias(config_pool, "mod_php.c");
    add_alias(config_pool, "php_module");
}

__attribute__((visibility("default"))) module phtml_module = {
    STANDARD20_MODULE_STUFF,
    .create_dir_config = config_create_directory,
    .merge_dir_config = config_merge_directory,
    .create_server_config = config_create_server,
    .cmds = config_directives,
    .register_hooks = register_hooks,
};
