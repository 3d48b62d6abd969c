/* logging.c: counting this hit, the footer, and the functions about earlier hits. */
#include "lib/date/moment.h"
#include "lib/fi/function.h"
#include "lib/fi/hits.h"
#include "lib/fi/page.h"
#include "request/request.h"
#include "site/operator_files.h"
#include <inttypes.h>

#define SHORTEST_ADDRESS 3

typedef struct Logging {
    bool is_on, has_footer;
    String *page; /* owned: LogAs()'s argument, or NULL */
    FiCounts earlier;
    bool has_earlier;
} Logging;

REQUEST_STATE(Logging, logging_of)

void fi_set_logging(Vm *vm, bool is_on)
{
    logging_of(vm)->is_on = is_on;
}

void fi_set_footer(Vm *vm, bool is_on)
{
    logging_of(vm)->has_footer = is_on;
}

static const char *logged_page(Vm *vm)
{
    return logging_of(vm)->page ? logging_of(vm)->page->bytes : fi_page_url(vm);
}

/* Returns the owned "UID/NAME.log". */
static String *log_name(Vm *vm)
{
    const char *page = logged_page(vm);
    Buffer name = buffer_new(vm);

    page += strspn(page, "/");
    if (*page == '~' && strchr(page, '/'))
        page = strchr(page, '/') + 1;
    buffer_append_format(&name, "%u/", fi_page_status(vm)->st_uid);
    for (; *page; page++)
        buffer_append_byte(&name, *page == '/' || (uint8_t)*page < ' ' ? '_' : *page);
    buffer_append_text(&name, ".log");
    return buffer_finish(&name);
}

static bool count_hit(Vm *vm, const FiHit *hit)
{
    String *name = log_name(vm);
    bool is_counted = fi_count_hit(vm, name->bytes, logged_page(vm), hit, &logging_of(vm)->earlier);

    string_release(vm, name);
    return is_counted;
}

static int64_t request_time(const Vm *vm)
{
    return apr_time_sec(vm->request->input->start_time);
}

/* This hit */

/* A visitor's text cannot pass for the end of a field. */
static void copy_clean(char *to, size_t size, const char *text, size_t length)
{
    for (size_t i = 0; i < length && i < size - 1; i++)
        to[i] = (uint8_t)text[i] < ' ' ? ' ' : text[i];
}

static FiHit describe_hit(Vm *vm)
{
    const char *host = fi_visitor_host(vm), *browser = fi_cgi_variable(vm, "HTTP_USER_AGENT");
    const char *referrer = fi_cgi_variable(vm, "HTTP_REFERER");
    String *protected = fi_page_variable(vm, LITERAL("EMAIL_ADDR")), *email = fi_strip_slashes(vm, protected->bytes);
    FiHit hit = {.time = apr_time_sec(apr_time_now())};

    copy_clean(hit.host, sizeof hit.host, host, strlen(host));
    copy_clean(hit.email, sizeof hit.email, email->bytes, email->length);
    copy_clean(hit.referrer, sizeof hit.referrer, referrer, strcspn(referrer, "&"));
    copy_clean(hit.browser, sizeof hit.browser, browser, strlen(browser));
    string_release(vm, protected);
    string_release(vm, email);
    return hit;
}

static void append_time(Vm *vm, Buffer *page, const char *before, int64_t time, const char *format)
{
    buffer_append_text(page, before);
    moment_format(page, &(Moment){.timestamp = time, .zone = zone_default(vm)}, format, strlen(format));
}

static void print_footer(Vm *vm, const FiCounts *counts)
{
    const FiHit *last = &counts->last;
    int64_t today = fi_hits_of_day(vm, counts, request_time(vm));
    bool has_address = strlen(last->email) >= SHORTEST_ADDRESS;
    const char *visitor = has_address ? last->email : last->host;
    Buffer page = buffer_new(vm);

    buffer_append_format(&page, "<hr size=3 width=400 align=\"center\"><center><i>%" PRId64 " total hit%s",
                         counts->total, counts->total == 1 ? "" : "s");
    append_time(vm, &page, " since ", counts->start ? counts->start : request_time(vm), "l F j");
    buffer_append_format(&page, ".  %" PRId64 " hit%s today.\n", today, today == 1 ? "" : "s");
    if (last->time) {
        append_time(vm, &page, has_address ? "<br><i>Last access on " : "<br>Last access on ", last->time,
                    "l F j \\a\\t G:i:s");
        buffer_append_text(&page, has_address ? " by " : " from ");
        fi_append_html(&page, visitor, strlen(visitor));
    } else {
        buffer_append_text(&page, "<br><i>No Previous Access to this page");
    }
    append_time(vm, &page, "<br>\nPage was last updated on ", fi_page_status(vm)->st_mtime, "l F j, Y \\a\\t G:i:s");
    buffer_append_text(&page, "</i></center>\n");
    fi_output(vm, &page);
}

void fi_finish_page(Vm *vm)
{
    Logging *logging = logging_of(vm);
    bool has_footer =
        logging->has_footer && vm->engine->options.interface != PHTML_COMMAND && !vm->request->exit_status;

    if (!operator_folder(vm, OPERATOR_LOG_FOLDER) || !(logging->is_on || has_footer))
        return;
    FiHit hit = logging->is_on ? describe_hit(vm) : (FiHit){0};
    if (count_hit(vm, logging->is_on ? &hit : NULL) && has_footer)
        print_footer(vm, &logging->earlier);
}

/* Functions */

FI_FUNCTION(setshowinfo, "i")
{
    fi_set_footer(vm, args[0].integer);
    return value_null();
}

FI_FUNCTION(setlogging, "i")
{
    fi_set_logging(vm, args[0].integer);
    return value_null();
}

FI_FUNCTION(logas, "s")
{
    Logging *logging = logging_of(vm);

    if (logging->page)
        string_release(vm, logging->page);
    logging->page = string_retain(args[0].string);
    logging->has_earlier = false;
    return value_retain(&args[0]);
}

static const FiCounts *earlier_hits(Vm *vm)
{
    Logging *logging = logging_of(vm);

    if (!logging->has_earlier && operator_folder(vm, OPERATOR_LOG_FOLDER))
        count_hit(vm, NULL);
    logging->has_earlier = true;
    return &logging->earlier;
}

static Value number_as_text(Vm *vm, int64_t number)
{
    return value_string(string_from_int(vm, number));
}

FI_FORMULA(gettotal, "", number_as_text(vm, earlier_hits(vm)->total));
FI_FORMULA(gettoday, "", number_as_text(vm, fi_hits_of_day(vm, earlier_hits(vm), request_time(vm))));
FI_FORMULA(getlastaccess, "", number_as_text(vm, earlier_hits(vm)->last.time));
FI_FORMULA(getlastmod, "", number_as_text(vm, fi_page_status(vm)->st_mtime));

/* On the first hit, counting begins now. */
FI_FUNCTION(getstartlogging, "")
{
    int64_t start = earlier_hits(vm)->start;

    return number_as_text(vm, start || !operator_folder(vm, OPERATOR_LOG_FOLDER) ? start : request_time(vm));
}

#define LAST_HIT_FUNCTION(name, field) \
    FI_FORMULA(name, "", \
               value_string(fi_protect(vm, earlier_hits(vm)->last.time ? earlier_hits(vm)->last.field : "none")))

LAST_HIT_FUNCTION(getlasthost, host);
LAST_HIT_FUNCTION(getlastemail, email);
LAST_HIT_FUNCTION(getlastref, referrer);
LAST_HIT_FUNCTION(getlastbrowser, browser);

static Value folder_or_nothing(Vm *vm, OperatorFolder folder)
{
    return operator_folder(vm, folder) ? value_text(vm, operator_folder(vm, folder)) : value_null();
}

FI_FORMULA(getlogdir, "", folder_or_nothing(vm, OPERATOR_LOG_FOLDER));
FI_FORMULA(getaccdir, "", folder_or_nothing(vm, OPERATOR_ACCESS_FOLDER));

FI_FUNCTION(getlogfile, "")
{
    const char *folder = operator_folder(vm, OPERATOR_LOG_FOLDER);
    String *name = log_name(vm), *path = folder ? string_format(vm, "%s/%s", folder, name->bytes) : string_empty();

    string_release(vm, name);
    return value_string(path);
}
