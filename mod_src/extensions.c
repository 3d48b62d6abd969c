#include "extensions.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>
#include <http_request.h>

const char *extensions_add(cmd_parms *cmd, void *directory, const char *extension)
{
    HostingConfig *config = &((DirectoryConfig *)directory)->hosting;
    const char *bare = extension + (*extension == '.');

    if (!*bare || strpbrk(bare, "/,") || (strchr(bare, '*') && strcmp(extension, "*") != 0))
        return apr_psprintf(cmd->pool, "%s: expected extensions such as .php .phtml, or * for any, got '%s'",
                            cmd->cmd->name, extension);
    if (!config->extensions)
        config->extensions = apr_array_make(cmd->pool, 2, sizeof(char *));
    APR_ARRAY_PUSH(config->extensions, const char *) = *bare == '*' ? "" : apr_pstrcat(cmd->pool, ".", bare, NULL);
    return NULL;
}

static bool is_listed(const apr_array_header_t *endings, const char *name)
{
    size_t length = strlen(name);

    for (int index = 0; index < endings->nelts; index++) {
        const char *ending = APR_ARRAY_IDX(endings, index, const char *);
        if (strlen(ending) <= length && strcasecmp(name + length - strlen(ending), ending) == 0)
            return true;
    }
    return false;
}

/* Whether mod_mime makes a script of a file with this name. It keeps its tables to itself, so its hook is called on a
 * stand-in for the request. */
static bool mime_makes_a_script(const request_rec *request, char *name)
{
    const apr_array_header_t *hooks = ap_hook_get_type_checker();
    request_rec stand_in = *request;

    stand_in.filename = stand_in.uri = name;
    stand_in.handler = stand_in.content_type = stand_in.content_encoding = stand_in.path_info = NULL;
    stand_in.content_languages = NULL;
    stand_in.notes = apr_table_make(request->pool, 1);
    stand_in.input_filters = stand_in.proto_input_filters = NULL;
    stand_in.output_filters = stand_in.proto_output_filters = NULL;
    for (int index = 0; hooks && index < hooks->nelts; index++) {
        const ap_LINK_type_checker_t *hook = &APR_ARRAY_IDX(hooks, index, ap_LINK_type_checker_t);
        if (strcmp(hook->szName, "mod_mime.c") == 0)
            hook->pFunc(&stand_in);
    }
    return handler_runs_scripts(stand_in.handler ?: ap_field_noparam(request->pool, stand_in.content_type));
}

/* By SetHandler, ForceType or a RewriteRule's flag. */
static bool is_forced(request_rec *request)
{
    const core_dir_config *core = ap_get_core_module_config(request->per_dir_config);
    const char *error;

    return (core->expr_handler && handler_runs_scripts(ap_expr_str_exec(request, core->expr_handler, &error))) ||
           handler_runs_scripts(core->handler) || handler_runs_scripts(core->mime_type) ||
           handler_runs_scripts(apr_table_get(request->notes, "rewrite-forced-handler")) ||
           handler_runs_scripts(apr_table_get(request->notes, "rewrite-forced-mimetype"));
}

static bool runs_by_inner_extension(request_rec *request, char *name)
{
    const char *last = strrchr(name, '.');

    return last != strchr(name, '.') && !is_forced(request) &&
           !mime_makes_a_script(request, apr_pstrcat(request->pool, "name", last, NULL)) &&
           mime_makes_a_script(request, name);
}

bool extensions_admit(request_rec *request)
{
    const apr_array_header_t *listed = config_of_request(request)->hosting.extensions;
    char *slash = strrchr(request->filename, '/'), *name = slash ? slash + 1 : request->filename;

    if (listed ? is_listed(listed, name) : !runs_by_inner_extension(request, name))
        return true;
    ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request, "script '%s' is refused: %s", request->filename,
                  listed ? "its extension is not in PhtmlExtensions"
                         : "its last extension is not a script's (PhtmlExtensions can allow it)");
    return false;
}
