/* programs.c: shell commands and mail. A status is what wait() gave, so an exit code of 1 is 256. */
#include "lib/fi/function.h"
#include "lib/standard/process/mail.h"
#include "lib/standard/process/program.h"

/* Returns NULL after an error. */
static Stream *start(Vm *vm, const String *command, const char *mode)
{
    if (!programs_are_allowed(vm))
        return NULL;
    Stream *pipe = program_open_pipe(vm, command->bytes, mode, false);
    if (!pipe)
        fi_system_error(vm, command->bytes);
    return pipe;
}

/* `pipe` may be NULL. `variable` is an optional argument. */
static void finish(Vm *vm, Stream *pipe, const Value *variable)
{
    int status = pipe ? program_close_pipe_raw(vm, pipe) : -1;

    if (value_is_string(variable))
        fi_write(vm, variable->string, NULL, value_int(status));
}

/* Returns the last line. The others are printed, appended to the variable `lines`, or neither. */
static Value run(Vm *vm, const String *command, bool prints, const String *lines, const Value *status)
{
    Stream *pipe = start(vm, command, "r");
    Value last = fi_empty();

    for (String *line; pipe && !vm->exception && (line = stream_read_line(vm, pipe, SIZE_MAX)); vm_check_time(vm)) {
        if (prints)
            output_string(vm, line);
        value_replace(vm, &last, fi_trimmed_line(vm, line));
        if (lines)
            fi_append(vm, lines, value_retain(&last));
    }
    finish(vm, pipe, status);
    return last;
}

FI_FORMULA(exec, "s|nn", run(vm, args[0].string, false, fi_optional_text(&args[1]), &args[2]));
FI_FORMULA(system, "s|n", run(vm, args[0].string, true, NULL, &args[1]));

FI_FUNCTION(passthru, "s|n")
{
    Stream *pipe = start(vm, args[0].string, "r");

    if (pipe)
        stream_pass_through(vm, pipe);
    finish(vm, pipe, &args[1]);
    return value_null();
}

FI_FUNCTION(popen, "ss")
{
    const String *mode = args[1].string;

    if (!string_is(mode, "r") && !string_is(mode, "w"))
        return fi_error(vm, "The mode of POpen is r or w");
    Stream *pipe = start(vm, args[0].string, mode->bytes);
    return pipe ? fi_handle_new(vm, pipe) : FI_FAILURE;
}

FI_FUNCTION(pclose, "i")
{
    Stream *pipe = fi_handle_take(vm, args[0].integer);

    return pipe ? value_int(program_close_pipe_raw(vm, pipe)) : FI_FAILURE;
}

FI_FUNCTION(mail, "sss|s")
{
    Value parts[] = {args[0], args[1], value_string(fi_decode_header(vm, args[2].string->bytes)),
                     value_is_string(&args[3]) ? value_string(fi_decode_header(vm, args[3].string->bytes)) : fi_empty(),
                     fi_empty()};
    int status = mail_send(vm, parts);

    value_release(vm, &parts[2]);
    value_release(vm, &parts[3]);
    return value_int(status);
}
