/* class.c: the class ZipArchive: its constants, its properties, and the methods that concern a whole archive. */
#include "lib/getters.h"
#include "lib/zip/archive.h"
#include "site/gateway.h"

EXTENSION(zip);

static int status_of(const Archive *archive)
{
    return archive->library ? zip_error_code_zip(zip_get_error(archive->library)) : archive->status;
}

static int system_status_of(const Archive *archive)
{
    return archive->library ? zip_error_code_system(zip_get_error(archive->library)) : archive->system_status;
}

static Value comment_of(Vm *vm, const Archive *archive, zip_flags_t flags)
{
    int length = 0;
    const char *comment = archive->library ? zip_get_archive_comment(archive->library, &length, flags) : NULL;
    return value_bytes(vm, comment ? comment : "", length);
}

typedef enum Fact {
    LAST_ID,
    STATUS,
    SYSTEM_STATUS,
    ENTRY_COUNT,
    PATH,
    COMMENT,
    FACT_COUNT
} Fact;

static const char *const fact_names[FACT_COUNT] = {"lastId", "status", "statusSys", "numFiles", "filename", "comment"};

static Value read_fact(Vm *vm, Object *object, Fact fact)
{
    const Archive *archive = NATIVE(Archive, object);
    switch (fact) {
    case LAST_ID:
        return value_int(archive->last_added);
    case STATUS:
        return value_int(status_of(archive));
    case SYSTEM_STATUS:
        return value_int(system_status_of(archive));
    case ENTRY_COUNT:
        return value_int(archive->library ? zip_get_num_entries(archive->library, 0) : 0);
    case PATH:
        return value_string(archive->library ? string_retain(archive->path) : string_empty());
    default:
        return comment_of(vm, archive, 0);
    }
}

static bool get(Vm *vm, Object *object, const void *row, Value *result)
{
    return give(result, read_fact(vm, object, (const char *const *)row - fact_names));
}

static void create(UNUSED Vm *vm, Object *object)
{
    NATIVE(Archive, object)->last_added = -1;
}

/* An archive that the script did not close is saved all the same. */
static void destruct(Vm *vm, Object *object)
{
    Archive *archive = NATIVE(Archive, object);
    if (object->class->special[SPECIAL_DESTRUCT])
        call_method(vm, object, object->class->special[SPECIAL_DESTRUCT], 0, NULL, NULL);
    if (archive->library && !archive->is_busy)
        archive_close(vm, archive, "Cannot destroy the zip context: ");
}

static void free_archive(Vm *vm, Object *object)
{
    if (NATIVE(Archive, object)->library)
        archive_discard(vm, NATIVE(Archive, object));
}

static const Getters getters = {
    {GETTER_HANDLERS, .create = create, .destruct = destruct, .free = free_archive},
    GETTER_ROWS(fact_names),
    .get = get,
    .set = getters_refuse_write,
    .are_always_listed = true,
};

BUILTIN_CLASS(ZipArchive,
              "class ZipArchive implements Countable { public const int"
              " CREATE = 1, EXCL = 2, CHECKCONS = 4, OVERWRITE = 8, RDONLY = 16, FL_NOCASE = 1, FL_NODIR = 2,"
              " FL_COMPRESSED = 4, FL_UNCHANGED = 8, FL_RECOMPRESS = 16, FL_ENCRYPTED = 32, FL_OVERWRITE = 8192,"
              " FL_LOCAL = 256, FL_CENTRAL = 512, FL_ENC_GUESS = 0, FL_ENC_RAW = 64, FL_ENC_STRICT = 128,"
              " FL_ENC_UTF_8 = 2048, FL_ENC_CP437 = 4096, CM_DEFAULT = -1, CM_STORE = 0, CM_SHRINK = 1,"
              " CM_REDUCE_1 = 2, CM_REDUCE_2 = 3, CM_REDUCE_3 = 4, CM_REDUCE_4 = 5, CM_IMPLODE = 6, CM_DEFLATE = 8,"
              " CM_DEFLATE64 = 9, CM_PKWARE_IMPLODE = 10, CM_BZIP2 = 12, CM_LZMA = 14, CM_LZMA2 = 33, CM_XZ = 95,"
              " CM_TERSE = 18, CM_LZ77 = 19, CM_WAVPACK = 97, CM_PPMD = 98, ER_OK = 0, ER_MULTIDISK = 1,"
              " ER_RENAME = 2, ER_CLOSE = 3, ER_SEEK = 4, ER_READ = 5, ER_WRITE = 6, ER_CRC = 7, ER_ZIPCLOSED = 8,"
              " ER_NOENT = 9, ER_EXISTS = 10, ER_OPEN = 11, ER_TMPOPEN = 12, ER_ZLIB = 13, ER_MEMORY = 14,"
              " ER_CHANGED = 15, ER_COMPNOTSUPP = 16, ER_EOF = 17, ER_INVAL = 18, ER_NOZIP = 19, ER_INTERNAL = 20,"
              " ER_INCONS = 21, ER_REMOVE = 22, ER_DELETED = 23, ER_ENCRNOTSUPP = 24, ER_RDONLY = 25,"
              " ER_NOPASSWD = 26, ER_WRONGPASSWD = 27, ER_OPNOTSUPP = 28, ER_INUSE = 29, ER_TELL = 30,"
              " ER_COMPRESSED_DATA = 31, ER_CANCELLED = 32, AFL_RDONLY = 2, OPSYS_DOS = 0, OPSYS_AMIGA = 1,"
              " OPSYS_OPENVMS = 2, OPSYS_UNIX = 3, OPSYS_VM_CMS = 4, OPSYS_ATARI_ST = 5, OPSYS_OS_2 = 6,"
              " OPSYS_MACINTOSH = 7, OPSYS_Z_SYSTEM = 8, OPSYS_CPM = 9, OPSYS_WINDOWS_NTFS = 10, OPSYS_MVS = 11,"
              " OPSYS_VSE = 12, OPSYS_ACORN_RISC = 13, OPSYS_VFAT = 14, OPSYS_ALTERNATE_MVS = 15, OPSYS_BEOS = 16,"
              " OPSYS_TANDEM = 17, OPSYS_OS_400 = 18, OPSYS_OS_X = 19, OPSYS_DEFAULT = 3, EM_NONE = 0,"
              " EM_TRAD_PKWARE = 1, EM_AES_128 = 257, EM_AES_192 = 258, EM_AES_256 = 259, EM_UNKNOWN = 65535,"
              " LENGTH_TO_END = 0;"
              " public const string LIBZIP_VERSION = '" LIBZIP_VERSION "';"
              " public int $lastId; public int $status; public int $statusSys; public int $numFiles;"
              " public string $filename; public string $comment; }",
              .handlers = &getters.handlers, .native_size = NATIVE_SIZE(Archive), .flags = CLASS_NOT_CLONEABLE);

METHOD(ZipArchive, open, "#[Tentative] public", "string $filename, int $flags = 0: bool|int")
{
    Archive *archive = NATIVE(Archive, self);
    const char *path = args[0].string->bytes;

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!*path)
        return throw_argument_value(vm, 1, "must not be empty");
    *result = value_bool(false);
    if (!gateway_allows(vm, path) || archive->is_busy || (archive->library && !archive_close(vm, archive, "")))
        return true;
    int code = archive_open(vm, archive, path, (int)(args[1].integer & INT_MAX));
    return give(result, code == ZIP_ER_OK ? value_bool(true) : value_int(code));
}

METHOD(ZipArchive, close, "#[Tentative] public", ": bool")
{
    Archive *archive = archive_of(vm, self);
    return archive && give(result, value_bool(archive_close(vm, archive, "")));
}

METHOD(ZipArchive, count, "#[Tentative] public", ": int")
{
    return give(result, read_fact(vm, self, ENTRY_COUNT));
}

METHOD(ZipArchive, getStatusString, "#[Tentative] public", ": string")
{
    zip_error_t error = {0};
    char text[256];
    zip_error_set(&error, status_of(NATIVE(Archive, self)), system_status_of(NATIVE(Archive, self)));
    snprintf(text, sizeof text, "%s", zip_error_strerror(&error));
    zip_error_fini(&error);
    return give(result, value_text(vm, text));
}

METHOD(ZipArchive, clearError, "public", ": void")
{
    Archive *archive = NATIVE(Archive, self);
    if (archive->library)
        zip_error_clear(archive->library);
    archive->status = archive->system_status = 0;
    return true;
}

METHOD(ZipArchive, setPassword, "#[Tentative] public", "#[SensitiveParameter] string $password: bool")
{
    Archive *archive = archive_of(vm, self);
    const char *password = args[0].string->bytes;
    return archive && give(result, value_bool(*password && zip_set_default_password(archive->library, password) == 0));
}

METHOD(ZipArchive, getArchiveComment, "#[Tentative] public", "int $flags = 0: string|false")
{
    Archive *archive = archive_of(vm, self);
    return archive && give(result, comment_of(vm, archive, args[0].integer));
}

METHOD(ZipArchive, setArchiveComment, "#[Tentative] public", "string $comment: bool")
{
    Archive *archive = archive_of(vm, self);
    const String *comment = args[0].string;
    if (!archive)
        return false;
    if (comment->length > UINT16_MAX)
        return throw_argument_value(vm, 1, "must be less than %d bytes", UINT16_MAX);
    return give(result, value_bool(zip_set_archive_comment(archive->library, comment->bytes, comment->length) == 0));
}

METHOD(ZipArchive, getArchiveFlag, "public", "int $flag, int $flags = 0: int")
{
    Archive *archive = archive_of(vm, self);
    return archive && give(result, value_int(zip_get_archive_flag(archive->library, args[0].integer, args[1].integer)));
}

METHOD(ZipArchive, setArchiveFlag, "public", "int $flag, int $value: bool")
{
    Archive *archive = archive_of(vm, self);
    return archive &&
           give(result, value_bool(zip_set_archive_flag(archive->library, args[0].integer, args[1].integer != 0) == 0));
}

METHOD(ZipArchive, unchangeArchive, "#[Tentative] public", ": bool")
{
    Archive *archive = archive_of(vm, self);
    return archive && give(result, value_bool(zip_unchange_archive(archive->library) == 0));
}

METHOD(ZipArchive, unchangeAll, "#[Tentative] public", ": bool")
{
    Archive *archive = archive_of(vm, self);
    return archive && give(result, value_bool(zip_unchange_all(archive->library) == 0));
}

METHOD(ZipArchive, isCompressionMethodSupported, "public static", "int $method, bool $enc = true: bool")
{
    return give(result, value_bool(zip_compression_method_supported((int)args[0].integer, value_is_true(&args[1]))));
}

METHOD(ZipArchive, isEncryptionMethodSupported, "public static", "int $method, bool $enc = true: bool")
{
    return give(result, value_bool(zip_encryption_method_supported(args[0].integer, value_is_true(&args[1]))));
}
