/* events.c: from libxml2's SAX callbacks to the script's handlers and to xml_parse_into_struct()'s lists. */
#include "lib/xml/parser.h"
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

enum {
    DEEPEST_STRUCT = 255,
    MOST_TEXTS = 4
};

typedef struct Event {
    Parser *parser;
    Handler handler;
    const xmlChar *texts[MOST_TEXTS]; /* for an element: its name and its namespace */
    int count, length;                /* of the texts; and of character data */
    const xmlChar **attributes;       /* names and values; with namespaces, five pointers each */
    int attribute_count;
    /* The format in which the default handler gets the first two texts, or NULL. Empty for a start tag. */
    const char *markup;
    bool answer;
} Event;

static String *decode(Vm *vm, const Parser *parser, const xmlChar *text, int length)
{
    if (parser->target->last_character > UINT8_MAX)
        return string_new(vm, (const char *)text, length);
    Buffer decoded = buffer_new(vm);
    for (int size; length > 0; text += size, length -= size) {
        size = length;
        int character = xmlGetUTF8Char(text, &size);
        size += !size;
        buffer_append_byte(&decoded,
                           (char)(character < 0 || character > parser->target->last_character ? '?' : character));
    }
    return buffer_finish(&decoded);
}

static String *decode_name(Vm *vm, const Parser *parser, const xmlChar *local, const xmlChar *uri, int64_t skipped)
{
    String *whole =
        uri ? string_format(vm, "%s%c%s", uri, parser->separator, local) : string_from_text(vm, (const char *)local);
    skipped = skipped < (int64_t)whole->length ? skipped : (int64_t)whole->length;
    String *decoded = decode(vm, parser, XML_TEXT(whole->bytes + skipped), (int)(whole->length - skipped));
    String *name = parser->folds_case ? string_to_upper(vm, decoded) : string_retain(decoded);
    string_release(vm, decoded);
    string_release(vm, whole);
    return name;
}

static Array *decode_attributes(Vm *vm, const Event *event)
{
    const Parser *parser = event->parser;
    Array *attributes = array_empty();
    for (ptrdiff_t i = 0; i < event->attribute_count; i++) {
        const xmlChar **parts = event->attributes + i * (parser->separator ? 5 : 2);
        String *name = decode_name(vm, parser, parts[0], parser->separator ? parts[2] : NULL, 0);
        String *value = parser->separator ? decode(vm, parser, parts[3], (int)(parts[4] - parts[3]))
                                          : decode(vm, parser, parts[1], xmlStrlen(parts[1]));
        array_set(vm, &attributes, array_key_string(name), value_string(value));
        string_release(vm, name);
    }
    return attributes;
}

static bool has_handler(const Parser *parser, Handler handler)
{
    return parser->handlers[handler].type > TYPE_NULL;
}

/* Takes `arguments`, whose first is left for the parser. Returns whether the handler answered with anything true. */
static bool call_handler(Vm *vm, Parser *parser, Handler handler, uint32_t count, Value *arguments)
{
    Value callback = value_retain(&parser->handlers[handler]), answer = value_null();
    arguments[0] = value_object(object_retain(NATIVE_OBJECT(parser)));
    if (has_handler(parser, handler))
        call_value(vm, &callback, count, arguments, &answer);
    bool is_true = value_to_bool(vm, &answer);
    value_release(vm, &answer);
    value_release(vm, &callback);
    for (uint32_t i = 0; i < count; i++)
        value_release(vm, &arguments[i]);
    return is_true;
}

/* Adds an entry with the fields that every one has. Takes `text`, which goes ahead of the type unless it is NULL. */
static Array **add_entry(Vm *vm, Parser *parser, String *tag, String *type, String *text)
{
    Value *positions = array_find_or_add(vm, &parser->index, array_key_string(tag));
    if (value_is_null(positions))
        value_store(positions, value_array(array_new(vm, 2)));
    array_push(vm, positions->array, value_int(parser->values->count));
    Array *entry = array_new_hash(vm, 5);
    array_set_text(vm, &entry, "tag", value_string(string_retain(tag)));
    if (text)
        array_set_text(vm, &entry, "value", value_string(text));
    array_set_text(vm, &entry, "type", value_string(type));
    array_set_text(vm, &entry, "level", value_int(parser->open_tags->count));
    array_push(vm, parser->values, value_array(entry));
    return &parser->values->values[parser->values->count - 1].array;
}

static Array **last_entry(const Parser *parser)
{
    return &parser->values->values[parser->values->count - 1].array;
}

static void record_start(Vm *vm, Parser *parser, String *tag, const Array *attributes)
{
    array_set(vm, &parser->open_tags, array_key_int(parser->open_tags->count), value_string(string_retain(tag)));
    parser->last_was_open = parser->open_tags->count <= DEEPEST_STRUCT;
    Array **entry = parser->last_was_open ? add_entry(vm, parser, tag, LITERAL("open"), NULL) : NULL;
    if (entry && attributes->count)
        array_set_text(vm, entry, "attributes", value_array(array_retain(attributes)));
    if (parser->open_tags->count == DEEPEST_STRUCT + 1)
        builtin_warning(vm, "Maximum depth exceeded - Results truncated");
}

static void record_end(Vm *vm, Parser *parser, String *tag)
{
    if (parser->last_was_open)
        array_set_text(vm, last_entry(parser), "type", value_string(LITERAL("complete")));
    else if (parser->open_tags->count <= DEEPEST_STRUCT)
        add_entry(vm, parser, tag, LITERAL("close"), NULL);
    parser->last_was_open = false;
    array_remove(vm, &parser->open_tags, array_key_int((int64_t)parser->open_tags->count - 1));
}

static void record_text(Vm *vm, Parser *parser, const String *text)
{
    uint32_t level = parser->open_tags->count;
    if (!level || level > DEEPEST_STRUCT || !parser->values->count)
        return;
    bool goes_on = parser->last_was_open || string_is(array_find_text(*last_entry(parser), "type")->string, "cdata");
    Value *earlier = goes_on ? array_find_name(*last_entry(parser), LITERAL("value")) : NULL;
    if (earlier) {
        size_t length = earlier->string->length;
        value_store(earlier, value_string(string_resize(vm, earlier->string, length + text->length)));
        memcpy(earlier->string->bytes + length, text->bytes, text->length);
    } else if (parser->skips_white && strspn(text->bytes, " \t\n") == text->length) {
        return;
    } else if (goes_on) {
        array_set_text(vm, last_entry(parser), "value", value_string(string_retain(text)));
    } else {
        add_entry(vm, parser, array_find_int(parser->open_tags, level - 1)->string, LITERAL("cdata"),
                  string_retain(text));
    }
}

/* Appends the start tag as it was written. The input has reached its closing bracket, and a tag holds no other "<". */
static void append_start_tag(Buffer *markup, const xmlParserInput *input)
{
    const xmlChar *start = memrchr(input->base, '<', (size_t)(input->cur - input->base));
    if (start)
        buffer_append(markup, (const char *)start, (size_t)(input->cur - start));
    buffer_append_byte(markup, '>');
}

static void deliver_markup(Vm *vm, const Event *event)
{
    Buffer markup = buffer_new(vm);
    if (event->handler == HANDLER_START)
        append_start_tag(&markup, event->parser->context->input);
    else
        buffer_append_format(&markup, event->markup, event->texts[0], event->texts[1] ?: XML_TEXT(""));
    call_handler(vm, event->parser, HANDLER_DEFAULT, 2, (Value[]){value_null(), value_string(buffer_finish(&markup))});
}

static void deliver_event(Vm *vm, void *data)
{
    Event *event = data;
    Parser *parser = event->parser;
    Value arguments[MOST_TEXTS + 2];
    uint32_t count = 1;
    Handler handler = event->handler;
    bool is_unwanted = !has_handler(parser, handler) && !parser->values;
    vm_check_time(vm);
    if (event->markup && (is_unwanted || handler == HANDLER_DEFAULT)) {
        if (has_handler(parser, HANDLER_DEFAULT))
            deliver_markup(vm, event);
        return;
    }
    if (handler <= HANDLER_END)
        arguments[count++] =
            value_string(decode_name(vm, parser, event->texts[0], event->texts[1], parser->skipped_start));
    if (handler == HANDLER_START)
        arguments[count++] = value_array(decode_attributes(vm, event));
    if (handler == HANDLER_TEXT)
        arguments[count++] = value_string(decode(vm, parser, event->texts[0], event->length));
    for (int i = 0; i < event->count; i++) {
        const xmlChar *text = event->texts[i];
        arguments[count++] = text ? value_string(decode(vm, parser, text, xmlStrlen(text))) : value_bool(false);
        if (i == 0 && handler >= HANDLER_UNPARSED_ENTITY && handler <= HANDLER_EXTERNAL_ENTITY)
            arguments[count++] = /* the base */
                handler == HANDLER_EXTERNAL_ENTITY ? value_string(string_empty()) : value_bool(false);
    }
    if (parser->values && handler == HANDLER_START)
        record_start(vm, parser, arguments[1].string, arguments[2].array);
    else if (parser->values && handler == HANDLER_END)
        record_end(vm, parser, arguments[1].string);
    else if (parser->values && handler == HANDLER_TEXT)
        record_text(vm, parser, arguments[1].string);
    event->answer =
        call_handler(vm, parser, handler == HANDLER_TEXT && is_unwanted ? HANDLER_DEFAULT : handler, count, arguments);
}

/* After an exception the rest of the piece is passed over in silence. */
static bool deliver(void *context, Event event)
{
    event.parser = ((xmlParserCtxtPtr)context)->_private;
    return xml_call_back(event.parser->vm, deliver_event, &event) && event.answer;
}

static void on_start(void *context, const xmlChar *name, const xmlChar **attributes)
{
    int count = 0;
    for (const xmlChar **pair = attributes; pair && *pair; pair += 2)
        count++;
    deliver(context, (Event){.handler = HANDLER_START,
                             .texts = {name},
                             .attributes = attributes,
                             .attribute_count = count,
                             .markup = ""});
}

static void on_end(void *context, const xmlChar *name)
{
    deliver(context, (Event){.handler = HANDLER_END, .texts = {name}, .markup = "</%s>"});
}

static void on_start_in_namespace(void *context, const xmlChar *local, UNUSED const xmlChar *prefix, const xmlChar *uri,
                                  int namespace_count, const xmlChar **namespaces, int attribute_count,
                                  UNUSED int defaulted_count, const xmlChar **attributes)
{
    for (; namespace_count--; namespaces += 2)
        deliver(context,
                (Event){.handler = HANDLER_START_NAMESPACE, .texts = {namespaces[0], namespaces[1]}, .count = 2});
    deliver(context, (Event){.handler = HANDLER_START,
                             .texts = {local, uri},
                             .attributes = attributes,
                             .attribute_count = attribute_count,
                             .markup = ""});
}

static void on_end_in_namespace(void *context, const xmlChar *local, UNUSED const xmlChar *prefix, const xmlChar *uri)
{
    deliver(context, (Event){.handler = HANDLER_END, .texts = {local, uri}, .markup = "</%s>"});
}

/* libxml2 passes a predefined entity's own content, and the default handler is to get the reference. */
static const xmlChar *predefined_entity_name(const xmlChar *text)
{
    static const char *const names[] = {"amp", "lt", "gt", "quot", "apos"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (xmlGetPredefinedEntity(XML_TEXT(names[i]))->content == text)
            return XML_TEXT(names[i]);
    return NULL;
}

static void on_text(void *context, const xmlChar *text, int length)
{
    const xmlChar *entity = length == 1 ? predefined_entity_name(text) : NULL;
    const Parser *parser = ((xmlParserCtxtPtr)context)->_private;
    if (entity && !has_handler(parser, HANDLER_TEXT) && !parser->values)
        deliver(context, (Event){.handler = HANDLER_DEFAULT, .texts = {entity}, .markup = "&%s;"});
    else
        deliver(context, (Event){.handler = HANDLER_TEXT, .texts = {text}, .length = length});
}

static void on_instruction(void *context, const xmlChar *target, const xmlChar *data)
{
    deliver(context,
            (Event){.handler = HANDLER_INSTRUCTION, .texts = {target, data}, .count = 2, .markup = "<?%s %s?>"});
}

static void on_comment(void *context, const xmlChar *text)
{
    deliver(context, (Event){.handler = HANDLER_DEFAULT, .texts = {text}, .markup = "<!--%s-->"});
}

static void on_unparsed_entity(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id,
                               const xmlChar *notation)
{
    xmlSAX2UnparsedEntityDecl(context, name, public_id, system_id, notation);
    deliver(context,
            (Event){.handler = HANDLER_UNPARSED_ENTITY, .texts = {name, system_id, public_id, notation}, .count = 4});
}

static void on_notation(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
    deliver(context, (Event){.handler = HANDLER_NOTATION, .texts = {name, system_id, public_id}, .count = 3});
}

/* An external entity is never loaded: the script's handler is told of it instead. */
static xmlEntityPtr find_entity(void *data, const xmlChar *name)
{
    xmlParserCtxtPtr context = data;
    Parser *parser = context->_private;
    xmlEntityPtr entity = xmlGetDocEntity(context->myDoc, name);
    if (!entity || context->inSubset || context->instate == XML_PARSER_ATTRIBUTE_VALUE)
        return entity;
    if (entity->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY) {
        Event event = {
            .handler = HANDLER_EXTERNAL_ENTITY, .texts = {name, entity->SystemID, entity->ExternalID}, .count = 3};
        parser->refused_entity |= has_handler(parser, HANDLER_EXTERNAL_ENTITY) && !deliver(context, event);
        context->disableSAX |= parser->refused_entity;
    } else if (has_handler(parser, HANDLER_DEFAULT)) {
        deliver(context, (Event){.handler = HANDLER_DEFAULT, .texts = {name}, .markup = "&%s;"});
    } else {
        return entity;
    }
    return &parser->nothing;
}

xmlParserCtxtPtr parser_context_new(Parser *parser)
{
    xmlSAXHandler callbacks = {
        .initialized = parser->separator ? XML_SAX2_MAGIC : 1,
        .startDocument = xmlSAX2StartDocument,
        .internalSubset = xmlSAX2InternalSubset,
        .entityDecl = xmlSAX2EntityDecl,
        .getEntity = find_entity,
        .unparsedEntityDecl = on_unparsed_entity,
        .notationDecl = on_notation,
        .startElement = parser->separator ? NULL : on_start,
        .endElement = parser->separator ? NULL : on_end,
        .startElementNs = parser->separator ? on_start_in_namespace : NULL,
        .endElementNs = parser->separator ? on_end_in_namespace : NULL,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .processingInstruction = on_instruction,
        .comment = on_comment,
    };
    parser->nothing =
        (xmlEntity){.type = XML_ENTITY_DECL, .name = XML_TEXT(""), .etype = XML_INTERNAL_PREDEFINED_ENTITY};
    xmlParserCtxtPtr context = xmlCreatePushParserCtxt(&callbacks, NULL, NULL, 0, NULL);
    if (context) {
        xmlCtxtUseOptions(context, XML_PARSE_NOENT | XML_PARSE_NONET);
        context->_private = parser;
    }
    return context;
}
