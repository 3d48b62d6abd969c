/* regex.c: the request's encoding, options and compiled expressions. */
#include "lib/mbstring/regex.h"
#include "value/cleanups.h"
#include <limits.h>
#include <pthread.h>

enum {
    FIRST_RETRY_BUDGET = 1 << 22,
    COMPILED_BYTES_EACH = 64, /* an estimate for memory_limit, for each byte of a pattern */
    COMPILED_BYTES_BASE = 1024,
};

SETTING(regex_retry_limit, "mbstring.regex_retry_limit", "1000000", SETTING_ALL, NULL);
SETTING(regex_stack_limit, "mbstring.regex_stack_limit", "100000", SETTING_ALL, NULL);

/* onig_version() writes to one buffer for all threads. */
CONSTANT_COMPUTED(MB_ONIGURUMA_VERSION)
{
    return give(result, value_string(string_format(vm, "%d.%d.%d", ONIGURUMA_VERSION_MAJOR, ONIGURUMA_VERSION_MINOR,
                                                   ONIGURUMA_VERSION_TEENY)));
}

/* `name` is what mb_regex_encoding() reports, and mbstring knows it too. */
static const struct RegexEncoding {
    const char *name;
    OnigEncoding oniguruma;
    const char *aliases; /* between bars */
} regex_encodings[] = {
    {"UTF-8", ONIG_ENCODING_UTF8, ""},
    {"EUC-JP", ONIG_ENCODING_EUC_JP, "|UJIS|EUCJP-WIN|"},
    {"UTF-16", ONIG_ENCODING_UTF16_BE, "|UTF-16BE|"},
    {"UTF-16LE", ONIG_ENCODING_UTF16_LE, ""},
    {"UCS-4", ONIG_ENCODING_UTF32_BE, "|UTF-32|UTF-32BE|"},
    {"UCS-4LE", ONIG_ENCODING_UTF32_LE, "|UTF-32LE|"},
    {"SJIS", ONIG_ENCODING_SJIS, "|CP932|SJIS-WIN|"},
    {"BIG5", ONIG_ENCODING_BIG5, "|BIG-5|"},
    {"EUC-CN", ONIG_ENCODING_EUC_CN, "|GB-2312|GB_2312|"},
    {"EUC-TW", ONIG_ENCODING_EUC_TW, ""},
    {"EUC-KR", ONIG_ENCODING_EUC_KR, ""},
    {"KOI8R", ONIG_ENCODING_KOI8_R, "|KOI8-R|KOI-8R|"},
#define ISO_8859(part) \
    { \
        "ISO-8859-" #part, ONIG_ENCODING_ISO_8859_##part, "|ISO_8859_" #part "|ISO8859_" #part "|" \
    }
    ISO_8859(1),
    ISO_8859(2),
    ISO_8859(3),
    ISO_8859(4),
    ISO_8859(5),
    ISO_8859(6),
    ISO_8859(7),
    ISO_8859(8),
    ISO_8859(9),
    ISO_8859(10),
    ISO_8859(13),
    ISO_8859(14),
    ISO_8859(15),
    ISO_8859(16),
#undef ISO_8859
    {"ASCII", ONIG_ENCODING_ASCII, "|US_ASCII|ISO646|"},
};

static const struct {
    char letter;
    OnigOptionType flags;
} flag_letters[] = {
    {'i', ONIG_OPTION_IGNORECASE},
    {'x', ONIG_OPTION_EXTEND},
    {'p', ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE},
    {'m', ONIG_OPTION_MULTILINE},
    {'s', ONIG_OPTION_SINGLELINE},
    {'l', ONIG_OPTION_FIND_LONGEST},
    {'n', ONIG_OPTION_FIND_NOT_EMPTY},
};

static const char syntax_letters[] = "jugcrzbd";
static OnigSyntaxType *const syntaxes[] = {
    ONIG_SYNTAX_JAVA, ONIG_SYNTAX_GNU_REGEX, ONIG_SYNTAX_GREP,        ONIG_SYNTAX_EMACS,
    ONIG_SYNTAX_RUBY, ONIG_SYNTAX_PERL_NG,   ONIG_SYNTAX_POSIX_BASIC, ONIG_SYNTAX_POSIX_EXTENDED,
};

typedef struct RegexState {
    const struct RegexEncoding *encoding; /* NULL follows the internal encoding */
    RegexOptions options;
    Array *compiled; /* by encoding, options and pattern */
    OnigRegion *region;
    OnigMatchParam *limits;
} RegexState;

REQUEST_STATE(RegexState, raw_state)

static pthread_once_t library_once = PTHREAD_ONCE_INIT;

static void start_library(void)
{
    OnigEncoding used[COUNT_OF(regex_encodings)];

    for (size_t i = 0; i < COUNT_OF(used); i++)
        used[i] = regex_encodings[i].oniguruma;
    onig_initialize(used, COUNT_OF(used));
}

static apr_status_t free_state(void *data)
{
    RegexState *state = data;

    onig_region_free(state->region, true);
    onig_free_match_param(state->limits);
    return APR_SUCCESS;
}

static apr_status_t free_regex(void *regex)
{
    onig_free(regex);
    return APR_SUCCESS;
}

static RegexState *regex_state(Vm *vm)
{
    RegexState *state = raw_state(vm);

    if (!state->compiled) {
        pthread_once(&library_once, start_library);
        *state = (RegexState){NULL,
                              {ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE, ONIG_SYNTAX_RUBY},
                              array_empty(),
                              onig_region_new(),
                              onig_new_match_param()};
        cleanup_add(vm, state, free_state);
    }
    return state;
}

static const struct RegexEncoding *find_regex_encoding(Vm *vm, const char *name)
{
    const Encoding *known = strncasecmp(name, "byte", strlen("byte")) ? encoding_find(name, strlen(name)) : NULL;
    const char *canonical = known ? known->name : name;
    String *barred = string_format(vm, "|%s|", canonical);
    const struct RegexEncoding *found = NULL;

    for (size_t i = 0; i < COUNT_OF(regex_encodings) && !found; i++)
        if (!strcmp(regex_encodings[i].name, canonical) || strcasestr(regex_encodings[i].aliases, barred->bytes))
            found = &regex_encodings[i];
    string_release(vm, barred);
    return found;
}

/* As in PHP, the default is the settings' encoding, not one chosen with mb_internal_encoding(). */
static const struct RegexEncoding *current_encoding(Vm *vm)
{
    RegexState *state = regex_state(vm);

    if (!state->encoding)
        state->encoding = find_regex_encoding(vm, configured_internal_name(vm)->bytes);
    if (!state->encoding)
        state->encoding = &regex_encodings[0];
    return state->encoding;
}

bool regex_accepts(Vm *vm, const String *string)
{
    const char *name = current_encoding(vm)->name;
    return string->length <= INT_MAX && encoding_accepts(vm, encoding_find(name, strlen(name)), string);
}

size_t regex_character_length(Vm *vm, const String *string, size_t offset)
{
    OnigEncoding encoding = current_encoding(vm)->oniguruma;

    if (string->length - offset < (size_t)ONIGENC_MBC_MINLEN(encoding))
        return 1;
    size_t length = (size_t)ONIGENC_MBC_ENC_LEN(encoding, (const OnigUChar *)string->bytes + offset);
    return length < string->length - offset ? length : string->length - offset;
}

bool regex_options(Vm *vm, const Value *argument, RegexOptions *options)
{
    if (!value_is_string(argument)) {
        *options = regex_state(vm)->options;
        return true;
    }
    *options = (RegexOptions){ONIG_OPTION_NONE, ONIG_SYNTAX_RUBY};
    for (const char *at = argument->string->bytes; at < string_end(argument->string); at++) {
        const char *syntax = memchr(syntax_letters, *at, COUNT_OF(syntaxes));
        size_t flag = 0;
        while (flag < COUNT_OF(flag_letters) && flag_letters[flag].letter != *at)
            flag++;
        if (syntax)
            options->syntax = syntaxes[syntax - syntax_letters];
        else if (flag < COUNT_OF(flag_letters))
            options->flags |= flag_letters[flag].flags;
        else
            return throw_value_error(vm, "Option \"%c\" is not supported", *at);
    }
    return true;
}

bool regex_warn(Vm *vm, const char *what, int code)
{
    OnigUChar message[ONIG_MAX_ERROR_MESSAGE_LEN];

    onig_error_code_to_str(message, code);
    return builtin_warning(vm, "%s: %s", what, message);
}

static OnigRegex compile_anew(Vm *vm, const String *pattern, RegexOptions options, OnigEncoding encoding)
{
    const OnigUChar *start = (const OnigUChar *)pattern->bytes;
    OnigUChar message[ONIG_MAX_ERROR_MESSAGE_LEN];
    size_t size = COMPILED_BYTES_BASE + COMPILED_BYTES_EACH * pattern->length;
    OnigErrorInfo error;
    OnigRegex regex;

    heap_charge_or_fail(&vm->heap, size);
    int code = onig_new(&regex, start, start + pattern->length, options.flags, encoding, options.syntax, &error);
    if (code == ONIG_NORMAL) {
        cleanup_add(vm, regex, free_regex);
        return regex;
    }
    heap_refund(&vm->heap, size);
    onig_error_code_to_str(message, code, &error);
    builtin_warning(vm, "mbregex compile err: %s", message);
    return NULL;
}

static OnigRegex compile_cached(Vm *vm, const String *pattern, RegexOptions options, OnigEncoding encoding)
{
    RegexState *state = regex_state(vm);
    uintptr_t variant[] = {(uintptr_t)encoding, (uintptr_t)options.syntax, options.flags};
    Buffer text = buffer_new(vm);

    buffer_append(&text, (const char *)variant, sizeof(variant));
    buffer_append_string(&text, pattern);
    String *key = buffer_finish(&text);
    OnigRegex regex = table_find(state->compiled, key);
    if (!regex && (regex = compile_anew(vm, pattern, options, encoding)))
        table_set(vm, &state->compiled, key, regex);
    string_release(vm, key);
    return regex;
}

OnigRegex mb_regex_compile(Vm *vm, const String *pattern, RegexOptions options)
{
    if (regex_accepts(vm, pattern))
        return compile_cached(vm, pattern, options, current_encoding(vm)->oniguruma);
    builtin_warning(vm, "Pattern is not valid under %s encoding", current_encoding(vm)->name);
    return NULL;
}

static unsigned limit_from(Vm *vm, const Setting *setting)
{
    int64_t limit = setting_int(vm, setting);
    return limit > 0 && limit < UINT_MAX ? (unsigned)limit : 0;
}

/* Oniguruma cannot be interrupted, so a search gets a budget of retries. When that runs out, the time limit is looked
 * at and the search starts again with twice as many. */
int regex_search(Vm *vm, OnigRegex regex, const String *subject, size_t offset, bool is_anchored, OnigRegion **region)
{
    RegexState *state = regex_state(vm);
    const OnigUChar *start = (const OnigUChar *)subject->bytes, *end = start + subject->length;
    unsigned retry_limit = limit_from(vm, &setting_regex_retry_limit);

    *region = state->region;
    onig_set_match_stack_limit_size_of_match_param(state->limits, limit_from(vm, &setting_regex_stack_limit));
    onig_set_retry_limit_in_match_of_match_param(state->limits, retry_limit);
    for (unsigned long budget = FIRST_RETRY_BUDGET;; budget *= 2) {
        vm_check_time(vm);
        onig_set_retry_limit_in_search_of_match_param(state->limits, budget);
        int found = is_anchored
                        ? onig_match_with_param(regex, start, end, start + offset, *region, 0, state->limits)
                        : onig_search_with_param(regex, start, end, start + offset, end, *region, 0, state->limits);
        if (found != ONIGERR_RETRY_LIMIT_IN_SEARCH_OVER)
            return is_anchored && found > 0 ? (int)offset : found;
    }
}

bool regex_occurs_in(Vm *vm, const String *pattern, const String *subject)
{
    RegexOptions options = {ONIG_OPTION_IGNORECASE, ONIG_SYNTAX_PERL};
    OnigRegex regex = pattern->length ? compile_cached(vm, pattern, options, ONIG_ENCODING_ASCII) : NULL;
    OnigRegion *region;

    return regex && regex_search(vm, regex, subject, 0, false, &region) >= 0;
}

BUILTIN(mb_regex_encoding, "?string $encoding = null: string|bool")
{
    if (value_is_null(&args[0]))
        return give(result, value_text(vm, current_encoding(vm)->name));

    const struct RegexEncoding *encoding = find_regex_encoding(vm, args[0].string->bytes);
    if (!encoding)
        return throw_argument_value(vm, 1, "must be a valid encoding, \"%s\" given", args[0].string->bytes);
    regex_state(vm)->encoding = encoding;
    return give(result, value_bool(true));
}

BUILTIN(mb_regex_set_options, "?string $options = null: string")
{
    RegexOptions old = regex_state(vm)->options, new;
    Buffer letters = buffer_new(vm);

    if (!regex_options(vm, &args[0], &new))
        return false;
    regex_state(vm)->options = new;
    for (size_t i = 0; i < COUNT_OF(flag_letters); i++) {
        if ((old.flags & flag_letters[i].flags) == flag_letters[i].flags) {
            buffer_append_byte(&letters, flag_letters[i].letter);
            old.flags &= ~flag_letters[i].flags;
        }
    }
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
        if (syntaxes[i] == old.syntax)
            buffer_append_byte(&letters, syntax_letters[i]);
    return give_buffer(result, &letters);
}
