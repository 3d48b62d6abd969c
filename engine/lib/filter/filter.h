/* filter.h: what the validating and sanitizing filters share. The enums have the values of PHP's constants. */
#pragma once
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

typedef enum FilterInput {
    INPUT_POST = 0,
    INPUT_GET = 1,
    INPUT_COOKIE = 2,
    INPUT_ENV = 4,
    INPUT_SERVER = 5,
} FilterInput;

typedef enum FilterId {
    FILTER_VALIDATE_INT = 257,
    FILTER_VALIDATE_BOOLEAN = 258,
    FILTER_VALIDATE_BOOL = 258,
    FILTER_VALIDATE_FLOAT = 259,
    FILTER_VALIDATE_REGEXP = 272,
    FILTER_VALIDATE_DOMAIN = 277,
    FILTER_VALIDATE_URL = 273,
    FILTER_VALIDATE_EMAIL = 274,
    FILTER_VALIDATE_IP = 275,
    FILTER_VALIDATE_MAC = 276,
    FILTER_DEFAULT = 516,
    FILTER_UNSAFE_RAW = 516,
    FILTER_SANITIZE_STRING = 513,
    FILTER_SANITIZE_STRIPPED = 513,
    FILTER_SANITIZE_ENCODED = 514,
    FILTER_SANITIZE_SPECIAL_CHARS = 515,
    FILTER_SANITIZE_FULL_SPECIAL_CHARS = 522,
    FILTER_SANITIZE_EMAIL = 517,
    FILTER_SANITIZE_URL = 518,
    FILTER_SANITIZE_NUMBER_INT = 519,
    FILTER_SANITIZE_NUMBER_FLOAT = 520,
    FILTER_SANITIZE_ADD_SLASHES = 523,
    FILTER_CALLBACK = 1024,
} FilterId;

typedef enum FilterFlag {
    FILTER_FLAG_NONE = 0,
    FILTER_REQUIRE_SCALAR = 1 << 25,
    FILTER_REQUIRE_ARRAY = 1 << 24,
    FILTER_FORCE_ARRAY = 1 << 26,
    FILTER_NULL_ON_FAILURE = 1 << 27,
    FILTER_THROW_ON_FAILURE = 1 << 28,
    FILTER_FLAG_ALLOW_OCTAL = 1 << 0,
    FILTER_FLAG_ALLOW_HEX = 1 << 1,
    FILTER_FLAG_STRIP_LOW = 1 << 2,
    FILTER_FLAG_STRIP_HIGH = 1 << 3,
    FILTER_FLAG_STRIP_BACKTICK = 1 << 9,
    FILTER_FLAG_ENCODE_LOW = 1 << 4,
    FILTER_FLAG_ENCODE_HIGH = 1 << 5,
    FILTER_FLAG_ENCODE_AMP = 1 << 6,
    FILTER_FLAG_NO_ENCODE_QUOTES = 1 << 7,
    FILTER_FLAG_EMPTY_STRING_NULL = 1 << 8,
    FILTER_FLAG_ALLOW_FRACTION = 1 << 12,
    FILTER_FLAG_ALLOW_THOUSAND = 1 << 13,
    FILTER_FLAG_ALLOW_SCIENTIFIC = 1 << 14,
    FILTER_FLAG_PATH_REQUIRED = 1 << 18,
    FILTER_FLAG_QUERY_REQUIRED = 1 << 19,
    FILTER_FLAG_IPV4 = 1 << 20,
    FILTER_FLAG_IPV6 = 1 << 21,
    FILTER_FLAG_NO_RES_RANGE = 1 << 22,
    FILTER_FLAG_NO_PRIV_RANGE = 1 << 23,
    FILTER_FLAG_GLOBAL_RANGE = 1 << 29,
    FILTER_FLAG_HOSTNAME = 1 << 20,
    FILTER_FLAG_EMAIL_UNICODE = 1 << 20,
} FilterFlag;

/* A filter with a script's flags and options for it. */
typedef struct Filtering {
    int64_t id, flags;
    const Value *options; /* an array, or anything for FILTER_CALLBACK; or NULL */
} Filtering;

/* Stores an owned value and returns true, or returns false if `text` is not valid. The caller looks for an exception.
 */
typedef bool Filter(Vm *vm, const String *text, const Filtering *filtering, Value *result);

Filter filter_int, filter_bool, filter_float, filter_regexp;
Filter filter_domain, filter_url, filter_email, filter_ip, filter_mac;
Filter filter_raw, filter_string, filter_encoded, filter_special_chars, filter_full_special_chars;
Filter filter_allowed_bytes, filter_add_slashes;

/* Returns the borrowed option, or NULL. */
static inline const Value *filter_option(const Filtering *filtering, const char *name)
{
    return filtering->options && value_is_array(filtering->options) ? array_find_text(filtering->options->array, name)
                                                                    : NULL;
}

/* The same for one that counts only if it is a string. */
static inline const String *filter_text_option(const Filtering *filtering, const char *name)
{
    const Value *option = filter_option(filtering, name);

    return option && value_is_string(option) ? option->string : NULL;
}

/* Whether the bytes are an IPv4 or IPv6 address (AF_INET or AF_INET6), which is then stored. */
bool filter_read_address(int family, const char *bytes, size_t length, uint8_t address[static 16]);

bool filter_is_domain(const char *bytes, size_t length, bool is_hostname);

/* Throws ValueError in the running built-in's name. */
bool filter_throw_option(Vm *vm, const char *message);
