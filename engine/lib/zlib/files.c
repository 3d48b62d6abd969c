/* files.c: gzip files, through gzopen() and compress.zlib:// URLs. zlib's own gzopen() needs a descriptor, and blocks.
 */
#include "lib/standard/file/file.h"
#include "lib/zlib/flow.h"

typedef enum Reading {
    READING_START,
    READING_PLAIN, /* it is no gzip file, and is read as it is */
    READING_MEMBER,
    READING_BETWEEN, /* members: another may follow */
    READING_DONE,
} Reading;

typedef struct GzipStream {
    Stream stream;
    Stream *file;
    Flow flow; /* not open for the mode "T", which writes plainly */
    bool writes;
    Reading reading;
    int64_t offset; /* in the expanded data */
    Buffer pending; /* expanded, and not yet read from `pending_start` on */
    size_t pending_start;
    size_t input_length;
    char input[STREAM_CHUNK_SIZE];
} GzipStream;

#define SELF(stream) ((GzipStream *)(stream))

/* Returns false at the end, and for damaged data. */
static bool expand_more(Vm *vm, GzipStream *self)
{
    for (ssize_t count = 1; self->input_length < 2 && count > 0; self->input_length += count > 0 ? count : 0)
        count = stream_read(vm, self->file, self->input + self->input_length, sizeof self->input - self->input_length);
    if (self->reading == READING_START || self->reading == READING_BETWEEN) {
        bool is_member = self->input_length >= 2 && memcmp(self->input, "\x1f\x8b", 2) == 0;
        self->reading = is_member ? READING_MEMBER : self->reading == READING_START ? READING_PLAIN : READING_DONE;
        inflateReset(&self->flow.zlib);
    }
    if (!self->input_length || self->reading == READING_DONE)
        return false;
    size_t used = self->input_length;
    self->pending.length = self->pending_start = 0;
    if (self->reading == READING_PLAIN) {
        buffer_append(&self->pending, self->input, used);
    } else {
        int status = flow_run(vm, &self->flow, self->input, &used, Z_NO_FLUSH, &self->pending, SIZE_MAX);
        self->reading = status == Z_OK ? READING_MEMBER : status == Z_STREAM_END ? READING_BETWEEN : READING_DONE;
    }
    memmove(self->input, self->input + used, self->input_length -= used);
    return true;
}

/* `bytes` may be NULL to skip them. */
static ssize_t read_gzip(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    GzipStream *self = SELF(stream);
    if (self->writes)
        return -1;
    size_t total = 0;
    do {
        size_t count = self->pending.length - self->pending_start;
        count = count < size - total ? count : size - total;
        if (count && bytes)
            memcpy(bytes + total, self->pending.bytes + self->pending_start, count);
        self->pending_start += count;
        total += count;
    } while (total < size && expand_more(vm, self));
    stream->at_end = total < size;
    self->offset += (int64_t)total;
    return (ssize_t)total;
}

static bool compress_to_file(Vm *vm, GzipStream *self, const char *bytes, size_t length, int flush)
{
    self->offset += (int64_t)length;
    if (!self->flow.is_open)
        return stream_write(vm, self->file, bytes, length) == (ssize_t)length;
    self->pending.length = 0;
    flow_run(vm, &self->flow, bytes, &length, flush, &self->pending, SIZE_MAX);
    return stream_write(vm, self->file, self->pending.bytes, self->pending.length) == (ssize_t)self->pending.length;
}

static ssize_t write_gzip(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    if (!SELF(stream)->writes)
        return 0;
    return compress_to_file(vm, SELF(stream), bytes, length, Z_NO_FLUSH) ? (ssize_t)length : -1;
}

static bool write_zeros(Vm *vm, GzipStream *self, int64_t count)
{
    memset(self->input, 0, sizeof self->input);
    for (; count > 0; count -= STREAM_CHUNK_SIZE)
        if (!compress_to_file(vm, self, self->input, count < STREAM_CHUNK_SIZE ? count : STREAM_CHUNK_SIZE, Z_NO_FLUSH))
            return false;
    return true;
}

static bool seek_gzip(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    GzipStream *self = SELF(stream);
    if (whence == SEEK_END) {
        builtin_warning(vm, "SEEK_END is not supported");

        return false;
    }
    if (offset < 0 || (offset < self->offset && (self->writes || !stream_seek(vm, self->file, 0, SEEK_SET))))
        return false;
    if (offset < self->offset) {
        self->reading = READING_START;
        self->offset = 0;
        self->pending.length = self->pending_start = self->input_length = 0;
    }
    stream->position = offset;
    return self->writes ? write_zeros(vm, self, offset - self->offset)
                        : read_gzip(vm, stream, NULL, offset - self->offset) >= 0;
}

static bool flush_gzip(Vm *vm, Stream *stream)
{
    return SELF(stream)->writes && compress_to_file(vm, SELF(stream), "", 0, Z_SYNC_FLUSH);
}

static void close_gzip(Vm *vm, Stream *stream)
{
    GzipStream *self = SELF(stream);
    if (self->writes)
        compress_to_file(vm, self, "", 0, Z_FINISH);
    flow_end(&self->flow);
    buffer_free(&self->pending);
    stream_close(vm, self->file);
}

static bool lock_gzip(Vm *vm, Stream *stream, int operation)
{
    return stream_lock(vm, SELF(stream)->file, operation);
}

static void describe_gzip(Vm *vm, Stream *stream, Array **description)
{
    stream_describe_state(vm, description, false, true, stream->at_end && !stream_unread_count(stream));
}

static const StreamMethods gzip_methods = {
    .name = "ZLIB",
    .size = sizeof(GzipStream),
    .read = read_gzip,
    .write = write_gzip,
    .seek = seek_gzip,
    .flush = flush_gzip,
    .close = close_gzip,
    .lock = lock_gzip,
    .describe = describe_gzip,
};

static Compression read_mode(Vm *vm, const char *mode, const StreamContext *context)
{
    enum {
        GZIP_MEMORY_LEVEL = 8
    };
    const char *digit = strpbrk(mode, "0123456789");
    int64_t level = context_int(vm, context, "zlib", "level", digit ? *digit - '0' : Z_DEFAULT_COMPRESSION);
    return (Compression){ENCODING_GZIP, level < 0 || level > 9 ? Z_DEFAULT_COMPRESSION : (int)level, GZIP_MEMORY_LEVEL,
                         strchr(mode, 'f')   ? Z_FILTERED
                         : strchr(mode, 'h') ? Z_HUFFMAN_ONLY
                         : strchr(mode, 'R') ? Z_RLE
                         : strchr(mode, 'F') ? Z_FIXED
                                             : Z_DEFAULT_STRATEGY};
}

static Stream *open_gzip(Vm *vm, const char *path, const char *mode, uint32_t options, StreamContext *context)
{
    if (strchr(mode, '+')) {
        if (options & STREAM_REPORT_ERRORS)
            builtin_warning(vm, "Cannot open a zlib stream for reading and writing at the same time!");
        return NULL;
    }
    path += strncasecmp(path, "compress.zlib://", 16) == 0 ? 16 : 0;
    Stream *file = stream_open(vm, path, mode, options, context);
    if (!file)
        return NULL;
    GzipStream *self = SELF(stream_new(vm, &gzip_methods, mode));
    self->stream.flags |= STREAM_UNBUFFERED;
    self->file = file;
    self->pending = buffer_new(vm);
    self->writes = mode[0] == 'w' || mode[0] == 'a';
    int status = mode[0] == 'r'      ? flow_start_expanding(vm, &self->flow, ENCODING_GZIP)
                 : !self->writes     ? Z_STREAM_ERROR
                 : strchr(mode, 'T') ? Z_OK
                                     : flow_start_compressing(vm, &self->flow, read_mode(vm, mode, context));
    if (status == Z_OK)
        return &self->stream;
    stream_close(vm, &self->stream);
    if (options & STREAM_REPORT_ERRORS)
        builtin_warning(vm, "gzopen failed");
    return NULL;
}

static Stream *open_url(Vm *vm, Errand *errand)
{
    return open_gzip(vm, errand->path, errand->mode, errand->options & ~STREAM_REPORT_ERRORS, errand->context);
}

STREAM_WRAPPER(zlib, .scheme = "compress.zlib", .label = "ZLIB", .open = open_url);

static Stream *open_named(Vm *vm, const String *path, const char *mode, const Value *searches)
{
    uint32_t options = STREAM_REPORT_ERRORS | (value_is_true(searches) ? STREAM_USE_INCLUDE_PATH : 0);
    return argument_has_no_nul(vm, 1) ? open_gzip(vm, path->bytes, mode, options, NULL) : NULL;
}

/* With _FILE_OFFSET_BITS, zlib.h makes this name a macro. */
#undef gzopen
BUILTIN(gzopen, "string $filename, string $mode, bool $use_include_path = false")
{
    return give_stream_or_false(result, open_named(vm, args[0].string, args[1].string->bytes, &args[2]));
}

BUILTIN(gzfile, "string $filename, bool $use_include_path = false: array|false")
{
    Stream *stream = open_named(vm, args[0].string, "rb", &args[1]);
    if (!stream)
        return give(result, value_bool(false));
    Array *lines = array_new(vm, 0);
    for (String *line; (line = stream_read_line(vm, stream, SIZE_MAX));)
        array_push(vm, lines, value_string(line));
    stream_close(vm, stream);
    return give(result, value_array(lines));
}

BUILTIN(readgzfile, "string $filename, bool $use_include_path = false: int|false")
{
    Stream *stream = open_named(vm, args[0].string, "rb", &args[1]);
    if (!stream)
        return give(result, value_bool(false));
    *result = value_int(stream_pass_through(vm, stream));
    stream_close(vm, stream);
    return true;
}

BUILTIN_ALIAS(gzwrite, "gzwrite", fwrite, "", "$stream, string $data, ?int $length = null: int|false");
BUILTIN_ALIAS(gzputs, "gzputs", fwrite, "", "$stream, string $data, ?int $length = null: int|false");
BUILTIN_ALIAS(gzrewind, "gzrewind", rewind, "", "$stream: bool");
BUILTIN_ALIAS(gzclose, "gzclose", fclose, "", "$stream: bool");
BUILTIN_ALIAS(gzeof, "gzeof", feof, "", "$stream: bool");
BUILTIN_ALIAS(gzgetc, "gzgetc", fgetc, "", "$stream: string|false");
BUILTIN_ALIAS(gzpassthru, "gzpassthru", fpassthru, "", "$stream: int");
BUILTIN_ALIAS(gzseek, "gzseek", fseek, "", "$stream, int $offset, int $whence = SEEK_SET: int");
BUILTIN_ALIAS(gztell, "gztell", ftell, "", "$stream: int|false");
BUILTIN_ALIAS(gzread, "gzread", fread, "", "$stream, int $length: string|false");
BUILTIN_ALIAS(gzgets, "gzgets", fgets, "", "$stream, ?int $length = null: string|false");
