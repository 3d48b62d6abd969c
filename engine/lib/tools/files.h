/* files.h: reading, appending to and listing the programs' text files. Descriptors are adopted ones. */
#pragma once
#include "request/stream.h"
#include "site/operator_files.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The lines of a file, one in memory at a time. */
typedef struct Lines {
    Stream *stream;
    String *line;  /* as it is in the file */
    Buffer text;   /* the same without its end or a byte order mark; it may be changed */
    size_t number; /* from 1 */
} Lines;

/* Takes `descriptor`. If that is -1, there are no lines. */
Lines lines_open(Vm *vm, int descriptor);

/* Returns the next line's text, or NULL at the end. */
char *lines_next(Vm *vm, Lines *lines);
void lines_close(Vm *vm, Lines *lines);

/* Adds whole lines to a file that is open with O_RDWR, under its lock, and closes it. They start on a line of their own
 * even if the last writer was cut short. Failure, or a `descriptor` of -1, is false with `errno` set. */
bool lines_append(Vm *vm, int descriptor, const Buffer *text);

/* Opens NAME.EXTENSION in the log folder. */
int log_file_open(Vm *vm, const char *name, const char *extension, int flags);
int log_folder_open(Vm *vm);

/* Returns the sorted names in a folder that have the extension, without it, as an owned vector. Takes `descriptor`. */
Array *folder_list(Vm *vm, int descriptor, const char *extension);

/* Whether the folder may get another file of a name that a visitor chose. Takes `descriptor`, and logs a refusal. */
bool folder_has_room(Vm *vm, int descriptor, const char *extension);
