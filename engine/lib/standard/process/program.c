/* program.c: starting other programs and waiting for them. */
#include "lib/standard/process/program.h"
#include "lib/builtin.h"
#include "request/request.h"
#include "request/streams/wrapper.h"
#include "site/gateway.h"
#include "site/watchdog.h"
#include "value/cleanups.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* PhtmlAllowExec */
SETTING(allow_exec, "phtml.allow_exec", "0", SETTING_SYSTEM, NULL);

static bool is_tenant(Vm *vm)
{
    return vm->engine->options.interface != PHTML_COMMAND && gateway_is_confined(vm);
}

bool programs_are_allowed(Vm *vm)
{
    if (!is_tenant(vm))
        return true;
    if (!setting_bool(vm, &setting_allow_exec))
        builtin_warning(vm, "A site under open_basedir may run programs only with PhtmlAllowExec On");
    else if (sandbox_version() < 1)
        builtin_warning(vm, "A site under open_basedir may run programs only where the kernel has Landlock: %s",
                        strerror(errno));
    else
        return true;
    return false;
}

Array *shell_arguments(Vm *vm, const char *command)
{
    Array *arguments = array_new(vm, 3);
    array_push(vm, arguments, value_string(LITERAL("/bin/sh")));
    array_push(vm, arguments, value_string(LITERAL("-c")));
    array_push(vm, arguments, value_text(vm, command));
    return arguments;
}

/* Returns the owned arguments. No attribute of posix_spawn() sets the umask, so a shell does. */
static Array *masked_arguments(Vm *vm, const Array *arguments)
{
    if (!gateway_has_own_umask(vm))
        return array_retain(arguments);
    char command[32];
    snprintf(command, sizeof command, "umask %o; exec \"$0\" \"$@\"", gateway_umask(vm));
    Array *masked = shell_arguments(vm, command);
    ARRAY_FOREACH (arguments, entry)
        array_push(vm, masked, value_retain(entry.value));
    return masked;
}

/* Returns an owned vector of "name=value". What a tenant has put in the environment must not reach a program outside
 * its confinement, whose libraries LD_PRELOAD would choose. */
static Array *environment_lines(Vm *vm, const Launch *launch)
{
    Array *lines = array_new(vm, 0);
    if (launch->is_operators && is_tenant(vm)) {
        for (char **line = environ; *line; line++)
            array_push(vm, lines, value_text(vm, *line));
        return lines;
    }
    const Array *given = launch->environment;
    Array *variables = given ? array_retain(given) : request_environment(vm);
    if (is_tenant(vm) && !given && !array_find_text(variables, "TMPDIR"))
        array_push(vm, lines, value_string(string_format(vm, "TMPDIR=%s", gateway_temporary_directory(vm))));
    ARRAY_FOREACH (variables, entry) {
        String *value = value_to_string(vm, entry.value);
        if (!value)
            break;
        if (!entry.key.string || !entry.key.string->length)
            array_push(vm, lines, value_string(string_retain(value)));
        else if (value->length || !given)
            array_push(vm, lines, value_string(string_format(vm, "%s=%s", entry.key.string->bytes, value->bytes)));
        string_release(vm, value);
    }
    array_release(vm, variables);
    return lines;
}

/* All that is needed once no more may be allocated. */
typedef struct Spawning {
    const Launch *launch;
    char **arguments, **environment;
    const char *directory;
    bool is_server, is_tenant;
    int ruleset;
    pid_t id;
    int error;
} Spawning;

static bool is_target(const Launch *launch, int descriptor)
{
    for (size_t i = 0; i < launch->channel_count; i++)
        if (launch->channels[i].target == descriptor)
            return true;
    return false;
}

/* A source may have the number of another's target, so all go by way of numbers above both. */
static int arrange_descriptors(posix_spawn_file_actions_t *actions, const Spawning *spawning)
{
    const Launch *launch = spawning->launch;
    int last_target = STDERR_FILENO, spare = 0, count = (int)launch->channel_count, error = 0;
    for (const Channel *channel = launch->channels; channel < launch->channels + count; channel++) {
        last_target = channel->target > last_target ? channel->target : last_target;
        spare = channel->source >= spare ? channel->source + 1 : spare;
    }
    spare = spare > last_target ? spare : last_target + 1;
    for (int i = 0; i < count && !error; i++)
        error = posix_spawn_file_actions_adddup2(actions, launch->channels[i].source, spare + i);
    for (int i = 0; i < count && !error; i++)
        error = posix_spawn_file_actions_adddup2(actions, spare + i, launch->channels[i].target);
    for (int descriptor = 0; descriptor <= last_target && !error; descriptor++) {
        if (is_target(launch, descriptor))
            continue;
        if (descriptor > STDERR_FILENO)
            error = posix_spawn_file_actions_addclose(actions, descriptor);
        else if (spawning->is_tenant) /* the server's own may be its log */
            error = posix_spawn_file_actions_addopen(actions, descriptor, "/dev/null", O_RDWR, 0);
    }
    return error ? error : posix_spawn_file_actions_addclosefrom_np(actions, last_target + 1);
}

static void *spawn(void *data)
{
    Spawning *spawning = data;
    if (spawning->ruleset >= 0 && !sandbox_enter(spawning->ruleset)) {
        spawning->error = errno;
        return NULL;
    }
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (spawning->is_server ? POSIX_SPAWN_SETPGROUP : 0));
    int error = arrange_descriptors(&actions, spawning);
    error = error ? error : posix_spawn_file_actions_addchdir_np(&actions, spawning->directory);
    spawning->error = error ? error
                            : posix_spawnp(&spawning->id, spawning->arguments[0], &actions, &attributes,
                                           spawning->arguments, spawning->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return NULL;
}

/* Landlock binds a thread for good, so one is made for the purpose. */
static void spawn_confined(Vm *vm, Spawning *spawning)
{
    pthread_t helper;
    spawning->ruleset = sandbox_new(vm);
    int error = spawning->ruleset < 0 ? errno : helper_thread_start(&helper, spawn, spawning);
    if (error)
        spawning->error = error;
    else
        pthread_join(helper, NULL);
    descriptor_close(vm, spawning->ruleset);
}

static void *reap(void *id)
{
    TEMP_FAILURE_RETRY(waitpid((pid_t)(intptr_t)id, NULL, 0));
    return NULL;
}

/* A program ends with a request that ran out of time. Otherwise it may run on, and a thread awaits it. */
static apr_status_t leave_program(void *data)
{
    Program *program = data;
    program_poll(program, 0);
    if (program->has_ended)
        return APR_SUCCESS;
    if (program->request->connection & CONNECTION_TIMEOUT && kill(-program->id, SIGKILL) != 0)
        kill(program->id, SIGKILL);
    pthread_t helper;
    if (helper_thread_start(&helper, reap, (void *)(intptr_t)program->id) == 0) // NOLINT(performance-no-int-to-ptr)
        pthread_detach(helper);
    return APR_SUCCESS;
}

static char **list_texts(char **at, const Array *strings)
{
    ARRAY_FOREACH (strings, entry)
        *at++ = entry.value->string->bytes;
    *at++ = NULL;
    return at;
}

static bool start_with(Vm *vm, Spawning *spawning, const Array *arguments, const Array *environment)
{
    size_t size = (arguments->count + environment->count + 2) * sizeof(char *);
    spawning->arguments = vm_allocate(vm, size);
    spawning->environment = list_texts(spawning->arguments, arguments);
    list_texts(spawning->environment, environment);
    if (spawning->is_tenant && !spawning->launch->is_operators)
        spawn_confined(vm, spawning);
    else
        spawn(spawning);
    vm_free(vm, spawning->arguments, size);
    return !spawning->error;
}

Program *program_start(Vm *vm, const Launch *launch)
{
    Path directory;
    if (!gateway_absolute_path(vm,
                               launch->is_operators && is_tenant(vm) ? "/"
                               : launch->directory                   ? launch->directory
                                                                     : ".",
                               &directory))
        return NULL;
    Spawning spawning = {.launch = launch,
                         .directory = directory.text,
                         .is_server = vm->engine->options.interface == PHTML_APACHE,
                         .is_tenant = is_tenant(vm),
                         .ruleset = -1};
    Array *environment = environment_lines(vm, launch), *arguments = masked_arguments(vm, launch->arguments);
    Program *program = vm_allocate(vm, sizeof *program);
    if (!vm->exception && start_with(vm, &spawning, arguments, environment)) {
        *program = (Program){.id = spawning.id, .request = vm->request};
        cleanup_add(vm, program, leave_program);
    } else {
        vm_free(vm, program, sizeof *program);
        program = NULL;
    }
    array_release(vm, arguments);
    array_release(vm, environment);
    errno = spawning.error;
    return program;
}

bool program_poll(Program *program, int options)
{
    if (program->has_ended)
        return false;
    pid_t id = waitpid(program->id, &program->status, options | WNOHANG);
    program->has_ended = id < 0 || (id > 0 && !WIFSTOPPED(program->status));
    if (id < 0)
        program->status = -1;
    return id > 0;
}

void program_abandon(Vm *vm, Program *program)
{
    cleanup_run(vm, program, leave_program);
    vm_free(vm, program, sizeof *program);
    stat_cache_forget(vm);
    gateway_forget_paths(vm);
}

static int exit_code(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : status;
}

static int finish_raw(Vm *vm, Program *program)
{
    bool may_wait = !(vm->request->connection & CONNECTION_TIMEOUT);
    int watched = program->has_ended ? -1 : descriptor_adopt(vm, (int)syscall(SYS_pidfd_open, program->id, 0));
    if (watched >= 0 && may_wait)
        descriptor_wait(vm, watched, POLLIN, -1);
    descriptor_close(vm, watched);
    for (int pause = 0; !program_poll(program, 0) && !program->has_ended && may_wait;)
        descriptor_pause(vm, &pause);
    int status = program->status;
    program_abandon(vm, program);
    return status;
}

int program_finish(Vm *vm, Program *program)
{
    return exit_code(finish_raw(vm, program));
}

static void finish_after_pipe(Vm *vm, void *program)
{
    program_finish(vm, program);
}

Stream *program_open_pipe(Vm *vm, const char *command, const char *mode, bool is_operators)
{
    int ends[2], childs = mode[0] == 'w' ? STDIN_FILENO : STDOUT_FILENO; /* which is also its end of the pipe */
    if (pipe2(ends, O_CLOEXEC) != 0 || !descriptors_adopt_pair(vm, ends))
        return NULL;
    Array *arguments = shell_arguments(vm, command);
    Program *program = program_start(vm, &(Launch){.arguments = arguments,
                                                   .channels = &(Channel){ends[childs], childs},
                                                   .channel_count = 1,
                                                   .is_operators = is_operators});
    array_release(vm, arguments);
    descriptor_close(vm, ends[childs]);
    if (!program) {
        descriptor_close(vm, ends[!childs]);
        return NULL;
    }
    DescriptorStream *pipe = descriptor_stream_new(vm, ends[!childs], mode);
    pipe->after_close = finish_after_pipe;
    pipe->data = program;
    return &pipe->stream;
}

int program_close_pipe_raw(Vm *vm, Stream *stream)
{
    DescriptorStream *pipe = (DescriptorStream *)stream;
    Program *program =
        stream->methods == &descriptor_methods && pipe->after_close == finish_after_pipe ? pipe->data : NULL;
    if (program)
        pipe->after_close = NULL;
    stream_close(vm, stream);
    return program ? finish_raw(vm, program) : 0;
}

int program_close_pipe(Vm *vm, Stream *stream)
{
    return exit_code(program_close_pipe_raw(vm, stream));
}
