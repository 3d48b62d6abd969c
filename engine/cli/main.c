/* main.c: the `phtml` command, which is a CGI program when a web server starts it. */
#include "cli.h"
#include <apr_general.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define SERVER_INI_FOLDER "/etc/phtml"
#define DEFAULT_INI_FOLDER SERVER_INI_FOLDER "/cli"

static void print_warning(void *context, const char *message)
{
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value ? value : fallback;
}

static int run(apr_pool_t *pool, const Options *options, bool is_cgi)
{
    const char *usual_ini = options->skips_ini ? NULL : variable_or("PHPRC", DEFAULT_INI_FOLDER);
    PhtmlEngineOptions engine_options = {
        .interface = is_cgi ? PHTML_CGI : PHTML_COMMAND,
        .ini_path = options->ini_path ? options->ini_path : usual_ini,
        .ini_scan_folder = options->skips_ini ? NULL : DEFAULT_INI_FOLDER "/conf.d",
        .ini_overrides = options->ini_overrides,
        .warn = print_warning,
    };
    /* A check is about what the server would do, with its settings and its built-ins. */
    if (options->mode == MODE_CHECK) {
        engine_options.interface = PHTML_APACHE;
        engine_options.ini_path = options->ini_path || options->skips_ini ? options->ini_path : SERVER_INI_FOLDER;
        engine_options.ini_scan_folder = options->skips_ini ? NULL : SERVER_INI_FOLDER "/conf.d";
    }
    const char *error;
    PhtmlEngine *engine = phtml_engine_new(pool, &engine_options, &error);

    if (!engine) {
        fprintf(stderr, "phtml: %s\n", error);
        return EXIT_FAILURE;
    }
    if (options->mode == MODE_EXTENSIONS) {
        puts("[PHP Modules]");
        for (const char *const *name = phtml_engine_extensions(engine); *name; name++)
            puts(*name);
        return EXIT_SUCCESS;
    }
    if (options->mode == MODE_CHECK)
        return check_run(pool, engine, options);
    return is_cgi ? cgi_run(pool, engine, options) : command_run(pool, engine, options);
}

int main(int argc, char **argv)
{
    bool is_cgi = getenv("GATEWAY_INTERFACE");
    apr_pool_t *pool;
    Options options;
    int status = EXIT_SUCCESS;

    /* A reader that goes away is an aborted connection, after which shutdown functions still run. */
    signal(SIGPIPE, SIG_IGN);
    apr_initialize();
    apr_pool_create(&pool, NULL);

    int count = argc - 1 - (is_cgi ? cgi_count_query_words(argc - 1) : 0);
    bool is_access = !is_cgi && count > 0 && strcmp(argv[1], "access") == 0;
    const char *complaint = is_access ? NULL : options_parse(pool, &options, count, (const char *const *)argv + 1);
    if (is_access) {
        status = access_run(pool, count, argv + 1);
    } else if (complaint) {
        fprintf(stderr, "phtml: %s; see phtml --help\n", complaint);
        status = EXIT_USAGE;
    } else if (options.mode == MODE_HELP) {
        fputs(options_help, stdout);
    } else if (options.mode == MODE_VERSION) {
        printf("PHP " PHTML_PHP_VERSION " (%s) (phtml " PHTML_VERSION ")\n", is_cgi ? "cgi-fcgi" : "cli");
    } else {
        status = run(pool, &options, is_cgi);
    }
    apr_terminate();
    return status;
}
