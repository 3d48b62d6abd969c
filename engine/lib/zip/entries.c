/* entries.c: the methods of ZipArchive that concern one entry. Most come in two forms, by name and by index. */
#include "lib/zip/archive.h"

typedef struct Entry {
    Archive *archive;
    zip_t *library;
    uint64_t index;
    zip_flags_t flags;
} Entry;

/* `args` are those after the name or index. */
typedef bool EntryMethod(Vm *vm, Entry entry, Value *args, Value *result);

enum {
    NO_FLAGS = 0
};

/* `flags_at` is the position of `$flags` among the arguments, or NO_FLAGS. */
static bool call_on_entry(Vm *vm, Object *self, Value *args, uint32_t flags_at, EntryMethod *method, Value *result)
{
    Archive *archive = archive_of(vm, self);
    zip_flags_t flags = flags_at == NO_FLAGS ? 0 : args[flags_at].integer;
    int64_t index = args[0].integer;

    if (!archive)
        return false;
    if (value_is_string(&args[0])) {
        if (!argument_has_no_nul(vm, 1))
            return false;
        if (args[0].string->length == 0)
            return throw_argument_value(vm, 1, "must not be empty");
        index = zip_name_locate(archive->library, args[0].string->bytes, flags);
    }
    *result = value_bool(false);
    return index < 0 || method(vm, (Entry){archive, archive->library, index, flags}, args + 1, result);
}

#define ENTRY_FORM(name, body, flags_at, signature) \
    METHOD(ZipArchive, name, "#[Tentative] public", signature) \
    { \
        return call_on_entry(vm, self, args, flags_at, body, result); \
    }

/* ENTRY_METHODS(delete, NO_FLAGS, ": bool") { ... } makes deleteName() and deleteIndex(). */
#define ENTRY_METHODS(stem, flags_at, rest) \
    static EntryMethod entry_##stem; \
    ENTRY_FORM(stem##Name, entry_##stem, flags_at, "string $name" rest) \
    ENTRY_FORM(stem##Index, entry_##stem, flags_at, "int $index" rest) \
    static bool entry_##stem(UNUSED Vm *vm, Entry entry, UNUSED Value *args, Value *result)

static bool give_success(Value *result, int code)
{
    return give(result, value_bool(code == 0));
}

static bool give_change(Entry entry, Value *result, int code)
{
    archive_note_change(entry.archive, entry.index);
    return give_success(result, code);
}

METHOD(ZipArchive, locateName, "#[Tentative] public", "string $name, int $flags = 0: int|false")
{
    Archive *archive = archive_of(vm, self);
    if (!archive || !argument_has_no_nul(vm, 1))
        return false;
    int64_t index =
        args[0].string->length ? zip_name_locate(archive->library, args[0].string->bytes, args[1].integer) : -1;
    return give(result, index < 0 ? value_bool(false) : value_int(index));
}

static bool give_name(Vm *vm, Entry entry, UNUSED Value *args, Value *result)
{
    const char *name = zip_get_name(entry.library, entry.index, entry.flags);
    return !name || give(result, value_text(vm, name));
}

ENTRY_FORM(getNameIndex, give_name, 1, "int $index, int $flags = 0: string|false")

ENTRY_METHODS(stat, 1, ", int $flags = 0: array|false")
{
    zip_stat_t status;
    if (zip_stat_index(entry.library, entry.index, entry.flags, &status) != 0)
        return true;
    Array *facts = array_new_hash(vm, 8);
    array_set_text(vm, &facts, "name", value_text(vm, status.name));
    array_set_text(vm, &facts, "index", value_int((int64_t)status.index));
    array_set_text(vm, &facts, "crc", value_int(status.crc));
    array_set_text(vm, &facts, "size", value_int((int64_t)status.size));
    array_set_text(vm, &facts, "mtime", value_int(status.mtime));
    array_set_text(vm, &facts, "comp_size", value_int((int64_t)status.comp_size));
    array_set_text(vm, &facts, "comp_method", value_int(status.comp_method));
    array_set_text(vm, &facts, "encryption_method", value_int(status.encryption_method));
    return give(result, value_array(facts));
}

ENTRY_METHODS(getFrom, 2, ", int $len = 0, int $flags = 0: string|false")
{
    uint64_t limit = args[0].integer > 0 ? (uint64_t)args[0].integer : UINT64_MAX;
    String *contents = archive_read(vm, entry.archive, entry.index, limit, entry.flags);
    return !contents || give(result, value_string(contents));
}

ENTRY_METHODS(getStream, 1, ", int $flags = 0")
{
    Stream *stream = archive_open_entry(vm, entry.archive, entry.index, entry.flags);
    return !stream || give(result, stream_value(stream));
}

ENTRY_FORM(getStream, entry_getStream, NO_FLAGS, "string $name")

ENTRY_METHODS(delete, NO_FLAGS, ": bool")
{
    return give_success(result, zip_delete(entry.library, entry.index));
}

ENTRY_METHODS(unchange, NO_FLAGS, ": bool")
{
    return give_success(result, zip_unchange(entry.library, entry.index));
}

ENTRY_METHODS(rename, NO_FLAGS, ", string $new_name: bool")
{
    if (args[0].string->length == 0)
        return throw_argument_value(vm, 2, "must not be empty");
    archive_charge(vm, entry.archive, args[0].string->length);
    return give_change(entry, result, zip_file_rename(entry.library, entry.index, args[0].string->bytes, 0));
}

ENTRY_METHODS(getComment, 1, ", int $flags = 0: string|false")
{
    uint32_t length = 0;
    const char *comment = zip_file_get_comment(entry.library, entry.index, &length, entry.flags);
    return !comment || give(result, value_bytes(vm, comment, length));
}

ENTRY_METHODS(setComment, NO_FLAGS, ", string $comment: bool")
{
    const String *comment = args[0].string;
    if (comment->length > UINT16_MAX)
        return throw_argument_value(vm, 2, "must be less than %d bytes", UINT16_MAX);
    if (!archive_may_set_comment(entry.archive, entry.index)) {
        zip_error_set(zip_get_error(entry.library), ZIP_ER_CHANGED, 0);
        return true;
    }
    archive_charge(vm, entry.archive, comment->length);
    return give_success(result, zip_file_set_comment(entry.library, entry.index, comment->bytes, comment->length, 0));
}

ENTRY_METHODS(setMtime, 2, ", int $timestamp, int $flags = 0: bool")
{
    /* libzip does not expect localtime_r() to fail, as it does for a year past INT_MAX. */
    if (args[0].integer < INT32_MIN || args[0].integer > (int64_t)UINT32_MAX * 2)
        return true;
    return give_change(entry, result, zip_file_set_mtime(entry.library, entry.index, args[0].integer, entry.flags));
}

ENTRY_METHODS(getExternalAttributes, 3, ", &$opsys, &$attr, int $flags = 0: bool")
{
    uint8_t system;
    uint32_t attributes;
    if (zip_file_get_external_attributes(entry.library, entry.index, entry.flags, &system, &attributes) != 0)
        return true;
    return argument_assign(vm, &args[0], value_int(system)) && argument_assign(vm, &args[1], value_int(attributes)) &&
           give(result, value_bool(true));
}

ENTRY_METHODS(setExternalAttributes, 3, ", int $opsys, int $attr, int $flags = 0: bool")
{
    return give_change(
        entry, result,
        zip_file_set_external_attributes(entry.library, entry.index, entry.flags, args[0].integer, args[1].integer));
}

ENTRY_METHODS(setCompression, NO_FLAGS, ", int $method, int $compflags = 0: bool")
{
    return give_change(entry, result,
                       zip_set_file_compression(entry.library, entry.index, (int32_t)args[0].integer, args[1].integer));
}

ENTRY_METHODS(setEncryption, NO_FLAGS, ", int $method, #[SensitiveParameter] ?string $password = null: bool")
{
    const char *password = value_is_string(&args[1]) ? args[1].string->bytes : NULL;
    archive_charge(vm, entry.archive, password ? strlen(password) : 0);
    return give_change(entry, result, archive_set_encryption(entry.archive, entry.index, args[0].integer, password));
}
