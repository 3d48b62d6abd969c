/* print_r.c: print_r(). */
#include "lib/builtin.h"
#include "lib/standard/dump/ancestry.h"

static bool print_value(Vm *vm, Buffer *text, const Value *value, size_t indent, const Ancestry *ancestry);

static void print_key(Buffer *text, ArrayKey key, bool is_property)
{
    if (!key.string) {
        buffer_append_int(text, key.index);
    } else if (!is_property) {
        buffer_append_string(text, key.string);
    } else {
        UnmangledName name = property_unmangle(key.string);
        buffer_append(text, name.bytes, name.length);
        if (name.class_name && name.class_name[0] == '*')
            buffer_append_text(text, ":protected");
        else if (name.class_name)
            buffer_append_format(text, ":%s:private", name.class_name);
    }
}

static bool print_entries(Vm *vm, Buffer *text, const Array *entries, bool are_properties, size_t indent,
                          const Ancestry *ancestry)
{
    buffer_append_repeated(text, ' ', indent);
    buffer_append_text(text, "(\n");
    ARRAY_FOREACH (entries, entry) {
        buffer_append_repeated(text, ' ', indent + 4);
        buffer_append_byte(text, '[');
        print_key(text, entry.key, are_properties);
        buffer_append_text(text, "] => ");
        if (!print_value(vm, text, entry.value, indent + 8, ancestry))
            return false;
        buffer_append_byte(text, '\n');
    }
    buffer_append_repeated(text, ' ', indent);
    buffer_append_text(text, ")\n");
    return true;
}

static bool print_object(Vm *vm, Buffer *text, Object *object, size_t indent, const Ancestry *ancestry)
{
    const Class *class = object->class;

    buffer_append_text(text, class_name(class));
    if (!(class->flags & CLASS_ENUM))
        buffer_append_text(text, " Object\n");
    else if (class->backing_type == TYPE_UNDEFINED)
        buffer_append_text(text, " Enum\n");
    else
        buffer_append_text(text, class->backing_type == TYPE_INT ? " Enum:int\n" : " Enum:string\n");
    if (object->flags & OBJECT_GUARD_DUMP) {
        buffer_append_text(text, " *RECURSION*");
        return true;
    }
    object->flags |= OBJECT_GUARD_DUMP;
    Array *properties = object_properties(vm, object, PURPOSE_DEBUG);
    bool is_printed = properties && print_entries(vm, text, properties, true, indent, ancestry);
    object->flags &= ~OBJECT_GUARD_DUMP;
    if (properties)
        array_release(vm, properties);
    return is_printed;
}

static bool print_array(Vm *vm, Buffer *text, const Array *array, size_t indent, const Ancestry *outer)
{
    buffer_append_text(text, "Array\n");
    if (!ancestry_includes(outer, array))
        return print_entries(vm, text, array, false, indent, &(Ancestry){array, outer});
    buffer_append_text(text, " *RECURSION*");
    return true;
}

static bool print_value(Vm *vm, Buffer *text, const Value *value, size_t indent, const Ancestry *ancestry)
{
    if (!vm_check_stack(vm))
        return false;
    Value target = value_copy(value);
    bool is_printed = value_is_array(&target)    ? print_array(vm, text, target.array, indent, ancestry)
                      : value_is_object(&target) ? print_object(vm, text, target.object, indent, ancestry)
                                                 : buffer_append_value(vm, text, &target);
    value_release(vm, &target);
    return is_printed;
}

BUILTIN(print_r, "mixed $value, bool $return = false: string|true")
{
    Buffer text = buffer_new(vm);

    if (!print_value(vm, &text, &args[0], 0, NULL)) {
        buffer_free(&text);
        return false;
    }
    if (value_is_true(&args[1]))
        return give(result, value_string(buffer_finish(&text)));
    output_buffer(vm, &text);
    return give(result, value_bool(true));
}
