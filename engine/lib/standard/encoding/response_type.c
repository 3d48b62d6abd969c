/* response_type.c: reading and rewriting the Content-Type header. */
#include "lib/standard/encoding/response_type.h"
#include "request/headers.h"
#include <strings.h>

#define HEADER_NAME "Content-Type:"

EXTERN_SETTING(default_mimetype);

String *response_type(Vm *vm)
{
    const Headers *headers = headers_of(vm);
    const char *type = headers->has_own_type ? "" : setting_string(vm, &setting_default_mimetype)->bytes;

    for (uint32_t i = 0; i < headers->count; i++)
        if (!strncasecmp(headers->lines[i]->bytes, HEADER_NAME, strlen(HEADER_NAME)))
            type = headers->lines[i]->bytes + strlen(HEADER_NAME);
    type += strspn(type, " ");
    return string_new(vm, type, strcspn(type, ";"));
}

void response_declare_charset(Vm *vm, const char *charset, size_t length)
{
    if (headers_of(vm)->are_sent)
        return;

    String *type = response_type(vm);
    String *line = string_format(vm, HEADER_NAME " %s; charset=%.*s", type->bytes, (int)length, charset);
    headers_add(vm, line->bytes, line->length, true, 0);
    string_release(vm, line);
    string_release(vm, type);
}
