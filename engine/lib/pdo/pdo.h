/* pdo.h: PDO's connections and statements, and what a driver gives them.
 *
 * A driver's function that fails returns false or NULL, after it has thrown or has stored its error with
 * pdo_set_error(). The caller then reports that error as the connection's error mode says. */
#pragma once
#include "lib/builtin.h"

typedef enum PdoType {
    PDO_PARAM_NULL,
    PDO_PARAM_INT,
    PDO_PARAM_STR,
    PDO_PARAM_LOB,
    PDO_PARAM_STMT,
    PDO_PARAM_BOOL,
    PDO_PARAM_TYPE_MASK = 0xffff,
    PDO_PARAM_STR_CHAR = 1 << 29,
    PDO_PARAM_STR_NATL = 1 << 30,
} PdoType;

typedef enum PdoAttribute {
    PDO_ATTR_AUTOCOMMIT = 0,
    PDO_ATTR_TIMEOUT = 2,
    PDO_ATTR_ERRMODE = 3,
    PDO_ATTR_SERVER_VERSION = 4,
    PDO_ATTR_CLIENT_VERSION = 5,
    PDO_ATTR_SERVER_INFO = 6,
    PDO_ATTR_CONNECTION_STATUS = 7,
    PDO_ATTR_CASE = 8,
    PDO_ATTR_CURSOR = 10,
    PDO_ATTR_ORACLE_NULLS = 11,
    PDO_ATTR_PERSISTENT = 12,
    PDO_ATTR_STATEMENT_CLASS = 13,
    PDO_ATTR_FETCH_TABLE_NAMES = 14,
    PDO_ATTR_DRIVER_NAME = 16,
    PDO_ATTR_STRINGIFY_FETCHES = 17,
    PDO_ATTR_DEFAULT_FETCH_MODE = 19,
    PDO_ATTR_EMULATE_PREPARES = 20,
    PDO_ATTR_DEFAULT_STR_PARAM = 21,
} PdoAttribute;

typedef enum PdoFetchStyle {
    PDO_FETCH_DEFAULT,
    PDO_FETCH_LAZY,
    PDO_FETCH_ASSOC,
    PDO_FETCH_NUM,
    PDO_FETCH_BOTH,
    PDO_FETCH_OBJ,
    PDO_FETCH_BOUND,
    PDO_FETCH_COLUMN,
    PDO_FETCH_CLASS,
    PDO_FETCH_INTO,
    PDO_FETCH_FUNC,
    PDO_FETCH_NAMED,
    PDO_FETCH_KEY_PAIR,
    PDO_FETCH_STYLE_MASK = 15,
    PDO_FETCH_GROUP = 32,
    PDO_FETCH_UNIQUE = 64,
    PDO_FETCH_CLASSTYPE = 128,
    PDO_FETCH_PROPS_LATE = 256,
    PDO_FETCH_SERIALIZE = 512,
} PdoFetchStyle;

typedef enum PdoErrorMode {
    PDO_ERRMODE_SILENT,
    PDO_ERRMODE_WARNING,
    PDO_ERRMODE_EXCEPTION,
} PdoErrorMode;

typedef enum PdoCase {
    PDO_CASE_NATURAL,
    PDO_CASE_UPPER,
    PDO_CASE_LOWER,
} PdoCase;

typedef enum PdoNulls {
    PDO_NULL_NATURAL,
    PDO_NULL_EMPTY_STRING,
    PDO_NULL_TO_STRING,
} PdoNulls;

typedef enum PdoTransactionStep {
    PDO_BEGIN,
    PDO_COMMIT,
    PDO_ROLL_BACK,
} PdoTransactionStep;

typedef struct PdoError {
    char state[6]; /* empty before the first operation */
    int64_t code;
    String *message; /* the driver's, or NULL */
    bool is_reported;
} PdoError;

/* A class of statements with its constructor's arguments, which may be NULL. */
typedef struct PdoStatementClass {
    const Class *class;
    Array *arguments;
} PdoStatementClass;

typedef struct PdoConnection {
    const struct PdoDriver *driver; /* NULL until it is connected */
    void *data;                     /* the driver's */
    PdoError error;
    PdoErrorMode error_mode;
    PdoCase name_case;
    int64_t nulls, default_fetch_mode;
    bool is_persistent, stringifies;
    PdoStatementClass statement_class;
} PdoConnection;

/* How rows become values. All of it is owned. */
typedef struct PdoFetch {
    int64_t mode; /* a style and its flags */
    int64_t column;
    const Class *class;
    Value subject; /* the constructor's arguments, the object to fill or the function to call; or undefined */
} PdoFetch;

/* Values or references, and their types, under the same keys. Both may be NULL. */
typedef struct PdoBindings {
    Array *values, *types;
} PdoBindings;

typedef struct PdoStatement {
    PdoConnection *connection; /* its object is owned; NULL if the script made this one itself */
    const struct PdoDriver *driver;
    void *data; /* the driver's */
    PdoError error;
    String *text, *sent_text; /* the second has the values in it, where they are not sent apart; or it is NULL */
    PdoBindings parameters;   /* by ":name", or by position from 0 */
    PdoBindings columns;      /* by name, or by position from 0 */
    Array *names;             /* of the result's columns, as a list */
    Array *shape;             /* the same as keys, made on first use; or NULL */
    Array *double_shape;      /* likewise, with each name followed by its number */
    Array *row;               /* the list that was last fetched, or NULL */
    Object *lazy_row;         /* borrowed, or NULL */
    PdoFetch fetch;
    int64_t row_count;
    uint32_t fetch_depth;
    bool is_executed;
    bool keeps_types; /* the driver sends a number as what it is, whatever type it was bound with */
} PdoStatement;

typedef struct PdoLogin {
    const char *source;          /* what follows the driver's name in the DSN */
    const char *user, *password; /* or NULL */
    const Array *options;
} PdoLogin;

typedef struct PdoDriver {
    const char *name;
    const char *class_name; /* of its subclass of PDO */
    bool can_reconnect;     /* its statements outlive `disconnect` */

    /* `disconnect` follows, even a failure. */
    bool (*connect)(Vm *vm, PdoConnection *connection, const PdoLogin *login);
    void (*disconnect)(Vm *vm, PdoConnection *connection);
    void (*trace)(PdoConnection *connection, Tracer *tracer);                          /* or NULL */
    bool (*find_method)(Vm *vm, Object *object, const String *name, Callable *method); /* or NULL */
    bool (*run)(Vm *vm, PdoConnection *connection, const String *text, int64_t *row_count);
    bool (*transact)(Vm *vm, PdoConnection *connection, PdoTransactionStep step);
    bool (*is_in_transaction)(PdoConnection *connection);
    String *(*quote)(Vm *vm, PdoConnection *connection, const String *text, int64_t type);
    String *(*last_insert_id)(Vm *vm, PdoConnection *connection);

    /* These return false, with no error, for an attribute that the driver lacks. */
    bool (*get_attribute)(Vm *vm, PdoConnection *connection, int64_t attribute, Value *result);
    bool (*set_attribute)(Vm *vm, PdoConnection *connection, int64_t attribute, const Value *value);
    bool (*get_statement_attribute)(Vm *vm, PdoStatement *statement, int64_t attribute, Value *result);

    /* `free_statement` follows, even a failure. */
    bool (*prepare)(Vm *vm, PdoStatement *statement, const Array *options);
    void (*free_statement)(Vm *vm, PdoStatement *statement);

    /* Whether a parameter can be bound under that key. NULL if only executing tells. */
    bool (*has_parameter)(PdoStatement *statement, ArrayKey key);

    /* The position from 0 that the driver has found for a ":name", or -1. It may be NULL. */
    int64_t (*find_parameter)(PdoStatement *statement, const String *name);

    /* The arguments are nulls, ints, floats and strings. These set `row_count` and call pdo_set_columns(). */
    bool (*execute)(Vm *vm, PdoStatement *statement, const PdoBindings *arguments);
    bool (*next_row_set)(Vm *vm, PdoStatement *statement); /* or NULL */

    /* Returns the owned list of the next row's cells, or NULL at the end too. */
    Array *(*fetch)(Vm *vm, PdoStatement *statement);
    bool (*close_cursor)(Vm *vm, PdoStatement *statement);

    /* Returns all that getColumnMeta() does, with `name` as the column's. */
    Array *(*describe_column)(Vm *vm, PdoStatement *statement, uint32_t column, const String *name);
} PdoDriver;

extern const PdoDriver pdo_mysql_driver, pdo_sqlite_driver;

/* Errors (errors.c). Those that return a bool return false. */

void pdo_clear_error(Vm *vm, PdoError *error);
bool pdo_set_error(Vm *vm, PdoError *error, const char *state, int64_t code, const char *message); /* or NULL */

static inline bool pdo_has_error(const PdoError *error)
{
    return error->state[0] && strcmp(error->state, "00000") != 0;
}

/* Warns of the error or throws it, as the connection asks, unless there is none or an exception is pending. */
bool pdo_report(Vm *vm, const PdoConnection *connection, const PdoError *error);

/* For a misuse that PDO itself finds: even the silent mode warns. `error` is then `state`, and counts as reported. */
bool pdo_raise(Vm *vm, const PdoConnection *connection, PdoError *error, const char *state, const char *detail);

bool pdo_throw_connect_error(Vm *vm, const PdoError *error);

/* What errorCode() and errorInfo() return. */
Value pdo_error_code(Vm *vm, const PdoError *error);
Value pdo_error_info(Vm *vm, const PdoError *error);

/* A method's ending: it returns false to the script, unless it has thrown. */
static inline bool pdo_give_false(Vm *vm, Value *result)
{
    return !vm->exception && give(result, value_bool(false));
}

/* Connections (connection.c, attributes.c) */

/* Returns the object's connection, or NULL after throwing if its constructor has not run. */
PdoConnection *pdo_connection(Vm *vm, Object *object);

bool pdo_set_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, const Value *value, uint32_t argument);

/* These throw for a value of the wrong type. */
MUST_CHECK bool pdo_read_int(Vm *vm, const Value *value, int64_t *integer);
MUST_CHECK bool pdo_read_bool(Vm *vm, const Value *value, bool *truth);

/* `chosen` borrows from `value`. `argument` is the number that errors name, or 0. */
MUST_CHECK bool pdo_read_statement_class(Vm *vm, const Value *value, uint32_t argument, PdoStatementClass *chosen);

static inline int64_t pdo_option(Vm *vm, const Array *options, int64_t attribute, int64_t otherwise)
{
    const Value *option = array_find_int(options, attribute);

    return option ? value_to_int(vm, option) : otherwise;
}

/* Statements (statement.c, bindings.c, fetch.c, fetch_mode.c, row.c) */

/* Returns the object's statement, or NULL after throwing if no connection made it. */
PdoStatement *pdo_statement(Vm *vm, Object *object);

/* Takes the list of the new result's names. */
void pdo_set_columns(Vm *vm, PdoStatement *statement, Array *names);

/* Executes it with the parameters that are bound. A failure is not yet reported. */
bool pdo_execute(Vm *vm, PdoStatement *statement);

void pdo_bindings_clear(Vm *vm, PdoBindings *bindings);

static inline int64_t pdo_bound_type(const PdoBindings *bindings, ArrayKey key)
{
    return array_find(bindings->types, key)->integer;
}

/* Binds the elements of execute()'s array in place of all parameters. A failure has been reported. */
bool pdo_bind_all(Vm *vm, PdoStatement *statement, const Array *values);

/* Converts the parameters as their types ask. The caller clears `arguments`, even after a failure. */
bool pdo_read_parameters(Vm *vm, PdoStatement *statement, PdoBindings *arguments);

/* Assigns the cells of `row`, as the driver gave it, to the variables of bindColumn(). */
bool pdo_assign_columns(Vm *vm, PdoStatement *statement, const Array *row);

/* Returns the owned cell as the connection's attributes want it. */
Value pdo_present_cell(Vm *vm, const PdoConnection *connection, const Value *cell);

/* The `iterate` handler of a statement. */
bool pdo_iterate(Vm *vm, Iterator *iterator, bool by_reference);

/* Returns the position of the first column of that name, or -1. */
int64_t pdo_find_column(const PdoStatement *statement, const String *name);

/* Throws ValueError for argument `number` unless the mode is one for fetchAll(), or for anything else. */
MUST_CHECK bool pdo_check_fetch_mode(Vm *vm, int64_t mode, uint32_t number, bool is_for_all);

/* Does setFetchMode(), where the running method has the mode as argument `number`, and its details after it. */
MUST_CHECK bool pdo_set_fetch_mode(Vm *vm, PdoStatement *statement, const Value *args, uint32_t number);

/* Reads the arguments of fetchAll(). */
MUST_CHECK bool pdo_read_fetch_all(Vm *vm, const PdoStatement *statement, const Value *args, PdoFetch *fetch);

/* Throws ValueError if there are arguments, and the class has no constructor for them. Its name is argument `number`.
 */
MUST_CHECK bool pdo_check_constructor(Vm *vm, const Class *class, const Value *arguments, uint32_t number);

/* Returns the owned PDORow that reads the statement's current row. */
Object *pdo_lazy_row(Vm *vm, PdoStatement *statement);
