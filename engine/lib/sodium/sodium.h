/* sodium.h: what the files of the sodium extension share. */
#pragma once
#include "lib/builtin.h"
#include <sodium.h>

#define SECRET "#[SensitiveParameter] string "

/* An argument's bytes, and its bytes and length, as libsodium takes them. */
#define BYTES(index) ((const unsigned char *)args[index].string->bytes)
#define SIZED(index) BYTES(index), args[index].string->length

/* Checks that the argument at `index` is as long as the constant SODIUM_`name` says. */
#define HAS_SIZE(index, name, size) sodium_check_size(vm, args, index, "SODIUM_" #name, size)
MUST_CHECK bool sodium_check_size(Vm *vm, const Value *args, uint32_t index, const char *constant, size_t size);

/* Makes the result a string of `length` bytes, and returns them for writing. */
unsigned char *sodium_output(Vm *vm, Value *result, size_t length);

/* The same for what the first argument holds under `overhead` bytes. If it is too short, gives false and returns NULL.
 */
unsigned char *sodium_opened(Vm *vm, const Value *args, size_t overhead, Value *result);

/* Ends a function that has written its output, by libsodium's `status`: with an exception if it failed, or with false.
 */
bool sodium_check(Vm *vm, int status);
bool sodium_or_false(Vm *vm, int status, Value *result);

#define sodium_refuse(vm, index, ...) throw_argument(vm, CLASS(SodiumException), (index) + 1, __VA_ARGS__)

#define KEY_GENERATOR(name, size) \
    BUILTIN(sodium_##name##_keygen, ": string") \
    { \
        randombytes_buf(sodium_output(vm, result, size), size); \
        return true; \
    }
