/* files.c: see files.h. */
#include "lib/tools/files.h"
#include "lib/tools/answer.h"
#include "request/streams/descriptor.h"
#include "site/gateway.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <syslog.h>
#include <unistd.h>

enum {
    MOST_FILES_BY_VISITORS = 2000,
    LISTING_BLOCK_SIZE = 8192
};

Lines lines_open(Vm *vm, int descriptor)
{
    return (Lines){.stream = descriptor < 0 ? NULL : &descriptor_stream_new(vm, descriptor, "r")->stream,
                   .text = buffer_new(vm)};
}

char *lines_next(Vm *vm, Lines *lines)
{
    vm_check_time(vm);
    if (lines->line)
        string_release(vm, lines->line);
    lines->line = lines->stream ? stream_read_line(vm, lines->stream, SIZE_MAX) : NULL;
    if (!lines->line)
        return NULL;

    const char *start = lines->line->bytes, *end = start + lines->line->length;
    if (!lines->number++ && strncmp(start, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        start += strlen(BYTE_ORDER_MARK);
    while (end > start && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    lines->text.length = 0;
    buffer_append(&lines->text, start, (size_t)(end - start));
    return (char *)buffer_text(&lines->text);
}

void lines_close(Vm *vm, Lines *lines)
{
    if (lines->line)
        string_release(vm, lines->line);
    if (lines->stream)
        stream_close(vm, lines->stream);
    buffer_free(&lines->text);
}

/* What does not fit is taken back, so that a full disk leaves no half record. */
static bool write_at_end(int descriptor, const Buffer *text)
{
    off_t size = lseek(descriptor, 0, SEEK_END);
    char last = '\n';

    if (size < 0 || (size > 0 && pread(descriptor, &last, 1, size - 1) != 1))
        return false;
    errno = ENOSPC;
    if ((last == '\n' || write(descriptor, "\n", 1) == 1) &&
        write(descriptor, text->bytes, text->length) == (ssize_t)text->length)
        return true;
    int error = errno;
    if (ftruncate(descriptor, size) == 0)
        errno = error;
    return false;
}

bool lines_append(Vm *vm, int descriptor, const Buffer *text)
{
    bool is_written = descriptor >= 0 && operator_file_lock(vm, descriptor, F_WRLCK) && write_at_end(descriptor, text);

    descriptor_close(vm, descriptor);
    return is_written;
}

int log_file_open(Vm *vm, const char *name, const char *extension, int flags)
{
    return operator_file_open(vm, OPERATOR_LOG_FOLDER, vm_format(vm, "%s%s", name, extension), flags);
}

int log_folder_open(Vm *vm)
{
    return operator_file_open(vm, OPERATOR_LOG_FOLDER, ".", O_RDONLY | O_DIRECTORY);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const Value *)left)->string->bytes, ((const Value *)right)->string->bytes);
}

/* Not readdir(), whose handle a fatal error would leak. */
Array *folder_list(Vm *vm, int descriptor, const char *extension)
{
    _Alignas(struct dirent64) char block[LISTING_BLOCK_SIZE];
    Array *names = array_new(vm, 1);

    for (ssize_t size; descriptor >= 0 && (size = getdents64(descriptor, block, sizeof block)) > 0;) {
        for (const char *at = block; at < block + size; at += ((const struct dirent64 *)at)->d_reclen) {
            const char *name = at + offsetof(struct dirent64, d_name);
            size_t length = strlen(name) - strlen(extension);
            if (*name != '.' && strlen(name) > strlen(extension) && strcmp(name + length, extension) == 0)
                array_push(vm, names, value_bytes(vm, name, length));
        }
        vm_check_time(vm);
    }
    descriptor_close(vm, descriptor);
    qsort(names->values, names->count, sizeof(Value), compare_names);
    return names;
}

bool folder_has_room(Vm *vm, int descriptor, const char *extension)
{
    Array *names = folder_list(vm, descriptor, extension);
    bool has_room = names->count < MOST_FILES_BY_VISITORS;

    array_release(vm, names);
    if (!has_room)
        tools_log(vm, LOG_WARNING, "a query starts no new file in a folder that has %d of its kind",
                  MOST_FILES_BY_VISITORS);
    return has_room;
}
