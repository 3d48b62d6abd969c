/* builtins.h: the registry of what lib/builtin.h declares. It is the process's, and read-only once a server runs.
 * lib/registry.c implements this file. */
#pragma once
#include "cache/symbol_key.h"
#include "site/engine.h"
#include "site/settings.h"

/* Returns the names of the extensions, "Core" first, with NULL after the last. */
const char *const *builtins_extensions(Dialect dialect);

/* Whether scripts of the dialect see the setting. Those of a php5/ folder are that dialect's alone. */
bool builtins_offer_setting(Dialect dialect, const Setting *setting);

/* The extension that a source file belongs to: its folder under lib/ as EXTENSION spells it, or "Core". */
const char *builtins_extension_of_file(const char *file);

/* Returns an owned table, like symbols_list(), of the built-ins of one extension, or of all for NULL. */
Array *builtins_list(Vm *vm, SymbolKind kind, const char *extension);

/* The rest is for cache/ and its tests. */

/* Numbers the built-ins. They last until the pool of every engine that asked has been cleared. */
void builtins_start(Engine *engine);

/* Compiles every declaration now, as a process must before it forks or starts threads. */
void builtins_compile_all(void);

/* Hides what `disable_functions` lists from this request, and returns that list. */
const String *builtins_begin_request(Vm *vm);

/* The symbol of the built-in of that name, even of a disabled one, or 0. */
uint32_t builtins_symbol(const SymbolKey *key, Dialect dialect);

/* Whether a php5 script may declare its own under the symbol, and whether function_exists() denies it until then. */
bool builtins_is_alias(uint32_t symbol);
bool builtins_is_unannounced(uint32_t symbol);

/* The built-in that an alias stands for, or NULL if it is disabled. */
const void *builtins_original(Vm *vm, uint32_t alias);

/* Returns what a symbol below SYMBOL_FIRST_SHARED stands for in this request, or NULL. It fills the Vm's slot. */
const void *builtins_resolve(Vm *vm, uint32_t symbol);

/* The Vm that compiles the declarations. It runs no request. */
bool vm_is_boot(const Vm *vm);
uint32_t builtins_new_anonymous_symbol(void);

/* Ends the process over an error that the boot Vm raised, naming the C file and line of the declaration at fault. */
NORETURN void builtins_reject(uint32_t line, const char *message);
