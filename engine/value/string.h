/* string.h: PHP's byte string, reference counted. There is always a NUL after the last byte. */
#pragma once
#include "value/state.h"

struct String {
    Counted header;
    uint32_t hash; /* 0 until it is needed; whoever changes the bytes in place resets it */
    uint32_t flags;
    size_t length;
    char bytes[];
};
_Static_assert(offsetof(String, bytes) == BUFFER_HEADROOM, "a Buffer becomes a String in place");

#define STRING_VALID_UTF8 1U /* known to be valid. Set only on strings that are not immutable; reset like `hash` */
#define STRING_IN_CACHE 2U   /* it lies in the opcode cache, so its address stands for it in later requests too */
#define STRING_ASCII 4U      /* it is all ASCII. This is known, either way, wherever STRING_VALID_UTF8 is set */
#define HASH_OF_STRING 0x80000000U /* set in every string's hash, and in no integer's */
#define STRING_BITS (TYPE_STRING | COUNTED_ACYCLIC)

/* An immutable String for a C string literal. It needs no release. */
#define LITERAL(text) \
    ({ \
        static struct { \
            Counted header; \
            uint32_t hash, flags; \
            size_t length; \
            char bytes[sizeof(text)]; \
        } literal_string = {{2, STRING_BITS | COUNTED_IMMUTABLE}, 0, 0, sizeof(text) - 1, text}; \
        String *literal_address = (String *)&literal_string; /* or Clang 14 zeroes it in an array's initializer */ \
        literal_address; \
    })

/* Seeds the hash functions and fills the table below. Once a process, before any thread starts. */
void strings_initialize(void);

typedef struct ShortString {
    _Alignas(32) char storage[32];
} ShortString;
extern ShortString short_strings[257] __attribute__((visibility("hidden")));

/* Immutable strings of one byte, and of none. */
ALWAYS_INLINE String *string_of_byte(uint8_t byte)
{
    return (String *)&short_strings[byte];
}

ALWAYS_INLINE String *string_empty(void)
{
    return (String *)&short_strings[256];
}

ALWAYS_INLINE size_t string_block_size(size_t length)
{
    return offsetof(String, bytes) + length + 1;
}

/* Returns an owned string whose bytes the caller fills in. `length` is far below SIZE_MAX: see size_product(). */
ALWAYS_INLINE String *string_allocate(Vm *vm, size_t length)
{
    String *string = vm_allocate(vm, string_block_size(length));
    string->header = (Counted){1, STRING_BITS};
    string->hash = string->flags = 0;
    string->length = length;
    string->bytes[length] = '\0';
    return string;
}

ALWAYS_INLINE String *string_retain(const String *string)
{
    if (!(string->header.bits & COUNTED_IMMUTABLE))
        ((String *)string)->header.count++;
    return (String *)string;
}

ALWAYS_INLINE void string_release(Vm *vm, String *string)
{
    if (!(string->header.bits & COUNTED_IMMUTABLE) && --string->header.count == 0)
        vm_free(vm, string, string_block_size(string->length));
}

/* memcpy() that returns the end of the copy, and makes no call for the short texts that most are. */
ALWAYS_INLINE char *bytes_put(char *to, const char *from, size_t length)
{
    if (length > 32) {
        memcpy(to, from, length);
    } else if (length >= 16) {
        memcpy(to, from, 16);
        memcpy(to + length - 16, from + length - 16, 16);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
    return to + length;
}

/* These return owned strings, which may be shared or immutable: only string_allocate()'s may be written. */
String *string_new(Vm *vm, const char *bytes, size_t length);
String *string_from_text(Vm *vm, const char *text);
String *string_from_int(Vm *vm, int64_t integer);
String *string_from_float(Vm *vm, double real); /* at the `precision` setting */
String *string_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
String *string_concat(Vm *vm, const String *left, const String *right);
String *string_slice(Vm *vm, const String *string, size_t offset, size_t length);
String *string_to_lower(Vm *vm, const String *string); /* ASCII; the same string if nothing changes */
String *string_to_upper(Vm *vm, const String *string);

/* Like string_allocate(), for `size * count` bytes. Overflow is a fatal error. */
String *string_new_product(Vm *vm, size_t size, size_t count);

/* Takes `string` and returns an unshared one of `length` bytes that starts the same, in place where it can.
 * It is the only way to change a length, because a block is freed by its string's length. */
String *string_resize(Vm *vm, String *string, size_t length);

/* Returns the buffer's text as an owned string, and leaves the buffer empty. */
String *buffer_finish(Buffer *buffer);

static inline void buffer_append_string(Buffer *buffer, const String *string)
{
    buffer_append(buffer, string->bytes, string->length);
}

/* Returns an immutable, hashed string that lasts for the request: the same one for the same bytes. */
String *string_intern(Vm *vm, const char *bytes, size_t length);

uint32_t hash_bytes(const char *bytes, size_t length);
uint32_t hash_bytes_lowercase(const char *bytes, size_t length); /* the hash that the lowercase text would have */
uint32_t string_compute_hash(const String *string);

/* 0 if it is not computed yet. Any thread may be storing that of a LITERAL. */
ALWAYS_INLINE uint32_t string_known_hash(const String *string)
{
    return __atomic_load_n(&string->hash, __ATOMIC_RELAXED);
}

ALWAYS_INLINE uint32_t string_hash(const String *string)
{
    uint32_t hash = string_known_hash(string);
    return LIKELY(hash) ? hash : string_compute_hash(string);
}

ALWAYS_INLINE bool string_equals(const String *left, const String *right)
{
    return left == right || (left->length == right->length && memcmp(left->bytes, right->bytes, left->length) == 0);
}

/* The same for short texts, without a call, so that the caller needs no stack frame. */
ALWAYS_INLINE bool string_equals_by_words(const String *left, const String *right)
{
    if (left->length != right->length)
        return false;
    size_t length = left->length;
    for (size_t at = 0; at + 8 < length; at += 8)
        if (memcmp(left->bytes + at, right->bytes + at, 8) != 0)
            return false;
    /* The last word of a short text reaches back into its length, which is equal too. */
    size_t last = offsetof(String, bytes) + length - 8;
    return memcmp((const char *)left + last, (const char *)right + last, 8) == 0;
}

/* A numeric string starts with white space, a sign, a point or a digit. */
ALWAYS_INLINE bool string_may_be_numeric(const String *string)
{
    const uint64_t starts = UINT64_C(0x3ff) << '0' | UINT64_C(0x1f) << '\t' | UINT64_C(1) << ' ' | UINT64_C(1) << '+' |
                            UINT64_C(1) << '-' | UINT64_C(1) << '.';

    return (uint8_t)string->bytes[0] <= '9' && starts >> string->bytes[0] & 1;
}

static inline bool string_is(const String *string, const char *text)
{
    return string->length == strlen(text) && memcmp(string->bytes, text, string->length) == 0;
}

static inline bool string_has_nul(const String *string)
{
    return memchr(string->bytes, '\0', string->length) != NULL;
}

/* Orders bytes as memcmp() does, and a prefix first. The second ignores ASCII case. */
int bytes_compare(const char *left, size_t left_length, const char *right, size_t right_length);
int bytes_compare_ignoring_case(const char *left, size_t left_length, const char *right, size_t right_length);

bool string_equals_ignoring_case(const String *left, const String *right);

static inline bool string_is_ignoring_case(const String *string, const char *text)
{
    return string->length == strlen(text) &&
           bytes_compare_ignoring_case(string->bytes, string->length, text, string->length) == 0;
}

/* An owned string value from C text. */
static inline Value value_text(Vm *vm, const char *text)
{
    return value_string(string_from_text(vm, text));
}

/* Its tag is a constant, so nothing waits for the string's header. */
ALWAYS_INLINE Value value_byte(uint8_t byte)
{
    return (Value){.string = string_of_byte(byte), .word = TYPE_STRING};
}

static inline Value value_bytes(Vm *vm, const char *bytes, size_t length)
{
    return value_string(string_new(vm, bytes, length));
}
