/* keep_alive.h: letting a worker of the event MPM stay with a connection whose requests follow each other closely.
 *
 * After each response that MPM gives the connection to its listener, which wakes another worker for the next request.
 * That is much of what a short request costs. So where the last request came at once, as a busy proxy's do, the
 * worker waits a moment for the next. It does so only while the child has a worker for each connection and some to
 * spare, so that nobody lacks one for it. */
#pragma once
#include "module.h"

/* PhtmlKeepAliveWait */
const char *keep_alive_set(cmd_parms *cmd, void *directory, int is_on);

void keep_alive_register_hooks(void);

/* Tells that a script has answered the request, and decides whether to wait for the next one. */
void keep_alive_note_answer(request_rec *request);
