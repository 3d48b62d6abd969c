/* dbm.c: the script's dbm files, which it names by their path in every call.
 *
 * A script could shorten a file that gdbm has mapped. So gdbm works on a copy in memory, which counts toward
 * memory_limit and is written back when the file is closed. A writer holds the lock on `file.lck` until then. */
#include "lib/fi/dbm_file.h"
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "site/gateway.h"
#include "site/operator_files.h"
#include <errno.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

typedef struct Database {
    int file, lock, copy; /* descriptors, or -1; a reader keeps only the last */
    apr_pool_t *pool;
    apr_pool_t *scratch; /* for one call's result */
    apr_dbm_t *dbm;
    size_t charged;
    bool is_changed;
} Database;

typedef struct Databases {
    Array *open; /* a table by name; NULL at first */
} Databases;

REQUEST_STATE(Databases, databases_of)

static const Array *open_databases(Vm *vm)
{
    return databases_of(vm)->open ? databases_of(vm)->open : array_empty();
}

static off_t size_of(int descriptor)
{
    struct stat status;

    return fstat(descriptor, &status) == 0 ? status.st_size : 0;
}

static bool copy_content(int from, int to, off_t size)
{
    off_t offset = 0;

    lseek(to, 0, SEEK_SET);
    while (offset < size)
        if (sendfile(to, from, &offset, (size_t)(size - offset)) <= 0)
            return false;
    return ftruncate(to, size) == 0;
}

static bool charge(Vm *vm, Database *database, off_t size)
{
    if ((size_t)size <= database->charged)
        return true;
    if (!heap_charge(&vm->heap, (size_t)size - database->charged))
        return false;
    database->charged = (size_t)size;
    return true;
}

/* Opening and closing */

static void release_file(Vm *vm, Database *database)
{
    descriptor_close(vm, database->file);
    descriptor_close(vm, database->lock);
    database->file = database->lock = -1;
}

/* Room is claimed first, so that a full disk leaves the file as it was. Returns false with `errno` set. */
static bool close_database(Vm *vm, Database *database)
{
    apr_pool_destroy(database->pool);
    off_t size = size_of(database->copy);
    bool is_saved = !database->is_changed || ((errno = posix_fallocate(database->file, 0, size)) == 0 &&
                                              copy_content(database->copy, database->file, size));

    descriptor_close(vm, database->copy);
    release_file(vm, database);
    heap_refund(&vm->heap, database->charged);
    vm_free(vm, database, sizeof *database);
    return is_saved;
}

static bool close_named(Vm *vm, const String *name)
{
    Database *database = table_find(open_databases(vm), name);

    array_remove(vm, &databases_of(vm)->open, array_key_name(name));
    if (close_database(vm, database))
        return true;
    fi_error(vm, "Unable to write %s - %s", name->bytes, strerror(errno));
    return false;
}

void fi_close_databases(Vm *vm)
{
    while (open_databases(vm)->count) {
        String *name = string_retain(array_key_at(open_databases(vm), fi_first_position(open_databases(vm))).string);
        close_named(vm, name);
        string_release(vm, name);
    }
}

/* Waiting for a lock that this request holds under another name would never end. */
static bool is_held(Vm *vm, const struct stat *status)
{
    struct stat held;

    ARRAY_FOREACH (open_databases(vm), entry) {
        const Database *database = entry.value->pointer;
        if (database->lock >= 0 && fstat(database->lock, &held) == 0 && held.st_dev == status->st_dev &&
            held.st_ino == status->st_ino)
            return true;
    }
    return false;
}

/* A reader needs no lock file where no writer has made one. */
static bool lock(Vm *vm, Database *database, const String *name, bool writes)
{
    String *path = string_format(vm, "%s.lck", name->bytes);
    struct stat status;

    database->lock = gateway_open(vm, path->bytes, writes ? O_RDWR | O_CREAT : O_RDONLY, 0666);
    string_release(vm, path);
    if (database->lock < 0)
        return !writes && errno == ENOENT;
    if (fstat(database->lock, &status) == 0 && is_held(vm, &status)) {
        errno = EDEADLK;
        return false;
    }
    return operator_file_lock(vm, database->lock, writes ? F_WRLCK : F_RDLCK);
}

/* Returns false with `errno` set. */
static bool load(Vm *vm, Database *database, const String *name, char mode)
{
    database->file = gateway_open(vm, name->bytes,
                                  mode == 'r'   ? O_RDONLY
                                  : mode == 'w' ? O_RDWR
                                                : O_RDWR | O_CREAT,
                                  0666);
    if (database->file < 0 || !lock(vm, database, name, mode != 'r'))
        return false;
    off_t size = mode == 'n' ? 0 : size_of(database->file);
    if (!charge(vm, database, size)) {
        errno = ENOMEM;
        return false;
    }
    database->copy = descriptor_adopt(vm, memfd_create("dbm", MFD_CLOEXEC));
    if (database->copy < 0 || !copy_content(database->file, database->copy, size))
        return false;
    database->dbm = dbm_open_descriptor(database->copy, APR_DBM_RWCREATE, database->pool);
    database->is_changed = database->dbm && mode != 'r' && size == 0;
    if (mode == 'r')
        release_file(vm, database);
    errno = EBADMSG;
    return database->dbm;
}

FI_FUNCTION(dbmopen, "ss")
{
    const String *name = args[0].string;
    char mode = args[1].string->bytes[0];

    if (!mode || !strchr("rwcn", mode))
        return fi_error(vm, "The mode of dbmOpen is r, w, c or n");
    if (table_find(open_databases(vm), name))
        close_named(vm, name);
    Database *database = vm_allocate(vm, sizeof *database);
    *database = (Database){.file = -1, .lock = -1, .copy = -1};
    apr_pool_create(&database->pool, vm->pool);
    apr_pool_create(&database->scratch, database->pool);
    if (!load(vm, database, name, mode)) {
        int error = errno;
        if (error == EBADMSG)
            fi_error(vm, "%s is not a GNU dbm file that this machine can read", name->bytes);
        else
            fi_system_error(vm, name->bytes);
        close_database(vm, database);
        return value_int(error);
    }
    if (!databases_of(vm)->open)
        databases_of(vm)->open = array_new_hash(vm, 0);
    table_set(vm, &databases_of(vm)->open, name, database);
    return value_int(0);
}

/* Returns NULL after an error. */
static Database *find_database(Vm *vm, const Value *name)
{
    Database *database = table_find(open_databases(vm), name->string);

    if (database)
        apr_pool_clear(database->scratch);
    else
        fi_error(vm, "The dbm file %s is not open", name->string->bytes);
    return database;
}

FI_FORMULA(dbmclose, "s", find_database(vm, args) && close_named(vm, args[0].string) ? value_int(0) : FI_FAILURE);
FI_FORMULA(dblist, "", value_string(LITERAL("<b>GDBM</b> support, through apr-util<br>\n")));

/* Writing */

/* Writing to a file that is open for reading fails with no message. */
static Database *find_writable(Vm *vm, const Value *name)
{
    Database *database = find_database(vm, name);

    return database && database->file >= 0 ? database : NULL;
}

static Value store(Vm *vm, Database *database, const String *key, const String *value)
{
    if (!charge(vm, database, size_of(database->copy) + (off_t)(key->length + value->length)))
        return fi_error(vm, "The dbm file would need more memory than memory_limit allows");
    database->is_changed = true;
    return dbm_put(database->dbm, key->bytes, value->bytes) ? value_int(0)
                                                            : fi_error(vm, "Unable to store in the dbm file");
}

FI_FUNCTION(dbminsert, "sss")
{
    Database *database = find_writable(vm, args);

    if (!database)
        return FI_FAILURE;
    String *key = fi_strip_slashes(vm, args[1].string->bytes), *value = fi_strip_slashes(vm, args[2].string->bytes);
    Value result = dbm_has(database->dbm, key->bytes) ? value_int(1) : store(vm, database, key, value);
    string_release(vm, key);
    string_release(vm, value);
    return result;
}

FI_FUNCTION(dbmreplace, "sss")
{
    Database *database = find_writable(vm, args);

    return database ? store(vm, database, args[1].string, args[2].string) : FI_FAILURE;
}

FI_FUNCTION(dbmdelete, "ss")
{
    Database *database = find_writable(vm, args);

    if (!database || !dbm_remove(database->dbm, args[1].string->bytes))
        return FI_FAILURE;
    database->is_changed = true;
    return value_int(0);
}

/* Reading */

FI_FUNCTION(dbmfetch, "ss")
{
    const Database *database = find_database(vm, args);
    const char *value = NULL;

    if (database && !dbm_get(database->dbm, args[1].string->bytes, &value, database->scratch))
        fi_error(vm, "The dbm file %s is damaged", args[0].string->bytes);
    return value ? value_string(fi_protect(vm, value)) : fi_empty();
}

FI_FUNCTION(dbmexists, "ss")
{
    const Database *database = find_database(vm, args);

    return value_int(database && dbm_has(database->dbm, args[1].string->bytes));
}

static Value key_after(Vm *vm, const Value *name, const char *key)
{
    const Database *database = find_database(vm, name);
    const char *next = database ? dbm_next_key(database->dbm, key, database->scratch) : NULL;

    return next ? value_text(vm, next) : fi_empty();
}

FI_FORMULA(dbmfirstkey, "s", key_after(vm, args, NULL));
FI_FORMULA(dbmnextkey, "ss", key_after(vm, args, args[1].string->bytes));
