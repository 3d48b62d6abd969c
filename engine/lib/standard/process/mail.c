/* mail.c: mail(), which hands a message to the operator's sendmail_path. */
#include "lib/standard/process/mail.h"
#include "lib/standard/file/file.h"
#include "lib/standard/process/program.h"
#include "site/configuration.h"
#include "site/trusted_paths.h"
#include <apr_lib.h>
#include <apr_time.h>
#include <sys/wait.h>
#include <sysexits.h>

#define BY_CONFIGURATION (SETTING_SYSTEM | SETTING_PER_DIRECTORY)

static SettingChange is_line_end_mode;

SETTING(smtp_host, "SMTP", "localhost", SETTING_ALL, NULL);
SETTING(smtp_port, "smtp_port", "25", SETTING_ALL, NULL);
SETTING(sendmail_path, "sendmail_path", "/usr/sbin/sendmail -t -i", SETTING_SYSTEM, NULL);
SETTING(sendmail_from, "sendmail_from", NULL, SETTING_ALL, NULL);
SETTING(mail_parameters, "mail.force_extra_parameters", NULL, BY_CONFIGURATION, NULL);
SETTING(mail_add_header, "mail.add_x_header", "0", BY_CONFIGURATION, NULL);
SETTING(mail_mixed_ends, "mail.mixed_lf_and_crlf", "0", BY_CONFIGURATION, NULL);
SETTING(mail_line_ends, "mail.cr_lf_mode", "crlf", BY_CONFIGURATION, is_line_end_mode);
SETTING(mail_log, "mail.log", NULL, BY_CONFIGURATION, NULL);

static bool is_line_end_mode(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (string_is(value, "crlf") || string_is(value, "lf") || string_is(value, "mixed") || string_is(value, "os"))
        return true;
    raise_warning(vm, "Invalid value \"%s\" for mail.cr_lf_mode. Must be one of: \"crlf\", \"lf\", \"mixed\", \"os\"",
                  value->bytes);
    return false;
}

static bool is_fold(const char *at)
{
    return at[0] == '\r' && at[1] == '\n' && (at[2] == ' ' || at[2] == '\t');
}

static size_t trimmed_length(const String *text)
{
    size_t length = text->length;
    while (length && apr_isspace(text->bytes[length - 1]))
        length--;
    return length;
}

/* Control characters become spaces, so that the text cannot start another header. */
static void append_own_header(Buffer *message, const char *name, const String *text, const char *line_end)
{
    buffer_append_format(message, "%s: ", name);
    for (const char *at = text->bytes, *end = at + trimmed_length(text); at < end; at++) {
        if (is_fold(at)) {
            buffer_append(message, at, 3);
            at += 2;
        } else {
            buffer_append_byte(message, (char)((uint8_t)*at < ' ' || *at == 0x7f ? ' ' : *at));
        }
    }
    buffer_append_text(message, line_end);
}

static bool append_header(Vm *vm, Buffer *headers, const String *name, const String *value)
{
    for (const char *at = name->bytes; at < name->bytes + name->length; at++)
        if (*at <= ' ' || *at > '~' || *at == ':')
            return throw_value_error(vm, "Header name \"%s\" contains invalid characters", name->bytes);
    for (const char *at = value->bytes; at < value->bytes + value->length; at += is_fold(at) ? 3 : 1) {
        const char *fault = *at == '\0'                  ? "NULL character that is not allowed in the header"
                            : *at == '\n'                ? "LF character that is not allowed in the header"
                            : *at != '\r' || is_fold(at) ? NULL
                            : at[1] == '\n'              ? "CRLF characters that are used as a line separator"
                                                         : "CR character that is not allowed in the header";
        if (fault)
            return throw_value_error(vm, "Header \"%s\" contains %s", name->bytes, fault);
    }
    buffer_append_format(headers, "%s%s: %s", headers->length ? "\r\n" : "", name->bytes, value->bytes);
    return true;
}

static bool append_headers_of_name(Vm *vm, Buffer *headers, const String *name, const Value *values)
{
    static const char *const singular[] = {"orig-date", "from",       "sender",      "reply-to",  "cc",
                                           "bcc",       "message-id", "in-reply-to", "references"};
    if (string_is_ignoring_case(name, "to") || string_is_ignoring_case(name, "subject"))
        return throw_value_error(vm, "The additional headers cannot contain the \"%s\" header",
                                 name->length == 2 ? "To" : "Subject");
    if (value_is_string(values))
        return append_header(vm, headers, name, values->string);
    if (!value_is_array(values))
        return throw_type_error(vm, "Header \"%s\" must be of type array|string, %s given", name->bytes,
                                value_describe(values));
    for (size_t i = 0; i < COUNT_OF(singular); i++)
        if (string_is_ignoring_case(name, singular[i]))
            return throw_type_error(vm, "Header \"%s\" must be of type string, array given", singular[i]);
    ARRAY_FOREACH (values->array, entry) {
        const Value *value = value_target(entry.value);
        if (entry.key.string)
            return throw_type_error(vm, "Header \"%s\" must only contain numeric keys, \"%s\" found", name->bytes,
                                    entry.key.string->bytes);
        if (!value_is_string(value))
            return throw_type_error(vm, "Header \"%s\" must only contain values of type string, %s found", name->bytes,
                                    value_describe(value));
        if (!append_header(vm, headers, name, value->string))
            return false;
    }
    return true;
}

/* Returns the owned headers, with no line end after the last. An exception may be pending. */
static String *additional_headers(Vm *vm, const Value *given)
{
    if (value_is_string(given))
        return string_slice(vm, given->string, 0, trimmed_length(given->string));
    Buffer headers = buffer_new(vm);
    ARRAY_FOREACH (given->array, entry) {
        if (entry.key.string ? !append_headers_of_name(vm, &headers, entry.key.string, value_target(entry.value))
                             : !throw_type_error(vm, "Header name cannot be numeric, %ld given", entry.key.index))
            break;
    }
    return buffer_finish(&headers);
}

/* An empty line would start the body. */
static bool has_empty_line(const String *headers)
{
    const char *text = headers->bytes;
    return (*text && ((uint8_t)*text <= ' ' || (uint8_t)*text > '~' || *text == ':')) || strstr(text, "\n\n") ||
           strstr(text, "\n\r") || strstr(text, "\r\r");
}

/* The operator's log may lie outside open_basedir. */
static Stream *open_log(Vm *vm)
{
    const String *path = setting_string(vm, &setting_mail_log);
    int descriptor = *path->bytes == '/' && setting_value(vm, &setting_mail_log)->is_trusted
                         ? trusted_path_open(vm, path->bytes, O_WRONLY | O_CREAT | O_APPEND, 0666)
                         : -1;
    if (descriptor >= 0)
        return &descriptor_stream_new(vm, descriptor, "a")->stream;
    return path->length ? stream_open(vm, path->bytes, "a", STREAM_REPORT_ERRORS, NULL) : NULL;
}

static void log_mail(Vm *vm, const Value *args, const String *headers)
{
    Stream *log = open_log(vm);
    if (!log)
        return;
    char date[APR_RFC822_DATE_LEN];
    apr_rfc822_date(date, apr_time_now());
    Location caller = vm_location(vm);
    String *line = string_format(vm, "[%s] mail() on [%s:%u]: To: %s -- Headers: %s -- Subject: %s\n", date,
                                 caller.path ? caller.path->bytes : "", caller.line, args[0].string->bytes,
                                 headers->bytes, args[1].string->bytes);
    for (char *at = line->bytes; (at = strpbrk(at, "\r\n")) && at[1];)
        *at = ' ';
    stream_write(vm, log, line->bytes, line->length);
    string_release(vm, line);
    stream_close(vm, log);
}

static String *compose(Vm *vm, const Value *args, const String *headers)
{
    const String *mode = setting_string(vm, &setting_mail_line_ends);
    const char *line_end = string_is(mode, "crlf") && !setting_bool(vm, &setting_mail_mixed_ends) ? "\r\n" : "\n";
    bool drops_returns = string_is(mode, "lf");
    Buffer message = buffer_new(vm);
    append_own_header(&message, "To", args[0].string, line_end);
    append_own_header(&message, "Subject", args[1].string, line_end);
    const String *script = vm_location(vm).path;
    if (script && setting_bool(vm, &setting_mail_add_header)) {
        struct stat status = {0};
        stat(script->bytes, &status);
        String *origin = string_format(vm, "%u:%s", status.st_uid, basename(script->bytes));
        append_own_header(&message, "X-PHP-Originating-Script", origin, line_end);
        string_release(vm, origin);
    }
    if (headers->length)
        buffer_append_format(&message, "%s%s", headers->bytes, line_end);
    buffer_append_text(&message, line_end);
    for (const char *at = args[2].string->bytes; *at; at++)
        if (!drops_returns || at[0] != '\r' || at[1] != '\n')
            buffer_append_byte(&message, *at);
    buffer_append_text(&message, line_end);
    return buffer_finish(&message);
}

/* sendmail's other options read and write files, and it runs outside the site's confinement. */
static bool only_names_sender(const char *parameters)
{
    parameters += strspn(parameters, " ");
    if (strncmp(parameters, "-f", 2) != 0)
        return !*parameters;
    const char *at = parameters + 2 + strspn(parameters + 2, " ");
    while (apr_isalnum(*at) || (*at && strchr("@._+-=", *at)))
        at++;
    return !at[strspn(at, " ")];
}

static int deliver(Vm *vm, const String *message, const String *parameters)
{
    const String *forced = setting_string(vm, &setting_mail_parameters);
    const char *program = setting_string(vm, &setting_sendmail_path)->bytes;
    parameters = forced->length ? forced : parameters;
    if (gateway_is_confined(vm) && !only_names_sender(parameters->bytes)) {
        builtin_warning(vm, "A site under open_basedir may pass only \"-f address\" to the mail delivery program");
        return -1;
    }
    String *escaped = shell_escape_command(vm, parameters);
    String *command = string_format(vm, "%s%s%s", program, escaped->length ? " " : "", escaped->bytes);
    Stream *input = *program ? program_open_pipe(vm, command->bytes, "w", true) : NULL;
    string_release(vm, escaped);
    string_release(vm, command);
    if (!input) {
        builtin_warning(vm, "Could not execute mail delivery program '%s'", program);
        return -1;
    }
    /* A program that ends without reading says so by its status. */
    ((DescriptorStream *)input)->is_quiet = true;
    stream_write(vm, input, message->bytes, message->length);
    return program_close_pipe_raw(vm, input);
}

int mail_send(Vm *vm, const Value *args)
{
    String *headers = additional_headers(vm, &args[3]);
    int status = -1;
    if (!vm->exception)
        log_mail(vm, args, headers);
    if (has_empty_line(headers)) {
        builtin_warning(vm, "Multiple or malformed newlines found in additional_header");
    } else if (!vm->exception) {
        String *message = compose(vm, args, headers);
        status = deliver(vm, message, args[4].string);
        string_release(vm, message);
    }
    string_release(vm, headers);
    return status;
}

BUILTIN(mail, "string $to, string $subject, string $message, array|string $additional_headers = [], "
              "string $additional_params = \"\": bool")
{
    for (uint32_t number = 1; number <= 5; number++)
        if (value_is_string(&args[number - 1]) && !argument_has_no_nul(vm, number))
            return false;
    int status = mail_send(vm, args), code = WIFEXITED(status) ? WEXITSTATUS(status) : status;
    if (code != EX_OK && code != EX_TEMPFAIL && status != -1)
        builtin_warning(vm, "Sendmail exited with non-zero exit code %d", code);
    return give(result, value_bool(code == EX_OK || code == EX_TEMPFAIL));
}
