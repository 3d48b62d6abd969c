/* callbacks.c: a script's functions, aggregates, collations and authorizer, as SQLite calls them. */
#include "lib/sqlite_client/database.h"
#include "value/convert.h"
#include <strings.h>

#define MOST_ARGUMENTS 127

typedef struct SqliteCallback {
    struct SqliteCallback *next;
    SqliteDatabase *database;
    Callable main, finish; /* only an aggregate has the second */
} SqliteCallback;

/* SQLite allocates it for each group, zeroed. */
typedef struct Aggregation {
    Value gathered;
    int64_t row_count;
} Aggregation;

static SqliteCallback *add_callback(SqliteDatabase *database, const Callable *main, const Callable *finish)
{
    SqliteCallback *callback = vm_allocate(database->host->vm, sizeof *callback);

    *callback = (SqliteCallback){database->callbacks, database, *main, finish ? *finish : (Callable){0}};
    callable_retain(main);
    if (finish)
        callable_retain(finish);
    return database->callbacks = callback;
}

void sqlite_trace_callbacks(const SqliteDatabase *database, Tracer *tracer)
{
    for (const SqliteCallback *callback = database->callbacks; callback; callback = callback->next) {
        callable_trace(&callback->main, tracer);
        if (callback->finish.function)
            callable_trace(&callback->finish, tracer);
    }
    if (database->authorizer.function)
        callable_trace(&database->authorizer, tracer);
}

void sqlite_release_callbacks(SqliteDatabase *database)
{
    Vm *vm = database->host->vm;

    while (database->callbacks) {
        SqliteCallback *callback = database->callbacks;
        database->callbacks = callback->next;
        callable_release(vm, &callback->main);
        if (callback->finish.function)
            callable_release(vm, &callback->finish);
        vm_free(vm, callback, sizeof *callback);
    }
    sqlite_set_authorizer(database, NULL);
}

/* Functions and aggregates */

typedef struct Invocation {
    sqlite3_context *context;
    const SqliteCallback *callback;
    int count;
    sqlite3_value **values;
    Aggregation *aggregation;
} Invocation;

static Value import_value(Vm *vm, sqlite3_value *value)
{
    int type = sqlite3_value_type(value);

    if (type == SQLITE_NULL)
        return value_null();
    if (type == SQLITE_INTEGER)
        return value_int(sqlite3_value_int64(value));
    if (type == SQLITE_FLOAT)
        return value_float(sqlite3_value_double(value));
    const void *bytes = type == SQLITE_BLOB ? sqlite3_value_blob(value) : sqlite3_value_text(value);
    return bytes ? value_bytes(vm, bytes, sqlite3_value_bytes(value)) : value_string(string_empty());
}

/* Takes `value`. */
static void export_result(Vm *vm, sqlite3_context *context, Value value)
{
    String *text;

    if (value_is_int(&value)) {
        sqlite3_result_int64(context, value.integer);
    } else if (value_is_float(&value)) {
        sqlite3_result_double(context, value.real);
    } else if (!value_is_null(&value) && (text = value_to_string(vm, &value))) {
        sqlite3_result_text64(context, text->bytes, text->length, SQLITE_TRANSIENT, SQLITE_UTF8);
        string_release(vm, text);
    }
    value_release(vm, &value);
}

static Value call_with_values(Vm *vm, const Invocation *invocation, const Callable *callable)
{
    Array *arguments = array_new(vm, invocation->count + 2);
    Aggregation *aggregation = invocation->aggregation;
    Value result;

    if (aggregation) {
        bool has_begun = !value_is_undefined(&aggregation->gathered);
        array_push(vm, arguments, has_begun ? value_retain(&aggregation->gathered) : value_null());
        array_push(vm, arguments, value_int(aggregation->row_count));
    }
    for (int i = 0; i < invocation->count; i++)
        array_push(vm, arguments, import_value(vm, invocation->values[i]));
    /* The first argument of an aggregate may be declared by reference. */
    const Parameter *first = aggregation ? function_parameter(callable->function, 0) : NULL;
    if (first && (first->flags & PARAMETER_BY_REFERENCE))
        value_make_reference(vm, &arguments->values[0]);
    call_function(vm, callable, arguments->count, arguments->values, &result);
    array_release(vm, arguments);
    return result;
}

static void run_function(Vm *vm, void *data)
{
    const Invocation *invocation = data;

    export_result(vm, invocation->context, call_with_values(vm, invocation, &invocation->callback->main));
}

static void run_step(Vm *vm, void *data)
{
    const Invocation *invocation = data;

    invocation->aggregation->row_count++;
    value_replace(vm, &invocation->aggregation->gathered,
                  call_with_values(vm, invocation, &invocation->callback->main));
}

static void run_finish(Vm *vm, void *data)
{
    const Invocation *invocation = data;
    const SqliteDatabase *database = invocation->callback->database;

    /* PDO counts the last call as one more row, and SQLite3 gives it none. */
    invocation->aggregation->row_count = database->follows_pdo ? invocation->aggregation->row_count + 1 : 0;
    if (!database->is_discarding)
        export_result(vm, invocation->context, call_with_values(vm, invocation, &invocation->callback->finish));
    value_replace(vm, &invocation->aggregation->gathered, value_undefined());
}

static void invoke(sqlite3_context *context, void (*step)(Vm *vm, void *data), int count, sqlite3_value **values)
{
    Invocation invocation = {context, sqlite3_user_data(context), count, values, NULL};
    SqliteHost *host = invocation.callback->database->host;

    if (step != run_function && !(invocation.aggregation = sqlite3_aggregate_context(context, sizeof(Aggregation))))
        sqlite3_result_error_nomem(context);
    else if (!sqlite_guard(host, step, &invocation) || host->vm->exception)
        sqlite3_result_error(context, "failed to invoke callback", -1);
}

static void on_function(sqlite3_context *context, int count, sqlite3_value **values)
{
    invoke(context, run_function, count, values);
}

static void on_step(sqlite3_context *context, int count, sqlite3_value **values)
{
    invoke(context, run_step, count, values);
}

static void on_finish(sqlite3_context *context)
{
    invoke(context, run_finish, 0, NULL);
}

static bool define_function(SqliteCallback *callback, const String *name, int64_t argument_count, int flags)
{
    SqliteDatabase *database = callback->database;
    bool aggregates = callback->finish.function;

    return sqlite_check_available(database) && argument_count >= -1 && argument_count <= MOST_ARGUMENTS &&
           SQLITE_CALL(database, sqlite3_create_function(database->handle, name->bytes, (int)argument_count,
                                                         SQLITE_UTF8 | flags, callback, aggregates ? NULL : on_function,
                                                         aggregates ? on_step : NULL, aggregates ? on_finish : NULL)) ==
               SQLITE_OK;
}

bool sqlite_add_function(SqliteDatabase *database, const String *name, const Callable *function, int64_t argument_count,
                         int64_t flags)
{
    return define_function(add_callback(database, function, NULL), name, argument_count,
                           (int)(flags & (SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY | SQLITE_INNOCUOUS)));
}

bool sqlite_add_aggregate(SqliteDatabase *database, const String *name, const Callable *step, const Callable *finish,
                          int64_t argument_count)
{
    return define_function(add_callback(database, step, finish), name, argument_count, 0);
}

/* SQLite calls a collation or an authorizer with pointers into its schema or its pages at hand, which any use of the
 * connection could free. So could one of another connection, if the two share a cache. */
static void guard_exclusively(SqliteHost *host, void (*step)(Vm *vm, void *data), void *data)
{
    host->exclusive_depth++;
    sqlite_guard(host, step, data);
    host->exclusive_depth--;
}

/* Collations */

typedef struct Comparison {
    const SqliteCallback *callback;
    const char *left, *right;
    int left_length, right_length, order;
} Comparison;

static void run_comparison(Vm *vm, void *data)
{
    Comparison *comparison = data;
    Value texts[] = {value_bytes(vm, comparison->left, comparison->left_length),
                     value_bytes(vm, comparison->right, comparison->right_length)};
    Value order;

    if (call_function(vm, &comparison->callback->main, COUNT_OF(texts), texts, &order)) {
        if (value_is_int(&order))
            comparison->order = (order.integer > 0) - (order.integer < 0);
        else if (comparison->callback->database->follows_pdo)
            throw_type_error(vm, "%s(): Return value of the collation callback must be of type int, %s returned",
                             function_full_name(vm, vm->stack.frame->function), value_describe(&order));
        else
            builtin_warning(vm, "An error occurred while invoking the compare callback (invalid return type).  "
                                "Collation behaviour is undefined.");
    }
    value_release(vm, &order);
    value_release(vm, &texts[0]);
    value_release(vm, &texts[1]);
}

static int on_comparison(void *data, int left_length, const void *left, int right_length, const void *right)
{
    Comparison comparison = {data, left ? left : "", right ? right : "", left_length, right_length, 0};

    guard_exclusively(comparison.callback->database->host, run_comparison, &comparison);
    return comparison.order;
}

bool sqlite_add_collation(SqliteDatabase *database, const String *name, const Callable *compare)
{
    SqliteCallback *callback = add_callback(database, compare, NULL);

    return sqlite_check_available(database) &&
           SQLITE_CALL(database, sqlite3_create_collation(database->handle, name->bytes, SQLITE_UTF8, callback,
                                                          on_comparison)) == SQLITE_OK;
}

/* The authorizer */

typedef struct Authorization {
    const SqliteDatabase *database;
    int action;
    const char *details[4];
    int verdict;
} Authorization;

static int read_verdict(Vm *vm, const SqliteDatabase *database, const Value *answer)
{
    if (value_is_int(answer) && answer->integer >= SQLITE_OK && answer->integer <= SQLITE_IGNORE)
        return (int)answer->integer;
    const char *caller = function_full_name(vm, vm->stack.frame->function);
    if (database->follows_pdo && value_is_int(answer))
        throw_value_error(vm,
                          "%s(): Return value of the authorizer callback must be one of Pdo\\Sqlite::OK, "
                          "Pdo\\Sqlite::DENY, or Pdo\\Sqlite::IGNORE",
                          caller);
    else if (database->follows_pdo)
        throw_type_error(vm, "%s(): Return value of the authorizer callback must be of type int, %s returned", caller,
                         value_describe(answer));
    else if (value_is_int(answer))
        database->complain(vm, database->owner,
                           vm_format(vm, "The authorizer callback returned an invalid value: %ld", answer->integer));
    else
        database->complain(vm, database->owner, "The authorizer callback returned an invalid type: expected int");
    return SQLITE_DENY;
}

static void run_authorizer(Vm *vm, void *data)
{
    Authorization *authorization = data;
    Callable authorizer = authorization->database->authorizer;
    Array *arguments = array_new(vm, 1 + COUNT_OF(authorization->details));
    Value answer;

    array_push(vm, arguments, value_int(authorization->action));
    for (size_t i = 0; i < COUNT_OF(authorization->details); i++)
        array_push(vm, arguments, authorization->details[i] ? value_text(vm, authorization->details[i]) : value_null());
    callable_retain(&authorizer);
    if (call_function(vm, &authorizer, arguments->count, arguments->values, &answer))
        authorization->verdict = read_verdict(vm, authorization->database, &answer);
    value_release(vm, &answer);
    callable_release(vm, &authorizer);
    array_release(vm, arguments);
}

static bool pragma_changes_process(const char *name)
{
    static const char *const pragmas[] = {"temp_store_directory", "data_store_directory", "soft_heap_limit",
                                          "hard_heap_limit", "threads"};

    for (size_t i = 0; i < COUNT_OF(pragmas); i++)
        if (strcasecmp(name, pragmas[i]) == 0)
            return true;
    return false;
}

/* VACUUM INTO attaches its file too. fts3_tokenizer() takes a pointer to code. */
static int on_authorization(void *data, int action, const char *first, const char *second, const char *schema,
                            const char *trigger)
{
    const SqliteDatabase *database = data;
    Authorization authorization = {database, action, {first, second, schema, trigger}, SQLITE_DENY};

    if ((action == SQLITE_ATTACH && !sqlite_admits(database->host, first)) ||
        (action == SQLITE_FUNCTION && strcasecmp(second, "fts3_tokenizer") == 0))
        return SQLITE_DENY;
    if (action == SQLITE_PRAGMA && second && pragma_changes_process(first))
        return SQLITE_IGNORE;
    if (!database->authorizer.function)
        return SQLITE_OK;
    guard_exclusively(database->host, run_authorizer, &authorization);
    return authorization.verdict;
}

void sqlite_set_authorizer(SqliteDatabase *database, const Callable *authorizer)
{
    Callable old = database->authorizer;

    database->authorizer = authorizer ? *authorizer : (Callable){0};
    if (authorizer)
        callable_retain(authorizer);
    if (database->handle && database->call_depth == 0)
        sqlite3_set_authorizer(database->handle, on_authorization, database);
    if (old.function)
        callable_release(database->host->vm, &old);
}
