#include "request/form.h"
#include "request/errors.h"
#include <apr_lib.h>
#include <inttypes.h>

static bool change_separator(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return value->length > 0;
}

SETTING(max_input_vars, "max_input_vars", "1000", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(max_input_nesting_level, "max_input_nesting_level", "64", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(input_separator, "arg_separator.input", "&", SETTING_PER_DIRECTORY | SETTING_SYSTEM, change_separator);

const char *form_limit_message(Vm *vm, const char *what, int64_t limit, const Setting *setting)
{
    return vm_format(vm, "%s exceeded %" PRId64 ". To increase the limit change %s in php.ini.", what, limit,
                     setting->name);
}

static void report(Vm *vm, FormSource source, const char *message)
{
    if (source == FORM_SCRIPT || source == FORM_LATE_BODY)
        builtin_warning(vm, "%s", message);
    else
        errors_report_at_start(vm, E_WARNING, "PHP Request Startup: %s", message);
}

/* Returns the "]" that closes the index which `bracket` opens, or NULL if it opens none. */
static char *index_end(char *bracket)
{
    return *bracket == '[' ? strchr(bracket, ']') : NULL;
}

/* Browsers trust these prefixes of a cookie's name, so mangling must not be a way to make one. */
static bool has_protected_prefix(const char *name)
{
    return strncmp(name, "__Host-", 7) == 0 || strncmp(name, "__Secure-", 9) == 0;
}

/* Turns what could not be in a variable's name into "_", up to the first index. Returns the length of that part. */
static size_t mangle(char *name)
{
    size_t length = strcspn(name, "[");

    if (length && !index_end(name + length))
        length = strlen(name);
    for (size_t index = 0; index < length; index++) {
        if (name[index] == ' ' || name[index] == '.' || name[index] == '[')
            name[index] = '_';
    }
    return length;
}

static int64_t count_indexes(char *indexes)
{
    int64_t count = 0;

    for (char *end; (end = index_end(indexes)); indexes = end + 1)
        count++;
    return count;
}

/* Returns the element that "[index]" names within `slot`, which becomes an array; NULL if there is no next index. */
static Value *descend(Vm *vm, Value *slot, const char *index, size_t length)
{
    if (!value_is_array(slot))
        value_replace(vm, slot, value_array(array_new(vm, 0)));
    if (length == 0 || (length == 1 && apr_isspace(*index)))
        return array_append_slot(vm, &slot->array);
    String *key = string_new(vm, index, length);
    slot = array_find_or_add(vm, &slot->array, array_key_string(key));
    string_release(vm, key);
    return slot;
}

static Value *find_place(Vm *vm, Array **fields, ArrayKey key, char *indexes, FormSource source)
{
    int64_t deepest = setting_int(vm, &setting_max_input_nesting_level);

    if (count_indexes(indexes) > deepest) {
        array_remove(vm, fields, key);
        /* On the page, the message would tell a visitor about the server. */
        if (!errors_are_displayed(vm))
            report(vm, source,
                   form_limit_message(vm, "Input variable nesting level", deepest, &setting_max_input_nesting_level));
        return NULL;
    }
    /* A browser sends the cookie of the most specific path first. */
    if (source == FORM_COOKIES && !*indexes && array_find(*fields, key))
        return NULL;
    Value *slot = array_find_or_add(vm, fields, key);
    for (char *end; slot && (end = index_end(indexes)); indexes = end + 1)
        slot = descend(vm, slot, indexes + 1, (size_t)(end - indexes - 1));
    return slot;
}

void form_add_field(Vm *vm, Array **fields, char *name, Value value, FormSource source)
{
    bool was_protected = has_protected_prefix(name);
    Value *slot = NULL;

    name += strspn(name, " ");
    size_t length = mangle(name);
    if (length && has_protected_prefix(name) == was_protected) {
        String *variable = string_new(vm, name, length);
        slot = find_place(vm, fields, array_key_string(variable), name + length, source);
        string_release(vm, variable);
    }
    if (slot)
        value_replace(vm, slot, value);
    else
        value_release(vm, &value);
}

static int hex_value(char digit)
{
    return apr_isdigit(digit) ? digit - '0' : apr_tolower(digit) - 'a' + 10;
}

static void append_decoded(Buffer *buffer, const char *at, const char *end, bool plus_is_space)
{
    char *decoded = buffer_reserve(buffer, (size_t)(end - at));

    for (; at < end; at++) {
        if (*at == '%' && end - at > 2 && apr_isxdigit(at[1]) && apr_isxdigit(at[2])) {
            *decoded++ = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
            at += 2;
        } else {
            *decoded++ = *at == '+' && plus_is_space ? ' ' : *at;
        }
    }
    buffer->length = (size_t)(decoded - buffer->bytes);
}

static void add_pair(Vm *vm, Array **fields, const char *start, const char *end, FormSource source)
{
    const char *equals = memchr(start, '=', (size_t)(end - start));
    Buffer name = buffer_new(vm), value = buffer_new(vm);

    if (source == FORM_COOKIES)
        buffer_append(&name, start, (size_t)((equals ? equals : end) - start));
    else
        append_decoded(&name, start, equals ? equals : end, true);
    if (equals)
        append_decoded(&value, equals + 1, end, source != FORM_COOKIES);
    buffer_append_byte(&name, '\0');
    form_add_field(vm, fields, name.bytes, value_string(buffer_finish(&value)), source);
    buffer_free(&name);
}

static const char *find_separator(const char *at, const char *end, const char *separators)
{
    if (!separators[1]) {
        const char *found = memchr(at, separators[0], (size_t)(end - at));
        return found ? found : end;
    }
    while (at < end && (!*at || !strchr(separators, *at)))
        at++;
    return at;
}

Array *form_parse(Vm *vm, const char *bytes, size_t length, FormSource source)
{
    return form_parse_limited(vm, bytes, length, source, setting_int(vm, &setting_max_input_vars));
}

Array *form_parse_limited(Vm *vm, const char *bytes, size_t length, FormSource source, int64_t most_fields)
{
    bool is_query = source == FORM_QUERY || source == FORM_SCRIPT;
    const char *separators = is_query                 ? setting_string(vm, &setting_input_separator)->bytes
                             : source == FORM_COOKIES ? ";"
                                                      : "&";
    int64_t count = 0;
    Array *fields = array_new_hash(vm, 0);

    for (const char *at = bytes, *end = bytes + length, *stop; at < end; at = stop + 1) {
        stop = find_separator(at, end, separators);
        while (source == FORM_COOKIES && at < stop && apr_isspace(*at))
            at++;
        if (at == stop)
            continue;
        if (++count > most_fields) {
            report(vm, source, form_limit_message(vm, "Input variables", most_fields, &setting_max_input_vars));
            break;
        }
        add_pair(vm, &fields, at, stop, source);
    }
    return form_translate(vm, fields, source);
}
