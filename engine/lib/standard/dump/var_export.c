/* var_export.c: var_export(), which writes a value as PHP code. */
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/standard/dump/ancestry.h"
#include "lib/standard/string/bytes.h"
#include "value/php5.h"

static bool export_value(Vm *vm, Buffer *code, const Value *value, size_t indent, const Ancestry *ancestry);

/* `bytes` are part of a String. */
static void export_string(Buffer *code, const char *bytes, size_t length, bool spells_nul)
{
    const ByteSet special = BYTE_SET("'\\\0");
    const char *end = bytes + length;

    buffer_append_byte(code, '\'');
    for (const char *at; (at = byte_set_find(&special, bytes, end)) < end; bytes = at + 1) {
        buffer_append(code, bytes, (size_t)(at - bytes));
        if (*at)
            buffer_append(code, (char[]){'\\', *at}, 2);
        else if (spells_nul)
            buffer_append_text(code, "' . \"\\0\" . '");
        else
            buffer_append_byte(code, '\0');
    }
    buffer_append(code, bytes, (size_t)(end - bytes));
    buffer_append_byte(code, '\'');
}

static bool export_entries(Vm *vm, Buffer *code, const Array *entries, bool are_properties, size_t indent,
                           const Ancestry *ancestry)
{
    ARRAY_FOREACH (entries, entry) {
        buffer_append_repeated(code, ' ', indent + (are_properties ? 3 : 2));
        if (!entry.key.string) {
            buffer_append_int(code, entry.key.index);
        } else if (are_properties) {
            UnmangledName name = property_unmangle(entry.key.string);
            export_string(code, name.bytes, name.length, false);
        } else {
            export_string(code, entry.key.string->bytes, entry.key.string->length, true);
        }
        buffer_append_text(code, " => ");
        if (!export_value(vm, code, entry.value, indent + 2, ancestry))
            return false;
        buffer_append_text(code, ",\n");
    }
    buffer_append_repeated(code, ' ', indent);
    return true;
}

static bool export_object(Vm *vm, Buffer *code, Object *object, size_t indent, const Ancestry *ancestry)
{
    bool is_plain = object->class == CLASS(stdClass);

    if (is_plain) {
        buffer_append_text(code, "(object) array(\n");
    } else {
        buffer_append_byte(code, '\\');
        buffer_append_string(code, object->class->name.text);
        buffer_append_text(code, "::");
        if (object->class->flags & CLASS_ENUM) {
            buffer_append_string(code, object->slots[0].string);
            return true;
        }
        buffer_append_text(code, "__set_state(array(\n");
    }
    object->flags |= OBJECT_GUARD_EXPORT;
    Array *properties = object_properties(vm, object, PURPOSE_EXPORT);
    bool is_exported = properties && export_entries(vm, code, properties, true, indent, ancestry);
    object->flags &= ~OBJECT_GUARD_EXPORT;
    if (properties)
        array_release(vm, properties);
    buffer_append_text(code, is_plain ? ")" : "))");
    return is_exported;
}

/* The caller owns `value`, an array or an object. */
static bool export_container(Vm *vm, Buffer *code, const Value *value, size_t indent, const Ancestry *outer)
{
    if (value_is_array(value) ? ancestry_includes(outer, value->array) : value->object->flags & OBJECT_GUARD_EXPORT) {
        buffer_append_text(code, "NULL");
        return raise_warning(vm, "var_export does not handle circular references");
    }
    if (indent) {
        buffer_append_byte(code, '\n');
        buffer_append_repeated(code, ' ', indent);
    }
    if (value_is_object(value))
        return export_object(vm, code, value->object, indent, outer);
    buffer_append_text(code, "array (\n");
    bool is_exported = export_entries(vm, code, value->array, false, indent, &(Ancestry){value->array, outer});
    buffer_append_byte(code, ')');
    return is_exported;
}

static bool export_value(Vm *vm, Buffer *code, const Value *value, size_t indent, const Ancestry *ancestry)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_FALSE:
    case TYPE_TRUE:
        buffer_append_text(code, value_is_true(value) ? "true" : "false");
        return true;
    case TYPE_INT:
        /* The smallest integer's digits alone would read back as a float. */
        if (value->integer == INT64_MIN)
            buffer_append_text(code, "-9223372036854775807-1");
        else
            buffer_append_int(code, value->integer);
        return true;
    case TYPE_FLOAT:
        (vm_is_php5(vm) ? number_append_float : number_append_float_literal)(code, value->real,
                                                                             vm->serialize_precision);
        return true;
    case TYPE_STRING:
        export_string(code, value->string->bytes, value->string->length, true);
        return true;
    case TYPE_ARRAY:
    case TYPE_OBJECT: {
        Value container = value_retain(value);
        bool is_exported = vm_check_stack(vm) && export_container(vm, code, &container, indent, ancestry);
        value_release(vm, &container);
        return is_exported;
    }
    default:
        buffer_append_text(code, "NULL");
        return true;
    }
}

BUILTIN(var_export, "mixed $value, bool $return = false: ?string")
{
    Buffer code = buffer_new(vm);

    if (!export_value(vm, &code, &args[0], 0, NULL)) {
        buffer_free(&code);
        return false;
    }
    if (value_is_true(&args[1]))
        return give(result, value_string(buffer_finish(&code)));
    output_buffer(vm, &code);
    return true;
}
