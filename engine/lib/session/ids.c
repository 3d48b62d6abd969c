/* ids.c: making and checking session IDs. */
#include "lib/random/source.h"
#include "lib/session/session.h"

static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";

String *session_random_id(Vm *vm)
{
    String *id = string_allocate(vm, (size_t)setting_int(vm, &setting_session_sid_length));
    int mask = (1 << setting_int(vm, &setting_session_sid_bits_per_character)) - 1;

    if (!random_fill_securely(vm, id->bytes, id->length)) {
        string_release(vm, id);
        return NULL;
    }
    for (size_t at = 0; at < id->length; at++)
        id->bytes[at] = alphabet[id->bytes[at] & mask];
    return id;
}

bool session_id_is_valid(const String *id)
{
    return id->length && id->length <= SESSION_LONGEST_ID && strspn(id->bytes, alphabet) == id->length;
}
