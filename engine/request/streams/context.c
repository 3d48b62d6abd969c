/* context.c: stream contexts. */
#include "request/streams/context.h"
#include "value/convert.h"
#include "vm/call.h"

typedef struct DefaultContext {
    StreamContext *context;
} DefaultContext;

REQUEST_STATE(DefaultContext, default_context)

/* The struct outlives a closing at the end of the request, when streams may still refer to it. */
static void close_context(Vm *vm, void *data)
{
    StreamContext *context = data;
    Array *options = context->options;
    context->options = array_empty();
    value_replace(vm, &context->notification, value_undefined());
    array_release(vm, options);
    if (context->resource->header.count == 1) /* it is being destroyed */
        vm_free(vm, context, sizeof *context);
}

const ResourceKind context_kind = {"stream-context", close_context};

StreamContext *context_new(Vm *vm)
{
    standard_stream(vm, 0);
    StreamContext *context = vm_allocate(vm, sizeof *context);
    *context = (StreamContext){.options = array_empty()};
    context->resource = resource_new(vm, &context_kind, context);
    return context;
}

StreamContext *context_default(Vm *vm)
{
    DefaultContext *state = default_context(vm);
    if (!state->context)
        state->context = context_new(vm);
    return state->context;
}

const Value *context_option(const StreamContext *context, const char *wrapper, const char *name)
{
    const Value *options = context ? array_find_text(context->options, wrapper) : NULL;
    return options ? array_find_text(options->array, name) : NULL;
}

bool context_flag(Vm *vm, const StreamContext *context, const char *wrapper, const char *name, bool fallback)
{
    const Value *option = context_option(context, wrapper, name);
    return option ? value_to_bool(vm, option) : fallback;
}

int64_t context_int(Vm *vm, const StreamContext *context, const char *wrapper, const char *name, int64_t fallback)
{
    const Value *option = context_option(context, wrapper, name);
    return option && !value_is_null(option) ? value_to_int(vm, option) : fallback;
}

String *context_string(const StreamContext *context, const char *wrapper, const char *name)
{
    const Value *option = context_option(context, wrapper, name);
    return option && value_is_string(option) ? option->string : NULL;
}

void context_set_option(Vm *vm, StreamContext *context, const String *wrapper, const String *name, Value value)
{
    Value *options = array_find_or_add(vm, &context->options, array_key_string(wrapper));
    if (value_is_null(options))
        value_store(options, value_array(array_empty()));
    array_set(vm, value_separate_array(vm, options), array_key_string(name), value);
}

void stream_set_context(Vm *vm, Stream *stream, StreamContext *context)
{
    StreamContext *old = stream->context;
    if (context)
        context->resource->header.count++;
    stream->context = context;
    if (old)
        counted_release(vm, &old->resource->header);
}

void context_notify(Vm *vm, const StreamContext *context, Notice notice)
{
    enum {
        SEVERITY_ERROR = 2
    };
    if (!context || value_is_undefined(&context->notification))
        return;
    Value callback = value_retain(&context->notification);
    Value arguments[] = {value_int(notice.code),
                         value_int(notice.status ? SEVERITY_ERROR : 0),
                         notice.message ? value_text(vm, notice.message) : value_null(),
                         value_int(notice.status),
                         value_int(notice.transferred),
                         value_int(notice.total)};
    call_value(vm, &callback, COUNT_OF(arguments), arguments, NULL);
    value_release(vm, &arguments[2]);
    value_release(vm, &callback);
}

StreamContext *argument_context(Vm *vm, uint32_t number)
{
    const Value *argument = &vm->stack.frame->registers[number - 1];
    if (argument->type <= TYPE_NULL)
        return context_default(vm);
    if (!value_is_resource(argument))
        throw_argument_type(vm, number, "must be of type resource or null, %s given", value_describe(argument));
    else if (argument->resource->kind != &context_kind)
        throw_type_error(vm, "%s(): supplied resource is not a valid Stream-Context resource",
                         function_full_name(vm, vm->stack.frame->function));
    return vm->exception ? NULL : argument->resource->data;
}
