/* observer.c: a script can be observed inside a library's callback, so nothing here uses the request's heap. */
#include "request/observer.h"
#include "request/request.h"
#include "site/watchdog.h"
#include "value/frame_location.h"
#include "vm/call.h"

enum {
    MOST_CALLS = 64
};

static PhtmlCall describe_call(Vm *vm, const Frame *frame)
{
    const Function *function = frame->function;
    PhtmlCall call = {0};

    if (!(function->flags & FUNCTION_SCRIPT) && function->name) {
        call.class_name = function->scope ? function->scope->name.text->bytes : NULL;
        call.function = function->flags & FUNCTION_ANONYMOUS ? "{closure}" : function->name->bytes;
    }
    if (!(function->flags & FUNCTION_BUILTIN)) {
        Location location = frame_location(vm, frame);
        call.file = location.path->bytes;
        call.line = location.line;
    }
    return call;
}

static NOINLINE void report_slowness(Vm *vm, const Frame *frame)
{
    const PhtmlRequest *input = vm->request->input;
    PhtmlCall calls[MOST_CALLS];
    size_t count = 0;

    for (; frame && count < MOST_CALLS; frame = frame->caller)
        if (!(frame->function->flags & FUNCTION_INITIALIZER))
            calls[count++] = describe_call(vm, frame);
    vm->request->slow_time = 0;
    input->host->note_slowness(input->context, calls, count);
}

static bool has_become_slow(const Request *request)
{
    return request->slow_time && monotonic_time() >= request->slow_time;
}

static void await_next_observation(Vm *vm)
{
    const Request *request = vm->request;

    watchdog_observe_at(vm, request->slow_time ?: request->input->is_watched ? OBSERVE_ON_DEMAND : 0);
}

void request_observe(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    Location location = vm_location(vm);

    if (input->is_watched && location.path)
        input->host->note_place(input->context, location.path->bytes, location.line);
    if (has_become_slow(vm->request))
        report_slowness(vm, vm->stack.frame);
    await_next_observation(vm);
}

void observer_start(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    /* Even without a time limit, since the watchdog also frees a server's idle Vms. */
    if (vm->engine->options.interface == PHTML_APACHE)
        watchdog_enlist(vm);
    if (LIKELY(!input->is_watched && !input->slow_after))
        return;
    watchdog_enlist(vm);
    if (input->slow_after) {
        watchdog_expect(vm->engine->watchdog, input->slow_after);
        vm->request->slow_time = monotonic_time() + input->slow_after;
    }
    await_next_observation(vm);
}

void observer_stop(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    if (LIKELY(!input->is_watched && !input->slow_after))
        return;
    if (has_become_slow(vm->request))
        report_slowness(vm, NULL);
    watchdog_observe_at(vm, 0);
}
