/* ctype.c: whether all of a string's bytes are of one class in the script's locale. */
#include "lib/builtin.h"
#include "lib/standard/string/locale.h"
#include <ctype.h>

EXTENSION(ctype);

typedef int ByteTest(int byte, locale_t locale);

/* An integer from -128 to 255 stands for that byte, and any other for its digits and sign. */
ALWAYS_INLINE bool test_integer(ByteTest *test, locale_t locale, int64_t integer)
{
    if (integer >= -128 && integer <= 255)
        return test((uint8_t)integer, locale);
    return test('0', locale) && (integer > 0 || test('-', locale));
}

ALWAYS_INLINE bool test_text(Vm *vm, ByteTest *test, const Value *text, Value *result)
{
    if (!value_is_string(text)) {
        builtin_error(vm, E_DEPRECATED, "Argument of type %s will be interpreted as string in the future",
                      value_type_name(text));
        return give(result, value_bool(value_is_int(text) && test_integer(test, locale_current(vm), text->integer)));
    }

    locale_t locale = locale_current(vm);
    size_t passed = 0;
    while (passed < text->string->length && test((uint8_t)text->string->bytes[passed], locale))
        passed++;
    return give(result, value_bool(passed && passed == text->string->length));
}

/* libc's test is a macro, which takes no call for each byte. */
#define CTYPE(class) \
    ALWAYS_INLINE int is_##class(int byte, locale_t locale) \
    { \
        return is##class##_l(byte, locale); \
    } \
    BUILTIN(ctype_##class, "mixed $text: bool") \
    { \
        return test_text(vm, is_##class, &args[0], result); \
    }

CTYPE(alnum)
CTYPE(alpha)
CTYPE(cntrl)
CTYPE(digit)
CTYPE(lower)
CTYPE(graph)
CTYPE(print)
CTYPE(punct)
CTYPE(space)
CTYPE(upper)
CTYPE(xdigit)
