/* method_lookup.c: what a call expression refers to, or the Error that says why there is nothing. */
#include "vm/method_lookup.h"
#include "value/php5.h"
#include "vm/frame.h"
#include "vm/link.h"

const Function *method_for_scope(const Function *method, const Class *class, const Class *scope)
{
    if (LIKELY(!(method->flags & FUNCTION_SHADOWS_PRIVATE)) || !scope || method->scope == scope ||
        !class_is_a(class, scope))
        return method;
    const Function *own = class_find_method(scope, method->name->bytes, method->name->length);
    return own && (own->flags & MODIFIER_PRIVATE) && own->scope == scope ? own : method;
}

static Callable trampoline(Vm *vm, Object *object, const Class *class, String *name)
{
    bool is_lasting = name->header.bits & COUNTED_IMMUTABLE;
    return (Callable){&trampoline_function, object, class,
                      is_lasting ? name : string_intern(vm, name->bytes, name->length)};
}

bool method_find_substitute(Vm *vm, Object *object, String *name, Callable *method)
{
    const Class *class = object->class;

    if (class->special[SPECIAL_CALL]) {
        *method = trampoline(vm, object, class, name);
        return true;
    }
    return class->handlers->find_method && !class_find_method(class, name->bytes, name->length) &&
           class->handlers->find_method(vm, object, name, method);
}

bool static_method_find_substitute(Vm *vm, const Class *class, String *name, Object *this, Callable *method)
{
    if (class->special[SPECIAL_CALL] && this && class_is_a(this->class, class))
        *method = trampoline(vm, this, this->class, name);
    else if (class->special[SPECIAL_CALL_STATIC])
        *method = trampoline(vm, NULL, class, name);
    else
        return false;
    return true;
}

void callable_forward(Vm *vm, Callable *method, const Class *called_class)
{
    const Class *class = method->called_class;

    if (method->magic_name && class->special[SPECIAL_CALL_STATIC] != called_class->special[SPECIAL_CALL_STATIC])
        method->function = function_in_scope(vm, &trampoline_function, class);
    method->called_class = called_class;
}

/* `hidden` is the method that `scope` does not see, or NULL if there is none. */
static bool throw_no_method(Vm *vm, const Class *class, const String *name, const Function *hidden, const Class *scope)
{
    if (vm->exception)
        return false;
    if (!hidden)
        return throw_error(vm, "Call to undefined method %s::%s()", class_name(class), name->bytes);
    return throw_error(vm, "Call to %s method %s::%s() from %s%s", visibility_name(hidden->flags),
                       class_name(hidden->scope), name->bytes, scope ? "scope " : "global scope",
                       scope ? class_name(scope) : "");
}

static bool throw_abstract(Vm *vm, const Function *method)
{
    return throw_error(vm, "Cannot call abstract method %s::%s()", class_name(method->scope), method->name->bytes);
}

bool method_resolve(Vm *vm, Object *object, String *name, const Class *scope, Callable *method)
{
    const Class *class = object->class;
    const Function *found = class_find_method(class, name->bytes, name->length);

    if (found)
        found = method_for_scope(found, class, scope);
    if (UNLIKELY(!found || !method_is_visible(found, scope)))
        return method_find_substitute(vm, object, name, method) || throw_no_method(vm, class, name, found, scope);
    if (UNLIKELY(found->flags & MODIFIER_ABSTRACT))
        return throw_abstract(vm, found);
    *method = callable_of_method(found, object);
    if (UNLIKELY(class->handlers->gives_self_to_static) && found->flags & FUNCTION_BUILTIN)
        method->this = object;
    return true;
}

/* Leaves `this` NULL unless the call goes to __call(). */
static bool find_through_class(Vm *vm, const Class *class, String *name, const Frame *frame, Callable *method)
{
    const Class *scope = frame ? frame->function->scope : NULL;
    const Function *found = class_find_method(class, name->bytes, name->length);

    if (found && method_is_visible(found, scope))
        *method = (Callable){found, NULL, class, NULL};
    else if (!static_method_find_substitute(vm, class, name, frame ? frame_this(frame) : NULL, method))
        return throw_no_method(vm, class, name, found, scope);
    if (UNLIKELY(method->function->flags & MODIFIER_ABSTRACT))
        return throw_abstract(vm, method->function);
    return LIKELY(!(class->flags & CLASS_TRAIT)) ||
           raise_deprecation(vm,
                             "Calling static trait method %s::%s is deprecated, it should only be called on a class "
                             "using the trait",
                             class_name(class), method->magic_name ? name->bytes : method->function->name->bytes);
}

static bool throw_not_static(Vm *vm, const Callable *method)
{
    const Class *owner =
        method->magic_name ? method->this->class->special[SPECIAL_CALL]->scope : method->function->scope;

    return throw_error(vm, "Non-static method %s::%s() cannot be called statically", class_name(owner),
                       (method->magic_name ? method->magic_name : method->function->name)->bytes);
}

static bool find_parent_constructor(Vm *vm, const Class *class, const Object *this, Callable *method)
{
    const Function *constructor = class->special[SPECIAL_CONSTRUCT];

    if (!constructor)
        return throw_error(vm, "Cannot call constructor");
    if (this && this->class != constructor->scope && (constructor->flags & MODIFIER_PRIVATE))
        return throw_error(vm, "Cannot call private %s::__construct()", class_name(class));
    *method = (Callable){constructor, NULL, class, NULL};
    return !(constructor->flags & MODIFIER_ABSTRACT) || throw_abstract(vm, constructor);
}

bool method_may_lack_this(const Vm *vm, const Function *method)
{
    return vm_is_php5(vm) && !(method->flags & FUNCTION_BUILTIN);
}

/* A class that builds on a built-in one gets no foreign `$this`: it would become `static` for the built-in's methods.
 */
static bool call_without_own_this(Vm *vm, Object *this, Callable *method)
{
    const Function *function = method->function;

    for (const Class *ancestor = function->scope; ancestor; ancestor = ancestor->parent)
        this = ancestor->flags & CLASS_BUILTIN ? NULL : this;
    if (this)
        *method = callable_of_method(function, this);
    return raise_error(vm, this ? E_DEPRECATED : E_STRICT,
                       "Non-static method %s::%s() should not be called statically%s", class_name(function->scope),
                       function->name->bytes, this ? ", assuming $this from incompatible context" : "");
}

/* In PHP 5 `parent::Base()` is the constructor of Base, whatever its name. */
static bool names_constructor(const Vm *vm, const Class *class, const String *name)
{
    return string_is_ignoring_case(name, "__construct") || (vm_is_php5(vm) && class->special[SPECIAL_CONSTRUCT] &&
                                                            string_equals_ignoring_case(name, class->name.text) &&
                                                            !class_find_method(class, name->bytes, name->length));
}

bool static_method_resolve(Vm *vm, const Class *class, String *name, const Frame *frame, Callable *method)
{
    Object *this = frame ? frame_this(frame) : NULL;

    if (names_constructor(vm, class, name) ? !find_parent_constructor(vm, class, this, method)
                                           : !find_through_class(vm, class, name, frame, method))
        return false;
    if (method->magic_name || (method->function->flags & MODIFIER_STATIC))
        return true;
    if (!this || !class_is_a(this->class, class))
        return method_may_lack_this(vm, method->function) ? call_without_own_this(vm, this, method)
                                                          : throw_not_static(vm, method);
    *method = callable_of_method(method->function, this);
    return true;
}

bool constructor_resolve(Vm *vm, const Class *class, const Class *scope, const Function **constructor)
{
    const Function *found = class->special[SPECIAL_CONSTRUCT];

    if (UNLIKELY(class->handlers->construct_error))
        return throw_error(vm, "%s", class->handlers->construct_error);
    if (found && UNLIKELY(!method_is_visible(found, scope)))
        return throw_error(vm, "Call to %s %s::%s() from %s%s", visibility_name(found->flags), class_name(found->scope),
                           found->name->bytes, scope ? "scope " : "global scope", scope ? class_name(scope) : "");
    *constructor = found;
    return true;
}

bool callable_of_object(Object *object, Callable *callable)
{
    const Function *invoke = object->class->special[SPECIAL_INVOKE];

    if (LIKELY(object->class == CLASS(Closure)))
        *callable = closure_callable(object);
    else if (invoke)
        *callable = callable_of_method(invoke, object);
    else
        return false;
    return true;
}

const Function *function_find(Vm *vm, const String *name)
{
    return symbol_find_string(vm, SYMBOL_FUNCTION, name);
}

const char *callable_find_separator(const String *name)
{
    const char *colon = memrchr(name->bytes, ':', name->length);
    return colon && colon > name->bytes && colon[-1] == ':' ? colon - 1 : NULL;
}

/* Unlike `Class::name()`, a callable value never borrows the caller's `$this`. */
static bool resolve_static_by_name(Vm *vm, const String *class_text, String *name, Callable *method)
{
    const Class *class = class_require(vm, class_text);

    if (!class || !find_through_class(vm, class, name, vm_script_frame(vm), method))
        return false;
    bool is_static = method->magic_name ? !method->this : (method->function->flags & MODIFIER_STATIC);
    if (!is_static && !method->magic_name && method_may_lack_this(vm, method->function))
        return call_without_own_this(vm, NULL, method);
    return is_static || throw_not_static(vm, method);
}

static bool resolve_called_string(Vm *vm, const String *text, Callable *callable)
{
    const Function *function = function_find(vm, text);

    if (LIKELY(function)) {
        *callable = (Callable){.function = function};
        return true;
    }
    const char *separator = callable_find_separator(text);
    if (!separator)
        return throw_error(vm, "Call to undefined function %s()", text->bytes);
    size_t class_length = separator - text->bytes;
    String *class_text = string_new(vm, text->bytes, class_length);
    String *name = string_new(vm, separator + 2, text->length - class_length - 2);
    bool succeeded = resolve_static_by_name(vm, class_text, name, callable);
    string_release(vm, class_text);
    string_release(vm, name);
    return succeeded;
}

static bool resolve_called_array(Vm *vm, const Array *pair, Callable *callable)
{
    const Value *target = array_find_int(pair, 0), *name = array_find_int(pair, 1);

    if (pair->count != 2)
        return throw_error(vm, "Array callback must have exactly two elements");
    if (!target || !name)
        return throw_error(vm, "Array callback has to contain indices 0 and 1");
    target = value_target(target);
    name = value_target(name);
    if (!value_is_object(target) && !value_is_string(target))
        return throw_error(vm, "First array member is not a valid class name or object");
    if (!value_is_string(name))
        return throw_error(vm, "Second array member is not a valid method");
    if (value_is_object(target))
        return method_resolve(vm, target->object, name->string, vm_scope(vm), callable);

    /* An autoloader may change the array. */
    String *class_text = string_retain(target->string), *method_name = string_retain(name->string);
    bool succeeded = resolve_static_by_name(vm, class_text, method_name, callable);
    string_release(vm, class_text);
    string_release(vm, method_name);
    return succeeded;
}

bool callable_resolve_for_call(Vm *vm, const Value *value, Callable *callable)
{
    value = value_target(value);
    if (value_is_object(value))
        return callable_of_object(value->object, callable) ||
               throw_error(vm, "Object of type %s is not callable", class_name(value->object->class));
    if (value_is_string(value))
        return resolve_called_string(vm, value->string, callable);
    if (value_is_array(value))
        return resolve_called_array(vm, value->array, callable);
    return throw_error(vm, "Value of type %s is not callable", value_type_name(value));
}
