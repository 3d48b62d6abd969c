/* response_type.h: for the output handlers that change the response's character set. */
#pragma once
#include "value/string.h"

/* Returns the owned media type that the response has or will get, without its parameters. */
String *response_type(Vm *vm);

/* Has the Content-Type header name the character set, unless the headers are sent. */
void response_declare_charset(Vm *vm, const char *charset, size_t length);
