/* check.h: `phtml check`, which tells before a move what in a folder would not run. */
#pragma once
#include "../cli.h"
#include "phtml/survey.h"
#include <apr_hash.h>

typedef struct Script {
    const char *path;
    const char *dialect;     /* the one that it would get */
    bool has_short_tags;     /* as it would get them */
    bool chooses_short_tags; /* in an .htaccess, without which php5 has them whatever php.ini says */
    bool may_be_plain;       /* its name is that of a page, which need have no code */
} Script;

/* A file that would not run as it is. */
typedef struct Fault {
    const char *path, *message;
    uint32_t line;         /* or 0 */
    const char *dialect;   /* under which it would, or NULL */
    bool needs_short_tags; /* short_open_tag is enough */
} Fault;

typedef struct Use {
    const char *path;
    uint32_t line;
    bool is_guarded; /* its file tests for the name or for its extension */
} Use;

/* A function or class that is needed, and is neither built in nor declared in the folder. */
typedef struct Gap {
    PhtmlNameKind kind;
    const char *name;
    const char *extension; /* PHP's, or NULL if the name is not known to be of one */
    const char *dialect;   /* that has it built in, or NULL */
    apr_array_header_t *uses;
    bool is_fatal; /* some use is not guarded, and it is no class that an autoloader may find elsewhere */
} Gap;

typedef struct Report {
    int script_count;
    apr_array_header_t *faults; /* by path */
    apr_array_header_t *gaps;   /* pointers, by extension and name; the fatal ones come last */
} Report;

/* scripts.c: appends the Scripts at or below `start`, whose fields they inherit, and a Fault for what cannot be read.
 */
void scripts_find(apr_array_header_t *scripts, apr_array_header_t *faults, const Script *start);

/* extensions.c: the extension of PHP's or PECL's that such a name usually comes from, or NULL. */
const char *extension_of(PhtmlNameKind kind, const char *name);

/* report.c */
void report_write_text(const Report *report);
void report_write_json(const Report *report);
int report_count_problems(const Report *report);
