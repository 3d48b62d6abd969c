/* pack.c: pack() and unpack(). A format is a row of codes, each with an optional count or "*". */
#include "lib/builtin.h"
#include "lib/standard/array/building.h"
#include "lib/standard/string/bytes.h"
#include <endian.h>
#include <limits.h>

enum {
    STAR = -1,
    FIRST_ROOM = 8, /* of the array that unpack() returns */
    MACHINE_IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
};

typedef enum FieldKind {
    FIELD_UNKNOWN,
    FIELD_UNSIGNED,
    FIELD_SIGNED,
    FIELD_FLOAT,
    FIELD_TEXT,
    FIELD_HEX,
    FIELD_MOVE,
} FieldKind;

typedef struct Field {
    uint8_t kind; /* a FieldKind */
    uint8_t size; /* of a number */
    bool is_big_endian;
} Field;

static const Field fields[256] = {
    ['c'] = {FIELD_SIGNED, 1, false},
    ['C'] = {FIELD_UNSIGNED, 1, false},
    ['s'] = {FIELD_SIGNED, 2, MACHINE_IS_BIG_ENDIAN},
    ['S'] = {FIELD_UNSIGNED, 2, MACHINE_IS_BIG_ENDIAN},
    ['n'] = {FIELD_UNSIGNED, 2, true},
    ['v'] = {FIELD_UNSIGNED, 2, false},
    ['i'] = {FIELD_SIGNED, 4, MACHINE_IS_BIG_ENDIAN},
    ['I'] = {FIELD_UNSIGNED, 4, MACHINE_IS_BIG_ENDIAN},
    ['l'] = {FIELD_SIGNED, 4, MACHINE_IS_BIG_ENDIAN},
    ['L'] = {FIELD_UNSIGNED, 4, MACHINE_IS_BIG_ENDIAN},
    ['N'] = {FIELD_UNSIGNED, 4, true},
    ['V'] = {FIELD_UNSIGNED, 4, false},
    ['q'] = {FIELD_SIGNED, 8, MACHINE_IS_BIG_ENDIAN},
    ['Q'] = {FIELD_UNSIGNED, 8, MACHINE_IS_BIG_ENDIAN},
    ['J'] = {FIELD_UNSIGNED, 8, true},
    ['P'] = {FIELD_UNSIGNED, 8, false},
    ['f'] = {FIELD_FLOAT, 4, MACHINE_IS_BIG_ENDIAN},
    ['g'] = {FIELD_FLOAT, 4, false},
    ['G'] = {FIELD_FLOAT, 4, true},
    ['d'] = {FIELD_FLOAT, 8, MACHINE_IS_BIG_ENDIAN},
    ['e'] = {FIELD_FLOAT, 8, false},
    ['E'] = {FIELD_FLOAT, 8, true},
    ['a'] = {.kind = FIELD_TEXT},
    ['A'] = {.kind = FIELD_TEXT},
    ['Z'] = {.kind = FIELD_TEXT},
    ['h'] = {.kind = FIELD_HEX},
    ['H'] = {.kind = FIELD_HEX},
    ['x'] = {.kind = FIELD_MOVE},
    ['X'] = {.kind = FIELD_MOVE},
    ['@'] = {.kind = FIELD_MOVE},
};

typedef struct Directive {
    char code;
    Field field;
    int64_t count; /* STAR, or above INT_MAX if it was too large */
} Directive;

typedef union FloatBits {
    float single;
    double real;
    uint32_t narrow;
    uint64_t wide;
} FloatBits;

ALWAYS_INLINE Directive read_directive(const char **at)
{
    char code = *(*at)++;
    Directive directive = {code, fields[(uint8_t)code], **at == '*' ? STAR : !ascii_is_digit(**at)};

    if (directive.count == STAR)
        ++*at;
    for (; directive.count != STAR && ascii_is_digit(**at); ++*at)
        if (directive.count <= INT_MAX)
            directive.count = directive.count * 10 + (**at - '0');
    return directive;
}

/* How far up a byte the digit at `position` lies. */
static unsigned nibble_shift(char code, size_t position)
{
    return (code == 'H') == (position % 2 == 0) ? 4 : 0;
}

static void pack_number(Vm *vm, Buffer *packed, Field field, const Value *value)
{
    vm_check_time(vm);
    uint64_t bits = field.kind != FIELD_FLOAT ? (uint64_t)value_to_int(vm, value)
                    : field.size == 4         ? (FloatBits){.single = (float)value_to_float(vm, value)}.narrow
                                              : (FloatBits){.real = value_to_float(vm, value)}.wide;
    uint64_t ordered = field.is_big_endian ? htobe64(bits << (64 - 8 * field.size)) : htole64(bits);

    memcpy(buffer_reserve(packed, sizeof ordered), &ordered, sizeof ordered);
    packed->length += field.size;
}

static void pack_text(Buffer *packed, Directive directive, const String *text)
{
    size_t terminator = directive.code == 'Z';
    size_t size = directive.count == STAR ? text->length + terminator : (size_t)directive.count;
    size_t room = size ? size - terminator : 0, length = text->length < room ? text->length : room;

    buffer_append(packed, text->bytes, length);
    buffer_append_repeated(packed, directive.code == 'A' ? ' ' : '\0', size - length);
}

static void pack_hex(Vm *vm, Buffer *packed, Directive directive, const String *digits)
{
    size_t count = directive.count == STAR ? digits->length : (size_t)directive.count;

    if (count > digits->length) {
        builtin_warning(vm, "Type %c: not enough characters in string", directive.code);
        count = digits->length;
    }
    for (size_t i = 0; i < count && !vm->exception; i++) {
        if (i % 2 == 0)
            buffer_append_byte(packed, 0);
        if (ascii_is_hex(digits->bytes[i]))
            packed->bytes[packed->length - 1] |=
                (char)(ascii_hex_value(digits->bytes[i]) << nibble_shift(directive.code, i));
        else
            builtin_warning(vm, "Type %c: illegal hex digit %c", directive.code, digits->bytes[i]);
    }
}

static void pack_move(Vm *vm, Buffer *packed, Directive directive)
{
    int64_t count = directive.count == STAR ? 1 : directive.count, length = (int64_t)packed->length;
    int64_t target = directive.code == '@' ? count : directive.code == 'x' ? length + count : length - count;

    if (target < 0)
        builtin_warning(vm, "Type X: outside of string");
    if (target > length)
        buffer_append_repeated(packed, '\0', (size_t)(target - length));
    packed->length = target < 0 ? 0 : (size_t)target;
}

/* Sees that the format is sound and that the values suffice, before any is converted. */
static bool check_format(Vm *vm, const String *format, int64_t available)
{
    for (const char *at = format->bytes; at < string_end(format);) {
        Directive directive = read_directive(&at);
        bool is_number = directive.field.size > 0;

        if (directive.field.kind == FIELD_UNKNOWN)
            return throw_value_error(vm, "Type %c: unknown format code", directive.code);
        if (directive.field.kind != FIELD_MOVE)
            available -= !is_number ? 1 : directive.count == STAR ? available : directive.count;
        else if (directive.count == STAR && !builtin_warning(vm, "Type %c: '*' ignored", directive.code))
            return false;
        if (available < 0)
            return throw_value_error(vm, "Type %c: %s arguments", directive.code, is_number ? "too few" : "not enough");
        if (directive.count > INT_MAX)
            return throw_value_error(vm, "Type %c: integer overflow in format string", directive.code);
    }
    return !available || builtin_warning(vm, "%lld arguments unused", (long long)available);
}

BUILTIN(pack, "string $format, mixed ...$values: string")
{
    const String *format = args[0].string;
    const Value *value = args + 1, *last = args + argument_count(vm);
    Buffer packed = buffer_new(vm);
    String *text;

    if (!check_format(vm, format, last - value))
        return false;
    for (const char *at = format->bytes; at < string_end(format) && !vm->exception;) {
        Directive directive = read_directive(&at);
        if (directive.field.kind == FIELD_MOVE) {
            pack_move(vm, &packed, directive);
        } else if (directive.field.size) {
            for (const Value *stop = directive.count == STAR ? last : value + directive.count; value < stop; value++)
                pack_number(vm, &packed, directive.field, value);
        } else if ((text = value_to_string(vm, value++))) {
            if (directive.field.kind == FIELD_TEXT)
                pack_text(&packed, directive, text);
            else
                pack_hex(vm, &packed, directive, text);
            string_release(vm, text);
        }
    }
    return give_buffer(result, &packed) && !vm->exception;
}

typedef struct Unpacker {
    Vm *vm;
    const char *start, *at, *end;
    Array *values;
    const char *name; /* of the directive at hand */
    size_t name_length;
} Unpacker;

static String *numbered_name(const Unpacker *unpacker, int64_t number)
{
    Buffer text = buffer_new(unpacker->vm);

    buffer_append(&text, unpacker->name, unpacker->name_length);
    buffer_append_int(&text, number);
    return buffer_finish(&text);
}

/* Takes `value`. The key is the name, the number, or both. */
static inline void store(Unpacker *unpacker, bool is_numbered, int64_t number, Value value)
{
    Vm *vm = unpacker->vm;

    if (unpacker->values == array_empty())
        unpacker->values = unpacker->name_length ? array_new_hash(vm, FIRST_ROOM) : array_new(vm, FIRST_ROOM);
    if (!unpacker->name_length) {
        if (array_is_packed(unpacker->values) && number == unpacker->values->used)
            array_push(vm, unpacker->values, value);
        else
            array_set(vm, &unpacker->values, array_key_int(number), value);
        return;
    }
    String *key = is_numbered ? numbered_name(unpacker, number) : string_new(vm, unpacker->name, unpacker->name_length);
    building_set(vm, unpacker->values, array_key_string(key), value);
    string_release(vm, key);
}

static inline bool has_input(Unpacker *unpacker, char code, int64_t needed)
{
    ptrdiff_t left = unpacker->end - unpacker->at;

    if (needed > left)
        builtin_warning(unpacker->vm, "Type %c: not enough input values, need %lld values but only %td %s provided",
                        code, (long long)needed, left, left == 1 ? "was" : "were");
    return needed <= left;
}

static Value unpack_number(Field field, const char *bytes)
{
    unsigned unused_bits = 64 - 8 * field.size;
    uint64_t word;

    /* The word that ends with the field starts, at the earliest, in its string's header. */
    memcpy(&word, bytes + field.size - sizeof word, sizeof word);
    uint64_t bits = (field.is_big_endian ? be64toh(word) << unused_bits : le64toh(word)) >> unused_bits;
    if (field.kind == FIELD_FLOAT)
        return value_float(field.size == 4 ? (FloatBits){.narrow = (uint32_t)bits}.single
                                           : (FloatBits){.wide = bits}.real);
    return value_int(field.kind == FIELD_SIGNED ? (int64_t)(bits << unused_bits) >> unused_bits : (int64_t)bits);
}

static bool unpack_numbers(Unpacker *unpacker, Directive directive)
{
    Field field = directive.field;
    int64_t count = directive.count == STAR ? (unpacker->end - unpacker->at) / field.size : directive.count;

    for (int64_t number = 1; number <= count; number++, unpacker->at += field.size) {
        if (!has_input(unpacker, directive.code, field.size))
            return false;
        store(unpacker, directive.count != 1, number, unpack_number(field, unpacker->at));
    }
    return true;
}

static bool unpack_text(Unpacker *unpacker, Directive directive)
{
    int64_t size = directive.count == STAR ? unpacker->end - unpacker->at : directive.count;

    if (!has_input(unpacker, directive.code, size))
        return false;
    size_t length = directive.code == 'Z' ? strnlen(unpacker->at, (size_t)size) : (size_t)size;
    while (directive.code == 'A' && length && strchr(" \t\r\n", unpacker->at[length - 1]))
        length--;
    store(unpacker, false, 1, value_bytes(unpacker->vm, unpacker->at, length));
    unpacker->at += size;
    return true;
}

static bool unpack_hex(Unpacker *unpacker, Directive directive)
{
    int64_t count = directive.count == STAR ? 2 * (unpacker->end - unpacker->at) : directive.count;

    if (!has_input(unpacker, directive.code, (count + 1) / 2))
        return false;
    String *digits = string_allocate(unpacker->vm, (size_t)count);
    for (size_t i = 0; i < digits->length; i++)
        digits->bytes[i] = "0123456789abcdef"[unpacker->at[i / 2] >> nibble_shift(directive.code, i) & 0xf];
    store(unpacker, false, 1, value_string(digits));
    unpacker->at += (count + 1) / 2;
    return true;
}

static bool unpack_move(Unpacker *unpacker, Directive directive)
{
    int64_t count = directive.count, position = unpacker->at - unpacker->start, size = unpacker->end - unpacker->start;

    if (directive.code == 'x') {
        unpacker->at = count == STAR || count > size - position ? unpacker->end : unpacker->at + count;
        return count <= size - position || has_input(unpacker, 'x', 1);
    }
    if (count == STAR) {
        builtin_warning(unpacker->vm, "Type %c: '*' ignored", directive.code);
        count = 1;
    }
    if (count > (directive.code == 'X' ? position + (position == 0) : size))
        builtin_warning(unpacker->vm, "Type %c: outside of string", directive.code);
    if (directive.code == 'X')
        unpacker->at -= count < position ? count : position;
    else if (count <= size)
        unpacker->at = unpacker->start + count;
    return true;
}

static bool unpack_directive(Unpacker *unpacker, Directive directive)
{
    if (directive.count > INT_MAX) {
        builtin_warning(unpacker->vm, "Type %c: integer overflow", directive.code);
        return false;
    }
    switch (directive.field.kind) {
    case FIELD_UNKNOWN:
        return throw_value_error(unpacker->vm, "Invalid format type %c", directive.code);
    case FIELD_TEXT:
        return unpack_text(unpacker, directive);
    case FIELD_HEX:
        return unpack_hex(unpacker, directive);
    case FIELD_MOVE:
        return unpack_move(unpacker, directive);
    default:
        return unpack_numbers(unpacker, directive);
    }
}

BUILTIN(unpack, "string $format, string $string, int $offset = 0: array|false")
{
    const String *format = args[0].string, *data = args[1].string;

    if ((uint64_t)args[2].integer > data->length)
        return throw_argument_value(vm, 3, "must be contained in argument #2 ($data)");

    const char *start = data->bytes + args[2].integer, *format_end = string_end(format);
    Unpacker unpacker = {vm, start, start, string_end(data), .values = array_empty()};
    for (const char *at = format->bytes; at < format_end; at += at < format_end) {
        Directive directive = read_directive(&at);
        for (unpacker.name = at; at < format_end && *at != '/';)
            at++;
        unpacker.name_length = (size_t)(at - unpacker.name);
        if (!unpack_directive(&unpacker, directive) || vm->exception) {
            array_release(vm, unpacker.values);
            return give(result, value_bool(false)) && !vm->exception;
        }
    }
    return give(result, value_array(unpacker.values));
}
