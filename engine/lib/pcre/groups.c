/* groups.c: what a match captured, as values. */
#include "lib/pcre/regex.h"
#include "lib/standard/string/bytes.h"
#include "value/array_edit.h"

Value regex_with_offset(Vm *vm, Value text, int64_t offset)
{
    Array *pair = array_new(vm, 2);

    array_push(vm, pair, text);
    array_push(vm, pair, value_int(offset));
    return value_array(pair);
}

ALWAYS_INLINE Value group_value(Vm *vm, const Search *search, uint32_t group, uint32_t flags)
{
    int64_t offset = -1;
    Value text;

    if (search_has_group(search, group)) {
        offset = (int64_t)search_group_start(search, group);
        const char *start = search->subject->bytes + offset;
        text = value_part(vm, search->subject, start, start + search_group_length(search, group));
    } else {
        text = flags & PREG_UNMATCHED_AS_NULL ? value_null() : value_string(string_empty());
    }
    return flags & PREG_OFFSET_CAPTURE ? regex_with_offset(vm, text, offset) : text;
}

Value search_group(Vm *vm, const Search *search, uint32_t group, uint32_t flags)
{
    return group_value(vm, search, group, flags);
}

const char *search_mark(const Search *search)
{
    return search->regex->has_verbs ? (const char *)pcre2_get_mark(search->data) : NULL;
}

/* Of several groups with one name, one that took no part does not displace another. There is room for a mark. */
static Array *named_groups(Vm *vm, const Search *search, uint32_t count, uint32_t flags)
{
    Array *groups = array_new_hash(vm, count + search->regex->name_count + search->regex->has_verbs);

    for (uint32_t group = 0; group < count; group++) {
        Value value = group_value(vm, search, group, flags);
        const String *name = search->regex->names ? search->regex->names[group] : NULL;
        if (name && (search_has_group(search, group) || !array_find_name(groups, name)))
            array_set(vm, &groups, array_key_name(name), value_retain(&value));
        Bucket *numbered = array_link_bucket(groups, hash_integer(group));
        numbered->index = group;
        value_store(&numbered->value, value);
    }
    groups->next_index = count;
    return groups;
}

static Array *numbered_groups(Vm *vm, const Search *search, uint32_t count, uint32_t flags)
{
    Array *groups = array_new(vm, count);

    for (uint32_t group = 0; group < count; group++)
        array_push(vm, groups, group_value(vm, search, group, flags));
    return groups;
}

Array *search_groups(Vm *vm, const Search *search, uint32_t flags)
{
    uint32_t count = flags & PREG_UNMATCHED_AS_NULL ? search->regex->group_count : search->count;
    const char *mark = search_mark(search);
    Array *groups = search->regex->names || mark ? named_groups(vm, search, count, flags)
                                                 : numbered_groups(vm, search, count, flags);

    if (mark)
        array_set(vm, &groups, array_key_name(LITERAL("MARK")), value_text(vm, mark));
    return groups;
}
