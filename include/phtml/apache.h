/* apache.h: what virtual() and the apache_* functions need from the server, in terms that need no httpd header. */
#pragma once
#include <apr_tables.h>
#include <apr_time.h>
#include <stdbool.h>

typedef enum PhtmlApacheTable {
    PHTML_NOTES,
    PHTML_ENVIRONMENT,
    PHTML_FIRST_ENVIRONMENT, /* that of the request before any internal redirect */
    PHTML_RESPONSE_HEADERS
} PhtmlApacheTable;

/* A URI that the server has resolved but not yet served. Strings that do not apply are NULL. */
typedef struct PhtmlSubrequest {
    void *handle;
    int status;
    const char *request_line, *method, *content_type, *handler;
    const char *unparsed_uri, *uri, *filename, *path_info, *query;
    bool no_cache, no_local_copy;
    int64_t allowed_methods;
    apr_time_t modified_time, request_time;
} PhtmlSubrequest;

typedef struct PhtmlApache {
    const char *(*version)(void);

    /* Returns the source file's name of each loaded module in turn, such as "mod_rewrite.c", and then NULL. */
    const char *(*module)(size_t index);

    apr_table_t *(*table)(void *context, PhtmlApacheTable which);

    void (*look_up)(void *context, const char *uri, PhtmlSubrequest *subrequest);
    /* Appends the subrequest's body to the response. Returns false if its handler failed. */
    bool (*serve)(const PhtmlSubrequest *subrequest);
    void (*release)(const PhtmlSubrequest *subrequest);
} PhtmlApache;
