/* info.c: SplFileInfo. */
#include "lib/spl/file/info.h"
#include "request/streams/directory.h"
#include "site/gateway.h"
#include "site/path_parts.h"
#include "vm/link.h"
#include <errno.h>

void string_field_replace(Vm *vm, String **field, String *text)
{
    if (*field)
        string_release(vm, *field);
    *field = text;
}

void file_info_free(Vm *vm, Object *object)
{
    FileInfo *info = INFO(object);
    String **texts[] = {&info->path, &info->folder, &info->entry, &info->sub_path, &info->mode};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        string_field_replace(vm, texts[i], NULL);
    value_release(vm, &info->line);
    value_release(vm, &info->fields);
    if (info->stream)
        stream_close(vm, info->stream);
}

bool file_info_clone(UNUSED Vm *vm, Object *copy, Object *original)
{
    const FileInfo *source = INFO(original);
    *INFO(copy) = (FileInfo){.path = source->path ? string_retain(source->path) : NULL,
                             .folder = source->folder ? string_retain(source->folder) : NULL,
                             .file_class = source->file_class,
                             .info_class = source->info_class,
                             .flags = source->flags};
    return true;
}

static const ObjectHandlers handlers = {.free = file_info_free, .clone = file_info_clone};

BUILTIN_CLASS(SplFileInfo, "class SplFileInfo implements Stringable {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(FileInfo), .flags = CLASS_NOT_SERIALIZABLE);

static bool throw_invalid_state(Vm *vm)
{
    return throw_error(vm, "The parent constructor was not called: the object is in an invalid state");
}

bool throw_uninitialized_file(Vm *vm, const Object *object)
{
    if (class_is_a(object->class, CLASS(SplFileObject)) || class_is_a(object->class, CLASS(GlobIterator)))
        return throw_invalid_state(vm);
    return throw_error(vm, "Object not initialized");
}

Stream *file_info_open(Vm *vm, const Class *class, const String *path, Errand errand)
{
    String *reason;
    Stream *stream = stream_open_or_explain(vm, &errand, path->bytes, &reason);
    if (stream)
        stream->flags |= STREAM_NOT_CLOSEABLE;
    if (reason) {
        throw_exception(vm, class, 0, "%s(%s): %s", function_full_name(vm, vm->stack.frame->function), path->bytes,
                        reason->bytes);
        string_release(vm, reason);
    }
    return stream;
}

void file_info_name(Vm *vm, FileInfo *info, const String *path)
{
    size_t length = path->length;
    while (length > 1 && path->bytes[length - 1] == '/')
        length--;
    const char *slash = memrchr(path->bytes, '/', length);
    string_field_replace(vm, &info->folder, string_slice(vm, path, 0, slash ? slash - path->bytes : 0));
    string_field_replace(vm, &info->path, string_slice(vm, path, 0, length));
}

METHOD(SplFileInfo, __construct, "public", "string $filename")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    file_info_name(vm, INFO(self), args[0].string);
    return true;
}

/* The borrowed path, or NULL on failure. An iterator that is past its end stands for its directory. */
static const String *subject_path(Vm *vm, const Object *self)
{
    const FileInfo *info = INFO(self);
    if (!info->folder)
        throw_uninitialized_file(vm, self);
    return info->path ? info->path : info->folder;
}

static bool give_text(Value *result, const String *text)
{
    return give(result, value_string(text ? string_retain(text) : string_empty()));
}

FILE_METHOD(SplFileInfo, getPath, ": string")
{
    return give_text(result, INFO(self)->folder);
}

/* Returns the owned name, or NULL on failure. */
static String *file_name(Vm *vm, const Object *self)
{
    const FileInfo *info = INFO(self);
    if (!subject_path(vm, self))
        return NULL;
    if (info->entry || !info->path)
        return info->entry ? string_retain(info->entry) : string_empty();
    size_t skipped = info->folder->length && info->folder->length < info->path->length ? info->folder->length + 1 : 0;
    return string_slice(vm, info->path, skipped, info->path->length - skipped);
}

static String *base_name(Vm *vm, const Object *self, const String *suffix)
{
    String *name = file_name(vm, self);
    if (!name)
        return NULL;
    String *base = string_basename(vm, name, suffix);
    string_release(vm, name);
    return base;
}

FILE_METHOD(SplFileInfo, getFilename, ": string")
{
    return give_string_or_false(result, file_name(vm, self));
}

FILE_METHOD(SplFileInfo, getExtension, ": string")
{
    String *name = base_name(vm, self, NULL);
    if (!name)
        return false;
    const char *dot = strrchr(name->bytes, '.');
    *result = value_text(vm, dot ? dot + 1 : "");
    string_release(vm, name);
    return true;
}

FILE_METHOD(SplFileInfo, getBasename, "string $suffix = \"\": string")
{
    return give_string_or_false(result, base_name(vm, self, args[0].string));
}

FILE_METHOD(SplFileInfo, getPathname, ": string")
{
    return give_text(result, INFO(self)->path);
}

static bool give_fact(Vm *vm, const Object *self, FileFact fact, Value *result)
{
    const String *subject = subject_path(vm, self);
    if (!subject)
        return false;
    String *path = string_retain(subject), *complaint = file_fact(vm, path, fact, result);
    string_release(vm, path);
    if (!complaint)
        return true;
    throw_exception(vm, CLASS(RuntimeException), 0, "%s(): %s", function_full_name(vm, vm->stack.frame->function),
                    complaint->bytes);
    string_release(vm, complaint);
    return false;
}

#define FACT_METHOD(name, fact, type) \
    FILE_METHOD(SplFileInfo, name, ": " type) \
    { \
        return give_fact(vm, self, fact, result); \
    }

FACT_METHOD(getPerms, FACT_PERMISSIONS, "int|false")
FACT_METHOD(getInode, FACT_INODE, "int|false")
FACT_METHOD(getSize, FACT_SIZE, "int|false")
FACT_METHOD(getOwner, FACT_OWNER, "int|false")
FACT_METHOD(getGroup, FACT_GROUP, "int|false")
FACT_METHOD(getATime, FACT_ACCESS_TIME, "int|false")
FACT_METHOD(getMTime, FACT_MODIFICATION_TIME, "int|false")
FACT_METHOD(getCTime, FACT_CHANGE_TIME, "int|false")
FACT_METHOD(getType, FACT_TYPE, "string|false")
FACT_METHOD(isWritable, FACT_IS_WRITABLE, "bool")
FACT_METHOD(isReadable, FACT_IS_READABLE, "bool")
FACT_METHOD(isExecutable, FACT_IS_EXECUTABLE, "bool")
FACT_METHOD(isFile, FACT_IS_FILE, "bool")
FACT_METHOD(isDir, FACT_IS_DIRECTORY, "bool")
FACT_METHOD(isLink, FACT_IS_LINK, "bool")

FILE_METHOD(SplFileInfo, getLinkTarget, ": string|false")
{
    const String *subject = subject_path(vm, self);
    if (!subject)
        return false;
    String *path = string_retain(subject);
    Path target;
    if (gateway_read_link(vm, path->bytes, &target))
        *result = value_bytes(vm, target.text, target.length);
    else
        throw_exception(vm, CLASS(RuntimeException), 0, "Unable to read link %s, error: %s", path->bytes,
                        strerror(errno));
    string_release(vm, path);
    return !vm->exception;
}

FILE_METHOD(SplFileInfo, getRealPath, ": string|false")
{
    return INFO(self)->folder ? file_give_real_path(vm, subject_path(vm, self)->bytes, result)
                              : give(result, value_bool(false));
}

static Object *instantiate(Vm *vm, const FileInfo *source, const Class *class)
{
    Object *object = object_new(vm, class);
    if (object) {
        INFO(object)->file_class = source->file_class;
        INFO(object)->info_class = source->info_class;
    }
    return object;
}

/* Takes `object`, and returns it unless an exception is pending. */
static Object *unless_failed(Vm *vm, Object *object)
{
    if (!object || !vm->exception)
        return object;
    object_release(vm, object);
    return NULL;
}

Object *file_info_derive(Vm *vm, const FileInfo *source, const Class *class, const String *path)
{
    class = class ? class : source->info_class ? source->info_class : CLASS(SplFileInfo);
    Value argument = value_string(string_retain(path));
    Object *object = instantiate(vm, source, class);
    const Function *constructor = class->special[SPECIAL_CONSTRUCT];
    if (object && constructor->scope == CLASS(SplFileInfo))
        file_info_name(vm, INFO(object), path);
    else if (object)
        call_method(vm, object, constructor, 1, &argument, NULL);
    value_release(vm, &argument);
    return unless_failed(vm, object);
}

/* Reads the first argument, which gives NULL if it is null. */
static bool read_class(Vm *vm, const Value *name, const Class *base, const Class **class)
{
    const Class *found = value_is_null(name) ? NULL : class_find(vm, name->string, true);
    if (value_is_null(name) || (found && class_is_a(found, base))) {
        *class = found;
        return true;
    }
    bool is_nullable = vm->stack.frame->function->code->parameters[0].type.mask & MAY_BE_NULL;
    return !vm->exception && throw_argument_type(vm, 1, "must be a class name derived from %s%s, %s given",
                                                 class_name(base), is_nullable ? " or null" : "", name->string->bytes);
}

static bool give_object(Value *result, Object *object)
{
    return object && give(result, value_object(object));
}

static bool has_current_file(Vm *vm, const Object *self)
{
    return subject_path(vm, self) &&
           (INFO(self)->path || throw_exception(vm, CLASS(RuntimeException), 0, "Could not open file"));
}

FILE_METHOD(SplFileInfo, getFileInfo, "?string $class = null: SplFileInfo")
{
    const Class *class;
    return read_class(vm, &args[0], CLASS(SplFileInfo), &class) && has_current_file(vm, self) &&
           give_object(result, file_info_derive(vm, INFO(self), class, INFO(self)->path));
}

FILE_METHOD(SplFileInfo, getPathInfo, "?string $class = null: ?SplFileInfo")
{
    const Class *class;
    if (value_is_string(&args[0]) && !class_find(vm, args[0].string, true))
        return !vm->exception &&
               throw_argument_type(vm, 1, "must be a valid class name or null, %s given", args[0].string->bytes);
    if (!read_class(vm, &args[0], CLASS(SplFileInfo), &class))
        return false;
    if (!INFO(self)->path || !INFO(self)->path->length)
        return true;
    String *parent = string_dirname(vm, INFO(self)->path);
    Object *object = file_info_derive(vm, INFO(self), class, parent);
    string_release(vm, parent);
    return give_object(result, object);
}

FILE_METHOD(SplFileInfo, openFile, "string $mode = \"r\", bool $useIncludePath = false, $context = null: SplFileObject")
{
    StreamContext *context = argument_context(vm, 3);
    if (!context || !has_current_file(vm, self))
        return false;
    const Class *class = INFO(self)->file_class ? INFO(self)->file_class : CLASS(SplFileObject);
    Value arguments[] = {value_string(string_retain(INFO(self)->path)), args[0]};
    Object *object = instantiate(vm, INFO(self), class);
    const Function *constructor = class->special[SPECIAL_CONSTRUCT];
    if (object && constructor->scope == CLASS(SplFileObject))
        file_object_open(vm, object, arguments[0].string, args[0].string, value_is_true(&args[1]), context);
    else if (object)
        call_method(vm, object, constructor, COUNT_OF(arguments), arguments, NULL);
    value_release(vm, &arguments[0]);
    return give_object(result, unless_failed(vm, object));
}

FILE_METHOD(SplFileInfo, setFileClass, "string $class = SplFileObject::class: void")
{
    return read_class(vm, &args[0], CLASS(SplFileObject), &INFO(self)->file_class);
}

FILE_METHOD(SplFileInfo, setInfoClass, "string $class = SplFileInfo::class: void")
{
    return read_class(vm, &args[0], CLASS(SplFileInfo), &INFO(self)->info_class);
}

METHOD_ALIAS(SplFileInfo, __toString, method_SplFileInfo_getPathname, "public", ": string");

#define SHOW(class, name, value) array_set(vm, &shown, array_key_name(LITERAL("\0" class "\0" name)), value)

FILE_METHOD(SplFileInfo, __debugInfo, ": array")
{
    const FileInfo *info = INFO(self);
    Array *shown = object_standard_properties(vm, self, PURPOSE_DEBUG);
    if (!shown)
        return false;
    SHOW("SplFileInfo", "pathName", value_string(info->path ? string_retain(info->path) : string_empty()));
    if (info->path)
        SHOW("SplFileInfo", "fileName", value_string(file_name(vm, self)));
    if (info->mode) {
        SHOW("SplFileObject", "openMode", value_string(string_retain(info->mode)));
        SHOW("SplFileObject", "delimiter", value_bytes(vm, &info->csv.separator, 1));
        SHOW("SplFileObject", "enclosure", value_bytes(vm, &info->csv.enclosure, 1));
    } else if (info->stream) {
        uint32_t position;
        SHOW("DirectoryIterator", "glob",
             glob_stream_paths(info->stream, &position) ? value_string(string_retain(info->stream->uri))
                                                        : value_bool(false));
        SHOW("RecursiveDirectoryIterator", "subPathName",
             value_string(info->sub_path ? string_retain(info->sub_path) : string_empty()));
    }
    return give(result, value_array(shown));
}

METHOD(SplFileInfo, _bad_state_ex, "#[Deprecated(since: '8.2')] final public", ": void")
{
    return throw_invalid_state(vm);
}
