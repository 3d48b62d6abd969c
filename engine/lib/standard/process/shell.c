/* shell.c: running commands through the shell, and quoting text for it. */
#include "lib/standard/file/file.h"
#include "lib/standard/process/program.h"
#include "request/buffering.h"
#include "request/request.h"
#include <apr_lib.h>
#include <errno.h>
#include <unistd.h>

/* Starts the command in the first argument. The result is false if that fails. */
static Stream *run_command(Vm *vm, const String *command, Value *result)
{
    *result = value_bool(false);
    if (!command->length) {
        throw_argument_value(vm, 1, "must not be empty");
        return NULL;
    }
    if (!argument_has_no_nul(vm, 1) || !programs_are_allowed(vm))
        return NULL;
    Stream *output = program_open_pipe(vm, command->bytes, "r", false);
    if (!output)
        builtin_warning(vm, "Unable to fork [%s]", command->bytes);
    return output;
}

/* Takes `line`. */
static Value trim_end(Vm *vm, String *line)
{
    size_t length = line->length;
    while (length && apr_isspace(line->bytes[length - 1]))
        length--;
    return value_string(string_resize(vm, line, length));
}

BUILTIN(exec, "string $command, &$output = null, &$result_code = null: string|false")
{
    bool collects = value_is_reference(&args[1]);
    if (collects && !value_is_array(value_target(&args[1])) &&
        !argument_assign(vm, &args[1], value_array(array_empty())))
        return false;
    Stream *output = run_command(vm, args[0].string, result);
    if (!output)
        return !vm->exception && argument_assign(vm, &args[2], value_int(-1));
    *result = value_string(string_empty());
    for (String *line; !vm->exception && (line = stream_read_line(vm, output, SIZE_MAX));) {
        value_replace(vm, result, trim_end(vm, line));
        if (collects && value_is_array(value_target(&args[1])) &&
            !array_append(vm, argument_array(vm, &args[1]), value_retain(result)))
            break;
    }
    return argument_assign(vm, &args[2], value_int(program_close_pipe(vm, output)));
}

BUILTIN(system, "string $command, &$result_code = null: string|false")
{
    Stream *output = run_command(vm, args[0].string, result);
    if (!output)
        return !vm->exception && argument_assign(vm, &args[1], value_int(-1));
    *result = value_string(string_empty());
    for (String *line; !vm->exception && (line = stream_read_line(vm, output, SIZE_MAX));) {
        output_string(vm, line);
        if (!buffers_top(vm))
            output_flush(vm);
        value_replace(vm, result, trim_end(vm, line));
    }
    return argument_assign(vm, &args[1], value_int(program_close_pipe(vm, output)));
}

BUILTIN(passthru, "string $command, &$result_code = null: ?false")
{
    Stream *output = run_command(vm, args[0].string, result);
    if (!output)
        return !vm->exception && argument_assign(vm, &args[1], value_int(-1));
    *result = value_null();
    stream_pass_through(vm, output);
    return argument_assign(vm, &args[1], value_int(program_close_pipe(vm, output)));
}

BUILTIN(shell_exec, "string $command: string|false|null")
{
    Stream *output = run_command(vm, args[0].string, result);
    if (!output)
        return true;
    *result = value_string(stream_read_all(vm, output, SIZE_MAX));
    if (!result->string->length)
        value_replace(vm, result, value_null());
    program_close_pipe(vm, output);
    return true;
}

BUILTIN(popen, "string $command, string $mode")
{
    const String *mode = args[1].string;
    if (!argument_has_no_nul(vm, 1))
        return false;
    if ((mode->bytes[0] != 'r' && mode->bytes[0] != 'w') || mode->length > 2 ||
        (mode->length == 2 && mode->bytes[1] != 'b' && mode->bytes[1] != 'e'))
        return throw_argument_value(vm, 2, "must be one of \"r\", \"rb\", \"w\", or \"wb\"");
    if (!programs_are_allowed(vm))
        return give(result, value_bool(false));
    Stream *pipe = program_open_pipe(vm, args[0].string->bytes, mode->bytes, false);
    if (!pipe)
        builtin_error_about(vm, E_WARNING, args[0].string->bytes, "%s", strerror(errno));
    return give_stream_or_false(result, pipe);
}

BUILTIN(pclose, "$handle: int")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    bool may_close = !(stream->flags & (STREAM_IS_BUSY | STREAM_NOT_CLOSEABLE));
    return give(result, value_int(may_close ? program_close_pipe(vm, stream_retain(stream)) : -1));
}

String *shell_escape_command(Vm *vm, const String *command)
{
    Buffer escaped = buffer_new(vm);
    const char *closing = NULL, *end = command->bytes + command->length; /* of the open pair of quotes */
    for (const char *at = command->bytes; at < end; at++) {
        bool is_special = strchr("#&;`|*?~<>^()[]{}$\\\n\xff", *at);
        if (at == closing)
            closing = NULL;
        else if (*at == '"' || *at == '\'')
            is_special = closing || !(closing = memchr(at + 1, *at, end - at - 1));
        if (is_special)
            buffer_append_byte(&escaped, '\\');
        buffer_append_byte(&escaped, *at);
    }
    return buffer_finish(&escaped);
}

static bool fits_command_line(Vm *vm, const String *text, const char *kind)
{
    long longest = sysconf(_SC_ARG_MAX);
    return argument_has_no_nul(vm, 1) &&
           (text->length < (size_t)longest ||
            throw_value_error(vm, "%s exceeds the allowed length of %ld bytes", kind, longest));
}

BUILTIN(escapeshellcmd, "string $command: string")
{
    return fits_command_line(vm, args[0].string, "Command") &&
           give(result, value_string(shell_escape_command(vm, args[0].string)));
}

BUILTIN(escapeshellarg, "string $arg: string")
{
    if (!fits_command_line(vm, args[0].string, "Argument"))
        return false;
    Buffer quoted = buffer_new(vm);
    buffer_append_byte(&quoted, '\'');
    for (const char *at = args[0].string->bytes; *at; at++)
        buffer_append(&quoted, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    buffer_append_byte(&quoted, '\'');
    return give(result, value_string(buffer_finish(&quoted)));
}
