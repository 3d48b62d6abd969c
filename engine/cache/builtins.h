/* builtins.h: the registry of what lib/builtin.h declares. It is the process's, and read-only once a server runs. */
#pragma once
#include "site/engine.h"
#include "value/symbols.h"

/* Returns the names of the extensions, "Core" first, with NULL after the last. */
const char *const *builtins_extensions(void);

/* The extension that a source file belongs to: its folder under lib/ as EXTENSION spells it, or "Core". */
const char *builtins_extension_of_file(const char *file);

/* Returns an owned table, like symbols_list(), of the built-ins of one extension, or of all for NULL. */
Array *builtins_list(Vm *vm, SymbolKind kind, const char *extension);
