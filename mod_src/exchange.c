/* exchange.c: the engine's host under Apache: a request's body, response, variables and log. */
#include "module.h"
#include <apr_strings.h>
#include <http_log.h>
#include <http_protocol.h>
#include <util_filter.h>
#include <util_script.h>

static apr_ssize_t read_body(void *context, char *bytes, size_t size)
{
    Exchange *exchange = context;
    apr_size_t length = 0;

    /* A filter may return nothing but metadata before the end. */
    while (length == 0 && !exchange->has_whole_body) {
        apr_status_t status = ap_get_brigade(exchange->request->input_filters, exchange->brigade, AP_MODE_READBYTES,
                                             APR_BLOCK_READ, (apr_off_t)size);
        if (status == APR_SUCCESS) {
            exchange->has_whole_body =
                APR_BRIGADE_EMPTY(exchange->brigade) || APR_BUCKET_IS_EOS(APR_BRIGADE_LAST(exchange->brigade));
            length = size;
            status = apr_brigade_flatten(exchange->brigade, bytes, &length);
        }
        apr_brigade_cleanup(exchange->brigade);
        if (status != APR_SUCCESS) {
            exchange->has_whole_body = true;
            return -1;
        }
    }
    return (apr_ssize_t)length;
}

static void send_headers(void *context, const PhtmlResponse *response)
{
    request_rec *request = ((Exchange *)context)->request;
    const char *content_type = NULL;

    request->status = response->status;
    request->status_line = NULL;
    if (response->reason)
        request->status_line = apr_psprintf(request->pool, "%d %s", response->status, response->reason);
    for (size_t index = 0; index < response->header_count; index++) {
        const PhtmlHeader *header = &response->headers[index];
        if (strcasecmp(header->name, "Content-Type") == 0)
            content_type = apr_pstrdup(request->pool, header->value);
        else if (strcasecmp(header->name, "Content-Length") == 0)
            ap_set_content_length(request, apr_atoi64(header->value));
        else
            apr_table_add(request->headers_out, header->name, header->value);
    }
    ap_set_content_type(request, content_type);
}

static bool write_body(void *context, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    Exchange *exchange = context;
    apr_bucket_brigade *brigade = exchange->brigade;

    if (length)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_transient_create(bytes, length, brigade->bucket_alloc));
    if (delivery == PHTML_FLUSH)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_flush_create(brigade->bucket_alloc));
    else if (delivery == PHTML_LAST)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_eos_create(brigade->bucket_alloc));
    apr_status_t status = ap_pass_brigade(exchange->request->output_filters, brigade);
    apr_brigade_cleanup(brigade);
    return status == APR_SUCCESS && !exchange->request->connection->aborted;
}

/* Apache's levels are syslog's, and it escapes the control characters in a line. */
static void log_message(void *context, int priority, const char *message)
{
    ap_log_rerror(APLOG_MARK, priority, 0, ((Exchange *)context)->request, "%s", message);
}

apr_table_t *exchange_environment(Exchange *exchange)
{
    request_rec *request = exchange->request;

    if (!exchange->has_variables) {
        exchange->has_variables = true;
        ap_add_common_vars(request);
        ap_add_cgi_vars(request);
    }
    return request->subprocess_env;
}

static const apr_table_t *variables(void *context)
{
    return exchange_environment(context);
}

static const apr_table_t *request_headers(void *context)
{
    return ((Exchange *)context)->request->headers_in;
}

const PhtmlHost exchange_host = {
    .read_body = read_body,
    .send_headers = send_headers,
    .write = write_body,
    .log = log_message,
    .variables = variables,
    .headers = request_headers,
    .apache = &services_for_scripts,
};
