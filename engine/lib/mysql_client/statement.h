/* statement.h: prepared statements. */
#pragma once
#include "lib/mysql_client/result.h"

typedef struct DbStatement {
    MYSQL_STMT *handle; /* NULL once it or its connection is closed */
    DbConnection *connection;
    struct DbStatement *next, **previous_link;
    DbResult *result; /* owned: of the last execution, or NULL */
    MYSQL_BIND *columns;
    struct DbColumn *column_states;
    uint32_t column_count;
    size_t counted_bytes; /* of the library's memory */
} DbStatement;

/* Returns an owned statement that is not yet prepared, which keeps the connection. */
DbStatement *db_statement_new(DbConnection *connection);

/* These fail with the handle's error, at once if the connection is busy with another's answer. */
bool db_statement_prepare(DbStatement *statement, const String *text);

/* `parameters` are nulls, ints, floats and strings, as many as it has; an undefined one was sent as long data. Bit
 * `is_binary[i]` marks a string that has no character set; it may be NULL. Afterwards `result` is set if it has one. */
bool db_statement_execute(DbStatement *statement, const Value *parameters, const bool *is_binary);
bool db_statement_send_long_data(DbStatement *statement, uint32_t position, const String *data);

bool db_statement_reset(DbStatement *statement);

/* Returns 0 if there is another result, -1 if there is none, and else failed. */
int db_statement_next_result(DbStatement *statement);

/* Skips and releases its result. */
void db_statement_drop_result(DbStatement *statement);

void db_statement_free(DbStatement *statement);

/* For connection.c. The connection is not busy, or its handle has been closed. */
void db_close_dropped_statements(DbConnection *connection);
void db_close_statements(DbConnection *connection);

/* For result.c: reads the next row into `cells`, or skips it if that is NULL. */
bool db_statement_read_row(DbStatement *statement, DbResult *result, Value *cells);
