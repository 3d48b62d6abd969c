/* rules.h: nginx's `set` and `rewrite` lines, as PhtmlSet and PhtmlRewrite.
 *
 * rules_config.c compiles them while the configuration is read, and they never change afterwards. rules_run.c applies
 * them to a request, with memory from its pool alone. rules_variables.c has what the request itself provides. */
#pragma once
#include "module.h"
#include <apr_hash.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Returns the value, or NULL for none. `suffix` is the rest of a name such as `arg_page`. */
typedef const char *VariableReader(request_rec *request, const char *suffix);

/* There is one for each name in the whole configuration, whatever its case. */
typedef struct Variable {
    const char *name; /* in lowercase */
    int slot;
    VariableReader *read; /* for as long as no line has set it; or NULL */
    const char *suffix;
    bool is_assigned;      /* by some line, or by a named capture */
    const char *first_use; /* "file:line" */
} Variable;

typedef enum PartKind {
    PART_TEXT,
    PART_CAPTURE,
    PART_VARIABLE,
    PART_QUERY_MARK /* the first "?" of a replacement */
} PartKind;

typedef struct Part {
    PartKind kind;
    union {
        const char *text;
        uint32_t capture;
        const Variable *variable;
    };
} Part;

typedef struct NamedCapture {
    uint32_t number;
    const Variable *variable;
} NamedCapture;

typedef struct Rule {
    const char *place;         /* "file:line" */
    apr_array_header_t *parts; /* of the value or the replacement */

    /* PhtmlSet */
    const Variable *target;
    const char *exported_name; /* in the environment; NULL if Apache has its own use for the name */
    bool sets_query;           /* $args */

    /* PhtmlRewrite */
    const pcre2_code *pattern;
    apr_array_header_t *named_captures;
    int redirect_status; /* 0 for a rewrite within the server */
    bool ends_round, is_break;
    bool has_query, drops_old_query;
} Rule;

/* The lines of the main server, or a virtual host's own. */
typedef struct Rules {
    apr_array_header_t *lines;
    apr_hash_t *variables; /* the whole configuration's, by name in lowercase */
} Rules;

/* Returns the reader for a name in lowercase, or NULL. `*suffix` is NULL unless the name is one of a family. */
VariableReader *rules_find_reader(const char *name, const char **suffix);
