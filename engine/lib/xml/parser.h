/* parser.h: XMLParser, which reports a document's parts to callbacks as Expat does. */
#pragma once
#include "lib/libxml/library.h"

typedef enum Handler {
    HANDLER_START,
    HANDLER_END,
    HANDLER_TEXT,
    HANDLER_INSTRUCTION,
    HANDLER_DEFAULT,
    HANDLER_UNPARSED_ENTITY,
    HANDLER_NOTATION,
    HANDLER_EXTERNAL_ENTITY,
    HANDLER_START_NAMESPACE,
    HANDLER_END_NAMESPACE,
    HANDLER_COUNT,
} Handler;

typedef struct Target {
    const char *name;
    int last_character;
} Target;

typedef struct Parser {
    Vm *vm;
    xmlParserCtxtPtr context;
    xmlEntity nothing; /* stands for an entity that is not to be expanded */
    Value handlers[HANDLER_COUNT], object;
    const Target *target;
    char separator; /* between a namespace and a name; 0 if namespaces are not processed */
    bool folds_case, skips_white, is_running, refused_entity;
    int64_t skipped_start;

    /* For xml_parse_into_struct(); NULL otherwise. */
    Array *values, *index, *open_tags;
    bool last_was_open;
} Parser;

/* Returns a push parser that reports to `parser`. Call it within an XmlCall. */
xmlParserCtxtPtr parser_context_new(Parser *parser);
