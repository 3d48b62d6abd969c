/* survey.c: phtml_survey(), as a request that compiles and has no client. */
#include "compile/survey.h"
#include "request/errors.h"
#include "request/request.h"
#include "request/vms.h"
#include "vm/exception.h"
#include "vm/include.h"
#include <apr_strings.h>

#define SOURCE_NAME "this file"

EXTERN_SETTING(asp_tags);
EXTERN_SETTING(short_open_tag);

typedef struct Job {
    apr_pool_t *pool;
    PhtmlSurvey *survey;
} Job;

static void drop_message(UNUSED void *context, UNUSED int priority, UNUSED const char *message)
{
}

static const apr_table_t *no_variables(void *job)
{
    return apr_table_make(((Job *)job)->pool, 0);
}

static const PhtmlHost silent_host = {
    .log = drop_message,
    .variables = no_variables,
};

static void compile_and_walk(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    const Job *job = input->context;
    String *source = string_new(vm, input->source, input->source_length);
    CompileOptions options = {.dialect = vm->dialect,
                              .short_open_tag = setting_bool(vm, &setting_short_open_tag),
                              .asp_tags = vm->dialect == DIALECT_PHP5 && setting_bool(vm, &setting_asp_tags),
                              .skips_shebang = true};

    if (include_load_source(vm, string_retain(source), LITERAL(SOURCE_NAME), false))
        survey_source(vm, source, &options, job->pool, job->survey);
}

const PhtmlSurvey *phtml_survey(PhtmlEngine *engine, apr_pool_t *pool, const PhtmlSettings *settings,
                                const char *source, size_t length)
{
    PhtmlSurvey *survey = apr_pcalloc(pool, sizeof *survey);
    PhtmlSettings *quiet = phtml_settings_new(pool);
    Vm *vm = vm_take(engine);
    Request request;

    if (!vm) {
        survey->error = "Out of memory";
        return survey;
    }
    /* What is wrong with the file belongs in the result, not in the server's log. */
    phtml_settings_put(quiet, "log_errors", "0", PHTML_BY_OPERATOR);
    PhtmlRequest input = {
        .host = &silent_host,
        .context = &(Job){pool, survey},
        .settings = phtml_settings_merge(pool, settings, quiet),
        .action = PHTML_LINT,
        .script = SOURCE_NAME,
        .source = source,
        .source_length = length,
    };
    request_begin(vm, &request, &input);
    if (request.has_begun)
        request_run_stage(vm, compile_and_walk);
    const LastError *last = &errors_of(vm)->last;
    if (!survey->mentions) {
        survey->error = apr_pstrdup(pool, last->message ? last->message->bytes : "It does not compile");
        survey->error_line = last->location.line;
    }
    request_end(vm);
    vm_put_back(vm);
    return survey;
}
