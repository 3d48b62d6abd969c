/* user_cache.h: the keys and values that scripts keep in shared memory, behind apcu_store() and its kin.
 *
 * Each site (see site_identity()) has its own, within apc.shm_size. One that is full loses its expired entries, and
 * then those that were used longest ago. Each function is atomic, and none holds a lock once it has returned or run
 * into a fatal error. None runs PHP code. They need user_cache_is_enabled(). */
#pragma once
#include "site/engine.h"
#include "value/string.h"

typedef struct UserKey {
    const String *text;
    bool is_lease; /* it says that a request is computing the entry with this text. Scripts never see one */
} UserKey;

typedef enum __attribute__((packed)) UserType {
    USER_INT,
    USER_STRING,
    USER_SERIALIZED
} UserType;

/* All of an entry but its text. Times are seconds since 1970. */
typedef struct UserEntry {
    int64_t integer; /* for USER_INT */
    uint32_t hits, created, modified, accessed;
    int32_t lifetime; /* 0 is for ever */
    uint32_t key_length, value_length;
    UserType type;
} UserEntry;

typedef struct UserStatistics {
    uint64_t hits, misses, inserts, evictions, entries, buckets, bytes_used, quota;
    uint32_t start_time;
} UserStatistics;

/* Maps the memory, of which nothing is touched until a script uses it. Returns false with a reason in `*error`. */
bool user_cache_start(Engine *engine, const char **error);

bool user_cache_is_enabled(Vm *vm);

/* Reads the type, the lifetime and the integer from `entry`. `value` is NULL for USER_INT. Returns false if the key is
 * there and `replaces` is not set, or if the entry cannot fit; in that case the key's old value is gone too. */
bool user_cache_put(Vm *vm, UserKey key, const UserEntry *entry, const String *value, bool replaces);

/* `value`, unless it is NULL, gets the owned text, or NULL for USER_INT. `counts` makes it a hit or a miss. */
bool user_cache_get(Vm *vm, UserKey key, UserEntry *entry, String **value, bool counts);

/* Adds to an integer, which starts as 0 with that lifetime if there is no entry. It wraps around. */
bool user_cache_increase(Vm *vm, UserKey key, int64_t step, int32_t lifetime, int64_t *sum);

/* Stores `new` if the entry is the integer `old`. */
bool user_cache_swap(Vm *vm, UserKey key, int64_t old, int64_t new);

bool user_cache_remove(Vm *vm, UserKey key);
void user_cache_clear(Vm *vm);

/* Returns an owned list of the keys, the most recently used first. */
Array *user_cache_keys(Vm *vm);

UserStatistics user_cache_statistics(Vm *vm);

/* The shared memory that an entry takes. */
size_t user_entry_size(const UserEntry *entry);
