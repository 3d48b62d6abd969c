/* base64.c: RFC 4648's base 64. */
#include "value/encoding/base64.h"
#include "base/ascii.h"
#include "value/encoding/base64_wide.h"

const char base64_digits[65] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#define DIGIT_VALUE(byte) \
    ((byte) >= 'A' && (byte) <= 'Z'   ? (byte) - 'A' \
     : (byte) >= 'a' && (byte) <= 'z' ? (byte) - 'a' + 26 \
     : (byte) >= '0' && (byte) <= '9' ? (byte) - '0' + 52 \
     : (byte) == '+'                  ? 62 \
     : (byte) == '/'                  ? 63 \
                                      : -1)

const int8_t base64_digit_values[256] = {BYTE_TABLE(DIGIT_VALUE)};

int base64_digit_value(uint8_t byte)
{
    return base64_digit_values[byte];
}

static void spell_group(char *to, uint32_t group)
{
    to[0] = base64_digits[group >> 18];
    to[1] = base64_digits[group >> 12 & 63];
    to[2] = base64_digits[group >> 6 & 63];
    to[3] = base64_digits[group & 63];
}

void base64_append(Buffer *buffer, const char *bytes, size_t length)
{
    const uint8_t *at = (const uint8_t *)bytes;
    size_t size = (length + 2) / 3 * 4;
    char *to = buffer_reserve(buffer, size);
    size_t groups = base64_encode_wide(to, at, length / 3);

    buffer->length += size;
    at += 3 * groups;
    to += 4 * groups;
    for (length -= 3 * groups; length >= 3; length -= 3, at += 3, to += 4)
        spell_group(to, (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]));
    if (length) {
        spell_group(to, (uint32_t)(at[0] << 16 | (length == 2 ? at[1] << 8 : 0)));
        memset(to + 1 + length, '=', 3 - length);
    }
}

/* Decodes groups of four digits up to the first other byte, and returns how many. */
static size_t decode_groups(char *to, const uint8_t *at, size_t available)
{
    size_t count = base64_decode_wide(to, at, available);

    for (at += 4 * count, to += 3 * count; count < available; count++, at += 4, to += 3) {
        int32_t group = base64_digit_values[at[0]] * (1 << 18) | base64_digit_values[at[1]] * (1 << 12) |
                        base64_digit_values[at[2]] * (1 << 6) | base64_digit_values[at[3]];
        if (group < 0)
            break;
        to[0] = (char)(group >> 16);
        to[1] = (char)(group >> 8);
        to[2] = (char)group;
    }
    return count;
}

String *base64_decode(Vm *vm, const char *bytes, size_t length, bool strict)
{
    const uint8_t *at = (const uint8_t *)bytes, *end = at + length;
    String *decoded = string_allocate(vm, length / 4 * 3 + 2);
    char *to = decoded->bytes;
    size_t pending = 0, padding = 0; /* the digits of the unfinished group, and the "=" signs */
    uint32_t bits = 0;
    bool is_valid = true;

    for (; at < end; at++) {
        if (!pending && !padding) {
            size_t groups = decode_groups(to, at, (size_t)(end - at - 1) / 4);
            to += groups * 3;
            at += groups * 4;
        }
        if (base64_digit_values[*at] < 0) {
            padding += *at == '=';
            is_valid &= *at == '=' || *at == ' ' || *at == '\t' || *at == '\r' || *at == '\n';
            continue;
        }
        is_valid &= !padding;
        bits = bits << 6 | (uint32_t)base64_digit_values[*at];
        if (pending)
            *to++ = (char)(bits >> (6 - 2 * pending));
        pending = (pending + 1) % 4;
    }
    if (strict && (!is_valid || pending == 1 || (padding && (padding > 2 || pending + padding != 4)))) {
        string_release(vm, decoded);
        return NULL;
    }
    return string_resize(vm, decoded, (size_t)(to - decoded->bytes));
}
