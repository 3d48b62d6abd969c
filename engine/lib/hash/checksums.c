/* checksums.c: the algorithms whose state is one word: Adler-32, CRCs, FNV and Jenkins's one-at-a-time. */
#include "base/byte_block.h"
#include "base/words.h"
#include "lib/hash/blocks.h"
#include "lib/standard/string/bytes.h"
#include <libdeflate.h>

typedef struct Checksum {
    uint64_t word;
    size_t size;
} Checksum;

static void start(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    *(Checksum *)state = (Checksum){algorithm == &hash_adler32, algorithm->digest_size};
}

static void start_fnv(const HashAlgorithm *algorithm, void *state, UNUSED const HashOptions *options)
{
    size_t size = algorithm->digest_size;

    *(Checksum *)state = (Checksum){size == 4 ? 0x811c9dc5U : 0xcbf29ce484222325U, size};
}

static void finish(void *state, uint8_t *digest)
{
    const Checksum *sum = state;

    store_big_endian(digest, sum->word, sum->size);
}

static void update_adler32(void *state, const uint8_t *bytes, size_t length)
{
    Checksum *sum = state;

    sum->word = libdeflate_adler32((uint32_t)sum->word, bytes, length);
}

static void update_crc32b(void *state, const uint8_t *bytes, size_t length)
{
    Checksum *sum = state;

    sum->word = libdeflate_crc32((uint32_t)sum->word, bytes, length);
}

ALWAYS_INLINE ByteBlock mirror_bytes(ByteBlock block)
{
    block = block << 4 | block >> 4;
    block = (block & 0x33) << 2 | (block >> 2 & 0x33);
    return (block & 0x55) << 1 | (block >> 1 & 0x55);
}

static uint32_t mirror_word(uint32_t word)
{
    ByteBlock block = {0};

    memcpy(&block, &word, sizeof word);
    block = mirror_bytes(block);
    memcpy(&word, &block, sizeof word);
    return __builtin_bswap32(word);
}

/* This is the usual CRC with the bits of every byte, and of the result, in the opposite order. */
static void update_bzip2(void *state, const uint8_t *bytes, size_t length)
{
    Checksum *sum = state;
    uint32_t word = mirror_word((uint32_t)sum->word);
    ByteBlock blocks[64];

    for (size_t count; length; bytes += count, length -= count) {
        count = length < sizeof blocks ? length : sizeof blocks;
        blocks[(count - 1) / BYTE_BLOCK_SIZE] = (ByteBlock){0};
        memcpy(blocks, bytes, count);
        for (size_t i = 0; i * BYTE_BLOCK_SIZE < count; i++)
            blocks[i] = mirror_bytes(blocks[i]);
        word = libdeflate_crc32(word, blocks, count);
    }
    sum->word = mirror_word(word);
}

/* PHP has always given this one's bytes in reverse. */
static void finish_bzip2(void *state, uint8_t *digest)
{
    store_little_endian(digest, ((Checksum *)state)->word, 4);
}

/* libdeflate lacks Castagnoli's CRC. It goes four bits at a time, with a table that the compiler computes. */
#define CASTAGNOLI_BIT(word) ((word) >> 1 ^ ((word)&1) * 0x82f63b78U)
#define CASTAGNOLI_NIBBLE(nibble) CASTAGNOLI_BIT(CASTAGNOLI_BIT(CASTAGNOLI_BIT(CASTAGNOLI_BIT(nibble))))

#ifdef __x86_64__
/* The processor has this one as an instruction. */
__attribute__((target("sse4.2"))) static uint32_t castagnoli_of_words(uint32_t word, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        word = (uint32_t)__builtin_ia32_crc32di(word, load_word((const char *)bytes + 8 * i, 8));
    return word;
}
#endif

static void update_castagnoli(void *state, const uint8_t *bytes, size_t length)
{
    static const uint32_t table[] = {BYTES_16(CASTAGNOLI_NIBBLE, 0)};
    Checksum *sum = state;
    uint32_t word = ~(uint32_t)sum->word;
    size_t at = 0;

#ifdef __x86_64__
    if (__builtin_cpu_supports("sse4.2")) {
        word = castagnoli_of_words(word, bytes, length / 8);
        at = length / 8 * 8;
    }
#endif
    for (; at < length; at++) {
        word ^= bytes[at];
        word = word >> 4 ^ table[word & 0xf];
        word = word >> 4 ^ table[word & 0xf];
    }
    sum->word = ~word;
}

static uint64_t fnv_prime(const Checksum *sum)
{
    return sum->size == 4 ? 0x01000193U : 0x100000001b3U;
}

static void update_fnv1(void *state, const uint8_t *bytes, size_t length)
{
    Checksum sum = *(Checksum *)state;

    for (size_t at = 0; at < length; at++)
        sum.word = sum.word * fnv_prime(&sum) ^ bytes[at];
    *(Checksum *)state = sum;
}

static void update_fnv1a(void *state, const uint8_t *bytes, size_t length)
{
    Checksum sum = *(Checksum *)state;

    for (size_t at = 0; at < length; at++)
        sum.word = (sum.word ^ bytes[at]) * fnv_prime(&sum);
    *(Checksum *)state = sum;
}

static void update_joaat(void *state, const uint8_t *bytes, size_t length)
{
    Checksum *sum = state;
    uint32_t word = (uint32_t)sum->word;

    for (size_t at = 0; at < length; at++) {
        word += bytes[at];
        word += word << 10;
        word ^= word >> 6;
    }
    sum->word = word;
}

static void finish_joaat(void *state, uint8_t *digest)
{
    uint32_t word = (uint32_t)((Checksum *)state)->word;

    word += word << 3;
    word ^= word >> 11;
    store_big_endian(digest, word + (word << 15), 4);
}

const HashAlgorithm hash_adler32 = {"adler32", 4, 4, 0, start, update_adler32, finish};
const HashAlgorithm hash_crc32 = {"crc32", 4, 4, 0, start, update_bzip2, finish_bzip2};
const HashAlgorithm hash_crc32b = {"crc32b", 4, 4, 0, start, update_crc32b, finish};
const HashAlgorithm hash_crc32c = {"crc32c", 4, 4, 0, start, update_castagnoli, finish};
const HashAlgorithm hash_fnv132 = {"fnv132", 4, 4, 0, start_fnv, update_fnv1, finish};
const HashAlgorithm hash_fnv1a32 = {"fnv1a32", 4, 4, 0, start_fnv, update_fnv1a, finish};
const HashAlgorithm hash_fnv164 = {"fnv164", 8, 4, 0, start_fnv, update_fnv1, finish};
const HashAlgorithm hash_fnv1a64 = {"fnv1a64", 8, 4, 0, start_fnv, update_fnv1a, finish};
const HashAlgorithm hash_joaat = {"joaat", 4, 4, 0, start, update_joaat, finish_joaat};
