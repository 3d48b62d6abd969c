/* access.c: reading and writing a SimpleXMLElement's children as properties, and its attributes as elements. */
#include "lib/simplexml/view.h"

static bool writes(Intent intent)
{
    return intent == INTENT_WRITE || intent == INTENT_UPDATE || intent == INTENT_REFERENCE;
}

static xmlNodePtr add_member(Vm *vm, const View *view)
{
    if (view->kind == VIEW_ATTRIBUTES) {
        if (view->node->type != XML_ELEMENT_NODE)
            return NULL;
        xmlNodePtr attribute = node_adopt(vm, xmlNewDocProp(view->node->doc, XML_TEXT(view->name->bytes), NULL));
        node_add_attribute(vm, view->node, attribute);
        return attribute;
    }
    const xmlNode *model = view->name ? NULL : view_first(view);
    if (view->name)
        return view_add_element(vm, view->node, XML_TEXT(view->name->bytes));
    return model && model->parent ? view_add_element(vm, model->parent, model->name) : NULL;
}

/* Narrows the view to the children or the attributes of one name. The result borrows all, and may have no node. */
static View narrow(Vm *vm, const View *view, String *name, bool is_attribute, bool creates)
{
    View members = {.node = view->node, .name = name, .namespace = view->namespace, .is_prefix = view->is_prefix};
    members.kind = is_attribute || view->kind == VIEW_ATTRIBUTES ? VIEW_ATTRIBUTES : VIEW_NAMESAKES;
    if (view->kind == VIEW_NAMESAKES && !(members.node = view_first(view)) && creates)
        members.node = add_member(vm, view);
    return members;
}

/* Counts those before it in `passed`. A loop over positions goes on from the last one. */
static xmlNodePtr member_at(View *view, int64_t position, int64_t *passed)
{
    *passed = 0;
    if (position < 0 || view->kind == VIEW_NODE) {
        *passed = position > 0;
        return position ? NULL : view->node;
    }
    uint64_t version = document_of(view->node)->version;
    bool resumes = view->known_member && view->known_version == version && view->known_position <= position;
    xmlNodePtr node = resumes ? view->known_member : view_next(view, NULL);
    for (*passed = resumes ? view->known_position : 0; node && *passed < position; ++*passed)
        node = view_next(view, node);
    view->known_member = node;
    view->known_position = position;
    view->known_version = version;
    return node;
}

/* Finds or adds the member that is about to be written; a NULL `offset` appends. Returns NULL after a complaint. */
static xmlNodePtr member_for_writing(Vm *vm, View *view, const Value *offset)
{
    if (!offset && view->node->type == XML_ATTRIBUTE_NODE) {
        throw_error(vm, "Cannot create duplicate attribute");
        return NULL;
    }
    if (!offset && view->kind != VIEW_NAMESAKES && view->kind != VIEW_CHILDREN) {
        if (view->kind == VIEW_ATTRIBUTES || !view->node->parent || node_is_document(view->node->parent)) {
            throw_value_error(vm, "Cannot append to an attribute list");
            return NULL;
        }
    }
    int64_t passed = 0, position = offset ? offset->integer : 0;
    xmlNodePtr member = offset ? member_at(view, position, &passed) : NULL;
    if (member)
        return member;
    if (view->kind == VIEW_ATTRIBUTES) {
        builtin_warning(vm, "Cannot change attribute number %ld when only %ld attributes exist", position, passed);
        return NULL;
    }
    if (position != passed || (offset && view->kind == VIEW_NODE))
        builtin_warning(vm, "Cannot add element %s number %ld when only %ld such elements exist",
                        view->name ? view->name->bytes : (const char *)view->node->name, position,
                        view->kind == VIEW_NODE ? 0 : passed);
    return vm->exception ? NULL : offset && view->kind == VIEW_NODE ? view->node : add_member(vm, view);
}

static bool give_node(Vm *vm, const Object *object, xmlNodePtr node, Value *result)
{
    return give(result, node ? view_derive(vm, object, node, VIEW_NODE, NULL) : value_null()) && !vm->exception;
}

static bool read_named(Vm *vm, Object *object, String *name, bool is_attribute, Intent intent, Value *result)
{
    const View *view = view_of(vm, object);
    *result = value_null();
    if (!view)
        return false;
    View members = narrow(vm, view, name, is_attribute, writes(intent));
    if (!members.node)
        return true;
    if (members.kind == VIEW_ATTRIBUTES)
        return give_node(vm, object, view_first(&members), result);
    if (intent != INTENT_QUIET || view_first(&members))
        *result = view_derive(vm, object, members.node, VIEW_NAMESAKES, name);
    return true;
}

static bool read_property(Vm *vm, Object *object, String *name, UNUSED const Class *scope, Intent intent, Value *result)
{
    return read_named(vm, object, name, false, intent, result);
}

static bool read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result)
{
    *result = value_null();
    if (offset && !value_is_int(offset = value_target(offset))) {
        String *name = value_to_string(vm, offset);
        bool is_read = name && read_named(vm, object, name, true, intent, result);
        if (name)
            string_release(vm, name);
        return is_read;
    }
    View *view = view_of(vm, object);
    if (!view)
        return false;
    /* A single node stands at every position, with a warning past the first. */
    int64_t passed;
    bool is_past_node = offset && view->kind == VIEW_NODE && offset->integer > 0 && intent == INTENT_READ;
    return give_node(vm, object,
                     !offset || writes(intent) || is_past_node ? member_for_writing(vm, view, offset)
                                                               : member_at(view, offset->integer, &passed),
                     result);
}

/* Returns the owned text, or NULL on failure. */
static String *text_to_assign(Vm *vm, const Value *value, bool is_attribute)
{
    value = value_target(value);
    if (value->type <= TYPE_STRING || value_is_a(value, CLASS(SimpleXMLElement)))
        return value_to_string(vm, value);
    throw_type_error(vm, "It's not possible to assign a complex type to %s, %s given",
                     is_attribute ? "attributes" : "properties", value_describe(value));
    return NULL;
}

/* Returns the owned name without white space around it. */
static String *trim_name(Vm *vm, const String *name)
{
    size_t start = strspn(name->bytes, " \t\r\n"), end = name->length;
    while (end > start && strchr(" \t\r\n", name->bytes[end - 1]))
        end--;
    return string_slice(vm, name, start, end - start);
}

static void assign_named(Vm *vm, const View *view, String *name, bool is_attribute, const String *text)
{
    View members = narrow(vm, view, name, is_attribute, true);
    xmlNodePtr member = members.node ? view_first(&members) : NULL;
    if (member && view_next(&members, member))
        builtin_warning(vm, "Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
    else if (member || (members.node && (member = add_member(vm, &members))))
        node_set_text(vm, member, text, false);
}

static bool write_named(Vm *vm, Object *object, const String *given, bool is_attribute, const Value *value)
{
    String *name = trim_name(vm, given), *text = NULL;
    if (!name->length)
        throw_value_error(vm, "Cannot create %s with an empty name", is_attribute ? "attribute" : "element");
    else if ((text = text_to_assign(vm, value, is_attribute)) && view_of(vm, object))
        assign_named(vm, VIEW(object), name, is_attribute, text);
    if (text)
        string_release(vm, text);
    string_release(vm, name);
    return !vm->exception;
}

static bool write_property(Vm *vm, Object *object, String *name, UNUSED const Class *scope, Value *value)
{
    return write_named(vm, object, name, false, value);
}

static bool write_element(Vm *vm, Object *object, const Value *offset, const Value *value)
{
    bool is_named = offset && !value_is_int(offset = value_target(offset));
    String *text = is_named ? value_to_string(vm, offset) : text_to_assign(vm, value, false);
    if (!text)
        return false;
    xmlNodePtr member;
    if (is_named)
        write_named(vm, object, text, true, value);
    else if (view_of(vm, object) && (member = member_for_writing(vm, VIEW(object), offset)))
        node_set_text(vm, member, text, false);
    string_release(vm, text);
    return !vm->exception;
}

static xmlNodePtr find_named(Vm *vm, const Object *object, String *name, bool is_attribute)
{
    const View *view = view_of(vm, object);
    View members = view ? narrow(vm, view, name, is_attribute, false) : (View){0};
    return members.node ? view_first(&members) : NULL;
}

static xmlNodePtr find_element(Vm *vm, Object *object, const Value *offset)
{
    int64_t passed;
    if (value_is_int(offset = value_target(offset)))
        return view_of(vm, object) ? member_at(VIEW(object), offset->integer, &passed) : NULL;
    String *name = value_to_string(vm, offset);
    xmlNodePtr attribute = name ? find_named(vm, object, name, true) : NULL;
    if (name)
        string_release(vm, name);
    return attribute;
}

static bool is_present(const xmlNode *node, Presence presence)
{
    if (!node || presence != PRESENCE_NOT_EMPTY)
        return node != NULL;
    const xmlNode *content = node->children;
    return content && (content->next || content->type != XML_TEXT_NODE ||
                       (xmlStrlen(content->content) && !xmlStrEqual(content->content, XML_TEXT("0"))));
}

static bool has_property(Vm *vm, Object *object, String *name, UNUSED const Class *scope, Presence presence)
{
    return is_present(find_named(vm, object, name, false), presence);
}

static bool has_element(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    return is_present(find_element(vm, object, offset), presence);
}

static bool unset_property(Vm *vm, Object *object, String *name, UNUSED const Class *scope)
{
    const View *view = view_of(vm, object);
    View members = view ? narrow(vm, view, name, false, false) : (View){0};
    for (xmlNodePtr node = members.node ? view_first(&members) : NULL, next; node; node = next) {
        next = view_next(&members, node);
        node_remove(vm, node);
    }
    return view != NULL;
}

static bool unset_element(Vm *vm, Object *object, const Value *offset)
{
    xmlNodePtr node = find_element(vm, object, offset);
    if (node)
        node_remove(vm, node);
    return !vm->exception;
}

static bool cast(Vm *vm, Object *object, ValueType type, Value *result)
{
    const View *view = VIEW(object);
    if (type == TYPE_TRUE) {
        bool has_member = view->node && view->kind != VIEW_NODE && view_first(view);
        Array *properties = has_member ? array_empty() : view_properties(vm, object, PURPOSE_DEBUG);
        *result = value_bool(has_member || properties->count);
        array_release(vm, properties);
        return true;
    }
    if (type == TYPE_STRING || type == TYPE_ARRAY)
        return false;
    Value text = value_string(view_text_of(vm, view->node ? view_first(view) : NULL));
    *result = type == TYPE_INT     ? value_int(value_to_int(vm, &text))
              : type == TYPE_FLOAT ? value_float(value_to_float(vm, &text))
                                   : value_to_number(vm, &text);
    value_release(vm, &text);
    return true;
}

static bool count_members(Vm *vm, Object *object, int64_t *count)
{
    const Function *method = object->class->special[SPECIAL_COUNT];
    Value answer;
    if (method->flags & FUNCTION_BUILTIN)
        return view_count(vm, object, count);
    bool is_called = call_method(vm, object, method, 0, NULL, &answer);
    *count = value_to_int(vm, &answer);
    value_release(vm, &answer);
    return is_called;
}

static int compare(Vm *vm, const Value *left, const Value *right)
{
    if (!value_is_object(left) || !value_is_object(right))
        return object_compare_standard(vm, left, right);
    const xmlNode *node = simplexml_node_of(left->object);
    return node != simplexml_node_of(right->object) || !node;
}

static void free_view(Vm *vm, Object *object)
{
    View *view = VIEW(object);
    view_set_namespace(vm, view, string_empty(), false);
    if (view->name)
        string_release(vm, view->name);
    if (view->prefixes)
        array_release(vm, view->prefixes);
    if (view->current)
        object_release(vm, view->current);
    if (view->node)
        node_drop(vm, view->node);
}

static bool clone_view(Vm *vm, Object *copy, Object *original)
{
    const View *source = VIEW(original);
    View *view = VIEW(copy);
    xmlNodePtr node = source->node;
    if (!node)
        return true;
    *view = (View){.kind = source->kind, .name = source->name ? string_retain(source->name) : NULL};
    view_set_namespace(vm, view, source->namespace ? string_retain(source->namespace) : string_empty(),
                       source->is_prefix);
    if (node == xmlDocGetRootElement(node->doc)) {
        xmlNodePtr document = document_adopt(vm, xmlCopyDoc(node->doc, 1));
        view->node = node_hold(vm, xmlDocGetRootElement(document->doc));
        node_drop(vm, document);
    } else {
        view->node = node_hold(vm, node_adopt(vm, xmlDocCopyNode(node, node->doc, 1)));
    }
    return true;
}

const ObjectHandlers view_handlers = {
    .free = free_view,
    .clone = clone_view,
    .compare = compare,
    .cast = cast,
    .count = count_members,
    .properties = view_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
};
