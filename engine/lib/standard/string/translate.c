/* translate.c: strtr(), which replaces bytes or longest matches in one pass, and str_rot13(). */
#include "base/byte_block.h"
#include "base/recent.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "value/php5.h"

enum {
    FEW_BYTES = 4, /* up to here, comparing a block with each is quicker than a table */
    FEW_PAIRS = 8, /* up to here, comparing with each key is quicker than hashing */
};

/* `changes` has the bits to flip in each byte, and is 0 but for the `count` in `from`. The string fills a block. */
static String *translate_by_blocks(Vm *vm, const String *string, const uint8_t *from, size_t count,
                                   const uint8_t *changes)
{
    String *translated = string_allocate(vm, string->length);
    ByteBlock wanted[FEW_BYTES], flipped[FEW_BYTES];

    for (size_t i = 0; i < FEW_BYTES; i++) {
        wanted[i] = (ByteBlock){0} + from[i % count];
        flipped[i] = (ByteBlock){0} + changes[from[i % count]];
    }
    for (size_t at = 0, last = string->length - BYTE_BLOCK_SIZE; at < last + BYTE_BLOCK_SIZE; at += BYTE_BLOCK_SIZE) {
        size_t start = at < last ? at : last;
        ByteBlock block = block_at(string->bytes + start), change = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < FEW_BYTES; i++)
            change |= (ByteBlock)(block == wanted[i]) & flipped[i];
        block ^= change;
        memcpy(translated->bytes + start, &block, sizeof block);
    }
    return translated;
}

static String *translate_bytes(Vm *vm, const String *string, const String *from, const String *to)
{
    size_t count = from->length < to->length ? from->length : to->length, same = 0;

    if (count == 1)
        return string_replace_byte(vm, string, from->bytes[0], to->bytes[0]);
    uint8_t changes[256] = {0};
    for (size_t i = 0; i < count; i++)
        changes[(uint8_t)from->bytes[i]] = (uint8_t)(from->bytes[i] ^ to->bytes[i]);
    if (count && count <= FEW_BYTES && string->length >= BYTE_BLOCK_SIZE)
        return translate_by_blocks(vm, string, (const uint8_t *)from->bytes, count, changes);
    while (same < string->length && !changes[(uint8_t)string->bytes[same]])
        same++;
    if (same == string->length)
        return string_retain(string);

    String *translated = string_allocate(vm, string->length);
    memcpy(translated->bytes, string->bytes, same);
    for (size_t i = same, length = string->length; i < length; i++)
        translated->bytes[i] = (char)(string->bytes[i] ^ changes[(uint8_t)string->bytes[i]]);
    return translated;
}

typedef struct Dictionary {
    Array *pairs; /* owned; every key is a string */
    ByteSet first_bytes;
    ByteSet lengths; /* modulo 256 */
    size_t shortest, longest;
    int common_first_byte;  /* of all keys, as placeholders have; else -1 */
    const String *only_key; /* or NULL */
    bool has_empty_key;
} Dictionary;

/* Those of constant tables, which can take much longer to survey than a text takes to translate. */
typedef struct RecentDictionaries {
    Dictionary entries[8];
} RecentDictionaries;

REQUEST_STATE(RecentDictionaries, recent_dictionaries)

static Array *with_string_keys(Vm *vm, const Array *pairs)
{
    Array *copy = array_new_hash(vm, pairs->count);

    ARRAY_FOREACH (pairs, entry) {
        String *key = entry.key.string ? string_retain(entry.key.string) : string_from_int(vm, entry.key.index);
        array_set(vm, &copy, array_key_name(key), value_retain(entry.value));
        string_release(vm, key);
    }
    return copy;
}

/* Takes `pairs`, which is a hash whose keys are all strings. */
static Dictionary dictionary_survey(Array *pairs)
{
    Dictionary dictionary = {.pairs = pairs};
    size_t shortest = SIZE_MAX, longest = 0, count = 0;
    uint8_t in_any_first = 0, in_every_first = UINT8_MAX;
    const String *last = NULL;

    for (uint32_t at = 0; at < pairs->used; at++) {
        if (value_is_undefined(&pairs->buckets[at].value))
            continue;
        const String *key = pairs->buckets[at].string;
        if (UNLIKELY(!key->length)) {
            dictionary.has_empty_key = true;
            continue;
        }
        uint8_t first = (uint8_t)key->bytes[0];
        in_any_first |= first;
        in_every_first &= first;
        byte_set_add(&dictionary.first_bytes, first);
        byte_set_add(&dictionary.lengths, (uint8_t)key->length);
        shortest = key->length < shortest ? key->length : shortest;
        longest = key->length > longest ? key->length : longest;
        last = key;
        count++;
    }
    dictionary.shortest = shortest;
    dictionary.longest = longest;
    dictionary.common_first_byte = in_any_first == in_every_first ? in_any_first : -1;
    dictionary.only_key = count == 1 ? last : NULL;
    return dictionary;
}

static Dictionary dictionary_new(Vm *vm, const Array *pairs)
{
    if (!array_has_only_names(pairs))
        return dictionary_survey(with_string_keys(vm, pairs));
    if (!(pairs->header.bits & COUNTED_IMMUTABLE) || pairs->count <= FEW_PAIRS)
        return dictionary_survey(array_retain(pairs));

    RecentDictionaries *recent = recent_dictionaries(vm);
    size_t hash = (uintptr_t)pairs / sizeof *pairs;
    const Dictionary *known = RECENT_FIND(recent->entries, hash, entry, entry->pairs == pairs);
    return known ? *known : (*RECENT_ADD(recent->entries, hash) = dictionary_survey(array_retain(pairs)));
}

/* Returns the first place where a key may start, or NULL. */
static const char *dictionary_skip(const Dictionary *dictionary, const char *at, const char *end)
{
    if (dictionary->only_key)
        return bytes_find(at, end, dictionary->only_key->bytes, dictionary->only_key->length);
    if (dictionary->common_first_byte >= 0)
        return memchr(at, dictionary->common_first_byte, (size_t)(end - at));
    at = byte_set_find(&dictionary->first_bytes, at, end);
    return at < end ? at : NULL;
}

/* Returns the replacement for the longest key that the text starts with, or NULL. */
static const Value *dictionary_match(const Dictionary *dictionary, const char *at, size_t available, size_t *length)
{
    const Value *found = NULL;

    if (dictionary->pairs->count <= FEW_PAIRS) {
        *length = 0;
        ARRAY_FOREACH (dictionary->pairs, entry) {
            const String *key = entry.key.string;
            if (key->bytes[0] == *at && key->length > *length && key->length <= available &&
                !memcmp(key->bytes, at, key->length)) {
                found = entry.value;
                *length = key->length;
            }
        }
        return found;
    }
    for (*length = available < dictionary->longest ? available : dictionary->longest; *length >= dictionary->shortest;
         --*length)
        if (byte_set_has(&dictionary->lengths, (char)*length) &&
            (found = array_find_bytes(dictionary->pairs, at, *length)))
            break;
    return found;
}

static bool translate_pairs(Vm *vm, const String *string, const Array *pairs, Value *result)
{
    Dictionary dictionary = dictionary_new(vm, pairs);
    Buffer text = buffer_new(vm);
    const char *copied = string->bytes, *end = string_end(string);
    size_t length;

    if (dictionary.has_empty_key)
        builtin_warning(vm, "Ignoring replacement of empty string");
    for (const char *at = copied; (at = dictionary_skip(&dictionary, at, end)); at++) {
        vm_check_time(vm);
        const Value *replacement = dictionary_match(&dictionary, at, (size_t)(end - at), &length);
        if (!replacement)
            continue;
        if (!text.bytes)
            buffer_reserve(&text, string->length);
        buffer_append_piece(&text, copied, (size_t)(at - copied));
        if (value_is_string(replacement))
            buffer_append_piece(&text, replacement->string->bytes, replacement->string->length);
        else if (!buffer_append_value(vm, &text, replacement))
            break;
        copied = at + length;
        at = copied - 1;
    }
    array_release(vm, dictionary.pairs);
    if (!text.bytes)
        return give_same(result, string);
    buffer_append(&text, copied, (size_t)(end - copied));
    return give_buffer(result, &text) && !vm->exception;
}

BUILTIN(strtr, "string $string, array|string $from, ?string $to = null: string")
{
    const String *string = args[0].string;
    bool has_pairs = value_is_array(&args[1]);

    if (has_pairs != (argument_count(vm) < 3))
        return throw_argument_type(
            vm, 2, has_pairs ? "must be of type string, array given" : "must be of type array, string given");
    bool lacks_replacements = !has_pairs && value_is_null(&args[2]);
    if (lacks_replacements && !vm_is_php5(vm) &&
        !builtin_error(vm, E_DEPRECATED, "Passing null to parameter #3 ($to) of type ?string is deprecated"))
        return false;
    if (!string->length || lacks_replacements || (has_pairs && !args[1].array->count))
        return give_same(result, string);
    if (has_pairs)
        return translate_pairs(vm, string, args[1].array, result);
    return give(result, value_string(translate_bytes(vm, string, args[1].string, args[2].string)));
}

ALWAYS_INLINE ByteBlock rotate_letters(ByteBlock block)
{
    ByteBlock place = (block | ('a' ^ 'A')) - 'a';

    return block + ((ByteBlock)(place < 13) & 26) - ((ByteBlock)(place < 26) & 13);
}

BUILTIN(str_rot13, "string $string: string")
{
    const String *string = args[0].string;
    String *rotated = string_allocate(vm, string->length);
    size_t left = string->length;

    for (; left >= BYTE_BLOCK_SIZE; left -= BYTE_BLOCK_SIZE) {
        ByteBlock block = rotate_letters(block_before(string->bytes + left));
        memcpy(rotated->bytes + left - BYTE_BLOCK_SIZE, &block, sizeof block);
    }
    ByteBlock start = rotate_letters(block_before(string->bytes + left));
    bytes_put(rotated->bytes, (const char *)(&start + 1) - left, left);
    return give(result, value_string(rotated));
}
