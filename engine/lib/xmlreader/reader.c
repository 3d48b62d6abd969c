/* reader.c: XMLReader, which moves through a document without holding all of it. */
#include "lib/dom/dom.h"
#include "lib/getters.h"
#include "lib/libxml/locations.h"
#include "lib/standard/file/file.h"
#include "request/streams/descriptor.h"
#include "value/cleanups.h"
#include <libxml/xmlreader.h>

EXTENSION(xmlreader);

typedef struct Reader {
    Vm *vm;
    xmlTextReaderPtr library; /* or NULL */
    xmlRelaxNGPtr grammar;    /* or NULL */
    Stream *source;           /* owned */
    bool is_running;          /* so that the source's PHP code cannot enter the library again */
    char *piece;              /* that the library has asked for */
    int piece_size;
} Reader;

#define READER(object) NATIVE(Reader, object)

#define READER_CALL(reader, expression) \
    ({ \
        (reader)->is_running = true; \
        __auto_type reader_outcome = XML_CALL(vm, expression); \
        (reader)->is_running = false; \
        reader_outcome; \
    })

static apr_status_t free_library(void *data)
{
    Reader *reader = data;
    xmlFreeTextReader(reader->library);
    xmlRelaxNGFree(reader->grammar);
    return APR_SUCCESS;
}

static void close_reader(Vm *vm, Object *object)
{
    Reader *reader = READER(object);
    for (Stream *source; (source = reader->source); stream_release(vm, source)) {
        cleanup_run(vm, reader, free_library);
        *reader = (Reader){0};
    }
}

typedef struct Accessor {
    const char *name;
    const xmlChar *(*text)(xmlTextReaderPtr library);
    int (*number)(xmlTextReaderPtr library);
    bool is_flag;
} Accessor;

static const Accessor accessors[] = {
    {"nodeType", .number = xmlTextReaderNodeType},
    {"name", .text = xmlTextReaderConstName},
    {"localName", .text = xmlTextReaderConstLocalName},
    {"value", .text = xmlTextReaderConstValue},
    {"depth", .number = xmlTextReaderDepth},
    {"isEmptyElement", .number = xmlTextReaderIsEmptyElement, .is_flag = true},
    {"attributeCount", .number = xmlTextReaderAttributeCount},
    {"baseURI", .text = xmlTextReaderConstBaseUri},
    {"hasAttributes", .number = xmlTextReaderHasAttributes, .is_flag = true},
    {"hasValue", .number = xmlTextReaderHasValue, .is_flag = true},
    {"isDefault", .number = xmlTextReaderIsDefault, .is_flag = true},
    {"namespaceURI", .text = xmlTextReaderConstNamespaceUri},
    {"prefix", .text = xmlTextReaderConstPrefix},
    {"xmlLang", .text = xmlTextReaderConstXmlLang},
};

static bool get(Vm *vm, Object *object, const void *row, Value *result)
{
    const Accessor *accessor = row;
    xmlTextReaderPtr library = READER(object)->is_running ? NULL : READER(object)->library;
    if (accessor->text)
        return give(result, xml_text_or_empty(vm, library ? accessor->text(library) : NULL));
    int number = library ? accessor->number(library) : 0;
    return give(result, accessor->is_flag ? value_bool(number > 0) : value_int(number));
}

static const Getters getters = {
    {VIRTUAL_GETTER_HANDLERS, .free = close_reader, .gives_self_to_static = true},
    GETTER_ROWS(accessors),
    .get = get,
    .set = getters_refuse_change,
};

BUILTIN_CLASS(XMLReader,
              "class XMLReader { public const int NONE = 0, ELEMENT = 1, ATTRIBUTE = 2, TEXT = 3, CDATA = 4,"
              " ENTITY_REF = 5, ENTITY = 6, PI = 7, COMMENT = 8, DOC = 9, DOC_TYPE = 10, DOC_FRAGMENT = 11,"
              " NOTATION = 12, WHITESPACE = 13, SIGNIFICANT_WHITESPACE = 14, END_ELEMENT = 15, END_ENTITY = 16,"
              " XML_DECLARATION = 17, LOADDTD = 1, DEFAULTATTRS = 2, VALIDATE = 3, SUBST_ENTITIES = 4;"
              " public int $attributeCount; public string $baseURI; public int $depth; public bool $hasAttributes;"
              " public bool $hasValue; public bool $isDefault; public bool $isEmptyElement; public string $localName;"
              " public string $name; public string $namespaceURI; public int $nodeType; public string $prefix;"
              " public string $value; public string $xmlLang; }",
              .handlers = &getters.handlers, .native_size = NATIVE_SIZE(Reader), .flags = CLASS_NOT_CLONEABLE);

static bool is_idle(Vm *vm, const Object *self)
{
    return !READER(self)->is_running || throw_error(vm, "XMLReader must not be called recursively");
}

static void read_piece(Vm *vm, void *data)
{
    Reader *reader = data;
    reader->piece_size = (int)stream_read(vm, reader->source, reader->piece, reader->piece_size);
}

static int supply(void *data, char *bytes, int size)
{
    Reader *reader = data;
    reader->piece = bytes;
    reader->piece_size = size;
    return xml_call_back(reader->vm, read_piece, reader) ? reader->piece_size : -1;
}

/* What is to read: that object, or else a new one of the class. */
typedef struct Receiver {
    Object *self;
    const Class *class;
} Receiver;

static Receiver new_of_called_class(const Vm *vm)
{
    return (Receiver){NULL, frame_called_class(vm->stack.frame)};
}

/* Takes `source`. `args` are the source, the encoding and the flags. */
static bool start(Vm *vm, Receiver receiver, Stream *source, const char *base, const Value *args, Value *result)
{
    Object *object = receiver.self ?: call_constructor(vm, receiver.class, 0, NULL, NULL);
    if (object)
        *result = receiver.self ? value_bool(true) : value_object(object);
    if (!object || !is_idle(vm, object)) {
        stream_release(vm, source);
        return false;
    }
    close_reader(vm, object);
    Reader *reader = READER(object);
    *reader = (Reader){.vm = vm, .source = source};
    cleanup_add(vm, reader, free_library);
    reader->library = READER_CALL(
        reader, xmlReaderForIO(supply, NULL, reader, base, (const char *)xml_argument(&args[1]), (int)args[2].integer));
    xml_report(vm, XML_WORDING_SOURCE);
    return true;
}

static bool check_encoding(Vm *vm, const Value *args)
{
    if (value_is_null(&args[1]) || !args[1].string->length)
        return true;
    if (!argument_has_no_nul(vm, 2))
        return false;
    xmlCharEncodingHandlerPtr handler = xmlFindCharEncodingHandler(args[1].string->bytes);
    if (handler)
        xmlCharEncCloseFunc(handler);
    return handler || throw_argument_value(vm, 2, "must be a valid character encoding");
}

/* Leaves `result` null if the source cannot be opened. */
static bool start_on_uri(Vm *vm, Receiver receiver, const Value *args, Value *result)
{
    const char *location = args[0].string->bytes;
    if (!*location)
        return throw_argument_value(vm, 1, "must not be empty");
    if (!argument_has_no_nul(vm, 1) || !check_encoding(vm, args))
        return false;
    Stream *source = xml_open(vm, location, "rb", 0);
    if (!source)
        return !vm->exception;
    String *base = xml_base_of(vm, location);
    bool is_started = start(vm, receiver, source, base->bytes, args, result);
    string_release(vm, base);
    return is_started;
}

static bool start_on_text(Vm *vm, Receiver receiver, const Value *args, Value *result)
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    return check_encoding(vm, args) &&
           start(vm, receiver, string_stream_new(vm, string_retain(args[0].string)), NULL, args, result);
}

#define OPENING ", ?string $encoding = null, int $flags = 0"

/* This and XML() are static, and yet work on the object that they are called on, if there is one. */
METHOD(XMLReader, open, "public static", "string $uri" OPENING)
{
    return start_on_uri(vm, (Receiver){self, CLASS(XMLReader)}, args, result) &&
           (!value_is_null(result) || give_false_warning(vm, result, "Unable to open source data"));
}

METHOD(XMLReader, XML, "public static", "string $source" OPENING)
{
    return start_on_text(vm, (Receiver){self, CLASS(XMLReader)}, args, result);
}

METHOD(XMLReader, fromUri, "public static", "string $uri" OPENING ": static")
{
    return start_on_uri(vm, new_of_called_class(vm), args, result) &&
           (value_is_object(result) || throw_error(vm, "Unable to open source data"));
}

METHOD(XMLReader, fromString, "public static", "string $source" OPENING ": static")
{
    return start_on_text(vm, new_of_called_class(vm), args, result);
}

METHOD(XMLReader, fromStream, "public static", "$stream" OPENING ", ?string $documentUri = null: static")
{
    Stream *source = argument_stream(vm, 1);
    return source && check_encoding(vm, args) &&
           start(vm, new_of_called_class(vm), stream_retain(source), (const char *)xml_argument(&args[3]), args,
                 result);
}

#define READER_METHOD(name, signature) METHOD(XMLReader, name, "#[Tentative] public", signature)

READER_METHOD(close, ": true")
{
    if (is_idle(vm, self))
        close_reader(vm, self);
    return give(result, value_bool(true));
}

#define ARG(index) xml_argument(&args[index])

/* No method takes an empty string for a name or a source. */
static bool check_filled(Vm *vm, const Value *args)
{
    for (uint32_t index = 0; index < argument_count(vm); index++)
        if (value_is_string(&args[index]) && !args[index].string->length)
            return throw_argument_value(vm, index + 1, "must not be empty");
    return true;
}

/* `call` sees `library`, which may be NULL. */
#define FLAG_METHOD(name, parameters, call) \
    READER_METHOD(name, parameters ": bool") \
    { \
        xmlTextReaderPtr library = READER(self)->library; \
        *result = value_bool(check_filled(vm, args) && is_idle(vm, self) && library && \
                             READER_CALL(READER(self), call) == 1); \
        xml_report(vm, XML_WORDING_SOURCE); \
        return true; \
    }

#define TEXT_METHOD(name, signature, missing, call) \
    READER_METHOD(name, signature) \
    { \
        xmlTextReaderPtr library = READER(self)->library; \
        xmlChar *text = \
            check_filled(vm, args) && is_idle(vm, self) && library ? READER_CALL(READER(self), call) : NULL; \
        *result = text ? value_string(xml_take_text(vm, text)) : (missing); \
        xml_report(vm, XML_WORDING_SOURCE); \
        return true; \
    }

static int set_grammar(Reader *reader, const Value *source)
{
    xmlRelaxNGParserCtxtPtr parser =
        value_is_null(source) ? NULL : xmlRelaxNGNewMemParserCtxt(source->string->bytes, (int)source->string->length);
    xmlRelaxNGPtr grammar = xmlRelaxNGParse(parser);
    xmlRelaxNGFreeParserCtxt(parser);
    bool is_set = (grammar || !parser) && xmlTextReaderRelaxNGSetSchema(reader->library, grammar) == 0;
    xmlRelaxNGFree(is_set ? reader->grammar : grammar);
    reader->grammar = is_set ? grammar : reader->grammar;
    return is_set;
}

/* After an error the reader can stand on the document, whose copy the library would free as if it were an element. */
static xmlChar *read_outer_xml(xmlTextReaderPtr library)
{
    const xmlNode *node = xmlTextReaderCurrentNode(library);
    return node && node->type == XML_DOCUMENT_NODE ? NULL : xmlTextReaderReadOuterXml(library);
}

FLAG_METHOD(isValid, "", xmlTextReaderIsValid(library))
FLAG_METHOD(moveToAttribute, "string $name", xmlTextReaderMoveToAttribute(library, ARG(0)))
FLAG_METHOD(moveToAttributeNo, "int $index", xmlTextReaderMoveToAttributeNo(library, (int)args[0].integer))
FLAG_METHOD(moveToAttributeNs, "string $name, string $namespace",
            xmlTextReaderMoveToAttributeNs(library, ARG(0), ARG(1)))
FLAG_METHOD(moveToElement, "", xmlTextReaderMoveToElement(library))
FLAG_METHOD(moveToFirstAttribute, "", xmlTextReaderMoveToFirstAttribute(library))
FLAG_METHOD(moveToNextAttribute, "", xmlTextReaderMoveToNextAttribute(library))
FLAG_METHOD(setSchema, "?string $filename", (int)!xmlTextReaderSchemaValidate(library, (const char *)ARG(0)))
FLAG_METHOD(setRelaxNGSchema, "?string $filename", (int)!xmlTextReaderRelaxNGValidate(library, (const char *)ARG(0)))
FLAG_METHOD(setRelaxNGSchemaSource, "?string $source", set_grammar(READER(self), args))
TEXT_METHOD(getAttribute, "string $name: ?string", value_null(), xmlTextReaderGetAttribute(library, ARG(0)))
TEXT_METHOD(getAttributeNo, "int $index: ?string", value_null(),
            xmlTextReaderGetAttributeNo(library, (int)args[0].integer))
TEXT_METHOD(getAttributeNs, "string $name, string $namespace: ?string", value_null(),
            xmlTextReaderGetAttributeNs(library, ARG(0), ARG(1)))
TEXT_METHOD(lookupNamespace, "string $prefix: ?string", value_null(),
            xmlTextReaderLookupNamespace(library, xml_filled_argument(args)))
TEXT_METHOD(readInnerXml, ": string", value_string(string_empty()), xmlTextReaderReadInnerXml(library))
TEXT_METHOD(readOuterXml, ": string", value_string(string_empty()), read_outer_xml(library))
TEXT_METHOD(readString, ": string", value_string(string_empty()), xmlTextReaderReadString(library))

static bool has_properties(Vm *vm, const Object *self)
{
    return READER(self)->library || throw_error(vm, "Cannot access parser properties before loading data");
}

static bool refuse_property(Vm *vm)
{
    return throw_argument_value(vm, 1, "must be a valid parser property");
}

READER_METHOD(getParserProperty, "int $property: bool")
{
    if (!has_properties(vm, self))
        return false;
    int state = xmlTextReaderGetParserProp(READER(self)->library, (int)args[0].integer);
    return state < 0 ? refuse_property(vm) : give(result, value_bool(state));
}

READER_METHOD(setParserProperty, "int $property, bool $value: bool")
{
    if (!is_idle(vm, self) || !has_properties(vm, self))
        return false;
    int outcome = xmlTextReaderSetParserProp(READER(self)->library, (int)args[0].integer, value_is_true(&args[1]));
    return outcome < 0 ? refuse_property(vm) : give(result, value_bool(true));
}

static bool is_loaded(Vm *vm, const Object *self, const char *action)
{
    return is_idle(vm, self) && (READER(self)->library || throw_error(vm, "Data must be loaded before %s", action));
}

static bool move(Vm *vm, Object *self, int (*step)(xmlTextReaderPtr library), const xmlChar *wanted, Value *result)
{
    if (!is_loaded(vm, self, "reading"))
        return false;
    xmlTextReaderPtr library = READER(self)->library;
    int outcome;
    do
        outcome = READER_CALL(READER(self), step(library));
    while (outcome == 1 && wanted && !xmlStrEqual(xmlTextReaderConstLocalName(library), wanted));
    xml_report(vm, XML_WORDING_SOURCE);
    return give(result, value_bool(outcome == 1));
}

READER_METHOD(read, ": bool")
{
    return move(vm, self, xmlTextReaderRead, NULL, result);
}

READER_METHOD(next, "?string $name = null: bool")
{
    return move(vm, self, xmlTextReaderNext, ARG(0), result);
}

READER_METHOD(expand, "?DOMNode $baseNode = null: DOMNode|false")
{
    if (!is_loaded(vm, self, "expanding") || (!value_is_null(args) && !dom_fetch(vm, args[0].object)))
        return false;
    xmlNodePtr node = READER_CALL(READER(self), xmlTextReaderExpand(READER(self)->library));
    xmlNodePtr base =
        value_is_null(args) ? document_adopt(vm, xmlNewDoc(NULL)) : node_hold(vm, DOM_NODE(args[0].object));
    document_of(base)->is_stand_in |= value_is_null(args);
    xmlNodePtr copy = node && node_fits(NULL, node) ? dom_copy(vm, node, base->doc, true) : NULL;
    *result = copy ? dom_wrap(vm, copy) : value_bool(false);
    node_drop(vm, base);
    xml_report(vm, XML_WORDING_SOURCE);
    return copy || builtin_warning(vm, "An Error Occurred while expanding");
}
