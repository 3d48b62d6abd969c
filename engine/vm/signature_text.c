/* signature_text.c: parameters and defaults as the linker's messages and Reflection show them. */
#include "vm/signature_text.h"
#include "base/number.h"

const char *class_kind_title(const Class *class)
{
    return class->flags & CLASS_INTERFACE ? "Interface"
           : class->flags & CLASS_TRAIT   ? "Trait"
           : class->flags & CLASS_ENUM    ? "Enum"
                                          : "Class";
}

void parameter_append_declaration(Buffer *buffer, const Parameter *parameter, const Class *scope)
{
    if (type_is_declared(&parameter->type)) {
        type_append(buffer, &parameter->type, scope);
        buffer_append_byte(buffer, ' ');
    }
    buffer_append_format(buffer, "%s%s$%s", parameter->flags & PARAMETER_BY_REFERENCE ? "&" : "",
                         parameter->flags & PARAMETER_VARIADIC ? "..." : "", parameter->name->bytes);
}

static bool starts_word(uint8_t byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_' || byte >= 0x80;
}

const char *initializer_constant_name(const Initializer *initializer)
{
    if (!initializer->source)
        return NULL;

    const char *name = initializer->source->bytes + (initializer->source->bytes[0] == '\\');
    if (!starts_word((uint8_t)name[0]))
        return NULL;
    for (const char *at = name; *at; at++)
        if (!starts_word((uint8_t)*at) && !strchr("0123456789\\:", *at))
            return NULL;

    const char *member = strrchr(name, ':');
    return member && strcasecmp(member + 1, "class") == 0 ? NULL : name;
}

static void append_double_quoted(Buffer *buffer, const String *string)
{
    static const char plain[] = "\n\r\t\v\f\\\"", escaped[] = "nrtvf\\\"";

    buffer_append_byte(buffer, '"');
    for (size_t i = 0; i < string->length; i++) {
        const char *special = memchr(plain, string->bytes[i], sizeof plain - 1);
        if (special)
            buffer_append_format(buffer, "\\%c", escaped[special - plain]);
        else if (string->bytes[i] == '\0')
            buffer_append_text(buffer, "\\x00");
        else
            buffer_append_byte(buffer, string->bytes[i]);
    }
    buffer_append_byte(buffer, '"');
}

void builtin_default_append(Vm *vm, Buffer *buffer, const Initializer *initial)
{
    const Value *value = &initial->value;

    if (initial->source) {
        buffer_append_string(buffer, initial->source);
    } else if (value_is_string(value)) {
        append_double_quoted(buffer, value->string);
    } else if (value_is_int(value)) {
        buffer_append_int(buffer, value->integer);
    } else if (value_is_float(value)) {
        number_append_float(buffer, value->real, vm->serialize_precision);
    } else if (value_is_array(value)) {
        buffer_append_text(buffer, "[]");
    } else {
        buffer_append_text(buffer, value_is_undefined(value) ? "<default>" : value_describe(value));
    }
}
