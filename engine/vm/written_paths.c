/* written_paths.c: see written_paths.h. */
#include "vm/written_paths.h"
#include "cache/generation.h"
#include "site/gateway.h"
#include "site/linkless.h"
#include "site/settings.h"
#include "site/watchdog.h"
#include <apr_time.h>

#define TICKS_A_SECOND 10

SETTING(phtml_revalidate_seconds, "phtml.revalidate_seconds", "0", SETTING_ALL, NULL);

const IndexedFile *written_path_guess(Vm *vm, const char *path, const CompileOptions *options)
{
    Path plain;

    if (path[0] != '/' || !generation_of(vm) || !gateway_absolute_path(vm, path, &plain))
        return NULL;
    return units_find_path(vm, plain.text, plain.length, options);
}

/* The folders above the file get no look. If the file has one name and is the very one that was indexed, a new link
 * among them can only be a way to where the same folder has moved. */
const Unit *written_path_check(Vm *vm, const char *path, const IndexedFile *guess, const struct stat *status)
{
    struct stat own;

    if (!linkless_is_recent(vm, guess->path->bytes, guess->path->length) || (!status && lstat(path, &own) != 0))
        return NULL;
    status = status ? status : &own;
    return status->st_nlink == 1 ? units_take(vm, guess, status) : NULL;
}

/* A check is a tag for the path and its guess, above the time. Two that share a place only cost each other a stat. */

static uint32_t tag_of(const String *path, const IndexedFile *guess)
{
    return string_hash(path) + hash_integer((intptr_t)guess);
}

static _Atomic uint64_t *check_of(Vm *vm, uint32_t tag)
{
    return &generation_of(vm)->index->file_checks[tag % FILE_CHECK_COUNT];
}

static uint32_t ticks_now(void)
{
    return (uint32_t)(monotonic_time() / (APR_USEC_PER_SEC / TICKS_A_SECOND));
}

bool written_path_is_trusted(Vm *vm, const String *path, const IndexedFile *guess)
{
    int64_t seconds = setting_int(vm, &setting_phtml_revalidate_seconds);
    if (seconds <= 0)
        return false;
    uint32_t tag = tag_of(path, guess);
    uint64_t check = atomic_load_explicit(check_of(vm, tag), memory_order_relaxed);
    return check >> 32 == tag && (ticks_now() - (uint32_t)check) / TICKS_A_SECOND < seconds;
}

void written_path_note_right(Vm *vm, const String *path, const IndexedFile *guess)
{
    if (setting_int(vm, &setting_phtml_revalidate_seconds) <= 0)
        return;
    uint32_t tag = tag_of(path, guess);
    atomic_store_explicit(check_of(vm, tag), (uint64_t)tag << 32 | ticks_now(), memory_order_relaxed);
}
