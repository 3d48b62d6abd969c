/* error_output.c: an error's text on the page and in the log. */
#include "request/errors.h"
#include "request/output.h"
#include "request/request.h"
#include "site/trusted_paths.h"
#include "value/php5.h"
#include "vm/exception.h"
#include <fcntl.h>
#include <syslog.h>
#include <unistd.h>
#include <unistr.h>

#define USER_LEVELS (E_USER_ERROR | E_USER_WARNING | E_USER_NOTICE | E_USER_DEPRECATED)

static SettingChange change_error_log;

EXTERN_SETTING(default_charset);
SETTING(display_errors, "display_errors", "1", SETTING_ALL, NULL);
SETTING(display_startup_errors, "display_startup_errors", "1", SETTING_ALL, NULL);
SETTING(html_errors, "html_errors", "1", SETTING_ALL, NULL);
SETTING(error_prepend_string, "error_prepend_string", NULL, SETTING_ALL, NULL);
SETTING(error_append_string, "error_append_string", NULL, SETTING_ALL, NULL);
SETTING(log_errors, "log_errors", "0", SETTING_ALL, NULL);
SETTING(error_log, "error_log", NULL, SETTING_ALL, change_error_log);
SETTING(error_log_mode, "error_log_mode", "0644", SETTING_ALL, NULL);

typedef struct Log {
    bool is_sites_own; /* a script or .htaccess named the file, so confinement applies to it */
    bool is_writing;
} Log;

REQUEST_STATE(Log, log_state)

static bool change_error_log(Vm *vm, const String *value, bool at_run_time)
{
    if (at_run_time && value->length && !string_is(value, "syslog") && !gateway_allows(vm, value->bytes))
        return false;
    log_state(vm)->is_sites_own = at_run_time;
    return true;
}

static bool append_to_log_file(Vm *vm, const char *path, const char *message)
{
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK;
    mode_t mode = (mode_t)setting_int(vm, &setting_error_log_mode) & 0777;
    Buffer line = buffer_new(vm);

    buffer_append_byte(&line, '[');
    log_append_time(vm, &line);
    buffer_append_format(&line, "] %s\n", message);
    bool is_trusted = !log_state(vm)->is_sites_own && path[0] == '/';
    int file = is_trusted ? trusted_path_open(vm, path, flags, mode) : gateway_open(vm, path, flags, mode);
    bool is_written = file >= 0 && write(file, line.bytes, line.length) >= 0;
    if (file >= 0)
        descriptor_close(vm, file);
    buffer_free(&line);
    return is_written;
}

void log_message(Vm *vm, int priority, const char *message)
{
    String *destination = setting_string(vm, &setting_error_log);
    Log *log = log_state(vm);
    bool is_written = false;

    if (string_is(destination, "syslog")) {
        syslog(priority, "%s", message);
        return;
    }
    /* Opening the file can itself warn, and the handler can change the setting. */
    if (destination->length && !log->is_writing) {
        log->is_writing = true;
        is_written = append_to_log_file(vm, string_retain(destination)->bytes, message);
        string_release(vm, destination);
        log->is_writing = false;
    }
    if (!is_written)
        vm->request->input->host->log(vm->request->input->context, priority, message);
}

typedef struct Severity {
    const char *label;
    int priority;
} Severity;

static Severity severity_of(const Vm *vm, ErrorLevel level)
{
    if (level == E_PARSE)
        return (Severity){"Parse error", LOG_ERR};
    if (level == E_RECOVERABLE_ERROR)
        return (Severity){vm_is_php5(vm) ? "Catchable fatal error" : "Recoverable fatal error", LOG_ERR};
    if (level == E_STRICT)
        return (Severity){"Strict Standards", LOG_INFO};
    if (level & E_FATAL)
        return (Severity){"Fatal error", LOG_ERR};
    if (level & (E_NOTICE | E_USER_NOTICE))
        return (Severity){"Notice", LOG_NOTICE};
    if (level & (E_DEPRECATED | E_USER_DEPRECATED))
        return (Severity){"Deprecated", LOG_INFO};
    return (Severity){"Warning", LOG_WARNING};
}

static bool displays_on_standard_error(Vm *vm)
{
    return vm->engine->options.interface != PHTML_APACHE &&
           (string_is_ignoring_case(setting_string(vm, &setting_display_errors), "stderr") ||
            setting_int(vm, &setting_display_errors) == 2);
}

bool errors_are_displayed(Vm *vm)
{
    const String *text = setting_string(vm, &setting_display_errors);
    return setting_bool(vm, &setting_display_errors) || string_is_ignoring_case(text, "stdout") ||
           string_is_ignoring_case(text, "stderr");
}

static void append_html(Vm *vm, Buffer *page, const String *text, bool escapes_quotes)
{
    bool is_utf8 = string_is_ignoring_case(setting_string(vm, &setting_default_charset), "UTF-8");

    for (size_t index = 0; index < text->length; index++) {
        char byte = text->bytes[index];
        if (is_utf8 && byte & 0x80) {
            ucs4_t character; /* U+FFFD for what is invalid */
            index += (size_t)u8_mbtouc(&character, (const uint8_t *)text->bytes + index, text->length - index) - 1;
            buffer_append_utf8(page, character);
        } else if (byte == '<' || byte == '>' || byte == '&' || (byte == '"' && escapes_quotes)) {
            buffer_append_text(page, byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : byte == '&' ? "&amp;" : "&quot;");
        } else {
            buffer_append_byte(page, byte);
        }
    }
}

static void display(Vm *vm, ErrorLevel level, Location location, const String *message, const String *trace)
{
    const char *label = severity_of(vm, level).label;
    Buffer page = buffer_new(vm);

    buffer_append_string(&page, setting_string(vm, &setting_error_prepend_string));
    if (setting_bool(vm, &setting_html_errors)) {
        buffer_append_format(&page, "<br />\n<b>%s</b>:  ", label);
        /* As in PHP, trigger_error() may use markup. The engine's messages can quote a visitor's text. */
        if (level & USER_LEVELS)
            buffer_append_string(&page, message);
        else
            append_html(vm, &page, message, level & E_FATAL);
        buffer_append_text(&page, " in <b>");
        append_html(vm, &page, location.path, false);
        buffer_append_format(&page, "</b> on line <b>%u</b><br />", location.line);
        append_html(vm, &page, trace, false);
    } else {
        buffer_append_format(&page, "\n%s: ", label);
        buffer_append_string(&page, message);
        buffer_append_format(&page, " in %s on line %u%s", location.path->bytes, location.line, trace->bytes);
    }
    buffer_append_byte(&page, '\n');
    buffer_append_string(&page, setting_string(vm, &setting_error_append_string));
    output_buffer(vm, &page);
}

static String *describe_trace(Vm *vm, const Array *trace)
{
    Buffer text = buffer_new(vm);

    if (trace) {
        buffer_append_text(&text, "\nStack trace:\n");
        backtrace_append(vm, &text, trace, true);
    }
    return buffer_finish(&text);
}

static bool log_is_the_terminal(Vm *vm)
{
    return vm->engine->options.interface == PHTML_COMMAND && !setting_string(vm, &setting_error_log)->length &&
           isatty(STDERR_FILENO);
}

void error_output(Vm *vm, ErrorLevel level, Location location, const String *message, const Array *trace)
{
    const PhtmlRequest *input = vm->request->input;
    Severity severity = severity_of(vm, level);
    bool is_at_start = location.line == 0 && !vm->request->is_ending;
    bool is_displayed = errors_are_displayed(vm) && (!is_at_start || setting_bool(vm, &setting_display_startup_errors));
    String *trace_text = describe_trace(vm, trace);
    String *line = string_format(vm, "%s in %s on line %u%s", message->bytes, location.path->bytes, location.line,
                                 trace_text->bytes);
    Buffer text = buffer_new(vm);

    if (setting_bool(vm, &setting_log_errors) && !(is_displayed && log_is_the_terminal(vm))) {
        buffer_append_format(&text, "PHP %s:  %s", severity.label, line->bytes);
        log_message(vm, severity.priority, buffer_text(&text));
    }
    if (is_displayed && displays_on_standard_error(vm)) {
        text.length = 0;
        buffer_append_format(&text, "%s: %s", severity.label, line->bytes);
        input->host->log(input->context, severity.priority, buffer_text(&text));
    } else if (is_displayed) {
        display(vm, level, location, message, trace_text);
    }
    buffer_free(&text);
    string_release(vm, line);
    string_release(vm, trace_text);
}
