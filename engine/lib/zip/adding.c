/* adding.c: the methods of ZipArchive that add entries. Their contents are read when the archive is saved. */
#include "lib/pcre/regex.h"
#include "lib/zip/archive.h"
#include "request/streams/directory.h"
#include "site/gateway.h"
#include <errno.h>

/* libzip 1.7 drops its record of an entry's changes once they cancel out, and then cannot describe the new contents.
 * Deleting an extra field, even one that is not there, makes it keep the record. */
static bool note_new_contents(Archive *archive, uint64_t index)
{
    const uint16_t unassigned_field = 0xfffe;

    archive_note_change(archive, index);
    if (zip_file_extra_field_delete_by_id(archive->library, index, unassigned_field, 0, ZIP_FL_CENTRAL) == 0)
        return true;
    zip_unchange(archive->library, index);
    return false;
}

static bool note_added(Archive *archive, int64_t index)
{
    archive->last_added = index;
    if (index < 0 || !note_new_contents(archive, index))
        return false;
    zip_error_clear(archive->library);
    return true;
}

/* Takes `source`, which may be NULL. */
static bool add(Archive *archive, const char *name, zip_source_t *source, zip_flags_t flags)
{
    if (!source)
        return false;
    int64_t index = zip_file_add(archive->library, name, source, flags);
    if (index < 0)
        zip_source_free(source);
    return note_added(archive, index);
}

METHOD(ZipArchive, addEmptyDir, "#[Tentative] public", "string $dirname, int $flags = 0: bool")
{
    Archive *archive = archive_of(vm, self);
    const char *name = args[0].string->bytes;
    if (!archive)
        return false;
    archive_charge(vm, archive, ENTRY_MEMORY + strlen(name));
    return give(result, value_bool(*name && note_added(archive, zip_dir_add(archive->library, name, args[1].integer))));
}

METHOD(ZipArchive, addFromString, "#[Tentative] public",
       "string $name, string $content, int $flags = ZipArchive::FL_OVERWRITE: bool")
{
    Archive *archive = archive_of(vm, self);
    const String *content = args[1].string;
    if (!archive)
        return false;
    archive_charge(vm, archive, ENTRY_MEMORY + args[0].string->length);
    array_push(vm, archive->contents, value_retain(&args[1]));
    zip_source_t *source = zip_source_buffer(archive->library, content->bytes, content->length, false);
    return give(result, value_bool(add(archive, args[0].string->bytes, source, args[2].integer)));
}

/* Returns NULL on failure. Otherwise the archive is open, and the memory for an entry of this name is counted. */
static zip_source_t *find_file(Vm *vm, Object *self, const char *path, const char *name, int64_t start, int64_t length)
{
    Path absolute;
    struct stat status;

    if (!gateway_absolute_path(vm, path, &absolute) || !gateway_stat(vm, absolute.text, 0, &status)) {
        if (!gateway_was_refused(vm))
            builtin_warning(vm, "%s", strerror(errno));
        return NULL;
    }
    Archive *archive = archive_of(vm, self);
    if (!archive)
        return NULL;
    archive_charge(vm, archive, ENTRY_MEMORY + strlen(name));
    return source_of_file(archive, absolute.text, &status, start, length);
}

static bool first_argument_is_path(Vm *vm, const Value *args)
{
    return args[0].string->length ? argument_has_no_nul(vm, 1) : throw_argument_value(vm, 1, "must not be empty");
}

METHOD(ZipArchive, addFile, "#[Tentative] public",
       "string $filepath, string $entryname = \"\", int $start = 0, int $length = ZipArchive::LENGTH_TO_END, "
       "int $flags = ZipArchive::FL_OVERWRITE: bool")
{
    if (!first_argument_is_path(vm, args))
        return false;
    const char *name = args[args[1].string->length ? 1 : 0].string->bytes;
    zip_source_t *source = find_file(vm, self, args[0].string->bytes, name, args[2].integer, args[3].integer);
    return give(result, value_bool(add(NATIVE(Archive, self), name, source, args[4].integer)));
}

METHOD(ZipArchive, replaceFile, "#[Tentative] public",
       "string $filepath, int $index, int $start = 0, int $length = ZipArchive::LENGTH_TO_END, int $flags = 0: bool")
{
    if (!first_argument_is_path(vm, args))
        return false;
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    zip_source_t *source = find_file(vm, self, args[0].string->bytes, "", args[2].integer, args[3].integer);
    bool is_replaced =
        source && zip_file_replace(NATIVE(Archive, self)->library, args[1].integer, source, args[4].integer) == 0;
    if (!is_replaced)
        zip_source_free(source);
    return give(result, value_bool(is_replaced && note_new_contents(NATIVE(Archive, self), args[1].integer)));
}

/* Many files at once */

static const char *text_option(const Array *options, const char *name)
{
    const Value *option = array_find_text(options, name);
    return option && value_is_string(option) ? option->string->bytes : NULL;
}

static int64_t number_option(const Array *options, const char *name, int64_t usual)
{
    const Value *option = array_find_text(options, name);
    return option && value_is_int(option) ? option->integer : usual;
}

/* Returns the owned name of the file's entry. */
static String *name_for(Vm *vm, const char *path, const Array *options)
{
    const Value *removes_all = array_find_text(options, "remove_all_path");
    const char *removed = text_option(options, "remove_path"), *added = text_option(options, "add_path");

    if (removes_all && value_to_bool(vm, removes_all))
        path = basename(path);
    else if (removed && strlen(path) > strlen(removed) && strncmp(path, removed, strlen(removed)) == 0)
        path += strlen(removed) + (path[strlen(removed)] == '/');
    return string_format(vm, "%s%s", added ? added : "", path);
}

static bool add_with_options(Vm *vm, Object *self, const char *path, const Array *options)
{
    Archive *archive = NATIVE(Archive, self);
    String *name = name_for(vm, path, options);
    zip_source_t *source = find_file(vm, self, path, name->bytes, 0, 0);
    bool is_added = add(archive, name->bytes, source, number_option(options, "flags", ZIP_FL_OVERWRITE));
    string_release(vm, name);

    int64_t compression = number_option(options, "comp_method", -1),
            encryption = number_option(options, "enc_method", -1);
    if (is_added && compression >= 0)
        is_added = !zip_set_file_compression(archive->library, archive->last_added, (int32_t)compression,
                                             number_option(options, "comp_flags", 0));
    if (is_added && encryption >= 0)
        is_added =
            !archive_set_encryption(archive, archive->last_added, encryption, text_option(options, "enc_password"));
    return is_added;
}

/* Takes `paths`, which may be NULL. */
static bool add_all(Vm *vm, Object *self, Array *paths, const Array *options, Value *result)
{
    *result = value_bool(false);
    if (!paths)
        return true;
    ARRAY_FOREACH (paths, entry) {
        if (!add_with_options(vm, self, entry.value->string->bytes, options)) {
            array_release(vm, paths);
            return true;
        }
    }
    return give(result, value_array(paths));
}

METHOD(ZipArchive, addGlob, "#[Tentative] public", "string $pattern, int $flags = 0, array $options = []: array|false")
{
    return first_argument_is_path(vm, args) &&
           add_all(vm, self, paths_match(vm, args[0].string->bytes, args[1].integer), args[2].array, result);
}

/* Returns the owned, sorted paths of the folder's files whose names match, or NULL. */
static Array *find_matching(Vm *vm, const String *pattern, const char *folder)
{
    Stream *listing = stream_open_directory(vm, folder, STREAM_REPORT_ERRORS, NULL);
    if (!listing)
        return NULL;
    Array *paths = array_new(vm, 0);
    for (String *name; paths && (name = listing->methods->read_entry(vm, listing)); string_release(vm, name)) {
        const Regex *regex = regex_find(vm, pattern);
        Search search = search_start(regex, name, 0);
        struct stat status;
        if (!regex) {
            array_release(vm, paths);
            paths = NULL;
        } else if (search_next(vm, &search)) {
            String *path = string_format(vm, "%s/%s", folder, name->bytes);
            if (gateway_stat(vm, path->bytes, 0, &status) && !S_ISDIR(status.st_mode))
                array_push(vm, paths, value_string(string_retain(path)));
            string_release(vm, path);
        }
    }
    stream_close(vm, listing);
    if (paths)
        paths_sort(paths, 0, false);
    return paths;
}

METHOD(ZipArchive, addPattern, "#[Tentative] public",
       "string $pattern, string $path = \".\", array $options = []: array|false")
{
    if (!first_argument_is_path(vm, args) || !argument_has_no_nul(vm, 2))
        return false;
    const char *folder = stream_plain_path(vm, args[1].string->bytes);
    return add_all(vm, self, folder ? find_matching(vm, args[0].string, folder) : NULL, args[2].array, result);
}
