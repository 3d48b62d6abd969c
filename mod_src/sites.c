/* sites.c: a site's sessions are stored under its name, so the rules that make names can never change. */
#include "sites.h"
#include <apr_hash.h>
#include <apr_strings.h>
#include <http_core.h>

/* A section, or a server's top level, in which the operator has set something that bears on sites. */
typedef struct Scope {
    server_rec *server;
    const DirectoryConfig *config;
    const char *section;              /* the arguments of the sections around it, or NULL at the top level */
    bool is_directory, is_everywhere; /* a plain <Directory>; <Location /> */
    const char *given_name;           /* PhtmlSite's */
    const char *open_basedir;
    apr_array_header_t *folders; /* the values of settings that name one */
    const Site *site;            /* for a section that confines or names */
} Scope;

typedef struct Register {
    apr_pool_t *pool;
    apr_hash_t *by_name;
    apr_hash_t *first_confined; /* the server_rec that first had a name and an open_basedir of its own */
    apr_array_header_t *by_number;
} Register;

/* While the configuration is read */

static const char *section_argument(apr_pool_t *pool, const ap_directive_t *section)
{
    const char *arguments = apr_pstrndup(pool, section->args, strlen(section->args) - 1); /* without ">" */
    char *word = ap_getword_conf(pool, &arguments);

    if (strcmp(word, "~") == 0)
        word = ap_getword_conf(pool, &arguments);
    for (size_t length = strlen(word); length > 1 && word[length - 1] == '/';)
        word[--length] = '\0';
    return word;
}

static void describe_section(apr_pool_t *pool, const ap_directive_t *directive, Scope *scope)
{
    for (const ap_directive_t *outer = directive->parent; outer && strcasecmp(outer->directive, "<VirtualHost") != 0;
         outer = outer->parent) {
        const char *argument = *outer->args ? section_argument(pool, outer) : "";
        bool is_only = !scope->section;
        scope->is_directory = is_only && strcasecmp(outer->directive, "<Directory") == 0;
        scope->is_everywhere = is_only && strcasecmp(outer->directive, "<Location") == 0 && strcmp(argument, "/") == 0;
        scope->section = is_only ? argument : apr_pstrcat(pool, argument, " ", scope->section, NULL);
    }
}

static Scope *scope_of(cmd_parms *cmd, const DirectoryConfig *config)
{
    apr_array_header_t *scopes = config_of_server(cmd->server)->scopes;

    for (int index = scopes->nelts; index-- > 0;)
        if (APR_ARRAY_IDX(scopes, index, Scope *)->config == config)
            return APR_ARRAY_IDX(scopes, index, Scope *);
    Scope *scope = apr_palloc(cmd->pool, sizeof *scope);
    *scope = (Scope){.server = cmd->server, .config = config, .folders = apr_array_make(cmd->pool, 0, sizeof(char *))};
    describe_section(cmd->pool, cmd->directive, scope);
    return APR_ARRAY_PUSH(scopes, Scope *) = scope;
}

const char *sites_set_name(cmd_parms *cmd, void *directory, const char *name)
{
    Scope *scope = scope_of(cmd, directory);

    if (!*name || (!scope->section && !cmd->server->is_virtual))
        return "PhtmlSite: expected a name, within a <VirtualHost>, <Directory> or other section";
    scope->given_name = name;
    ((DirectoryConfig *)directory)->hosting.naming = scope;
    return NULL;
}

void sites_note_setting(cmd_parms *cmd, DirectoryConfig *config, const char *name, const char *value)
{
    if (strcmp(name, "open_basedir") == 0) {
        config->hosting.confining = scope_of(cmd, config);
        config->hosting.confining->open_basedir = value;
    } else if (strcmp(name, "session.save_path") == 0 || strcmp(name, "upload_tmp_dir") == 0 ||
               strcmp(name, "sys_temp_dir") == 0) {
        APR_ARRAY_PUSH(scope_of(cmd, config)->folders, const char *) = value;
    }
}

/* Afterwards */

static const char *document_root_of(const server_rec *server)
{
    return ((const core_server_config *)ap_get_core_module_config(server->module_config))->ap_document_root;
}

static bool covers(const Scope *scope, const server_rec *server)
{
    if (!scope->is_directory)
        return !scope->section || scope->is_everywhere;
    const char *root = document_root_of(server);
    size_t length = strlen(scope->section);
    return length == 1 || (strncmp(root, scope->section, length) == 0 && (root[length] == '/' || !root[length]));
}

static const HostingConfig *top_level_of(const server_rec *server)
{
    return &((const DirectoryConfig *)ap_get_module_config(server->lookup_defaults, &phtml_module))->hosting;
}

static const Site *site_named(Register *sites, const char *name)
{
    Site *site = apr_hash_get(sites->by_name, name, APR_HASH_KEY_STRING);

    if (!site) {
        site = apr_pmemdup(sites->pool, &(Site){name, (uint32_t)sites->by_number->nelts}, sizeof *site);
        apr_hash_set(sites->by_name, name, APR_HASH_KEY_STRING, site);
        APR_ARRAY_PUSH(sites->by_number, Site *) = site;
    }
    return site;
}

/* The hosts for HTTP and HTTPS are one site. Namesakes with another root and confinement must not be. */
static const char *name_of_server(Register *sites, const server_rec *server)
{
    const HostingConfig *config = top_level_of(server);
    char *name = apr_pstrdup(sites->pool, server->server_hostname);

    if (config->naming)
        return config->naming->given_name;
    ap_str_tolower(name);
    if (server->port && server->port != DEFAULT_HTTP_PORT && server->port != DEFAULT_HTTPS_PORT)
        name = apr_psprintf(sites->pool, "%s:%u", name, server->port);
    if (!config->confining || config->confining->server != server || !server->is_virtual)
        return name;
    const server_rec *first = apr_hash_get(sites->first_confined, name, APR_HASH_KEY_STRING);
    if (!first)
        apr_hash_set(sites->first_confined, name, APR_HASH_KEY_STRING, server);
    else if (strcmp(top_level_of(first)->confining->open_basedir, config->confining->open_basedir) != 0 &&
             strcmp(document_root_of(first), document_root_of(server)) != 0)
        return apr_pstrcat(sites->pool, name, " ", document_root_of(server), NULL);
    return name;
}

static void name_sections(Register *sites, const server_rec *server)
{
    const ServerConfig *config = config_of_server(server);

    for (int index = 0; index < config->scopes->nelts; index++) {
        Scope *scope = APR_ARRAY_IDX(config->scopes, index, Scope *);
        if (scope->given_name)
            scope->site = site_named(sites, scope->given_name);
        else if (scope->open_basedir && scope->section)
            scope->site = site_named(
                sites, server->is_virtual ? apr_pstrcat(sites->pool, config->site->name, " ", scope->section, NULL)
                                          : scope->section);
    }
}

static const Site *site_within(const Scope *naming, const Scope *confining, const server_rec *server)
{
    if (naming)
        return naming->site;
    return confining && !covers(confining, server) ? confining->site : config_of_server(server)->site;
}

/* A section of the main server is inherited by all virtual hosts. Returns NULL unless it is for just one site. */
static const Site *owner_of(const Scope *scope)
{
    const Scope *naming = scope->given_name ? scope : top_level_of(scope->server)->naming;
    const Site *owner = NULL;

    if (scope->server->is_virtual || naming)
        return site_within(naming, scope->open_basedir ? scope : NULL, scope->server);
    if (!scope->section)
        return NULL;
    for (const server_rec *server = scope->server; server; server = server->next) {
        if (!covers(scope, server))
            continue;
        if (owner && owner != config_of_server(server)->site)
            return NULL;
        owner = config_of_server(server)->site;
    }
    return owner ?: scope->site;
}

static void assign_folders(PhtmlEngine *engine, const server_rec *server)
{
    const apr_array_header_t *scopes = config_of_server(server)->scopes;

    for (int index = 0; index < scopes->nelts; index++) {
        const Scope *scope = APR_ARRAY_IDX(scopes, index, Scope *);
        const Site *owner = scope->folders->nelts ? owner_of(scope) : NULL;
        for (int folder = 0; folder < scope->folders->nelts; folder++)
            phtml_engine_assign_folder(engine, APR_ARRAY_IDX(scope->folders, folder, const char *),
                                       owner ? owner->name : NULL);
    }
}

apr_array_header_t *sites_settle(apr_pool_t *pool, server_rec *main_server, PhtmlEngine *engine)
{
    Register sites = {pool, apr_hash_make(pool), apr_hash_make(pool), apr_array_make(pool, 8, sizeof(Site *))};

    for (server_rec *server = main_server; server; server = server->next) {
        config_of_server(server)->site = site_named(&sites, name_of_server(&sites, server));
        name_sections(&sites, server);
    }
    for (server_rec *server = main_server; server; server = server->next)
        assign_folders(engine, server);
    return sites.by_number;
}

const Site *site_of_request(const request_rec *request)
{
    const HostingConfig *config = &config_of_request(request)->hosting;

    return site_within(config->naming, config->confining, request->server);
}
