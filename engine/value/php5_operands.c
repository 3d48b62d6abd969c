/* php5_operands.c: what PHP 5 accepts as a number or an argument. */
#include "value/convert.h"
#include "value/frame_location.h"
#include "value/php5.h"
#include "value/type_text.h"
#include <apr_lib.h>

static Number parse_hexadecimal(const char *digits, const char *end)
{
    Number number = {.kind = NUMBER_INT};
    int64_t integer = 0;
    double real = 0;

    for (; apr_isxdigit(*digits); digits++) {
        int digit = apr_isdigit(*digits) ? *digits - '0' : (*digits | 0x20) - 'a' + 10;
        real = real * 16 + digit;
        number.overflowed |= __builtin_mul_overflow(integer, 16, &integer);
        integer |= digit;
    }
    number.has_trailing_text = digits != end;
    if (number.overflowed) {
        number.kind = NUMBER_FLOAT;
        number.real = real;
    } else {
        number.integer = integer;
    }
    return number;
}

Number php5_parse_number(const String *string)
{
    const char *start = string->bytes + strspn(string->bytes, " \t\n\r\v\f");

    if (start[0] == '0' && (start[1] | 0x20) == 'x' && apr_isxdigit(start[2]))
        return parse_hexadecimal(start + 2, string->bytes + string->length);
    Number number = number_parse(string->bytes, string->length);
    number.has_trailing_text |= number.kind != NUMBER_NONE && apr_isspace(string->bytes[string->length - 1]);
    return number;
}

static Value value_of_number(Number number)
{
    return number.kind == NUMBER_FLOAT ? value_float(number.real) : value_int(number.integer);
}

Value php5_to_number(Vm *vm, const Value *operand)
{
    if (value_is_string(operand))
        return value_of_number(php5_parse_number(operand->string));
    return value_is_float(operand) ? value_load(operand) : value_int(value_to_int(vm, operand));
}

const char *php5_resource_type(const Value *value)
{
    static const struct {
        const char *class, *type;
    } handles[] = {
        {"GdImage", "gd"},
        {"CurlHandle", "curl"},
        {"CurlMultiHandle", "curl_multi"},
        {"CurlShareHandle", "curl_share"},
        {"XMLParser", "xml"},
        {"finfo", "file_info"},
        {"HashContext", "Hash Context"},
        {"OpenSSLAsymmetricKey", "OpenSSL key"},
        {"OpenSSLCertificate", "OpenSSL X.509"},
        {"OpenSSLCertificateSigningRequest", "OpenSSL X.509 CSR"},
    };
    const Class *class = value_is_object(value) ? value->object->class : NULL;

    for (size_t i = 0; class && class->flags & CLASS_BUILTIN && i < COUNT_OF(handles); i++)
        if (string_is(class->name.text, handles[i].class))
            return handles[i].type;
    return NULL;
}

bool php5_coerce_argument(Vm *vm, uint32_t mask, Value *argument)
{
    bool takes_any_number = (mask & MAY_BE_INT) && (mask & MAY_BE_FLOAT);
    Value number = value_load(argument);

    if (!(mask & (MAY_BE_INT | MAY_BE_FLOAT)) || value_is_reference(argument) || value_is_array(argument))
        return false;
    if (takes_any_number) {
        number = php5_to_number(vm, argument);
    } else if (value_is_string(argument)) {
        Number parsed = php5_parse_number(argument->string);
        if (parsed.kind == NUMBER_NONE ||
            (parsed.has_trailing_text && !raise_notice(vm, "A non well formed numeric value encountered")))
            return false;
        number = value_of_number(parsed);
    } else if (!value_is_float(argument)) {
        return false;
    }
    if (!mask_accepts(mask, &number))
        number = value_is_int(&number) ? value_float((double)number.integer) : value_int(float_to_int(number.real));
    value_replace(vm, argument, number);
    return !vm->exception;
}

static const char *describe_wanted(Vm *vm, const Type *type, const Class *scope)
{
    if (!type->class_count)
        return type->mask & MAY_BE_CALLABLE ? "be callable" : "be of the type array";
    const Name *name = &type->classes[0].name;
    const Class *class = type->classes[0].relation == RELATION_SELF ? scope : name_find(vm, name);
    return interned_format(vm, "%s %s",
                           class && class->flags & CLASS_INTERFACE ? "implement interface" : "be an instance of",
                           class ? class_name(class) : name->text->bytes);
}

static const char *describe_given(Vm *vm, const Type *type, const Value *argument)
{
    static const char *const names[] = {
        [TYPE_UNDEFINED] = "none", [TYPE_NULL] = "null",        [TYPE_FALSE] = "boolean", [TYPE_TRUE] = "boolean",
        [TYPE_INT] = "integer",    [TYPE_FLOAT] = "double",     [TYPE_STRING] = "string", [TYPE_ARRAY] = "array",
        [TYPE_OBJECT] = "object",  [TYPE_RESOURCE] = "resource"};

    if (value_is_object(argument) && type->class_count)
        return interned_format(vm, "instance of %s", class_name(argument->object->class));
    return names[argument->type];
}

const char *php5_call_site(Vm *vm, const Frame *frame)
{
    if (!frame->caller || frame->caller->function->flags & FUNCTION_BUILTIN)
        return "";
    Location call = frame_location(vm, frame->caller);
    return interned_format(vm, ", called in %s on line %u and defined", call.path->bytes, call.line);
}

bool php5_refuse_argument(Vm *vm, const Frame *frame, uint32_t position, const Value *argument)
{
    const Function *function = frame->function;
    const Type *type = &function_parameter(function, position)->type;

    return raise_error(vm, E_RECOVERABLE_ERROR, "Argument %u passed to %s() must %s, %s given%s", position + 1,
                       function_full_name(vm, function), describe_wanted(vm, type, function->scope),
                       describe_given(vm, type, argument), php5_call_site(vm, frame));
}
