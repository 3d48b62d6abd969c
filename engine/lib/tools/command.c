/* command.c: <!--! command -->.
 *
 * A visitor's text never becomes part of what the shell parses. Each value goes into a variable of the command's
 * environment, and the command gets a reference to that variable. */
#include "lib/builtin.h"
#include "lib/standard/process/program.h"
#include "lib/tools/answer.h"
#include "lib/tools/macros.h"
#include "lib/tools/visit.h"
#include "request/request.h"
#include "site/gateway.h"
#include <errno.h>
#include <syslog.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 8192
};

EXTERN_SETTING(allow_exec);

typedef struct Command {
    Buffer text;
    Array *environment; /* a vector of "name=value" */
    char quote;         /* the one that is open at the end of `text`, or 0 */
} Command;

/* As for a CGI program. */
static Array *server_environment(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    const apr_array_header_t *entries = apr_table_elts(input->host->variables(input->context));
    Array *environment = array_new(vm, (size_t)entries->nelts);

    for (int index = 0; index < entries->nelts; index++) {
        const apr_table_entry_t *entry = &APR_ARRAY_IDX(entries, index, apr_table_entry_t);
        array_push(vm, environment, value_string(string_format(vm, "%s=%s", entry->key, entry->val ?: "")));
    }
    return environment;
}

static const char *value_named(Vm *vm, const char *name, size_t length)
{
    ToolsMacro macro = tools_macro_named(name, length);
    return visit_field(vm, name, length) ?: macro == MACRO_NONE ? NULL : macro_text(vm, macro);
}

/* ${A+"$A"} is one word both inside double quotes and outside. */
static void add_value(Vm *vm, Command *command, const char *value)
{
    const char *variable = vm_format(vm, "PHTML_VALUE_%u", command->environment->count);
    const char *pause = command->quote == '\'' ? "'" : "";

    array_push(vm, command->environment, value_string(string_format(vm, "%s=%s", variable, value)));
    buffer_append_format(&command->text, "%s${%s+\"$%s\"}%s", pause, variable, variable, pause);
}

static void fill_in(Vm *vm, Command *command, const char *at, const char *end)
{
    while (at < end) {
        size_t length = *at == '$' ? tools_name_length(at + 1, end) : 0;
        const char *value = length ? value_named(vm, at + 1, length) : NULL;
        if (value) {
            add_value(vm, command, value);
            at += 1 + length;
            continue;
        }
        bool is_escape = *at == '\\' && at + 1 < end && (command->quote != '\'' || at[1] == '$');
        if (*at == command->quote)
            command->quote = 0;
        else if (!command->quote && (*at == '\'' || *at == '"'))
            command->quote = *at;
        buffer_append(&command->text, at, 1 + is_escape);
        at += 1 + is_escape;
    }
}

static void copy_output(Vm *vm, int descriptor)
{
    Stream *output = &descriptor_stream_new(vm, descriptor, "r")->stream;
    char block[BLOCK_SIZE];

    for (ssize_t count; (count = stream_read(vm, output, block, sizeof block)) > 0; vm_check_time(vm))
        output_write(vm, block, (size_t)count);
    stream_close(vm, output);
}

/* Returns false with `errno` set if it could not be started. */
static bool run(Vm *vm, Command *command)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || !descriptors_adopt_pair(vm, ends))
        return false;

    Array *arguments = shell_arguments(vm, buffer_text(&command->text));
    Program *program = program_start(vm, &(Launch){.arguments = arguments,
                                                   .environment = command->environment,
                                                   .channels = &(Channel){ends[1], STDOUT_FILENO},
                                                   .channel_count = 1});
    descriptor_close(vm, ends[1]);
    if (program) {
        copy_output(vm, ends[0]);
        program_finish(vm, program);
    } else {
        descriptor_close(vm, ends[0]);
    }
    array_release(vm, arguments);
    return program;
}

BUILTIN(tools_command, "string $command: void")
{
    const String *text = args[0].string;
    Visit *visit = visit_of(vm);

    if (!setting_bool(vm, &setting_allow_exec)) {
        if (!visit->has_refused_command)
            tools_log(vm, LOG_WARNING, "the commands in %s run only with PhtmlAllowExec On", visit->page_name);
        visit->has_refused_command = true;
        return true;
    }
    Command command = {.text = buffer_new(vm), .environment = server_environment(vm)};
    fill_in(vm, &command, text->bytes, text->bytes + text->length);
    if (!run(vm, &command))
        tools_log(vm, LOG_ERR, "cannot run '%s': %s", text->bytes, strerror(errno));
    array_release(vm, command.environment);
    buffer_free(&command.text);
    return true;
}
