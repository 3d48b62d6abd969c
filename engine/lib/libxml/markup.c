/* markup.c: from text to a tree and back, and XPath. */
#include "lib/libxml/bounds.h"
#include "lib/libxml/tree.h"
#include "site/library_memory.h"
#include "value/cleanups.h"
#include <libxml/HTMLparser.h>
#include <libxml/xmlsave.h>
#include <libxml/xpathInternals.h>

enum {
    MOST_XPATH_STEPS = 200 * 1000 * 1000
}; /* the library cannot be interrupted; this takes it seconds */

/* What is left of a text to parse. */
typedef struct Unread {
    Vm *vm;
    const char *bytes;
    size_t length;
} Unread;

/* A tree can take fifty times the memory of its text, so the library gets HTML in pieces. XML would then have
 * lower limits than in PHP. */
static int supply(void *data, char *bytes, int room)
{
    Unread *unread = data;
    size_t size = unread->length < (size_t)room ? unread->length : (size_t)room;

    if (library_memory_is_spent(unread->vm))
        return -1;
    memcpy(bytes, unread->bytes, size);
    unread->bytes += size;
    unread->length -= size;
    return (int)size;
}

/* A text that declares no encoding is Latin-1, as for PHP. htmlReadIO() would take it for UTF-8. */
static xmlDocPtr read_html(Unread *unread, const char *base, int options)
{
    htmlParserCtxtPtr parser = htmlNewParserCtxt();

    if (!parser)
        return NULL;
    xmlDocPtr tree = htmlCtxtReadIO(parser, supply, NULL, unread, base, NULL, options);
    htmlFreeParserCtxt(parser);
    return tree;
}

/* The parser stops at 256 levels unless it is told not to, but counts anew in each entity. */
static bool may_be_too_deep(const xmlDoc *tree, int64_t options)
{
    return options & XML_PARSE_HUGE || tree->extSubset || (tree->intSubset && tree->intSubset->entities);
}

xmlNodePtr document_parse(Vm *vm, const String *source, const char *base, int64_t options, bool is_html,
                          XmlWording wording)
{
    if (source->length > INT_MAX)
        vm->heap.exhausted(&vm->heap, source->length);
    Unread unread = {vm, source->bytes, source->length};
    xmlDocPtr tree = XML_CALL(vm, is_html ? read_html(&unread, base, (int)options & ~HTML_PARSE_COMPACT)
                                          : xml_read_within_bounds(vm, source, base, xml_parser_options(options)));
    xmlNodePtr document = tree ? document_adopt(vm, tree) : NULL;
    xml_report(vm, wording);
    if (document && may_be_too_deep(tree, options) && !node_fits(NULL, document))
        builtin_warning(vm, "Excessive depth in document: more than %d levels", XML_DEEPEST);
    else if (!vm->exception)
        return document;
    if (document)
        node_drop(vm, document);
    return NULL;
}

static xmlChar *dump(xmlNodePtr node, const xmlChar *encoding, int options, size_t *length)
{
    xmlBufferPtr buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlSaveCtxtPtr saving = buffer ? xmlSaveToBuffer(buffer, (const char *)encoding, options) : NULL;
    bool is_saved = saving && (node_is_document(node) ? xmlSaveDoc(saving, node->doc) : xmlSaveTree(saving, node)) >= 0;
    is_saved &= xmlSaveClose(saving) >= 0;
    *length = xmlBufferLength(buffer);
    xmlChar *bytes = is_saved ? xmlBufferDetach(buffer) : NULL;
    xmlBufferFree(buffer);
    return bytes;
}

String *node_serialize(Vm *vm, xmlNodePtr node, const xmlChar *encoding, int options)
{
    size_t length;
    xmlChar *bytes = XML_CALL(vm, dump(node, encoding, options, &length));
    String *markup = bytes ? xml_take_bytes(vm, bytes, length) : NULL;
    xml_report(vm, XML_WORDING_DOM);
    return markup;
}

/* Making one costs more than most queries, as it registers every function. No query runs PHP code, so one will do. */
REQUEST_STATE(xmlXPathContextPtr, query_context)

static apr_status_t free_query_context(void *context)
{
    xmlXPathFreeContext(context);
    return APR_SUCCESS;
}

xmlXPathObjectPtr query_evaluate(Vm *vm, xmlNodePtr node, const Query *query)
{
    xmlXPathContextPtr context = *query_context(vm);
    if (!context && (context = *query_context(vm) = xmlXPathNewContext(NULL))) {
        cleanup_add(vm, context, free_query_context);
        xmlXPathContextSetCache(context, true, -1, 0); /* a query's intermediate results are then used again */
    }
    if (!context)
        return NULL;
    context->doc = node->doc;
    context->node = node;
    context->contextSize = context->proximityPosition = -1;
    context->opCount = context->depth = context->nsNr = 0;
    context->opLimit = MOST_XPATH_STEPS;
    ARRAY_FOREACH (query->namespaces ? query->namespaces : array_empty(), entry)
        if (entry.key.string && value_is_string(entry.value))
            xmlXPathRegisterNs(context, XML_TEXT(entry.key.string->bytes), XML_TEXT(entry.value->string->bytes));
    context->namespaces = query->uses_scope ? xmlGetNsList(node->doc, node) : NULL;
    while (context->namespaces && context->namespaces[context->nsNr])
        context->nsNr++;
    xmlXPathObjectPtr found = xmlXPathEval(XML_TEXT(query->expression), context);
    xmlFree(context->namespaces);
    context->namespaces = NULL;
    xmlXPathRegisteredNsCleanup(context);
    return found;
}

static apr_status_t free_found(void *found)
{
    xmlXPathFreeObject(found);
    return APR_SUCCESS;
}

static Value found_value(Vm *vm, const xmlXPathObject *found, const Query *query)
{
    if (found->type == XPATH_BOOLEAN)
        return value_bool(found->boolval);
    if (found->type == XPATH_NUMBER)
        return value_float(found->floatval);
    if (found->type == XPATH_STRING)
        return xml_text_or_empty(vm, found->stringval);
    int count = found->type == XPATH_NODESET && found->nodesetval ? found->nodesetval->nodeNr : 0;
    Array *list = array_new(vm, count);
    for (int i = 0; i < count; i++) {
        Value wrapped = query->wrap(vm, found->nodesetval->nodeTab[i], query->data);
        if (!value_is_undefined(&wrapped))
            array_push(vm, list, wrapped);
    }
    return value_array(list);
}

bool node_query(Vm *vm, xmlNodePtr node, const Query *query, Value *result)
{
    xmlXPathObjectPtr found = XML_CALL(vm, query_evaluate(vm, node, query));
    if (found) {
        /* A set's nodes must outlive it. Cleanups run newest first, so the document's comes after this one. */
        cleanup_add(vm, found, free_found);
        *result = found_value(vm, found, query);
        cleanup_run(vm, found, free_found);
    }
    xml_report(vm, XML_WORDING_DOM);
    vm_check_time(vm);
    return found != NULL;
}
