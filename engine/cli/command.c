/* command.c: running a script from a shell. */
#include "cli.h"
#include <apr_strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define STANDARD_INPUT_NAME "Standard input code"
#define COMMAND_LINE_NAME "Command line code"

static const PhtmlHost command_host = {
    .write = process_write,
    .log = process_log,
    .variables = process_variables,
};

/* Returns all that is left of `file`, for the caller to free. */
static char *read_source(FILE *file, size_t *length)
{
    char *source, block[BUFSIZ];
    FILE *copy = open_memstream(&source, length);

    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        fwrite(block, 1, count, copy);
    fclose(copy);
    return source;
}

static const char *const *prepend(apr_pool_t *pool, const char *first, const char *const *rest)
{
    apr_array_header_t *all = apr_array_make(pool, 8, sizeof(char *));

    APR_ARRAY_PUSH(all, const char *) = first;
    do
        APR_ARRAY_PUSH(all, const char *) = *rest;
    while (*rest++);
    return (const char *const *)all->elts;
}

static int run_one(apr_pool_t *pool, PhtmlEngine *engine, const Options *options, const char *script)
{
    Process process = process_new(pool);
    const char *name = script ? script : STANDARD_INPUT_NAME;
    char *directory = getcwd(NULL, 0), *source = NULL;
    struct stat information;
    PhtmlRequest request = {
        .host = &command_host,
        .context = &process,
        .action = options->action,
        .script = options->code ? COMMAND_LINE_NAME : name,
        .working_directory = apr_pstrdup(pool, directory ? directory : "/"),
        .arguments = prepend(pool, name, options->arguments),
        .start_time = apr_time_now(),
    };

    free(directory);
    if (options->code) {
        request.source = options->code;
        request.source_length = strlen(options->code);
        request.source_is_code = true;
    } else if (!script) {
        request.source = source = read_source(stdin, &request.source_length);
    } else if (access(script, R_OK) != 0 || stat(script, &information) != 0 || S_ISDIR(information.st_mode)) {
        fprintf(stderr, "Could not open input file: %s\n", script);
        return EXIT_FAILURE;
    } else if (!S_ISREG(information.st_mode)) {
        FILE *pipe = fopen(script, "rbe");
        if (pipe) {
            request.source = source = read_source(pipe, &request.source_length);
            fclose(pipe);
        }
    }

    apr_table_setn(process.variables, "PHP_SELF", name);
    apr_table_setn(process.variables, "SCRIPT_NAME", name);
    apr_table_setn(process.variables, "SCRIPT_FILENAME", script ? script : "");
    apr_table_setn(process.variables, "PATH_TRANSLATED", script ? script : "");
    apr_table_setn(process.variables, "DOCUMENT_ROOT", "");
    int status = phtml_run(engine, &request).exit_status;
    free(source);
    return status;
}

int command_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options)
{
    int status = run_one(pool, engine, options, options->script);

    for (const char *const *file = options->arguments; options->action == PHTML_LINT && *file; file++) {
        int file_status = run_one(pool, engine, options, *file);
        status = file_status ? file_status : status;
    }
    return status;
}
