#include "request/request.h"
#include "cache/cache.h"
#include "request/buffering.h"
#include "request/client.h"
#include "request/errors.h"
#include "request/headers.h"
#include "request/observer.h"
#include "request/request_limits.h"
#include "request/shutdown.h"
#include "site/configuration.h"
#include "site/deadline.h"
#include "site/library_memory.h"
#include "site/site.h"
#include "site/user_ini.h"
#include "value/php5.h"
#include "vm/variables.h"
#include <apr_strings.h>
#include <stdlib.h>

#define FIRST_STACK_SEGMENT_SIZE ((size_t)16 * 1024)
#define DEFAULT_PRECISION 14

/* The settings that the Vm mirrors. */

static bool parse_precision(const String *value, int32_t *precision)
{
    long digits = strtol(value->bytes, NULL, 10);

    if (digits < -1)
        return false;
    *precision = digits > INT32_MAX ? INT32_MAX : (int32_t)digits;
    return true;
}

static bool change_precision(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return parse_precision(value, &vm->precision);
}

static bool change_serialize_precision(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return parse_precision(value, &vm->serialize_precision);
}

static bool change_assertions(Vm *vm, const String *value, bool at_run_time)
{
    long level = strtol(value->bytes, NULL, 10);

    if (at_run_time && (level < 0) != (vm->assertions < 0)) {
        raise_warning(vm, "zend.assertions may be completely enabled or disabled only in php.ini");
        return false;
    }
    vm->assertions = (level > 0) - (level < 0);
    return true;
}

SETTING(precision, "precision", "14", SETTING_ALL, change_precision);
SETTING(serialize_precision, "serialize_precision", "-1", SETTING_ALL, change_serialize_precision);
SETTING(assertions, "zend.assertions", "1", SETTING_ALL, change_assertions);

/* Fatal errors */

bool request_guard(Vm *vm, void (*step)(Vm *vm, void *data), void *data)
{
    jmp_buf exit, *outer = vm->request->fatal_exit;

    vm->request->fatal_exit = &exit;
    if (setjmp(exit)) {
        vm->request->fatal_exit = outer;
        return false;
    }
    step(vm, data);
    vm->request->fatal_exit = outer;
    return true;
}

void request_bail_out(Vm *vm)
{
    longjmp(*vm->request->fatal_exit, 1);
}

/* The objects that a fatal error interrupted are in no state to be destructed, but those made after it are. */
static void recover(Vm *vm)
{
    vm->exception = NULL;
    vm->fiber_switch_blocks = 0;
    vm->stack = (CallStack){.machine_limit = stack_thread_limit()};
    call_stack_start(vm, FIRST_STACK_SEGMENT_SIZE);
    for (uint32_t handle = 0; handle < vm->store.count; handle++) {
        Object *object = vm->store.objects[handle];
        if (object && !((uintptr_t)object & 1))
            object->flags |= OBJECT_DESTRUCTED;
    }
    vm->destructors_disabled = false;
}

static void run_stage(Vm *vm, void *stage)
{
    if (vm->request->needs_recovery) {
        vm->request->needs_recovery = false;
        recover(vm);
    }
    ((EndStep *)stage)(vm);
    if (vm->exception)
        errors_settle_exception(vm);
}

bool request_run_stage(Vm *vm, void (*stage)(Vm *vm))
{
    Vm *outer = library_memory_bill(vm);

    vm->request->needs_recovery = !request_guard(vm, run_stage, stage);
    library_memory_bill(outer);
    return !vm->request->needs_recovery;
}

/* The beginning */

static void start_stack(Vm *vm)
{
    vm->stack.machine_limit = stack_thread_limit();
    call_stack_start(vm, FIRST_STACK_SEGMENT_SIZE);
}

static void apply_settings(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    settings_begin(vm, input->settings);
    if (input->document_root)
        user_ini_apply(vm, input->document_root, input->script, input->start_time);
    if (vm_is_php5(vm) && !setting_value(vm, &setting_error_reporting)->text)
        vm->error_reporting = errors_default_levels(vm);
}

void request_begin(Vm *vm, Request *request, const PhtmlRequest *input)
{
    *request = (Request){.input = input};
    vm->request = request;
    vm->error_reporting = E_ALL;
    vm->precision = DEFAULT_PRECISION;
    vm->serialize_precision = -1;
    vm->assertions = 1;
    limits_start_heap(vm);
    request->has_begun = request_run_stage(vm, start_stack) && request_run_stage(vm, apply_settings) &&
                         request_run_stage(vm, cache_begin_request);
}

const char *request_first_directory(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    if (input->working_directory)
        return input->working_directory;
    const char *slash = input->script ? strrchr(input->script, '/') : NULL;
    return slash && slash > input->script ? apr_pstrmemdup(vm->pool, input->script, (size_t)(slash - input->script))
                                          : "/";
}

const char *request_script_path(Vm *vm)
{
    return vm->request->input->source ? NULL : vm->request->input->script;
}

const char *request_site_name(Vm *vm)
{
    return vm->request->input->site;
}

/* The end */

static void destruct_objects(Vm *vm)
{
    if (vm->store.count == 0)
        return;
    variables_release_global_objects(vm);
    if (errors_settle_exception(vm))
        objects_destruct_all(vm);
}

PhtmlOutcome request_end(Vm *vm)
{
    Request *request = vm->request;

    request->is_ending = true;
    request_run_stage(vm, shutdown_call_functions);
    request_run_stage(vm, destruct_objects);
    if (!request_run_stage(vm, buffers_end_all))
        buffers_abandon(vm);
    for (EndStep *step; (step = shutdown_next_step(vm));)
        request_run_stage(vm, step);
    /* The script's callback gets one try, so the second call cannot fail for its sake. */
    if (!request_run_stage(vm, headers_send))
        request_run_stage(vm, headers_send);
    request_run_stage(vm, resources_close_all);
    deadline_set(vm, 0);
    observer_stop(vm);

    PhtmlOutcome outcome = {.exit_status = request->exit_status, .peak_memory = vm->heap.peak};
    inline_caches_clear(vm, false);
    cache_end_request(vm);
    Vm *outer = library_memory_bill(NULL);
    apr_pool_clear(vm->pool);
    library_memory_bill(outer);
    client_finish(vm, request);

    apr_pool_t *pool = vm->pool;
    memset(vm, 0, offsetof(Vm, engine));
    vm->pool = pool;
    return outcome;
}
