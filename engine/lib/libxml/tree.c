/* tree.c: who owns which node, and changing trees without freeing what a script holds. */
#include "lib/libxml/tree.h"
#include "value/cleanups.h"
#include <libxml/valid.h>

static bool has_own_children(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE || node->type == XML_DOCUMENT_FRAG_NODE ||
           node_is_document(node);
}

static bool has_content(const xmlNode *node)
{
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE;
}

static xmlNodePtr first_attribute(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE ? (xmlNodePtr)node->properties : NULL;
}

static xmlNodePtr after_subtree(const xmlNode *node, const xmlNode *top)
{
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}

xmlNodePtr node_following(const xmlNode *node, const xmlNode *top)
{
    return has_own_children(node) && node->children ? node->children : after_subtree(node, top);
}

/* These two also visit attributes and their text. */
static xmlNodePtr next_past(const xmlNode *node, const xmlNode *top)
{
    for (; node != top && !node->next; node = node->parent)
        if (node->type == XML_ATTRIBUTE_NODE && node->parent->children)
            return node->parent->children;
    return node == top ? NULL : node->next;
}

static xmlNodePtr next_of_all(const xmlNode *node, const xmlNode *top)
{
    if (first_attribute(node))
        return first_attribute(node);
    return has_own_children(node) && node->children ? node->children : next_past(node, top);
}

static apr_status_t free_tree(void *data)
{
    Document *document = data;
    xmlFreeNode(document->arriving);
    /* A DTD goes last, since references point to its entities. */
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_FOREACH (document->orphans, entry) {
            xmlNodePtr orphan = entry.value->pointer;
            if (orphan && (pass || orphan->type != XML_DTD_NODE)) {
                xmlFreeNode(orphan);
                entry.value->pointer = NULL;
            }
        }
    }
    xmlFreeDoc(document->tree);
    xmlFreeNsList(document->spare_namespaces);
    return APR_SUCCESS;
}

void document_forget_identifiers(xmlDocPtr tree)
{
    xmlFreeIDTable(tree->ids);
    tree->ids = NULL;
}

static apr_status_t free_unowned_tree(void *tree)
{
    xmlFreeDoc(tree);
    return APR_SUCCESS;
}

xmlNodePtr document_adopt(Vm *vm, xmlDocPtr tree)
{
    if (!tree)
        fatal_error(vm, "Out of memory in libxml2");
    cleanup_add(vm, tree, free_unowned_tree);
    Document *document = vm_allocate(vm, sizeof *document);
    cleanup_remove(vm, tree, free_unowned_tree);
    *document = (Document){.tree = tree, .orphans = array_empty()};
    tree->_private = document;
    cleanup_add(vm, document, free_tree);
    return node_hold(vm, tree);
}

static void document_drop(Vm *vm, Document *document, uint32_t count)
{
    if ((document->holders -= count))
        return;
    document_forget_identifiers(document->tree);
    cleanup_run(vm, document, free_tree);
    array_release(vm, document->orphans);
    if (document->node_classes)
        array_release(vm, document->node_classes);
    vm_free(vm, document, sizeof *document);
}

static void add_orphan(Vm *vm, xmlNodePtr node)
{
    array_set(vm, &document_of(node)->orphans, array_key_int((intptr_t)node), value_pointer(node));
}

xmlNodePtr node_adopt(Vm *vm, void *node)
{
    if (!node)
        fatal_error(vm, "Out of memory in libxml2");
    Document *document = document_of(node);
    xmlFreeNode(document->arriving);
    document->arriving = node;
    add_orphan(vm, node);
    document->arriving = NULL;
    return node;
}

xmlNodePtr node_hold(Vm *vm, void *any)
{
    xmlNodePtr node = any;
    if (!node->_private)
        node->_private = heap_allocate_zeroed(&vm->heap, sizeof(NodeRecord));
    ((NodeRecord *)node->_private)->holders++;
    document_of(node)->holders++;
    return node;
}

/* Comes before a node leaves its parent, and after it gets one. */
static void note_move(const xmlNode *node)
{
    Document *document = document_of(node);
    document->version++;
    if (node->type == XML_ATTRIBUTE_NODE || (node->parent && node->parent->type == XML_ATTRIBUTE_NODE))
        return;
    document->children_version = document->version;
    if (!has_content(node))
        document->elements_version = document->version;
}

/* Leaves it with no owner at all. */
static void detach(Vm *vm, xmlNodePtr node)
{
    if (node->parent) {
        note_move(node);
        xmlUnlinkNode(node);
    } else {
        array_remove(vm, &document_of(node)->orphans, array_key_int((intptr_t)node));
    }
}

static void make_orphan(Vm *vm, xmlNodePtr node)
{
    add_orphan(vm, node);
    note_move(node);
    xmlUnlinkNode(node);
    node_settle_namespaces(node);
}

static void discard(Vm *vm, xmlNodePtr top)
{
    for (xmlNodePtr node = top, next; node; node = next) {
        next = node->_private ? next_past(node, top) : next_of_all(node, top);
        if (node->_private)
            make_orphan(vm, node);
        else if (node->type == XML_ATTRIBUTE_NODE && ((xmlAttrPtr)node)->atype == XML_ATTRIBUTE_ID)
            document_forget_identifiers(node->doc);
    }
    detach(vm, top);
    xmlFreeNode(top);
}

void node_drop(Vm *vm, xmlNodePtr node)
{
    Document *document = document_of(node);
    NodeRecord *record = node->_private;
    if (!--record->holders && !node_is_document(node)) {
        vm_free(vm, record, sizeof *record);
        node->_private = NULL;
        if (!node->parent && node->type != XML_DTD_NODE && node->type != XML_ENTITY_DECL)
            discard(vm, node);
    }
    document_drop(vm, document, 1);
}

void node_remove(Vm *vm, xmlNodePtr node)
{
    if (node->_private || node->type == XML_DTD_NODE)
        make_orphan(vm, node);
    else
        discard(vm, node);
}

bool node_fits(const xmlNode *parent, const xmlNode *child)
{
    size_t depth = 0;
    for (; parent; parent = parent->parent)
        depth++;
    for (const xmlNode *node = child; depth <= XML_DEEPEST;) {
        if (has_own_children(node) && node->children) {
            node = node->children;
            depth++;
            continue;
        }
        for (; node != child && !node->next; depth--)
            node = node->parent;
        if (node == child)
            return true;
        node = node->next;
    }
    return false;
}

xmlNsPtr document_namespace(Document *document, const xmlChar *uri, const xmlChar *prefix)
{
    if (xmlStrEqual(prefix, XML_TEXT("xml")))
        return xmlSearchNs(document->tree, (xmlNodePtr)document->tree, prefix);
    xmlNsPtr spare = document->spare_namespaces;
    while (spare && !(xmlStrEqual(spare->href, uri) && xmlStrEqual(spare->prefix, prefix)))
        spare = spare->next;
    if (!spare && (spare = xmlNewNs(NULL, uri, prefix))) {
        spare->next = document->spare_namespaces;
        document->spare_namespaces = spare;
    }
    return spare;
}

/* As xmlSearchNs(), which would also accept a name's own reference to a declaration that is gone. */
static xmlNsPtr find_declaration(xmlNodePtr element, const xmlChar *prefix)
{
    if (xmlStrEqual(prefix, XML_TEXT("xml")))
        return xmlSearchNs(element->doc, element, prefix);
    for (; element && element->type == XML_ELEMENT_NODE; element = element->parent)
        for (xmlNsPtr declared = element->nsDef; declared; declared = declared->next)
            if (xmlStrEqual(declared->prefix, prefix))
                return declared;
    return NULL;
}

static xmlNsPtr find_prefixed(xmlNodePtr element, const xmlChar *uri)
{
    for (const xmlNode *scope = element; scope && scope->type == XML_ELEMENT_NODE; scope = scope->parent)
        for (xmlNsPtr declared = scope->nsDef; declared; declared = declared->next)
            if (declared->prefix && xmlStrEqual(declared->href, uri) &&
                find_declaration(element, declared->prefix) == declared)
                return declared;
    return NULL;
}

xmlNsPtr node_namespace(xmlNodePtr element, const xmlChar *uri, const xmlChar *prefix, bool is_for_attribute)
{
    if (xmlStrEqual(uri, XML_XML_NAMESPACE))
        prefix = XML_TEXT("xml");
    bool may_use_prefix = prefix || !is_for_attribute;
    xmlNsPtr found = may_use_prefix ? find_declaration(element, prefix) : NULL;
    if (found && xmlStrEqual(found->href, uri))
        return found;
    if (may_use_prefix && !(found && is_for_attribute) && (found = xmlNewNs(element, uri, prefix)))
        return found;
    if ((found = find_prefixed(element, uri)))
        return found;
    char invented[32] = "default";
    for (unsigned number = 1; find_declaration(element, XML_TEXT(invented)); number++)
        snprintf(invented, sizeof invented, "default%u", number);
    return xmlNewNs(element, uri, XML_TEXT(invented));
}

void node_settle_namespaces(xmlNodePtr top)
{
    if (top->type == XML_ATTRIBUTE_NODE && top->ns)
        top->ns = top->parent ? node_namespace(top->parent, top->ns->href, top->ns->prefix, true)
                              : document_namespace(document_of(top), top->ns->href, top->ns->prefix);
    for (xmlNodePtr node = top; node; node = node_following(node, top)) {
        if (node->type == XML_ELEMENT_NODE && node->ns)
            node->ns = node_namespace(node, node->ns->href, node->ns->prefix, false);
        for (xmlNodePtr attribute = first_attribute(node); attribute; attribute = attribute->next)
            if (attribute->ns)
                attribute->ns = node_namespace(node, attribute->ns->href, attribute->ns->prefix, true);
    }
}

/* Drops the declarations of an element that its new parent already has. */
static void join_scope(xmlNodePtr node)
{
    xmlNsPtr redundant = NULL;
    for (xmlNsPtr *link = &node->nsDef, declared; node->type == XML_ELEMENT_NODE && (declared = *link);) {
        const xmlNs *outer = find_declaration(node->parent, declared->prefix);
        if (outer && xmlStrEqual(outer->href, declared->href)) {
            *link = declared->next;
            declared->next = redundant;
            redundant = declared;
        } else {
            link = &declared->next;
        }
    }
    node_settle_namespaces(node);
    xmlFreeNsList(redundant);
}

void node_transfer(Vm *vm, xmlNodePtr top, Document *to)
{
    Document *from = document_of(top);
    if (from == to)
        return;
    array_set(vm, &to->orphans, array_key_int((intptr_t)top), value_pointer(top));
    detach(vm, top);
    document_forget_identifiers(from->tree);
    uint32_t holders = 0;
    for (xmlNodePtr node = top; node; node = next_of_all(node, top)) {
        holders += node->_private ? ((NodeRecord *)node->_private)->holders : 0;
        if (node->type == XML_ENTITY_REF_NODE) {
            node->children = node->last = NULL;
            node->content = NULL;
        }
        node->doc = to->tree;
    }
    if (top->type == XML_DTD_NODE)
        for (xmlNodePtr declaration = top->children; declaration; declaration = declaration->next)
            declaration->doc = to->tree;
    node_settle_namespaces(top);
    to->holders += holders;
    to->version += from->version; /* so that what was noted of `from` cannot seem current */
    to->children_version = to->elements_version = ++to->version;
    document_drop(vm, from, holders);
}

void node_insert(Vm *vm, xmlNodePtr parent, xmlNodePtr child, xmlNodePtr next)
{
    node_transfer(vm, child, document_of(parent));
    next = next == child ? child->next : next;
    detach(vm, child);
    child->parent = parent;
    note_move(child);
    child->next = next;
    child->prev = next ? next->prev : parent->last;
    *(child->prev ? &child->prev->next : &parent->children) = child;
    *(next ? &next->prev : &parent->last) = child;
    if (child->type == XML_DTD_NODE)
        parent->doc->intSubset = (xmlDtdPtr)child;
    join_scope(child);
}

void node_add_attribute(Vm *vm, xmlNodePtr element, xmlNodePtr attribute)
{
    node_transfer(vm, attribute, document_of(element));
    detach(vm, attribute);
    xmlNodePtr *link = (xmlNodePtr *)&element->properties;
    for (; *link; link = &(*link)->next)
        attribute->prev = *link;
    *link = attribute;
    attribute->parent = element;
    note_move(attribute);
    node_settle_namespaces(attribute);
}

Value node_text(Vm *vm, const xmlNode *node)
{
    const xmlNode *only =
        has_own_children(node) && node->children && node->children == node->last ? node->children : node;

    /* The library would copy even a single text twice. */
    return only->type == XML_TEXT_NODE ? xml_text_or_empty(vm, only->content)
                                       : value_string(xml_take_text(vm, xmlNodeGetContent(node)));
}

void node_set_text(Vm *vm, xmlNodePtr node, const String *text, bool has_references)
{
    int length = (int)strnlen(text->bytes, INT_MAX - 1);
    if (has_content(node))
        xmlNodeSetContentLen(node, XML_TEXT(text->bytes), length);
    if (!has_own_children(node) || node_is_document(node))
        return;
    while (node->children)
        node_remove(vm, node->children);
    if (length && has_references) {
        XML_CALL(vm, (xmlNodeSetContentLen(node, XML_TEXT(text->bytes), length), 0));
        xml_report(vm, XML_WORDING_DOM);
    } else if (length) {
        xmlAddChild(node, xmlNewDocTextLen(node->doc, XML_TEXT(text->bytes), length));
    }
}
