/* locale.c: money_format(), and setlocale() with the name of a category. */
#include "lib/standard/string/locale.h"
#include "lib/php5/builtin.h"
#include <monetary.h>

#define LONGEST_AMOUNT 4096
#define MOST_DIGITS 3

PHP5_VARIANT(setlocale, "int|string $category, $locales, ...$rest: string|false")
{
    const String *name = value_is_string(args) ? args[0].string : NULL;
    const Constant *category = name && strncmp(name->bytes, "LC_", strlen("LC_")) == 0
                                   ? symbol_find_builtin(vm, SYMBOL_CONSTANT, name->bytes, name->length)
                                   : NULL;

    if (name && !category)
        return GIVE_WARNING(
            "Invalid locale category name %s, must be one of LC_ALL, LC_COLLATE, LC_CTYPE, LC_MONETARY, "
            "LC_NUMERIC, or LC_TIME",
            name->bytes);
    if (category)
        value_replace(vm, args, category->value);
    return CALL_ORIGINAL(setlocale);
}

/* Returns the end of the conversion that starts after the `%` at `at`, or NULL unless it is one of a single double. */
static const char *conversion_end(const char *at)
{
    while (*at && strchr("=^+(!-", *at))
        at += at[0] == '=' && at[1] ? 2 : 1;
    for (const char *sign = " #."; *sign; sign++) {
        at += *sign != ' ' && *at == *sign;
        size_t digits = strspn(at, "0123456789");
        if (digits > MOST_DIGITS)
            return NULL;
        at += digits;
    }
    return *at == 'i' || *at == 'n' ? at + 1 : NULL;
}

BUILTIN(money_format, "string $format, float $value: string|false")
{
    const String *format = args[0].string;
    bool has_amount = false;

    for (const char *at = format->bytes; (at = strchr(at, '%'));) {
        if (at[1] == '%') {
            at += 2;
            continue;
        }
        if (has_amount)
            return GIVE_WARNING("Only a single %%i or %%n token can be used");
        has_amount = true;
        at = conversion_end(at + 1);
        if (!at)
            return give(result, value_bool(false));
    }
    String *text = string_allocate(vm, format->length + LONGEST_AMOUNT);
    ssize_t length = strfmon_l(text->bytes, text->length, locale_current(vm), format->bytes, args[1].real);
    if (length >= 0)
        return give(result, value_string(string_resize(vm, text, (size_t)length)));
    string_release(vm, text);
    return give(result, value_bool(false));
}
