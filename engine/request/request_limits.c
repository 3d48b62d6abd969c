#include "request/request_limits.h"
#include "request/buffering.h"
#include "request/errors.h"
#include "request/request.h"
#include "request/vms.h"
#include "site/configuration.h"
#include "site/deadline.h"
#include "site/library_memory.h"
#include "site/quantity.h"
#include <inttypes.h>
#include <stdio.h>

#define INITIAL_MEMORY_LIMIT ((size_t)128 << 20)
#define SMALLEST_MEMORY_LIMIT ((size_t)2 << 20)
#define UNLIMITED (SIZE_MAX / 2)
/* A fatal error frees nothing, so reporting it and the shutdown functions get this much beyond the limit. */
#define GRACE_BYTES ((size_t)2 << 20)

typedef struct Limits {
    size_t stated_memory; /* the limit without any grace, once it has been passed */
    bool is_reporting;
} Limits;

REQUEST_STATE(Limits, limits_state)

static SettingChange change_memory_limit, change_time_limit;

SETTING(memory_limit, "memory_limit", "128M", SETTING_ALL, change_memory_limit);
SETTING(max_memory_limit, "max_memory_limit", "-1", SETTING_SYSTEM, NULL);
SETTING(max_execution_time, "max_execution_time", "30", SETTING_ALL, change_time_limit);
SETTING(hard_timeout, "hard_timeout", "2", SETTING_SYSTEM, NULL);

static bool change_memory_limit(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    int64_t bytes = quantity_parse(value->bytes, value->length, NULL);
    int64_t most = setting_int(vm, &setting_max_memory_limit);
    size_t in_use = vm->heap.used > SMALLEST_MEMORY_LIMIT ? vm->heap.used : SMALLEST_MEMORY_LIMIT;

    setting_check_quantity(vm, &setting_memory_limit, value);
    if (most >= 0 && (bytes < 0 || bytes > most)) {
        if (bytes >= 0)
            raise_warning(vm,
                          "Failed to set memory_limit to %" PRId64 " bytes. Setting to max_memory_limit instead "
                          "(currently: %" PRId64 " bytes)",
                          bytes, most);
        bytes = most;
    }
    if (bytes >= 0 && (size_t)bytes < in_use) {
        raise_warning(vm, "Failed to set memory limit to %" PRId64 " bytes (Current memory usage is %zu bytes)", bytes,
                      in_use);
        return false;
    }
    vm->heap.limit = bytes < 0 ? UNLIMITED : (size_t)bytes;
    limits_state(vm)->stated_memory = 0;
    return true;
}

static NORETURN void report_exhaustion(Heap *heap, size_t size)
{
    Vm *vm = CONTAINER_OF(heap, Vm, heap);
    Limits *limits = limits_state(vm);
    char message[128];

    library_memory_forgive(vm);
    if (limits->is_reporting) {
        limits->is_reporting = false;
        request_bail_out(vm);
    }
    if (!limits->stated_memory)
        limits->stated_memory = heap->limit;
    if (heap->limit == UNLIMITED)
        snprintf(message, sizeof message, "Out of memory (allocated %zu bytes) (tried to allocate %zu bytes)",
                 heap->used, size);
    else
        snprintf(message, sizeof message, "Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)",
                 limits->stated_memory, size);
    if (heap->limit != UNLIMITED)
        heap->limit += GRACE_BYTES;

    limits->is_reporting = true;
    buffers_abandon(vm);
    errors_report_fatal(vm, E_ERROR, vm_location(vm), string_from_text(vm, message), false);
    limits->is_reporting = false;
    request_bail_out(vm);
}

void limits_start_heap(Vm *vm)
{
    heap_start(&vm->heap, vm->pool, INITIAL_MEMORY_LIMIT, report_exhaustion);
    vm->heap.expected = vm_largest_peak(vm);
}

static bool change_time_limit(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (vm->stack.frame)
        deadline_set(vm, quantity_parse(value->bytes, value->length, NULL));
    return true;
}

void limits_start(Vm *vm)
{
    int64_t most = setting_int(vm, &setting_max_memory_limit);

    if (most >= 0 && vm->heap.limit > (size_t)most)
        vm->heap.limit = (size_t)most;
    deadline_set(vm, setting_int(vm, &setting_max_execution_time));
}

void fatal_timeout(Vm *vm)
{
    int64_t seconds = setting_int(vm, &setting_max_execution_time), grace = setting_int(vm, &setting_hard_timeout);

    vm->request->connection |= CONNECTION_TIMEOUT;
    deadline_set(vm, grace > 0 ? grace : seconds);
    fatal_error(vm, "Maximum execution time of %" PRId64 " second%s exceeded", seconds, seconds == 1 ? "" : "s");
}
