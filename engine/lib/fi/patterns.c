/* patterns.c: the EReg functions, whose patterns are extended, and the Reg_ functions, whose patterns are basic. */
#include "lib/fi/patterns.h"
#include "lib/fi/function.h"

#define REGISTER_COUNT 10

String *fi_pattern_new(Vm *vm, const char *pattern, uint32_t syntax)
{
    const char *fault;
    String *translated = posix_translate(vm, pattern, syntax, &fault);

    if (!translated)
        fi_error(vm, "Regular expression error %s in %s", fault, pattern);
    return translated;
}

/* `args` are the pattern, the subject, and perhaps the name of the registers, which a match sets. */
static bool search(Vm *vm, const Value *args, uint32_t syntax, uint32_t flags, PosixMatch *match)
{
    const String *subject = args[1].string, *registers = fi_optional_text(&args[2]);
    String *written = fi_text_or_character(vm, &args[0]), *pattern = fi_pattern_new(vm, written->bytes, syntax);

    string_release(vm, written);
    if (!pattern)
        return false;
    flags |= registers ? POSIX_WANTS_GROUPS : 0;
    bool matches = posix_search(vm, pattern, subject->bytes, subject->length, 0, flags, match) == POSIX_MATCH;
    string_release(vm, pattern);
    for (uint32_t group = 0; matches && registers && group < REGISTER_COUNT; group++)
        fi_write(vm, registers, string_of_byte((uint8_t)('0' + group)),
                 group < match->group_count
                     ? value_bytes(vm, subject->bytes + match->groups[group].start, match->groups[group].length)
                     : fi_empty());
    return matches;
}

static Value match_extended(Vm *vm, const Value *args, uint32_t syntax)
{
    PosixMatch match;

    if (!search(vm, args, syntax, 0, &match))
        return value_int(0);
    return value_int(value_is_string(&args[2]) && match.groups[0].length ? (int64_t)match.groups[0].length : 1);
}

FI_FORMULA(ereg, "vs|n", match_extended(vm, args, POSIX_EXTENDED));
FI_FORMULA(eregi, "vs|n", match_extended(vm, args, POSIX_IGNORE_CASE));

FI_FUNCTION(reg_match, "vs|n")
{
    PosixMatch match;

    return value_int(search(vm, args, POSIX_BASIC, POSIX_ANCHORED, &match) ? (int64_t)match.groups[0].length : 0);
}

FI_FUNCTION(reg_search, "vs|n")
{
    PosixMatch match;

    if (!search(vm, args, POSIX_BASIC, 0, &match))
        return fi_empty();
    return value_text(vm, args[1].string->bytes + match.groups[0].start);
}

/* As in POSIX's sed, an empty match straight after another match does not count. */
static Value replace_matches(Vm *vm, const String *written, uint32_t syntax, const String *with, const String *subject)
{
    String *pattern = written->length ? fi_pattern_new(vm, written->bytes, syntax) : NULL;
    Buffer replaced = buffer_new(vm);
    size_t copied = 0;
    PosixMatch match;

    if (!pattern)
        return value_string(string_retain(subject));
    for (size_t offset = 0; offset <= subject->length && posix_search(vm, pattern, subject->bytes, subject->length,
                                                                      offset, 0, &match) == POSIX_MATCH;) {
        size_t start = match.groups[0].start, length = match.groups[0].length;
        if (length || start > copied || offset == 0) {
            buffer_append(&replaced, subject->bytes + copied, start - copied);
            buffer_append_string(&replaced, with);
            copied = start + length;
        }
        if (written->bytes[0] == '^' && !(syntax & POSIX_BASIC))
            break;
        offset = start + (length ? length : 1);
    }
    string_release(vm, pattern);
    buffer_append_text(&replaced, subject->bytes + copied);
    return fi_finish(&replaced);
}

Value fi_delete_matches(Vm *vm, const String *pattern, const String *text)
{
    return replace_matches(vm, pattern, POSIX_BASIC, string_empty(), text);
}

static Value replace(Vm *vm, const Value *args, uint32_t syntax)
{
    String *pattern = fi_text_or_character(vm, &args[0]), *with = fi_text_or_character(vm, &args[1]);
    Value replaced = replace_matches(vm, pattern, syntax, with, args[2].string);

    string_release(vm, pattern);
    string_release(vm, with);
    return replaced;
}

FI_FORMULA(ereg_replace, "vvs", replace(vm, args, POSIX_EXTENDED));
FI_FORMULA(eregi_replace, "vvs", replace(vm, args, POSIX_IGNORE_CASE));
FI_FORMULA(reg_replace, "vvs", replace(vm, args, POSIX_BASIC));
