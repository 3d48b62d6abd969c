/* library.h: calling libxml2 for a request. Other threads, and perhaps other modules, use it too. */
#pragma once
#include "lib/builtin.h"
#include <libxml/parser.h>
#include <limits.h>

#define XML_TEXT(text) ((const xmlChar *)(text))

typedef struct XmlHandlers {
    xmlStructuredErrorFunc error_handler;
    void *error_context;
    xmlGenericErrorFunc generic_handler;
    void *generic_context;
} XmlHandlers;

/* Between these two, what the library reports is kept for xml_report(), and what it loads goes through the script's
 * streams. Nothing between them may allocate from the heap or run PHP code, except through xml_call_back(). */
typedef struct XmlCall {
    Vm *vm;
    struct XmlCall *outer;
    XmlHandlers outer_handlers;
} XmlCall;

void xml_enter(Vm *vm, XmlCall *call);
void xml_leave(XmlCall *call);

/* Evaluates an expression between the two. */
#define XML_CALL(vm, expression) \
    ({ \
        XmlCall library_call; \
        xml_enter(vm, &library_call); \
        __auto_type library_outcome = (expression); \
        xml_leave(&library_call); \
        library_outcome; \
    })

/* The Vm whose XML_CALL this thread is in, or NULL. */
Vm *xml_calling_vm(void);

/* For a callback of the library's: runs `step`, and returns false if it threw. So it does after a fatal error, or once
 * memory is spent, and then xml_report() ends the request. */
bool xml_call_back(Vm *vm, void (*step)(Vm *vm, void *data), void *data);

/* How PHP words the library's errors as warnings. */
typedef enum XmlWording {
    XML_WORDING_DOM,    /* "message in Entity, line: 1" */
    XML_WORDING_SOURCE, /* "Entity: line 1: parser error : message", and then the line of source */
    XML_WORDING_NONE,   /* they go only to libxml_get_errors() */
} XmlWording;

/* Keeps a copy of the error as if the library had reported it. */
void xml_complain(Vm *vm, xmlError *error);

/* Passes on what was kept. Call it once what the library made has an owner. */
void xml_report(Vm *vm, XmlWording wording);

/* Returns the text as an owned string, and frees it. NULL gives an empty one. */
String *xml_take_bytes(Vm *vm, xmlChar *text, size_t length);

static inline String *xml_take_text(Vm *vm, xmlChar *text)
{
    return xml_take_bytes(vm, text, text ? strlen((const char *)text) : 0);
}

/* An owned string value, or null for NULL. */
static inline Value xml_text_or_null(Vm *vm, const xmlChar *text)
{
    return text ? value_text(vm, (const char *)text) : value_null();
}

static inline Value xml_text_or_empty(Vm *vm, const xmlChar *text)
{
    return value_text(vm, text ? (const char *)text : "");
}

/* The text of a `?string` argument, or NULL. The second also gives NULL for an empty one. */
static inline const xmlChar *xml_argument(const Value *argument)
{
    return value_is_string(argument) ? XML_TEXT(argument->string->bytes) : NULL;
}

static inline const xmlChar *xml_filled_argument(const Value *argument)
{
    return value_is_string(argument) && argument->string->length ? XML_TEXT(argument->string->bytes) : NULL;
}

/* The options that a script may give the parser. Without a dictionary, each node owns its names, and so can change
 * documents. SAX1, for which PHP has no constant, would replace the callbacks that bound a tree. */
static inline int xml_parser_options(int64_t given)
{
    return ((int)given & ~(XML_PARSE_COMPACT | XML_PARSE_SAX1)) | XML_PARSE_NODICT;
}
