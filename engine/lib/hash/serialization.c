/* serialization.c: a HashContext in the form that PHP serializes it, for MD5, SHA-1 and SHA-2.
 *
 * The form is [name, flags, state, 2, properties]. The state is a list of 32-bit words and one string, the pending
 * block. MD5's words are a count of bytes and then the hash; the others have the hash and then a count of bits. */
#include "lib/hash/context.h"
#include <openssl/md5.h>
#include <openssl/sha.h>

#define FORM_VERSION 2
#define MD5_SCRATCH_WORDS 16

enum {
    FIELD_NAME,
    FIELD_FLAGS,
    FIELD_STATE,
    FIELD_VERSION,
    FIELD_PROPERTIES,
    FIELD_COUNT
};

/* Where OpenSSL keeps these things. The words of the hash are directly followed by those of the count of bits. */
typedef struct Layout {
    size_t word_count, count_index; /* in 32-bit words */
    size_t block_offset, filled_offset;
} Layout;

#define LAYOUT(Context, block, filled) \
    { \
        offsetof(Context, block) / 4, offsetof(Context, Nl) / 4, offsetof(Context, block), offsetof(Context, filled) \
    }

static const Layout *find_layout(const HashAlgorithm *algorithm)
{
    static const Layout md5 = LAYOUT(MD5_CTX, data, num), sha1 = LAYOUT(SHA_CTX, data, num);
    static const Layout sha256 = LAYOUT(SHA256_CTX, data, num), sha512 = LAYOUT(SHA512_CTX, u, num);

    if (algorithm == &hash_md5 || algorithm == &hash_sha1)
        return algorithm == &hash_md5 ? &md5 : &sha1;
    if (algorithm == &hash_sha224 || algorithm == &hash_sha256)
        return &sha256;
    return algorithm == &hash_sha384 || algorithm->update == hash_sha512.update ? &sha512 : NULL;
}

static bool fail(Vm *vm, const char *message)
{
    return throw_exception(vm, CLASS(Exception), 0, "%s", message);
}

static bool fail_keyed(Vm *vm)
{
    return fail(vm, "HashContext with HASH_HMAC option cannot be serialized");
}

static Array *write_state(Vm *vm, const Hasher *hasher, const Layout *layout)
{
    const uint32_t *words = (const uint32_t *)hasher->state.bytes;
    bool is_md5 = hasher->algorithm == &hash_md5;
    Array *state = array_new(vm, 0);
    char block[HASH_MAX_BLOCK_SIZE] = {0}; /* the state's own is not initialized past the input */

    if (is_md5) {
        array_push(vm, state, value_int(words[layout->count_index] / 8));
        array_push(vm, state, value_int((int32_t)words[layout->count_index + 1]));
    }
    for (size_t index = 0; index < (is_md5 ? layout->count_index : layout->word_count); index++)
        array_push(vm, state, value_int((int32_t)words[index]));
    memcpy(block, hasher->state.bytes + layout->block_offset, words[layout->filled_offset / 4]);
    array_push(vm, state, value_bytes(vm, block, hasher->algorithm->block_size));
    for (size_t index = 0; is_md5 && index < MD5_SCRATCH_WORDS; index++)
        array_push(vm, state, value_int(0));
    return state;
}

/* Returns 0, or PHP's code for the place where the list is not as it should be. */
static int read_state(Hasher *hasher, const Layout *layout, const Array *state)
{
    uint32_t *words = (uint32_t *)hasher->state.bytes;
    size_t block_size = hasher->algorithm->block_size,
           turned = hasher->algorithm == &hash_md5 ? layout->count_index : 0;

    for (size_t index = 0; index < layout->word_count; index++) {
        const Value *word = array_find_int(state, (int64_t)index);
        if (!word || !value_is_int(word))
            return -1000 - 4 * (int)index;
        words[(index + turned) % layout->word_count] = (uint32_t)word->integer;
    }
    const Value *block = array_find_int(state, (int64_t)layout->word_count);
    if (!block || !value_is_string(block) || block->string->length != block_size)
        return -1000 - (int)layout->block_offset;
    memcpy(hasher->state.bytes + layout->block_offset, block->string->bytes, block_size);
    words[layout->count_index] *= turned ? 8 : 1;
    words[layout->filled_offset / 4] = (uint32_t)(words[layout->count_index] / 8 % block_size);
    return 0;
}

METHOD(HashContext, __serialize, "public", ": array")
{
    const Hasher *hasher = hasher_of(self);
    bool is_open = NATIVE(HashContext, self)->is_open;
    const Layout *layout = is_open ? find_layout(hasher->algorithm) : NULL;

    if (is_open && hasher->is_keyed)
        return fail_keyed(vm);
    if (!layout)
        return throw_exception(vm, CLASS(Exception), 0, "HashContext for algorithm \"%s\" cannot be serialized",
                               hasher->algorithm ? hasher->algorithm->name : "");

    Array *fields = array_new(vm, FIELD_COUNT);
    array_push(vm, fields, value_text(vm, hasher->algorithm->name));
    array_push(vm, fields, value_int(0));
    array_push(vm, fields, value_array(write_state(vm, hasher, layout)));
    array_push(vm, fields, value_int(FORM_VERSION));
    array_push(vm, fields, value_array(self->dynamic ? array_retain(self->dynamic) : array_empty()));
    return give(result, value_array(fields));
}

static bool read_fields(const Array *data, const Value *fields[static FIELD_COUNT])
{
    for (int64_t index = 0; index < FIELD_COUNT; index++) {
        if (!(fields[index] = array_find_int(data, index)))
            return false;
    }
    return value_is_string(fields[FIELD_NAME]) && value_is_int(fields[FIELD_FLAGS]) &&
           value_is_int(fields[FIELD_VERSION]) && value_is_array(fields[FIELD_PROPERTIES]);
}

METHOD(HashContext, __unserialize, "public", "array $data: void")
{
    Hasher *hasher = hasher_of(self);
    const Value *fields[FIELD_COUNT];

    if (NATIVE(HashContext, self)->is_open)
        return fail(vm, "HashContext::__unserialize called on initialized object");
    if (!read_fields(args[0].array, fields))
        return fail(vm, "Incomplete or ill-formed serialization data");
    if (fields[FIELD_FLAGS]->integer & HASH_HMAC)
        return fail_keyed(vm);

    const HashAlgorithm *algorithm = hash_algorithm_named(fields[FIELD_NAME]->string);
    if (!algorithm)
        return fail(vm, "Unknown hash algorithm");
    const Layout *layout = find_layout(algorithm);
    if (!layout)
        return throw_exception(vm, CLASS(Exception), 0, "Hash algorithm \"%s\" cannot be unserialized",
                               algorithm->name);

    hasher_start(hasher, algorithm, NULL);
    bool is_known_form = fields[FIELD_VERSION]->integer == FORM_VERSION && value_is_array(fields[FIELD_STATE]);
    int code = is_known_form ? read_state(hasher, layout, fields[FIELD_STATE]->array) : -1;
    if (code)
        return throw_exception(vm, CLASS(Exception), 0, "Incomplete or ill-formed serialization data (\"%s\" code %d)",
                               algorithm->name, code);
    NATIVE(HashContext, self)->is_open = true;
    ARRAY_FOREACH (fields[FIELD_PROPERTIES]->array, entry) {
        if (entry.key.string)
            object_set(vm, self, entry.key.string, value_copy(entry.value));
    }
    return true;
}
