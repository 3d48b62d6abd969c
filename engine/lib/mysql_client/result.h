/* result.h: the rows that a query or a statement gives. They are copied into the request's heap as PHP values, so they
 * count toward memory_limit, and the library never holds more than one. */
#pragma once
#include "lib/mysql_client/connection.h"

typedef struct DbField {
    String *name, *original_name, *table, *original_table, *database;
    uint64_t length;
    uint32_t charset, flags, decimals;
    enum enum_field_types type;
} DbField;

typedef struct DbResult {
    Vm *vm;
    uint32_t owners;
    DbField *fields;
    uint32_t field_count;
    Array *shape; /* the fields' names as keys, made on first use */

    Value *cells; /* row by row: all of them if it is buffered, else only the current one */
    size_t cell_capacity;
    uint64_t row_count; /* read so far */
    uint64_t position;  /* of the next row to fetch */
    bool is_buffered, has_native_types;
    bool has_failed; /* the rows ended with the error that the connection or the statement has */

    DbConnection *connection; /* owned while rows remain on the wire, else NULL */
    MYSQL_RES *text_source;
    struct DbStatement *statement_source;
} DbResult;

/* Returns an owned result with these fields and no rows. */
DbResult *db_result_new(Vm *vm, const MYSQL_FIELD *fields, uint32_t count);

/* Returns the owned, unbuffered result of the query that just ran, or NULL if it has none or failed. With
 * `has_native_types`, numbers are ints and floats, not strings. */
DbResult *db_take_result(DbConnection *connection, bool has_native_types);

/* Reads all the remaining rows. Returns false if that failed. */
bool db_result_buffer(DbResult *result);

/* Returns the next row's borrowed cells, valid until the next fetch, or NULL at the end and after a failure. */
const Value *db_result_fetch(DbResult *result);

/* Returns the owned array of a row by position, by name, or both. */
Array *db_row_array(DbResult *result, const Value *row, bool by_position, bool by_name);

/* Sets a new object's properties from a row by name, as code of its class, and then runs its constructor, if any. */
bool db_fill_object(Vm *vm, Object *object, const Array *row, const Array *arguments);

/* Skips the rows that remain on the wire. The second is for a connection that is being closed. */
void db_result_finish(DbResult *result);
void db_result_abandon(DbResult *result);

/* Read and drop the rows of the query's answer that has just begun, and all its later answers. False is an error. */
bool db_skip_rows(DbConnection *connection);
bool db_skip_answers(DbConnection *connection);

void db_result_release(DbResult *result);

/* A BIT field's bytes as a number, and an unsigned number as an int where it fits and else as a string. */
uint64_t db_bits_value(const char *bytes, size_t length);
Value db_unsigned_value(Vm *vm, uint64_t number);

/* Whether PHP gives an int for this field where it gives native types. */
bool db_field_is_integer(const DbField *field);
