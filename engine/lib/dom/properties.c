/* properties.c: the properties of nodes, which are computed from the tree. A class's declaration says which it has. */
#include "lib/dom/dom.h"
#include <libxml/entities.h>
#include <libxml/xmlsave.h>

#define GETTER(name) static Value get_##name(UNUSED Vm *vm, UNUSED xmlNodePtr node)
#define SETTER(name) static void set_##name(UNUSED Vm *vm, xmlNodePtr node, const String *text)

static bool has_name_space(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE;
}

GETTER(name)
{
    const char *fixed = node->type == XML_TEXT_NODE            ? "#text"
                        : node->type == XML_CDATA_SECTION_NODE ? "#cdata-section"
                        : node->type == XML_COMMENT_NODE       ? "#comment"
                        : node->type == XML_DOCUMENT_FRAG_NODE ? "#document-fragment"
                        : node_is_document(node)               ? "#document"
                                                               : NULL;
    return has_name_space(node) ? value_string(dom_qualified_name(vm, node))
                                : xml_text_or_empty(vm, fixed ? XML_TEXT(fixed) : node->name);
}

GETTER(own_name)
{
    return xml_text_or_empty(vm, node->name);
}

GETTER(text)
{
    return node_text(vm, node);
}

GETTER(value)
{
    bool has_value =
        node->type <= XML_CDATA_SECTION_NODE || node->type == XML_PI_NODE || node->type == XML_COMMENT_NODE;
    return has_value ? get_text(vm, node) : value_null();
}

SETTER(text)
{
    node_set_text(vm, node, text, false);
}

SETTER(value)
{
    if (node->type != XML_DOCUMENT_FRAG_NODE)
        node_set_text(vm, node, text, true);
}

GETTER(type)
{
    return value_int(node->type == XML_DTD_NODE ? XML_DOCUMENT_TYPE_NODE : node->type);
}

GETTER(parent)
{
    return dom_wrap(vm, node->parent);
}

GETTER(parent_element)
{
    return dom_wrap(vm, node->parent && node->parent->type == XML_ELEMENT_NODE ? node->parent : NULL);
}

GETTER(children)
{
    return dom_live_list(vm, node, LIST_CHILDREN, NULL, NULL);
}

GETTER(first_child)
{
    return dom_wrap(vm, dom_first_child(node));
}

GETTER(last_child)
{
    return dom_wrap(vm, dom_first_child(node) ? node->last : NULL);
}

GETTER(previous)
{
    return dom_wrap(vm, node->prev);
}

GETTER(next)
{
    return dom_wrap(vm, node->next);
}

GETTER(first_element)
{
    return dom_wrap(vm, xmlFirstElementChild(node));
}

GETTER(last_element)
{
    return dom_wrap(vm, xmlLastElementChild(node));
}

GETTER(element_count)
{
    return value_int((int64_t)xmlChildElementCount(node));
}

GETTER(previous_element)
{
    return dom_wrap(vm, xmlPreviousElementSibling(node));
}

GETTER(next_element)
{
    return dom_wrap(vm, xmlNextElementSibling(node));
}

GETTER(attributes)
{
    return node->type == XML_ELEMENT_NODE ? dom_live_list(vm, node, LIST_ATTRIBUTES, NULL, NULL) : value_null();
}

GETTER(is_connected)
{
    while (node->parent)
        node = node->parent;
    return value_bool(node_is_document(node));
}

GETTER(document)
{
    return dom_wrap(vm, node_is_document(node) || document_of(node)->is_stand_in ? NULL : node->doc);
}

GETTER(uri)
{
    return xml_text_or_null(vm, has_name_space(node) && node->ns ? node->ns->href : NULL);
}

GETTER(prefix)
{
    return xml_text_or_empty(vm, has_name_space(node) && node->ns ? node->ns->prefix : NULL);
}

SETTER(prefix)
{
    if (!has_name_space(node) || !node->ns)
        return;
    node->ns = document_namespace(document_of(node), node->ns->href, text->length ? XML_TEXT(text->bytes) : NULL);
    node_settle_namespaces(node);
}

GETTER(local_name)
{
    return xml_text_or_null(vm, has_name_space(node) ? node->name : NULL);
}

GETTER(base)
{
    xmlChar *base = xmlNodeGetBase(node->doc, node);
    return base ? value_string(xml_take_text(vm, base)) : value_null();
}

GETTER(length)
{
    return value_int(node->content ? xmlUTF8Strlen(node->content) : 0);
}

static bool is_text(const xmlNode *node)
{
    return node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}

GETTER(whole_text)
{
    while (is_text(node->prev))
        node = node->prev;
    Buffer text = buffer_new(vm);
    for (; is_text(node); node = node->next)
        buffer_append_text(&text, node->content ? (const char *)node->content : "");
    return value_string(buffer_finish(&text));
}

#define REFLECTED_ATTRIBUTE(name) \
    GETTER(name) \
    { \
        xmlNodePtr attribute = dom_find_attribute(node, #name); \
        return attribute ? get_text(vm, attribute) : value_string(string_empty()); \
    } \
    SETTER(name) \
    { \
        dom_set_attribute(vm, node, #name, text); \
    }

REFLECTED_ATTRIBUTE(class)
REFLECTED_ATTRIBUTE(id)

GETTER(true)
{
    return value_bool(true);
}

GETTER(null)
{
    return value_null();
}

GETTER(doctype)
{
    return dom_wrap(vm, node->doc->intSubset);
}

GETTER(implementation)
{
    return value_object(object_new(vm, CLASS(DOMImplementation)));
}

static void replace_field(const xmlChar **field, const String *text)
{
    xmlFree((xmlChar *)*field);
    *field = xmlStrdup(XML_TEXT(text->bytes));
}

GETTER(encoding)
{
    return xml_text_or_null(vm, node->doc->encoding);
}

SETTER(encoding)
{
    xmlCharEncodingHandlerPtr handler = xmlFindCharEncodingHandler(text->bytes);
    xmlCharEncCloseFunc(handler);
    if (handler)
        replace_field(&node->doc->encoding, text);
    else
        throw_value_error(vm, "Invalid document encoding");
}

GETTER(version)
{
    return xml_text_or_null(vm, node->doc->version);
}

SETTER(version)
{
    replace_field(&node->doc->version, text);
}

GETTER(location)
{
    return xml_text_or_null(vm, node->doc->URL);
}

SETTER(location)
{
    replace_field(&node->doc->URL, text);
}

GETTER(standalone)
{
    return value_bool(node->doc->standalone > 0);
}

SETTER(standalone)
{
    node->doc->standalone = text->length && !string_is(text, "0");
}

GETTER(public_id)
{
    return node->type == XML_DTD_NODE ? xml_text_or_empty(vm, ((xmlDtdPtr)node)->ExternalID)
                                      : xml_text_or_null(vm, ((xmlEntityPtr)node)->ExternalID);
}

GETTER(system_id)
{
    return node->type == XML_DTD_NODE ? xml_text_or_empty(vm, ((xmlDtdPtr)node)->SystemID)
                                      : xml_text_or_null(vm, ((xmlEntityPtr)node)->SystemID);
}

GETTER(entities)
{
    Array *entities = array_new(vm, 0);
    for (xmlNodePtr declaration = node->children; declaration; declaration = declaration->next)
        if (declaration->type == XML_ENTITY_DECL && ((xmlEntityPtr)declaration)->etype < XML_INTERNAL_PARAMETER_ENTITY)
            array_push(vm, entities, dom_wrap(vm, declaration));
    return dom_fixed_list(vm, CLASS(DOMNamedNodeMap), entities);
}

GETTER(subset)
{
    Buffer text = buffer_new(vm);
    for (xmlNodePtr declaration = node->children; declaration; declaration = declaration->next) {
        String *markup = node_serialize(vm, declaration, XML_TEXT("UTF-8"), XML_SAVE_AS_XML);
        if (markup) {
            buffer_append_string(&text, markup);
            string_release(vm, markup);
        }
    }
    return node->children ? value_string(buffer_finish(&text)) : value_null();
}

typedef struct Accessor {
    const char *name;
    Value (*get)(Vm *vm, xmlNodePtr node); /* NULL for one of a document's options */
    void (*set)(Vm *vm, xmlNodePtr node, const String *text);
    DomOption option;
    bool is_inverse;
} Accessor;

#define READABLE(name, what) \
    { \
        name, .get = get_##what \
    }
#define WRITABLE(name, what) \
    { \
        name, .get = get_##what, .set = set_##what \
    }

/* The commonest come first. */
static const Accessor accessors[] = {
    READABLE("nodeType", type),
    READABLE("nodeName", name),
    WRITABLE("nodeValue", value),
    READABLE("nextSibling", next),
    READABLE("firstChild", first_child),
    READABLE("parentNode", parent),
    READABLE("childNodes", children),
    READABLE("tagName", name),
    WRITABLE("textContent", text),
    READABLE("attributes", attributes),
    READABLE("name", own_name),
    WRITABLE("value", value),
    WRITABLE("data", text),
    READABLE("lastChild", last_child),
    READABLE("previousSibling", previous),
    READABLE("ownerDocument", document),
    READABLE("documentElement", first_element),
    READABLE("localName", local_name),
    READABLE("namespaceURI", uri),
    WRITABLE("prefix", prefix),
    READABLE("parentElement", parent_element),
    READABLE("ownerElement", parent),
    READABLE("firstElementChild", first_element),
    READABLE("lastElementChild", last_element),
    READABLE("childElementCount", element_count),
    READABLE("previousElementSibling", previous_element),
    READABLE("nextElementSibling", next_element),
    READABLE("isConnected", is_connected),
    READABLE("baseURI", base),
    READABLE("length", length),
    READABLE("wholeText", whole_text),
    WRITABLE("className", class),
    WRITABLE("id", id),
    READABLE("target", own_name),
    READABLE("specified", true),
    READABLE("schemaTypeInfo", null),
    READABLE("doctype", doctype),
    READABLE("implementation", implementation),
    WRITABLE("encoding", encoding),
    READABLE("xmlEncoding", encoding),
    READABLE("actualEncoding", encoding),
    READABLE("config", null),
    WRITABLE("version", version),
    WRITABLE("xmlVersion", version),
    WRITABLE("standalone", standalone),
    WRITABLE("xmlStandalone", standalone),
    WRITABLE("documentURI", location),
    READABLE("publicId", public_id),
    READABLE("systemId", system_id),
    READABLE("entities", entities),
    READABLE("internalSubset", subset),
    {"formatOutput", .option = DOM_FORMATS},
    {"validateOnParse", .option = DOM_VALIDATES},
    {"resolveExternals", .option = DOM_RESOLVES_EXTERNALS},
    {"preserveWhiteSpace", .option = DOM_DROPS_WHITE_SPACE, .is_inverse = true},
    {"recover", .option = DOM_RECOVERS},
    {"substituteEntities", .option = DOM_SUBSTITUTES_ENTITIES},
    {"strictErrorChecking", .option = DOM_IS_LENIENT, .is_inverse = true},
};

static bool get(Vm *vm, Object *object, const void *row, Value *result)
{
    const Accessor *accessor = row;
    xmlNodePtr node = DOM_NODE(object);

    if (!node)
        return dom_fail(vm, NULL, DOM_INVALID_STATE, NULL);
    return give(result, accessor->get
                            ? accessor->get(vm, node)
                            : value_bool(!!(document_of(node)->options & accessor->option) != accessor->is_inverse));
}

static bool set(Vm *vm, Object *object, const void *row, Value *value)
{
    const Accessor *accessor = row;
    if (accessor->get && !accessor->set)
        return getters_refuse_change(vm, object, row, value);
    String *text = value_to_string(vm, value);
    if (!text)
        return false;
    xmlNodePtr node = DOM_NODE(object);
    if (!node)
        dom_fail(vm, NULL, DOM_INVALID_STATE, NULL);
    else if (accessor->set)
        accessor->set(vm, node, text);
    else if ((text->length && !string_is(text, "0")) != accessor->is_inverse)
        document_of(node)->options |= accessor->option;
    else
        document_of(node)->options &= ~accessor->option;
    string_release(vm, text);
    return !vm->exception;
}

const Getters dom_node_getters = {
    {VIRTUAL_GETTER_HANDLERS, .free = dom_free_node, .clone = dom_clone_node},
    GETTER_ROWS(accessors),
    .get = get,
    .set = set,
};
