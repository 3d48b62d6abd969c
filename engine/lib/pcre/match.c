/* match.c: preg_match(), preg_match_all(), preg_grep() and preg_split(). */
#include "lib/builtin.h"
#include "lib/pcre/regex.h"
#include "lib/standard/string/bytes.h"
#include <inttypes.h>

enum {
    ORDER_MASK = 0xff,
    PREG_SPLIT_NO_EMPTY = 1,
    PREG_SPLIT_DELIM_CAPTURE = 2,
    PREG_SPLIT_OFFSET_CAPTURE = 4,
    PREG_GREP_INVERT = 1,
};

CONSTANT_INT(PREG_PATTERN_ORDER, PREG_PATTERN_ORDER);
CONSTANT_INT(PREG_SET_ORDER, PREG_SET_ORDER);
CONSTANT_INT(PREG_OFFSET_CAPTURE, PREG_OFFSET_CAPTURE);
CONSTANT_INT(PREG_UNMATCHED_AS_NULL, PREG_UNMATCHED_AS_NULL);
CONSTANT_INT(PREG_SPLIT_NO_EMPTY, PREG_SPLIT_NO_EMPTY);
CONSTANT_INT(PREG_SPLIT_DELIM_CAPTURE, PREG_SPLIT_DELIM_CAPTURE);
CONSTANT_INT(PREG_SPLIT_OFFSET_CAPTURE, PREG_SPLIT_OFFSET_CAPTURE);
CONSTANT_INT(PREG_GREP_INVERT, PREG_GREP_INVERT);

#define MATCH_SIGNATURE "string $pattern, string $subject, &$matches = null, int $flags = 0, int $offset = 0: int|false"

/* Aims a zeroed search as MATCH_SIGNATURE says. Returns false if there is nothing to search, perhaps after throwing. */
ALWAYS_INLINE bool begin_match(Vm *vm, Value *args, uint32_t highest_order, Search *search)
{
    const Regex *regex = regex_find(vm, args[0].string);
    int64_t length = (int64_t)args[1].string->length, offset = args[4].integer;

    if (!regex)
        return false;
    if (offset == INT64_MIN)
        return throw_argument_value(vm, 5, "must be greater than %" PRId64, INT64_MIN);
    if ((args[3].integer & ORDER_MASK) > highest_order)
        return throw_argument_value(vm, 4, "must be a PREG_* constant");
    if (offset > length) {
        argument_assign(vm, &args[2], value_array(array_empty()));
        regex->matching->last_error = PREG_INTERNAL_ERROR;
        return false;
    }
    regex->matching->last_error = PREG_NO_ERROR;
    search->regex = regex;
    search->subject = args[1].string;
    search->offset = (size_t)(offset >= 0 ? offset : offset < -length ? 0 : length + offset);
    return true;
}

BUILTIN(preg_match, MATCH_SIGNATURE)
{
    Search search = {0};

    if (!begin_match(vm, args, 0, &search))
        return give(result, value_bool(false));

    bool is_found = search_next(vm, &search);
    *result = search.has_failed ? value_bool(false) : value_int(is_found);
    if (!value_is_reference(&args[2]))
        return true;
    Array *groups = is_found ? search_groups(vm, &search, (uint32_t)args[3].integer) : array_empty();
    return argument_assign(vm, &args[2], value_array(groups));
}

/* Takes `columns`, a list with an array for each group, and returns it with the groups' names too. */
static Array *name_columns(Vm *vm, const Regex *regex, Array *columns)
{
    Array *named = array_new_hash(vm, regex->group_count + regex->name_count);

    for (uint32_t group = 0; group < regex->group_count; group++) {
        if (regex->names[group])
            array_set(vm, &named, array_key_name(regex->names[group]), value_retain(&columns->values[group]));
        array_add_new(vm, &named, array_key_int(group), value_retain(&columns->values[group]));
    }
    array_release(vm, columns);
    return named;
}

static Array *collect_by_pattern(Vm *vm, Search *search, uint32_t flags, int64_t *count)
{
    const Regex *regex = search->regex;
    Array *columns = array_new(vm, regex->group_count), *marks = array_empty();

    for (uint32_t group = 0; group < regex->group_count; group++)
        array_push(vm, columns, value_array(array_new(vm, 0)));
    for (; search_next(vm, search); ++*count) {
        for (uint32_t group = 0; group < regex->group_count; group++)
            array_push(vm, columns->values[group].array, search_group(vm, search, group, flags));
        if (search_mark(search))
            array_set(vm, &marks, array_key_int(*count), value_text(vm, search_mark(search)));
    }
    if (regex->names)
        columns = name_columns(vm, regex, columns);
    if (marks->count)
        array_set_text(vm, &columns, "MARK", value_array(marks));
    return columns;
}

static Array *collect_by_set(Vm *vm, Search *search, uint32_t flags, int64_t *count)
{
    Array *sets = array_new(vm, 0);

    for (; search_next(vm, search); ++*count)
        array_push(vm, sets, value_array(search_groups(vm, search, flags)));
    return sets;
}

BUILTIN(preg_match_all, MATCH_SIGNATURE)
{
    uint32_t flags = (uint32_t)args[3].integer;
    Array *matches = array_empty();
    int64_t count = 0;
    Search search = {0};

    if (!begin_match(vm, args, PREG_SET_ORDER, &search))
        return give(result, value_bool(false));
    if (value_is_reference(&args[2])) {
        matches = (flags & PREG_SET_ORDER ? collect_by_set : collect_by_pattern)(vm, &search, flags, &count);
    } else {
        while (search_next(vm, &search))
            count++;
    }
    *result = search.has_failed ? value_bool(false) : value_int(count);
    return argument_assign(vm, &args[2], value_array(matches));
}

BUILTIN(preg_grep, "string $pattern, array $array, int $flags = 0: array|false")
{
    Regex *regex = regex_find(vm, args[0].string);
    bool is_inverted = args[2].integer & PREG_GREP_INVERT;

    if (!regex)
        return give(result, value_bool(false));
    regex->matching->last_error = PREG_NO_ERROR;
    Array *kept = array_new(vm, 8);
    regex->pins++;
    ARRAY_FOREACH (args[1].array, entry) {
        String *subject = string_of_value(vm, entry.value);
        if (!subject)
            break;
        Search search = search_start(regex, subject, 0);
        bool is_found = search_next(vm, &search);
        string_release(vm, subject);
        if (search.has_failed)
            break;
        if (is_found != is_inverted)
            array_add_new(vm, &kept, entry.key, value_retain(entry.value));
    }
    regex->pins--;
    return give(result, value_array(kept));
}

/* Returns whether the piece was added. */
ALWAYS_INLINE bool add_piece(Vm *vm, Array *pieces, const String *subject, size_t start, size_t length, int64_t flags)
{
    if (!length && flags & PREG_SPLIT_NO_EMPTY)
        return false;

    const char *bytes = subject->bytes + (length ? start : 0);
    Value text = value_part(vm, subject, bytes, bytes + length);
    array_push(vm, pieces, flags & PREG_SPLIT_OFFSET_CAPTURE ? regex_with_offset(vm, text, (int64_t)start) : text);
    return true;
}

BUILTIN(preg_split, "string $pattern, string $subject, int $limit = -1, int $flags = 0: array|false")
{
    const Regex *regex = regex_find(vm, args[0].string);
    const String *subject = args[1].string;
    int64_t limit = args[2].integer == 0 || args[2].integer == -1 ? INT64_MAX : args[2].integer;
    int64_t flags = args[3].integer;

    if (!regex)
        return give(result, value_bool(false));
    regex->matching->last_error = PREG_NO_ERROR;

    Search search = search_start(regex, subject, 0);
    Array *pieces = array_new(vm, 8);
    size_t start = 0;
    for (; limit > 1 && search_next(vm, &search); start = search.offset) {
        limit -= add_piece(vm, pieces, subject, start, search_group_start(&search, 0) - start, flags);
        for (uint32_t group = 1; flags & PREG_SPLIT_DELIM_CAPTURE && group < search.count; group++)
            add_piece(vm, pieces, subject, search_group_start(&search, group), search_group_length(&search, group),
                      flags);
    }
    if (search.has_failed) {
        array_release(vm, pieces);
        return give(result, value_bool(false));
    }
    add_piece(vm, pieces, subject, start, subject->length - start, flags);
    return give(result, value_array(pieces));
}
