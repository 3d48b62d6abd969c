/* posix_regex.h: POSIX regular expressions for the old dialects: the leftmost, longest match, on bytes, in the C
 * locale. They are translated for PCRE2, because libc's can neither be limited nor interrupted. */
#pragma once
#include "value/string.h"

typedef enum PosixSyntax {
    POSIX_EXTENDED = 0,
    POSIX_BASIC = 1, /* \( \) \{ \} and \1 */
    POSIX_IGNORE_CASE = 2,
} PosixSyntax;

#define POSIX_GROUP_LIMIT 100

typedef struct PosixMatch {
    uint32_t group_count; /* the pattern's, with the whole match; at most POSIX_GROUP_LIMIT */
    struct {
        size_t start, length; /* both 0 for a group that took no part */
    } groups[POSIX_GROUP_LIMIT];
} PosixMatch;

/* Returns the owned pattern as preg_match() would take it, for posix_search(). If it is faulty, returns NULL and sets
 * `*error` to regcomp()'s name for the fault, such as "REG_EPAREN". A pattern ends at its first NUL. */
String *posix_translate(Vm *vm, const char *pattern, uint32_t syntax, const char **error);

typedef enum PosixOutcome {
    POSIX_NO_MATCH,
    POSIX_MATCH,
    POSIX_FAILED, /* after a warning: the pattern or the search is past a limit */
} PosixOutcome;

typedef enum PosixSearchFlag {
    POSIX_WANTS_GROUPS = 1, /* without it, only groups[0] is set */
    POSIX_ANCHORED = 2,     /* the match must start at `offset` */
} PosixSearchFlag;

/* Searches from `offset`. `^` matches only at `bytes`, and offsets count from there. It keeps to the time limit. */
PosixOutcome posix_search(Vm *vm, const String *translated, const char *bytes, size_t length, size_t offset,
                          uint32_t flags, PosixMatch *match);
