/* strings.c: the string functions that PHP 5 had, or had otherwise. */
#include "lib/mbstring/text.h"
#include "lib/php5/builtin.h"
#include "lib/random/source.h"
#include "lib/standard/encoding/code_page.h"
#include "lib/standard/html/html.h"

EXTERN_SETTING(default_charset);

#define IMPLODE_SIGNATURE "$glue, $pieces = UNKNOWN"

PHP5_VARIANT(implode, IMPLODE_SIGNATURE)
{
    bool has_pieces_first = value_is_array(&args[0]);

    if (!has_pieces_first && !value_is_array(&args[1]))
        return builtin_warning(vm,
                               value_is_undefined(&args[1]) ? "Argument must be an array" : "Invalid arguments passed");
    String *glue = value_to_string(vm, &args[has_pieces_first]);
    if (!glue)
        return false;
    builtin_implode(vm, self, (Value[]){value_string(glue), args[!has_pieces_first]}, result);
    string_release(vm, glue);
    return !vm->exception;
}
BUILTIN_ALIAS(php5_join, "join", php5_implode, "", IMPLODE_SIGNATURE);

/* It is false where nothing is left from the start on, and a length of null is 0. */
PHP5_VARIANT(substr, "string $string, int $start, int $length = UNKNOWN: string|false")
{
    int64_t size = (int64_t)args[0].string->length, start = args[1].integer < -size ? 0 : args[1].integer;
    bool has_length = value_is_int(&args[2]);

    if (start >= size || (has_length && args[2].integer < (start > 0 ? start : 0) - size))
        return give(result, value_bool(false));
    return builtin_substr(vm, self, (Value[]){args[0], args[1], has_length ? args[2] : value_null()}, result);
}

/* A needle that is no string is the code of a character, and an empty one is never found. */
static bool search_as_before(Vm *vm, Native *original, const Value *args, bool warns_of_empty, Value *result)
{
    if (value_is_array(&args[1]) || value_is_resource(&args[1]))
        return GIVE_WARNING("needle is not a string or an integer");
    Value needle = value_is_string(&args[1]) ? args[1] : value_byte((uint8_t)value_to_int(vm, &args[1]));
    if (needle.string->length)
        return original(vm, NULL, (Value[]){args[0], needle, args[2]}, result);
    return warns_of_empty ? GIVE_WARNING("Empty needle") : give(result, value_bool(false));
}

#define POSITION_SIGNATURE "string $haystack, $needle, int $offset = 0: int|false"
#define PART_SIGNATURE "string $haystack, $needle, bool $before_needle = false: string|false"
#define SEARCH(name, signature, warns_of_empty) \
    PHP5_VARIANT(name, signature) \
    { \
        return search_as_before(vm, builtin_##name, args, warns_of_empty, result); \
    }

SEARCH(strpos, POSITION_SIGNATURE, true)
SEARCH(stripos, POSITION_SIGNATURE, false)
SEARCH(strrpos, POSITION_SIGNATURE, false)
SEARCH(strripos, POSITION_SIGNATURE, false)
SEARCH(strstr, PART_SIGNATURE, true)
SEARCH(stristr, PART_SIGNATURE, true)
SEARCH(strrchr, PART_SIGNATURE, false)
BUILTIN_ALIAS(php5_strchr, "strchr", php5_strstr, "", PART_SIGNATURE);

/* HTML */

/* Before 5.4 the default was Latin-1, so text that is not UTF-8 is taken for that rather than dropped. */
static void assume_latin1(Vm *vm, Value *args)
{
    const String *charset = setting_string(vm, &setting_default_charset);

    if (value_is_null(&args[2]) && (!charset->length || string_is_ignoring_case(charset, "UTF-8")) &&
        !(args[1].integer & (HTML_IGNORE_INVALID | HTML_SUBSTITUTE_INVALID)) && !string_is_valid_utf8(args[0].string))
        args[2] = value_string(LITERAL("ISO-8859-1"));
}

#define OLD_FLAGS "int $flags = ENT_COMPAT"
#define ESCAPE_SIGNATURE "string $string, " OLD_FLAGS ", ?string $encoding = null, bool $double_encode = true: string"

PHP5_VARIANT(htmlspecialchars, ESCAPE_SIGNATURE)
{
    assume_latin1(vm, args);
    return CALL_ORIGINAL(htmlspecialchars);
}

PHP5_VARIANT(htmlentities, ESCAPE_SIGNATURE)
{
    assume_latin1(vm, args);
    return CALL_ORIGINAL(htmlentities);
}

PHP5_VARIANT(html_entity_decode, "string $string, " OLD_FLAGS ", ?string $encoding = null: string")
{
    assume_latin1(vm, args);
    return CALL_ORIGINAL(html_entity_decode);
}

BUILTIN_ALIAS(php5_htmlspecialchars_decode, "htmlspecialchars_decode", htmlspecialchars_decode, "",
              "string $string, " OLD_FLAGS ": string");
BUILTIN_ALIAS(php5_get_html_translation_table, "get_html_translation_table", get_html_translation_table, "",
              "int $table = HTML_SPECIALCHARS, " OLD_FLAGS ", string $encoding = \"UTF-8\": array");

/* Other alphabets */

Native builtin_hebrev, builtin_nl2br;

BUILTIN(hebrevc, "string $string, int $max_chars_per_line = 0: string")
{
    Value visual[] = {value_null(), value_bool(true)};

    if (builtin_hebrev(vm, self, args, &visual[0]))
        builtin_nl2br(vm, self, visual, result);
    value_release(vm, &visual[0]);
    return !vm->exception;
}

static const CodePage *cyrillic_page(Vm *vm, const String *letter, const char *role)
{
    static const char letters[] = "kwiadm";
    static const char *const names[] = {"KOI8-R", "CP1251", "ISO-8859-5", "CP866", "CP866", "MAC-CYRILLIC"};
    const char *found = strchr(letters, letter->bytes[0] | 0x20);

    if (!found)
        builtin_warning(vm, "Unknown %s charset: %c", role, letter->bytes[0]);
    return code_page_find(vm, names[found ? found - letters : 0]);
}

BUILTIN(convert_cyr_string, "string $string, string $from, string $to: string")
{
    const CodePage *from = cyrillic_page(vm, args[1].string, "source"),
                   *to = cyrillic_page(vm, args[2].string, "destination");
    String *converted = string_allocate(vm, args[0].string->length);
    char bytes[UINT8_MAX + 1];

    for (size_t byte = 0; byte < sizeof bytes; byte++) {
        int same = from->characters[byte] == CODE_PAGE_UNUSED ? -1 : code_page_byte(to, from->characters[byte]);
        bytes[byte] = (char)(same < 0 ? '.' : same);
    }
    for (size_t at = 0; at < converted->length; at++)
        converted->bytes[at] = bytes[(uint8_t)args[0].string->bytes[at]];
    return give(result, value_string(converted));
}

/* Without a salt it makes one for MD5. */
PHP5_VARIANT(crypt, "#[SensitiveParameter] string $string, string $salt = \"\": string")
{
    static const char alphabet[] = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    char salt[8];

    if (args[1].string->length)
        return CALL_ORIGINAL(crypt);
    if (!random_fill_securely(vm, salt, sizeof salt))
        return false;
    for (size_t i = 0; i < sizeof salt; i++)
        salt[i] = alphabet[(uint8_t)salt[i] % strlen(alphabet)];
    String *setting = string_format(vm, "$1$%.*s$", (int)sizeof salt, salt);
    builtin_crypt(vm, self, (Value[]){args[0], value_string(setting)}, result);
    string_release(vm, setting);
    return !vm->exception;
}
