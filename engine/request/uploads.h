/* uploads.h: the temporary files that hold a request's uploads. Those not moved away are removed when it ends. */
#pragma once
#include "value/string.h"

/* Creates one, and returns its adopted descriptor and its owned `path`; or -1. */
int upload_create(Vm *vm, String **path);

bool upload_exists(Vm *vm, const String *path);

/* Removes the file, if it is still there, and forgets it. */
void upload_remove(Vm *vm, const String *path);
