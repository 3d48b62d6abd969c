/* percent.c: percent-encoding. */
#include "value/encoding/percent.h"
#include "base/ascii.h"

/* A bit for each UrlEncoding that leaves the byte alone. */
#define KEPT_BY(byte) \
    (((byte) >= '0' && (byte) <= '9') || (((byte) | 0x20) >= 'a' && ((byte) | 0x20) <= 'z') || (byte) == '-' || \
             (byte) == '.' || (byte) == '_' \
         ? 1 << URL_FORM | 1 << URL_RAW \
         : ((byte) == '~') << URL_RAW)

static const uint8_t kept_by[256] = {BYTE_TABLE(KEPT_BY)};

bool url_needs_encoding(const String *string, UrlEncoding encoding)
{
    size_t kept = 0;

    while (kept_by[(uint8_t)string->bytes[kept]] & 1 << encoding)
        kept++;
    return kept < string->length;
}

void url_append_encoded(Buffer *buffer, const char *bytes, size_t length, UrlEncoding encoding)
{
    enum {
        STEP = 4096 /* keeps the room that the worst case needs small */
    };

    for (size_t done = 0; done < length; done += STEP) {
        size_t count = length - done < STEP ? length - done : STEP;
        char *to = buffer_reserve(buffer, 3 * count);
        for (const uint8_t *at = (const uint8_t *)bytes + done, *end = at + count; at < end; at++) {
            uint8_t byte = *at;
            if (kept_by[byte] & 1 << encoding) {
                *to++ = (char)byte;
            } else if (byte == ' ' && encoding == URL_FORM) {
                *to++ = '+';
            } else {
                *to++ = '%';
                *to++ = "0123456789ABCDEF"[byte >> 4];
                *to++ = "0123456789ABCDEF"[byte & 0xf];
            }
        }
        buffer->length = (size_t)(to - buffer->bytes);
    }
}

String *url_decode(Vm *vm, const char *bytes, size_t length, UrlEncoding encoding)
{
    String *decoded = string_allocate(vm, length);
    char *to = decoded->bytes;

    for (const char *at = bytes, *end = bytes + length; at < end; at++) {
        int escaped = *at == '%' && end - at > 2 ? ascii_try_hex_pair(at + 1) : -1;
        if (escaped >= 0) {
            *to++ = (char)escaped;
            at += 2;
        } else {
            *to++ = *at == '+' && encoding == URL_FORM ? ' ' : *at;
        }
    }
    return string_resize(vm, decoded, (size_t)(to - decoded->bytes));
}
