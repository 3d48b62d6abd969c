/* closure.c: the class Closure. */
#include "vm/closure.h"
#include "lib/builtin.h"
#include "value/type_text.h"
#include "vm/link.h"

#define SOON_AN_ERROR ", this will be an error in PHP 9"

static uint32_t variable_count(const Closure *closure)
{
    return closure->variables ? closure->function.code->static_count : 0;
}

/* Whether it was made from a function or method that has a name. */
static bool is_named(const Closure *closure)
{
    return !(closure->function.flags & FUNCTION_ANONYMOUS);
}

static void free_closure(Vm *vm, Object *object)
{
    Closure *closure = NATIVE(Closure, object);
    uint32_t count = variable_count(closure);

    for (uint32_t i = 0; i < count; i++)
        value_release(vm, &closure->variables[i]);
    if (count)
        vm_free(vm, closure->variables, count * sizeof(Value));
    if (closure->this)
        object_release(vm, closure->this);
}

static void trace_closure(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    const Closure *closure = NATIVE(Closure, object);

    for (uint32_t i = 0; i < variable_count(closure); i++)
        tracer_visit(tracer, &closure->variables[i]);
    tracer_visit_object(tracer, closure->this);
}

/* The copy gets its own static variables, and shares only what something else shares too. */
static void copy_variables(Vm *vm, Closure *copy, const Closure *original)
{
    for (uint32_t i = 0; i < variable_count(original); i++) {
        value_store(&copy->variables[i], value_copy_element(&original->variables[i]));
        if (value_is_reference(&original->variables[i]))
            value_make_reference(vm, &copy->variables[i]);
    }
}

static bool clone_closure(Vm *vm, Object *copy_object, Object *original_object)
{
    const Closure *original = NATIVE(Closure, original_object);
    Closure *copy = NATIVE(Closure, copy_object);
    Value *variables =
        original->variables ? heap_allocate_zeroed(&vm->heap, variable_count(original) * sizeof(Value)) : NULL;

    *copy = *original;
    copy->variables = variables;
    if (copy->this)
        object_retain(copy->this);
    copy_variables(vm, copy, original);
    return true;
}

static int compare_closures(Vm *vm, const Value *left, const Value *right)
{
    if (!value_is_a(left, CLASS(Closure)) || !value_is_a(right, CLASS(Closure)))
        return object_compare_standard(vm, left, right);
    const Closure *first = NATIVE(Closure, left->object), *second = NATIVE(Closure, right->object);
    bool are_equal = is_named(first) && is_named(second) && first->this == second->this &&
                     first->called_class == second->called_class && first->function.scope == second->function.scope &&
                     string_equals(first->function.name, second->function.name);
    return first == second || are_equal ? 0 : 1;
}

static void describe_origin(Vm *vm, Array **fields, const Closure *closure)
{
    const Function *function = &closure->function;

    if (is_named(closure)) {
        array_set_text(vm, fields, "function", value_text(vm, function_full_name(vm, function)));
        return;
    }
    array_set_text(vm, fields, "name", value_string(string_retain(function_name(vm, function))));
    array_set_text(vm, fields, "file", value_string(string_retain(unit_path(vm, function->code->unit))));
    array_set_text(vm, fields, "line", value_int(function->code->start_line));
}

static Array *list_variables(Vm *vm, const Function *function)
{
    const Code *code = function->code;
    const Value *values = code->static_count ? function_statics(vm, function) : NULL;
    Array *variables = array_new_hash(vm, code->static_count);

    for (uint32_t i = 0; values && i < code->static_count; i++) {
        const Value *value =
            value_is_undefined(&values[i]) && i >= code->capture_count ? &code->statics[i].initial : &values[i];
        if (!value_is_undefined(value))
            array_set(vm, &variables, array_key_name(code->statics[i].name), value_copy_element(value));
    }
    return variables;
}

static Array *list_parameters(Vm *vm, const Function *function)
{
    uint32_t count = function->parameter_count + !!(function->flags & FUNCTION_VARIADIC);
    Array *parameters = array_new_hash(vm, count);

    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = &function->code->parameters[i];
        bool is_reference = parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE);
        array_set_text(vm, &parameters, interned_format(vm, "%s$%s", is_reference ? "&" : "", parameter->name->bytes),
                       value_string(i < function->required_count ? LITERAL("<required>") : LITERAL("<optional>")));
    }
    return parameters;
}

/* Takes `list`. */
static void add_unless_empty(Vm *vm, Array **fields, const char *name, Array *list)
{
    if (list->count)
        array_set_text(vm, fields, name, value_array(list));
    else
        array_release(vm, list);
}

static Array *closure_properties(Vm *vm, Object *object, Purpose purpose)
{
    const Closure *closure = NATIVE(Closure, object);

    if (purpose != PURPOSE_DEBUG)
        return array_empty();
    Array *fields = array_new_hash(vm, 6);
    describe_origin(vm, &fields, closure);
    add_unless_empty(vm, &fields, "static", list_variables(vm, &closure->function));
    if (closure->this)
        array_set_text(vm, &fields, "this", value_object(object_retain(closure->this)));
    add_unless_empty(vm, &fields, "parameter", list_parameters(vm, &closure->function));
    return fields;
}

/* __invoke() has the closure's own signature, so it is no method of the class. */
static bool find_invoke(UNUSED Vm *vm, Object *object, String *name, Callable *method)
{
    if (!string_is_ignoring_case(name, "__invoke"))
        return false;
    *method = closure_callable(object);
    return true;
}

static const ObjectHandlers handlers = {
    .free = free_closure,
    .trace = trace_closure,
    .clone = clone_closure,
    .construct_error = "Instantiation of class Closure is not allowed",
    .compare = compare_closures,
    .properties = closure_properties,
    .find_method = find_invoke,
};

BUILTIN_CLASS(Closure, "final class Closure {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Closure),
              .flags = CLASS_NOT_SERIALIZABLE | CLASS_FORBIDS_DYNAMIC);

METHOD(Closure, __construct, "private", "")
{
    return throw_error(vm, "%s", handlers.construct_error);
}

/* Returns why the closure cannot have this object and scope, or NULL. */
static const char *binding_obstacle(Vm *vm, const Closure *closure, const Object *this, const Class *scope)
{
    const Function *function = &closure->function;
    bool is_method = is_named(closure) && function->scope, is_static = function->flags & MODIFIER_STATIC;

    if (this && is_static)
        return "Cannot bind an instance to a static closure";
    if (this && is_method && !class_is_a(this->class, function->scope))
        return interned_format(vm, "Cannot bind method %s() to object of class %s", function_full_name(vm, function),
                               class_name(this->class));
    if (!this && is_method && !is_static)
        return "Cannot unbind $this of method";
    if (!this && !is_named(closure) && closure->this && (function->flags & FUNCTION_USES_THIS))
        return "Cannot unbind $this of closure using $this";
    if (scope && scope != function->scope && (scope->flags & CLASS_BUILTIN))
        return interned_format(vm, "Cannot bind closure to scope of internal class %s", class_name(scope));
    if (is_named(closure) && scope != function->scope)
        return is_method ? "Cannot rebind scope of closure created from method"
                         : "Cannot rebind scope of closure created from function";
    return NULL;
}

/* Returns an owned closure whose variables are not filled in, or NULL after a warning. */
static Object *rebind(Vm *vm, const Closure *closure, Object *this, const Class *scope)
{
    const char *obstacle = binding_obstacle(vm, closure, this, scope);

    if (obstacle) {
        raise_warning(vm, "%s" SOON_AN_ERROR, obstacle);
        return NULL;
    }
    if (is_named(closure) && !scope)
        return closure_new(vm, &closure->function, NULL, NULL, NULL);
    return closure_new(vm, &closure->function, this && !scope ? CLASS(Closure) : scope, this, scope);
}

static bool bind_closure(Vm *vm, Object *object, const Value *this, const Value *new_scope, Value *result)
{
    const Closure *closure = NATIVE(Closure, object);
    const Class *scope = value_is_object(new_scope) ? new_scope->object->class : NULL;

    if (value_is_string(new_scope)) {
        if (string_is(new_scope->string, "static"))
            scope = closure->function.scope;
        else if (!(scope = class_find(vm, new_scope->string, true)))
            return !vm->exception && raise_warning(vm, "Class \"%s\" not found", new_scope->string->bytes);
    }
    Object *bound = rebind(vm, closure, value_is_object(this) ? this->object : NULL, scope);
    if (!bound)
        return true;
    copy_variables(vm, NATIVE(Closure, bound), closure);
    return give(result, value_object(bound));
}

METHOD(Closure, bind, "public static",
       "Closure $closure, ?object $newThis, object|string|null $newScope = 'static': ?Closure")
{
    return bind_closure(vm, args[0].object, &args[1], &args[2], result);
}

METHOD(Closure, bindTo, "public", "?object $newThis, object|string|null $newScope = 'static': ?Closure")
{
    return bind_closure(vm, self, &args[0], &args[1], result);
}

/* Gives `to` the variables that only `from` has. */
static void share_variables(Closure *to, const Closure *from)
{
    for (uint32_t i = 0; i < variable_count(from); i++)
        if (value_is_undefined(&to->variables[i]))
            value_store(&to->variables[i], value_retain(&from->variables[i]));
}

METHOD(Closure, call, "#[AcceptsNamed] public", "object $newThis, mixed ...$args: mixed")
{
    Closure *closure = NATIVE(Closure, self);
    Object *bound = rebind(vm, closure, args[0].object, args[0].object->class);

    if (!bound)
        return true;
    Callable callee = closure_callable(bound);
    share_variables(NATIVE(Closure, bound), closure);
    bool succeeded =
        call_function_with(vm, &callee, argument_count(vm) - 1, args + 1, named_arguments(vm), false, result);
    share_variables(closure, NATIVE(Closure, bound));
    object_release(vm, bound);
    return succeeded;
}

/* The parameter has no type because what is not callable gets a message of its own. */
METHOD(Closure, fromCallable, "public static", "$callback: Closure")
{
    const char *reason;
    Callable callable;

    if (callable_resolve(vm, &args[0], vm_script_frame(vm), &callable, &reason))
        return give(result, value_object(closure_from_callable(vm, &callable)));
    return !vm->exception && throw_type_error(vm, "Failed to create closure from callable: %s", reason);
}

METHOD(Closure, getCurrent, "public static", ": Closure")
{
    const Frame *caller = vm->stack.frame->caller;
    uint32_t wanted = FUNCTION_ANONYMOUS | FUNCTION_IN_CLOSURE;

    if (!caller || (caller->function->flags & (wanted | FUNCTION_SCRIPT | FUNCTION_INITIALIZER)) != wanted)
        return throw_error(vm, "Current function is not a closure");
    return give(result, value_object(object_retain(NATIVE_OBJECT(closure_of_function(caller->function)))));
}
