/* element.c: SimpleXMLElement's methods, and the functions that make one. */
#include "lib/libxml/locations.h"
#include "lib/simplexml/view.h"
#include "lib/standard/file/file.h"
#include "vm/link.h"
#include <libxml/xmlsave.h>

EXTENSION(SimpleXML);

BUILTIN_CLASS(SimpleXMLElement, "class SimpleXMLElement implements Stringable, Countable, RecursiveIterator {}",
              .handlers = &view_handlers, .native_size = NATIVE_SIZE(View), .flags = CLASS_NOT_SERIALIZABLE);
BUILTIN_CLASS(SimpleXMLIterator, "class SimpleXMLIterator extends SimpleXMLElement {}");

/* Declares a method whose body also gets the `view`. */
#define VIEW_METHOD(name, signature) \
    static bool on_view_##name(Vm *vm, Object *self, View *view, Value *args, Value *result); \
    METHOD(SimpleXMLElement, name, "#[Tentative] public", signature) \
    { \
        return view_of(vm, self) && on_view_##name(vm, self, VIEW(self), args, result); \
    } \
    static bool on_view_##name(UNUSED Vm *vm, UNUSED Object *self, UNUSED View *view, UNUSED Value *args, \
                               UNUSED Value *result)

xmlNodePtr simplexml_node_of(const Object *object)
{
    return object->class->handlers == &view_handlers && VIEW(object)->node ? view_first(VIEW(object)) : NULL;
}

/* A text stands for its element. Whatever else can hold text, such as a document, is not laid out as a view expects. */
static Value wrap_found(Vm *vm, xmlNodePtr node, void *origin)
{
    bool is_text = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
    if (node->type == XML_NAMESPACE_DECL || node_is_document(node) ||
        (is_text && (!node->parent || node->parent->type != XML_ELEMENT_NODE)))
        return value_undefined();
    bool is_attribute = node->type == XML_ATTRIBUTE_NODE && node->parent;
    String *name = is_attribute ? string_from_text(vm, (const char *)node->name) : NULL;
    Value found = view_derive(vm, origin, is_text || is_attribute ? node->parent : node,
                              is_attribute ? VIEW_ATTRIBUTES : VIEW_NODE, name);
    view_set_namespace(vm, VIEW(found.object),
                       xml_text_or_empty(vm, is_attribute && node->ns ? node->ns->href : NULL).string, false);
    if (name)
        string_release(vm, name);
    return found;
}

VIEW_METHOD(xpath, "string $expression: array|false|null")
{
    xmlNodePtr node = view->kind == VIEW_ATTRIBUTES ? NULL : view_first(view);
    if (!node)
        return true;
    if (!node_query(vm, node, &(Query){args[0].string->bytes, view->prefixes, true, wrap_found, self}, result))
        return give(result, value_bool(false));
    if (value_is_array(result))
        return true;
    const char *type = value_is_string(result) ? "string" : value_is_float(result) ? "number" : "bool";
    value_replace(vm, result, value_bool(false));
    return builtin_warning(vm, "XPath expression must return a node set, %s returned", type);
}

VIEW_METHOD(registerXPathNamespace, "string $prefix, string $namespace: bool")
{
    if (!view->prefixes)
        view->prefixes = array_empty();
    array_set(vm, &view->prefixes, array_key_name(args[0].string), value_retain(&args[1]));
    return give(result, value_bool(args[0].string->length));
}

VIEW_METHOD(asXML, "?string $filename = null: string|bool")
{
    xmlNodePtr node = view_first(view);
    if (value_is_string(&args[0]) && !argument_has_no_nul(vm, 1))
        return false;
    if (!node)
        return give(result, value_bool(false));
    bool is_root = node->parent && node->parent->type == XML_DOCUMENT_NODE;
    const xmlChar *encoding = is_root ? node->doc->encoding : XML_TEXT("UTF-8");
    String *markup = node_serialize(vm, is_root ? node->parent : node, encoding, XML_SAVE_AS_XML);
    give_string_or_false(result, markup);
    if (markup && value_is_string(&args[0]))
        value_replace(vm, result, value_bool(xml_save(vm, args[0].string->bytes, markup) >= 0));
    return true;
}

METHOD_ALIAS(SimpleXMLElement, saveXML, method_SimpleXMLElement_asXML, "#[Tentative] public",
             "?string $filename = null: string|bool");

static void add_namespace(Vm *vm, Array **namespaces, const xmlNs *namespace)
{
    const char *prefix = namespace && namespace->prefix ? (const char *)namespace->prefix : "";
    if (namespace && !array_find_text(*namespaces, prefix))
        array_set_text(vm, namespaces, prefix, xml_text_or_empty(vm, namespace->href));
}

VIEW_METHOD(getNamespaces, "bool $recursive = false: array")
{
    Array *namespaces = array_empty();
    const xmlNode *top = view_first(view);
    for (const xmlNode *node = top; node; node = value_is_true(&args[0]) ? node_following(node, top) : NULL) {
        if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE)
            add_namespace(vm, &namespaces, node->ns);
        for (const xmlAttr *attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL; attribute;
             attribute = attribute->next)
            add_namespace(vm, &namespaces, attribute->ns);
    }
    return give(result, value_array(namespaces));
}

VIEW_METHOD(getDocNamespaces, "bool $recursive = false, bool $fromRoot = true: array|false")
{
    Array *namespaces = array_empty();
    const xmlNode *top = value_is_true(&args[1]) ? xmlDocGetRootElement(view->node->doc) : view->node;
    for (const xmlNode *node = top; node; node = value_is_true(&args[0]) ? node_following(node, top) : NULL)
        for (const xmlNs *declared = node->type == XML_ELEMENT_NODE ? node->nsDef : NULL; declared;
             declared = declared->next)
            add_namespace(vm, &namespaces, declared);
    return give(result, top ? value_array(namespaces) : value_bool(false));
}

static bool give_members(Vm *vm, const Object *self, ViewKind kind, const Value *args, Value *result)
{
    xmlNodePtr node = VIEW(self)->kind == VIEW_ATTRIBUTES ? NULL : view_first(VIEW(self));
    if (!node)
        return true;
    *result = view_derive(vm, self, node, kind, NULL);
    view_set_namespace(vm, VIEW(result->object),
                       value_is_string(&args[0]) ? string_retain(args[0].string) : string_empty(),
                       value_is_true(&args[1]));
    return true;
}

VIEW_METHOD(children, "?string $namespaceOrPrefix = null, bool $isPrefix = false: ?SimpleXMLElement")
{
    return give_members(vm, self, VIEW_CHILDREN, args, result);
}

VIEW_METHOD(attributes, "?string $namespaceOrPrefix = null, bool $isPrefix = false: ?SimpleXMLElement")
{
    return give_members(vm, self, VIEW_ATTRIBUTES, args, result);
}

/* Returns the held root element, or NULL. */
static xmlNodePtr load(Vm *vm, const String *given, bool is_location, int64_t options)
{
    String *source = is_location ? xml_load(vm, given->bytes) : string_retain(given);
    if (!source)
        return NULL;
    String *base = is_location ? xml_base_of(vm, given->bytes) : string_empty();
    xmlNodePtr document =
        document_parse(vm, source, is_location ? base->bytes : NULL, options, false, XML_WORDING_SOURCE);
    string_release(vm, base);
    string_release(vm, source);
    xmlNodePtr root = document ? xmlDocGetRootElement(document->doc) : NULL;
    if (root)
        node_hold(vm, root);
    if (document)
        node_drop(vm, document);
    return root;
}

/* Takes the hold on `root`. `namespace` are the two arguments about it. */
static void start_view(Vm *vm, Object *object, xmlNodePtr root, const Value *namespace)
{
    View *view = VIEW(object);
    if (view->node)
        node_drop(vm, view->node);
    view->node = root;
    view->known_member = NULL;
    view_set_namespace(vm, view, string_retain(namespace[0].string), value_is_true(&namespace[1]));
}

METHOD(
    SimpleXMLElement, __construct, "public",
    "string $data, int $options = 0, bool $dataIsURL = false, string $namespaceOrPrefix = \"\", bool $isPrefix = false")
{
    xmlNodePtr root = load(vm, args[0].string, value_is_true(&args[2]), args[1].integer);
    if (!root)
        return !vm->exception && throw_exception(vm, CLASS(Exception), 0, "String could not be parsed as XML");
    start_view(vm, self, root, args + 3);
    return true;
}

/* Returns the owned part ahead of a colon, which is empty if there is none, and stores what follows. */
static String *split_name(Vm *vm, const String *qualified, const xmlChar **local)
{
    const char *colon = strchr(qualified->bytes + 1, ':');
    *local = XML_TEXT(colon && colon[1] ? colon + 1 : qualified->bytes);
    return string_slice(vm, qualified, 0, colon && colon[1] ? colon - qualified->bytes : 0);
}

static void put_in_namespace(xmlNodePtr element, const xmlChar *uri, const xmlChar *prefix)
{
    xmlNsPtr known = *uri ? xmlSearchNsByHref(element->doc, element->parent, uri) : NULL;
    xmlNsPtr namespace = known ? known : xmlNewNs(element, uri, prefix);
    element->ns = *uri ? namespace : NULL;
}

VIEW_METHOD(addChild, "string $qualifiedName, ?string $value = null, ?string $namespace = null: ?SimpleXMLElement")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (view->kind == VIEW_ATTRIBUTES)
        return builtin_warning(vm, "Cannot add element to attributes");
    xmlNodePtr parent = view_first(view);
    if (!parent)
        return builtin_warning(vm, "Cannot add child. Parent is not a permanent member of the XML tree");
    const xmlChar *local;
    String *prefix = split_name(vm, args[0].string, &local);
    xmlNodePtr element = view_add_element(vm, parent, local);
    if (!element) {
        string_release(vm, prefix);
        return true;
    }
    if (value_is_string(&args[2]))
        put_in_namespace(element, xml_argument(&args[2]), prefix->length ? XML_TEXT(prefix->bytes) : NULL);
    *result = view_derive(vm, self, element, VIEW_NODE, NULL);
    view_set_namespace(vm, VIEW(result->object), prefix, true);
    if (value_is_string(&args[1]))
        node_set_text(vm, element, args[1].string, true);
    return true;
}

VIEW_METHOD(addAttribute, "string $qualifiedName, string $value, ?string $namespace = null: void")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    xmlNodePtr element = view->kind == VIEW_ATTRIBUTES ? view->node : view_first(view);
    element = element && element->type != XML_ELEMENT_NODE ? element->parent : element;
    if (!element || element->type != XML_ELEMENT_NODE)
        return builtin_warning(vm, "Unable to locate parent Element");
    const xmlChar *local, *uri = xml_filled_argument(&args[2]);
    String *prefix = split_name(vm, args[0].string, &local);
    const xmlAttr *existing = xmlHasNsProp(element, local, uri);
    if (uri && !prefix->length) {
        builtin_warning(vm, "Attribute requires prefix for namespace");
    } else if (existing && existing->type == XML_ATTRIBUTE_NODE) {
        builtin_warning(vm, "Attribute already exists");
    } else {
        xmlNodePtr attribute = node_adopt(vm, xmlNewDocProp(element->doc, local, NULL));
        node_add_attribute(vm, element, attribute);
        attribute->ns = uri ? xmlSearchNsByHref(element->doc, element, uri) : NULL;
        if (uri && !(attribute->ns && attribute->ns->prefix))
            attribute->ns = node_namespace(element, uri, XML_TEXT(prefix->bytes), true);
        node_set_text(vm, attribute, args[1].string, false);
    }
    string_release(vm, prefix);
    return true;
}

VIEW_METHOD(getName, ": string")
{
    const xmlNode *node = view_first(view);
    return give(result, xml_text_or_empty(vm, node ? node->name : NULL));
}

METHOD(SimpleXMLElement, __toString, "public", ": string")
{
    return give(result, value_string(view_text_of(vm, simplexml_node_of(self))));
}

METHOD(SimpleXMLElement, __debugInfo, "public", ": ?array")
{
    return give(result, value_array(view_properties(vm, self, PURPOSE_DEBUG)));
}

VIEW_METHOD(count, ": int")
{
    int64_t count;
    return view_count(vm, self, &count) && give(result, value_int(count));
}

static bool move_to(Vm *vm, Object *self, xmlNodePtr node)
{
    Object *old = VIEW(self)->current;
    VIEW(self)->current = NULL;
    if (node)
        node_hold(vm, node);
    if (old) /* first, so that the new one has its number, as on PHP */
        object_release(vm, old);
    if (!node)
        return true;
    old = VIEW(self)->current; /* a destructor may have moved on */
    VIEW(self)->current = view_derive(vm, self, node, VIEW_NODE, NULL).object;
    node_drop(vm, node);
    if (old)
        object_release(vm, old);
    return true;
}

VIEW_METHOD(rewind, ": void")
{
    return move_to(vm, self, view_next(view, NULL));
}

METHOD(SimpleXMLElement, valid, "#[Tentative] public", ": bool")
{
    return give(result, value_bool(VIEW(self)->current));
}

static bool has_current(Vm *vm, const Object *self)
{
    return VIEW(self)->current || throw_error(vm, "Iterator not initialized or already consumed");
}

METHOD(SimpleXMLElement, current, "#[Tentative] public", ": SimpleXMLElement")
{
    return has_current(vm, self) && give(result, value_object(object_retain(VIEW(self)->current)));
}

METHOD(SimpleXMLElement, key, "#[Tentative] public", ": string")
{
    return has_current(vm, self) && give(result, xml_text_or_empty(vm, VIEW(VIEW(self)->current)->node->name));
}

VIEW_METHOD(next, ": void")
{
    return !view->current || move_to(vm, self, view_next(view, VIEW(view->current)->node));
}

METHOD(SimpleXMLElement, hasChildren, "#[Tentative] public", ": bool")
{
    const Object *current = VIEW(self)->current;
    return give(result, value_bool(current && xmlFirstElementChild(VIEW(current)->node)));
}

METHOD(SimpleXMLElement, getChildren, "#[Tentative] public", ": ?SimpleXMLElement")
{
    const View *view = VIEW(self);
    return !view->current || view->kind == VIEW_ATTRIBUTES || give(result, value_object(object_retain(view->current)));
}

/* Returns an owned object of the class that the second argument names, or NULL on failure. */
static Object *instantiate(Vm *vm, const Value *name)
{
    const Class *class = value_is_null(name) ? CLASS(SimpleXMLElement) : class_find(vm, name->string, true);
    if (class && class_is_a(class, CLASS(SimpleXMLElement)))
        return object_new(vm, class);
    if (!vm->exception)
        throw_argument_type(vm, 2, "must be a class name derived from SimpleXMLElement or null, %s given",
                            name->string->bytes);
    return NULL;
}

static bool give_loaded(Vm *vm, const Value *args, bool is_location, Value *result)
{
    Object *object = instantiate(vm, &args[1]);
    if (!object)
        return false;
    *result = value_object(object);
    if (args[2].integer > INT_MAX)
        return throw_argument_value(vm, 3, "is too large");
    xmlNodePtr root = load(vm, args[0].string, is_location, args[2].integer);
    if (root)
        start_view(vm, object, root, args + 3);
    else
        value_replace(vm, result, value_bool(false));
    return true;
}

#define LOAD_SIGNATURE \
    "?string $class_name = SimpleXMLElement::class, int $options = 0, string $namespace_or_prefix = \"\", " \
    "bool $is_prefix = false: SimpleXMLElement|false"

BUILTIN(simplexml_load_file, "string $filename, " LOAD_SIGNATURE)
{
    return argument_has_no_nul(vm, 1) && give_loaded(vm, args, true, result);
}

BUILTIN(simplexml_load_string, "string $data, " LOAD_SIGNATURE)
{
    return give_loaded(vm, args, false, result);
}

BUILTIN(simplexml_import_dom, "object $node, ?string $class_name = SimpleXMLElement::class: ?SimpleXMLElement")
{
    Object *object = instantiate(vm, &args[1]);
    if (!object)
        return false;
    *result = value_object(object);
    xmlNodePtr node = simplexml_node_of(args[0].object);
    if (!node && !(node = dom_node_of(args[0].object)))
        return throw_argument_type(vm, 1, "must be a valid XML node");
    node = node_is_document(node) ? xmlDocGetRootElement(node->doc) : node;
    if (node && node->type == XML_ELEMENT_NODE) {
        VIEW(object)->node = node_hold(vm, node);
        return true;
    }
    value_replace(vm, result, value_null());
    return builtin_warning(vm, "Invalid Nodetype to import");
}
