/* xpath.c: DOMXPath. */
#include "lib/dom/dom.h"

typedef struct XPath {
    xmlNodePtr document; /* held: it stays the same when the DOMDocument loads another */
    Array *prefixes;
} XPath;

#define XPATH(object) NATIVE(XPath, object)

static void free_xpath(Vm *vm, Object *object)
{
    if (XPATH(object)->document)
        node_drop(vm, XPATH(object)->document);
    if (XPATH(object)->prefixes)
        array_release(vm, XPATH(object)->prefixes);
}

BUILTIN_CLASS(DOMXPath, "class DOMXPath { public DOMDocument $document; public bool $registerNodeNamespaces; }",
              .handlers = &(const ObjectHandlers){.free = free_xpath}, .native_size = NATIVE_SIZE(XPath),
              .flags = CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE);

METHOD(DOMXPath, __construct, "public", "DOMDocument $document, bool $registerNodeNS = true")
{
    xmlNodePtr document = dom_fetch(vm, args[0].object);
    if (!document)
        return false;
    free_xpath(vm, self);
    *XPATH(self) = (XPath){node_hold(vm, document), array_empty()};
    object_set(vm, self, LITERAL("document"), value_retain(&args[0]));
    object_set(vm, self, LITERAL("registerNodeNamespaces"), args[1]);
    return true;
}

static bool is_ready(Vm *vm, const Object *self)
{
    return XPATH(self)->document || throw_error(vm, "Invalid XPath Context");
}

/* In a set of nodes, a namespace's `next` is its element. */
static Value wrap_found(Vm *vm, xmlNodePtr node, UNUSED void *data)
{
    const xmlNs *namespace = (const xmlNs *)node;
    Value found = node->type == XML_NAMESPACE_DECL ? dom_wrap_namespace(vm, namespace, (xmlNodePtr) namespace->next)
                                                   : dom_wrap(vm, node);
    return value_is_null(&found) ? value_undefined() : found;
}

#define QUERY_SIGNATURE "string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true: mixed"

METHOD(DOMXPath, evaluate, "#[Tentative] public", QUERY_SIGNATURE)
{
    if (!is_ready(vm, self))
        return false;
    xmlNodePtr document = XPATH(self)->document;
    xmlNodePtr node = value_is_null(&args[1]) ? xmlDocGetRootElement(document->doc) : dom_fetch(vm, args[1].object);
    if (vm->exception || (node && node->doc != document->doc))
        return !vm->exception && throw_error(vm, "Node from wrong document");
    const Value *uses_scope = argument_count(vm) > 2 ? &args[2] : object_get(self, LITERAL("registerNodeNamespaces"));
    Query query = {args[0].string->bytes, XPATH(self)->prefixes, uses_scope && value_is_true(uses_scope), wrap_found,
                   NULL};
    if (!node_query(vm, node ? node : document, &query, result))
        return give(result, value_bool(false));
    return !value_is_array(result) || give(result, dom_fixed_list(vm, CLASS(DOMNodeList), result->array));
}

METHOD(DOMXPath, query, "#[Tentative] public", QUERY_SIGNATURE)
{
    if (!method_DOMXPath_evaluate(vm, self, args, result))
        return false;
    if (!value_is_object(result) && !value_is_false(result))
        value_replace(vm, result, dom_fixed_list(vm, CLASS(DOMNodeList), array_empty()));
    return true;
}

METHOD(DOMXPath, registerNamespace, "#[Tentative] public", "string $prefix, string $namespace: bool")
{
    if (!is_ready(vm, self))
        return false;
    array_set(vm, &XPATH(self)->prefixes, array_key_name(args[0].string), value_retain(&args[1]));
    return give(result, value_bool(args[0].string->length));
}

METHOD(DOMXPath, quote, "public static", "string $str: string")
{
    const char *text = args[0].string->bytes;
    if (!strchr(text, '\'') || !strchr(text, '"'))
        return give(result, value_string(string_format(vm, strchr(text, '\'') ? "\"%s\"" : "'%s'", text)));
    Buffer joined = buffer_new(vm);
    while (*text) {
        size_t single = strcspn(text, "'"), twin = strcspn(text, "\""), length = single > twin ? single : twin;
        char quote = single > twin ? '\'' : '"';
        buffer_append_format(&joined, "%s%c%.*s%c", joined.length ? "," : "concat(", quote, (int)length, text, quote);
        text += length;
    }
    buffer_append_byte(&joined, ')');
    return give(result, value_string(buffer_finish(&joined)));
}
