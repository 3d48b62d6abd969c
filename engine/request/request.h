/* request.h: the life cycle of a request on a Vm.
 *
 * It ends in PHP's order: shutdown functions, destructors, output buffers, what request_at_end() registered, the
 * headers, resources, and the pool. A fatal error ends only the step that it happens in. */
#pragma once
#include "phtml/request.h"
#include "site/engine.h"
#include <setjmp.h>

typedef enum ConnectionFlag {
    CONNECTION_ABORTED = 1,
    CONNECTION_TIMEOUT = 2,
} ConnectionFlag;

typedef struct Request {
    const PhtmlRequest *input;
    jmp_buf *fatal_exit; /* the innermost request_guard()'s; each fiber has its own */
    int exit_status;
    uint32_t connection; /* ConnectionFlags */
    bool has_begun;      /* false if a fatal error came first, and nothing should run */
    bool needs_recovery; /* a fatal error ended the last stage */
    bool is_ending;
    bool has_responded; /* fastcgi_finish_request() has ended the response */
    int64_t slow_time;  /* when the host is to hear that it is slow, or 0 */
} Request;

/* Starts a request that runs no script yet. `input` and `request` stay the caller's until request_end(). */
void request_begin(Vm *vm, Request *request, const PhtmlRequest *input);
PhtmlOutcome request_end(Vm *vm);

/* Runs one part of the request on an empty stack, and reports any exception that it leaves. Returns false if a fatal
 * error ended it. */
bool request_run_stage(Vm *vm, void (*stage)(Vm *vm));

/* Has `step` run near the end of the request, after the output buffers, in order of registration. It may run PHP code.
 */
void request_at_end(Vm *vm, void (*step)(Vm *vm));

/* Returns the variable as getenv() does, or NULL: what putenv() set, or the server's, or the process's. With
 * `is_local`, the server's are left out. The text is valid until the next putenv(). */
const char *request_getenv(Vm *vm, const char *name, bool is_local);

/* Returns the process's environment with putenv()'s changes, as an owned array by name. */
Array *request_environment(Vm *vm);

/* Does putenv() for this request alone. A NULL `value` removes the variable. */
void request_putenv(Vm *vm, const String *name, const String *value);

/* Copies the request's body from `offset` on, for php://input. Returns the count, which is 0 only at the end. */
size_t request_body_read(Vm *vm, uint64_t offset, char *bytes, size_t size);

/* Sends what has left the output buffers to the client now, as flush() does. */
void output_flush(Vm *vm);

/* Writes one line to error_log, or else to the host's log. `priority` is one of syslog's. */
void log_message(Vm *vm, int priority, const char *message);
