/* upload_progress.c: keeping the state of an upload in the session, where the client's other requests can read it. */
#include "request/upload_progress.h"
#include "lib/session/session.h"
#include "request/request.h"
#include "request/superglobals.h"
#include "vm/variables.h"
#include <apr_time.h>
#include <stdlib.h>

EXTERN_SETTING(upload_progress_enabled);
EXTERN_SETTING(upload_progress_cleanup);
EXTERN_SETTING(upload_progress_prefix);
EXTERN_SETTING(upload_progress_name);
EXTERN_SETTING(upload_progress_freq);
EXTERN_SETTING(upload_progress_min_freq);

typedef struct Progress {
    String *key;   /* in $_SESSION, or NULL if nothing is tracked */
    Array *report; /* NULL before the first file */
    uint64_t step, next_total;
    apr_time_t next_time;
    bool is_cancelled;
} Progress;

REQUEST_STATE(Progress, progress_of)

void progress_note_field(Vm *vm, const String *name, const char *value)
{
    if (!*value || !string_equals(name, setting_string(vm, &setting_upload_progress_name)) ||
        !setting_bool(vm, &setting_upload_progress_enabled) || !session_chosen_store(vm) ||
        !session_find_format(setting_string(vm, &setting_session_serialize_handler)) || progress_of(vm)->key)
        return;
    const String *session_name = setting_string(vm, &setting_session_name);
    const Value *id = array_find_name(superglobal_original(vm, "_COOKIE"), session_name);
    if (!id && !setting_bool(vm, &setting_session_use_only_cookies))
        id = array_find_name(superglobal_original(vm, "_GET"), session_name);
    if (!id || !value_is_string(id) || !session_id_is_valid(id->string))
        return;
    session_set_id(vm, string_retain(id->string));
    progress_of(vm)->key = string_format(vm, "%s%s", setting_string(vm, &setting_upload_progress_prefix)->bytes, value);
}

/* The session is locked only for the moment. */
static void publish(Vm *vm, Progress *progress, bool withdraws)
{
    ArrayKey key = array_key_string(progress->key);

    if (session_load(vm) && session_variables(vm)) {
        Array **variables = value_separate_array(vm, session_variables(vm));
        const Value *old = array_find(*variables, key);
        const Value *cancels = old && value_is_array(old) ? array_find_text(old->array, "cancel_upload") : NULL;
        progress->is_cancelled |= cancels && value_is_true(cancels);
        if (withdraws)
            array_remove(vm, variables, key);
        else
            array_set(vm, variables, key, value_array(array_retain(progress->report)));
    }
    session_finish(vm, true);
}

static void publish_if_due(Vm *vm, Progress *progress, uint64_t total)
{
    if (total < progress->next_total || apr_time_now() < progress->next_time)
        return;
    progress->next_total = total + progress->step;
    progress->next_time = apr_time_now() + apr_time_from_sec(setting_int(vm, &setting_upload_progress_min_freq));
    array_set_text(vm, &progress->report, "bytes_processed", value_int((int64_t)total));
    publish(vm, progress, false);
}

static Array **files_in(Vm *vm, Progress *progress)
{
    return value_separate_array(vm, array_find_or_add(vm, &progress->report, array_key_name(LITERAL("files"))));
}

static void set_in_file(Vm *vm, Progress *progress, const char *name, Value value)
{
    Array *files = *files_in(vm, progress);
    array_set_text(vm, value_separate_array(vm, array_find_int(files, files->count - 1)), name, value);
}

static void start_report(Vm *vm, Progress *progress, int64_t now)
{
    const char *declared = request_getenv(vm, "CONTENT_LENGTH", false);
    int64_t length = declared ? strtoll(declared, NULL, 10) : 0;
    const Setting *step = &setting_upload_progress_freq;
    const char *step_text = setting_string(vm, step)->bytes;

    progress->step = strchr(step_text, '%') ? (uint64_t)length / 100 * strtoul(step_text, NULL, 10)
                                            : (uint64_t)setting_int(vm, step);
    progress->report = array_new_hash(vm, 0);
    array_set_text(vm, &progress->report, "start_time", value_int(now));
    array_set_text(vm, &progress->report, "content_length", value_int(length));
    array_set_text(vm, &progress->report, "bytes_processed", value_int(0));
    array_set_text(vm, &progress->report, "done", value_bool(false));
    array_set_text(vm, &progress->report, "files", value_array(array_empty()));
}

void progress_start_file(Vm *vm, const String *field, const char *name, uint64_t total)
{
    Progress *progress = progress_of(vm);
    int64_t now = apr_time_sec(apr_time_now());

    if (!progress->key)
        return;
    if (!progress->report)
        start_report(vm, progress, now);
    array_push(vm, *files_in(vm, progress), value_array(array_empty()));
    set_in_file(vm, progress, "field_name", value_string(string_retain(field)));
    set_in_file(vm, progress, "name", value_text(vm, name));
    set_in_file(vm, progress, "tmp_name", value_null());
    set_in_file(vm, progress, "error", value_int(0));
    set_in_file(vm, progress, "done", value_bool(false));
    set_in_file(vm, progress, "start_time", value_int(now));
    set_in_file(vm, progress, "bytes_processed", value_int(0));
    publish_if_due(vm, progress, total);
}

bool progress_advance(Vm *vm, uint64_t file_size, uint64_t total)
{
    Progress *progress = progress_of(vm);

    if (!progress->report)
        return true;
    set_in_file(vm, progress, "bytes_processed", value_int((int64_t)file_size));
    publish_if_due(vm, progress, total);
    return !progress->is_cancelled;
}

void progress_end_file(Vm *vm, const String *path, int error)
{
    Progress *progress = progress_of(vm);

    if (!progress->report)
        return;
    if (path->length)
        set_in_file(vm, progress, "tmp_name", value_string(string_retain(path)));
    set_in_file(vm, progress, "error", value_int(error));
    set_in_file(vm, progress, "done", value_bool(true));
}

void progress_finish(Vm *vm, uint64_t total)
{
    Progress *progress = progress_of(vm);

    if (!progress->key)
        return;
    if (progress->report) {
        array_set_text(vm, &progress->report, "done", value_bool(true));
        array_set_text(vm, &progress->report, "bytes_processed", value_int((int64_t)total));
        publish(vm, progress, setting_bool(vm, &setting_upload_progress_cleanup));
        array_release(vm, progress->report);
    }
    string_release(vm, progress->key);
    *progress = (Progress){0};
    /* The script starts as if nothing had opened the session. */
    session_set_id(vm, NULL);
    value_replace(vm, variables_place(vm, variables_global(vm), LITERAL("_SESSION")), value_undefined());
}
