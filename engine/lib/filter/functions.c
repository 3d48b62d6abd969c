/* functions.c: filter_var() and its kin: choosing a filter, and applying it to scalars and arrays. */
#include "lib/filter/filter.h"
#include "lib/standard/dump/ancestry.h"
#include "request/superglobals.h"
#include <inttypes.h>

EXTENSION(filter);

BUILTIN_CLASS(FilterException, "namespace Filter; class FilterException extends \\Exception {}");
BUILTIN_CLASS(FilterFailedException, "namespace Filter; class FilterFailedException extends FilterException {}");

static Filter filter_callback;

typedef struct NamedFilter {
    const char *name;
    FilterId id;
    Filter *apply;
} NamedFilter;

static const NamedFilter filters[] = {
    {"int", FILTER_VALIDATE_INT, filter_int},
    {"boolean", FILTER_VALIDATE_BOOL, filter_bool},
    {"float", FILTER_VALIDATE_FLOAT, filter_float},
    {"validate_regexp", FILTER_VALIDATE_REGEXP, filter_regexp},
    {"validate_domain", FILTER_VALIDATE_DOMAIN, filter_domain},
    {"validate_url", FILTER_VALIDATE_URL, filter_url},
    {"validate_email", FILTER_VALIDATE_EMAIL, filter_email},
    {"validate_ip", FILTER_VALIDATE_IP, filter_ip},
    {"validate_mac", FILTER_VALIDATE_MAC, filter_mac},
    {"string", FILTER_SANITIZE_STRING, filter_string},
    {"stripped", FILTER_SANITIZE_STRING, filter_string},
    {"encoded", FILTER_SANITIZE_ENCODED, filter_encoded},
    {"special_chars", FILTER_SANITIZE_SPECIAL_CHARS, filter_special_chars},
    {"full_special_chars", FILTER_SANITIZE_FULL_SPECIAL_CHARS, filter_full_special_chars},
    {"unsafe_raw", FILTER_UNSAFE_RAW, filter_raw},
    {"email", FILTER_SANITIZE_EMAIL, filter_allowed_bytes},
    {"url", FILTER_SANITIZE_URL, filter_allowed_bytes},
    {"number_int", FILTER_SANITIZE_NUMBER_INT, filter_allowed_bytes},
    {"number_float", FILTER_SANITIZE_NUMBER_FLOAT, filter_allowed_bytes},
    {"add_slashes", FILTER_SANITIZE_ADD_SLASHES, filter_add_slashes},
    {"callback", FILTER_CALLBACK, filter_callback},
};

/* An unknown id means the default filter. */
static const NamedFilter *find_filter(int64_t id)
{
    const NamedFilter *found = NULL;

    for (const NamedFilter *filter = filters; filter < filters + COUNT_OF(filters); filter++) {
        if (filter->id == id)
            return filter;
        if (filter->id == FILTER_DEFAULT)
            found = filter;
    }
    return found;
}

/* PHP accepts any id in the ranges of its validating and sanitizing filters. */
static bool check_id(Vm *vm, int64_t id)
{
    if ((id >= 0x100 && id <= FILTER_VALIDATE_DOMAIN) || (id >= 0x200 && id <= FILTER_SANITIZE_ADD_SLASHES) ||
        id == FILTER_CALLBACK)
        return true;
    builtin_warning(vm, "Unknown filter with ID %" PRId64, id);
    return false;
}

static const char *running_name(const Vm *vm)
{
    return vm->stack.frame->function->name->bytes;
}

bool filter_throw_option(Vm *vm, const char *message)
{
    return throw_value_error(vm, "%s(): %s", running_name(vm), message);
}

static bool filter_callback(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    Value argument = value_string(text);
    Callable callback;

    if (!filtering->options || !callable_resolve(vm, filtering->options, vm_script_frame(vm), &callback, NULL))
        return throw_type_error(vm, "%s(): Option must be a valid callback", running_name(vm));
    callable_retain(&callback);
    bool is_called = call_function(vm, &callback, 1, &argument, result);
    callable_release(vm, &callback);
    return is_called;
}

/* Returns what stands for a failure, and throws if the script asked for that. `format` has up to two %s. */
static Value failure(Vm *vm, const Filtering *filtering, const char *format, const char *first, const char *second)
{
    if (filtering->flags & FILTER_THROW_ON_FAILURE && !vm->exception) {
        String *reason = string_format(vm, format, first, second);
        throw_exception(vm, CLASS(FilterFailedException), 0, "filter validation failed: %s", reason->bytes);
        string_release(vm, reason);
    }
    return filtering->flags & FILTER_NULL_ON_FAILURE ? value_null() : value_bool(false);
}

static Value apply_to_scalar(Vm *vm, const Value *value, const Filtering *filtering)
{
    const NamedFilter *filter = find_filter(filtering->id);
    Value result = value_null();
    String *text;

    if (value_is_object(value) && !value->object->class->special[SPECIAL_TO_STRING]) {
        result = failure(vm, filtering, "object of type %s has no __toString() method", value_type_name(value), NULL);
    } else if ((text = value_to_string(vm, value))) {
        if (!filter->apply(vm, text, filtering, &result))
            result = failure(vm, filtering, "filter %s not satisfied by '%s'", filter->name, text->bytes);
        string_release(vm, text);
    }

    bool looks_failed = filtering->flags & FILTER_NULL_ON_FAILURE ? value_is_null(&result) : value_is_false(&result);
    const Value *fallback = looks_failed ? filter_option(filtering, "default") : NULL;
    return fallback ? value_retain(fallback) : result;
}

/* An array that contains itself is left as it is where it recurs. */
static Value apply_to_any(Vm *vm, const Value *value, const Filtering *filtering, const Ancestry *outer)
{
    if (!value_is_array(value))
        return apply_to_scalar(vm, value, filtering);
    if (ancestry_includes(outer, value->array) || !vm_check_stack(vm))
        return value_retain(value);

    Ancestry ancestry = {value->array, outer};
    Array *results = array_new(vm, 0);
    ARRAY_FOREACH (value->array, entry) {
        vm_check_time(vm);
        Value element = value_copy(entry.value);
        array_add_new(vm, &results, entry.key, apply_to_any(vm, &element, filtering, &ancestry));
        value_release(vm, &element);
        if (vm->exception)
            break;
    }
    return value_array(results);
}

static Value apply_with_shape(Vm *vm, const Value *value, const Filtering *filtering)
{
    if (value_is_array(value) && filtering->flags & FILTER_REQUIRE_SCALAR)
        return failure(vm, filtering, "not a scalar value (got an array)", NULL, NULL);
    if (!value_is_array(value) && filtering->flags & FILTER_REQUIRE_ARRAY)
        return failure(vm, filtering, "not an array (got %s)", value_describe(value), NULL);

    Value result = apply_to_any(vm, value, filtering, NULL);
    if (value_is_array(value) || !(filtering->flags & FILTER_FORCE_ARRAY))
        return result;
    Array *wrapped = array_new(vm, 1);
    array_push(vm, wrapped, result);
    return value_array(wrapped);
}

static int64_t with_default_shape(int64_t flags)
{
    return flags & (FILTER_REQUIRE_ARRAY | FILTER_FORCE_ARRAY) ? flags : flags | FILTER_REQUIRE_SCALAR;
}

/* Reads `['filter' => ..., 'flags' => ..., 'options' => ...]`, or flags alone. `options` gets an owned value, to which
 * the result points. */
static Filtering read_filtering(Vm *vm, int64_t id, const Value *given, Value *options)
{
    *options = value_undefined();
    if (!value_is_array(given))
        return (Filtering){id, with_default_shape(given->integer), NULL};

    Filtering filtering = {id, FILTER_REQUIRE_SCALAR, NULL};
    const Value *found = array_find_text(given->array, "filter");
    if (found)
        filtering.id = value_to_int(vm, found);
    if ((found = array_find_text(given->array, "options"))) {
        *options = value_retain(found);
        filtering.options = options;
        filtering.flags = filtering.id == FILTER_CALLBACK ? 0 : filtering.flags;
    }
    if ((found = array_find_text(given->array, "flags")))
        filtering.flags = with_default_shape(value_to_int(vm, found));
    return filtering;
}

static Value give_for_missing(Vm *vm, const Filtering *filtering, const String *name)
{
    const Value *fallback = filter_option(filtering, "default");

    if (fallback)
        return value_retain(fallback);
    if (filtering->flags & FILTER_THROW_ON_FAILURE)
        throw_exception(vm, CLASS(FilterFailedException), 0, "input value '%s' not found", name->bytes);
    return filtering->flags & FILTER_NULL_ON_FAILURE ? value_bool(false) : value_null();
}

/* `given` is argument `number` or a part of it. `value` is NULL if the input called `name` is missing. */
static Value apply(Vm *vm, const Value *value, const String *name, int64_t id, const Value *given, uint32_t number)
{
    Value options, result = value_null();
    Filtering filtering = read_filtering(vm, id, given, &options);

    if (filtering.flags & FILTER_NULL_ON_FAILURE && filtering.flags & FILTER_THROW_ON_FAILURE)
        throw_argument_value(vm, number, "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE");
    else
        result = value ? apply_with_shape(vm, value, &filtering) : give_for_missing(vm, &filtering, name);
    value_release(vm, &options);
    return result;
}

/* `definition` is an array as for read_filtering(), or a filter's id. */
static Value apply_definition(Vm *vm, const Value *input, const Value *definition)
{
    Value value = value_copy(input), own = value_copy(definition), no_flags = value_int(0);
    int64_t id = value_is_array(&own) ? FILTER_DEFAULT : value_to_int(vm, &own);

    check_id(vm, id);
    Value result = apply(vm, &value, NULL, id, value_is_array(&own) ? &own : &no_flags, 2);
    value_release(vm, &own);
    value_release(vm, &value);
    return result;
}

/* The second and third arguments are those of filter_var_array(). */
static bool apply_to_array(Vm *vm, const Array *input, const Value *args, Value *result)
{
    Value whole = value_array(input);

    if (!value_is_array(&args[1]))
        return give(result, apply_to_any(vm, &whole, &(Filtering){args[1].integer, FILTER_REQUIRE_ARRAY, NULL}, NULL));

    *result = value_array(array_new_hash(vm, args[1].array->count));
    ARRAY_FOREACH (args[1].array, entry) {
        if (!entry.key.string)
            return throw_argument_type(vm, 2, "must contain only string keys");
        if (!entry.key.string->length)
            return throw_argument_value(vm, 2, "cannot contain empty keys");
        const Value *value = array_find(input, entry.key);
        if (value || value_is_true(&args[2]))
            array_add_new(vm, &result->array, entry.key,
                          value ? apply_definition(vm, value, entry.value) : value_null());
        if (vm->exception)
            return false;
    }
    return true;
}

/* Returns the borrowed input that the first argument names, or NULL after throwing. */
static const Array *argument_input(Vm *vm, const Value *args)
{
    static const char *const names[] = {
        [INPUT_POST] = "_POST", [INPUT_GET] = "_GET",       [INPUT_COOKIE] = "_COOKIE",
        [INPUT_ENV] = "_ENV",   [INPUT_SERVER] = "_SERVER",
    };

    if ((uint64_t)args[0].integer < COUNT_OF(names) && names[args[0].integer])
        return superglobal_original(vm, names[args[0].integer]);
    throw_argument_value(vm, 1, "must be an INPUT_* constant");
    return NULL;
}

BUILTIN(filter_has_var, "int $input_type, string $var_name: bool")
{
    const Array *input = argument_input(vm, args);

    return input && give(result, value_bool(array_find(input, array_key_string(args[1].string))));
}

BUILTIN(filter_input, "int $type, string $var_name, int $filter = FILTER_DEFAULT, array|int $options = 0: mixed")
{
    const Array *input = check_id(vm, args[2].integer) ? argument_input(vm, args) : NULL;

    if (!input)
        return give(result, value_bool(false));
    const Value *value = array_find(input, array_key_string(args[1].string));
    return give(result, apply(vm, value, args[1].string, args[2].integer, &args[3], 4));
}

BUILTIN(filter_var, "mixed $value, int $filter = FILTER_DEFAULT, array|int $options = 0: mixed")
{
    if (!check_id(vm, args[1].integer))
        return give(result, value_bool(false));
    return give(result, apply(vm, &args[0], NULL, args[1].integer, &args[2], 3));
}

BUILTIN(filter_input_array, "int $type, array|int $options = FILTER_DEFAULT, bool $add_empty = true: array|false|null")
{
    const Array *input = value_is_array(&args[1]) || check_id(vm, args[1].integer) ? argument_input(vm, args) : NULL;

    if (!input)
        return give(result, value_bool(false));
    return !input->count || apply_to_array(vm, input, args, result);
}

BUILTIN(filter_var_array, "array $array, array|int $options = FILTER_DEFAULT, bool $add_empty = true: array|false|null")
{
    if (!value_is_array(&args[1]) && !check_id(vm, args[1].integer))
        return give(result, value_bool(false));
    return apply_to_array(vm, args[0].array, args, result);
}

BUILTIN(filter_list, ": array")
{
    Array *names = array_new(vm, COUNT_OF(filters));

    for (size_t index = 0; index < COUNT_OF(filters); index++)
        array_push(vm, names, value_text(vm, filters[index].name));
    return give(result, value_array(names));
}

BUILTIN(filter_id, "string $name: int|false")
{
    for (size_t index = 0; index < COUNT_OF(filters); index++) {
        if (string_is(args[0].string, filters[index].name))
            return give(result, value_int(filters[index].id));
    }
    return give(result, value_bool(false));
}
