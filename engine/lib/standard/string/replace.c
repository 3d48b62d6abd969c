/* replace.c: str_replace() and substr_replace(). */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

typedef struct Replacement {
    const Value *search, *replace;
    bool ignores_case, is_counted;
    int64_t count;
} Replacement;

/* Takes `subject`, and returns it with every `search` replaced. Matches are looked for in `haystack`, which is the
 * subject or its lowercase twin. `found` is the first. */
static String *replace_matches(Vm *vm, Replacement *job, String *subject, const String *haystack, const char *found,
                               const String *search, const String *replacement)
{
    const char *at = haystack->bytes, *end = string_end(haystack);
    Buffer text = buffer_new(vm);

    /* With some room to spare, a long text need not move when it grows a little. */
    buffer_reserve(&text, subject->length + replacement->length +
                              (replacement->length > search->length ? subject->length / 8 : 0));
    do {
        buffer_append_piece(&text, subject->bytes + (at - haystack->bytes), (size_t)(found - at));
        buffer_append_piece(&text, replacement->bytes, replacement->length);
        at = found + search->length;
        job->count++;
    } while ((found = bytes_find(at, end, search->bytes, search->length)));
    buffer_append_piece(&text, subject->bytes + (at - haystack->bytes), (size_t)(end - at));
    string_release(vm, subject);
    return buffer_finish(&text);
}

/* These take `subject`. */

static String *replace_byte(Vm *vm, Replacement *job, String *subject, char from, char to)
{
    String *replaced = string_replace_byte(vm, subject, from, to);

    if (job->is_counted)
        job->count += (int64_t)bytes_count(subject->bytes, string_end(subject), 0xff, (uint8_t)from);
    string_release(vm, subject);
    return replaced;
}

static String *replace_any_case(Vm *vm, Replacement *job, String *subject, const String *search,
                                const String *replacement)
{
    String *haystack = string_to_lower(vm, subject), *needle = string_to_lower(vm, search);
    const char *found = bytes_find(haystack->bytes, string_end(haystack), needle->bytes, needle->length);

    if (found)
        subject = replace_matches(vm, job, subject, haystack, found, needle, replacement);
    string_release(vm, haystack);
    string_release(vm, needle);
    return subject;
}

ALWAYS_INLINE String *replace_one(Vm *vm, Replacement *job, String *subject, const String *search,
                                  const String *replacement)
{
    if (!search->length || search->length > subject->length)
        return subject;
    if (job->ignores_case)
        return replace_any_case(vm, job, subject, search, replacement);

    const char *found = bytes_find(subject->bytes, string_end(subject), search->bytes, search->length);
    if (!found)
        return subject;
    if (search->length == 1 && replacement->length == 1)
        return replace_byte(vm, job, subject, search->bytes[0], replacement->bytes[0]);
    return replace_matches(vm, job, subject, subject, found, search, replacement);
}

/* Returns the next of several texts, borrowed: null past an array's end, and a string every time. */
ALWAYS_INLINE const Value *next_text(const Value *texts, ArrayEntry *entry)
{
    static const Value null = {.type = TYPE_NULL};

    if (value_is_string(texts))
        return texts;
    return array_next_entry(texts->array, entry) ? entry->value : &null;
}

/* These take `subject`. The caller looks for an exception. */

static NOINLINE String *replace_converted(Vm *vm, Replacement *job, String *subject, const Value *search_value,
                                          const Value *replacement_value)
{
    String *search = string_of_value(vm, search_value),
           *replacement = search ? string_of_value(vm, replacement_value) : NULL;

    if (replacement) {
        subject = replace_one(vm, job, subject, search, replacement);
        string_release(vm, replacement);
    }
    if (search)
        string_release(vm, search);
    return subject;
}

static String *replace_several(Vm *vm, Replacement *job, String *subject)
{
    const Array *searches = job->search->array;
    ArrayEntry replacement_entry = {0};

    for (ArrayEntry entry = {0}; subject->length && array_next_entry(searches, &entry);) {
        const Value *replacement = next_text(job->replace, &replacement_entry);
        if (LIKELY(value_is_string(entry.value) && value_is_string(replacement))) {
            subject = replace_one(vm, job, subject, entry.value->string, replacement->string);
        } else {
            subject = replace_converted(vm, job, subject, entry.value, replacement);
            if (vm->exception)
                break;
        }
        vm_check_time(vm);
    }
    return subject;
}

ALWAYS_INLINE String *replace_all(Vm *vm, Replacement *job, String *subject)
{
    return value_is_string(job->search) ? replace_one(vm, job, subject, job->search->string, job->replace->string)
                                        : replace_several(vm, job, subject);
}

static bool replace(Vm *vm, Value *args, bool ignores_case, Value *result)
{
    Replacement job = {&args[0], &args[1], ignores_case, value_is_reference(&args[3]), 0};

    if (value_is_string(&args[0]) && value_is_array(&args[1]))
        return throw_argument_type(vm, 2, "must be of type string when argument #1 ($search) is a string");
    if (value_is_string(&args[2])) {
        value_store(result, value_string(replace_all(vm, &job, string_retain(args[2].string))));
    } else {
        Array *replaced = array_new(vm, args[2].array->count);
        ARRAY_FOREACH (args[2].array, entry) {
            vm_check_time(vm);
            String *subject = vm->exception ? NULL : string_of_value(vm, entry.value);
            if (!subject)
                break;
            array_add_new(vm, &replaced, entry.key, value_string(replace_all(vm, &job, subject)));
        }
        *result = value_array(replaced);
    }
    return !vm->exception && (!job.is_counted || argument_assign(vm, &args[3], value_int(job.count)));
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
    String *string = string_of_value(vm, subject), *spliced = NULL;

    if (!string)
        return NULL;
    int64_t offset = next_number(vm, &args[2], &cursors->offset, 0);
    int64_t length = next_number(vm, &args[3], &cursors->length, INT64_MAX);
    String *replacement = string_of_value(vm, next_text(&args[1], &cursors->replacement));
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
        vm_check_time(vm);
        String *spliced = splice_next(vm, args, &cursors, entry.value);
        if (!spliced)
            return false;
        array_add_new(vm, &result->array, entry.key, value_string(spliced));
    }
    return true;
}
