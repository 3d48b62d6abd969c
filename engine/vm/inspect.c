/* inspect.c: what others want to know about frames and functions. */
#include "compile/closure_path.h"
#include "syntax/ast.h"
#include "vm/backtrace.h"
#include "vm/closure.h"
#include "vm/frame.h"
#include "vm/iteration.h"
#include "vm/variables.h"

const Class *frame_called_class(const Frame *frame)
{
    if (frame->flags & FRAME_HAS_THIS)
        return frame->this->class;
    return frame->flags & FRAME_HAS_CLASS ? frame->called_class : NULL;
}

Frame *vm_script_frame(const Vm *vm)
{
    Frame *frame = vm->stack.frame;

    while (frame && frame->function->flags & FUNCTION_BUILTIN)
        frame = frame->caller;
    return frame;
}

const Class *vm_scope(const Vm *vm)
{
    const Frame *frame = vm->stack.frame;

    while (frame && frame->function->flags & FUNCTION_BUILTIN && !frame->function->scope)
        frame = frame->caller;
    return frame ? frame->function->scope : NULL;
}

bool vm_is_strict(const Vm *vm)
{
    return vm->stack.frame && vm->stack.frame->function->flags & FUNCTION_STRICT_TYPES;
}

uint32_t frame_line(const Frame *frame)
{
    return frame->pc ? frame_note(frame).line : frame->function->code->start_line;
}

bool frame_only_names_constant(const Frame *frame)
{
    return frame->function->flags & FUNCTION_INITIALIZER && frame->pc == frame->function->entry &&
           frame_note(frame).opcode == OP_CONSTANT && frame->function->code->bytecode->notes[1].opcode == OP_RETURN;
}

Location vm_location(Vm *vm)
{
    const Frame *frame = vm->stack.frame;

    /* The constant expressions of built-ins have a unit, but no file. */
    while (frame && (frame->function->flags & FUNCTION_BUILTIN || !frame->function->code->unit->state_symbol ||
                     frame_only_names_constant(frame)))
        frame = frame->caller;
    return frame ? (Location){unit_path(vm, frame->function->code->unit), frame_line(frame)} : (Location){NULL, 0};
}

const char *frame_include_word(const Frame *frame)
{
    static const char *const words[] = {
        [INCLUDE_PLAIN] = "include",   [INCLUDE_ONCE] = "include_once",
        [INCLUDE_REQUIRE] = "require", [INCLUDE_REQUIRE_ONCE] = "require_once",
        [INCLUDE_EVAL] = "eval",
    };

    if (frame->function->flags & FUNCTION_BUILTIN || !frame->pc || frame_note(frame).opcode != OP_INCLUDE)
        return NULL;
    return words[frame_note(frame).mode];
}

String *function_name(Vm *vm, const Function *function)
{
    bool has_gap = function->flags & FUNCTION_ANONYMOUS && strstr(function->name->bytes, CLOSURE_PATH_GAP);

    return has_gap ? closure_path_insert(vm, function->name, unit_path(vm, function->code->unit)) : function->name;
}

const char *function_full_name(Vm *vm, const Function *function)
{
    if (!function->scope)
        return function_name(vm, function)->bytes;

    Buffer text = buffer_new(vm);
    buffer_append_format(&text, "%s::%s", class_name(function->scope), function_name(vm, function)->bytes);
    const String *name = string_intern(vm, text.bytes, text.length);
    buffer_free(&text);
    return name->bytes;
}

ALWAYS_INLINE void push_arguments(Array *list, const Value *argument, uint32_t count)
{
    Value *element = list->values + list->used;

    list->count = list->used += count;
    for (const Value *end = argument + count; argument < end; argument++)
        value_store(element++, value_is_undefined(argument) ? value_null() : value_copy(argument));
}

Array *frame_arguments(Vm *vm, const Frame *frame, bool with_named)
{
    const Function *function = frame->function;
    bool has_all = function->flags & FUNCTION_BUILTIN || frame->argument_count < function->parameter_count;
    Array *arguments = array_new(vm, frame->argument_count);

    push_arguments(arguments, frame->registers, has_all ? frame->argument_count : function->parameter_count);
    if (!(frame->flags & FRAME_HAS_EXTRA))
        return arguments;
    if (array_is_vector(frame->extra) && frame->extra->count <= arguments->capacity - arguments->used) {
        push_arguments(arguments, frame->extra->values, frame->extra->count);
        return arguments;
    }
    ARRAY_FOREACH (frame->extra, entry) {
        if (!entry.key.string)
            array_push(vm, arguments, value_copy(entry.value));
        else if (with_named)
            array_set(vm, &arguments, entry.key, value_copy(entry.value));
    }
    return arguments;
}

static void trace_callee(const Frame *frame, Tracer *tracer)
{
    if (frame->flags & FRAME_OWNS_THIS)
        tracer_visit_object(tracer, frame->this);
    if (frame->flags & FRAME_OWNS_CLOSURE)
        tracer_visit_object(tracer, NATIVE_OBJECT(closure_of_function(frame->function)));
    if (frame->flags & FRAME_HAS_EXTRA)
        tracer_visit_array(tracer, frame->extra);
}

static void trace_temporaries(const Frame *frame, Tracer *tracer)
{
    const Live *lives = frame->function->code->bytecode->lives;

    for (uint32_t at = frame_note(frame).live; at; at = lives[at].outer) {
        const Value *first = frame_register(frame, (int32_t)lives[at].offset);
        if (lives[at].kind == LIVE_VALUE || lives[at].kind == LIVE_RESUME)
            tracer_visit(tracer, first);
        if (lives[at].kind == LIVE_RESUME)
            tracer_visit(tracer, first + 1);
        if (lives[at].kind == LIVE_CALL)
            trace_callee((const Frame *)first, tracer);
        if (lives[at].kind == LIVE_ITERATOR) {
            iterator_trace((const Iterator *)first, tracer);
            tracer_visit(tracer, iterator_key_register((Iterator *)first));
        }
    }
}

void frame_trace(UNUSED Vm *vm, const Frame *frame, Tracer *tracer)
{
    trace_callee(frame, tracer);
    /* A script's registers are on loan from a table of variables, which outlives it. */
    for (uint32_t i = 0; !(frame->function->flags & FUNCTION_SCRIPT) && i < frame_owned_count(frame); i++)
        tracer_visit(tracer, &frame->registers[i]);
    if (!(frame->function->flags & FUNCTION_BUILTIN) && frame->pc)
        trace_temporaries(frame, tracer);
}
