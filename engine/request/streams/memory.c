/* memory.c: php://memory, php://temp and data: URLs. */
#include "request/streams/descriptor.h"
#include "request/streams/wrapper.h"
#include "site/gateway.h"
#include "value/encoding/base64.h"
#include "value/encoding/percent.h"

typedef struct MemoryStream {
    Stream stream;
    Buffer contents;
    size_t offset, limit;
    Stream *file;       /* holds the contents instead, once they have passed the limit */
    Array *description; /* a data: URL's parameters */
} MemoryStream;

#define SELF(stream) ((MemoryStream *)(stream))

static bool move_to_file(Vm *vm, MemoryStream *self)
{
    int descriptor = gateway_open_nameless(vm);
    if (descriptor < 0) {
        builtin_warning(vm, "Unable to create temporary file, Check permissions in temporary files directory.");
        return false;
    }
    Stream *file = &descriptor_stream_new(vm, descriptor, "r+b")->stream;
    file->flags |= STREAM_UNBUFFERED;
    if (stream_write(vm, file, self->contents.bytes, self->contents.length) != (ssize_t)self->contents.length) {
        stream_close(vm, file);
        return false;
    }
    stream_seek(vm, file, (int64_t)self->offset, SEEK_SET);
    buffer_free(&self->contents);
    self->file = file;
    return true;
}

static ssize_t read_memory(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    MemoryStream *self = SELF(stream);
    if (self->file) {
        ssize_t count = stream_read(vm, self->file, bytes, size);
        stream->at_end = self->file->at_end;
        return count;
    }
    size_t left = self->offset < self->contents.length ? self->contents.length - self->offset : 0;
    /* As on PHP, only php://memory waits for a read that finds nothing. */
    stream->at_end = self->limit == SIZE_MAX ? !left : size > left;
    size = size < left ? size : left;
    if (size)
        memcpy(bytes, self->contents.bytes + self->offset, size);
    self->offset += size;
    return (ssize_t)size;
}

static void extend(MemoryStream *self, size_t length)
{
    if (length > self->contents.length)
        buffer_append_repeated(&self->contents, '\0', length - self->contents.length);
}

static ssize_t write_memory(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    MemoryStream *self = SELF(stream);
    if (stream->mode[0] == 'r')
        return -1;
    if (stream->mode[0] == 'a' && self->file)
        stream_seek(vm, self->file, 0, SEEK_END);
    else if (stream->mode[0] == 'a')
        self->offset = self->contents.length;
    if (!self->file && self->offset + length >= self->limit && !move_to_file(vm, self))
        return 0;
    if (self->file)
        return stream_write(vm, self->file, bytes, length);
    extend(self, self->offset + length);
    memcpy(self->contents.bytes + self->offset, bytes, length);
    self->offset += length;
    return (ssize_t)length;
}

static bool seek_memory(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    MemoryStream *self = SELF(stream);
    if (self->file) {
        if (!stream_seek(vm, self->file, offset, whence))
            return false;
        stream->position = self->file->position;
        return true;
    }
    if (whence == SEEK_END ? __builtin_add_overflow(offset, self->contents.length, &offset) : whence != SEEK_SET)
        return false;
    if (offset < 0 && whence == SEEK_SET)
        return false;
    /* As on PHP, going back too far from the end fails, but reaches the start and leaves the position unknown. */
    self->offset = offset < 0 ? 0 : offset;
    stream->position = offset < 0 ? -1 : offset;
    return offset >= 0;
}

static void close_memory(Vm *vm, Stream *stream)
{
    MemoryStream *self = SELF(stream);
    buffer_free(&self->contents);
    if (self->file)
        stream_close(vm, self->file);
    if (self->description)
        array_release(vm, self->description);
}

static bool stat_memory(Vm *vm, Stream *stream, struct stat *status)
{
    enum {
        MEMORY_DEVICE = 12
    };
    const MemoryStream *self = SELF(stream);
    if (self->file)
        return stream_stat(vm, self->file, status);
    *status = (struct stat){.st_dev = MEMORY_DEVICE,
                            .st_mode = S_IFREG | (stream->mode[0] == 'r' ? 0444 : 0666),
                            .st_nlink = 1,
                            .st_rdev = -1,
                            .st_size = (off_t)self->contents.length,
                            .st_blksize = -1,
                            .st_blocks = -1};
    return true;
}

static bool truncate_memory(Vm *vm, Stream *stream, int64_t size)
{
    MemoryStream *self = SELF(stream);
    if (size < 0)
        return true;
    if (stream->mode[0] == 'r')
        return false;
    if (self->file)
        return stream_truncate(vm, self->file, size);
    if ((size_t)size <= self->contents.length && (size_t)size < self->offset)
        self->offset = size;
    extend(self, size);
    self->contents.length = size;
    return true;
}

static int memory_descriptor(Vm *vm, Stream *stream, uint32_t cast)
{
    MemoryStream *self = SELF(stream);
    if (!self->file && (cast & STREAM_CAST_QUIETLY || !move_to_file(vm, self)))
        return -1;
    return stream_descriptor(vm, self->file, cast);
}

static void describe_memory(Vm *vm, Stream *stream, Array **description)
{
    const Array *parameters = SELF(stream)->description;
    ARRAY_FOREACH (parameters ? parameters : array_empty(), entry)
        array_set(vm, description, entry.key, value_retain(entry.value));
}

#define SHARED_METHODS \
    .size = sizeof(MemoryStream), .read = read_memory, .seek = seek_memory, .close = close_memory, \
    .stat = stat_memory, .truncate = truncate_memory

static const StreamMethods memory_methods = {.name = "MEMORY", SHARED_METHODS, .write = write_memory};
static const StreamMethods temp_methods = {.name = "TEMP",
                                           SHARED_METHODS,
                                           .write = write_memory,
                                           .descriptor = memory_descriptor,
                                           .describe = describe_memory};
static const StreamMethods data_methods = {
    .name = "RFC2397", SHARED_METHODS, .descriptor = memory_descriptor, .describe = describe_memory};

static MemoryStream *start(Vm *vm, const StreamMethods *methods, const char *mode, String *contents)
{
    MemoryStream *self = SELF(stream_new(vm, methods, mode));
    self->stream.flags |= STREAM_UNBUFFERED | STREAM_FILLS_READS;
    self->contents = buffer_new(vm);
    if (contents) {
        buffer_append_string(&self->contents, contents);
        string_release(vm, contents);
    }
    return self;
}

Stream *memory_stream_new(Vm *vm, const char *mode, size_t limit)
{
    mode = strchr(mode, 'a') ? "a+b" : strpbrk(mode, "wxc+") ? "w+b" : "rb";
    MemoryStream *self = start(vm, limit == SIZE_MAX ? &memory_methods : &temp_methods, mode, NULL);
    self->limit = limit;
    return &self->stream;
}

Stream *string_stream_new(Vm *vm, String *contents)
{
    return &start(vm, &memory_methods, "rb", contents)->stream;
}

/* Reads "type/subtype;name=value;base64". Returns what is wrong with it, or NULL. */
static const char *parse_media_type(Vm *vm, const char *text, const char *end, Array **description, bool *is_base64)
{
    const char *at = text + strcspn(text, ";,");
    if (memchr(text, '/', at - text))
        array_set_text(vm, description, "mediatype", value_bytes(vm, text, at - text));
    else if (text != end && strncmp(text, ";base64,", 8) != 0)
        return "illegal media type";
    while (at < end) {
        const char *name = at + 1;
        at = name + strcspn(name, ";,");
        const char *equals = memchr(name, '=', at - name);
        if (!equals) {
            *is_base64 = strncmp(name, "base64,", 7) == 0;
            return *is_base64 ? NULL : "illegal parameter";
        }
        String *key = string_new(vm, name, equals - name);
        if (!string_is(key, "mediatype"))
            array_set(vm, description, array_key_string(key), value_bytes(vm, equals + 1, at - equals - 1));
        string_release(vm, key);
    }
    return NULL;
}

static Stream *open_data(Vm *vm, Errand *errand)
{
    const char *text = errand->path + strlen("data:");
    text += strncmp(text, "//", 2) == 0 ? 2 : 0;
    const char *comma = strchr(text, ',');
    if (!comma)
        return errand_fail(errand, "rfc2397: no comma in URL");

    Array *description = array_new_hash(vm, 4);
    bool is_base64 = false;
    const char *fault = parse_media_type(vm, text, comma, &description, &is_base64);
    String *contents = fault       ? NULL
                       : is_base64 ? base64_decode(vm, comma + 1, strlen(comma + 1), true)
                                   : url_decode(vm, comma + 1, strlen(comma + 1), URL_FORM);
    if (!contents) {
        array_release(vm, description);
        return errand_fail(errand, "rfc2397: %s", fault ? fault : "unable to decode");
    }
    array_set_text(vm, &description, "base64", value_bool(is_base64));
    MemoryStream *self = start(vm, &data_methods, errand->mode, contents);
    self->description = description;
    return &self->stream;
}

STREAM_WRAPPER(data, .scheme = "data", .label = "RFC2397", .is_url = true, .open = open_data);
