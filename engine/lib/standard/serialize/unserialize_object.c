/* unserialize_object.c: reading objects and enum cases, and finding their classes. */
#include "lib/standard/serialize/incomplete_class.h"
#include "lib/standard/serialize/reader.h"
#include "lib/standard/string/bytes.h"
#include "vm/link.h"

SETTING(unserialize_callback, "unserialize_callback_func", NULL, SETTING_ALL, NULL);

#define IS_FOREIGN(byte) \
    ((byte) < 0x80 && (byte) != '_' && (byte) != '\\' && ((byte) < '0' || (byte) > '9') && \
     (((byte) | 0x20) < 'a' || ((byte) | 0x20) > 'z'))

bool may_name_class(const char *bytes, size_t length)
{
    static const uint8_t is_foreign[256] = {BYTE_TABLE(IS_FOREIGN)};
    uint8_t has_foreign = 0;

    for (size_t i = 0; i < length; i++)
        has_foreign |= is_foreign[(uint8_t)bytes[i]];
    return !has_foreign;
}

/* Reads `X:length:"name"` and `ending`. Returns the owned name, or NULL. */
static String *read_name(Reader *reader, char ending)
{
    const char *at = reader->at + 2;
    int64_t length;

    if (!scan_size(&at, &length) || !scan_byte(&at, ':') || !scan_byte(&at, '"'))
        return NULL;
    if (length == 0 || length > reader->end - at) {
        reader->at += 2;
        return NULL;
    }
    reader->at = at + length;
    if (!scan_byte(&reader->at, '"') || *reader->at != ending)
        return NULL;
    return string_new(reader->vm, at, (size_t)length);
}

static const Class *find_class_through_callback(Vm *vm, String *name)
{
    Value callback = value_string(string_retain(setting_string(vm, &setting_unserialize_callback)));
    Value argument = value_string(name);
    const Class *class = NULL;
    const char *reason;

    if (!value_is_callable(vm, &callback, &reason)) {
        throw_error(vm, "Invalid callback %s, %s", callback.string->bytes, reason);
    } else if (call_value(vm, &callback, 1, &argument, NULL)) {
        class = class_find(vm, name, true);
        if (!class && !vm->exception)
            builtin_warning(vm, "Function %s() hasn't defined the class it was called for", callback.string->bytes);
    }
    value_release(vm, &callback);
    return class;
}

/* Returns NULL for a class that is missing or not allowed. The caller looks for an exception. */
static const Class *find_class(Reader *reader, String *name)
{
    Vm *vm = reader->vm;
    const Array *allowed = reader->table->options.allowed_classes;

    if (allowed && !array_find_lowercase(allowed, name->bytes, name->length))
        return NULL;
    const Class *class = class_find(vm, name, true);
    if (class || vm->exception || !setting_string(vm, &setting_unserialize_callback)->length)
        return class;
    return find_class_through_callback(vm, name);
}

/* Finds the declared property that a key means, even if its visibility has changed since it was written. */
static const Property *find_property(const Class *class, const String *key)
{
    if (!class->properties->count && !class->slot_count)
        return NULL;

    UnmangledName name = property_unmangle(key);
    if (name.class_name) {
        for (uint32_t slot = 0; slot < class->slot_count; slot++)
            if (class->slots[slot] && string_equals(class->slots[slot]->mangled_name, key))
                return class->slots[slot];
        if (strcmp(name.class_name, "*") != 0 && !string_is_ignoring_case(class->name.text, name.class_name))
            return NULL;
    }
    const Value *found = array_find_bytes(class->properties, name.bytes, name.length);
    const Property *property = found ? found->pointer : NULL;
    return property && !(property->flags & MODIFIER_STATIC) ? property : NULL;
}

/* A key that starts with a NUL has a scope, another NUL and a name. */
static bool check_mangling(Vm *vm, const String *key)
{
    if (!key->length || key->bytes[0])
        return true;
    bool has_scope = key->length >= 3 && key->bytes[1];
    if (has_scope && strlen(key->bytes + 1) < key->length - 2)
        return true;
    raise_notice(vm, has_scope ? "Corrupt member variable name" : "Illegal member variable name");
    return false;
}

static bool may_add_property(Vm *vm, const Object *object, const String *key)
{
    const Class *class = object->class;

    if (class->flags & CLASS_ALLOWS_DYNAMIC || (object->dynamic && array_find_name(object->dynamic, key)))
        return true;
    UnmangledName name = property_unmangle(key);
    if (class->flags & CLASS_FORBIDS_DYNAMIC)
        return throw_error(vm, "Cannot create dynamic property %s::$%s", class_name(class), name.bytes);
    return raise_deprecation(vm, "Creation of dynamic property %s::$%s is deprecated", class_name(class), name.bytes);
}

/* Takes `value`. */
static bool store_declared(Vm *vm, Object *object, const Property *property, Value value)
{
    Value *slot = &object->slots[property->slot];
    bool is_typed = type_is_declared(&property->type);

    if (is_typed) {
        /* A reference's value is converted only while no other typed property holds it. */
        Value checked = value_copy(&value);
        bool fits = type_check_property(vm, property, &checked, true);
        if (fits && value_is_reference(&value)) {
            fits = value_bind(vm, slot, property, value.reference);
            value_release(vm, &checked);
            value_release(vm, &value);
            return fits;
        }
        value_release(vm, &value);
        value = checked;
        if (!fits) {
            value_release(vm, &value);
            return false;
        }
        if (value_is_reference(slot))
            reference_remove_source(vm, slot->reference, property);
    }
    value_replace(vm, slot, value);
    return true;
}

static bool read_property_value(Reader *reader, Object *object, String *key)
{
    Vm *vm = reader->vm;
    const Property *property = find_property(object->class, key);
    Value value;

    if (!property && object->class->properties->count && !check_mangling(vm, key))
        return false;
    if (property && property->flags & MEMBER_VIRTUAL) {
        builtin_warning(vm, "Cannot unserialize value for virtual property %s::$%s", class_name(property->owner),
                        property->name->bytes);
        return false;
    }
    if (!property && !may_add_property(vm, object, key))
        return false;
    if (!reader_read_value(reader, &value)) {
        value_release(vm, &value);
        return false;
    }
    if (property)
        return store_declared(vm, object, property, value);
    if (!object->dynamic)
        object->dynamic = array_new_hash(vm, 0);
    array_set(vm, &object->dynamic, array_key_name(key), value);
    return true;
}

static bool read_property(Reader *reader, Object *object)
{
    Value key;
    bool is_read = reader_read_key(reader, &key);

    if (is_read && value_is_int(&key))
        key = value_string(string_from_int(reader->vm, key.integer));
    is_read = is_read && read_property_value(reader, object, key.string);
    value_release(reader->vm, &key);
    return is_read;
}

static void delay_call(Reader *reader, Object *object, Value data)
{
    Array *calls = array_separate(reader->vm, &reader->table->delayed_calls);

    array_push(reader->vm, calls, value_object(object_retain(object)));
    array_push(reader->vm, calls, data);
}

static bool read_properties(Reader *reader, Object *object, int64_t count)
{
    const Function *wakeup = table_find(object->class->methods, LITERAL("__wakeup"));

    if (reader_descend(reader)) {
        while (count && read_property(reader, object))
            count--;
        reader->table->options.depth--;
        if (!count && wakeup)
            delay_call(reader, object, value_pointer(wakeup));
        if (!count)
            return scan_byte(&reader->at, '}');
    }
    if (wakeup)
        object->flags |= OBJECT_DESTRUCTED;
    return false;
}

static bool read_hook_data(Reader *reader, Object *object, int64_t count)
{
    Array *data = array_empty();

    if (reader_read_elements(reader, count, &data)) {
        delay_call(reader, object, value_array(data));
        return scan_byte(&reader->at, '}');
    }
    object->flags |= OBJECT_DESTRUCTED;
    array_release(reader->vm, data);
    return false;
}

/* `missing_name` is the name to keep in an incomplete object, or NULL. */
static Object *create_object(Reader *reader, const Class *class, String *missing_name, Value *result)
{
    Object *object = object_new(reader->vm, class);

    if (!object)
        return NULL;
    *result = value_object(object);
    reader_remember_object(reader, object);
    if (missing_name)
        object_set(reader->vm, object, LITERAL(INCOMPLETE_NAME_PROPERTY), value_string(string_retain(missing_name)));
    return object;
}

/* Reads `:size:{`. PHP takes a missing size for 0. */
static bool read_body_size(Reader *reader, int64_t *size)
{
    *size = 0;
    reader->at++;
    if (scan_byte(&reader->at, '-')) {
        if (scan_size(&reader->at, size) && *size)
            return false;
    } else {
        scan_byte(&reader->at, '+');
        scan_size(&reader->at, size);
    }
    return true;
}

static bool read_custom_body(Reader *reader, const Class *class, String *missing_name, Value *result)
{
    Vm *vm = reader->vm;
    int64_t length;

    if (!read_body_size(reader, &length) || reader->end - reader->at < 2 || !scan_byte(&reader->at, ':') ||
        !scan_byte(&reader->at, '{'))
        return false;
    const char *payload = reader->at;
    if (length >= reader->end - payload) {
        raise_warning(vm, "Insufficient data for unserializing - %lld required, %td present", (long long)length,
                      reader->end - payload);
        return false;
    }
    if (payload[length] != '}') {
        reader->at += length;
        return false;
    }
    bool is_serializable = class_is_a(class, CLASS(Serializable));
    if (!is_serializable && !raise_warning(vm, "Class %s has no unserializer", class_name(class)))
        return false;
    Object *object = create_object(reader, class, missing_name, result);
    if (!object)
        return false;
    if (is_serializable) {
        Value data = value_bytes(vm, payload, (size_t)length);
        bool is_read = reader_call_serializable(reader, object, &data);
        value_release(vm, &data);
        if (!is_read)
            return false;
    }
    reader->at += length + 1;
    return true;
}

static bool read_plain_body(Reader *reader, const Class *class, String *missing_name, Value *result)
{
    const Function *hook = class->special[SPECIAL_UNSERIALIZE];
    const char *closing_quote = reader->at - 1;
    int64_t count;

    if (reader->end - reader->at <= 1) {
        reader->at--;
        raise_warning(reader->vm, "Bad unserialize data");
        return false;
    }
    if (!read_body_size(reader, &count) || !reader_may_hold(reader, closing_quote, count) ||
        !scan_byte(&reader->at, ':') || !scan_byte(&reader->at, '{'))
        return false;
    if (!hook && class->interface_count && class_is_a(class, CLASS(Serializable))) {
        raise_warning(reader->vm, "Erroneous data format for unserializing '%s'", class_name(class));
        return false;
    }
    Object *object = create_object(reader, class, missing_name, result);
    return object && (hook ? read_hook_data(reader, object, count) : read_properties(reader, object, count));
}

static bool read_body(Reader *reader, bool is_custom, const Class *class, String *name, Value *result)
{
    String *missing_name = class ? NULL : name;

    if (reader->vm->exception)
        return false;
    if (!class)
        class = CLASS(__PHP_Incomplete_Class);
    if (class->flags & (CLASS_NOT_SERIALIZABLE | CLASS_ANONYMOUS | CLASS_ENUM))
        return throw_exception(reader->vm, CLASS(Exception), 0, "Unserialization of '%s' is not allowed",
                               class_name(class));
    return is_custom ? read_custom_body(reader, class, missing_name, result)
                     : read_plain_body(reader, class, missing_name, result);
}

bool reader_read_object(Reader *reader, Value *result)
{
    const char *start = reader->at;
    String *name = read_name(reader, ':');
    bool is_read = false;

    if (!name)
        return false;
    const Class **recent = &reader->recent_classes[name->length % COUNT_OF(reader->recent_classes)];
    if (*recent && string_equals((*recent)->name.text, name)) {
        is_read = read_body(reader, *start == 'C', *recent, name, result);
    } else if (name->bytes[0] == '\\') {
        reader->at = start + 2;
    } else if (!may_name_class(name->bytes, name->length)) {
        reader->at = start;
    } else {
        const Class *class = find_class(reader, name);
        if (class && string_equals(class->name.text, name))
            *recent = class;
        is_read = read_body(reader, *start == 'C', class, name, result);
    }
    string_release(reader->vm, name);
    return is_read;
}

/* Returns the enum whose name is the first `length` bytes of `text`, or NULL. */
static const Class *find_enum(Vm *vm, const String *text, size_t length)
{
    if (!may_name_class(text->bytes, length))
        return NULL;
    String *name = string_new(vm, text->bytes, length);
    const Class *class = class_find(vm, name, true);
    if (!class && !vm->exception)
        builtin_warning(vm, "Class '%s' not found", name->bytes);
    else if (class && !(class->flags & CLASS_ENUM))
        builtin_warning(vm, "Class '%s' is not an enum", name->bytes);
    string_release(vm, name);
    return class && class->flags & CLASS_ENUM ? class : NULL;
}

static const Value *find_case(Vm *vm, const Class *class, const char *name, size_t length)
{
    const Value *found = array_find_bytes(class->constants, name, length);
    const ClassConstant *constant = found ? found->pointer : NULL;

    if (constant && constant->flags & MEMBER_ENUM_CASE)
        return class_constant_value(vm, constant);
    if (constant)
        builtin_warning(vm, "%s::%s is not an enum case", class_name(class), name);
    else
        builtin_warning(vm, "Undefined constant %s::%s", class_name(class), name);
    return NULL;
}

bool reader_read_enum(Reader *reader, Value *result)
{
    Vm *vm = reader->vm;
    const char *start = reader->at;
    String *text = read_name(reader, ';');

    if (!text)
        return false;
    const char *colon = memchr(text->bytes, ':', text->length);
    if (!colon)
        builtin_warning(vm, "Invalid enum name '%s' (missing colon)", text->bytes);
    size_t class_length = colon ? (size_t)(colon - text->bytes) : 0;
    const Class *class = colon ? find_enum(vm, text, class_length) : NULL;
    const Value *found = class ? find_case(vm, class, colon + 1, text->length - class_length - 1) : NULL;

    reader->at = class ? reader->at + 1 : start;
    string_release(vm, text);
    if (!found)
        return false;
    reader_remember_object(reader, found->object);
    return give(result, value_copy(found));
}
