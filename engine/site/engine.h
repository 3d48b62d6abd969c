/* engine.h: what all requests of a server share. It is made before the fork, and its fields never change afterwards. */
#pragma once
#include "phtml/engine.h"
#include "value/state.h"

typedef struct Engine {
    apr_pool_t *pool; /* allocate from it only while the engine starts */
    PhtmlEngineOptions options;
    struct Cache *cache;                 /* cache/'s own */
    struct UserCache *user_cache;        /* see cache/user/user_cache.h; NULL if there is none */
    struct Configuration *configuration; /* php.ini: see configuration.h */
    struct Watchdog *watchdog;           /* see watchdog.h */
    struct IdleVms *idle;                /* see request/vms.h */
} Engine;

/* PHP_SAPI */
static inline const char *engine_interface_name(const Engine *engine)
{
    PhtmlInterface interface = engine->options.interface;
    return interface == PHTML_APACHE ? "apache2handler" : interface == PHTML_CGI ? "cgi-fcgi" : "cli";
}

/* Whether a built-in that was declared in `file` exists under this interface: those of lib/apache2handler/ need Apache,
 * and those of any request_headers.c a web server. */
bool engine_offers(const Engine *engine, const char *file);

/* Upcalls to the request (request/request.c) */

/* The absolute path of the folder in which the request starts. It may have symbolic links in it. */
const char *request_first_directory(Vm *vm);

/* The main script's path as the host gave it, or NULL if the code has no file. */
const char *request_script_path(Vm *vm);

/* Runs `step`, and returns false if a fatal error ended it. The caller must then put right what is its own and, unless
 * it is ending the request, call request_bail_out(): that is how a fatal error gets past a fiber's stack, a library's
 * frames or a lock. */
bool request_guard(Vm *vm, void (*step)(Vm *vm, void *data), void *data);
NORETURN void request_bail_out(Vm *vm);
