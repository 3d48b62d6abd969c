/* ereg.c: ereg(), ereg_replace(), split() and their kin, on POSIX extended regular expressions. */
#include "lib/pcre/posix_regex.h"
#include "lib/php5/builtin.h"
#include "lib/standard/string/bytes.h"

#define MAX_KEPT_PATTERNS 1024

PHP5_EXTENSION(ereg);

typedef struct Translations {
    Array *by_case[2]; /* by pattern, or NULL */
} Translations;

REQUEST_STATE(Translations, translations_of)

/* Takes `pattern`, which may be NULL after a failure. Returns its owned translation, or NULL after a warning. */
static String *translate(Vm *vm, String *pattern, bool ignores_case)
{
    Array **kept = &translations_of(vm)->by_case[ignores_case];
    const char *error = NULL;

    if (!pattern)
        return NULL;
    if (*kept && (*kept)->count >= MAX_KEPT_PATTERNS) {
        array_release(vm, *kept);
        *kept = NULL;
    }
    *kept = *kept ? *kept : array_empty();
    const Value *known = array_find_name(*kept, pattern);
    String *translated = known ? string_retain(known->string)
                               : posix_translate(vm, pattern->bytes, ignores_case ? POSIX_IGNORE_CASE : 0, &error);
    if (translated && !known)
        array_add_new(vm, kept, array_key_name(pattern), value_string(string_retain(translated)));
    string_release(vm, pattern);
    if (!translated)
        builtin_warning(vm, "%s", error);
    return translated;
}

/* ereg() */

static Array *list_groups(Vm *vm, const String *subject, const PosixMatch *match)
{
    Array *groups = array_new(vm, match->group_count);

    for (uint32_t i = 0; i < match->group_count; i++) {
        size_t length = match->groups[i].length;
        array_push(vm, groups,
                   length ? value_bytes(vm, subject->bytes + match->groups[i].start, length) : value_bool(false));
    }
    return groups;
}

static bool give_match(Vm *vm, Value *args, bool ignores_case, Value *result)
{
    const String *subject = args[1].string;
    bool wants_groups = value_is_reference(&args[2]);
    String *text = value_is_float(&args[0]) ? string_from_int(vm, value_to_int(vm, args)) : value_to_string(vm, args);
    String *pattern = translate(vm, text, ignores_case);
    PosixMatch match;

    give(result, value_bool(false));
    if (!pattern)
        return !vm->exception;
    PosixOutcome outcome =
        posix_search(vm, pattern, subject->bytes, subject->length, 0, wants_groups ? POSIX_WANTS_GROUPS : 0, &match);
    string_release(vm, pattern);
    if (outcome != POSIX_MATCH)
        return !vm->exception;
    give(result, value_int(wants_groups && match.groups[0].length ? (int64_t)match.groups[0].length : 1));
    return !wants_groups || argument_assign(vm, &args[2], value_array(list_groups(vm, subject, &match)));
}

#define MATCH_SIGNATURE "$pattern, string $string, &$registers = null"

PHP5_DEPRECATED(ereg, MATCH_SIGNATURE)
{
    return give_match(vm, args, false, result);
}

PHP5_DEPRECATED(eregi, MATCH_SIGNATURE)
{
    return give_match(vm, args, true, result);
}

/* ereg_replace() */

/* Anything but a string is the code of a character. */
static String *text_or_character(Vm *vm, const Value *argument)
{
    if (value_is_string(argument))
        return string_retain(argument->string);
    uint8_t code = (uint8_t)value_to_int(vm, argument);
    return code ? string_of_byte(code) : string_empty();
}

static void append_replacement(Buffer *text, const String *replacement, const char *subject, const PosixMatch *match)
{
    for (const char *at = replacement->bytes; at < string_end(replacement); at++) {
        uint32_t group = at[0] == '\\' && ascii_is_digit(at[1]) ? (uint32_t)(at[1] - '0') : UINT32_MAX;
        if (group >= match->group_count) {
            buffer_append_byte(text, *at);
            continue;
        }
        buffer_append(text, subject + match->groups[group].start, match->groups[group].length);
        at++;
    }
}

/* Returns the owned text, or NULL after a warning. */
static String *replace_all(Vm *vm, const String *pattern, const String *replacement, const String *subject)
{
    uint32_t flags = memchr(replacement->bytes, '\\', replacement->length) ? POSIX_WANTS_GROUPS : 0;
    Buffer text = buffer_new(vm);
    PosixOutcome outcome;
    PosixMatch match;
    size_t offset = 0;

    while ((outcome = posix_search(vm, pattern, subject->bytes, subject->length, offset, flags, &match)) ==
           POSIX_MATCH) {
        buffer_append(&text, subject->bytes + offset, match.groups[0].start - offset);
        append_replacement(&text, replacement, subject->bytes, &match);
        offset = match.groups[0].start + match.groups[0].length;
        if (match.groups[0].length)
            continue;
        if (offset == subject->length)
            break;
        buffer_append_byte(&text, subject->bytes[offset++]);
    }
    if (outcome == POSIX_FAILED) {
        buffer_free(&text);
        return NULL;
    }
    buffer_append(&text, subject->bytes + offset, subject->length - offset);
    return buffer_finish(&text);
}

static bool give_replaced(Vm *vm, const Value *args, bool ignores_case, Value *result)
{
    String *written = text_or_character(vm, &args[0]), *replacement = text_or_character(vm, &args[1]);
    String *pattern = translate(vm, written, ignores_case);
    String *replaced = pattern ? replace_all(vm, pattern, replacement, args[2].string) : NULL;

    string_release(vm, replacement);
    if (pattern)
        string_release(vm, pattern);
    return give(result, replaced ? value_string(replaced) : value_bool(false));
}

#define REPLACE_SIGNATURE "$pattern, $replacement, string $string"

PHP5_DEPRECATED(ereg_replace, REPLACE_SIGNATURE)
{
    return give_replaced(vm, args, false, result);
}

PHP5_DEPRECATED(eregi_replace, REPLACE_SIGNATURE)
{
    return give_replaced(vm, args, true, result);
}

/* split() */

/* Each search sees only what is left, so `^` matches again. Returns false after a warning. */
static bool add_pieces(Vm *vm, Array *pieces, const String *pattern, const String *subject, int64_t limit)
{
    const char *at = subject->bytes, *end = string_end(subject);
    PosixMatch match;

    for (; limit == -1 || limit > 1; limit -= limit != -1) {
        PosixOutcome outcome = posix_search(vm, pattern, at, (size_t)(end - at), 0, 0, &match);
        if (outcome == POSIX_FAILED)
            return false;
        if (outcome == POSIX_NO_MATCH)
            break;
        if (!match.groups[0].start && !match.groups[0].length) {
            builtin_warning(vm, "Invalid Regular Expression");
            return false;
        }
        array_push(vm, pieces, value_bytes(vm, at, match.groups[0].start));
        at += match.groups[0].start + match.groups[0].length;
    }
    array_push(vm, pieces, value_bytes(vm, at, (size_t)(end - at)));
    return true;
}

static bool give_pieces(Vm *vm, const Value *args, bool ignores_case, Value *result)
{
    String *pattern = translate(vm, string_retain(args[0].string), ignores_case);

    if (!pattern)
        return give(result, value_bool(false));
    give(result, value_array(array_new(vm, 0)));
    if (!add_pieces(vm, result->array, pattern, args[1].string, args[2].integer))
        value_replace(vm, result, value_bool(false));
    string_release(vm, pattern);
    return true;
}

#define SPLIT_SIGNATURE "string $pattern, string $string, int $limit = -1"

PHP5_DEPRECATED(split, SPLIT_SIGNATURE)
{
    return give_pieces(vm, args, false, result);
}

PHP5_DEPRECATED(spliti, SPLIT_SIGNATURE)
{
    return give_pieces(vm, args, true, result);
}

PHP5_DEPRECATED(sql_regcase, "string $string")
{
    Buffer text = buffer_new(vm);

    for (const char *at = args[0].string->bytes; at < string_end(args[0].string); at++) {
        if (ascii_is_alphanumeric(*at) && !ascii_is_digit(*at))
            buffer_append(&text, (char[]){'[', (char)(*at & ~0x20), (char)(*at | 0x20), ']'}, 4);
        else
            buffer_append_byte(&text, *at);
    }
    return give(result, value_string(buffer_finish(&text)));
}
