/* directory_iterators.c: DirectoryIterator and its subclasses. */
#include "lib/spl/file/info.h"
#include "request/streams/directory.h"

enum {
    CURRENT_AS_SELF = 0x10,
    CURRENT_AS_PATHNAME = 0x20,
    CURRENT_MODE_MASK = 0xf0,
    KEY_AS_FILENAME = 0x100,
    KEY_MODE_MASK = 0xf00,
    SKIP_DOTS = 0x1000,
    FOLLOW_SYMLINKS = 0x4000,
    ALL_FLAGS = 0x7ff0,
};

static bool is_dot(const String *name)
{
    return name && (string_is(name, ".") || string_is(name, ".."));
}

static void read_entry(Vm *vm, FileInfo *info)
{
    do {
        String *entry = stream_read_entry(vm, info->stream);
        string_field_replace(vm, &info->entry, entry);
    } while (info->flags & SKIP_DOTS && is_dot(info->entry));

    uint32_t position;
    const Array *matches = glob_stream_paths(info->stream, &position);
    if (!info->entry) {
        string_field_replace(vm, &info->path, NULL);
        if (matches)
            string_field_replace(vm, &info->folder, string_empty());
    } else if (matches) {
        file_info_name(vm, info, matches->values[position - 1].string);
    } else {
        string_field_replace(vm, &info->path, string_format(vm, "%s/%s", info->folder->bytes, info->entry->bytes));
    }
}

static bool open_directory(Vm *vm, FileInfo *info, const String *path)
{
    Stream *stream = file_info_open(vm, CLASS(UnexpectedValueException), path, (Errand){0});
    if (stream && info->stream) /* a wrapper has called the constructor meanwhile */
        stream_close(vm, stream);
    else if (stream)
        info->stream = stream;
    if (!info->stream)
        return false;
    if (!info->stream->uri)
        info->stream->uri = string_retain(path);
    string_field_replace(
        vm, &info->folder,
        string_slice(vm, path, 0, path->length - (path->length > 1 && path->bytes[path->length - 1] == '/')));
    read_entry(vm, info);
    return true;
}

static bool clone_iterator(Vm *vm, Object *copy, Object *original)
{
    const FileInfo *source = INFO(original);
    FileInfo *info = INFO(copy);
    if (!source->stream || !source->stream->uri)
        return throw_error(vm, "The parent constructor has not been called");
    file_info_clone(vm, copy, original);
    if (!open_directory(vm, info, source->stream->uri))
        return false;
    for (; info->index < source->index && info->entry; info->index++)
        read_entry(vm, info);
    return true;
}

static const ObjectHandlers handlers = {.free = file_info_free, .clone = clone_iterator};

BUILTIN_CLASS(DirectoryIterator, "class DirectoryIterator extends SplFileInfo implements SeekableIterator {}",
              .handlers = &handlers, .native_size = NATIVE_SIZE(FileInfo));

static bool construct(Vm *vm, Object *self, const String *path, int64_t flags)
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!vm->stack.frame->registers[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (INFO(self)->stream)
        return throw_error(vm, "Directory object is already initialized");
    INFO(self)->flags = flags;
    return open_directory(vm, INFO(self), path);
}

/* NULL on failure. */
static FileInfo *opened(Vm *vm, Object *self)
{
    return INFO(self)->stream || throw_uninitialized_file(vm, self) ? INFO(self) : NULL;
}

METHOD(DirectoryIterator, __construct, "public", "string $directory")
{
    return construct(vm, self, args[0].string, CURRENT_AS_SELF);
}

Native method_SplFileInfo_getFilename, method_SplFileInfo_getExtension, method_SplFileInfo_getBasename,
    method_SplFileInfo_getPathname;

METHOD_ALIAS(DirectoryIterator, getFilename, method_SplFileInfo_getFilename, "#[Tentative] public", ": string");
METHOD_ALIAS(DirectoryIterator, getExtension, method_SplFileInfo_getExtension, "#[Tentative] public", ": string");
METHOD_ALIAS(DirectoryIterator, getBasename, method_SplFileInfo_getBasename, "#[Tentative] public",
             "string $suffix = \"\": string");

FILE_METHOD(DirectoryIterator, isDot, ": bool")
{
    return opened(vm, self) && give(result, value_bool(is_dot(INFO(self)->entry)));
}

FILE_METHOD(DirectoryIterator, rewind, ": void")
{
    FileInfo *info = opened(vm, self);
    if (!info)
        return false;
    info->index = 0;
    stream_seek(vm, info->stream, 0, SEEK_SET);
    read_entry(vm, info);
    return true;
}

FILE_METHOD(DirectoryIterator, valid, ": bool")
{
    return opened(vm, self) && give(result, value_bool(INFO(self)->entry));
}

FILE_METHOD(DirectoryIterator, key, ": mixed")
{
    return opened(vm, self) && give(result, value_int(INFO(self)->index));
}

FILE_METHOD(DirectoryIterator, current, ": mixed")
{
    return opened(vm, self) && give(result, value_object(object_retain(self)));
}

FILE_METHOD(DirectoryIterator, next, ": void")
{
    FileInfo *info = opened(vm, self);
    if (!info)
        return false;
    info->index++;
    read_entry(vm, info);
    return true;
}

FILE_METHOD(DirectoryIterator, seek, "int $offset: void")
{
    const Function *const *special = self->class->special;
    const FileInfo *info = opened(vm, self);
    if (!info || (info->index > args[0].integer && !call_method(vm, self, special[SPECIAL_REWIND], 0, NULL, NULL)))
        return false;
    for (Value answer; info->index < args[0].integer; vm_check_time(vm)) {
        if (!call_method(vm, self, special[SPECIAL_VALID], 0, NULL, &answer))
            return false;
        bool is_valid = value_to_bool(vm, &answer);
        value_release(vm, &answer);
        if (!is_valid)
            return throw_exception(vm, CLASS(OutOfBoundsException), 0, "Seek position %ld is out of range",
                                   args[0].integer);
        if (!call_method(vm, self, special[SPECIAL_NEXT], 0, NULL, NULL))
            return false;
    }
    return true;
}

METHOD_ALIAS(DirectoryIterator, __toString, method_SplFileInfo_getFilename, "public", ": string");

BUILTIN_CLASS(FilesystemIterator,
              "class FilesystemIterator extends DirectoryIterator {"
              " public const int CURRENT_MODE_MASK = 240, CURRENT_AS_PATHNAME = 32, CURRENT_AS_FILEINFO = 0,"
              " CURRENT_AS_SELF = 16, KEY_MODE_MASK = 3840, KEY_AS_PATHNAME = 0, FOLLOW_SYMLINKS = 16384,"
              " KEY_AS_FILENAME = 256, NEW_CURRENT_AND_KEY = 256, OTHER_MODE_MASK = 28672, SKIP_DOTS = 4096,"
              " UNIX_PATHS = 8192; }");

#define DEFAULT_FLAGS "int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO"

METHOD(FilesystemIterator, __construct, "public",
       "string $directory, " DEFAULT_FLAGS " | FilesystemIterator::SKIP_DOTS")
{
    return construct(vm, self, args[0].string, args[1].integer);
}

METHOD_ALIAS(FilesystemIterator, rewind, method_DirectoryIterator_rewind, "#[Tentative] public", ": void");

FILE_METHOD(FilesystemIterator, key, ": string")
{
    bool is_name = (INFO(self)->flags & KEY_MODE_MASK) == KEY_AS_FILENAME;
    return opened(vm, self) &&
           (is_name ? method_SplFileInfo_getFilename : method_SplFileInfo_getPathname)(vm, self, args, result);
}

FILE_METHOD(FilesystemIterator, current, ": SplFileInfo|FilesystemIterator|string")
{
    const FileInfo *info = opened(vm, self);
    if (!info)
        return false;
    if (info->flags & CURRENT_AS_PATHNAME)
        return method_SplFileInfo_getPathname(vm, self, args, result);
    if (info->flags & CURRENT_MODE_MASK)
        return give(result, value_object(object_retain(self)));
    if (!info->path)
        return throw_exception(vm, CLASS(RuntimeException), 0, "Could not open file");
    Object *current = file_info_derive(vm, info, NULL, info->path);
    return current && give(result, value_object(current));
}

FILE_METHOD(FilesystemIterator, getFlags, ": int")
{
    return give(result, value_int(INFO(self)->flags & ALL_FLAGS));
}

FILE_METHOD(FilesystemIterator, setFlags, "int $flags: void")
{
    INFO(self)->flags = args[0].integer & ALL_FLAGS;
    return true;
}

BUILTIN_CLASS(RecursiveDirectoryIterator,
              "class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator {}");

METHOD_ALIAS(RecursiveDirectoryIterator, __construct, method_FilesystemIterator___construct, "public",
             "string $directory, " DEFAULT_FLAGS);

static bool is_true_of(Vm *vm, const String *path, FileFact fact)
{
    Value answer;
    file_fact(vm, path, fact, &answer);
    return value_is_true(&answer);
}

FILE_METHOD(RecursiveDirectoryIterator, hasChildren, "bool $allowLinks = false: bool")
{
    const FileInfo *info = INFO(self);
    if (!info->entry || !info->path || is_dot(info->entry))
        return give(result, value_bool(false));
    String *path = string_retain(info->path);
    bool follows = value_is_true(&args[0]) || info->flags & FOLLOW_SYMLINKS;
    *result = value_bool((follows || !is_true_of(vm, path, FACT_IS_LINK)) && is_true_of(vm, path, FACT_IS_DIRECTORY));
    string_release(vm, path);
    return true;
}

static String *sub_path_name(Vm *vm, const FileInfo *info)
{
    const String *entry = info->entry ? info->entry : string_empty();
    return info->sub_path ? string_format(vm, "%s/%s", info->sub_path->bytes, entry->bytes) : string_retain(entry);
}

FILE_METHOD(RecursiveDirectoryIterator, getChildren, ": RecursiveDirectoryIterator")
{
    const FileInfo *info = opened(vm, self);
    if (!info)
        return false;
    Value arguments[] = {value_string(string_retain(info->path ? info->path : info->folder)), value_int(info->flags)};
    Object *children = call_constructor(vm, self->class, COUNT_OF(arguments), arguments, NULL);
    value_release(vm, &arguments[0]);
    if (!children)
        return false;
    string_field_replace(vm, &INFO(children)->sub_path, sub_path_name(vm, info));
    INFO(children)->file_class = info->file_class;
    INFO(children)->info_class = info->info_class;
    return give(result, value_object(children));
}

FILE_METHOD(RecursiveDirectoryIterator, getSubPath, ": string")
{
    return give(result, value_string(INFO(self)->sub_path ? string_retain(INFO(self)->sub_path) : string_empty()));
}

FILE_METHOD(RecursiveDirectoryIterator, getSubPathname, ": string")
{
    return give(result, value_string(sub_path_name(vm, INFO(self))));
}

BUILTIN_CLASS(GlobIterator, "class GlobIterator extends FilesystemIterator implements Countable {}",
              .flags = CLASS_NOT_CLONEABLE);

METHOD(GlobIterator, __construct, "public", "string $pattern, " DEFAULT_FLAGS)
{
    const char *pattern = args[0].string->bytes;
    String *url = string_format(vm, "%s%s", strncmp(pattern, "glob://", 7) == 0 ? "" : "glob://", pattern);
    bool is_constructed = construct(vm, self, url, args[1].integer);
    string_release(vm, url);
    return is_constructed;
}

FILE_METHOD(GlobIterator, count, ": int")
{
    uint32_t position;
    const Array *matches = INFO(self)->stream ? glob_stream_paths(INFO(self)->stream, &position) : NULL;
    return matches ? give(result, value_int(matches->count)) : throw_error(vm, "GlobIterator is not initialized");
}
