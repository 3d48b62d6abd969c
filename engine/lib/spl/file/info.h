/* info.h: what SplFileInfo and its subclasses keep. They share one struct, since SplFileInfo's methods serve them all.
 */
#pragma once
#include "lib/standard/file/csv.h"
#include "lib/standard/file/file.h"

typedef struct FileInfo {
    String *path;   /* NULL until a constructor has run, and for an iterator that is past its end */
    String *folder; /* as getPath() gives it; NULL until a constructor has run */
    const Class *file_class, *info_class; /* NULL for SplFileObject and SplFileInfo */
    Stream *stream;                       /* of an iterator or an SplFileObject */
    int64_t flags;
    int64_t index; /* of the current entry or line */

    String *entry;    /* an iterator's current name, or NULL */
    String *sub_path; /* from where a recursion started, or NULL */

    String *mode;
    Value line;   /* a string; undefined if it has not been read */
    Value fields; /* undefined unless it was read as CSV */
    size_t longest_line;
    CsvFormat csv;
    bool has_chosen_escape;
} FileInfo;

#define INFO(object) NATIVE(FileInfo, object)

#define FILE_METHOD(class, name, signature) METHOD(class, name, "#[Tentative] public", signature)

/* The handlers of all these classes. */
void file_info_free(Vm *vm, Object *object);
bool file_info_clone(Vm *vm, Object *copy, Object *original);

/* Takes `text`, which may be NULL, and releases what was there. */
void string_field_replace(Vm *vm, String **field, String *text);

/* Sets `path` and `folder`, without slashes at the end. */
void file_info_name(Vm *vm, FileInfo *info, const String *path);

/* Returns an owned object of `class` for the path, which inherits `source`'s classes; or NULL on failure. */
Object *file_info_derive(Vm *vm, const FileInfo *source, const Class *class, const String *path);

/* Does the work of SplFileObject's constructor. */
bool file_object_open(Vm *vm, Object *object, const String *path, const String *mode, bool searches,
                      StreamContext *context);

/* Opens a file, or a directory if `mode` is NULL. Where a function would warn, it throws `class`. */
Stream *file_info_open(Vm *vm, const Class *class, const String *path, Errand errand);

bool throw_uninitialized_file(Vm *vm, const Object *object);
