/* admission.c: see admission.h. */
#include "lib/tools/admission.h"
#include "lib/tools/answer.h"
#include "lib/tools/query.h"
#include "lib/tools/visit.h"
#include "request/request.h"
#include "site/gateway.h"
#include "site/settings.h"
#include "vm/call.h"
#include "vm/include.h"
#include <openssl/crypto.h>

SETTING(phtml_refusal_page, "phtml.refusal_page", "NoAccess.html", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);

/* Expands a page in the program's folder. Returns false if there is none. */
static bool show_page(Vm *vm, const char *path)
{
    struct stat status;

    if (!path || !gateway_allows_quietly(vm, path) || !gateway_stat(vm, path, 0, &status))
        return false;
    const Unit *unit = include_load_main(vm, path, NULL, false);
    if (unit) {
        visit_of(vm)->modified_time = status.st_mtime;
        call_script(vm, unit, NULL);
    }
    return unit;
}

/* Nothing is remembered between requests, so the form carries what is known already. */
static void show_form(Vm *vm, bool asks_address, bool asks_password)
{
    const char *query = vm->request->input->query, *address = visit_of(vm)->address;
    const char *program = path_last_part(visit_variable(vm, "SCRIPT_NAME", ""));

    answer_open(vm, !asks_password  ? "Email Address Required"
                    : !asks_address ? "Password Required"
                                    : "Email Address and Password Required");
    answer_html(vm, "<form method=\"POST\" action=\"%u%s%s\">\n", program, query && *query ? "?" : "", query ?: "");
    answer_html(vm, "<input type=\"hidden\" name=\"http_referer\" value=\"%s\">\n", visit_referrer(vm));
    if (asks_address)
        output_text(vm, "<p>Email address: <input type=\"text\" name=\"email\" size=\"40\"></p>\n");
    else if (address)
        answer_html(vm, "<input type=\"hidden\" name=\"email\" value=\"%s\">\n", address);
    if (asks_password)
        output_text(vm, "<p>Password: <input type=\"password\" name=\"password\" size=\"20\"></p>\n");
    output_text(vm, "<input type=\"submit\" value=\"Continue\">\n</form>\n");
    answer_close(vm);
}

static bool is_secret(const char *given, const char *secret)
{
    return strlen(given) == strlen(secret) && CRYPTO_memcmp(given, secret, strlen(secret)) == 0;
}

bool admit_visitor(Vm *vm, const char *name, Access *access)
{
    *access = access_decide(vm, name);
    const char *password = visit_filled_field(vm, "password");
    bool lacks_address = access->needs_address && !visit_of(vm)->address;
    bool lacks_password = access->password && !password;

    if (access->is_refused) {
        show_page(vm, setting_string(vm, &setting_phtml_refusal_page)->bytes);
    } else if (access->password && password && !is_secret(password, access->password)) {
        answer_notice(vm, "Wrong Password!", "That is not the password of this page.");
    } else if (lacks_address || lacks_password) {
        if (!(lacks_password && show_page(vm, access->password_form)) &&
            !(lacks_address && show_page(vm, access->address_form)))
            show_form(vm, lacks_address, lacks_password);
    } else {
        return true;
    }
    return false;
}
