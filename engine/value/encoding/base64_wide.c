/* base64_wide.c: sixteen groups at a time with AVX-512, or eight with AVX2, in the manner of Wojciech Muła and
 * Daniel Lemire. */
#include "value/encoding/base64_wide.h"
#include "base/ascii.h"
#include "value/encoding/base64.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512bw,avx512vbmi")))

enum {
    STEP = 8,
    NEEDED = 10, /* a step reads or writes 28 bytes for its 24 */
    WIDEST_STEP = 16,
};

typedef int8_t Bytes __attribute__((vector_size(32)));

AVX2 static size_t encode(char *to, const uint8_t *from, size_t count)
{
    const __m256i spread =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10));
    size_t done = 0;

    for (; count - done >= NEEDED; done += STEP, from += 3 * STEP, to += 4 * STEP) {
        __m256i groups =
            _mm256_shuffle_epi8(_mm256_loadu2_m128i((const void *)(from + 12), (const void *)from), spread);
        /* Multiplying shifts each six bits into a byte of their own. */
        __m256i even = _mm256_mulhi_epu16(groups & _mm256_set1_epi32(0x0fc0fc00), _mm256_set1_epi32(0x04000040));
        __m256i odd = _mm256_mullo_epi16(groups & _mm256_set1_epi32(0x003f03f0), _mm256_set1_epi32(0x01000010));
        Bytes values = (Bytes)(even | odd);
        Bytes offsets = 'A' + ((values > 25) & ('a' - 26 - 'A')) + ((values > 51) & ('0' - 52 - ('a' - 26))) +
                        ((values > 61) & ('+' - 62 - ('0' - 52))) + ((values > 62) & ('/' - 63 - ('+' - 62)));
        _mm256_storeu_si256((void *)to, _mm256_add_epi8((__m256i)values, (__m256i)offsets));
    }
    return done;
}

AVX2 static size_t decode(char *to, const uint8_t *from, size_t count)
{
    const __m256i gather =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0));
    size_t done = 0;

    for (; count - done >= NEEDED; done += STEP, from += 4 * STEP, to += 3 * STEP) {
        Bytes digits = (Bytes)_mm256_loadu_si256((const void *)from);
        Bytes offsets = ((digits >= 'A') & (digits <= 'Z') & -'A') | ((digits >= 'a') & (digits <= 'z') & (26 - 'a')) |
                        ((digits >= '0') & (digits <= '9') & (52 - '0')) | ((digits == '+') & (62 - '+')) |
                        ((digits == '/') & (63 - '/'));
        if (_mm256_movemask_epi8((__m256i)(offsets == 0)))
            break;
        __m256i values = _mm256_add_epi8((__m256i)digits, (__m256i)offsets);
        __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi32(0x01400140));
        __m256i bytes = _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x00011000)), gather);
        _mm_storeu_si128((void *)to, _mm256_castsi256_si128(bytes));
        _mm_storeu_si128((void *)(to + 12), _mm256_extracti128_si256(bytes, 1));
    }
    return done;
}

#define BYTES_OF_WIDEST_STEP ((1ULL << 3 * WIDEST_STEP) - 1)

/* A word's three low bytes are a group's, in reverse. These say where each byte comes from, to words and back. */
#define SPREAD(place) ((place) / 4 * 3 + 2 - (place) % 4)
#define GATHER(place) ((place) / 3 * 4 + 2 - (place) % 3)

AVX512 static size_t encode_widest(char *to, const uint8_t *from, size_t count)
{
    static const int8_t places[] = {BYTES_64(SPREAD, 0)};
    const __m512i spread = _mm512_loadu_si512(places), digits = _mm512_loadu_si512(base64_digits);
    const __m512i first_bits = _mm512_set1_epi64(0x20262c3200060c12); /* of each digit in two words */

    for (size_t left = count / WIDEST_STEP; left--; from += 3 * WIDEST_STEP, to += 4 * WIDEST_STEP) {
        __m512i groups = _mm512_permutexvar_epi8(spread, _mm512_maskz_loadu_epi8(BYTES_OF_WIDEST_STEP, from));
        _mm512_storeu_si512(to, _mm512_permutexvar_epi8(_mm512_multishift_epi64_epi8(first_bits, groups), digits));
    }
    return count - count % WIDEST_STEP;
}

AVX512 static size_t decode_widest(char *to, const uint8_t *from, size_t count)
{
    static const int8_t places[] = {BYTES_64(GATHER, 0)};
    const __m512i gather = _mm512_loadu_si512(places);
    const __m512i low = _mm512_loadu_si512(base64_digit_values), high = _mm512_loadu_si512(base64_digit_values + 64);
    size_t done = 0;

    for (; count - done >= WIDEST_STEP; done += WIDEST_STEP, from += 4 * WIDEST_STEP, to += 3 * WIDEST_STEP) {
        __m512i digits = _mm512_loadu_si512(from), values = _mm512_permutex2var_epi8(low, digits, high);
        if (_mm512_movepi8_mask(digits | values))
            break;
        __m512i pairs = _mm512_maddubs_epi16(values, _mm512_set1_epi32(0x01400140));
        __m512i groups = _mm512_madd_epi16(pairs, _mm512_set1_epi32(0x00011000));
        _mm512_mask_storeu_epi8(to, BYTES_OF_WIDEST_STEP, _mm512_permutexvar_epi8(gather, groups));
    }
    return done;
}

static bool has_widest(void)
{
    return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bw");
}

size_t base64_encode_wide(char *to, const uint8_t *from, size_t count)
{
    if (count >= WIDEST_STEP && has_widest())
        return encode_widest(to, from, count);
    return count >= NEEDED && __builtin_cpu_supports("avx2") ? encode(to, from, count) : 0;
}

size_t base64_decode_wide(char *to, const uint8_t *from, size_t count)
{
    if (count >= WIDEST_STEP && has_widest())
        return decode_widest(to, from, count);
    return count >= NEEDED && __builtin_cpu_supports("avx2") ? decode(to, from, count) : 0;
}

#else

size_t base64_encode_wide(UNUSED char *to, UNUSED const uint8_t *from, UNUSED size_t count)
{
    return 0;
}

size_t base64_decode_wide(UNUSED char *to, UNUSED const uint8_t *from, UNUSED size_t count)
{
    return 0;
}

#endif
