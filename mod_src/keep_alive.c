/* keep_alive.c: see keep_alive.h. */
#include "keep_alive.h"
#include <ap_mpm.h>
#include <apr_poll.h>
#include <http_connection.h>
#include <http_core.h>
#include <http_main.h>
#include <util_filter.h>

#define FILTER_NAME "PHTML_KEEP_ALIVE"
#define LONGEST_WAIT apr_time_from_msec(1)

typedef struct Pace {
    apr_time_t answered_at;
    apr_bucket_brigade *flush; /* NULL until the connection has the filter */
    bool will_wait;
} Pace;

const char *keep_alive_set(cmd_parms *cmd, void *directory, int is_on)
{
    (void)directory;
    config_of_server(cmd->server)->never_waits = !is_on;
    return ap_check_cmd_context(cmd, GLOBAL_ONLY);
}

static int ask_mpm(int query)
{
    int answer = 0;

    ap_mpm_query(query, &answer);
    return answer;
}

static apr_status_t forget_connection(void *server)
{
    ((ServerConfig *)server)->connection_count--;
    return APR_SUCCESS;
}

/* A stream of HTTP/2 has a master, and one that mod_proxy opens has no listener's state. */
static int note_connection(conn_rec *connection, void *socket)
{
    ServerConfig *server = config_of_server(ap_server_conf);

    (void)socket;
    if (server->never_waits || !ask_mpm(AP_MPMQ_IS_ASYNC) || connection->master || !connection->cs)
        return DECLINED;
    ap_set_module_config(connection->conn_config, &phtml_module, apr_pcalloc(connection->pool, sizeof(Pace)));
    server->connection_count++;
    apr_pool_cleanup_register(connection->pool, server, forget_connection, apr_pool_cleanup_null);
    return OK;
}

/* Sends the rest of the response, and returns whether more input comes in time. */
static bool await_request(conn_rec *connection, Pace *pace)
{
    apr_pollfd_t socket = {
        .desc_type = APR_POLL_SOCKET, .reqevents = APR_POLLIN, .desc.s = ap_get_conn_socket(connection)};
    apr_status_t status = ap_fflush(connection->output_filters, pace->flush);
    apr_int32_t ready;

    apr_brigade_cleanup(pace->flush);
    return status == APR_SUCCESS && apr_poll(&socket, 1, &ready, LONGEST_WAIT) == APR_SUCCESS;
}

/* After a request Apache peeks for a pipelined one, and keeps the worker if it finds any. */
static apr_status_t filter_input(ap_filter_t *filter, apr_bucket_brigade *input, ap_input_mode_t mode,
                                 apr_read_type_e blocking, apr_off_t size)
{
    Pace *pace = filter->ctx;
    apr_status_t status = ap_get_brigade(filter->next, input, mode, blocking, size);

    if (!pace->will_wait || mode != AP_MODE_SPECULATIVE || blocking != APR_NONBLOCK_READ)
        return status;
    pace->will_wait = false;
    if (!APR_BRIGADE_EMPTY(input) || (status != APR_SUCCESS && !APR_STATUS_IS_EAGAIN(status)))
        return status;
    return await_request(filter->c, pace) ? ap_get_brigade(filter->next, input, mode, blocking, size) : status;
}

void keep_alive_register_hooks(void)
{
    ap_hook_pre_connection(note_connection, NULL, NULL, APR_HOOK_MIDDLE);
    ap_register_input_filter(FILTER_NAME, filter_input, NULL, AP_FTYPE_CONNECTION);
}

/* With none idle, the listener would stop accepting, and close connections that are kept alive. */
static bool has_spare_workers(void)
{
    return config_of_server(ap_server_conf)->connection_count < ask_mpm(AP_MPMQ_MAX_THREADS) * 3 / 4;
}

void keep_alive_note_answer(request_rec *request)
{
    conn_rec *connection = request->connection;
    Pace *pace = ap_get_module_config(connection->conn_config, &phtml_module);

    if (!pace || request->main || connection->master)
        return;
    apr_time_t gap = request->request_time - pace->answered_at;
    pace->answered_at = apr_time_now();
    pace->will_wait = gap >= 0 && gap < LONGEST_WAIT && has_spare_workers();
    if (pace->will_wait && !pace->flush) {
        pace->flush = apr_brigade_create(connection->pool, connection->bucket_alloc);
        ap_add_input_filter(FILTER_NAME, pace, NULL, connection);
    }
}
