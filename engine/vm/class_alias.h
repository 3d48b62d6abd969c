/* class_alias.h: what class_alias() shares with the statement that declares a class. */
#pragma once
#include "value/class.h"

/* Returns, for the request, the message for declaring something under a `name` that `existing` has. */
const char *class_redeclaration_message(Vm *vm, const Class *existing, const String *name);
