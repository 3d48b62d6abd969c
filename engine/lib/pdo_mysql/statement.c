/* statement.c: PDO's statements on MySQL: prepared by the server, or emulated by putting the values in the text. */
#include "lib/pdo_mysql/driver.h"
#include <mysqld_error.h>

typedef struct Cursor {
    DbConnection *connection;
    DbStatement *prepared; /* NULL if it is emulated */
    Template template;     /* of one that the server has prepared */
    Array *names;          /* the template's keys as keys, or NULL */
    DbResult *text_result; /* of an emulated one, or NULL */
    bool is_answering;     /* whatever the server has yet to send is for this statement */
} Cursor;

static MysqlLink *link_of(const PdoStatement *statement)
{
    return statement->connection->data;
}

static DbResult *result_of(const Cursor *cursor)
{
    return cursor->prepared ? cursor->prepared->result : cursor->text_result;
}

static bool fail(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    MYSQL_STMT *handle = cursor->prepared ? cursor->prepared->handle : NULL;

    cursor->is_answering = false;
    if (!handle || !mysql_stmt_errno(handle))
        return pdo_mysql_fail(vm, &statement->error, cursor->connection);
    return pdo_mysql_fail_with(vm, &statement->error, cursor->connection->handle, mysql_stmt_errno(handle),
                               mysql_stmt_sqlstate(handle), mysql_stmt_error(handle));
}

static bool refuse_parameters(Vm *vm, PdoStatement *statement, const char *detail)
{
    return pdo_raise(vm, statement->connection, &statement->error, "HY093", detail);
}

static ArrayKey placeholder_key(const Template *template, uint32_t position)
{
    const Value *key = &template->keys->values[position];

    return value_is_string(key) ? array_key_name(key->string) : array_key_int(key->integer);
}

static bool check_one_kind(Vm *vm, PdoStatement *statement, const Template *template)
{
    return !template->has_names || !template->has_positions ||
           refuse_parameters(vm, statement, "mixed named and positional parameters");
}

/* Returns the owned text with the arguments in it, or with question marks if they are NULL. */
static String *fill_template(Vm *vm, PdoStatement *statement, const Template *template, const PdoBindings *arguments)
{
    Cursor *cursor = statement->data;
    Buffer text = buffer_new(vm);

    for (uint32_t i = 0; i < template->keys->count; i++) {
        ArrayKey key = placeholder_key(template, i);
        const Value *value = arguments ? array_find(arguments->values, key) : NULL;
        buffer_append_string(&text, template->pieces->values[i].string);
        if (!value)
            buffer_append_byte(&text, '?');
        else if (value_is_int(value))
            buffer_append_int(&text, value->integer);
        else if (value_is_string(value))
            pdo_mysql_append_literal(&text, cursor->connection, value->string,
                                     pdo_mysql_is_national(link_of(statement), pdo_bound_type(arguments, key)));
        else
            buffer_append_text(&text, "NULL");
    }
    buffer_append_string(&text, template->pieces->values[template->keys->count].string);
    return buffer_finish(&text);
}

/* Preparing */

static bool prepare_on_server(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    cursor->template = template_parse(cursor->connection, statement->text);
    if (!check_one_kind(vm, statement, &cursor->template))
        return false;
    String *text = fill_template(vm, statement, &cursor->template, NULL);
    cursor->prepared = db_statement_new(cursor->connection);
    statement->keeps_types = db_statement_prepare(cursor->prepared, text);
    string_release(vm, text);
    if (!statement->keeps_types && mysql_stmt_errno(cursor->prepared->handle) != ER_UNSUPPORTED_PS)
        return fail(vm, statement);
    if (!statement->keeps_types) {
        db_statement_free(cursor->prepared);
        cursor->prepared = NULL;
    } else if (cursor->template.has_names) {
        cursor->names = array_new_hash(vm, cursor->template.keys->count);
        for (uint32_t i = 0; i < cursor->template.keys->count; i++)
            array_set(vm, &cursor->names, placeholder_key(&cursor->template, i), value_int(i));
    }
    return true;
}

bool pdo_mysql_prepare(Vm *vm, PdoStatement *statement, UNUSED const Array *options)
{
    Cursor *cursor = statement->data = vm_allocate(vm, sizeof *cursor);

    *cursor = (Cursor){.connection = db_connection_retain(link_of(statement)->connection)};
    return link_of(statement)->emulates_prepares || prepare_on_server(vm, statement);
}

bool pdo_mysql_has_parameter(PdoStatement *statement, ArrayKey key)
{
    const Cursor *cursor = statement->data;

    if (!cursor->names)
        return true;
    return key.string ? array_find(cursor->names, key) != NULL : (uint64_t)key.index < cursor->template.keys->count;
}

/* Results */

static void note_progress(Cursor *cursor)
{
    const DbResult *result = result_of(cursor);

    if (!result || !result->connection)
        cursor->is_answering &= mysql_more_results(cursor->connection->handle) != 0;
}

static void drop_result(Cursor *cursor)
{
    if (cursor->prepared)
        db_statement_drop_result(cursor->prepared);
    if (cursor->text_result)
        db_result_release(cursor->text_result);
    cursor->text_result = NULL;
    note_progress(cursor);
}

static void name_columns(Vm *vm, PdoStatement *statement, const DbResult *result)
{
    Array *names = array_new(vm, result->field_count);

    for (uint32_t i = 0; i < result->field_count; i++) {
        const DbField *field = &result->fields[i];
        array_push(vm, names,
                   value_string(link_of(statement)->names_tables
                                    ? string_format(vm, "%s.%s", field->table->bytes, field->name->bytes)
                                    : string_retain(field->name)));
    }
    pdo_set_columns(vm, statement, names);
}

/* Takes up the answer whose head has just been read. */
static bool begin_result(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    cursor->is_answering = true;
    if (!cursor->prepared)
        cursor->text_result = db_take_result(cursor->connection, !statement->connection->stringifies);
    DbResult *result = result_of(cursor);
    if (result && link_of(statement)->is_buffered && !db_result_buffer(result))
        return fail(vm, statement);
    if (result)
        name_columns(vm, statement, result);
    else
        pdo_set_columns(vm, statement, array_empty());
    statement->row_count = (int64_t)(result ? result->row_count : mysql_affected_rows(cursor->connection->handle));
    note_progress(cursor);
    return true;
}

bool pdo_mysql_next_row_set(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    DbConnection *connection = cursor->connection;

    drop_result(cursor);
    if (!cursor->is_answering)
        return false;
    int status = cursor->prepared ? db_statement_next_result(cursor->prepared)
                                  : DB_AWAIT(connection, int, mysql_next_result, connection->handle);
    if (status != 0)
        cursor->is_answering = false;
    return status == 0 ? begin_result(vm, statement) : status > 0 && fail(vm, statement);
}

bool pdo_mysql_close_cursor(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    for (drop_result(cursor); cursor->is_answering && cursor->prepared; drop_result(cursor))
        if (db_statement_next_result(cursor->prepared) != 0)
            return fail(vm, statement);
    if (cursor->is_answering && !db_skip_answers(cursor->connection))
        return fail(vm, statement);
    cursor->is_answering = false;
    return true;
}

void pdo_mysql_free_statement(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    pdo_mysql_close_cursor(vm, statement);
    if (cursor->prepared)
        db_statement_free(cursor->prepared);
    if (cursor->template.pieces)
        template_free(vm, &cursor->template);
    if (cursor->names)
        array_release(vm, cursor->names);
    db_connection_release(cursor->connection);
    vm_free(vm, cursor, sizeof *cursor);
}

Array *pdo_mysql_fetch(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    DbResult *result = result_of(cursor);
    const Value *cells = result ? db_result_fetch(result) : NULL;

    if (cells)
        return db_row_array(result, cells, true, false);
    if (result && result->has_failed)
        fail(vm, statement);
    note_progress(cursor);
    return NULL;
}

/* Executing */

static bool check_arguments(Vm *vm, PdoStatement *statement, const Template *template, const Array *arguments)
{
    uint32_t wanted = template->keys->count, found = 0;

    if (!check_one_kind(vm, statement, template))
        return false;
    for (uint32_t i = 0; i < wanted; i++)
        found += array_find(arguments, placeholder_key(template, i)) != NULL;
    if (found == wanted && arguments->count <= wanted)
        return true;
    return refuse_parameters(vm, statement,
                             arguments->count == wanted ? "parameter was not defined"
                                                        : "number of bound variables does not match number of tokens");
}

/* The text is scanned each time, since the character set and the SQL mode can have changed. */
static bool execute_emulated(Vm *vm, PdoStatement *statement, const PdoBindings *arguments)
{
    Cursor *cursor = statement->data;
    Template template = template_parse(cursor->connection, statement->text);
    bool has_arguments = arguments->values->count > 0;
    bool is_valid = has_arguments ? check_arguments(vm, statement, &template, arguments->values)
                                  : check_one_kind(vm, statement, &template);

    if (statement->sent_text)
        string_release(vm, statement->sent_text);
    statement->sent_text = is_valid && has_arguments == (template.keys->count > 0)
                               ? fill_template(vm, statement, &template, arguments)
                               : NULL;
    template_free(vm, &template);
    const String *text = statement->sent_text ? statement->sent_text : statement->text;
    return is_valid &&
           (db_query(cursor->connection, text->bytes, text->length, cursor->connection->allows_multiple_statements) ||
            fail(vm, statement));
}

/* The arguments in the server's order. Returns false unless each placeholder has one, and each one a placeholder. */
static bool order_arguments(const Cursor *cursor, const PdoBindings *arguments, size_t count, Value *values,
                            bool *is_binary)
{
    size_t filled = 0;

    ARRAY_FOREACH (arguments->values, entry) {
        const Value *named = entry.key.string && cursor->names ? array_find(cursor->names, entry.key) : NULL;
        uint64_t position = named ? named->integer : entry.key.string ? -1 : entry.key.index;
        if (position >= count)
            return false;
        filled += value_is_undefined(&values[position]);
        values[position] = *entry.value;
        is_binary[position] = (pdo_bound_type(arguments, entry.key) & PDO_PARAM_TYPE_MASK) == PDO_PARAM_LOB;
    }
    return filled == count;
}

static bool execute_on_server(Vm *vm, PdoStatement *statement, const PdoBindings *arguments)
{
    Cursor *cursor = statement->data;
    size_t count = mysql_stmt_param_count(cursor->prepared->handle), size = count * (sizeof(Value) + sizeof(bool));
    Value *values = heap_allocate_zeroed(&vm->heap, size);
    bool *is_binary = (bool *)(values + count);
    bool is_executed = order_arguments(cursor, arguments, count, values, is_binary)
                           ? db_statement_execute(cursor->prepared, values, is_binary) || fail(vm, statement)
                           : pdo_set_error(vm, &statement->error, "HY093", 0, NULL);

    vm_free(vm, values, size);
    return is_executed;
}

bool pdo_mysql_execute(Vm *vm, PdoStatement *statement, const PdoBindings *arguments)
{
    const Cursor *cursor = statement->data;

    return pdo_mysql_close_cursor(vm, statement) &&
           (cursor->prepared ? execute_on_server(vm, statement, arguments)
                             : execute_emulated(vm, statement, arguments)) &&
           begin_result(vm, statement);
}

/* Descriptions */

static const char *type_name(enum enum_field_types type)
{
#define NAME(type) [MYSQL_TYPE_##type] = #type
    static const char *const names[256] = {
        NAME(STRING),   NAME(VAR_STRING), NAME(BIT),      NAME(TINY),      NAME(SHORT),       NAME(INT24),
        NAME(LONG),     NAME(LONGLONG),   NAME(FLOAT),    NAME(DOUBLE),    NAME(DECIMAL),     NAME(NEWDECIMAL),
        NAME(GEOMETRY), NAME(TIMESTAMP),  NAME(YEAR),     NAME(SET),       NAME(ENUM),        NAME(DATE),
        NAME(NEWDATE),  NAME(TIME),       NAME(DATETIME), NAME(TINY_BLOB), NAME(MEDIUM_BLOB), NAME(LONG_BLOB),
        NAME(BLOB),     NAME(NULL),
    };
#undef NAME

    return names[(uint8_t)type];
}

Array *pdo_mysql_describe_column(Vm *vm, PdoStatement *statement, uint32_t column, const String *name)
{
    static const struct {
        uint32_t bit;
        const char *name;
    } flag_names[] = {{NOT_NULL_FLAG, "not_null"},
                      {PRI_KEY_FLAG, "primary_key"},
                      {MULTIPLE_KEY_FLAG, "multiple_key"},
                      {UNIQUE_KEY_FLAG, "unique_key"},
                      {BLOB_FLAG, "blob"}};
    const DbResult *result = result_of(statement->data);

    if (!result || column >= result->field_count)
        return NULL;
    const DbField *field = &result->fields[column];
    bool is_integer = db_field_is_integer(&(DbField){.type = field->type}) || field->type == MYSQL_TYPE_BIT ||
                      field->type == MYSQL_TYPE_YEAR;
    Array *meta = array_new_hash(vm, 8), *flags = array_new(vm, 0);
    for (size_t i = 0; i < COUNT_OF(flag_names); i++)
        if (field->flags & flag_names[i].bit)
            array_push(vm, flags, value_text(vm, flag_names[i].name));
    if (type_name(field->type))
        array_set_text(vm, &meta, "native_type", value_text(vm, type_name(field->type)));
    array_set_text(vm, &meta, "pdo_type", value_int(is_integer ? PDO_PARAM_INT : PDO_PARAM_STR));
    array_set_text(vm, &meta, "flags", value_array(flags));
    array_set_text(vm, &meta, "table", value_string(string_retain(field->table)));
    array_set_text(vm, &meta, "name", value_string(string_retain(name)));
    array_set_text(vm, &meta, "len", value_int((int64_t)field->length));
    array_set_text(vm, &meta, "precision", value_int(field->decimals));
    return meta;
}

bool pdo_mysql_get_statement_attribute(UNUSED Vm *vm, PdoStatement *statement, int64_t attribute, Value *result)
{
    return attribute == PDO_ATTR_EMULATE_PREPARES && give(result, value_bool(!((Cursor *)statement->data)->prepared));
}
