/* tree.h: libxml2's trees, as SimpleXML and DOM share them.
 *
 * An object HOLDS its node, and thereby the document. A node that is neither held nor has a parent is freed, and those
 * beneath it that are held become ORPHANS: trees of their own, which declare the namespaces that they use. The
 * library's own ways to change a tree free nodes, so use those below. */
#pragma once
#include "lib/libxml/library.h"
#include <libxml/xpath.h>

enum {
    XML_DEEPEST = 2048
}; /* parts of the library recurse */

/* In a held node's `_private`. */
typedef struct NodeRecord {
    uint32_t holders;
    Object *dom; /* its DOM object, or NULL */
} NodeRecord;

typedef struct Document {
    NodeRecord record; /* of the document's own node */
    uint32_t holders;  /* of any of its nodes */
    xmlDocPtr tree;
    Array *orphans;      /* a table by address */
    xmlNodePtr arriving; /* a new node, if the memory limit struck before it was among the orphans */
    xmlNsPtr spare_namespaces;
    uint64_t version;          /* changes with the tree */
    uint64_t children_version; /* the same, but not with attributes */
    uint64_t elements_version; /* nor with texts, comments and instructions */
    uint32_t options;          /* DOM's */
    bool is_stand_in;          /* it exists only for a node that was made without a document */
    Array *node_classes;       /* DOM's table of the script's classes by the name of those that they replace, or NULL */
} Document;

static inline Document *document_of(const xmlNode *node)
{
    return node->doc->_private;
}

static inline bool node_is_document(const xmlNode *node)
{
    return node->type == XML_DOCUMENT_NODE || node->type == XML_HTML_DOCUMENT_NODE;
}

/* Takes a tree that the library made, and returns its node, which the caller then holds. */
xmlNodePtr document_adopt(Vm *vm, xmlDocPtr tree);

/* Returns the held document, or NULL, after reporting. `base` may be NULL. */
xmlNodePtr document_parse(Vm *vm, const String *source, const char *base, int64_t options, bool is_html,
                          XmlWording wording);

/* Empties the library's table of IDs, which would keep pointing to an attribute that is freed after its value has
 * changed. Only id() in XPath needs it. */
void document_forget_identifiers(xmlDocPtr tree);

/* Takes a node that the library has just made, and returns it as an orphan that nothing holds yet. NULL is fatal. */
xmlNodePtr node_adopt(Vm *vm, void *node);

xmlNodePtr node_hold(Vm *vm, void *node);
void node_drop(Vm *vm, xmlNodePtr node);

/* The next node in document order beneath `top`, or NULL. Attributes, entities and the DTD's contents are left out. */
xmlNodePtr node_following(const xmlNode *node, const xmlNode *top);

/* Returns the owned text of the node and of all beneath it. */
Value node_text(Vm *vm, const xmlNode *node);

/* Whether `child` can go beneath `parent` without passing XML_DEEPEST. */
bool node_fits(const xmlNode *parent, const xmlNode *child);

/* Moves `child`, which is no attribute, from wherever it is to ahead of `next`, or to the end for NULL. */
void node_insert(Vm *vm, xmlNodePtr parent, xmlNodePtr child, xmlNodePtr next);

/* The same for an attribute, which the element does not have yet. */
void node_add_attribute(Vm *vm, xmlNodePtr element, xmlNodePtr attribute);

/* Takes it out of its parent, and frees it unless it is held. */
void node_remove(Vm *vm, xmlNodePtr node);

/* Makes it an orphan of another document. */
void node_transfer(Vm *vm, xmlNodePtr node, Document *to);

/* Replaces the contents. With `has_references`, "&amp;" and the like are read as such. */
void node_set_text(Vm *vm, xmlNodePtr node, const String *text, bool has_references);

/* Returns a namespace that is in scope at `element`, which declares it if need be. Only an element may use one without
 * a prefix. */
xmlNsPtr node_namespace(xmlNodePtr element, const xmlChar *uri, const xmlChar *prefix, bool is_for_attribute);

/* Returns a namespace that lasts as long as the document, for a node that has no element to declare it. */
xmlNsPtr document_namespace(Document *document, const xmlChar *uri, const xmlChar *prefix);

/* Has each name beneath `top` refer to a declaration that is in scope. */
void node_settle_namespaces(xmlNodePtr top);

/* Returns the owned markup, or NULL. `options` are xmlSaveOptions; `encoding` may be NULL. */
String *node_serialize(Vm *vm, xmlNodePtr node, const xmlChar *encoding, int options);

/* Makes the owned value of a node that a query found, or undefined to leave it out. */
typedef Value NodeWrapper(Vm *vm, xmlNodePtr node, void *data);

typedef struct Query {
    const char *expression;
    const Array *namespaces; /* URIs by prefix, or NULL */
    bool uses_scope;         /* the prefixes that are declared at the node count too */
    NodeWrapper *wrap;
    void *data;
} Query;

/* Within an XmlCall: returns the library's own result, or NULL. */
xmlXPathObjectPtr query_evaluate(Vm *vm, xmlNodePtr node, const Query *query);

/* Evaluates XPath. Stores a list for a set of nodes, or a scalar. Returns false, without throwing, for a bad
 * expression. */
bool node_query(Vm *vm, xmlNodePtr node, const Query *query, Value *result);

/* The node that an object of either extension stands for, or NULL. */
xmlNodePtr simplexml_node_of(const Object *object);
xmlNodePtr dom_node_of(const Object *object);
