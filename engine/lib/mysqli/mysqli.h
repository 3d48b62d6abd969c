/* mysqli.h: what the files of the mysqli extension share. */
#pragma once
#include "lib/builtin.h"
#include "lib/getters.h"
#include "lib/mysql_client/statement.h"

/* Applications compare this with MySQL's versions, so it is the server release that the library belongs to and not
 * the library's own 3.x. */
#define MYSQLI_CLIENT_INFO MARIADB_CLIENT_VERSION_STR

typedef enum ReportMode {
    REPORT_ERROR = 1,
    REPORT_STRICT = 2,
    REPORT_INDEX = 4,
} ReportMode;

enum {
    RESULT_MODE_STORE = 0,
    RESULT_MODE_USE = 1,
    RESULT_MODE_ASYNC = 8,
    RESULT_MODE_COPY_DATA = 16,
    OPTION_INT_AND_FLOAT_NATIVE = 201,
    OPTION_LOAD_DATA_LOCAL_DIR = 43,
    FLAG_DONT_VERIFY_SERVER_CERT = 64,
};

typedef struct MysqliState {
    int64_t report_mode;
    bool has_report_mode;
    unsigned connect_errno;
    const char *connect_error;
} MysqliState;

MysqliState *mysqli_state(Vm *vm);
int64_t mysqli_report_mode(Vm *vm);

/* The native part of a `mysqli` object. */
typedef struct Link {
    DbConnection *connection; /* owned, or NULL before it is initialized and after it is closed */
    String *charset;          /* owned: asked for before connecting, or NULL */
    bool has_native_types, verifies_server;
} Link;

/* Return the object's link or connection, or NULL after throwing that it is closed or not yet connected. */
Link *link_initialized(Vm *vm, Object *object);
DbConnection *link_connection(Vm *vm, Object *object);

/* Warns, or under MYSQLI_REPORT_STRICT throws. */
bool mysqli_complain(Vm *vm, unsigned code, const char *state, const char *message);

/* Do that if the report mode asks for errors, and give false. */
bool mysqli_fail(Vm *vm, unsigned code, const char *state, const char *message, Value *result);
bool mysqli_fail_on(Vm *vm, const DbConnection *connection, Value *result);

/* Gives true, or fails with the connection's error. */
bool mysqli_outcome(Vm *vm, const DbConnection *connection, bool has_succeeded, Value *result);

/* Under MYSQLI_REPORT_INDEX, complains of a query that used no index. */
bool mysqli_report_index(Vm *vm, const DbConnection *connection, const char *query);

Value mysqli_error_list(Vm *vm, unsigned code, const char *state, const char *message);

/* A count of rows as an int, -1 for an error, or a string if it is too large. */
Value mysqli_row_count(Vm *vm, uint64_t count);

/* Makes `object`, or a new mysqli_result if that is NULL, the owner of `rows`, which it takes, and returns it. */
Object *mysqli_result_wrap(Vm *vm, Object *object, DbResult *rows, DbConnection *connection);

/* Gives the result of the query that just ran as an object, buffered or not, or else `without_rows`. */
bool mysqli_give_result(Vm *vm, Object *link, bool is_buffered, Value without_rows, Value *result);

/* Gives a mysqli_warning for the last statement's warnings, or false. */
bool mysqli_give_warnings(Vm *vm, DbConnection *connection, Value *result);

/* The number by which errors know a method's argument: one more if it was called as a function. */
static inline uint32_t mysqli_argument(const Vm *vm, uint32_t number)
{
    return number + !vm->stack.frame->function->scope;
}

#define MYSQLI_SUBJECT_mysqli "mysqli $mysql, "
#define MYSQLI_SUBJECT_mysqli_stmt "mysqli_stmt $statement, "
#define MYSQLI_SUBJECT_mysqli_result "mysqli_result $result, "

/* The function that does what `body` does for its first argument. */
#define MYSQLI_FUNCTION(class, function, body, attributes, signature) \
    Native body; \
    BUILTIN_WITH(function, attributes, MYSQLI_SUBJECT_##class signature) \
    { \
        return body(vm, args[0].object, args + 1, result); \
    }

/* A method and its function, with one body. */
#define MYSQLI_METHOD(class, method, function, signature) MYSQLI_METHOD_WITH(class, method, function, "", signature)
#define MYSQLI_METHOD_WITH(class, method, function, attributes, signature) \
    MYSQLI_FUNCTION(class, function, method_##class##_##method, attributes, signature) \
    METHOD(class, method, attributes " #[Tentative] public", signature)

/* A read-only property and its function. The class's table of Getters lists `get_CLASS_PROPERTY`. */
#define MYSQLI_PROPERTY(class, property, function, type) \
    MYSQLI_FUNCTION(class, function, get_##class##_##property, "", ": " type) \
    NATIVE_BODY(get_##class##_##property)

typedef struct Getter {
    const char *name;
    Native *get;
} Getter;

#define GETTER(class, property) \
    { \
#property, get_##class##_##property \
    }

/* The `get` of Getters whose rows are those. */
static inline bool run_getter(Vm *vm, Object *object, const void *row, Value *result)
{
    return ((const Getter *)row)->get(vm, object, NULL, result);
}
