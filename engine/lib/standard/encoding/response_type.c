/* response_type.c: reading and rewriting the Content-Type header. */
#include "lib/standard/encoding/response_type.h"
#include "request/headers.h"

#define HEADER_NAME "Content-Type:"

EXTERN_SETTING(default_mimetype);

String *response_type(Vm *vm)
{
    const Headers *headers = headers_of(vm);
    const char *type = headers->type_line ? headers->type_line->bytes + strlen(HEADER_NAME)
                                          : setting_string(vm, &setting_default_mimetype)->bytes;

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
