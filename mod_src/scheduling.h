/* scheduling.h: how the kernel treats the threads that run scripts.
 *
 * Apache's listener wakes a worker while it holds their queue's lock. A worker that takes the listener's processor at
 * that moment only goes back to sleep on the lock. One that is scheduled as a batch thread waits its turn instead. */
#pragma once
#include "module.h"

/* PhtmlBatchThreads */
const char *scheduling_set(cmd_parms *cmd, void *directory, int is_on);

/* Tells that the calling thread runs scripts, which the listener never does. Only a thread's first call has an effect.
 */
void scheduling_enter_worker(void);
