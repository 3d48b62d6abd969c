/* path_parts.h: taking a path's text apart, without looking at any file. */
#pragma once
#include "value/string.h"

/* These return owned strings, as basename() and dirname() do. `suffix` may be NULL. */
String *string_basename(Vm *vm, const String *path, const String *suffix);
String *string_dirname(Vm *vm, const String *path);
String *string_ancestor(Vm *vm, const String *path, int64_t levels);
