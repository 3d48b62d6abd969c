/* survey.h: what a source file needs and offers, found by compiling it. None of its code runs. */
#pragma once
#include "phtml/settings.h"
#include <apr_tables.h>

typedef enum PhtmlNameKind {
    PHTML_FUNCTION,
    PHTML_CLASS, /* or an interface, a trait or an enum */
    PHTML_EXTENSION
} PhtmlNameKind;

typedef enum PhtmlRole {
    PHTML_DECLARES,
    PHTML_NEEDS, /* it is called, instantiated, extended or the like; a type or an `instanceof` needs nothing */
    PHTML_TESTS  /* function_exists() or one of its kin asks for it */
} PhtmlRole;

typedef struct PhtmlMention {
    PhtmlNameKind kind;
    PhtmlRole role;
    const char *name;     /* with its namespace, and no leading backslash */
    const char *fallback; /* the global function that is called if `name` does not exist, or NULL */
    uint32_t line;
} PhtmlMention;

typedef struct PhtmlSurvey {
    const char *error; /* why it does not compile, or NULL; after an error nothing else is filled in */
    uint32_t error_line;
    size_t code_size; /* a measure of how much of it is code in this dialect: 0 if all is text to be sent as it is */
    /* Pointers to PhtmlMention, in the order of the source. Those that need a built-in are left out. */
    const apr_array_header_t *mentions;
} PhtmlSurvey;

/* Compiles `source` in the dialect that `settings`, which may be NULL, choose. The result lives in `pool`. */
const PhtmlSurvey *phtml_survey(PhtmlEngine *engine, apr_pool_t *pool, const PhtmlSettings *settings,
                                const char *source, size_t length);
