/* program.h: starting other programs, in the request's directory and environment, and waiting for them. */
#pragma once
#include "request/streams/descriptor.h"

/* The program gets `source` as its descriptor `target`. */
typedef struct Channel {
    int source, target;
} Channel;

typedef struct Launch {
    const Array *arguments;   /* a vector of strings */
    const Array *environment; /* values by name; NULL for the request's */
    const char *directory;    /* NULL for the request's */
    const Channel *channels;
    size_t channel_count;
    bool is_operators; /* the operator chose the program, so the site's confinement does not apply to it */
} Launch;

typedef struct Program {
    pid_t id;
    bool has_ended;
    int status; /* waitpid()'s latest */
    struct Request *request;
} Program;

/* Whether the script may start programs. Warns if it may not. */
bool programs_are_allowed(Vm *vm);

/* Returns the owned arguments that have the shell run `command`. */
Array *shell_arguments(Vm *vm, const char *command);

/* Returns the running program, or NULL with `errno` set. */
Program *program_start(Vm *vm, const Launch *launch);

/* Asks waitpid() with these options beside WNOHANG. Returns whether `status` is new. */
bool program_poll(Program *program, int options);

/* Waits for its end, frees it, and returns what pclose() does. */
int program_finish(Vm *vm, Program *program);

/* Frees it, and lets it run on by itself. */
void program_abandon(Vm *vm, Program *program);

/* Returns an owned stream from the command's output, or with a `mode` of "w" to its input; or NULL. */
Stream *program_open_pipe(Vm *vm, const char *command, const char *mode, bool is_operators);

/* Closes such a stream, and returns the program's exit status. For any other stream, that is 0. */
int program_close_pipe(Vm *vm, Stream *stream);
int program_close_pipe_raw(Vm *vm, Stream *stream); /* as wait() gives it */

/* Returns the owned text that escapeshellcmd() does. */
String *shell_escape_command(Vm *vm, const String *command);

/* The version of the kernel's Landlock, or -1 with `errno` set. */
long sandbox_version(void);

/* Returns an adopted Landlock ruleset for the programs of a confined site, or -1. */
int sandbox_new(Vm *vm);

/* Puts the calling thread, and all that it starts, under the ruleset for good. */
bool sandbox_enter(int ruleset);
