/* library.c: calling libxml2 for one request at a time, and passing on its errors. */
#include "lib/libxml/library.h"
#include "lib/libxml/locations.h"
#include "lib/standard/file/file.h"
#include "site/engine.h"
#include "site/library_memory.h"
#include "value/cleanups.h"
#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <libxml/xmlsave.h>
#include <libxml/xmlschemas.h>
#include <pthread.h>
#include <stdlib.h>

EXTENSION(libxml);

CONSTANT_ENTRY(constant_version, .name = "LIBXML_VERSION", .type = TYPE_INT, .integer = LIBXML_VERSION);
CONSTANT_ENTRY(constant_dotted, .name = "LIBXML_DOTTED_VERSION", .type = TYPE_STRING, .text = LIBXML_DOTTED_VERSION);
CONSTANT_INT(LIBXML_RECOVER, XML_PARSE_RECOVER);
CONSTANT_INT(LIBXML_NOENT, XML_PARSE_NOENT);
CONSTANT_INT(LIBXML_DTDLOAD, XML_PARSE_DTDLOAD);
CONSTANT_INT(LIBXML_DTDATTR, XML_PARSE_DTDATTR);
CONSTANT_INT(LIBXML_DTDVALID, XML_PARSE_DTDVALID);
CONSTANT_INT(LIBXML_NOERROR, XML_PARSE_NOERROR);
CONSTANT_INT(LIBXML_NOWARNING, XML_PARSE_NOWARNING);
CONSTANT_INT(LIBXML_NOBLANKS, XML_PARSE_NOBLANKS);
CONSTANT_INT(LIBXML_XINCLUDE, XML_PARSE_XINCLUDE);
CONSTANT_INT(LIBXML_NSCLEAN, XML_PARSE_NSCLEAN);
CONSTANT_INT(LIBXML_NOCDATA, XML_PARSE_NOCDATA);
CONSTANT_INT(LIBXML_NONET, XML_PARSE_NONET);
CONSTANT_INT(LIBXML_PEDANTIC, XML_PARSE_PEDANTIC);
CONSTANT_INT(LIBXML_COMPACT, XML_PARSE_COMPACT);
CONSTANT_INT(LIBXML_NOXMLDECL, XML_SAVE_NO_DECL);
CONSTANT_INT(LIBXML_PARSEHUGE, XML_PARSE_HUGE);
CONSTANT_INT(LIBXML_BIGLINES, XML_PARSE_BIG_LINES);
CONSTANT_INT(LIBXML_NOEMPTYTAG, XML_SAVE_NO_EMPTY);
CONSTANT_INT(LIBXML_SCHEMA_CREATE, XML_SCHEMA_VAL_VC_I_CREATE);
CONSTANT_INT(LIBXML_HTML_NOIMPLIED, HTML_PARSE_NOIMPLIED);
CONSTANT_INT(LIBXML_HTML_NODEFDTD, HTML_PARSE_NODEFDTD);
CONSTANT_INT(LIBXML_ERR_NONE, XML_ERR_NONE);
CONSTANT_INT(LIBXML_ERR_WARNING, XML_ERR_WARNING);
CONSTANT_INT(LIBXML_ERR_ERROR, XML_ERR_ERROR);
CONSTANT_INT(LIBXML_ERR_FATAL, XML_ERR_FATAL);

CONSTANT_COMPUTED(LIBXML_LOADED_VERSION)
{
    return give(result, value_text(vm, xmlParserVersion));
}

BUILTIN_CLASS(LibXMLError, "class LibXMLError { public int $level; public int $code; public int $column;"
                           " public string $message; public string $file; public int $line; }");

enum {
    MOST_COMPLAINTS = 10000,
    EXCERPT_SIZE = 81
}; /* of one call; and of its line of source */

/* From malloc(), since it is made within the library's frames. */
typedef struct Complaint {
    xmlError error;
    bool is_from_parser, is_muted;
    char excerpt[EXCERPT_SIZE];
    int caret;
    struct Complaint *next;
} Complaint;

typedef struct Library {
    bool has_cleanup, has_met_fatal_error;
    Complaint *first, *last, *current;
    size_t complaint_count;
    xmlChar *text; /* that is being copied */
    Array *errors; /* NULL unless the script collects them */
    Value last_error;
} Library;

REQUEST_STATE(Library, library_of)

static _Thread_local XmlCall *running_call;

static void complaint_free(Complaint *complaint)
{
    if (complaint)
        xmlResetError(&complaint->error);
    free(complaint);
}

static Complaint *next_complaint(Library *library)
{
    complaint_free(library->current);
    if ((library->current = library->first)) {
        library->first = library->first->next;
        library->complaint_count--;
    }
    return library->current;
}

static apr_status_t clean_up(void *data)
{
    Library *library = data;
    while (next_complaint(library)) {
    }
    xmlFree(library->text);
    xmlResetLastError();
    return APR_SUCCESS;
}

static Library *library_in_use(Vm *vm)
{
    Library *library = library_of(vm);
    if (!library->has_cleanup)
        cleanup_add(vm, library, clean_up);
    library->has_cleanup = true;
    return library;
}

static void keep_excerpt(Complaint *complaint, const xmlParserInput *input)
{
    if (!input || !input->cur || !input->base)
        return;
    const xmlChar *start = input->cur;
    while (start > input->base && (*start == '\n' || *start == '\r'))
        start--;
    for (int count = 1; count < EXCERPT_SIZE && start > input->base && start[-1] != '\n' && start[-1] != '\r'; count++)
        start--;
    int length = 0;
    for (; length < EXCERPT_SIZE - 1 && start + length < input->end && !strchr("\r\n", start[length]); length++)
        complaint->excerpt[length] = (char)start[length];
    complaint->caret = input->cur - start < length ? (int)(input->cur - start) : length;
}

static void keep_error(void *context, xmlErrorPtr error)
{
    Library *library = context;
    Complaint *complaint = library->complaint_count < MOST_COMPLAINTS ? calloc(1, sizeof *complaint) : NULL;
    if (!complaint)
        return;
    xmlCopyError(error, &complaint->error);
    const xmlParserCtxt *parser = error->ctxt;
    complaint->is_from_parser = parser && (error->domain == XML_FROM_PARSER || error->domain == XML_FROM_NAMESPACE ||
                                           error->domain == XML_FROM_HTML);
    if (complaint->is_from_parser) {
        keep_excerpt(complaint, parser->input);
        complaint->is_muted =
            parser->options & (error->level == XML_ERR_WARNING ? XML_PARSE_NOWARNING : XML_PARSE_NOERROR);
    }
    *(library->first ? &library->last->next : &library->first) = complaint;
    library->last = complaint;
    library->complaint_count++;
}

/* What has no structure would otherwise go to the server's standard error. */
static void drop_message(UNUSED void *context, UNUSED const char *format, ...)
{
}

void xml_complain(Vm *vm, xmlError *error)
{
    keep_error(library_in_use(vm), error);
}

/* The library wants its allocator before any other call, and it can stay loaded after we are gone. */
__attribute__((constructor)) static void count_memory(void)
{
    if (xmlFree == free)
        xmlMemSetup(library_free, library_allocate, library_resize, library_copy_text);
}

__attribute__((destructor)) static void stop_counting_memory(void)
{
    if (xmlFree == library_free)
        xmlMemSetup(free, malloc, realloc, strdup);
}

static void start_library(void)
{
    xmlInitParser();
    xml_install_loader();
}

/* The library's own for this thread. Finding them takes it longer than a step of XMLReader. */
typedef struct HandlerPlaces {
    xmlStructuredErrorFunc *error_handler;
    void **error_context;
    xmlGenericErrorFunc *generic_handler;
    void **generic_context;
} HandlerPlaces;

static const HandlerPlaces *handler_places(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local HandlerPlaces places;
    if (!places.error_handler) {
        pthread_once(&once, start_library);
        places =
            (HandlerPlaces){&xmlStructuredError, &xmlStructuredErrorContext, &xmlGenericError, &xmlGenericErrorContext};
    }
    return &places;
}

/* Returns those that there were. */
static XmlHandlers swap_handlers(XmlHandlers handlers)
{
    const HandlerPlaces *places = handler_places();
    XmlHandlers former = {*places->error_handler, *places->error_context, *places->generic_handler,
                          *places->generic_context};
    *places->error_handler = handlers.error_handler;
    *places->error_context = handlers.error_context;
    *places->generic_handler = handlers.generic_handler;
    *places->generic_context = handlers.generic_context;
    return former;
}

void xml_enter(Vm *vm, XmlCall *call)
{
    *call =
        (XmlCall){vm, running_call, swap_handlers((XmlHandlers){keep_error, library_in_use(vm), drop_message, NULL})};
    running_call = call;
    vm->fiber_switch_blocks++;
}

void xml_leave(XmlCall *call)
{
    call->vm->fiber_switch_blocks--;
    running_call = call->outer;
    swap_handlers(call->outer_handlers);
}

Vm *xml_calling_vm(void)
{
    return running_call ? running_call->vm : NULL;
}

bool xml_call_back(Vm *vm, void (*step)(Vm *vm, void *data), void *data)
{
    Library *library = library_of(vm);
    if (library->has_met_fatal_error || vm->exception || library_memory_is_spent(vm))
        return false;
    library->has_met_fatal_error = !request_guard(vm, step, data);
    return !library->has_met_fatal_error && !vm->exception;
}

String *xml_take_bytes(Vm *vm, xmlChar *text, size_t length)
{
    Library *library = library_in_use(vm);
    xmlFree(library->text);
    library->text = text;
    String *copy = string_new(vm, text ? (const char *)text : "", length);
    xmlFree(text);
    library->text = NULL;
    return copy;
}

static Value error_object(Vm *vm, const xmlError *error)
{
    Object *object = object_new(vm, CLASS(LibXMLError));
    object_set(vm, object, LITERAL("level"), value_int(error->level));
    object_set(vm, object, LITERAL("code"), value_int(error->code));
    object_set(vm, object, LITERAL("column"), value_int(error->int2));
    object_set(vm, object, LITERAL("message"), xml_text_or_empty(vm, XML_TEXT(error->message)));
    object_set(vm, object, LITERAL("file"), xml_text_or_empty(vm, XML_TEXT(error->file)));
    object_set(vm, object, LITERAL("line"), value_int(error->line));
    return value_object(object);
}

/* Returns an owned list of the warnings. */
static Array *word_complaint(Vm *vm, const Complaint *complaint, XmlWording wording)
{
    const xmlError *error = &complaint->error;
    const char *message = error->message ? error->message : "", *file = error->file ? error->file : "Entity";
    const char *gravity = error->level == XML_ERR_WARNING ? "warning" : "error";
    int length = (int)length_without_line_end(message, strlen(message));
    String *first;
    if (!complaint->is_from_parser)
        first = string_format(vm, "%s%.*s", error->code == XML_IO_LOAD_ERROR ? "I/O warning : " : "", length, message);
    else if (wording == XML_WORDING_DOM)
        first = string_format(vm, "%.*s in %s, line: %d", length, message, file, error->line);
    else
        first = string_format(vm, "%s:%s%d: %s %s : %.*s", file, error->file ? "" : " line ", error->line,
                              error->domain == XML_FROM_NAMESPACE ? "namespace" : "parser", gravity, length, message);
    Array *lines = array_new(vm, 3);
    array_push(vm, lines, value_string(first));
    if (complaint->is_from_parser && wording == XML_WORDING_SOURCE) {
        array_push(vm, lines, value_text(vm, complaint->excerpt));
        array_push(vm, lines, value_string(string_format(vm, "%*s^", complaint->caret, "")));
    }
    return lines;
}

void xml_report(Vm *vm, XmlWording wording)
{
    Library *library = library_of(vm);
    if (library->has_met_fatal_error) {
        library->has_met_fatal_error = false;
        request_bail_out(vm);
    }
    vm_check_time(vm);
    for (const Complaint *complaint; (complaint = next_complaint(library));) {
        bool is_shown = !library->errors && !complaint->is_muted && wording != XML_WORDING_NONE;
        Array *lines = is_shown ? word_complaint(vm, complaint, wording) : array_empty();
        Value error = error_object(vm, &complaint->error);
        if (library->errors)
            array_push(vm, array_separate(vm, &library->errors), value_retain(&error));
        value_replace(vm, &library->last_error, error);
        ARRAY_FOREACH (lines, entry)
            if (!vm->exception)
                builtin_warning(vm, "%s", entry.value->string->bytes);
        array_release(vm, lines);
    }
}

static void replace_errors(Vm *vm, Array *errors)
{
    Array *old = library_of(vm)->errors;
    library_of(vm)->errors = errors;
    if (old)
        array_release(vm, old);
}

BUILTIN(libxml_use_internal_errors, "?bool $use_errors = null: bool")
{
    *result = value_bool(library_of(vm)->errors);
    if (!value_is_null(&args[0]) && args[0].type != result->type)
        replace_errors(vm, value_is_true(&args[0]) ? array_empty() : NULL);
    return true;
}

BUILTIN(libxml_get_last_error, ": LibXMLError|false")
{
    const Value *last = &library_of(vm)->last_error;
    return give(result, value_is_object(last) ? value_retain(last) : value_bool(false));
}

BUILTIN(libxml_get_errors, ": array")
{
    const Array *errors = library_of(vm)->errors;
    return give(result, value_array(errors ? array_retain(errors) : array_empty()));
}

BUILTIN(libxml_clear_errors, ": void")
{
    value_replace(vm, &library_of(vm)->last_error, value_null());
    replace_errors(vm, library_of(vm)->errors ? array_empty() : NULL);
    return true;
}
