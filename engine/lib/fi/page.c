/* page.c: a PHP/FI request from start to end. */
#include "lib/fi/page.h"
#include "lib/fi/function.h"
#include "request/errors.h"
#include "request/headers.h"
#include "request/request.h"
#include "request/request_limits.h"

#define PER_DIRECTORY (SETTING_PER_DIRECTORY | SETTING_SYSTEM)
#define KILOBYTE 1024
#define LEAST_DATA_SPACE ((size_t)2 << 20)

/* PHP's settings of the same purpose are not used: what they name is PHP 8's code. The host reads the last three. */
SETTING(fi_show_info, "phtml.fi.show_info", "1", PER_DIRECTORY, NULL);
SETTING(fi_logging, "phtml.fi.logging", "1", PER_DIRECTORY, NULL);
SETTING(fi_debug, "phtml.fi.debug", "0", PER_DIRECTORY, NULL);
SETTING(fi_include_path, "phtml.fi.include_path", ".", PER_DIRECTORY, NULL);
SETTING(fi_auto_prepend_file, "phtml.fi.auto_prepend_file", NULL, PER_DIRECTORY, NULL);
SETTING(fi_auto_append_file, "phtml.fi.auto_append_file", NULL, PER_DIRECTORY, NULL);
SETTING(fi_max_data_space, "phtml.fi.max_data_space", NULL, PER_DIRECTORY, NULL);
SETTING(fi_engine, "phtml.fi.engine", "1", SETTING_SYSTEM, NULL);
SETTING(fi_xbithack, "phtml.fi.xbithack", "0", PER_DIRECTORY, NULL);
SETTING(fi_last_modified, "phtml.fi.last_modified", "0", PER_DIRECTORY, NULL);

EXTERN_SETTING(fatal_error_backtraces);

static void limit_data_space(Vm *vm)
{
    uint64_t kilobytes = (uint64_t)setting_int(vm, &setting_fi_max_data_space);

    if (kilobytes && kilobytes < vm->heap.limit / KILOBYTE)
        vm->heap.limit = kilobytes * KILOBYTE > LEAST_DATA_SPACE ? kilobytes * KILOBYTE : LEAST_DATA_SPACE;
}

static void prepare(Vm *vm)
{
    limits_start(vm);
    limit_data_space(vm);
    setting_change(vm, &setting_default_charset, string_empty());
    setting_change(vm, &setting_fatal_error_backtraces, string_empty());
    headers_remove(vm, "X-Powered-By", strlen("X-Powered-By"));
    fi_set_logging(vm, setting_bool(vm, &setting_fi_logging));
    fi_set_footer(vm, setting_bool(vm, &setting_fi_show_info));
    request_at_end(vm, fi_close_databases);
    request_at_end(vm, fi_remove_uploads);
}

/* The CGI program had a variable where the module had a directive. */
static const char *configured(Vm *vm, const Setting *setting, const char *variable)
{
    const char *text = vm->request->input->host->apache ? "" : fi_cgi_variable(vm, variable);

    return *text ? text : setting_string(vm, setting)->bytes;
}

const char *fi_include_path(Vm *vm)
{
    return configured(vm, &setting_fi_include_path, "PHP_INCLUDE_PATH");
}

/* These return whether the request goes on to its next file. */
static bool run_companion(Vm *vm, const Setting *setting, const char *variable)
{
    const char *name = configured(vm, setting, variable);

    if (*name)
        fi_include(vm, name);
    return errors_settle_exception(vm);
}

static bool run_page(Vm *vm, const Unit *unit)
{
    if (unit)
        call_script(vm, unit, NULL);
    return errors_settle_exception(vm);
}

void fi_serve(Vm *vm, const Unit *(*load_script)(Vm *vm))
{
    const char *query = vm->request->input->query;

    prepare(vm);
    fi_read_fields(vm);
    if (!fi_check_access(vm))
        return;
    if (query && strcmp(query, "info") == 0 && setting_bool(vm, &setting_fi_debug))
        return fi_print_information(vm);
    request_at_end(vm, fi_finish_page);
    if (run_companion(vm, &setting_fi_auto_prepend_file, "PHP_AUTO_PREPEND_FILE") && run_page(vm, load_script(vm)))
        run_companion(vm, &setting_fi_auto_append_file, "PHP_AUTO_APPEND_FILE");
}
