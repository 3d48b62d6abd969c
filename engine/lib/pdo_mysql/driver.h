/* driver.h: what the files of PDO's MySQL driver share. */
#pragma once
#include "lib/mysql_client/statement.h"
#include "lib/pdo/constants.h"
#include "lib/pdo/pdo.h"

enum {
#define X(name, value) PDO_MYSQL_##name = (value),
    PDO_MYSQL_CONSTANTS(X)
#undef X
};

typedef struct MysqlLink {
    DbConnection *connection;
    const char *local_directory; /* for LOAD DATA LOCAL, or NULL */
    bool autocommits, is_buffered, emulates_prepares, names_tables, assumes_national, allows_local_files;
} MysqlLink;

/* Stores the connection's last error, and returns false. */
bool pdo_mysql_fail(Vm *vm, PdoError *error, DbConnection *connection);
bool pdo_mysql_fail_with(Vm *vm, PdoError *error, MYSQL *handle, unsigned code, const char *state, const char *message);

void pdo_mysql_append_literal(Buffer *buffer, DbConnection *connection, const String *text, bool is_national);

static inline bool pdo_mysql_is_national(const MysqlLink *link, int64_t type)
{
    return !(type & PDO_PARAM_STR_CHAR) && (link->assumes_national || (type & PDO_PARAM_STR_NATL));
}

/* Placeholders (placeholders.c) */

/* A query cut at its placeholders. Both are owned lists. */
typedef struct Template {
    Array *pieces; /* the text around them: one more than there are of them */
    Array *keys;   /* each one's ":name", or else its position */
    bool has_names, has_positions;
} Template;

/* Finds them outside quotes and comments, as the connection's character set and SQL mode read the text. */
Template template_parse(const DbConnection *connection, const String *text);
void template_free(Vm *vm, Template *template);

/* Statements (statement.c): the members of PdoDriver with these names. */

bool pdo_mysql_prepare(Vm *vm, PdoStatement *statement, const Array *options);
void pdo_mysql_free_statement(Vm *vm, PdoStatement *statement);
bool pdo_mysql_has_parameter(PdoStatement *statement, ArrayKey key);
bool pdo_mysql_execute(Vm *vm, PdoStatement *statement, const PdoBindings *arguments);
bool pdo_mysql_next_row_set(Vm *vm, PdoStatement *statement);
Array *pdo_mysql_fetch(Vm *vm, PdoStatement *statement);
bool pdo_mysql_close_cursor(Vm *vm, PdoStatement *statement);
Array *pdo_mysql_describe_column(Vm *vm, PdoStatement *statement, uint32_t column, const String *name);
bool pdo_mysql_get_statement_attribute(Vm *vm, PdoStatement *statement, int64_t attribute, Value *result);
