/* file.h: what the file functions share with each other and with SPL's file classes. */
#pragma once
#include "lib/builtin.h"
#include "request/streams/wrapper.h"

/* Gives the string, which it takes, or false for NULL. */
static inline bool give_string_or_false(Value *result, String *string)
{
    return give(result, string ? value_string(string) : value_bool(false));
}

/* Gives a count, or false for a negative one. */
static inline bool give_count_or_false(Value *result, int64_t count)
{
    return give(result, count < 0 ? value_bool(false) : value_int(count));
}

static inline bool give_stream_or_false(Value *result, Stream *stream)
{
    return give(result, stream ? stream_value(stream) : value_bool(false));
}

/* Gives false after a warning. */
#define give_false_warning(vm, result, ...) (give(result, value_bool(false)) && builtin_warning(vm, __VA_ARGS__))

/* What can be asked about a path. Those from FACT_IS_LINK on are false, with no warning, if it is not there. */
typedef enum FileFact {
    FACT_PERMISSIONS,
    FACT_INODE,
    FACT_SIZE,
    FACT_OWNER,
    FACT_GROUP,
    FACT_ACCESS_TIME,
    FACT_MODIFICATION_TIME,
    FACT_CHANGE_TIME,
    FACT_STATUS,
    FACT_TYPE,
    FACT_LINK_STATUS,
    FACT_IS_LINK,
    FACT_IS_FILE,
    FACT_IS_DIRECTORY,
    FACT_EXISTS,
    FACT_IS_WRITABLE,
    FACT_IS_READABLE,
    FACT_IS_EXECUTABLE,
} FileFact;

/* Stores what filesize(), is_dir() or their kin give. Returns the owned text of a warning, or NULL. */
String *file_fact(Vm *vm, const String *path, FileFact fact, Value *result);

/* These do the work of fstat(), and of flock() for arguments that start at `args`, whose number is `first`. */
bool file_give_status(Vm *vm, Stream *stream, Value *result);
bool file_lock(Vm *vm, Stream *stream, Value *args, uint32_t first, Value *result);

/* Does fwrite(); `length` is an int or null. */
ssize_t file_write(Vm *vm, Stream *stream, const String *data, const Value *length);

/* Does copy(). */
bool file_copy(Vm *vm, const char *from, const char *to, StreamContext *context);

/* Gives what realpath() does. */
bool file_give_real_path(Vm *vm, const char *path, Value *result);

/* The length of a line without its "\n", "\r\n" or "\r". */
static inline size_t length_without_line_end(const char *bytes, size_t length)
{
    length -= length && bytes[length - 1] == '\n';
    return length - (length && bytes[length - 1] == '\r');
}
