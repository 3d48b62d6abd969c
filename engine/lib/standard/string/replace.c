/* replace.c: str_replace() and substr_replace(). */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

/* Takes `subject`, and returns it with every `search` replaced. Matches are looked for in `haystack`, which is the
 * subject or its lowercase twin. */
static String *replace_matches(Vm *vm, String *subject, const String *haystack, const String *search,
                               const String *replacement, int64_t *count)
{
    const char *at = haystack->bytes, *end = string_end(haystack);
    const char *found = bytes_find(at, end, search->bytes, search->length);

    if (!found)
        return subject;
    Buffer text = buffer_new(vm);
    buffer_reserve(&text, subject->length - search->length + replacement->length);
    do {
        buffer_append(&text, subject->bytes + (at - haystack->bytes), (size_t)(found - at));
        buffer_append_string(&text, replacement);
        at = found + search->length;
        ++*count;
    } while ((found = bytes_find(at, end, search->bytes, search->length)));
    buffer_append(&text, subject->bytes + (at - haystack->bytes), (size_t)(end - at));
    string_release(vm, subject);
    return buffer_finish(&text);
}

typedef struct Replacement {
    const Value *search, *replace;
    bool ignores_case;
    int64_t count;
} Replacement;

/* Takes `subject`. */
static String *replace_one(Vm *vm, Replacement *job, String *subject, const String *search, const String *replacement)
{
    if (!search->length || search->length > subject->length)
        return subject;
    if (!job->ignores_case)
        return replace_matches(vm, subject, subject, search, replacement, &job->count);

    String *haystack = string_to_lower(vm, subject), *needle = string_to_lower(vm, search);
    subject = replace_matches(vm, subject, haystack, needle, replacement, &job->count);
    string_release(vm, haystack);
    string_release(vm, needle);
    return subject;
}

ALWAYS_INLINE String *text_of(Vm *vm, const Value *value)
{
    return LIKELY(value_is_string(value)) ? string_retain(value->string) : value_to_string(vm, value);
}

/* Returns the next of several texts, owned, or NULL on failure: "" past an array's end, and a string every time. */
static String *next_text(Vm *vm, const Value *texts, ArrayEntry *entry)
{
    if (value_is_string(texts))
        return string_retain(texts->string);
    return array_next_entry(texts->array, entry) ? text_of(vm, entry->value) : string_empty();
}

/* Takes `subject`. The caller looks for an exception. */
static String *replace_all(Vm *vm, Replacement *job, String *subject)
{
    ArrayEntry replacement_entry = {0};

    if (value_is_string(job->search))
        return replace_one(vm, job, subject, job->search->string, job->replace->string);
    for (ArrayEntry entry = {0}; subject->length && array_next_entry(job->search->array, &entry);) {
        String *search = text_of(vm, entry.value);
        if (!search)
            break;
        String *replacement = next_text(vm, job->replace, &replacement_entry);
        if (replacement) {
            subject = replace_one(vm, job, subject, search, replacement);
            string_release(vm, replacement);
        }
        string_release(vm, search);
        if (!replacement)
            break;
        vm_check_time(vm);
    }
    return subject;
}

static bool replace(Vm *vm, Value *args, bool ignores_case, Value *result)
{
    Replacement job = {&args[0], &args[1], ignores_case, 0};

    if (value_is_string(&args[0]) && value_is_array(&args[1]))
        return throw_argument_type(vm, 2, "must be of type string when argument #1 ($search) is a string");
    if (value_is_string(&args[2])) {
        value_store(result, value_string(replace_all(vm, &job, string_retain(args[2].string))));
    } else {
        Array *replaced = array_new(vm, args[2].array->count);
        ARRAY_FOREACH (args[2].array, entry) {
            String *subject = vm->exception ? NULL : text_of(vm, entry.value);
            if (!subject)
                break;
            array_add_new(vm, &replaced, entry.key, value_string(replace_all(vm, &job, subject)));
        }
        *result = value_array(replaced);
    }
    return !vm->exception && (!value_is_reference(&args[3]) || argument_assign(vm, &args[3], value_int(job.count)));
}

#define REPLACE_SIGNATURE \
    "array|string $search, array|string $replace, array|string $subject, &$count = null: array|string"

BUILTIN(str_replace, REPLACE_SIGNATURE)
{
    return replace(vm, args, false, result);
}

BUILTIN(str_ireplace, REPLACE_SIGNATURE)
{
    return replace(vm, args, true, result);
}

static String *splice(Vm *vm, const String *string, const String *replacement, int64_t offset, int64_t length)
{
    Span span = span_clamp(string->length, offset, length);
    size_t tail = string->length - span.offset - span.length;
    String *spliced = string_allocate(vm, span.offset + replacement->length + tail);
    char *to = mempcpy(spliced->bytes, string->bytes, span.offset);

    memcpy(mempcpy(to, replacement->bytes, replacement->length), string_end(string) - tail, tail);
    return spliced;
}

/* As next_text(). Null, and an array's end, give `fallback`. */
static int64_t next_number(Vm *vm, const Value *numbers, ArrayEntry *entry, int64_t fallback)
{
    if (value_is_array(numbers))
        return array_next_entry(numbers->array, entry) ? value_to_int(vm, entry->value) : fallback;
    return value_is_int(numbers) ? numbers->integer : fallback;
}

typedef struct SpliceCursors {
    ArrayEntry replacement, offset, length;
} SpliceCursors;

/* Returns an owned string, or NULL on failure. */
static String *splice_next(Vm *vm, const Value *args, SpliceCursors *cursors, const Value *subject)
{
    String *string = text_of(vm, subject), *spliced = NULL;

    if (!string)
        return NULL;
    int64_t offset = next_number(vm, &args[2], &cursors->offset, 0);
    int64_t length = next_number(vm, &args[3], &cursors->length, INT64_MAX);
    String *replacement = next_text(vm, &args[1], &cursors->replacement);
    if (replacement) {
        spliced = splice(vm, string, replacement, offset, length);
        string_release(vm, replacement);
    }
    string_release(vm, string);
    return spliced;
}

BUILTIN(substr_replace,
        "array|string $string, array|string $replace, array|int $offset, array|int|null $length = null: array|string")
{
    SpliceCursors cursors = {0};

    if (value_is_string(&args[0])) {
        if (value_is_array(&args[2]) || value_is_array(&args[3]))
            return throw_argument_type(vm, value_is_array(&args[2]) ? 3 : 4,
                                       "cannot be an array when working on a single string");
        String *spliced = splice_next(vm, args, &cursors, &args[0]);
        return spliced && give(result, value_string(spliced));
    }
    *result = value_array(array_new(vm, args[0].array->count));
    ARRAY_FOREACH (args[0].array, entry) {
        String *spliced = splice_next(vm, args, &cursors, entry.value);
        if (!spliced)
            return false;
        array_add_new(vm, &result->array, entry.key, value_string(spliced));
    }
    return true;
}
