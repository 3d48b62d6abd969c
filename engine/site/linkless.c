/* linkless.c: see linkless.h. */
#include "site/linkless.h"
#include "site/watchdog.h"
#include <apr_time.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    SET_COUNT = 256,
    SET_SIZE = 4,
};

typedef struct Folder {
    uint64_t key;
    int64_t seen_at;
} Folder;

/* Two folders that had to share one place would each be resolved in every request. */
typedef struct Folders {
    Folder sets[SET_COUNT][SET_SIZE];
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

/* Returns the place that has the key, or else the one that has been unused for longest. */
static Folder *place_of(Vm *vm, uint64_t key)
{
    Folder *set = folders_of(vm)->sets[key % SET_COUNT], *oldest = set;

    for (Folder *folder = set; folder < set + SET_SIZE; folder++) {
        if (folder->key == key)
            return folder;
        oldest = folder->seen_at < oldest->seen_at ? folder : oldest;
    }
    return oldest;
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
