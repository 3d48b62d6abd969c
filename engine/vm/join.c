/* join.c: building an interpolated string with one allocation. */
#include "vm/join.h"
#include "base/number.h"

#define MAX_INT_PIECES 8 /* whose digits wait on the C stack; any more become strings */

String *join_pieces(Vm *vm, const String *texts, Value *pieces)
{
    char digits[MAX_INT_PIECES][NUMBER_INT_TEXT_SIZE];
    uint32_t count = join_piece_count(texts), int_count = 0;
    size_t length = texts->length - 1 - (count + 1) * sizeof(JoinLength);

    for (uint32_t i = 0; i < count; i++) {
        Value *piece = &pieces[i];
        if (value_is_int(piece) && int_count == MAX_INT_PIECES)
            *piece = value_string(string_from_int(vm, piece->integer));
        if (value_is_int(piece))
            piece->integer = (int64_t)number_format_int(digits[int_count++], piece->integer);
        length += value_is_int(piece) ? (size_t)piece->integer : piece->string->length;
    }
    if (count == 1 && value_is_string(pieces) && pieces->string->length == length)
        return pieces->string;

    String *joined = string_allocate(vm, length);
    char *end = joined->bytes;
    const char *at = texts->bytes + 1;
    int_count = 0;
    for (uint32_t i = 0;; i++) {
        JoinLength text_length;
        const char *text = join_next_text(&at, &text_length);
        end = bytes_put(end, text, text_length);
        if (i == count)
            return joined;
        if (value_is_int(&pieces[i])) {
            end = bytes_put(end, digits[int_count++], (size_t)pieces[i].integer);
        } else {
            end = bytes_put(end, pieces[i].string->bytes, pieces[i].string->length);
            string_release(vm, pieces[i].string);
        }
    }
}

static String *string_with_bytes(Vm *vm, String *head, const char *bytes, size_t length)
{
    size_t old_length = head->length;
    String *joined = string_resize(vm, head, old_length + length);

    bytes_put(joined->bytes + old_length, bytes, length);
    return joined;
}

String *string_with(Vm *vm, String *head, const String *tail)
{
    if (head->length > 0)
        return tail->length > 0 ? string_with_bytes(vm, head, tail->bytes, tail->length) : head;
    string_release(vm, head);
    return string_retain(tail);
}

String *string_with_int(Vm *vm, String *head, int64_t tail)
{
    char digits[NUMBER_INT_TEXT_SIZE];

    return string_with_bytes(vm, head, digits, number_format_int(digits, tail));
}
