/* numeric_entities.c: "&#233;" for the characters that a map selects. A row of the map is: first, last, offset, mask.
 */
#include "lib/mbstring/mbstring.h"

enum {
    FIRST,
    LAST,
    OFFSET,
    MASK,
    ROW_SIZE
};

/* Returns an owned list of integers, or NULL on failure. */
static Array *read_map(Vm *vm, const Array *given)
{
    Array *map = array_new(vm, given->count);

    if (given->count % ROW_SIZE)
        throw_argument_value(vm, 2, "must have a multiple of 4 elements");
    for (ArrayEntry entry = {0}; !vm->exception && array_next_entry(given, &entry);) {
        Value number = value_is_null(value_target(entry.value)) ? value_int(0) : value_copy(entry.value);
        if (value_is_int(&number) || (number.type <= TYPE_STRING && type_coerce_scalar(vm, MAY_BE_INT, &number, false)))
            array_push(vm, map, value_int((uint32_t)number.integer));
        else if (!vm->exception)
            throw_argument_value(vm, 2, "must only be composed of values of type int");
        value_release(vm, &number);
    }
    if (!vm->exception)
        return map;
    array_release(vm, map);
    return NULL;
}

/* Returns the first row that has the character, or with `is_shifted` the character plus the row's offset. */
static inline const Value *find_row(Vm *vm, const Array *map, uint32_t number, bool is_shifted)
{
    vm_check_time(vm);
    for (const Value *row = map->values; row < map->values + map->count; row += ROW_SIZE) {
        uint32_t character = number - (is_shifted ? (uint32_t)row[OFFSET].integer : 0);
        if (character >= row[FIRST].integer && character <= row[LAST].integer)
            return row;
    }
    return NULL;
}

static void append_entity(Buffer *out, uint32_t number, bool in_hex)
{
    if (in_hex) {
        buffer_append_format(out, "&#x%X;", number);
        return;
    }
    buffer_append_text(out, "&#");
    buffer_append_int(out, number);
    buffer_append_byte(out, ';');
}

static void encode_entities(Vm *vm, Buffer *out, const String *text, const Array *map, bool in_hex)
{
    for (const char *at = text->bytes; at < string_end(text);) {
        uint32_t character = text_next(&at);
        const Value *row = find_row(vm, map, character, false);
        if (row)
            append_entity(out, (uint32_t)((character + row[OFFSET].integer) & row[MASK].integer), in_hex);
        else
            text_append(out, character);
    }
}

/* Returns where the entity at `at` ends, or NULL if there is none. The semicolon is optional. */
static const char *parse_entity(const char *at, uint32_t *number)
{
    if (at[0] != '&' || at[1] != '#')
        return NULL;

    bool is_hex = at[2] == 'x';
    const char *digits = at + 2 + is_hex;
    uint64_t value = 0;
    for (at = digits; is_hex ? ascii_is_hex(*at) : ascii_is_digit(*at); at++) {
        if (at - digits == (is_hex ? 8 : 10))
            return NULL;
        value = value * (is_hex ? 16 : 10) + ascii_hex_value(*at);
    }
    *number = (uint32_t)value;
    return at == digits || value > UINT32_MAX ? NULL : at + (*at == ';');
}

static void decode_entities(Vm *vm, Buffer *out, const String *text, const Array *map, UNUSED bool in_hex)
{
    for (const char *at = text->bytes; at < string_end(text);) {
        uint32_t number;
        const char *after = parse_entity(at, &number);
        const Value *row = after ? find_row(vm, map, number, true) : NULL;
        if (row)
            text_append(out, number - (uint32_t)row[OFFSET].integer);
        else
            buffer_append_byte(out, *at);
        at = row ? after : at + 1;
    }
}

static bool apply_map(Vm *vm, const Value *args, __typeof__(encode_entities) *apply, bool in_hex, Value *result)
{
    const Encoding *encoding = argument_encoding(vm, 3);
    Array *map = encoding ? read_map(vm, args[1].array) : NULL;

    if (!map)
        return false;
    String *text = encoding_decode(vm, encoding, args[0].string);
    Buffer out = buffer_new(vm);
    apply(vm, &out, text, map, in_hex);
    string_release(vm, text);
    array_release(vm, map);
    return give_encoded(vm, result, encoding, buffer_finish(&out));
}

BUILTIN(mb_encode_numericentity, "string $string, array $map, ?string $encoding = null, bool $hex = false: string")
{
    return apply_map(vm, args, encode_entities, value_is_true(&args[3]), result);
}

BUILTIN(mb_decode_numericentity, "string $string, array $map, ?string $encoding = null: string")
{
    return apply_map(vm, args, decode_entities, false, result);
}
