/* cli.h: what the files of the `phtml` command share. */
#pragma once
#include "phtml/request.h"

#define EXIT_USAGE 2

typedef enum Mode {
    MODE_SCRIPT,
    MODE_HELP,
    MODE_VERSION,
    MODE_EXTENSIONS,
    MODE_CHECK
} Mode;

typedef struct Options {
    Mode mode;
    PhtmlAction action;
    bool skips_ini, wants_json;
    const char *dialect;
    const char *ini_path;
    const char *ini_overrides;
    const char *code, *script;
    const char *const *arguments; /* what follows the script, or the paths to check; with NULL after the last */
} Options;

/* The context of the host's functions. */
typedef struct Process {
    apr_pool_t *pool;
    apr_table_t *variables;
    int64_t unread_bytes; /* of a CGI request's body */
    bool omits_body;
} Process;

/* Reads the first `count` of `arguments`, which have NULL after the last. Returns NULL, or a complaint. */
const char *options_parse(apr_pool_t *pool, Options *options, int count, const char *const *arguments);
extern const char options_help[];

/* Each returns the process's exit status. */
int command_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options);
int check_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options);
int access_run(apr_pool_t *pool, int count, char *const *arguments); /* which start with the word "access" */
int cgi_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options);

/* Returns how many of the `count` arguments at the end may be words that a web server made of the query string. */
int cgi_count_query_words(int count);

/* The parts of a PhtmlHost that both have: standard output, standard error and the environment. */
Process process_new(apr_pool_t *pool);
bool process_write(void *context, const char *bytes, size_t length, PhtmlDelivery delivery);
void process_log(void *context, int priority, const char *message);
const apr_table_t *process_variables(void *context);
