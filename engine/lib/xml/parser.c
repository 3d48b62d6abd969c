/* parser.c: the xml_ functions. */
#include "lib/xml/parser.h"
#include "value/cleanups.h"
#include "vm/closure.h"
#include <libxml/SAX2.h>

EXTENSION(xml);

enum {
    OPTION_CASE_FOLDING = 1,
    OPTION_TARGET_ENCODING,
    OPTION_SKIP_TAGSTART,
    OPTION_SKIP_WHITE,
    OPTION_PARSE_HUGE
};

CONSTANT_INT(XML_OPTION_CASE_FOLDING, OPTION_CASE_FOLDING);
CONSTANT_INT(XML_OPTION_TARGET_ENCODING, OPTION_TARGET_ENCODING);
CONSTANT_INT(XML_OPTION_SKIP_TAGSTART, OPTION_SKIP_TAGSTART);
CONSTANT_INT(XML_OPTION_SKIP_WHITE, OPTION_SKIP_WHITE);
CONSTANT_INT(XML_OPTION_PARSE_HUGE, OPTION_PARSE_HUGE);
CONSTANT_STRING(XML_SAX_IMPL, "libxml");

/* These are Expat's numbers; as on PHP, those that the parser reports are libxml2's. */
/* clang-format off */
#define EXPAT_ERRORS(X) \
    X(NONE) X(NO_MEMORY) X(SYNTAX) X(NO_ELEMENTS) X(INVALID_TOKEN) X(UNCLOSED_TOKEN) X(PARTIAL_CHAR) X(TAG_MISMATCH) \
    X(DUPLICATE_ATTRIBUTE) X(JUNK_AFTER_DOC_ELEMENT) X(PARAM_ENTITY_REF) X(UNDEFINED_ENTITY) X(RECURSIVE_ENTITY_REF) \
    X(ASYNC_ENTITY) X(BAD_CHAR_REF) X(BINARY_ENTITY_REF) X(ATTRIBUTE_EXTERNAL_ENTITY_REF) X(MISPLACED_XML_PI) \
    X(UNKNOWN_ENCODING) X(INCORRECT_ENCODING) X(UNCLOSED_CDATA_SECTION) X(EXTERNAL_ENTITY_HANDLING)
/* clang-format on */
#define NUMBER(name) EXPAT_##name,
#define DECLARE(name) CONSTANT_INT(XML_ERROR_##name, EXPAT_##name);
enum {
    EXPAT_ERRORS(NUMBER)
};
EXPAT_ERRORS(DECLARE)

#define PARSER(args) NATIVE(Parser, (args)[0].object)

static apr_status_t free_context(void *data)
{
    xmlParserCtxtPtr context = data;
    xmlFreeDoc(context->myDoc);
    xmlFreeParserCtxt(context);
    return APR_SUCCESS;
}

static void free_parser(Vm *vm, Object *object)
{
    Parser *parser = NATIVE(Parser, object);
    if (parser->context)
        cleanup_run(vm, parser->context, free_context);
    for (int i = 0; i < HANDLER_COUNT; i++)
        value_release(vm, &parser->handlers[i]);
    value_release(vm, &parser->object);
}

static void trace_parser(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    for (int i = 0; i < HANDLER_COUNT; i++)
        tracer_visit(tracer, &NATIVE(Parser, object)->handlers[i]);
    tracer_visit(tracer, &NATIVE(Parser, object)->object);
}

static const ObjectHandlers handlers = {
    .free = free_parser,
    .trace = trace_parser,
    .construct_error = "Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead",
};

BUILTIN_CLASS(XMLParser, "final class XMLParser {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Parser),
              .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE);

static const Target *find_target(const char *name)
{
    static const Target targets[] = {{"UTF-8", INT_MAX}, {"ISO-8859-1", 0xff}, {"US-ASCII", 0x7f}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcasecmp(name, targets[i].name) == 0)
            return &targets[i];
    return NULL;
}

static bool create(Vm *vm, const Value *encoding, char separator, Value *result)
{
    const Target *target = find_target(xml_filled_argument(encoding) ? encoding->string->bytes : "UTF-8");
    if (!target)
        return throw_argument_value(vm, 1, "is not a supported source encoding");
    *result = value_object(object_new(vm, CLASS(XMLParser)));
    Parser *parser = PARSER(result);
    *parser = (Parser){.vm = vm, .target = target, .separator = separator, .folds_case = true};
    if (!(parser->context = XML_CALL(vm, parser_context_new(parser))))
        fatal_error(vm, "Out of memory in libxml2");
    cleanup_add(vm, parser->context, free_context);
    return true;
}

BUILTIN(xml_parser_create, "?string $encoding = null: XMLParser")
{
    return create(vm, args, '\0', result);
}

BUILTIN(xml_parser_create_ns, "?string $encoding = null, string $separator = \":\": XMLParser")
{
    return create(vm, args, (char)(args[1].string->bytes[0] ? args[1].string->bytes[0] : ':'), result);
}

BUILTIN_WITH(xml_parser_free, "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]",
             "XMLParser $parser: bool")
{
    return give(result, value_bool(!PARSER(args)->is_running));
}

BUILTIN_WITH(
    xml_set_object,
    "#[Deprecated(since: '8.4', message: 'provide a proper method callable to xml_set_*_handler() functions')]",
    "XMLParser $parser, object $object: true")
{
    value_replace(vm, &PARSER(args)->object, value_retain(&args[1]));
    return give(result, value_bool(true));
}

/* A string that names no function names a method of xml_set_object()'s. The callable is kept as a closure, so that a
 * private method stays within reach. */
static bool set_handler(Vm *vm, const Value *args, uint32_t number, Handler handler)
{
    Parser *parser = PARSER(args);
    const Value *given = &args[number - 1];
    Callable callable = {0};
    if (!value_is_null(given) && !callable_resolve(vm, given, vm_script_frame(vm), &callable, NULL)) {
        callable.function = NULL;
        if (!value_is_string(given) ||
            !builtin_error(vm, E_DEPRECATED, "Passing non-callable strings is deprecated since 8.4"))
            return !vm->exception && argument_callable(vm, number, &callable);
        if (given->string->length && !value_is_object(&parser->object))
            return throw_argument_value(vm, number,
                                        "an object must be set via xml_set_object() to be able to lookup method");
        const Class *class = given->string->length ? parser->object.object->class : NULL;
        if (class && !class_find_method(class, given->string->bytes, given->string->length))
            return throw_argument_value(vm, number, "method %s::%s() does not exist", class_name(class),
                                        given->string->bytes);
        if (class && !method_resolve(vm, parser->object.object, given->string, class, &callable))
            return false;
    }
    value_replace(vm, &parser->handlers[handler],
                  callable.function ? value_object(closure_from_callable(vm, &callable)) : value_null());
    return true;
}

BUILTIN(xml_set_element_handler,
        "XMLParser $parser, callable|string|null $start_handler, callable|string|null $end_handler: true")
{
    return set_handler(vm, args, 2, HANDLER_START) && set_handler(vm, args, 3, HANDLER_END) &&
           give(result, value_bool(true));
}

#define HANDLER_SETTER(name, handler) \
    BUILTIN(xml_set_##name##_handler, "XMLParser $parser, callable|string|null $handler: true") \
    { \
        return set_handler(vm, args, 2, handler) && give(result, value_bool(true)); \
    }

HANDLER_SETTER(character_data, HANDLER_TEXT)
HANDLER_SETTER(processing_instruction, HANDLER_INSTRUCTION)
HANDLER_SETTER(default, HANDLER_DEFAULT)
HANDLER_SETTER(unparsed_entity_decl, HANDLER_UNPARSED_ENTITY)
HANDLER_SETTER(notation_decl, HANDLER_NOTATION)
HANDLER_SETTER(external_entity_ref, HANDLER_EXTERNAL_ENTITY)
HANDLER_SETTER(start_namespace_decl, HANDLER_START_NAMESPACE)
HANDLER_SETTER(end_namespace_decl, HANDLER_END_NAMESPACE)

static bool is_idle(Vm *vm, const Parser *parser)
{
    return !parser->is_running || throw_error(vm, "Parser must not be called recursively");
}

/* In pieces, since the library limits what it holds unparsed. */
static bool parse(Vm *vm, Parser *parser, const String *data, bool is_final)
{
    enum {
        PIECE_SIZE = 1 << 20
    };
    size_t done = 0;
    parser->is_running = true;
    do {
        int size = data->length - done < PIECE_SIZE ? (int)(data->length - done) : PIECE_SIZE;
        XML_CALL(vm, xmlParseChunk(parser->context, data->bytes + done, size, is_final && done + size == data->length));
        done += size;
        xml_report(vm, XML_WORDING_NONE);
    } while (done < data->length && parser->context->wellFormed && !vm->exception);
    parser->is_running = false;
    return parser->context->wellFormed && parser->context->nsWellFormed && !parser->refused_entity;
}

BUILTIN(xml_parse, "XMLParser $parser, string $data, bool $is_final = false: int")
{
    return is_idle(vm, PARSER(args)) &&
           give(result, value_int(parse(vm, PARSER(args), args[1].string, value_is_true(&args[2]))));
}

BUILTIN(xml_parse_into_struct, "XMLParser $parser, string $data, &$values, &$index = null: int|false")
{
    Parser *parser = PARSER(args);
    if (!is_idle(vm, parser))
        return false;
    parser->values = array_new(vm, 0);
    parser->index = parser->open_tags = array_empty();
    parser->last_was_open = false;
    *result = value_int(parse(vm, parser, args[1].string, true));
    Value values = value_array(parser->values), index = value_array(parser->index);
    array_release(vm, parser->open_tags);
    parser->values = NULL;
    return argument_assign(vm, &args[3], index) && argument_assign(vm, &args[2], values);
}

BUILTIN(xml_get_error_code, "XMLParser $parser: int")
{
    return give(result, value_int(PARSER(args)->refused_entity ? EXPAT_EXTERNAL_ENTITY_HANDLING
                                                               : PARSER(args)->context->errNo));
}

BUILTIN(xml_error_string, "int $error_code: ?string")
{
    static const char *const messages[] = {
        "No error",
        "No memory",
        "Invalid document start",
        "Empty document",
        "Not well-formed (invalid token)",
        "Invalid document end",
        "Invalid hexadecimal character reference",
        "Invalid decimal character reference",
        "Invalid character reference",
        "Invalid character",
        "XML_ERR_CHARREF_AT_EOF",
        "XML_ERR_CHARREF_IN_PROLOG",
        "XML_ERR_CHARREF_IN_EPILOG",
        "XML_ERR_CHARREF_IN_DTD",
        "XML_ERR_ENTITYREF_AT_EOF",
        "XML_ERR_ENTITYREF_IN_PROLOG",
        "XML_ERR_ENTITYREF_IN_EPILOG",
        "XML_ERR_ENTITYREF_IN_DTD",
        "PEReference at end of document",
        "PEReference in prolog",
        "PEReference in epilog",
        "PEReference: forbidden within markup decl in internal subset",
        "XML_ERR_ENTITYREF_NO_NAME",
        "EntityRef: expecting ';'",
        "PEReference: no name",
        "PEReference: expecting ';'",
        "Undeclared entity error",
        "Undeclared entity warning",
        "Unparsed Entity",
        "XML_ERR_ENTITY_IS_EXTERNAL",
        "XML_ERR_ENTITY_IS_PARAMETER",
        "Unknown encoding",
        "Unsupported encoding",
        "String not started expecting ' or \"",
        "String not closed expecting \" or '",
        "Namespace declaration error",
        "EntityValue: \" or ' expected",
        "EntityValue: \" or ' expected",
        "< in attribute",
        "Attribute not started",
        "Attribute not finished",
        "Attribute without value",
        "Attribute redefined",
        "SystemLiteral \" or ' expected",
        "SystemLiteral \" or ' expected",
        "Comment not finished",
        "Processing Instruction not started",
        "Processing Instruction not finished",
        "NOTATION: Name expected here",
        "'>' required to close NOTATION declaration",
        "'(' required to start ATTLIST enumeration",
        "'(' required to start ATTLIST enumeration",
        "MixedContentDecl : '|' or ')*' expected",
        "XML_ERR_MIXED_NOT_FINISHED",
        "ELEMENT in DTD not started",
        "ELEMENT in DTD not finished",
        "XML declaration not started",
        "XML declaration not finished",
        "XML_ERR_CONDSEC_NOT_STARTED",
        "XML conditional section not closed",
        "Content error in the external subset",
        "DOCTYPE not finished",
        "Sequence ']]>' not allowed in content",
        "CDATA not finished",
        "Reserved XML Name",
        "Space required",
        "XML_ERR_SEPARATOR_REQUIRED",
        "NmToken expected in ATTLIST enumeration",
        "XML_ERR_NAME_REQUIRED",
        "MixedContentDecl : '#PCDATA' expected",
        "SYSTEM or PUBLIC, the URI is missing",
        "PUBLIC, the Public Identifier is missing",
        "< required",
        "> required",
        "</ required",
        "= required",
        "Mismatched tag",
        "Tag not finished",
        "standalone accepts only 'yes' or 'no'",
        "Invalid XML encoding name",
        "Comment must not contain '--' (double-hyphen)",
        "Invalid encoding",
        "external parsed entities cannot be standalone",
        "XML conditional section '[' expected",
        "Entity value required",
        "chunk is not well balanced",
        "extra content at the end of well balanced chunk",
        "XML_ERR_ENTITY_CHAR_ERROR",
        "PEReferences forbidden in internal subset",
        "Detected an entity reference loop",
        "XML_ERR_ENTITY_BOUNDARY",
        "Invalid URI",
        "Fragment not allowed",
        "XML_WAR_CATALOG_PI",
        "XML_ERR_NO_DTD",
        "conditional section INCLUDE or IGNORE keyword expected",
        "Version in XML Declaration missing",
        "XML_WAR_UNKNOWN_VERSION",
        "XML_WAR_LANG_VALUE",
        "XML_WAR_NS_URI",
        "XML_WAR_NS_URI_RELATIVE",
        "Missing encoding in text declaration",
    };
    bool is_known = (uint64_t)args[0].integer < COUNT_OF(messages);
    return give(result, value_text(vm, is_known ? messages[args[0].integer] : "Unknown"));
}

BUILTIN(xml_get_current_line_number, "XMLParser $parser: int")
{
    return give(result, value_int(xmlSAX2GetLineNumber(PARSER(args)->context)));
}

BUILTIN(xml_get_current_column_number, "XMLParser $parser: int")
{
    return give(result, value_int(xmlSAX2GetColumnNumber(PARSER(args)->context)));
}

BUILTIN(xml_get_current_byte_index, "XMLParser $parser: int")
{
    const xmlParserInput *input = PARSER(args)->context->input;
    return give(result, value_int(input ? (int64_t)input->consumed + (input->cur - input->base) : 0));
}

static bool set_target(Vm *vm, Parser *parser, const Value *name)
{
    const Target *target = value_is_string(name) ? find_target(name->string->bytes) : NULL;
    parser->target = target ? target : parser->target;
    return target || throw_argument_value(vm, 3, "is not a supported target encoding");
}

BUILTIN(xml_parser_set_option, "XMLParser $parser, int $option, $value: bool")
{
    Parser *parser = PARSER(args);
    *result = value_bool(true);
    if (!value_is_bool(&args[2]) && !value_is_int(&args[2]) && !value_is_string(&args[2]) &&
        !builtin_warning(vm, "Argument #3 ($value) must be of type string|int|bool, %s given",
                         value_type_name(&args[2])))
        return false;
    switch (args[1].integer) {
    case OPTION_CASE_FOLDING:
        parser->folds_case = value_to_bool(vm, &args[2]);
        return true;
    case OPTION_SKIP_WHITE:
        parser->skips_white = value_to_bool(vm, &args[2]);
        return true;
    case OPTION_PARSE_HUGE:
        parser->context->options &= ~XML_PARSE_HUGE;
        parser->context->options |= value_to_bool(vm, &args[2]) ? XML_PARSE_HUGE : 0;
        return true;
    case OPTION_SKIP_TAGSTART:
        *result = value_bool((uint64_t)value_to_int(vm, &args[2]) <= INT_MAX);
        parser->skipped_start = value_is_true(result) ? (uint32_t)value_to_int(vm, &args[2]) : parser->skipped_start;
        return value_is_true(result) ||
               builtin_warning(vm, "Argument #3 ($value) must be between 0 and %d for option XML_OPTION_SKIP_TAGSTART",
                               INT_MAX);
    case OPTION_TARGET_ENCODING:
        return set_target(vm, parser, &args[2]);
    default:
        return throw_argument_value(vm, 2, "must be a XML_OPTION_* constant");
    }
}

BUILTIN(xml_parser_get_option, "XMLParser $parser, int $option: string|int|bool")
{
    const Parser *parser = PARSER(args);
    switch (args[1].integer) {
    case OPTION_CASE_FOLDING:
        return give(result, value_bool(parser->folds_case));
    case OPTION_SKIP_WHITE:
        return give(result, value_bool(parser->skips_white));
    case OPTION_PARSE_HUGE:
        return give(result, value_bool(parser->context->options & XML_PARSE_HUGE));
    case OPTION_SKIP_TAGSTART:
        return give(result, value_int(parser->skipped_start));
    case OPTION_TARGET_ENCODING:
        return give(result, value_text(vm, parser->target->name));
    default:
        return throw_argument_value(vm, 2, "must be a XML_OPTION_* constant");
    }
}
