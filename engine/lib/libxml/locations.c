/* locations.c: reading and writing what a path or a URI names, for the extensions and for libxml2 itself. */
#include "lib/libxml/locations.h"
#include "lib/standard/file/file.h"
#include "lib/standard/url/url.h"
#include "site/gateway.h"
#include <libxml/parserInternals.h>
#include <libxml/uri.h>

typedef struct Loader {
    bool refuses_entities;
    Value resolver, context;
} Loader;

REQUEST_STATE(Loader, loader_of)

static xmlExternalEntityLoader others_loader;

static void complain_of_loading(Vm *vm, const char *location)
{
    char message[PATH_MAX];
    snprintf(message, sizeof message, "failed to load external entity \"%s\"\n", location);
    xml_complain(
        vm,
        &(xmlError){.domain = XML_FROM_IO, .code = XML_IO_LOAD_ERROR, .level = XML_ERR_WARNING, .message = message});
}

static StreamContext *chosen_context(Vm *vm)
{
    const Value *context = &loader_of(vm)->context;
    return value_is_resource(context) ? context->resource->data : NULL;
}

static bool is_local(const char *location)
{
    return !stream_scheme_length(location) || strncasecmp(location, "file://", 7) == 0;
}

/* Returns the owned name to open. A local one has escapes only if it is a valid URI, so one with a space has none. */
static String *path_of(Vm *vm, const char *location)
{
    xmlURIPtr uri =
        is_local(location) && strchr(location, '%') && !strstr(location, "%00") ? xmlParseURI(location) : NULL;
    bool is_escaped = uri != NULL;

    xmlFreeURI(uri);
    return is_escaped ? url_decode(vm, location, strlen(location), URL_RAW) : string_from_text(vm, location);
}

Stream *xml_open(Vm *vm, const char *location, const char *mode, uint32_t options)
{
    String *path = path_of(vm, location);
    Stream *stream = stream_open(vm, path->bytes, mode, options, chosen_context(vm));

    string_release(vm, path);
    return stream;
}

static String *read_location(Vm *vm, const char *location)
{
    if (!*location || strstr(location, "%00") || loader_of(vm)->refuses_entities)
        return NULL;
    String *path = path_of(vm, location);
    String *contents =
        stream_read_path(vm, path->bytes, is_local(location) ? 0 : STREAM_REPORT_ERRORS, chosen_context(vm));
    string_release(vm, path);
    return contents;
}

String *xml_load(Vm *vm, const char *location)
{
    String *contents = read_location(vm, location);
    if (!contents && !vm->exception) {
        complain_of_loading(vm, location);
        xml_report(vm, XML_WORDING_SOURCE);
    }
    return contents;
}

String *xml_base_of(Vm *vm, const char *location)
{
    Path path;
    return string_from_text(
        vm, stream_scheme_length(location) || !gateway_absolute_path(vm, location, &path) ? location : path.text);
}

int64_t xml_save(Vm *vm, const char *location, const String *contents)
{
    Stream *file = xml_open(vm, location, "wb", STREAM_REPORT_ERRORS);
    if (!file)
        return -1;
    ssize_t count = stream_write(vm, file, contents->bytes, contents->length);
    stream_close(vm, file);
    return count;
}

typedef struct Loading {
    const char *location, *public_id;
    const xmlParserCtxt *parser;
    String *contents;
} Loading;

static String *ask_resolver(Vm *vm, const Loading *loading)
{
    static const xmlParserCtxt none;
    const xmlParserCtxt *parser = loading->parser ? loading->parser : &none;
    Array *details = array_new_hash(vm, 4);
    array_set_text(vm, &details, "directory", xml_text_or_null(vm, XML_TEXT(parser->directory)));
    array_set_text(vm, &details, "intSubName", xml_text_or_null(vm, parser->intSubName));
    array_set_text(vm, &details, "extSubURI", xml_text_or_null(vm, parser->extSubURI));
    array_set_text(vm, &details, "extSubSystem", xml_text_or_null(vm, parser->extSubSystem));
    Value values[] = {xml_text_or_null(vm, XML_TEXT(loading->public_id)),
                      xml_text_or_null(vm, XML_TEXT(loading->location)), value_array(details),
                      value_retain(&loader_of(vm)->resolver), value_null()};
    Value *resolver = &values[3], *answer = &values[4];
    call_value(vm, resolver, 3, values, answer);
    String *contents = value_is_string(answer) ? read_location(vm, answer->string->bytes)
                       : value_stream(answer)  ? stream_read_all(vm, value_stream(answer), INT_MAX)
                                               : NULL;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        value_release(vm, &values[i]);
    return contents;
}

static void load_entity(Vm *vm, void *data)
{
    Loading *loading = data;
    bool is_offline = loading->parser && loading->parser->options & XML_PARSE_NONET;
    if (loader_of(vm)->resolver.type > TYPE_NULL)
        loading->contents = ask_resolver(vm, loading);
    else if (loading->location && !(is_offline && strncasecmp(loading->location, "http", 4) == 0))
        loading->contents = read_location(vm, loading->location);
}

/* The library has one loader for the whole process. */
static xmlParserInputPtr load_input(const char *location, const char *public_id, xmlParserCtxtPtr parser)
{
    Vm *vm = xml_calling_vm();
    if (!vm)
        return others_loader(location, public_id, parser);
    Loading loading = {location, public_id, parser, NULL};
    xml_call_back(vm, load_entity, &loading);
    if (!loading.contents || loading.contents->length > INT_MAX) {
        complain_of_loading(vm, location ? location : "NULL");
        return NULL;
    }
    xmlParserInputBufferPtr buffer =
        xmlParserInputBufferCreateMem(loading.contents->bytes, (int)loading.contents->length, XML_CHAR_ENCODING_NONE);
    string_release(vm, loading.contents);
    xmlParserInputPtr input = buffer ? xmlNewIOInputStream(parser, buffer, XML_CHAR_ENCODING_NONE) : NULL;
    if (input && location)
        input->filename = (char *)xmlStrdup(XML_TEXT(location));
    if (!input)
        xmlFreeParserInputBuffer(buffer);
    return input;
}

void xml_install_loader(void)
{
    others_loader = xmlGetExternalEntityLoader();
    xmlSetExternalEntityLoader(load_input);
}

BUILTIN(libxml_set_streams_context, "$context: void")
{
    if (!argument_resource(vm, 1, &context_kind))
        return false;
    value_replace(vm, &loader_of(vm)->context, value_retain(&args[0]));
    return true;
}

BUILTIN_WITH(libxml_disable_entity_loader,
             "#[Deprecated(since: '8.0', message: 'as external entity loading is disabled by default')]",
             "bool $disable = true: bool")
{
    *result = value_bool(loader_of(vm)->refuses_entities);
    loader_of(vm)->refuses_entities = value_is_true(&args[0]);
    return true;
}

BUILTIN(libxml_set_external_entity_loader, "?callable $resolver_function: true")
{
    value_replace(vm, &loader_of(vm)->resolver, value_retain(&args[0]));
    return give(result, value_bool(true));
}

BUILTIN(libxml_get_external_entity_loader, ": ?callable")
{
    const Value *resolver = &loader_of(vm)->resolver;
    return give(result, value_is_undefined(resolver) ? value_null() : value_retain(resolver));
}
