/* parameters.c: ReflectionParameter. Its subject is the function. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/closure.h"
#include "vm/signature_text.h"

#define USE_GET_TYPE "#[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]" TENTATIVE

REFLECTOR_CLASS(ReflectionParameter, "class ReflectionParameter implements Reflector { public string $name; }", 0);
METHOD_ALIAS(ReflectionParameter, __clone, reflector_refuse, "private", ": void");

static void bind_parameter(Vm *vm, Object *object, const Function *function, uint32_t position)
{
    reflector_bind_function(vm, object, function, function->code->parameters[position].name, NULL);
    reflector_of(object)->position = position;
}

Value reflect_parameter(Vm *vm, const Function *function, uint32_t position)
{
    Object *object = reflector_new(vm, CLASS(ReflectionParameter));

    bind_parameter(vm, object, function, position);
    return value_object(object);
}

static const Function *function_of(Object *self)
{
    return reflector_of(self)->subject;
}

static const Parameter *parameter_of(Vm *vm, Object *self)
{
    const Function *function = reflector_subject(vm, self);
    return function ? &function->code->parameters[reflector_of(self)->position] : NULL;
}

static const Function *method_of_pair(Vm *vm, const Value *owner, const Value *name)
{
    String *class_text = value_is_object(owner) ? string_empty() : value_to_string(vm, owner);

    if (!class_text)
        return NULL;

    Value class_value = value_string(class_text);
    const Class *class = reflection_require_class(vm, value_is_object(owner) ? owner : &class_value, 0);
    String *method_name = class ? value_to_string(vm, name) : NULL;
    const Function *method = method_name ? reflection_require_method(vm, class, owner, method_name) : NULL;

    string_release(vm, class_text);
    if (method_name)
        string_release(vm, method_name);
    return method;
}

static const Function *method_of_array(Vm *vm, const Array *pair)
{
    const Value *first = array_find_int(pair, 0), *second = array_find_int(pair, 1);

    if (!first || !second) {
        throw_reflection(vm, "Expected array($object, $method) or array($classname, $method)");
        return NULL;
    }

    Value owner = value_copy(first), name = value_copy(second);
    const Function *method = method_of_pair(vm, &owner, &name);
    value_release(vm, &owner);
    value_release(vm, &name);
    return method;
}

static const Function *function_of_argument(Vm *vm, const Value *argument)
{
    if (value_is_string(argument))
        return reflection_require_function(vm, argument->string);
    if (value_is_array(argument))
        return method_of_array(vm, argument->array);
    if (value_is_a(argument, CLASS(Closure)))
        return &NATIVE(Closure, argument->object)->function;
    if (value_is_object(argument))
        return reflection_require_method(vm, argument->object->class, argument, LITERAL("__invoke"));
    throw_argument(vm, CLASS(ReflectionException), 1,
                   "must be a string, an array(class, method), or a callable object, %s given",
                   value_describe(argument));
    return NULL;
}

METHOD(ReflectionParameter, __construct, "public", "$function, int|string $param")
{
    const Function *function = function_of_argument(vm, &args[0]);
    bool is_by_name = value_is_string(&args[1]);

    if (!function)
        return false;
    if (!is_by_name && args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    for (uint32_t position = 0; position < function_declared_count(function); position++) {
        if (is_by_name ? string_equals(function->code->parameters[position].name, args[1].string)
                       : position == args[1].integer) {
            bind_parameter(vm, self, function, position);
            return true;
        }
    }
    return throw_reflection(vm, "The parameter specified by its %s could not be found", is_by_name ? "name" : "offset");
}

METHOD(ReflectionParameter, __toString, "public", ": string")
{
    Description description = description_new(vm);

    if (!parameter_of(vm, self))
        return false;
    describe_parameter(&description, function_of(self), reflector_of(self)->position);
    return give_description(&description, result);
}

METHOD(ReflectionParameter, getName, TENTATIVE, ": string")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, value_string(parameter->name));
}

FLAG_METHOD(ReflectionParameter, isPassedByReference, TENTATIVE, parameter_of, PARAMETER_BY_REFERENCE);
FLAG_METHOD(ReflectionParameter, isVariadic, TENTATIVE, parameter_of, PARAMETER_VARIADIC);
FLAG_METHOD(ReflectionParameter, isPromoted, "public", parameter_of, PARAMETER_PROMOTED);

METHOD(ReflectionParameter, canBePassedByValue, TENTATIVE, ": bool")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, value_bool(!(parameter->flags & PARAMETER_BY_REFERENCE) ||
                                                (parameter->flags & PARAMETER_PREFERS_REFERENCE)));
}

METHOD(ReflectionParameter, getDeclaringFunction, TENTATIVE, ": ReflectionFunctionAbstract")
{
    return parameter_of(vm, self) && give(result, reflect_any_function(vm, function_of(self)));
}

METHOD(ReflectionParameter, getDeclaringClass, TENTATIVE, ": ?ReflectionClass")
{
    return parameter_of(vm, self) &&
           (!function_of(self)->scope || give(result, reflect_class(vm, function_of(self)->scope)));
}

METHOD(ReflectionParameter, getClass, USE_GET_TYPE, ": ?ReflectionClass")
{
    const Parameter *parameter = parameter_of(vm, self);

    if (!parameter || !parameter->type.class_count)
        return parameter;

    const TypeClass *first = &parameter->type.classes[0];
    const Class *scope = function_of(self)->scope;
    if (first->relation == RELATION_NAMED) {
        Value name = value_string(first->name.text);
        const Class *class = reflection_require_class(vm, &name, 0);
        return class && give(result, reflect_class(vm, class));
    }
    if (!scope)
        return throw_reflection(vm, "Parameter uses \"%s\" as type but function is not a class member",
                                first->relation == RELATION_SELF ? "self" : "parent");
    if (first->relation == RELATION_PARENT && !scope->parent)
        return throw_reflection(vm, "Parameter uses \"parent\" as type although class does not have a parent");
    return give(result, reflect_class(vm, first->relation == RELATION_SELF ? scope : scope->parent));
}

METHOD(ReflectionParameter, hasType, TENTATIVE, ": bool")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, value_bool(type_is_declared(&parameter->type)));
}

METHOD(ReflectionParameter, getType, TENTATIVE, ": ?ReflectionType")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, reflect_type(vm, &parameter->type));
}

static bool give_is_just(Vm *vm, Object *self, Value *result, uint32_t mask)
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter &&
           give(result, value_bool((parameter->type.mask & ~(uint32_t)MAY_BE_NULL) == (mask | TYPE_IS_DECLARED)));
}

METHOD(ReflectionParameter, isArray, USE_GET_TYPE, ": bool")
{
    return give_is_just(vm, self, result, MAY_BE_ARRAY);
}

METHOD(ReflectionParameter, isCallable, USE_GET_TYPE, ": bool")
{
    return give_is_just(vm, self, result, MAY_BE_CALLABLE);
}

METHOD(ReflectionParameter, allowsNull, TENTATIVE, ": bool")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, value_bool(parameter->type.mask & MAY_BE_NULL));
}

METHOD(ReflectionParameter, getPosition, TENTATIVE, ": int")
{
    return parameter_of(vm, self) && give(result, value_int(reflector_of(self)->position));
}

METHOD(ReflectionParameter, isOptional, TENTATIVE, ": bool")
{
    return parameter_of(vm, self) &&
           give(result, value_bool(reflector_of(self)->position >= function_of(self)->required_count));
}

static bool has_default(Object *self, const Parameter *parameter)
{
    return initializer_exists(&parameter->initial) && !(function_of(self)->flags & FUNCTION_TRAMPOLINE);
}

METHOD(ReflectionParameter, isDefaultValueAvailable, TENTATIVE, ": bool")
{
    const Parameter *parameter = parameter_of(vm, self);
    return parameter && give(result, value_bool(has_default(self, parameter)));
}

static const Initializer *default_of(Vm *vm, Object *self)
{
    const Parameter *parameter = parameter_of(vm, self);

    if (parameter && has_default(self, parameter))
        return &parameter->initial;
    if (parameter)
        throw_reflection(vm, "Internal error: Failed to retrieve the default value");
    return NULL;
}

METHOD(ReflectionParameter, getDefaultValue, TENTATIVE, ": mixed")
{
    const Initializer *initial = default_of(vm, self);
    Value value;

    return initial && initializer_evaluate(vm, initial, function_of(self)->scope, &value) && give(result, value);
}

METHOD(ReflectionParameter, isDefaultValueConstant, TENTATIVE, ": bool")
{
    const Initializer *initial = default_of(vm, self);
    return initial && give(result, value_bool(initializer_constant_name(initial)));
}

METHOD(ReflectionParameter, getDefaultValueConstantName, TENTATIVE, ": ?string")
{
    const Initializer *initial = default_of(vm, self);
    const char *name = initial ? initializer_constant_name(initial) : NULL;

    return initial && (!name || give(result, value_text(vm, name)));
}

METHOD(ReflectionParameter, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const Parameter *parameter = parameter_of(vm, self);
    const Function *function = function_of(self);

    return parameter && give_attributes(vm, args, result,
                                        (AttributeSite){&parameter->attributes, TARGET_PARAMETER, function->scope,
                                                        function->code->unit});
}
