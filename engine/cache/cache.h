/* cache.h: the opcode cache, the symbols and the built-ins, as the life cycle of an engine and a request sees them. */
#pragma once
#include "site/engine.h"

/* Registers the built-ins and maps the cache, until `engine->pool` is cleared. Call it before the fork, after
 * strings_initialize(), with `pool` and `options` set. Returns false with the reason in `*error`. */
MUST_CHECK bool cache_start(Engine *engine, const char **error);

/* Call in each forked child before its first request. */
void cache_enter_child(Engine *engine);

/* Pins a generation and readies the symbols. Call it once the request has its heap and can read its settings, and
 * before anything looks up a name. */
void cache_begin_request(Vm *vm);

/* Empties the request's symbols and unpins its generation. Call it after the last use of a script's class, function or
 * string, and before the pool is cleared and the Vm zeroed. It never fails. The caller does inline_caches_clear() for
 * the request; those into an old generation are cleared here. */
void cache_end_request(Vm *vm);

PhtmlCacheStatus cache_status(const Engine *engine);
