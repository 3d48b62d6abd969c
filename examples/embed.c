/* embed.c: the smallest host. It runs the script that its first argument names, with its second as the query, and
 * prints the response. docs/embedding.md explains the interface. */
#include <apr_general.h>
#include <phtml/request.h>
#include <stdio.h>

static apr_ssize_t read_body(void *context, char *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return 0;
}

static void send_headers(void *context, const PhtmlResponse *response)
{
    (void)context;
    printf("Status: %d\n", response->status);
    for (size_t index = 0; index < response->header_count; index++)
        printf("%s: %s\n", response->headers[index].name, response->headers[index].value);
    putchar('\n');
}

static bool write_body(void *context, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    (void)context;
    return (!length || fwrite(bytes, 1, length, stdout) == length) && (delivery == PHTML_MORE || fflush(stdout) == 0);
}

static void log_line(void *context, int priority, const char *message)
{
    (void)context, (void)priority;
    fprintf(stderr, "%s\n", message);
}

/* The context of this host's requests is just the table for $_SERVER. */
static const apr_table_t *variables(void *context)
{
    return context;
}

static const PhtmlHost host = {
    .read_body = read_body,
    .send_headers = send_headers,
    .write = write_body,
    .log = log_line,
    .variables = variables,
};

static int serve(apr_pool_t *pool, const char *script, const char *query)
{
    const char *error;
    PhtmlEngine *engine = phtml_engine_new(pool, &(PhtmlEngineOptions){.interface = PHTML_CGI}, &error);
    if (!engine) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }

    PhtmlSettings *settings = phtml_settings_new(pool);
    phtml_settings_put(settings, "memory_limit", "16M", PHTML_BY_OPERATOR);
    apr_table_t *server = apr_table_make(pool, 2);
    apr_table_set(server, "REQUEST_METHOD", "GET");
    apr_table_set(server, "SERVER_SOFTWARE", "embed");

    PhtmlRequest request = {
        .host = &host,
        .context = server,
        .settings = settings,
        .script = script,
        .method = "GET",
        .query = query,
        .status = 200,
        .start_time = apr_time_now(),
    };
    return phtml_run(engine, &request).exit_status;
}

int main(int argc, char **argv)
{
    apr_pool_t *pool;

    if (argc != 3) {
        fputs("usage: embed /absolute/path/script.php QUERY\n", stderr);
        return 2;
    }
    apr_initialize();
    apr_pool_create(&pool, NULL);
    int status = serve(pool, argv[1], argv[2]);
    apr_terminate();
    return status;
}
