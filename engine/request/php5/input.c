/* input.c: a request's input as PHP 5 could present it: as variables, with slashes, and under long names. */
#include "request/php5/input.h"
#include "request/request.h"
#include "request/superglobals.h"
#include "vm/variables.h"
#include <apr_lib.h>

#define PER_DIRECTORY (SETTING_PER_DIRECTORY | SETTING_SYSTEM)
#define READ_SIZE 8192

SETTING(register_globals, "register_globals", "0", PER_DIRECTORY, NULL);
SETTING(register_long_arrays, "register_long_arrays", "0", PER_DIRECTORY, NULL);
SETTING(magic_quotes_gpc, "magic_quotes_gpc", "0", PER_DIRECTORY, NULL);
SETTING(always_populate_raw_post_data, "always_populate_raw_post_data", "0", PER_DIRECTORY, NULL);
SETTING(asp_tags, "asp_tags", "0", PER_DIRECTORY, NULL);
EXTERN_SETTING(variables_order);

static const struct {
    const char *superglobal, *long_name;
} long_arrays[] = {
    {"_GET", "HTTP_GET_VARS"},       {"_POST", "HTTP_POST_VARS"}, {"_COOKIE", "HTTP_COOKIE_VARS"},
    {"_SERVER", "HTTP_SERVER_VARS"}, {"_ENV", "HTTP_ENV_VARS"},   {"_FILES", "HTTP_POST_FILES"},
};

/* Magic quotes */

void php5_append_with_slashes(Buffer *buffer, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        char byte = bytes[at];
        if (byte == '\'' || byte == '"' || byte == '\\' || !byte)
            buffer_append_byte(buffer, '\\');
        buffer_append_byte(buffer, (char)(byte ? byte : '0'));
    }
}

static String *with_slashes(Vm *vm, const String *text)
{
    Buffer quoted = buffer_new(vm);

    php5_append_with_slashes(&quoted, text->bytes, text->length);
    return buffer_finish(&quoted);
}

static Array *quote_array(Vm *vm, const Array *fields)
{
    Array *quoted = array_new_hash(vm, fields->count);

    /* What lies deeper than the stack allows is left out, rather than left unquoted. */
    if (stack_is_exhausted(vm->stack.machine_limit))
        return quoted;
    ARRAY_FOREACH (fields, entry) {
        String *name = entry.key.string ? with_slashes(vm, entry.key.string) : NULL;
        Value value = value_is_array(entry.value)    ? value_array(quote_array(vm, entry.value->array))
                      : value_is_string(entry.value) ? value_string(with_slashes(vm, entry.value->string))
                                                     : value_retain(entry.value);
        array_set(vm, &quoted, name ? array_key_name(name) : entry.key, value);
        if (name)
            string_release(vm, name);
    }
    return quoted;
}

Array *php5_quote_fields(Vm *vm, Array *fields)
{
    if (!setting_bool(vm, &setting_magic_quotes_gpc))
        return fields;
    Array *quoted = quote_array(vm, fields);
    array_release(vm, fields);
    return quoted;
}

/* Variables */

bool php5_may_register(const String *name)
{
    for (size_t i = 0; i < COUNT_OF(long_arrays); i++)
        if (string_is(name, long_arrays[i].long_name))
            return false;
    return !name_is_superglobal(name->bytes, name->length) && !string_is(name, "GLOBALS") && !string_is(name, "this") &&
           !string_is(name, "HTTP_SESSION_VARS") && !string_is(name, "HTTP_RAW_POST_DATA");
}

static Value *global_named(Vm *vm, const char *name)
{
    return variables_place(vm, variables_global(vm), string_intern(vm, name, strlen(name)));
}

/* Arrays of the same name are merged, so that `?a[x]=1` and a posted `a[y]=2` both arrive. Takes `value`. */
static void merge(Vm *vm, Value *slot, Value value)
{
    if (!value_is_array(slot) || !value_is_array(&value) || stack_is_exhausted(vm->stack.machine_limit)) {
        value_replace(vm, slot, value);
        return;
    }
    ARRAY_FOREACH (value.array, entry)
        merge(vm, array_find_or_add(vm, value_separate_array(vm, slot), entry.key), value_retain(entry.value));
    value_release(vm, &value);
}

static void register_variable(Vm *vm, const char *prefix, ArrayKey key, const char *suffix, const Value *value,
                              bool merges)
{
    String *name = key.string ? string_format(vm, "%s%s%s", prefix, key.string->bytes, suffix)
                              : string_format(vm, "%s%ld%s", prefix, key.index, suffix);

    if (php5_may_register(name)) {
        Value *variable = variables_place(vm, variables_global(vm), name);
        if (merges)
            merge(vm, variable, value_retain(value));
        else
            value_assign(vm, variable, value_retain(value), NULL);
    }
    string_release(vm, name);
}

/* An upload `photo` is $photo, its temporary file, with $photo_name, $photo_type and $photo_size. */
static void register_uploads(Vm *vm, const char *prefix)
{
    static const struct {
        const char *key, *suffix;
    } details[] = {{"tmp_name", ""}, {"name", "_name"}, {"type", "_type"}, {"size", "_size"}};

    ARRAY_FOREACH (superglobal_original(vm, "_FILES"), upload) {
        for (size_t i = 0; i < COUNT_OF(details) && value_is_array(upload.value); i++) {
            const Value *detail = array_find_text(upload.value->array, details[i].key);
            if (detail)
                register_variable(vm, prefix, upload.key, details[i].suffix, detail, false);
        }
    }
}

static void register_source(Vm *vm, char letter, const char *prefix, bool merges)
{
    static const char letters[] = "GPCSE"; /* in the order of `long_arrays` */
    const char *found = strchr(letters, apr_toupper(letter));

    if (!found || !letter)
        return;
    ARRAY_FOREACH (superglobal_original(vm, long_arrays[found - letters].superglobal), field)
        register_variable(vm, prefix, field.key, "", field.value, merges);
}

void php5_import_variables(Vm *vm, const char *letters, const char *prefix)
{
    for (const char *letter = letters; *letter && !vm->exception; letter++) {
        if (strchr("GPC", apr_toupper(*letter)))
            register_source(vm, *letter, prefix, false);
        if (apr_toupper(*letter) == 'P')
            register_uploads(vm, prefix);
    }
}

/* Uploads come last, so that no field or cookie can name another file as theirs. */
static void register_globals(Vm *vm)
{
    for (const char *letter = setting_string(vm, &setting_variables_order)->bytes; *letter; letter++)
        register_source(vm, *letter, "", true);
    register_uploads(vm, "");
}

static void register_raw_body(Vm *vm)
{
    const char *type = vm->request->input->content_type;
    Buffer body = buffer_new(vm);

    if (!type || strncasecmp(type, "multipart/", strlen("multipart/")) == 0)
        return;
    for (size_t count = 1; count; body.length += count)
        count = request_body_read(vm, body.length, buffer_reserve(&body, READ_SIZE), READ_SIZE);
    value_replace(vm, global_named(vm, "HTTP_RAW_POST_DATA"), value_string(buffer_finish(&body)));
}

void php5_register_variables(Vm *vm)
{
    if (setting_bool(vm, &setting_register_globals))
        register_globals(vm);
    for (size_t i = 0; i < COUNT_OF(long_arrays) && setting_bool(vm, &setting_register_long_arrays); i++)
        value_replace(vm, global_named(vm, long_arrays[i].long_name),
                      value_array(array_retain(superglobal_original(vm, long_arrays[i].superglobal))));
    /* PHP 5.6 has -1 for "never". */
    if (setting_bool(vm, &setting_always_populate_raw_post_data) &&
        setting_int(vm, &setting_always_populate_raw_post_data) >= 0)
        register_raw_body(vm);
}
