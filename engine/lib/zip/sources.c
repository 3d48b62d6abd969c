/* sources.c: files as libzip reads and writes them, through the gateway.
 * Nothing here warns or ends the request, since libzip is on the stack. */
#include "lib/zip/archive.h"
#include "site/gateway.h"
#include <errno.h>
#include <unistd.h>

typedef struct Source {
    struct Source *next;
    Archive *archive;
    String *path;      /* owned */
    String *temporary; /* owned or NULL: the new archive's name, until it replaces the old */
    int input, output;
    bool is_archive;
    int64_t start, length, position;
    time_t modified;
    mode_t mode; /* 0 if the file does not exist */
    zip_error_t error;
} Source;

static int64_t fail(Source *source, int code)
{
    zip_error_set(&source->error, code, errno);
    return -1;
}

static void close_once(Source *source, int *descriptor)
{
    if (*descriptor >= 0 && !source->archive->is_abandoned)
        descriptor_close(source->archive->vm, *descriptor);
    *descriptor = -1;
}

static bool is_allowed(const Source *source)
{
    errno = EPERM;
    return gateway_allows_quietly(source->archive->vm, source->path->bytes);
}

static int64_t start_reading(Source *source)
{
    source->position = 0;
    if (!source->is_archive && is_allowed(source))
        source->input = gateway_open(source->archive->vm, source->path->bytes, O_RDONLY, 0);
    return source->input < 0 ? fail(source, ZIP_ER_OPEN) : 0;
}

static int64_t read_bytes(Source *source, void *bytes, uint64_t size)
{
    Archive *archive = source->archive;
    uint64_t left = source->length - source->position;

    if (atomic_load_explicit(&archive->vm->interrupts, memory_order_relaxed) & INTERRUPT_TIMEOUT)
        return fail(source, ZIP_ER_CANCELLED);
    ssize_t count = pread(source->input, bytes, size < left ? size : left, source->start + source->position);
    if (count < 0)
        return fail(source, ZIP_ER_READ);
    /* What libzip reads while it opens an archive, it keeps. */
    if (archive->is_opening) {
        if (!heap_charge(&archive->vm->heap, count))
            return fail(source, ZIP_ER_MEMORY);
        archive->charged += count;
    }
    source->position += count;
    return count;
}

static int64_t describe(Source *source, zip_stat_t *status)
{
    if (!source->mode) {
        errno = ENOENT;
        return fail(source, ZIP_ER_READ);
    }
    status->size = source->length;
    status->mtime = source->modified;
    status->valid |= ZIP_STAT_SIZE | ZIP_STAT_MTIME;
    return sizeof *status;
}

static int64_t describe_attributes(const Source *source, zip_file_attributes_t *attributes)
{
    attributes->valid |= ZIP_FILE_ATTRIBUTES_HOST_SYSTEM | ZIP_FILE_ATTRIBUTES_EXTERNAL_FILE_ATTRIBUTES;
    attributes->host_system = ZIP_OPSYS_UNIX;
    attributes->external_file_attributes = source->mode << 16;
    return sizeof *attributes;
}

static int64_t start_writing(Source *source)
{
    Vm *vm = source->archive->vm;
    const char *path = source->path->bytes;
    Path folder, temporary;

    snprintf(folder.text, sizeof folder.text, "%.*s", (int)(strrchr(path, '/') + 1 - path), path);
    if (is_allowed(source))
        source->output = gateway_open_unique(vm, folder.text, ".zip", &temporary);
    if (source->output < 0)
        return fail(source, ZIP_ER_TMPOPEN);
    source->temporary = string_from_text(vm, temporary.text);
    fchmod(source->output, source->mode ? source->mode & 0777 : 0666 & ~gateway_umask(vm));
    return 0;
}

static int64_t commit(Source *source)
{
    Vm *vm = source->archive->vm;
    if (!gateway_rename(vm, source->temporary->bytes, source->path->bytes))
        return fail(source, ZIP_ER_RENAME);
    string_release(vm, source->temporary);
    source->temporary = NULL;
    return 0;
}

static int64_t respond_as_writer(Source *source, void *data, uint64_t size, zip_source_cmd_t command)
{
    const zip_source_args_seek_t *move = data;
    int64_t answer;

    switch (command) {
    case ZIP_SOURCE_BEGIN_WRITE:
        return start_writing(source);
    case ZIP_SOURCE_WRITE:
        errno = ENOSPC; /* the reason for a short write */
        return write(source->output, data, size) == (ssize_t)size ? (int64_t)size : fail(source, ZIP_ER_WRITE);
    case ZIP_SOURCE_SEEK_WRITE:
        return lseek(source->output, move->offset, move->whence) < 0 ? fail(source, ZIP_ER_SEEK) : 0;
    case ZIP_SOURCE_TELL_WRITE:
        answer = lseek(source->output, 0, SEEK_CUR);
        return answer < 0 ? fail(source, ZIP_ER_TELL) : answer;
    case ZIP_SOURCE_COMMIT_WRITE:
        return commit(source);
    case ZIP_SOURCE_ROLLBACK_WRITE: /* left to sources_free() */
        return 0;
    case ZIP_SOURCE_REMOVE:
        if (source->mode && !(is_allowed(source) && gateway_unlink(source->archive->vm, source->path->bytes)))
            return fail(source, ZIP_ER_REMOVE);
        return 0;
    default:
        return fail(source, ZIP_ER_OPNOTSUPP);
    }
}

static zip_int64_t respond(void *state, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    Source *source = state;
    int64_t position;

    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return source->is_archive
                   ? ZIP_SOURCE_SUPPORTS_WRITABLE
                   : ZIP_SOURCE_SUPPORTS_SEEKABLE | ZIP_SOURCE_MAKE_COMMAND_BITMASK(ZIP_SOURCE_GET_FILE_ATTRIBUTES);
    case ZIP_SOURCE_OPEN:
        return start_reading(source);
    case ZIP_SOURCE_READ:
        return read_bytes(source, data, size);
    case ZIP_SOURCE_SEEK:
        position = zip_source_seek_compute_offset(source->position, source->length, data, size, &source->error);
        if (position < 0)
            return -1;
        source->position = position;
        return 0;
    case ZIP_SOURCE_TELL:
        return source->position;
    case ZIP_SOURCE_CLOSE:
        if (!source->is_archive)
            close_once(source, &source->input);
        return 0;
    case ZIP_SOURCE_STAT:
        return describe(source, data);
    case ZIP_SOURCE_GET_FILE_ATTRIBUTES:
        return describe_attributes(source, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&source->error, data, size);
    case ZIP_SOURCE_FREE:
        return 0;
    default:
        return respond_as_writer(source, data, size, command);
    }
}

static Source *source_new(Archive *archive, const char *path, const struct stat *status)
{
    Source *source = vm_allocate(archive->vm, sizeof(Source));
    *source = (Source){.next = archive->sources,
                       .archive = archive,
                       .path = string_from_text(archive->vm, path),
                       .input = -1,
                       .output = -1,
                       .length = status->st_size,
                       .modified = status->st_mtime,
                       .mode = status->st_mode};
    return archive->sources = source;
}

zip_source_t *source_of_archive(Archive *archive, int descriptor)
{
    struct stat status = {0};
    if (descriptor >= 0)
        fstat(descriptor, &status);
    Source *source = source_new(archive, archive->path->bytes, &status);
    source->is_archive = true;
    source->input = descriptor;
    return descriptor < 0 || S_ISREG(status.st_mode) ? zip_source_function_create(respond, source, NULL) : NULL;
}

zip_source_t *source_of_file(Archive *archive, const char *absolute_path, const struct stat *status, int64_t start,
                             int64_t length)
{
    if (!S_ISREG(status->st_mode) || start < 0 || start > status->st_size || length > status->st_size - start) {
        zip_error_set(zip_get_error(archive->library), ZIP_ER_INVAL, 0);
        return NULL;
    }
    Source *source = source_new(archive, absolute_path, status);
    source->start = start;
    source->length = length > 0 ? length : status->st_size - start;
    return zip_source_function(archive->library, respond, source);
}

void sources_free(Archive *archive)
{
    Vm *vm = archive->vm;
    while (archive->sources) {
        Source *source = archive->sources;
        archive->sources = source->next;
        close_once(source, &source->input);
        close_once(source, &source->output);
        if (source->temporary) {
            gateway_unlink(vm, source->temporary->bytes);
            string_release(vm, source->temporary);
        }
        string_release(vm, source->path);
        vm_free(vm, source, sizeof *source);
    }
}
