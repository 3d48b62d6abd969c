/* blob.c: a stream on one cell, whose size is fixed. */
#include "lib/sqlite_client/database.h"
#include "request/streams/internal.h"

typedef struct BlobStream {
    Stream stream;
    SqliteStatement cell;
    Object *owner;
    int offset, size;
    bool is_writable;
} BlobStream;

static ssize_t read_blob(UNUSED Vm *vm, Stream *stream, char *bytes, size_t size)
{
    BlobStream *blob = (BlobStream *)stream;
    size_t rest = blob->size - blob->offset;
    int count = (int)(size < rest ? size : rest);

    stream->at_end = size >= rest;
    if (!blob->cell.blob || !sqlite_check_available(blob->cell.database) ||
        SQLITE_CALL(blob->cell.database, sqlite3_blob_read(blob->cell.blob, bytes, count, blob->offset)) != SQLITE_OK)
        return -1;
    blob->offset += count;
    return count;
}

static ssize_t write_blob(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    BlobStream *blob = (BlobStream *)stream;

    if (!blob->is_writable || length > (size_t)(blob->size - blob->offset)) {
        builtin_warning(vm, "%s",
                        blob->is_writable ? "It is not possible to increase the size of a BLOB"
                                          : "Can't write to blob stream: is open as read only");
        return -1;
    }
    if (!blob->cell.blob || !sqlite_check_available(blob->cell.database) ||
        SQLITE_CALL(blob->cell.database, sqlite3_blob_write(blob->cell.blob, bytes, (int)length, blob->offset)) !=
            SQLITE_OK)
        return -1;
    blob->offset += (int)length;
    stream->at_end = blob->offset == blob->size;
    return (ssize_t)length;
}

static bool seek_blob(UNUSED Vm *vm, Stream *stream, int64_t offset, int whence)
{
    BlobStream *blob = (BlobStream *)stream;
    int base = whence == SEEK_END ? blob->size : 0;
    bool is_inside = offset >= -base && offset <= blob->size - base;

    blob->offset = is_inside ? (int)(base + offset) : offset < 0 ? 0 : blob->size;
    stream->position = blob->offset;
    return is_inside;
}

static bool stat_blob(UNUSED Vm *vm, Stream *stream, struct stat *status)
{
    *status = (struct stat){.st_size = ((BlobStream *)stream)->size};
    return true;
}

static void close_blob(Vm *vm, Stream *stream)
{
    BlobStream *blob = (BlobStream *)stream;

    sqlite_finalize(&blob->cell);
    object_release(vm, blob->owner);
}

Stream *sqlite_open_blob(SqliteDatabase *database, Object *owner, const char *schema, const char *table,
                         const char *column, int64_t row, bool is_writable)
{
    static const StreamMethods methods = {
        .name = "SQLite3",
        .size = sizeof(BlobStream),
        .read = read_blob,
        .write = write_blob,
        .seek = seek_blob,
        .stat = stat_blob,
        .close = close_blob,
    };
    Vm *vm = database->host->vm;
    BlobStream *blob = (BlobStream *)stream_new(vm, &methods, is_writable ? "r+b" : "rb");

    blob->owner = object_retain(owner);
    blob->is_writable = is_writable;
    sqlite_adopt(database, &blob->cell);
    if (!sqlite_check_available(database) ||
        SQLITE_CALL(database, sqlite3_blob_open(database->handle, schema, table, column, row, is_writable,
                                                &blob->cell.blob)) != SQLITE_OK) {
        stream_close(vm, &blob->stream);
        return NULL;
    }
    blob->size = sqlite3_blob_bytes(blob->cell.blob);
    return &blob->stream;
}
