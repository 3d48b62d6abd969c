/* string.c: making and comparing strings. */
#include "value/string.h"
#include "base/byte_block.h"
#include "base/number.h"
#include "base/words.h"
#include "value/upcalls.h"

size_t size_product(Vm *vm, size_t count, size_t size, size_t extra)
{
    size_t total;
    if (UNLIKELY(__builtin_mul_overflow(count, size, &total) || __builtin_add_overflow(total, extra, &total)))
        fatal_error(vm, "Possible integer overflow in memory allocation (%zu * %zu + %zu)", count, size, extra);
    return total;
}

String *string_new(Vm *vm, const char *bytes, size_t length)
{
    if (length <= 1)
        return length ? string_of_byte(bytes[0]) : string_empty();
    String *string = string_allocate(vm, length);
    bytes_put(string->bytes, bytes, length);
    return string;
}

String *string_from_text(Vm *vm, const char *text)
{
    return string_new(vm, text, strlen(text));
}

String *string_from_int(Vm *vm, int64_t integer)
{
    char text[NUMBER_INT_TEXT_SIZE];
    return string_new(vm, text, number_format_int(text, integer));
}

String *string_from_float(Vm *vm, double real)
{
    Buffer buffer = buffer_new(vm);
    number_append_float(&buffer, real, vm->precision);
    return buffer_finish(&buffer);
}

String *string_format(Vm *vm, const char *format, ...)
{
    Buffer buffer = buffer_new(vm);
    va_list arguments;
    va_start(arguments, format);
    buffer_append_vformat(&buffer, format, arguments);
    va_end(arguments);
    return buffer_finish(&buffer);
}

/* Interned, so that a loop that meets the same message again and again does not grow. */
const char *vm_format(Vm *vm, const char *format, ...)
{
    Buffer buffer = buffer_new(vm);
    va_list arguments;
    va_start(arguments, format);
    buffer_append_vformat(&buffer, format, arguments);
    va_end(arguments);
    const String *text = string_intern(vm, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return text->bytes;
}

String *string_concat(Vm *vm, const String *left, const String *right)
{
    if (!left->length || !right->length)
        return string_retain(left->length ? left : right);
    String *string = string_allocate(vm, left->length + right->length);
    bytes_put(bytes_put(string->bytes, left->bytes, left->length), right->bytes, right->length);
    return string;
}

String *string_slice(Vm *vm, const String *string, size_t offset, size_t length)
{
    return length == string->length ? string_retain(string) : string_new(vm, string->bytes + offset, length);
}

ALWAYS_INLINE void put_flipped(char *to, ByteBlock block, uint8_t first_letter)
{
    block ^= (ByteBlock)(block - first_letter < 26) & 0x20;
    memcpy(to, &block, sizeof block);
}

/* Changes the case of the 26 letters from `first_letter` on. */
ALWAYS_INLINE String *flip_letters(Vm *vm, const String *string, uint8_t first_letter)
{
    size_t length = string->length, at = 0;
    while (at + BYTE_BLOCK_SIZE <= length && !block_bits(block_at(string->bytes + at) - first_letter < 26))
        at += BYTE_BLOCK_SIZE;
    ByteBlock last = block_before(string->bytes + length);
    if (length - at < BYTE_BLOCK_SIZE && !(block_bits(last - first_letter < 26) >> (BYTE_BLOCK_SIZE - (length - at))))
        return string_retain(string);

    String *flipped = vm_allocate(vm, string_block_size(length));
    for (at = 0; at + BYTE_BLOCK_SIZE < length; at += BYTE_BLOCK_SIZE)
        put_flipped(flipped->bytes + at, block_at(string->bytes + at), first_letter);
    /* A short string's last block covers some of its header, so that is written afterwards. */
    put_flipped(flipped->bytes + length - BYTE_BLOCK_SIZE, last, first_letter);
    flipped->header = (Counted){1, STRING_BITS};
    flipped->hash = flipped->flags = 0;
    flipped->length = length;
    flipped->bytes[length] = '\0';
    return flipped;
}

String *string_to_lower(Vm *vm, const String *string)
{
    return flip_letters(vm, string, 'A');
}

String *string_to_upper(Vm *vm, const String *string)
{
    return flip_letters(vm, string, 'a');
}

String *string_new_product(Vm *vm, size_t size, size_t count)
{
    size_t overhead = APR_ALIGN(string_block_size(0), 8);
    return string_allocate(vm, size_product(vm, size, count, overhead) - overhead);
}

String *string_resize(Vm *vm, String *string, size_t length)
{
    if (string->header.count > 1) {
        String *copy = string_allocate(vm, length);
        memcpy(copy->bytes, string->bytes, length < string->length ? length : string->length);
        string_release(vm, string);
        return copy;
    }
    string = heap_resize(&vm->heap, string, string_block_size(string->length), string_block_size(length));
    string->hash = string->flags = 0;
    string->length = length;
    string->bytes[length] = '\0';
    return string;
}

String *buffer_finish(Buffer *buffer)
{
    if (!buffer->length) {
        buffer_free(buffer);
        return string_empty();
    }
    char *block = buffer->bytes - BUFFER_HEADROOM;
    String *string = heap_try_allocate(buffer->heap, string_block_size(buffer->length));
    if (string) {
        bytes_put(string->bytes, buffer->bytes, buffer->length);
        heap_free(buffer->heap, block, string_block_size(buffer->capacity));
    } else {
        string =
            heap_resize(buffer->heap, block, string_block_size(buffer->capacity), string_block_size(buffer->length));
    }
    *string = (String){.header = {1, STRING_BITS}, .length = buffer->length};
    string->bytes[string->length] = '\0';
    *buffer = (Buffer){.heap = buffer->heap};
    return string;
}

REQUEST_STATE(Array *, interned_strings)

String *string_intern(Vm *vm, const char *bytes, size_t length)
{
    if (length <= 1)
        return string_new(vm, bytes, length);
    Array **table = interned_strings(vm);
    if (!*table)
        *table = array_new_hash(vm, 64);
    const Value *found = array_find_bytes(*table, bytes, length);
    if (found)
        return found->string;
    String *string = string_new(vm, bytes, length);
    string->header = (Counted){2, STRING_BITS | COUNTED_IMMUTABLE};
    array_add_new(vm, table, array_key_name(string), value_string(string));
    return string;
}

int bytes_compare(const char *left, size_t left_length, const char *right, size_t right_length)
{
    int order = memcmp(left, right, left_length < right_length ? left_length : right_length);
    return order ? order : (left_length > right_length) - (left_length < right_length);
}

ALWAYS_INLINE int lowercase_of(uint8_t byte)
{
    return byte | ((uint8_t)(byte - 'A') < 26) << 5;
}

ALWAYS_INLINE bool words_equal_ignoring_case(const char *left, const char *right)
{
    uint64_t left_word = load_word(left, 8), right_word = load_word(right, 8);

    return left_word == right_word || word_to_lower(left_word) == word_to_lower(right_word);
}

int bytes_compare_ignoring_case(const char *left, size_t left_length, const char *right, size_t right_length)
{
    size_t shared = left_length < right_length ? left_length : right_length, at = 0;
    while (at + 8 <= shared && words_equal_ignoring_case(left + at, right + at))
        at += 8;
    if (at && at + 8 > shared && words_equal_ignoring_case(left + shared - 8, right + shared - 8))
        at = shared;
    for (; at < shared; at++)
        if (left[at] != right[at] && lowercase_of(left[at]) != lowercase_of(right[at]))
            return lowercase_of(left[at]) - lowercase_of(right[at]);
    return (left_length > right_length) - (left_length < right_length);
}

bool string_equals_ignoring_case(const String *left, const String *right)
{
    return left->length == right->length &&
           bytes_compare_ignoring_case(left->bytes, left->length, right->bytes, right->length) == 0;
}
