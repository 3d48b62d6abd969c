/* string_search.c: searching for text, and counting and replacing a byte.
 *
 * Each search starts as a simple scan, which is the fastest on real text. One that could take more than linear time
 * keeps account of the bytes that it compares in vain, and hands over to libc's linear memmem() once they outnumber the
 * bytes that it has passed. */
#include "value/string_search.h"
#include "base/ascii.h"
#include "base/byte_block.h"
#include "value/string_part.h"

enum {
    FREE_COMPARISONS = 256,
    LONGEST_SHORT_NEEDLE = 16,     /* comparing one takes constant time, so its search needs no account */
    STRETCH = 8 * BYTE_BLOCK_SIZE, /* how far a search goes by blocks before it asks memchr() to skip ahead */
};

size_t bytes_count(const char *start, const char *end, uint8_t mask, uint8_t bits)
{
    static const ByteBlock places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    size_t count = 0;

    while (start < end) {
        /* So few blocks are tallied at a time that the sum fits into a byte. */
        ByteBlock tally = {0};
        int left = UINT8_MAX / BYTE_BLOCK_SIZE;
        for (; left && end - start >= BYTE_BLOCK_SIZE; left--, start += BYTE_BLOCK_SIZE)
            tally -= (ByteBlock)((block_at(start) & mask) == bits);
        if (left) {
            tally -=
                (ByteBlock)(((block_before(end) & mask) == bits) & (places >= (uint8_t)block_overhang(start, end)));
            start = end;
        }
        uint64_t halves[2];
        memcpy(halves, &tally, sizeof halves);
        count += (halves[0] + halves[1]) * 0x0101010101010101U >> 56;
    }
    return count;
}

String *string_replace_byte(Vm *vm, const String *string, char from, char to)
{
    size_t length = string->length, at = 0;

    if (!memchr(string->bytes, from, length))
        return string_retain(string);
    String *replaced = string_allocate(vm, length);
    for (; at + BYTE_BLOCK_SIZE <= length; at += BYTE_BLOCK_SIZE) {
        ByteBlock block = block_at(string->bytes + at);
        block ^= (ByteBlock)(block == (uint8_t)from) & (uint8_t)(from ^ to);
        memcpy(replaced->bytes + at, &block, sizeof block);
    }
    for (; at < length; at++)
        replaced->bytes[at] = string->bytes[at] == from ? to : string->bytes[at];
    return replaced;
}

/* Compares from 2 to 16 bytes, of which the first and the last are known to be equal. */
ALWAYS_INLINE bool are_same_inside(const char *left, const char *right, size_t length)
{
    if (length <= 4)
        return left[1] == right[1] && left[length - 2] == right[length - 2];
    if (length <= 8)
        return !memcmp(left, right, 4) && !memcmp(left + length - 4, right + length - 4, 4);
    return !memcmp(left, right, 8) && !memcmp(left + length - 8, right + length - 8, 8);
}

/* Tries the places before `stop`, sixteen at a time, by the needle's first and last byte. It calls nothing. */
ALWAYS_INLINE const char *find_by_blocks(const char *at, const char *stop, const char *needle, size_t length)
{
    uint8_t first = (uint8_t)needle[0], last = (uint8_t)needle[length - 1];

    for (; at < stop; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, stop);
        const char *block = at - overhang;
        uint32_t places = block_bits((block_at(block) == first) & (block_at(block + length - 1) == last)) >> overhang;
        for (; places; places &= places - 1)
            if (are_same_inside(at + __builtin_ctz(places), needle, length))
                return at + __builtin_ctz(places);
    }
    return NULL;
}

/* Where the needle's first byte is rare, memchr() passes the text more quickly. */
static NOINLINE const char *find_in_long_text(const char *at, const char *stop, const char *needle, size_t length)
{
    while (at < stop && (at = memchr(at, *needle, (size_t)(stop - at)))) {
        const char *pause = stop - at > STRETCH ? at + STRETCH : stop;
        const char *found = find_by_blocks(at, pause, needle, length);
        if (found)
            return found;
        at = pause;
    }
    return NULL;
}

static NOINLINE const char *find_long_needle(const char *start, const char *end, const char *needle, size_t length)
{
    const char *last = end - length;
    size_t wasted = 0;

    for (const char *at = start; (at = memchr(at, *needle, (size_t)(last + 1 - at))); at++) {
        if (at[length - 1] == needle[length - 1] && !memcmp(at + 1, needle + 1, length - 2))
            return at;
        /* A call of memchr() costs about as much as passing 16 bytes. */
        wasted += length + 16;
        if (wasted > (size_t)(at - start) + FREE_COMPARISONS)
            return memmem(at, (size_t)(end - at), needle, length);
    }
    return NULL;
}

const char *bytes_find(const char *start, const char *end, const char *needle, size_t length)
{
    if (length == 1)
        return memchr(start, *needle, (size_t)(end - start));
    if (length == 0 || length > (size_t)(end - start))
        return length ? NULL : start;
    if (length > LONGEST_SHORT_NEEDLE)
        return find_long_needle(start, end, needle, length);

    const char *stop = end - length + 1, *pause = stop - start > STRETCH ? start + STRETCH : stop;
    const char *found = find_by_blocks(start, pause, needle, length);
    return found || pause == stop ? found : find_in_long_text(pause, stop, needle, length);
}

typedef void Transform(char *to, const char *from, size_t length);

static void copy_reversed(char *to, const char *from, size_t length)
{
    for (size_t i = 0; i < length; i++)
        to[i] = from[length - 1 - i];
}

static void copy_lowercase(char *to, const char *from, size_t length)
{
    for (size_t i = 0; i < length; i++)
        to[i] = ascii_lower(from[i]);
}

/* Returns the needle's offset in the haystack after both went through `transform`, or -1. */
static ptrdiff_t find_in_copy(Vm *vm, const char *start, size_t size, const char *needle, size_t length,
                              Transform *transform)
{
    char *copy = vm_allocate(vm, size + length);

    transform(copy, start, size);
    transform(copy + size, needle, length);
    const char *found = memmem(copy, size, copy + size, length);
    ptrdiff_t offset = found ? found - copy : -1;
    vm_free(vm, copy, size + length);
    return offset;
}

const char *bytes_find_last(Vm *vm, const char *start, const char *end, const char *needle, size_t length)
{
    if (length == 0 || length > (size_t)(end - start))
        return length ? NULL : end;

    size_t wasted = 0;
    for (const char *at = end - length + 1; (at = memrchr(start, *needle, (size_t)(at - start)));) {
        if (!memcmp(at, needle, length))
            return at;
        wasted += length;
        if (wasted > 16 * (size_t)(end - at) + FREE_COMPARISONS) {
            ptrdiff_t offset = find_in_copy(vm, start, (size_t)(at - start) + length, needle, length, copy_reversed);
            return offset < 0 ? NULL : at - offset;
        }
    }
    return NULL;
}

/* Passes the places before `stop` where the needle's first or last byte differs in more than the bit for case. */
ALWAYS_INLINE const char *skip_to_either_case(const char *at, const char *stop, const char *needle, size_t length)
{
    uint8_t first = (uint8_t)needle[0] | 0x20, last = (uint8_t)needle[length - 1] | 0x20;

    for (; at < stop; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, stop);
        const char *block = at - overhang;
        uint32_t places =
            block_bits(((block_at(block) | 0x20) == first) & ((block_at(block + length - 1) | 0x20) == last)) >>
            overhang;
        if (places)
            return at + __builtin_ctz(places);
    }
    return stop;
}

const char *bytes_find_ignoring_case(Vm *vm, const char *start, const char *end, const char *needle, size_t length)
{
    if (length == 0 || length > (size_t)(end - start))
        return length ? NULL : start;

    size_t wasted = 0;
    for (const char *at = start, *stop = end - length + 1; (at = skip_to_either_case(at, stop, needle, length)) < stop;
         at++) {
        size_t same = 0;
        while (same < length && ascii_lower(at[same]) == ascii_lower(needle[same]))
            same++;
        if (same == length)
            return at;
        wasted += same;
        if (wasted > 8 * (size_t)(at - start) + FREE_COMPARISONS) {
            ptrdiff_t offset = find_in_copy(vm, at, (size_t)(end - at), needle, length, copy_lowercase);
            return offset < 0 ? NULL : at + offset;
        }
    }
    return NULL;
}

bool string_starts_with(const String *string, const String *start)
{
    return start->length <= string->length && !memcmp(string->bytes, start->bytes, start->length);
}

bool string_ends_with(const String *string, const String *end)
{
    return end->length <= string->length && !memcmp(string_end(string) - end->length, end->bytes, end->length);
}
