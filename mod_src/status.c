/* status.c: `SetHandler phtml-status`, the engine's figures as JSON. */
#include "module.h"
#include <http_protocol.h>
#include <http_request.h>

int status_handler(request_rec *request)
{
    if (strcmp(request->handler, "phtml-status") != 0)
        return DECLINED;
    ap_allow_standard_methods(request, REPLACE_ALLOW, M_GET, -1);
    if (request->method_number != M_GET)
        return HTTP_METHOD_NOT_ALLOWED;

    PhtmlCacheStatus cache = phtml_engine_cache_status(config_of_server(request->server)->engine);
    ap_set_content_type(request, "application/json");
    apr_table_setn(request->headers_out, "Cache-Control", "no-store");
    ap_rprintf(request,
               "{\"version\":\"" PHTML_VERSION "\",\"cache\":{\"compiles\":%" APR_UINT64_T_FMT
               ",\"hits\":%" APR_UINT64_T_FMT ",\"bytes_used\":%" APR_UINT64_T_FMT ",\"bytes_total\":%" APR_UINT64_T_FMT
               "}}\n",
               cache.compiles, cache.hits, cache.bytes_used, cache.bytes_total);
    return OK;
}
