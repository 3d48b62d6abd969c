/* symbol_key.h: a name as the three tables of symbols (built-in, shared and local) hash and compare it. */
#pragma once
#include "value/symbols.h"

typedef struct SymbolKey {
    const char *bytes; /* borrowed, in any case */
    size_t length;
    size_t caseless_length; /* how many of the bytes ignore case */
    uint32_t hash;
    SymbolKind kind;
} SymbolKey;

/* The length of a name's namespace, with the last backslash. */
static inline size_t namespace_length(const char *bytes, size_t length)
{
    const char *backslash = memrchr(bytes, '\\', length);
    return backslash ? (size_t)(backslash + 1 - bytes) : 0;
}

static inline SymbolKey symbol_key(SymbolKind kind, const char *bytes, size_t length)
{
    size_t caseless = kind == SYMBOL_CONSTANT ? namespace_length(bytes, length) : length;
    uint32_t hash = kind; /* the factors keep similar names apart */
    if (caseless)
        hash += 31 * hash_bytes_lowercase(bytes, caseless);
    if (caseless < length)
        hash += 37 * hash_bytes(bytes + caseless, length - caseless);
    return (SymbolKey){bytes, length, caseless, hash, kind};
}

/* Whether the key is that of a name of the same kind with this text. */
static inline bool symbol_key_is(const SymbolKey *key, const char *bytes, size_t length)
{
    size_t caseless = key->caseless_length;
    if (key->length != length)
        return false;
    return memcmp(key->bytes, bytes, length) == 0 ||
           (memcmp(key->bytes + caseless, bytes + caseless, length - caseless) == 0 &&
            bytes_compare_ignoring_case(key->bytes, caseless, bytes, caseless) == 0);
}

/* Adds `thing` to a table under the key's folded text, unless that is there. */
void symbol_list_add(Vm *vm, Array **list, const SymbolKey *key, const void *thing);
