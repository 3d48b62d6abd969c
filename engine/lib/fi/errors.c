/* errors.c: an error is printed into the page, which then goes on. */
#include "request/errors.h"
#include "lib/fi/function.h"
#include "request/fi_page.h"
#include "request/request.h"
#include "site/gateway.h"
#include <errno.h>
#include <syslog.h>

EXTERN_SETTING(log_errors);

typedef struct Reporting {
    bool is_off;
} Reporting;

REQUEST_STATE(Reporting, reporting_of)

static void append_source_line(Buffer *page, const String *source, size_t offset)
{
    const char *middle = source->bytes + offset, *previous_end = memrchr(source->bytes, '\n', offset);
    const char *start = previous_end ? previous_end + 1 : source->bytes;

    buffer_append_text(page, "<tt>");
    fi_append_html(page, start, (size_t)(middle - start));
    buffer_append_text(page, "<b><blink>");
    fi_append_html(page, middle, strcspn(middle, "\r\n"));
    buffer_append_text(page, "</blink></b></tt><br>\n");
}

static void print_error(Vm *vm, const String *message, const char *path, uint32_t line, const Frame *frame)
{
    const String *source = frame && errors_are_displayed(vm) ? fi_running_source(vm) : NULL;
    Buffer page = buffer_new(vm);

    buffer_append_text(&page, "<b><i>");
    fi_append_html(&page, basename(path), strlen(basename(path)));
    buffer_append_text(&page, ":</i> ");
    fi_append_html(&page, message->bytes, message->length);
    buffer_append_format(&page, " on line %u</b><br>\n", line);
    if (source)
        append_source_line(&page, source, (size_t)frame->registers[0].integer / 2);
    fi_output(vm, &page);
}

void fi_report(Vm *vm, const String *message)
{
    const Frame *frame = fi_running_frame(vm);
    Location location = vm_location(vm);
    const char *path = location.path ? location.path->bytes : vm->request->input->script;

    fi_write(vm, LITERAL("phperrmsg"), NULL, value_string(fi_protect(vm, message->bytes)));
    if (reporting_of(vm)->is_off || (frame && frame->registers[0].integer % 2))
        return;
    if (setting_bool(vm, &setting_log_errors)) {
        String *entry = string_format(vm, "PHP/FI error:  %s in %s on line %u", message->bytes, path, location.line);
        log_message(vm, LOG_WARNING, entry->bytes);
        string_release(vm, entry);
    }
    print_error(vm, message, path, location.line, frame);
}

Value fi_error(Vm *vm, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&text, format, arguments);
    va_end(arguments);
    String *message = buffer_finish(&text);
    fi_report(vm, message);
    string_release(vm, message);
    return FI_FAILURE;
}

Value fi_system_error(Vm *vm, const char *subject)
{
    if (gateway_was_refused(vm))
        return FI_FAILURE;
    return fi_error(vm, "%s(%s) - %s", fi_running_frame(vm)->function->name->bytes, subject, strerror(errno));
}

FI_OPERATION(complain, "s")
{
    fi_report(vm, args[0].string);
    return value_null();
}

FI_FUNCTION(seterrorreporting, "i")
{
    bool was_on = !reporting_of(vm)->is_off;

    reporting_of(vm)->is_off = !args[0].integer;
    return value_int(was_on);
}
