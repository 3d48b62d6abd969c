/* client.h: output that has left the script's buffers, on its way to the host. */
#pragma once
#include "request/request.h"
#include "site/settings.h"

EXTERN_SETTING(ignore_user_abort);

/* Call the host's functions, which it may leave out. */
void host_send_headers(const PhtmlRequest *input, const PhtmlResponse *response);
bool host_write(const PhtmlRequest *input, const char *bytes, size_t length, PhtmlDelivery delivery);

/* Sends the headers first. If the client turns out to be gone, the script ends as by exit(), unless it ignores that. */
void client_write(Vm *vm, const char *bytes, size_t length);

/* Sends the headers and all that is held, without asking the host to flush. */
void client_drain(Vm *vm);

/* Whether each write is flushed, as ob_implicit_flush() sets it. */
void client_set_implicit_flush(Vm *vm, bool is_on);

/* Ends the response now, and drops all later output. */
void client_finish_early(Vm *vm);

/* Ends the response. It uses nothing in the request's pool, so it may come after the pool is cleared. */
void client_finish(Vm *vm, const Request *request);
