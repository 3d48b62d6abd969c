/* cookie.h: writing a Set-Cookie header. */
#pragma once
#include "value/string.h"

/* The strings are borrowed. An empty value deletes the cookie; the attributes may be NULL or empty. */
typedef struct Cookie {
    String *name, *value, *path, *domain, *same_site;
    int64_t expires; /* a Unix time before the year 10000, or 0 for the browser's session */
    bool is_raw, is_secure, is_http_only, is_partitioned;
} Cookie;

/* Returns false, after a warning, if the header is refused. The caller has checked the parts for separators. */
bool cookie_send(Vm *vm, const Cookie *cookie);
