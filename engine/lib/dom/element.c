/* element.c: DOMElement and its attributes. libxml2 keeps "xmlns" attributes apart, as declarations. */
#include "lib/dom/dom.h"
#include <libxml/valid.h>

#define XMLNS_URI XML_TEXT("http://www.w3.org/2000/xmlns/")

BUILTIN_CLASS(DOMElement, "class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode {"
                          " public string $tagName; public string $className; public string $id;"
                          " public mixed $schemaTypeInfo;" PARENT_PROPERTIES SIBLING_PROPERTIES " }");
BUILTIN_CLASS(DOMAttr, "class DOMAttr extends DOMNode { public string $name; public bool $specified;"
                       " public string $value; public ?DOMElement $ownerElement; public mixed $schemaTypeInfo; }");

xmlNodePtr dom_find_attribute(const xmlNode *element, const char *name)
{
    xmlAttrPtr attribute = element->properties;
    while (attribute && !xmlStrQEqual(attribute->ns ? attribute->ns->prefix : NULL, attribute->name, XML_TEXT(name)))
        attribute = attribute->next;
    return (xmlNodePtr)attribute;
}

xmlNodePtr dom_find_attribute_in(const xmlNode *element, const xmlChar *uri, const xmlChar *local)
{
    xmlAttrPtr attribute = element->properties;
    while (attribute &&
           !(xmlStrEqual(attribute->name, local) && xmlStrEqual(attribute->ns ? attribute->ns->href : NULL, uri)))
        attribute = attribute->next;
    return (xmlNodePtr)attribute;
}

/* The element's own declaration of `prefix`, for which "xmlns" and "" mean the default. */
static xmlNsPtr find_declared(const xmlNode *element, const xmlChar *prefix)
{
    prefix = !*prefix || xmlStrEqual(prefix, XML_TEXT("xmlns")) ? NULL : prefix;
    xmlNsPtr declared = element->nsDef;
    while (declared && !xmlStrEqual(declared->prefix, prefix))
        declared = declared->next;
    return declared;
}

typedef struct Found {
    xmlNodePtr attribute;
    xmlNsPtr declaration;
} Found;

static Found by_name(const xmlNode *element, const Value *args)
{
    const char *name = args[0].string->bytes;
    bool is_declaration = strcmp(name, "xmlns") == 0 || strncmp(name, "xmlns:", 6) == 0;
    return (Found){dom_find_attribute(element, name),
                   is_declaration ? find_declared(element, XML_TEXT(name + 5 + (name[5] == ':'))) : NULL};
}

static Found by_uri(const xmlNode *element, const Value *args)
{
    const xmlChar *uri = xml_filled_argument(&args[0]), *local = xml_argument(&args[1]);
    return (Found){dom_find_attribute_in(element, uri, local),
                   xmlStrEqual(uri, XMLNS_URI) ? find_declared(element, local) : NULL};
}

static bool give_text(Vm *vm, Found found, Value *result)
{
    return give(result, found.attribute ? node_text(vm, found.attribute)
                                        : xml_text_or_empty(vm, found.declaration ? found.declaration->href : NULL));
}

static bool give_node(Vm *vm, xmlNodePtr element, Found found, Value missing, Value *result)
{
    return give(result, found.attribute     ? dom_wrap(vm, found.attribute)
                        : found.declaration ? dom_wrap_namespace(vm, found.declaration, element)
                                            : missing);
}

/* A declaration that is still in use comes back where it is needed. */
static bool remove_found(Vm *vm, xmlNodePtr element, Found found)
{
    if (found.attribute) {
        node_remove(vm, found.attribute);
    } else if (found.declaration) {
        xmlNsPtr *link = &element->nsDef;
        while (*link != found.declaration)
            link = &(*link)->next;
        *link = found.declaration->next;
        node_settle_namespaces(element);
        xmlFreeNs(found.declaration);
    }
    return found.attribute || found.declaration;
}

static xmlNodePtr set_in(Vm *vm, xmlNodePtr element, xmlNsPtr namespace, const xmlChar *local, const String *value)
{
    xmlNodePtr attribute = dom_find_attribute_in(element, namespace ? namespace->href : NULL, local);
    if (!attribute)
        node_add_attribute(vm, element, attribute = node_adopt(vm, xmlNewDocProp(element->doc, local, NULL)));
    attribute->ns = namespace;
    node_set_text(vm, attribute, value, false);
    return attribute;
}

xmlNodePtr dom_set_attribute(Vm *vm, xmlNodePtr element, const char *name, const String *value)
{
    const char *colon = strchr(name, ':');
    String *prefix = string_new(vm, name, colon ? colon - name : 0);
    xmlNsPtr namespace = prefix->length ? xmlSearchNs(element->doc, element, XML_TEXT(prefix->bytes)) : NULL;
    string_release(vm, prefix);
    return set_in(vm, element, namespace, XML_TEXT(namespace ? colon + 1 : name), value);
}

Value dom_put_attribute(Vm *vm, xmlNodePtr element, xmlNodePtr attribute)
{
    xmlNodePtr old = dom_find_attribute_in(element, attribute->ns ? attribute->ns->href : NULL, attribute->name);
    if (old == attribute)
        return value_null();
    Value replaced = dom_wrap(vm, old);
    if (old)
        node_remove(vm, old);
    node_add_attribute(vm, element, attribute);
    return replaced;
}

static void declare(xmlNodePtr element, const xmlChar *prefix, const xmlChar *uri)
{
    xmlNsPtr declared = find_declared(element, prefix);
    if (!declared) {
        xmlNewNs(element, uri, xmlStrEqual(prefix, XML_TEXT("xmlns")) ? NULL : prefix);
        return;
    }
    xmlFree((xmlChar *)declared->href);
    declared->href = xmlStrdup(uri);
}

TENTATIVE_METHOD(DOMElement, getAttribute, "string $qualifiedName: string")
{
    return give_text(vm, by_name(node, args), result);
}

TENTATIVE_METHOD(DOMElement, getAttributeNS, "?string $namespace, string $localName: string")
{
    return give_text(vm, by_uri(node, args), result);
}

NODE_METHOD(DOMElement, getAttributeNames, ": array")
{
    Array *names = array_new(vm, 0);
    for (const xmlNs *declared = node->nsDef; declared; declared = declared->next)
        array_push(vm, names,
                   value_string(declared->prefix ? string_format(vm, "xmlns:%s", declared->prefix) : LITERAL("xmlns")));
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        array_push(vm, names, value_string(dom_qualified_name(vm, (const xmlNode *)attribute)));
    return give(result, value_array(names));
}

NODE_METHOD(DOMElement, getAttributeNode, "string $qualifiedName")
{
    return give_node(vm, node, by_name(node, args), value_bool(false), result);
}

NODE_METHOD(DOMElement, getAttributeNodeNS, "?string $namespace, string $localName")
{
    return give_node(vm, node, by_uri(node, args), value_null(), result);
}

TENTATIVE_METHOD(DOMElement, hasAttribute, "string $qualifiedName: bool")
{
    Found found = by_name(node, args);
    return give(result, value_bool(found.attribute || found.declaration));
}

TENTATIVE_METHOD(DOMElement, hasAttributeNS, "?string $namespace, string $localName: bool")
{
    Found found = by_uri(node, args);
    return give(result, value_bool(found.attribute || found.declaration));
}

TENTATIVE_METHOD(DOMElement, removeAttribute, "string $qualifiedName: bool")
{
    return give(result, value_bool(remove_found(vm, node, by_name(node, args))));
}

TENTATIVE_METHOD(DOMElement, removeAttributeNS, "?string $namespace, string $localName: void")
{
    Found found = by_uri(node, args);
    xmlNsPtr declared = find_declared(node, xml_argument(&args[1]));
    if (declared && xmlStrEqual(declared->href, xml_argument(&args[0])))
        found.declaration = declared;
    remove_found(vm, node, found);
    return true;
}

NODE_METHOD(DOMElement, removeAttributeNode, "DOMAttr $attr")
{
    xmlNodePtr attribute = dom_fetch(vm, args[0].object);
    if (!attribute || attribute->parent != node)
        return attribute && dom_fail(vm, node, DOM_NOT_FOUND, result);
    node_remove(vm, attribute);
    return give(result, value_retain(&args[0]));
}

static bool check_name(Vm *vm, const String *name)
{
    if (!name->length)
        return throw_argument_value(vm, 1, "must not be empty");
    return xmlValidateName(XML_TEXT(name->bytes), 0) == 0 || dom_fail(vm, NULL, DOM_INVALID_CHARACTER, NULL);
}

NODE_METHOD(DOMElement, setAttribute, "string $qualifiedName, string $value")
{
    if (!check_name(vm, args[0].string))
        return false;
    if (by_name(node, args).declaration)
        return give(result, value_bool(false));
    if (!string_is(args[0].string, "xmlns"))
        return give(result, dom_wrap(vm, dom_set_attribute(vm, node, args[0].string->bytes, args[1].string)));
    return give(result, value_bool(xmlNewNs(node, xml_argument(&args[1]), NULL)));
}

TENTATIVE_METHOD(DOMElement, setAttributeNS, "?string $namespace, string $qualifiedName, string $value: void")
{
    const xmlChar *uri = xml_filled_argument(&args[0]), *local;
    String *prefix;
    DomError error = dom_split_name(vm, args[1].string, uri, &prefix, &local);
    if (error)
        return dom_fail(vm, NULL, error, NULL);
    if (xmlStrEqual(uri, XMLNS_URI))
        declare(node, local, xml_argument(&args[2]));
    else
        set_in(vm, node, uri ? node_namespace(node, uri, prefix ? XML_TEXT(prefix->bytes) : NULL, true) : NULL, local,
               args[2].string);
    if (prefix)
        string_release(vm, prefix);
    return true;
}

NODE_METHOD(DOMElement, setAttributeNode, "DOMAttr $attr")
{
    xmlNodePtr attribute = dom_fetch(vm, args[0].object);
    if (attribute && attribute->doc != node->doc && !document_of(attribute)->is_stand_in)
        return dom_fail(vm, node, DOM_WRONG_DOCUMENT, result);
    return attribute && give(result, dom_put_attribute(vm, node, attribute));
}

METHOD_ALIAS(DOMElement, setAttributeNodeNS, method_DOMElement_setAttributeNode, "public", "DOMAttr $attr");

NODE_METHOD(DOMElement, toggleAttribute, "string $qualifiedName, ?bool $force = null: bool")
{
    if (!check_name(vm, args[0].string))
        return false;
    Found found = by_name(node, args);
    bool is_there = found.attribute || found.declaration,
         is_wanted = value_is_null(&args[1]) ? !is_there : value_is_true(&args[1]);
    if (!is_wanted)
        remove_found(vm, node, found);
    else if (!is_there)
        dom_set_attribute(vm, node, args[0].string->bytes, string_empty());
    return give(result, value_bool(is_wanted));
}

static bool mark_identifier(Vm *vm, const xmlNode *element, xmlNodePtr attribute, const Value *is_identifier)
{
    if (!attribute || attribute->parent != element)
        return dom_fail(vm, NULL, DOM_NOT_FOUND, NULL);
    if (value_is_false(is_identifier))
        document_forget_identifiers(element->doc);
    ((xmlAttrPtr)attribute)->atype = value_is_true(is_identifier) ? XML_ATTRIBUTE_ID : 0;
    return true;
}

TENTATIVE_METHOD(DOMElement, setIdAttribute, "string $qualifiedName, bool $isId: void")
{
    return mark_identifier(vm, node, by_name(node, args).attribute, &args[1]);
}

TENTATIVE_METHOD(DOMElement, setIdAttributeNS, "string $namespace, string $qualifiedName, bool $isId: void")
{
    return mark_identifier(vm, node, by_uri(node, args).attribute, &args[2]);
}

TENTATIVE_METHOD(DOMElement, setIdAttributeNode, "DOMAttr $attr, bool $isId: void")
{
    return mark_identifier(vm, node, DOM_NODE(args[0].object), &args[1]);
}

static bool is_identifier(xmlAttrPtr attribute)
{
    return attribute->atype == XML_ATTRIBUTE_ID ||
           (attribute->parent && xmlIsID(attribute->doc, attribute->parent, attribute));
}

TENTATIVE_METHOD(DOMAttr, isId, ": bool")
{
    return give(result, value_bool(is_identifier((xmlAttrPtr)node)));
}

TENTATIVE_METHOD(DOMDocument, getElementById, "string $elementId: ?DOMElement")
{
    for (xmlNodePtr element = node; element; element = node_following(element, node))
        for (xmlAttrPtr attribute = element->type == XML_ELEMENT_NODE ? element->properties : NULL; attribute;
             attribute = attribute->next)
            if (attribute->children && xmlStrEqual(attribute->children->content, xml_argument(&args[0])) &&
                is_identifier(attribute))
                return give(result, dom_wrap(vm, element));
    return true;
}
