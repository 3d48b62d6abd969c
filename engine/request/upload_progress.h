/* upload_progress.h: what reading a multipart form tells session.upload_progress (lib/session/).
 * Until a field has asked for progress, these do nothing. `total` is how much of the body has been read. */
#pragma once
#include "value/string.h"

void progress_note_field(Vm *vm, const String *name, const char *value);
void progress_start_file(Vm *vm, const String *field, const char *name, uint64_t total);

/* Returns false once another request has cancelled the upload. */
bool progress_advance(Vm *vm, uint64_t file_size, uint64_t total);

void progress_end_file(Vm *vm, const String *path, int error);
void progress_finish(Vm *vm, uint64_t total);
