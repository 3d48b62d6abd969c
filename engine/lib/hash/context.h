/* context.h: the native part of a HashContext. */
#pragma once
#include "lib/builtin.h"
#include "lib/hash/algorithm.h"

enum {
    HASH_HMAC = 1
};

typedef struct HashContext {
    bool is_open;
    char room[sizeof(Hasher) + _Alignof(Hasher)]; /* the heap does not align as strictly as a Hasher needs */
} HashContext;

/* Its algorithm is NULL in an object that is being unserialized. */
static inline Hasher *hasher_of(Object *object)
{
    char *room = NATIVE(HashContext, object)->room;

    return (Hasher *)(room + -(uintptr_t)room % _Alignof(Hasher));
}
