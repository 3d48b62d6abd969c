/* document.c: loading, saving and validating a DOMDocument. */
#include "lib/dom/dom.h"
#include "lib/libxml/locations.h"
#include "lib/standard/file/file.h"
#include "site/gateway.h"
#include <libxml/HTMLtree.h>
#include <libxml/c14n.h>
#include <libxml/relaxng.h>
#include <libxml/uri.h>
#include <libxml/xinclude.h>
#include <libxml/xmlsave.h>
#include <libxml/xmlschemas.h>

BUILTIN_CLASS(
    DOMDocument,
    "class DOMDocument extends DOMNode implements DOMParentNode { public ?DOMDocumentType $doctype;"
    " public DOMImplementation $implementation; public ?DOMElement $documentElement;"
    " public ?string $actualEncoding; public ?string $encoding; public ?string $xmlEncoding; public bool $standalone;"
    " public bool $xmlStandalone; public ?string $version; public ?string $xmlVersion;"
    " public bool $strictErrorChecking; public ?string $documentURI; public mixed $config; public bool $formatOutput;"
    " public bool $validateOnParse; public bool $resolveExternals; public bool $preserveWhiteSpace;"
    " public bool $recover; public bool $substituteEntities;" PARENT_PROPERTIES " }");

/* Takes the hold on `document`. The old one's nodes stay with the old one. */
static void replace_document(Vm *vm, Object *self, xmlNodePtr document)
{
    if (DOM_NODE(self))
        dom_inherit_options(vm, document_of(document), document_of(DOM_NODE(self)));
    dom_bind(vm, self, document);
    node_drop(vm, document);
}

METHOD(DOMDocument, __construct, "public", "string $version = \"1.0\", string $encoding = \"\"")
{
    xmlNodePtr document = document_adopt(vm, xmlNewDoc(xml_argument(&args[0])));
    document->doc->encoding = xmlStrdup(xml_filled_argument(&args[1]));
    replace_document(vm, self, document);
    return true;
}

static int parser_options(const Object *self)
{
    uint32_t options = DOM_NODE(self) ? document_of(DOM_NODE(self))->options : 0;
    return (options & DOM_VALIDATES ? XML_PARSE_DTDVALID : 0) |
           (options & DOM_RESOLVES_EXTERNALS ? XML_PARSE_DTDATTR : 0) |
           (options & DOM_DROPS_WHITE_SPACE ? XML_PARSE_NOBLANKS : 0) |
           (options & DOM_RECOVERS ? XML_PARSE_RECOVER : 0) |
           (options & DOM_SUBSTITUTES_ENTITIES ? XML_PARSE_NOENT : 0);
}

/* For a tree that has no location. It gets this one only once it is parsed, since the parser's errors name no file. */
static void locate_in_working_directory(Vm *vm, xmlDocPtr tree)
{
    const char *directory = gateway_directory(vm);
    String *base = string_format(vm, "%s/", strcmp(directory, "/") ? directory : "");

    tree->URL = xmlPathToURI(XML_TEXT(base->bytes));
    string_release(vm, base);
}

static bool load(Vm *vm, Object *self, const Value *args, bool is_location, bool is_html, Value *result)
{
    const String *given = args[0].string;
    if (!given->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (is_location && !argument_has_no_nul(vm, 1))
        return false;
    String *source = is_location ? xml_load(vm, given->bytes) : string_retain(given);
    if (!source)
        return give(result, value_bool(false));
    String *base = is_location ? xml_base_of(vm, given->bytes) : NULL;
    xmlNodePtr document =
        document_parse(vm, source, base ? base->bytes : NULL, args[1].integer | (is_html ? 0 : parser_options(self)),
                       is_html, XML_WORDING_DOM);
    if (base)
        string_release(vm, base);
    string_release(vm, source);
    if (!document)
        return give(result, value_bool(false));
    if (!is_location && !is_html)
        locate_in_working_directory(vm, document->doc);
    replace_document(vm, self, document);
    return give(result, value_bool(true));
}

#define LOADER(name, parameter, is_location, is_html) \
    METHOD(DOMDocument, name, "#[Tentative] public", "string $" parameter ", int $options = 0: bool") \
    { \
        return load(vm, self, args, is_location, is_html, result); \
    }

LOADER(load, "filename", true, false)
LOADER(loadXML, "source", false, false)
LOADER(loadHTML, "source", false, true)
LOADER(loadHTMLFile, "filename", true, true)

static bool formats(const xmlNode *node)
{
    return document_of(node)->options & DOM_FORMATS;
}

static String *xml_markup(Vm *vm, xmlNodePtr node, int64_t options)
{
    int chosen = (int)(options & (XML_SAVE_NO_DECL | XML_SAVE_NO_EMPTY)) | (formats(node) ? XML_SAVE_FORMAT : 0);
    return node_serialize(vm, node, node_is_document(node) ? node->doc->encoding : XML_TEXT("UTF-8"),
                          chosen | XML_SAVE_AS_XML);
}

static xmlChar *dump_html(xmlNodePtr node, int *length)
{
    xmlChar *bytes = NULL;
    if (node_is_document(node)) {
        htmlDocDumpMemoryFormat(node->doc, &bytes, length, formats(node));
        return bytes;
    }
    xmlOutputBufferPtr output = xmlAllocOutputBuffer(NULL);
    if (!output)
        return NULL;
    bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
    for (xmlNodePtr part = is_fragment ? node->children : node; part; part = is_fragment ? part->next : NULL)
        htmlNodeDumpFormatOutput(output, node->doc, part, NULL, formats(node));
    *length = (int)xmlOutputBufferGetSize(output);
    bytes = xmlStrndup(xmlOutputBufferGetContent(output), *length);
    xmlOutputBufferClose(output);
    return bytes;
}

static String *html_markup(Vm *vm, xmlNodePtr node)
{
    int length;
    xmlChar *bytes = XML_CALL(vm, dump_html(node, &length));
    String *markup = bytes ? xml_take_bytes(vm, bytes, length) : NULL;
    xml_report(vm, XML_WORDING_DOM);
    return markup;
}

/* Takes `markup`, which may be NULL. */
static bool give_saved(Vm *vm, const String *path, String *markup, Value *result)
{
    if (!path->length)
        throw_argument_value(vm, 1, "must not be empty");
    give_count_or_false(result,
                        markup && path->length && argument_has_no_nul(vm, 1) ? xml_save(vm, path->bytes, markup) : -1);
    if (markup)
        string_release(vm, markup);
    return !vm->exception;
}

/* The node that is to be saved, or NULL after a complaint. */
static xmlNodePtr chosen_node(Vm *vm, xmlNodePtr document, const Value *given, Value *result)
{
    xmlNodePtr node = value_is_null(given) ? document : dom_fetch(vm, given->object);
    if (!node || node->doc == document->doc)
        return node;
    dom_fail(vm, document, DOM_WRONG_DOCUMENT, result);
    return NULL;
}

TENTATIVE_METHOD(DOMDocument, saveXML, "?DOMNode $node = null, int $options = 0: string|false")
{
    return !(node = chosen_node(vm, node, args, result)) ||
           give_string_or_false(result, xml_markup(vm, node, args[1].integer));
}

TENTATIVE_METHOD(DOMDocument, saveHTML, "?DOMNode $node = null: string|false")
{
    return !(node = chosen_node(vm, node, args, result)) || give_string_or_false(result, html_markup(vm, node));
}

TENTATIVE_METHOD(DOMDocument, save, "string $filename, int $options = 0: int|false")
{
    return give_saved(vm, args[0].string, xml_markup(vm, node, args[1].integer), result);
}

TENTATIVE_METHOD(DOMDocument, saveHTMLFile, "string $filename: int|false")
{
    return give_saved(vm, args[0].string, html_markup(vm, node), result);
}

typedef struct Canonical {
    xmlNodePtr top;
    Query query; /* which nodes count, if it has an expression; else those beneath `top` */
    int mode;
    bool with_comments;
    xmlChar *prefixes[64];
} Canonical;

static xmlChar **prefixes_of(const Canonical *canonical)
{
    return canonical->prefixes[0] ? (xmlChar **)canonical->prefixes : NULL;
}

static int is_beneath(void *top, xmlNodePtr node, xmlNodePtr parent)
{
    for (node = node && node->type != XML_NAMESPACE_DECL ? node : parent; node && node != top;)
        node = node->parent;
    return node != NULL;
}

/* libxml2 walks the whole document, whatever part of it counts. So `node` and each of its ancestors are made to seem
 * only children meanwhile. The walk runs no PHP code, and does not look back along siblings. */
static int write_canonical_subtree(const Canonical *canonical, xmlNodePtr node, xmlOutputBufferPtr output)
{
    if (!node->parent || node->type == XML_ATTRIBUTE_NODE)
        return xmlC14NExecute(node->doc, is_beneath, canonical->top, canonical->mode, prefixes_of(canonical),
                              canonical->with_comments, output);
    xmlNodePtr first = node->parent->children, next = node->next;
    node->parent->children = node;
    node->next = NULL;
    int count = write_canonical_subtree(canonical, node->parent, output);
    node->parent->children = first;
    node->next = next;
    return count;
}

static xmlChar *canonicalize(Vm *vm, Canonical *canonical)
{
    xmlXPathObjectPtr found =
        canonical->query.expression ? query_evaluate(vm, canonical->top, &canonical->query) : NULL;
    xmlOutputBufferPtr output = xmlAllocOutputBuffer(NULL);
    int count = -1;
    if (!canonical->query.expression)
        count = write_canonical_subtree(canonical, canonical->top, output);
    else if (found && found->type == XPATH_NODESET && found->nodesetval)
        count = xmlC14NDocSaveTo(canonical->top->doc, found->nodesetval, canonical->mode, prefixes_of(canonical),
                                 canonical->with_comments, output);
    xmlChar *bytes =
        count < 0 ? NULL : xmlStrndup(xmlOutputBufferGetContent(output), (int)xmlOutputBufferGetSize(output));
    xmlOutputBufferClose(output);
    xmlXPathFreeObject(found);
    return bytes;
}

static String *canonical_markup(Vm *vm, xmlNodePtr node, const Value *args)
{
    Canonical canonical = {.top = node,
                           .mode = value_is_true(&args[0]) ? XML_C14N_EXCLUSIVE_1_0 : XML_C14N_1_0,
                           .with_comments = value_is_true(&args[1])};
    if (value_is_array(&args[2])) {
        const Value *query = array_find_text(args[2].array, "query"),
                    *known = array_find_text(args[2].array, "namespaces");
        if (!query || !value_is_string(query)) {
            throw_argument_value(vm, 3, "must have a \"query\" key");
            return NULL;
        }
        canonical.query =
            (Query){query->string->bytes, .namespaces = known && value_is_array(known) ? known->array : NULL};
    }
    size_t count = 0;
    ARRAY_FOREACH (value_is_array(&args[3]) && value_is_true(&args[0]) ? args[3].array : array_empty(), entry)
        if (value_is_string(entry.value) && count + 1 < COUNT_OF(canonical.prefixes))
            canonical.prefixes[count++] = (xmlChar *)entry.value->string->bytes;
    xmlChar *bytes = XML_CALL(vm, canonicalize(vm, &canonical));
    String *markup = bytes ? xml_take_text(vm, bytes) : NULL;
    xml_report(vm, XML_WORDING_DOM);
    return markup;
}

#define CANONICAL_PARAMETERS \
    "bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null"

TENTATIVE_METHOD(DOMNode, C14N, CANONICAL_PARAMETERS ": string|false")
{
    return give_string_or_false(result, canonical_markup(vm, node, args));
}

TENTATIVE_METHOD(DOMNode, C14NFile, "string $uri, " CANONICAL_PARAMETERS ": int|false")
{
    return give_saved(vm, args[0].string, canonical_markup(vm, node, args + 1), result);
}

/* These load files, and so may run PHP code. Each works on a copy that no script can reach meanwhile. */
typedef int Check(xmlDocPtr tree, const Value *args, bool is_location);

static int check_by_dtd(xmlDocPtr tree, UNUSED const Value *args, UNUSED bool is_location)
{
    xmlValidCtxtPtr context = xmlNewValidCtxt();
    int is_valid = context && xmlValidateDocument(context, tree);
    xmlFreeValidCtxt(context);
    return is_valid;
}

static int check_by_schema(xmlDocPtr tree, const Value *args, bool is_location)
{
    const String *given = args[0].string;
    xmlSchemaParserCtxtPtr parser = is_location ? xmlSchemaNewParserCtxt(given->bytes)
                                                : xmlSchemaNewMemParserCtxt(given->bytes, (int)given->length);
    xmlSchemaPtr schema = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    xmlSchemaValidCtxtPtr context = schema ? xmlSchemaNewValidCtxt(schema) : NULL;
    xmlSchemaSetValidOptions(context, (int)(args[1].integer & XML_SCHEMA_VAL_VC_I_CREATE));
    int outcome = context ? xmlSchemaValidateDoc(context, tree) == 0 : -1;
    xmlSchemaFreeValidCtxt(context);
    xmlSchemaFree(schema);
    return outcome;
}

static int check_by_grammar(xmlDocPtr tree, const Value *args, bool is_location)
{
    const String *given = args[0].string;
    xmlRelaxNGParserCtxtPtr parser = is_location ? xmlRelaxNGNewParserCtxt(given->bytes)
                                                 : xmlRelaxNGNewMemParserCtxt(given->bytes, (int)given->length);
    xmlRelaxNGPtr grammar = xmlRelaxNGParse(parser);
    xmlRelaxNGFreeParserCtxt(parser);
    xmlRelaxNGValidCtxtPtr context = grammar ? xmlRelaxNGNewValidCtxt(grammar) : NULL;
    int outcome = context ? xmlRelaxNGValidateDoc(context, tree) == 0 : -1;
    xmlRelaxNGFreeValidCtxt(context);
    xmlRelaxNGFree(grammar);
    return outcome;
}

static int include_all(xmlDocPtr tree, const Value *args, UNUSED bool is_location)
{
    return xmlXIncludeProcessFlags(tree, xml_parser_options(args[0].integer) | XML_PARSE_NOXINCNODE);
}

/* With `keeps_copy`, what the check made of the copy becomes the document. */
static int run_on_copy(Vm *vm, Object *self, Check *check, const Value *args, bool is_location, bool keeps_copy)
{
    xmlNodePtr copy = document_adopt(vm, xmlCopyDoc(DOM_NODE(self)->doc, 1));
    int outcome = XML_CALL(vm, check(copy->doc, args, is_location));
    xml_report(vm, XML_WORDING_DOM);
    if (keeps_copy && outcome > 0 && node_fits(NULL, copy))
        replace_document(vm, self, copy);
    else
        node_drop(vm, copy);
    return outcome;
}

static bool give_validity(Vm *vm, Object *self, Check *check, const Value *args, bool is_location, Value *result)
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    bool adds_defaults = check == check_by_schema && args[1].integer & XML_SCHEMA_VAL_VC_I_CREATE;
    int outcome = run_on_copy(vm, self, check, args, is_location, adds_defaults);
    *result = value_bool(outcome > 0);
    return outcome >= 0 || builtin_warning(vm, "Invalid %s", check == check_by_schema ? "Schema" : "RelaxNG");
}

#define VALIDATOR(name, parameters, check, is_location) \
    TENTATIVE_METHOD(DOMDocument, name, parameters ": bool") \
    { \
        return give_validity(vm, self, check, args, is_location, result); \
    }

VALIDATOR(schemaValidate, "string $filename, int $flags = 0", check_by_schema, true)
VALIDATOR(schemaValidateSource, "string $source, int $flags = 0", check_by_schema, false)
VALIDATOR(relaxNGValidate, "string $filename", check_by_grammar, true)
VALIDATOR(relaxNGValidateSource, "string $source", check_by_grammar, false)

TENTATIVE_METHOD(DOMDocument, validate, ": bool")
{
    return give(result, value_bool(run_on_copy(vm, self, check_by_dtd, args, false, false)));
}

TENTATIVE_METHOD(DOMDocument, xinclude, "int $options = 0: int|false")
{
    int count = run_on_copy(vm, self, include_all, args, false, true);
    return give(result, count ? value_int(count) : value_bool(false));
}
