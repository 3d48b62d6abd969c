/* output.c: the output handler that converts from iconv's internal character set to its output one. */
#include "lib/iconv/converter.h"
#include "lib/standard/encoding/response_type.h"
#include "request/buffering.h"
#include <strings.h>

BUILTIN(ob_iconv_handler, "string $string, int $status: string|false")
{
    const char *from = configured_charset(vm, CHARSET_INTERNAL)->bytes;
    const char *to = configured_charset(vm, CHARSET_OUTPUT)->bytes;
    Buffer out = buffer_new(vm);
    Outcome outcome = convert_bytes(vm, to, from, args[0].string->bytes, args[0].string->length, &out);

    if (outcome != CONVERTED)
        return give_fault(vm, result, outcome, to, from, &out);
    if (args[1].integer & BUFFER_START) {
        String *type = response_type(vm);
        if (!strncasecmp(type->bytes, "text/", strlen("text/")))
            response_declare_charset(vm, to, strcspn(to, "/"));
        string_release(vm, type);
    }
    return give_buffer(result, &out);
}
