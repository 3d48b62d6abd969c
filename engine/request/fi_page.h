/* fi_page.h: upcalls to lib/fi/, which answers a request in the dialect `fi`. */
#pragma once
#include "compile/unit.h"

/* What the names of that dialect's uploads start with. */
#define FI_UPLOAD_PREFIX "phpfi"

/* Does all between the request's beginning and its end. `load_script` returns NULL with an exception pending. */
void fi_serve(Vm *vm, const Unit *(*load_script)(Vm *vm));

/* Reports an error that the page survives, in the dialect's way. */
void fi_report(Vm *vm, const String *message);
