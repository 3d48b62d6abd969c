/* archive.h: an open zip file. libzip sees no path: it reads and writes through the sources in sources.c. */
#pragma once
#include "lib/builtin.h"
#include "request/stream.h"
#include <zip.h>

/* What libzip keeps for an entry, besides its name, comment and extra fields. */
#define ENTRY_MEMORY 400

typedef struct Archive {
    Vm *vm;
    zip_t *library;      /* NULL unless it is open */
    zip_file_t *reading; /* the entry that is being read, or NULL */
    String *path;        /* absolute; owned while it is open */
    Array *contents;     /* owned while it is open: the strings that libzip has yet to read */
    String *changes;     /* owned while it is open: a flag for each entry that it came with */
    struct Source *sources;
    size_t charged;
    int64_t last_added;
    int status, system_status; /* of the last attempt to close it */
    bool is_opening;
    bool is_busy;      /* an error handler that runs now may not use it */
    bool is_abandoned; /* the request is over, and the gateway closes the descriptors */
} Archive;

/* Returns a ZIP_ER_ code. The archive is closed, and stays at its address until it is closed again. */
int archive_open(Vm *vm, Archive *archive, const char *path, int flags);

/* Saves the changes and closes it. Warns "`excuse`reason" if they could not be saved. */
bool archive_close(Vm *vm, Archive *archive, const char *excuse);
void archive_discard(Vm *vm, Archive *archive);

/* Counts memory that libzip holds until the archive is closed. Past the limit it is a fatal error. */
void archive_charge(Vm *vm, Archive *archive, size_t size);

/* Follows each change to an entry, except of its comment. Once an entry that came with a comment has been changed,
 * libzip 1.7 would free that comment twice if it were given another. */
void archive_note_change(Archive *archive, uint64_t index);
bool archive_may_set_comment(const Archive *archive, uint64_t index);

/* zip_file_set_encryption(), which would not free the entry's last password for a new one. */
int archive_set_encryption(Archive *archive, uint64_t index, uint16_t method, const char *password);

/* The open archive of a ZipArchive, or NULL after throwing. */
Archive *archive_of(Vm *vm, Object *self);

/* Sources (sources.c). libzip frees them, and sources_free() what lies behind them. NULL on failure. */

/* The archive's own file. It takes `descriptor`, which is -1 if there is no file yet. */
zip_source_t *source_of_archive(Archive *archive, int descriptor);

/* Part of a file, which is opened when the archive is saved. */
zip_source_t *source_of_file(Archive *archive, const char *absolute_path, const struct stat *status, int64_t start,
                             int64_t length);
void sources_free(Archive *archive);

/* Reading entries (reading.c). These return owned results, or NULL without a warning. */

String *archive_read(Vm *vm, Archive *archive, uint64_t index, uint64_t limit, zip_flags_t flags);
Stream *archive_open_entry(Vm *vm, Archive *archive, uint64_t index, zip_flags_t flags);
