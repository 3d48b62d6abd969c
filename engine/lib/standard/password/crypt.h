/* crypt.h: the methods of crypt(3) that PHP offers. */
#pragma once
#include "value/string.h"

/* Returns the owned hash, or NULL for a setting that is not valid. A hash cannot be interrupted, so one that would hold
 * a server's thread for minutes throws Error instead. Both arguments end at their first NUL. */
String *crypt_hash(Vm *vm, const String *password, const char *setting);

/* Throws that Error. */
bool throw_hash_too_costly(Vm *vm, const char *what, long long limit);
