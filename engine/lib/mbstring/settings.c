/* settings.c: mbstring's settings, and the functions that read and change them. */
#include "lib/mbstring/mbstring.h"
#include "lib/standard/encoding/default_charset.h"
#include <stdlib.h>

EXTENSION(mbstring);

const Encoding pass_encoding = {.name = "pass"};

static const Language languages[] = {
    {"neutral", "neutral", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"uni", "universal", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"Japanese", "ja", "ASCII,JIS,UTF-8,EUC-JP,SJIS", "ISO-2022-JP", "BASE64", "7bit"},
    {"Korean", "ko", "ASCII,UTF-8,EUC-KR,UHC", "ISO-2022-KR", "BASE64", "7bit"},
    {"English", "en", "ASCII,UTF-8", "ISO-8859-1", "Quoted-Printable", "8bit"},
    {"German", "de", "ASCII,UTF-8", "ISO-8859-15", "Quoted-Printable", "8bit"},
    {"Russian", "ru", "ASCII,UTF-8,KOI8-R,Windows-1251,CP866", "KOI8-R", "Quoted-Printable", "8bit"},
    {"Simplified Chinese", "zh-cn", "ASCII,UTF-8,EUC-CN,CP936", "HZ", "BASE64", "7bit"},
    {"Traditional Chinese", "zh-tw", "ASCII,UTF-8,EUC-TW,BIG-5", "BIG-5", "BASE64", "8bit"},
    {"Armenian", "hy", "ASCII,UTF-8,ArmSCII-8", "ArmSCII-8", "Quoted-Printable", "8bit"},
    {"Turkish", "tr", "ASCII,UTF-8,Windows-1254,ISO-8859-9", "ISO-8859-9", "Quoted-Printable", "8bit"},
    {"Ukrainian", "ua", "ASCII,UTF-8,KOI8-U", "KOI8-U", "Quoted-Printable", "8bit"},
};

static const char *const substitute_names[] = {
    [SUBSTITUTE_NONE] = "none", [SUBSTITUTE_LONG] = "long", [SUBSTITUTE_ENTITY] = "entity"};

REQUEST_STATE(MultibyteState, raw_state)

MultibyteState *multibyte_state(Vm *vm)
{
    MultibyteState *state = raw_state(vm);

    if (UNLIKELY(!state->language)) {
        state->language = &languages[0];
        state->substitution.character = '?';
    }
    return state;
}

static const Encoding *find_or_pass(const String *name)
{
    return string_is(name, "pass") ? &pass_encoding : encoding_find(name->bytes, name->length);
}

static SubstituteMode substitute_mode_named(const String *name)
{
    SubstituteMode mode = SUBSTITUTE_ENTITY;

    while (mode != SUBSTITUTE_CHARACTER && !string_is_ignoring_case(name, substitute_names[mode]))
        mode--;
    return mode;
}

static bool change_language(Vm *vm, const String *value, bool at_run_time)
{
    if (at_run_time)
        detect_order(vm); /* as in PHP, the order keeps the language that the request began with */
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (string_is_ignoring_case(value, languages[i].name) ||
            string_is_ignoring_case(value, languages[i].short_name)) {
            multibyte_state(vm)->language = &languages[i];
            return true;
        }
    }
    multibyte_state(vm)->language = &languages[0];
    return false;
}

static bool check_list(Vm *vm, const String *value, bool at_run_time)
{
    EncodingList list = {0};
    String *unknown = string_is(value, "pass") ? NULL : encoding_list_parse(vm, value->bytes, &list);

    if (unknown) {
        charset_setting_report(vm, at_run_time, E_WARNING, "INI setting contains invalid encoding \"%s\"",
                               unknown->bytes);
        string_release(vm, unknown);
    }
    return !unknown;
}

static bool change_input(Vm *vm, const String *value, bool at_run_time)
{
    charset_setting_deprecated(vm, at_run_time, "mbstring.http_input");
    check_list(vm, value, at_run_time);
    return true;
}

static bool change_output(Vm *vm, const String *value, bool at_run_time)
{
    charset_setting_deprecated(vm, at_run_time, "mbstring.http_output");
    multibyte_state(vm)->output = find_or_pass(value);
    return !value->length || multibyte_state(vm)->output;
}

static bool change_internal(Vm *vm, const String *value, bool at_run_time)
{
    const Encoding *encoding = encoding_find(value->bytes, value->length);

    charset_setting_deprecated(vm, at_run_time, "mbstring.internal_encoding");
    if (!encoding && value->length) {
        charset_setting_report(vm, at_run_time, E_WARNING, "Unknown encoding \"%s\" in ini setting", value->bytes);
        encoding = ENCODING_UTF8;
    }
    multibyte_state(vm)->internal = encoding;
    return true;
}

static bool change_substitute(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    Substitution *substitution = &multibyte_state(vm)->substitution;
    char *end;
    long character = strtol(value->bytes, &end, 0);

    substitution->mode = substitute_mode_named(value);
    if (!*end)
        substitution->character = value->length ? (uint32_t)character : '?';
    return true;
}

SETTING(mbstring_language, "mbstring.language", "neutral", SETTING_ALL, change_language);
SETTING(mbstring_detect_order, "mbstring.detect_order", NULL, SETTING_ALL, check_list);
SETTING(mbstring_input, "mbstring.http_input", NULL, SETTING_ALL, change_input);
SETTING(mbstring_output, "mbstring.http_output", NULL, SETTING_ALL, change_output);
SETTING(mbstring_internal, "mbstring.internal_encoding", NULL, SETTING_ALL, change_internal);
SETTING(mbstring_substitute, "mbstring.substitute_character", NULL, SETTING_ALL, change_substitute);
SETTING(mbstring_encoding_translation, "mbstring.encoding_translation", "0", SETTING_PER_DIRECTORY | SETTING_SYSTEM,
        NULL);
SETTING(mbstring_converted_types, "mbstring.http_output_conv_mimetypes", "^(text/|application/xhtml\\+xml)",
        SETTING_ALL, NULL);
SETTING(mbstring_strict_detection, "mbstring.strict_detection", "0", SETTING_ALL, NULL);

const Encoding *internal_encoding(Vm *vm)
{
    const Encoding *encoding = multibyte_state(vm)->internal;

    if (!encoding) {
        const String *name = default_charset(vm, CHARSET_INTERNAL);
        encoding = string_is(name, "UTF-8") ? NULL : encoding_find(name->bytes, name->length);
    }
    return encoding ? encoding : ENCODING_UTF8;
}

const String *configured_internal_name(Vm *vm)
{
    const String *name = setting_string(vm, &setting_mbstring_internal);
    return name->length ? name : default_charset(vm, CHARSET_INTERNAL);
}

const Encoding *output_encoding(Vm *vm)
{
    const Encoding *encoding = multibyte_state(vm)->output;

    if (!encoding)
        encoding = find_or_pass(default_charset(vm, CHARSET_OUTPUT));
    return encoding ? encoding : &pass_encoding;
}

const Language *current_language(Vm *vm)
{
    return multibyte_state(vm)->language;
}

/* Leaves the list empty if it is faulty. */
static void parse_quietly(Vm *vm, const char *names, EncodingList *list)
{
    list->count = 0;
    String *unknown = encoding_list_parse(vm, names, list);
    if (unknown) {
        list->count = 0;
        string_release(vm, unknown);
    }
}

const EncodingList *detect_order(Vm *vm)
{
    EncodingList *list = &multibyte_state(vm)->detect_order;

    if (!list->count)
        parse_quietly(vm, setting_string(vm, &setting_mbstring_detect_order)->bytes, list);
    if (!list->count)
        parse_quietly(vm, "auto", list);
    return list;
}

void input_encodings(Vm *vm, EncodingList *list)
{
    const String *names = setting_string(vm, &setting_mbstring_input);

    parse_quietly(vm, (names->length ? names : default_charset(vm, CHARSET_INPUT))->bytes, list);
    if (!list->count)
        list->items[list->count++] = &pass_encoding;
}

BUILTIN(mb_language, "?string $language = null: string|bool")
{
    if (value_is_null(&args[0]))
        return give(result, value_text(vm, current_language(vm)->name));
    if (!setting_change(vm, &setting_mbstring_language, args[0].string))
        return throw_argument_value(vm, 1, "must be a valid language, \"%s\" given", args[0].string->bytes);
    return give(result, value_bool(true));
}

static bool choose(Vm *vm, const Encoding **choice, const Encoding *encoding, const String *name, Value *result)
{
    if (!encoding)
        return throw_argument_value(vm, 1, "must be a valid encoding, \"%s\" given", name->bytes);
    *choice = encoding;
    return give(result, value_bool(true));
}

BUILTIN(mb_internal_encoding, "?string $encoding = null: string|bool")
{
    const String *name = args[0].string;

    if (value_is_null(&args[0]))
        return give(result, value_text(vm, internal_encoding(vm)->name));
    return choose(vm, &multibyte_state(vm)->internal, encoding_find(name->bytes, name->length), name, result);
}

BUILTIN(mb_http_output, "?string $encoding = null: string|bool")
{
    if (value_is_null(&args[0]))
        return give(result, value_text(vm, output_encoding(vm)->name));
    return argument_has_no_nul(vm, 1) &&
           choose(vm, &multibyte_state(vm)->output, find_or_pass(args[0].string), args[0].string, result);
}

BUILTIN(mb_detect_order, "array|string|null $encoding = null: array|bool")
{
    EncodingList list;

    if (value_is_null(&args[0]))
        return give(result, encoding_list_names(vm, detect_order(vm)));
    if (!argument_encoding_list(vm, 1, &list))
        return false;
    multibyte_state(vm)->detect_order = list;
    return give(result, value_bool(true));
}

static Value substitute_value(Vm *vm)
{
    const Substitution *substitution = &multibyte_state(vm)->substitution;

    return substitution->mode == SUBSTITUTE_CHARACTER ? value_int(substitution->character)
                                                      : value_text(vm, substitute_names[substitution->mode]);
}

BUILTIN(mb_substitute_character, "string|int|null $substitute_character = null: string|int|bool")
{
    Substitution *substitution = &multibyte_state(vm)->substitution;

    if (value_is_null(&args[0]))
        return give(result, substitute_value(vm));
    if (value_is_string(&args[0])) {
        if (substitute_mode_named(args[0].string) == SUBSTITUTE_CHARACTER)
            return throw_argument_value(vm, 1, "must be \"none\", \"long\", \"entity\" or a valid codepoint");
        substitution->mode = substitute_mode_named(args[0].string);
    } else {
        if ((uint64_t)args[0].integer > LAST_CHARACTER || is_surrogate((uint32_t)args[0].integer))
            return throw_argument_value(vm, 1, "is not a valid codepoint");
        *substitution = (Substitution){SUBSTITUTE_CHARACTER, (uint32_t)args[0].integer, 0};
    }
    return give(result, value_bool(true));
}

static Value switch_value(Vm *vm, const Setting *setting)
{
    return value_text(vm, setting_bool(vm, setting) ? "On" : "Off");
}

static Array *describe_state(Vm *vm)
{
    const MultibyteState *state = multibyte_state(vm);
    Array *info = array_empty();

    array_set_text(vm, &info, "internal_encoding", value_text(vm, internal_encoding(vm)->name));
    if (state->input[INPUT_LATEST])
        array_set_text(vm, &info, "http_input", value_text(vm, state->input[INPUT_LATEST]->name));
    array_set_text(vm, &info, "http_output", value_text(vm, output_encoding(vm)->name));
    array_set_text(vm, &info, "http_output_conv_mimetypes",
                   value_string(string_retain(setting_string(vm, &setting_mbstring_converted_types))));
    array_set_text(vm, &info, "mail_charset", value_text(vm, state->language->mail_charset));
    array_set_text(vm, &info, "mail_header_encoding", value_text(vm, state->language->mail_header_encoding));
    array_set_text(vm, &info, "mail_body_encoding", value_text(vm, state->language->mail_body_encoding));
    array_set_text(vm, &info, "illegal_chars", value_int(state->illegal_count));
    array_set_text(vm, &info, "encoding_translation", switch_value(vm, &setting_mbstring_encoding_translation));
    array_set_text(vm, &info, "language", value_text(vm, state->language->name));
    array_set_text(vm, &info, "detect_order", encoding_list_names(vm, detect_order(vm)));
    array_set_text(vm, &info, "substitute_character", substitute_value(vm));
    array_set_text(vm, &info, "strict_detection", switch_value(vm, &setting_mbstring_strict_detection));
    return info;
}

BUILTIN(mb_get_info, "string $type = \"all\": array|string|int|false|null")
{
    const String *type = args[0].string;
    Array *info = describe_state(vm);

    if (string_is_ignoring_case(type, "all"))
        return give(result, value_array(info));

    const Value *found = array_find_lowercase(info, type->bytes, type->length);
    if (found)
        *result = value_retain(found);
    array_release(vm, info);
    if (found || string_is_ignoring_case(type, "http_input"))
        return true;
    *result = value_bool(false);
    return builtin_warning(vm, "argument #1 ($type) must be a valid type");
}

BUILTIN(mb_list_encodings, ": array")
{
    EncodingList list = {.count = encoding_count};

    for (size_t i = 0; i < encoding_count; i++)
        list.items[i] = &encodings[i];
    return give(result, encoding_list_names(vm, &list));
}

BUILTIN(mb_encoding_aliases, "string $encoding: array")
{
    const Encoding *encoding = argument_encoding(vm, 1);

    if (!encoding)
        return false;
    Array *aliases = array_new(vm, 0);
    for (const char *at = encoding->aliases, *end; *at; at = end + (*end == ' ')) {
        end = strchrnul(at, ' ');
        array_push(vm, aliases, value_bytes(vm, at, (size_t)(end - at)));
    }
    return give(result, value_array(aliases));
}

BUILTIN(mb_preferred_mime_name, "string $encoding: string|false")
{
    const Encoding *encoding = encoding_find(args[0].string->bytes, args[0].string->length);

    if (!choose(vm, &encoding, encoding, args[0].string, result))
        return false;
    *result = encoding->mime_name ? value_text(vm, encoding->mime_name) : value_bool(false);
    return encoding->mime_name ||
           builtin_warning(vm, "No MIME preferred name corresponding to \"%s\"", args[0].string->bytes);
}
