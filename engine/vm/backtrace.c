/* backtrace.c: recording the calls that are under way. */
#include "vm/backtrace.h"
#include "value/frame_location.h"
#include "value/property.h"
#include "vm/call.h"
#include "vm/dispatch.h"

typedef struct BacktraceCall {
    Function function; /* a copy, since a closure's may be freed first */
    const char *word;  /* in place of a function: "include", "eval" and the like */
    const Unit *unit;  /* that made the call, or NULL for a built-in */
    uint32_t line;
    bool has_this;
    Array *arguments; /* owned, or NULL */
    Object *this;     /* owned, or NULL */
} BacktraceCall;

Location frame_location(Vm *vm, const Frame *frame)
{
    return (Location){unit_path(vm, frame->function->code->unit), frame_line(frame)};
}

static bool is_script_code(const Frame *frame)
{
    return frame && !(frame->function->flags & FUNCTION_BUILTIN);
}

static BacktraceCall *add_call(Vm *vm, Backtrace *trace, const Frame *caller)
{
    if (UNLIKELY(trace->count == trace->capacity)) {
        uint32_t capacity = trace->capacity ? trace->capacity * 2 : 4;
        trace->calls = trace->calls ? heap_resize(&vm->heap, trace->calls, trace->capacity * sizeof(BacktraceCall),
                                                  capacity * sizeof(BacktraceCall))
                                    : vm_allocate(vm, capacity * sizeof(BacktraceCall));
        trace->capacity = capacity;
    }
    BacktraceCall *call = &trace->calls[trace->count++];
    bool has_place = is_script_code(caller);
    call->word = NULL;
    call->unit = has_place ? caller->function->code->unit : NULL;
    call->line = has_place ? frame_line(caller) : 0;
    call->arguments = NULL;
    call->this = NULL;
    return call;
}

static bool has_sensitive_parameter(const Function *function)
{
    uint32_t count = function->parameter_count + !!(function->flags & FUNCTION_VARIADIC);

    for (uint32_t i = 0; i < count; i++)
        if (function->code->parameters[i].flags & PARAMETER_SENSITIVE)
            return true;
    return false;
}

static COLD void hide_sensitive_arguments(Vm *vm, const Function *function, Array **arguments)
{
    ARRAY_FOREACH (array_separate(vm, arguments), entry) {
        const Parameter *parameter =
            function_parameter(function, entry.key.string ? function->parameter_count : (uint32_t)entry.key.index);
        if (!parameter || !(parameter->flags & PARAMETER_SENSITIVE))
            continue;
        Object *wrapper = object_new(vm, CLASS(SensitiveParameterValue));
        value_store(&wrapper->slots[0], value_copy(entry.value));
        value_replace(vm, entry.value, value_object(wrapper));
    }
}

/* Whether it is the call of a built-in for which PHP has an instruction, and so shows no call. */
static bool is_hidden(const Frame *frame)
{
    if (!frame || is_script_code(frame) || !is_script_code(frame->caller) || !frame->caller->pc)
        return false;
    InstructionNote note = frame_note(frame->caller);
    return note.opcode == OP_INTRINSIC && intrinsic_hides_call(note.mode);
}

static void add_function_call(Vm *vm, Backtrace *trace, const Frame *frame, uint32_t options)
{
    BacktraceCall *call = add_call(vm, trace, is_hidden(frame->caller) ? frame->caller->caller : frame->caller);

    call->function = *frame->function;
    call->function.flags &= ~FUNCTION_IN_CLOSURE;
    call->has_this = frame->flags & FRAME_HAS_THIS;
    if (call->has_this && (options & BACKTRACE_PROVIDE_OBJECT))
        call->this = object_retain(frame->this);
    if (options & BACKTRACE_IGNORE_ARGUMENTS)
        return;
    if (!frame->argument_count && !(frame->flags & FRAME_HAS_EXTRA)) {
        call->arguments = array_empty();
        return;
    }
    call->arguments = frame_arguments(vm, frame, true);
    if (UNLIKELY(has_sensitive_parameter(frame->function)))
        hide_sensitive_arguments(vm, frame->function, &call->arguments);
}

/* As in PHP, the argument that is shown is the file of the call before, so the innermost entry has none. */
static void add_inclusion(Vm *vm, Backtrace *trace, const Frame *includer, const char *word)
{
    const Unit *included = trace->count ? trace->calls[trace->count - 1].unit : NULL;
    BacktraceCall *call = add_call(vm, trace, includer);

    call->word = word;
    if (included && strcmp(word, "eval") != 0) {
        call->arguments = array_new(vm, 1);
        array_push(vm, call->arguments, value_string(string_retain(unit_path(vm, included))));
    }
}

/* A class's constant expression has no frame in PHP, but an error in one says where it was needed. */
static void add_constant_expression(Vm *vm, Backtrace *trace, const Frame *initializer)
{
    const Frame *user = initializer->caller;

    while (user && (user->function->flags & (FUNCTION_BUILTIN | FUNCTION_INITIALIZER)))
        user = user->caller;
    if (user && initializer->function->scope &&
        (user->function->code->unit != initializer->function->code->unit ||
         frame_line(user) != frame_line(initializer))) {
        BacktraceCall *call = add_call(vm, trace, user);
        call->word = "[constant expression]";
    }
}

void backtrace_capture(Vm *vm, Backtrace *trace, const Frame *frame, uint32_t options, int64_t limit)
{
    uint64_t room = limit ? (uint64_t)(limit < 0 ? 0 : limit) : UINT64_MAX;

    if (frame && frame_only_names_constant(frame))
        frame = frame->caller;
    if (frame && UNLIKELY(frame->function->flags & FUNCTION_INITIALIZER))
        add_constant_expression(vm, trace, frame);
    for (; frame && trace->count < room; frame = frame->caller) {
        uint32_t flags = frame->function->flags;
        bool is_function = !(flags & (FUNCTION_SCRIPT | FUNCTION_INITIALIZER)) && frame->function->name;
        if (LIKELY(is_function) && !is_hidden(frame))
            add_function_call(vm, trace, frame, options);
        /* An autoloader or an error handler can run while a file is being loaded. */
        if (UNLIKELY((flags & FUNCTION_SCRIPT) || (frame->flags & FRAME_FROM_NATIVE)) &&
            is_script_code(frame->caller) && trace->count < room) {
            const char *word = frame_include_word(frame->caller);
            if (word)
                add_inclusion(vm, trace, frame->caller, word);
        }
    }
}

static void add_field(Vm *vm, Array **fields, const String *name, Value value)
{
    array_add_new(vm, fields, array_key_name(name), value);
}

static Array *call_to_array(Vm *vm, const BacktraceCall *call)
{
    Array *fields = array_new_hash(vm, 7);

    if (call->unit) {
        add_field(vm, &fields, LITERAL("file"), value_string(string_retain(unit_path(vm, call->unit))));
        add_field(vm, &fields, LITERAL("line"), value_int(call->line));
    }
    if (call->word) {
        if (call->arguments)
            add_field(vm, &fields, LITERAL("args"), value_array(array_retain(call->arguments)));
        add_field(vm, &fields, LITERAL("function"), value_text(vm, call->word));
        return fields;
    }
    add_field(vm, &fields, LITERAL("function"), value_string(string_retain(function_name(vm, &call->function))));
    if (call->function.scope) {
        add_field(vm, &fields, LITERAL("class"), value_string(string_retain(call->function.scope->name.text)));
        if (call->this)
            add_field(vm, &fields, LITERAL("object"), value_object(object_retain(call->this)));
        add_field(vm, &fields, LITERAL("type"), value_string(call->has_this ? LITERAL("->") : LITERAL("::")));
    }
    if (call->arguments)
        add_field(vm, &fields, LITERAL("args"), value_array(array_retain(call->arguments)));
    return fields;
}

Array *backtrace_to_array(Vm *vm, const Backtrace *trace)
{
    Array *calls = array_new(vm, trace->count);

    for (uint32_t i = 0; i < trace->count; i++)
        array_push(vm, calls, value_array(call_to_array(vm, &trace->calls[i])));
    return calls;
}

void backtrace_free(Vm *vm, Backtrace *trace)
{
    Backtrace old = *trace;

    *trace = (Backtrace){0};
    for (uint32_t i = 0; i < old.count; i++) {
        if (old.calls[i].this)
            object_release(vm, old.calls[i].this);
        if (old.calls[i].arguments)
            array_release(vm, old.calls[i].arguments);
    }
    vm_free(vm, old.calls, old.capacity * sizeof(BacktraceCall));
}

void backtrace_trace(const Backtrace *trace, Tracer *tracer)
{
    for (uint32_t i = 0; i < trace->count; i++) {
        tracer_visit_object(tracer, trace->calls[i].this);
        tracer_visit_array(tracer, trace->calls[i].arguments);
    }
}

Array *backtrace_new(Vm *vm, const Frame *frame, uint32_t options, int64_t limit)
{
    Backtrace trace = {0};

    backtrace_capture(vm, &trace, frame, options, limit);
    Array *calls = backtrace_to_array(vm, &trace);
    backtrace_free(vm, &trace);
    return calls;
}
