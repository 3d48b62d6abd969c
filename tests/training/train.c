/* train.c: `train SCRIPT...` serves each script a few times from an opcode cache, as a server would. The build counts
 * what that makes the engine do, and optimizes it for that: see docs/performance.md. */
#include "base/attributes.h"
#include "phtml/request.h"
#include <apr_general.h>
#include <apr_strings.h>
#include <err.h>

#define REQUESTS_A_SCRIPT 6
#define CACHE_BYTES (16 << 20)

/* A script that warns would teach the compiler that warnings are usual. */
static void fail(UNUSED void *context, UNUSED int priority, const char *message)
{
    errx(1, "%s", message);
}

static const apr_table_t *given_table(void *table)
{
    return table;
}

static const PhtmlHost host = {
    .log = fail,
    .variables = given_table,
    .headers = given_table,
};

static void serve(PhtmlEngine *engine, apr_pool_t *pool, const char *script, int number)
{
    apr_table_t *variables = apr_table_make(pool, 2);
    const char *query = apr_psprintf(pool, "page=%d&words=river+stone", number);

    apr_table_set(variables, "HTTP_HOST", "example.org");
    apr_table_set(variables, "QUERY_STRING", query);
    PhtmlRequest request = {
        .host = &host, .context = variables, .script = script, .method = "GET", .query = query, .status = 200};
    if (phtml_run(engine, &request).exit_status != 0)
        errx(1, "%s failed", script);
}

int main(int count, char **arguments)
{
    PhtmlEngineOptions options = {
        .interface = PHTML_CGI, .cache_bytes = CACHE_BYTES, .ini_overrides = "log_errors=1\nmax_execution_time=0"};
    apr_pool_t *pool;
    const char *error;

    apr_initialize();
    apr_pool_create(&pool, NULL);
    PhtmlEngine *engine = phtml_engine_new(pool, &options, &error);
    if (!engine)
        errx(2, "%s", error);
    for (int i = 1; i < count; i++) {
        char *script;
        if (apr_filepath_merge(&script, NULL, arguments[i], 0, pool) != APR_SUCCESS)
            errx(2, "%s is no path", arguments[i]);
        for (int number = 1; number <= REQUESTS_A_SCRIPT; number++)
            serve(engine, pool, script, number);
    }
    apr_terminate();
    return 0;
}
