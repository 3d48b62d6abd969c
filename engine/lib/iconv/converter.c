/* converter.c: running iconv(3), and the settings that name the default character sets. */
#include "lib/iconv/converter.h"
#include "lib/standard/string/locale.h"
#include "value/cleanups.h"
#include <errno.h>
#include <gnu/libc-version.h>

EXTENSION(iconv);

enum {
    STEP = 16384, /* input bytes at a time, so that the time limit is noticed */
    LONGEST_OUTPUT = 64,
    DESCRIPTOR_MEMORY = 33000, /* that glibc takes for one between two character sets */
};

CONSTANT_STRING(ICONV_IMPL, "glibc");

CONSTANT_COMPUTED(ICONV_VERSION)
{
    return give(result, value_text(vm, gnu_get_libc_version()));
}

static apr_status_t close_descriptor(void *descriptor)
{
    iconv_close(descriptor);
    return APR_SUCCESS;
}

bool converter_open(Vm *vm, Converter *converter, const char *to, const char *from)
{
    *converter = (Converter){iconv_open(to, from), strstr(to, "//IGNORE")};
    if (converter->descriptor == (iconv_t)-1)
        return false;
    cleanup_add(vm, converter->descriptor, close_descriptor);
    heap_charge_or_fail(&vm->heap, DESCRIPTOR_MEMORY);
    return true;
}

void converter_close(Vm *vm, Converter *converter)
{
    cleanup_run(vm, converter->descriptor, close_descriptor);
    heap_refund(&vm->heap, DESCRIPTOR_MEMORY);
}

/* Returns errno, or 0. "//TRANSLIT" follows the thread's locale, which is the script's for just this call. */
static int convert_step(Vm *vm, Converter *converter, const char **at, size_t length, Buffer *out, size_t room)
{
    char *to = buffer_reserve(out, room);
    locale_t previous = uselocale(locale_current(vm));
    int error = iconv(converter->descriptor, (char **)at, &length, &to, &room) == (size_t)-1 ? errno : 0;

    uselocale(previous);
    out->length = (size_t)(to - out->bytes);
    return error;
}

Outcome converter_run(Vm *vm, Converter *converter, const char **at, const char *end, Buffer *out, size_t room)
{
    for (size_t start = out->length; *at < end;) {
        const char *before = *at;
        size_t length = end - *at < STEP ? (size_t)(end - *at) : STEP;
        size_t wanted = 2 * length + LONGEST_OUTPUT, left = room - (out->length - start);
        int error = convert_step(vm, converter, at, length, out, wanted < left ? wanted : left);

        vm_check_time(vm);
        if (error == E2BIG && left <= wanted)
            return OUTPUT_FULL;
        if (error == EINVAL && before + length == end)
            return INCOMPLETE_CHARACTER;
        if (error == EILSEQ && !converter->skips_illegal)
            return ILLEGAL_CHARACTER;
        /* With "//IGNORE", glibc skips by itself, and then reports that it did. */
        if (error && *at == before)
            ++*at;
    }
    return CONVERTED;
}

void converter_finish(Converter *converter, Buffer *out)
{
    size_t room = LONGEST_OUTPUT;
    char *to = buffer_reserve(out, room);

    iconv(converter->descriptor, NULL, NULL, &to, &room);
    out->length = (size_t)(to - out->bytes);
}

/* The converter that convert_bytes() used last. Opening one takes longer than converting a line of text. */
typedef struct Spare {
    bool is_open;
    Converter converter;
    char to[CHARSET_NAME_LIMIT], from[CHARSET_NAME_LIMIT];
} Spare;

REQUEST_STATE(Spare, spare_of)

/* A reset leaves some of glibc's state as it was, such as a byte order that it has read. So only sets that have no
 * state qualify. */
static bool may_keep(const char *charset)
{
    static const char *const starts[] = {"UTF-8", "ISO-8859-", "ASCII", "UCS-4LE", "Windows-1251", "Windows-1252"};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (!strncasecmp(charset, starts[i], strlen(starts[i])))
            return strlen(charset) < CHARSET_NAME_LIMIT;
    return false;
}

static void keep(Vm *vm, Spare *spare, Converter converter, const char *to, const char *from)
{
    if (spare->is_open)
        converter_close(vm, &spare->converter);
    spare->is_open = true;
    spare->converter = converter;
    strcpy(spare->to, to);
    strcpy(spare->from, from);
}

Outcome convert_bytes(Vm *vm, const char *to, const char *from, const char *bytes, size_t length, Buffer *out)
{
    Spare *spare = spare_of(vm);
    Converter converter = spare->converter;

    if (spare->is_open && !strcmp(spare->to, to) && !strcmp(spare->from, from))
        spare->is_open = false;
    else if (!converter_open(vm, &converter, to, from))
        return UNKNOWN_CHARSET;
    Outcome outcome = converter_run(vm, &converter, &bytes, bytes + length, out, SIZE_MAX);
    converter_finish(&converter, out);
    if (outcome == CONVERTED && may_keep(to) && may_keep(from))
        keep(vm, spare, converter, to, from);
    else
        converter_close(vm, &converter);
    return outcome;
}

bool give_fault(Vm *vm, Value *result, Outcome outcome, const char *to, const char *from, Buffer *out)
{
    if (out)
        buffer_free(out);
    *result = value_bool(false);
    switch (outcome) {
    case UNKNOWN_CHARSET:
        return builtin_warning(vm, "Wrong encoding, conversion from \"%s\" to \"%s\" is not allowed", from, to);
    case ILLEGAL_CHARACTER:
        return builtin_error(vm, E_NOTICE, "Detected an illegal character in input string");
    case INCOMPLETE_CHARACTER:
        return builtin_error(vm, E_NOTICE, "Detected an incomplete multibyte character in input string");
    default:
        return builtin_warning(vm, outcome == OUTPUT_FULL ? "Buffer length exceeded" : "Malformed string");
    }
}

#define CHARSET_SETTING(use) \
    static bool change_##use(Vm *vm, const String *value, bool at_run_time) \
    { \
        if (value->length < CHARSET_NAME_LIMIT) \
            charset_setting_deprecated(vm, at_run_time, "iconv." #use "_encoding"); \
        return value->length < CHARSET_NAME_LIMIT; \
    } \
    SETTING(iconv_##use, "iconv." #use "_encoding", "", SETTING_ALL, change_##use)

CHARSET_SETTING(input);
CHARSET_SETTING(output);
CHARSET_SETTING(internal);

static const struct {
    const char *name;
    CharsetUse use;
    const Setting *setting;
} uses[] = {
    {"input_encoding", CHARSET_INPUT, &setting_iconv_input},
    {"output_encoding", CHARSET_OUTPUT, &setting_iconv_output},
    {"internal_encoding", CHARSET_INTERNAL, &setting_iconv_internal},
};

const String *configured_charset(Vm *vm, CharsetUse use)
{
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (uses[i].use == use && setting_string(vm, uses[i].setting)->length)
            return setting_string(vm, uses[i].setting);
    return default_charset(vm, use);
}

const char *charset_or_default(Vm *vm, const Value *name)
{
    if (!name || !value_is_string(name))
        return configured_charset(vm, CHARSET_INTERNAL)->bytes;
    if (name->string->length < CHARSET_NAME_LIMIT)
        return name->string->bytes;
    builtin_warning(vm, "Encoding parameter exceeds the maximum allowed length of %d characters", CHARSET_NAME_LIMIT);
    return NULL;
}

BUILTIN(iconv_set_encoding, "string $type, string $encoding: bool")
{
    *result = value_bool(false);
    if (!charset_or_default(vm, &args[1]))
        return true;
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (string_is_ignoring_case(args[0].string, uses[i].name))
            *result = value_bool(setting_change(vm, uses[i].setting, args[1].string));
    return true;
}

BUILTIN(iconv_get_encoding, "string $type = \"all\": array|string|false")
{
    Array *all = array_empty();

    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (string_is_ignoring_case(args[0].string, uses[i].name))
            return give_same(result, configured_charset(vm, uses[i].use));
        if (string_is_ignoring_case(args[0].string, "all"))
            array_set_text(vm, &all, uses[i].name, value_string(string_retain(configured_charset(vm, uses[i].use))));
    }
    return give(result, all->count ? value_array(all) : value_bool(false));
}
