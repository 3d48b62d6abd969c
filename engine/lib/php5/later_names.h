/* later_names.h: the built-ins that PHP gained after 5.2, whose names an old site may have taken for its own. */
#pragma once
#include "value/symbols.h"

typedef enum LaterPresence {
    LATER_PRESENT,     /* 5.6 has it: it is there until the script declares its own */
    LATER_UNANNOUNCED, /* the same, but function_exists() denies it, so that a guarded declaration takes place */
    LATER_ABSENT,      /* not there, so that an autoloader is asked for the script's own */
} LaterPresence;

typedef struct LaterNames {
    SymbolKind kind;
    LaterPresence presence;
    const char *names; /* between spaces; NULL ends the table */
} LaterNames;

extern const LaterNames later_names[];
