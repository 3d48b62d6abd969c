/* phpl.c: counting a hit, then showing a page with its footer or following a link. */
#include "lib/tools/admission.h"
#include "lib/tools/answer.h"
#include "lib/tools/hit_log.h"
#include "lib/tools/macros.h"
#include "lib/tools/programs.h"
#include "lib/tools/query.h"
#include "lib/tools/visit.h"
#include "request/request.h"
#include "site/gateway.h"
#include "site/operator_files.h"
#include "vm/call.h"
#include <time.h>

static bool is_counting(Vm *vm)
{
    return operator_folder(vm, OPERATOR_LOG_FOLDER);
}

static void count_hit(Vm *vm, const char *name)
{
    Visit *visit = visit_of(vm);

    visit->counts = counter_hit(vm, name, visit->address ?: visit_host(vm));
    hit_log_append(vm, name);
}

static void write_footer(Vm *vm)
{
    answer_html(vm,
                "<hr size=3 width=400 align=\"center\"><font size=2><center>Last access at %s by %s\n"
                "<br>This page has been accessed a total of <a href=\"phplmon.cgi\"><b>%s</b></a> times now! "
                "<b>%s</b> %s today.<br>Page was last updated on %s.</center></font>",
                macro_text(vm, MACRO_LAST_TIME), macro_text(vm, MACRO_LAST_USER), macro_text(vm, MACRO_TOTAL),
                macro_text(vm, MACRO_TODAY), visit_of(vm)->counts.today == 1 ? "time" : "times",
                macro_text(vm, MACRO_MODIFIED));
}

static void show_page(Vm *vm, ScriptLoader *load_script)
{
    const PhtmlRequest *input = vm->request->input;
    const char *name = path_stem(vm->pool, input->script);
    bool is_text = path_has_extension(input->script, ".txt");
    Visit *visit = visit_of(vm);
    struct stat status;
    Access access;

    const Unit *page = admit_visitor(vm, name, &access) ? load_script(vm) : NULL;
    if (!page)
        return;
    visit->modified_time = !input->source && gateway_stat(vm, input->script, 0, &status) ? status.st_mtime : time(NULL);
    if (is_counting(vm) && access.is_unlogged)
        visit->counts = counter_read(vm, name);
    else if (is_counting(vm))
        count_hit(vm, name);

    output_text(vm, is_text ? "<pre>\n" : "");
    call_script(vm, page, NULL);
    output_text(vm, is_text ? "</pre>\n" : "");
    if (is_counting(vm) && !access.hides_footer)
        write_footer(vm);
}

static void follow_link(Vm *vm, const char *url, const char *name)
{
    Access access;

    if (!name_is_plain(name)) {
        answer_failure(vm, 200, "A link needs a name to be counted under, as in phpl.cgi?URL+NAME.");
    } else if (!redirect_is_allowed(vm, url)) {
        answer_failure(vm, 403, "This site does not redirect to that host.");
    } else if (admit_visitor(vm, name, &access)) {
        if (is_counting(vm) && !access.is_unlogged && counter_has_room_for(vm, name))
            count_hit(vm, name);
        answer_redirect(vm, url);
    }
}

/* The page's path in a query to a phpl.cgi at the site's root. */
static const char *own_name(Vm *vm)
{
    const char *url = visit_variable(vm, "SERVER_NAME", NULL) ? visit_variable(vm, "SCRIPT_NAME", NULL) : NULL;
    return url ? url + (*url == '/') : path_last_part(vm->request->input->script);
}

void phpl_serve(Vm *vm, ScriptLoader *load_script)
{
    Visit *visit = visit_of(vm);
    const char *first = visit_word(vm, 0);

    visit->page_name = visit->call ? first : own_name(vm);
    if (!visit->call) {
        const char *last = visit_word(vm, visit->word_count - 1);
        visit_set_address(vm, strchr(last, '@') ? last : "");
        show_page(vm, load_script);
    } else if (word_is_url(first)) {
        visit_set_address(vm, visit_word(vm, 2));
        follow_link(vm, first, path_stem(vm->pool, visit_word(vm, 1)));
    } else if (program_has_file(vm, first)) {
        visit_set_address(vm, visit_word(vm, 1));
        show_page(vm, load_script);
    }
}
