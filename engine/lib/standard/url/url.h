/* url.h: taking URLs apart as parse_url() does. */
#pragma once
#include "value/encoding/percent.h"

/* A piece of the parsed text. `bytes` is NULL if the URL has no such part. */
typedef struct UrlPart {
    const char *bytes;
    size_t length;
} UrlPart;

typedef struct Url {
    UrlPart scheme, user, password, host, path, query, fragment;
    int32_t port; /* or -1 */
} Url;

/* Returns false for what parse_url() refuses. */
MUST_CHECK bool url_parse(const char *bytes, size_t length, Url *url);

/* Returns the part as an owned string, with "_" for each control character. */
String *url_part_string(Vm *vm, UrlPart part);
