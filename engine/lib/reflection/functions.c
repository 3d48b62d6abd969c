/* functions.c: ReflectionFunctionAbstract and ReflectionFunction. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/closure.h"
#include "vm/signature_text.h"

REFLECTOR_CLASS(ReflectionFunctionAbstract,
                "abstract class ReflectionFunctionAbstract implements Reflector { public string $name; }", 0);
METHOD_ALIAS(ReflectionFunctionAbstract, __clone, reflector_refuse, "private", ": void");

static const Function *function_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

static Object *closure_object(const Function *function)
{
    return function->flags & FUNCTION_IN_CLOSURE ? NATIVE_OBJECT(closure_of_function(function)) : NULL;
}

void reflector_bind_function(Vm *vm, Object *object, const Function *function, const String *name,
                             const String *class_name)
{
    Object *closure = closure_object(function);
    reflector_bind(vm, object, function, closure ? value_object(object_retain(closure)) : value_undefined(), name,
                   class_name);
}

Value reflect_function(Vm *vm, const Function *function)
{
    Object *object = reflector_new(vm, CLASS(ReflectionFunction));

    reflector_bind_function(vm, object, function, function_name(vm, function), NULL);
    return value_object(object);
}

Value reflect_any_function(Vm *vm, const Function *function)
{
    return function->scope ? reflect_method(vm, function->scope, function) : reflect_function(vm, function);
}

const Function *reflection_require_function(Vm *vm, const String *name)
{
    size_t skipped = name->bytes[0] == '\\';
    const Function *function = symbol_find(vm, SYMBOL_FUNCTION, name->bytes + skipped, name->length - skipped);

    if (!function)
        throw_reflection(vm, "Function %s() does not exist", name->bytes);
    return function;
}

bool function_is_internal(const Function *function)
{
    return function->flags & (FUNCTION_BUILTIN | FUNCTION_TRAMPOLINE);
}

const char *function_extension(const Function *function)
{
    bool is_enum_method = function->scope && (function->scope->flags & CLASS_ENUM);
    return (function->flags & FUNCTION_BUILTIN) && !is_enum_method ? function->code->extension : NULL;
}

/* A closure for a method that __call() or __callStatic() provides has that one's attributes. */
static const Function *attributed_function_of(Vm *vm, Object *self)
{
    const Function *function = function_of(vm, self);

    if (!function || !closure_object(function) || !(function->flags & FUNCTION_TRAMPOLINE))
        return function;
    return function->scope->special[function->flags & MODIFIER_STATIC ? SPECIAL_CALL_STATIC : SPECIAL_CALL];
}

#define FUNCTION_FLAG(name, wanted) FLAG_METHOD(ReflectionFunctionAbstract, name, TENTATIVE, function_of, wanted)

FLAG_METHOD(ReflectionFunctionAbstract, isDeprecated, TENTATIVE, attributed_function_of, FUNCTION_DEPRECATED);
FUNCTION_FLAG(isInternal, FUNCTION_BUILTIN | FUNCTION_TRAMPOLINE);
FUNCTION_FLAG(isGenerator, FUNCTION_GENERATOR);
FUNCTION_FLAG(isVariadic, FUNCTION_VARIADIC);
FUNCTION_FLAG(isStatic, MODIFIER_STATIC);
FUNCTION_FLAG(isClosure, FUNCTION_ANONYMOUS | FUNCTION_IN_CLOSURE);
FUNCTION_FLAG(returnsReference, FUNCTION_RETURNS_REFERENCE);

METHOD(ReflectionFunctionAbstract, isUserDefined, TENTATIVE, ": bool")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_bool(!function_is_internal(function)));
}

METHOD(ReflectionFunctionAbstract, getName, TENTATIVE, ": string")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_string(string_retain(function_name(vm, function))));
}

/* An anonymous function's name only mentions namespaces. */
static const String *qualified_name(const Function *function)
{
    return function->flags & FUNCTION_ANONYMOUS ? string_empty() : function->name;
}

METHOD(ReflectionFunctionAbstract, inNamespace, TENTATIVE, ": bool")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_bool(reflection_is_in_namespace(qualified_name(function))));
}

METHOD(ReflectionFunctionAbstract, getNamespaceName, TENTATIVE, ": string")
{
    const Function *function = function_of(vm, self);
    return function && give(result, reflection_namespace_name(vm, qualified_name(function)));
}

METHOD(ReflectionFunctionAbstract, getShortName, TENTATIVE, ": string")
{
    const Function *function = function_of(vm, self);

    return function &&
           give(result, function->flags & FUNCTION_ANONYMOUS ? value_string(string_retain(function_name(vm, function)))
                                                             : reflection_short_name(vm, function->name));
}

/* Returns NULL for any other function, and on failure. */
static const Closure *closure_of(Vm *vm, Object *self)
{
    const Function *function = function_of(vm, self);
    return function && (function->flags & FUNCTION_IN_CLOSURE) ? closure_of_function(function) : NULL;
}

METHOD(ReflectionFunctionAbstract, getClosureThis, TENTATIVE, ": ?object")
{
    const Closure *closure = closure_of(vm, self);
    return closure && closure->this ? give(result, value_object(object_retain(closure->this))) : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getClosureScopeClass, TENTATIVE, ": ?ReflectionClass")
{
    const Closure *closure = closure_of(vm, self);
    return closure && closure->function.scope ? give(result, reflect_class(vm, closure->function.scope))
                                              : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getClosureCalledClass, TENTATIVE, ": ?ReflectionClass")
{
    const Closure *closure = closure_of(vm, self);

    if (!closure)
        return !vm->exception;

    const Class *class = closure->this           ? closure->this->class
                         : closure->called_class ? closure->called_class
                                                 : closure->function.scope;
    return !class || give(result, reflect_class(vm, class));
}

static Value list_variables(Vm *vm, const Function *function, uint32_t count)
{
    if (!count || function_is_internal(function))
        return value_array(array_empty());

    const Value *values = function_statics(vm, function);
    Array *variables = array_new_hash(vm, count);
    for (uint32_t i = 0; i < count; i++) {
        const StaticVariable *variable = &function->code->statics[i];

        if (!value_is_undefined(&values[i]))
            array_set(vm, &variables, array_key_name(variable->name), value_copy_element(&values[i]));
        else if (!variable->is_implicit)
            array_set(vm, &variables, array_key_name(variable->name),
                      value_is_undefined(&variable->initial) ? value_null() : variable->initial);
    }
    return value_array(variables);
}

METHOD(ReflectionFunctionAbstract, getClosureUsedVariables, "public", ": array")
{
    const Function *function = function_of(vm, self);
    return function && give(result, list_variables(vm, function, function->code->capture_count));
}

METHOD(ReflectionFunctionAbstract, getStaticVariables, TENTATIVE, ": array")
{
    const Function *function = function_of(vm, self);
    return function && give(result, list_variables(vm, function, function->code->static_count));
}

/* Returns NULL on failure, and for a built-in, whose answer is false. */
static const Code *script_code_of(Vm *vm, Object *self, Value *result)
{
    const Function *function = function_of(vm, self);

    give(result, value_bool(false));
    return function && !function_is_internal(function) ? function->code : NULL;
}

METHOD(ReflectionFunctionAbstract, getDocComment, TENTATIVE, ": string|false")
{
    const Code *code = script_code_of(vm, self, result);
    return code ? give(result, string_or_false(code->doc_comment)) : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getFileName, TENTATIVE, ": string|false")
{
    const Code *code = script_code_of(vm, self, result);
    return code ? give(result, string_or_false(unit_path(vm, code->unit))) : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getStartLine, TENTATIVE, ": int|false")
{
    const Code *code = script_code_of(vm, self, result);
    return code ? give(result, value_int(code->start_line)) : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getEndLine, TENTATIVE, ": int|false")
{
    const Code *code = script_code_of(vm, self, result);
    return code ? give(result, value_int(code->end_line)) : !vm->exception;
}

METHOD(ReflectionFunctionAbstract, getExtension, TENTATIVE, ": ?ReflectionExtension")
{
    const Function *function = function_of(vm, self);
    return function && give(result, reflect_extension(vm, function_extension(function)));
}

METHOD(ReflectionFunctionAbstract, getExtensionName, TENTATIVE, ": string|false")
{
    const Function *function = function_of(vm, self);
    return function && give(result, text_or_false(vm, function_extension(function)));
}

METHOD(ReflectionFunctionAbstract, getNumberOfParameters, TENTATIVE, ": int")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_int(function_declared_count(function)));
}

METHOD(ReflectionFunctionAbstract, getNumberOfRequiredParameters, TENTATIVE, ": int")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_int(function->required_count));
}

METHOD(ReflectionFunctionAbstract, getParameters, TENTATIVE, ": array")
{
    const Function *function = function_of(vm, self);

    if (!function)
        return false;

    Array *parameters = array_new(vm, function_declared_count(function));
    for (uint32_t position = 0; position < function_declared_count(function); position++)
        array_push(vm, parameters, reflect_parameter(vm, function, position));
    return give(result, value_array(parameters));
}

static bool has_return_type(const Function *function, bool is_tentative)
{
    return type_is_declared(&function->code->return_type) &&
           is_tentative == !!(function->flags & FUNCTION_TENTATIVE_RETURN);
}

METHOD(ReflectionFunctionAbstract, hasReturnType, TENTATIVE, ": bool")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_bool(has_return_type(function, false)));
}

METHOD(ReflectionFunctionAbstract, getReturnType, TENTATIVE, ": ?ReflectionType")
{
    const Function *function = function_of(vm, self);
    return function &&
           (!has_return_type(function, false) || give(result, reflect_type(vm, &function->code->return_type)));
}

METHOD(ReflectionFunctionAbstract, hasTentativeReturnType, "public", ": bool")
{
    const Function *function = function_of(vm, self);
    return function && give(result, value_bool(has_return_type(function, true)));
}

METHOD(ReflectionFunctionAbstract, getTentativeReturnType, "public", ": ?ReflectionType")
{
    const Function *function = function_of(vm, self);
    return function &&
           (!has_return_type(function, true) || give(result, reflect_type(vm, &function->code->return_type)));
}

METHOD(ReflectionFunctionAbstract, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const Function *function = attributed_function_of(vm, self);

    if (!function)
        return false;

    uint32_t target = function->scope && !(function->flags & FUNCTION_ANONYMOUS) ? TARGET_METHOD : TARGET_FUNCTION;
    return give_attributes(vm, args, result,
                           (AttributeSite){&function->code->attributes, target, function->scope, function->code->unit});
}

BUILTIN_CLASS(ReflectionFunction,
              "class ReflectionFunction extends ReflectionFunctionAbstract { const int IS_DEPRECATED = 2048; }");

METHOD(ReflectionFunction, __construct, "public", "Closure|string $function")
{
    const Function *function = value_is_object(&args[0]) ? &NATIVE(Closure, args[0].object)->function
                                                         : reflection_require_function(vm, args[0].string);

    if (function)
        reflector_bind_function(vm, self, function, function_name(vm, function), NULL);
    return function;
}

METHOD(ReflectionFunction, __toString, "public", ": string")
{
    const Function *function = function_of(vm, self);
    Description description = description_new(vm);

    if (!function)
        return false;
    describe_function(&description, function, NULL);
    return give_description(&description, result);
}

FLAG_METHOD(ReflectionFunction, isAnonymous, "public", function_of, FUNCTION_ANONYMOUS);

METHOD(ReflectionFunction, isDisabled,
       "#[Deprecated(since: '8.0', message: 'as ReflectionFunction can no longer be constructed for disabled "
       "functions')]" TENTATIVE,
       ": bool")
{
    return give(result, value_bool(false));
}

static Callable callable_of(const Function *function)
{
    Object *closure = closure_object(function);
    return closure ? closure_callable(closure) : (Callable){.function = function};
}

static bool invoke(Vm *vm, Object *self, uint32_t count, const Value *arguments, const Array *more, Value *result)
{
    const Function *function = function_of(vm, self);

    if (!function)
        return false;

    Callable callable = callable_of(function);
    return call_function_with(vm, &callable, count, arguments, more, false, result);
}

METHOD(ReflectionFunction, invoke, "#[AcceptsNamed]" TENTATIVE, "mixed ...$args: mixed")
{
    return invoke(vm, self, argument_count(vm), args, named_arguments(vm), result);
}

METHOD(ReflectionFunction, invokeArgs, TENTATIVE, "array $args: mixed")
{
    return invoke(vm, self, 0, NULL, args[0].array, result);
}

METHOD(ReflectionFunction, getClosure, TENTATIVE, ": Closure")
{
    const Function *function = function_of(vm, self);

    if (!function)
        return false;

    Callable callable = callable_of(function);
    return give(result, value_object(closure_from_callable(vm, &callable)));
}
