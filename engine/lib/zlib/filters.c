/* filters.c: the stream filters zlib.deflate and zlib.inflate. */
#include "lib/builtin.h"
#include "lib/zlib/flow.h"
#include "request/streams/filter.h"

typedef struct ZlibFilter {
    Filter filter;
    Flow flow;
    bool has_ended, has_unflushed;
} ZlibFilter;

static FilterOutcome run_filter(Vm *vm, Filter *filter, FilterCall *call)
{
    ZlibFilter *self = (ZlibFilter *)filter;
    size_t length = call->input->length;
    self->has_unflushed |= length > 0;
    int flush = !self->flow.compresses || call->flush == FILTER_GO_ON ? Z_NO_FLUSH
                : call->flush == FILTER_CLOSE                         ? Z_FINISH
                                                                      : Z_SYNC_FLUSH;
    if (self->has_ended || (flush != Z_FINISH && !self->has_unflushed))
        return FILTER_FEED_ME;
    int status = flow_run(vm, &self->flow, call->input->bytes, &length, flush, &call->output, SIZE_MAX);
    self->has_ended = status == Z_STREAM_END;
    self->has_unflushed = flush == Z_NO_FLUSH;
    if (status != Z_OK && !self->has_ended) {
        builtin_error(vm, E_NOTICE, "zlib: %s", zError(status));
        return FILTER_FAILED;
    }
    return call->output.length ? FILTER_PASS_ON : FILTER_FEED_ME;
}

static void free_filter(UNUSED Vm *vm, Filter *filter)
{
    flow_end(&((ZlibFilter *)filter)->flow);
}

static void read_parameter(Vm *vm, const Value *given, const char *complaint, int lowest, int highest, int *number)
{
    int64_t value = given ? value_to_int(vm, given) : *number;
    if (value >= lowest && value <= highest)
        *number = (int)value;
    else
        builtin_warning(vm, "Invalid %s (%ld)", complaint, value);
}

static Compression read_parameters(Vm *vm, const Value *parameters, bool compresses)
{
    Compression compression = compression_of(ENCODING_RAW, Z_DEFAULT_COMPRESSION);
    bool is_list = value_is_array(parameters) || value_is_object(parameters);
    Array *named = is_list ? value_to_array(vm, parameters) : NULL;
    const Value *level = named ? array_find_text(named, "level") : parameters->type >= TYPE_INT ? parameters : NULL;
    if (named && compresses)
        read_parameter(vm, array_find_text(named, "memory"), "parameter given for memory level", 1, MAX_MEM_LEVEL,
                       &compression.memory);
    if (named)
        read_parameter(vm, array_find_text(named, "window"), "parameter given for window size", ENCODING_RAW,
                       compresses ? ENCODING_GZIP : ENCODING_ANY, &compression.window);
    if (compresses && value_is_bool(parameters))
        builtin_warning(vm, "Invalid filter parameter, ignored");
    else if (compresses)
        read_parameter(vm, level, "compression level specified.", -1, 9, &compression.level);
    if (named)
        array_release(vm, named);
    return compression;
}

static Filter *create_filter(Vm *vm, const char *name, const Value *parameters)
{
    static const FilterMethods methods = {sizeof(ZlibFilter), run_filter, free_filter};
    bool compresses = strcasecmp(name, "zlib.deflate") == 0;
    if (!compresses && strcasecmp(name, "zlib.inflate") != 0)
        return NULL;
    Compression compression = read_parameters(vm, parameters, compresses);
    ZlibFilter *self = (ZlibFilter *)filter_new(vm, &methods);
    if ((compresses ? flow_start_compressing(vm, &self->flow, compression)
                    : flow_start_expanding(vm, &self->flow, compression.window)) == Z_OK)
        return &self->filter;
    filter_free(vm, &self->filter);
    return NULL;
}

STREAM_FILTER(zlib, "zlib.*", create_filter);
