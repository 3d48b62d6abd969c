/* reading.c: an entry's contents as a string, a stream or a file. The size that an archive claims is never trusted. */
#include "lib/zip/archive.h"
#include "request/streams/descriptor.h"
#include "request/streams/wrapper.h"
#include "site/gateway.h"
#include <errno.h>

enum {
    PIECE_SIZE = 32 * 1024,
    STREAM_MEMORY = 2 * 1024 * 1024, /* beyond it, an entry's stream is kept in a temporary file */
};

static bool start_entry(Archive *archive, uint64_t index, zip_flags_t flags)
{
    archive->reading = zip_fopen_index(archive->library, index, flags);
    archive->is_busy = archive->reading != NULL;
    return archive->is_busy;
}

static int64_t read_piece(Vm *vm, Archive *archive, char *bytes, uint64_t size)
{
    int64_t count = zip_fread(archive->reading, bytes, size);
    vm_check_time(vm);
    return count;
}

static void finish_entry(Archive *archive)
{
    const zip_error_t *error = zip_file_get_error(archive->reading);
    if (zip_error_code_zip(error) != ZIP_ER_OK)
        zip_error_set(zip_get_error(archive->library), zip_error_code_zip(error), zip_error_code_system(error));
    zip_fclose(archive->reading);
    archive->reading = NULL;
    archive->is_busy = false;
}

String *archive_read(Vm *vm, Archive *archive, uint64_t index, uint64_t limit, zip_flags_t flags)
{
    Buffer contents = buffer_new(vm);
    int64_t count = 1;

    if (!start_entry(archive, index, flags))
        return NULL;
    while (count > 0 && contents.length < limit) {
        uint64_t size = limit - contents.length < PIECE_SIZE ? limit - contents.length : PIECE_SIZE;
        count = read_piece(vm, archive, buffer_reserve(&contents, size), size);
        contents.length += count > 0 ? count : 0;
    }
    finish_entry(archive);
    if (count >= 0)
        return buffer_finish(&contents);
    buffer_free(&contents);
    return NULL;
}

/* Copies the entry that was started. */
static bool copy_entry(Vm *vm, Archive *archive, Stream *stream)
{
    char *piece = vm_allocate(vm, PIECE_SIZE);
    int64_t count;
    do
        count = read_piece(vm, archive, piece, PIECE_SIZE);
    while (count > 0 && stream_write(vm, stream, piece, count) == count);
    vm_free(vm, piece, PIECE_SIZE);
    return count == 0;
}

/* The stream is a copy, so it outlives any change to the archive. */
Stream *archive_open_entry(Vm *vm, Archive *archive, uint64_t index, zip_flags_t flags)
{
    if (!start_entry(archive, index, flags))
        return NULL;
    Stream *stream = memory_stream_new(vm, "w+b", STREAM_MEMORY);
    bool is_copied = copy_entry(vm, archive, stream) && stream_seek(vm, stream, 0, SEEK_SET);
    finish_entry(archive);
    if (is_copied)
        return stream;
    stream_close(vm, stream);
    return NULL;
}

/* zip://archive#entry */

static void apply_password(Archive *archive, const StreamContext *context)
{
    const Value *password = context_option(context, "zip", "password");
    if (password && value_is_string(password))
        zip_set_default_password(archive->library, password->string->bytes);
}

static Stream *open_url(Vm *vm, Errand *errand)
{
    const char *path = errand->path + strlen("zip://"), *name = strchr(path, '#');
    Stream *stream = NULL;

    if (!name || errand->mode[0] != 'r' || strchr(errand->mode, '+'))
        return NULL;
    String *file = string_new(vm, path, name - path);
    Archive *archive = heap_allocate_zeroed(&vm->heap, sizeof(Archive));
    if (archive_open(vm, archive, file->bytes, ZIP_RDONLY) == ZIP_ER_OK) {
        int64_t index = zip_name_locate(archive->library, name + 1, 0);
        apply_password(archive, errand->context);
        stream = index < 0 ? NULL : archive_open_entry(vm, archive, index, 0);
        archive_discard(vm, archive);
    }
    vm_free(vm, archive, sizeof(Archive));
    string_release(vm, file);
    return stream;
}

STREAM_WRAPPER(zip, .scheme = "zip", .label = "zip wrapper", .open = open_url);

/* Extraction */

/* Appends the entry's name to the folder's path. A ".." goes no higher than that folder. */
static bool append_confined(Path *path, const char *name)
{
    size_t root = path->length;
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (length == 2 && memcmp(name, "..", 2) == 0) {
            while (path->length > root && path->text[--path->length] != '/')
                continue;
        } else if (length > 1 || (length == 1 && *name != '.')) {
            if (path->length + length + 2 > sizeof path->text)
                return false;
            path->text[path->length++] = '/';
            memcpy(path->text + path->length, name, length);
            path->length += length;
        }
    }
    path->text[path->length] = '\0';
    return true;
}

/* Makes a folder unless there is one. A link to one will not do, since it could lead anywhere. */
static bool ensure_folder(Vm *vm, const char *path)
{
    struct stat status;
    if (!gateway_stat(vm, path, AT_SYMLINK_NOFOLLOW, &status))
        return errno == ENOENT && gateway_make_directory(vm, path, 0777);
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

/* Makes the folders that lead from the first `root` bytes of the path to its last name. */
static bool ensure_parents(Vm *vm, Path *path, size_t root)
{
    for (size_t at = root + 1; at < path->length; at++) {
        if (path->text[at] != '/')
            continue;
        path->text[at] = '\0';
        bool is_there = ensure_folder(vm, path->text);
        path->text[at] = '/';
        if (!is_there)
            return false;
    }
    return true;
}

static bool report_failure(Vm *vm, const Path *path)
{
    if (!gateway_was_refused(vm))
        builtin_error_about(vm, E_WARNING, path->text, "Failed to open stream: %s", strerror(errno));
    return false;
}

/* Writes the entry that was started. One that is a symbolic link becomes a file that holds the target's name. */
static bool write_entry(Vm *vm, Archive *archive, const zip_stat_t *entry, const Path *folder)
{
    Path path = *folder;
    bool is_folder = *entry->name && entry->name[strlen(entry->name) - 1] == '/';

    if (!append_confined(&path, entry->name))
        return false;
    if (!ensure_parents(vm, &path, folder->length))
        return report_failure(vm, &path);
    if (is_folder)
        return ensure_folder(vm, path.text) || report_failure(vm, &path);
    int descriptor = gateway_open(vm, path.text, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        return report_failure(vm, &path);
    Stream *file = &descriptor_stream_new(vm, descriptor, "wb")->stream;
    bool is_copied = copy_entry(vm, archive, file);
    stream_close(vm, file);
    return is_copied && (gateway_change_times(
                             vm, path.text, (struct timespec[]){{.tv_sec = entry->mtime}, {.tv_sec = entry->mtime}}) ||
                         !gateway_was_refused(vm));
}

static bool extract(Vm *vm, Archive *archive, int64_t index, const Path *folder)
{
    zip_stat_t entry;
    if (index < 0 || zip_stat_index(archive->library, index, 0, &entry) != 0 || !start_entry(archive, index, 0))
        return false;
    bool is_written = write_entry(vm, archive, &entry, folder);
    finish_entry(archive);
    return is_written && !vm->exception;
}

static bool extract_named(Vm *vm, Archive *archive, const Value *name, const Path *folder)
{
    return !value_is_string(name) ||
           extract(vm, archive, zip_name_locate(archive->library, name->string->bytes, 0), folder);
}

static bool extract_chosen(Vm *vm, Archive *archive, const Value *names, const Path *folder)
{
    if (value_is_string(names))
        return extract_named(vm, archive, names, folder);
    if (value_is_array(names)) {
        ARRAY_FOREACH (names->array, entry) {
            if (!extract_named(vm, archive, value_target(entry.value), folder))
                return false;
        }
        return names->array->count > 0;
    }
    for (int64_t index = 0; index < zip_get_num_entries(archive->library, 0); index++)
        if (!extract(vm, archive, index, folder))
            return false;
    return true;
}

/* Makes the folder if need be, and finds its real path. */
static bool prepare_folder(Vm *vm, const char *written, Path *folder)
{
    const char *path = stream_plain_path(vm, written);
    if (!path || !*path || !gateway_allows(vm, path))
        return false;
    if (!gateway_access(vm, path, F_OK) &&
        !file_wrapper.make_directory(vm, &(Errand){.wrapper = &file_wrapper, .path = path}, 0777, true))
        return false;
    return gateway_real_path(vm, path, folder, NULL);
}

METHOD(ZipArchive, extractTo, "#[Tentative] public", "string $pathto, array|string|null $files = null: bool")
{
    Path folder;
    if (!archive_of(vm, self) || !argument_has_no_nul(vm, 1))
        return false;
    if (!prepare_folder(vm, args[0].string->bytes, &folder))
        return give(result, value_bool(false));
    Archive *archive = archive_of(vm, self);
    *result = value_bool(archive && extract_chosen(vm, archive, &args[1], &folder));
    stat_cache_forget(vm);
    return !vm->exception;
}
