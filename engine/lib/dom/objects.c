/* objects.c: the objects that stand for nodes, and DOM's errors. */
#include "lib/dom/dom.h"

EXTENSION(dom);

#define NODE_TYPE_CONSTANT(name) CONSTANT_INT(XML_##name##_NODE, XML_##name##_NODE)
NODE_TYPE_CONSTANT(ELEMENT);
NODE_TYPE_CONSTANT(ATTRIBUTE);
NODE_TYPE_CONSTANT(TEXT);
NODE_TYPE_CONSTANT(CDATA_SECTION);
NODE_TYPE_CONSTANT(ENTITY_REF);
NODE_TYPE_CONSTANT(ENTITY);
NODE_TYPE_CONSTANT(PI);
NODE_TYPE_CONSTANT(COMMENT);
NODE_TYPE_CONSTANT(DOCUMENT);
NODE_TYPE_CONSTANT(DOCUMENT_TYPE);
NODE_TYPE_CONSTANT(DOCUMENT_FRAG);
NODE_TYPE_CONSTANT(NOTATION);
NODE_TYPE_CONSTANT(HTML_DOCUMENT);
NODE_TYPE_CONSTANT(DTD);
CONSTANT_INT(XML_ELEMENT_DECL_NODE, XML_ELEMENT_DECL);
CONSTANT_INT(XML_ATTRIBUTE_DECL_NODE, XML_ATTRIBUTE_DECL);
CONSTANT_INT(XML_ENTITY_DECL_NODE, XML_ENTITY_DECL);
CONSTANT_INT(XML_NAMESPACE_DECL_NODE, XML_NAMESPACE_DECL);
CONSTANT_INT(XML_LOCAL_NAMESPACE, XML_NAMESPACE_DECL);
CONSTANT_INT(XML_ATTRIBUTE_CDATA, XML_ATTRIBUTE_CDATA);
CONSTANT_INT(XML_ATTRIBUTE_ID, XML_ATTRIBUTE_ID);
CONSTANT_INT(XML_ATTRIBUTE_IDREF, XML_ATTRIBUTE_IDREF);
CONSTANT_INT(XML_ATTRIBUTE_IDREFS, XML_ATTRIBUTE_IDREFS);
CONSTANT_INT(XML_ATTRIBUTE_ENTITY, XML_ATTRIBUTE_ENTITIES); /* as in PHP */
CONSTANT_INT(XML_ATTRIBUTE_NMTOKEN, XML_ATTRIBUTE_NMTOKEN);
CONSTANT_INT(XML_ATTRIBUTE_NMTOKENS, XML_ATTRIBUTE_NMTOKENS);
CONSTANT_INT(XML_ATTRIBUTE_ENUMERATION, XML_ATTRIBUTE_ENUMERATION);
CONSTANT_INT(XML_ATTRIBUTE_NOTATION, XML_ATTRIBUTE_NOTATION);
CONSTANT_INT(DOM_PHP_ERR, 0);

/* One of them has no underscore after "DOM". */
#define X(error, message) \
    CONSTANT_ENTRY(constant_##error, \
                   .name = DOM_##error == DOM_STRING_SIZE ? "DOMSTRING_SIZE_ERR" : "DOM_" #error "_ERR", \
                   .type = TYPE_INT, .integer = DOM_##error);
DOM_ERRORS(X)
#undef X

BUILTIN_CLASS(DOMException, "final class DOMException extends Exception { public $code = 0; }");
BUILTIN_CLASS(DOMNameSpaceNode,
              "class DOMNameSpaceNode { public string $nodeName; public ?string $nodeValue; public int $nodeType;"
              " public string $prefix; public ?string $localName; public ?string $namespaceURI;"
              " public ?DOMDocument $ownerDocument; public ?DOMNode $parentNode; public ?DOMElement $parentElement; }",
              .flags = CLASS_NOT_SERIALIZABLE);

bool dom_fail(Vm *vm, const xmlNode *node, DomError error, Value *result)
{
#define X(name, message) message,
    static const char *const messages[] = {NULL, DOM_ERRORS(X)};
#undef X
    if (!node || !(document_of(node)->options & DOM_IS_LENIENT))
        return throw_exception(vm, CLASS(DOMException), error, "%s", messages[error]);
    return give(result, value_bool(false)) && builtin_warning(vm, "%s", messages[error]);
}

static const Class *class_for(const xmlNode *node)
{
    switch (node->type) {
    case XML_ELEMENT_NODE:
        return CLASS(DOMElement);
    case XML_ATTRIBUTE_NODE:
        return CLASS(DOMAttr);
    case XML_TEXT_NODE:
        return CLASS(DOMText);
    case XML_CDATA_SECTION_NODE:
        return CLASS(DOMCdataSection);
    case XML_ENTITY_REF_NODE:
        return CLASS(DOMEntityReference);
    case XML_ENTITY_DECL:
        return CLASS(DOMEntity);
    case XML_PI_NODE:
        return CLASS(DOMProcessingInstruction);
    case XML_COMMENT_NODE:
        return CLASS(DOMComment);
    case XML_DOCUMENT_FRAG_NODE:
        return CLASS(DOMDocumentFragment);
    case XML_DTD_NODE:
        return CLASS(DOMDocumentType);
    default:
        return node_is_document(node) ? CLASS(DOMDocument) : NULL;
    }
}

Value dom_wrap(Vm *vm, void *any)
{
    xmlNodePtr node = any;
    const NodeRecord *record = node ? node->_private : NULL;
    if (record && object_may_get_owner(record->dom))
        return value_object(object_retain(record->dom));
    const Class *class = node ? class_for(node) : NULL;
    if (!class)
        return value_null();
    const Array *replacements = document_of(node)->node_classes;
    const Class *replacement = replacements ? table_find(replacements, class->name.text) : NULL;
    /* registerNodeClass() has computed a replacement's defaults, so no PHP code runs. */
    Object *object = object_new(vm, replacement ? replacement : class);
    if (!object)
        return value_null();
    dom_bind(vm, object, node);
    return value_object(object);
}

Value dom_wrap_namespace(Vm *vm, const xmlNs *namespace, xmlNodePtr element)
{
    const char *prefix = (const char *)namespace->prefix;
    Object *object = object_new(vm, CLASS(DOMNameSpaceNode));
    object_set(vm, object, LITERAL("nodeName"),
               value_string(prefix ? string_format(vm, "xmlns:%s", prefix) : LITERAL("xmlns")));
    object_set(vm, object, LITERAL("nodeValue"), xml_text_or_empty(vm, namespace->href));
    object_set(vm, object, LITERAL("nodeType"), value_int(XML_NAMESPACE_DECL));
    object_set(vm, object, LITERAL("prefix"), xml_text_or_empty(vm, namespace->prefix));
    object_set(vm, object, LITERAL("localName"), value_text(vm, prefix ? prefix : "xmlns"));
    object_set(vm, object, LITERAL("namespaceURI"), xml_text_or_empty(vm, namespace->href));
    object_set(vm, object, LITERAL("ownerDocument"), dom_wrap(vm, element ? element->doc : NULL));
    object_set(vm, object, LITERAL("parentNode"), dom_wrap(vm, element));
    object_set(vm, object, LITERAL("parentElement"), dom_wrap(vm, element));
    return value_object(object);
}

void dom_bind(Vm *vm, Object *object, xmlNodePtr node)
{
    xmlNodePtr old = DOM_NODE(object);
    DOM_NODE(object) = node ? node_hold(vm, node) : NULL;
    if (node)
        ((NodeRecord *)node->_private)->dom = object;
    if (!old)
        return;
    NodeRecord *record = old->_private;
    if (record->dom == object && old != node)
        record->dom = NULL;
    node_drop(vm, old);
}

void dom_free_node(Vm *vm, Object *object)
{
    dom_bind(vm, object, NULL);
}

xmlNodePtr dom_node_of(const Object *object)
{
    return object->class->handlers == &dom_node_getters.handlers ? DOM_NODE(object) : NULL;
}

xmlNodePtr dom_fetch(Vm *vm, const Object *object)
{
    if (!DOM_NODE(object))
        throw_error(vm, "Couldn't fetch %s", class_name(object->class));
    return DOM_NODE(object);
}

xmlNodePtr dom_copy(Vm *vm, xmlNodePtr node, xmlDocPtr tree, bool is_deep)
{
    enum {
        DEEP = 1,
        WITH_ATTRIBUTES = 2
    };
    if (node_is_document(node) || node->type == XML_DTD_NODE || node->type == XML_ENTITY_DECL)
        return NULL;
    xmlNodePtr copy = node_adopt(vm, xmlDocCopyNode(node, tree, is_deep ? DEEP : WITH_ATTRIBUTES));
    if (node->type == XML_ATTRIBUTE_NODE && node->ns)
        copy->ns = document_namespace(document_of(copy), node->ns->href, node->ns->prefix);
    return copy;
}

void dom_inherit_options(Vm *vm, Document *heir, const Document *from)
{
    heir->options = from->options;
    heir->node_classes = from->node_classes ? array_duplicate(vm, from->node_classes) : NULL;
}

xmlNodePtr dom_copy_document(Vm *vm, xmlNodePtr document, bool is_deep)
{
    xmlNodePtr copy = document_adopt(vm, xmlCopyDoc(document->doc, is_deep));
    dom_inherit_options(vm, document_of(copy), document_of(document));
    return copy;
}

bool dom_clone_node(Vm *vm, Object *copy, Object *original)
{
    xmlNodePtr node = DOM_NODE(original);
    if (node && node_is_document(node)) {
        dom_bind(vm, copy, dom_copy_document(vm, node, true));
        node_drop(vm, DOM_NODE(copy));
    } else if (node) {
        dom_bind(vm, copy, dom_copy(vm, node, node->doc, true));
    }
    return true;
}

String *dom_qualified_name(Vm *vm, const xmlNode *node)
{
    if (node->ns && node->ns->prefix)
        return string_format(vm, "%s:%s", node->ns->prefix, node->name);
    return xml_text_or_empty(vm, node->name).string;
}

DomError dom_split_name(Vm *vm, const String *name, const xmlChar *uri, String **prefix, const xmlChar **local)
{
    const char *colon = strchr(name->bytes, ':');
    *prefix = NULL;
    *local = XML_TEXT(colon ? colon + 1 : name->bytes);
    bool is_xml = strncmp(name->bytes, "xml:", 4) == 0;
    bool is_xmlns = strncmp(name->bytes, "xmlns:", 6) == 0 || string_is(name, "xmlns");
    if (xmlValidateQName(XML_TEXT(name->bytes), 0) != 0 || (colon && !uri) ||
        (is_xml && !xmlStrEqual(uri, XML_XML_NAMESPACE)) ||
        (uri && is_xmlns != xmlStrEqual(uri, XML_TEXT("http://www.w3.org/2000/xmlns/"))))
        return DOM_NAMESPACE;
    if (colon)
        *prefix = string_new(vm, name->bytes, colon - name->bytes);
    return DOM_NO_ERROR;
}

xmlNodePtr dom_new_element(Vm *vm, xmlDocPtr tree, const String *name, const xmlChar *uri, DomError *error)
{
    String *prefix;
    const xmlChar *local;
    if ((*error = dom_split_name(vm, name, uri, &prefix, &local)))
        return NULL;
    xmlNodePtr element = node_adopt(vm, xmlNewDocNode(tree, NULL, local, NULL));
    if (uri)
        element->ns = node_namespace(element, uri, prefix ? XML_TEXT(prefix->bytes) : NULL, false);
    if (prefix)
        string_release(vm, prefix);
    return element;
}

BUILTIN(dom_import_simplexml, "object $node: DOMAttr|DOMElement")
{
    xmlNodePtr node = simplexml_node_of(args[0].object);
    if (!node || (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE))
        return throw_argument_type(vm, 1, "is not a valid node type");
    return give(result, dom_wrap(vm, node));
}
