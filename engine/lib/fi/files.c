/* files.c: reading and writing files, pipes and sockets, which a script knows by small numbers. */
#include "lib/fi/function.h"
#include "lib/standard/image/image.h"
#include "request/streams/descriptor.h"
#include "site/gateway.h"
#include <errno.h>

typedef struct Handle {
    Stream *stream;
    bool is_at_end; /* as C's feof(): a read has met the end */
    bool is_in_tag; /* for FGetSS() */
} Handle;

typedef struct Handles {
    Array *open; /* pointers by number; NULL at first */
    int64_t count;
} Handles;

REQUEST_STATE(Handles, handles_of)

Value fi_handle_new(Vm *vm, Stream *stream)
{
    Handles *handles = handles_of(vm);
    Handle *handle = vm_allocate(vm, sizeof *handle);

    *handle = (Handle){.stream = stream};
    if (!handles->open)
        handles->open = array_new_hash(vm, 0);
    array_set(vm, &handles->open, array_key_int(++handles->count), value_pointer(handle));
    return value_int(handles->count);
}

/* Returns NULL after an error. */
static Handle *find_handle(Vm *vm, int64_t number)
{
    const Array *open = handles_of(vm)->open;
    const Value *found = open ? array_find_int(open, number) : NULL;

    if (!found)
        fi_error(vm, "Unable to find file identifier %ld", number);
    return found ? found->pointer : NULL;
}

Stream *fi_handle_take(Vm *vm, int64_t number)
{
    Handle *handle = find_handle(vm, number);

    if (!handle)
        return NULL;
    Stream *stream = handle->stream;
    array_remove(vm, &handles_of(vm)->open, array_key_int(number));
    vm_free(vm, handle, sizeof *handle);
    return stream;
}

Value fi_plain_path(Vm *vm, const String *path)
{
    return value_string(string_format(vm, "%s%s", stream_scheme_length(path->bytes) ? "./" : "", path->bytes));
}

Stream *fi_open_file(Vm *vm, const char *path, int flags)
{
    int descriptor = gateway_open(vm, path, flags, 0666);
    const char *mode = flags & O_APPEND ? "a+" : flags == O_RDONLY ? "r" : "r+";

    if (descriptor < 0) {
        fi_system_error(vm, path);
        return NULL;
    }
    Stream *stream = &descriptor_stream_new(vm, descriptor, mode)->stream;
    stream->flags |= STREAM_FILLS_READS;
    return stream;
}

static Stream *open_protected_name(Vm *vm, const String *name, int flags)
{
    String *path = fi_strip_slashes(vm, name->bytes);
    Stream *stream = fi_open_file(vm, path->bytes, flags);

    string_release(vm, path);
    return stream;
}

FI_FUNCTION(fopen, "ss")
{
    const char *mode = args[1].string->bytes;

    if (!*mode || !strchr("rwa", *mode))
        return fi_error(vm, "The mode of FOpen starts with r, w or a");
    int flags = *mode == 'r' ? 0 : O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND);
    flags |= strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    Stream *stream = open_protected_name(vm, args[0].string, flags);
    if (stream && *mode == 'a' && strchr(mode, '+'))
        stream_seek(vm, stream, 0, SEEK_SET);
    return stream ? fi_handle_new(vm, stream) : FI_FAILURE;
}

FI_FUNCTION(fclose, "i")
{
    Stream *stream = fi_handle_take(vm, args[0].integer);

    if (stream)
        stream_close(vm, stream);
    return stream ? value_int(0) : FI_FAILURE;
}

static Value seek(Vm *vm, int64_t number, int64_t position)
{
    Handle *handle = find_handle(vm, number);

    if (!handle)
        return FI_FAILURE;
    if (position < 0 || !stream_is_seekable(handle->stream) || !stream_seek(vm, handle->stream, position, SEEK_SET))
        return fi_error(vm, "Unable to move to position %ld", position);
    handle->is_at_end = false;
    return value_int(0);
}

FI_FORMULA(fseek, "ii", seek(vm, args[0].integer, args[1].integer));
FI_FORMULA(rewind, "i", seek(vm, args[0].integer, 0));

FI_FUNCTION(ftell, "i")
{
    const Handle *handle = find_handle(vm, args[0].integer);

    return handle ? value_int(handle->stream->position) : FI_FAILURE;
}

/* A bad handle is at its end, so that the usual loop stops. */
FI_FUNCTION(feof, "i")
{
    const Handle *handle = find_handle(vm, args[0].integer);

    return value_int(!handle || handle->is_at_end);
}

static String *without_tags(Vm *vm, Handle *handle, const String *line)
{
    Buffer text = buffer_new(vm);

    for (const char *at = line->bytes; *at; at++) {
        if (!handle->is_in_tag && *at != '<')
            buffer_append_byte(&text, *at);
        else
            handle->is_in_tag = *at != '>';
    }
    return buffer_finish(&text);
}

static Value read_line(Vm *vm, const Value *args, bool strips_tags)
{
    Handle *handle = find_handle(vm, args[0].integer);

    if (!handle || args[1].integer <= 1)
        return fi_empty();
    size_t limit = (size_t)args[1].integer - 1;
    String *line = stream_read_line(vm, handle->stream, limit);
    handle->is_at_end = !line || !line->length || (line->length < limit && line->bytes[line->length - 1] != '\n');
    if (!line)
        return fi_empty();
    String *kept = strips_tags ? without_tags(vm, handle, line) : string_retain(line);
    Value protected = value_string(fi_protect(vm, kept->bytes));
    string_release(vm, kept);
    string_release(vm, line);
    return protected;
}

FI_FORMULA(fgets, "ii", read_line(vm, args, false));
FI_FORMULA(fgetss, "ii", read_line(vm, args, true));

/* It gives the text of what the C library's fputs() does. */
FI_FUNCTION(fputs, "is")
{
    const Handle *handle = find_handle(vm, args[0].integer);

    if (!handle)
        return FI_FAILURE;
    if (!args[1].string->length)
        return value_null();
    String *text = fi_decode(vm, args[1].string->bytes);
    bool is_written = stream_write(vm, handle->stream, text->bytes, text->length) == (ssize_t)text->length;
    string_release(vm, text);
    return value_string(is_written ? LITERAL("1") : LITERAL("-1"));
}

FI_FUNCTION(file, "s")
{
    Stream *stream = fi_open_file(vm, args[0].string->bytes, O_RDONLY);

    if (!stream)
        return FI_FAILURE;
    Array *lines = array_new_hash(vm, 0);
    for (String *line; (line = stream_read_line(vm, stream, SIZE_MAX)); vm_check_time(vm))
        fi_elements_append(vm, &lines, fi_trimmed_line(vm, line));
    stream_close(vm, stream);
    return value_array(lines);
}

/* Takes `stream`, which may be NULL. */
static Value pass_through(Vm *vm, Stream *stream)
{
    if (!stream)
        return FI_FAILURE;
    ssize_t count = stream_pass_through(vm, stream);
    stream_close(vm, stream);
    return value_int(count);
}

FI_FORMULA(readfile, "s", pass_through(vm, open_protected_name(vm, args[0].string, O_RDONLY)));
FI_FORMULA(fpassthru, "i", pass_through(vm, fi_handle_take(vm, args[0].integer)));

FI_FUNCTION(getimagesize, "s")
{
    Stream *stream = fi_open_file(vm, args[0].string->bytes, O_RDONLY);
    Image image = {0};

    if (!stream)
        return FI_FAILURE;
    bool is_known = image_measure(vm, stream, &image) && image.type <= IMAGE_PNG;
    stream_close(vm, stream);

    Array *facts = array_new_hash(vm, 0);
    int64_t numbers[] = {image.width, image.height, image.type};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        fi_elements_append(vm, &facts, is_known ? value_int(numbers[i]) : FI_FAILURE);
    if (is_known)
        fi_elements_append(vm, &facts,
                           value_string(string_format(vm, "width=%u height=%u", image.width, image.height)));
    return value_array(facts);
}
