/* filter.c: the stream filter "convert.iconv.FROM/TO". */
#include "request/streams/filter.h"
#include "lib/iconv/converter.h"

#define PREFIX "convert.iconv."

typedef struct IconvFilter {
    Filter filter;
    Converter converter;
    Buffer pending; /* input that ends in the middle of a character */
    char from[CHARSET_NAME_LIMIT], to[CHARSET_NAME_LIMIT];
} IconvFilter;

static FilterOutcome run(Vm *vm, Filter *filter, FilterCall *call)
{
    IconvFilter *self = (IconvFilter *)filter;
    Buffer *pending = &self->pending;

    buffer_append_string(pending, call->input);
    const char *at = pending->bytes, *end = at + pending->length;
    Outcome outcome = converter_run(vm, &self->converter, &at, end, &call->output, SIZE_MAX);
    pending->length = (size_t)(end - at);
    memmove(pending->bytes, at, pending->length);
    if (outcome == ILLEGAL_CHARACTER || (outcome == INCOMPLETE_CHARACTER && call->flush == FILTER_CLOSE)) {
        pending->length = 0;
        builtin_warning(vm, "iconv stream filter (\"%s\"=>\"%s\"): invalid multibyte sequence", self->from, self->to);
        return FILTER_FAILED;
    }
    if (call->flush != FILTER_GO_ON)
        converter_finish(&self->converter, &call->output);
    return call->output.length ? FILTER_PASS_ON : FILTER_FEED_ME;
}

static void free_filter(Vm *vm, Filter *filter)
{
    converter_close(vm, &((IconvFilter *)filter)->converter);
    buffer_free(&((IconvFilter *)filter)->pending);
}

static const FilterMethods methods = {sizeof(IconvFilter), run, free_filter};

static Filter *create(Vm *vm, const char *name, UNUSED const Value *parameters)
{
    const char *from = name + strlen(PREFIX);
    size_t length = strcspn(from, "/.");
    IconvFilter parsed = {.pending = buffer_new(vm)};

    if (!from[length] || length >= CHARSET_NAME_LIMIT || strlen(from + length + 1) >= CHARSET_NAME_LIMIT)
        return NULL;
    memcpy(parsed.from, from, length);
    strcpy(parsed.to, from + length + 1);
    if (!converter_open(vm, &parsed.converter, parsed.to, parsed.from))
        return NULL;

    IconvFilter *self = (IconvFilter *)filter_new(vm, &methods);
    parsed.filter = self->filter;
    *self = parsed;
    return &self->filter;
}

STREAM_FILTER(iconv, PREFIX "*", create);
