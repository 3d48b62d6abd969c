/* host.c: SQLite's allocator and file system. */
#include "lib/sqlite_client/host.h"
#include "lib/sqlite_client/system_calls.h"
#include "site/deadline.h"
#include "site/engine.h"
#include "site/paths.h"
#include "value/cleanups.h"
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Page caches need this much, however low memory_limit is. */
#define LEAST_ALLOWANCE (32 << 20)

#define STACK_FOR_A_LEVEL 1024
#define LEAST_DEPTH 50 /* which fits in the margin of the stack */

REQUEST_STATE(SqliteHost, host_state)

/* The library's allocator takes no context. This is NULL outside a SQLITE_CALL. */
static _Thread_local SqliteHost *calling_host;

/* Memory */

/* SQLite has no limit on how deep views and common table expressions nest, but it allocates at each level. */
static bool has_room(int64_t growth)
{
    if (!calling_host)
        return true;
    if (stack_is_exhausted(calling_host->vm->stack.machine_limit))
        return false;
    int64_t wanted = calling_host->memory_used + growth;
    return wanted <= LEAST_ALLOWANCE || (size_t)wanted <= calling_host->vm->heap.limit;
}

static void count_memory(int64_t change)
{
    if (calling_host)
        calling_host->memory_used += change;
}

static int block_size(void *block)
{
    return (int)malloc_usable_size(block);
}

static void *resize_block(void *block, int size)
{
    int old_size = block_size(block);
    void *resized = has_room((int64_t)size - old_size) ? realloc(block, size) : NULL;

    if (resized)
        count_memory((int64_t)block_size(resized) - old_size);
    return resized;
}

static void *allocate_block(int size)
{
    return resize_block(NULL, size);
}

static void free_block(void *block)
{
    count_memory(-block_size(block));
    free(block);
}

static int round_size(int size)
{
    return (size + 7) & ~7;
}

static int start_allocator(UNUSED void *context)
{
    return SQLITE_OK;
}

/* SQLite refuses these settings if another module of the server has started it first. */
static void start_library(void)
{
    static const sqlite3_mem_methods allocator = {allocate_block, free_block,      resize_block, block_size,
                                                  round_size,     start_allocator, NULL,         NULL};

    sqlite3_config(SQLITE_CONFIG_MALLOC, &allocator);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* its lock would be taken for every block, by all threads */
    sqlite3_initialize();
    sqlite_guard_system_calls(sqlite3_vfs_find(NULL));
}

/* Calls */

/* Compiling recurses through an expression, which may be only as deep as the rest of the stack allows. */
static void fit_limits_to_stack(const Vm *vm, sqlite3 *handle)
{
    intptr_t room = (intptr_t)((uintptr_t)__builtin_frame_address(0) - vm->stack.machine_limit);
    intptr_t depth = LEAST_DEPTH + (room > 0 ? room / STACK_FOR_A_LEVEL : 0);
    int limit = depth < INT_MAX ? (int)depth : INT_MAX; /* SQLite caps it at its own */

    sqlite3_limit(handle, SQLITE_LIMIT_EXPR_DEPTH, limit);
    sqlite3_limit(handle, SQLITE_LIMIT_COMPOUND_SELECT, limit);
}

SqliteCall sqlite_enter(SqliteHost *host, sqlite3 *handle)
{
    SqliteCall call = {host, calling_host, host->running};

    if (handle)
        fit_limits_to_stack(host->vm, handle);
    calling_host = host;
    host->running = handle;
    host->vm->fiber_switch_blocks++;
    return call;
}

void sqlite_leave(const SqliteCall *call)
{
    calling_host = call->outer_host;
    call->host->running = call->outer_handle;
    call->host->vm->fiber_switch_blocks--;
}

void sqlite_check_fatal_error(SqliteHost *host)
{
    if (host->has_fatal_error) {
        host->has_fatal_error = false;
        request_bail_out(host->vm);
    }
    if (host->has_overslept) {
        host->has_overslept = false;
        deadline_check(host->vm);
    }
    vm_check_time(host->vm);
}

bool sqlite_guard(SqliteHost *host, void (*step)(Vm *vm, void *data), void *data)
{
    if (calling_host != host || host->has_fatal_error)
        return false;
    host->has_fatal_error = !request_guard(host->vm, step, data);
    return !host->has_fatal_error;
}

/* Files */

typedef struct PathQuestion {
    const char *name;
    Path absolute;
    bool is_admitted;
} PathQuestion;

static void ask_gateway(Vm *vm, void *data)
{
    PathQuestion *question = data;

    question->is_admitted = gateway_absolute_path(vm, question->name, &question->absolute) &&
                            gateway_allows_quietly(vm, question->absolute.text);
}

/* SQLite has resolved the path, and will follow no link in it. So its text decides. */
static void ask_about_real_path(Vm *vm, void *data)
{
    PathQuestion *question = data;

    question->is_admitted = !gateway_is_confined(vm) || (*question->name == '/' && !strstr(question->name, "/../") &&
                                                         confinement_admits(vm, question->name));
}

/* When the pool is cleared there is no gateway to ask, and closing touches only files that were admitted. */
static bool admits_file(SqliteHost *host, const char *path)
{
    PathQuestion question = {.name = path};

    return calling_host != host || host->has_fatal_error ||
           (sqlite_guard(host, ask_about_real_path, &question) && question.is_admitted);
}

static void ask_about_database(Vm *vm, void *data)
{
    PathQuestion *question = data;

    if (!gateway_is_confined(vm))
        question->is_admitted = true;
    else if (question->name && strncasecmp(question->name, "file:", strlen("file:")) != 0)
        question->is_admitted = !sqlite_name_is_file(question->name) || gateway_allows_quietly(vm, question->name);
}

bool sqlite_admits(SqliteHost *host, const char *name)
{
    PathQuestion question = {.name = name};

    return sqlite_guard(host, ask_about_database, &question) && question.is_admitted;
}

static SqliteHost *host_of(sqlite3_vfs *file_system)
{
    return CONTAINER_OF(file_system, SqliteHost, file_system);
}

static int find_full_path(sqlite3_vfs *file_system, const char *name, int size, char *full)
{
    SqliteHost *host = host_of(file_system);
    PathQuestion question = {.name = name};

    if (!sqlite_guard(host, ask_gateway, &question) || !question.is_admitted)
        return SQLITE_CANTOPEN;
    return host->standard_file_system->xFullPathname(host->standard_file_system, question.absolute.text, size, full);
}

static void apply_umask(Vm *vm, void *path)
{
    if (gateway_has_own_umask(vm))
        gateway_change_mode(vm, path, 0644 & ~gateway_umask(vm));
}

/* SQLite opens the file itself: closing any other descriptor of it would drop the locks of all threads. */
static int open_file(sqlite3_vfs *file_system, const char *path, sqlite3_file *file, int flags, int *final_flags)
{
    SqliteHost *host = host_of(file_system);
    struct stat status;
    bool exists = path && stat(path, &status) == 0;

    file->pMethods = NULL;
    if (!path)
        return sqlite_open_temporary(host->standard_file_system, file, flags, final_flags);
    if (!admits_file(host, path) || (exists && !S_ISREG(status.st_mode)))
        return SQLITE_CANTOPEN;
    int outcome = host->standard_file_system->xOpen(host->standard_file_system, path, file, flags, final_flags);
    if (outcome == SQLITE_OK && !exists && (flags & SQLITE_OPEN_MAIN_DB))
        sqlite_guard(host, apply_umask, (void *)path);
    return outcome;
}

static int delete_file(sqlite3_vfs *file_system, const char *path, int syncs_directory)
{
    SqliteHost *host = host_of(file_system);

    if (!admits_file(host, path))
        return SQLITE_IOERR_DELETE;
    return host->standard_file_system->xDelete(host->standard_file_system, path, syncs_directory);
}

/* Every wait for a lock sleeps here, whether a method or a pragma set its length. */
static int sleep_within_time(sqlite3_vfs *file_system, int microseconds)
{
    SqliteHost *host = host_of(file_system);
    int wanted = microseconds / 1000, allowed = host->running ? deadline_clamp(host->vm, wanted) : wanted;

    if (allowed < wanted) {
        host->has_overslept = true;
        sqlite3_busy_timeout(host->running, 0);
        microseconds = allowed * 1000;
    }
    return host->standard_file_system->xSleep(host->standard_file_system, microseconds);
}

static apr_status_t unregister_file_system(void *file_system)
{
    sqlite3_vfs_unregister(file_system);
    return APR_SUCCESS;
}

SqliteHost *sqlite_host(Vm *vm)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    SqliteHost *host = host_state(vm);
    uint64_t secret[2]; /* so that no other request can name this file system in a URI */

    if (host->vm)
        return host;
    pthread_once(&once, start_library);
    sqlite3_randomness(sizeof secret, secret);
    snprintf(host->name, sizeof host->name, "%016lx%016lx", secret[0], secret[1]);
    host->vm = vm;
    host->standard_file_system = sqlite3_vfs_find(NULL);
    host->file_system = *host->standard_file_system;
    host->file_system.zName = host->name;
    host->file_system.xFullPathname = find_full_path;
    host->file_system.xOpen = open_file;
    host->file_system.xDelete = delete_file;
    host->file_system.xSleep = sleep_within_time;
    sqlite3_vfs_register(&host->file_system, false);
    cleanup_add(vm, &host->file_system, unregister_file_system);
    return host;
}
