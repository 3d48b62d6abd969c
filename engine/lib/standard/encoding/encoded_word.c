/* encoded_word.c: the parts of an encoded word, and its "B" and "Q" schemes. */
#include "lib/standard/encoding/encoded_word.h"
#include "lib/standard/string/bytes.h"
#include "value/encoding/base64.h"

bool encoded_word_start(const char *at, EncodedWord *word)
{
    if (at[0] != '=' || at[1] != '?')
        return false;

    const char *mark = strchrnul(at + 2, '?');
    if (!*mark || (ascii_upper(mark[1]) != 'B' && ascii_upper(mark[1]) != 'Q') || mark[2] != '?')
        return false;
    *word = (EncodedWord){at + 2, strcspn(at + 2, "*?"), mark + 3, ascii_upper(mark[1]) == 'B'};
    return true;
}

String *encoded_word_bytes(Vm *vm, const EncodedWord *word, const char *end)
{
    Buffer bytes = buffer_new(vm);

    if (word->is_base64)
        return base64_decode(vm, word->payload, (size_t)(end - word->payload), false);
    for (const char *at = word->payload; at < end; at++) {
        if (*at == '=' && end - at > 2 && ascii_is_hex(at[1]) && ascii_is_hex(at[2])) {
            buffer_append_byte(&bytes, (char)ascii_hex_pair(at + 1));
            at += 2;
        } else {
            buffer_append_byte(&bytes, *at == '_' ? ' ' : *at);
        }
    }
    return buffer_finish(&bytes);
}
