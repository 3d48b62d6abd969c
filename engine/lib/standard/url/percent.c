/* percent.c: urlencode() and its kin. */
#include "value/encoding/percent.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

static bool encode(Vm *vm, const String *string, UrlEncoding encoding, Value *result)
{
    if (!url_needs_encoding(string, encoding))
        return give_same(result, string);

    Buffer text = buffer_new(vm);
    url_append_encoded(&text, string->bytes, string->length, encoding);
    return give_buffer(result, &text);
}

static bool decode(Vm *vm, const String *string, UrlEncoding encoding, Value *result)
{
    if (strcspn(string->bytes, "%+") == string->length)
        return give_same(result, string);
    return give(result, value_string(url_decode(vm, string->bytes, string->length, encoding)));
}

BUILTIN(urlencode, "string $string: string")
{
    return encode(vm, args[0].string, URL_FORM, result);
}

BUILTIN(rawurlencode, "string $string: string")
{
    return encode(vm, args[0].string, URL_RAW, result);
}

BUILTIN(urldecode, "string $string: string")
{
    return decode(vm, args[0].string, URL_FORM, result);
}

BUILTIN(rawurldecode, "string $string: string")
{
    return decode(vm, args[0].string, URL_RAW, result);
}
