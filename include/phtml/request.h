/* request.h: running one script for a host, which is a web server or the command line. */
#pragma once
#include "phtml/engine.h"
#include "phtml/settings.h"
#include <apr_file_info.h>
#include <apr_tables.h>
#include <apr_time.h>

typedef struct PhtmlHeader {
    const char *name, *value;
} PhtmlHeader;

/* Valid only during the call that receives it. */
typedef struct PhtmlResponse {
    int status;
    const char *reason; /* NULL unless the script wrote its own status line */
    const PhtmlHeader *headers;
    size_t header_count;
} PhtmlResponse;

/* What the engine wants done with a piece of the body. */
typedef enum PhtmlDelivery {
    PHTML_MORE,      /* may wait for the next piece */
    PHTML_FLUSH,     /* should reach the client now */
    PHTML_LAST,      /* ends the response */
    PHTML_EARLY_LAST /* ends the response while the script goes on, so the client must have all of it now */
} PhtmlDelivery;

/* One level of a running script. Valid only during the call that receives it. */
typedef struct PhtmlCall {
    const char *class_name; /* or NULL */
    const char *function;   /* NULL for a file's top level */
    const char *file;       /* NULL for a built-in */
    uint32_t line;
} PhtmlCall;

/* The host's side of a request. Each function gets the request's `context`, is called on the thread that called
 * phtml_run(), and always returns to the engine normally. */
typedef struct PhtmlHost {
    /* Stores up to `size` bytes of the request's body and returns their count: 0 at its end, -1 if it broke off.
     * NULL if requests have no body. */
    apr_ssize_t (*read_body)(void *context, char *bytes, size_t size);

    /* Called once, before the first write. NULL drops the headers. */
    void (*send_headers)(void *context, const PhtmlResponse *response);

    /* `length` may be 0. Returns false if the client is gone. NULL drops the output. */
    bool (*write)(void *context, const char *bytes, size_t length, PhtmlDelivery delivery);

    /* `priority` is one of syslog's, such as LOG_WARNING. */
    void (*log)(void *context, int priority, const char *message);

    /* Returns the entries of $_SERVER. Called only for a script that can reach them, and perhaps more than once. */
    const apr_table_t *(*variables)(void *context);

    /* Returns the request's headers as the client spelled them. NULL for the command. */
    const apr_table_t *(*headers)(void *context);

    /* Required with PHTML_APACHE, and otherwise NULL. */
    const struct PhtmlApache *apache;

    /* Required with `is_watched`. Hears where the script is, before each wait and after phtml_engine_look(). */
    void (*note_place)(void *context, const char *file, uint32_t line);

    /* Required with `slow_after`. Gets the innermost calls first, and none if the script has just ended. */
    void (*note_slowness)(void *context, const PhtmlCall *calls, size_t count);
} PhtmlHost;

typedef enum PhtmlAction {
    PHTML_RUN,
    PHTML_LINT,       /* compiles the script and says whether that worked */
    PHTML_DISASSEMBLE /* writes its bytecode as text */
} PhtmlAction;

/* Strings that do not apply are NULL. */
typedef struct PhtmlRequest {
    const PhtmlHost *host;
    void *context;
    const PhtmlSettings *settings;
    PhtmlAction action;

    /* The script's file. With `source`, only the name that messages give it. */
    const char *script;
    const char *source;
    size_t source_length;
    bool source_is_code; /* it starts as if after "<?php" */

    /* An absolute path. NULL stands for the script's folder. */
    const char *working_directory;
    const char *const *arguments; /* $argv, with NULL after the last */

    const struct PhtmlToolsCall *tools; /* NULL unless the request is for one of the programs in tools.h */

    const char *method, *query, *cookies, *authorization, *content_type;
    int64_t content_length; /* 0 if it is not known in advance */
    int status;             /* what the response has unless the script changes it; 0 for the command */
    apr_time_t start_time;

    /* The name under which a confined site keeps its sessions and caches. NULL stands for its open_basedir. */
    const char *site;
    /* .user.ini is read in each folder from this one down to the script's. NULL reads none. */
    const char *document_root;

    bool is_watched;
    apr_interval_time_t slow_after; /* 0 is never */

    /* What apr_stat() has said of `script` since the request arrived. It can save a system call. */
    const apr_finfo_t *script_info;
} PhtmlRequest;

typedef struct PhtmlOutcome {
    int exit_status; /* exit()'s argument, or 255 after a fatal error */
    size_t peak_memory;
} PhtmlOutcome;

/* Runs the request to its end, the PHTML_LAST write included. A host function may call it again for a subrequest. */
PhtmlOutcome phtml_run(PhtmlEngine *engine, const PhtmlRequest *request);
