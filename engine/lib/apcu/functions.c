/* functions.c: storing and fetching values. */
#include "lib/apcu/apcu.h"
#include "lib/standard/serialize/serialize.h"
#include "site/gateway.h"
#include <unistd.h>

enum {
    LEASE_SECONDS = 10
};

EXTENSION(apcu);

static UserKey key_of(const String *text)
{
    return (UserKey){.text = text};
}

static int32_t lifetime_of(int64_t seconds)
{
    return seconds < INT32_MIN ? INT32_MIN : seconds > INT32_MAX ? INT32_MAX : (int32_t)seconds;
}

/* Returns the owned text, or NULL on failure. */
static String *serialize(Vm *vm, const Value *value)
{
    Serializer *serializer = serializer_open(vm);
    Buffer text = buffer_new(vm);
    bool is_written = serializer_write(vm, serializer, &text, value);

    serializer_close(vm, serializer);
    if (is_written)
        return buffer_finish(&text);
    buffer_free(&text);
    return NULL;
}

static bool unserialize(Vm *vm, const String *text, Value *result)
{
    Unserializer *unserializer = unserializer_open(vm, text);
    Value value;
    bool is_read = unserializer_read(vm, unserializer, text, &(size_t){0}, &value);

    unserializer_close(vm, unserializer);
    if (is_read) {
        value_unwrap(vm, &value);
        *result = value;
    }
    return is_read;
}

static bool store(Vm *vm, const String *key, const Value *value, int64_t seconds, bool replaces)
{
    UserEntry entry = {.lifetime = lifetime_of(seconds)};
    String *text = NULL;

    if (!user_cache_is_enabled(vm))
        return false;
    if (value_is_resource(value)) {
        builtin_warning(vm, "Cannot store resources in apcu cache");
        return false;
    }
    if (value_is_int(value)) {
        entry.integer = value->integer;
    } else {
        entry.type = value_is_string(value) ? USER_STRING : USER_SERIALIZED;
        if (!(text = value_is_string(value) ? string_retain(value->string) : serialize(vm, value)))
            return false;
    }
    bool is_stored = user_cache_put(vm, key_of(key), &entry, text, replaces);
    if (text)
        string_release(vm, text);
    return is_stored;
}

bool apcu_read(Vm *vm, const String *key, bool counts, UserEntry *entry, Value *result)
{
    String *text;

    if (!user_cache_is_enabled(vm) || !user_cache_get(vm, key_of(key), entry, &text, counts))
        return false;
    if (entry->type != USER_SERIALIZED) {
        *result = text ? value_string(text) : value_int(entry->integer);
        return true;
    }
    bool is_read = unserialize(vm, text, result);
    string_release(vm, text);
    return is_read;
}

static bool fetch(Vm *vm, const String *key, Value *result)
{
    return apcu_read(vm, key, true, &(UserEntry){0}, result);
}

/* Gives the keys that were not stored. */
static bool store_all(Vm *vm, const Array *values, int64_t seconds, bool replaces, Value *result)
{
    Array *refused = array_empty();

    ARRAY_FOREACH (values, entry) {
        String *key = entry.key.string ? string_retain(entry.key.string) : string_from_int(vm, entry.key.index);
        Value value = value_copy(entry.value);
        if (!vm->exception && !store(vm, key, &value, seconds, replaces))
            array_set(vm, &refused, entry.key, value_int(-1));
        value_release(vm, &value);
        string_release(vm, key);
    }
    return give(result, value_array(refused));
}

static bool store_arguments(Vm *vm, const Value *args, bool replaces, Value *result)
{
    if (value_is_array(&args[0]))
        return store_all(vm, args[0].array, args[2].integer, replaces, result);
    if (!value_is_string(&args[0]))
        builtin_warning(vm, "apc_store expects key parameter to be a string or an array of key/value pairs.");
    return give(result, value_bool(value_is_string(&args[0]) && !value_is_undefined(&args[1]) &&
                                   store(vm, args[0].string, &args[1], args[2].integer, replaces)));
}

BUILTIN(apcu_store, "$key, mixed $value = UNKNOWN, int $ttl = 0: array|bool")
{
    return store_arguments(vm, args, true, result);
}

BUILTIN(apcu_add, "$key, mixed $value = UNKNOWN, int $ttl = 0: array|bool")
{
    return store_arguments(vm, args, false, result);
}

/* Returns whether there is such an entry, and then an owned `result`. */
typedef bool Lookup(Vm *vm, const String *key, Value *result);

/* Looks up one key, or a list of them for an array of those that are there. `name` is for a warning. */
static bool look_up(Vm *vm, const Value *keys, Lookup *lookup, const char *name, Value *result)
{
    if (!value_is_array(keys)) {
        String *key = value_to_string(vm, keys);
        *result = value_bool(false);
        bool is_found = key && lookup(vm, key, result);
        if (key)
            string_release(vm, key);
        return is_found;
    }
    Array *found = array_empty();
    ARRAY_FOREACH (keys->array, entry) {
        Value key = value_copy(entry.value), value;
        if (!value_is_string(&key))
            builtin_warning(vm, "%s() expects a string or array of strings.", name);
        else if (!vm->exception && lookup(vm, key.string, &value))
            array_set(vm, &found, array_key_string(key.string), value);
        value_release(vm, &key);
    }
    return give(result, value_array(found));
}

BUILTIN(apcu_fetch, "$key, &$success = null: mixed")
{
    return argument_assign(vm, &args[1], value_bool(look_up(vm, &args[0], fetch, "apc_fetch", result)));
}

static bool exists(Vm *vm, const String *key, Value *result)
{
    return user_cache_is_enabled(vm) && user_cache_get(vm, key_of(key), &(UserEntry){0}, NULL, false) &&
           give(result, value_bool(true));
}

BUILTIN(apcu_exists, "$key: array|bool")
{
    look_up(vm, &args[0], exists, "apc_exists", result);
    return true;
}

static bool remove_key(Vm *vm, const Value *key)
{
    if (value_is_string(key))
        return user_cache_is_enabled(vm) && user_cache_remove(vm, key_of(key->string));
    builtin_warning(vm, "apc_delete() expects a string, array of strings, or APCIterator instance");
    return false;
}

BUILTIN(apcu_delete, "$key: array|bool")
{
    if (value_is_a(&args[0], CLASS(APCUIterator)))
        return apcu_remove_selected(vm, args[0].object) && give(result, value_bool(true));
    if (!value_is_array(&args[0]))
        return give(result, value_bool(remove_key(vm, &args[0])));
    Array *missing = array_new(vm, 0);
    ARRAY_FOREACH (args[0].array, entry)
        if (!remove_key(vm, value_target(entry.value)))
            array_push(vm, missing, value_copy(entry.value));
    return give(result, value_array(missing));
}

static bool increase(Vm *vm, Value *args, int64_t step, Value *result)
{
    int64_t sum;
    bool is_done = user_cache_is_enabled(vm) &&
                   user_cache_increase(vm, key_of(args[0].string), step, lifetime_of(args[3].integer), &sum);

    return give(result, is_done ? value_int(sum) : value_bool(false)) &&
           argument_assign(vm, &args[2], value_bool(is_done));
}

BUILTIN(apcu_inc, "string $key, int $step = 1, &$success = null, int $ttl = 0: int|false")
{
    return increase(vm, args, args[1].integer, result);
}

BUILTIN(apcu_dec, "string $key, int $step = 1, &$success = null, int $ttl = 0: int|false")
{
    return increase(vm, args, (int64_t)(0 - (uint64_t)args[1].integer), result);
}

BUILTIN(apcu_cas, "string $key, int $old, int $new: bool")
{
    return give(result, value_bool(user_cache_is_enabled(vm) &&
                                   user_cache_swap(vm, key_of(args[0].string), args[1].integer, args[2].integer)));
}

BUILTIN(apcu_clear_cache, ": bool")
{
    if (user_cache_is_enabled(vm))
        user_cache_clear(vm);
    return give(result, value_bool(true));
}

BUILTIN(apcu_enabled, ": bool")
{
    return give(result, value_bool(user_cache_is_enabled(vm)));
}

/* apcu_entry(). No lock may be held while a script runs, so the request that computes a value holds a lease on its key,
 * and others wait for that alone. The lease runs out by itself if its process dies. */

typedef struct Computation {
    const Value *args;
    Value *result;
} Computation;

/* Returns false without a lease if the cache has no room for one, or if this thread has it already. */
static bool take_lease(Vm *vm, UserKey lease)
{
    const UserEntry ours = {.integer = gettid(), .lifetime = LEASE_SECONDS};
    UserEntry theirs;

    for (int pause = 0; !user_cache_put(vm, lease, &ours, NULL, false); descriptor_pause(vm, &pause))
        if (!user_cache_get(vm, lease, &theirs, NULL, false))
            return user_cache_put(vm, lease, &ours, NULL, false);
        else if (theirs.integer == ours.integer)
            return false;
    return true;
}

static void compute(Vm *vm, void *data)
{
    const Computation *computation = data;
    const Value *args = computation->args;
    Callable callback;

    if (!apcu_read(vm, args[0].string, false, &(UserEntry){0}, computation->result) && !vm->exception &&
        argument_callable(vm, 2, &callback) && call_function(vm, &callback, 1, &args[0], computation->result))
        store(vm, args[0].string, computation->result, args[2].integer, true);
}

BUILTIN(apcu_entry, "string $key, callable $callback, int $ttl = 0: mixed")
{
    UserKey lease = {args[0].string, .is_lease = true};

    if (!user_cache_is_enabled(vm) || fetch(vm, args[0].string, result) || vm->exception)
        return true;
    bool has_lease = take_lease(vm, lease);
    bool has_returned = request_guard(vm, compute, &(Computation){args, result});
    if (has_lease)
        user_cache_remove(vm, lease);
    if (!has_returned)
        request_bail_out(vm);
    return !vm->exception;
}
