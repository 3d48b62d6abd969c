/* lists.c: DOMNodeList and DOMNamedNodeMap, most of which follow the tree as it changes. */

#include "lib/dom/dom.h"
#include "vm/internal_iterator.h"

typedef struct List {
    ListKind kind;
    Array *members;  /* of a fixed one; else NULL */
    xmlNodePtr node; /* held, or NULL */
    String *uri, *name;
    /* What was found while the document had this version, so that a loop over positions takes linear time. */
    uint64_t version;
    xmlNodePtr known_member;
    int64_t known_position, known_length;
} List;

#define LIST(object) NATIVE(List, object)

Value dom_fixed_list(Vm *vm, const Class *class, Array *members)
{
    Object *object = object_new(vm, class);
    LIST(object)->members = members;
    return value_object(object);
}

Value dom_live_list(Vm *vm, xmlNodePtr node, ListKind kind, const String *uri, const String *name)
{
    Object *object = object_new(vm, kind == LIST_ATTRIBUTES ? CLASS(DOMNamedNodeMap) : CLASS(DOMNodeList));
    *LIST(object) = (List){.kind = kind,
                           .node = node_hold(vm, node),
                           .uri = uri ? string_retain(uri) : NULL,
                           .name = name ? string_retain(name) : NULL};
    return value_object(object);
}

static bool matches(const List *list, const xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE ||
        !(string_is(list->name, "*") || xmlStrEqual(node->name, XML_TEXT(list->name->bytes))))
        return false;
    return !list->uri || string_is(list->uri, "*") ||
           string_is(list->uri, node->ns ? (const char *)node->ns->href : "");
}

/* The member after `member`, or with NULL the first. */
static xmlNodePtr next_member(const List *list, xmlNodePtr member)
{
    if (list->kind != LIST_BY_NAME)
        return member                        ? member->next
               : list->kind == LIST_CHILDREN ? dom_first_child(list->node)
                                             : (xmlNodePtr)list->node->properties;
    for (member = member ? member : list->node;
         (member = node_following(member, list->node)) && !matches(list, member);) {
    }
    return member;
}

static uint64_t current_version(const List *list)
{
    const Document *document = document_of(list->node);

    if (list->kind == LIST_ATTRIBUTES || list->node->type == XML_ATTRIBUTE_NODE)
        return document->version;
    return list->kind == LIST_BY_NAME ? document->elements_version : document->children_version;
}

static void refresh(List *list)
{
    if (list->version != current_version(list)) {
        list->known_member = NULL;
        list->known_length = 0;
    }
    list->version = current_version(list);
}

static xmlNodePtr member_at(List *list, int64_t position)
{
    refresh(list);
    if (!list->known_member || list->known_position > position) {
        list->known_member = next_member(list, NULL);
        list->known_position = 0;
    }
    for (; list->known_member && list->known_position < position; list->known_position++)
        list->known_member = next_member(list, list->known_member);
    return position < 0 ? NULL : list->known_member;
}

static Value item(Vm *vm, List *list, int64_t position)
{
    const Value *fixed = list->members ? array_find_int(list->members, position) : NULL;
    return fixed ? value_retain(fixed) : dom_wrap(vm, list->node ? member_at(list, position) : NULL);
}

static int64_t length_of(List *list)
{
    if (!list->node)
        return list->members ? list->members->count : 0;
    refresh(list);
    if (!list->known_length)
        for (xmlNodePtr member = NULL; (member = next_member(list, member));)
            list->known_length++;
    return list->known_length;
}

static Value named_item(Vm *vm, const List *list, const xmlChar *name)
{
    ARRAY_FOREACH (list->members ? list->members : array_empty(), entry) {
        const xmlNode *member = dom_node_of(entry.value->object);
        if (member && xmlStrEqual(member->name, name))
            return value_retain(entry.value);
    }
    xmlAttrPtr found = list->kind == LIST_ATTRIBUTES ? xmlHasProp(list->node, name) : NULL;
    return dom_wrap(vm, found && found->type == XML_ATTRIBUTE_NODE ? found : NULL);
}

static void free_list(Vm *vm, Object *object)
{
    const List *list = LIST(object);
    if (list->members)
        array_release(vm, list->members);
    if (list->node)
        node_drop(vm, list->node);
    if (list->uri)
        string_release(vm, list->uri);
    if (list->name)
        string_release(vm, list->name);
}

static void trace_list(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_array(tracer, LIST(object)->members);
}

static bool get_length(UNUSED Vm *vm, Object *object, UNUSED const void *row, Value *result)
{
    return give(result, value_int(length_of(LIST(object))));
}

static bool read_element(Vm *vm, Object *object, const Value *offset, UNUSED Intent intent, Value *result)
{
    *result = value_null();
    if (!offset)
        return throw_error(vm, "Cannot access %s without offset", class_name(object->class));
    offset = value_target(offset);
    bool is_name = value_is_string(offset) && array_key_string(offset->string).string;
    return give(result, is_name ? named_item(vm, LIST(object), xml_argument(offset))
                                : item(vm, LIST(object), value_to_int(vm, offset)));
}

static bool has_element(Vm *vm, Object *object, const Value *offset, UNUSED Presence presence)
{
    Value found;
    read_element(vm, object, offset, INTENT_QUIET, &found);
    value_release(vm, &found);
    return value_is_object(&found);
}

/* The iterator's state is the current member. */

static bool rewind_list(Vm *vm, Iterator *iterator)
{
    Value old = value_load(&iterator->state), first = item(vm, LIST(iterator->subject.object), iterator->position = 0);
    iterator->state.integer = first.integer;
    iterator->state.tag = first.tag;
    value_release(vm, &old);
    return true;
}

static bool is_valid(UNUSED Vm *vm, Iterator *iterator, bool *has_current)
{
    *has_current = value_is_object(&iterator->state);
    return true;
}

static bool current(UNUSED Vm *vm, Iterator *iterator, Value *value)
{
    return give(value, value_retain(&iterator->state));
}

static bool key(Vm *vm, Iterator *iterator, Value *key)
{
    const xmlNode *node = value_is_object(&iterator->state) ? dom_node_of(iterator->state.object) : NULL;
    bool is_named = node && class_is_a(iterator->subject.object->class, CLASS(DOMNamedNodeMap));
    return give(key, is_named ? xml_text_or_empty(vm, node->name) : value_int(iterator->position));
}

static bool advance(Vm *vm, Iterator *iterator)
{
    List *list = LIST(iterator->subject.object);
    Value old = value_load(&iterator->state);
    const xmlNode *node = value_is_object(&old) ? dom_node_of(old.object) : NULL;
    iterator->position++;
    Value next = list->kind == LIST_CHILDREN || list->kind == LIST_ATTRIBUTES ? dom_wrap(vm, node ? node->next : NULL)
                                                                              : item(vm, list, iterator->position);
    iterator->state.integer = next.integer;
    iterator->state.tag = next.tag;
    value_release(vm, &old);
    return true;
}

static const IteratorMethods methods = {rewind_list, is_valid, current, key, advance, NULL};

static bool iterate(Vm *vm, Iterator *iterator, bool by_reference)
{

    iterator->methods = &methods;
    return !by_reference || throw_error(vm, "An iterator cannot be used with foreach by reference");
}

static const char *const property_names[] = {"length"};

static const Getters getters = {
    {VIRTUAL_GETTER_HANDLERS, .free = free_list, .trace = trace_list, .read_element = read_element,
     .has_element = has_element, .iterate = iterate},
    GETTER_ROWS(property_names),
    .get = get_length,
    .set = getters_refuse_change,
};

#define LIST_CLASS(name) \
    BUILTIN_CLASS(name, "class " #name " implements IteratorAggregate, Countable { public int $length; }", \
                  .handlers = &getters.handlers, .native_size = NATIVE_SIZE(List), .flags = CLASS_NOT_CLONEABLE)

LIST_CLASS(DOMNodeList);
LIST_CLASS(DOMNamedNodeMap);

METHOD(DOMNodeList, count, "#[Tentative] public", ": int")
{
    return give(result, value_int(length_of(LIST(self))));
}

METHOD(DOMNodeList, getIterator, "public", ": Iterator")
{
    return give(result, value_object(internal_iterator_new(vm, self, &methods)));
}

METHOD(DOMNodeList, item, "public", "int $index")
{
    return give(result, item(vm, LIST(self), args[0].integer));
}

METHOD_ALIAS(DOMNamedNodeMap, count, method_DOMNodeList_count, "#[Tentative] public", ": int");
METHOD_ALIAS(DOMNamedNodeMap, getIterator, method_DOMNodeList_getIterator, "public", ": Iterator");
METHOD_ALIAS(DOMNamedNodeMap, item, method_DOMNodeList_item, "#[Tentative] public", "int $index: ?DOMNode");

METHOD(DOMNamedNodeMap, getNamedItem, "#[Tentative] public", "string $qualifiedName: ?DOMNode")
{
    return give(result, named_item(vm, LIST(self), xml_argument(args)));
}

METHOD(DOMNamedNodeMap, getNamedItemNS, "#[Tentative] public", "?string $namespace, string $localName: ?DOMNode")
{
    const List *list = LIST(self);
    return give(result, list->node ? dom_wrap(vm, dom_find_attribute_in(list->node, xml_filled_argument(args),
                                                                        xml_argument(&args[1])))
                                   : named_item(vm, list, xml_argument(&args[1])));
}

#define BY_NAME "string $qualifiedName: DOMNodeList"
#define BY_URI "?string $namespace, string $localName: DOMNodeList"

TENTATIVE_METHOD(DOMElement, getElementsByTagName, BY_NAME)
{
    return give(result, dom_live_list(vm, node, LIST_BY_NAME, NULL, args[0].string));
}

TENTATIVE_METHOD(DOMElement, getElementsByTagNameNS, BY_URI)
{
    return give(result, dom_live_list(vm, node, LIST_BY_NAME, value_is_null(args) ? string_empty() : args[0].string,
                                      args[1].string));
}

METHOD_ALIAS(DOMDocument, getElementsByTagName, method_DOMElement_getElementsByTagName, "#[Tentative] public", BY_NAME);
METHOD_ALIAS(DOMDocument, getElementsByTagNameNS, method_DOMElement_getElementsByTagNameNS, "#[Tentative] public",
             BY_URI);
