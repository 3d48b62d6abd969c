/* digest.c: digests, key derivation, random bytes, and the lists of algorithms. */
#include "lib/hash/algorithm.h"
#include "lib/openssl/openssl.h"
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/rand.h>

#define MOST_ITERATIONS 20000000 /* times the blocks of the key; OpenSSL cannot be interrupted */

CONSTANT_INT(OPENSSL_ALGO_SHA1, 1);
CONSTANT_INT(OPENSSL_ALGO_MD5, 2);
CONSTANT_INT(OPENSSL_ALGO_MD4, 3);
CONSTANT_INT(OPENSSL_ALGO_SHA224, 6);
CONSTANT_INT(OPENSSL_ALGO_SHA256, 7);
CONSTANT_INT(OPENSSL_ALGO_SHA384, 8);
CONSTANT_INT(OPENSSL_ALGO_SHA512, 9);
CONSTANT_INT(OPENSSL_ALGO_RMD160, 10);

const EVP_MD *digest_from_value(Vm *vm, const Value *value)
{
    static const char *const names[] = {"",       "sha1",   "md5",    "md4",    "",         "",
                                        "sha224", "sha256", "sha384", "sha512", "ripemd160"};
    bool is_numbered = value_is_int(value) && (uint64_t)value->integer < COUNT_OF(names);
    const EVP_MD *digest = EVP_get_digestbyname(value_is_string(value) ? value->string->bytes
                                                : is_numbered          ? names[value->integer]
                                                                       : "");

    if (!digest)
        builtin_warning(vm, "Unknown digest algorithm");
    return digest;
}

BUILTIN(openssl_digest, "string $data, string $digest_algo, bool $binary = false: string|false")
{
    const EVP_MD *digest = digest_from_value(vm, &args[1]);
    unsigned char bytes[EVP_MAX_MD_SIZE];
    unsigned length;

    if (!digest || !EVP_Digest(args[0].string->bytes, args[0].string->length, bytes, &length, digest, NULL))
        return openssl_failed(vm, result);
    return give(result, value_string(hash_text(vm, bytes, length, value_is_true(&args[2]))));
}

BUILTIN(openssl_pbkdf2, "#[SensitiveParameter] string $password, string $salt, int $key_length, int $iterations, "
                        "string $digest_algo = 'sha1': string|false")
{
    const String *password = args[0].string, *salt = args[1].string;
    int64_t length = args[2].integer, iterations = args[3].integer;

    if (!check_length(vm, args, 1) || !check_length(vm, args, 2))
        return false;
    if (length <= 0 || length > INT32_MAX)
        return throw_argument_value(vm, 3, length <= 0 ? "must be greater than 0" : "is too long");
    const EVP_MD *digest = digest_from_value(vm, &args[4]);
    if (!digest || iterations <= 0 || EVP_MD_get_size(digest) <= 0)
        return give(result, value_bool(false));
    if (iterations > MOST_ITERATIONS / ((length - 1) / EVP_MD_get_size(digest) + 1))
        return throw_argument_value(vm, 4, "must not be more than %d, over all blocks of the key", MOST_ITERATIONS);

    String *key = string_allocate(vm, (size_t)length);
    if (PKCS5_PBKDF2_HMAC(password->bytes, (int)password->length, (const unsigned char *)salt->bytes, (int)salt->length,
                          (int)iterations, digest, (int)length, (unsigned char *)key->bytes))
        return give(result, value_string(key));
    string_release(vm, key);
    return openssl_failed(vm, result);
}

BUILTIN(openssl_random_pseudo_bytes, "int $length, &$strong_result = null: string")
{
    if (args[0].integer <= 0 || args[0].integer > INT32_MAX)
        return throw_argument_value(
            vm, 1, args[0].integer <= 0 ? "must be greater than 0" : "must be less than or equal to 2147483647");
    *result = value_string(string_allocate(vm, (size_t)args[0].integer));
    if (RAND_bytes((unsigned char *)result->string->bytes, (int)args[0].integer) != 1)
        return throw_exception(vm, CLASS(Exception), 0, "Error reading from source device");
    return argument_assign(vm, &args[1], value_bool(true));
}

/* The callback runs inside OpenSSL, so it only notes the names, which are the library's own. */
typedef struct Names {
    const char *items[1024];
    size_t count;
    bool wants_aliases;
} Names;

static void note_name(const OBJ_NAME *name, void *data)
{
    Names *names = data;

    if ((names->wants_aliases || !name->alias) && names->count < COUNT_OF(names->items))
        names->items[names->count++] = name->name;
}

static bool is_available_cipher(const char *name)
{
    ERR_set_mark();
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, NULL);
    EVP_CIPHER_free(cipher);
    ERR_pop_to_mark();
    return cipher != NULL;
}

static bool give_names(Vm *vm, int type, const Value *wants_aliases, Value *result)
{
    Names names = {.wants_aliases = value_is_true(wants_aliases)};
    Array *seen = array_empty();

    OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS, NULL);
    OBJ_NAME_do_all_sorted(type, note_name, &names);
    *result = value_array(array_new(vm, names.count));
    for (size_t i = 0; i < names.count; i++) {
        String *written = string_from_text(vm, names.items[i]), *name = string_to_lower(vm, written);
        if (!array_find_name(seen, name) && (type != OBJ_NAME_TYPE_CIPHER_METH || is_available_cipher(name->bytes)))
            array_push(vm, result->array, value_string(string_retain(name)));
        array_find_or_add(vm, &seen, array_key_name(name));
        string_release(vm, written);
        string_release(vm, name);
    }
    array_release(vm, seen);
    return true;
}

BUILTIN(openssl_get_md_methods, "bool $aliases = false: array")
{
    return give_names(vm, OBJ_NAME_TYPE_MD_METH, &args[0], result);
}

BUILTIN(openssl_get_cipher_methods, "bool $aliases = false: array")
{
    return give_names(vm, OBJ_NAME_TYPE_CIPHER_METH, &args[0], result);
}

BUILTIN(openssl_get_curve_names, ": array|false")
{
    EC_builtin_curve curves[256];
    size_t count = EC_get_builtin_curves(curves, COUNT_OF(curves));

    *result = value_array(array_new(vm, count));
    for (size_t i = 0; i < count && i < COUNT_OF(curves); i++)
        array_push(vm, result->array, value_text(vm, OBJ_nid2sn(curves[i].nid)));
    return true;
}
