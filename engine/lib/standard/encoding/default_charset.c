/* default_charset.c: the settings that override default_charset for one use. */
#include "lib/standard/encoding/default_charset.h"
#include "site/settings.h"

EXTERN_SETTING(default_charset);
SETTING(internal_encoding, "internal_encoding", NULL, SETTING_ALL, NULL);
SETTING(input_encoding, "input_encoding", NULL, SETTING_ALL, NULL);
SETTING(output_encoding, "output_encoding", NULL, SETTING_ALL, NULL);

String *default_charset(Vm *vm, CharsetUse use)
{
    String *name = setting_string(vm, use == CHARSET_INTERNAL ? &setting_internal_encoding
                                      : use == CHARSET_INPUT  ? &setting_input_encoding
                                                              : &setting_output_encoding);
    if (!name->length)
        name = setting_string(vm, &setting_default_charset);
    return name->length ? name : LITERAL("UTF-8");
}
