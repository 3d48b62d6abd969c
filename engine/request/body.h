/* body.h: the request's body. request_body_read() in request.h keeps what it reads, so that it can be read again. */
#pragma once
#include "value/state.h"

/* Reads the next bytes without keeping them, after which php://input is empty. Returns 0 at the end. */
size_t body_consume(Vm *vm, char *bytes, size_t size);

/* Whether the client stopped before the end, or the server refused the rest. */
bool body_broke_off(Vm *vm);
