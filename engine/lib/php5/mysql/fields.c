/* fields.c: describing the fields of a result of the mysql extension. */
#include "lib/php5/mysql/mysql.h"

static const char *type_name(enum enum_field_types type)
{
    static const char *const names[] = {
        [MYSQL_TYPE_STRING] = "string",     [MYSQL_TYPE_VAR_STRING] = "string",
        [MYSQL_TYPE_VARCHAR] = "string",    [MYSQL_TYPE_TINY] = "int",
        [MYSQL_TYPE_SHORT] = "int",         [MYSQL_TYPE_INT24] = "int",
        [MYSQL_TYPE_LONG] = "int",          [MYSQL_TYPE_LONGLONG] = "int",
        [MYSQL_TYPE_BIT] = "int",           [MYSQL_TYPE_FLOAT] = "real",
        [MYSQL_TYPE_DOUBLE] = "real",       [MYSQL_TYPE_DECIMAL] = "real",
        [MYSQL_TYPE_NEWDECIMAL] = "real",   [MYSQL_TYPE_TIMESTAMP] = "timestamp",
        [MYSQL_TYPE_YEAR] = "year",         [MYSQL_TYPE_DATE] = "date",
        [MYSQL_TYPE_NEWDATE] = "date",      [MYSQL_TYPE_TIME] = "time",
        [MYSQL_TYPE_DATETIME] = "datetime", [MYSQL_TYPE_SET] = "set",
        [MYSQL_TYPE_ENUM] = "enum",         [MYSQL_TYPE_GEOMETRY] = "geometry",
        [MYSQL_TYPE_TINY_BLOB] = "blob",    [MYSQL_TYPE_MEDIUM_BLOB] = "blob",
        [MYSQL_TYPE_LONG_BLOB] = "blob",    [MYSQL_TYPE_BLOB] = "blob",
        [MYSQL_TYPE_NULL] = "null",
    };

    return (size_t)type < COUNT_OF(names) && names[type] ? names[type] : "unknown";
}

static Value flag_words(Vm *vm, uint32_t flags)
{
    static const struct {
        uint32_t flag;
        const char *word;
    } words[] = {
        {NOT_NULL_FLAG, "not_null"},
        {PRI_KEY_FLAG, "primary_key"},
        {UNIQUE_KEY_FLAG, "unique_key"},
        {MULTIPLE_KEY_FLAG, "multiple_key"},
        {BLOB_FLAG, "blob"},
        {UNSIGNED_FLAG, "unsigned"},
        {ZEROFILL_FLAG, "zerofill"},
        {BINARY_FLAG, "binary"},
        {ENUM_FLAG, "enum"},
        {SET_FLAG, "set"},
        {AUTO_INCREMENT_FLAG, "auto_increment"},
        {TIMESTAMP_FLAG, "timestamp"},
    };
    Buffer text = buffer_new(vm);

    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (flags & words[i].flag)
            buffer_append_format(&text, "%s%s", text.length ? " " : "", words[i].word);
    return value_string(buffer_finish(&text));
}

BUILTIN(mysql_num_fields, "$result")
{
    const Rows *rows = mysql_rows_argument(vm, args, result);
    return rows && give(result, value_int(rows->source->field_count));
}
MYSQL_ALIAS(mysql_numfields, mysql_num_fields, "$result");

/* Returns the rows if they have the field of the second argument; else NULL after a complaint, with `result` set. */
static Rows *rows_with_field(Vm *vm, const Value *args, Value *result)
{
    Rows *rows = mysql_rows_argument(vm, args, result);

    if (!rows || (uint64_t)args[1].integer < rows->source->field_count)
        return rows;
    give(result, value_bool(false));
    builtin_warning(vm, "Field %ld is invalid for MySQL result index %ld", args[1].integer, rows->number);
    return NULL;
}

#define FIELD_SIGNATURE "$result, int $field_offset"
#define FIELD_FACT(name, old_name, value) \
    MYSQL_ALIAS(old_name, name, FIELD_SIGNATURE); \
    BUILTIN(name, FIELD_SIGNATURE) \
    { \
        const Rows *rows = rows_with_field(vm, args, result); \
        const DbField *field = rows ? &rows->source->fields[args[1].integer] : NULL; \
        return field && give(result, value); \
    }

FIELD_FACT(mysql_field_name, mysql_fieldname, value_string(string_retain(field->name)))
FIELD_FACT(mysql_field_table, mysql_fieldtable, value_string(string_retain(field->table)))
FIELD_FACT(mysql_field_len, mysql_fieldlen, value_int((int64_t)field->length))
FIELD_FACT(mysql_field_type, mysql_fieldtype, value_text(vm, type_name(field->type)))
FIELD_FACT(mysql_field_flags, mysql_fieldflags, flag_words(vm, field->flags))

BUILTIN(mysql_field_seek, FIELD_SIGNATURE)
{
    Rows *rows = rows_with_field(vm, args, result);

    if (rows)
        rows->next_field = (uint32_t)args[1].integer;
    return rows && give(result, value_bool(true));
}

static int64_t longest_value(const DbResult *source, uint32_t position)
{
    size_t longest = 0;

    for (uint64_t row = 0; source->is_buffered && row < source->row_count; row++) {
        const Value *cell = &source->cells[row * source->field_count + position];
        if (value_is_string(cell) && cell->string->length > longest)
            longest = cell->string->length;
    }
    return (int64_t)longest;
}

static Array *describe_field(Vm *vm, const DbResult *source, uint32_t position)
{
    const DbField *field = &source->fields[position];
    Array *facts = array_new_hash(vm, 0);

    array_set_text(vm, &facts, "name", value_string(string_retain(field->name)));
    array_set_text(vm, &facts, "table", value_string(string_retain(field->table)));
    array_set_text(vm, &facts, "def", value_string(string_empty()));
    array_set_text(vm, &facts, "max_length", value_int(longest_value(source, position)));
    array_set_text(vm, &facts, "not_null", value_int(!!(field->flags & NOT_NULL_FLAG)));
    array_set_text(vm, &facts, "primary_key", value_int(!!(field->flags & PRI_KEY_FLAG)));
    array_set_text(vm, &facts, "multiple_key", value_int(!!(field->flags & MULTIPLE_KEY_FLAG)));
    array_set_text(vm, &facts, "unique_key", value_int(!!(field->flags & UNIQUE_KEY_FLAG)));
    array_set_text(vm, &facts, "numeric", value_int(IS_NUM(field->type)));
    array_set_text(vm, &facts, "blob", value_int(!!(field->flags & BLOB_FLAG)));
    array_set_text(vm, &facts, "type", value_text(vm, type_name(field->type)));
    array_set_text(vm, &facts, "unsigned", value_int(!!(field->flags & UNSIGNED_FLAG)));
    array_set_text(vm, &facts, "zerofill", value_int(!!(field->flags & ZEROFILL_FLAG)));
    return facts;
}

BUILTIN(mysql_fetch_field, "$result, int $field_offset = UNKNOWN")
{
    Rows *rows = mysql_rows_argument(vm, args, result);

    if (!rows)
        return !vm->exception;
    if (value_is_int(&args[1]) && (uint64_t)args[1].integer >= rows->source->field_count)
        return GIVE_WARNING("Bad field offset");
    if (value_is_int(&args[1]))
        rows->next_field = (uint32_t)args[1].integer;
    if (rows->next_field >= rows->source->field_count)
        return give(result, value_bool(false));
    Value facts = value_array(describe_field(vm, rows->source, rows->next_field++));
    give(result, value_object(value_to_object(vm, &facts)));
    value_release(vm, &facts);
    return true;
}
