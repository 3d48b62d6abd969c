/* files.c: the functions on streams that PHP has dropped since 5.6. */
#include "lib/php5/builtin.h"
#include "lib/standard/html/html.h"

Native builtin_fgets;

#define FGETSS_SIGNATURE "$stream, ?int $length = null, ?string $allowable_tags = null: string|false"

BUILTIN(fgetss, FGETSS_SIGNATURE)
{
    if (builtin_fgets(vm, self, args, result) && value_is_string(result))
        value_replace(vm, result,
                      value_string(html_strip_tags(vm, result->string,
                                                   value_is_string(&args[2]) ? args[2].string : NULL, false)));
    return !vm->exception;
}
BUILTIN_ALIAS(gzgetss, "gzgetss", fgetss, "", FGETSS_SIGNATURE);

BUILTIN_ALIAS(set_socket_blocking, "set_socket_blocking", stream_set_blocking, "#[Deprecated]",
              "$stream, bool $enable: bool");
