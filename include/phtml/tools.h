/* tools.h: the four programs of PHP Tools 1, for a host that offers them as handlers. A page that is asked for by its
 * own URL needs none of this: the dialect `tools` is enough. */
#pragma once
#include "phtml/engine.h"

typedef enum PhtmlToolsProgram {
    PHTML_PHPL,    /* shows a page, or counts a link */
    PHTML_PHPF,    /* stores and shows form results */
    PHTML_PHPLMON, /* lists the counters */
    PHTML_PHPLVIEW /* shows a log */
} PhtmlToolsProgram;

/* The host decides who may run a program, and which file its query may read. */
typedef struct PhtmlToolsCall {
    PhtmlToolsProgram program;
    const char *folder;      /* the program's own, as an absolute path */
    const char *form_folder; /* where form results are kept, likewise */

    /* The URL path of the file that the query names. The request's `script` and `settings` are then that file's.
     * NULL if the query names none, or none that the host would show. */
    const char *file_url;
    /* Its own URL would run it. Unless its dialect is `tools`, it is then refused, so that its source stays hidden. */
    bool file_is_script;
} PhtmlToolsCall;

/* Returns the path, as the visitor wrote it, of the file that this query asks `program` to read. It is NULL if there
 * is none, or if the program refuses such a path. `query` may be NULL. */
const char *phtml_tools_named_file(apr_pool_t *pool, PhtmlToolsProgram program, const char *query);
