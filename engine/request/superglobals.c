#include "request/superglobals.h"
#include "request/errors.h"
#include "request/form.h"
#include "request/post.h"
#include "request/request.h"
#include "value/php5.h"
#include "vm/variables.h"
#include <apr_lib.h>
#include <openssl/evp.h>

#define PER_DIRECTORY (SETTING_PER_DIRECTORY | SETTING_SYSTEM)

SETTING(variables_order, "variables_order", "EGPCS", PER_DIRECTORY, NULL);
SETTING(request_order, "request_order", NULL, PER_DIRECTORY, NULL);
SETTING(register_argc_argv, "register_argc_argv", "0", PER_DIRECTORY, NULL);

typedef enum Superglobal {
    GET,
    POST,
    COOKIE,
    FILES,
    SERVER,
    ENV,
    REQUEST,
    SUPERGLOBAL_COUNT
} Superglobal;

static const char *const names[SUPERGLOBAL_COUNT] = {"_GET",    "_POST", "_COOKIE", "_FILES",
                                                     "_SERVER", "_ENV",  "_REQUEST"};

typedef struct Superglobals {
    /* Owned, or NULL until needed. $_REQUEST is made of these, whatever the script has done to its own copies. */
    Array *originals[SUPERGLOBAL_COUNT];
    bool is_global[SUPERGLOBAL_COUNT];
} Superglobals;

REQUEST_STATE(Superglobals, superglobals_of)

static bool is_wanted(Vm *vm, const char *letters)
{
    return strpbrk(setting_string(vm, &setting_variables_order)->bytes, letters);
}

static Array *parse_text(Vm *vm, const char *text, const char *letters, FormSource source)
{
    if (!text || !*text || !is_wanted(vm, letters))
        return array_empty();
    Array *fields = form_parse(vm, text, strlen(text), source);
    return vm_is_php5(vm) ? php5_quote_fields(vm, fields) : fields;
}

/* $_SERVER */

static Array *build_arguments(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    Array *arguments = array_new(vm, 0);

    for (const char *const *argument = input->arguments; argument && *argument; argument++)
        array_push(vm, arguments, value_text(vm, *argument));
    for (const char *word = input->query; word && *input->query;) {
        const char *plus = strchrnul(word, '+');
        array_push(vm, arguments, value_bytes(vm, word, (size_t)(plus - word)));
        word = *plus ? plus + 1 : NULL;
    }
    return arguments;
}

static void add_basic_credentials(Vm *vm, Array **server, const char *encoded)
{
    Buffer padded = buffer_new(vm), decoded = buffer_new(vm);

    buffer_append(&padded, encoded, strcspn(encoded, "= "));
    size_t length = padded.length * 3 / 4;
    buffer_append_repeated(&padded, '=', -padded.length % 4);
    char *user = buffer_reserve(&decoded, padded.length);
    bool is_valid = EVP_DecodeBlock((uint8_t *)user, (const uint8_t *)padded.bytes, (int)padded.length) >= (int)length;
    const char *colon = is_valid ? memchr(user, ':', length) : NULL;
    if (colon) {
        array_set_text(vm, server, "PHP_AUTH_USER", value_bytes(vm, user, (size_t)(colon - user)));
        if (colon + 1 < user + length)
            array_set_text(vm, server, "PHP_AUTH_PW", value_bytes(vm, colon + 1, (size_t)(user + length - colon - 1)));
    }
    buffer_free(&padded);
    buffer_free(&decoded);
}

static void add_credentials(Vm *vm, Array **server, const apr_table_t *variables)
{
    const char *authorization = vm->request->input->authorization;
    const char *user = vm->request->input->host->apache ? apr_table_get(variables, "REMOTE_USER") : NULL;

    if (user)
        array_set_text(vm, server, "PHP_AUTH_USER", value_text(vm, user));
    if (authorization && strncasecmp(authorization, "Basic ", 6) == 0)
        add_basic_credentials(vm, server, authorization + 6 + strspn(authorization + 6, " "));
    else if (authorization && strncasecmp(authorization, "Digest ", 7) == 0)
        array_set_text(vm, server, "PHP_AUTH_DIGEST", value_text(vm, authorization + 7));
}

static void add_variables(Vm *vm, Array **server, const apr_table_t *variables)
{
    const apr_array_header_t *entries = apr_table_elts(variables);
    Buffer name = buffer_new(vm);

    for (int index = 0; index < entries->nelts; index++) {
        const apr_table_entry_t *entry = &APR_ARRAY_IDX(entries, index, apr_table_entry_t);
        Value value = value_text(vm, entry->val ? entry->val : "");
        if (apr_isalpha(entry->key[0]) && !strpbrk(entry->key, " .[")) {
            array_set_text(vm, server, entry->key, value);
        } else {
            name.length = 0;
            buffer_append(&name, entry->key, strlen(entry->key) + 1);
            form_add_field(vm, server, name.bytes, value, FORM_QUERY);
        }
    }
    buffer_free(&name);
}

static Array *build_server(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    const apr_table_t *variables = input->host->variables(input->context);
    Array *server = array_new_hash(vm, (size_t)apr_table_elts(variables)->nelts + 8);

    add_variables(vm, &server, variables);
    if (!input->arguments) {
        const char *script = apr_table_get(variables, "SCRIPT_NAME"), *extra = apr_table_get(variables, "PATH_INFO");
        Buffer self = buffer_new(vm);
        buffer_append_text(&self, script ? script : "");
        buffer_append_text(&self, extra ? extra : "");
        array_set_text(vm, &server, "PHP_SELF", value_string(buffer_finish(&self)));
    }
    add_credentials(vm, &server, variables);
    array_set_text(vm, &server, "REQUEST_TIME_FLOAT", value_float((double)input->start_time / APR_USEC_PER_SEC));
    array_set_text(vm, &server, "REQUEST_TIME", value_int(apr_time_sec(input->start_time)));
    if (input->arguments || setting_bool(vm, &setting_register_argc_argv)) {
        if (!input->arguments)
            errors_report_at_start(vm, E_DEPRECATED,
                                   "Deriving $_SERVER['argv'] from the query string is deprecated. "
                                   "Configure register_argc_argv=0 to turn this message off");
        Array *arguments = build_arguments(vm);
        array_set_text(vm, &server, "argv", value_array(arguments));
        array_set_text(vm, &server, "argc", value_int(arguments->count));
    }
    return server;
}

/* $_REQUEST */

/* max_input_nesting_level bounds the depth; where a site has lifted it, the stack does. */
static void merge(Vm *vm, Array **merged, const Array *source)
{
    ARRAY_FOREACH (source, entry) {
        Value *slot = array_find_or_add(vm, merged, entry.key);
        if (value_is_array(slot) && value_is_array(entry.value) && !stack_is_exhausted(vm->stack.machine_limit))
            merge(vm, value_separate_array(vm, slot), entry.value->array);
        else
            value_replace(vm, slot, value_retain(entry.value));
    }
}

static Array *original(Vm *vm, Superglobal which);

static Array *build_request(Vm *vm)
{
    static const char letters[] = {[GET] = 'G', [POST] = 'P', [COOKIE] = 'C', '\0'};
    const String *order = setting_string(vm, &setting_request_order);
    Array *merged = array_new_hash(vm, 0);
    bool is_merged[sizeof letters] = {false};

    for (const char *letter = (order->length ? order : setting_string(vm, &setting_variables_order))->bytes; *letter;
         letter++) {
        const char *found = strchr(letters, apr_toupper(*letter));
        if (found && !is_merged[found - letters]) {
            is_merged[found - letters] = true;
            merge(vm, &merged, original(vm, (Superglobal)(found - letters)));
        }
    }
    return merged;
}

static Array *build(Vm *vm, Superglobal which)
{
    switch (which) {
    case GET:
        return parse_text(vm, vm->request->input->query, "Gg", FORM_QUERY);
    case COOKIE:
        return parse_text(vm, vm->request->input->cookies, "Cc", FORM_COOKIES);
    case SERVER:
        return is_wanted(vm, "Ss") ? build_server(vm) : array_empty();
    case ENV:
        return is_wanted(vm, "Ee") ? request_environment(vm) : array_empty();
    case REQUEST:
        return build_request(vm);
    default:
        return array_empty();
    }
}

static Array *original(Vm *vm, Superglobal which)
{
    Array **array = &superglobals_of(vm)->originals[which];

    if (!*array)
        *array = build(vm, which);
    return *array;
}

const Array *superglobal_original(Vm *vm, const char *name)
{
    for (Superglobal which = 0; which < SUPERGLOBAL_COUNT; which++) {
        if (strcmp(name, names[which]) == 0)
            return original(vm, which);
    }
    return array_empty();
}

static void set_global(Vm *vm, const char *name, Value value)
{
    String *variable = string_from_text(vm, name);

    value_replace(vm, variables_place(vm, variables_global(vm), variable), value);
    string_release(vm, variable);
}

void superglobal_prepare(Vm *vm, const String *name)
{
    Superglobals *superglobals = superglobals_of(vm);

    for (Superglobal which = 0; which < SUPERGLOBAL_COUNT; which++) {
        if (!superglobals->is_global[which] && (!name || string_is(name, names[which]))) {
            superglobals->is_global[which] = true;
            set_global(vm, names[which], value_array(array_retain(original(vm, which))));
        }
    }
}

void superglobals_begin(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    if (input->content_type && is_wanted(vm, "Pp")) {
        Post post = post_read(vm);
        superglobals_of(vm)->originals[POST] = vm_is_php5(vm) ? php5_quote_fields(vm, post.fields) : post.fields;
        superglobals_of(vm)->originals[FILES] = post.files;
    }
    if (input->arguments) {
        Array *arguments = build_arguments(vm);
        set_global(vm, "argv", value_array(arguments));
        set_global(vm, "argc", value_int(arguments->count));
    }
}
