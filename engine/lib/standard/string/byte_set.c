/* byte_set.c: reading a set of bytes from a list, and looking for its members in a text. */
#include "base/byte_block.h"
#include "lib/standard/string/bytes.h"
#include "value/upcalls.h"

#ifdef __x86_64__
#include <tmmintrin.h>

/* A shuffle looks up sixteen bytes in a table of sixteen, and gives 0 for an index with its top bit set. So each half
 * of the set answers only for its own bytes. */
__attribute__((target("ssse3"))) static const char *find_by_blocks(const ByteSet *set, const char *at, const char *end)
{
    const __m128i low_half = _mm_loadu_si128((const void *)&set->words[0]);
    const __m128i high_half = _mm_loadu_si128((const void *)&set->words[2]);
    const __m128i single_bits = _mm_set1_epi64x((int64_t)0x8040201008040201U);

    for (; at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        ByteBlock block = block_at(at - overhang), row = block >> 3 | (block & 0x80);
        __m128i eight = _mm_shuffle_epi8(low_half, (__m128i)row) | _mm_shuffle_epi8(high_half, (__m128i)(row ^ 0x80));
        ByteBlock bit = (ByteBlock)_mm_shuffle_epi8(single_bits, (__m128i)(block & 7));
        uint32_t members = block_bits(((ByteBlock)eight & bit) == bit) >> overhang;
        if (members)
            return at + __builtin_ctz(members);
    }
    return end;
}
#endif

const char *byte_set_find(const ByteSet *set, const char *start, const char *end)
{
#ifdef __x86_64__
    if (LIKELY(__builtin_cpu_supports("ssse3")))
        return find_by_blocks(set, start, end);
#endif
    while (start < end && !byte_set_has(set, *start))
        start++;
    return start;
}

static COLD void warn_of_range(Vm *vm, const uint8_t *list, size_t length, size_t dots)
{
    if (dots == 0)
        builtin_warning(vm, "Invalid '..'-range, no character to the left of '..'");
    else if (dots + 2 >= length)
        builtin_warning(vm, "Invalid '..'-range, no character to the right of '..'");
    else if (list[dots - 1] > list[dots + 2])
        builtin_warning(vm, "Invalid '..'-range, '..'-range needs to be incrementing");
    else
        builtin_warning(vm, "Invalid '..'-range");
}

ByteSet byte_set_of_ranges(Vm *vm, const String *list)
{
    const uint8_t *bytes = (const uint8_t *)list->bytes;
    ByteSet set = {0};

    for (size_t i = 0; i < list->length; i++) {
        if (bytes[i + 1] == '.' && i + 3 < list->length && bytes[i + 2] == '.' && bytes[i + 3] >= bytes[i]) {
            for (unsigned byte = bytes[i]; byte <= bytes[i + 3]; byte++)
                byte_set_add(&set, (uint8_t)byte);
            i += 3;
        } else if (bytes[i] == '.' && bytes[i + 1] == '.') {
            warn_of_range(vm, bytes, list->length, i);
        } else {
            byte_set_add(&set, bytes[i]);
        }
    }
    return set;
}
