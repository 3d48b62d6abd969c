/* http.h: what the two halves of the `http` wrapper share. */
#pragma once
#include "lib/standard/url/url.h"
#include "request/streams/wrapper.h"

enum {
    HTTP_PORT = 80,
    HTTPS_PORT = 443
};

/* One of the requests that it takes to follow a URL's redirections. */
typedef struct HttpHop {
    const StreamContext *context;
    String *text; /* of the URL; owned */
    Url url;
    bool is_secure;
    bool keeps_method;      /* and the body */
    bool keeps_credentials; /* the script's Authorization, Cookie and Host headers are for its first host alone */
} HttpHop;

/* Returns the owned head and body of the request. */
String *http_request_text(Vm *vm, const HttpHop *hop);

/* If the line is a header of that name, returns its value; else NULL. */
const char *http_header_value(const char *line, const char *name);
