/* run.c: phtml_run(), from a host's request to the script's last statement. */
#include "request/buffering.h"
#include "request/client.h"
#include "request/errors.h"
#include "request/fi_page.h"
#include "request/observer.h"
#include "request/output.h"
#include "request/request.h"
#include "request/request_limits.h"
#include "request/superglobals.h"
#include "request/tools.h"
#include "request/vms.h"
#include "value/php5.h"
#include "vm/include.h"
#include <errno.h>
#include <syslog.h>

SETTING(auto_prepend_file, "auto_prepend_file", NULL, SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(auto_append_file, "auto_append_file", NULL, SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
EXTERN_SETTING(include_path);

bool request_only_checks(const Vm *vm)
{
    return vm->request->input->action == PHTML_LINT;
}

static struct timespec timespec_of(apr_time_t time)
{
    return (struct timespec){apr_time_sec(time), apr_time_usec(time) * 1000};
}

/* Fills in as much of `status` as the cache compares, and returns it; or NULL if the host does not know all that. */
static const struct stat *known_status(const apr_finfo_t *info, struct stat *status)
{
    const apr_int32_t needed = APR_FINFO_IDENT | APR_FINFO_NLINK | APR_FINFO_SIZE | APR_FINFO_MTIME | APR_FINFO_CTIME;

    if (!info || (info->valid & needed) != needed)
        return NULL;
    *status = (struct stat){.st_dev = info->device,
                            .st_ino = info->inode,
                            .st_nlink = (nlink_t)info->nlink,
                            .st_size = info->size,
                            .st_mtim = timespec_of(info->mtime),
                            .st_ctim = timespec_of(info->ctime)};
    return status;
}

/* Returns NULL with an exception pending. */
static const Unit *load_script(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    if (input->source)
        return include_load_source(vm, string_new(vm, input->source, input->source_length),
                                   string_from_text(vm, input->script), input->source_is_code);
    struct stat status;
    const Unit *unit = include_load_main(vm, input->script, known_status(input->script_info, &status),
                                         vm->engine->options.interface != PHTML_APACHE);
    if (unit || vm->exception)
        return unit;
    raise_warning(vm, "Unknown: Failed to open stream: %s", strerror(errno));
    fatal_error(vm, "Failed opening required '%s' (include_path='%s')", input->script,
                setting_string(vm, &setting_include_path)->bytes);
}

/* Returns whether the request goes on to its next file. */
static bool run_unit(Vm *vm, const Unit *unit)
{
    if (unit)
        call_script(vm, unit, NULL);
    return errors_settle_exception(vm);
}

static bool run_companion(Vm *vm, const Setting *setting)
{
    String *path = setting_string(vm, setting);
    Value unused = value_null();

    return !path->length || vm->request->input->source_is_code ||
           run_unit(vm, include_load(vm, INCLUDE_REQUIRE, path, &unused));
}

static void run_script(Vm *vm)
{
    observer_start(vm);
    if (vm->dialect == DIALECT_FI && !vm->request->input->tools) {
        fi_serve(vm, load_script);
        return;
    }
    buffers_begin(vm);
    if (vm->dialect == DIALECT_TOOLS || vm->request->input->tools) {
        tools_serve(vm, load_script);
        return;
    }
    superglobals_begin(vm);
    limits_start(vm);
    if (vm_is_php5(vm))
        php5_register_variables(vm);
    session_start_automatically(vm);
    if (run_companion(vm, &setting_auto_prepend_file) && run_unit(vm, load_script(vm)))
        run_companion(vm, &setting_auto_append_file);
}

static void compile_script(Vm *vm)
{
    const Unit *unit = load_script(vm);
    Buffer listing = buffer_new(vm);

    if (unit && vm->request->input->action == PHTML_DISASSEMBLE)
        unit_disassemble(vm, unit, &listing);
    output_buffer(vm, &listing);
}

static void announce_verdict(Vm *vm)
{
    output_format(vm, vm->request->exit_status ? "Errors parsing %s\n" : "No syntax errors detected in %s\n",
                  vm->request->input->script);
}

static PhtmlOutcome refuse(const PhtmlRequest *input)
{
    input->host->log(input->context, LOG_ERR, "PHP Fatal error:  The system has no memory for another request");
    host_send_headers(input, &(PhtmlResponse){.status = 503});
    host_write(input, "", 0, PHTML_LAST);
    return (PhtmlOutcome){.exit_status = FATAL_EXIT_STATUS};
}

PhtmlOutcome phtml_run(PhtmlEngine *engine, const PhtmlRequest *input)
{
    Vm *vm = vm_take(engine);
    Request request;

    if (!vm)
        return refuse(input);
    request_begin(vm, &request, input);
    if (request.has_begun)
        request_run_stage(vm, input->action == PHTML_RUN ? run_script : compile_script);
    if (input->action == PHTML_LINT)
        request_run_stage(vm, announce_verdict);
    PhtmlOutcome outcome = request_end(vm);
    vm_note_peak(vm, outcome.peak_memory);
    vm_put_back(vm);
    return outcome;
}
