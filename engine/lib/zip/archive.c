/* archive.c: opening, saving and closing an archive. */
#include "lib/zip/archive.h"
#include "request/streams/wrapper.h"
#include "site/gateway.h"
#include "value/cleanups.h"
#include <endian.h>
#include <errno.h>
#include <unistd.h>

enum {
    LONGEST_TAIL = 66000, /* the closing records, with the longest comment */
    LOCATOR_SIZE = 20,    /* of the record that says where the Zip64 one is */
    LOCATOR_OFFSET_AT = 8,
    ZIP64_END_SIZE = 56,
    ZIP64_COUNT_AT = 32,
};

static uint64_t number_at(const char *bytes)
{
    uint64_t number;
    memcpy(&number, bytes, sizeof number);
    return le64toh(number);
}

/* libzip makes room for as many entries as a Zip64 record claims before it reads any, so look at the claim first. */
static bool claimed_entries_fit(Vm *vm, int descriptor)
{
    char *tail = vm_allocate(vm, LONGEST_TAIL), record[ZIP64_END_SIZE];
    off_t size = lseek(descriptor, 0, SEEK_END);
    ssize_t length = pread(descriptor, tail, LONGEST_TAIL, size > LONGEST_TAIL ? size - LONGEST_TAIL : 0);
    bool fits = true;

    for (ssize_t at = 0; fits && at + LOCATOR_SIZE <= length; at++) {
        if (memcmp(tail + at, "PK\6\7", 4) == 0 &&
            pread(descriptor, record, sizeof record, (off_t)number_at(tail + at + LOCATOR_OFFSET_AT)) ==
                sizeof record &&
            memcmp(record, "PK\6\6", 4) == 0)
            fits = number_at(record + ZIP64_COUNT_AT) <= vm->heap.limit / ENTRY_MEMORY;
    }
    vm_free(vm, tail, LONGEST_TAIL);
    return fits;
}

static apr_status_t abandon(void *data)
{
    Archive *archive = data;
    archive->is_abandoned = true;
    if (archive->reading)
        zip_fclose(archive->reading);
    zip_discard(archive->library);
    return APR_SUCCESS;
}

/* Frees all but the library's own part. */
static void release(Vm *vm, Archive *archive)
{
    cleanup_remove(vm, archive, abandon);
    archive->library = NULL;
    archive->is_busy = true;
    sources_free(archive);
    archive->is_busy = false;
    array_release(vm, archive->contents);
    string_release(vm, archive->changes);
    string_release(vm, archive->path);
    heap_refund(&vm->heap, archive->charged);
    archive->charged = 0;
}

static int open_library(Vm *vm, Archive *archive, int descriptor, int flags)
{
    zip_error_t error = {0};
    bool fits = descriptor < 0 || claimed_entries_fit(vm, descriptor);
    zip_source_t *source = source_of_archive(archive, descriptor);
    if (!source)
        return ZIP_ER_OPNOTSUPP;
    archive->is_opening = true;
    archive->library = fits ? zip_open_from_source(source, flags, &error) : NULL;
    archive->is_opening = false;
    if (!archive->library) {
        zip_source_free(source);
        return fits ? zip_error_code_zip(&error) : ZIP_ER_MEMORY;
    }
    size_t size = zip_get_num_entries(archive->library, 0) * ENTRY_MEMORY;
    if (!heap_charge(&vm->heap, size)) {
        zip_discard(archive->library);
        return ZIP_ER_MEMORY;
    }
    archive->charged += size;
    cleanup_add(vm, archive, abandon);
    archive->changes = string_allocate(vm, size / ENTRY_MEMORY);
    memset(archive->changes->bytes, false, archive->changes->length);
    return ZIP_ER_OK;
}

int archive_open(Vm *vm, Archive *archive, const char *path, int flags)
{
    Path absolute;
    struct stat status;

    archive->is_busy = true;
    bool has_name = gateway_absolute_path(vm, path, &absolute);
    int descriptor = has_name ? gateway_open(vm, absolute.text, O_RDONLY, 0) : -1;
    archive->is_busy = false;
    if (!has_name || (descriptor < 0 && errno != ENOENT))
        return ZIP_ER_OPEN;
    /* An empty file, as from tempnam(), is no archive, but PHP still lets a script fill it. */
    bool is_blank = descriptor >= 0 && !(flags & (ZIP_TRUNCATE | ZIP_RDONLY)) && fstat(descriptor, &status) == 0 &&
                    S_ISREG(status.st_mode) && status.st_size == 0;
    archive->vm = vm;
    archive->path = string_from_text(vm, absolute.text);
    archive->contents = array_new(vm, 0);
    archive->changes = string_empty();
    int code = open_library(vm, archive, descriptor, is_blank ? flags | ZIP_TRUNCATE : flags);
    if (code != ZIP_ER_OK)
        release(vm, archive);
    vm_check_time(vm);
    if (is_blank)
        builtin_error(vm, E_DEPRECATED, "Using empty file as ZipArchive is deprecated");
    return code;
}

void archive_discard(Vm *vm, Archive *archive)
{
    zip_discard(archive->library);
    release(vm, archive);
}

bool archive_close(Vm *vm, Archive *archive, const char *excuse)
{
    char reason[256];

    archive->is_busy = true;
    bool is_saved = zip_close(archive->library) == 0;
    archive->status = archive->system_status = 0;
    if (!is_saved) {
        archive->status = zip_error_code_zip(zip_get_error(archive->library));
        archive->system_status = zip_error_code_system(zip_get_error(archive->library));
        snprintf(reason, sizeof reason, "%s", zip_strerror(archive->library));
        zip_discard(archive->library);
    }
    release(vm, archive);
    stat_cache_forget(vm);
    vm_check_time(vm);
    if (!is_saved)
        builtin_warning(vm, "%s%s", excuse, reason);
    return is_saved;
}

void archive_charge(Vm *vm, Archive *archive, size_t size)
{
    heap_charge_or_fail(&vm->heap, size);
    archive->charged += size;
}

void archive_note_change(Archive *archive, uint64_t index)
{
    if (index < archive->changes->length)
        archive->changes->bytes[index] = true;
}

bool archive_may_set_comment(const Archive *archive, uint64_t index)
{
    uint32_t length = 0;

    if (index < archive->changes->length && !archive->changes->bytes[index])
        return true;
    const char *comment = zip_file_get_comment(archive->library, index, &length, ZIP_FL_ENC_RAW);
    return !length || comment != zip_file_get_comment(archive->library, index, NULL, ZIP_FL_ENC_RAW | ZIP_FL_UNCHANGED);
}

int archive_set_encryption(Archive *archive, uint64_t index, uint16_t method, const char *password)
{
    return zip_file_set_encryption(archive->library, index, method, NULL)
               ?: zip_file_set_encryption(archive->library, index, method, password);
}

Archive *archive_of(Vm *vm, Object *self)
{
    Archive *archive = NATIVE(Archive, self);
    if (archive->library && !archive->is_busy)
        return archive;
    throw_value_error(vm, "Invalid or uninitialized Zip object");
    return NULL;
}
