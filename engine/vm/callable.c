/* callable.c: callable values, by the rules of is_callable(), which are wider than those of a call expression. */
#include "value/convert.h"
#include "value/type_text.h"
#include "vm/frame.h"
#include "vm/inline_cache.h"
#include "vm/link.h"
#include "vm/method_lookup.h"

typedef struct Resolver {
    Vm *vm;
    const Frame *frame;                /* of PHP code, from which the value is seen; or NULL */
    const Class *scope, *static_class; /* that frame's */
    Object *this;
    bool is_quiet;
    const char **reason; /* or NULL */

    const Class *class; /* in which the method is looked for */
    const Class *called_class;
    Object *object;
    bool is_class_named; /* by the callable itself, so an ancestor's private method does not take over */
} Resolver;

#define REFUSE(resolver, ...) \
    ((resolver)->reason ? (*(resolver)->reason = interned_format((resolver)->vm, __VA_ARGS__), false) : false)

/* `base` is what "self" means. */
static bool resolve_relative_class(Resolver *resolver, const char *word, const Class *base, bool is_quiet)
{
    bool is_parent = strcmp(word, "parent") == 0;

    if (!base)
        return REFUSE(resolver, "cannot access \"%s\" when no class scope is active", word);
    if (is_parent && !base->parent)
        return REFUSE(resolver, "cannot access \"parent\" when current class scope has no parent");
    if (!is_quiet && !raise_deprecation(resolver->vm, "Use of \"%s\" in callables is deprecated", word))
        return REFUSE(resolver, "%s", "");
    resolver->class = is_parent ? base->parent : base;
    bool keeps_static = resolver->static_class && class_is_a(resolver->static_class, resolver->class);
    resolver->called_class = keeps_static ? resolver->static_class : resolver->class;
    resolver->is_class_named |= strcmp(word, "self") != 0;
    if (!resolver->object)
        resolver->object = resolver->this;
    return true;
}

static bool resolve_class(Resolver *resolver, const String *name, const Class *base, bool is_quiet)
{
    if (string_is_ignoring_case(name, "self"))
        return resolve_relative_class(resolver, "self", base, is_quiet);
    if (string_is_ignoring_case(name, "parent"))
        return resolve_relative_class(resolver, "parent", base, is_quiet);
    if (string_is_ignoring_case(name, "static"))
        return resolve_relative_class(resolver, "static", resolver->static_class, is_quiet);

    const Class *class = class_find(resolver->vm, name, true), *scope = resolver->scope;
    if (!class)
        return REFUSE(resolver, "class \"%s\" not found", name->bytes);
    if (!resolver->object && resolver->this && scope && class_is_a(resolver->this->class, scope) &&
        class_is_a(scope, class))
        resolver->object = resolver->this;
    resolver->class = resolver->called_class = class;
    resolver->is_class_named = true;
    return true;
}

/* `given` is the class that the array's first element stands for, or NULL for a string. */
static bool find_substitute(Resolver *resolver, String *name, const Class *given, Callable *callable)
{
    const Class *class = resolver->class;

    if (resolver->object && class == given) {
        if ((resolver->is_class_named && !class->special[SPECIAL_CALL]) ||
            !method_find_substitute(resolver->vm, resolver->object, name, callable))
            return false;
        /* So that an overriding __call() can pass a call on through `['parent', $name]`. */
        if (resolver->is_class_named && class != resolver->object->class)
            callable->function = function_in_scope(resolver->vm, callable->function, class);
        return true;
    }
    if (!static_method_find_substitute(resolver->vm, class, name, resolver->this, callable))
        return false;
    if (!callable->this)
        callable_forward(resolver->vm, callable, resolver->object ? resolver->object->class : resolver->called_class);
    else if (resolver->object)
        callable->this = resolver->object;
    return true;
}

static bool resolve_method(Resolver *resolver, String *name, const Class *given, Callable *callable)
{
    const Class *class = resolver->class;
    const Function *method = class_find_method(class, name->bytes, name->length);

    if (method && !resolver->is_class_named)
        method = method_for_scope(method, class, resolver->scope);
    bool is_visible = method && method_is_visible(method, resolver->scope);
    if (!method || (!is_visible && class->special[resolver->object ? SPECIAL_CALL : SPECIAL_CALL_STATIC]))
        return find_substitute(resolver, name, given, callable) ||
               REFUSE(resolver, "class %s does not have a method \"%s\"", class_name(class), name->bytes);
    if (method->flags & MODIFIER_ABSTRACT)
        return REFUSE(resolver, "cannot call abstract method %s::%s()", class_name(class), method->name->bytes);
    if (!resolver->object && !(method->flags & MODIFIER_STATIC) && !method_may_lack_this(resolver->vm, method))
        return REFUSE(resolver, "non-static method %s::%s() cannot be called statically", class_name(class),
                      name->bytes);
    if (!is_visible)
        return REFUSE(resolver, "cannot access %s method %s::%s()", visibility_name(method->flags), class_name(class),
                      name->bytes);
    /* A built-in method relies on the native part of its own class. */
    if (resolver->object && !(method->flags & MODIFIER_STATIC) && !class_is_a(resolver->object->class, method->scope))
        return REFUSE(resolver, "class %s is not a subclass of %s", class_name(resolver->object->class),
                      class_name(class));
    *callable = resolver->object ? callable_of_method(method, resolver->object)
                                 : (Callable){method, NULL, resolver->called_class, NULL};
    return true;
}

static bool accept_qualifier(Resolver *resolver, const String *text, const Class *given)
{
    if (!given)
        return true;
    if (!class_is_a(given, resolver->class))
        return REFUSE(resolver, "class %s is not a subclass of %s", class_name(given), class_name(resolver->class));
    return resolver->is_quiet ||
           raise_deprecation(resolver->vm, "Callables of the form [\"%s\", \"%s\"] are deprecated", class_name(given),
                             text->bytes) ||
           REFUSE(resolver, "%s", "");
}

/* "method" in the class that is already known, or "Class::method". */
static bool resolve_member(Resolver *resolver, String *text, Callable *callable)
{
    Vm *vm = resolver->vm;
    const Class *given = resolver->class;
    const char *separator = callable_find_separator(text);

    if (!separator)
        return given ? resolve_method(resolver, text, given, callable)
                     : REFUSE(resolver, "function \"%s\" not found or invalid function name", text->bytes);
    size_t class_length = separator - text->bytes;
    if (class_length == 0)
        return REFUSE(resolver, "invalid function name");
    String *class_text = string_new(vm, text->bytes, class_length);
    String *name = string_new(vm, separator + 2, text->length - class_length - 2);
    bool succeeded =
        resolve_class(resolver, class_text, given ? given : resolver->scope, resolver->is_quiet || given) &&
        accept_qualifier(resolver, text, given) && resolve_method(resolver, name, given, callable);
    string_release(vm, class_text);
    string_release(vm, name);
    return succeeded;
}

static bool resolve_array(Resolver *resolver, const Array *pair, Callable *callable)
{
    const Value *target = array_find_int(pair, 0), *name = array_find_int(pair, 1);

    if (pair->count != 2)
        return REFUSE(resolver, "array callback must have exactly two members");
    if (!target || !name)
        return REFUSE(resolver, "array callback has to contain indices 0 and 1");
    if (!value_is_object(value_target(target)) && !value_is_string(value_target(target)))
        return REFUSE(resolver, "first array member is not a valid class name or object");
    if (!value_is_string(value_target(name)))
        return REFUSE(resolver, "second array member is not a valid method");

    /* An autoloader or an error handler may change the array. */
    Value first = value_copy(target), second = value_copy(name);
    if (value_is_object(&first)) {
        resolver->object = first.object;
        resolver->class = first.object->class;
    }
    bool succeeded = (resolver->object || resolve_class(resolver, first.string, resolver->scope, resolver->is_quiet)) &&
                     resolve_member(resolver, second.string, callable);
    if (succeeded && resolver->frame)
        inline_cache_add_pair(resolver->vm, resolver->frame, &first, second.string, callable);
    string_release(resolver->vm, second.string);
    if (value_is_object(&first) && first.object->header.count > 1) {
        first.object->header.count--;
        return succeeded;
    }
    value_release(resolver->vm, &first);
    return value_is_object(&first) ? REFUSE(resolver, "first array member is not a valid class name or object")
                                   : succeeded;
}

static bool resolve(Vm *vm, const Value *value, const Frame *frame, bool is_quiet, Callable *callable,
                    const char **reason)
{
    value = value_target(value);
    if (value_is_object(value) && callable_of_object(value->object, callable))
        return true;
    while (frame && (frame->function->flags & FUNCTION_BUILTIN))
        frame = frame->caller;
    if (frame && inline_cache_find_callback(vm, frame, value, callable))
        return true;
    const Function *function = value_is_string(value) ? function_find(vm, value->string) : NULL;
    if (function) {
        *callable = (Callable){.function = function};
        return true;
    }

    Resolver resolver = {.vm = vm, .frame = frame, .is_quiet = is_quiet, .reason = reason};
    if (frame) {
        resolver.scope = frame->function->scope;
        resolver.static_class = frame_called_class(frame);
        resolver.this = frame_this(frame);
    }
    if (value_is_array(value))
        return resolve_array(&resolver, value->array, callable);
    if (!value_is_string(value))
        return REFUSE(&resolver, "no array or string given");
    String *text = string_retain(value->string);
    bool succeeded = resolve_member(&resolver, text, callable);
    if (succeeded && frame)
        inline_cache_add_whole_callback(vm, frame, text, callable->function);
    string_release(vm, text);
    return succeeded;
}

bool callable_resolve(Vm *vm, const Value *value, const Frame *frame, Callable *callable, const char **reason)
{
    return resolve(vm, value, frame, false, callable, reason);
}

bool callable_resolve_quietly(Vm *vm, const Value *value, const Frame *frame, Callable *callable, const char **reason)
{
    return resolve(vm, value, frame, true, callable, reason);
}

bool value_is_callable(Vm *vm, const Value *value, const char **reason)
{
    Callable callable;
    return resolve(vm, value, vm->stack.frame, false, &callable, reason);
}

static Object *closure_object(const Callable *callable)
{
    const Function *function = callable->function;
    return function->flags & FUNCTION_IN_CLOSURE ? NATIVE_OBJECT(closure_of_function(function)) : NULL;
}

void callable_retain(const Callable *callable)
{
    Object *closure = closure_object(callable);

    if (closure)
        object_retain(closure);
    if (callable->this)
        object_retain(callable->this);
}

void callable_release(Vm *vm, const Callable *callable)
{
    Object *closure = closure_object(callable), *this = callable->this;

    if (this)
        object_release(vm, this);
    if (closure)
        object_release(vm, closure);
}

void callable_trace(const Callable *callable, Tracer *tracer)
{
    tracer_visit_object(tracer, closure_object(callable));
    tracer_visit_object(tracer, callable->this);
}

bool callable_equals(const Callable *left, const Callable *right)
{
    if (left->function != right->function || left->this != right->this ||
        (!left->this && left->called_class != right->called_class))
        return false;
    return !left->magic_name || string_equals(left->magic_name, right->magic_name);
}

static String *member_name(Vm *vm, const String *class_text, const String *name)
{
    Buffer text = buffer_new(vm);

    buffer_append_string(&text, class_text);
    buffer_append_text(&text, "::");
    buffer_append_string(&text, name);
    return buffer_finish(&text);
}

static String *pair_name(Vm *vm, const Array *pair)
{
    const Value *target = array_find_int(pair, 0), *name = array_find_int(pair, 1);

    if (pair->count != 2 || !target || !name || !value_is_string(name = value_target(name)))
        return LITERAL("Array");
    target = value_target(target);
    if (value_is_object(target))
        return member_name(vm, target->object->class->name.text, name->string);
    return value_is_string(target) ? member_name(vm, target->string, name->string) : LITERAL("Array");
}

String *callable_name(Vm *vm, const Value *value)
{
    value = value_target(value);
    if (value_is_array(value))
        return pair_name(vm, value->array);
    if (!value_is_object(value)) {
        String *text = value_to_string(vm, value);
        return text ? text : string_empty();
    }
    if (value->object->class != CLASS(Closure))
        return member_name(vm, value->object->class->name.text, LITERAL("__invoke"));
    const Function *function = &NATIVE(Closure, value->object)->function;
    if (function->scope && !(function->flags & FUNCTION_ANONYMOUS))
        return member_name(vm, function->scope->name.text, function->name);
    return string_retain(function_name(vm, function));
}
