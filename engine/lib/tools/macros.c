/* macros.c: the built-ins that a compiled page calls for its macros and fields. No other dialect has them. */
#include "lib/tools/macros.h"
#include "lib/builtin.h"
#include "lib/tools/answer.h"
#include "lib/tools/visit.h"
#include <inttypes.h>

/* "Mozilla/1.1N (X11)" gives its first word, and "NCSA Mosaic/2.6 (X11)" its first two. */
static const char *short_browser(Vm *vm)
{
    const char *browser = visit_variable(vm, "HTTP_USER_AGENT", "");
    const char *slash = strchr(browser, '/'), *end = strchrnul(browser, ' ');

    if (!slash)
        return browser;
    if (slash > end)
        end = strchrnul(end + 1, ' ');
    return vm_format(vm, "%.*s", (int)(end - browser), browser);
}

const char *macro_text(Vm *vm, ToolsMacro macro)
{
    const Visit *visit = visit_of(vm);

    switch (macro) {
    case MACRO_TOTAL:
        return vm_format(vm, "%" PRId64, visit->counts.total);
    case MACRO_TODAY:
        return vm_format(vm, "%" PRId64, visit->counts.today);
    case MACRO_LAST_TIME:
        return visit->counts.last_time;
    case MACRO_LAST_USER:
        return visit->counts.last_visitor;
    case MACRO_MODIFIED:
        return visit_format_time(vm, visit->modified_time, "M j, Y \\a\\t G:i");
    case MACRO_VERSION:
        return TOOLS_VERSION;
    case MACRO_EMAIL:
        return visit->address ?: "";
    case MACRO_PLUS_EMAIL:
        return visit->address ? vm_format(vm, "+%s", visit->address) : "";
    case MACRO_REFERRER:
        return visit_referrer(vm);
    case MACRO_BROWSER:
        return visit_browser(vm);
    case MACRO_SHORT_BROWSER:
        return short_browser(vm);
    case MACRO_FILE_NAME:
        return visit->page_name;
    default:
        return "";
    }
}

static bool give_escaped(Vm *vm, Value *result, const char *text)
{
    Buffer html = buffer_new(vm);

    html_append(&html, text, strlen(text));
    return give(result, value_string(buffer_finish(&html)));
}

BUILTIN(tools_macro, "int $macro: string")
{
    return give_escaped(vm, result, macro_text(vm, (ToolsMacro)args[0].integer));
}

BUILTIN(tools_has_form, ": bool")
{
    return give(result, value_bool(visit_of(vm)->field_count > 0));
}

/* A name that was not posted stays as the author wrote it. */
BUILTIN(tools_field, "string $name: string")
{
    const String *name = args[0].string;
    const char *value = visit_field(vm, name->bytes, name->length);

    return value ? give_escaped(vm, result, value) : give(result, value_string(string_concat(vm, LITERAL("$"), name)));
}
