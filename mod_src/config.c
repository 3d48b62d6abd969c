/* config.c: the directives. */
#include "cap.h"
#include "extensions.h"
#include "fi_directives.h"
#include "keep_alive.h"
#include "module.h"
#include "scheduling.h"
#include "sites.h"
#include "slow_log.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <errno.h>
#include <http_main.h>

#define OPERATOR_ONLY (ACCESS_CONF | RSRC_CONF)
#define MEGABYTE ((size_t)1 << 20)
#define DEFAULT_CACHE_BYTES (256 * MEGABYTE)
#define LONGEST_SECONDS 86400
#define MIN_CACHE_BYTES MEGABYTE
#define MAX_CACHE_BYTES (8192 * MEGABYTE)

void *config_create_server(apr_pool_t *pool, server_rec *server)
{
    (void)server;
    ServerConfig *config = apr_pcalloc(pool, sizeof *config);
    config->cache_bytes = DEFAULT_CACHE_BYTES;
    config->scopes = apr_array_make(pool, 0, sizeof(struct Scope *));
    config->slow_logs = apr_array_make(pool, 0, sizeof(struct SlowLog *));
    return config;
}

/* Decimals are taken too, which Apache's own parser of times does not do. */
bool config_parse_time(const char *text, apr_interval_time_t *time)
{
    char *unit;
    double count = strtod(text, &unit);
    double seconds = strcmp(unit, "ms") == 0 ? count / 1000 : strcmp(unit, "m") == 0 ? count * 60 : count;

    if (!apr_isdigit(*text) || seconds > LONGEST_SECONDS ||
        (*unit && strcmp(unit, "ms") != 0 && strcmp(unit, "m") != 0 && strcmp(unit, "s") != 0))
        return false;
    *time = (apr_interval_time_t)(seconds * APR_USEC_PER_SEC + 0.5);
    return true;
}

void *config_create_directory(apr_pool_t *pool, char *path)
{
    (void)path;
    return apr_pcalloc(pool, sizeof(DirectoryConfig));
}

static HostingConfig merge_hosting(const HostingConfig *outer, const HostingConfig *inner)
{
    return (HostingConfig){
        .confining = inner->confining ?: outer->confining,
        .naming = inner->naming ?: outer->naming,
        .cap = inner->cap ?: outer->cap,
        .extensions = inner->extensions ?: outer->extensions,
        .slow_log = inner->slow_log ?: outer->slow_log,
        .slow_after = inner->slow_after ?: outer->slow_after,
    };
}

void *config_merge_directory(apr_pool_t *pool, void *outer, void *inner)
{
    DirectoryConfig *merged = apr_pcalloc(pool, sizeof *merged);
    merged->settings =
        phtml_settings_merge(pool, ((DirectoryConfig *)outer)->settings, ((DirectoryConfig *)inner)->settings);
    merged->hosting = merge_hosting(&((DirectoryConfig *)outer)->hosting, &((DirectoryConfig *)inner)->hosting);
    return merged;
}

static const PhtmlAuthority by_site = PHTML_BY_SITE, by_operator = PHTML_BY_OPERATOR;

static const char *config_set_value(cmd_parms *cmd, void *directory, const char *name, const char *value)
{
    DirectoryConfig *config = directory;
    if (!config->own_settings)
        config->settings = config->own_settings = phtml_settings_new(cmd->pool);
    value = strcasecmp(value, "none") == 0 ? "" : value;
    PhtmlAuthority authority = *(const PhtmlAuthority *)cmd->info;
    if (cmd->override & OPERATOR_ONLY) { /* not .htaccess */
        authority = authority == PHTML_BY_SITE ? PHTML_AS_DEFAULT : authority;
        sites_note_setting(cmd, config, name, value);
    }
    phtml_settings_put(config->own_settings, name, value, authority);
    return NULL;
}

/* As on mod_php, any other word is off, "true" too. */
static const char *config_set_flag(cmd_parms *cmd, void *directory, const char *name, const char *word)
{
    bool is_on = strcasecmp(word, "on") == 0 || strcmp(word, "1") == 0;
    return config_set_value(cmd, directory, name, is_on ? "1" : "0");
}

/* Old configurations have this line inside a virtual host. As on mod_php, it then holds for the whole server. */
static const char *config_set_ini_path(cmd_parms *cmd, void *directory, const char *path)
{
    (void)directory;
    ServerConfig *config = config_of_server(ap_server_conf);
    apr_finfo_t information;

    if (config->ini_path)
        return "PHPIniDir: may be given only once, since the whole server has one php.ini";
    config->ini_path = ap_server_root_relative(cmd->pool, path);
    if (!config->ini_path || apr_stat(&information, config->ini_path, APR_FINFO_TYPE, cmd->temp_pool) != APR_SUCCESS)
        return apr_psprintf(cmd->pool, "PHPIniDir: expected a php.ini or its folder, but '%s' does not exist", path);
    return NULL;
}

static bool config_parse_bytes(const char *text, size_t *bytes)
{
    static const char units[] = "KMG";
    char *end;

    errno = 0;
    size_t count = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, apr_toupper(*end)) : NULL;
    if (!apr_isdigit(*text) || errno || (*end && (!unit || end[1])))
        return false;
    return !__builtin_mul_overflow(count, unit ? (size_t)1 << (10 * (unit - units + 1)) : 1, bytes);
}

static const char *config_set_cache_size(cmd_parms *cmd, void *directory, const char *text)
{
    (void)directory;
    const char *misplaced = ap_check_cmd_context(cmd, GLOBAL_ONLY);
    size_t bytes;

    if (misplaced)
        return misplaced;
    if (!config_parse_bytes(text, &bytes) || (bytes && bytes < MIN_CACHE_BYTES) || bytes > MAX_CACHE_BYTES)
        return apr_psprintf(cmd->pool, "%s: expected a size from 1M to 8G, such as 128M, or 0 for none, got '%s'",
                            cmd->cmd->name, text);
    config_of_server(cmd->server)->cache_bytes = bytes;
    return NULL;
}

static const char *config_set_cache_share(cmd_parms *cmd, void *directory, int is_on)
{
    (void)directory;
    config_of_server(cmd->server)->cache_is_private = !is_on;
    return ap_check_cmd_context(cmd, GLOBAL_ONLY);
}

static const char *config_set_allow_exec(cmd_parms *cmd, void *directory, int is_on)
{
    return config_set_value(cmd, directory, "phtml.allow_exec", is_on ? "1" : "0");
}

static const char *config_set_dialect(cmd_parms *cmd, void *directory, const char *name)
{
    if (!phtml_is_dialect(name))
        return apr_psprintf(cmd->pool, "%s: expected " PHTML_DIALECT_NAMES ", got '%s'", cmd->cmd->name, name);
    return config_set_value(cmd, directory, "phtml.dialect", name);
}

static const char *config_set_folder(cmd_parms *cmd, void *directory, const char *name, const char *path)
{
    const char *absolute = strcasecmp(path, "none") == 0 ? path : ap_server_root_relative(cmd->pool, path);
    if (!absolute)
        return apr_psprintf(cmd->pool, "%s: expected a folder or 'none', got '%s'", cmd->cmd->name, path);
    return config_set_value(cmd, directory, name, absolute);
}

static const char *config_set_log_folder(cmd_parms *cmd, void *directory, const char *path)
{
    return config_set_folder(cmd, directory, "phtml.log_dir", path);
}

static const char *config_set_access_folder(cmd_parms *cmd, void *directory, const char *path)
{
    return config_set_folder(cmd, directory, "phtml.access_dir", path);
}

static const char *config_set_redirect_hosts(cmd_parms *cmd, void *directory, const char *hosts)
{
    if (!*hosts || strpbrk(hosts, "/,\"*"))
        return apr_psprintf(cmd->pool, "%s: expected host names with spaces between, got '%s'", cmd->cmd->name, hosts);
    return config_set_value(cmd, directory, "phtml.redirect_hosts", apr_pstrdup(cmd->pool, hosts));
}

const command_rec config_directives[] = {
    AP_INIT_TAKE2("php_value", config_set_value, (void *)&by_site, OR_OPTIONS, "a PHP setting and its value"),
    AP_INIT_TAKE2("php_flag", config_set_flag, (void *)&by_site, OR_OPTIONS, "a PHP setting and On or Off"),
    AP_INIT_TAKE2("php_admin_value", config_set_value, (void *)&by_operator, OPERATOR_ONLY,
                  "a PHP setting and a value that sites cannot change"),
    AP_INIT_TAKE2("php_admin_flag", config_set_flag, (void *)&by_operator, OPERATOR_ONLY,
                  "a PHP setting and On or Off, which sites cannot change"),
    AP_INIT_TAKE1("PHPIniDir", config_set_ini_path, NULL, RSRC_CONF, "php.ini, or the folder that holds it"),
    AP_INIT_TAKE1("PhtmlCacheSize", config_set_cache_size, NULL, RSRC_CONF, "the size of the shared opcode cache"),
    AP_INIT_FLAG("PhtmlCacheShare", config_set_cache_share, NULL, RSRC_CONF,
                 "whether confined sites share the bytecode of identical files"),
    AP_INIT_FLAG("PhtmlBatchThreads", scheduling_set, NULL, RSRC_CONF,
                 "whether threads that run scripts are scheduled as batch threads"),
    AP_INIT_FLAG("PhtmlKeepAliveWait", keep_alive_set, NULL, RSRC_CONF,
                 "whether a worker waits a moment for the next request on a busy connection"),
    AP_INIT_FLAG("PhtmlAllowExec", config_set_allow_exec, (void *)&by_operator, OPERATOR_ONLY,
                 "whether a site under open_basedir may run programs"),
    AP_INIT_TAKE1("PhtmlSite", sites_set_name, NULL, OPERATOR_ONLY, "the name under which a site is kept apart"),
    AP_INIT_TAKE123("PhtmlMaxActive", cap_set, NULL, OPERATOR_ONLY,
                    "how many scripts a site may run at once, then optionally how many may wait, and for how long"),
    AP_INIT_ITERATE("PhtmlExtensions", extensions_add, NULL, OPERATOR_ONLY,
                    "the extensions that a script may have, such as .php, or * for any"),
    AP_INIT_TAKE1("PhtmlSlowLog", slow_log_set_file, NULL, OPERATOR_ONLY, "the file for backtraces of slow requests"),
    AP_INIT_TAKE1("PhtmlSlowAfter", slow_log_set_time, NULL, OPERATOR_ONLY, "the time after which a request is slow"),
    AP_INIT_TAKE1("PhtmlDialect", config_set_dialect, (void *)&by_site, OR_OPTIONS | OR_FILEINFO, PHTML_DIALECT_NAMES),
    AP_INIT_RAW_ARGS("PhtmlSet", rules_add_set, NULL, RSRC_CONF, "$name and a value, as nginx's set"),
    AP_INIT_RAW_ARGS("PhtmlRewrite", rules_add_rewrite, NULL, RSRC_CONF,
                     "a pattern, a replacement and perhaps a flag, as nginx's rewrite"),
    AP_INIT_RAW_ARGS("PhtmlRedirectHosts", config_set_redirect_hosts, (void *)&by_operator, OPERATOR_ONLY,
                     "the other hosts that the programs of PHP Tools may redirect to"),
    AP_INIT_TAKE1("PhtmlLogDir", config_set_log_folder, (void *)&by_operator, OPERATOR_ONLY,
                  "the folder for the hit counters and logs of fi and tools pages"),
    AP_INIT_TAKE1("PhtmlAccessDir", config_set_access_folder, (void *)&by_operator, OPERATOR_ONLY,
                  "the folder with the access rules of fi and tools pages"),
    FI_DIRECTIVES,
    {NULL},
};
