/* query.c: http_build_query(). */
#include "lib/builtin.h"
#include "lib/standard/dump/ancestry.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/url/url.h"

enum {
    QUERY_FORM = 1,
    QUERY_RAW = 2,
};

CONSTANT_INT(PHP_QUERY_RFC1738, QUERY_FORM);
CONSTANT_INT(PHP_QUERY_RFC3986, QUERY_RAW);

static bool change_separator(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return value->length > 0;
}

SETTING(output_separator, "arg_separator.output", "&", SETTING_ALL, change_separator);

typedef struct Query {
    Vm *vm;
    Buffer text;
    Buffer name; /* encoded, of the value at hand */
    const String *numeric_prefix, *separator;
    UrlEncoding encoding;
} Query;

static bool append_container(Query *query, const Value *container, const Ancestry *ancestry);

static bool is_enum(const Value *value)
{
    return value_is_object(value) && value->object->class->flags & CLASS_ENUM;
}

static bool append_pair(Query *query, const Value *value)
{
    if (is_enum(value) && value->object->class->backing_type == TYPE_UNDEFINED)
        return throw_value_error(query->vm, "Unbacked enum %s cannot be converted to a string",
                                 class_name(value->object->class));
    if (is_enum(value))
        value = &value->object->slots[1];

    String *text = value_is_false(value) ? string_of_byte('0') : value_to_string(query->vm, value);
    if (!text)
        return false;
    if (query->text.length)
        buffer_append_string(&query->text, query->separator);
    buffer_append(&query->text, buffer_text(&query->name), query->name.length);
    buffer_append_byte(&query->text, '=');
    url_append_encoded(&query->text, text->bytes, text->length, query->encoding);
    string_release(query->vm, text);
    return true;
}

static void append_key(Query *query, ArrayKey key, bool is_nested)
{
    if (is_nested)
        buffer_append_text(&query->name, "%5B");
    else if (!key.string)
        buffer_append_string(&query->name, query->numeric_prefix);
    if (key.string)
        url_append_encoded(&query->name, key.string->bytes, key.string->length, query->encoding);
    else
        buffer_append_int(&query->name, key.index);
    if (is_nested)
        buffer_append_text(&query->name, "%5D");
}

static bool append_entries(Query *query, const Array *entries, const Ancestry *outer)
{
    size_t name_length = query->name.length;

    vm_check_time(query->vm);
    ARRAY_FOREACH (entries, entry) {
        const Value *value = value_target(entry.value);
        if (value_is_null(value) || value_is_resource(value))
            continue;
        append_key(query, entry.key, outer != NULL);
        bool is_container = value_is_array(value) || (value_is_object(value) && !is_enum(value));
        if (!(is_container ? append_container(query, value, &(Ancestry){entries, outer}) : append_pair(query, value)))
            return false;
        query->name.length = name_length;
    }
    return true;
}

/* What leads back to itself is left out. */
static bool append_container(Query *query, const Value *container, const Ancestry *ancestry)
{
    Vm *vm = query->vm;
    Object *object = value_is_object(container) ? container->object : NULL;

    if (object ? object->flags & OBJECT_GUARD_OTHER : ancestry_includes(ancestry, container->array))
        return true;
    if (!vm_check_stack(vm))
        return false;
    if (object)
        object_retain(object)->flags |= OBJECT_GUARD_OTHER;
    Array *entries = object ? object_visible_properties(vm, object, vm_scope(vm)) : array_retain(container->array);
    bool is_appended = entries && append_entries(query, entries, ancestry);
    if (entries)
        array_release(vm, entries);
    if (object) {
        object->flags &= ~OBJECT_GUARD_OTHER;
        object_release(vm, object);
    }
    return is_appended;
}

BUILTIN(http_build_query, "object|array $data, string $numeric_prefix = \"\", ?string $arg_separator = null, "
                          "int $encoding_type = PHP_QUERY_RFC1738: string")
{
    if (is_enum(&args[0]))
        return throw_argument_type(vm, 1, "must not be an enum, %s given", class_name(args[0].object->class));

    String *separator =
        string_retain(value_is_string(&args[2]) ? args[2].string : setting_string(vm, &setting_output_separator));
    Query query = {vm,
                   buffer_new(vm),
                   buffer_new(vm),
                   value_is_array(&args[0]) ? args[1].string : string_empty(),
                   separator,
                   args[3].integer == QUERY_RAW ? URL_RAW : URL_FORM};
    bool is_built = append_container(&query, &args[0], NULL);

    string_release(vm, separator);
    buffer_free(&query.name);
    return give_buffer(result, &query.text) && is_built;
}
