/* base64.c: base64_encode() and base64_decode(). */
#include "value/encoding/base64.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

BUILTIN(base64_encode, "string $string: string")
{
    Buffer text = buffer_new(vm);

    base64_append(&text, args[0].string->bytes, args[0].string->length);
    return give_buffer(result, &text);
}

BUILTIN(base64_decode, "string $string, bool $strict = false: string|false")
{
    String *decoded = base64_decode(vm, args[0].string->bytes, args[0].string->length, value_is_true(&args[1]));
    return give(result, decoded ? value_string(decoded) : value_bool(false));
}
