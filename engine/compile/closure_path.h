/* closure_path.h: a Unit holds no path, so the name of a closure at a file's top level has a gap for one. */
#pragma once
#include "value/string.h"

#define CLOSURE_PATH_GAP "{closure::"

/* Returns `text`, a name or a message, with `path` in its gap if it has one. Both texts last for the request. */
String *closure_path_insert(Vm *vm, String *text, const String *path);
