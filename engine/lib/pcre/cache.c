/* cache.c: compiled patterns. Each Vm keeps its own from request to request, so no lock is needed. A request finds them
 * through a table of its own, which holds the names of groups as strings of that request. */
#include "lib/builtin.h"
#include "lib/pcre/regex.h"
#include "lib/php5/pcre/patterns.h"
#include "value/php5.h"
#include <stdlib.h>

/* Past either, the cache drops all patterns that are not pinned. */
#define MAX_PATTERNS 4096
#define MAX_BYTES (16 << 20)

#define CHAIN_COUNT 1024

typedef struct Compiled {
    struct Compiled *next; /* in its chain */
    Regex regex;           /* without what belongs to a request */
    bool has_tried_jit, is_pinned;
    size_t size, length;
    char pattern[];
} Compiled;

typedef struct PatternCache {
    Compiled *chains[CHAIN_COUNT];
    size_t count, size;
    bool has_cleanup;
} PatternCache;

typedef struct PatternInUse {
    Regex regex;
    Compiled *compiled;
    String *names[];
} PatternInUse;

typedef struct PatternsInUse {
    Array *table; /* PatternInUse by pattern, or NULL */
} PatternsInUse;

VM_STATE(PatternCache, pattern_cache)
REQUEST_STATE(PatternsInUse, patterns_in_use)

static apr_status_t drop_unpinned(void *data)
{
    PatternCache *cache = data;

    for (size_t index = 0; index < CHAIN_COUNT; index++) {
        for (Compiled **link = &cache->chains[index], *compiled; (compiled = *link);) {
            if (compiled->is_pinned) {
                compiled->is_pinned = false;
                link = &compiled->next;
                continue;
            }
            *link = compiled->next;
            cache->count--;
            cache->size -= compiled->size;
            pcre2_code_free(compiled->regex.code);
            free(compiled);
        }
    }
    return APR_SUCCESS;
}

static size_t size_in_use(const Regex *regex)
{
    return sizeof(PatternInUse) + (regex->name_count ? regex->group_count * sizeof(String *) : 0);
}

static void forget_in_use(Vm *vm, PatternInUse *used)
{
    for (uint32_t group = 0; used->regex.names && group < used->regex.group_count; group++) {
        if (used->names[group])
            string_release(vm, used->names[group]);
    }
    vm_free(vm, used, size_in_use(&used->regex));
}

static void make_room(Vm *vm, PatternCache *cache)
{
    PatternsInUse *in_use = patterns_in_use(vm);
    Array *old = in_use->table, *kept = array_new_hash(vm, old->count);

    /* Nothing below allocates, so no fatal error can come between the two tables. */
    ARRAY_FOREACH (old, entry) {
        PatternInUse *used = entry.value->pointer;
        if (used->regex.pins) {
            used->compiled->is_pinned = true;
            table_set(vm, &kept, entry.key.string, used);
        } else {
            forget_in_use(vm, used);
        }
    }
    in_use->table = kept;
    array_release(vm, old);
    drop_unpinned(cache);
}

static uint32_t number_about(const pcre2_code *code, uint32_t what)
{
    uint32_t number = 0;

    pcre2_pattern_info(code, what, &number);
    return number;
}

static void add_size(PatternCache *cache, Compiled *compiled, uint32_t what)
{
    size_t size = 0;

    pcre2_pattern_info(compiled->regex.code, what, &size);
    compiled->size += size;
    cache->size += size;
}

static bool mentions(const String *pattern, const char *text)
{
    return memmem(pattern->bytes, pattern->length, text, strlen(text)) != NULL;
}

static Regex describe(pcre2_code *code, const String *pattern)
{
    uint32_t options = number_about(code, PCRE2_INFO_ALLOPTIONS);
    bool has_verbs = mentions(pattern, "(*");

    return (Regex){
        .code = code,
        .group_count = number_about(code, PCRE2_INFO_CAPTURECOUNT) + 1,
        .name_count = number_about(code, PCRE2_INFO_NAMECOUNT),
        .is_utf8 = options & PCRE2_UTF,
        .depends_on_start =
            options & PCRE2_ANCHORED || has_verbs || mentions(pattern, "\\G") || mentions(pattern, "\\K"),
        .has_verbs = has_verbs,
    };
}

static Compiled *find_or_compile(Vm *vm, PatternCache *cache, const String *pattern)
{
    Compiled **chain = &cache->chains[string_hash(pattern) % CHAIN_COUNT];

    for (Compiled *compiled = *chain; compiled; compiled = compiled->next) {
        if (compiled->length == pattern->length && memcmp(compiled->pattern, pattern->bytes, pattern->length) == 0)
            return compiled;
    }
    if (cache->count >= MAX_PATTERNS || cache->size >= MAX_BYTES)
        make_room(vm, cache);
    if (!cache->has_cleanup)
        apr_pool_cleanup_register(vm->lasting_pool, cache, drop_unpinned, apr_pool_cleanup_null);
    cache->has_cleanup = true;

    pcre2_code *code = regex_compile(vm, pattern);
    Compiled *compiled = code ? malloc(sizeof *compiled + pattern->length) : NULL;
    if (!compiled) {
        pcre2_code_free(code);
        return NULL;
    }
    *compiled = (Compiled){
        .next = *chain, .regex = describe(code, pattern), .size = pattern->length, .length = pattern->length};
    memcpy(compiled->pattern, pattern->bytes, pattern->length);
    cache->count++;
    cache->size += compiled->size;
    add_size(cache, compiled, PCRE2_INFO_SIZE);
    return *chain = compiled;
}

/* An entry of PCRE2's table is a group's number, high byte first, and its name. */
static void read_names(Vm *vm, PatternInUse *used)
{
    uint32_t entry_size = number_about(used->regex.code, PCRE2_INFO_NAMEENTRYSIZE);
    PCRE2_SPTR entry = NULL;

    pcre2_pattern_info(used->regex.code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t index = 0; index < used->regex.name_count; index++, entry += entry_size)
        used->names[entry[0] << 8 | entry[1]] = string_from_text(vm, (const char *)entry + 2);
    used->regex.names = used->names;
}

static NOINLINE Regex *start_using(Vm *vm, PatternsInUse *in_use, const String *pattern)
{
    PatternCache *cache = pattern_cache(vm);
    bool evaluates = false;
    String *modern = vm_is_php5(vm) ? php5_modernize_pattern(vm, pattern, &evaluates) : string_retain(pattern);
    Compiled *compiled = find_or_compile(vm, cache, modern);

    string_release(vm, modern);
    if (!compiled) {
        *regex_last_error(vm) = PREG_INTERNAL_ERROR;
        return NULL;
    }
    /* A pattern that the JIT cannot take is interpreted. */
    if (!compiled->has_tried_jit && regex_uses_jit(vm)) {
        compiled->has_tried_jit = true;
        pcre2_jit_compile(compiled->regex.code, PCRE2_JIT_COMPLETE);
        size_t size_before = compiled->size;
        add_size(cache, compiled, PCRE2_INFO_JITSIZE);
        compiled->regex.has_jit = compiled->size > size_before;
    }

    PatternInUse *used = heap_allocate_zeroed(&vm->heap, size_in_use(&compiled->regex));
    used->regex = compiled->regex;
    used->regex.matching = regex_matching(vm);
    used->regex.evaluates = evaluates;
    used->compiled = compiled;
    if (used->regex.name_count)
        read_names(vm, used);
    table_set(vm, &in_use->table, pattern, used);
    return &used->regex;
}

Regex *regex_find(Vm *vm, const String *pattern)
{
    PatternsInUse *in_use = patterns_in_use(vm);

    if (UNLIKELY(!in_use->table))
        in_use->table = array_new_hash(vm, 0);
    PatternInUse *used = table_find(in_use->table, pattern);
    return LIKELY(used) ? &used->regex : start_using(vm, in_use, pattern);
}
