/* type_text.c: declared types as PHP prints them. */
#include "value/type_text.h"

static const char *type_class_text(const TypeClass *member, const Class *scope)
{
    if (scope && member->relation == RELATION_SELF)
        return class_name(scope);
    if (scope && scope->parent && member->relation == RELATION_PARENT)
        return class_name(scope->parent);
    return member->name.text->bytes;
}

/* Returns how many alternatives it appended; an intersection is one. */
static uint32_t append_classes(Buffer *buffer, const Type *type, const Class *scope, bool has_keywords)
{
    uint32_t alternatives = 0;

    for (uint32_t first = 0, end; first < type->class_count; first = end) {
        uint32_t group = type->classes[first].intersection;
        for (end = first + 1; group && end < type->class_count && type->classes[end].intersection == group;)
            end++;
        bool is_bracketed = end - first > 1 && (has_keywords || end - first < type->class_count);
        if (alternatives++)
            buffer_append_byte(buffer, '|');
        if (is_bracketed)
            buffer_append_byte(buffer, '(');
        for (uint32_t i = first; i < end; i++) {
            if (i > first)
                buffer_append_byte(buffer, '&');
            buffer_append_text(buffer, type_class_text(&type->classes[i], scope));
        }
        if (is_bracketed)
            buffer_append_byte(buffer, ')');
    }
    return alternatives;
}

static void append_type(Buffer *buffer, const Type *type, const Class *scope, const Class *called)
{
    static const struct {
        uint32_t mask;
        char word[12];
    } keywords[] = {
        {MAY_BE_ANY, "mixed"},   {MAY_BE_STATIC, "static"}, {MAY_BE_CALLABLE, "callable"}, {MAY_BE_OBJECT, "object"},
        {MAY_BE_ARRAY, "array"}, {MAY_BE_STRING, "string"}, {MAY_BE_INT, "int"},           {MAY_BE_FLOAT, "float"},
        {MAY_BE_BOOL, "bool"},   {MAY_BE_FALSE, "false"},   {MAY_BE_TRUE, "true"},         {MAY_BE_VOID, "void"},
        {MAY_BE_NEVER, "never"},
    };
    uint32_t mask = type->mask & ~(TYPE_IS_DECLARED | TYPE_SAYS_ITERABLE);
    size_t start = buffer->length;
    uint32_t alternatives = append_classes(buffer, type, scope, mask != 0);

    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if ((mask & keywords[i].mask) != keywords[i].mask)
            continue;
        mask &= ~keywords[i].mask;
        if (alternatives++)
            buffer_append_byte(buffer, '|');
        buffer_append_text(buffer, called && keywords[i].mask == MAY_BE_STATIC ? class_name(called) : keywords[i].word);
    }
    if (!(mask & MAY_BE_NULL) || (type->mask & MAY_BE_VOID))
        return;
    if (alternatives == 1 && type->class_count <= 1) {
        buffer_append_byte(buffer, '?');
        memmove(buffer->bytes + start + 1, buffer->bytes + start, buffer->length - start - 1);
        buffer->bytes[start] = '?';
    } else {
        buffer_append_text(buffer, alternatives ? "|null" : "null");
    }
}

void type_append(Buffer *buffer, const Type *type, const Class *scope)
{
    append_type(buffer, type, scope, NULL);
}

const char *type_text(Vm *vm, const Type *type, const Class *scope, const Class *called)
{
    Buffer buffer = buffer_new(vm);

    append_type(&buffer, type, scope, called);
    const String *text = string_intern(vm, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return text->bytes;
}

const char *property_label(Vm *vm, const Property *property)
{
    return interned_format(vm, "%s::$%s of type %s", class_name(property->owner), property->name->bytes,
                           type_text(vm, &property->type, NULL, NULL));
}

const char *interned_format(Vm *vm, const char *format, ...)
{
    Buffer buffer = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&buffer, format, arguments);
    va_end(arguments);
    const String *text = string_intern(vm, buffer_text(&buffer), buffer.length);
    buffer_free(&buffer);
    return text->bytes;
}
