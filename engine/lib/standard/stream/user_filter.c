/* user_filter.c: filters that a script writes, and the buckets in which they get and give data. */
#include "lib/builtin.h"
#include "request/streams/filter.h"
#include "request/streams/user_object.h"
#include "vm/link.h"

CONSTANT_INT(PSFS_PASS_ON, FILTER_PASS_ON);
CONSTANT_INT(PSFS_FEED_ME, FILTER_FEED_ME);
CONSTANT_INT(PSFS_ERR_FATAL, FILTER_FAILED);
CONSTANT_INT(PSFS_FLAG_NORMAL, FILTER_GO_ON);
CONSTANT_INT(PSFS_FLAG_FLUSH_INC, FILTER_FLUSH);
CONSTANT_INT(PSFS_FLAG_FLUSH_CLOSE, FILTER_CLOSE);

BUILTIN_CLASS(php_user_filter, "class php_user_filter { public string $filtername = ''; public mixed $params = '';"
                               " public $stream = null; }");
BUILTIN_CLASS(StreamBucket, "final class StreamBucket { public $bucket = null; public string $data;"
                            " public int $datalen; public int $dataLength; }");

METHOD(php_user_filter, filter, "#[Tentative] public", "$in, $out, &$consumed, bool $closing: int")
{
    return give(result, value_int(FILTER_FAILED));
}

METHOD(php_user_filter, onCreate, "#[Tentative] public", ": bool")
{
    return give(result, value_bool(true));
}

METHOD(php_user_filter, onClose, "#[Tentative] public", ": void")
{
    return true;
}

/* A bucket lies in one brigade at most: putting it anywhere else moves it. */
typedef struct DataBucket {
    String *data;
    Resource *resource;
    struct Brigade *brigade; /* holds the resource; or NULL */
    struct DataBucket *previous, *next;
} DataBucket;

typedef struct Brigade {
    DataBucket *first, *last;
} Brigade;

/* Leaves the brigade's hold on the resource to the caller. */
static void bucket_unlink(DataBucket *bucket)
{
    *(bucket->previous ? &bucket->previous->next : &bucket->brigade->first) = bucket->next;
    *(bucket->next ? &bucket->next->previous : &bucket->brigade->last) = bucket->previous;
    bucket->brigade = NULL;
}

/* Takes a hold on the resource. */
static void bucket_link(DataBucket *bucket, Brigade *brigade, bool at_front)
{
    bucket->brigade = brigade;
    bucket->previous = at_front ? NULL : brigade->last;
    bucket->next = at_front ? brigade->first : NULL;
    *(bucket->previous ? &bucket->previous->next : &brigade->first) = bucket;
    *(bucket->next ? &bucket->next->previous : &brigade->last) = bucket;
}

static void close_bucket(Vm *vm, void *data)
{
    DataBucket *bucket = data;
    if (bucket->brigade)
        bucket_unlink(bucket);
    string_release(vm, bucket->data);
    vm_free(vm, bucket, sizeof *bucket);
}

static void close_brigade(Vm *vm, void *data)
{
    Brigade *brigade = data;
    for (DataBucket *bucket; (bucket = brigade->first); counted_release(vm, &bucket->resource->header))
        bucket_unlink(bucket);
    vm_free(vm, brigade, sizeof *brigade);
}

static const ResourceKind bucket_kind = {"userfilter.bucket", close_bucket};
static const ResourceKind brigade_kind = {"userfilter.bucket brigade", close_brigade};

static DataBucket *bucket_new(Vm *vm, const String *data)
{
    DataBucket *bucket = vm_allocate(vm, sizeof *bucket);
    *bucket = (DataBucket){.data = string_retain(data)};
    bucket->resource = resource_new(vm, &bucket_kind, bucket);
    return bucket;
}

static Resource *brigade_new(Vm *vm)
{
    return resource_new(vm, &brigade_kind, heap_allocate_zeroed(&vm->heap, sizeof(Brigade)));
}

/* Takes a hold on the bucket's resource. */
static bool give_bucket(Vm *vm, DataBucket *bucket, Value *result)
{
    Object *object = object_new(vm, CLASS(StreamBucket));
    object_set(vm, object, LITERAL("bucket"), value_resource(bucket->resource));
    object_set(vm, object, LITERAL("data"), value_string(string_retain(bucket->data)));
    object_set(vm, object, LITERAL("datalen"), value_int((int64_t)bucket->data->length));
    object_set(vm, object, LITERAL("dataLength"), value_int((int64_t)bucket->data->length));
    return give(result, value_object(object));
}

BUILTIN(stream_bucket_new, "$stream, string $buffer: StreamBucket")
{
    return argument_stream(vm, 1) && give_bucket(vm, bucket_new(vm, args[1].string), result);
}

BUILTIN(stream_bucket_make_writeable, "$brigade: ?StreamBucket")
{
    Brigade *brigade = argument_resource(vm, 1, &brigade_kind);
    if (!brigade || !brigade->first)
        return brigade != NULL;
    DataBucket *bucket = brigade->first;
    bucket_unlink(bucket);
    return give_bucket(vm, bucket, result);
}

static bool attach_bucket(Vm *vm, const Object *object, bool at_front)
{
    Brigade *brigade = argument_resource(vm, 1, &brigade_kind);
    if (!brigade)
        return false;
    const Value *resource = object_get(object, LITERAL("bucket")), *data = object_get(object, LITERAL("data"));
    if (!resource)
        return throw_argument_value(vm, 2, "must have a \"bucket\" property");
    if (!value_is_resource(resource) || resource->resource->kind != &bucket_kind)
        return throw_type_error(vm, "%s(): supplied %s is not a valid userfilter.bucket resource",
                                function_full_name(vm, vm->stack.frame->function),
                                value_is_resource(resource) ? "resource" : "argument");
    DataBucket *bucket = resource->resource->data;
    if (data && value_is_string(data)) {
        String *old = bucket->data;
        bucket->data = string_retain(data->string);
        string_release(vm, old);
    }
    if (bucket->brigade)
        bucket_unlink(bucket);
    else
        bucket->resource->header.count++;
    bucket_link(bucket, brigade, at_front);
    return true;
}

BUILTIN(stream_bucket_prepend, "$brigade, StreamBucket $bucket: void")
{
    return attach_bucket(vm, args[1].object, true);
}

BUILTIN(stream_bucket_append, "$brigade, StreamBucket $bucket: void")
{
    return attach_bucket(vm, args[1].object, false);
}

typedef struct UserFilter {
    Filter filter;
    Object *object;
} UserFilter;

/* Takes `value`. A class without the property does not get one. */
static bool set_stream_property(Vm *vm, Object *object, Value value)
{
    bool is_declared =
        table_find(object->class->properties, LITERAL("stream")) || object_get(object, LITERAL("stream"));
    bool is_set = !is_declared || property_write(vm, object, LITERAL("stream"), object->class, &value);
    value_release(vm, &value);
    return is_set;
}

static FilterOutcome call_filter(Vm *vm, Object *object, FilterCall *call, Value input, Value output)
{
    Value consumed = value_reference(reference_new(vm, value_int(0))), answer;
    Value arguments[] = {value_retain(&input), value_retain(&output), value_retain(&consumed),
                         value_bool(call->flush == FILTER_CLOSE)};
    if (!object_send(vm, object, "filter", COUNT_OF(arguments), arguments, &answer) && !vm->exception)
        throw_error(vm, "Invalid callback %s::filter, class %s does not have a method \"filter\"",
                    class_name(object->class), class_name(object->class));
    int64_t outcome = value_to_int(vm, &answer);
    call->consumed = value_to_int(vm, &consumed);
    value_release(vm, &answer);
    value_release(vm, &consumed);
    return outcome == FILTER_PASS_ON || outcome == FILTER_FAILED ? outcome : FILTER_FEED_ME;
}

static FilterOutcome run_user_filter(Vm *vm, Filter *filter, FilterCall *call)
{
    Object *object = ((UserFilter *)filter)->object;
    if (vm->destructors_disabled)
        return FILTER_FAILED;
    Resource *input = brigade_new(vm), *output = brigade_new(vm);
    if (call->input->length)
        bucket_link(bucket_new(vm, call->input), input->data, false);

    FilterOutcome outcome = FILTER_FAILED;
    if (set_stream_property(vm, object, stream_value(stream_retain(filter->stream))))
        outcome = call_filter(vm, object, call, value_resource(input), value_resource(output));
    if (((Brigade *)input->data)->first)
        builtin_warning(vm, "Unprocessed filter buckets remaining on input brigade");
    /* It would keep the stream, and so itself, alive. */
    const Value *lent = object_get(object, LITERAL("stream"));
    if (lent && value_is_resource(lent))
        object_set(vm, object, LITERAL("stream"), value_null());

    for (const DataBucket *bucket = ((Brigade *)output->data)->first; bucket; bucket = bucket->next)
        buffer_append_string(&call->output, bucket->data);
    counted_release(vm, &input->header);
    counted_release(vm, &output->header);
    return outcome;
}

static void free_user_filter(Vm *vm, Filter *filter)
{
    Object *object = ((UserFilter *)filter)->object;
    Value answer;
    object_send(vm, object, "onClose", 0, NULL, &answer);
    value_release(vm, &answer);
    object_release(vm, object);
}

static const FilterMethods user_methods = {sizeof(UserFilter), run_user_filter, free_user_filter};

static bool prepare_object(Vm *vm, Object *object, const char *name, const Value *parameters)
{
    Value text = value_text(vm, name), answer;
    Value given = value_is_undefined(parameters) ? value_null() : value_copy(parameters);
    bool is_ready = property_write(vm, object, LITERAL("filtername"), object->class, &text) &&
                    property_write(vm, object, LITERAL("params"), object->class, &given);
    value_release(vm, &text);
    value_release(vm, &given);
    object_send(vm, object, "onCreate", 0, NULL, &answer);
    value_release(vm, &answer);
    return is_ready && !vm->exception && !value_is_false(&answer);
}

Filter *user_filter_create(Vm *vm, const char *name, const String *class_name, const Value *parameters)
{
    const Class *class = class_find(vm, class_name, true);
    if (!class) {
        builtin_warning(vm, "User-filter \"%s\" requires class \"%s\", but that class is not defined", name,
                        class_name->bytes);
        return NULL;
    }
    Object *object = object_new(vm, class);
    if (!object)
        return NULL;
    if (!prepare_object(vm, object, name, parameters)) {
        object_release(vm, object);
        return NULL;
    }
    UserFilter *filter = (UserFilter *)filter_new(vm, &user_methods);
    filter->object = object;
    return &filter->filter;
}
