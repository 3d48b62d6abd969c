/* finfo.c: telling a file's type from its contents, with libmagic and the system's database. */
#include "lib/builtin.h"
#include "request/streams/descriptor.h"
#include <magic.h>

#define BYTES_EXAMINED (1 << 20)

/* libmagic has other flags, with which it would start programs or print. */
#define SCRIPT_FLAGS (MAGIC_MIME | MAGIC_CONTINUE | MAGIC_RAW | MAGIC_APPLE | MAGIC_EXTENSION)

EXTENSION(fileinfo);

CONSTANT_INT(FILEINFO_NONE, MAGIC_NONE);
CONSTANT_INT(FILEINFO_SYMLINK, MAGIC_SYMLINK);
CONSTANT_INT(FILEINFO_MIME, MAGIC_MIME);
CONSTANT_INT(FILEINFO_MIME_TYPE, MAGIC_MIME_TYPE);
CONSTANT_INT(FILEINFO_MIME_ENCODING, MAGIC_MIME_ENCODING);
CONSTANT_INT(FILEINFO_DEVICES, MAGIC_DEVICES);
CONSTANT_INT(FILEINFO_CONTINUE, MAGIC_CONTINUE);
CONSTANT_INT(FILEINFO_PRESERVE_ATIME, MAGIC_PRESERVE_ATIME);
CONSTANT_INT(FILEINFO_RAW, MAGIC_RAW);
CONSTANT_INT(FILEINFO_APPLE, MAGIC_APPLE);
CONSTANT_INT(FILEINFO_EXTENSION, MAGIC_EXTENSION);

typedef struct Finfo {
    int64_t flags;
} Finfo;

BUILTIN_CLASS(finfo, "class finfo {}", .native_size = NATIVE_SIZE(Finfo),
              .flags = CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE);

/* The database is mapped read-only, so one handle serves all of a Vm's requests. */
typedef struct Database {
    magic_t library;
} Database;

VM_STATE(Database, database_of)

static apr_status_t close_library(void *library)
{
    magic_close(library);
    return APR_SUCCESS;
}

/* Returns NULL after a warning. */
static magic_t library_for(Vm *vm, int64_t flags)
{
    Database *database = database_of(vm);
    if (!database->library) {
        magic_t library = magic_open(MAGIC_NONE);
        if (!library || magic_load(library, NULL) != 0) {
            magic_close(library);
            builtin_warning(vm, "Failed to load the system's magic database");
            return NULL;
        }
        magic_setparam(library, MAGIC_PARAM_BYTES_MAX, &(size_t){BYTES_EXAMINED});
        apr_pool_cleanup_register(vm->lasting_pool, library, close_library, apr_pool_cleanup_null);
        database->library = library;
    }
    magic_setflags(database->library, (int)(flags & SCRIPT_FLAGS) | MAGIC_NO_CHECK_COMPRESS | MAGIC_NO_CHECK_ELF);
    return database->library;
}

static bool give_answer(Vm *vm, magic_t library, const char *answer, Value *result)
{
    *result = answer ? value_text(vm, answer) : value_bool(false);
    return answer || !library ||
           builtin_warning(vm, "Failed identify data %d:%s", magic_errno(library),
                           magic_error(library) ? magic_error(library) : "");
}

static bool identify_bytes(Vm *vm, const String *bytes, int64_t flags, Value *result)
{
    magic_t library = library_for(vm, flags);
    size_t length = bytes->length < BYTES_EXAMINED ? bytes->length : BYTES_EXAMINED;
    return give_answer(vm, library, library ? magic_buffer(library, bytes->bytes, length) : NULL, result);
}

static bool identify_stream(Vm *vm, Stream *stream, int64_t flags, Value *result)
{
    String *start = stream_read_all(vm, stream, BYTES_EXAMINED);
    bool succeeded = identify_bytes(vm, start, flags, result);
    string_release(vm, start);
    return succeeded;
}

static bool identify_path(Vm *vm, const Value *args, uint32_t number, int64_t flags, StreamContext *context,
                          Value *result)
{
    const char *path = args[number - 1].string->bytes;
    struct stat status = {0};

    if (!argument_has_no_nul(vm, number))
        return false;
    if (!*path)
        return throw_argument_value(vm, number, "must not be empty");
    Stream *stream = stream_open(vm, path, "rb", STREAM_REPORT_ERRORS, context);
    if (!stream)
        return give(result, value_bool(false));
    const DescriptorStream *file =
        stream->methods == &descriptor_methods && !stream->read_filters ? (DescriptorStream *)stream : NULL;
    if (file && stream_stat(vm, stream, &status) && S_ISDIR(status.st_mode)) {
        *result = value_text(vm, "directory");
    } else if (file && file->is_regular && status.st_size > BYTES_EXAMINED) {
        /* Some formats, such as Word's, are told apart far from their start. */
        magic_t library = library_for(vm, flags);
        give_answer(vm, library, library ? magic_descriptor(library, file->descriptor) : NULL, result);
    } else {
        identify_stream(vm, stream, flags, result);
    }
    stream_close(vm, stream);
    return !vm->exception;
}

BUILTIN(mime_content_type, "$filename: string|false")
{
    if (value_is_string(&args[0]))
        return identify_path(vm, args, 1, MAGIC_MIME_TYPE, NULL, result);
    if (!value_is_resource(&args[0]))
        return throw_argument_type(vm, 1, "must be of type resource|string, %s given", value_describe(&args[0]));
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    int64_t position = stream->position;
    if (stream_is_seekable(stream))
        stream_seek(vm, stream, 0, SEEK_SET);
    identify_stream(vm, stream, MAGIC_MIME_TYPE, result);
    if (stream_is_seekable(stream))
        stream_seek(vm, stream, position, SEEK_SET);
    return !vm->exception;
}

/* libmagic trusts its database, so a script may not choose one. */
#define OWN_DATABASE_REFUSAL "Only the system's magic database is supported"
#define OPEN_PARAMETERS "int $flags = FILEINFO_NONE, ?string $magic_database = null"

static bool names_database(const Value *argument)
{
    return value_is_string(argument) && argument->string->length > 0;
}

METHOD(finfo, __construct, "public", OPEN_PARAMETERS)
{
    NATIVE(Finfo, self)->flags = args[0].integer;
    return !names_database(&args[1]) ||
           throw_exception(vm, CLASS(Exception), 0, "finfo::__construct(): " OWN_DATABASE_REFUSAL);
}

BUILTIN(finfo_open, OPEN_PARAMETERS ": finfo|false")
{
    if (names_database(&args[1]))
        return builtin_warning(vm, OWN_DATABASE_REFUSAL) && give(result, value_bool(false));
    Object *object = object_allocate(vm, CLASS(finfo), NULL);
    NATIVE(Finfo, object)->flags = args[0].integer;
    return give(result, value_object(object));
}

BUILTIN_WITH(finfo_close, "#[Deprecated(since: '8.5', message: 'as finfo objects are freed automatically')]",
             "finfo $finfo: true")
{
    return give(result, value_bool(true));
}

/* One body serves a method and its function, where `first` is 1 because the object comes ahead of the rest. */
#define METHOD_AND_FUNCTION(name, signature) \
    static bool do_##name(Vm *vm, Finfo *finfo, Value *args, uint32_t first, Value *result); \
    METHOD(finfo, name, "#[Tentative] public", signature) \
    { \
        return do_##name(vm, NATIVE(Finfo, self), args, 0, result); \
    } \
    BUILTIN(finfo_##name, "finfo $finfo, " signature) \
    { \
        return do_##name(vm, NATIVE(Finfo, args[0].object), args, 1, result); \
    } \
    static bool do_##name(UNUSED Vm *vm, Finfo *finfo, Value *args, uint32_t first, Value *result)

METHOD_AND_FUNCTION(set_flags, "int $flags: true")
{
    finfo->flags = args[first].integer;
    return give(result, value_bool(true));
}

METHOD_AND_FUNCTION(file, "string $filename, int $flags = FILEINFO_NONE, $context = null: string|false")
{
    StreamContext *context = argument_context(vm, first + 3);
    int64_t flags = args[first + 1].integer;
    return context && identify_path(vm, args, first + 1, flags ? flags : finfo->flags, context, result);
}

METHOD_AND_FUNCTION(buffer, "string $string, int $flags = FILEINFO_NONE, $context = null: string|false")
{
    int64_t flags = args[first + 1].integer;
    if (argument_count(vm) == first + 3 &&
        !builtin_error(vm, E_DEPRECATED, "The $context parameter has no effect for finfo_buffer()"))
        return false;
    return identify_bytes(vm, args[first].string, flags ? flags : finfo->flags, result);
}
