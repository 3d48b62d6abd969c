/* functions.c: json_encode(), json_decode() and their kin. */
#include "lib/builtin.h"
#include "lib/json/json.h"
#include <limits.h>

EXTENSION(json);

CONSTANT_INT(JSON_HEX_TAG, JSON_HEX_TAG);
CONSTANT_INT(JSON_HEX_AMP, JSON_HEX_AMP);
CONSTANT_INT(JSON_HEX_APOS, JSON_HEX_APOS);
CONSTANT_INT(JSON_HEX_QUOT, JSON_HEX_QUOT);
CONSTANT_INT(JSON_FORCE_OBJECT, JSON_FORCE_OBJECT);
CONSTANT_INT(JSON_NUMERIC_CHECK, JSON_NUMERIC_CHECK);
CONSTANT_INT(JSON_UNESCAPED_SLASHES, JSON_UNESCAPED_SLASHES);
CONSTANT_INT(JSON_PRETTY_PRINT, JSON_PRETTY_PRINT);
CONSTANT_INT(JSON_UNESCAPED_UNICODE, JSON_UNESCAPED_UNICODE);
CONSTANT_INT(JSON_PARTIAL_OUTPUT_ON_ERROR, JSON_PARTIAL_OUTPUT_ON_ERROR);
CONSTANT_INT(JSON_PRESERVE_ZERO_FRACTION, JSON_PRESERVE_ZERO_FRACTION);
CONSTANT_INT(JSON_UNESCAPED_LINE_TERMINATORS, JSON_UNESCAPED_LINE_TERMINATORS);
CONSTANT_INT(JSON_OBJECT_AS_ARRAY, JSON_OBJECT_AS_ARRAY);
CONSTANT_INT(JSON_BIGINT_AS_STRING, JSON_BIGINT_AS_STRING);
CONSTANT_INT(JSON_INVALID_UTF8_IGNORE, JSON_INVALID_UTF8_IGNORE);
CONSTANT_INT(JSON_INVALID_UTF8_SUBSTITUTE, JSON_INVALID_UTF8_SUBSTITUTE);
CONSTANT_INT(JSON_THROW_ON_ERROR, JSON_THROW_ON_ERROR);
CONSTANT_INT(JSON_ERROR_NONE, JSON_ERROR_NONE);
CONSTANT_INT(JSON_ERROR_DEPTH, JSON_ERROR_DEPTH);
CONSTANT_INT(JSON_ERROR_STATE_MISMATCH, JSON_ERROR_STATE_MISMATCH);
CONSTANT_INT(JSON_ERROR_CTRL_CHAR, JSON_ERROR_CTRL_CHAR);
CONSTANT_INT(JSON_ERROR_SYNTAX, JSON_ERROR_SYNTAX);
CONSTANT_INT(JSON_ERROR_UTF8, JSON_ERROR_UTF8);
CONSTANT_INT(JSON_ERROR_RECURSION, JSON_ERROR_RECURSION);
CONSTANT_INT(JSON_ERROR_INF_OR_NAN, JSON_ERROR_INF_OR_NAN);
CONSTANT_INT(JSON_ERROR_UNSUPPORTED_TYPE, JSON_ERROR_UNSUPPORTED_TYPE);
CONSTANT_INT(JSON_ERROR_INVALID_PROPERTY_NAME, JSON_ERROR_INVALID_PROPERTY_NAME);
CONSTANT_INT(JSON_ERROR_UTF16, JSON_ERROR_UTF16);
CONSTANT_INT(JSON_ERROR_NON_BACKED_ENUM, JSON_ERROR_NON_BACKED_ENUM);

BUILTIN_CLASS(JsonSerializable, "interface JsonSerializable { #[Tentative] public function jsonSerialize(): mixed; }");
BUILTIN_CLASS(JsonException, "class JsonException extends Exception {}");

REQUEST_STATE(JsonError, last_error)

static const char *const messages[] = {
    [JSON_ERROR_NONE] = "No error",
    [JSON_ERROR_DEPTH] = "Maximum stack depth exceeded",
    [JSON_ERROR_STATE_MISMATCH] = "State mismatch (invalid or malformed JSON)",
    [JSON_ERROR_CTRL_CHAR] = "Control character error, possibly incorrectly encoded",
    [JSON_ERROR_SYNTAX] = "Syntax error",
    [JSON_ERROR_UTF8] = "Malformed UTF-8 characters, possibly incorrectly encoded",
    [JSON_ERROR_RECURSION] = "Recursion detected",
    [JSON_ERROR_INF_OR_NAN] = "Inf and NaN cannot be JSON encoded",
    [JSON_ERROR_UNSUPPORTED_TYPE] = "Type is not supported",
    [JSON_ERROR_INVALID_PROPERTY_NAME] = "The decoded property name is invalid",
    [JSON_ERROR_UTF16] = "Single unpaired UTF-16 surrogate in unicode escape",
    [JSON_ERROR_NON_BACKED_ENUM] = "Non-backed enums have no default serialization",
};

/* A call that throws its errors leaves json_last_error() as it was. */
static bool report(Vm *vm, JsonError error, bool throws)
{
    if (!throws)
        *last_error(vm) = error;
    else if (error)
        return throw_exception(vm, CLASS(JsonException), error, "%s", messages[error]);
    return true;
}

BUILTIN(json_encode, "mixed $value, int $flags = 0, int $depth = 512: string|false")
{
    uint32_t flags = (uint32_t)args[1].integer;
    bool is_partial = flags & JSON_PARTIAL_OUTPUT_ON_ERROR;
    Buffer buffer = buffer_new(vm);
    JsonError error = json_encode(vm, &buffer, &args[0], flags, args[2].integer);

    if (vm->exception || (error && !is_partial)) {
        buffer_free(&buffer);
        *result = value_bool(false);
    } else {
        *result = value_string(buffer_finish(&buffer));
    }
    return report(vm, error, flags & JSON_THROW_ON_ERROR && !is_partial);
}

static bool check_depth(Vm *vm, uint32_t number, int64_t depth)
{
    if (depth <= 0)
        return throw_argument_value(vm, number, "must be greater than 0");
    return depth <= INT_MAX || throw_argument_value(vm, number, "must be less than %d", INT_MAX);
}

BUILTIN(json_decode, "string $json, ?bool $associative = null, int $depth = 512, int $flags = 0: mixed")
{
    uint32_t flags = (uint32_t)args[3].integer;
    bool throws = flags & JSON_THROW_ON_ERROR;

    if (args[0].string->length && !check_depth(vm, 3, args[2].integer)) {
        report(vm, JSON_ERROR_NONE, throws);
        return false;
    }
    if (!value_is_null(&args[1]))
        flags = (flags & ~JSON_OBJECT_AS_ARRAY) | (value_is_true(&args[1]) ? JSON_OBJECT_AS_ARRAY : 0);
    return report(vm, json_decode(vm, args[0].string, flags, args[2].integer, result), throws);
}

BUILTIN(json_validate, "string $json, int $depth = 512, int $flags = 0: bool")
{
    if (args[2].integer & ~(int64_t)JSON_INVALID_UTF8_IGNORE)
        return throw_argument_value(vm, 3, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
    *last_error(vm) = JSON_ERROR_NONE;
    if (args[0].string->length && !check_depth(vm, 2, args[1].integer))
        return false;
    *last_error(vm) = json_decode(vm, args[0].string, (uint32_t)args[2].integer, args[1].integer, NULL);
    return give(result, value_bool(*last_error(vm) == JSON_ERROR_NONE));
}

BUILTIN(json_last_error, ": int")
{
    return give(result, value_int(*last_error(vm)));
}

BUILTIN(json_last_error_msg, ": string")
{
    return give(result, value_text(vm, messages[*last_error(vm)]));
}
