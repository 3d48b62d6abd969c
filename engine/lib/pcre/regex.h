/* regex.h: PHP's regular expressions ("/.../i") on PCRE2: finding a compiled one, and searching with it. */
#pragma once
#define PCRE2_CODE_UNIT_WIDTH 8
#include "lib/standard/string/bytes.h"
#include "value/array.h"
#include <pcre2.h>

/* The values are those of PHP's constants. */
typedef enum RegexError {
    PREG_NO_ERROR,
    PREG_INTERNAL_ERROR,
    PREG_BACKTRACK_LIMIT_ERROR,
    PREG_RECURSION_LIMIT_ERROR,
    PREG_BAD_UTF8_ERROR,
    PREG_BAD_UTF8_OFFSET_ERROR,
    PREG_JIT_STACKLIMIT_ERROR,
} RegexError;

typedef enum RegexFlag {
    PREG_PATTERN_ORDER = 1,
    PREG_SET_ORDER = 2,
    PREG_OFFSET_CAPTURE = 256,
    PREG_UNMATCHED_AS_NULL = 512,
} RegexFlag;

/* How a request matches. All but `last_error` is search.c's. */
typedef struct Matching {
    struct Matcher *matcher; /* NULL until the settings have been applied to it */
    bool uses_jit, has_interpreted, has_low_recursion_limit;
    uint32_t backtrack_limit;
    size_t longest_simple_subject; /* any longer one is matched in steps */
    RegexError last_error;         /* what preg_last_error() reports */
} Matching;

/* What every match of a pattern has. It tells most subjects without one from the others. */
typedef struct Outline {
    uint32_t least_length;
    bool is_anchored; /* it starts where the search does */
    bool needs_byte, knows_first_bytes;
    uint8_t needed_byte;
    ByteSet first_bytes;
} Outline;

/* A compiled pattern as one request sees it. */
typedef struct Regex {
    Matching *matching; /* the request's, which saves each search a look-up */
    Outline outline;
    uint32_t pins; /* while not 0, it stays valid */
    bool is_utf8, has_jit;
    bool evaluates;        /* it had PHP 5's modifier `e` */
    bool depends_on_start; /* a search from one offset is not the same as trying each later offset in turn */
    bool has_verbs;        /* so it may leave a mark */
    uint32_t group_count;  /* with the whole match */
    uint32_t name_count;
    pcre2_code *code;
    String **names; /* by group; NULL if no group has one */
} Regex;

/* Returns the compiled pattern, or NULL after PHP's warning. It is valid until the next call, which any PHP code may
 * make, unless it is pinned. */
Regex *regex_find(Vm *vm, const String *pattern);

/* Compiles a pattern with its delimiters and modifiers, in memory of PCRE2's own. Returns NULL after PHP's warning. */
pcre2_code *regex_compile(Vm *vm, const String *pattern);

Matching *regex_matching(Vm *vm);

/* Whether pcre.jit is on. */
bool regex_uses_jit(Vm *vm);

/* Walks over a subject's matches. Start one with search_start(). */
typedef struct Search {
    const Regex *regex;
    const String *subject;
    size_t offset; /* where the next match may start */
    bool is_checked, follows_empty_match, has_failed;
    bool is_among_matches; /* the last match was empty or close to the one before, so the next may well be too */
    /* The last match: valid until any search goes on. Groups from `count` on took no part, nor those that are unset. */
    uint32_t count;
    const size_t *offsets;
    pcre2_match_data *data;
} Search;

ALWAYS_INLINE Search search_start(const Regex *regex, const String *subject, size_t offset)
{
    return (Search){.regex = regex, .subject = subject, .offset = offset};
}

/* Returns whether there is one more match. After an error it sets `has_failed` and the last error. */
bool search_next(Vm *vm, Search *search);

static inline size_t search_group_start(const Search *search, uint32_t group)
{
    return search->offsets[(size_t)2 * group];
}

static inline size_t search_group_length(const Search *search, uint32_t group)
{
    return search->offsets[(size_t)2 * group + 1] - search->offsets[(size_t)2 * group];
}

static inline bool search_has_group(const Search *search, uint32_t group)
{
    return group < search->count && search_group_start(search, group) != PCRE2_UNSET;
}

/* Return owned values as preg_match() gives them under RegexFlags: one group, or all with their names. */
Value search_group(Vm *vm, const Search *search, uint32_t group, uint32_t flags);
Array *search_groups(Vm *vm, const Search *search, uint32_t flags);

/* The name of the last (*MARK) that the match passed, or NULL. */
const char *search_mark(const Search *search);

/* Returns the owned `[$text, $offset]`. Takes `text`. */
Value regex_with_offset(Vm *vm, Value text, int64_t offset);
