/* cache.c: the patterns that a request holds. It finds them without a lock, in a table of its own, which also has the
 * names of their groups as strings of that request. */
#include "lib/builtin.h"
#include "lib/pcre/compiled.h"
#include "lib/php5/pcre/patterns.h"
#include "value/cleanups.h"
#include "value/php5.h"

typedef struct PatternInUse {
    Regex regex;
    Compiled *compiled;
    String *names[];
} PatternInUse;

typedef struct PatternsInUse {
    Array *table;                   /* PatternInUse by pattern, or NULL */
    Compiled *unlisted;             /* taken, but a fatal error may yet keep it out of the table */
    size_t added_count, added_size; /* since it last made room */
} PatternsInUse;

REQUEST_STATE(PatternsInUse, patterns_in_use)

static void give_back_unlisted(PatternsInUse *in_use)
{
    if (in_use->unlisted)
        compiled_give_back(in_use->unlisted);
    in_use->unlisted = NULL;
}

static apr_status_t give_back_all(void *data)
{
    PatternsInUse *in_use = data;

    give_back_unlisted(in_use);
    ARRAY_FOREACH (in_use->table, entry)
        compiled_give_back(((PatternInUse *)entry.value->pointer)->compiled);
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
    compiled_give_back(used->compiled);
    vm_free(vm, used, size_in_use(&used->regex));
}

static void make_room(Vm *vm, PatternsInUse *in_use)
{
    Array *old = in_use->table, *kept = array_new_hash(vm, old->count);

    /* Nothing below allocates, so no fatal error can come between the two tables. */
    ARRAY_FOREACH (old, entry) {
        PatternInUse *used = entry.value->pointer;
        if (used->regex.pins)
            table_set(vm, &kept, entry.key.string, used);
        else
            forget_in_use(vm, used);
    }
    in_use->table = kept;
    in_use->added_count = in_use->added_size = 0;
    array_release(vm, old);
}

/* An entry of PCRE2's table is a group's number, high byte first, and its name. */
static void read_names(Vm *vm, PatternInUse *used)
{
    uint32_t entry_size = pattern_number(used->regex.code, PCRE2_INFO_NAMEENTRYSIZE);
    PCRE2_SPTR entry = NULL;

    pcre2_pattern_info(used->regex.code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t index = 0; index < used->regex.name_count; index++, entry += entry_size)
        used->names[entry[0] << 8 | entry[1]] = string_from_text(vm, (const char *)entry + 2);
    used->regex.names = used->names;
}

static Regex *start_using(Vm *vm, PatternsInUse *in_use, const String *pattern)
{
    if (!in_use->table) {
        in_use->table = array_new_hash(vm, 0);
        cleanup_add(vm, in_use, give_back_all);
    }
    if (in_use->added_count >= MOST_PATTERNS || in_use->added_size >= MOST_PATTERN_BYTES)
        make_room(vm, in_use);

    bool evaluates = false;
    String *modern = vm_is_php5(vm) ? php5_modernize_pattern(vm, pattern, &evaluates) : string_retain(pattern);
    Compiled *compiled = compiled_take(vm, modern);
    string_release(vm, modern);
    if (!compiled) {
        regex_matching(vm)->last_error = PREG_INTERNAL_ERROR;
        return NULL;
    }
    give_back_unlisted(in_use);
    in_use->unlisted = compiled;

    PatternInUse *used = heap_allocate_zeroed(&vm->heap, size_in_use(&compiled->regex));
    used->regex = compiled->regex;
    used->regex.matching = regex_matching(vm);
    used->regex.evaluates = evaluates;
    used->compiled = compiled;
    if (used->regex.name_count)
        read_names(vm, used);
    table_set(vm, &in_use->table, pattern, used);
    in_use->unlisted = NULL;
    in_use->added_count++;
    in_use->added_size += compiled->size;
    return &used->regex;
}

static NOINLINE Regex *find_slowly(Vm *vm, const String *pattern)
{
    PatternsInUse *in_use = patterns_in_use(vm);
    PatternInUse *used = in_use->table ? table_find(in_use->table, pattern) : NULL;

    return used ? &used->regex : start_using(vm, in_use, pattern);
}

Regex *regex_find(Vm *vm, const String *pattern)
{
    const PatternsInUse *in_use = patterns_in_use_if_any(vm);
    const Array *table = in_use ? in_use->table : NULL;
    Value *found;

    if (LIKELY(table && array_glance(table, pattern, string_known_hash(pattern), &found) && found))
        return &((PatternInUse *)found->pointer)->regex;
    return find_slowly(vm, pattern);
}
