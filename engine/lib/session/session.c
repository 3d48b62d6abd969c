/* session.c: a session's life cycle, from opening its store to writing it back. */
#include "lib/session/session.h"
#include "lib/random/source.h"
#include "lib/redis_client/server.h"
#include "request/request.h"
#include "request/superglobals.h"
#include "value/php5.h"
#include "vm/variables.h"

enum {
    ATTEMPTS_AT_AN_ID = 3
};

EXTENSION(session);
REQUEST_STATE(Session, state_of)

Session *session_of(Vm *vm)
{
    return state_of(vm);
}

static void replace_string(Vm *vm, String **place, String *string)
{
    if (*place)
        string_release(vm, *place);
    *place = string;
}

void session_set_id(Vm *vm, String *id)
{
    replace_string(vm, &session_of(vm)->id, id);
}

Value *session_variables(Vm *vm)
{
    Value *variables = value_target(&session_of(vm)->variables);
    return value_is_array(variables) ? variables : NULL;
}

static void bind_empty_variables(Vm *vm)
{
    Value fresh = value_reference(reference_new(vm, value_array(array_empty())));

    value_replace(vm, &session_of(vm)->variables, value_retain(&fresh));
    value_replace(vm, variables_place(vm, variables_global(vm), LITERAL("_SESSION")), fresh);
}

const SessionStore *session_builtin_store(const String *name)
{
    if (string_is_ignoring_case(name, session_files.name))
        return &session_files;
    return string_is_ignoring_case(name, session_redis.name) ? &session_redis : NULL;
}

const SessionStore *session_chosen_store(Vm *vm)
{
    const String *name = setting_string(vm, &setting_session_save_handler);

    return string_is_ignoring_case(name, session_user_store.name) ? &session_user_store : session_builtin_store(name);
}

/* A script's handler may end or restart the session that it is called for, so each step keeps its own hold on the
 * store and the ID. */

static String *held_id(Vm *vm)
{
    const String *id = session_of(vm)->id;
    return id ? string_retain(id) : string_empty();
}

static const char *shown_path(Vm *vm)
{
    return redis_hide_passwords(vm, setting_string(vm, &setting_session_save_path)->bytes);
}

static const char *describe(Vm *vm, const SessionStore *store)
{
    return vm_format(vm, "%s (path: %s)", store->name, shown_path(vm));
}

static bool open_store(Vm *vm, const SessionStore *store)
{
    session_of(vm)->store = store;
    return store->open(vm, setting_string(vm, &setting_session_save_path), setting_string(vm, &setting_session_name));
}

static void close_store(Vm *vm)
{
    Session *session = session_of(vm);
    const SessionStore *store = session->store;

    session->store = NULL;
    if (store)
        store->close(vm);
}

static void deactivate(Vm *vm)
{
    close_store(vm);
    session_of(vm)->is_active = session_of(vm)->is_loaded = false;
}

static bool give_up_warning(Vm *vm, const SessionStore *store, const char *message)
{
    deactivate(vm);
    if (!vm->exception)
        builtin_warning(vm, "%s %s", message, describe(vm, store));
    return false;
}

static bool give_up_throwing(Vm *vm, const SessionStore *store, const char *message)
{
    deactivate(vm);
    return !vm->exception && throw_error(vm, "%s %s", message, describe(vm, store));
}

static bool with_id(Vm *vm, bool (*step)(Vm *vm, String *id))
{
    String *id = held_id(vm);
    bool has_worked = step(vm, id);

    string_release(vm, id);
    return has_worked;
}

static String *read_data(Vm *vm, const SessionStore *store)
{
    String *id = held_id(vm), *data = store->read(vm, id);

    string_release(vm, id);
    return data;
}

/* Data */

String *session_encode_variables(Vm *vm)
{
    const SessionFormat *format = session_find_format(setting_string(vm, &setting_session_serialize_handler));

    if (!session_variables(vm) || !format) {
        builtin_warning(vm, "Cannot encode non-existent session");
        return NULL;
    }
    Value variables = value_retain(session_variables(vm));
    Buffer data = buffer_new(vm);
    bool is_encoded = format->encode(vm, &variables, &data);
    value_release(vm, &variables);
    if (is_encoded && data.length)
        return buffer_finish(&data);
    buffer_free(&data);
    return NULL;
}

bool session_decode_variables(Vm *vm, const String *data)
{
    const SessionFormat *format = session_find_format(setting_string(vm, &setting_session_serialize_handler));

    if (format && format->decode(vm, data))
        return true;
    Object *exception = vm->exception;
    vm->exception = NULL;
    if (session_of(vm)->is_active)
        session_erase(vm);
    bind_empty_variables(vm);
    builtin_warning(vm, "Failed to decode session object. Session has been destroyed");
    if (exception)
        throw_object(vm, exception);
    return false;
}

/* Starting */

static void collect_by_chance(Vm *vm, const SessionStore *store)
{
    int64_t probability = setting_int(vm, &setting_session_gc_probability);
    int64_t divisor = setting_int(vm, &setting_session_gc_divisor);
    uint64_t drawn;

    if (probability > 0 && divisor > 0 && random_fill_securely(vm, &drawn, sizeof drawn) &&
        drawn % (uint64_t)divisor < (uint64_t)probability)
        store->collect(vm, setting_int(vm, &setting_session_gc_maxlifetime));
}

static bool is_id_acceptable(Vm *vm, const SessionStore *store)
{
    String *id = held_id(vm);
    bool is_acceptable =
        id->bytes[0] && (!setting_bool(vm, &setting_session_use_strict_mode) || store->knows(vm, id, true));

    string_release(vm, id);
    return is_acceptable;
}

bool session_load(Vm *vm)
{
    Session *session = session_of(vm);
    const SessionStore *store = session_chosen_store(vm);

    session->is_active = true;
    session->is_loaded = false;
    if (!open_store(vm, store))
        return give_up_warning(vm, store, "Failed to initialize storage module:");
    if (!is_id_acceptable(vm, store)) {
        session_set_id(vm, store->create_id(vm));
        if (!session->id)
            return give_up_throwing(vm, store, "Failed to create session ID:");
        session->needs_cookie = true;
    }
    session_announce_id(vm);
    bind_empty_variables(vm);
    String *data = read_data(vm, store);
    if (!data)
        return give_up_warning(vm, store, "Failed to read session data:");
    collect_by_chance(vm, store);
    replace_string(vm, &session->stored, string_retain(data));
    session->is_loaded = session_decode_variables(vm, data) && session->is_active;
    string_release(vm, data);
    return session->is_active;
}

static void finish_at_end(Vm *vm)
{
    if (session_of(vm)->is_active)
        session_finish(vm, true);
}

static bool has_handlers(Vm *vm)
{
    const String *format = setting_string(vm, &setting_session_serialize_handler);

    if (!session_chosen_store(vm))
        builtin_warning(vm, "Cannot find session save handler \"%s\" - session startup failed",
                        setting_string(vm, &setting_session_save_handler)->bytes);
    else if (!session_find_format(format))
        builtin_warning(vm, "Cannot find session serialization handler \"%s\" - session startup failed", format->bytes);
    else
        return true;
    return false;
}

static bool check_cookie_settings(Vm *vm)
{
    if (!setting_bool(vm, &setting_session_cookie_partitioned) || setting_bool(vm, &setting_session_cookie_secure))
        return true;
    builtin_warning(vm, "Partitioned session cookie cannot be used without also configuring it as secure");
    return false;
}

bool session_begin(Vm *vm)
{
    Session *session = session_of(vm);

    if (!check_cookie_settings(vm) || !has_handlers(vm))
        return false;
    if (!session->has_end_step)
        request_at_end(vm, finish_at_end);
    session->has_end_step = true;
    session->start = vm_location(vm);
    session_receive_id(vm);
    /* PHP 5 goes on with a session whose headers came too late. */
    if (session_load(vm) && (session_send_cache_headers(vm) || vm_is_php5(vm))) {
        if (vm_is_php5(vm))
            session_publish_variables(vm);
        return true;
    }
    deactivate(vm);
    session_set_id(vm, NULL);
    return false;
}

void session_start_automatically(Vm *vm)
{
    if (setting_bool(vm, &setting_session_auto_start))
        session_of(vm)->is_automatic = session_begin(vm);
}

/* Ending */

static bool save(Vm *vm, const SessionStore *store, bool may_be_lazy)
{
    const Session *session = session_of(vm);
    String *encoded = session_encode_variables(vm), *data = encoded ? encoded : string_empty(), *id = held_id(vm);
    bool is_unchanged = may_be_lazy && encoded && session->stored && string_equals(encoded, session->stored);
    bool is_saved = !vm->exception && (is_unchanged ? store->touch : store->write)(vm, id, data);

    string_release(vm, id);
    string_release(vm, data);
    return is_saved;
}

static void report_failed_write(Vm *vm, const SessionStore *store)
{
    const char *path = shown_path(vm);

    if (store == &session_user_store)
        builtin_warning(vm,
                        "Failed to write session data using user defined save handler. (session.save_path: %s, "
                        "handler: %s)",
                        path, session_user_writer(vm));
    else
        builtin_warning(vm,
                        "Failed to write session data (%s). Please verify that the current setting of "
                        "session.save_path is correct (%s)",
                        store->name, path);
}

void session_finish(Vm *vm, bool writes)
{
    Session *session = session_of(vm);
    const SessionStore *store = session->store;

    writes = writes && store && session->is_loaded && session_variables(vm);
    session->is_loaded = false;
    if (writes && !save(vm, store, setting_bool(vm, &setting_session_lazy_write)) && !vm->exception)
        report_failed_write(vm, store);
    deactivate(vm);
    session->is_automatic = false;
}

bool session_erase(Vm *vm)
{
    Session *session = session_of(vm);
    bool is_erased = !session->store || with_id(vm, session->store->destroy);

    if (!is_erased && !vm->exception)
        builtin_warning(vm, "Session object destruction failed");
    session_finish(vm, false);
    session_set_id(vm, NULL);
    value_replace(vm, &session->variables, value_undefined());
    return is_erased;
}

/* A new ID */

String *session_unused_id(Vm *vm)
{
    const SessionStore *store = session_of(vm)->store;

    for (int attempt = 0; store && attempt < ATTEMPTS_AT_AN_ID; attempt++) {
        String *id = store->create_id(vm);
        if (!id || !store->knows(vm, id, false))
            return id;
        string_release(vm, id);
    }
    return NULL;
}

bool session_renew_id(Vm *vm, bool destroys_old)
{
    Session *session = session_of(vm);
    const SessionStore *store = session->store;

    if (!store)
        return false;
    if (destroys_old && !with_id(vm, store->destroy))
        return give_up_warning(vm, store, "Session object destruction failed. ID:");
    if (!destroys_old && !save(vm, store, false))
        return give_up_warning(vm, store, "Session write failed. ID:");
    close_store(vm);
    replace_string(vm, &session->stored, NULL);
    session_set_id(vm, NULL);
    if (!open_store(vm, store))
        return give_up_throwing(vm, store, "Failed to open session:");
    bool is_strict = setting_bool(vm, &setting_session_use_strict_mode);
    String *id = is_strict ? session_unused_id(vm) : store->create_id(vm);
    /* Some handlers validate only the form of an ID, and so claim to know them all. */
    session_set_id(vm, id || !is_strict || vm->exception ? id : store->create_id(vm));
    if (!session->id)
        return give_up_throwing(vm, store, "Failed to create new session ID:");
    String *data = read_data(vm, store);
    if (!data)
        return give_up_throwing(vm, store, "Failed to create(read) session ID:");
    string_release(vm, data);
    session->needs_cookie = true;
    session_announce_id(vm);
    return session->is_active;
}
