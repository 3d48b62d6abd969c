/* system.c: the network, the system's log, the process and Apache. */
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "phtml/apache.h"
#include "request/request.h"
#include "request/streams/socket.h"
#include <arpa/inet.h>
#include <syslog.h>
#include <unistd.h>

enum {
    LOOK_UP_FAILED = -4,
    CONNECT_FAILED = -5
};

FI_FORMULA(getmypid, "", value_int(getpid()));
FI_FORMULA(getmyuid, "", value_int(fi_page_status(vm)->st_uid));
FI_FORMULA(getmyinode, "", value_int((int64_t)fi_page_status(vm)->st_ino));
FI_FORMULA(phpversion, "", value_string(LITERAL("2.0.1")));

/* The original's memory needed these. */
FI_FORMULA(clearstack, "", value_null());
FI_FORMULA(phpshowpool, "", value_null());

/* The network */

/* A port of 0 makes the host the path of a unix socket. */
FI_FUNCTION(fsockopen, "si")
{
    const char *host = args[0].string->bytes;
    int64_t port = args[1].integer;

    if (!*host)
        return fi_error(vm, "FSockOpen needs a host");
    String *target = !port ? string_format(vm, "unix://%s", host)
                           : string_format(vm, strchr(host, ':') ? "tcp://[%s]:%ld" : "tcp://%s:%ld", host, port);
    SocketOrder order = {.target = target,
                         .goal = SOCKET_CONNECT,
                         .timeout = timeout_from_seconds((double)setting_int(vm, &setting_default_socket_timeout))};
    SocketStream *socket = socket_open(vm, &order);
    string_release(vm, target);
    if (socket)
        return fi_handle_new(vm, &socket->stream);
    if (order.failure)
        string_release(vm, order.failure);
    return value_int(order.error ? CONNECT_FAILED : LOOK_UP_FAILED);
}

FI_FUNCTION(gethostbyname, "s")
{
    Value addresses = FI_CALL_PHP(vm, "gethostbynamel", args[0]);

    if (!value_is_array(&addresses)) {
        fi_error(vm, "Unable to resolve %s", args[0].string->bytes);
        return value_retain(&args[0]);
    }
    value_replace(vm, &addresses, value_retain(array_find_int(addresses.array, 0)));
    return addresses;
}

FI_FUNCTION(gethostbyaddr, "s")
{
    const char *text = args[0].string->bytes;
    struct in6_addr address;
    bool is_address = inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1;
    Value name = is_address ? FI_CALL_PHP(vm, "gethostbyaddr", args[0]) : value_null();

    return value_is_string(&name) ? name : value_retain(&args[0]);
}

/* The system's log. openlog() is the whole process's, so the request keeps its own tag and facility. */

typedef struct SystemLog {
    String *tag; /* owned, or NULL */
    int options, facility;
} SystemLog;

REQUEST_STATE(SystemLog, system_log_of)

static Value choose_log(Vm *vm, SystemLog chosen)
{
    SystemLog *log = system_log_of(vm);

    if (log->tag)
        string_release(vm, log->tag);
    *log = chosen;
    return value_byte('0');
}

FI_FORMULA(openlog, "sii",
           choose_log(vm, (SystemLog){string_retain(args[0].string), (int)args[1].integer, (int)args[2].integer}));
FI_FORMULA(closelog, "", choose_log(vm, (SystemLog){0}));

FI_FUNCTION(syslog, "is")
{
    const SystemLog *log = system_log_of(vm);
    int level = (int)args[0].integer, facility = (level & LOG_FACMASK ? level : log->facility) & LOG_FACMASK;
    Buffer line = buffer_new(vm);

    if (log->tag)
        buffer_append_format(&line, log->options & LOG_PID ? "%s[%d]: " : "%s: ", log->tag->bytes, getpid());
    buffer_append_string(&line, args[1].string);
    for (size_t i = 0; i < line.length; i++)
        line.bytes[i] = (uint8_t)line.bytes[i] < ' ' ? ' ' : line.bytes[i];
    syslog(facility | LOG_PRI(level), "%s", buffer_text(&line));
    buffer_free(&line);
    return value_byte('0');
}

FI_FUNCTION(initsyslog, "")
{
#define ROW(name) \
    { \
        "LOG_" #name, LOG_##name \
    }
    static const struct {
        const char *name;
        int value;
    } constants[] = {
        ROW(EMERG),  ROW(ALERT),  ROW(CRIT),   ROW(ERR),    ROW(WARNING), ROW(NOTICE),   ROW(INFO),
        ROW(DEBUG),  ROW(KERN),   ROW(USER),   ROW(MAIL),   ROW(DAEMON),  ROW(AUTH),     ROW(SYSLOG),
        ROW(LPR),    ROW(NEWS),   ROW(UUCP),   ROW(CRON),   ROW(LOCAL0),  ROW(LOCAL1),   ROW(LOCAL2),
        ROW(LOCAL3), ROW(LOCAL4), ROW(LOCAL5), ROW(LOCAL6), ROW(LOCAL7),  ROW(AUTHPRIV), ROW(PID),
        ROW(CONS),   ROW(ODELAY), ROW(NDELAY), ROW(NOWAIT), ROW(PERROR),
    };
#undef ROW

    for (size_t i = 0; i < COUNT_OF(constants); i++)
        fi_write(vm, string_intern(vm, constants[i].name, strlen(constants[i].name)), NULL,
                 value_int(constants[i].value));
    return value_null();
}

/* Apache */

static bool is_script(const PhtmlSubrequest *found)
{
    const char *handler = found->handler && *found->handler ? found->handler : found->content_type;

    return handler && (strcmp(handler, "application/x-httpd-php") == 0 || strcmp(handler, "phtml-script") == 0 ||
                       strcmp(handler, "php-script") == 0);
}

FI_FUNCTION(virtual, "s")
{
    const PhtmlRequest *input = vm->request->input;
    PhtmlSubrequest found;

    if (!input->host->apache)
        return fi_error(vm, "Virtual works only in the Apache module");
    input->host->apache->look_up(input->context, args[0].string->bytes, &found);
    bool is_refused = is_script(&found);
    input->host->apache->release(&found);
    if (is_refused)
        return fi_error(vm, "Virtual cannot run the script %s: use Include", args[0].string->bytes);
    Value is_served = FI_CALL_PHP(vm, "virtual", args[0]);
    return value_is_true(&is_served) ? value_int(0) : FI_FAILURE;
}
