/* percent.h: percent-encoding, as in URLs. */
#pragma once
#include "value/string.h"

typedef enum UrlEncoding {
    URL_FORM, /* urlencode(): a space is "+" */
    URL_RAW,  /* rawurlencode(): RFC 3986 */
} UrlEncoding;

bool url_needs_encoding(const String *string, UrlEncoding encoding);
void url_append_encoded(Buffer *buffer, const char *bytes, size_t length, UrlEncoding encoding);

/* Returns an owned string. */
String *url_decode(Vm *vm, const char *bytes, size_t length, UrlEncoding encoding);
