/* user_wrapper.c: wrappers and streams whose methods are those of a script's class. */
#include "request/streams/user_object.h"
#include "request/streams/wrapper.h"
#include "value/convert.h"
#include "value/property.h"
#include <sys/file.h>

typedef struct UserStream {
    Stream stream;
    Object *object; /* held by `wrapper_data` */
} UserStream;

typedef struct UserWrappers {
    Array *by_class[2]; /* local ones, and those for URLs; some scripts register theirs anew around every call */
    String *opening;    /* the owned path that the innermost of them is opening, or NULL */
} UserWrappers;

REQUEST_STATE(UserWrappers, user_wrappers)

#define OBJECT(stream) (((UserStream *)(stream))->object)

static Object *instantiate(Vm *vm, const Errand *errand)
{
    const Class *class = errand->wrapper->class;
    Object *object = class->flags & CLASS_NOT_INSTANTIABLE ? NULL : object_new(vm, class);
    if (!object)
        return NULL;
    Value context = errand->context ? context_value(errand->context) : value_null();
    const Function *constructor = class->special[SPECIAL_CONSTRUCT];
    bool is_ready = property_write(vm, object, LITERAL("context"), class, &context) &&
                    (!constructor || call_method(vm, object, constructor, 0, NULL, NULL));
    value_release(vm, &context);
    if (is_ready)
        return object;
    object_release(vm, object);
    return NULL;
}

/* As object_send(), with a warning if the method is missing. */
static bool require(Vm *vm, Object *object, const char *name, uint32_t count, Value *arguments, Value *result)
{
    if (object_send(vm, object, name, count, arguments, result))
        return true;
    if (!vm->exception)
        builtin_warning(vm, "%s::%s is not implemented!", class_name(object->class), name);
    return false;
}

/* Takes the value. */
static bool truth_of(Vm *vm, Value *value)
{
    bool is_true = value_to_bool(vm, value);
    value_release(vm, value);
    return is_true;
}

static bool ask(Vm *vm, Object *object, const char *name, uint32_t count, Value *arguments)
{
    Value answer;
    return object_send(vm, object, name, count, arguments, &answer) && truth_of(vm, &answer);
}

static bool demand(Vm *vm, Object *object, const char *name, uint32_t count, Value *arguments)
{
    Value answer;
    return require(vm, object, name, count, arguments, &answer) && truth_of(vm, &answer);
}

/* Takes the method's answer. Returns false, with a warning, unless it is a boolean. */
static bool check_bool(Vm *vm, const Stream *stream, const char *name, Value *answer)
{
    if (value_is_bool(answer))
        return true;
    builtin_warning(vm, "%s::%s value must be of type bool, %s given", class_name(OBJECT(stream)->class), name,
                    value_describe(answer));
    value_release(vm, answer);
    return false;
}

/* Returns the owned answer, which is true if the script cannot tell. */
static Value ask_for_end(Vm *vm, const Stream *stream)
{
    Value answer;
    if (object_send(vm, OBJECT(stream), "stream_eof", 0, NULL, &answer))
        return answer;
    if (!vm->exception)
        builtin_warning(vm, "%s::stream_eof is not implemented! Assuming EOF", class_name(OBJECT(stream)->class));
    return value_bool(true);
}

static bool has_ended(Vm *vm, Stream *stream)
{
    Value answer = ask_for_end(vm, stream);
    return !check_bool(vm, stream, "stream_eof", &answer) || value_is_true(&answer);
}

static ssize_t read_user(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    Value answer;
    if (!require(vm, OBJECT(stream), "stream_read", 1, (Value[]){value_int((int64_t)size)}, &answer) ||
        value_is_false(&answer))
        return -1;
    String *text = value_to_string(vm, &answer);
    value_release(vm, &answer);
    if (!text)
        return -1;
    if (text->length > size)
        builtin_warning(vm,
                        "%s::stream_read - read %zu bytes more data than requested (%zu read, %zu max) - excess data "
                        "will be lost",
                        class_name(OBJECT(stream)->class), text->length - size, text->length, size);
    size = text->length < size ? text->length : size;
    memcpy(bytes, text->bytes, size);
    string_release(vm, text);
    answer = ask_for_end(vm, stream);
    stream->at_end |= truth_of(vm, &answer);
    return vm->exception ? -1 : (ssize_t)size;
}

static ssize_t write_user(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    Value answer;
    if (!require(vm, OBJECT(stream), "stream_write", 1, (Value[]){value_bytes(vm, bytes, length)}, &answer) ||
        value_is_false(&answer))
        return -1;
    int64_t count = value_to_int(vm, &answer);
    value_release(vm, &answer);
    if (count <= (int64_t)length)
        return count;
    builtin_warning(vm, "%s::stream_write wrote %zu bytes more data than requested (%zu written, %zu max)",
                    class_name(OBJECT(stream)->class), count - length, (size_t)count, length);
    return (ssize_t)length;
}

static bool seek_user(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    if (!object_responds_to(OBJECT(stream), "stream_seek"))
        stream->flags |= STREAM_UNSEEKABLE;
    Value position;
    if (!ask(vm, OBJECT(stream), "stream_seek", 2, (Value[]){value_int(offset), value_int(whence)}) ||
        !require(vm, OBJECT(stream), "stream_tell", 0, NULL, &position))
        return false;
    if (value_is_int(&position))
        stream->position = position.integer;
    value_release(vm, &position);
    return value_is_int(&position);
}

static bool flush_user(Vm *vm, Stream *stream)
{
    return ask(vm, OBJECT(stream), "stream_flush", 0, NULL);
}

static void close_user(Vm *vm, Stream *stream)
{
    ask(vm, OBJECT(stream), stream->methods->read_entry ? "dir_closedir" : "stream_close", 0, NULL);
}

static int64_t field(Vm *vm, const Array *fields, const char *name)
{
    const Value *value = array_find_text(fields, name);
    return value ? value_to_int(vm, value) : 0;
}

/* Takes `answer`. */
static bool read_status(Vm *vm, Value *answer, struct stat *status)
{
    if (value_is_array(answer)) {
#define READ_FIELD(name) status->st_##name = field(vm, answer->array, #name)
        READ_FIELD(dev);
        READ_FIELD(ino);
        READ_FIELD(mode);
        READ_FIELD(nlink);
        READ_FIELD(uid);
        READ_FIELD(gid);
        READ_FIELD(rdev);
        READ_FIELD(size);
        READ_FIELD(atime);
        READ_FIELD(mtime);
        READ_FIELD(ctime);
        READ_FIELD(blksize);
        READ_FIELD(blocks);
    }
    value_release(vm, answer);
    return value_is_array(answer);
}

static bool stat_user(Vm *vm, Stream *stream, struct stat *status)
{
    Value answer;
    return require(vm, OBJECT(stream), "stream_stat", 0, NULL, &answer) && read_status(vm, &answer, status);
}

static bool truncate_user(Vm *vm, Stream *stream, int64_t size)
{
    if (size < 0)
        return object_responds_to(OBJECT(stream), "stream_truncate");
    Value answer;
    return require(vm, OBJECT(stream), "stream_truncate", 1, (Value[]){value_int(size)}, &answer) &&
           check_bool(vm, stream, "stream_truncate", &answer) && value_is_true(&answer);
}

static bool lock_user(Vm *vm, Stream *stream, int operation)
{
    enum {
        SCRIPT_LOCK_UN = 3
    }; /* the other operations have the system's numbers */
    if (!operation && !object_responds_to(OBJECT(stream), "stream_lock"))
        return true;
    operation = operation & LOCK_UN ? (operation & LOCK_NB) | SCRIPT_LOCK_UN : operation;
    Value answer;
    require(vm, OBJECT(stream), "stream_lock", 1, (Value[]){value_int(operation)}, &answer);
    value_release(vm, &answer);
    return value_is_true(&answer);
}

static bool configure_user(Vm *vm, Stream *stream, StreamSetting setting, int64_t first, int64_t second)
{
    return demand(vm, OBJECT(stream), "stream_set_option", 3,
                  (Value[]){value_int(setting), value_int(first),
                            setting == STREAM_SET_BLOCKING ? value_null() : value_int(second)});
}

static int cast_user(Vm *vm, Stream *stream, uint32_t cast)
{
    bool is_quiet = cast & STREAM_CAST_QUIETLY;
    Value answer;
    if (!(is_quiet ? object_send : require)(vm, OBJECT(stream), "stream_cast", 1,
                                            (Value[]){value_int(cast & ~STREAM_CAST_QUIETLY)}, &answer))
        return -1;
    Stream *inner = value_stream(&answer);
    int descriptor = inner && inner != stream ? stream_descriptor(vm, inner, cast) : -1;
    if (!is_quiet && (inner ? inner == stream : value_to_bool(vm, &answer)))
        builtin_warning(vm, "%s::stream_cast must %s", class_name(OBJECT(stream)->class),
                        inner ? "not return itself" : "return a stream resource");
    /* The number of a descriptor that is about to be closed could be another request's in a moment. */
    if (inner && inner->resource->header.count == 1)
        descriptor = -1;
    value_release(vm, &answer);
    return descriptor;
}

static String *read_user_entry(Vm *vm, Stream *stream)
{
    Value answer;
    if (!require(vm, OBJECT(stream), "dir_readdir", 0, NULL, &answer) || value_is_bool(&answer)) {
        stream->at_end = true;
        return NULL;
    }
    String *name = value_to_string(vm, &answer);
    value_release(vm, &answer);
    return name;
}

static bool rewind_user_directory(Vm *vm, Stream *stream, UNUSED int64_t offset, UNUSED int whence)
{
    ask(vm, OBJECT(stream), "dir_rewinddir", 0, NULL);
    return true;
}

static const StreamMethods file_methods = {
    .name = "user-space",
    .size = sizeof(UserStream),
    .read = read_user,
    .write = write_user,
    .seek = seek_user,
    .flush = flush_user,
    .close = close_user,
    .stat = stat_user,
    .truncate = truncate_user,
    .lock = lock_user,
    .configure = configure_user,
    .descriptor = cast_user,
    .has_ended = has_ended,
};

static const StreamMethods directory_methods = {
    .name = "user-space-dir",
    .size = sizeof(UserStream),
    .seek = rewind_user_directory,
    .close = close_user,
    .read_entry = read_user_entry,
};

static bool ask_to_open(Vm *vm, const Errand *errand, Object *object, const Value *opened_path)
{
    Value path = value_text(vm, errand->path), options = value_int(errand->options & ~STREAM_REPORT_ERRORS);
    if (!errand->mode)
        return ask(vm, object, "dir_opendir", 2, (Value[]){path, options});
    return ask(vm, object, "stream_open", 4,
               (Value[]){path, value_text(vm, errand->mode), options, value_retain(opened_path)});
}

/* Takes `object`. */
static Stream *start_stream(Vm *vm, const Errand *errand, Object *object, const Value *opened_path)
{
    Stream *stream =
        errand->mode ? stream_new(vm, &file_methods, errand->mode) : stream_new(vm, &directory_methods, "r");
    stream->flags |= STREAM_WRITES_CHUNKS;
    stream->wrapper_data = value_object(object);
    OBJECT(stream) = object;
    if (value_is_string(opened_path))
        stream->opened_path = string_retain(opened_path->string);
    if (errand->options & STREAM_FOR_INCLUDE)
        ask(vm, object, "stream_set_option", 3,
            (Value[]){value_int(STREAM_SET_READ_BUFFER), value_int(0), value_int(STREAM_CHUNK_SIZE)});
    return stream;
}

static Stream *open_user(Vm *vm, Errand *errand)
{
    UserWrappers *state = user_wrappers(vm);
    String *outer = state->opening;
    const char *method = errand->mode ? "stream_open" : "dir_opendir";
    if (outer && string_is(outer, errand->path))
        return errand_fail(errand, "infinite recursion prevented");
    state->opening = string_from_text(vm, errand->path);
    Value opened_path = value_reference(reference_new(vm, value_null()));
    Object *object = instantiate(vm, errand);
    Stream *stream = NULL;
    if (object && ask_to_open(vm, errand, object, &opened_path)) {
        stream = start_stream(vm, errand, object, value_target(&opened_path));
    } else if (object) {
        errand_fail(errand, "\"%s::%s\" %s", class_name(object->class), method,
                    object_responds_to(object, method) ? "call failed" : "is not implemented");
        object_release(vm, object);
    }
    if (state->opening)
        string_release(vm, state->opening);
    state->opening = outer;
    value_release(vm, &opened_path);
    return stream;
}

/* Makes an object and calls its method with the path and `more`, which it takes. */
static bool run_errand(Vm *vm, const Errand *errand, const char *name, uint32_t count, Value *more, Value *answer)
{
    Value arguments[3] = {value_text(vm, errand->path)};
    for (uint32_t i = 0; i < count; i++)
        arguments[i + 1] = more[i];
    Object *object = instantiate(vm, errand);
    if (!object) {
        for (uint32_t i = 0; i <= count; i++)
            value_release(vm, &arguments[i]);
        return false;
    }
    bool is_called = require(vm, object, name, count + 1, arguments, answer);
    object_release(vm, object);
    return is_called;
}

static bool perform(Vm *vm, const Errand *errand, const char *name, uint32_t count, Value *more)
{
    Value answer;
    bool is_called = run_errand(vm, errand, name, count, more, &answer);
    stat_cache_forget(vm);
    if (is_called)
        value_release(vm, &answer);
    return is_called && value_is_true(&answer);
}

static bool stat_url(Vm *vm, const Errand *errand, uint32_t options, struct stat *status)
{
    Value answer;
    return run_errand(vm, errand, "url_stat", 1, (Value[]){value_int(options)}, &answer) &&
           read_status(vm, &answer, status);
}

static bool unlink_url(Vm *vm, const Errand *errand)
{
    return perform(vm, errand, "unlink", 0, NULL);
}

static bool rename_url(Vm *vm, const Errand *errand, const char *to)
{
    return perform(vm, errand, "rename", 1, (Value[]){value_text(vm, to)});
}

static bool make_directory(Vm *vm, const Errand *errand, int64_t mode, bool is_recursive)
{
    return perform(vm, errand, "mkdir", 2, (Value[]){value_int(mode), value_int(STREAM_REPORT_ERRORS | is_recursive)});
}

static bool remove_directory(Vm *vm, const Errand *errand)
{
    return perform(vm, errand, "rmdir", 1, (Value[]){value_int(STREAM_REPORT_ERRORS)});
}

static bool change_url(Vm *vm, const Errand *errand, Metadata metadata, const Value *value)
{
    return perform(vm, errand, "stream_metadata", 2, (Value[]){value_int(metadata), value_retain(value)});
}

const Wrapper *user_wrapper_new(Vm *vm, const Class *class, bool is_url)
{
    Array **known = &user_wrappers(vm)->by_class[is_url];
    if (!*known)
        *known = array_new_hash(vm, 4);
    Wrapper *wrapper = table_find(*known, class->name.text);
    if (wrapper)
        return wrapper;
    wrapper = vm_allocate(vm, sizeof *wrapper);
    *wrapper = (Wrapper){.label = "user-space",
                         .is_url = is_url,
                         .class = class,
                         .open = open_user,
                         .open_directory = open_user,
                         .stat = stat_url,
                         .unlink = unlink_url,
                         .rename = rename_url,
                         .make_directory = make_directory,
                         .remove_directory = remove_directory,
                         .change = change_url};
    table_set(vm, known, class->name.text, wrapper);
    return wrapper;
}
