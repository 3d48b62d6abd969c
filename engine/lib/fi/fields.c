/* fields.c: form fields and cookies as the page's variables, typed by their text and protected by magic quotes. */
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "lib/fi/patterns.h"
#include "lib/standard/url/url.h"
#include "request/body.h"
#include "request/form.h"
#include "request/post.h"
#include "request/request.h"
#include <inttypes.h>

#define BLOCK_SIZE ((size_t)16 * 1024)

/* In order of precedence. The first is Parse_Str(), which sets what it likes. */
typedef enum Source {
    FROM_SCRIPT,
    FROM_UPLOAD,
    FROM_POST,
    FROM_COOKIE,
    FROM_QUERY
} Source;

typedef struct Fields {
    Array *sources; /* of each variable that the request set, by name; NULL at first */
    int64_t count;
} Fields;

REQUEST_STATE(Fields, fields_of)

bool fi_admits_field(Vm *vm)
{
    int64_t most = setting_int(vm, &setting_max_input_vars), count = ++fields_of(vm)->count;

    if (count - 1 == most)
        fi_error(vm, "%s", form_limit_message(vm, "Input variables", most, &setting_max_input_vars));
    return count <= most;
}

/* Returns whether `source` may add to the variable. Cookies and the query string share theirs. */
static bool claim(Vm *vm, const String *name, Source source)
{
    Fields *fields = fields_of(vm);

    if (!name->length || fi_is_servers_name(vm, name))
        return false;
    if (source == FROM_SCRIPT)
        return true;
    if (!fields->sources)
        fields->sources = array_new_hash(vm, 0);
    Value *owner = array_find_or_add(vm, &fields->sources, array_key_name(name));
    if (value_is_int(owner) && owner->integer < source && owner->integer <= FROM_POST)
        return false;
    if (value_is_int(owner) && owner->integer > source)
        fi_unset(vm, name, NULL);
    *owner = value_int(source);
    return true;
}

/* Takes `value`. `written` is "a", "a[]" or "a[key]", and is overwritten. */
static void set_field(Vm *vm, char *written, Value value, Source source)
{
    char *bracket = strchr(written, '['), *closing = bracket ? strchr(bracket, ']') : NULL;

    if (closing)
        *bracket = *closing = '\0';
    String *name = string_from_text(vm, written), *key = closing ? fi_protect(vm, bracket + 1) : NULL;
    bool appends = key && !key->length;
    if (!claim(vm, name, source) || (source >= FROM_COOKIE && !appends && fi_is_set(vm, name, key)))
        value_release(vm, &value);
    else if (appends)
        fi_append(vm, name, value);
    else
        fi_write(vm, name, key, value);
    string_release(vm, name);
    if (key)
        string_release(vm, key);
}

void fi_set_posted_field(Vm *vm, char *name, const char *text)
{
    set_field(vm, name, fi_typed(vm, fi_protect(vm, text)), FROM_POST);
}

void fi_set_upload_field(Vm *vm, char *name, Value value)
{
    set_field(vm, name, value, FROM_UPLOAD);
}

static void read_piece(Vm *vm, const char *start, const char *equals, const char *end, Source source)
{
    const char *name_start = equals;

    while (name_start > start && name_start[-1] != '+' && (source != FROM_COOKIE || name_start[-1] != ' '))
        name_start--;
    String *decoded = url_decode(vm, name_start, (size_t)(equals - name_start), URL_FORM);
    String *name = string_resize(vm, decoded, strlen(decoded->bytes));
    String *text = url_decode(vm, equals + 1, (size_t)(end - equals - 1), URL_FORM);
    for (char *at = name->bytes; *at && *at != '['; at++)
        *at = *at == '.' ? '_' : *at;
    set_field(vm, name->bytes, fi_typed(vm, fi_protect(vm, text->bytes)), source);
    string_release(vm, name);
    string_release(vm, text);
}

static void read_pieces(Vm *vm, const char *text, Source source)
{
    for (const char *end; text && *text; text = *end ? end + 1 : end) {
        end = strchrnul(text, source == FROM_COOKIE ? ';' : '&');
        const char *equals = memchr(text, '=', (size_t)(end - text));
        if (equals && source != FROM_SCRIPT && !fi_admits_field(vm))
            return;
        if (equals)
            read_piece(vm, text, equals, end, source);
        vm_check_time(vm);
    }
}

static void read_encoded_body(Vm *vm, uint64_t longest)
{
    Buffer text = buffer_new(vm);

    for (size_t count = 1; count && text.length <= longest; text.length += count)
        count = body_consume(vm, buffer_reserve(&text, BLOCK_SIZE), BLOCK_SIZE);
    if (text.length > longest)
        fi_error(vm, "The form is longer than post_max_size, %" PRIu64 " bytes", longest);
    else if (!body_broke_off(vm))
        read_pieces(vm, buffer_text(&text), FROM_POST);
    buffer_free(&text);
}

static bool has_type(const char *header, const char *type)
{
    return strcspn(header, "; ") == strlen(type) && strncasecmp(header, type, strlen(type)) == 0;
}

static void read_body(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    int64_t limit = post_limits(vm).body_size;
    uint64_t longest = limit > 0 ? (uint64_t)limit : UINT64_MAX;

    if (!input->method || strcmp(input->method, "POST") != 0 || !input->content_type)
        return;
    if (input->content_length > 0 && (uint64_t)input->content_length > longest)
        fi_error(vm, "The form is longer than post_max_size, %" PRIu64 " bytes", longest);
    else if (has_type(input->content_type, "application/x-www-form-urlencoded"))
        read_encoded_body(vm, longest);
    else if (has_type(input->content_type, "multipart/form-data"))
        fi_read_multipart(vm, longest);
    else
        fi_error(vm, "Unsupported content-type: %s", input->content_type);
}

void fi_read_fields(Vm *vm)
{
    read_body(vm);
    read_pieces(vm, vm->request->input->cookies, FROM_COOKIE);
    read_pieces(vm, vm->request->input->query, FROM_QUERY);
}

FI_FUNCTION(parse_str, "!s")
{
    read_pieces(vm, args[0].string->bytes, FROM_SCRIPT);
    return value_null();
}

FI_FUNCTION(securevar, "s")
{
    String *pattern = fi_pattern_new(vm, args[0].string->bytes, POSIX_EXTENDED);
    const Array *sources = fields_of(vm)->sources;
    PosixMatch match;

    if (!pattern)
        return value_null();
    ARRAY_FOREACH (sources ? sources : array_empty(), entry) {
        const String *name = entry.key.string;
        if (entry.value->integer >= FROM_COOKIE &&
            posix_search(vm, pattern, name->bytes, name->length, 0, 0, &match) != POSIX_NO_MATCH) {
            fi_unset_in_page(vm, name);
            *entry.value = value_int(FROM_SCRIPT);
        }
    }
    string_release(vm, pattern);
    return value_null();
}
