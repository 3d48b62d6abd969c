/* user_store.c: sessions that a script keeps, by session_set_save_handler(). */
#include "lib/session/session.h"
#include "request/shutdown.h"
#include "value/php5.h"

/* In the order of session_set_save_handler()'s arguments. */
typedef enum Role {
    OPEN,
    CLOSE,
    READ,
    WRITE,
    DESTROY,
    COLLECT,
    CREATE_ID,
    VALIDATE_ID,
    TOUCH,
    ROLE_COUNT,
} Role;

static const char *const method_names[ROLE_COUNT] = {"open", "close",      "read",       "write",          "destroy",
                                                     "gc",   "create_sid", "validateid", "updatetimestamp"};

typedef struct UserStore {
    Callable handlers[ROLE_COUNT]; /* retained; one that is missing has no function */
    const Class *class;            /* of the object that they came from, or NULL */
    Role last_writer;
    bool is_running, closes_at_shutdown;
} UserStore;

REQUEST_STATE(UserStore, user_store)

/* Returns the handler's owned result, which is undefined if it threw or could not be called. */
static Value run(Vm *vm, Role role, uint32_t count, const Value *arguments)
{
    UserStore *store = user_store(vm);
    Callable handler = store->handlers[role];
    Value result = value_undefined();

    if (store->is_running) {
        builtin_warning(vm, "Cannot call session save handler in a recursive manner");
    } else if (handler.function) {
        callable_retain(&handler);
        store->is_running = true;
        if (!call_function(vm, &handler, count, arguments, &result))
            result = value_undefined();
        store->is_running = false;
        callable_release(vm, &handler);
    }
    return result;
}

static bool ask(Vm *vm, Role role, const String *first, const String *second)
{
    Value arguments[] = {first ? value_string(first) : value_null(), second ? value_string(second) : value_null()};
    Value result = run(vm, role, (first != NULL) + (second != NULL), arguments);

    bool is_lenient = vm_is_php5(vm) && role != VALIDATE_ID;
    if ((value_is_bool(&result) && !is_lenient) || value_is_undefined(&result))
        return value_is_true(&result);
    /* To PHP 5, any answer but -1 is success. */
    if (is_lenient) {
        bool has_failed = value_is_int(&result) && result.integer == -1;
        value_release(vm, &result);
        return !has_failed;
    }
    const char *complaint =
        vm_format(vm, "Session callback must have a return value of type bool, %s returned", value_describe(&result));
    if (value_is_int(&result) && (result.integer == 0 || result.integer == -1))
        return builtin_error(vm, E_DEPRECATED, "%s", complaint) && result.integer == 0;
    value_release(vm, &result);
    return throw_type_error(vm, "%s", complaint);
}

static bool open_user(Vm *vm, String *path, String *name)
{
    return ask(vm, OPEN, path, name);
}

static bool close_user(Vm *vm)
{
    return ask(vm, CLOSE, NULL, NULL);
}

static String *string_or_null(Vm *vm, Value result)
{
    if (value_is_string(&result))
        return result.string;
    value_release(vm, &result);
    return NULL;
}

static String *read_user(Vm *vm, String *id)
{
    Value argument = value_string(id), data = run(vm, READ, 1, &argument);

    /* To PHP 5, a handler that gives no text has an empty session. */
    return string_or_null(vm, data) ?: vm_is_php5(vm) && !vm->exception ? string_empty() : NULL;
}

static bool write_user(Vm *vm, String *id, String *data)
{
    return ask(vm, user_store(vm)->last_writer = WRITE, id, data);
}

static bool touch_user(Vm *vm, String *id, String *data)
{
    UserStore *store = user_store(vm);
    return ask(vm, store->last_writer = store->handlers[TOUCH].function ? TOUCH : WRITE, id, data);
}

static bool destroy_user(Vm *vm, String *id)
{
    return ask(vm, DESTROY, id, NULL);
}

static int64_t collect_user(Vm *vm, int64_t lifetime)
{
    Value argument = value_int(lifetime), result = run(vm, COLLECT, 1, &argument);
    int64_t count = value_is_int(&result) ? result.integer : value_is_true(&result) ? 1 : -1;

    value_release(vm, &result);
    return count;
}

static String *create_user_id(Vm *vm)
{
    if (!user_store(vm)->handlers[CREATE_ID].function)
        return session_random_id(vm);
    String *id = string_or_null(vm, run(vm, CREATE_ID, 0, NULL));
    if (!id && !vm->exception)
        throw_error(vm, "Session id must be a string");
    return id;
}

static bool user_knows(Vm *vm, String *id, bool otherwise)
{
    return user_store(vm)->handlers[VALIDATE_ID].function ? ask(vm, VALIDATE_ID, id, NULL) : otherwise;
}

const SessionStore session_user_store = {
    .name = "user",
    .open = open_user,
    .close = close_user,
    .read = read_user,
    .write = write_user,
    .touch = touch_user,
    .destroy = destroy_user,
    .collect = collect_user,
    .create_id = create_user_id,
    .knows = user_knows,
};

const char *session_user_writer(Vm *vm)
{
    const UserStore *store = user_store(vm);

    if (!store->class)
        return store->last_writer == WRITE ? "write" : "update_timestamp";
    return vm_format(vm, "%s::%s", store->class->name.text->bytes,
                     store->last_writer == WRITE ? "write" : "updateTimestamp");
}

bool session_user_is_running(Vm *vm)
{
    return user_store(vm)->is_running;
}

static void register_function(Vm *vm, String *name)
{
    Value value = value_string(name);
    Callable function;

    if (callable_resolve(vm, &value, NULL, &function, NULL))
        shutdown_register(vm, &function, array_empty());
}

BUILTIN(session_register_shutdown, ": void")
{
    register_function(vm, LITERAL("session_write_close"));
    return true;
}

static bool find_methods(Vm *vm, const Value *args, Callable *handlers)
{
    if (!value_is_a(&args[0], CLASS(SessionHandlerInterface)))
        return throw_argument_type(vm, 1, "must be of type SessionHandlerInterface, %s given",
                                   value_describe(&args[0]));
    Object *object = args[0].object;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Function *method = class_find_method(object->class, method_names[role], strlen(method_names[role]));
        if (method)
            handlers[role] = (Callable){.function = method, .this = object, .called_class = object->class};
    }
    return true;
}

static bool find_callbacks(Vm *vm, const Value *args, Callable *handlers)
{
    if (!builtin_error(vm, E_DEPRECATED,
                       "Providing individual callbacks instead of an object implementing SessionHandlerInterface is "
                       "deprecated"))
        return false;
    if (argument_count(vm) < CREATE_ID)
        return throw_exception(vm, CLASS(ArgumentCountError), 0,
                               "Wrong parameter count for session_set_save_handler()");
    for (Role role = 0; role < ROLE_COUNT; role++)
        if ((role < CREATE_ID || !value_is_null(&args[role])) && !argument_callable(vm, role + 1, &handlers[role]))
            return false;
    return true;
}

static void install(Vm *vm, const Callable *handlers, const Class *class)
{
    UserStore *store = user_store(vm);
    Callable old[ROLE_COUNT];

    memcpy(old, store->handlers, sizeof old);
    memcpy(store->handlers, handlers, sizeof old);
    store->class = class;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (handlers[role].function)
            callable_retain(&handlers[role]);
    if (session_chosen_store(vm) != &session_user_store)
        session_of(vm)->parent = session_chosen_store(vm);
    session_of(vm)->is_installing_handler = true;
    setting_change(vm, &setting_session_save_handler, LITERAL("user"));
    session_of(vm)->is_installing_handler = false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (old[role].function)
            callable_release(vm, &old[role]);
}

BUILTIN(session_set_save_handler,
        "$open, $close = UNKNOWN, callable $read = UNKNOWN, callable $write = UNKNOWN, callable $destroy = UNKNOWN, "
        "callable $gc = UNKNOWN, ?callable $create_sid = null, ?callable $validate_sid = null, "
        "?callable $update_timestamp = null: bool")
{
    Callable handlers[ROLE_COUNT] = {0};
    bool is_object = argument_count(vm) <= 2;

    if (!(is_object ? find_methods : find_callbacks)(vm, args, handlers))
        return false;
    if (!session_may_change(vm, "save handler"))
        return give(result, value_bool(false));
    /* It goes to the end of the queue when its turn comes, so the write follows every other shutdown function. */
    if (is_object && (value_is_undefined(&args[1]) || value_to_bool(vm, &args[1])) &&
        !user_store(vm)->closes_at_shutdown) {
        user_store(vm)->closes_at_shutdown = true;
        register_function(vm, LITERAL("session_register_shutdown"));
    }
    install(vm, handlers, is_object ? args[0].object->class : NULL);
    return give(result, value_bool(true));
}
