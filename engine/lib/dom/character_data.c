/* character_data.c: the nodes that hold text. Offsets count characters. */
#include "lib/dom/dom.h"

BUILTIN_CLASS(DOMCharacterData, "class DOMCharacterData extends DOMNode implements DOMChildNode {"
                                " public string $data; public int $length;" SIBLING_PROPERTIES " }");
BUILTIN_CLASS(DOMText, "class DOMText extends DOMCharacterData { public string $wholeText; }");
BUILTIN_CLASS(DOMComment, "class DOMComment extends DOMCharacterData {}");
BUILTIN_CLASS(DOMCdataSection, "class DOMCdataSection extends DOMText {}");

static const char *content_of(const xmlNode *node)
{
    return node->content ? (const char *)node->content : "";
}

/* Moves on by `*count` characters, or to the end, and takes those that it passed from `*count`. */
static const char *skip_characters(const char *text, int64_t *count)
{
    for (; *text && *count > 0; --*count)
        for (text++; (*text & 0xc0) == 0x80;)
            text++;
    return text;
}

static bool find_range(const xmlNode *node, int64_t offset, int64_t count, const char **start, const char **end)
{
    *start = skip_characters(content_of(node), &offset);
    *end = skip_characters(*start, &count);
    return offset == 0 && count >= 0;
}

static bool splice(Vm *vm, xmlNodePtr node, int64_t offset, int64_t count, const char *inserted, Value *result)
{
    const char *start, *end;
    if (!find_range(node, offset, count, &start, &end))
        return dom_fail(vm, node, DOM_INDEX_SIZE, result);
    String *text = string_format(vm, "%.*s%s%s", (int)(start - content_of(node)), content_of(node), inserted, end);
    node_set_text(vm, node, text, false);
    string_release(vm, text);
    return give(result, value_bool(true));
}

TENTATIVE_METHOD(DOMCharacterData, appendData, "string $data: true")
{
    String *text = string_format(vm, "%s%s", content_of(node), args[0].string->bytes);
    node_set_text(vm, node, text, false);
    string_release(vm, text);
    return give(result, value_bool(true));
}

NODE_METHOD(DOMCharacterData, substringData, "int $offset, int $count")
{
    const char *start, *end;
    if (!find_range(node, args[0].integer, args[1].integer, &start, &end))
        return dom_fail(vm, node, DOM_INDEX_SIZE, result);
    return give(result, value_bytes(vm, start, end - start));
}

TENTATIVE_METHOD(DOMCharacterData, insertData, "int $offset, string $data: bool")
{
    return splice(vm, node, args[0].integer, 0, args[1].string->bytes, result);
}

TENTATIVE_METHOD(DOMCharacterData, deleteData, "int $offset, int $count: bool")
{
    return splice(vm, node, args[0].integer, args[1].integer, "", result);
}

TENTATIVE_METHOD(DOMCharacterData, replaceData, "int $offset, int $count, string $data: bool")
{
    return splice(vm, node, args[0].integer, args[1].integer, args[2].string->bytes, result);
}

TENTATIVE_METHOD(DOMText, isWhitespaceInElementContent, ": bool")
{
    return give(result, value_bool(xmlIsBlankNode(node)));
}

METHOD_ALIAS(DOMText, isElementContentWhitespace, method_DOMText_isWhitespaceInElementContent, "#[Tentative] public",
             ": bool");

NODE_METHOD(DOMText, splitText, "int $offset")
{
    const char *start, *end;
    if (args[0].integer < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    if (!find_range(node, args[0].integer, 0, &start, &end))
        return give(result, value_bool(false));
    xmlNodePtr rest = node_adopt(vm, xmlNewDocText(node->doc, XML_TEXT(start)));
    splice(vm, node, args[0].integer, INT64_MAX, "", result);
    if (node->parent)
        node_insert(vm, node->parent, rest, node->next);
    return give(result, dom_wrap(vm, rest));
}
