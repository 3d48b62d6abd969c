/* linkless.c: see linkless.h. */
#include "site/linkless.h"
#include "site/watchdog.h"
#include <apr_time.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct Folder {
    uint64_t key;
    int64_t seen_at;
} Folder;

typedef struct Folders {
    Folder by_key[1024];
} Folders;

VM_STATE(Folders, folders_of)
REQUEST_STATE(int64_t, request_clock)

/* A request resolves each folder once, so what it knows is as old as its first look. */
static int64_t time_of_request(Vm *vm)
{
    int64_t *time = request_clock(vm);

    return *time ? *time : (*time = monotonic_time());
}

static uint64_t key_of(const char *path, size_t length)
{
    const char *slash = memrchr(path, '/', length);

    return XXH3_64bits(path, slash ? (size_t)(slash - path) : 0);
}

static Folder *place_of(Vm *vm, uint64_t key)
{
    return &folders_of(vm)->by_key[key % COUNT_OF(folders_of(vm)->by_key)];
}

void linkless_note(Vm *vm, const char *path, size_t length)
{
    uint64_t key = key_of(path, length);

    *place_of(vm, key) = (Folder){key, time_of_request(vm)};
}

bool linkless_is_recent(Vm *vm, const char *path, size_t length)
{
    uint64_t key = key_of(path, length);
    const Folder *folder = place_of(vm, key);

    return time_of_request(vm) - folder->seen_at < APR_USEC_PER_SEC && folder->key == key;
}

void linkless_forget(Vm *vm)
{
    *folders_of(vm) = (Folders){0};
}
