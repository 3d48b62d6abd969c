/* identity.c: which PHP the php5 dialect says that it is, and what that has. */
#include "cache/builtins.h"
#include "lib/php5/builtin.h"

CONSTANT_STRING(PHP_VERSION, PHP5_VERSION);
CONSTANT_INT(PHP_MAJOR_VERSION, 5);
CONSTANT_INT(PHP_MINOR_VERSION, 6);
CONSTANT_INT(PHP_RELEASE_VERSION, 40);
CONSTANT_INT(PHP_VERSION_ID, 50640);
CONSTANT_INT(E_STRICT, E_STRICT);
CONSTANT_INT(E_ALL, PHP5_E_ALL);

PHP5_VARIANT(phpversion, "?string $extension = null: string|false")
{
    if (CALL_ORIGINAL(phpversion) && value_is_string(result))
        value_replace(vm, result, value_string(LITERAL(PHP5_VERSION)));
    return true;
}

PHP5_VARIANT(zend_version, ": string")
{
    return give(result, value_string(LITERAL("2.6.0")));
}

PHP5_VARIANT(function_exists, "string $function: bool")
{
    const String *name = args[0].string;
    SymbolKey key = symbol_key(SYMBOL_FUNCTION, name->bytes, name->length);
    uint32_t symbol = builtins_symbol(&key, DIALECT_PHP5);

    if (builtins_is_unannounced(symbol) && name_yields(vm, &(Name){.symbol = symbol}))
        return give(result, value_bool(false));
    return CALL_ORIGINAL(function_exists);
}

/* The default is PHP 5's E_ALL. */
PHP5_VARIANT(set_error_handler, "?callable $callback, int $error_levels = 32767")
{
    return CALL_ORIGINAL(set_error_handler);
}
