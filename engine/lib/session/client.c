/* client.c: how a session's ID comes from the client and goes back to it, and the headers for its caches. */
#include "lib/session/session.h"
#include "lib/standard/runtime/cookie.h"
#include "lib/standard/url/rewriter.h"
#include "lib/standard/url/url.h"
#include "request/headers.h"
#include "request/request.h"
#include "site/gateway.h"
#include "value/symbols.h"
#include "vm/variables.h"
#include <apr_time.h>
#include <inttypes.h>

#define LAST_SECOND_OF_9999 253402300799
#define LONG_AGO "Expires: Thu, 19 Nov 1981 08:52:00 GMT"

/* The element of a superglobal as the script has left it, or NULL. */
static const Value *find_input(Vm *vm, const String *superglobal, const String *name)
{
    superglobal_prepare(vm, superglobal);
    const Value *array = variables_find(variables_global(vm), superglobal);
    if (!array || !value_is_array(array = value_target(array)))
        return NULL;
    const Value *found = array_find_name(array->array, name);
    return found ? value_target(found) : NULL;
}

static bool take_id_from(Vm *vm, const String *superglobal)
{
    const Value *id = find_input(vm, superglobal, setting_string(vm, &setting_session_name));

    if (!id || !value_is_string(id))
        return false;
    session_set_id(vm, string_retain(id->string));
    session_of(vm)->needs_cookie = false;
    return true;
}

static bool comes_from_elsewhere(Vm *vm)
{
    const String *wanted = setting_string(vm, &setting_session_referer_check);
    const Value *referer = wanted->length ? find_input(vm, LITERAL("_SERVER"), LITERAL("HTTP_REFERER")) : NULL;

    return referer && value_is_string(referer) && referer->string->length &&
           !strstr(referer->string->bytes, wanted->bytes);
}

void session_receive_id(Vm *vm)
{
    Session *session = session_of(vm);
    bool accepts_urls = !setting_bool(vm, &setting_session_use_only_cookies);

    session->needs_cookie = true;
    session->needs_sid = accepts_urls;
    if (!session->id) {
        if (setting_bool(vm, &setting_session_use_cookies) && take_id_from(vm, LITERAL("_COOKIE")))
            session->needs_sid = false;
        else if (accepts_urls && !take_id_from(vm, LITERAL("_GET")))
            take_id_from(vm, LITERAL("_POST"));
        if (accepts_urls && comes_from_elsewhere(vm))
            session_set_id(vm, NULL);
    }
    /* Scripts print the ID into pages. */
    if (session->id && strpbrk(session->id->bytes, "\r\n\t <>'\"\\"))
        session_set_id(vm, NULL);
}

static void withdraw_cookie(Vm *vm, const String *name)
{
    Headers *headers = headers_of(vm);
    String *start = string_format(vm, "Set-Cookie: %s=", name->bytes);
    uint32_t kept = 0;

    for (uint32_t index = 0; index < headers->count; index++) {
        if (strncmp(headers->lines[index]->bytes, start->bytes, start->length) == 0)
            string_release(vm, headers->lines[index]);
        else
            headers->lines[kept++] = headers->lines[index];
    }
    headers->count = kept;
    string_release(vm, start);
}

static int64_t seconds_from_now(int64_t seconds)
{
    int64_t now = apr_time_sec(apr_time_now());
    return seconds < LAST_SECOND_OF_9999 - now ? now + seconds : LAST_SECOND_OF_9999;
}

static void send_cookie(Vm *vm, String *id)
{
    int64_t lifetime = setting_int(vm, &setting_session_cookie_lifetime);
    Cookie cookie = {
        .name = setting_string(vm, &setting_session_name),
        .value = id,
        .path = setting_string(vm, &setting_session_cookie_path),
        .domain = setting_string(vm, &setting_session_cookie_domain),
        .same_site = setting_string(vm, &setting_session_cookie_samesite),
        .expires = lifetime > 0 ? seconds_from_now(lifetime) : 0,
        .is_secure = setting_bool(vm, &setting_session_cookie_secure),
        .is_http_only = setting_bool(vm, &setting_session_cookie_httponly),
        .is_partitioned = setting_bool(vm, &setting_session_cookie_partitioned),
    };

    if (headers_of(vm)->are_sent) {
        session_report_sent(vm, "Session cookie cannot be sent");
    } else {
        withdraw_cookie(vm, cookie.name);
        cookie_send(vm, &cookie);
    }
}

static bool compute_sid(Vm *vm, Value *result)
{
    const String *sid = session_of(vm)->sid;
    return sid && give(result, value_string(string_retain(sid)));
}

CONSTANT_ENTRY(constant_SID, .name = "SID", .compute = compute_sid,
               .deprecation = " since 8.4, as GET/POST sessions were deprecated");

/* Takes `sid`. The request has its own copy of a computed constant, which may therefore be changed. */
static void set_sid(Vm *vm, String *sid)
{
    Session *session = session_of(vm);
    String *old = session->sid;

    session->sid = sid;
    if (!old)
        return;
    string_release(vm, old);
    Constant *constant = symbol_find(vm, SYMBOL_CONSTANT, "SID", strlen("SID"));
    if (constant && constant->is_builtin)
        value_replace(vm, &constant->value, value_string(string_retain(sid)));
}

void session_announce_id(Vm *vm)
{
    Session *session = session_of(vm);
    bool uses_cookies = setting_bool(vm, &setting_session_use_cookies);

    if (session->id && uses_cookies && session->needs_cookie)
        send_cookie(vm, session->id);
    session->needs_cookie = false;
    if (!session->id)
        return;
    const String *name = setting_string(vm, &setting_session_name);
    set_sid(vm, session->needs_sid ? string_format(vm, "%s=%s", name->bytes, session->id->bytes) : string_empty());
    if (setting_bool(vm, &setting_session_use_trans_sid) && !setting_bool(vm, &setting_session_use_only_cookies) &&
        !(uses_cookies && find_input(vm, LITERAL("_COOKIE"), name)))
        rewriter_set_session(vm, name, session->id, &setting_session_trans_sid_tags, &setting_session_trans_sid_hosts);
}

static void add_header(Vm *vm, const char *line)
{
    headers_add(vm, line, strlen(line), true, 0);
}

static void add_date_header(Vm *vm, const char *name, int64_t time)
{
    char date[APR_RFC822_DATE_LEN];

    apr_rfc822_date(date, apr_time_from_sec(time));
    add_header(vm, vm_format(vm, "%s: %s", name, date));
}

static void allow_caching(Vm *vm, const char *audience, int64_t seconds)
{
    const char *script = request_script_path(vm);
    struct stat status;

    add_header(vm, vm_format(vm, "Cache-Control: %s, max-age=%" PRId64, audience, seconds));
    if (script && stat(script, &status) == 0)
        add_date_header(vm, "Last-Modified", status.st_mtime);
}

bool session_send_cache_headers(Vm *vm)
{
    const String *limiter = setting_string(vm, &setting_session_cache_limiter);
    int64_t minutes = setting_int(vm, &setting_session_cache_expire);
    int64_t seconds = 60 * (minutes > INT32_MAX ? INT32_MAX : minutes < -INT16_MAX ? -INT16_MAX : minutes);

    if (limiter->length && headers_of(vm)->are_sent) {
        session_report_sent(vm, "Session cache limiter cannot be sent");
        return false;
    }
    if (string_is_ignoring_case(limiter, "nocache")) {
        add_header(vm, LONG_AGO);
        add_header(vm, "Cache-Control: no-store, no-cache, must-revalidate");
        add_header(vm, "Pragma: no-cache");
    } else if (string_is_ignoring_case(limiter, "public")) {
        add_date_header(vm, "Expires", seconds_from_now(seconds));
        allow_caching(vm, "public", seconds);
    } else if (string_is_ignoring_case(limiter, "private")) {
        add_header(vm, LONG_AGO);
        allow_caching(vm, "private", seconds);
    } else if (string_is_ignoring_case(limiter, "private_no_expire")) {
        allow_caching(vm, "private", seconds);
    }
    return true;
}
