/* getters.c: properties that are computed when they are read. */
#include "lib/getters.h"
#include "base/recent.h"
#include "vm/exception.h"

static const Getters *getters_of(const Object *object)
{
    return (const Getters *)object->class->handlers;
}

static const char *name_of(const void *row)
{
    return *(const char *const *)row;
}

static const Array *builtin_properties(const Class *class)
{
    while (!(class->flags & CLASS_BUILTIN))
        class = class->parent;
    return class->properties;
}

/* Related classes can share a table, so a row counts only where its property is declared. */
static const void *search_rows(const Object *object, const String *name)
{
    const Getters *getters = getters_of(object);
    const char *row = getters->rows;

    if (!table_find(builtin_properties(object->class), name))
        return NULL;
    for (size_t index = 0; index < getters->row_count; index++, row += getters->row_size)
        if (name_of(row)[0] == name->bytes[0] && strcmp(name_of(row), name->bytes) == 0)
            return row;
    return NULL;
}

typedef struct FoundRow {
    const Class *class;
    const String *name; /* immutable */
    const void *row;
} FoundRow;

typedef struct FoundRows {
    FoundRow recent[128];
} FoundRows;

REQUEST_STATE(FoundRows, found_rows)

static const void *find_row(Vm *vm, const Object *object, const String *name)
{
    if (!(name->header.bits & COUNTED_IMMUTABLE))
        return search_rows(object, name);
    FoundRows *rows = found_rows(vm);
    size_t hash = string_hash(name) + (uintptr_t)object->class / sizeof(Class);
    FoundRow *found = RECENT_FIND(rows->recent, hash, entry, entry->class == object->class && entry->name == name);
    if (!found) {
        found = RECENT_ADD(rows->recent, hash);
        *found = (FoundRow){object->class, name, search_rows(object, name)};
    }
    return found->row;
}

/* What a closed object cannot give is undefined. */
static Value get_quietly(Vm *vm, Object *object, const void *row)
{
    Value value = value_null();

    if (getters_of(object)->get(vm, object, row, &value))
        return value;
    object_release(vm, exception_take(vm));
    return value_undefined();
}

bool getters_read(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result)
{
    const void *row = find_row(vm, object, name);

    if (!row)
        return standard_read_property(vm, object, name, scope, intent, result);
    *result = value_null();
    if (intent != INTENT_QUIET)
        return getters_of(object)->get(vm, object, row, result);
    Value value = get_quietly(vm, object, row);
    return value_is_undefined(&value) || give(result, value);
}

bool getters_write(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    const void *row = find_row(vm, object, name);

    return row ? getters_of(object)->set(vm, object, row, value)
               : standard_write_property(vm, object, name, scope, value);
}

bool getters_have(Vm *vm, Object *object, String *name, const Class *scope, Presence presence)
{
    const void *row = find_row(vm, object, name);

    if (!row || presence == PRESENCE_EXISTS)
        return row || standard_has_property(vm, object, name, scope, presence);
    Value value = get_quietly(vm, object, row);
    bool is_present = presence == PRESENCE_SET ? value.type > TYPE_NULL : value_to_bool(vm, &value);
    value_release(vm, &value);
    return is_present;
}

bool getters_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    if (!find_row(vm, object, name))
        return standard_property_place(vm, object, name, scope, intent, place);
    *place = (Place){.slot = &place->temporary};
    return getters_read(vm, object, name, scope, INTENT_READ, place->slot);
}

Array *getters_list(Vm *vm, Object *object, Purpose purpose)
{
    Array *properties = object_standard_properties(vm, object, purpose);

    if (!properties || (purpose != PURPOSE_DEBUG && !getters_of(object)->are_always_listed))
        return properties;
    ARRAY_FOREACH (builtin_properties(object->class), entry) {
        const void *row = find_row(vm, object, entry.key.string);
        Value value = row ? get_quietly(vm, object, row) : value_undefined();
        if (value_is_object(&value)) /* or the dump of a node would never end */
            value_replace(vm, &value, value_string(LITERAL("(object value omitted)")));
        if (!value_is_undefined(&value))
            array_set(vm, &properties, entry.key, value);
    }
    return properties;
}

bool getters_refuse_unset(Vm *vm, Object *object, String *name, const Class *scope)
{
    return find_row(vm, object, name) ? throw_error(vm, "Cannot unset %s::$%s", class_name(object->class), name->bytes)
                                      : standard_unset_property(vm, object, name, scope);
}

bool getters_refuse_write(Vm *vm, Object *object, const void *row, UNUSED Value *value)
{
    return throw_error(vm, "Cannot write read-only property %s::$%s", class_name(object->class), name_of(row));
}

bool getters_refuse_change(Vm *vm, Object *object, const void *row, UNUSED Value *value)
{
    return throw_error(vm, "Cannot modify readonly property %s::$%s", class_name(object->class), name_of(row));
}
