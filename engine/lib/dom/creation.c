/* creation.c: making nodes, for a document or by `new`, and moving them between documents. */
#include "lib/dom/dom.h"
#include "vm/link.h"

BUILTIN_CLASS(DOMDocumentFragment,
              "class DOMDocumentFragment extends DOMNode implements DOMParentNode {" PARENT_PROPERTIES " }");
BUILTIN_CLASS(DOMProcessingInstruction,
              "class DOMProcessingInstruction extends DOMNode { public string $target; public string $data; }");
BUILTIN_CLASS(DOMEntityReference, "class DOMEntityReference extends DOMNode {}");
BUILTIN_CLASS(DOMEntity, "class DOMEntity extends DOMNode { public ?string $publicId; public ?string $systemId; }");
BUILTIN_CLASS(DOMDocumentType, "class DOMDocumentType extends DOMNode { public string $name;"
                               " public DOMNamedNodeMap $entities; public string $publicId; public string $systemId;"
                               " public ?string $internalSubset; }");
BUILTIN_CLASS(DOMImplementation, "class DOMImplementation {}");

/* Each returns an orphan, or NULL for a name that is not valid. */
typedef xmlNodePtr Maker(Vm *vm, xmlDocPtr tree, const Value *args);

#define MAKER(name) static xmlNodePtr make_##name(Vm *vm, xmlDocPtr tree, UNUSED const Value *args)

static bool is_name(const Value *name)
{
    return xmlValidateName(xml_argument(name), 0) == 0;
}

MAKER(element)
{
    return is_name(args) ? node_adopt(vm, xmlNewDocNode(tree, NULL, xml_argument(args), NULL)) : NULL;
}

MAKER(attribute)
{
    return is_name(args) ? node_adopt(vm, xmlNewDocProp(tree, xml_argument(args), NULL)) : NULL;
}

MAKER(text)
{
    return node_adopt(vm, xmlNewDocText(tree, xml_argument(args)));
}

MAKER(comment)
{
    return node_adopt(vm, xmlNewDocComment(tree, xml_argument(args)));
}

MAKER(section)
{
    return node_adopt(vm, xmlNewCDataBlock(tree, xml_argument(args), xmlStrlen(xml_argument(args))));
}

MAKER(fragment)
{
    return node_adopt(vm, xmlNewDocFragment(tree));
}

MAKER(instruction)
{
    return is_name(args) ? node_adopt(vm, xmlNewDocPI(tree, xml_argument(args), xml_filled_argument(&args[1]))) : NULL;
}

MAKER(reference)
{
    return is_name(args) ? node_adopt(vm, xmlNewReference(tree, xml_argument(args))) : NULL;
}

MAKER(doctype)
{
    xmlDtdPtr doctype =
        xmlNewDtd(NULL, xml_argument(args), xml_filled_argument(&args[1]), xml_filled_argument(&args[2]));
    if (doctype)
        doctype->doc = tree;
    return node_adopt(vm, doctype);
}

static bool give_made(Vm *vm, const xmlNode *document, xmlNodePtr made, Value *result)
{
    return made ? give(result, dom_wrap(vm, made)) : dom_fail(vm, document, DOM_INVALID_CHARACTER, result);
}

/* Returns a held document for a node that has none yet. */
static xmlNodePtr new_stand_in(Vm *vm)
{
    xmlNodePtr document = document_adopt(vm, xmlNewDoc(NULL));
    document_of(document)->is_stand_in = true;
    return document;
}

static bool construct(Vm *vm, Object *self, Maker *make, const Value *args)
{
    xmlNodePtr document = new_stand_in(vm), made = make(vm, document->doc, args);
    if (made)
        dom_bind(vm, self, made);
    node_drop(vm, document);
    return made || dom_fail(vm, NULL, DOM_INVALID_CHARACTER, NULL);
}

#define FACTORY(method, what, prefix, signature) \
    NODE_METHOD_WITH(DOMDocument, method, prefix, signature) \
    { \
        return give_made(vm, node, make_##what(vm, node->doc, args), result); \
    }

#define CONSTRUCTOR(class, what, signature) \
    METHOD(class, __construct, "public", signature) \
    { \
        return construct(vm, self, make_##what, args); \
    }

FACTORY(createAttribute, attribute, "public", "string $localName")
FACTORY(createTextNode, text, "#[Tentative] public", "string $data: DOMText")
FACTORY(createComment, comment, "#[Tentative] public", "string $data: DOMComment")
FACTORY(createCDATASection, section, "public", "string $data")
FACTORY(createDocumentFragment, fragment, "#[Tentative] public", ": DOMDocumentFragment")
FACTORY(createProcessingInstruction, instruction, "public", "string $target, string $data = \"\"")
FACTORY(createEntityReference, reference, "public", "string $name")

CONSTRUCTOR(DOMText, text, "string $data = \"\"")
CONSTRUCTOR(DOMComment, comment, "string $data = \"\"")
CONSTRUCTOR(DOMCdataSection, section, "string $data")
CONSTRUCTOR(DOMDocumentFragment, fragment, "")
CONSTRUCTOR(DOMProcessingInstruction, instruction, "string $name, string $value = \"\"")
CONSTRUCTOR(DOMEntityReference, reference, "string $name")

static bool fill(Vm *vm, const Object *object, const Value *text)
{
    if (value_is_string(text) && text->string->length)
        node_set_text(vm, DOM_NODE(object), text->string, true);
    return true;
}

METHOD(DOMAttr, __construct, "public", "string $name, string $value = \"\"")
{
    return construct(vm, self, make_attribute, args) && fill(vm, self, &args[1]);
}

METHOD(DOMElement, __construct, "public", "string $qualifiedName, ?string $value = null, string $namespace = \"\"")
{
    DomError error = DOM_INVALID_CHARACTER;
    xmlNodePtr document = new_stand_in(vm);
    if (is_name(args))
        dom_bind(vm, self, dom_new_element(vm, document->doc, args[0].string, xml_filled_argument(&args[2]), &error));
    node_drop(vm, document);
    return error ? dom_fail(vm, NULL, error, NULL) : fill(vm, self, &args[1]);
}

NODE_METHOD(DOMDocument, createElement, "string $localName, string $value = \"\"")
{
    return give_made(vm, node, make_element(vm, node->doc, args), result) &&
           (!value_is_object(result) || fill(vm, result->object, &args[1]));
}

NODE_METHOD(DOMDocument, createElementNS, "?string $namespace, string $qualifiedName, string $value = \"\"")
{
    DomError error;
    *result = dom_wrap(vm, dom_new_element(vm, node->doc, args[1].string, xml_filled_argument(args), &error));
    return error ? dom_fail(vm, node, error, result) : !value_is_object(result) || fill(vm, result->object, &args[2]);
}

NODE_METHOD(DOMDocument, createAttributeNS, "?string $namespace, string $qualifiedName")
{
    const xmlChar *uri = xml_filled_argument(args), *local;
    String *prefix;
    xmlNodePtr root = xmlDocGetRootElement(node->doc);
    if (!root)
        return give(result, value_bool(false)) && builtin_warning(vm, "Document Missing Root Element");
    DomError error = dom_split_name(vm, args[1].string, uri, &prefix, &local);
    if (error)
        return dom_fail(vm, node, error, result);
    xmlNodePtr attribute = node_adopt(vm, xmlNewDocProp(node->doc, local, NULL));
    attribute->ns = uri ? node_namespace(root, uri, prefix ? XML_TEXT(prefix->bytes) : NULL, true) : NULL;
    node_settle_namespaces(attribute);
    if (prefix)
        string_release(vm, prefix);
    return give(result, dom_wrap(vm, attribute));
}

NODE_METHOD(DOMDocument, importNode, "DOMNode $node, bool $deep = false")
{
    xmlNodePtr original = dom_fetch(vm, args[0].object);
    if (!original)
        return false;
    xmlNodePtr copy =
        original->doc == node->doc ? original : dom_copy(vm, original, node->doc, value_is_true(&args[1]));
    if (!copy || node_is_document(copy))
        return give(result, value_bool(false)) && builtin_warning(vm, "Cannot import: Node Type Not Supported");
    return give(result, dom_wrap(vm, copy));
}

TENTATIVE_METHOD(DOMDocument, adoptNode, "DOMNode $node: DOMNode|false")
{
    xmlNodePtr adopted = dom_fetch(vm, args[0].object);
    if (!adopted || node_is_document(adopted) || adopted->type == XML_DTD_NODE || adopted->type == XML_ENTITY_DECL)
        return adopted && dom_fail(vm, node, DOM_NOT_SUPPORTED, result);
    if (adopted->parent)
        node_remove(vm, adopted);
    node_transfer(vm, adopted, document_of(node));
    return give(result, value_retain(&args[0]));
}

TENTATIVE_METHOD(DOMDocumentFragment, appendXML, "string $data: bool")
{
    if (document_of(node)->is_stand_in)
        return dom_fail(vm, NULL, DOM_NO_MODIFICATION_ALLOWED, NULL);
    String *source = string_format(vm, "<fragment>%s</fragment>", args[0].string->bytes);
    xmlNodePtr parsed = document_parse(vm, source, NULL, 0, false, XML_WORDING_SOURCE);
    string_release(vm, source);
    if (!parsed)
        return give(result, value_bool(false));
    for (const xmlNode *root = xmlDocGetRootElement(parsed->doc); root->children && DOM_NODE(self) == node;)
        node_insert(vm, node, root->children, NULL);
    node_drop(vm, parsed);
    return give(result, value_bool(true));
}

METHOD(DOMDocument, registerNodeClass, "#[Tentative] public", "string $baseClass, ?string $extendedClass: true")
{
    const Class *base = class_find(vm, args[0].string, true);
    if (!base || !class_is_a(base, CLASS(DOMNode)))
        return throw_argument_type(vm, 1, "must be a class name derived from DOMNode, %s given", args[0].string->bytes);
    const Class *class = value_is_null(&args[1]) ? base : class_find(vm, args[1].string, true);
    const Class *builtin = class;
    while (builtin && !(builtin->flags & CLASS_BUILTIN))
        builtin = builtin->parent;
    /* One that descends from a further built-in class would have methods for another kind of node. */
    if (!class || !class_is_a(class, base) || (builtin != base && base->flags & CLASS_BUILTIN))
        return throw_argument(vm, CLASS(Error), 2, "must be a class name derived from %s or null, %s given",
                              class_name(base), args[1].string->bytes);
    if (class->flags & CLASS_NOT_INSTANTIABLE)
        return throw_argument_value(vm, 2, "must not be an abstract class");
    if (!class_defaults(vm, class) || !dom_fetch(vm, self))
        return false;
    Document *document = document_of(DOM_NODE(self));
    document->node_classes = document->node_classes ? document->node_classes : array_empty();
    table_set(vm, &document->node_classes, base->name.text, class);
    return give(result, value_bool(true));
}

METHOD(DOMImplementation, hasFeature, "#[Tentative] public", "string $feature, string $version: bool")
{
    const String *version = args[1].string;
    return give(result, value_bool((string_is_ignoring_case(args[0].string, "XML") &&
                                    (!version->length || string_is(version, "1.0") || string_is(version, "2.0"))) ||
                                   (string_is_ignoring_case(args[0].string, "Core") && string_is(version, "1.0"))));
}

METHOD_ALIAS(DOMNode, isSupported, method_DOMImplementation_hasFeature, "#[Tentative] public",
             "string $feature, string $version: bool");

METHOD(DOMImplementation, createDocumentType, "public",
       "string $qualifiedName, string $publicId = \"\", string $systemId = \"\"")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    *result = value_object(object_new(vm, CLASS(DOMDocumentType)));
    return construct(vm, result->object, make_doctype, args);
}

METHOD(DOMImplementation, createDocument, "#[Tentative] public",
       "?string $namespace = null, string $qualifiedName = \"\", ?DOMDocumentType $doctype = null: DOMDocument")
{
    xmlNodePtr document = document_adopt(vm, xmlNewDoc(NULL));
    *result = dom_wrap(vm, document);
    node_drop(vm, document);
    xmlNodePtr doctype = value_is_null(&args[2]) ? NULL : dom_fetch(vm, args[2].object);
    DomError error = doctype ? dom_insert(vm, document, doctype, NULL) : DOM_NO_ERROR;
    xmlNodePtr root = !error && args[1].string->length
                          ? dom_new_element(vm, document->doc, args[1].string, xml_filled_argument(args), &error)
                          : NULL;
    if (root)
        node_insert(vm, document, root, NULL);
    return !error || dom_fail(vm, NULL, error, NULL);
}
