/* contexts.c: the functions on stream contexts. */
#include "lib/builtin.h"
#include "request/streams/context.h"

CONSTANT_INT(STREAM_NOTIFY_CONNECT, NOTICE_CONNECT);
CONSTANT_INT(STREAM_NOTIFY_AUTH_REQUIRED, NOTICE_AUTH_REQUIRED);
CONSTANT_INT(STREAM_NOTIFY_AUTH_RESULT, NOTICE_AUTH_RESULT);
CONSTANT_INT(STREAM_NOTIFY_MIME_TYPE_IS, NOTICE_MIME_TYPE_IS);
CONSTANT_INT(STREAM_NOTIFY_FILE_SIZE_IS, NOTICE_FILE_SIZE_IS);
CONSTANT_INT(STREAM_NOTIFY_REDIRECTED, NOTICE_REDIRECTED);
CONSTANT_INT(STREAM_NOTIFY_PROGRESS, NOTICE_PROGRESS);
CONSTANT_INT(STREAM_NOTIFY_FAILURE, NOTICE_FAILURE);
CONSTANT_INT(STREAM_NOTIFY_COMPLETED, NOTICE_COMPLETED);
CONSTANT_INT(STREAM_NOTIFY_RESOLVE, NOTICE_RESOLVE);
CONSTANT_INT(STREAM_NOTIFY_SEVERITY_INFO, 0);
CONSTANT_INT(STREAM_NOTIFY_SEVERITY_WARN, 1);
CONSTANT_INT(STREAM_NOTIFY_SEVERITY_ERR, 2);

/* The first argument's context, borrowed, or NULL on failure. A stream that has none gets one of its own. */
static StreamContext *subject_context(Vm *vm, const Value *subject)
{
    if (!value_is_resource(subject)) {
        throw_argument_type(vm, 1, "must be of type resource, %s given", value_describe(subject));
        return NULL;
    }
    if (subject->resource->kind == &context_kind)
        return subject->resource->data;
    Stream *stream = value_stream(subject);
    if (!stream) {
        throw_argument_type(vm, 1, "must be a valid stream/context");
        return NULL;
    }
    if (!stream->context)
        stream->context = context_new(vm);
    return stream->context;
}

static bool set_options(Vm *vm, StreamContext *context, const Value *options)
{
    ARRAY_FOREACH (options->array, wrapper) {
        if (!wrapper.key.string || !value_is_array(value_target(wrapper.value)))
            return throw_value_error(vm, "Options should have the form [\"wrappername\"][\"optionname\"] = $value");
        Array *named = array_retain(value_target(wrapper.value)->array);
        ARRAY_FOREACH (named, option)
            if (option.key.string)
                context_set_option(vm, context, wrapper.key.string, option.key.string, value_copy(option.value));
        array_release(vm, named);
    }
    return true;
}

static bool set_parameters(Vm *vm, StreamContext *context, const Array *parameters)
{
    const Value *notification = array_find_text(parameters, "notification");
    const char *reason;
    if (notification && !value_is_callable(vm, notification, &reason))
        return !vm->exception &&
               throw_argument_type(vm, 1, "must be an array with valid callbacks as values, %s", reason);
    if (notification)
        value_replace(vm, &context->notification, value_copy(notification));
    const Value *found = array_find_text(parameters, "options");
    if (!found)
        return true;
    Value options = value_copy(found);
    bool is_set = value_is_array(&options) ? set_options(vm, context, &options)
                                           : throw_type_error(vm, "Invalid stream/context parameter");
    value_release(vm, &options);
    return is_set;
}

BUILTIN(stream_context_create, "?array $options = null, ?array $params = null")
{
    StreamContext *context = context_new(vm);
    *result = value_resource(context->resource);
    return (value_is_null(&args[0]) || set_options(vm, context, &args[0])) &&
           (value_is_null(&args[1]) || set_parameters(vm, context, args[1].array));
}

BUILTIN(stream_context_set_params, "$context, array $params: true")
{
    StreamContext *context = subject_context(vm, &args[0]);
    return context && set_parameters(vm, context, args[1].array) && give(result, value_bool(true));
}

BUILTIN(stream_context_get_params, "$context: array")
{
    const StreamContext *context = subject_context(vm, &args[0]);
    if (!context)
        return false;
    Array *parameters = array_new_hash(vm, 2);
    if (!value_is_undefined(&context->notification))
        array_set_text(vm, &parameters, "notification", value_retain(&context->notification));
    array_set_text(vm, &parameters, "options", value_array(array_retain(context->options)));
    return give(result, value_array(parameters));
}

BUILTIN(stream_context_set_option,
        "$context, array|string $wrapper_or_options, ?string $option_name = null, mixed $value = UNKNOWN: true")
{
    if (argument_count(vm) == 2 &&
        !raise_deprecation(vm, "Calling stream_context_set_option() with 2 arguments is deprecated, use "
                               "stream_context_set_options() instead"))
        return false;
    StreamContext *context = subject_context(vm, &args[0]);
    if (!context)
        return false;
    *result = value_bool(true);
    if (value_is_array(&args[1])) {
        if (!value_is_null(&args[2]))
            return throw_argument_value(vm, 3, "must be null when argument #2 ($wrapper_or_options) is an array");
        if (!value_is_undefined(&args[3]))
            return throw_argument_value(vm, 4, "cannot be provided when argument #2 ($wrapper_or_options) is an array");
        return set_options(vm, context, &args[1]);
    }
    if (value_is_null(&args[2]))
        return throw_argument_value(vm, 3, "cannot be null when argument #2 ($wrapper_or_options) is a string");
    if (value_is_undefined(&args[3]))
        return throw_argument_value(vm, 4, "must be provided when argument #2 ($wrapper_or_options) is a string");
    context_set_option(vm, context, args[1].string, args[2].string, value_retain(&args[3]));
    return true;
}

BUILTIN(stream_context_set_options, "$context, array $options: true")
{
    StreamContext *context = subject_context(vm, &args[0]);
    return context && set_options(vm, context, &args[1]) && give(result, value_bool(true));
}

BUILTIN(stream_context_get_options, "$stream_or_context: array")
{
    const StreamContext *context = subject_context(vm, &args[0]);
    return context && give(result, value_array(array_retain(context->options)));
}

BUILTIN(stream_context_get_default, "?array $options = null")
{
    StreamContext *context = context_default(vm);
    return (value_is_null(&args[0]) || set_options(vm, context, &args[0])) && give(result, context_value(context));
}

BUILTIN_ALIAS(stream_context_set_default, "stream_context_set_default", stream_context_get_default, "",
              "array $options");
