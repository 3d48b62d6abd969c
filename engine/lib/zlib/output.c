/* output.c: compressing the response, by ob_gzhandler() or zlib.output_compression. */
#include "lib/builtin.h"
#include "lib/zlib/flow.h"
#include "request/buffering.h"
#include "request/headers.h"
#include "request/request.h"
#include "site/configuration.h"

enum {
    DEFAULT_CHUNK_SIZE = 16 * 1024
};

typedef struct Compressor {
    Flow flow;
    bool is_switched_off; /* by the setting, while a handler was in place */
} Compressor;

REQUEST_STATE(Compressor, compressor)

static SettingChange change_compression;
SETTING(output_compression, "zlib.output_compression", "0", SETTING_ALL, change_compression);
SETTING(output_compression_level, "zlib.output_compression_level", "-1", SETTING_ALL, NULL);

/* The Content-Encoding that the client accepts, or NULL. */
static const char *accepted_coding(Vm *vm)
{
    const char *accepted = request_getenv(vm, "HTTP_ACCEPT_ENCODING", false);
    return !accepted ? NULL : strstr(accepted, "gzip") ? "gzip" : strstr(accepted, "deflate") ? "deflate" : NULL;
}

static uint32_t count_handlers(Vm *vm)
{
    Native builtin_ob_gzhandler;
    uint32_t count = 0;
    for (const OutputBuffer *buffer = buffers_top(vm); buffer; buffer = buffer->below)
        count += buffer->handler.function && buffer->handler.function->native == builtin_ob_gzhandler;
    return count;
}

static bool change_compression(Vm *vm, const String *value, bool at_run_time)
{
    if (at_run_time && headers_of(vm)->are_sent) {
        builtin_warning(vm, "Cannot change zlib.output_compression - headers already sent");
        return false;
    }
    SettingValue parsed = setting_value_of((String *)value);
    bool has_handler = count_handlers(vm) > 0;
    compressor(vm)->is_switched_off = has_handler && !parsed.truth;
    Value handler = value_string(LITERAL("ob_gzhandler"));
    if (parsed.truth && !has_handler && accepted_coding(vm) &&
        buffers_push(vm, &handler, parsed.integer > 1 ? parsed.integer : DEFAULT_CHUNK_SIZE,
                     BUFFER_STANDARD_ABILITIES)) {
        string_release(vm, buffers_top(vm)->name);
        buffers_top(vm)->name = LITERAL("zlib output compression");
    }
    return true;
}

/* Either header describes the body as the script writes it. */
static bool is_body_described(const Headers *headers)
{
    for (uint32_t i = 0; i < headers->count; i++)
        if (strncasecmp(headers->lines[i]->bytes, "Content-Length:", 15) == 0 ||
            strncasecmp(headers->lines[i]->bytes, "Content-Encoding:", 17) == 0)
            return true;
    return false;
}

static void add_header(Vm *vm, const char *line)
{
    headers_add(vm, line, strlen(line), false, 0);
}

static bool start_compressing(Vm *vm, Compressor *state)
{
    const char *coding = accepted_coding(vm);
    if (state->is_switched_off || headers_of(vm)->are_sent || is_body_described(headers_of(vm)))
        return false;
    add_header(vm, "Vary: Accept-Encoding");
    int level = (int)setting_int(vm, &setting_output_compression_level);
    if (!coding ||
        flow_start_compressing(vm, &state->flow,
                               compression_of(*coding == 'g' ? ENCODING_GZIP : ENCODING_DEFLATE, level)) != Z_OK)
        return false;
    add_header(vm, vm_format(vm, "Content-Encoding: %s", coding));
    return true;
}

BUILTIN(ob_gzhandler, "string $data, int $flags: string|false")
{
    Compressor *state = compressor(vm);
    int64_t flags = args[1].integer;
    *result = value_bool(false);
    /* Of two handlers, the inner one runs first, and leaves the work to the outer. */
    if (count_handlers(vm) > 1 || (flags & BUFFER_START && state->flow.is_open))
        return true;
    if (flags & BUFFER_CLEAN) {
        if (flags & BUFFER_FINAL && state->flow.is_open && !headers_of(vm)->are_sent)
            headers_remove(vm, "Content-Encoding", strlen("Content-Encoding"));
        if (flags & BUFFER_FINAL)
            flow_end(&state->flow);
        return give(result, value_string(string_empty()));
    }
    if (!state->flow.is_open && !start_compressing(vm, state))
        return true;
    Buffer output = buffer_new(vm);
    size_t length = args[0].string->length;
    flow_run(vm, &state->flow, args[0].string->bytes, &length, flags & BUFFER_FINAL ? Z_FINISH : Z_SYNC_FLUSH, &output,
             SIZE_MAX);
    if (flags & BUFFER_FINAL)
        flow_end(&state->flow);
    return give(result, value_string(buffer_finish(&output)));
}

BUILTIN(zlib_get_coding_type, ": string|false")
{
    const char *coding = count_handlers(vm) ? accepted_coding(vm) : NULL;
    return give(result, coding ? value_text(vm, coding) : value_bool(false));
}
