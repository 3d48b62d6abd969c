/* opcache.c: the functions by which applications manage PHP's opcode cache, on this engine's.
 *
 * Each request checks its files' status for changes, so invalidating matters only where that does not tell, as on NFS,
 * or under phtml.revalidate_seconds. It has the calling site read its files again, and leaves the neighbours alone. */
#include "cache/cache.h"
#include "cache/units.h"
#include "lib/builtin.h"
#include "site/gateway.h"
#include "vm/include.h"
#include "vm/include_path.h"
#include <errno.h>

BUILTIN(opcache_invalidate, "string $filename, bool $force = false: bool")
{
    const String *path = args[0].string;

    gateway_forget_paths(vm);
    return give(result, value_bool(!string_has_nul(path) && include_invalidate(vm, path->bytes)));
}

BUILTIN(opcache_reset, ": bool")
{
    gateway_forget_paths(vm);
    units_forget_site(vm);
    return give(result, value_bool(true));
}

BUILTIN(opcache_compile_file, "string $filename: bool")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (include_compile(vm, args[0].string->bytes))
        return give(result, value_bool(true));
    return !vm->exception &&
           builtin_error_about(vm, E_WARNING, args[0].string->bytes, "Failed to open stream: %s", strerror(errno)) &&
           give(result, value_bool(false));
}

static Value describe_memory(Vm *vm, PhtmlCacheStatus status)
{
    Array *memory = array_new_hash(vm, 0);

    array_set_text(vm, &memory, "used_memory", value_int((int64_t)status.bytes_used));
    array_set_text(vm, &memory, "free_memory", value_int((int64_t)(status.bytes_total - status.bytes_used)));
    return value_array(memory);
}

static Value describe_use(Vm *vm, PhtmlCacheStatus status)
{
    Array *statistics = array_new_hash(vm, 0);
    uint64_t loads = status.hits + status.compiles;

    array_set_text(vm, &statistics, "hits", value_int((int64_t)status.hits));
    array_set_text(vm, &statistics, "misses", value_int((int64_t)status.compiles));
    array_set_text(vm, &statistics, "opcache_hit_rate",
                   value_float(loads ? 100.0 * (double)status.hits / (double)loads : 0));
    return value_array(statistics);
}

/* Only this request's own, since the cache also holds the neighbours'. */
static Value describe_scripts(Vm *vm)
{
    Array *scripts = array_new_hash(vm, 0);

    ARRAY_FOREACH (included_files(vm), file) {
        Array *script = array_new_hash(vm, 0);
        array_set_text(vm, &script, "full_path", array_key_value(file.key));
        array_set(vm, &scripts, file.key, value_array(script));
    }
    return value_array(scripts);
}

BUILTIN(opcache_get_status, "bool $include_scripts = true: array|false")
{
    units_report_hits(vm);
    PhtmlCacheStatus status = cache_status(vm->engine);

    if (!status.bytes_total)
        return give(result, value_bool(false));
    Array *report = array_new_hash(vm, 0);
    array_set_text(vm, &report, "opcache_enabled", value_bool(true));
    array_set_text(vm, &report, "cache_full", value_bool(status.bytes_used >= status.bytes_total));
    array_set_text(vm, &report, "memory_usage", describe_memory(vm, status));
    array_set_text(vm, &report, "opcache_statistics", describe_use(vm, status));
    if (value_is_true(&args[0]))
        array_set_text(vm, &report, "scripts", describe_scripts(vm));
    return give(result, value_array(report));
}
