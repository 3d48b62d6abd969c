/* replace.c: preg_replace() and its kin. Strings that are returned are owned, or NULL after an error of any kind. */
#include "lib/builtin.h"
#include "lib/pcre/regex.h"
#include "lib/php5/core/evaluate.h"
#include "lib/standard/string/bytes.h"
#include "request/php5/input.h"

typedef struct Replacer {
    const Value *patterns;     /* a string or an array */
    const Value *replacements; /* the same, or NULL if there is a callback */
    Callable callback;
    uint32_t flags; /* for the callback's argument */
    bool drops_unchanged;
    uint64_t limit; /* for each pattern in each subject */
    int64_t count;
} Replacer;

/* Reads `\1`, `$1` or `${1}`, with one digit or two. Returns its end, or NULL if there is none at `at`. */
static const char *read_reference(const char *at, uint32_t *group)
{
    bool has_braces = at[0] == '$' && at[1] == '{';

    at += has_braces ? 2 : 1;
    if (!ascii_is_digit(*at))
        return NULL;
    *group = (uint32_t)(*at++ - '0');
    if (ascii_is_digit(*at))
        *group = *group * 10 + (uint32_t)(*at++ - '0');
    if (!has_braces)
        return at;
    return *at == '}' ? at + 1 : NULL;
}

/* Returns the next place in a template where a reference or an escape may start, or its end. */
static const char *skip_plain(const String *template, const char *at)
{
    static const ByteSet markers = {{1ULL << '$', 1ULL << ('\\' - 64)}};

    return byte_set_find(&markers, at, string_end(template));
}

ALWAYS_INLINE void append_template(Buffer *buffer, const String *template, const Search *search,
                                   void (*append_group)(Buffer *, const char *, size_t))
{
    const char *at = template->bytes, *end = string_end(template);

    while (at < end) {
        uint32_t group;
        const char *after = *at == '\\' || *at == '$' ? read_reference(at, &group) : NULL;
        if (!after) {
            at += at[0] == '\\' && (at[1] == '\\' || at[1] == '$');
            const char *plain = at;
            at = skip_plain(template, at + 1);
            buffer_append_piece(buffer, plain, (size_t)(at - plain));
            continue;
        }
        if (search_has_group(search, group))
            append_group(buffer, search->subject->bytes + search_group_start(search, group),
                         search_group_length(search, group));
        at = after;
    }
}

static COLD bool append_evaluated(Vm *vm, Buffer *buffer, const String *template, const Search *search)
{
    Buffer code = buffer_new(vm);
    Value text;

    append_template(&code, template, search, php5_append_with_slashes);
    bool has_run = php5_evaluate(vm, buffer_text(&code), code.length, &text);
    if (has_run && value_is_undefined(&text))
        fatal_error(vm, "preg_replace(): Failed evaluating code: \n%s", buffer_text(&code));
    bool is_appended = has_run && buffer_append_value(vm, buffer, &text);
    value_release(vm, &text);
    buffer_free(&code);
    return is_appended;
}

static bool append_called(Vm *vm, Buffer *buffer, const Replacer *replacer, const Search *search)
{
    Value groups = value_array(search_groups(vm, search, replacer->flags)), text;
    bool is_appended = call_function(vm, &replacer->callback, 1, &groups, &text);

    if (value_is_string(&text))
        buffer_append_piece(buffer, text.string->bytes, text.string->length);
    else
        is_appended = is_appended && buffer_append_value(vm, buffer, &text);
    value_release(vm, &text);
    value_release(vm, &groups);
    return is_appended;
}

/* Goes on from the search's first match. `template` is NULL if there is a callback. */
static NOINLINE String *replace_matches(Vm *vm, Replacer *replacer, Search *search, const String *template)
{
    const String *subject = search->subject;
    bool is_plain =
        template && !search->regex->evaluates && skip_plain(template, template->bytes) == string_end(template);
    uint64_t left = replacer->limit;
    Buffer buffer = buffer_new(vm);
    size_t copied = 0;

    buffer_reserve(&buffer, subject->length);
    do {
        replacer->count++;
        buffer_append_piece(&buffer, subject->bytes + copied, search_group_start(search, 0) - copied);
        copied = search->offset;
        if (is_plain)
            buffer_append_piece(&buffer, template->bytes, template->length);
        else if (!template)
            search->has_failed = !append_called(vm, &buffer, replacer, search);
        else if (search->regex->evaluates)
            search->has_failed = !append_evaluated(vm, &buffer, template, search);
        else
            append_template(&buffer, template, search, buffer_append);
    } while (--left && !search->has_failed && search_next(vm, search));
    if (search->has_failed) {
        buffer_free(&buffer);
        return NULL;
    }
    buffer_append_piece(&buffer, subject->bytes + copied, subject->length - copied);
    return buffer_finish(&buffer);
}

static COLD bool deprecate_evaluation(Vm *vm, Regex *regex)
{
    regex->pins++;
    bool goes_on = builtin_error(vm, E_DEPRECATED, "The /e modifier is deprecated, use preg_replace_callback instead");
    regex->pins--;
    return goes_on;
}

ALWAYS_INLINE String *replace_pattern(Vm *vm, Replacer *replacer, const String *pattern, const String *template,
                                      const String *subject)
{
    Regex *regex = vm->exception ? NULL : regex_find(vm, pattern);

    if (!regex)
        return NULL;
    regex->matching->last_error = PREG_NO_ERROR;
    if (UNLIKELY(regex->evaluates) && template && !deprecate_evaluation(vm, regex))
        return NULL;
    Search search = search_start(regex, subject, 0);
    if (!replacer->limit || !search_next(vm, &search))
        return search.has_failed ? NULL : string_retain(subject);
    regex->pins++;
    String *replaced = replace_matches(vm, replacer, &search, template);
    regex->pins--;
    return replaced;
}

/* The replacement for the next of several patterns: past the end of an array of them, it is empty. */
static String *next_template(Vm *vm, const Value *replacements, ArrayEntry *entry)
{
    if (value_is_string(replacements))
        return string_retain(replacements->string);
    return array_next_entry(replacements->array, entry) ? string_of_value(vm, entry->value) : string_empty();
}

static NOINLINE String *replace_several(Vm *vm, Replacer *replacer, const String *subject)
{
    const Value *replacements = replacer->replacements;
    String *current = string_retain(subject);
    ArrayEntry replacement = {0};
    ARRAY_FOREACH (replacer->patterns->array, entry) {
        String *pattern = string_of_value(vm, entry.value);
        String *template = pattern && replacements ? next_template(vm, replacements, &replacement) : NULL;
        String *next = pattern ? replace_pattern(vm, replacer, pattern, template, current) : NULL;
        if (pattern)
            string_release(vm, pattern);
        if (template)
            string_release(vm, template);
        string_release(vm, current);
        current = next;
        if (!current)
            break;
    }
    return current;
}

ALWAYS_INLINE String *replace_in_string(Vm *vm, Replacer *replacer, const String *subject)
{
    const Value *replacements = replacer->replacements;

    if (!value_is_string(replacer->patterns))
        return replace_several(vm, replacer, subject);
    return replace_pattern(vm, replacer, replacer->patterns->string, replacements ? replacements->string : NULL,
                           subject);
}

/* Returns an owned string, or null. */
static Value replace_in_text(Vm *vm, Replacer *replacer, const String *subject)
{
    int64_t count_before = replacer->count;
    String *replaced = replace_in_string(vm, replacer, subject);

    if (replaced && replacer->drops_unchanged && replacer->count == count_before) {
        string_release(vm, replaced);
        return value_null();
    }
    return replaced ? value_string(replaced) : value_null();
}

static Value replace_in_array(Vm *vm, Replacer *replacer, const Array *subjects)
{
    Array *results = array_new(vm, subjects->count);

    ARRAY_FOREACH (subjects, entry) {
        String *text = string_of_value(vm, entry.value);
        if (!text)
            continue;
        Value replaced = replace_in_text(vm, replacer, text);
        string_release(vm, text);
        if (!value_is_null(&replaced))
            array_add_new(vm, &results, entry.key, replaced);
    }
    return value_array(results);
}

/* `subject` is a string or an array. */
ALWAYS_INLINE Value replace_in(Vm *vm, Replacer *replacer, const Value *subject)
{
    return value_is_array(subject) ? replace_in_array(vm, replacer, subject->array)
                                   : replace_in_text(vm, replacer, subject->string);
}

static bool replace_with_templates(Vm *vm, Value *args, Value *result, bool drops_unchanged)
{
    Replacer replacer = {
        .patterns = &args[0],
        .replacements = &args[1],
        .drops_unchanged = drops_unchanged,
        .limit = (uint64_t)args[3].integer,
    };

    if (value_is_array(&args[1]) && !value_is_array(&args[0]))
        return throw_argument_type(vm, 1,
                                   "must be of type array when argument #2 ($replacement) is an array, string given");
    value_store(result, replace_in(vm, &replacer, &args[2]));
    return !value_is_reference(&args[4]) || argument_assign(vm, &args[4], value_int(replacer.count));
}

#define REPLACE_SIGNATURE \
    "array|string $pattern, array|string $replacement, array|string $subject, int $limit = -1, &$count = null" \
    ": array|string|null"

BUILTIN(preg_replace, REPLACE_SIGNATURE)
{
    return replace_with_templates(vm, args, result, false);
}

BUILTIN(preg_filter, REPLACE_SIGNATURE)
{
    return replace_with_templates(vm, args, result, true);
}

BUILTIN(preg_replace_callback, "array|string $pattern, callable $callback, array|string $subject, int $limit = -1, "
                               "&$count = null, int $flags = 0: array|string|null")
{
    Replacer replacer = {.patterns = &args[0], .flags = (uint32_t)args[5].integer, .limit = (uint64_t)args[3].integer};

    if (!argument_callable(vm, 2, &replacer.callback))
        return false;
    callable_retain(&replacer.callback);
    value_store(result, replace_in(vm, &replacer, &args[2]));
    callable_release(vm, &replacer.callback);
    return !value_is_reference(&args[4]) || argument_assign(vm, &args[4], value_int(replacer.count));
}

BUILTIN(preg_replace_callback_array,
        "array $pattern, array|string $subject, int $limit = -1, &$count = null, int $flags = 0: array|string|null")
{
    Value pattern;
    Replacer replacer = {.patterns = &pattern, .flags = (uint32_t)args[4].integer, .limit = (uint64_t)args[2].integer};

    *result = value_retain(&args[1]);
    ARRAY_FOREACH (args[0].array, entry) {
        if (!entry.key.string)
            return throw_argument_type(vm, 1, "must contain only string patterns as keys");
        if (!callable_resolve(vm, value_target(entry.value), vm_script_frame(vm), &replacer.callback, NULL))
            return throw_argument_type(vm, 1, "must contain only valid callbacks");
        pattern = value_string(entry.key.string);
        callable_retain(&replacer.callback);
        value_replace(vm, result, replace_in(vm, &replacer, result));
        callable_release(vm, &replacer.callback);
        if (value_is_null(result) || vm->exception)
            return !vm->exception;
    }
    return argument_assign(vm, &args[3], value_int(replacer.count));
}
