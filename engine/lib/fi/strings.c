/* strings.c: the string functions. Lengths and positions count the backslashes that a value stores. */
#include "lib/fi/function.h"
#include "lib/standard/html/entities.h"
#include "lib/standard/password/crypt.h"
#include "lib/standard/url/url.h"
#include <apr_lib.h>
#include <apr_time.h>

#define LONGEST_UNIQUE_PREFIX 114
#define FIRST_NAMED_CHARACTER 160
#define SOUNDEX_LENGTH 4

FI_FORMULA(strlen, "s", value_int((int64_t)args[0].string->length));
FI_FORMULA(strtoupper, "s", value_string(string_to_upper(vm, args[0].string)));
FI_FORMULA(strtolower, "s", value_string(string_to_lower(vm, args[0].string)));
FI_FORMULA(ord, "s", args[0].string->length ? value_int((uint8_t)args[0].string->bytes[0]) : FI_FAILURE);
FI_FORMULA(chr, "i", (uint64_t)args[0].integer > UINT8_MAX ? FI_FAILURE : value_string(fi_text_or_character(vm, args)));
FI_FORMULA(addslashes, "s", value_string(fi_protect(vm, args[0].string->bytes)));
FI_FORMULA(stripslashes, "s", value_string(fi_strip_slashes(vm, args[0].string->bytes)));
FI_FORMULA(quotemeta, "s", value_string(fi_escape(vm, args[0].string->bytes, ".\\+*?[^$()")));

FI_FUNCTION(substr, "sii")
{
    const String *text = args[0].string;
    uint64_t start = (uint64_t)args[1].integer, length = (uint64_t)args[2].integer;

    if (start >= text->length)
        return fi_empty();
    return value_string(string_slice(vm, text, start, length < text->length - start ? length : text->length - start));
}

static Value find(Vm *vm, const Value *args, bool wants_last)
{
    String *sought = fi_text_or_character(vm, &args[1]);
    const char *text = args[0].string->bytes;
    const char *found = wants_last ? strrchr(text, sought->bytes[0]) : strstr(text, sought->bytes);

    string_release(vm, sought);
    return found ? value_text(vm, found) : fi_empty();
}

FI_FORMULA(strstr, "sv", find(vm, args, false));
FI_FORMULA(strchr, "sv", find(vm, args, false));
FI_FORMULA(strrchr, "sv", find(vm, args, true));

typedef struct Tokenizing {
    String *text; /* owned, or NULL */
    size_t offset;
} Tokenizing;

REQUEST_STATE(Tokenizing, tokenizing_of)

FI_FUNCTION(strtok, "v|v")
{
    Tokenizing *tokenizing = tokenizing_of(vm);
    bool starts = !value_is_undefined(&args[1]);

    if (starts) {
        String *text = fi_text(vm, &args[0]);
        if (tokenizing->text)
            string_release(vm, tokenizing->text);
        *tokenizing = (Tokenizing){text, 0};
    }
    if (!tokenizing->text || tokenizing->offset >= tokenizing->text->length)
        return fi_empty();
    String *separators = fi_text_or_character(vm, &args[starts]);
    const char *start = tokenizing->text->bytes + tokenizing->offset;
    size_t length = strcspn(start, separators->bytes);
    string_release(vm, separators);
    tokenizing->offset += length + 1;
    return value_bytes(vm, start, length);
}

FI_FUNCTION(strtr, "sss")
{
    const String *text = args[0].string, *from = args[1].string, *to = args[2].string;
    String *translated = string_allocate(vm, text->length);
    char map[UINT8_MAX + 1] = {0};

    for (size_t i = 0; i < from->length && i < to->length; i++)
        map[(uint8_t)from->bytes[i]] = to->bytes[i];
    for (size_t i = 0; i < text->length; i++)
        translated->bytes[i] = map[(uint8_t)text->bytes[i]] ? map[(uint8_t)text->bytes[i]] : text->bytes[i];
    return value_string(translated);
}

FI_FUNCTION(ucfirst, "v")
{
    String *text = fi_text(vm, &args[0]);

    if (apr_islower(text->bytes[0])) {
        text = string_resize(vm, text, text->length);
        text->bytes[0] = (char)apr_toupper(text->bytes[0]);
    }
    return fi_tagged(vm, fi_tag(&args[0]), text);
}

FI_FUNCTION(chop, "s")
{
    size_t length = args[0].string->length;

    while (length && apr_isspace(args[0].string->bytes[length - 1]))
        length--;
    return value_string(string_slice(vm, args[0].string, 0, length));
}

FI_FUNCTION(htmlspecialchars, "s")
{
    Buffer html = buffer_new(vm);

    for (const char *at = args[0].string->bytes; *at; at++) {
        if ((uint8_t)*at >= FIRST_NAMED_CHARACTER)
            buffer_append_format(&html, "&%s;", entity_for((uint8_t)*at, 0, HTML_DOCTYPE_HTML401)->name);
        else
            fi_append_html(&html, at, 1);
    }
    return fi_finish(&html);
}

FI_FUNCTION(urlencode, "s")
{
    Buffer encoded = buffer_new(vm);

    fi_append_url_encoded(&encoded, args[0].string->bytes);
    return fi_finish(&encoded);
}

FI_FUNCTION(urldecode, "s")
{
    String *decoded = url_decode(vm, args[0].string->bytes, args[0].string->length, URL_FORM);

    return value_string(string_resize(vm, decoded, strlen(decoded->bytes)));
}

FI_FUNCTION(escapeshellcmd, "v")
{
    String *text = fi_text(vm, &args[0]);
    Value escaped = text->length
                        ? fi_tagged(vm, fi_tag(&args[0]), fi_escape(vm, text->bytes, "&;`'\"|*?~<>^()[]{}$\\\n\xff"))
                        : value_null();

    string_release(vm, text);
    return escaped;
}

/* Unlike today's, H and W separate equal codes as vowels do. */
FI_FUNCTION(soundex, "s")
{
    static const char codes[] = "01230120022455012623010202";
    char key[] = "0000", last = 0;
    size_t length = 0;

    for (const char *at = args[0].string->bytes; *at && length < SOUNDEX_LENGTH; at++) {
        if (!apr_isalpha(*at))
            continue;
        char letter = (char)apr_toupper(*at), code = codes[letter - 'A'];
        if (!length)
            key[length++] = letter;
        else if (code != last && code != '0')
            key[length++] = code;
        last = code;
    }
    return value_text(vm, key);
}

static Value text_or_empty(Value value)
{
    return value_is_string(&value) ? value : fi_empty();
}

FI_FORMULA(md5, "s", text_or_empty(FI_CALL_PHP(vm, "md5", args[0])));

FI_FUNCTION(uniqid, "s")
{
    if (args[0].string->length <= LONGEST_UNIQUE_PREFIX)
        return text_or_empty(FI_CALL_PHP(vm, "uniqid", args[0]));
    return fi_error(vm, "The prefix of UniqId may have %d bytes at most", LONGEST_UNIQUE_PREFIX);
}

FI_FUNCTION(crypt, "s|s")
{
    static const char digits[] = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const String *given = fi_optional_text(&args[1]);
    uint64_t clock = (uint64_t)apr_time_now();
    char salt[] = {digits[clock % 64], digits[clock / 64 % 64], '\0'};

    if (given && given->length) {
        salt[0] = given->bytes[0];
        salt[1] = given->bytes[given->length > 1];
    }
    String *password = fi_strip_slashes(vm, args[0].string->bytes);
    String *hash = strspn(salt, digits) == 2 ? crypt_hash(vm, password, salt) : NULL;
    string_release(vm, password);
    return hash ? value_string(hash) : fi_error(vm, "A salt is two letters, digits, dots or slashes");
}

FI_FUNCTION(msql_regcase, "s")
{
    Buffer pattern = buffer_new(vm);

    for (const char *at = args[0].string->bytes; *at; at++) {
        if (apr_isalpha(*at))
            buffer_append(&pattern, (char[]){'[', (char)apr_toupper(*at), (char)apr_tolower(*at), ']'}, 4);
        else
            buffer_append_byte(&pattern, *at);
    }
    return fi_finish(&pattern);
}
