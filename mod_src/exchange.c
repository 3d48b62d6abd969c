/* exchange.c: the engine's host under Apache: a request's body, response, variables and log. */
#include "board.h"
#include "slow_log.h"
#include <apr_strings.h>
#include <http_connection.h>
#include <http_core.h>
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

/* This thread will be busy for a while yet, so the client must take its next request to another connection. Under
 * HTTP/2 a request has a connection of its own, which is no socket. */
static void hang_up(conn_rec *connection)
{
    apr_socket_t *socket = connection->master ? NULL : ap_get_conn_socket(connection);

    ap_shutdown_conn(connection, true);
    if (socket)
        apr_socket_shutdown(socket, APR_SHUTDOWN_WRITE);
}

static bool write_body(void *context, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    Exchange *exchange = context;
    apr_bucket_brigade *brigade = exchange->brigade;
    conn_rec *connection = exchange->request->connection;
    bool hangs_up = delivery == PHTML_EARLY_LAST && !exchange->request->main;

    if (length)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_transient_create(bytes, length, brigade->bucket_alloc));
    if (delivery == PHTML_FLUSH)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_flush_create(brigade->bucket_alloc));
    else if (delivery != PHTML_MORE)
        APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_eos_create(brigade->bucket_alloc));
    if (hangs_up)
        connection->keepalive = AP_CONN_CLOSE;
    apr_status_t status = ap_pass_brigade(exchange->request->output_filters, brigade);
    apr_brigade_cleanup(brigade);
    bool is_delivered = status == APR_SUCCESS && !connection->aborted;
    if (hangs_up)
        hang_up(connection);
    return is_delivered;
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

static void note_place(void *context, const char *file, uint32_t line)
{
    activity_note_place(((Exchange *)context)->activity, file, line);
}

const PhtmlHost exchange_host = {
    .read_body = read_body,
    .send_headers = send_headers,
    .write = write_body,
    .log = log_message,
    .variables = variables,
    .headers = request_headers,
    .apache = &services_for_scripts,
    .note_place = note_place,
    .note_slowness = slow_log_write,
};
