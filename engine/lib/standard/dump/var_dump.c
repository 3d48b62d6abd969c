/* var_dump.c: var_dump(), and debug_zval_dump(), which adds reference counts to the same layout. */
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/standard/dump/ancestry.h"

enum {
    FLUSH_SIZE = 8192
};

typedef struct Dump {
    Vm *vm;
    Buffer text;
    bool shows_counts;
} Dump;

static bool dump_value(Dump *dump, const Value *value, size_t indent, const Ancestry *ancestry);

static void dump_flush(Dump *dump)
{
    if (dump->text.length)
        output_buffer(dump->vm, &dump->text);
}

static void dump_quoted(Dump *dump, const char *bytes, size_t length)
{
    buffer_append_byte(&dump->text, '"');
    buffer_append(&dump->text, bytes, length);
    buffer_append_byte(&dump->text, '"');
}

static void dump_key(Dump *dump, ArrayKey key, bool is_property, size_t indent)
{
    buffer_append_repeated(&dump->text, ' ', indent);
    buffer_append_byte(&dump->text, '[');
    if (!key.string) {
        buffer_append_int(&dump->text, key.index);
    } else if (!is_property) {
        dump_quoted(dump, key.string->bytes, key.string->length);
    } else {
        UnmangledName name = property_unmangle(key.string);
        dump_quoted(dump, name.bytes, name.length);
        if (name.class_name && name.class_name[0] == '*')
            buffer_append_text(&dump->text, ":protected");
        else if (name.class_name)
            buffer_append_format(&dump->text, ":\"%s\":private", name.class_name);
    }
    buffer_append_text(&dump->text, "]=>\n");
}

static void dump_closing(Dump *dump, size_t indent)
{
    buffer_append_repeated(&dump->text, ' ', indent);
    buffer_append_text(&dump->text, "}\n");
}

/* The dump itself holds one count of whatever it shows. */
static void dump_count(Dump *dump, const Counted *counted)
{
    if (counted->bits & COUNTED_IMMUTABLE)
        buffer_append_text(&dump->text, " interned");
    else
        buffer_append_format(&dump->text, " refcount(%u)", counted->count - 1);
}

static bool dump_array(Dump *dump, const Array *array, size_t indent, const Ancestry *outer)
{
    Ancestry ancestry = {array, outer};

    buffer_append_format(&dump->text, "array(%u)", array->count);
    if (dump->shows_counts) {
        if (array_is_packed(array) && array->count)
            buffer_append_text(&dump->text, " packed");
        dump_count(dump, &array->header);
    }
    buffer_append_text(&dump->text, dump->shows_counts && !(array->header.bits & COUNTED_IMMUTABLE) ? "{\n" : " {\n");
    ARRAY_FOREACH (array, entry) {
        dump_key(dump, entry.key, false, indent + 2);
        if (!dump_value(dump, entry.value, indent + 2, &ancestry))
            return false;
    }
    dump_closing(dump, indent);
    return true;
}

/* Shows the typed properties without a value, from `slot` up to the next that has one. Returns that one's slot. */
static uint32_t dump_uninitialized(Dump *dump, const Object *object, uint32_t slot, size_t indent)
{
    for (; slot < object->class->slot_count && value_is_undefined(&object->slots[slot]); slot++) {
        const Property *property = object->class->slots[slot];
        if (!property || !type_is_declared(&property->type))
            continue;
        dump_key(dump, array_key_name(property->mangled_name), true, indent);
        buffer_append_repeated(&dump->text, ' ', indent);
        buffer_append_text(&dump->text, "uninitialized(");
        type_append(&dump->text, &property->type, NULL);
        buffer_append_text(&dump->text, ")\n");
    }
    return slot;
}

static bool dump_properties(Dump *dump, Object *object, const Array *properties, size_t indent,
                            const Ancestry *ancestry)
{
    const Class *class = object->class;
    bool is_forwarding = (object->flags & (OBJECT_PROXY | OBJECT_LAZY)) == OBJECT_PROXY;
    bool follows_slots = !class->special[SPECIAL_DEBUG_INFO] && !class->handlers->properties && !is_forwarding;
    uint32_t slot = follows_slots ? 0 : class->slot_count;

    ARRAY_FOREACH (properties, entry) {
        slot = dump_uninitialized(dump, object, slot, indent);
        if (slot < class->slot_count && entry.key.string &&
            string_equals(class->slots[slot]->mangled_name, entry.key.string))
            slot++;
        dump_key(dump, entry.key, true, indent);
        if (!dump_value(dump, entry.value, indent, ancestry))
            return false;
    }
    dump_uninitialized(dump, object, slot, indent);
    return true;
}

static bool dump_object(Dump *dump, Object *object, size_t indent, const Ancestry *ancestry)
{
    Vm *vm = dump->vm;

    object->flags |= OBJECT_GUARD_DUMP;
    Array *properties = object_properties(vm, object, PURPOSE_DEBUG);
    bool is_dumped = properties != NULL;
    if (properties) {
        const char *laziness = object->flags & OBJECT_PROXY  ? "lazy proxy "
                               : object->flags & OBJECT_LAZY ? "lazy ghost "
                                                             : "";
        buffer_append_format(&dump->text, "%sobject(%s)#%u (%u)", laziness, class_name(object->class), object->handle,
                             properties->count);
        if (dump->shows_counts)
            dump_count(dump, &object->header);
        buffer_append_text(&dump->text, dump->shows_counts ? "{\n" : " {\n");
        is_dumped = dump_properties(dump, object, properties, indent + 2, ancestry);
        if (is_dumped)
            dump_closing(dump, indent);
        array_release(vm, properties);
    }
    object->flags &= ~OBJECT_GUARD_DUMP;
    return is_dumped;
}

static void dump_scalar(Dump *dump, const Value *value)
{
    Buffer *text = &dump->text;

    switch (value->type) {
    case TYPE_FALSE:
    case TYPE_TRUE:
        buffer_append_text(text, value_is_true(value) ? "bool(true)" : "bool(false)");
        break;
    case TYPE_INT:
        buffer_append_text(text, "int(");
        buffer_append_int(text, value->integer);
        buffer_append_byte(text, ')');
        break;
    case TYPE_FLOAT:
        buffer_append_text(text, "float(");
        number_append_float(text, value->real, dump->vm->serialize_precision);
        buffer_append_byte(text, ')');
        break;
    case TYPE_STRING:
        buffer_append_format(text, "string(%zu) ", value->string->length);
        dump_quoted(dump, value->string->bytes, value->string->length);
        break;
    case TYPE_RESOURCE:
        buffer_append_format(text, "resource(%lld) of type (%s)", (long long)value->resource->number,
                             value->resource->kind ? value->resource->kind->name : "Unknown");
        break;
    case TYPE_OBJECT:
        buffer_append_format(text, "enum(%s::%s)", class_name(value->object->class),
                             value->object->slots[0].string->bytes);
        break;
    default:
        buffer_append_text(text, "NULL");
    }
    if (dump->shows_counts && (value_is_string(value) || value_is_resource(value)))
        dump_count(dump, value->counted);
    buffer_append_byte(text, '\n');
}

/* The caller owns `value`, which is not a reference. */
static bool dump_target(Dump *dump, const Value *value, bool is_shared, size_t indent, const Ancestry *ancestry)
{
    bool is_object = value_is_object(value) && !(value->object->class->flags & CLASS_ENUM);

    /* What __debugInfo() prints comes after what is already here. */
    if (is_object || dump->text.length > FLUSH_SIZE)
        dump_flush(dump);
    if ((is_object && value->object->flags & OBJECT_GUARD_DUMP) ||
        (value_is_array(value) && ancestry_includes(ancestry, value->array))) {
        buffer_append_text(&dump->text, "*RECURSION*\n");
        return true;
    }
    if (is_shared)
        buffer_append_byte(&dump->text, '&');
    if (is_object)
        return dump_object(dump, value->object, indent, ancestry);
    if (value_is_array(value))
        return dump_array(dump, value->array, indent, ancestry);
    dump_scalar(dump, value);
    return true;
}

static bool dump_value(Dump *dump, const Value *value, size_t indent, const Ancestry *ancestry)
{
    Vm *vm = dump->vm;

    if (!vm_check_stack(vm))
        return false;
    vm_check_time(vm);
    buffer_append_repeated(&dump->text, ' ', indent);
    if (dump->shows_counts && value_is_reference(value)) {
        buffer_append_format(&dump->text, "reference refcount(%u) {\n", value->counted->count);
        if (!dump_value(dump, value_target(value), indent + 2, ancestry))
            return false;
        dump_closing(dump, indent);
        return true;
    }
    bool is_shared = value_is_reference(value) && value->counted->count > 1;
    Value target = value_copy(value);
    bool is_dumped = dump_target(dump, &target, is_shared, indent, ancestry);
    value_release(vm, &target);
    return is_dumped;
}

static bool dump_arguments(Vm *vm, const Value *args, bool shows_counts)
{
    Dump dump = {vm, buffer_new(vm), shows_counts};
    bool is_dumped = true;

    for (uint32_t i = 0, count = argument_count(vm); i < count && is_dumped; i++)
        is_dumped = dump_value(&dump, &args[i], 0, NULL);
    dump_flush(&dump);
    return is_dumped;
}

BUILTIN(var_dump, "mixed $value, mixed ...$values: void")
{
    return dump_arguments(vm, args, false);
}

BUILTIN(debug_zval_dump, "mixed $value, mixed ...$values: void")
{
    return dump_arguments(vm, args, true);
}
