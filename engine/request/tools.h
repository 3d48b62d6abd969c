/* tools.h: an upcall to lib/tools/, which answers a request in the dialect `tools` from start to end. */
#pragma once
#include "compile/unit.h"

/* Returns the request's own script, or NULL with an exception pending. */
typedef const Unit *ScriptLoader(Vm *vm);

void tools_serve(Vm *vm, ScriptLoader *load_script);
