/* methods.c: ReflectionMethod. */
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/closure.h"

BUILTIN_CLASS(ReflectionMethod,
              "class ReflectionMethod extends ReflectionFunctionAbstract {"
              "    const int IS_STATIC = 16, IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_ABSTRACT = 64,"
              "        IS_FINAL = 32;"
              "    public string $class;"
              "}");

/* Closure::__invoke() is in no table, as it has another signature in each closure. These stand-ins are never called. */
typedef struct InvokeMethods {
    Array *by_code;
} InvokeMethods;

REQUEST_STATE(InvokeMethods, invoke_methods_of)

static const Function *invoke_method_for(Vm *vm, const Function *function)
{
    InvokeMethods *methods = invoke_methods_of(vm);

    if (!methods->by_code)
        methods->by_code = array_new_hash(vm, 0);

    Value *entry = array_find_or_add(vm, &methods->by_code, array_key_int((intptr_t)function->code));
    if (value_is_null(entry)) {
        Function *method = vm_allocate(vm, sizeof(Function));
        *method = (Function){
            .flags = MODIFIER_PUBLIC | FUNCTION_TRAMPOLINE |
                     (function->flags & (FUNCTION_VARIADIC | FUNCTION_RETURNS_REFERENCE)),
            .parameter_count = function->parameter_count,
            .required_count = function->required_count,
            .scope = CLASS(Closure),
            .code = function->code,
            .name = LITERAL("__invoke"),
        };
        value_store(entry, value_pointer(method));
    }
    return entry->pointer;
}

static bool is_invoke_method(const Function *method)
{
    return (method->flags & (FUNCTION_TRAMPOLINE | FUNCTION_IN_CLOSURE)) == FUNCTION_TRAMPOLINE;
}

const Function *reflection_find_method(Vm *vm, const Class *class, const Value *instance, const String *name)
{
    static const Code no_code = {.return_type.mask = MAY_BE_ANY};
    static const Function no_function = {.code = &no_code};

    if (class != CLASS(Closure) || !string_is_ignoring_case(name, "__invoke"))
        return class_find_method(class, name->bytes, name->length);
    return invoke_method_for(vm,
                             value_is_object(instance) ? &NATIVE(Closure, instance->object)->function : &no_function);
}

const Function *reflection_require_method(Vm *vm, const Class *class, const Value *instance, const String *name)
{
    const Function *method = reflection_find_method(vm, class, instance, name);

    if (!method)
        throw_reflection(vm, "Method %s::%s() does not exist", class_name(class), name->bytes);
    return method;
}

static void bind_method(Vm *vm, Object *object, const Class *class, const Function *method)
{
    reflector_bind_function(vm, object, method, function_name(vm, method), method->scope->name.text);
    reflector_of(object)->class = class;
}

Value reflect_method(Vm *vm, const Class *class, const Function *method)
{
    Object *object = reflector_new(vm, CLASS(ReflectionMethod));

    bind_method(vm, object, class, method);
    return value_object(object);
}

static const Function *method_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

static bool bind_by_names(Vm *vm, Object *object, const Value *owner, const String *name)
{
    const Class *class = reflection_require_class(vm, owner, 0);
    const Function *method = class ? reflection_require_method(vm, class, owner, name) : NULL;

    if (method)
        bind_method(vm, object, class, method);
    return method;
}

static bool bind_by_full_name(Vm *vm, Object *object, const String *full_name)
{
    const char *separator = strstr(full_name->bytes, "::");

    if (!separator)
        return throw_argument(vm, CLASS(ReflectionException), 1, "must be a valid method name");

    size_t class_length = (size_t)(separator - full_name->bytes);
    Value class = value_bytes(vm, full_name->bytes, class_length);
    String *name = string_slice(vm, full_name, class_length + 2, full_name->length - class_length - 2);
    bool is_bound = bind_by_names(vm, object, &class, name);
    value_release(vm, &class);
    string_release(vm, name);
    return is_bound;
}

METHOD(ReflectionMethod, __construct, "public", "object|string $objectOrMethod, ?string $method = null")
{
    if (argument_count(vm) == 1 &&
        !raise_deprecation(vm, "Calling ReflectionMethod::__construct() with 1 argument is deprecated, use "
                               "ReflectionMethod::createFromMethodName() instead"))
        return false;
    if (value_is_string(&args[1]))
        return bind_by_names(vm, self, &args[0], args[1].string);
    if (value_is_object(&args[0]))
        return throw_argument_value(vm, 2, "cannot be null when argument #1 ($objectOrMethod) is an object");
    return bind_by_full_name(vm, self, args[0].string);
}

METHOD(ReflectionMethod, createFromMethodName, "public static", "string $method: static")
{
    const Class *called = frame_called_class(vm->stack.frame);
    Object *object = object_new(vm, called ? called : CLASS(ReflectionMethod));

    return object && give(result, value_object(object)) && bind_by_full_name(vm, object, args[0].string);
}

METHOD(ReflectionMethod, __toString, "public", ": string")
{
    const Function *method = method_of(vm, self);
    Description description = description_new(vm);

    if (!method)
        return false;
    describe_function(&description, method, reflector_of(self)->class);
    return give_description(&description, result);
}

FLAG_METHOD(ReflectionMethod, isPublic, TENTATIVE, method_of, MODIFIER_PUBLIC);
FLAG_METHOD(ReflectionMethod, isPrivate, TENTATIVE, method_of, MODIFIER_PRIVATE);
FLAG_METHOD(ReflectionMethod, isProtected, TENTATIVE, method_of, MODIFIER_PROTECTED);
FLAG_METHOD(ReflectionMethod, isAbstract, TENTATIVE, method_of, MODIFIER_ABSTRACT);
FLAG_METHOD(ReflectionMethod, isFinal, TENTATIVE, method_of, MODIFIER_FINAL);
FLAG_METHOD(ReflectionMethod, isConstructor, TENTATIVE, method_of, FUNCTION_CONSTRUCTOR);

METHOD(ReflectionMethod, isDestructor, TENTATIVE, ": bool")
{
    const Function *method = method_of(vm, self);
    return method && give(result, value_bool(string_is_ignoring_case(method->name, "__destruct")));
}

METHOD(ReflectionMethod, getModifiers, TENTATIVE, ": int")
{
    const Function *method = method_of(vm, self);
    return method && give(result, value_int(method->flags & METHOD_MODIFIERS));
}

/* `receiver` is an object unless the method is static. */
static bool bind_receiver(Vm *vm, const Function *method, const Class *class, const Value *receiver, Callable *callable)
{
    if (method->flags & MODIFIER_STATIC)
        *callable = (Callable){.function = method, .called_class = class};
    else if (!value_is_a(receiver, method->scope))
        return throw_reflection(vm, "Given object is not an instance of the class this method was declared in");
    else if (is_invoke_method(method))
        *callable = closure_callable(receiver->object);
    else
        *callable = (Callable){.function = method, .this = receiver->object, .called_class = receiver->object->class};
    return true;
}

METHOD(ReflectionMethod, getClosure, TENTATIVE, "?object $object = null: Closure")
{
    const Function *method = method_of(vm, self);
    Callable callable;

    if (!method)
        return false;
    if (!(method->flags & MODIFIER_STATIC) && value_is_null(&args[0]))
        return throw_argument_value(vm, 1, "cannot be null for non-static methods");
    return bind_receiver(vm, method, method->scope, &args[0], &callable) &&
           give(result, value_object(closure_from_callable(vm, &callable)));
}

/* The first of the `count` arguments is the object. */
static bool invoke(Vm *vm, Object *self, uint32_t count, const Value *arguments, const Array *more, Value *result)
{
    const Function *method = method_of(vm, self);
    Callable callable;

    if (!method)
        return false;
    if (method->flags & MODIFIER_ABSTRACT)
        return throw_reflection(vm, "Trying to invoke abstract method %s()", function_full_name(vm, method));
    if (!mask_accepts(MAY_BE_OBJECT | MAY_BE_NULL, &arguments[0]))
        return throw_argument_type(vm, 1, "must be of type ?object, %s given", value_describe(&arguments[0]));
    if (!(method->flags & MODIFIER_STATIC) && value_is_null(&arguments[0]))
        return throw_reflection(vm, "Trying to invoke non static method %s() without an object",
                                function_full_name(vm, method));
    return bind_receiver(vm, method, reflector_of(self)->class, &arguments[0], &callable) &&
           call_function_with(vm, &callable, count - 1, arguments + 1, more, false, result);
}

METHOD(ReflectionMethod, invoke, "#[AcceptsNamed]" TENTATIVE, "#[Unchecked] ?object $object, mixed ...$args: mixed")
{
    return invoke(vm, self, argument_count(vm), args, named_arguments(vm), result);
}

METHOD(ReflectionMethod, invokeArgs, TENTATIVE, "?object $object, array $args: mixed")
{
    return invoke(vm, self, 1, args, args[1].array, result);
}

METHOD(ReflectionMethod, getDeclaringClass, TENTATIVE, ": ReflectionClass")
{
    const Function *method = method_of(vm, self);
    return method && give(result, reflect_class(vm, method->scope));
}

METHOD(ReflectionMethod, getPrototype, TENTATIVE, ": ReflectionMethod")
{
    const Function *method = method_of(vm, self);

    if (!method)
        return false;
    if (!method->prototype)
        return throw_reflection(vm, "Method %s::%s does not have a prototype", class_name(reflector_of(self)->class),
                                method->name->bytes);
    return give(result, reflect_method(vm, method->prototype->scope, method->prototype));
}

METHOD(ReflectionMethod, hasPrototype, "public", ": bool")
{
    const Function *method = method_of(vm, self);
    return method && give(result, value_bool(method->prototype));
}

METHOD(ReflectionMethod, setAccessible,
       "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]" TENTATIVE, "bool $accessible: void")
{
    return true;
}
