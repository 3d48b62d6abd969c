/* stat_cache.c: the last answers of stat() and lstat(). */
#include "request/streams/wrapper.h"

typedef struct Answer {
    String *path; /* or NULL */
    struct stat status;
} Answer;

typedef struct StatCache {
    Answer of_target, of_link;
} StatCache;

REQUEST_STATE(StatCache, stat_cache)

static void answer_forget(Vm *vm, Answer *answer)
{
    if (answer->path)
        string_release(vm, answer->path);
    answer->path = NULL;
}

static void answer_keep(Vm *vm, Answer *answer, const String *path, const struct stat *status)
{
    answer_forget(vm, answer);
    *answer = (Answer){string_retain(path), *status};
}

bool stat_cache_find(Vm *vm, const Errand *errand, const String *path, uint32_t options, struct stat *status)
{
    StatCache *cache = stat_cache(vm);
    const Answer *answer = options & STAT_LINK ? &cache->of_link : &cache->of_target;
    if (answer->path && string_equals(answer->path, path)) {
        *status = answer->status;
        return true;
    }
    *status = (struct stat){0};
    if (!errand->wrapper->stat || !errand->wrapper->stat(vm, errand, options | STAT_UNCACHED, status))
        return false;
    if (options & STAT_LINK)
        answer_keep(vm, &cache->of_link, path, status);
    if (!(options & STAT_LINK) || !S_ISLNK(status->st_mode))
        answer_keep(vm, &cache->of_target, path, status);
    return true;
}

void stat_cache_forget(Vm *vm)
{
    StatCache *cache = stat_cache(vm);
    vm->io_count++;
    answer_forget(vm, &cache->of_target);
    answer_forget(vm, &cache->of_link);
}
