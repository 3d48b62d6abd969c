/* programs.h: the four programs. Each answers the request that visit_begin() has read. */
#pragma once
#include "request/tools.h"

/* phpl also serves a page that is asked for by its own URL. */
void phpl_serve(Vm *vm, ScriptLoader *load_script);
void phpf_serve(Vm *vm);
void phplmon_serve(Vm *vm);
void phplview_serve(Vm *vm);

/* Whether the host has found the file that the query calls `path`. Otherwise it answers with an error page. */
bool program_has_file(Vm *vm, const char *path);
