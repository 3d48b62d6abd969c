/* push.c: making a frame from a Callable and a list of arguments, some of which may be named. */
#include "vm/closure.h"
#include "vm/frame.h"
#include "vm/variables.h"

static struct {
    Counted header;
    uint32_t hash, flags;
    size_t length;
    char bytes[sizeof "arguments"];
} parameter_name = {{2, STRING_BITS | COUNTED_IMMUTABLE}, 0, 0, sizeof "arguments" - 1, "arguments"};

const Function trampoline_function = {
    .flags = FUNCTION_TRAMPOLINE | FUNCTION_VARIADIC | MODIFIER_PUBLIC,
    .code =
        &(const Code){
            .parameters = &(const Parameter){.type = {.mask = MAY_BE_ANY | TYPE_IS_DECLARED},
                                             .name = (String *)&parameter_name,
                                             .flags = PARAMETER_VARIADIC},
            .return_type = {.mask = MAY_BE_ANY},
        },
};

void frame_set_callee(Frame *frame, const Callable *callee, uint32_t flags)
{
    frame_set_plain_callee(frame, callee, flags);
    if (callee->magic_name) {
        frame->magic_name = string_retain(callee->magic_name);
        frame->flags |= FRAME_HAS_MAGIC_NAME;
    }
}

Callable frame_callee(const Frame *frame)
{
    return (Callable){frame->function, frame_this(frame), frame_called_class(frame),
                      frame->flags & FRAME_HAS_MAGIC_NAME ? frame->magic_name : NULL};
}

bool function_find_parameter(Vm *vm, const Function *function, const String *name, uint32_t *position)
{
    vm_check_time(vm);
    for (*position = 0; *position < function->parameter_count; ++*position)
        if (string_equals_by_words(function->code->parameters[*position].name, name))
            return true;
    return function->flags & FUNCTION_VARIADIC;
}

/* Returns the owned value that the parameter at `position` gets. */
static Value pass(Vm *vm, const Function *function, uint32_t position, const Value *argument)
{
    const Parameter *parameter = function->reference_mask ? function_parameter(function, position) : NULL;

    if (value_is_undefined(argument))
        return value_null();
    if (!parameter || !(parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE)))
        return value_copy(argument);

    Value copy = value_retain(argument);
    if (value_is_reference(&copy) || parameter->flags & PARAMETER_PREFERS_REFERENCE)
        return copy;
    bool is_named = !(parameter->flags & PARAMETER_VARIADIC);
    if (!vm->exception)
        raise_warning(vm, "%s(): Argument #%u%s%s%s must be passed by reference, value given",
                      function_full_name(vm, function), position + 1, is_named ? " ($" : "",
                      is_named ? parameter->name->bytes : "", is_named ? ")" : "");
    return value_reference(reference_new(vm, copy));
}

static void add_positional(Vm *vm, Frame *frame, const Value *argument)
{
    value_store(&frame->registers[frame->argument_count], pass(vm, frame->function, frame->argument_count, argument));
    frame->argument_count++;
}

static bool add_named(Vm *vm, Frame *frame, String *name, const Value *argument)
{
    uint32_t position;

    if (!function_find_parameter(vm, frame->function, name, &position))
        return throw_error(vm, "Unknown named parameter $%s", name->bytes);
    if (position == frame->function->parameter_count) {
        if (!(frame->flags & FRAME_HAS_EXTRA))
            frame->extra = array_empty();
        frame->flags |= FRAME_HAS_EXTRA;
        array_set(vm, &frame->extra, array_key_name(name), pass(vm, frame->function, position, argument));
        return true;
    }
    while (frame->argument_count <= position)
        frame->registers[frame->argument_count++] = value_undefined();
    if (!value_is_undefined(&frame->registers[position]))
        return throw_error(vm, "Named parameter $%s overwrites previous argument", name->bytes);
    frame->registers[position] = pass(vm, frame->function, position, argument);
    return true;
}

static void add_elements(Vm *vm, Frame *frame, const Array *more)
{
    bool has_named = false;

    ARRAY_FOREACH (more, entry) {
        if (entry.key.string)
            has_named = add_named(vm, frame, entry.key.string, entry.value);
        else if (has_named)
            throw_error(vm, "Cannot use positional argument after named argument");
        else
            add_positional(vm, frame, entry.value);
        if (vm->exception)
            return;
    }
}

static Frame *push_magic_call(Vm *vm, const Callable *callee, uint32_t flags, uint32_t count, const Value *arguments,
                              const Array *more)
{
    const Class *class = callee->this ? callee->this->class : callee->called_class;
    const Class *scope = callee->function->scope;
    SpecialMethod kind = callee->this ? SPECIAL_CALL : SPECIAL_CALL_STATIC;
    Callable magic = {scope && scope->special[kind] ? scope->special[kind] : class->special[kind], callee->this, class,
                      NULL};
    String *name = callee->magic_name ? callee->magic_name : callee->function->name;

    if (magic.function->flags & MODIFIER_ABSTRACT) {
        throw_error(vm, "Cannot call abstract method %s::%s()", class_name(magic.function->scope), name->bytes);
        return NULL;
    }
    Array *list = array_new(vm, count + (more ? more->count : 0));

    for (uint32_t i = 0; i < count; i++)
        array_push(vm, list, value_copy(&arguments[i]));
    ARRAY_FOREACH (more ? more : array_empty(), entry) {
        /* call_user_func_array() passes its array's references on. */
        Value argument = flags & FRAME_DYNAMIC_CALL ? value_copy_element(entry.value) : value_copy(entry.value);
        if (entry.key.string)
            array_set(vm, &list, entry.key, argument);
        else
            array_push(vm, list, argument);
    }
    Value pair[] = {value_string(name), value_array(list)};
    Frame *frame = frame_push(vm, &magic, flags, COUNT_OF(pair), pair, NULL);
    array_release(vm, list);
    return frame;
}

Frame *frame_push(Vm *vm, const Callable *callee, uint32_t flags, uint32_t count, const Value *arguments,
                  const Array *more)
{
    const Function *function = callee->function;

    if (UNLIKELY(function->flags & FUNCTION_TRAMPOLINE))
        return push_magic_call(vm, callee, flags, count, arguments, more);

    size_t size = FRAME_HEADER_SIZE + function->frame_size + ((size_t)count + (more ? more->count : 0)) * sizeof(Value);
    Frame *frame = stack_push(vm, size);
    frame_set_callee(frame, callee, frame->flags | flags);
    frame->argument_count = 0;

    StackFloor floor = stack_raise_floor(vm, (char *)frame + size);
    for (uint32_t i = 0; i < count; i++)
        add_positional(vm, frame, &arguments[i]);
    if (more) {
        Array *pinned = array_retain(more);
        add_elements(vm, frame, pinned);
        array_release(vm, pinned);
    }
    vm->stack.floor = floor;
    if (LIKELY(!vm->exception))
        return frame;
    frame_abandon(vm, frame);
    return NULL;
}

typedef struct ScopedFunctions {
    Array *by_origin; /* a table by the addresses of the function and the scope */
} ScopedFunctions;

REQUEST_STATE(ScopedFunctions, scoped_functions)

const Function *function_in_scope(Vm *vm, const Function *function, const Class *scope)
{
    const void *origin[] = {function, scope};
    ScopedFunctions *state = scoped_functions(vm);

    if (!scope)
        return function;
    if (!state->by_origin)
        state->by_origin = array_empty();
    const Value *found = array_find_bytes(state->by_origin, (const char *)origin, sizeof origin);
    if (found)
        return found->pointer;

    Function *copy = vm_allocate(vm, sizeof *copy);
    *copy = *function;
    copy->scope = scope;
    table_set(vm, &state->by_origin, string_intern(vm, (const char *)origin, sizeof origin), copy);
    return copy;
}

Frame *frame_push_script(Vm *vm, const Unit *unit, Variables *variables, const Frame *includer)
{
    Callable callee = {unit->main, NULL, NULL, NULL};

    if (includer) {
        callee = frame_callee(includer);
        callee.function = function_in_scope(vm, unit->main, includer->function->scope);
    }
    Frame *frame = stack_push(vm, callee.function->frame_size);
    frame_set_callee(frame, &callee, frame->flags);
    frame->argument_count = 0;
    frame->caller = vm->stack.frame;
    frame->pc = NULL;
    variables_attach(vm, variables, frame);
    return vm->stack.frame = frame;
}
