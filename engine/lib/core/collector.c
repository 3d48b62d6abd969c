/* collector.c: the gc_ functions, and the settings that put the collector and the heap under stress in tests. */
#include "value/collector.h"
#include "lib/builtin.h"

static bool is_on(Vm *vm, const String *value)
{
    Value text = value_string(value);
    return string_is_ignoring_case(value, "on") || string_is_ignoring_case(value, "yes") ||
           string_is_ignoring_case(value, "true") || value_to_int(vm, &text) != 0;
}

static bool change_enable_gc(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    collector_status(vm)->is_disabled = !is_on(vm, value);
    return true;
}

static bool change_stress_collect(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    collector_status(vm)->is_stressed = is_on(vm, value);
    return true;
}

static bool change_stress_fail_allocation(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    Value text = value_string(value);
    vm->heap.allocations_until_failure = value_to_int(vm, &text);
    return true;
}

SETTING(enable_gc, "zend.enable_gc", "1", SETTING_ALL, change_enable_gc);
SETTING(stress_collect, "phtml.stress_collect", "0", SETTING_SYSTEM, change_stress_collect);
SETTING(stress_fail_allocation, "phtml.stress_fail_allocation", "0", SETTING_SYSTEM, change_stress_fail_allocation);

BUILTIN(gc_mem_caches, ": int")
{
    return give(result, value_int((int64_t)heap_reclaim_if_due(&vm->heap)));
}

BUILTIN(gc_collect_cycles, ": int")
{
    return give(result, value_int(collector_run(vm)));
}

BUILTIN(gc_enabled, ": bool")
{
    return give(result, value_bool(!collector_status(vm)->is_disabled));
}

BUILTIN(gc_enable, ": void")
{
    setting_change(vm, &setting_enable_gc, string_of_byte('1'));
    return true;
}

BUILTIN(gc_disable, ": void")
{
    setting_change(vm, &setting_enable_gc, string_of_byte('0'));
    return true;
}

static Value seconds(int64_t nanoseconds)
{
    return value_float((double)nanoseconds / 1e9);
}

BUILTIN(gc_status, ": array")
{
    const CollectorStatus *status = collector_status(vm);
    Array *report = array_new_hash(vm, 12);
    array_set_text(vm, &report, "running", value_bool(status->is_running));
    array_set_text(vm, &report, "protected", value_bool(false));
    array_set_text(vm, &report, "full", value_bool(status->suspect_count == COUNTED_ROOT_MASK >> COUNTED_ROOT_SHIFT));
    array_set_text(vm, &report, "runs", value_int(status->runs));
    array_set_text(vm, &report, "collected", value_int(status->collected));
    array_set_text(vm, &report, "threshold", value_int(status->threshold));
    array_set_text(vm, &report, "buffer_size", value_int(status->capacity));
    array_set_text(vm, &report, "roots", value_int(status->suspect_count));
    array_set_text(vm, &report, "application_time", seconds(collector_clock() - status->started_at));
    array_set_text(vm, &report, "collector_time", seconds(status->collector_time));
    array_set_text(vm, &report, "destructor_time", seconds(status->destructor_time));
    array_set_text(vm, &report, "free_time", seconds(status->free_time));
    return give(result, value_array(report));
}
