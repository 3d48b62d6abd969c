/* vms.h: a process's Vms. The idle ones are a stack, so a few stay warm however many threads there are. */
#pragma once
#include "site/engine.h"

typedef struct IdleVms IdleVms;

IdleVms *idle_vms_new(apr_pool_t *pool);

/* Returns a Vm with no request, or NULL if the system has no memory for one. */
Vm *vm_take(Engine *engine);
void vm_put_back(Vm *vm);

/* Safe in a signal handler. */
bool vms_are_all_idle(const IdleVms *idle);

/* Says how much memory the Vm's last request needed. */
void vm_note_peak(Vm *vm, size_t bytes);
size_t vm_largest_peak(const Vm *vm);

/* Frees the Vms that have been idle for at least `seconds`, and those that keep far more memory than their recent
 * requests needed. */
void idle_vms_free(IdleVms *idle, int seconds);
