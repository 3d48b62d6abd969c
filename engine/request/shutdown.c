#include "request/shutdown.h"
#include "request/errors.h"
#include "request/request.h"
#include "vm/callable.h"

typedef struct Task {
    struct Task *next;
    Callable callback;
    Array *arguments;
    EndStep *step;
} Task;

typedef struct Queue {
    Task *first, *last;
} Queue;

typedef struct Shutdown {
    Queue functions, steps;
} Shutdown;

REQUEST_STATE(Shutdown, shutdown_of)

static void enqueue(Vm *vm, Queue *queue, Task task)
{
    Task *added = vm_allocate(vm, sizeof *added);

    *added = task;
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
}

void shutdown_register(Vm *vm, const Callable *callback, Array *arguments)
{
    callable_retain(callback);
    enqueue(vm, &shutdown_of(vm)->functions, (Task){.callback = *callback, .arguments = arguments});
}

/* The callbacks and their arguments are never released, so their objects last until the destructors' turn. */
void shutdown_call_functions(Vm *vm)
{
    for (const Task *task = shutdown_of(vm)->functions.first; task; task = task->next) {
        call_function_with(vm, &task->callback, 0, NULL, task->arguments, false, NULL);
        if (!errors_settle_exception(vm))
            return;
        vm_check_time(vm);
    }
}

void request_at_end(Vm *vm, void (*step)(Vm *vm))
{
    enqueue(vm, &shutdown_of(vm)->steps, (Task){.step = step});
}

EndStep *shutdown_next_step(Vm *vm)
{
    Queue *steps = &shutdown_of(vm)->steps;
    const Task *task = steps->first;

    if (!task)
        return NULL;
    steps->first = task->next;
    return task->step;
}
