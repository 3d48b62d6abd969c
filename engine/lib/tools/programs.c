/* programs.c: what the four programs share, and the choice among them. */
#include "lib/tools/programs.h"
#include "lib/tools/answer.h"
#include "lib/tools/query.h"
#include "lib/tools/visit.h"
#include "request/headers.h"
#include "request/request.h"
#include "request/request_limits.h"
#include "site/operator_files.h"
#include <strings.h>
#include <syslog.h>

#define CONTENT_TYPE "Content-Type: text/html"

bool program_has_file(Vm *vm, const char *path)
{
    bool is_found = visit_of(vm)->call->file_url;

    if (!*path)
        return answer_failure(vm, 200, "The query names no file.");
    /* The host may have found the file under another name, as MultiViews does. */
    if (path_is_refused(path) || (is_found && path_is_record(vm->request->input->script)))
        return answer_failure(vm, 200, vm_format(vm, "%s may not be shown.", path));
    return is_found || answer_failure(vm, 200, vm_format(vm, "%s was not found.", path));
}

/* Pages of this age are rarely UTF-8, so the character set is left to the page, or to AddDefaultCharset. */
static void set_type(Vm *vm)
{
    setting_change(vm, &setting_default_charset, string_empty());
    headers_add(vm, CONTENT_TYPE, strlen(CONTENT_TYPE), true, 0);
}

void tools_serve(Vm *vm, ScriptLoader *load_script)
{
    const PhtmlToolsCall *call = vm->request->input->tools;

    set_type(vm);
    if (call && call->file_is_script && vm->dialect != DIALECT_TOOLS) {
        tools_log(vm, LOG_ERR, "%s is a script of another dialect, and is not shown", vm->request->input->script);
        answer_failure(vm, 403, "That is not a page of PHP Tools.");
        return;
    }
    vm->dialect = DIALECT_TOOLS;
    if (!visit_begin(vm))
        return;
    limits_start(vm);

    if (call && strcasecmp(visit_word(vm, 0), "version") == 0)
        answer_notice(vm, "PHP Tools " TOOLS_VERSION,
                      "These are the Personal Home Page Tools, as mod_phtml runs them.");
    else if (!call || call->program == PHTML_PHPL)
        phpl_serve(vm, load_script);
    else if (call->program == PHTML_PHPF)
        phpf_serve(vm);
    else if (!operator_folder(vm, OPERATOR_LOG_FOLDER))
        answer_failure(vm, 200, "Nothing is counted here, because PhtmlLogDir is not set.");
    else if (call->program == PHTML_PHPLMON)
        phplmon_serve(vm);
    else
        phplview_serve(vm);
}
