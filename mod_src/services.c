/* services.c: the server's side of virtual() and the apache_* functions. */
#include "module.h"
#include <http_request.h>

static const char *module_name(size_t index)
{
    return ap_loaded_modules[index] ? ap_loaded_modules[index]->name : NULL;
}

static apr_table_t *table(void *context, PhtmlApacheTable which)
{
    request_rec *request = ((Exchange *)context)->request;

    if (which == PHTML_NOTES)
        return request->notes;
    if (which == PHTML_RESPONSE_HEADERS)
        return request->headers_out;
    if (which == PHTML_ENVIRONMENT || !request->prev)
        return exchange_environment(context);
    while (request->prev)
        request = request->prev;
    return request->subprocess_env;
}

static void look_up(void *context, const char *uri, PhtmlSubrequest *subrequest)
{
    request_rec *request = ((Exchange *)context)->request;
    request_rec *found = ap_sub_req_lookup_uri(uri, request, request->output_filters);

    *subrequest = (PhtmlSubrequest){
        .handle = found,
        .status = found->status,
        .request_line = found->the_request,
        .method = found->method,
        .content_type = found->content_type,
        .handler = found->handler,
        .unparsed_uri = found->unparsed_uri,
        .uri = found->uri,
        .filename = found->filename,
        .path_info = found->path_info,
        .query = found->args,
        .no_cache = found->no_cache,
        .no_local_copy = found->no_local_copy,
        .allowed_methods = found->allowed,
        .modified_time = found->mtime,
        .request_time = found->request_time,
    };
}

static bool serve(const PhtmlSubrequest *subrequest)
{
    return ap_run_sub_req(subrequest->handle) == OK;
}

static void release(const PhtmlSubrequest *subrequest)
{
    ap_destroy_sub_req(subrequest->handle);
}

const PhtmlApache services_for_scripts = {
    .version = ap_get_server_banner,
    .module = module_name,
    .table = table,
    .look_up = look_up,
    .serve = serve,
    .release = release,
};
