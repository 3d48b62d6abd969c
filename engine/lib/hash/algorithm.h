/* algorithm.h: hash functions behind one interface. A state is plain memory: it can be copied, and needs no cleanup. */
#pragma once
#include "request/stream.h"

#define HASH_MAX_DIGEST_SIZE 64
#define HASH_MAX_BLOCK_SIZE 144
#define HASH_MAX_SECRET_SIZE 256

typedef struct HashState {
    _Alignas(64) uint8_t bytes[896];
} HashState;

/* What a script's $options can ask for. */
typedef struct HashOptions {
    uint64_t seed;
    const String *secret; /* or NULL */
} HashOptions;

typedef enum HashTrait {
    HASH_CRYPTOGRAPHIC = 1,
    HASH_TAKES_SEED = 2,
    HASH_TAKES_SECRET = 4,
} HashTrait;

typedef struct HashAlgorithm {
    const char *name;
    uint16_t digest_size, block_size;
    uint32_t traits;
    /* `finish` may write up to HASH_MAX_DIGEST_SIZE bytes. */
    void (*start)(const struct HashAlgorithm *algorithm, void *state, const HashOptions *options);
    void (*update)(void *state, const uint8_t *bytes, size_t length);
    void (*finish)(void *state, uint8_t *digest);
} HashAlgorithm;

/* In the order of hash_algos(). */
/* clang-format off */
#define HASH_ALGORITHMS(X) \
    X(md2) X(md4) X(md5) X(sha1) X(sha224) X(sha256) X(sha384) X(sha512_224) X(sha512_256) X(sha512) \
    X(sha3_224) X(sha3_256) X(sha3_384) X(sha3_512) X(ripemd128) X(ripemd160) X(ripemd256) X(ripemd320) X(whirlpool) \
    X(tiger128_3) X(tiger160_3) X(tiger192_3) X(tiger128_4) X(tiger160_4) X(tiger192_4) \
    X(snefru) X(snefru256) X(gost) X(gost_crypto) \
    X(adler32) X(crc32) X(crc32b) X(crc32c) X(fnv132) X(fnv1a32) X(fnv164) X(fnv1a64) X(joaat) \
    X(murmur3a) X(murmur3c) X(murmur3f) X(xxh32) X(xxh64) X(xxh3) X(xxh128) \
    X(haval128_3) X(haval160_3) X(haval192_3) X(haval224_3) X(haval256_3) \
    X(haval128_4) X(haval160_4) X(haval192_4) X(haval224_4) X(haval256_4) \
    X(haval128_5) X(haval160_5) X(haval192_5) X(haval224_5) X(haval256_5)
/* clang-format on */

#define X(identifier) extern const HashAlgorithm hash_##identifier;
HASH_ALGORITHMS(X)
#undef X

/* A hash in progress, which may be an HMAC. */
typedef struct Hasher {
    HashState state;
    const HashAlgorithm *algorithm;
    bool is_keyed;
    uint8_t key[HASH_MAX_BLOCK_SIZE];
} Hasher;

/* `options` may be NULL. */
void hasher_start(Hasher *hasher, const HashAlgorithm *algorithm, const HashOptions *options);
void hasher_start_keyed(Hasher *hasher, const HashAlgorithm *algorithm, const void *key, size_t length);

static inline void hasher_update(Hasher *hasher, const void *bytes, size_t length)
{
    hasher->algorithm->update(&hasher->state, bytes, length);
}

/* Return whether all could be read: a file, after PHP's warning; or up to `limit` bytes, whose count is added up. */
bool hasher_update_from_path(Vm *vm, Hasher *hasher, const String *path, StreamContext *context);
bool hasher_update_from_stream(Vm *vm, Hasher *hasher, Stream *stream, uint64_t limit, int64_t *count);

void hasher_finish(Hasher *hasher, uint8_t digest[static HASH_MAX_DIGEST_SIZE]);

/* Returns the digest as an owned string, of bytes or of hexadecimal digits. */
Value hasher_result(Vm *vm, Hasher *hasher, bool is_binary);

/* The same for any bytes. */
String *hash_text(Vm *vm, const uint8_t *bytes, size_t length, bool is_binary);

/* Returns the algorithm of that name, in any case, or NULL. */
const HashAlgorithm *hash_algorithm_named(const String *name);

/* For built-ins: the algorithm that the first argument names, which must have `traits`; or NULL after throwing. */
const HashAlgorithm *argument_algorithm(Vm *vm, const Value *args, uint32_t traits);

/* Starts a hash with a script's $options. */
MUST_CHECK bool hasher_start_with(Vm *vm, Hasher *hasher, const HashAlgorithm *algorithm, const Array *options);
