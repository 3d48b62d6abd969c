/* tools_handlers.c: the four programs of PHP Tools as handlers. This is Apache's part: who may run one, and which file
 * a query may read. The rest is the engine's. */
#include "extensions.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>
#include <http_protocol.h>
#include <http_request.h>

static const char *const handler_names[] = {
    [PHTML_PHPL] = "phtml-phpl",
    [PHTML_PHPF] = "phtml-phpf",
    [PHTML_PHPLMON] = "phtml-phplmon",
    [PHTML_PHPLVIEW] = "phtml-phplview",
};

static const PhtmlSettings *settings_of(const request_rec *request)
{
    return config_of_request(request)->settings;
}

static const char *setting_of(const request_rec *request, const char *name)
{
    return phtml_settings_text(config_of_server(request->server)->engine, settings_of(request), name);
}

static bool runs_engine(const request_rec *request)
{
    return phtml_settings_flag(config_of_server(request->server)->engine, settings_of(request), "engine");
}

/* The viewers */

/* Asks Apache's access checks about the same request from another address, without a log line or a name lookup. */
static bool admits_stranger(const request_rec *request, const char *address)
{
    static const struct ap_logconf silent = {.level = APLOG_EMERG};
    request_rec stranger = *request;

    if (apr_sockaddr_info_get(&stranger.useragent_addr, address, APR_UNSPEC, 0, 0, request->pool) != APR_SUCCESS)
        return true;
    stranger.useragent_ip = apr_pstrdup(request->pool, address);
    stranger.useragent_host = "";
    stranger.double_reverse = -1;
    stranger.subprocess_env = apr_table_make(request->pool, 0);
    stranger.notes = apr_table_copy(request->pool, request->notes);
    stranger.log = &silent;

    bool passes_host_rules = ap_run_access_checker(&stranger) == OK;
    if (ap_satisfies(&stranger) == SATISFY_ANY)
        return passes_host_rules || ap_run_access_checker_ex(&stranger) == OK;
    return passes_host_rules && ap_run_access_checker_ex(&stranger) == OK;
}

/* Apache does not say which rule let a visitor in. It was one about this visitor if others would be turned away. The
 * addresses are only compared, and there are several so that a list of banned ranges does not pass for such a rule. */
static bool is_chosen_visitor(const request_rec *request)
{
    static const char *const strangers[] = {"192.0.2.1", "2001:db8::1", "100.200.100.200"};

    for (size_t index = 0; !request->user && index < sizeof strangers / sizeof *strangers; index++)
        if (admits_stranger(request, strangers[index]))
            return false;
    return true;
}

/* The file that a query names */

static const char *type_of(const request_rec *file)
{
    return file->content_type ? ap_field_noparam(file->pool, file->content_type) : "";
}

static bool is_script(const request_rec *file)
{
    return script_is_wanted(file, file->handler ? file->handler : type_of(file));
}

/* Whether it is text that Apache sends as it is, so that the programs show no more of it than its own URL does. */
static bool is_plain_text(const request_rec *file)
{
    const char *type = type_of(file), *extension = strrchr(file->filename, '.');

    if (file->handler && strcmp(file->handler, "default-handler") != 0)
        return false;
    return !*type || strcmp(type, "text/html") == 0 || strcmp(type, "text/plain") == 0 ||
           (extension && strcmp(extension, ".res") == 0);
}

static request_rec *look_up(request_rec *request, const char *path)
{
    const char *url = ap_escape_uri(request->pool, path);
    request_rec *file = ap_sub_req_method_uri("GET", url, request, NULL);

    return file->status != HTTP_OK || request->method_number == M_GET
               ? file
               : ap_sub_req_method_uri(request->method, url, request, NULL);
}

/* Returns the subrequest for the first place that has the file; failing that, one that Apache refused, or NULL. */
static request_rec *find_file(request_rec *request, const PhtmlToolsCall *call, const char *name)
{
    apr_pool_t *pool = request->pool;
    const char *here = ap_make_dirstr_parent(pool, request->uri), *forms = setting_of(request, "phtml.form_dir");
    const char *slash = strrchr(name, '/');
    bool is_from_root = *name == '/' || *name == '~';
    const char *places[] = {
        call->program == PHTML_PHPF && *forms != '/'
            ? apr_pstrcat(pool, here, forms, "/", slash ? slash + 1 : name, NULL)
            : NULL,
        is_from_root ? NULL : apr_pstrcat(pool, here, name, NULL),
        apr_pstrcat(pool, "/", name + strspn(name, "/"), NULL),
    };
    request_rec *refused = NULL;

    for (size_t index = 0; index < sizeof places / sizeof *places; index++) {
        request_rec *file = places[index] ? look_up(request, places[index]) : NULL;
        if (file && file->finfo.filetype == APR_REG && !(file->path_info && *file->path_info))
            return file;
        if (file && !refused && (file->status == HTTP_UNAUTHORIZED || file->status == HTTP_FORBIDDEN))
            refused = file;
    }
    return refused;
}

/* The file runs under its own folder's configuration, so that no program elsewhere lifts its rules or its confinement.
 * The subrequest lives on in the request's pool. */
static void adopt_file(request_rec *request, PhtmlToolsCall *call, const request_rec *file)
{
    call->file_url = file->uri;
    call->file_is_script = is_script(file);
    request->filename = file->filename;
    request->finfo = file->finfo;
    request->per_dir_config = file->per_dir_config;
    request->user = file->user ? file->user : request->user;
}

/* Returns OK, or the status that refuses the request. */
static int choose_file(request_rec *request, PhtmlToolsCall *call)
{
    const char *name = phtml_tools_named_file(request->pool, call->program, request->args);
    request_rec *file = name ? find_file(request, call, name) : NULL;

    if (!file)
        return OK;
    if (file->status == HTTP_UNAUTHORIZED) {
        apr_table_overlap(request->err_headers_out, file->err_headers_out, APR_OVERLAP_TABLES_SET);
        return HTTP_UNAUTHORIZED;
    }
    if (file->status != HTTP_OK)
        return HTTP_FORBIDDEN;
    if (!runs_engine(file) || !(is_script(file) ? extensions_admit(file) : is_plain_text(file))) {
        ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request, "%s: '%s' is neither a tools page nor plain HTML or text",
                      request->handler, file->filename);
        return HTTP_FORBIDDEN;
    }
    adopt_file(request, call, file);
    return OK;
}

static int serve_program(request_rec *request, PhtmlToolsProgram program)
{
    PhtmlToolsCall call = {.program = program, .folder = ap_make_dirstr_parent(request->pool, request->filename)};
    const char *forms = setting_of(request, "phtml.form_dir");

    if ((program == PHTML_PHPLMON || program == PHTML_PHPLVIEW) && !is_chosen_visitor(request)) {
        ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request,
                      "%s shows visitors' addresses, so it needs a rule such as 'Require valid-user' or 'Require ip'",
                      request->handler);
        return HTTP_FORBIDDEN;
    }
    call.form_folder = *forms == '/' ? forms : apr_pstrcat(request->pool, call.folder, *forms ? forms : "forms", NULL);
    int refusal = choose_file(request, &call);
    return refusal == OK ? script_serve(request, &call) : refusal;
}

int tools_handler(request_rec *request)
{
    for (PhtmlToolsProgram program = PHTML_PHPL; program <= PHTML_PHPLVIEW; program++)
        if (strcmp(request->handler, handler_names[program]) == 0 && runs_engine(request))
            return serve_program(request, program);
    return DECLINED;
}
