/* dom.h: what the DOM classes share. A node has one object at most, which holds it. */
#pragma once
#include "lib/getters.h"
#include "lib/libxml/tree.h"

typedef struct DomNode {
    xmlNodePtr node; /* NULL until a constructor has run */
} DomNode;

#define DOM_NODE(object) (NATIVE(DomNode, object)->node)

/* In a Document's `options`. Zero is the default of each. */
typedef enum DomOption {
    DOM_FORMATS = 1,
    DOM_VALIDATES = 2,
    DOM_RESOLVES_EXTERNALS = 4,
    DOM_DROPS_WHITE_SPACE = 8,
    DOM_RECOVERS = 16,
    DOM_SUBSTITUTES_ENTITIES = 32,
    DOM_IS_LENIENT = 64,
} DomOption;

/* Each row: the name of its DOM_..._ERR constant, and its message. They count from 1. */
#define DOM_ERRORS(X) \
    X(INDEX_SIZE, "Index Size Error") \
    X(STRING_SIZE, "DOM String Size Error") \
    X(HIERARCHY_REQUEST, "Hierarchy Request Error") \
    X(WRONG_DOCUMENT, "Wrong Document Error") \
    X(INVALID_CHARACTER, "Invalid Character Error") \
    X(NO_DATA_ALLOWED, "No Data Allowed Error") \
    X(NO_MODIFICATION_ALLOWED, "No Modification Allowed Error") \
    X(NOT_FOUND, "Not Found Error") \
    X(NOT_SUPPORTED, "Not Supported Error") \
    X(INUSE_ATTRIBUTE, "Inuse Attribute Error") \
    X(INVALID_STATE, "Invalid State Error") \
    X(SYNTAX, "Syntax Error") \
    X(INVALID_MODIFICATION, "Invalid Modification Error") \
    X(NAMESPACE, "Namespace Error") \
    X(INVALID_ACCESS, "Invalid Access Error") \
    X(VALIDATION, "Validation Error")

typedef enum DomError {
    DOM_NO_ERROR,
#define X(name, message) DOM_##name,
    DOM_ERRORS(X)
#undef X
} DomError;

/* Throws DOMException; or, if `node` is not NULL and its document is lenient, warns and gives false. */
bool dom_fail(Vm *vm, const xmlNode *node, DomError error, Value *result);

/* Returns the node's owned object, or null for NULL. */
Value dom_wrap(Vm *vm, void *node);

/* Returns an owned DOMNameSpaceNode. `element` may be NULL. */
Value dom_wrap_namespace(Vm *vm, const xmlNs *namespace, xmlNodePtr element);

/* Makes `object` stand for `node` instead of what it stood for. */
void dom_bind(Vm *vm, Object *object, xmlNodePtr node);

/* Returns the object's node, or NULL after throwing. */
xmlNodePtr dom_fetch(Vm *vm, const Object *object);

/* Returns a copy that belongs to `tree`, as an orphan; or NULL if such a node cannot be copied. */
xmlNodePtr dom_copy(Vm *vm, xmlNodePtr node, xmlDocPtr tree, bool is_deep);

/* Returns a held copy of a document, with its options. */
xmlNodePtr dom_copy_document(Vm *vm, xmlNodePtr document, bool is_deep);
void dom_inherit_options(Vm *vm, Document *heir, const Document *from);

/* Returns the owned "prefix:name". */
String *dom_qualified_name(Vm *vm, const xmlNode *node);

/* Returns the first child that a script sees. */
static inline xmlNodePtr dom_first_child(const xmlNode *node)
{
    return node_following(node, node);
}

/* Checks a name for a node in that namespace, which may be NULL. Stores its owned prefix, or NULL, and its local part.
 */
DomError dom_split_name(Vm *vm, const String *name, const xmlChar *uri, String **prefix, const xmlChar **local);

/* Returns a new orphan element in that namespace, or NULL after storing the error. */
xmlNodePtr dom_new_element(Vm *vm, xmlDocPtr tree, const String *name, const xmlChar *uri, DomError *error);

/* The attribute of that qualified name, or of that local name and URI; or NULL. */
xmlNodePtr dom_find_attribute(const xmlNode *element, const char *name);
xmlNodePtr dom_find_attribute_in(const xmlNode *element, const xmlChar *uri, const xmlChar *local);
xmlNodePtr dom_set_attribute(Vm *vm, xmlNodePtr element, const char *name, const String *value);

/* Puts an attribute on an element, and returns the owned object of the one that it replaced, or null. */
Value dom_put_attribute(Vm *vm, xmlNodePtr element, xmlNodePtr attribute);

/* Checks that `child` may go into `parent`, and puts it, or a fragment's children, ahead of `next`. */
DomError dom_insert(Vm *vm, xmlNodePtr parent, xmlNodePtr child, xmlNodePtr next);

typedef enum ListKind {
    LIST_FIXED,
    LIST_CHILDREN,
    LIST_ATTRIBUTES,
    LIST_BY_NAME,
} ListKind;

/* These return owned lists. The first takes its array of objects. A NULL `uri` matches by qualified name. */
Value dom_fixed_list(Vm *vm, const Class *class, Array *members);
Value dom_live_list(Vm *vm, xmlNodePtr node, ListKind kind, const String *uri, const String *name);

extern const Getters dom_node_getters;
void dom_free_node(Vm *vm, Object *object);
bool dom_clone_node(Vm *vm, Object *copy, Object *original);

/* Declares a method whose body also gets the object's `node`. */
#define NODE_METHOD_WITH(class, name, prefix, signature) \
    static bool on_##class##_##name(Vm *vm, Object *self, xmlNodePtr node, Value *args, Value *result); \
    METHOD(class, name, prefix, signature) \
    { \
        return dom_fetch(vm, self) && on_##class##_##name(vm, self, DOM_NODE(self), args, result); \
    } \
    static bool on_##class##_##name(UNUSED Vm *vm, UNUSED Object *self, UNUSED xmlNodePtr node, UNUSED Value *args, \
                                    UNUSED Value *result)

#define NODE_METHOD(class, name, signature) NODE_METHOD_WITH(class, name, "public", signature)
#define TENTATIVE_METHOD(class, name, signature) NODE_METHOD_WITH(class, name, "#[Tentative] public", signature)

#define PARENT_PROPERTIES \
    " public ?DOMElement $firstElementChild; public ?DOMElement $lastElementChild; public int $childElementCount;"
#define SIBLING_PROPERTIES " public ?DOMElement $previousElementSibling; public ?DOMElement $nextElementSibling;"
