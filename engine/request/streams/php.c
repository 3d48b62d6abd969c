/* php.c: php:// URLs, and the command's standard streams. */
#include "request/request.h"
#include "request/streams/descriptor.h"
#include "request/streams/filter.h"
#include "request/streams/wrapper.h"
#include "site/gateway.h"
#include "value/encoding/percent.h"
#include <errno.h>
#include <stdlib.h>
#include <syslog.h>
#include <unistd.h>

enum {
    TEMP_MEMORY_LIMIT = 2 * 1024 * 1024
};

static const char *const standard_names[] = {"stdin", "stdout", "stderr"};

static bool is_command(const Vm *vm)
{
    PhtmlInterface interface = vm->engine->options.interface;
    return interface != PHTML_APACHE && interface != PHTML_CGI;
}

/* php://output */

static ssize_t read_nothing(UNUSED Vm *vm, Stream *stream, UNUSED char *bytes, UNUSED size_t size)
{
    stream->at_end = true;
    return -1;
}

static ssize_t write_output(Vm *vm, UNUSED Stream *stream, const char *bytes, size_t length)
{
    output_write(vm, bytes, length);
    return (ssize_t)length;
}

static const StreamMethods output_methods = {
    .name = "Output", .size = sizeof(Stream), .read = read_nothing, .write = write_output};

/* php://input */

typedef struct InputStream {
    Stream stream;
    uint64_t offset;
} InputStream;

static ssize_t read_input(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    InputStream *self = (InputStream *)stream;
    size_t count = request_body_read(vm, self->offset, bytes, size);
    self->offset += count;
    stream->at_end = count == 0;
    return (ssize_t)count;
}

static ssize_t write_nothing(UNUSED Vm *vm, UNUSED Stream *stream, UNUSED const char *bytes, UNUSED size_t length)
{
    return -1;
}

static int64_t measure_body(Vm *vm)
{
    char skipped[STREAM_CHUNK_SIZE];
    int64_t length = 0;
    for (size_t count; (count = request_body_read(vm, length, skipped, sizeof skipped));)
        length += (int64_t)count;
    return length;
}

static bool seek_input(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    if ((whence == SEEK_END && __builtin_add_overflow(offset, measure_body(vm), &offset)) || offset < 0)
        return false;
    ((InputStream *)stream)->offset = stream->position = offset;
    return true;
}

static const StreamMethods input_methods = {
    .name = "Input", .size = sizeof(InputStream), .read = read_input, .write = write_nothing, .seek = seek_input};

/* php://stdout and php://stderr under Apache. The descriptors are the server's, often its log, so a script may only add
 * to them; a confined one adds to its own site's log. */

typedef struct ServerStream {
    Stream stream;
    int descriptor;
} ServerStream;

static ssize_t write_server(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    if (!gateway_is_confined(vm))
        return TEMP_FAILURE_RETRY(write(((ServerStream *)stream)->descriptor, bytes, length));
    const PhtmlRequest *input = vm->request->input;
    String *line = string_new(vm, bytes, length - (bytes[length - 1] == '\n'));
    input->host->log(input->context, LOG_NOTICE, line->bytes);
    string_release(vm, line);
    return (ssize_t)length;
}

static const StreamMethods server_methods = {
    .name = "STDIO", .size = sizeof(ServerStream), .read = read_nothing, .write = write_server};

static Stream *open_server_stream(Vm *vm, int descriptor, const char *mode)
{
    if (descriptor == STDIN_FILENO)
        return string_stream_new(vm, string_empty());
    ServerStream *self = (ServerStream *)stream_new(vm, &server_methods, mode);
    self->descriptor = descriptor;
    return &self->stream;
}

/* The process's descriptors */

static DescriptorStream *wrap_inherited(Vm *vm, int descriptor, const char *mode)
{
    DescriptorStream *self = descriptor_stream_new(vm, descriptor, mode);
    if (self->is_regular)
        self->stream.position = lseek(descriptor, 0, SEEK_CUR);
    return self;
}

static Stream *open_duplicate(Vm *vm, Errand *errand, int original)
{
    int descriptor = descriptor_adopt(vm, fcntl(original, F_DUPFD_CLOEXEC, 0));
    if (descriptor < 0)
        return errand_fail(errand, "Error duping file descriptor %d; possibly it doesn't exist: [%d]: %s", original,
                           errno, strerror(errno));
    return &wrap_inherited(vm, descriptor, errand->mode)->stream;
}

static Stream *open_numbered(Vm *vm, Errand *errand, const char *number)
{
    if (!is_command(vm))
        return errand_fail(errand, "Direct access to file descriptors is only available from command-line PHP");
    char *end;
    long descriptor = strtol(number, &end, 10);
    if (end == number || *end)
        return errand_fail(errand, "php://fd/ stream must be specified in the form php://fd/<orig fd>");
    if (descriptor < 0 || descriptor >= getdtablesize())
        return errand_fail(errand, "The file descriptors must be non-negative numbers smaller than %d",
                           getdtablesize());
    return open_duplicate(vm, errand, (int)descriptor);
}

typedef struct StandardStreams {
    bool are_made;
    Resource *resources[COUNT_OF(standard_names)];
} StandardStreams;

REQUEST_STATE(StandardStreams, standard_streams)

/* A script that closes one, as a daemon does, means the process's descriptor. */
static void close_standard(Vm *vm, void *descriptor)
{
    if (!vm->request->is_ending)
        close(*(int *)descriptor);
}

Resource *standard_stream(Vm *vm, int descriptor)
{
    if (!is_command(vm))
        return NULL;
    StandardStreams *state = standard_streams(vm);
    if (!state->are_made) {
        state->are_made = true;
        for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++) {
            DescriptorStream *self = wrap_inherited(vm, number, number == STDIN_FILENO ? "rb" : "wb");
            self->is_borrowed = true;
            self->after_close = close_standard;
            self->data = &self->descriptor;
            self->stream.wrapper_label = "PHP";
            self->stream.uri = string_format(vm, "php://%s", standard_names[number]);
            state->resources[number] = self->stream.resource;
        }
    }
    return state->resources[descriptor];
}

/* php://filter/read=a|b/write=c/d/resource=URL */

static void add_filter(Vm *vm, Stream *stream, const char *name, bool for_reading)
{
    Value none = value_undefined();
    Filter *filter = filter_create(vm, name, &none);
    if (filter)
        stream_add_filter(vm, stream, filter, for_reading, false);
    else
        builtin_warning(vm, "Unable to create filter (%s)", name);
}

static void add_filters(Vm *vm, Stream *stream, const char *names, bool for_reading, bool for_writing)
{
    while (*(names += strspn(names, "|")) && !vm->exception) {
        size_t length = strcspn(names, "|");
        String *name = url_decode(vm, names, length, URL_FORM);
        if (for_reading)
            add_filter(vm, stream, name->bytes, true);
        if (for_writing)
            add_filter(vm, stream, name->bytes, false);
        string_release(vm, name);
        names += length;
    }
}

static Stream *open_filtered(Vm *vm, Errand *errand, const char *segments)
{
    const char *resource = strstr(segments, "/resource=");
    if (!resource) {
        throw_error(vm, "No URL resource specified");
        return NULL;
    }
    Stream *stream = stream_open(vm, resource + strlen("/resource="), errand->mode,
                                 errand->options & ~STREAM_REPORT_ERRORS, errand->context);
    while (stream && (segments += strspn(segments, "/")) < resource) {
        size_t length = strcspn(segments, "/");
        String *segment = url_decode(vm, segments, length, URL_FORM);
        if (strncasecmp(segment->bytes, "read=", 5) == 0)
            add_filters(vm, stream, segment->bytes + 5, true, false);
        else if (strncasecmp(segment->bytes, "write=", 6) == 0)
            add_filters(vm, stream, segment->bytes + 6, false, true);
        else
            add_filters(vm, stream, segment->bytes, strpbrk(errand->mode, "r+"), strpbrk(errand->mode, "waxc+"));
        string_release(vm, segment);
        segments += length;
    }
    if (stream && vm->exception) {
        stream_close(vm, stream);
        return NULL;
    }
    return stream;
}

static Stream *open_temp(Vm *vm, const Errand *errand, const char *rest)
{
    long long limit = strncasecmp(rest, "/maxmemory:", 11) == 0 ? strtoll(rest + 11, NULL, 10) : TEMP_MEMORY_LIMIT;
    if (limit >= 0)
        return memory_stream_new(vm, errand->mode, limit);
    throw_argument_value(vm, 2, "must be greater than or equal to 0");
    return NULL;
}

static Stream *open_php(Vm *vm, Errand *errand)
{
    const char *name = errand->path + strlen("php://");
    if (strncasecmp(name, "filter/", 7) == 0)
        return open_filtered(vm, errand, name + 6);
    if (strcasecmp(name, "output") == 0)
        return stream_new(vm, &output_methods, "wb");
    if (strncasecmp(name, "temp", 4) == 0)
        return open_temp(vm, errand, name + 4);
    if (strcasecmp(name, "memory") == 0)
        return memory_stream_new(vm, errand->mode, SIZE_MAX);
    if (errand->options & STREAM_FOR_INCLUDE && !urls_may_be_included(vm))
        return NULL;
    if (strcasecmp(name, "input") == 0)
        return stream_new(vm, &input_methods, "rb");
    if (strncasecmp(name, "fd/", 3) == 0)
        return open_numbered(vm, errand, name + 3);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (strcasecmp(name, standard_names[descriptor]) == 0)
            return vm->engine->options.interface == PHTML_APACHE ? open_server_stream(vm, descriptor, errand->mode)
                                                                 : open_duplicate(vm, errand, descriptor);
    builtin_warning(vm, "Invalid php:// URL specified");
    return NULL;
}

STREAM_WRAPPER(php, .scheme = "php", .label = "PHP", .open = open_php);
