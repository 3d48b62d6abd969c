/* row.c: PDORow, a read-only view of whichever row its statement fetched last. */
#include "lib/pdo/pdo.h"

typedef struct LazyRow {
    PdoStatement *statement; /* its object is owned */
} LazyRow;

static PdoStatement *statement_of(Object *object)
{
    return NATIVE(LazyRow, object)->statement;
}

static void free_row(Vm *vm, Object *object)
{
    if (!statement_of(object))
        return;
    if (statement_of(object)->lazy_row == object)
        statement_of(object)->lazy_row = NULL;
    object_release(vm, NATIVE_OBJECT(statement_of(object)));
}

static void trace_row(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    if (statement_of(object))
        tracer_visit_object(tracer, NATIVE_OBJECT(statement_of(object)));
}

/* Returns the borrowed cell, or NULL. */
static const Value *find_cell(Object *object, ArrayKey key)
{
    const PdoStatement *statement = statement_of(object);

    if (!statement || !statement->row)
        return NULL;
    if (key.string && string_is(key.string, "queryString"))
        return object_get(object, key.string);
    return array_find_int(statement->row, key.string ? pdo_find_column(statement, key.string) : key.index);
}

static bool give_cell(const Value *cell, Value *result)
{
    return give(result, cell ? value_retain(cell) : value_null());
}

static bool is_present(Vm *vm, const Value *cell, Presence presence)
{
    return cell && (presence == PRESENCE_NOT_EMPTY ? value_to_bool(vm, cell)
                                                   : presence == PRESENCE_EXISTS || !value_is_null(cell));
}

static bool read_property(UNUSED Vm *vm, Object *object, String *name, UNUSED const Class *scope, UNUSED Intent intent,
                          Value *result)
{
    return give_cell(find_cell(object, array_key_string(name)), result);
}

static bool has_property(Vm *vm, Object *object, String *name, UNUSED const Class *scope, Presence presence)
{
    return is_present(vm, find_cell(object, array_key_string(name)), presence);
}

static bool write_property(Vm *vm, UNUSED Object *object, UNUSED String *name, UNUSED const Class *scope,
                           UNUSED Value *value)
{
    return throw_error(vm, "Cannot write to PDORow property");
}

static bool unset_property(Vm *vm, UNUSED Object *object, UNUSED String *name, UNUSED const Class *scope)
{
    return throw_error(vm, "Cannot unset PDORow property");
}

static const Value *find_element(Vm *vm, Object *object, const Value *offset)
{
    String *name = value_to_string(vm, offset);

    if (!name)
        return NULL;
    const Value *cell = find_cell(object, array_key_string(name));
    string_release(vm, name);
    return cell;
}

static bool write_element(Vm *vm, UNUSED Object *object, const Value *offset, UNUSED const Value *value)
{
    return throw_error(vm, "Cannot %s to PDORow offset", offset ? "write" : "append");
}

static bool read_element(Vm *vm, Object *object, const Value *offset, UNUSED Intent intent, Value *result)
{
    return offset ? give_cell(find_element(vm, object, offset), result) && !vm->exception
                  : write_element(vm, object, NULL, NULL);
}

static bool has_element(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    return is_present(vm, find_element(vm, object, offset), presence);
}

static bool unset_element(Vm *vm, UNUSED Object *object, UNUSED const Value *offset)
{
    return throw_error(vm, "Cannot unset PDORow offset");
}

static Array *list_properties(Vm *vm, Object *object, Purpose purpose)
{
    const PdoStatement *statement = statement_of(object);
    Array *properties = object_standard_properties(vm, object, purpose);

    for (uint32_t i = 0; properties && statement && statement->row && i < statement->row->count; i++)
        array_set(vm, &properties, array_key_name(statement->names->values[i].string),
                  value_retain(&statement->row->values[i]));
    return properties;
}

static const ObjectHandlers handlers = {
    .free = free_row,
    .trace = trace_row,
    .construct_error = "You may not create a PDORow manually",
    .properties = list_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
};

BUILTIN_CLASS(PDORow, "final class PDORow { public string $queryString; }", .handlers = &handlers,
              .native_size = NATIVE_SIZE(LazyRow),
              .flags = CLASS_NOT_COMPARABLE | CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

Object *pdo_lazy_row(Vm *vm, PdoStatement *statement)
{
    if (object_may_get_owner(statement->lazy_row))
        return object_retain(statement->lazy_row);
    Object *row = object_allocate(vm, CLASS(PDORow), CLASS(PDORow)->defaults);
    NATIVE(LazyRow, row)->statement = statement;
    object_retain(NATIVE_OBJECT(statement));
    object_set(vm, row, LITERAL("queryString"), value_string(string_retain(statement->text)));
    return statement->lazy_row = row;
}
