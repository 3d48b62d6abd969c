/* normalizer.c: Unicode's normal forms, on libunistring.
 *
 * This folder has only the part of intl that libraries call without asking for it, so the extension is not claimed. */
#include "lib/builtin.h"
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

typedef enum Form {
    FORM_D = 4,
    FORM_KD = 8,
    FORM_C = 16,
    FORM_KC = 32,
    FORM_KC_FOLDED = 48,
} Form;

BUILTIN_CLASS(Normalizer, "class Normalizer { const int FORM_D = 4, NFD = 4, FORM_KD = 8, NFKD = 8, FORM_C = 16,"
                          " NFC = 16, FORM_KC = 32, NFKC = 32, FORM_KC_CF = 48, NFKC_CF = 48; }");

static uninorm_t rules_of(int64_t form)
{
    switch (form) {
    case FORM_D:
        return UNINORM_NFD;
    case FORM_KD:
        return UNINORM_NFKD;
    case FORM_C:
        return UNINORM_NFC;
    case FORM_KC:
    case FORM_KC_FOLDED:
        return UNINORM_NFKC;
    default:
        return NULL;
    }
}

static bool is_ascii(const String *text)
{
    uint8_t all = 0;
    for (size_t i = 0; i < text->length; i++)
        all |= (uint8_t)text->bytes[i];
    return all < 0x80;
}

static String *without_ignorables(Vm *vm, const String *text)
{
    Buffer kept = buffer_new(vm);
    ucs4_t character;

    for (size_t at = 0; at < text->length;) {
        at += (size_t)u8_mbtouc(&character, (const uint8_t *)text->bytes + at, text->length - at);
        if (!uc_is_property_default_ignorable_code_point(character))
            buffer_append_utf8(&kept, character);
    }
    return buffer_finish(&kept);
}

/* The library allocates a result that does not fit. That one only tells the size, as the heap may refuse a copy. */
static String *convert(Vm *vm, const String *text, Form form)
{
    const uint8_t *source = (const uint8_t *)text->bytes;
    Buffer converted = buffer_new(vm);

    for (size_t length = 2 * text->length + 8;; length += 8) {
        uint8_t *room = (uint8_t *)buffer_reserve(&converted, length);
        uint8_t *written = form == FORM_KC_FOLDED
                               ? u8_casefold(source, text->length, NULL, rules_of(form), room, &length)
                               : u8_normalize(rules_of(form), source, text->length, room, &length);
        if (!written)
            vm->heap.exhausted(&vm->heap, length);
        if (written == room) {
            converted.length = length;
            return buffer_finish(&converted);
        }
        free(written);
    }
}

/* Returns the owned form; or NULL for text that is not UTF-8, or after throwing. */
static String *normalize(Vm *vm, const String *text, int64_t form)
{
    if (!rules_of(form)) {
        throw_argument_value(vm, 2, "must be a a valid normalization form");
        return NULL;
    }
    if (is_ascii(text))
        return form == FORM_KC_FOLDED ? string_to_lower(vm, text) : string_retain(text);
    if (u8_check((const uint8_t *)text->bytes, text->length))
        return NULL;
    String *source = form == FORM_KC_FOLDED ? without_ignorables(vm, text) : string_retain(text);
    String *normal = convert(vm, source, (Form)form);
    string_release(vm, source);
    return normal;
}

#define FUNCTION_AND_METHOD(function, method, returned) \
    BUILTIN_ALIAS(function, #function, function, "", "string $string, int $form = Normalizer::FORM_C: " returned); \
    METHOD_ALIAS(Normalizer, method, builtin_##function, "#[Tentative] public static", \
                 "string $string, int $form = Normalizer::FORM_C: " returned); \
    NATIVE_BODY(builtin_##function)

FUNCTION_AND_METHOD(normalizer_normalize, normalize, "string|false")
{
    String *normal = normalize(vm, args[0].string, args[1].integer);
    *result = normal ? value_string(normal) : value_bool(false);
    return !vm->exception;
}

FUNCTION_AND_METHOD(normalizer_is_normalized, isNormalized, "bool")
{
    String *normal = normalize(vm, args[0].string, args[1].integer);
    *result = value_bool(normal && string_equals(normal, args[0].string));
    if (normal)
        string_release(vm, normal);
    return !vm->exception;
}

FUNCTION_AND_METHOD(normalizer_get_raw_decomposition, getRawDecomposition, "?string")
{
    const String *text = args[0].string;
    ucs4_t character, parts[UC_DECOMPOSITION_MAX_LENGTH];
    int kind;

    if (!text->length || u8_mbtoucr(&character, (const uint8_t *)text->bytes, text->length) != (int64_t)text->length)
        return true;
    int count = uc_decomposition(character, &kind, parts);
    if (count < 0 || (kind != UC_DECOMP_CANONICAL && (args[1].integer == FORM_C || args[1].integer == FORM_D)))
        return true;
    Buffer decomposition = buffer_new(vm);
    for (int i = 0; i < count; i++)
        buffer_append_utf8(&decomposition, parts[i]);
    return give(result, value_string(buffer_finish(&decomposition)));
}
