/* test_vm.c: a Vm for unit tests, inside a request whose host drops all output. */
#include "request/request.h"
#include "request/vms.h"
#include "unit.h"

typedef struct Fixture {
    Request request;
    PhtmlRequest input;
    size_t bytes_at_start;
} Fixture;

static void drop_message(UNUSED void *context, UNUSED int priority, UNUSED const char *message)
{
}

static const apr_table_t *no_variables(void *pool)
{
    return apr_table_make(pool, 0);
}

/* A request that a test leaves open ends before its engine does. */
static apr_status_t end_request(void *vm)
{
    request_end(vm);
    vm_put_back(vm);
    return APR_SUCCESS;
}

static const PhtmlHost silent_host = {
    .log = drop_message,
    .variables = no_variables,
};

Vm *test_vm_new(void)
{
    static Engine *engine;
    const char *error = "";

    if (!engine) {
        apr_pool_t *pool;
        apr_pool_create(&pool, NULL);
        engine = phtml_engine_new(pool, &(PhtmlEngineOptions){.interface = PHTML_COMMAND}, &error);
    }
    ck_assert_msg(engine, "%s", error);
    return test_vm_on(engine);
}

Vm *test_vm_on(Engine *engine)
{
    return test_vm_with(engine, NULL);
}

Vm *test_vm_with(Engine *engine, const PhtmlSettings *settings)
{
    Vm *vm = vm_take(engine);
    Fixture *fixture = apr_palloc(engine->pool, sizeof *fixture);
    fixture->input = (PhtmlRequest){.host = &silent_host, .context = engine->pool, .settings = settings};
    request_begin(vm, &fixture->request, &fixture->input);
    apr_pool_pre_cleanup_register(engine->pool, vm, end_request);
    fixture->bytes_at_start = heap_bytes_in_use(&vm->heap);
    return vm;
}

void test_vm_free(Vm *vm)
{
    ck_assert_uint_le(heap_bytes_in_use(&vm->heap), CONTAINER_OF(vm->request, Fixture, request)->bytes_at_start);
    test_vm_discard(vm);
}

void test_vm_discard(Vm *vm)
{
    apr_pool_cleanup_run(vm->engine->pool, vm, end_request);
}
