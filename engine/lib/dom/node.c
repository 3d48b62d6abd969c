/* node.c: DOMNode, and the ways to move nodes about. */
#include "lib/dom/dom.h"

BUILTIN_CLASS(DOMNode,
              "class DOMNode { public const int DOCUMENT_POSITION_DISCONNECTED = 1, DOCUMENT_POSITION_PRECEDING = 2,"
              " DOCUMENT_POSITION_FOLLOWING = 4, DOCUMENT_POSITION_CONTAINS = 8, DOCUMENT_POSITION_CONTAINED_BY = 16,"
              " DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;"
              " public string $nodeName; public ?string $nodeValue; public int $nodeType; public ?DOMNode $parentNode;"
              " public ?DOMElement $parentElement; public DOMNodeList $childNodes; public ?DOMNode $firstChild;"
              " public ?DOMNode $lastChild; public ?DOMNode $previousSibling; public ?DOMNode $nextSibling;"
              " public ?DOMNamedNodeMap $attributes; public bool $isConnected; public ?DOMDocument $ownerDocument;"
              " public ?string $namespaceURI; public string $prefix; public ?string $localName;"
              " public ?string $baseURI; public string $textContent; }",
              .handlers = &dom_node_getters.handlers, .native_size = NATIVE_SIZE(DomNode),
              .flags = CLASS_NOT_SERIALIZABLE);
BUILTIN_CLASS(DOMParentNode, "interface DOMParentNode { public function append(...$nodes): void;"
                             " public function prepend(...$nodes): void;"
                             " public function replaceChildren(...$nodes): void; }");
BUILTIN_CLASS(DOMChildNode, "interface DOMChildNode { public function remove(): void;"
                            " public function before(...$nodes): void; public function after(...$nodes): void;"
                            " public function replaceWith(...$nodes): void; }");

static bool contains(const xmlNode *ancestor, const xmlNode *node)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

static bool may_hold(const xmlNode *parent, const xmlNode *child)
{
    if (node_is_document(child) || child->type == XML_ENTITY_DECL)
        return false;
    if (child->type == XML_DTD_NODE)
        return node_is_document(parent) && (!parent->doc->intSubset || child->parent == parent);
    if (parent->type == XML_ATTRIBUTE_NODE)
        return child->type == XML_TEXT_NODE || child->type == XML_ENTITY_REF_NODE;
    return parent->type == XML_ELEMENT_NODE ||
           (child->type != XML_ATTRIBUTE_NODE && (parent->type == XML_DOCUMENT_FRAG_NODE || node_is_document(parent)));
}

static DomError check_insertion(const xmlNode *parent, const xmlNode *child)
{
    if (document_of(parent)->is_stand_in)
        return DOM_NO_MODIFICATION_ALLOWED;
    if (child->doc != parent->doc && !document_of(child)->is_stand_in)
        return DOM_WRONG_DOCUMENT;
    return may_hold(parent, child) && !contains(child, parent) && node_fits(parent, child) ? DOM_NO_ERROR
                                                                                           : DOM_HIERARCHY_REQUEST;
}

DomError dom_insert(Vm *vm, xmlNodePtr parent, xmlNodePtr child, xmlNodePtr next)
{
    DomError error = check_insertion(parent, child);
    if (error)
        return error;
    if (child->type == XML_ATTRIBUTE_NODE) {
        Value replaced = dom_put_attribute(vm, parent, child);
        value_release(vm, &replaced);
    } else if (child->type != XML_DOCUMENT_FRAG_NODE) {
        node_insert(vm, parent, child, next);
    } else {
        while (child->children)
            node_insert(vm, parent, child->children, next);
    }
    return DOM_NO_ERROR;
}

static bool is_child(const xmlNode *parent, const xmlNode *child)
{
    return child->parent == parent && child->type != XML_ATTRIBUTE_NODE && child->type != XML_ENTITY_DECL;
}

/* The methods that insert return false for such a parent, where they throw for any other that is unfit. */
static bool is_leaf(const xmlNode *node)
{
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE || node->type == XML_DTD_NODE;
}

static bool give_inserted(Vm *vm, xmlNodePtr parent, const Object *object, xmlNodePtr next, Value *result)
{
    xmlNodePtr child = dom_fetch(vm, object);
    if (!child || is_leaf(parent))
        return child && give(result, value_bool(false));
    xmlNodePtr first = child->type == XML_DOCUMENT_FRAG_NODE ? child->children : child;
    if (!first)
        return give(result, value_bool(false)) && builtin_warning(vm, "Document Fragment is empty");
    DomError error = next && !is_child(parent, next) ? DOM_NOT_FOUND : dom_insert(vm, parent, child, next);
    return error ? dom_fail(vm, parent, error, result) : give(result, dom_wrap(vm, first));
}

NODE_METHOD(DOMNode, appendChild, "DOMNode $node")
{
    return give_inserted(vm, node, args[0].object, NULL, result);
}

NODE_METHOD(DOMNode, insertBefore, "DOMNode $node, ?DOMNode $child = null")
{
    xmlNodePtr next = value_is_null(&args[1]) ? NULL : dom_fetch(vm, args[1].object);
    return !vm->exception && give_inserted(vm, node, args[0].object, next, result);
}

NODE_METHOD(DOMNode, removeChild, "DOMNode $child")
{
    xmlNodePtr child = dom_fetch(vm, args[0].object);
    if (!child || !is_child(node, child))
        return child && dom_fail(vm, node, DOM_NOT_FOUND, result);
    node_remove(vm, child);
    return give(result, value_retain(&args[0]));
}

NODE_METHOD(DOMNode, replaceChild, "DOMNode $node, DOMNode $child")
{
    xmlNodePtr new = dom_fetch(vm, args[0].object), old = new ? dom_fetch(vm, args[1].object) : NULL;
    if (!old || (is_leaf(node) && new->doc == node->doc))
        return old && give(result, value_bool(false));
    if (!is_child(node, old) || new->type == XML_ATTRIBUTE_NODE)
        return dom_fail(vm, node, is_child(node, old) ? DOM_HIERARCHY_REQUEST : DOM_NOT_FOUND, result);
    xmlNodePtr next = old->next;
    node_remove(vm, old);
    DomError error = dom_insert(vm, node, new, next);
    if (error)
        node_insert(vm, node, old, next);
    return error ? dom_fail(vm, node, error, result) : give(result, value_retain(&args[1]));
}

NODE_METHOD(DOMNode, cloneNode, "bool $deep = false")
{
    if (!node_is_document(node)) {
        xmlNodePtr copy = dom_copy(vm, node, node->doc, value_is_true(&args[0]));
        return give(result, copy ? dom_wrap(vm, copy) : value_bool(false));
    }
    xmlNodePtr copy = dom_copy_document(vm, node, value_is_true(&args[0]));
    *result = dom_wrap(vm, copy);
    node_drop(vm, copy);
    return true;
}

TENTATIVE_METHOD(DOMNode, getLineNo, ": int")
{
    return give(result, value_int(xmlGetLineNo(node)));
}

TENTATIVE_METHOD(DOMNode, getNodePath, ": ?string")
{
    xmlChar *path = xmlGetNodePath(node);
    return !path || give(result, value_string(xml_take_text(vm, path)));
}

TENTATIVE_METHOD(DOMNode, hasAttributes, ": bool")
{
    return give(result, value_bool(node->type == XML_ELEMENT_NODE && node->properties));
}

TENTATIVE_METHOD(DOMNode, hasChildNodes, ": bool")
{
    return give(result, value_bool(dom_first_child(node)));
}

TENTATIVE_METHOD(DOMNode, isSameNode, "DOMNode $otherNode: bool")
{
    return give(result, value_bool(node == DOM_NODE(args[0].object)));
}

static bool have_same_text(xmlNodePtr left, xmlNodePtr right)
{
    xmlChar *first = xmlNodeGetContent(left), *second = xmlNodeGetContent(right);
    bool are_same = xmlStrEqual(first, second);
    xmlFree(first);
    xmlFree(second);
    return are_same;
}

static bool has_attributes_of(const xmlNode *element, const xmlNode *other)
{
    for (xmlAttrPtr wanted = other->properties; wanted; wanted = wanted->next) {
        xmlNodePtr found = dom_find_attribute_in(element, wanted->ns ? wanted->ns->href : NULL, wanted->name);
        if (!found || !have_same_text(found, (xmlNodePtr)wanted))
            return false;
    }
    return true;
}

static bool look_alike(xmlNodePtr left, xmlNodePtr right)
{
    if (left->type != right->type || !xmlStrEqual(left->name, right->name) ||
        !dom_first_child(left) != !dom_first_child(right))
        return false;
    if (left->type != XML_ELEMENT_NODE)
        return dom_first_child(left) || have_same_text(left, right);
    return xmlStrEqual(left->ns ? left->ns->href : NULL, right->ns ? right->ns->href : NULL) &&
           xmlStrEqual(left->ns ? left->ns->prefix : NULL, right->ns ? right->ns->prefix : NULL) &&
           has_attributes_of(left, right) && has_attributes_of(right, left);
}

NODE_METHOD(DOMNode, isEqualNode, "?DOMNode $otherNode: bool")
{
    xmlNodePtr other = value_is_null(&args[0]) ? NULL : DOM_NODE(args[0].object), left = node, right = other;
    while (left && right && look_alike(left, right) && (left == node || !left->next == !right->next)) {
        left = node_following(left, node);
        right = node_following(right, other);
    }
    return give(result, value_bool(!left && !right));
}

/* The element whose declarations count at the node, or NULL. */
static xmlNodePtr scope_of(xmlNodePtr node)
{
    node = node_is_document(node)           ? xmlDocGetRootElement(node->doc)
           : node->type == XML_ELEMENT_NODE ? node
                                            : node->parent;
    return node && node->type == XML_ELEMENT_NODE ? node : NULL;
}

TENTATIVE_METHOD(DOMNode, isDefaultNamespace, "string $namespace: bool")
{
    const xmlNs *found = xmlSearchNs(node->doc, scope_of(node), NULL);
    return give(result, value_bool(found && xmlStrEqual(found->href, xml_argument(&args[0]))));
}

TENTATIVE_METHOD(DOMNode, lookupNamespaceURI, "?string $prefix: ?string")
{
    const xmlNs *found = xmlSearchNs(node->doc, scope_of(node), xml_filled_argument(&args[0]));
    return give(result, xml_text_or_null(vm, found ? found->href : NULL));
}

TENTATIVE_METHOD(DOMNode, lookupPrefix, "string $namespace: ?string")
{
    const xmlNs *found = xmlSearchNsByHref(node->doc, scope_of(node), xml_filled_argument(&args[0]));
    return give(result, xml_text_or_null(vm, found ? found->prefix : NULL));
}

/* Joins the run of text nodes that starts here, and removes it if it is empty. */
static void join_text(Vm *vm, xmlNodePtr first)
{
    Buffer joined = buffer_new(vm);
    for (const xmlNode *text = first; text && text->type == XML_TEXT_NODE; text = text->next)
        buffer_append_text(&joined, text->content ? (const char *)text->content : "");
    String *text = buffer_finish(&joined);
    while (first->next && first->next->type == XML_TEXT_NODE)
        node_remove(vm, first->next);
    if (text->length)
        node_set_text(vm, first, text, false);
    else
        node_remove(vm, first);
    string_release(vm, text);
}

TENTATIVE_METHOD(DOMNode, normalize, ": void")
{
    for (xmlNodePtr parent = node; parent; parent = node_following(parent, node)) {
        for (xmlNodePtr child = dom_first_child(parent), next; child; child = next) {
            for (next = child->next; child->type == XML_TEXT_NODE && next && next->type == XML_TEXT_NODE;)
                next = next->next;
            if (child->type == XML_TEXT_NODE)
                join_text(vm, child);
        }
    }
    return true;
}

NODE_METHOD(DOMNode, contains, "DOMNode|DOMNameSpaceNode|null $other: bool")
{
    return give(result, value_bool(value_is_object(&args[0]) && contains(node, dom_node_of(args[0].object))));
}

static xmlNodePtr root_of(xmlNodePtr node)
{
    while (node->parent)
        node = node->parent;
    return node;
}

NODE_METHOD(DOMNode, getRootNode, "?array $options = null: DOMNode")
{
    return give(result, dom_wrap(vm, root_of(node)));
}

NODE_METHOD(DOMNode, compareDocumentPosition, "DOMNode $other: int")
{
    enum {
        DISCONNECTED = 1,
        PRECEDING = 2,
        FOLLOWING = 4,
        CONTAINS = 8,
        CONTAINED_BY = 16,
        ARBITRARY = 32
    };
    xmlNodePtr other = dom_fetch(vm, args[0].object);
    if (!other)
        return false;
    if (root_of(node) != root_of(other))
        return give(result,
                    value_int(DISCONNECTED | ARBITRARY | (root_of(node) < root_of(other) ? FOLLOWING : PRECEDING)));
    return give(result, value_int(node == other                       ? 0
                                  : contains(other, node)             ? CONTAINS | PRECEDING
                                  : contains(node, other)             ? CONTAINED_BY | FOLLOWING
                                  : xmlXPathCmpNodes(node, other) > 0 ? FOLLOWING
                                                                      : PRECEDING));
}

/* append(), before() and their kin */

static bool check_arguments(Vm *vm, const xmlNode *parent, const Value *args)
{
    for (uint32_t i = 0; i < argument_count(vm); i++) {
        if (value_is_string(&args[i]))
            continue;
        if (!value_is_a(&args[i], CLASS(DOMNode)))
            return throw_argument_type(vm, i + 1, "must be of type DOMNode|string, %s given", value_describe(&args[i]));
        const xmlNode *child = dom_fetch(vm, args[i].object);
        DomError error = !child                              ? DOM_NO_ERROR
                         : child->type == XML_ATTRIBUTE_NODE ? DOM_HIERARCHY_REQUEST
                                                             : check_insertion(parent, child);
        if (!child || error)
            return child && dom_fail(vm, NULL, error, NULL);
    }
    return may_hold(parent, &(xmlNode){.type = XML_TEXT_NODE}) || dom_fail(vm, NULL, DOM_HIERARCHY_REQUEST, NULL);
}

static bool is_argument(const Vm *vm, const Value *args, const xmlNode *node)
{
    for (uint32_t i = 0; i < argument_count(vm); i++)
        if (value_is_object(&args[i]) && DOM_NODE(args[i].object) == node)
            return true;
    return false;
}

/* Puts the arguments ahead of the first node from `next` on that is not among them. */
static bool insert_arguments(Vm *vm, xmlNodePtr parent, const Value *args, xmlNodePtr next)
{
    if (!parent || !check_arguments(vm, parent, args))
        return !parent;
    while (next && is_argument(vm, args, next))
        next = next->next;
    for (uint32_t i = 0; i < argument_count(vm); i++)
        dom_insert(vm, parent,
                   value_is_string(&args[i]) ? node_adopt(vm, xmlNewDocText(parent->doc, xml_argument(&args[i])))
                                             : DOM_NODE(args[i].object),
                   next);
    return true;
}

NODE_METHOD(DOMElement, append, "...$nodes: void")
{
    return insert_arguments(vm, node, args, NULL);
}

NODE_METHOD(DOMElement, prepend, "...$nodes: void")
{
    return insert_arguments(vm, node, args, node->children);
}

NODE_METHOD(DOMElement, replaceChildren, "...$nodes: void")
{
    if (!check_arguments(vm, node, args))
        return false;
    while (node->children)
        node_remove(vm, node->children);
    return insert_arguments(vm, node, args, NULL);
}

NODE_METHOD(DOMElement, remove, ": void")
{
    if (!node->parent)
        return dom_fail(vm, NULL, DOM_NOT_FOUND, NULL);
    node_remove(vm, node);
    return true;
}

NODE_METHOD(DOMElement, before, "...$nodes: void")
{
    return insert_arguments(vm, node->parent, args, node);
}

NODE_METHOD(DOMElement, after, "...$nodes: void")
{
    return insert_arguments(vm, node->parent, args, node->next);
}

NODE_METHOD(DOMElement, replaceWith, "...$nodes: void")
{
    if (!insert_arguments(vm, node->parent, args, node->next))
        return false;
    if (node->parent && !is_argument(vm, args, node))
        node_remove(vm, node);
    return true;
}

#define SHARE(class, name) METHOD_ALIAS(class, name, method_DOMElement_##name, "public", "...$nodes: void")

SHARE(DOMDocument, append);
SHARE(DOMDocument, prepend);
SHARE(DOMDocument, replaceChildren);
SHARE(DOMDocumentFragment, append);
SHARE(DOMDocumentFragment, prepend);
SHARE(DOMDocumentFragment, replaceChildren);
SHARE(DOMCharacterData, before);
SHARE(DOMCharacterData, after);
SHARE(DOMCharacterData, replaceWith);
METHOD_ALIAS(DOMCharacterData, remove, method_DOMElement_remove, "public", ": void");
METHOD_ALIAS(DOMDocument, normalizeDocument, method_DOMNode_normalize, "#[Tentative] public", ": void");

static bool insert_adjacent(Vm *vm, xmlNodePtr node, const String *where, xmlNodePtr child)
{
    bool is_before = string_is_ignoring_case(where, "beforebegin"),
         is_after = string_is_ignoring_case(where, "afterend");
    bool is_first = string_is_ignoring_case(where, "afterbegin");
    xmlNodePtr parent = is_before || is_after ? node->parent : node;
    if (!is_before && !is_after && !is_first && !string_is_ignoring_case(where, "beforeend"))
        return dom_fail(vm, NULL, DOM_SYNTAX, NULL);
    DomError error = parent ? dom_insert(vm, parent, child,
                                         is_before  ? node
                                         : is_after ? node->next
                                         : is_first ? node->children
                                                    : NULL)
                            : 0;
    return error ? dom_fail(vm, NULL, error, NULL) : parent != NULL;
}

NODE_METHOD(DOMElement, insertAdjacentElement, "string $where, DOMElement $element: ?DOMElement")
{
    xmlNodePtr child = dom_fetch(vm, args[1].object);
    return child &&
           (insert_adjacent(vm, node, args[0].string, child) ? give(result, value_retain(&args[1])) : !vm->exception);
}

NODE_METHOD(DOMElement, insertAdjacentText, "string $where, string $data: void")
{
    xmlNodePtr text = node_hold(vm, node_adopt(vm, xmlNewDocText(node->doc, xml_argument(&args[1]))));
    insert_adjacent(vm, node, args[0].string, text);
    node_drop(vm, text);
    return !vm->exception;
}
