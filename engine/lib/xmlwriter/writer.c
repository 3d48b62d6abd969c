/* writer.c: XMLWriter, whose every method is also a function. The library writes to memory; this passes that on. */
#include "lib/libxml/library.h"
#include "lib/libxml/locations.h"
#include "lib/standard/file/file.h"
#include "value/cleanups.h"
#include <libxml/xmlwriter.h>

EXTENSION(xmlwriter);

typedef struct Writer {
    xmlTextWriterPtr library;
    xmlOutputBufferPtr output; /* the library owns it */
    xmlBufferPtr text;
    size_t open_elements;
    Stream *stream; /* owned; NULL for one that writes to memory */
} Writer;

static apr_status_t free_library(void *data)
{
    Writer *writer = data;
    xmlFreeTextWriter(writer->library);
    xmlBufferFree(writer->text);
    writer->library = NULL;
    return APR_SUCCESS;
}

static String *take_text(Vm *vm, const Writer *writer, bool empties)
{
    XML_CALL(vm, xmlTextWriterFlush(writer->library));
    String *text = string_new(vm, (const char *)xmlBufferContent(writer->text), xmlBufferLength(writer->text));
    if (empties)
        xmlBufferEmpty(writer->text);
    return text;
}

static int64_t send_text(Vm *vm, const Writer *writer)
{
    Stream *stream = stream_retain(writer->stream);
    String *text = take_text(vm, writer, true);
    ssize_t count = stream_write(vm, stream, text->bytes, text->length);
    string_release(vm, text);
    stream_release(vm, stream);
    return count;
}

static void destruct_writer(Vm *vm, Object *object)
{
    const Function *destructor = object->class->special[SPECIAL_DESTRUCT];
    if (destructor)
        call_method(vm, object, destructor, 0, NULL, NULL);
    if (NATIVE(Writer, object)->stream)
        send_text(vm, NATIVE(Writer, object));
}

static void free_writer(Vm *vm, Object *object)
{
    Writer *writer = NATIVE(Writer, object), old = *writer;
    if (writer->library)
        cleanup_run(vm, writer, free_library);
    *writer = (Writer){0};
    if (old.stream)
        stream_release(vm, old.stream);
}

static const ObjectHandlers handlers = {.destruct = destruct_writer, .free = free_writer};

BUILTIN_CLASS(XMLWriter, "class XMLWriter {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Writer),
              .flags = CLASS_NOT_CLONEABLE);

/* Takes `stream`, which may be NULL. Without `self`, it gives a new object. */
static bool start(Vm *vm, Object *self, Stream *stream, Value *result)
{
    const Class *class = frame_called_class(vm->stack.frame);
    Object *object = self ? self : call_constructor(vm, class ? class : CLASS(XMLWriter), 0, NULL, NULL);
    if (!object)
        return false;
    Writer *writer = NATIVE(Writer, object);
    while (writer->library) /* closing its stream can run PHP code */
        free_writer(vm, object);
    *writer = (Writer){.text = xmlBufferCreate(), .stream = stream};
    xmlBufferSetAllocationScheme(writer->text, XML_BUFFER_ALLOC_DOUBLEIT);
    writer->output = XML_CALL(vm, xmlOutputBufferCreateBuffer(writer->text, NULL));
    writer->library = XML_CALL(vm, xmlNewTextWriter(writer->output));
    cleanup_add(vm, writer, free_library);
    return give(result, self ? value_bool(true) : value_object(object));
}

BUILTIN(xmlwriter_open_memory, ": XMLWriter|false")
{
    return start(vm, self, NULL, result);
}

BUILTIN(xmlwriter_open_uri, "string $uri: XMLWriter|false")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    Stream *stream =
        argument_has_no_nul(vm, 1) ? xml_open(vm, args[0].string->bytes, "wb", STREAM_REPORT_ERRORS) : NULL;
    return stream ? start(vm, self, stream, result) : give(result, value_bool(false));
}

METHOD_ALIAS(XMLWriter, openMemory, builtin_xmlwriter_open_memory, "#[Tentative] public", ": bool");
METHOD_ALIAS(XMLWriter, openUri, builtin_xmlwriter_open_uri, "#[Tentative] public", "string $uri: bool");
METHOD_ALIAS(XMLWriter, toMemory, builtin_xmlwriter_open_memory, "public static", ": static");

METHOD(XMLWriter, toUri, "public static", "string $uri: static")
{
    return builtin_xmlwriter_open_uri(vm, NULL, args, result) &&
           (value_is_object(result) ||
            (!vm->exception && throw_argument_value(vm, 1, "must resolve to a valid file path")));
}

METHOD(XMLWriter, toStream, "public static", "$stream: static")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && start(vm, NULL, stream_retain(stream), result);
}

/* Returns the writer of a method or a function, and moves `*args` past it; or NULL on failure. */
static Writer *subject(Vm *vm, Object *self, Value **args)
{
    Writer *writer = NATIVE(Writer, self ? self : (*args)++->object);
    return writer->library || throw_error(vm, "Invalid or uninitialized XMLWriter object") ? writer : NULL;
}

static bool conclude(Vm *vm, Writer *writer, int outcome, bool sends, Value *result)
{
    if (writer->stream && (sends || xmlBufferLength(writer->text)))
        send_text(vm, writer);
    xml_report(vm, XML_WORDING_DOM);
    return give(result, value_bool(outcome >= 0));
}

static bool check_name(Vm *vm, const Value *name, const char *kind)
{
    return !kind || xmlValidateName(xml_argument(name), 0) == 0 ||
           throw_argument_value(vm, name - vm->stack.frame->registers + 1, "must be a valid %s, \"%s\" given", kind,
                                name->string->bytes);
}

static int count_start(Writer *writer, int outcome)
{
    writer->open_elements += outcome >= 0;
    return outcome;
}

/* Told to end an element when none is open, the library drops its list of namespaces, and leaks each later one. */
static int end_element(Writer *writer, int (*end)(xmlTextWriterPtr library))
{
    int outcome = writer->open_elements ? end(writer->library) : -1;

    writer->open_elements -= outcome >= 0;
    return outcome;
}

static int end_document(Writer *writer)
{
    writer->open_elements = 0;
    return xmlTextWriterEndDocument(writer->library);
}

static int write_element(xmlTextWriterPtr library, const xmlChar *prefix, const xmlChar *name, const xmlChar *uri,
                         const xmlChar *content)
{
    if (xmlTextWriterStartElementNS(library, prefix, name, uri) < 0 ||
        (content && xmlTextWriterWriteString(library, content) < 0))
        return -1;
    return xmlTextWriterEndElement(library);
}

/* A second document makes the library forget the converter of the first, and its buffer, without freeing them. */
static int start_document(xmlTextWriterPtr library, xmlOutputBufferPtr output, const Value *args)
{
    xmlCharEncodingHandlerPtr encoder = output->encoder;
    xmlBufPtr converted = output->conv;

    if (encoder)
        xmlTextWriterFlush(library);
    int outcome =
        xmlTextWriterStartDocument(library, (const char *)xml_argument(&args[0]), (const char *)xml_argument(&args[1]),
                                   (const char *)xml_argument(&args[2]));
    if (encoder && output->encoder != encoder)
        xmlCharEncCloseFunc(encoder);
    if (!output->conv)
        output->conv = converted;
    return outcome;
}

#define ARG(index) xml_argument(&args[index])
#define FLAG(index) value_is_true(&args[index])

/* `call` sees `library` and the `args` after the writer. Argument `named` must be a valid name, if `kind` says of what.
 */
#define OPERATION(function, method, comma, parameters, named, kind, call) \
    BUILTIN(xmlwriter_##function, "XMLWriter $writer" comma parameters ": bool") \
    { \
        Writer *writer = subject(vm, self, &args); \
        if (!writer || !check_name(vm, &args[named], kind)) \
            return false; \
        UNUSED xmlTextWriterPtr library = writer->library; \
        return conclude(vm, writer, XML_CALL(vm, call), strcmp(#method, "endDocument") == 0, result); \
    } \
    METHOD_ALIAS(XMLWriter, method, builtin_xmlwriter_##function, "#[Tentative] public", parameters ": bool")

#define BARE(function, method, Name) OPERATION(function, method, "", "", 0, NULL, xmlTextWriter##Name(library))
#define PLAIN(function, method, parameters, Name, ...) \
    OPERATION(function, method, ", ", parameters, 0, NULL, xmlTextWriter##Name(library, __VA_ARGS__))
#define NAMED(function, method, parameters, named, kind, Name, ...) \
    OPERATION(function, method, ", ", parameters, named, kind, xmlTextWriter##Name(library, __VA_ARGS__))

#define IN_NAMESPACE "?string $prefix, string $name, ?string $namespace"
#define IDENTIFIERS "?string $publicId = null, ?string $systemId = null"
#define ELEMENT "element name"
#define ATTRIBUTE "attribute name"

BARE(start_comment, startComment, StartComment);
BARE(end_comment, endComment, EndComment);
BARE(end_attribute, endAttribute, EndAttribute);
OPERATION(end_element, endElement, "", "", 0, NULL, end_element(writer, xmlTextWriterEndElement));
OPERATION(full_end_element, fullEndElement, "", "", 0, NULL, end_element(writer, xmlTextWriterFullEndElement));
BARE(end_pi, endPi, EndPI);
BARE(start_cdata, startCdata, StartCDATA);
BARE(end_cdata, endCdata, EndCDATA);
OPERATION(end_document, endDocument, "", "", 0, NULL, end_document(writer));
BARE(end_dtd, endDtd, EndDTD);
BARE(end_dtd_element, endDtdElement, EndDTDElement);
BARE(end_dtd_attlist, endDtdAttlist, EndDTDAttlist);
BARE(end_dtd_entity, endDtdEntity, EndDTDEntity);
PLAIN(set_indent, setIndent, "bool $enable", SetIndent, FLAG(0));
PLAIN(set_indent_string, setIndentString, "string $indentation", SetIndentString, ARG(0));
PLAIN(write_cdata, writeCdata, "string $content", WriteCDATA, ARG(0));
PLAIN(text, text, "string $content", WriteString, ARG(0));
PLAIN(write_raw, writeRaw, "string $content", WriteRaw, ARG(0));
PLAIN(write_comment, writeComment, "string $content", WriteComment, ARG(0));
OPERATION(start_document, startDocument, ", ",
          "?string $version = \"1.0\", ?string $encoding = null, ?string $standalone = null", 0, NULL,
          start_document(library, writer->output, args));
PLAIN(start_dtd, startDtd, "string $qualifiedName, " IDENTIFIERS, StartDTD, ARG(0), ARG(1), ARG(2));
PLAIN(write_dtd, writeDtd, "string $name, " IDENTIFIERS ", ?string $content = null", WriteDTD, ARG(0), ARG(1), ARG(2),
      ARG(3));
NAMED(start_attribute, startAttribute, "string $name", 0, ATTRIBUTE, StartAttribute, ARG(0));
NAMED(write_attribute, writeAttribute, "string $name, string $value", 0, ATTRIBUTE, WriteAttribute, ARG(0), ARG(1));
NAMED(start_attribute_ns, startAttributeNs, IN_NAMESPACE, 1, ATTRIBUTE, StartAttributeNS, ARG(0), ARG(1), ARG(2));
NAMED(write_attribute_ns, writeAttributeNs, IN_NAMESPACE ", string $value", 1, ATTRIBUTE, WriteAttributeNS, ARG(0),
      ARG(1), ARG(2), ARG(3));
OPERATION(start_element, startElement, ", ", "string $name", 0, ELEMENT,
          count_start(writer, xmlTextWriterStartElement(library, ARG(0))));
OPERATION(start_element_ns, startElementNs, ", ", IN_NAMESPACE, 1, ELEMENT,
          count_start(writer, xmlTextWriterStartElementNS(library, ARG(0), ARG(1), ARG(2))));
NAMED(start_pi, startPi, "string $target", 0, "PI target", StartPI, ARG(0));
NAMED(write_pi, writePi, "string $target, string $content", 0, "PI target", WritePI, ARG(0), ARG(1));
NAMED(start_dtd_element, startDtdElement, "string $qualifiedName", 0, ELEMENT, StartDTDElement, ARG(0));
NAMED(write_dtd_element, writeDtdElement, "string $name, string $content", 0, ELEMENT, WriteDTDElement, ARG(0), ARG(1));
NAMED(start_dtd_attlist, startDtdAttlist, "string $name", 0, ELEMENT, StartDTDAttlist, ARG(0));
NAMED(write_dtd_attlist, writeDtdAttlist, "string $name, string $content", 0, ELEMENT, WriteDTDAttlist, ARG(0), ARG(1));
NAMED(start_dtd_entity, startDtdEntity, "string $name, bool $isParam", 0, ATTRIBUTE, StartDTDEntity, FLAG(1), ARG(0));
NAMED(write_dtd_entity, writeDtdEntity,
      "string $name, string $content, bool $isParam = false, " IDENTIFIERS ", ?string $notationData = null", 0, ELEMENT,
      WriteDTDEntity, FLAG(2), ARG(0), ARG(3), ARG(4), ARG(5), ARG(1));
OPERATION(write_element, writeElement, ", ", "string $name, ?string $content = null", 0, ELEMENT,
          write_element(library, NULL, ARG(0), NULL, ARG(1)));
OPERATION(write_element_ns, writeElementNs, ", ", IN_NAMESPACE ", ?string $content = null", 1, ELEMENT,
          write_element(library, ARG(0), ARG(1), ARG(2), ARG(3)));

BUILTIN(xmlwriter_output_memory, "XMLWriter $writer, bool $flush = true: string")
{
    const Writer *writer = subject(vm, self, &args);
    return writer && give(result, value_string(writer->stream ? string_empty() : take_text(vm, writer, FLAG(0))));
}

BUILTIN(xmlwriter_flush, "XMLWriter $writer, bool $empty = true: string|int")
{
    const Writer *writer = subject(vm, self, &args);
    return writer && give(result, writer->stream ? value_int(send_text(vm, writer))
                                                 : value_string(take_text(vm, writer, FLAG(0))));
}

METHOD_ALIAS(XMLWriter, outputMemory, builtin_xmlwriter_output_memory, "#[Tentative] public",
             "bool $flush = true: string");
METHOD_ALIAS(XMLWriter, flush, builtin_xmlwriter_flush, "#[Tentative] public", "bool $empty = true: string|int");
