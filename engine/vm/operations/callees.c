/* callees.c: finding what a call is for, and starting its frame in the caller's registers. */
#include "cache/trail.h"
#include "value/property.h"
#include "vm/frame.h"
#include "vm/inline_cache.h"
#include "vm/method_lookup.h"
#include "vm/step.h"

static bool start_frame(Step *step, const Callable *callee, uint32_t flags)
{
    frame_set_callee((Frame *)STEP_REGISTER(a), callee, flags);
    return true;
}

OPERATION(PREPARE_FUNCTION)
{
    Callable callee = {name_find(vm, STEP_NAME(b)), NULL, NULL, NULL};

    return callee.function ? start_frame(step, &callee, 0)
                           : throw_error(vm, "Call to undefined function %s()", STEP_NAME(b)->text->bytes);
}

/* Whether the name leads to the same the next time: to a method of the class's own table, or to its magic method. A
 * call through a class reaches __call() only by its `$this`, which can differ. */
static bool is_lasting(MemberUse use, const Class *class, const String *name, const Callable *method)
{
    if (class->flags & CLASS_TRAIT)
        return false;
    if (method->magic_name)
        return use == USE_STATIC_CALL ? !method->this : class->special[SPECIAL_CALL] != NULL;
    return !(method->function->flags & (FUNCTION_TRAMPOLINE | FUNCTION_IN_CLOSURE)) &&
           class_find_method(class, name->bytes, name->length);
}

static void learn_method(Vm *vm, const Step *step, MemberUse use, const Class *class, const Callable *method)
{
    const Function *caller = step->frame->function;
    const String *name = step->c.string;

    if (step->pc->c >= 0 || !is_lasting(use, class, name, method))
        return;
    inline_cache_add(vm, step->frame, member_site(name, use), class, true)->pointer = method->function;
    if (use == USE_METHOD && caller->code->bytecode->notes[step->next - caller->entry].opcode == OP_CALL)
        inline_cache_add_bare_call(vm, step->frame, class, name, method->function);
}

OPERATION(PREPARE_METHOD)
{
    Callable method;

    if (!value_is_string(&step->c))
        return throw_error(vm, "Method name must be a string");
    if (!value_is_object(&step->b))
        return throw_error(vm, "Call to a member function %s() on %s", step->c.string->bytes, value_describe(&step->b));
    if (!method_resolve(vm, step->b.object, step->c.string, step_scope(step), &method))
        return false;
    /* A built-in class may have passed the call on to another object. */
    const Class *class = step->b.object->class;
    if (method.this ? method.this == step->b.object : method.called_class == class)
        learn_method(vm, step, method.this && !method.magic_name ? USE_METHOD : USE_OTHER_METHOD, class, &method);
    return start_frame(step, &method, 0);
}

OPERATION(PREPARE_STATIC)
{
    Callable method;

    if (!value_is_string(&step->c))
        return throw_error(vm, "Method name must be a string");
    if (!static_method_resolve(vm, step->class, step->c.string, step->frame, &method))
        return false;
    learn_method(vm, step, USE_STATIC_CALL, step->class, &method);
    if ((step->pc->b == RELATION_SELF || step->pc->b == RELATION_PARENT) && frame_called_class(step->frame) &&
        !method.this)
        callable_forward(vm, &method, frame_called_class(step->frame));
    return start_frame(step, &method, 0);
}

static bool prepare_called_value(Vm *vm, Step *step)
{
    const Value *value = &step->b;
    Callable callee;

    if (!callable_resolve_for_call(vm, value, &callee))
        return false;
    if (value_is_method_pair(value))
        inline_cache_add_pair(vm, step->frame, &value->array->values[0], value->array->values[1].string, &callee);
    else if (value_is_string(value))
        inline_cache_add_whole_callback(vm, step->frame, value->string, callee.function);
    return start_frame(step, &callee, FRAME_DYNAMIC_CALL);
}

OPERATION(PREPARE_VALUE)
{
    Forwarder forwarder = (Forwarder)step_mode(step);
    const char *reason;
    Callable callee;

    if (forwarder == FORWARDER_NONE)
        return prepare_called_value(vm, step);
    if (callable_resolve(vm, &step->b, step->frame, &callee, &reason))
        return !vm->exception && start_frame(step, &callee, FRAME_DYNAMIC_CALL);
    return !vm->exception &&
           throw_type_error(vm, "call_user_func%s(): Argument #1 ($callback) must be a valid callback, %s",
                            forwarder == FORWARDER_FUNC ? "" : "_array", reason);
}

/* A parent's property without the hook is reached by a built-in that stands in for it. It runs as a hook of that
 * property itself, so the name means the slot. */
static bool get_parent_slot(Vm *vm, Object *self, UNUSED Value *args, Value *result)
{
    const Function *hook = vm->stack.frame->function;

    return property_read(vm, self, hook->hooked_property, hook->scope, INTENT_READ, result);
}

static bool set_parent_slot(Vm *vm, Object *self, Value *args, Value *result)
{
    const Function *hook = vm->stack.frame->function;

    *result = value_retain(&args[0]);
    return property_write(vm, self, hook->hooked_property, hook->scope, result);
}

typedef struct StandInSignature {
    Parameter value;
    Code code;
} StandInSignature;

REQUEST_STATE(StandInSignature, stand_in_signature)

static const Function *stand_in_for_hook(Vm *vm, const Property *property, const Function *caller, bool sets)
{
    StandInSignature *signature = stand_in_signature(vm);
    Function *function = (Function *)function_in_scope(vm, caller, property->owner);

    signature->value = (Parameter){.type = {.mask = MAY_BE_ANY}, .name = LITERAL("value")};
    signature->code = (Code){.parameters = &signature->value, .return_type = {.mask = MAY_BE_ANY}};
    *function = (Function){
        .native = sets ? set_parent_slot : get_parent_slot,
        .flags = FUNCTION_BUILTIN | MODIFIER_PUBLIC,
        .frame_size = FRAME_HEADER_SIZE + REGISTER_SIZE,
        .parameter_count = sets,
        .required_count = sets,
        .scope = property->owner,
        .code = &signature->code,
        .name = caller->name,
        .hooked_property = property->name,
    };
    return function;
}

OPERATION(PREPARE_PARENT_HOOK)
{
    const Class *parent = step_scope(step)->parent;
    const Property *property = parent ? table_find(parent->properties, step->b.string) : NULL;
    bool sets = step_mode(step);

    if (!parent)
        return throw_error(vm, "Cannot use \"parent\" when current class scope has no parent");
    if (!property)
        return throw_error(vm, "Undefined property %s::$%s", class_name(parent), step->b.string->bytes);
    if (property->flags & MODIFIER_PRIVATE)
        return throw_error(vm, "Cannot access private property %s::$%s", class_name(parent), step->b.string->bytes);

    const Function *hook = sets ? property->set_hook : property->get_hook;
    Callable callee = {hook ? hook : stand_in_for_hook(vm, property, step->frame->function, sets), step->frame->this,
                       NULL, NULL};
    return start_frame(step, &callee, 0);
}

static bool ignore_arguments(UNUSED Vm *vm, UNUSED Object *self, UNUSED Value *args, UNUSED Value *result)
{
    return true;
}

/* What the arguments of `new` go to in a class that has no constructor. */
static const Function no_constructor = {
    .native = ignore_arguments,
    .flags = FUNCTION_BUILTIN | FUNCTION_VARIADIC,
    .frame_size = FRAME_HEADER_SIZE,
    .code = &(const Code){.parameters = &(const Parameter){.type = {.mask = MAY_BE_ANY}, .flags = PARAMETER_VARIADIC}},
};

OPERATION(NEW)
{
    const Class *class = step->class;
    Object *object = object_new(vm, class);
    const Function *constructor;

    if (!object)
        return false;
    if (!constructor_resolve(vm, class, step_scope(step), &constructor)) {
        object->flags |= OBJECT_DESTRUCTED;
        object_release(vm, object);
        return false;
    }
    if (trail_is_recording(vm))
        trail_note(vm, class->defaults, class->slot_count * sizeof(Value));
    /* Each request evaluates the class anew, which only this handler may do. */
    inline_cache_add(vm, step->frame, member_site(NULL, USE_CONSTRUCTOR), class,
                     !(class->flags & CLASS_NEEDS_EVALUATION))
        ->pointer = constructor;
    *STEP_REGISTER(a) = value_object(object);

    Frame *frame = (Frame *)(STEP_REGISTER(a) + 1);
    frame->function = constructor ? constructor : &no_constructor;
    frame->this = object;
    frame->flags = constructor ? FRAME_HAS_THIS | FRAME_CONSTRUCTS : 0;
    if (!constructor && step->pc->c != ABSENT_OPERAND)
        step->next = instruction_relative(step->pc, step->pc->c);
    return true;
}

OPERATION(CALLABLE)
{
    Frame *frame = (Frame *)STEP_REGISTER(a);
    Callable callee = frame_callee(frame);

    if (callee.magic_name && step_mode(step) & CALL_IN_CONSTANT) {
        frame_release_callee(vm, frame);
        return throw_error(
            vm, "Creating a callable for the magic __callStatic() method is not supported in constant expressions");
    }
    Object *closure = closure_from_callable(vm, &callee);

    frame_release_callee(vm, frame);
    *STEP_REGISTER(a) = value_object(closure);
    return true;
}
