/* view.c: a SimpleXMLElement's members, and how it is dumped, compared and converted. */
#include "lib/simplexml/view.h"

Value view_derive(Vm *vm, const Object *origin, xmlNodePtr node, ViewKind kind, const String *name)
{
    const View *source = VIEW(origin);
    Object *object = object_new(vm, origin->class);
    *VIEW(object) = (View){.node = node_hold(vm, node),
                           .kind = kind,
                           .name = name ? string_retain(name) : NULL,
                           .namespace = source->namespace ? string_retain(source->namespace) : NULL,
                           .is_prefix = source->is_prefix};
    return value_object(object);
}

void view_set_namespace(Vm *vm, View *view, String *namespace, bool is_prefix)
{
    if (view->namespace)
        string_release(vm, view->namespace);
    view->namespace = namespace->length ? namespace : NULL;
    view->is_prefix = is_prefix;
    if (!namespace->length)
        string_release(vm, namespace);
}

View *view_of(Vm *vm, const Object *object)
{
    return VIEW(object)->node || throw_error(vm, "SimpleXMLElement is not properly initialized") ? VIEW(object) : NULL;
}

bool view_admits_namespace(const View *view, const xmlNode *node)
{
    if (!view->namespace)
        return !node->ns || !node->ns->prefix;
    return node->ns &&
           xmlStrEqual(view->is_prefix ? node->ns->prefix : node->ns->href, XML_TEXT(view->namespace->bytes));
}

xmlNodePtr view_next(const View *view, const xmlNode *node)
{
    xmlElementType type = view->kind == VIEW_ATTRIBUTES ? XML_ATTRIBUTE_NODE : XML_ELEMENT_NODE;
    xmlNodePtr next = node                                   ? node->next
                      : view->node->type != XML_ELEMENT_NODE ? NULL
                      : view->kind == VIEW_ATTRIBUTES        ? (xmlNodePtr)view->node->properties
                                                             : view->node->children;
    while (next && !(next->type == type && view_admits_namespace(view, next) &&
                     (!view->name || xmlStrEqual(next->name, XML_TEXT(view->name->bytes)))))
        next = next->next;
    return next;
}

String *view_text_of(Vm *vm, const xmlNode *node)
{
    if (node && (node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE))
        return xml_text_or_empty(vm, node->content).string;
    const xmlNode *first = node ? node->children : NULL;
    if (first && !first->next && first->type == XML_TEXT_NODE)
        return xml_text_or_empty(vm, first->content).string;
    return xml_take_text(vm, first ? xmlNodeListGetString(node->doc, first, 1) : NULL);
}

xmlNodePtr view_add_element(Vm *vm, xmlNodePtr parent, const xmlChar *name)
{
    if (parent->type != XML_ELEMENT_NODE)
        return NULL;
    if (!node_fits(parent, &(xmlNode){.type = XML_TEXT_NODE})) {
        builtin_warning(vm, "Excessive depth in document: more than %d levels", XML_DEEPEST);
        return NULL;
    }
    xmlNodePtr element = node_adopt(vm, xmlNewDocNode(parent->doc, parent->ns, name, NULL));
    node_insert(vm, parent, element, NULL);
    return element;
}

bool view_count(Vm *vm, Object *object, int64_t *count)
{
    const View *view = view_of(vm, object);
    *count = 0;
    for (const xmlNode *node = NULL; view && (node = view_next(view, node));)
        ++*count;
    return view != NULL;
}

static void add_attributes(Vm *vm, const View *view, Array **properties)
{
    View list = *view;
    list.node = view->kind == VIEW_NAMESAKES ? view_first(view) : view->node;
    list.name = view->kind == VIEW_ATTRIBUTES ? view->name : NULL;
    list.kind = VIEW_ATTRIBUTES;
    Array *attributes = array_empty();
    for (const xmlNode *node = NULL; list.node && (node = view_next(&list, node));)
        array_set_text(vm, &attributes, (const char *)node->name, value_string(view_text_of(vm, node)));
    if (attributes->count)
        array_set_text(vm, properties, "@attributes", value_array(attributes));
}

/* An element that starts with text is shown as its text. */
static Value shown_value(Vm *vm, const Object *object, xmlNodePtr node)
{
    const xmlNode *first = node->type == XML_ELEMENT_NODE ? node->children : NULL;
    if (first && first->type == XML_TEXT_NODE && !xmlIsBlankNode(first))
        return value_string(view_text_of(vm, node));
    return view_derive(vm, object, node, VIEW_NODE, NULL);
}

/* A name that comes again gets a list. */
static void add_by_name(Vm *vm, Array **properties, const xmlChar *text, Value value)
{
    String *name = string_from_text(vm, (const char *)text);
    Value *slot = array_find_or_add(vm, properties, array_key_name(name));
    string_release(vm, name);
    if (value_is_null(slot)) {
        value_store(slot, value);
        return;
    }
    if (!value_is_array(slot)) {
        Array *list = array_new(vm, 2);
        array_push(vm, list, value_load(slot));
        value_store(slot, value_array(list));
    }
    array_push(vm, slot->array, value);
}

static void add_numbered(Vm *vm, Array **properties, int64_t number, Value value, Purpose purpose)
{
    String *name = string_from_int(vm, number);
    bool is_shown = purpose == PURPOSE_DEBUG || purpose == PURPOSE_EXPORT;
    array_set(vm, properties, is_shown ? array_key_int(number) : array_key_name(name), value);
    string_release(vm, name);
}

/* Namesakes of which the first holds only text are shown as a list. */
static bool is_shown_as_list(const View *view, const xmlNode *first)
{
    const xmlNode *content = first->children;
    return view->kind == VIEW_NAMESAKES && content && !content->next && !content->children && view_next(view, first);
}

Array *view_properties(Vm *vm, Object *object, Purpose purpose)
{
    const View *view = VIEW(object);
    Array *properties = array_new_hash(vm, 0);
    if (!view->node)
        return properties;
    if (purpose == PURPOSE_DEBUG || view->kind != VIEW_CHILDREN)
        add_attributes(vm, view, &properties);
    xmlNodePtr first = view->kind == VIEW_ATTRIBUTES ? NULL : view_first(view);
    if (first && first->type == XML_ENTITY_REF_NODE && first->children && first->children->children)
        add_by_name(vm, &properties, first->name, value_string(view_text_of(vm, first->children)));
    if (!first || (first->type != XML_ELEMENT_NODE && first->type != XML_ATTRIBUTE_NODE))
        return properties;
    if (first->type == XML_ATTRIBUTE_NODE) {
        add_numbered(vm, &properties, 0, value_string(view_text_of(vm, first)), purpose);
    } else if (is_shown_as_list(view, first)) {
        for (int64_t number = 0; first; first = view_next(view, first))
            add_numbered(vm, &properties, number++, shown_value(vm, object, first), purpose);
    } else {
        for (xmlNodePtr node = view->kind == VIEW_CHILDREN ? first : first->children; node; node = node->next) {
            if (node->type == XML_TEXT_NODE && !node->prev && !node->next && !xmlIsBlankNode(node))
                add_numbered(vm, &properties, 0, xml_text_or_empty(vm, node->content), purpose);
            else if (node->type != XML_TEXT_NODE && node->name &&
                     (node->type != XML_ELEMENT_NODE || view_admits_namespace(view, node)))
                add_by_name(vm, &properties, node->name, shown_value(vm, object, node));
        }
    }
    return properties;
}
