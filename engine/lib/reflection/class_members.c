/* class_members.c: ReflectionClass's methods on methods, properties and constants. */
#include "lib/reflection/reflector.h"
#include "value/lazy.h"
#include "vm/class_state.h"

static bool passes_filter(const Value *filter, uint32_t modifiers)
{
    return value_is_null(filter) || (filter->integer & modifiers);
}

/* Methods */

METHOD(ReflectionClass, getConstructor, TENTATIVE, ": ?ReflectionMethod")
{
    const Class *class = reflected_class(vm, self);
    const Function *constructor = class ? class->special[SPECIAL_CONSTRUCT] : NULL;

    return class && (!constructor || give(result, reflect_method(vm, class, constructor)));
}

METHOD(ReflectionClass, hasMethod, TENTATIVE, "string $name: bool")
{
    const Class *class = reflected_class(vm, self);
    return class &&
           give(result, value_bool(reflection_find_method(vm, class, &reflector_of(self)->held, args[0].string)));
}

METHOD(ReflectionClass, getMethod, TENTATIVE, "string $name: ReflectionMethod")
{
    const Class *class = reflected_class(vm, self);
    const Function *method =
        class ? reflection_require_method(vm, class, &reflector_of(self)->held, args[0].string) : NULL;

    return method && give(result, reflect_method(vm, class, method));
}

static void list_method(Vm *vm, Array *list, const Class *class, const Function *method, const Value *filter)
{
    if (member_is_shown(class, method->flags, method->scope) && passes_filter(filter, method->flags & METHOD_MODIFIERS))
        array_push(vm, list, reflect_method(vm, class, method));
}

METHOD(ReflectionClass, getMethods, TENTATIVE, "?int $filter = null: array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *methods = array_new(vm, class->methods->count);
    ARRAY_FOREACH (class->methods, entry)
        list_method(vm, methods, class, entry.value->pointer, &args[0]);
    if (class == CLASS(Closure))
        list_method(vm, methods, class,
                    reflection_find_method(vm, class, &reflector_of(self)->held, LITERAL("__invoke")), &args[0]);
    return give(result, value_array(methods));
}

/* Properties */

const Property *reflection_find_property(const Class *class, const String *name)
{
    const Property *property = table_find(class->properties, name);
    return property && member_is_shown(class, property->flags, property->owner) ? property : NULL;
}

/* Returns them owned. A built-in class may show properties that it does not declare, as DateInterval does. */
static Array *undeclared_properties(Vm *vm, const Value *instance)
{
    Object *object = value_is_object(instance) ? instance->object : NULL;

    if (object)
        object = lazy_object_holder(vm, object);
    Array *shown =
        object && object->class->handlers->properties ? object_properties(vm, object, PURPOSE_VARIABLES) : NULL;

    return shown ? shown : object && object->dynamic ? array_retain(object->dynamic) : array_empty();
}

static bool is_dynamic_name(const Value *instance, const String *name)
{
    return name && (name->bytes[0] || !name->length) && !reflection_find_property(instance->object->class, name);
}

Array *reflection_dynamic_names(Vm *vm, const Value *instance)
{
    Array *properties = undeclared_properties(vm, instance), *names = array_new(vm, 0);

    ARRAY_FOREACH (properties, entry)
        if (is_dynamic_name(instance, entry.key.string))
            array_push(vm, names, array_key_value(entry.key));
    array_release(vm, properties);
    return names;
}

bool reflection_has_dynamic(Vm *vm, const Value *instance, const String *name)
{
    Array *properties = undeclared_properties(vm, instance);
    bool is_there = array_find_name(properties, name);

    array_release(vm, properties);
    return is_there;
}

METHOD(ReflectionClass, hasProperty, TENTATIVE, "string $name: bool")
{
    const Class *class = reflected_class(vm, self);
    const Value *instance = &reflector_of(self)->held;
    String *name = args[0].string;

    return class && give(result, value_bool(reflection_find_property(class, name) ||
                                            (value_is_object(instance) &&
                                             property_has(vm, instance->object, name, NULL, PRESENCE_EXISTS))));
}

static bool give_property(Vm *vm, const Class *class, const String *name, Value *result)
{
    const Property *property = reflection_find_property(class, name);

    if (!property)
        return throw_reflection(vm, "Property %s::$%s does not exist", class_name(class), name->bytes);
    return give(result, reflect_property(vm, class, property));
}

/* For "Ancestor::name". */
static bool give_qualified_property(Vm *vm, const Class *class, const String *qualified, size_t class_length,
                                    Value *result)
{
    Value ancestor_name = value_bytes(vm, qualified->bytes, class_length);
    String *name = string_slice(vm, qualified, class_length + 2, qualified->length - class_length - 2);
    const Class *ancestor = reflection_require_class(vm, &ancestor_name, -1);

    if (ancestor && !class_is_a(class, ancestor))
        throw_exception(vm, CLASS(ReflectionException), -1,
                        "Fully qualified property name %s::$%s does not specify a base class of %s",
                        class_name(ancestor), name->bytes, class_name(class));
    else if (ancestor)
        give_property(vm, ancestor, name, result);
    value_release(vm, &ancestor_name);
    string_release(vm, name);
    return !vm->exception;
}

METHOD(ReflectionClass, getProperty, TENTATIVE, "string $name: ReflectionProperty")
{
    const Class *class = reflected_class(vm, self);
    const String *name = args[0].string;
    const char *separator = strstr(name->bytes, "::");

    if (!class)
        return false;
    if (!reflection_find_property(class, name) && reflection_has_dynamic(vm, &reflector_of(self)->held, name))
        return give(result, reflect_dynamic_property(vm, class, name));
    if (separator)
        return give_qualified_property(vm, class, name, (size_t)(separator - name->bytes), result);
    return give_property(vm, class, name, result);
}

METHOD(ReflectionClass, getProperties, TENTATIVE, "?int $filter = null: array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *properties = array_new(vm, class->properties->count);
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        if (member_is_shown(class, property->flags, property->owner) &&
            passes_filter(&args[0], property_shown_modifiers(property)))
            array_push(vm, properties, reflect_property(vm, property->owner, property));
    }
    if (passes_filter(&args[0], MODIFIER_PUBLIC)) {
        Array *names = reflection_dynamic_names(vm, &reflector_of(self)->held);
        ARRAY_FOREACH (names, entry)
            array_push(vm, properties, reflect_dynamic_property(vm, class, entry.value->string));
        array_release(vm, names);
    }
    return give(result, value_array(properties));
}

static const Class *evaluated_class_of(Vm *vm, Object *self)
{
    const Class *class = reflected_class(vm, self);
    return class && class_evaluate(vm, class) ? class : NULL;
}

static const Property *find_static(const Class *class, const String *name)
{
    const Property *property = reflection_find_property(class, name);
    return property && (property->flags & MODIFIER_STATIC) ? property : NULL;
}

METHOD(ReflectionClass, getStaticProperties, TENTATIVE, ": array")
{
    const Class *class = evaluated_class_of(vm, self);

    if (!class)
        return false;
    give(result, value_array(array_new_hash(vm, 0)));
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = find_static(class, entry.key.string);
        const Value *slot = property ? class_static_slot(vm, property) : NULL;

        if (slot && !value_is_undefined(slot))
            array_set(vm, &result->array, entry.key, value_copy(slot));
    }
    return !vm->exception;
}

METHOD(ReflectionClass, getStaticPropertyValue, TENTATIVE, "string $name, mixed $default = UNKNOWN: mixed")
{
    const Class *class = evaluated_class_of(vm, self);
    const Property *property = class ? find_static(class, args[0].string) : NULL;
    const Value *slot = property ? class_static_slot(vm, property) : NULL;

    if (vm->exception)
        return false;
    if (slot && !value_is_undefined(slot))
        return give(result, value_copy(slot));
    if (!value_is_undefined(&args[1]))
        return give(result, value_copy(&args[1]));
    if (property)
        return throw_error(vm, "Typed property %s::$%s must not be accessed before initialization", class_name(class),
                           property->name->bytes);
    return throw_reflection(vm, "Property %s::$%s does not exist", class_name(class), args[0].string->bytes);
}

METHOD(ReflectionClass, setStaticPropertyValue, TENTATIVE, "string $name, mixed $value: void")
{
    const Class *class = evaluated_class_of(vm, self);

    if (!class)
        return false;

    const Property *property = find_static(class, args[0].string);
    if (!property)
        return throw_reflection(vm, "Class %s does not have a property named %s", class_name(class),
                                args[0].string->bytes);
    return reflection_write_static(vm, property, &args[1]);
}

static bool add_defaults(Vm *vm, Array **defaults, const Class *class, uint32_t static_flag)
{
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        Value value;

        if ((property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)) != static_flag ||
            !member_is_shown(class, property->flags, property->owner))
            continue;
        if (!property_default(vm, property, &value))
            return false;
        if (!value_is_undefined(&value))
            array_set(vm, defaults, entry.key, value);
    }
    return true;
}

METHOD(ReflectionClass, getDefaultProperties, TENTATIVE, ": array")
{
    const Class *class = evaluated_class_of(vm, self);

    return class && give(result, value_array(array_new_hash(vm, class->properties->count))) &&
           add_defaults(vm, &result->array, class, MODIFIER_STATIC) && add_defaults(vm, &result->array, class, 0);
}

/* Constants */

METHOD(ReflectionClass, hasConstant, TENTATIVE, "string $name: bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(table_find(class->constants, args[0].string)));
}

METHOD(ReflectionClass, getConstants, TENTATIVE, "?int $filter = null: array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;
    give(result, value_array(array_new_hash(vm, class->constants->count)));
    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;
        const Value *value = class_constant_value(vm, constant);

        if (!value)
            return false;
        if (passes_filter(&args[0], constant->flags & CONSTANT_MODIFIERS))
            array_set(vm, &result->array, entry.key, value_retain(value));
    }
    return true;
}

METHOD(ReflectionClass, getReflectionConstants, TENTATIVE, "?int $filter = null: array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *constants = array_new(vm, class->constants->count);
    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;
        if (passes_filter(&args[0], constant->flags & CONSTANT_MODIFIERS))
            array_push(vm, constants, reflect_constant(vm, CLASS(ReflectionClassConstant), constant));
    }
    return give(result, value_array(constants));
}

METHOD(ReflectionClass, getConstant, TENTATIVE, "string $name: mixed")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;
    ARRAY_FOREACH (class->constants, entry)
        if (!class_constant_value(vm, entry.value->pointer))
            return false;

    const ClassConstant *constant = table_find(class->constants, args[0].string);
    if (constant)
        return give(result, value_retain(class_constant_value(vm, constant)));
    return give(result, value_bool(false)) &&
           raise_deprecation(vm, "ReflectionClass::getConstant() for a non-existent constant is deprecated, use "
                                 "ReflectionClass::hasConstant() to check if the constant exists");
}

METHOD(ReflectionClass, getReflectionConstant, TENTATIVE, "string $name: ReflectionClassConstant|false")
{
    const Class *class = reflected_class(vm, self);
    const ClassConstant *constant = class ? table_find(class->constants, args[0].string) : NULL;

    return class &&
           give(result, constant ? reflect_constant(vm, CLASS(ReflectionClassConstant), constant) : value_bool(false));
}
