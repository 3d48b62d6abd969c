/* operator_files.h: the files that the old dialects keep in folders that the operator names.
 *
 * Those folders need not lie inside open_basedir, so this bypasses the gateway. A site may still be able to write
 * there, so no link below the folder is followed. Failure is false or -1 with `errno` set, and nothing is reported. */
#pragma once
#include "value/string.h"
#include <fcntl.h>

typedef enum OperatorFolder {
    OPERATOR_LOG_FOLDER,   /* PhtmlLogDir */
    OPERATOR_ACCESS_FOLDER /* PhtmlAccessDir */
} OperatorFolder;

/* Returns the folder's path, or NULL if the operator has set none. */
const char *operator_folder(Vm *vm, OperatorFolder folder);

/* As open(), for a regular file (or with O_DIRECTORY a folder) below `folder`, which must exist. `name` may be
 * "subfolder/file", and O_CREAT makes the subfolder too. A part that is empty or ".." gives EINVAL. The descriptor is
 * adopted: close it with descriptor_close(). */
int operator_file_open(Vm *vm, OperatorFolder folder, const char *name, int flags);

/* Locks the whole file until the descriptor is closed; `type` is F_RDLCK or F_WRLCK, which needs a descriptor that is
 * open for writing. The lock belongs to the open file, so it holds between threads as well as processes, and NFS
 * honours it. If the request's time ends during the wait, that is its fatal error. */
bool operator_file_lock(Vm *vm, int descriptor, short type);
