/* redis.c: sessions in Redis, with phpredis's addresses, keys and lock, so that both can share a server. */
#include "lib/random/source.h"
#include "lib/redis_client/server.h"
#include "lib/session/session.h"
#include "site/gateway.h"
#include <endian.h>
#include <inttypes.h>

#define DEFAULT_PREFIX "PHPREDIS_SESSION:"
#define LOCK_SUFFIX "_LOCK"
#define IF_LOCK_IS_OURS "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end "

enum {
    DEFAULT_LIFETIME = 1440
};

SETTING(redis_locking_enabled, "redis.session.locking_enabled", "0", SETTING_ALL, NULL);
SETTING(redis_lock_expire, "redis.session.lock_expire", "0", SETTING_ALL, NULL);
SETTING(redis_lock_retries, "redis.session.lock_retries", "10", SETTING_ALL, NULL);
SETTING(redis_lock_wait_time, "redis.session.lock_wait_time", "2000", SETTING_ALL, NULL);
EXTERN_SETTING(max_execution_time);

/* Where one session is kept. Its strings last for the request. */
typedef struct Record {
    RedisServer *server;
    const String *key, *lock_key;
} Record;

typedef struct RedisStore {
    RedisServers *servers; /* NULL unless the store is open */
    Record locked;         /* its server is NULL unless a lock is held, or may be */
    const String *secret;  /* what our lock holds */
} RedisStore;

REQUEST_STATE(RedisStore, store_of)

/* Takes `string`, and returns one that lasts for the request whatever an error handler does to the session. */
static const String *lasting(Vm *vm, String *string)
{
    const String *interned = string_intern(vm, string->bytes, string->length);

    string_release(vm, string);
    return interned;
}

/* As phpredis: the first four bytes of the ID choose by weight, counting from the last server. */
static RedisServer *choose_server(RedisServers *servers, const String *id)
{
    uint32_t start = 0;
    int64_t total = 0;

    memcpy(&start, id->bytes, id->length < sizeof start ? id->length : sizeof start);
    for (size_t i = 0; i < servers->count; i++)
        total += servers->items[i].weight;
    RedisServer *server = &servers->items[servers->count - 1];
    for (int64_t left = le32toh(start) % total; left >= server->weight; server--)
        left -= server->weight;
    return server;
}

/* A visitor who chose the ID "abc_LOCK" would otherwise write over the lock of "abc". */
static bool is_usable(const String *id)
{
    size_t suffix = strlen(LOCK_SUFFIX);

    return id->length && id->length <= SESSION_LONGEST_ID &&
           (id->length < suffix || memcmp(id->bytes + id->length - suffix, LOCK_SUFFIX, suffix) != 0);
}

static bool find_record(Vm *vm, const String *id, Record *record)
{
    RedisServers *servers = store_of(vm)->servers;

    if (!servers || !is_usable(id))
        return false;
    record->server = choose_server(servers, id);
    const String *prefix = record->server->prefix ? record->server->prefix : LITERAL(DEFAULT_PREFIX);
    record->key = lasting(vm, string_concat(vm, prefix, id));
    record->lock_key = lasting(vm, string_concat(vm, record->key, LITERAL(LOCK_SUFFIX)));
    return true;
}

/* The lock */

static bool uses_locks(Vm *vm)
{
    return setting_bool(vm, &setting_redis_locking_enabled);
}

static bool holds_lock(Vm *vm, const Record *record)
{
    return store_of(vm)->locked.server && store_of(vm)->locked.key == record->key;
}

static RedisCommand unlocking(const Record *record, const String *secret)
{
    const String *script = LITERAL(IF_LOCK_IS_OURS "return redis.call('DEL', KEYS[1])");
    return (RedisCommand){.words = {LITERAL("EVAL"), script, LITERAL("1"), record->lock_key, secret}};
}

static void unlock(Vm *vm)
{
    RedisStore *store = store_of(vm);
    RedisServer *server = store->locked.server;
    RedisCommand command = unlocking(&store->locked, store->secret);

    store->locked.server = NULL;
    if (server)
        redis_call(vm, server, NULL, &command);
}

static bool make_secret(Vm *vm, RedisStore *store)
{
    uint64_t random[2];

    if (!store->secret && random_fill_securely(vm, random, sizeof random))
        store->secret = lasting(vm, string_format(vm, "phtml|%016" PRIx64 "%016" PRIx64, random[0], random[1]));
    return store->secret != NULL;
}

/* The lock counts as held while the answer is awaited, so that a fatal error meanwhile does not leave it behind. */
static bool try_lock(Vm *vm, RedisStore *store, const Record *record)
{
    int64_t seconds = setting_int(vm, &setting_redis_lock_expire);
    seconds = seconds > 0 ? seconds : setting_int(vm, &setting_max_execution_time);
    RedisCommand undo = unlocking(record, store->secret);
    RedisCommand command = {{LITERAL("SET"), record->lock_key, store->secret, LITERAL("NX"),
                             seconds > 0 ? LITERAL("EX") : NULL, lasting(vm, string_from_int(vm, seconds))},
                            &undo};
    Value reply = value_null();

    store->locked = *record;
    bool has_answer = redis_call(vm, record->server, &reply, &command);
    if (value_is_null(&reply))
        store->locked.server = NULL;
    value_release(vm, &reply);
    return has_answer;
}

/* Returns false if Redis cannot be reached. A session whose lock stays with another request is read, but not written.
 */
static bool lock(Vm *vm, const Record *record)
{
    RedisStore *store = store_of(vm);
    int64_t retries = setting_int(vm, &setting_redis_lock_retries);
    int64_t pause = setting_int(vm, &setting_redis_lock_wait_time) / 1000;

    if (!uses_locks(vm) || holds_lock(vm, record))
        return true;
    unlock(vm);
    for (int64_t attempt = 0; retries < 0 || attempt <= retries; attempt++) {
        if (attempt)
            descriptors_poll(vm, NULL, 0, pause > 0 ? pause : 1);
        if (!make_secret(vm, store) || !try_lock(vm, store, record))
            return false;
        if (holds_lock(vm, record))
            return true;
    }
    return builtin_error(vm, E_NOTICE, "Acquire of session lock was not successful");
}

/* The store */

static bool close_redis(Vm *vm)
{
    RedisServers *servers = store_of(vm)->servers;

    unlock(vm);
    for (size_t i = 0; servers && i < servers->count; i++)
        redis_hang_up(vm, &servers->items[i]);
    store_of(vm)->servers = NULL;
    return true;
}

static bool open_redis(Vm *vm, String *path, UNUSED String *name)
{
    RedisServers *servers = redis_servers_find(vm, path, &setting_session_save_path);

    close_redis(vm);
    store_of(vm)->servers = servers;
    return servers != NULL;
}

static String *read_record(Vm *vm, String *id)
{
    Record record;
    Value data;

    if (!find_record(vm, id, &record) || !lock(vm, &record) ||
        !REDIS_CALL(vm, record.server, &data, LITERAL("GET"), record.key))
        return NULL;
    return value_is_string(&data) ? data.string : string_empty();
}

static const String *lifetime(Vm *vm)
{
    int64_t seconds = setting_int(vm, &setting_session_gc_maxlifetime);

    if (seconds <= 0)
        builtin_error(vm, E_NOTICE, "session.gc_maxlifetime is <= 0, defaulting to %d seconds", DEFAULT_LIFETIME);
    return lasting(vm, string_from_int(vm, seconds <= 0          ? DEFAULT_LIFETIME
                                           : seconds > INT32_MAX ? INT32_MAX
                                                                 : seconds));
}

/* Takes the reply. */
static bool is_yes(Vm *vm, Value *reply)
{
    bool is_one = value_is_int(reply) && reply->integer == 1;

    value_release(vm, reply);
    return is_one;
}

/* The lock may have expired and passed to another request, so it is checked in the same step as the write. */
static bool write_under_lock(Vm *vm, const Record *record, const String *seconds, const String *data)
{
    const String *script = LITERAL(IF_LOCK_IS_OURS "redis.call('SETEX', KEYS[2], ARGV[2], ARGV[3]) return 1");
    Value reply;

    if (!holds_lock(vm, record) || !REDIS_CALL(vm, record->server, &reply, LITERAL("EVAL"), script, LITERAL("2"),
                                               record->lock_key, record->key, store_of(vm)->secret, seconds, data))
        return false;
    if (is_yes(vm, &reply))
        return true;
    builtin_warning(vm, "Failed to refresh session lock");
    return false;
}

static bool write_record(Vm *vm, String *id, String *data)
{
    const String *seconds = lifetime(vm);
    Record record;

    if (!find_record(vm, id, &record))
        return false;
    return uses_locks(vm) ? write_under_lock(vm, &record, seconds, data)
                          : REDIS_CALL(vm, record.server, NULL, LITERAL("SETEX"), record.key, seconds, data);
}

static bool touch_record(Vm *vm, String *id, UNUSED String *data)
{
    const String *seconds = lifetime(vm);
    Record record;

    return find_record(vm, id, &record) && REDIS_CALL(vm, record.server, NULL, LITERAL("EXPIRE"), record.key, seconds);
}

static bool destroy_record(Vm *vm, String *id)
{
    Record record;

    return find_record(vm, id, &record) && REDIS_CALL(vm, record.server, NULL, LITERAL("DEL"), record.key);
}

/* Redis expires them itself. */
static int64_t collect_nothing(UNUSED Vm *vm, UNUSED int64_t seconds)
{
    return 0;
}

/* While Redis is down a visitor's ID must not be replaced, or the login would be gone once it is back. */
static bool has_record(Vm *vm, String *id, bool otherwise)
{
    Record record;
    Value reply;

    if (!find_record(vm, id, &record))
        return false;
    return REDIS_CALL(vm, record.server, &reply, LITERAL("EXISTS"), record.key) ? is_yes(vm, &reply) : otherwise;
}

const SessionStore session_redis = {
    .name = "redis",
    .open = open_redis,
    .close = close_redis,
    .read = read_record,
    .write = write_record,
    .touch = touch_record,
    .destroy = destroy_record,
    .collect = collect_nothing,
    .create_id = session_random_id,
    .knows = has_record,
};
