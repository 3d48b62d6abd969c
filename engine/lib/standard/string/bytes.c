/* bytes.c: searching, and lists of bytes.
 *
 * Each search starts as a simple scan, which is the fastest on real text. It keeps account of the bytes that it
 * compares in vain, and hands over to libc's linear memmem() once they outnumber the bytes that it has passed. */
#include "lib/standard/string/bytes.h"
#include "value/upcalls.h"

enum {
    FREE_COMPARISONS = 256
};

const char *bytes_find(const char *start, const char *end, const char *needle, size_t length)
{
    if (length == 1)
        return memchr(start, *needle, (size_t)(end - start));
    if (length == 0 || length > (size_t)(end - start))
        return length ? NULL : start;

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

/* Passes the bytes that differ from `byte` in more than the bit for case, eight at a time. */
static const char *skip_to_either_case(const char *at, const char *end, char byte)
{
    const uint64_t ones = 0x0101010101010101U;

    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof(word));
        word = (word ^ (uint8_t)byte * ones) & ~(0x20 * ones);
        if ((word - ones) & ~word & 0x80 * ones)
            break;
    }
    while (at < end && (*at ^ byte) & ~0x20)
        at++;
    return at;
}

const char *bytes_find_ignoring_case(Vm *vm, const char *start, const char *end, const char *needle, size_t length)
{
    if (length == 0 || length > (size_t)(end - start))
        return length ? NULL : start;

    size_t wasted = 0;
    for (const char *at = start, *last = end - length; (at = skip_to_either_case(at, end, *needle)) <= last; at++) {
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
