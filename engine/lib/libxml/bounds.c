/* bounds.c: bounds on a document's tree, and on the text that its entities stand for.
 *
 * libxml2 before 2.11 has no bound for many references to one long entity, nor any under LIBXML_PARSEHUGE. A few bytes
 * then stand for gigabytes, which it makes with no way to interrupt it. */
#include "lib/libxml/bounds.h"
#include "site/library_memory.h"
#include <libxml/SAX2.h>

#define LEAST_ALLOWANCE (4 << 20)
#define ALLOWANCE_FOR_A_BYTE 5
#define REFERENCE_COST 20  /* so that empty entities count too */
#define DEEPEST_NESTING 64 /* of references, which also ends a loop */

/* Each step spends some of the allowance, so that bounds this work as well. */
static void spend_on(int64_t *allowance, xmlDocPtr document, const xmlEntity *entity, int depth)
{
    if (!entity || !entity->content || entity->etype == XML_INTERNAL_PREDEFINED_ENTITY)
        return;
    *allowance -= REFERENCE_COST + entity->length;
    if (depth == DEEPEST_NESTING)
        *allowance = -1;
    for (const char *name = (const char *)entity->content; *allowance >= 0 && (name = strchr(name, '&'));) {
        name++;
        xmlChar *text = xmlStrndup(XML_TEXT(name), (int)strcspn(name, "&;"));
        spend_on(allowance, document, xmlGetDocEntity(document, text), depth + 1);
        xmlFree(text);
    }
}

/* The parsers that the library makes for an entity's content share the first one's `_private`. */
static xmlEntityPtr admit(xmlParserCtxtPtr parser, xmlEntityPtr entity)
{
    int64_t *allowance = parser->_private;

    if (*allowance >= 0)
        spend_on(allowance, parser->myDoc, entity, 0);
    if (*allowance >= 0 && !library_memory_is_spent(xml_calling_vm()))
        return entity;
    xmlStopParser(parser);
    return NULL;
}

static xmlEntityPtr find_general(void *parser, const xmlChar *name)
{
    return admit(parser, xmlSAX2GetEntity(parser, name));
}

static xmlEntityPtr find_parameter(void *parser, const xmlChar *name)
{
    return admit(parser, xmlSAX2GetParameterEntity(parser, name));
}

/* Asked before each node but a text, which needs another between it and the next. A node takes up to fifty times its
 * source, and an element can get megabytes of attributes from the DTD. The parser then only skims the rest. */
static bool has_memory(xmlParserCtxtPtr parser)
{
    parser->disableSAX |= library_memory_is_spent(xml_calling_vm());
    return !parser->disableSAX;
}

static void start_element(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                          int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                          const xmlChar **attributes)
{
    if (has_memory(parser))
        xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces, attribute_count, defaulted_count,
                              attributes);
}

static void add_comment(void *parser, const xmlChar *text)
{
    if (has_memory(parser))
        xmlSAX2Comment(parser, text);
}

static void add_instruction(void *parser, const xmlChar *target, const xmlChar *text)
{
    if (has_memory(parser))
        xmlSAX2ProcessingInstruction(parser, target, text);
}

static void add_section(void *parser, const xmlChar *text, int length)
{
    if (has_memory(parser))
        xmlSAX2CDataBlock(parser, text, length);
}

static void add_reference(void *parser, const xmlChar *name)
{
    if (has_memory(parser))
        xmlSAX2Reference(parser, name);
}

xmlDocPtr xml_read_within_bounds(Vm *vm, const String *source, const char *base, int options)
{
    int64_t allowance = LEAST_ALLOWANCE + ALLOWANCE_FOR_A_BYTE * (int64_t)source->length;
    xmlParserCtxtPtr parser = xmlNewParserCtxt();

    if (!parser)
        return NULL;
    parser->_private = &allowance;
    parser->sax->startElementNs = start_element;
    parser->sax->comment = add_comment;
    parser->sax->processingInstruction = add_instruction;
    parser->sax->cdataBlock = add_section;
    parser->sax->reference = add_reference;
    parser->sax->getEntity = find_general;
    parser->sax->getParameterEntity = find_parameter;
    xmlDocPtr tree = xmlCtxtReadMemory(parser, source->bytes, (int)source->length, base, NULL, options);
    xmlFreeParserCtxt(parser);
    if (allowance >= 0)
        return tree;
    xmlFreeDoc(tree);
    xml_complain(vm, &(xmlError){.domain = XML_FROM_PARSER,
                                 .code = XML_ERR_ENTITY_LOOP,
                                 .level = XML_ERR_FATAL,
                                 .message = "Maximum entity amplification factor exceeded\n"});
    return NULL;
}
