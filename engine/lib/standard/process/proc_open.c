/* proc_open.c: running a program with the descriptors that the script chooses. */
#include "lib/standard/file/file.h"
#include "lib/standard/process/program.h"
#include "request/request.h"
#include "request/streams/socket.h"
#include "site/gateway.h"
#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CHANNELS = 256,
    LAST_TARGET = 1023
};

typedef struct Process {
    Program *program; /* NULL once it has been waited for */
    String *command;
    Array *pipes;
} Process;

static void close_pipes(Vm *vm, const Array *pipes)
{
    ARRAY_FOREACH (pipes, entry) {
        Stream *pipe = value_stream(entry.value);
        if (pipe)
            stream_shut(vm, pipe);
    }
}

static void close_process(Vm *vm, void *data)
{
    Process *process = data;
    close_pipes(vm, process->pipes);
    array_release(vm, process->pipes);
    string_release(vm, process->command);
    if (process->program)
        program_abandon(vm, process->program);
    vm_free(vm, process, sizeof *process);
}

static const ResourceKind process_kind = {"process", close_process};

typedef struct Wiring {
    Vm *vm;
    Channel channels[MOST_CHANNELS]; /* each source is adopted */
    size_t count;
    Array *pipes; /* the script's ends, by target */
} Wiring;

static int duplicate(Vm *vm, int descriptor)
{
    return descriptor < 0 ? -1 : descriptor_adopt(vm, fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

/* Returns the owned element as a string, or NULL on failure. */
static String *detail(Vm *vm, const Array *description, int64_t index, const char *name)
{
    const Value *value = array_find_int(description, index);
    if (value)
        return value_to_string(vm, value);
    throw_value_error(vm, "Missing %s", name);
    return NULL;
}

/* The functions that wire one kind of descriptor return the program's end, or -1. */

static int wire_pipe(Wiring *wiring, int target, const Array *description)
{
    Vm *vm = wiring->vm;
    String *mode = detail(vm, description, 1, "mode parameter for 'pipe'");
    if (!mode)
        return -1;
    bool child_writes = mode->bytes[0] == 'w';
    string_release(vm, mode);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || !descriptors_adopt_pair(vm, ends)) {
        builtin_warning(vm, "Unable to create pipe %s", strerror(errno));
        return -1;
    }
    Stream *own = &descriptor_stream_new(vm, ends[!child_writes], child_writes ? "r" : "w")->stream;
    array_set(vm, &wiring->pipes, array_key_int(target), stream_value(own));
    return ends[child_writes];
}

static int wire_socket(Wiring *wiring, int target)
{
    Vm *vm = wiring->vm;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 || !descriptors_adopt_pair(vm, ends)) {
        builtin_warning(vm, "Unable to create socket pair: %s", strerror(errno));
        return -1;
    }
    array_set(vm, &wiring->pipes, array_key_int(target), stream_value(&socket_stream_new(vm, ends[0])->stream));
    return ends[1];
}

static int wire_file(Vm *vm, const Array *description)
{
    String *path = detail(vm, description, 1, "file name parameter for 'file'");
    String *mode = path ? detail(vm, description, 2, "mode parameter for 'file'") : NULL;
    Stream *file = mode ? stream_open(vm, path->bytes, mode->bytes, STREAM_REPORT_ERRORS, NULL) : NULL;
    int source = file ? duplicate(vm, stream_descriptor(vm, file, STREAM_CAST_AS_FILE)) : -1;
    if (file)
        stream_close(vm, file);
    if (mode)
        string_release(vm, mode);
    if (path)
        string_release(vm, path);
    return source;
}

static int wire_null(Vm *vm)
{
    return descriptor_adopt(vm, open("/dev/null", O_RDWR | O_CLOEXEC));
}

static int wire_redirection(const Wiring *wiring, const Array *description)
{
    Vm *vm = wiring->vm;
    const Value *other = array_find_int(description, 1);
    if (!other || !value_is_int(other = value_target(other))) {
        if (other)
            throw_type_error(vm, "Redirection target must be of type int, %s given", value_describe(other));
        else
            throw_value_error(vm, "Missing redirection target");
        return -1;
    }
    for (size_t i = 0; i < wiring->count; i++)
        if (wiring->channels[i].target == other->integer)
            return duplicate(vm, wiring->channels[i].source);
    if (other->integer == STDOUT_FILENO || other->integer == STDERR_FILENO)
        return vm->engine->options.interface == PHTML_APACHE ? wire_null(vm) : duplicate(vm, (int)other->integer);
    builtin_warning(vm, "Redirection target %ld not found", other->integer);
    return -1;
}

static int wire_described(Wiring *wiring, int target, const Array *description)
{
    Vm *vm = wiring->vm;
    String *kind = detail(vm, description, 0, "handle qualifier in array");
    if (!kind)
        return -1;
    int source = -1;
    if (string_is(kind, "pipe"))
        source = wire_pipe(wiring, target, description);
    else if (string_is(kind, "socket"))
        source = wire_socket(wiring, target);
    else if (string_is(kind, "file"))
        source = wire_file(vm, description);
    else if (string_is(kind, "null"))
        source = wire_null(vm);
    else if (string_is(kind, "redirect"))
        source = wire_redirection(wiring, description);
    else
        builtin_warning(vm, "%s is not a valid descriptor spec/mode", kind->bytes);
    string_release(vm, kind);
    return source;
}

static bool wire(Wiring *wiring, ArrayKey target, const Value *description)
{
    Vm *vm = wiring->vm;
    if (target.string)
        return throw_argument_value(vm, 2, "must be an integer indexed array only");
    if (target.index < 0 || target.index > LAST_TARGET || wiring->count == MOST_CHANNELS)
        return throw_argument_value(vm, 2, "must have at most %d elements, with keys from 0 to %d", MOST_CHANNELS,
                                    LAST_TARGET);
    int source;
    if (value_is_array(description))
        source = wire_described(wiring, (int)target.index, description->array);
    else if (value_stream(description))
        source = duplicate(vm, stream_descriptor(vm, value_stream(description), STREAM_CAST_AS_FILE));
    else if (value_is_resource(description))
        return throw_type_error(vm, "proc_open(): supplied resource is not a valid stream resource");
    else
        return throw_argument_value(vm, 2, "must only contain arrays and streams");
    if (source >= 0)
        wiring->channels[wiring->count++] = (Channel){source, (int)target.index};
    return source >= 0;
}

static bool wire_all(Wiring *wiring, const Array *descriptions)
{
    ARRAY_FOREACH (descriptions, entry) {
        Value description = value_copy(entry.value);
        bool is_wired = wire(wiring, entry.key, &description);
        value_release(wiring->vm, &description);
        if (!is_wired)
            return false;
    }
    return true;
}

/* Returns the owned arguments, with an exception pending if they are not valid. */
static Array *listed_arguments(Vm *vm, const Array *command)
{
    Array *arguments = array_new(vm, command->count);
    if (!command->count)
        throw_argument_value(vm, 1, "must not be empty");
    ARRAY_FOREACH (command, entry) {
        String *argument = value_to_string(vm, entry.value);
        if (argument)
            array_push(vm, arguments, value_string(argument));
        if (argument && string_has_nul(argument))
            throw_value_error(vm, "Command array element %u contains a null byte", arguments->count);
        else if (argument && !argument->length && arguments->count == 1)
            throw_value_error(vm, "First element must contain a non-empty program name");
        if (vm->exception)
            break;
    }
    return arguments;
}

BUILTIN(proc_open, "array|string $command, array $descriptor_spec, &$pipes, ?string $cwd = null, "
                   "?array $env_vars = null, ?array $options = null")
{
    *result = value_bool(false);
    if (!programs_are_allowed(vm))
        return true;
    Array *arguments =
        value_is_array(&args[0]) ? listed_arguments(vm, args[0].array) : shell_arguments(vm, args[0].string->bytes);
    Wiring wiring = {.vm = vm, .pipes = array_new(vm, 0)};
    bool is_wired = !vm->exception && wire_all(&wiring, args[1].array);
    Launch launch = {.arguments = arguments,
                     .environment = value_is_array(&args[4]) ? args[4].array : NULL,
                     .directory = value_is_string(&args[3]) && args[3].string->length ? args[3].string->bytes : NULL,
                     .channels = wiring.channels,
                     .channel_count = wiring.count};
    Program *program = is_wired ? program_start(vm, &launch) : NULL;
    for (size_t i = 0; i < wiring.count; i++)
        descriptor_close(vm, wiring.channels[i].source);

    if (program) {
        Process *process = vm_allocate(vm, sizeof *process);
        const String *command = value_is_array(&args[0]) ? arguments->values[0].string : args[0].string;
        *process = (Process){program, string_retain(command), array_retain(wiring.pipes)};
        *result = value_resource(resource_new(vm, &process_kind, process));
        argument_assign(vm, &args[2], value_array(array_retain(wiring.pipes)));
    } else if (is_wired && !vm->exception) {
        builtin_warning(vm, "posix_spawn() failed: %s", strerror(errno));
    }
    array_release(vm, wiring.pipes);
    array_release(vm, arguments);
    return true;
}

BUILTIN(proc_close, "$process: int")
{
    Process *process = argument_resource(vm, 1, &process_kind);
    if (!process)
        return false;
    Program *program = process->program;
    process->program = NULL;
    resource_close(vm, args[0].resource);
    return give(result, value_int(program_finish(vm, program)));
}

BUILTIN(proc_terminate, "$process, int $signal = 15: bool")
{
    const Process *process = argument_resource(vm, 1, &process_kind);
    return process && give(result, value_bool(!process->program->has_ended &&
                                              kill(process->program->id, (int)args[1].integer) == 0));
}

BUILTIN(proc_get_status, "$process: array")
{
    const Process *process = argument_resource(vm, 1, &process_kind);
    if (!process)
        return false;
    Program *program = process->program;
    bool is_new = program_poll(program, WUNTRACED);
    int status = program->status;
    bool has_exited = program->has_ended && WIFEXITED(status);
    bool is_signaled = is_new && WIFSIGNALED(status), is_stopped = is_new && WIFSTOPPED(status);

    Array *report = array_new_hash(vm, 9);
    array_set_text(vm, &report, "command", value_string(string_retain(process->command)));
    array_set_text(vm, &report, "pid", value_int(program->id));
    array_set_text(vm, &report, "cached", value_bool(has_exited));
    array_set_text(vm, &report, "running", value_bool(!program->has_ended));
    array_set_text(vm, &report, "signaled", value_bool(is_signaled));
    array_set_text(vm, &report, "stopped", value_bool(is_stopped));
    array_set_text(vm, &report, "exitcode", value_int(has_exited ? WEXITSTATUS(status) : -1));
    array_set_text(vm, &report, "termsig", value_int(is_signaled ? WTERMSIG(status) : 0));
    array_set_text(vm, &report, "stopsig", value_int(is_stopped ? WSTOPSIG(status) : 0));
    return give(result, value_array(report));
}
