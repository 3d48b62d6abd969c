/* ereg.c: matching, replacing and splitting with mb_ereg() and its kin. */
#include "lib/mbstring/regex.h"
#include <stdlib.h>

typedef struct Match {
    Vm *vm;
    OnigRegex regex;
    const String *subject;
    OnigRegion *region;
} Match;

/* How a group that has no text is reported. */
typedef enum Absence {
    EMPTY_IS_FALSE,
    UNSET_IS_FALSE,
    UNSET_IS_EMPTY,
} Absence;

static bool group_is_set(const Match *match, int group)
{
    return group >= 0 && group < match->region->num_regs && match->region->beg[group] >= 0 &&
           match->region->beg[group] <= match->region->end[group];
}

static Value group_value(const Match *match, int group, Absence absence)
{
    if (!group_is_set(match, group))
        return absence == UNSET_IS_EMPTY ? value_string(string_empty()) : value_bool(false);

    const char *start = match->subject->bytes + match->region->beg[group];
    const char *end = match->subject->bytes + match->region->end[group];
    return start == end && absence == EMPTY_IS_FALSE ? value_bool(false)
                                                     : value_part(match->vm, match->subject, start, end);
}

static int group_named(const Match *match, const char *name, const char *end)
{
    return onig_name_to_backref_number(match->regex, (const OnigUChar *)name, (const OnigUChar *)end, match->region);
}

typedef struct GroupNames {
    struct {
        const char *start, *end;
    } * items;
    size_t count;
} GroupNames;

/* It only takes notes: an allocation could leave the library by longjmp(). */
static int note_name(const OnigUChar *name, const OnigUChar *end, UNUSED int count, UNUSED int *groups,
                     UNUSED OnigRegex regex, void *data)
{
    GroupNames *names = data;

    names->items[names->count].start = (const char *)name;
    names->items[names->count++].end = (const char *)end;
    return 0;
}

/* Returns an owned array of the groups, by number and then by name. */
static Value groups_array(const Match *match, Absence absence)
{
    Vm *vm = match->vm;
    Array *groups = array_new(vm, (size_t)match->region->num_regs);
    GroupNames names = {0};
    size_t size = (size_t)onig_number_of_names(match->regex) * sizeof(*names.items);

    for (int group = 0; group < match->region->num_regs; group++)
        array_push(vm, groups, group_value(match, group, absence));
    names.items = vm_allocate(vm, size);
    onig_foreach_name(match->regex, note_name, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *start = names.items[i].start, *end = names.items[i].end;
        String *name = string_new(vm, start, (size_t)(end - start));
        array_set(vm, &groups, array_key_string(name),
                  group_value(match, group_named(match, start, end), EMPTY_IS_FALSE));
        string_release(vm, name);
    }
    vm_free(vm, names.items, size);
    return value_array(groups);
}

static int search(Match *match, size_t offset)
{
    return regex_search(match->vm, match->regex, match->subject, offset, false, &match->region);
}

/* `letters` is null or a string. Returns NULL after a warning, or on failure. */
static OnigRegex compile(Vm *vm, const String *pattern, const Value *letters, OnigOptionType more_flags)
{
    RegexOptions options;

    if (!regex_options(vm, letters, &options))
        return NULL;
    options.flags |= more_flags;
    return mb_regex_compile(vm, pattern, options);
}

static const Value no_letters = {.type = TYPE_NULL};

static bool find_groups(Vm *vm, Value *args, OnigOptionType flags, Value *result)
{
    Match match = {vm, NULL, args[1].string, NULL};

    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (!argument_assign(vm, &args[2], value_array(array_empty())))
        return false;
    bool is_found = regex_accepts(vm, match.subject) &&
                    (match.regex = compile(vm, args[0].string, &no_letters, flags)) && search(&match, 0) >= 0;
    *result = value_bool(is_found);
    return !is_found || !value_is_reference(&args[2]) ||
           argument_assign(vm, &args[2], groups_array(&match, EMPTY_IS_FALSE));
}

BUILTIN(mb_ereg, "string $pattern, string $string, &$matches = null: bool")
{
    return find_groups(vm, args, ONIG_OPTION_NONE, result);
}

BUILTIN(mb_eregi, "string $pattern, string $string, &$matches = null: bool")
{
    return find_groups(vm, args, ONIG_OPTION_IGNORECASE, result);
}

BUILTIN(mb_ereg_match, "string $pattern, string $string, ?string $options = null: bool")
{
    OnigRegex regex = compile(vm, args[0].string, &args[2], ONIG_OPTION_NONE);
    OnigRegion *region;

    *result = value_bool(regex && regex_accepts(vm, args[1].string) &&
                         regex_search(vm, regex, args[1].string, 0, true, &region) >= 0);
    return !vm->exception;
}

/* Reads what follows a backslash: a digit, or k<name> or k'name'. Returns the group, or -1, and where it ends. */
static int parse_group_reference(const Match *match, const char **at)
{
    const char *text = *at;
    bool numbers_count = onig_noname_group_capture_is_active(match->regex);

    if (ascii_is_digit(*text)) {
        ++*at;
        return *text == '0' || numbers_count ? *text - '0' : -1;
    }
    if (text[0] != 'k' || (text[1] != '<' && text[1] != '\''))
        return -1;

    const char *name = text + 2, *end = strchrnul(name, text[1] == '<' ? '>' : '\'');
    size_t digits = strspn(name, "0123456789");
    *at = end + (*end != '\0');
    if (!*end || end == name)
        return -1;
    if (name + digits < end)
        return group_named(match, name, end);
    int group = digits < 6 ? (int)strtol(name, NULL, 10) : -1;
    return group == 0 || numbers_count ? group : -1;
}

static void append_expanded(const Match *match, Buffer *out, const String *replacement)
{
    for (const char *at = replacement->bytes; at < string_end(replacement);) {
        const char *start = at;
        at += regex_character_length(match->vm, replacement, (size_t)(at - replacement->bytes));
        int group = *start == '\\' && at == start + 1 ? parse_group_reference(match, &at) : -1;
        if (group < 0 || group >= match->region->num_regs)
            buffer_append(out, start, (size_t)(at - start));
        else if (group_is_set(match, group))
            buffer_append(out, match->subject->bytes + match->region->beg[group],
                          (size_t)(match->region->end[group] - match->region->beg[group]));
    }
}

static bool append_from_callback(const Match *match, Buffer *out, const Callable *callback)
{
    Vm *vm = match->vm;
    Value groups = groups_array(match, UNSET_IS_EMPTY), answer;
    bool is_appended = call_function(vm, callback, 1, &groups, &answer) && buffer_append_value(vm, out, &answer);

    value_release(vm, &answer);
    value_release(vm, &groups);
    return is_appended;
}

/* `callback` is NULL if the second argument is the replacement. */
static bool replace(Vm *vm, const Value *args, const Callable *callback, OnigOptionType flags, Value *result)
{
    const String *subject = args[2].string;
    Match match = {vm, NULL, subject, NULL};
    Buffer out = buffer_new(vm);
    size_t copied = 0;
    int found = ONIG_MISMATCH;

    if (!regex_accepts(vm, subject))
        return true;
    *result = value_bool(false);
    if (!(match.regex = compile(vm, args[0].string, &args[3], flags)))
        return !vm->exception;
    for (size_t offset = 0; offset <= subject->length && (found = search(&match, offset)) >= 0;) {
        size_t start = (size_t)match.region->beg[0], end = (size_t)match.region->end[0];
        buffer_append(&out, subject->bytes + copied, start > copied ? start - copied : 0);
        if (!callback)
            append_expanded(&match, &out, args[1].string);
        else if (!append_from_callback(&match, &out, callback))
            break;
        copied = end;
        offset = end > offset ? end : offset + regex_character_length(vm, subject, offset);
    }
    buffer_append(&out, subject->bytes + copied, subject->length - copied);
    if (found >= ONIG_MISMATCH)
        return give_buffer(result, &out) && !vm->exception;
    buffer_free(&out);
    return regex_warn(vm, "mbregex search failure in php_mbereg_replace_exec()", found);
}

#define REPLACE_SIGNATURE \
    "string $pattern, string $replacement, string $string, ?string $options = null: string|false|null"

BUILTIN(mb_ereg_replace, REPLACE_SIGNATURE)
{
    return replace(vm, args, NULL, ONIG_OPTION_NONE, result);
}

BUILTIN(mb_eregi_replace, REPLACE_SIGNATURE)
{
    return replace(vm, args, NULL, ONIG_OPTION_IGNORECASE, result);
}

BUILTIN(mb_ereg_replace_callback,
        "string $pattern, callable $callback, string $string, ?string $options = null: string|false|null")
{
    Callable callback;
    return argument_callable(vm, 2, &callback) && replace(vm, args, &callback, ONIG_OPTION_NONE, result);
}

BUILTIN(mb_split, "string $pattern, string $string, int $limit = -1: array|false")
{
    const String *subject = args[1].string;
    Match match = {vm, regex_accepts(vm, subject) ? compile(vm, args[0].string, &no_letters, 0) : NULL, subject, NULL};
    int64_t cuts = args[2].integer - (args[2].integer > 0);
    size_t piece = 0;
    int found = ONIG_MISMATCH;

    *result = value_bool(false);
    if (!match.regex)
        return !vm->exception;
    Array *pieces = array_new(vm, 0);
    for (size_t offset = 0; cuts && offset < subject->length && (found = search(&match, offset)) >= 0;) {
        size_t start = (size_t)match.region->beg[0], end = (size_t)match.region->end[0];
        if (end <= offset) {
            offset += regex_character_length(vm, subject, offset);
            continue;
        }
        if (start >= subject->length || start < piece)
            break;
        array_push(vm, pieces, value_bytes(vm, subject->bytes + piece, start - piece));
        piece = offset = end;
        cuts -= cuts > 0;
    }
    array_push(vm, pieces, value_bytes(vm, subject->bytes + piece, subject->length - piece));
    if (found >= ONIG_MISMATCH)
        return give(result, value_array(pieces));
    array_release(vm, pieces);
    return regex_warn(vm, "mbregex search failure in mbsplit()", found);
}

/* The search that mb_ereg_search_init() starts and its kin continue. */
typedef struct Scan {
    Value subject, groups; /* owned; undefined if there is none */
    OnigRegex regex;
    size_t offset;
} Scan;

REQUEST_STATE(Scan, current_scan)

BUILTIN(mb_ereg_search_init, "string $string, ?string $pattern = null, ?string $options = null: bool")
{
    Scan *scan = current_scan(vm);

    if (value_is_string(&args[1]) && !args[1].string->length)
        return throw_argument_value(vm, 2, "must not be empty");
    *result = value_bool(false);
    if (value_is_string(&args[1]) && !(scan->regex = compile(vm, args[1].string, &args[2], ONIG_OPTION_NONE)))
        return !vm->exception;

    bool is_valid = regex_accepts(vm, args[0].string);
    value_replace(vm, &scan->subject, value_retain(&args[0]));
    value_replace(vm, &scan->groups, value_undefined());
    scan->offset = is_valid ? 0 : args[0].string->length;
    return give(result, value_bool(is_valid));
}

/* Returns the region of the next match, or NULL. The caller looks for an exception. */
static const OnigRegion *scan_on(Vm *vm, const Value *args)
{
    Scan *scan = current_scan(vm);

    value_replace(vm, &scan->groups, value_undefined());
    if (value_is_string(&args[0]) && !(scan->regex = compile(vm, args[0].string, &args[1], ONIG_OPTION_NONE)))
        return NULL;
    if (!scan->regex || value_is_undefined(&scan->subject)) {
        throw_error(vm, "No %s was provided", scan->regex ? "string" : "pattern");
        return NULL;
    }
    Match match = {vm, scan->regex, scan->subject.string, NULL};
    int found = scan->offset <= match.subject->length && regex_accepts(vm, match.subject) ? search(&match, scan->offset)
                                                                                          : ONIG_MISMATCH;
    if (found == ONIG_MISMATCH)
        scan->offset = match.subject->length;
    else if (found < 0)
        regex_warn(vm, "mbregex search failure in mbregex_search()", found);
    if (found < 0)
        return NULL;
    scan->groups = groups_array(&match, UNSET_IS_FALSE);
    scan->offset = (size_t)match.region->end[0];
    return match.region;
}

BUILTIN(mb_ereg_search, "?string $pattern = null, ?string $options = null: bool")
{
    return give(result, value_bool(scan_on(vm, args))) && !vm->exception;
}

BUILTIN(mb_ereg_search_pos, "?string $pattern = null, ?string $options = null: array|false")
{
    const OnigRegion *region = scan_on(vm, args);

    if (!region)
        return give(result, value_bool(false)) && !vm->exception;
    Array *span = array_new(vm, 2);
    array_push(vm, span, value_int(region->beg[0]));
    array_push(vm, span, value_int(region->end[0] - region->beg[0]));
    return give(result, value_array(span));
}

BUILTIN(mb_ereg_search_getregs, ": array|false")
{
    const Value *groups = &current_scan(vm)->groups;
    return give(result, value_is_undefined(groups) ? value_bool(false) : value_retain(groups));
}

BUILTIN(mb_ereg_search_regs, "?string $pattern = null, ?string $options = null: array|false")
{
    *result = scan_on(vm, args) ? value_retain(&current_scan(vm)->groups) : value_bool(false);
    return !vm->exception;
}

BUILTIN(mb_ereg_search_getpos, ": int")
{
    return give(result, value_int((int64_t)current_scan(vm)->offset));
}

BUILTIN(mb_ereg_search_setpos, "int $offset: bool")
{
    Scan *scan = current_scan(vm);
    bool has_subject = value_is_string(&scan->subject);
    int64_t length = has_subject ? (int64_t)scan->subject.string->length : INT64_MAX;
    int64_t offset = args[0].integer + (args[0].integer < 0 && has_subject ? length : 0);

    if (offset < 0 || offset > length)
        return throw_argument_value(vm, 1, "is out of range");
    scan->offset = (size_t)offset;
    return give(result, value_bool(true));
}
