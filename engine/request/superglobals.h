/* superglobals.h: $_GET and its kin. superglobal_prepare() in vm/variables.h builds each when a script needs it. */
#pragma once
#include "value/state.h"

/* Does what cannot wait until then: reads a posted form, and gives the command's script $argv and $argc. */
void superglobals_begin(Vm *vm);

/* Returns the borrowed array that the request brought for `name` ("_GET"), whatever the script has done to it since. */
const Array *superglobal_original(Vm *vm, const char *name);

/* Fills $_SESSION if session.auto_start is on (lib/session/). */
void session_start_automatically(Vm *vm);
