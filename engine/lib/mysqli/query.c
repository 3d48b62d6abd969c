/* query.c: queries, several at once or in the background, and transactions. */
#include "lib/mysqli/mysqli.h"
#include "site/deadline.h"
#include <ctype.h>
#include <poll.h>

bool mysqli_give_result(Vm *vm, Object *link, bool is_buffered, Value without_rows, Value *result)
{
    DbConnection *connection = NATIVE(Link, link)->connection;
    DbResult *rows = db_take_result(connection, NATIVE(Link, link)->has_native_types);

    if (!rows)
        return mysql_errno(connection->handle) ? mysqli_fail_on(vm, connection, result) : give(result, without_rows);
    if (!is_buffered || db_result_buffer(rows))
        return give(result, value_object(mysqli_result_wrap(vm, NULL, rows, connection)));
    db_result_release(rows);
    return mysqli_fail_on(vm, connection, result);
}

MYSQLI_METHOD(mysqli, query, mysqli_query, "string $query, int $result_mode = MYSQLI_STORE_RESULT: mysqli_result|bool")
{
    const String *query = args[0].string;
    int64_t mode = args[1].integer;

    if (query->length == 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must not be empty");
    if (mode & ~(int64_t)(RESULT_MODE_USE | RESULT_MODE_ASYNC))
        return throw_argument_value(
            vm, mysqli_argument(vm, 2),
            "must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with MYSQLI_ASYNC as an optional bitmask");
    DbConnection *connection = link_connection(vm, self);
    if (!connection)
        return false;
    if (mode & RESULT_MODE_ASYNC)
        return mysqli_outcome(vm, connection, db_send_query(connection, query), result);
    if (!db_query(connection, query->bytes, query->length, false))
        return mysqli_fail_on(vm, connection, result);
    if (!mysqli_give_result(vm, self, !(mode & RESULT_MODE_USE), value_bool(true), result))
        return false;
    return value_is_false(result) || mysqli_report_index(vm, connection, query->bytes);
}

static bool run(Vm *vm, Object *link, const char *text, size_t length, bool is_multiple, Value *result)
{
    DbConnection *connection = link_connection(vm, link);

    return connection && mysqli_outcome(vm, connection, db_query(connection, text, length, is_multiple), result);
}

MYSQLI_METHOD(mysqli, real_query, mysqli_real_query, "string $query: bool")
{
    return run(vm, self, args[0].string->bytes, args[0].string->length, false, result);
}

MYSQLI_METHOD(mysqli, multi_query, mysqli_multi_query, "string $query: bool")
{
    return run(vm, self, args[0].string->bytes, args[0].string->length, true, result);
}

MYSQLI_METHOD(mysqli, store_result, mysqli_store_result, "int $mode = 0: mysqli_result|false")
{
    return link_connection(vm, self) && mysqli_give_result(vm, self, true, value_bool(false), result);
}

MYSQLI_METHOD(mysqli, use_result, mysqli_use_result, ": mysqli_result|false")
{
    return link_connection(vm, self) && mysqli_give_result(vm, self, false, value_bool(false), result);
}

MYSQLI_METHOD(mysqli, more_results, mysqli_more_results, ": bool")
{
    const DbConnection *connection = link_connection(vm, self);

    return connection && give(result, value_bool(mysql_more_results(connection->handle)));
}

MYSQLI_METHOD(mysqli, next_result, mysqli_next_result, ": bool")
{
    DbConnection *connection = link_connection(vm, self);

    if (!connection || connection->handle->status != MYSQL_STATUS_READY || !mysql_more_results(connection->handle))
        return connection && give(result, value_bool(false));
    bool has_next = DB_AWAIT(connection, int, mysql_next_result, connection->handle) == 0;
    connection->affected_rows = has_next ? mysql_affected_rows(connection->handle) : UINT64_MAX;
    return mysqli_outcome(vm, connection, has_next, result);
}

MYSQLI_METHOD(mysqli, reap_async_query, mysqli_reap_async_query, ": mysqli_result|bool")
{
    DbConnection *connection = link_connection(vm, self);

    if (!connection || !db_has_sent_query(connection))
        return connection && give(result, value_bool(false));
    if (!db_await_query(connection))
        return mysqli_fail_on(vm, connection, result);
    return mysqli_give_result(vm, self, true, value_bool(true), result);
}

static bool check_links(Vm *vm, const Value *list, uint32_t number)
{
    ARRAY_FOREACH (value_is_array(list) ? list->array : array_empty(), entry) {
        if (!value_is_a(value_target(entry.value), CLASS(mysqli)))
            return throw_argument_type(vm, number, "must only contain objects of type mysqli, %s given",
                                       value_describe(value_target(entry.value)));
        if (!link_connection(vm, value_target(entry.value)->object))
            return false;
    }
    return true;
}

static struct pollfd awaited_socket(const Value *element, short events)
{
    const Link *link = NATIVE(Link, value_target(element)->object);

    return (struct pollfd){.fd = db_has_sent_query(link->connection) ? mysql_get_socket(link->connection->handle) : -1,
                           .events = events};
}

/* Returns the links whose socket has an event, and adds those with no query under way to `idle`. */
static Array *sort_links(Vm *vm, const Array *links, const struct pollfd *sockets, Array *idle)
{
    Array *ready = array_new(vm, 0);

    ARRAY_FOREACH (links, entry) {
        if (sockets->fd < 0 || sockets->revents)
            array_push(vm, sockets->fd < 0 ? idle : ready, value_copy(entry.value));
        sockets++;
    }
    return ready;
}

BUILTIN(mysqli_poll, "?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0: int|false")
{
    const Value *lists[] = {value_target(&args[0]), value_target(&args[1])};
    const Array *read = value_is_array(lists[0]) ? lists[0]->array : array_empty();
    const Array *error = value_is_array(lists[1]) ? lists[1]->array : array_empty();

    if (args[3].integer < 0 || args[4].integer < 0)
        return throw_argument_value(vm, args[3].integer < 0 ? 4 : 5, "must be greater than or equal to 0");
    if (!check_links(vm, lists[0], 1) || !check_links(vm, lists[1], 2))
        return false;

    size_t count = 0, size = ((size_t)read->count + error->count) * sizeof(struct pollfd);
    struct pollfd *sockets = vm_allocate(vm, size);
    bool awaits_any = false;
    ARRAY_FOREACH (read, entry)
        awaits_any |= (sockets[count++] = awaited_socket(entry.value, POLLIN)).fd >= 0;
    ARRAY_FOREACH (error, entry)
        awaits_any |= (sockets[count++] = awaited_socket(entry.value, POLLPRI)).fd >= 0;
    int64_t milliseconds = args[3].integer > INT32_MAX ? -1 : args[3].integer * 1000 + args[4].integer / 1000;
    *result = value_int(awaits_any ? poll(sockets, count, deadline_clamp(vm, milliseconds)) : 0);
    deadline_check(vm);

    Array *idle = array_new(vm, 0), *ignored = array_new(vm, 0);
    Value sorted[] = {value_array(sort_links(vm, read, sockets, idle)),
                      value_array(sort_links(vm, error, sockets + read->count, ignored)), value_array(idle)};
    array_release(vm, ignored);
    vm_free(vm, sockets, size);
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        argument_assign(vm, &args[i], sorted[i]);
    return true;
}

METHOD_ALIAS(mysqli, poll, builtin_mysqli_poll, "#[Tentative] public static",
             "?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0: int|false");

static bool run_buffer(Vm *vm, Object *link, Buffer *text, Value *result)
{
    bool is_done = !vm->exception && run(vm, link, text->bytes, text->length, false, result);

    buffer_free(text);
    return is_done;
}

/* A transaction's name is only a comment, from which anything that could end it is left out. */
static Buffer transaction_statement(Vm *vm, const char *words, const Value *name)
{
    Buffer text = buffer_new(vm);
    bool is_shortened = false;

    buffer_append_text(&text, words);
    if (!value_is_string(name))
        return text;
    buffer_append_text(&text, " /*");
    for (const char *at = name->string->bytes; *at; at++) {
        if ((isascii(*at) && isalnum(*at)) || strchr("-_ =", *at))
            buffer_append_byte(&text, *at);
        else
            is_shortened = true;
    }
    buffer_append_text(&text, "*/");
    if (is_shortened)
        builtin_warning(vm, "Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, \"\\\", "
                            "\"-\", \"_\", and \"=\" characters");
    return text;
}

MYSQLI_METHOD(mysqli, autocommit, mysqli_autocommit, "bool $enable: bool")
{
    const char *text = value_is_true(&args[0]) ? "SET AUTOCOMMIT=1" : "SET AUTOCOMMIT=0";

    return run(vm, self, text, strlen(text), false, result);
}

MYSQLI_METHOD(mysqli, begin_transaction, mysqli_begin_transaction, "int $flags = 0, ?string $name = null: bool")
{
    int64_t flags = args[0].integer;
    const char *access = flags & 2 ? " READ WRITE" : flags & 4 ? " READ ONLY" : "";

    if (flags < 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be one of the MYSQLI_TRANS_* constants");
    if (value_is_string(&args[1]) && args[1].string->length == 0)
        return throw_argument_value(vm, mysqli_argument(vm, 2), "must not be empty");
    Buffer text = transaction_statement(vm, "START TRANSACTION", &args[1]);
    buffer_append_format(&text, "%s%s%s", flags & 1 ? " WITH CONSISTENT SNAPSHOT" : "", flags & 1 && *access ? "," : "",
                         access);
    return run_buffer(vm, self, &text, result);
}

static bool end_transaction(Vm *vm, Object *link, const char *word, const Value *args, Value *result)
{
    static const char *const chaining[] = {"", " AND CHAIN", " AND NO CHAIN", ""}, *const releasing[] = {"", " RELEASE",
                                                                                                         " NO RELEASE",
                                                                                                         ""};
    Buffer text = transaction_statement(vm, word, &args[1]);

    buffer_append_format(&text, "%s%s", chaining[args[0].integer & 3], releasing[args[0].integer >> 2 & 3]);
    return run_buffer(vm, link, &text, result);
}

MYSQLI_METHOD(mysqli, commit, mysqli_commit, "int $flags = 0, ?string $name = null: bool")
{
    return end_transaction(vm, self, "COMMIT", args, result);
}

MYSQLI_METHOD(mysqli, rollback, mysqli_rollback, "int $flags = 0, ?string $name = null: bool")
{
    return end_transaction(vm, self, "ROLLBACK", args, result);
}

static bool run_on_savepoint(Vm *vm, Object *link, const char *words, const String *name, Value *result)
{
    Buffer text = buffer_new(vm);

    if (name->length == 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must not be empty");
    buffer_append_format(&text, "%s `", words);
    for (size_t i = 0; i < name->length; i++)
        buffer_append_repeated(&text, name->bytes[i], name->bytes[i] == '`' ? 2 : 1);
    buffer_append_byte(&text, '`');
    return run_buffer(vm, link, &text, result);
}

MYSQLI_METHOD(mysqli, savepoint, mysqli_savepoint, "string $name: bool")
{
    return run_on_savepoint(vm, self, "SAVEPOINT", args[0].string, result);
}

MYSQLI_METHOD(mysqli, release_savepoint, mysqli_release_savepoint, "string $name: bool")
{
    return run_on_savepoint(vm, self, "RELEASE SAVEPOINT", args[0].string, result);
}
