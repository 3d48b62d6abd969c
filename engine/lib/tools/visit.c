/* visit.c: see visit.h. */
#include "lib/tools/visit.h"
#include "lib/date/moment.h"
#include "lib/standard/url/url.h"
#include "lib/tools/answer.h"
#include "lib/tools/query.h"
#include "request/body.h"
#include "request/post.h"
#include "request/request.h"
#include <apr_lib.h>
#include <strings.h>

enum {
    BLOCK_SIZE = 16 * 1024,
    LONGEST_ADDRESS = 254 /* RFC 5321 */
};

REQUEST_STATE(Visit, state_of)

Visit *visit_of(Vm *vm)
{
    return state_of(vm);
}

/* The posted form */

static bool is_posted_form(const PhtmlRequest *input)
{
    return input->method && strcmp(input->method, "POST") == 0 && input->content_type &&
           strcasecmp(input->content_type, "application/x-www-form-urlencoded") == 0;
}

/* Returns false if there are more than `most` bytes. */
static bool read_body(Vm *vm, Buffer *body, uint64_t most)
{
    if ((uint64_t)vm->request->input->content_length > most)
        return false;
    for (size_t count; (count = body_consume(vm, buffer_reserve(body, BLOCK_SIZE), BLOCK_SIZE));) {
        body->length += count;
        if (body->length > most)
            return false;
    }
    return true;
}

/* Results are stored in files that Apache may serve as they are, so markup is blanked here as well as escaped later. */
static const char *decode(Vm *vm, const char *start, const char *end)
{
    String *decoded = url_decode(vm, start, (size_t)(end - start), URL_FORM);
    Buffer text = buffer_new(vm);

    for (size_t index = 0; index < decoded->length; index++)
        buffer_append_byte(&text, strchr("<>", decoded->bytes[index]) ? ' ' : decoded->bytes[index]); /* NUL too */
    string_release(vm, decoded);
    return buffer_finish(&text)->bytes;
}

static void index_field(Vm *vm, Visit *visit, size_t position)
{
    String *name = string_from_text(vm, visit->fields[position].name), *lowercase = string_to_lower(vm, name);

    if (!array_find_name(visit->first_fields, lowercase))
        array_set(vm, &visit->first_fields, array_key_name(lowercase), value_int((int64_t)position));
    string_release(vm, lowercase);
    string_release(vm, name);
}

/* Returns false if there are more than `most` fields. */
static bool parse_fields(Vm *vm, Visit *visit, const char *at, const char *end, int64_t most)
{
    Buffer fields = buffer_new(vm);
    bool has_value = false;

    for (const char *next; at < end; at = next + 1) {
        next = memchr(at, '&', (size_t)(end - at)) ?: end;
        const char *equals = memchr(at, '=', (size_t)(next - at));
        if (!equals || equals == at)
            continue;
        if (most-- <= 0)
            return false;
        Field field = {decode(vm, at, equals), decode(vm, equals + 1, next)};
        buffer_append(&fields, (const char *)&field, sizeof field);
        has_value |= *field.value != '\0';
    }
    visit->fields = (Field *)fields.bytes;
    for (; has_value && visit->field_count < fields.length / sizeof(Field); visit->field_count++)
        index_field(vm, visit, visit->field_count);
    return true;
}

static bool read_form(Vm *vm, Visit *visit)
{
    PostLimits limits = post_limits(vm);
    Buffer body = buffer_new(vm);

    if (!read_body(vm, &body, limits.body_size > 0 ? (uint64_t)limits.body_size : UINT64_MAX))
        return answer_failure(vm, 413, "The form is larger than post_max_size allows.");
    if (body_broke_off(vm))
        return answer_failure(vm, 400, "The form did not arrive whole.");
    if (!parse_fields(vm, visit, body.bytes, body.bytes + body.length, limits.field_count))
        return answer_failure(vm, 413, "The form has more fields than max_input_vars allows.");
    buffer_free(&body);
    return true;
}

bool visit_begin(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    Visit *visit = visit_of(vm);

    visit->call = input->tools;
    visit->words = query_words(vm->pool, input->query, &visit->word_count);
    visit->first_fields = array_new_hash(vm, 0);
    visit->counts = COUNTS_AT_FIRST;
    return !is_posted_form(input) || read_form(vm, visit);
}

const char *visit_word(Vm *vm, size_t index)
{
    const Visit *visit = visit_of(vm);
    return index < visit->word_count ? visit->words[index] : "";
}

const char *visit_field(Vm *vm, const char *name, size_t length)
{
    const Visit *visit = visit_of(vm);
    const Value *position = array_find_lowercase(visit->first_fields, name, length);
    return position ? visit->fields[position->integer].value : NULL;
}

const char *visit_filled_field(Vm *vm, const char *name)
{
    const char *value = visit_field(vm, name, strlen(name));
    return value && *value ? value : NULL;
}

/* The visitor */

void visit_set_address(Vm *vm, const char *word)
{
    const char *address = *word ? word : visit_filled_field(vm, "email");

    if (!address || !strchr(address, '@') || strlen(address) > LONGEST_ADDRESS)
        return;
    for (const char *at = address; *at; at++)
        if (*at == ' ' || apr_iscntrl(*at))
            return;
    visit_of(vm)->address = address;
}

const char *visit_variable(Vm *vm, const char *name, const char *otherwise)
{
    const PhtmlRequest *input = vm->request->input;
    const char *value = apr_table_get(input->host->variables(input->context), name);
    return value && *value ? value : otherwise;
}

const char *visit_host(Vm *vm)
{
    return visit_variable(vm, "REMOTE_HOST", visit_variable(vm, "REMOTE_ADDR", "unknown"));
}

const char *visit_browser(Vm *vm)
{
    return visit_variable(vm, "HTTP_USER_AGENT", "unknown");
}

const char *visit_referrer(Vm *vm)
{
    return visit_filled_field(vm, "http_referer") ?: visit_variable(vm, "HTTP_REFERER", "none");
}

const char *visit_format_time(Vm *vm, int64_t timestamp, const char *format)
{
    Buffer text = buffer_new(vm);

    moment_format(&text, &(Moment){.timestamp = timestamp, .zone = zone_default(vm)}, format, strlen(format));
    return buffer_finish(&text)->bytes;
}
