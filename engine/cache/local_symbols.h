/* local_symbols.h: what the rest of cache/ needs from the request's table of symbols. */
#pragma once
#include "cache/generation.h"

/* The name that a local symbol stands for. Its text is NULL if the symbol is anonymous. */
const NameEntry *symbols_local_name(Vm *vm, uint32_t symbol);

/* Restores the invariant of value/symbols.h for names that the generation has numbered since the request numbered them
 * itself. Call it after finding code in the cache, before using its names. */
void symbols_catch_up(Vm *vm);

void symbols_end_request(Vm *vm);

/* symbol_find_string() remembers strings by address. This is for when an address or a name can mean something else. */
void symbols_forget_known_names(Vm *vm);
