/* mysql.h: what the files of the mysql extension share. */
#pragma once
#include "lib/mysql_client/result.h"
#include "lib/php5/builtin.h"

#define LINK_PARAMETER "$link_identifier = UNKNOWN"

/* An old name for a function. */
#define MYSQL_ALIAS(name, body, signature) BUILTIN_ALIAS(name, #name, body, "", signature)

/* Returns the connection of argument `number`, or the default one if that was left out, which it opens if need be.
 * It is valid until PHP code runs. NULL after a complaint, with `result` set. */
DbConnection *mysql_link_argument(Vm *vm, Value *args, uint32_t number, Value *result);

/* The same for one that is about to get a command: rows that an unbuffered query left are skipped first. */
DbConnection *mysql_ready_link(Vm *vm, Value *args, uint32_t number, Value *result);

/* Returns the data of a resource of that kind, or NULL after a complaint, with `result` set. */
void *mysql_resource_argument(Vm *vm, const Value *args, uint32_t number, const ResourceKind *kind, const char *title,
                              Value *result);

typedef struct Rows {
    DbResult *source; /* owned */
    int64_t number;   /* of its resource, for messages */
    uint32_t next_field;
    bool has_row; /* one has been fetched, and is still there */
} Rows;

/* Returns an owned resource. Takes `source`. */
Value mysql_rows_new(Vm *vm, DbResult *source);

/* The rows of the first argument, as mysql_resource_argument() gives them. */
Rows *mysql_rows_argument(Vm *vm, const Value *args, Value *result);
