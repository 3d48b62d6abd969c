/* view.h: what a SimpleXMLElement stands for: one node, or some of the children or attributes of one. */
#pragma once
#include "lib/libxml/tree.h"

typedef enum ViewKind {
    VIEW_NODE,       /* the node itself; iterating gives its children */
    VIEW_NAMESAKES,  /* its child elements of one name, as `$node->name` gives them */
    VIEW_CHILDREN,   /* all its child elements */
    VIEW_ATTRIBUTES, /* its attributes, or with a name that one */
} ViewKind;

typedef struct View {
    xmlNodePtr node; /* held; NULL until a constructor has run */
    ViewKind kind;
    String *name;      /* or NULL */
    String *namespace; /* the URI or prefix that members must have; NULL for those without a prefix */
    bool is_prefix;
    Object *current;         /* of an iteration, or NULL */
    Array *prefixes;         /* for XPath, or NULL */
    xmlNodePtr known_member; /* the last that was asked for by position, while the document has `known_version` */
    int64_t known_position;
    uint64_t known_version;
} View;

#define VIEW(object) NATIVE(View, object)

/* Returns an owned object of the same class and namespace as `origin`. */
Value view_derive(Vm *vm, const Object *origin, xmlNodePtr node, ViewKind kind, const String *name);

/* Takes `namespace`. An empty one is none. */
void view_set_namespace(Vm *vm, View *view, String *namespace, bool is_prefix);

/* Returns the view, or NULL after throwing if no constructor has run. */
View *view_of(Vm *vm, const Object *object);

bool view_admits_namespace(const View *view, const xmlNode *node);

/* The member after `node`, or with NULL the first. */
xmlNodePtr view_next(const View *view, const xmlNode *node);

/* The node that the view stands for where one is needed, or NULL. */
static inline xmlNodePtr view_first(const View *view)
{
    return view->kind == VIEW_NODE ? view->node : view_next(view, NULL);
}

/* Returns the owned text that lies directly in the node, which may be NULL. */
String *view_text_of(Vm *vm, const xmlNode *node);

/* Adds an empty element, or returns NULL after a warning. */
xmlNodePtr view_add_element(Vm *vm, xmlNodePtr parent, const xmlChar *name);

/* Handlers */
Array *view_properties(Vm *vm, Object *object, Purpose purpose);
bool view_count(Vm *vm, Object *object, int64_t *count);
extern const ObjectHandlers view_handlers;
