/* fetch.c: turning rows into what a fetch mode asks for. */
#include "lib/pdo/pdo.h"
#include "vm/build_array.h"
#include "vm/internal_iterator.h"
#include "vm/link.h"

/* A row with its columns' names, both owned, since PHP code can run the statement again meanwhile. */
typedef struct Row {
    Array *cells, *names;
    uint32_t first; /* the columns before it have been used up: as a group's key, or as a class's name */
} Row;

Value pdo_present_cell(Vm *vm, const PdoConnection *connection, const Value *cell)
{
    if (connection->nulls == PDO_NULL_EMPTY_STRING && value_is_string(cell) && cell->string->length == 0)
        return value_null();
    if (connection->nulls == PDO_NULL_TO_STRING && value_is_null(cell))
        return value_string(string_empty());
    if (connection->stringifies && (value_is_int(cell) || value_is_float(cell) || value_is_bool(cell)))
        return value_string(value_is_false(cell) ? string_of_byte('0') : value_to_string(vm, cell));
    return value_retain(cell);
}

static void release_row(Vm *vm, Row *row)
{
    array_release(vm, row->cells);
    array_release(vm, row->names);
}

/* Returns false at the end too. */
static bool next_row(Vm *vm, PdoStatement *statement, Row *row)
{
    const PdoConnection *connection = statement->connection;
    Array *cells = statement->is_executed ? statement->driver->fetch(vm, statement) : NULL;

    if (!cells)
        return false;
    *row = (Row){cells, array_retain(statement->names), 0};
    if (cells->count != row->names->count || vm->exception ||
        (statement->columns.values && !pdo_assign_columns(vm, statement, cells))) {
        release_row(vm, row);
        return false;
    }
    for (uint32_t i = 0; (connection->nulls || connection->stringifies) && i < cells->count; i++)
        value_replace(vm, &cells->values[i], pdo_present_cell(vm, connection, &cells->values[i]));
    if (statement->row)
        array_release(vm, statement->row);
    statement->row = row->names == statement->names ? array_retain(cells) : NULL;
    return true;
}

static String *column_name(const Row *row, uint32_t column)
{
    return row->names->values[column].string;
}

/* Arrays */

/* Whether `shape` has a key for each cell. */
static bool fits_shape(Vm *vm, PdoStatement *statement, const Row *row)
{
    if (row->first > 0 || row->names != statement->names)
        return false;
    if (!statement->shape) {
        statement->shape = array_new_hash(vm, row->names->count);
        for (uint32_t i = 0; i < row->names->count; i++)
            array_find_or_add(vm, &statement->shape, array_key_string(column_name(row, i)));
    }
    return statement->shape->count == row->cells->count;
}

static Array *fill_shape(Vm *vm, const Array *shape, const Row *row)
{
    Array *array = build_array(vm, shape, row->cells->values);

    for (uint32_t i = 0; i < row->cells->count; i++)
        value_retain(&row->cells->values[i]);
    return array;
}

/* For a row whose names all differ, and are not numbers. */
static Array *fill_double_shape(Vm *vm, PdoStatement *statement, const Row *row)
{
    uint32_t count = row->cells->count;

    if (!statement->double_shape) {
        Array *shape = array_new_hash(vm, (size_t)count * 2);
        for (uint32_t i = 0; i < count; i++) {
            array_add_new(vm, &shape, array_key_name(column_name(row, i)), value_null());
            array_add_new(vm, &shape, array_key_int(i), value_null());
        }
        statement->double_shape = shape;
    }
    Array *array = array_duplicate(vm, statement->double_shape);
    for (uint32_t i = 0; i < count * 2; i++)
        value_store(array_value_at(array, i), value_retain(&row->cells->values[i / 2]));
    return array;
}

static Array *list_of_row(Vm *vm, const Row *row)
{
    if (row->first == 0)
        return array_retain(row->cells);
    Array *list = array_new(vm, row->cells->count);
    for (uint32_t i = row->first; i < row->cells->count; i++)
        array_push(vm, list, value_retain(&row->cells->values[i]));
    return list;
}

/* Columns of one name become a list. Takes `cell`. */
static void add_named_cell(Vm *vm, Array **array, ArrayKey key, Value cell)
{
    Value *earlier = array_find(*array, key);

    if (!earlier) {
        array_add_new(vm, array, key, cell);
        return;
    }
    if (!value_is_array(earlier))
        value_store(earlier, value_array(build_list(vm, earlier, 1)));
    array_push(vm, earlier->array, cell);
}

static Array *array_of_row(Vm *vm, PdoStatement *statement, const Row *row, int64_t style)
{
    const Value *cells = row->cells->values;

    if (style != PDO_FETCH_BOTH && fits_shape(vm, statement, row))
        return fill_shape(vm, statement->shape, row);
    if (style == PDO_FETCH_BOTH && fits_shape(vm, statement, row) && array_has_only_names(statement->shape))
        return fill_double_shape(vm, statement, row);
    Array *array = array_new_hash(vm, (size_t)row->cells->count * 2);
    for (uint32_t i = row->first; i < row->cells->count; i++) {
        ArrayKey key = array_key_string(column_name(row, i));
        if (style == PDO_FETCH_NAMED)
            add_named_cell(vm, &array, key, value_retain(&cells[i]));
        else
            array_set(vm, &array, key, value_retain(&cells[i]));
        if (style == PDO_FETCH_BOTH && !array_find_int(array, i))
            array_add_new(vm, &array, array_key_int(i), value_retain(&cells[i]));
    }
    return array;
}

/* Takes `value`, and stores it under the key that a cell stands for; with `gathers`, in a list there. */
static void store_under_cell(Vm *vm, Array **array, const Value *cell, Value value, bool gathers)
{
    String *name = value_to_string(vm, cell);
    Value *slot = array_find_or_add(vm, array, array_key_string(name));

    if (gathers && value_is_null(slot))
        value_store(slot, value_array(array_new(vm, 1)));
    if (gathers)
        array_push(vm, slot->array, value);
    else
        value_replace(vm, slot, value);
    string_release(vm, name);
}

static bool add_pair(Vm *vm, PdoStatement *statement, const Row *row, Array **pairs)
{
    if (row->cells->count != 2)
        return pdo_raise(vm, statement->connection, &statement->error, "HY000",
                         "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.");
    store_under_cell(vm, pairs, &row->cells->values[0], value_retain(&row->cells->values[1]), false);
    return true;
}

/* Objects */

static bool fill_object(Vm *vm, Object *object, const Row *row, const Class *scope)
{
    for (uint32_t i = row->first; i < row->cells->count; i++) {
        Value cell = value_retain(&row->cells->values[i]);
        bool is_written = property_write(vm, object, column_name(row, i), scope, &cell);
        value_release(vm, &cell);
        if (!is_written)
            return false;
    }
    return true;
}

static bool construct(Vm *vm, Object *object, const PdoFetch *fetch)
{
    const Function *constructor = object->class->special[SPECIAL_CONSTRUCT];

    return !constructor ||
           call_function_with(vm, &(Callable){.function = constructor, .this = object}, 0, NULL,
                              value_is_array(&fetch->subject) ? fetch->subject.array : NULL, false, NULL);
}

static bool unserialize_object(Vm *vm, PdoStatement *statement, Object *object, Row *row)
{
    if (!class_is_a(object->class, CLASS(Serializable)) || row->first == row->cells->count)
        return pdo_raise(vm, statement->connection, &statement->error, "HY000", "cannot unserialize class");
    return call_method_named(vm, object, "unserialize", 1, &row->cells->values[row->first++], NULL) &&
           fill_object(vm, object, row, object->class);
}

static bool make_object(Vm *vm, PdoStatement *statement, const PdoFetch *fetch, Row *row, Value *result)
{
    const Class *class = fetch->class;

    if ((fetch->mode & PDO_FETCH_CLASSTYPE) && row->first < row->cells->count) {
        const Value *name = &row->cells->values[row->first++];
        class = value_is_string(name) ? class_find(vm, name->string, true) : NULL;
        class = class ? class : CLASS(stdClass);
    }
    if (!class)
        return pdo_raise(vm, statement->connection, &statement->error, "HY000", "No fetch class specified");
    Object *object = vm->exception ? NULL : object_new(vm, class);
    if (!object)
        return false;
    *result = value_object(object);
    if (fetch->mode & PDO_FETCH_SERIALIZE)
        return unserialize_object(vm, statement, object, row);
    if (fetch->mode & PDO_FETCH_PROPS_LATE)
        return construct(vm, object, fetch) && fill_object(vm, object, row, class);
    return fill_object(vm, object, row, class) && construct(vm, object, fetch);
}

static bool make_plain_object(Vm *vm, PdoStatement *statement, Row *row, Value *result)
{
    bool has_plain_names = fits_shape(vm, statement, row) && array_has_only_names(statement->shape);

    for (uint32_t i = 0; has_plain_names && i < row->names->count; i++)
        has_plain_names = column_name(row, i)->bytes[0];
    if (!has_plain_names)
        return make_object(vm, statement, &(PdoFetch){.class = CLASS(stdClass)}, row, result);
    *result = value_object(object_new(vm, CLASS(stdClass)));
    result->object->dynamic = fill_shape(vm, statement->shape, row);
    return true;
}

/* Any style. After a failure too, the caller releases `result`. */
static bool convert_row(Vm *vm, PdoStatement *statement, const PdoFetch *fetch, Row *row, Value *result)
{
    int64_t style = fetch->mode & PDO_FETCH_STYLE_MASK, column = fetch->column < 0 ? 1 : fetch->column;

    switch (style) {
    case PDO_FETCH_BOUND:
        return give(result, value_bool(true));
    case PDO_FETCH_LAZY:
        return give(result, value_object(pdo_lazy_row(vm, statement)));
    case PDO_FETCH_NUM:
        return give(result, value_array(list_of_row(vm, row)));
    case PDO_FETCH_ASSOC:
    case PDO_FETCH_NAMED:
        return give(result, value_array(array_of_row(vm, statement, row, style)));
    case PDO_FETCH_COLUMN:
        return column < row->cells->count ? give(result, value_retain(&row->cells->values[column]))
                                          : throw_value_error(vm, "Invalid column index");
    case PDO_FETCH_KEY_PAIR:
        return give(result, value_array(array_new(vm, 1))) && add_pair(vm, statement, row, &result->array);
    case PDO_FETCH_OBJ:
        return make_plain_object(vm, statement, row, result);
    case PDO_FETCH_CLASS:
        return make_object(vm, statement, fetch, row, result);
    case PDO_FETCH_INTO:
        if (!value_is_object(&fetch->subject))
            return pdo_raise(vm, statement->connection, &statement->error, "HY000", "No fetch-into object specified.");
        return give(result, value_retain(&fetch->subject)) && fill_object(vm, result->object, row, NULL);
    case PDO_FETCH_FUNC:
        if (value_is_undefined(&fetch->subject))
            return pdo_raise(vm, statement->connection, &statement->error, "HY000", "No fetch function specified");
        return call_value(vm, &fetch->subject, row->cells->count - row->first, row->cells->values + row->first, result);
    default:
        return give(result, value_array(array_of_row(vm, statement, row, PDO_FETCH_BOTH)));
    }
}

/* One row at a time */

/* `fetch` may be the statement's own. At the end and after a failure, which it reports, `result` is `otherwise`. */
static bool fetch_one(Vm *vm, PdoStatement *statement, const PdoFetch *fetch, Value otherwise, Value *result)
{
    Row row;

    pdo_clear_error(vm, &statement->error);
    statement->fetch_depth++;
    bool has_row = next_row(vm, statement, &row);
    bool is_converted = has_row && convert_row(vm, statement, fetch, &row, result);
    statement->fetch_depth--;
    if (has_row)
        release_row(vm, &row);
    if (!is_converted) {
        value_replace(vm, result, otherwise);
        pdo_report(vm, statement->connection, &statement->error);
    }
    return !vm->exception;
}

METHOD(PDOStatement, fetch, "#[Tentative] public",
       "int $mode = PDO::FETCH_DEFAULT, int $cursorOrientation = PDO::FETCH_ORI_NEXT, int $cursorOffset = 0: mixed")
{
    PdoStatement *statement = pdo_statement(vm, self);
    int64_t mode = args[0].integer;

    if (!statement || !pdo_check_fetch_mode(vm, mode, 1, false))
        return false;
    PdoFetch fetch = statement->fetch;
    if (mode != PDO_FETCH_DEFAULT)
        fetch.mode = mode;
    return fetch_one(vm, statement, &fetch, value_bool(false), result);
}

METHOD(PDOStatement, fetchColumn, "#[Tentative] public", "int $column = 0: mixed")
{
    PdoStatement *statement = pdo_statement(vm, self);

    if (!statement)
        return false;
    if (args[0].integer < 0)
        return throw_value_error(vm, "Column index must be greater than or equal to 0");
    return fetch_one(vm, statement, &(PdoFetch){.mode = PDO_FETCH_COLUMN, .column = args[0].integer}, value_bool(false),
                     result);
}

METHOD(PDOStatement, fetchObject, "#[Tentative] public",
       "?string $class = \"stdClass\", array $constructorArgs = []: object|false")
{
    PdoStatement *statement = pdo_statement(vm, self);

    if (!statement)
        return false;
    const Class *class = value_is_null(&args[0]) ? CLASS(stdClass) : class_find(vm, args[0].string, true);
    if (!class)
        return throw_argument_type(vm, 1, "must be a valid class name, %s given", args[0].string->bytes);
    return pdo_check_constructor(vm, class, &args[1], 1) &&
           fetch_one(vm, statement, &(PdoFetch){.mode = PDO_FETCH_CLASS, .class = class, .subject = args[1]},
                     value_bool(false), result);
}

/* All rows */

static bool add_row(Vm *vm, PdoStatement *statement, const PdoFetch *fetch, Row *row, Array **all)
{
    Value value = value_null();

    if ((fetch->mode & PDO_FETCH_STYLE_MASK) == PDO_FETCH_KEY_PAIR)
        return add_pair(vm, statement, row, all);
    bool has_key = (fetch->mode & (PDO_FETCH_GROUP | PDO_FETCH_UNIQUE)) && row->cells->count > 0;
    row->first = has_key;
    /* In groups, a column that is asked for is the key, and the first one is gathered under it. */
    bool is_swapped =
        fetch->mode == (PDO_FETCH_COLUMN | PDO_FETCH_GROUP) && fetch->column > 0 && fetch->column < row->cells->count;
    if (!convert_row(vm, statement, is_swapped ? &(PdoFetch){.mode = PDO_FETCH_COLUMN} : fetch, row, &value)) {
        value_release(vm, &value);
        return false;
    }
    if (has_key)
        store_under_cell(vm, all, &row->cells->values[is_swapped ? fetch->column : 0], value,
                         !(fetch->mode & PDO_FETCH_UNIQUE));
    else
        array_push(vm, *all, value);
    return true;
}

METHOD(PDOStatement, fetchAll, "#[Tentative] public", "int $mode = PDO::FETCH_DEFAULT, mixed ...$args: array")
{
    PdoStatement *statement = pdo_statement(vm, self);
    PdoFetch fetch;
    Row row;

    if (!statement || !pdo_read_fetch_all(vm, statement, args, &fetch))
        return false;
    Array *all = array_new(vm, 0);
    pdo_clear_error(vm, &statement->error);
    statement->fetch_depth++;
    for (bool is_added = true; is_added && next_row(vm, statement, &row); release_row(vm, &row))
        is_added = add_row(vm, statement, &fetch, &row, &all);
    statement->fetch_depth--;
    value_release(vm, &fetch.subject);
    *result = value_array(all);
    pdo_report(vm, statement->connection, &statement->error);
    return !vm->exception;
}

/* Traversal. Its state is the current row, which is undefined at the end; its position counts the fetches. */

static bool advance(Vm *vm, Iterator *iterator)
{
    PdoStatement *statement = NATIVE(PdoStatement, iterator->subject.object);
    Value row = value_null();
    bool is_fetched = fetch_one(vm, statement, &statement->fetch, value_undefined(), &row);
    uint32_t flags = iterator->state.spare;
    Value old = value_load(&iterator->state);

    value_store(&iterator->state, row);
    iterator->state.spare = flags;
    iterator->position++;
    value_release(vm, &old);
    return is_fetched;
}

static bool start(Vm *vm, Iterator *iterator)
{
    return iterator->position > 0 || advance(vm, iterator);
}

static bool has_current(UNUSED Vm *vm, Iterator *iterator, bool *is_valid)
{
    *is_valid = !value_is_undefined(&iterator->state);
    return true;
}

static bool current_row(UNUSED Vm *vm, Iterator *iterator, Value *value)
{
    return give(value, value_is_undefined(&iterator->state) ? value_null() : value_retain(&iterator->state));
}

static bool current_key(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    return give(key, value_is_undefined(&iterator->state) ? value_null() : value_int(iterator->position - 1));
}

static const IteratorMethods row_methods = {start, has_current, current_row, current_key, advance, NULL};

METHOD(PDOStatement, getIterator, "public", ": Iterator")
{
    return pdo_statement(vm, self) && give(result, value_object(internal_iterator_new(vm, self, &row_methods)));
}

bool pdo_iterate(Vm *vm, Iterator *iterator, bool by_reference)
{
    Object *object = iterator->subject.object;

    if (by_reference || !(object->class->special[SPECIAL_GET_ITERATOR]->flags & FUNCTION_BUILTIN))
        return true;
    iterator->methods = &row_methods;
    return pdo_statement(vm, object);
}
