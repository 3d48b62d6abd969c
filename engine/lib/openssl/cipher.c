/* cipher.c: symmetric encryption, with and without authentication. */
#include "lib/openssl/openssl.h"
#include "value/encoding/base64.h"

#define LONGEST_TAG 16

enum {
    OPTION_RAW_DATA = 1,
    OPTION_NO_PADDING = 2,
    OPTION_EXACT_KEY = 4,
};

CONSTANT_INT(OPENSSL_RAW_DATA, OPTION_RAW_DATA);
CONSTANT_INT(OPENSSL_ZERO_PADDING, OPTION_NO_PADDING);
CONSTANT_INT(OPENSSL_DONT_ZERO_PAD_KEY, OPTION_EXACT_KEY);

typedef struct Job {
    Vm *vm;
    EVP_CIPHER_CTX *context;
    const EVP_CIPHER *cipher;
    bool encrypts;
    int64_t options;
    const String *data, *key, *iv, *additional;
    const String *tag; /* to check, or NULL */
    int tag_length;    /* to make */
} Job;

static const EVP_CIPHER *find_cipher(Vm *vm, const String *name)
{
    const EVP_CIPHER *cipher = EVP_get_cipherbyname(name->bytes);

    if (!cipher)
        builtin_warning(vm, "Unknown cipher algorithm");
    return cipher;
}

static bool is_authenticated(const EVP_CIPHER *cipher)
{
    return EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER;
}

static bool refuse(const Job *job, const char *message)
{
    builtin_warning(job->vm, "%s", message);
    return false;
}

/* Returns the IV to use, which may be `padded`; or NULL. */
static const void *choose_iv(const Job *job, unsigned char padded[static EVP_MAX_IV_LENGTH])
{
    size_t given = job->iv->length, wanted = (size_t)EVP_CIPHER_get_iv_length(job->cipher);

    if (given == wanted && !is_authenticated(job->cipher))
        return job->iv->bytes;
    if (is_authenticated(job->cipher))
        return EVP_CIPHER_CTX_ctrl(job->context, EVP_CTRL_AEAD_SET_IVLEN, (int)given, NULL) > 0 ||
                       refuse(job, "Setting of IV length for AEAD mode failed")
                   ? job->iv->bytes
                   : NULL;
    if (given == 0 && job->encrypts)
        builtin_warning(job->vm,
                        "Using an empty Initialization Vector (iv) is potentially insecure and not recommended");
    else if (given > 0 && given < wanted)
        builtin_warning(
            job->vm, "IV passed is only %zu bytes long, cipher expects an IV of precisely %zu bytes, padding with \\0",
            given, wanted);
    else if (given > wanted)
        builtin_warning(
            job->vm, "IV passed is %zu bytes long which is longer than the %zu expected by selected cipher, truncating",
            given, wanted);
    return memcpy(padded, job->iv->bytes, given < wanted ? given : wanted);
}

static const void *choose_key(const Job *job, unsigned char padded[static EVP_MAX_KEY_LENGTH])
{
    size_t given = job->key->length, wanted = (size_t)EVP_CIPHER_get_key_length(job->cipher);

    if (given > wanted)
        EVP_CIPHER_CTX_set_key_length(job->context, (int)given);
    if (given >= wanted)
        return job->key->bytes;
    if (job->options & OPTION_EXACT_KEY && EVP_CIPHER_CTX_set_key_length(job->context, (int)given) <= 0)
        return refuse(job, "Key length cannot be set for the cipher algorithm") ? padded : NULL;
    return memcpy(padded, job->key->bytes, given);
}

static bool prepare_tag(const Job *job)
{
    int mode = EVP_CIPHER_get_mode(job->cipher);

    if (!is_authenticated(job->cipher))
        return true;
    if ((mode == EVP_CIPH_OCB_MODE || (mode == EVP_CIPH_CCM_MODE && job->encrypts)) &&
        EVP_CIPHER_CTX_ctrl(job->context, EVP_CTRL_AEAD_SET_TAG, job->tag_length, NULL) <= 0)
        return refuse(job, "Setting tag length for AEAD cipher failed");
    return !job->tag || job->tag->length == 0 ||
           EVP_CIPHER_CTX_ctrl(job->context, EVP_CTRL_AEAD_SET_TAG, (int)job->tag->length, (void *)job->tag->bytes) >
               0 ||
           refuse(job, "Setting tag for AEAD cipher decryption failed");
}

static bool start(const Job *job)
{
    unsigned char padded_iv[EVP_MAX_IV_LENGTH] = {0}, padded_key[EVP_MAX_KEY_LENGTH] = {0};
    const void *iv, *key;
    int ignored;

    if (!EVP_CipherInit_ex(job->context, job->cipher, NULL, NULL, NULL, job->encrypts) ||
        !(iv = choose_iv(job, padded_iv)) || !prepare_tag(job) || !(key = choose_key(job, padded_key)) ||
        !EVP_CipherInit_ex(job->context, NULL, NULL, key, iv, job->encrypts))
        return false;
    if (job->options & OPTION_NO_PADDING)
        EVP_CIPHER_CTX_set_padding(job->context, 0);
    if (EVP_CIPHER_get_mode(job->cipher) == EVP_CIPH_CCM_MODE &&
        !EVP_CipherUpdate(job->context, NULL, &ignored, NULL, (int)job->data->length))
        return refuse(job, "Setting of data length failed");
    return !is_authenticated(job->cipher) ||
           EVP_CipherUpdate(job->context, NULL, &ignored, (const unsigned char *)job->additional->bytes,
                            (int)job->additional->length) ||
           refuse(job, "Setting of additional application data failed");
}

/* Returns the owned output, or NULL. */
static String *run(const Job *job)
{
    int length = 0, last = 0;

    if (!start(job))
        return NULL;
    String *output = string_allocate(job->vm, job->data->length + (size_t)2 * EVP_MAX_BLOCK_LENGTH);
    unsigned char *bytes = (unsigned char *)output->bytes;
    bool is_one_step = EVP_CIPHER_get_mode(job->cipher) == EVP_CIPH_CCM_MODE && !job->encrypts;
    if (EVP_CipherUpdate(job->context, bytes, &length, (const unsigned char *)job->data->bytes,
                         (int)job->data->length) &&
        (is_one_step || EVP_CipherFinal_ex(job->context, bytes + length, &last)))
        return string_resize(job->vm, output, (size_t)length + (size_t)last);
    string_release(job->vm, output);
    return NULL;
}

static bool check_lengths(Vm *vm, const Value *args)
{
    for (uint32_t number = 1; number <= 7; number++)
        if (!check_length(vm, args, number))
            return false;
    return true;
}

static String *base64_of(Vm *vm, const String *bytes)
{
    Buffer text = buffer_new(vm);

    base64_append(&text, bytes->bytes, bytes->length);
    return buffer_finish(&text);
}

static bool store_tag(const Job *job, Value *destination)
{
    char tag[LONGEST_TAG];

    if (!is_authenticated(job->cipher))
        return argument_assign(job->vm, destination, value_null());
    if (!value_is_reference(destination))
        return refuse(job, "A tag should be provided when using AEAD mode");
    if (job->tag_length <= 0 || job->tag_length > (int)sizeof tag ||
        EVP_CIPHER_CTX_ctrl(job->context, EVP_CTRL_AEAD_GET_TAG, job->tag_length, tag) != 1)
        return refuse(job, "Retrieving verification tag failed");
    return argument_assign(job->vm, destination, value_bytes(job->vm, tag, (size_t)job->tag_length));
}

BUILTIN(openssl_encrypt,
        "#[SensitiveParameter] string $data, string $cipher_algo, #[SensitiveParameter] string $passphrase, "
        "int $options = 0, string $iv = '', &$tag = null, string $aad = '', int $tag_length = 16: string|false")
{
    HELD(EVP_CIPHER_CTX, context, EVP_CIPHER_CTX_new());
    Job job = {vm,
               context,
               NULL,
               true,
               args[3].integer,
               args[0].string,
               args[2].string,
               args[4].string,
               args[6].string,
               NULL,
               (int)args[7].integer};
    String *output = check_lengths(vm, args) && (job.cipher = find_cipher(vm, args[1].string)) ? run(&job) : NULL;

    if (output && store_tag(&job, &args[5]))
        *result = value_string(job.options & OPTION_RAW_DATA ? string_retain(output) : base64_of(vm, output));
    else
        openssl_failed(vm, result);
    if (output)
        string_release(vm, output);
    return true;
}

BUILTIN(openssl_decrypt,
        "string $data, string $cipher_algo, #[SensitiveParameter] string $passphrase, int $options = 0, "
        "string $iv = '', ?string $tag = null, string $aad = '': string|false")
{
    HELD(EVP_CIPHER_CTX, context, EVP_CIPHER_CTX_new());
    const String *tag = value_is_string(&args[5]) ? args[5].string : NULL;
    String *data = args[3].integer & OPTION_RAW_DATA
                       ? string_retain(args[0].string)
                       : base64_decode(vm, args[0].string->bytes, args[0].string->length, false);
    Job job = {vm,
               context,
               NULL,
               false,
               args[3].integer,
               data,
               args[2].string,
               args[4].string,
               args[6].string,
               tag,
               tag ? (int)tag->length : 0};
    String *output =
        data && check_lengths(vm, args) && (job.cipher = find_cipher(vm, args[1].string)) ? run(&job) : NULL;

    if (data)
        string_release(vm, data);
    return output ? give(result, value_string(output)) : openssl_failed(vm, result);
}

static bool give_length(Vm *vm, const String *name, int (*length_of)(const EVP_CIPHER *), Value *result)
{
    if (name->length == 0)
        return throw_argument_value(vm, 1, "must not be empty");
    const EVP_CIPHER *cipher = find_cipher(vm, name);
    return give(result, cipher ? value_int(length_of(cipher)) : value_bool(false));
}

BUILTIN(openssl_cipher_iv_length, "string $cipher_algo: int|false")
{
    return give_length(vm, args[0].string, EVP_CIPHER_get_iv_length, result);
}

BUILTIN(openssl_cipher_key_length, "string $cipher_algo: int|false")
{
    return give_length(vm, args[0].string, EVP_CIPHER_get_key_length, result);
}
