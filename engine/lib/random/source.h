/* source.h: sources of random bits, and the uniform choices that are made from them. For a given seed, each choice is
 * the one that PHP makes. */
#pragma once
#include "lib/builtin.h"

typedef struct RandomSource RandomSource;
struct RandomSource {
    /* Stores from 1 to 8 random bytes, the first lowest, and returns their count; or throws and returns 0. */
    size_t (*generate)(Vm *vm, RandomSource *source, uint64_t *bits);
};

#define RANDOM_ATTEMPTS 50

/* The kernel's. */
extern RandomSource secure_source;
MUST_CHECK bool random_fill_securely(Vm *vm, void *bytes, size_t size);

#define TWISTER_WORDS 624

typedef struct Twister {
    RandomSource source;
    uint32_t words[TWISTER_WORDS];
    uint32_t position;
    bool is_legacy; /* MT_RAND_PHP */
} Twister;

size_t twister_generate(Vm *vm, RandomSource *source, uint64_t *bits);

/* A null `seed` is taken from the kernel. */
MUST_CHECK bool twister_seed(Vm *vm, Twister *twister, const Value *seed, bool is_legacy);

/* The following leave 0 if the source fails: the caller looks for an exception. */

/* Returns at least `size` bytes. */
uint64_t random_bits(Vm *vm, RandomSource *source, size_t size);

/* From 0 to `largest`. The second always draws 64 bits. */
uint64_t random_up_to(Vm *vm, RandomSource *source, uint64_t largest);
uint64_t random_up_to_widely(Vm *vm, RandomSource *source, uint64_t largest);

/* `low` is not above `high`. A legacy Twister gives its old, biased numbers. */
int64_t random_between(Vm *vm, RandomSource *source, int64_t low, int64_t high);

bool throw_too_many_attempts(Vm *vm);

/* These return owned results. */
Array *random_shuffle_array(Vm *vm, RandomSource *source, const Array *array);
String *random_shuffle_bytes(Vm *vm, RandomSource *source, const String *string);

/* Gives a list of `args[1]` of the keys of `args[0]`, in their order, or throws about those arguments. */
bool random_pick_keys(Vm *vm, RandomSource *source, const Value *args, Value *result);

/* The source behind an object of one of the built-in engine classes, or NULL for any other. */
RandomSource *engine_source(Object *engine);
