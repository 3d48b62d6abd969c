/* password.c: password_hash() and its kin, with bcrypt and Argon2. */
#include "lib/builtin.h"
#include "lib/standard/password/crypt.h"
#include <argon2.h>
#include <crypt.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <sys/random.h>

enum {
    BCRYPT_LENGTH = 60,
    ARGON2_SALT_SIZE = 16,
    ARGON2_HASH_SIZE = 32,
    ARGON2_WORK_LIMIT = 1 << 24, /* KiB times passes */
    ARGON2_THREAD_LIMIT = 64,
    MAX_OPTIONS = 3,
};

typedef enum Method {
    METHOD_BCRYPT,
    METHOD_ARGON2I,
    METHOD_ARGON2ID,
    METHOD_UNKNOWN,
} Method;

static const struct {
    const char *identifier, *name;
    struct {
        const char *name;
        const char *marker; /* what precedes its value in a hash */
        int64_t initial;
    } options[MAX_OPTIONS];
} methods[] = {
    {"2y", "bcrypt", {{"cost", "$2y$", 12}}},
    {"argon2i", "argon2i", {{"memory_cost", "$m=", 65536}, {"time_cost", ",t=", 4}, {"threads", ",p=", 1}}},
    {"argon2id", "argon2id", {{"memory_cost", "$m=", 65536}, {"time_cost", ",t=", 4}, {"threads", ",p=", 1}}},
};

CONSTANT_STRING(PASSWORD_DEFAULT, "2y");
CONSTANT_STRING(PASSWORD_BCRYPT, "2y");
CONSTANT_INT(PASSWORD_BCRYPT_DEFAULT_COST, 12);
CONSTANT_STRING(PASSWORD_ARGON2I, "argon2i");
CONSTANT_STRING(PASSWORD_ARGON2ID, "argon2id");
CONSTANT_INT(PASSWORD_ARGON2_DEFAULT_MEMORY_COST, 65536);
CONSTANT_INT(PASSWORD_ARGON2_DEFAULT_TIME_COST, 4);
CONSTANT_INT(PASSWORD_ARGON2_DEFAULT_THREADS, 1);
CONSTANT_STRING(PASSWORD_ARGON2_PROVIDER, "standard");

typedef struct Parameters {
    Method method;
    union {
        int64_t options[MAX_OPTIONS];
        int64_t cost;
        struct {
            int64_t memory, passes, threads;
        };
    };
} Parameters;

static Method method_named(const char *identifier, size_t length)
{
    Method method = METHOD_BCRYPT;

    while (method < METHOD_UNKNOWN &&
           bytes_compare(identifier, length, methods[method].identifier, strlen(methods[method].identifier)))
        method++;
    return method;
}

static Parameters parameters_of_hash(const String *hash)
{
    const char *identifier = hash->bytes + (hash->length > 0);
    Parameters parameters = {.method = method_named(identifier, strcspn(identifier, "$"))};

    if (hash->bytes[0] != '$' || (parameters.method == METHOD_BCRYPT && hash->length != BCRYPT_LENGTH))
        parameters.method = METHOD_UNKNOWN;
    for (int i = 0; parameters.method != METHOD_UNKNOWN && i < MAX_OPTIONS; i++) {
        const char *marker = methods[parameters.method].options[i].marker;
        const char *found = marker ? strstr(hash->bytes, marker) : NULL;
        parameters.options[i] = found ? strtoll(found + strlen(marker), NULL, 10) : 0;
    }
    return parameters;
}

/* Before PHP 7.4 the methods were the numbers 1 to 3. */
static Parameters parameters_of_arguments(Vm *vm, const Value *algorithm, const Array *options)
{
    Parameters parameters = {.method = METHOD_BCRYPT};

    if (value_is_string(algorithm))
        parameters.method = method_named(algorithm->string->bytes, algorithm->string->length);
    else if (value_is_int(algorithm) && algorithm->integer)
        parameters.method = (uint64_t)algorithm->integer <= METHOD_UNKNOWN ? algorithm->integer - 1 : METHOD_UNKNOWN;
    for (int i = 0; parameters.method != METHOD_UNKNOWN && i < MAX_OPTIONS; i++) {
        const char *name = methods[parameters.method].options[i].name;
        const Value *given = name ? array_find_text(options, name) : NULL;
        parameters.options[i] = given ? value_to_int(vm, given) : methods[parameters.method].options[i].initial;
    }
    return parameters;
}

static bool make_salt(Vm *vm, const Array *options, char *salt, size_t size)
{
    if (array_find_text(options, "salt") &&
        !builtin_warning(vm,
                         "The \"salt\" option has been ignored, since providing a custom salt is no longer supported"))
        return false;
    return getrandom(salt, size, 0) == (ssize_t)size || throw_value_error(vm, "Unable to generate salt");
}

static bool hash_with_bcrypt(Vm *vm, const Value *args, int64_t cost, Value *result)
{
    char salt[16], setting[CRYPT_GENSALT_OUTPUT_SIZE];

    if (string_has_nul(args[0].string))
        return throw_value_error(vm, "Bcrypt password must not contain null character");
    if (cost < 4 || cost > 31)
        return throw_value_error(vm, "Invalid bcrypt cost parameter specified: %lld", (long long)cost);
    if (!make_salt(vm, args[2].array, salt, sizeof(salt)))
        return false;
    String *hash = crypt_gensalt_rn("$2y$", (unsigned long)cost, salt, sizeof(salt), setting, sizeof(setting))
                       ? crypt_hash(vm, args[0].string, setting)
                       : NULL;
    if (hash)
        return give(result, value_string(hash));
    return !vm->exception && throw_error(vm, "Password hashing failed for unknown reason");
}

/* Counts the memory that libargon2 is about to take, which the caller refunds. */
static bool charge_for_argon2(Vm *vm, Parameters parameters)
{
    if (parameters.passes > ARGON2_WORK_LIMIT / parameters.memory)
        return throw_hash_too_costly(vm, "memory cost times the time cost", ARGON2_WORK_LIMIT);
    if (parameters.threads > ARGON2_THREAD_LIMIT)
        return throw_hash_too_costly(vm, "number of threads", ARGON2_THREAD_LIMIT);
    return heap_charge(&vm->heap, (size_t)parameters.memory * 1024) ||
           throw_error(vm, "The memory cost of a password hash must fit in memory_limit");
}

static argon2_type argon2_type_of(Method method)
{
    return method == METHOD_ARGON2I ? Argon2_i : Argon2_id;
}

static bool hash_with_argon2(Vm *vm, const Value *args, Parameters parameters, Value *result)
{
    char salt[ARGON2_SALT_SIZE], encoded[256];

    if (parameters.memory < ARGON2_MIN_MEMORY || parameters.memory > UINT32_MAX)
        return throw_value_error(vm, "Memory cost is outside of allowed memory range");
    if (parameters.passes < 1 || parameters.passes > UINT32_MAX)
        return throw_value_error(vm, "Time cost is outside of allowed time range");
    if (parameters.threads < 1 || parameters.threads > ARGON2_MAX_LANES)
        return throw_value_error(vm, "Invalid number of threads");
    if (!make_salt(vm, args[2].array, salt, sizeof(salt)) || !charge_for_argon2(vm, parameters))
        return false;

    int status = argon2_hash((uint32_t)parameters.passes, (uint32_t)parameters.memory, (uint32_t)parameters.threads,
                             args[0].string->bytes, args[0].string->length, salt, sizeof(salt), NULL, ARGON2_HASH_SIZE,
                             encoded, sizeof(encoded), argon2_type_of(parameters.method), ARGON2_VERSION_NUMBER);
    heap_refund(&vm->heap, (size_t)parameters.memory * 1024);
    return status == ARGON2_OK ? give(result, value_text(vm, encoded))
                               : throw_value_error(vm, "%s", argon2_error_message(status));
}

BUILTIN(password_hash, "#[SensitiveParameter] string $password, string|int|null $algo, array $options = []: string")
{
    Parameters parameters = parameters_of_arguments(vm, &args[1], args[2].array);

    if (parameters.method == METHOD_UNKNOWN)
        return throw_argument_value(vm, 2, "must be a valid password hashing algorithm");
    return parameters.method == METHOD_BCRYPT ? hash_with_bcrypt(vm, args, parameters.cost, result)
                                              : hash_with_argon2(vm, args, parameters, result);
}

static bool matches_argon2(Vm *vm, const String *password, const String *hash, Parameters parameters)
{
    if (parameters.memory < 1 || parameters.passes < 1 || parameters.threads < 1 || !charge_for_argon2(vm, parameters))
        return false;
    int status = argon2_verify(hash->bytes, password->bytes, password->length, argon2_type_of(parameters.method));
    heap_refund(&vm->heap, (size_t)parameters.memory * 1024);
    return status == ARGON2_OK;
}

static bool matches_crypt(Vm *vm, const String *password, const String *hash)
{
    String *computed = crypt_hash(vm, password, hash->bytes);

    if (!computed)
        return false;
    bool matches = computed->length == hash->length && !CRYPTO_memcmp(computed->bytes, hash->bytes, hash->length);
    string_release(vm, computed);
    return matches;
}

BUILTIN(password_verify, "#[SensitiveParameter] string $password, string $hash: bool")
{
    Parameters parameters = parameters_of_hash(args[1].string);
    bool is_argon2 = parameters.method == METHOD_ARGON2I || parameters.method == METHOD_ARGON2ID;

    *result = value_bool(is_argon2 ? matches_argon2(vm, args[0].string, args[1].string, parameters)
                                   : matches_crypt(vm, args[0].string, args[1].string));
    return !vm->exception;
}

BUILTIN(password_needs_rehash, "string $hash, string|int|null $algo, array $options = []: bool")
{
    Parameters old = parameters_of_hash(args[0].string), wanted = parameters_of_arguments(vm, &args[1], args[2].array);

    return give(result,
                value_bool(wanted.method != METHOD_UNKNOWN &&
                           (old.method != wanted.method || memcmp(old.options, wanted.options, sizeof(old.options)))));
}

BUILTIN(password_get_info, "string $hash: array")
{
    Parameters parameters = parameters_of_hash(args[0].string);
    bool is_known = parameters.method != METHOD_UNKNOWN;
    Array *info = array_empty(), *options = array_empty();

    for (int i = 0; is_known && i < MAX_OPTIONS && methods[parameters.method].options[i].name; i++)
        array_set_text(vm, &options, methods[parameters.method].options[i].name, value_int(parameters.options[i]));
    array_set_text(vm, &info, "algo", is_known ? value_text(vm, methods[parameters.method].identifier) : value_null());
    array_set_text(vm, &info, "algoName", value_text(vm, is_known ? methods[parameters.method].name : "unknown"));
    array_set_text(vm, &info, "options", value_array(options));
    return give(result, value_array(info));
}

BUILTIN(password_algos, ": array")
{
    Array *identifiers = array_new(vm, COUNT_OF(methods));

    for (size_t i = 0; i < COUNT_OF(methods); i++)
        array_push(vm, identifiers, value_text(vm, methods[i].identifier));
    return give(result, value_array(identifiers));
}
