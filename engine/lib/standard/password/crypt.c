/* crypt.c: crypt(), on libxcrypt. */
#include "lib/standard/password/crypt.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include <crypt.h>
#include <stdlib.h>

enum {
    MAX_SETTING_LENGTH = 123,
    MAX_BCRYPT_COST = 18,
    MAX_SHA_ROUNDS = 20000000,
};

CONSTANT_INT(CRYPT_SALT_LENGTH, MAX_SETTING_LENGTH);
CONSTANT_INT(CRYPT_STD_DES, 1);
CONSTANT_INT(CRYPT_EXT_DES, 1);
CONSTANT_INT(CRYPT_MD5, 1);
CONSTANT_INT(CRYPT_BLOWFISH, 1);
CONSTANT_INT(CRYPT_SHA256, 1);
CONSTANT_INT(CRYPT_SHA512, 1);

/* How much of its input a method reads. libxcrypt checks even what a method ignores, and takes a long DES setting to
 * mean another method, so it gets no more than this. */
typedef struct Reach {
    size_t setting, password;
} Reach;

bool throw_hash_too_costly(Vm *vm, const char *what, long long limit)
{
    return throw_error(vm, "The %s of a password hash must not be greater than %lld", what, limit);
}

static Reach reach_of_salted(const char *setting, const char *salt, size_t longest_salt)
{
    size_t length = strcspn(salt, "$");
    return (Reach){(size_t)(salt - setting) + (length < longest_salt ? length : longest_salt), SIZE_MAX};
}

static Reach reach_of_sha(Vm *vm, const char *setting)
{
    char *salt = (char *)setting + strlen("$5$");

    if (!strncmp(salt, "rounds=", strlen("rounds="))) {
        unsigned long rounds = strtoul(salt + strlen("rounds="), &salt, 10);
        if (rounds > MAX_SHA_ROUNDS && rounds <= 999999999)
            throw_hash_too_costly(vm, "number of rounds", MAX_SHA_ROUNDS);
        salt += *salt == '$';
    }
    return reach_of_salted(setting, salt, 16);
}

/* Gives a setting of no length for a method that PHP lacks. The caller looks for an exception. */
static Reach reach_of(Vm *vm, const char *setting)
{
    if (setting[0] != '$')
        return setting[0] == '_' ? (Reach){9, SIZE_MAX} : (Reach){2, 8};
    if (setting[1] == '2' && setting[2] && setting[3] == '$') {
        long cost = strtol(setting + 4, NULL, 10);
        if (cost > MAX_BCRYPT_COST && cost <= 31)
            throw_hash_too_costly(vm, "cost", MAX_BCRYPT_COST);
        return (Reach){29, 72};
    }
    if (!strncmp(setting, "$1$", 3))
        return reach_of_salted(setting, setting + 3, 8);
    return !strncmp(setting, "$5$", 3) || !strncmp(setting, "$6$", 3) ? reach_of_sha(vm, setting) : (Reach){0};
}

String *crypt_hash(Vm *vm, const String *password, const char *setting)
{
    Reach reach = reach_of(vm, setting);
    size_t setting_length = strnlen(setting, reach.setting), length = strnlen(password->bytes, reach.password);

    if (vm->exception || setting_length > MAX_SETTING_LENGTH || length >= CRYPT_MAX_PASSPHRASE_SIZE)
        return NULL;
    struct crypt_data *work = heap_allocate_zeroed(&vm->heap, sizeof(*work));
    memcpy(work->setting, setting, setting_length);
    memcpy(work->input, password->bytes, length);
    const char *text = crypt_rn(work->input, work->setting, work, sizeof(*work));
    String *hash = text ? string_from_text(vm, text) : NULL;

    explicit_bzero(work->input, length);
    vm_free(vm, work, sizeof(*work));
    return hash;
}

BUILTIN(crypt, "#[SensitiveParameter] string $string, string $salt: string")
{
    const char *setting = args[1].string->bytes;
    String *hash = crypt_hash(vm, args[0].string, setting);

    /* The sign of failure never equals the setting, or it would pass for the right password. */
    if (!hash)
        hash = strncmp(setting, "*0", 2) ? LITERAL("*0") : LITERAL("*1");
    return give(result, value_string(hash)) && !vm->exception;
}
