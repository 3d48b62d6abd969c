/* settings.c: the session.* settings, none of which may change while a session is active. */
#include "lib/session/session.h"
#include "request/errors.h"
#include "request/headers.h"
#include "request/request.h"
#include "request/stream.h"
#include "site/configuration.h"
#include "site/gateway.h"
#include "site/site.h"
#include "value/php5.h"
#include <stdlib.h>

void session_report_active(Vm *vm, ErrorLevel level, const char *message)
{
    const Session *session = session_of(vm);

    if (session->start.path)
        builtin_error(vm, level, "%s (started from %s on line %u)", message, session->start.path->bytes,
                      session->start.line);
    else
        builtin_error(vm, level, "%s%s", message, session->is_automatic ? " (session started automatically)" : "");
}

void session_report_sent(Vm *vm, const char *message)
{
    Location start = headers_of(vm)->output_start;

    if (start.path)
        builtin_warning(vm, "%s after headers have already been sent (sent from %s on line %u)", message,
                        start.path->bytes, start.line);
    else
        builtin_warning(vm, "%s after headers have already been sent", message);
}

bool session_may_change(Vm *vm, const char *subject)
{
    if (session_of(vm)->is_active)
        session_report_active(vm, E_WARNING,
                              vm_format(vm, "Session %s cannot be changed when a session is active", subject));
    else if (headers_of(vm)->are_sent && !vm_is_php5(vm))
        session_report_sent(vm, vm_format(vm, "Session %s cannot be changed", subject));
    else
        return true;
    return false;
}

/* php.ini's values are checked in every request, so a server keeps quiet about those that are only deprecated. */
static void complain(Vm *vm, bool at_run_time, ErrorLevel level, const char *message)
{
    if (at_run_time)
        builtin_error(vm, level, "%s", message);
    else if (level != E_DEPRECATED || vm->engine->options.interface != PHTML_APACHE)
        errors_report_at_start(vm, level, "PHP Startup: %s", message);
}

static bool require(Vm *vm, bool at_run_time, bool condition, const char *message)
{
    if (!condition)
        complain(vm, at_run_time, E_WARNING, message);
    return condition;
}

static bool change_any(Vm *vm, UNUSED const String *value, bool at_run_time)
{
    return !at_run_time || !vm->stack.frame || session_may_change(vm, "ini settings");
}

/* Asks again afterwards, because an error handler could have started a session. */
static bool change_deprecated(Vm *vm, bool at_run_time, bool is_deprecated, const char *what)
{
    if (!change_any(vm, NULL, at_run_time))
        return false;
    if (is_deprecated)
        complain(vm, at_run_time, E_DEPRECATED, vm_format(vm, "%s INI setting is deprecated", what));
    return !session_of(vm)->is_active;
}

static int64_t number_in(const String *value)
{
    return setting_value_of((String *)value).integer;
}

static bool truth_in(const String *value)
{
    return setting_value_of((String *)value).truth;
}

static bool change_save_path(Vm *vm, const String *value, bool at_run_time)
{
    const char *folder = site_folder_in(value->bytes);

    if (!change_any(vm, value, at_run_time) || string_has_nul(value))
        return false;
    /* An address is no path. The store that uses it still goes through the gateway. */
    return !at_run_time || !*folder || stream_scheme_length(value->bytes) || gateway_allows(vm, folder);
}

static bool is_numeric(const String *value)
{
    char *end;

    (void)strtod(value->bytes, &end);
    return !*end && strspn(value->bytes, "0123456789+-eE") == value->length;
}

static bool change_name(Vm *vm, const String *value, bool at_run_time)
{
    if (!change_any(vm, value, at_run_time))
        return false;
    if (!is_numeric(value) && strcspn(value->bytes, "=,;.[ \t\r\n\013\014") == value->length)
        return true;
    return require(vm, at_run_time, false,
                   vm_format(vm,
                             "session.name \"%s\" must not be numeric, empty, contain null bytes or any of the "
                             "following characters \"=,;.[ \\t\\r\\n\\013\\014\"",
                             value->bytes));
}

/* An unknown handler in php.ini stays, so that session_start() fails rather than use another store. */
static bool change_save_handler(Vm *vm, const String *value, bool at_run_time)
{
    if (!change_any(vm, value, at_run_time))
        return false;
    if (string_is_ignoring_case(value, session_user_store.name))
        return require(vm, at_run_time, session_of(vm)->is_installing_handler,
                       "Session save handler \"user\" cannot be set by ini_set()");
    return !vm->stack.frame || session_builtin_store(value) ||
           require(vm, true, false, vm_format(vm, "Session save handler \"%s\" cannot be found", value->bytes));
}

static bool change_format(Vm *vm, const String *value, bool at_run_time)
{
    return change_any(vm, value, at_run_time) &&
           (!vm->stack.frame || session_find_format(value) ||
            require(vm, true, false, vm_format(vm, "Serialization handler \"%s\" cannot be found", value->bytes)));
}

static bool change_probability(Vm *vm, const String *value, bool at_run_time)
{
    return change_any(vm, value, at_run_time) &&
           require(vm, at_run_time, number_in(value) >= 0, "session.gc_probability must be greater than or equal to 0");
}

static bool change_divisor(Vm *vm, const String *value, bool at_run_time)
{
    return change_any(vm, value, at_run_time) &&
           require(vm, at_run_time, number_in(value) > 0, "session.gc_divisor must be greater than 0");
}

static bool change_lifetime(Vm *vm, const String *value, bool at_run_time)
{
    return change_any(vm, value, at_run_time) &&
           require(vm, at_run_time, number_in(value) >= 0, "CookieLifetime cannot be negative");
}

static bool change_only_cookies(Vm *vm, const String *value, bool at_run_time)
{
    return change_deprecated(vm, at_run_time, !truth_in(value), "Disabling session.use_only_cookies");
}

static bool change_trans_sid(Vm *vm, const String *value, bool at_run_time)
{
    return change_deprecated(vm, at_run_time, truth_in(value), "Enabling session.use_trans_sid");
}

#define DEFAULT_TAGS "a=href,area=href,frame=src,form="

static bool change_tags(Vm *vm, const String *value, bool at_run_time)
{
    if (!string_is(value, DEFAULT_TAGS))
        complain(vm, at_run_time, E_DEPRECATED, "Usage of session.trans_sid_tags INI setting is deprecated");
    return true;
}

static bool change_hosts(Vm *vm, const String *value, bool at_run_time)
{
    if (value->length)
        complain(vm, at_run_time, E_DEPRECATED, "Usage of session.trans_sid_hosts INI setting is deprecated");
    return true;
}

static bool change_referer_check(Vm *vm, const String *value, bool at_run_time)
{
    return change_deprecated(vm, at_run_time, value->length, "Usage of session.referer_check");
}

static bool change_id_length(Vm *vm, const String *value, bool at_run_time)
{
    int64_t length = number_in(value);

    return change_deprecated(vm, at_run_time, length != 32, "session.sid_length") &&
           require(vm, at_run_time, length >= 22 && length <= SESSION_LONGEST_ID,
                   "session.configuration \"session.sid_length\" must be between 22 and 256");
}

static bool change_id_bits(Vm *vm, const String *value, bool at_run_time)
{
    int64_t bits = number_in(value);

    return change_deprecated(vm, at_run_time, bits != 4, "session.sid_bits_per_character") &&
           require(vm, at_run_time, bits >= 4 && bits <= 6,
                   "session.configuration \"session.sid_bits_per_character\" must be between 4 and 6");
}

static bool change_progress_step(Vm *vm, const String *value, bool at_run_time)
{
    long step = strtol(value->bytes, NULL, 10);

    return require(vm, at_run_time, step >= 0, "session.upload_progress.freq must be greater than or equal to 0") &&
           require(vm, at_run_time, step <= 100 || !strchr(value->bytes, '%'),
                   "session.upload_progress.freq must be less than or equal to 100%");
}

#define SESSION_SETTING(name, initial, on_change) \
    SETTING(session_##name, "session." #name, initial, SETTING_ALL, on_change)
#define BEFORE_THE_SCRIPT (SETTING_PER_DIRECTORY | SETTING_SYSTEM)
#define PROGRESS_SETTING(name, initial, on_change) \
    SETTING(upload_progress_##name, "session.upload_progress." #name, initial, BEFORE_THE_SCRIPT, on_change)

SESSION_SETTING(save_path, "", change_save_path);
SESSION_SETTING(name, "PHPSESSID", change_name);
SESSION_SETTING(save_handler, "files", change_save_handler);
SETTING(session_auto_start, "session.auto_start", "0", BEFORE_THE_SCRIPT, NULL);
SESSION_SETTING(gc_probability, "1", change_probability);
SESSION_SETTING(gc_divisor, "100", change_divisor);
SESSION_SETTING(gc_maxlifetime, "1440", change_any);
SESSION_SETTING(serialize_handler, "php", change_format);
SESSION_SETTING(cookie_lifetime, "0", change_lifetime);
SESSION_SETTING(cookie_path, "/", change_any);
SESSION_SETTING(cookie_domain, "", change_any);
SESSION_SETTING(cookie_secure, "0", change_any);
SESSION_SETTING(cookie_partitioned, "0", change_any);
SESSION_SETTING(cookie_httponly, "0", change_any);
SESSION_SETTING(cookie_samesite, "", change_any);
SESSION_SETTING(use_cookies, "1", change_any);
SESSION_SETTING(use_only_cookies, "1", change_only_cookies);
SESSION_SETTING(use_strict_mode, "0", change_any);
SESSION_SETTING(referer_check, "", change_referer_check);
SESSION_SETTING(cache_limiter, "nocache", change_any);
SESSION_SETTING(cache_expire, "180", change_any);
SESSION_SETTING(use_trans_sid, "0", change_trans_sid);
SESSION_SETTING(trans_sid_tags, DEFAULT_TAGS, change_tags);
SESSION_SETTING(trans_sid_hosts, "", change_hosts);
SESSION_SETTING(sid_length, "32", change_id_length);
SESSION_SETTING(sid_bits_per_character, "4", change_id_bits);
SESSION_SETTING(lazy_write, "1", change_any);
PROGRESS_SETTING(enabled, "1", NULL);
PROGRESS_SETTING(cleanup, "1", NULL);
PROGRESS_SETTING(prefix, "upload_progress_", NULL);
PROGRESS_SETTING(name, "PHP_SESSION_UPLOAD_PROGRESS", NULL);
PROGRESS_SETTING(freq, "1%", change_progress_step);
PROGRESS_SETTING(min_freq, "1", NULL);
