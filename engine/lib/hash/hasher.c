/* hasher.c: runs any algorithm, plain or as an HMAC (RFC 2104), over bytes and streams. */
#include "lib/builtin.h"
#include "lib/hash/algorithm.h"

#define INNER_PAD 0x36
#define OUTER_PAD 0x5c
#define SHORTEST_SECRET 136

void hasher_start(Hasher *hasher, const HashAlgorithm *algorithm, const HashOptions *options)
{
    hasher->algorithm = algorithm;
    hasher->is_keyed = false;
    algorithm->start(algorithm, &hasher->state, options ? options : &(HashOptions){0});
}

static void restart_with_key(Hasher *hasher, const HashAlgorithm *algorithm, uint8_t pad)
{
    uint8_t block[HASH_MAX_BLOCK_SIZE];

    for (size_t at = 0; at < sizeof block; at++)
        block[at] = hasher->key[at] ^ pad;
    hasher_start(hasher, algorithm, NULL);
    hasher_update(hasher, block, algorithm->block_size);
}

void hasher_start_keyed(Hasher *hasher, const HashAlgorithm *algorithm, const void *key, size_t length)
{
    uint8_t digest[HASH_MAX_DIGEST_SIZE];

    if (length > algorithm->block_size) {
        hasher_start(hasher, algorithm, NULL);
        hasher_update(hasher, key, length);
        hasher_finish(hasher, digest);
        key = digest;
        length = algorithm->digest_size;
    }
    memset(hasher->key, 0, sizeof hasher->key);
    memcpy(hasher->key, key, length);
    restart_with_key(hasher, algorithm, INNER_PAD);
    hasher->is_keyed = true;
}

void hasher_finish(Hasher *hasher, uint8_t digest[static HASH_MAX_DIGEST_SIZE])
{
    const HashAlgorithm *algorithm = hasher->algorithm;

    algorithm->finish(&hasher->state, digest);
    if (hasher->is_keyed) {
        restart_with_key(hasher, algorithm, OUTER_PAD);
        hasher_update(hasher, digest, algorithm->digest_size);
        algorithm->finish(&hasher->state, digest);
    }
}

String *hash_text(Vm *vm, const uint8_t *bytes, size_t length, bool is_binary)
{
    if (is_binary)
        return string_new(vm, (const char *)bytes, length);

    String *digits = string_allocate(vm, 2 * length);
    for (size_t at = 0; at < length; at++) {
        digits->bytes[2 * at] = "0123456789abcdef"[bytes[at] >> 4];
        digits->bytes[2 * at + 1] = "0123456789abcdef"[bytes[at] & 0xf];
    }
    return digits;
}

Value hasher_result(Vm *vm, Hasher *hasher, bool is_binary)
{
    uint8_t digest[HASH_MAX_DIGEST_SIZE];

    hasher_finish(hasher, digest);
    return value_string(hash_text(vm, digest, hasher->algorithm->digest_size, is_binary));
}

bool hasher_update_from_stream(Vm *vm, Hasher *hasher, Stream *stream, uint64_t limit, int64_t *count)
{
    char chunk[8192];

    while (limit) {
        ssize_t length = stream_read(vm, stream, chunk, limit < sizeof chunk ? limit : sizeof chunk);
        if (length <= 0)
            return length == 0;
        hasher_update(hasher, chunk, (size_t)length);
        *count += length;
        limit -= (uint64_t)length;
        vm_check_time(vm);
    }
    return true;
}

bool hasher_update_from_path(Vm *vm, Hasher *hasher, const String *path, StreamContext *context)
{
    Stream *stream = stream_open(vm, path->bytes, "rb", STREAM_REPORT_ERRORS, context);
    int64_t count = 0;

    if (!stream)
        return false;
    bool is_read = hasher_update_from_stream(vm, hasher, stream, UINT64_MAX, &count);
    stream_close(vm, stream);
    return is_read;
}

static bool start_with_secret(Vm *vm, Hasher *hasher, const HashAlgorithm *algorithm, const Value *given)
{
    Value own = value_retain(given);

    if (!value_is_string(&own))
        builtin_error(vm, E_DEPRECATED,
                      "Passing a secret of a type other than string is deprecated because it implicitly converts to a "
                      "string, potentially hiding bugs");
    String *secret = vm->exception ? NULL : value_to_string(vm, &own);
    value_release(vm, &own);
    if (!secret)
        return false;

    if (secret->length < SHORTEST_SECRET)
        throw_error(vm, "%s: Secret length must be >= %d bytes, %zu bytes passed", algorithm->name, SHORTEST_SECRET,
                    secret->length);
    else
        hasher_start(hasher, algorithm, &(HashOptions){.secret = secret});
    if (secret->length > HASH_MAX_SECRET_SIZE)
        builtin_warning(vm, "%s: Secret content exceeding %d bytes discarded", algorithm->name, HASH_MAX_SECRET_SIZE);
    string_release(vm, secret);
    return !vm->exception;
}

bool hasher_start_with(Vm *vm, Hasher *hasher, const HashAlgorithm *algorithm, const Array *options)
{
    bool takes_secret = algorithm->traits & HASH_TAKES_SECRET;
    const Value *seed = algorithm->traits & HASH_TAKES_SEED ? array_find_text(options, "seed") : NULL;
    const Value *secret = takes_secret ? array_find_text(options, "secret") : NULL;

    if (seed && secret)
        return throw_error(vm, "%s: Only one of seed or secret is to be passed for initialization", algorithm->name);
    if (secret)
        return start_with_secret(vm, hasher, algorithm, secret);
    hasher_start(hasher, algorithm, &(HashOptions){.seed = seed && value_is_int(seed) ? (uint64_t)seed->integer : 0});
    return !seed || value_is_int(seed) ||
           builtin_error(vm, E_DEPRECATED, "Passing a seed of a type other than int is deprecated because it is %s",
                         takes_secret ? "ignored" : "the same as setting the seed to 0");
}
