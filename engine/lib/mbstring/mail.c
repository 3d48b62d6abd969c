/* mail.c: mb_send_mail(), which encodes a message for the current language and hands it to mail(). */
#include "lib/mbstring/mbstring.h"
#include <strings.h>

/* Returns the value of one of the script's headers, which is valid until PHP code runs, or NULL. */
static const char *find_header(const Value *headers, const char *name)
{
    size_t length = strlen(name);

    if (value_is_array(headers)) {
        ARRAY_FOREACH (headers->array, entry)
            if (entry.key.string && string_is_ignoring_case(entry.key.string, name))
                return value_is_string(value_target(entry.value)) ? value_target(entry.value)->string->bytes : "";
        return NULL;
    }
    for (const char *line = headers->string->bytes; *line; line += strspn(line, "\r\n")) {
        if (!strncasecmp(line, name, length) && line[length] == ':')
            return line + length + 1 + strspn(line + length + 1, " \t");
        line += strcspn(line, "\r\n");
    }
    return NULL;
}

/* Adds a header to the owned `headers`, unless they have one of that name. */
static void add_header(Vm *vm, Value *headers, const char *name, const char *content)
{
    if (find_header(headers, name))
        return;
    if (value_is_array(headers)) {
        array_set_text(vm, value_separate_array(vm, headers), name, value_text(vm, content));
        return;
    }
    const String *old = headers->string;
    size_t length = old->length;
    while (length && ascii_is_space(old->bytes[length - 1]))
        length--;
    String *longer = string_format(vm, "%.*s%s%s: %s", (int)length, old->bytes, length ? "\r\n" : "", name, content);
    value_replace(vm, headers, value_string(longer));
}

static const Encoding *choose_charset(Vm *vm, const Value *headers)
{
    const char *type = find_header(headers, "Content-Type"), *name = type ? strcasestr(type, "charset=") : NULL;

    name = name && name < type + strcspn(type, "\r\n") ? name + strlen("charset=") : current_language(vm)->mail_charset;
    name += *name == '"';
    int length = (int)strcspn(name, "\"; \r\n");
    const Encoding *encoding = encoding_find(name, (size_t)length);
    if (encoding && encoding->mime_name)
        return encoding;
    builtin_warning(vm, "Unsupported charset \"%.*s\" - will be regarded as ascii", length, name);
    return ENCODING_ASCII;
}

static const Encoding *choose_transfer(Vm *vm, const Value *headers)
{
    const char *given = find_header(headers, "Content-Transfer-Encoding");
    const char *name = given ? given : current_language(vm)->mail_body_encoding;
    int length = (int)strcspn(name, " \r\n");
    const Encoding *encoding = encoding_find(name, (size_t)length);

    if (encoding && (encoding->flags & ENCODING_TRANSFER || strstr(encoding->name, "bit")))
        return encoding;
    builtin_warning(vm, "Unsupported transfer encoding \"%.*s\" - will be regarded as 8bit", length, name);
    return ENCODING_8BIT;
}

static Value encode_body(Vm *vm, const String *message, const Encoding *charset, const Encoding *transfer)
{
    Substitution substitution = {.character = '?'};
    String *converted = encoding_convert(vm, internal_encoding(vm), charset, message, &substitution);
    String *body = encoding_convert(vm, ENCODING_8BIT, transfer, converted, &substitution);

    string_release(vm, converted);
    return value_string(body);
}

BUILTIN(mb_send_mail, "string $to, string $subject, string $message, array|string $additional_headers = [], "
                      "?string $additional_params = null: bool")
{
    if (!argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2) || !argument_has_no_nul(vm, 3) ||
        (value_is_string(&args[3]) && !argument_has_no_nul(vm, 4)))
        return false;

    const Encoding *charset = choose_charset(vm, &args[3]), *transfer = choose_transfer(vm, &args[3]);
    Value mail = value_string(LITERAL("mail"));
    Value arguments[] = {value_retain(&args[0]), value_string(mime_encode_subject(vm, args[1].string, charset)),
                         encode_body(vm, args[2].string, charset, transfer), value_retain(&args[3]),
                         value_retain(&args[4])};

    add_header(vm, &arguments[3], "MIME-Version", "1.0");
    add_header(vm, &arguments[3], "Content-Type", vm_format(vm, "text/plain; charset=%s", charset->mime_name));
    add_header(vm, &arguments[3], "Content-Transfer-Encoding", transfer->name);
    bool is_sent = call_value(vm, &mail, COUNT_OF(arguments) - value_is_null(&args[4]), arguments, result);
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        value_release(vm, &arguments[i]);
    return is_sent;
}
