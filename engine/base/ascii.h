/* ascii.h: classes of bytes, and tables by byte. */
#pragma once
#include "base/buffer.h"

#define ASCII_TEST(name, condition) \
    ALWAYS_INLINE bool name(int character) \
    { \
        uint8_t byte = (uint8_t)character; \
        return condition; \
    }

/* Unlike <ctype.h>, these take a plain char and ignore the locale. */
ASCII_TEST(ascii_is_digit, (uint8_t)(byte - '0') < 10)
ASCII_TEST(ascii_is_upper, (uint8_t)(byte - 'A') < 26)
ASCII_TEST(ascii_is_lower, (uint8_t)(byte - 'a') < 26)
ASCII_TEST(ascii_is_letter, ascii_is_lower(byte | 0x20))
ASCII_TEST(ascii_is_alphanumeric, ascii_is_letter(byte) || ascii_is_digit(byte))
ASCII_TEST(ascii_is_hex, ascii_is_digit(byte) || (uint8_t)((byte | 0x20) - 'a') < 6)
ASCII_TEST(ascii_is_space, byte == ' ' || (uint8_t)(byte - '\t') < 5)
ASCII_TEST(ascii_is_control, byte < ' ' || byte == 0x7f)

static inline const char *ascii_skip_digits(const char *text)
{
    while (ascii_is_digit(*text))
        text++;
    return text;
}

ALWAYS_INLINE char ascii_lower(char byte)
{
    return ascii_is_upper(byte) ? (char)(byte | 0x20) : byte;
}

ALWAYS_INLINE char ascii_upper(char byte)
{
    return ascii_is_lower(byte) ? (char)(byte & ~0x20) : byte;
}

/* These take valid hexadecimal digits. */
ALWAYS_INLINE uint8_t ascii_hex_value(char digit)
{
    return (uint8_t)((digit & 0xf) + (digit > '9' ? 9 : 0));
}

ALWAYS_INLINE uint8_t ascii_hex_pair(const char *digits)
{
    return (uint8_t)(ascii_hex_value(digits[0]) << 4 | ascii_hex_value(digits[1]));
}

/* Appends `marker` and the byte as two uppercase hexadecimal digits, as in "%2F". */
static inline void buffer_append_hex_escape(Buffer *buffer, char marker, uint8_t byte)
{
    buffer_append(buffer, (char[]){marker, "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 0xf]}, 3);
}

/* Lists `entry(0)` to `entry(255)`, for a table that the compiler computes. */
#define BYTE_TABLE(entry) BYTES_64(entry, 0), BYTES_64(entry, 64), BYTES_64(entry, 128), BYTES_64(entry, 192)
#define BYTES_64(entry, n) BYTES_16(entry, n), BYTES_16(entry, n + 16), BYTES_16(entry, n + 32), BYTES_16(entry, n + 48)
#define BYTES_16(entry, n) BYTES_4(entry, n), BYTES_4(entry, n + 4), BYTES_4(entry, n + 8), BYTES_4(entry, n + 12)
#define BYTES_4(entry, n) entry(n), entry(n + 1), entry(n + 2), entry(n + 3)

#define HEX_DIGIT_VALUE(byte) \
    ((byte) >= '0' && (byte) <= '9'                     ? (byte) - '0' \
     : ((byte) | 0x20) >= 'a' && ((byte) | 0x20) <= 'f' ? ((byte) | 0x20) - 'a' + 10 \
                                                        : -1)

/* ascii_hex_pair() for any two bytes: it is negative unless both are digits. */
ALWAYS_INLINE int ascii_try_hex_pair(const char *digits)
{
    static const int8_t values[256] = {BYTE_TABLE(HEX_DIGIT_VALUE)};

    return values[(uint8_t)digits[0]] * 16 | values[(uint8_t)digits[1]];
}
