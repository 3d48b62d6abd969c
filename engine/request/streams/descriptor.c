/* descriptor.c: streams over a file, a pipe or a device. */
#include "request/streams/descriptor.h"
#include "request/streams/wrapper.h"
#include "site/deadline.h"
#include "site/gateway.h"
#include "value/cleanups.h"
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define SELF(stream) ((DescriptorStream *)(stream))

/* Reports a failed transfer, and returns the method's result. */
static ssize_t transfer_failed(Vm *vm, const char *verb, size_t size)
{
    if (errno == EAGAIN)
        return 0;
    builtin_error(vm, E_NOTICE, "%s of %zu bytes failed with errno=%d %s", verb, size, errno, strerror(errno));
    return -1;
}

/* Whether a call could block for longer than the request may last. A descriptor that is open the wrong way round
 * would never be ready, so the call is left to fail. */
static bool needs_waiting(Vm *vm, const DescriptorStream *self, int wrong_access)
{
    return !self->is_regular && self->is_blocking && deadline_clamp(vm, -1) >= 0 &&
           (fcntl(self->descriptor, F_GETFL) & O_ACCMODE) != wrong_access;
}

static void end_second_chance(Vm *vm, DescriptorStream *self)
{
    if (self->second_chance)
        string_release(vm, self->second_chance);
    self->second_chance = NULL;
}

/* On NFS an open file is lost when another server replaces it. Until the script has seen any of the old one, the new
 * one serves as well. */
static bool reopen(Vm *vm, DescriptorStream *self)
{
    int descriptor = self->second_chance ? gateway_open(vm, self->second_chance->bytes, O_RDONLY, 0) : -1;
    bool is_reopened = descriptor >= 0 && lseek(descriptor, self->stream.position, SEEK_SET) >= 0 &&
                       dup3(descriptor, self->descriptor, O_CLOEXEC) >= 0;
    descriptor_close(vm, descriptor);
    errno = ESTALE;
    return is_reopened;
}

static ssize_t read_descriptor(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    DescriptorStream *self = SELF(stream);
    if (!self->is_regular && stream->flags & STREAM_HAS_READ_SOME && !descriptor_wait(vm, self->descriptor, POLLIN, 0))
        return 0;
    if (needs_waiting(vm, self, O_WRONLY))
        descriptor_wait(vm, self->descriptor, POLLIN, -1);
    ssize_t count = TEMP_FAILURE_RETRY(read(self->descriptor, bytes, size));
    if (count < 0 && errno == ESTALE && reopen(vm, self))
        count = TEMP_FAILURE_RETRY(read(self->descriptor, bytes, size));
    end_second_chance(vm, self);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EBADF))
        stream->at_end = true;
    return count < 0 ? transfer_failed(vm, "Read", errno == EBADF || errno == EISDIR ? stream->chunk_size : size)
                     : count;
}

static ssize_t write_descriptor(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    const DescriptorStream *self = SELF(stream);
    if (needs_waiting(vm, self, O_RDONLY)) {
        descriptor_wait(vm, self->descriptor, POLLOUT, -1);
        length = length < PIPE_BUF ? length : PIPE_BUF;
    }
    stat_cache_forget(vm);
    ssize_t count = TEMP_FAILURE_RETRY(write(self->descriptor, bytes, length));
    return count < 0 && !self->is_quiet ? transfer_failed(vm, "Write", length) : count;
}

static bool seek_descriptor(UNUSED Vm *vm, Stream *stream, int64_t offset, int whence)
{
    off_t position = lseek(SELF(stream)->descriptor, offset, whence);
    if (position >= 0)
        stream->position = position;
    return position >= 0;
}

static void close_descriptor(Vm *vm, Stream *stream)
{
    DescriptorStream *self = SELF(stream);
    end_second_chance(vm, self);
    if (!self->is_borrowed)
        descriptor_close(vm, self->descriptor);
    if (self->after_close)
        self->after_close(vm, self->data);
}

static bool stat_descriptor(UNUSED Vm *vm, Stream *stream, struct stat *status)
{
    return fstat(SELF(stream)->descriptor, status) == 0;
}

static bool truncate_descriptor(Vm *vm, Stream *stream, int64_t size)
{
    stat_cache_forget(vm);
    return size < 0 || ftruncate(SELF(stream)->descriptor, size) == 0;
}

static bool lock_descriptor(Vm *vm, Stream *stream, int operation)
{
    if (operation)
        end_second_chance(vm, SELF(stream));
    return !operation || descriptor_lock(vm, SELF(stream)->descriptor, operation);
}

static bool set_blocking(DescriptorStream *self, bool is_blocking)
{
    int flags = fcntl(self->descriptor, F_GETFL);
    self->is_blocking = is_blocking;
    return fcntl(self->descriptor, F_SETFL, is_blocking ? flags & ~O_NONBLOCK : flags | O_NONBLOCK) == 0;
}

static bool configure_descriptor(UNUSED Vm *vm, Stream *stream, StreamSetting setting, int64_t first,
                                 UNUSED int64_t second)
{
    return setting == STREAM_SET_BLOCKING && set_blocking(SELF(stream), first);
}

static int give_descriptor(UNUSED Vm *vm, Stream *stream, UNUSED uint32_t cast)
{
    return SELF(stream)->descriptor;
}

static void describe_descriptor(Vm *vm, Stream *stream, Array **description)
{
    stream_describe_state(vm, description, false, SELF(stream)->is_blocking, stream->at_end);
}

const StreamMethods descriptor_methods = {
    .name = "STDIO",
    .size = sizeof(DescriptorStream),
    .read = read_descriptor,
    .write = write_descriptor,
    .seek = seek_descriptor,
    .close = close_descriptor,
    .stat = stat_descriptor,
    .truncate = truncate_descriptor,
    .lock = lock_descriptor,
    .configure = configure_descriptor,
    .descriptor = give_descriptor,
    .describe = describe_descriptor,
};

DescriptorStream *descriptor_stream_new(Vm *vm, int descriptor, const char *mode)
{
    DescriptorStream *self = SELF(stream_new(vm, &descriptor_methods, mode));
    struct stat status;
    self->descriptor = descriptor;
    self->is_blocking = true;
    self->is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (!self->is_regular && lseek(descriptor, 0, SEEK_CUR) < 0)
        self->stream.flags |= STREAM_UNSEEKABLE;
    return self;
}

static apr_status_t remove_file(void *path)
{
    unlink(path);
    return APR_SUCCESS;
}

static void remove_temporary_file(Vm *vm, void *path)
{
    cleanup_run(vm, path, remove_file);
    vm_free(vm, path, strlen(path) + 1);
}

/* Where open_basedir keeps the script out of the temporary directory, a name would be of no use to it. */
Stream *stream_open_temporary(Vm *vm)
{
    const char *directory = gateway_temporary_directory(vm);
    bool is_named = !gateway_is_confined(vm) || gateway_allows_quietly(vm, directory);
    Path path;
    int descriptor = is_named ? gateway_open_unique(vm, directory, "php", &path) : gateway_open_nameless(vm);
    if (descriptor < 0)
        return NULL;
    DescriptorStream *self = descriptor_stream_new(vm, descriptor, "r+b");
    self->stream.flags |= STREAM_FILLS_READS;
    self->stream.wrapper_label = file_wrapper.label;
    if (is_named) {
        self->data = memcpy(vm_allocate(vm, path.length + 1), path.text, path.length + 1);
        self->after_close = remove_temporary_file;
        cleanup_add(vm, self->data, remove_file);
        self->stream.uri = string_new(vm, path.text, path.length);
    }
    return &self->stream;
}
