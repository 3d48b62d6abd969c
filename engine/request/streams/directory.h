/* directory.h: listing directories, whole or by a pattern. */
#pragma once
#include "request/streams/wrapper.h"

/* The `file` wrapper's open_directory. */
Stream *directory_open(Vm *vm, Errand *errand);

/* The values are PHP's GLOB_ constants. */
typedef enum MatchOption {
    MATCH_STOP_AT_ERROR = 4,
    MATCH_MARK = 8,
    MATCH_OR_PATTERN = 16,
    MATCH_UNSORTED = 32,
    MATCH_BRACES = 128,
    MATCH_NO_ESCAPE = 4096,
    MATCH_ONLY_DIRECTORIES = 1 << 30,
} MatchOption;

/* Returns an owned list of the paths that match, as glob() does, or NULL. It looks into nothing outside open_basedir.
 */
Array *paths_match(Vm *vm, const char *pattern, uint32_t options);

/* Sorts an unshared vector of strings by their bytes. */
void paths_sort(Array *list, uint32_t first, bool descending);

/* For a glob:// stream, its borrowed paths, and in `position` how many were read. For any other, NULL. */
const Array *glob_stream_paths(const Stream *stream, uint32_t *position);
