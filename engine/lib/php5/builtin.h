/* builtin.h: declaring the built-ins of the php5 dialect.
 *
 * Whatever a file under lib/php5/ declares exists in that dialect alone, and its extension is the folder below. If PHP
 * 8 has the name too, it is a VARIANT, which takes the other's place. */
#pragma once
#include "lib/builtin.h"
#include "value/php5.h"

/* A variant's body may pass its `args` on to the original's, whose parameters its own then start with. */
#define PHP5_VARIANT(name, signature) \
    Native builtin_##name; \
    BUILTIN_ALIAS(php5_##name, #name, php5_##name, "", signature); \
    NATIVE_BODY(builtin_php5_##name)

#define CALL_ORIGINAL(name) builtin_##name(vm, self, args, result)

/* A function that PHP 5.6 had already deprecated. */
#define PHP5_DEPRECATED(name, signature) BUILTIN_WITH(name, "#[Deprecated]", signature)

#define PHP5_EXTENSION(identifier) \
    static const Extension extension_##identifier = {#identifier}; \
    REGISTER("phtml_php5_extensions", extension_##identifier)

/* Warns as the running built-in, and gives false. */
#define GIVE_WARNING(...) (builtin_warning(vm, __VA_ARGS__) && give(result, value_bool(false)))
