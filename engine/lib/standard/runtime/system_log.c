/* system_log.c: syslog(). The connection and its tag are the process's, so a script's prefix starts its messages. That
 * also keeps a site from passing for another program. */
#include "lib/builtin.h"
#include "request/request.h"
#include <syslog.h>
#include <unistd.h>

CONSTANT_INT(LOG_EMERG, LOG_EMERG);
CONSTANT_INT(LOG_ALERT, LOG_ALERT);
CONSTANT_INT(LOG_CRIT, LOG_CRIT);
CONSTANT_INT(LOG_ERR, LOG_ERR);
CONSTANT_INT(LOG_WARNING, LOG_WARNING);
CONSTANT_INT(LOG_NOTICE, LOG_NOTICE);
CONSTANT_INT(LOG_INFO, LOG_INFO);
CONSTANT_INT(LOG_DEBUG, LOG_DEBUG);

CONSTANT_INT(LOG_KERN, LOG_KERN);
CONSTANT_INT(LOG_USER, LOG_USER);
CONSTANT_INT(LOG_MAIL, LOG_MAIL);
CONSTANT_INT(LOG_DAEMON, LOG_DAEMON);
CONSTANT_INT(LOG_AUTH, LOG_AUTH);
CONSTANT_INT(LOG_SYSLOG, LOG_SYSLOG);
CONSTANT_INT(LOG_LPR, LOG_LPR);
CONSTANT_INT(LOG_NEWS, LOG_NEWS);
CONSTANT_INT(LOG_UUCP, LOG_UUCP);
CONSTANT_INT(LOG_CRON, LOG_CRON);
CONSTANT_INT(LOG_AUTHPRIV, LOG_AUTHPRIV);
CONSTANT_INT(LOG_LOCAL0, LOG_LOCAL0);
CONSTANT_INT(LOG_LOCAL1, LOG_LOCAL1);
CONSTANT_INT(LOG_LOCAL2, LOG_LOCAL2);
CONSTANT_INT(LOG_LOCAL3, LOG_LOCAL3);
CONSTANT_INT(LOG_LOCAL4, LOG_LOCAL4);
CONSTANT_INT(LOG_LOCAL5, LOG_LOCAL5);
CONSTANT_INT(LOG_LOCAL6, LOG_LOCAL6);
CONSTANT_INT(LOG_LOCAL7, LOG_LOCAL7);

CONSTANT_INT(LOG_PID, LOG_PID);
CONSTANT_INT(LOG_CONS, LOG_CONS);
CONSTANT_INT(LOG_ODELAY, LOG_ODELAY);
CONSTANT_INT(LOG_NDELAY, LOG_NDELAY);
CONSTANT_INT(LOG_NOWAIT, LOG_NOWAIT);
CONSTANT_INT(LOG_PERROR, LOG_PERROR);

typedef struct SystemLog {
    String *prefix; /* NULL until openlog() */
    int flags, facility;
} SystemLog;

REQUEST_STATE(SystemLog, system_log)

BUILTIN(closelog, ": true")
{
    SystemLog *log = system_log(vm);

    if (log->prefix)
        string_release(vm, log->prefix);
    *log = (SystemLog){0};
    return give(result, value_bool(true));
}

BUILTIN(openlog, "string $prefix, int $flags, int $facility: true")
{
    builtin_closelog(vm, NULL, args, result);
    *system_log(vm) = (SystemLog){string_retain(args[0].string), (int)args[1].integer, (int)args[2].integer};
    return true;
}

static void append_printable(Buffer *line, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)bytes[i] < ' ' || bytes[i] == '\x7f')
            buffer_append_format(line, "\\x%02x", bytes[i]);
        else
            buffer_append_byte(line, bytes[i]);
    }
}

static void send_line(Vm *vm, int priority, const char *bytes, size_t length)
{
    const SystemLog *log = system_log(vm);
    Buffer line = buffer_new(vm);

    if (log->prefix) {
        append_printable(&line, log->prefix->bytes, log->prefix->length);
        if (log->flags & LOG_PID)
            buffer_append_format(&line, "[%d]", getpid());
        buffer_append_text(&line, ": ");
    }
    append_printable(&line, bytes, length);
    syslog(priority & LOG_FACMASK ? priority : priority | (log->facility & LOG_FACMASK), "%s", buffer_text(&line));
    if (log->flags & LOG_PERROR)
        vm->request->input->host->log(vm->request->input->context, LOG_PRI(priority), line.bytes);
    buffer_free(&line);
}

BUILTIN(syslog, "int $priority, string $message: true")
{
    const char *end = args[1].string->bytes + args[1].string->length;

    for (const char *line = args[1].string->bytes, *stop; line <= end; line = stop + 1) {
        stop = memchr(line, '\n', (size_t)(end - line));
        stop = stop ? stop : end;
        send_line(vm, (int)(args[0].integer & (LOG_FACMASK | LOG_PRIMASK)), line, (size_t)(stop - line));
        vm_check_time(vm);
    }
    return give(result, value_bool(true));
}
