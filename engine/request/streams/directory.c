/* directory.c: streams of the names in a directory. */
#include "request/streams/directory.h"
#include "site/gateway.h"
#include <dirent.h>
#include <unistd.h>

typedef struct DirectoryStream {
    Stream stream;
    int descriptor;
    size_t offset, length;
    _Alignas(struct dirent64) char entries[STREAM_CHUNK_SIZE];
} DirectoryStream;

#define SELF(stream) ((DirectoryStream *)(stream))

static String *read_entry(Vm *vm, Stream *stream)
{
    DirectoryStream *self = SELF(stream);
    if (self->offset == self->length) {
        vm_check_time(vm);
        ssize_t length = getdents64(self->descriptor, self->entries, sizeof self->entries);
        stream->at_end = length <= 0;
        if (stream->at_end)
            return NULL;
        self->offset = 0;
        self->length = length;
    }
    const struct dirent64 *entry = (const struct dirent64 *)(self->entries + self->offset);
    self->offset += entry->d_reclen;
    return string_from_text(vm, entry->d_name);
}

static bool rewind_directory(UNUSED Vm *vm, Stream *stream, UNUSED int64_t offset, UNUSED int whence)
{
    DirectoryStream *self = SELF(stream);
    self->offset = self->length = 0;
    return lseek(self->descriptor, 0, SEEK_SET) == 0;
}

static void close_directory(Vm *vm, Stream *stream)
{
    descriptor_close(vm, SELF(stream)->descriptor);
}

static const StreamMethods directory_methods = {.name = "dir",
                                                .size = sizeof(DirectoryStream),
                                                .seek = rewind_directory,
                                                .close = close_directory,
                                                .read_entry = read_entry};

Stream *directory_open(Vm *vm, Errand *errand)
{
    int descriptor = gateway_open(vm, errand->path, O_RDONLY | O_DIRECTORY, 0);
    if (descriptor < 0)
        return NULL;
    Stream *stream = stream_new(vm, &directory_methods, "r");
    SELF(stream)->descriptor = descriptor;
    return stream;
}
