/* visit.h: what PHP Tools knows of a request: the query's words, the posted fields and the visitor.
 * All text here is the visitor's own, unescaped, and lasts for the request. */
#pragma once
#include "lib/tools/counter.h"
#include "phtml/tools.h"
#include "value/array.h"

#define TOOLS_VERSION "1.0.8"

typedef struct Field {
    const char *name, *value;
} Field;

typedef struct Visit {
    const PhtmlToolsCall *call; /* NULL for a page that was asked for by its own URL */
    const char *const *words;
    size_t word_count;

    /* In the order posted. There are none unless one has a value. */
    Field *fields;
    size_t field_count;
    Array *first_fields; /* the position of the first of each name, by that name in lowercase */

    const char *address; /* or NULL */

    /* For the macros. */
    const char *page_name;
    int64_t modified_time;
    Counts counts;
    bool has_refused_command;
} Visit;

Visit *visit_of(Vm *vm);

/* Reads the query and the posted form. Returns false if the form passes a limit or broke off, with that as the answer.
 */
bool visit_begin(Vm *vm);

/* Returns the word at `index`, or "" if there is none. */
const char *visit_word(Vm *vm, size_t index);

/* Returns the value of the first field of that name, in any case, or NULL. */
const char *visit_field(Vm *vm, const char *name, size_t length);

/* The same, but NULL for an empty field too. */
const char *visit_filled_field(Vm *vm, const char *name);

/* Takes the address from `word`, or else from the field `email`. */
void visit_set_address(Vm *vm, const char *word);

/* Returns a CGI variable, or `otherwise` if it is unset or empty. */
const char *visit_variable(Vm *vm, const char *name, const char *otherwise);

/* These have the original's words for what is missing. */
const char *visit_host(Vm *vm);
const char *visit_browser(Vm *vm);
const char *visit_referrer(Vm *vm);

/* Returns the time in the site's zone, as date() formats it. */
const char *visit_format_time(Vm *vm, int64_t timestamp, const char *format);
