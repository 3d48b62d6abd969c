/* client.c: gathers small writes, so that most pages reach the host in one piece and get a Content-Length. */
#include "request/client.h"
#include "request/headers.h"
#include "request/request.h"
#include "site/configuration.h"
#include "vm/exception.h"

#define HOLDING_SIZE ((size_t)64 * 1024)

/* Between requests, `used` and `room` are 0 and `flushes_each_write` is false. */
typedef struct Client {
    char *held;
    size_t used;
    size_t room; /* 0 whenever a write must do more than add to `held` */
    bool flushes_each_write;
} Client;

VM_STATE(Client, client_of)

static bool change_implicit_flush(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    client_set_implicit_flush(vm, setting_value_of((String *)value).truth);
    return true;
}

SETTING(implicit_flush, "implicit_flush", "0", SETTING_ALL, change_implicit_flush);
SETTING(ignore_user_abort, "ignore_user_abort", "0", SETTING_ALL, NULL);

void client_set_implicit_flush(Vm *vm, bool is_on)
{
    client_of(vm)->flushes_each_write = is_on;
    client_of(vm)->room = 0;
}

bool host_write(const PhtmlRequest *input, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    return !input->host->write || input->host->write(input->context, bytes, length, delivery);
}

void host_send_headers(const PhtmlRequest *input, const PhtmlResponse *response)
{
    if (input->host->send_headers)
        input->host->send_headers(input->context, response);
}

static void deliver(Vm *vm, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    Request *request = vm->request;

    /* A client may leave as soon as it has the whole response. */
    if ((request->connection & CONNECTION_ABORTED) || request->has_responded ||
        host_write(request->input, bytes, length, delivery) || delivery == PHTML_EARLY_LAST)
        return;
    request->connection |= CONNECTION_ABORTED;
    if (vm->stack.frame && !vm->exception && !setting_bool(vm, &setting_ignore_user_abort))
        throw_unwinding(vm, UNWINDING_EXIT);
}

static void deliver_held(Vm *vm, PhtmlDelivery delivery)
{
    Client *client = client_of(vm);
    size_t length = client->used;

    client->used = client->room = 0;
    if (length || delivery != PHTML_MORE)
        deliver(vm, client->held, length, delivery);
}

static NOINLINE void write_slowly(Vm *vm, const char *bytes, size_t length)
{
    Client *client = client_of(vm);
    Headers *headers = headers_of(vm);

    /* Where headers go nowhere, a complaint about a setting leaves the script free to start a session. */
    if (!vm->request->has_begun && !vm->request->input->host->send_headers && !headers->are_sent) {
        deliver(vm, bytes, length, PHTML_MORE);
        return;
    }
    if (!headers->are_sent) {
        if (!headers->output_start.path)
            headers->output_start = vm_location(vm);
        headers_send(vm);
    }
    if (client->flushes_each_write || length > HOLDING_SIZE - client->used)
        deliver_held(vm, PHTML_MORE);
    if (client->flushes_each_write || length > HOLDING_SIZE) {
        deliver(vm, bytes, length, client->flushes_each_write ? PHTML_FLUSH : PHTML_MORE);
        return;
    }
    if (!client->held)
        client->held = apr_palloc(vm->lasting_pool, HOLDING_SIZE);
    memcpy(client->held + client->used, bytes, length);
    client->used += length;
    client->room = HOLDING_SIZE - client->used;
}

void client_write(Vm *vm, const char *bytes, size_t length)
{
    Client *client = client_of_if_any(vm);

    if (LIKELY(client && length < client->room)) {
        char *end = client->held + client->used;
        client->used += length;
        client->room -= length;
        bytes_put(end, bytes, length);
    } else if (length) {
        write_slowly(vm, bytes, length);
    }
}

void client_drain(Vm *vm)
{
    headers_send(vm);
    deliver_held(vm, PHTML_MORE);
}

void output_flush(Vm *vm)
{
    if (vm->engine->options.interface != PHTML_COMMAND)
        headers_send(vm);
    deliver_held(vm, PHTML_FLUSH);
}

void client_finish_early(Vm *vm)
{
    headers_send(vm);
    deliver_held(vm, PHTML_EARLY_LAST);
    vm->request->has_responded = true;
}

void client_finish(Vm *vm, const Request *request)
{
    Client *client = client_of(vm);

    if (!request->has_responded)
        host_write(request->input, client->held, client->used, PHTML_LAST);
    *client = (Client){.held = client->held};
}
