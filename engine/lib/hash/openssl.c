/* openssl.c: the algorithms that come from OpenSSL. Its low-level interface is deprecated, but unlike EVP it allocates
 * nothing, takes no lock, loads no configuration, and has MD4 and Whirlpool without the legacy provider. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include "lib/hash/algorithm.h"
#include <openssl/md4.h>
#include <openssl/md5.h>
#include <openssl/ripemd.h>
#include <openssl/sha.h>
#include <openssl/whrlpool.h>

#define WRAP(PREFIX) \
    static void start_##PREFIX(UNUSED const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options) \
    { \
        PREFIX##_Init(state); \
    } \
    static void update_##PREFIX(void *state, const uint8_t *bytes, size_t length) \
    { \
        PREFIX##_Update(state, bytes, length); \
    } \
    static void finish_##PREFIX(void *state, uint8_t *digest) \
    { \
        PREFIX##_Final(digest, state); \
    }

#define OPENSSL_HASH(name, PREFIX, digest_size, block_size) \
    WRAP(PREFIX) \
    const HashAlgorithm hash_##name = {#name,          digest_size,     block_size,     HASH_CRYPTOGRAPHIC, \
                                       start_##PREFIX, update_##PREFIX, finish_##PREFIX}

OPENSSL_HASH(md4, MD4, 16, 64);
OPENSSL_HASH(md5, MD5, 16, 64);
OPENSSL_HASH(sha1, SHA1, 20, 64);
OPENSSL_HASH(sha224, SHA224, 28, 64);
OPENSSL_HASH(sha256, SHA256, 32, 64);
OPENSSL_HASH(sha384, SHA384, 48, 128);
OPENSSL_HASH(sha512, SHA512, 64, 128);
OPENSSL_HASH(ripemd160, RIPEMD160, 20, 64);
OPENSSL_HASH(whirlpool, WHIRLPOOL, 64, 64);

/* FIPS 180-4, 5.3.6: SHA-512/t starts from the hash of its own name under altered initial values. */
static void start_truncated(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    const char *name = algorithm == &hash_sha512_224 ? "SHA-512/224" : "SHA-512/256";
    uint8_t digest[SHA512_DIGEST_LENGTH];
    SHA512_CTX naming, *context = state;

    SHA512_Init(&naming);
    for (size_t index = 0; index < COUNT_OF(naming.h); index++)
        naming.h[index] ^= 0xa5a5a5a5a5a5a5a5U;
    SHA512_Update(&naming, name, strlen(name));
    SHA512_Final(digest, &naming);
    SHA512_Init(context);
    memcpy(context->h, naming.h, sizeof naming.h);
}

const HashAlgorithm hash_sha512_224 = {"sha512/224",  28,           128, HASH_CRYPTOGRAPHIC, start_truncated,
                                       update_SHA512, finish_SHA512};
const HashAlgorithm hash_sha512_256 = {"sha512/256",  32,           128, HASH_CRYPTOGRAPHIC, start_truncated,
                                       update_SHA512, finish_SHA512};
