/* macros.h: the values of the twelve built-in macros. */
#pragma once
#include "syntax/tools/parser.h"
#include "value/string.h"

/* Returns unescaped text that lasts for the request. */
const char *macro_text(Vm *vm, ToolsMacro macro);
