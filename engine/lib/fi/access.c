/* access.c: applying a page's access rules, and the pages that stand in for one that they withhold. */
#include "phtml/access.h"
#include "lib/fi/dbm_file.h"
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "lib/pcre/posix_regex.h"
#include "request/headers.h"
#include "request/request.h"
#include "site/gateway.h"
#include "site/operator_files.h"
#include <apr_strings.h>
#include <errno.h>
#include <openssl/crypto.h>
#include <syslog.h>

#define STATUS_FORBIDDEN 403

/* In order of precedence. */
typedef enum Verdict {
    VERDICT_BAN,
    VERDICT_EMAIL,
    VERDICT_PASSWORD,
    VERDICT_ADMIT
} Verdict;

static const struct {
    const char *url_key, *title, *text, *input;
} answers[] = {
    [VERDICT_BAN] = {PHTML_ACCESS_BAN_KEY, "No Access", "Sorry, you do not have access to this page.", NULL},
    [VERDICT_EMAIL] = {PHTML_ACCESS_EMAIL_KEY, "E-Mail Address Required",
                       "Please give your e-mail address to see this page.", "type=\"text\" name=\"EMAIL_ADDR\""},
    [VERDICT_PASSWORD] = {PHTML_ACCESS_PASSWORD_KEY, "Password Required", "Please give the password of this page.",
                          "type=\"password\" name=\"PASSWORD\""},
};

/* What the file says about this page. Texts may be NULL. */
typedef struct Entry {
    const char *key, *rules;
    const char *urls[VERDICT_ADMIT];
} Entry;

static bool read_entry(Vm *vm, int descriptor, Entry *entry)
{
    apr_dbm_t *file = dbm_open_descriptor(descriptor, APR_DBM_READONLY, vm->pool);
    const char *page = fi_page_url(vm);
    const char *keys[] = {apr_pstrcat(vm->pool, PHTML_ACCESS_PAGE_KEY, page, NULL),
                          apr_pstrcat(vm->pool, PHTML_ACCESS_PAGE_KEY, page + strspn(page, "/"), NULL),
                          PHTML_ACCESS_DEFAULT_KEY};
    bool is_read = file;

    for (size_t i = 0; is_read && !entry->rules && i < COUNT_OF(keys); i++)
        is_read = dbm_get(file, entry->key = keys[i], &entry->rules, vm->pool);
    for (size_t i = 0; is_read && i < COUNT_OF(answers); i++)
        is_read = dbm_get(file, answers[i].url_key, &entry->urls[i], vm->pool);
    if (file)
        dbm_close_file(file, vm->pool);
    return is_read;
}

/* Returns the owned text of a field as the visitor typed it. */
static String *typed_field(Vm *vm, const String *name)
{
    String *protected = fi_page_variable(vm, name), *text = fi_strip_slashes(vm, protected->bytes);

    string_release(vm, protected);
    return text;
}

/* Returns an owned text, which is empty if the request has none. */
static String *subject_text(Vm *vm, PhtmlAccessSubject subject)
{
    if (subject == PHTML_EMAIL)
        return typed_field(vm, LITERAL("EMAIL_ADDR"));
    if (subject != PHTML_DOMAIN)
        return string_from_text(vm,
                                fi_cgi_variable(vm, subject == PHTML_REFERRER ? "HTTP_REFERER" : "HTTP_USER_AGENT"));
    String *host = string_from_text(vm, fi_visitor_host(vm)), *lowercase = string_to_lower(vm, host);
    string_release(vm, host);
    return lowercase;
}

static PosixOutcome test_rule(Vm *vm, const PhtmlAccessRule *rule)
{
    const char *fault;
    String *pattern = posix_translate(vm, *rule->pattern ? rule->pattern : "^", POSIX_EXTENDED, &fault);
    PosixMatch match;

    if (!pattern)
        return POSIX_FAILED;
    String *text = subject_text(vm, rule->subject);
    PosixOutcome outcome =
        text->length ? posix_search(vm, pattern, text->bytes, text->length, 0, 0, &match) : POSIX_NO_MATCH;
    string_release(vm, text);
    string_release(vm, pattern);
    return outcome;
}

static bool has_field(Vm *vm, const String *name, const char *wanted)
{
    String *given = typed_field(vm, name);
    bool is_there = wanted ? given->length == strlen(wanted) && CRYPTO_memcmp(given->bytes, wanted, given->length) == 0
                           : given->length > 0;

    string_release(vm, given);
    return is_there;
}

/* Every rule that matches applies. Returns NULL, or what is wrong with the rules. */
static const char *judge(Vm *vm, const char *text, Verdict *verdict)
{
    PhtmlAccessRules set;
    const char *fault = phtml_access_parse(vm->pool, text, &set);
    int score = -set.is_private;

    for (int i = 0; !fault && i < set.rules->nelts; i++) {
        const PhtmlAccessRule *rule = &APR_ARRAY_IDX(set.rules, i, PhtmlAccessRule);
        PhtmlAccessAction action = rule->action;
        PosixOutcome outcome = test_rule(vm, rule);
        if (outcome == POSIX_FAILED)
            fault = vm_format(vm, "rule %d has the bad pattern %s", i + 1, rule->pattern);
        if (outcome != POSIX_MATCH)
            continue;
        score += (action == PHTML_ALLOW) - (action == PHTML_BAN);
        if (action == PHTML_ASK_EMAIL && !has_field(vm, LITERAL("EMAIL_ADDR"), NULL))
            *verdict = VERDICT_EMAIL;
        if (action == PHTML_ASK_PASSWORD && *verdict == VERDICT_ADMIT &&
            !has_field(vm, LITERAL("PASSWORD"), rule->password))
            *verdict = VERDICT_PASSWORD;
        if (action == PHTML_LOG || action == PHTML_NO_LOG)
            fi_set_logging(vm, action == PHTML_LOG);
        if (action == PHTML_SHOW_FOOTER || action == PHTML_HIDE_FOOTER)
            fi_set_footer(vm, action == PHTML_SHOW_FOOTER);
    }
    if (score < 0)
        *verdict = VERDICT_BAN;
    return fault;
}

/* The form posts to the page itself, and carries on an address that was given before. */
static void print_answer(Vm *vm, Verdict verdict)
{
    String *email = typed_field(vm, LITERAL("EMAIL_ADDR"));
    Buffer page = buffer_new(vm);

    buffer_append_format(&page, "<html><head><title>%s</title></head><body>\n<h1>%s</h1>\n<p>%s</p>\n",
                         answers[verdict].title, answers[verdict].title, answers[verdict].text);
    if (answers[verdict].input) {
        buffer_append_format(&page, "<form method=\"POST\"><input %s>\n", answers[verdict].input);
        if (email->length) {
            buffer_append_text(&page, "<input type=\"hidden\" name=\"EMAIL_ADDR\" value=\"");
            fi_append_html(&page, email->bytes, email->length);
            buffer_append_text(&page, "\">\n");
        }
        buffer_append_text(&page, "<input type=\"submit\" value=\"Continue\"></form>\n");
    }
    buffer_append_text(&page, "</body></html>\n");
    string_release(vm, email);
    fi_output(vm, &page);
}

static void answer(Vm *vm, Verdict verdict, const char *url)
{
    const char *header = url && *url && !headers_of(vm)->are_sent ? vm_format(vm, "Location: %s", url) : NULL;

    if (!header || !headers_add(vm, header, strlen(header), true, 0))
        print_answer(vm, verdict);
}

static bool refuse_for_fault(Vm *vm, const char *name, const char *fault)
{
    log_message(vm, LOG_ERR, vm_format(vm, "The access rules %s in PhtmlAccessDir cannot be read: %s", name, fault));
    headers_set_status(vm, STATUS_FORBIDDEN);
    print_answer(vm, VERDICT_BAN);
    return false;
}

bool fi_check_access(Vm *vm)
{
    Entry entry = {0};
    Verdict verdict = VERDICT_ADMIT;

    if (!operator_folder(vm, OPERATOR_ACCESS_FOLDER))
        return true;
    const char *name = vm_format(vm, "%u-cfg", fi_page_status(vm)->st_uid);
    int descriptor = operator_file_open(vm, OPERATOR_ACCESS_FOLDER, name, O_RDONLY);
    if (descriptor < 0)
        return errno == ENOENT || refuse_for_fault(vm, name, strerror(errno));
    bool is_read = read_entry(vm, descriptor, &entry);
    descriptor_close(vm, descriptor);
    if (!is_read)
        return refuse_for_fault(vm, name, "it is no GNU dbm file that this machine can read");
    const char *fault = entry.rules ? judge(vm, entry.rules, &verdict) : NULL;
    if (fault)
        return refuse_for_fault(vm, name, vm_format(vm, "%s: %s", entry.key, fault));
    if (verdict != VERDICT_ADMIT)
        answer(vm, verdict, entry.urls[verdict]);
    return verdict == VERDICT_ADMIT;
}
