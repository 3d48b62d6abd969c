/* hash.c: the seeded hash of strings, and the table of the shortest ones. */
#include "base/words.h"
#include "value/array.h"
#include <pthread.h>
#include <sys/random.h>

ShortString short_strings[257];
uint64_t hash_integer_seed;
static uint64_t seeds[3];

static void initialize_once(void)
{
    /* It fails only on a kernel that is too old to run the rest of the engine. */
    if (getrandom(seeds, sizeof(seeds), 0) != sizeof(seeds) ||
        getrandom(&hash_integer_seed, sizeof(hash_integer_seed), 0) != sizeof(hash_integer_seed))
        __builtin_trap();
    for (size_t index = 0; index < COUNT_OF(short_strings); index++) {
        String *string = (String *)&short_strings[index];
        string->header = (Counted){2, STRING_BITS | COUNTED_IMMUTABLE};
        string->length = string != string_empty();
        string->bytes[0] = (char)index;
        string_compute_hash(string);
    }
}

void strings_initialize(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize_once);
}

ALWAYS_INLINE uint64_t fold_product(uint64_t left, uint64_t right)
{
    __uint128_t product = (__uint128_t)left * right;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

ALWAYS_INLINE uint64_t absorb(uint64_t state, uint64_t first, uint64_t second, bool folds_case)
{
    if (folds_case) {
        first = word_to_lower(first);
        second = word_to_lower(second);
    }
    return fold_product(first ^ seeds[0], second ^ state);
}

ALWAYS_INLINE uint32_t scatter(const char *bytes, size_t length, bool folds_case)
{
    uint64_t state = seeds[1], first = 0, second = 0;
    if (length > 16) {
        const char *last = bytes + length - 16;
        for (; bytes < last; bytes += 16)
            state = absorb(state, load_word(bytes, 8), load_word(bytes + 8, 8), folds_case);
        first = load_word(last, 8);
        second = load_word(last + 8, 8);
    } else if (length >= 8) {
        first = load_word(bytes, 8);
        second = load_word(bytes + length - 8, 8);
    } else if (length >= 4) {
        first = load_word(bytes, 4);
        second = load_word(bytes + length - 4, 4);
    } else if (length) {
        first = load_word(bytes, 1) | load_word(bytes + length / 2, 1) << 8 | load_word(bytes + length - 1, 1) << 16;
    }
    return (uint32_t)fold_product(absorb(state, first, second, folds_case), seeds[2] ^ length);
}

/* As with hash_integer(), texts that differ only in their last byte get neighbouring chains. Keys that end in a counter
 * then miss the processor's cache once in ten times, and still no choice of keys makes a long chain. */
ALWAYS_INLINE uint32_t hash_text(const char *bytes, size_t length, bool folds_case)
{
    if (!length)
        return HASH_OF_STRING;
    uint8_t last = (uint8_t)bytes[length - 1];
    return (scatter(bytes, length - 1, folds_case) + (folds_case ? (uint8_t)word_to_lower(last) : last)) |
           HASH_OF_STRING;
}

uint32_t hash_bytes(const char *bytes, size_t length)
{
    return hash_text(bytes, length, false);
}

uint32_t hash_bytes_lowercase(const char *bytes, size_t length)
{
    return hash_text(bytes, length, true);
}

/* The cache's strings are hashed before they are stored. Threads that race on a LITERAL store the same number. */
uint32_t string_compute_hash(const String *string)
{
    uint32_t hash = hash_text(string->bytes, string->length, false);
    __atomic_store_n(&((String *)string)->hash, hash, __ATOMIC_RELAXED);
    return hash;
}
