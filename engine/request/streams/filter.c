/* filter.c: finding filters by name, and running a stream's chains of them. */
#include "request/streams/filter.h"

extern const FilterFactory *const __start_phtml_filters[] __attribute__((visibility("hidden")));
extern const FilterFactory *const __stop_phtml_filters[] __attribute__((visibility("hidden")));

typedef struct UserFilters {
    Array *classes; /* names by pattern, or NULL */
} UserFilters;

REQUEST_STATE(UserFilters, user_filters)

Filter *filter_new(Vm *vm, const FilterMethods *methods)
{
    Filter *filter = heap_allocate_zeroed(&vm->heap, methods->size);
    filter->methods = methods;
    return filter;
}

void filter_free(Vm *vm, Filter *filter)
{
    if (filter->resource) {
        resource_close(vm, filter->resource);
        counted_release(vm, &filter->resource->header);
    }
    if (filter->methods->free)
        filter->methods->free(vm, filter);
    vm_free(vm, filter, filter->methods->size);
}

void filters_free(Vm *vm, Filter **chain)
{
    for (Filter *filter; (filter = *chain); filter_free(vm, filter))
        *chain = filter->next;
}

static const FilterFactory *find_factory(const char *pattern)
{
    for (const FilterFactory *const *entry = __start_phtml_filters; entry < __stop_phtml_filters; entry++)
        if (strcmp((*entry)->pattern, pattern) == 0)
            return *entry;
    return NULL;
}

static const String *find_class_name(Vm *vm, const char *pattern)
{
    const Array *classes = user_filters(vm)->classes;
    const Value *found = classes ? array_find_bytes(classes, pattern, strlen(pattern)) : NULL;
    return found ? found->string : NULL;
}

/* Turns "a.b.c" into "a.b.*", and that into "a.*". */
static bool widen(Buffer *pattern, size_t *end)
{
    const char *dot = memrchr(pattern->bytes, '.', *end);
    if (!dot)
        return false;
    pattern->length = *end = dot - pattern->bytes;
    buffer_append_text(pattern, ".*");
    return true;
}

Filter *filter_create(Vm *vm, const char *name, const Value *parameters)
{
    Buffer pattern = buffer_new(vm);
    buffer_append_text(&pattern, name);
    size_t end = pattern.length;
    const FilterFactory *factory;
    const String *class_name;
    do {
        vm_check_time(vm);
        factory = find_factory(buffer_text(&pattern));
        class_name = find_class_name(vm, pattern.bytes);
    } while (!factory && !class_name && widen(&pattern, &end));
    buffer_free(&pattern);

    Filter *filter = factory      ? factory->create(vm, name, parameters)
                     : class_name ? user_filter_create(vm, name, class_name, parameters)
                                  : NULL;
    if (!filter)
        builtin_warning(vm, "Unable to %s filter \"%s\"", factory || class_name ? "create or locate" : "locate", name);
    return filter;
}

Array *filters_list(Vm *vm)
{
    Array *list = array_new(vm, 0);
    for (const FilterFactory *const *entry = __start_phtml_filters; entry < __stop_phtml_filters; entry++)
        array_push(vm, list, value_text(vm, (*entry)->pattern));
    const Array *classes = user_filters(vm)->classes;
    ARRAY_FOREACH (classes ? classes : array_empty(), entry)
        array_push(vm, list, array_key_value(entry.key));
    return list;
}

bool filter_register(Vm *vm, String *pattern, String *class_name)
{
    if (find_factory(pattern->bytes) || find_class_name(vm, pattern->bytes))
        return false;
    UserFilters *state = user_filters(vm);
    if (!state->classes)
        state->classes = array_new_hash(vm, 8);
    array_set(vm, &state->classes, array_key_name(pattern), value_string(string_retain(class_name)));
    return true;
}

/* Takes `input`, and returns the owned output of the filters from `filter` on, or NULL if one of them failed. The
 * first gets `first_flush`, and reports in `consumed`. */
static String *run_chain(Vm *vm, Filter *filter, String *input, FilterFlush first_flush, FilterFlush flush,
                         size_t *consumed)
{
    input = input ? input : string_empty();
    for (bool is_first = true; filter; filter = filter->next, is_first = false) {
        FilterCall call = {input, buffer_new(vm), is_first ? first_flush : flush, input->length};
        FilterOutcome outcome = filter->methods->run(vm, filter, &call);
        if (is_first && consumed)
            *consumed = call.consumed;
        string_release(vm, input);
        input = outcome == FILTER_PASS_ON ? buffer_finish(&call.output) : string_empty();
        buffer_free(&call.output);
        if (outcome == FILTER_FAILED)
            return NULL;
        if (outcome == FILTER_FEED_ME && flush != FILTER_CLOSE)
            break;
    }
    return input;
}

/* These take `output`, which is NULL after a failure. */
static bool deliver_read(Vm *vm, Stream *stream, String *output)
{
    if (!output)
        return false;
    buffer_append_string(&stream->input, output);
    string_release(vm, output);
    return true;
}

static bool deliver_written(Vm *vm, Stream *stream, String *output)
{
    if (!output)
        return false;
    bool is_written = !output->length || (stream->methods->write &&
                                          stream_write_unfiltered(vm, stream, output->bytes, output->length) >= 0);
    string_release(vm, output);
    return is_written;
}

bool filters_read(Vm *vm, Stream *stream, Filter *first, String *input, FilterFlush flush)
{
    return deliver_read(vm, stream, run_chain(vm, first, input, flush, flush, NULL));
}

ssize_t filters_write(Vm *vm, Stream *stream, Filter *first, String *input, FilterFlush flush)
{
    size_t consumed = 0;
    return deliver_written(vm, stream, run_chain(vm, first, input, flush, flush, &consumed)) ? (ssize_t)consumed : -1;
}

static bool filter_unread(Vm *vm, Stream *stream, Filter *filter)
{
    String *unread = string_new(vm, stream->input.bytes + stream->input_start, stream_unread_count(stream));
    FilterFlush flush = stream->at_end ? FILTER_CLOSE : FILTER_GO_ON;
    String *output = run_chain(vm, filter, unread, flush, flush, NULL);
    if (output)
        stream_drop_input(stream);
    else
        builtin_warning(vm, "Filter failed to process pre-buffered data");
    return deliver_read(vm, stream, output);
}

bool stream_add_filter(Vm *vm, Stream *stream, Filter *filter, bool for_reading, bool at_front)
{
    filter->stream = stream;
    if (!stream_enter(stream)) {
        filter_free(vm, filter);
        return false;
    }
    bool is_added = at_front || !for_reading || !stream_unread_count(stream) || filter_unread(vm, stream, filter);
    if (is_added) {
        Filter **link = for_reading ? &stream->read_filters : &stream->write_filters;
        while (*link && !at_front)
            link = &(*link)->next;
        filter->next = *link;
        *link = filter;
    }
    stream_leave(stream);
    if (!is_added)
        filter_free(vm, filter);
    return is_added;
}

static Filter **find_link(Filter **link, const Filter *filter)
{
    while (*link && *link != filter)
        link = &(*link)->next;
    return *link ? link : NULL;
}

bool stream_remove_filter(Vm *vm, Filter *filter)
{
    Stream *stream = filter->stream;
    if (!stream_enter(stream))
        return false;
    stream_retain(stream);
    String *rest = run_chain(vm, filter, NULL, FILTER_CLOSE, FILTER_GO_ON, NULL);
    Filter **link = find_link(&stream->read_filters, filter);
    if (link) {
        deliver_read(vm, stream, rest);
    } else {
        link = find_link(&stream->write_filters, filter);
        deliver_written(vm, stream, rest);
    }
    stream_leave(stream);
    if (rest) {
        *link = filter->next;
        filter_free(vm, filter);
    }
    stream_release(vm, stream);
    return rest != NULL;
}
