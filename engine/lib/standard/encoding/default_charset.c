/* default_charset.c: the settings that override default_charset for one use. */
#include "lib/standard/encoding/default_charset.h"
#include "request/errors.h"
#include "site/engine.h"
#include "site/settings.h"

EXTERN_SETTING(default_charset);
EXTERN_SETTING(error_reporting);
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

/* At the start of a request, `vm->error_reporting` may not follow its setting yet. */
static bool is_reported(Vm *vm, int level)
{
    return !setting_string(vm, &setting_error_reporting)->length || setting_int(vm, &setting_error_reporting) & level;
}

void charset_setting_report(Vm *vm, bool at_run_time, int level, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&message, format, arguments);
    va_end(arguments);
    if (at_run_time)
        builtin_error(vm, level, "%s", buffer_text(&message));
    else if (vm->engine->options.interface != PHTML_APACHE && is_reported(vm, level))
        errors_report_at_start(vm, level, "PHP Startup: %s", buffer_text(&message));
    buffer_free(&message);
}

void charset_setting_deprecated(Vm *vm, bool at_run_time, const char *name)
{
    charset_setting_report(vm, at_run_time, E_DEPRECATED, "Use of %s is deprecated", name);
}
