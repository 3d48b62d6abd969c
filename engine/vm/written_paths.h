/* written_paths.h: finding a cached file by an absolute path as a script wrote it, without resolving that. */
#pragma once
#include "cache/units.h"

/* Returns the file that is indexed under the path, less its "." and "..", or NULL. That is only a guess: the path may
 * have links in it. */
const IndexedFile *written_path_guess(Vm *vm, const char *path, const CompileOptions *options);

/* Returns the guessed file's unit if one system call, at most, shows the guess to be right. `status` is that of the
 * file at `path`, or NULL if nobody has asked yet. */
const Unit *written_path_check(Vm *vm, const char *path, const IndexedFile *guess, const struct stat *status);

/* Whether phtml.revalidate_seconds lets the guess pass for right, because some request has lately noted it as that. */
bool written_path_is_trusted(Vm *vm, const String *path, const IndexedFile *guess);
void written_path_note_right(Vm *vm, const String *path, const IndexedFile *guess);
