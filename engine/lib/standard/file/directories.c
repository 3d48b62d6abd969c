/* directories.c: the working directory, listing directories, and matching names. */
#include "lib/standard/file/file.h"
#include "lib/standard/string/locale.h"
#include "request/streams/directory.h"
#include "site/gateway.h"
#include <errno.h>
#include <fnmatch.h>

enum {
    SORT_ASCENDING,
    SORT_DESCENDING,
    SORT_NONE,
    MATCH_ALL_OPTIONS = MATCH_STOP_AT_ERROR | MATCH_MARK | MATCH_OR_PATTERN | MATCH_UNSORTED | MATCH_BRACES |
                        MATCH_NO_ESCAPE | MATCH_ONLY_DIRECTORIES,
};

CONSTANT_STRING(DIRECTORY_SEPARATOR, "/");
CONSTANT_STRING(PATH_SEPARATOR, ":");
CONSTANT_INT(SCANDIR_SORT_ASCENDING, SORT_ASCENDING);
CONSTANT_INT(SCANDIR_SORT_DESCENDING, SORT_DESCENDING);
CONSTANT_INT(SCANDIR_SORT_NONE, SORT_NONE);
CONSTANT_INT(GLOB_BRACE, MATCH_BRACES);
CONSTANT_INT(GLOB_ERR, MATCH_STOP_AT_ERROR);
CONSTANT_INT(GLOB_MARK, MATCH_MARK);
CONSTANT_INT(GLOB_NOCHECK, MATCH_OR_PATTERN);
CONSTANT_INT(GLOB_NOESCAPE, MATCH_NO_ESCAPE);
CONSTANT_INT(GLOB_NOSORT, MATCH_UNSORTED);
CONSTANT_INT(GLOB_ONLYDIR, MATCH_ONLY_DIRECTORIES);
CONSTANT_INT(GLOB_AVAILABLE_FLAGS, MATCH_ALL_OPTIONS);
CONSTANT_INT(FNM_NOESCAPE, FNM_NOESCAPE);
CONSTANT_INT(FNM_PATHNAME, FNM_PATHNAME);
CONSTANT_INT(FNM_PERIOD, FNM_PERIOD);
CONSTANT_INT(FNM_CASEFOLD, FNM_CASEFOLD);

BUILTIN(getcwd, ": string|false")
{
    return give(result, value_text(vm, gateway_directory(vm)));
}

BUILTIN(chdir, "string $directory: bool")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    *result = value_bool(gateway_change_directory(vm, args[0].string->bytes));
    if (value_is_false(result))
        return gateway_was_refused(vm) || builtin_warning(vm, "%s (errno %d)", strerror(errno), errno);
    stat_cache_forget(vm);
    return true;
}

typedef struct LastDirectory {
    Value handle; /* what readdir() and its kin use if they are given none */
} LastDirectory;

REQUEST_STATE(LastDirectory, last_directory)

static Stream *open_named(Vm *vm, const Value *args, uint32_t context_number)
{
    StreamContext *context = argument_has_no_nul(vm, 1) ? argument_context(vm, context_number) : NULL;
    return context ? stream_open_directory(vm, args[0].string->bytes, STREAM_REPORT_ERRORS, context) : NULL;
}

BUILTIN(opendir, "string $directory, $context = null")
{
    Stream *stream = open_named(vm, args, 2);
    if (stream) {
        stream->flags |= STREAM_NOT_CLOSEABLE;
        value_replace(vm, &last_directory(vm)->handle, stream_value(stream_retain(stream)));
    }
    return give_stream_or_false(result, stream);
}

BUILTIN_CLASS(
    Directory, "final class Directory { public readonly string $path; public readonly mixed $handle; }",
    .handlers = &(const ObjectHandlers){.construct_error = "Cannot directly construct Directory, use dir() instead"},
    .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE);

BUILTIN(dir, "string $directory, $context = null: Directory|false")
{
    if (!builtin_opendir(vm, NULL, args, result) || value_is_false(result))
        return true;
    Object *directory = object_new(vm, CLASS(Directory));
    object_set(vm, directory, LITERAL("path"), value_retain(&args[0]));
    object_set(vm, directory, LITERAL("handle"), *result);
    return give(result, value_object(directory));
}

static Stream *handle_of_object(Vm *vm, const Object *self)
{
    const Value *handle = object_get(self, LITERAL("handle"));
    Stream *stream = handle ? value_stream(handle) : NULL;
    if (!handle)
        throw_error(vm, "Internal directory stream has been altered");
    else if (!stream)
        throw_type_error(vm, "%s(): cannot use Directory resource after it has been closed",
                         function_full_name(vm, vm->stack.frame->function));
    return stream;
}

/* Returns the owned directory of a function or of a method, or NULL on failure. */
static Stream *subject_directory(Vm *vm, const Object *self, const Value *handle)
{
    Stream *stream = NULL;
    if (self) {
        stream = handle_of_object(vm, self);
    } else if (value_is_null(handle)) {
        if (builtin_error(vm, E_DEPRECATED,
                          "Passing null is deprecated, instead the last opened directory stream should be provided") &&
            !(stream = value_stream(&last_directory(vm)->handle)))
            throw_type_error(vm, "No resource supplied");
    } else if (!value_is_resource(handle)) {
        throw_argument_type(vm, 1, "must be of type resource or null, %s given", value_describe(handle));
    } else if ((stream = argument_stream(vm, 1)) && !stream->methods->read_entry) {
        throw_argument_type(vm, 1, "must be a valid Directory resource");
        return NULL;
    }
    return stream ? stream_retain(stream) : NULL;
}

BUILTIN(closedir, "$dir_handle = null: void")
{
    Stream *stream = subject_directory(vm, self, args);
    if (!stream)
        return false;
    if (value_stream(&last_directory(vm)->handle) == stream)
        value_replace(vm, &last_directory(vm)->handle, value_undefined());
    stream_shut(vm, stream);
    stream_release(vm, stream);
    return true;
}

BUILTIN(rewinddir, "$dir_handle = null: void")
{
    Stream *stream = subject_directory(vm, self, args);
    if (!stream)
        return false;
    stream_seek(vm, stream, 0, SEEK_SET);
    stream_release(vm, stream);
    return true;
}

BUILTIN(readdir, "$dir_handle = null: string|false")
{
    Stream *stream = subject_directory(vm, self, args);
    if (!stream)
        return false;
    give_string_or_false(result, stream_read_entry(vm, stream));
    stream_release(vm, stream);
    return true;
}

METHOD_ALIAS(Directory, close, builtin_closedir, "public", ": void");
METHOD_ALIAS(Directory, rewind, builtin_rewinddir, "public", ": void");
METHOD_ALIAS(Directory, read, builtin_readdir, "public", ": string|false");

BUILTIN(scandir, "string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, $context = null: array|false")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    Stream *stream = open_named(vm, args, 3);
    if (!stream)
        return !vm->exception && give_false_warning(vm, result, "(errno %d): %s", errno, strerror(errno));
    Array *names = array_new(vm, 0);
    for (String *name; (name = stream_read_entry(vm, stream));)
        array_push(vm, names, value_string(name));
    stream_close(vm, stream);
    if (args[1].integer != SORT_NONE)
        paths_sort(names, 0, args[1].integer != SORT_ASCENDING);
    return give(result, value_array(names));
}

static bool refuse_length(Vm *vm, const char *subject, Value *result)
{
    return give_false_warning(vm, result, "%s exceeds the maximum allowed length of %d characters", subject, PATH_MAX);
}

BUILTIN(glob, "string $pattern, int $flags = 0: array|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (args[0].string->length >= PATH_MAX)
        return refuse_length(vm, "Pattern", result);
    if (args[1].integer & ~MATCH_ALL_OPTIONS)
        return give_false_warning(vm, result,
                                  "At least one of the passed flags is invalid or not supported on this platform");
    Array *paths = paths_match(vm, args[0].string->bytes, args[1].integer);
    return give(result, paths ? value_array(paths) : value_bool(false));
}

BUILTIN(fnmatch, "string $pattern, string $filename, int $flags = 0: bool")
{
    if (!argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2))
        return false;
    if (args[1].string->length >= PATH_MAX)
        return refuse_length(vm, "Filename", result);
    if (args[0].string->length >= PATH_MAX)
        return refuse_length(vm, "Pattern", result);
    /* FNM_EXTMATCH can take exponential time. */
    int flags = (int)(args[2].integer & ~FNM_EXTMATCH);
    locale_t previous = uselocale(locale_current(vm));
    bool matches = fnmatch(args[0].string->bytes, args[1].string->bytes, flags) == 0;
    uselocale(previous);
    return give(result, value_bool(matches));
}
