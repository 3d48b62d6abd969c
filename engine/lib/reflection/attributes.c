/* attributes.c: ReflectionAttribute. */
#include "compile/attribute_targets.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/attribute.h"

#define FILTER_BY_ANCESTOR 2

REFLECTOR_CLASS(ReflectionAttribute,
                "class ReflectionAttribute implements Reflector { const int IS_INSTANCEOF = 2; public string $name; }",
                0);

static Value reflect_attribute(Vm *vm, const Attribute *attribute, AttributeSite site)
{
    Object *object = reflector_new(vm, CLASS(ReflectionAttribute));
    Reflector *reflector = reflector_of(object);

    reflector_bind(vm, object, attribute, value_undefined(), attribute->name, NULL);
    reflector->class = site.scope;
    reflector->attribute.siblings = site.attributes;
    reflector->attribute.unit = site.unit;
    reflector->attribute.target = site.target;
    return value_object(object);
}

static bool is_wanted(Vm *vm, const Attribute *attribute, const Value *name, const Class *ancestor)
{
    if (ancestor) {
        const Class *class = class_find(vm, attribute->name, true);
        return class && class_is_a(class, ancestor);
    }
    if (value_is_null(name))
        return true;

    size_t skipped = name->string->bytes[0] == '\\';
    return bytes_compare_ignoring_case(attribute->name->bytes, attribute->name->length, name->string->bytes + skipped,
                                       name->string->length - skipped) == 0;
}

bool give_attributes(Vm *vm, const Value *args, Value *result, AttributeSite site)
{
    const Class *ancestor = NULL;

    if (args[1].integer & ~FILTER_BY_ANCESTOR)
        return throw_argument_value(vm, 2, "must be a valid attribute filter flag");
    if (value_is_string(&args[0]) && args[1].integer && !(ancestor = class_require(vm, args[0].string)))
        return false;

    Array *found = array_new(vm, site.attributes->count);
    for (uint32_t i = 0; i < site.attributes->count && !vm->exception; i++)
        if (!attribute_is_for_twin(&site.attributes->items[i], site.target) &&
            is_wanted(vm, &site.attributes->items[i], &args[0], ancestor))
            array_push(vm, found, reflect_attribute(vm, &site.attributes->items[i], site));
    return give(result, value_array(found)) && !vm->exception;
}

static const Attribute *attribute_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

METHOD(ReflectionAttribute, getName, "public", ": string")
{
    const Attribute *attribute = attribute_of(vm, self);
    return attribute && give(result, value_string(attribute->name));
}

METHOD(ReflectionAttribute, getTarget, "public", ": int")
{
    return attribute_of(vm, self) && give(result, value_int(reflector_of(self)->attribute.target));
}

METHOD(ReflectionAttribute, isRepeated, "public", ": bool")
{
    const Attribute *attribute = attribute_of(vm, self);
    return attribute &&
           give(result, value_bool(attribute_is_repeated(reflector_of(self)->attribute.siblings, attribute)));
}

METHOD(ReflectionAttribute, getArguments, "public", ": array")
{
    const Attribute *attribute = attribute_of(vm, self);
    Array *arguments = attribute ? attribute_arguments(vm, attribute, reflector_of(self)->class) : NULL;

    return arguments && give(result, value_array(arguments));
}

/* Computes the argument of the #[Attribute] on an attribute's class. */
static bool compute_flags(Vm *vm, const Class *class, const Attribute *marker, int64_t *flags)
{
    Value value = value_int(TARGET_ALL);

    if (marker->argument_count && !initializer_evaluate(vm, &marker->arguments[0].value, class, &value))
        return false;
    if (!value_is_int(&value)) {
        throw_error(vm, "Attribute::__construct(): Argument #1 ($flags) must be of type int, %s given",
                    value_describe(&value));
        value_release(vm, &value);
        return false;
    }
    *flags = value.integer;
    return !(*flags & ~(TARGET_ALL | ATTRIBUTE_IS_REPEATABLE)) || throw_error(vm, "Invalid attribute flags specified");
}

static bool check_placement(Vm *vm, const Reflector *reflector, const Class *class)
{
    const Attribute *attribute = reflector->subject, *marker = attributes_find(&class->attributes, "Attribute");
    int64_t flags;

    if (!marker)
        return throw_error(vm, "Attempting to use non-attribute class \"%s\" as attribute", class_name(class));
    if (attribute->delayed_error)
        return throw_error(vm, "%s", attribute->delayed_error->bytes);
    if (class->flags & CLASS_BUILTIN)
        return true;
    if (!compute_flags(vm, class, marker, &flags))
        return false;
    if (!(flags & reflector->attribute.target))
        return throw_error(vm, "%s",
                           attribute_target_fault(vm, attribute, reflector->attribute.target, (uint32_t)flags));
    if (!(flags & ATTRIBUTE_IS_REPEATABLE) && attribute_is_repeated(reflector->attribute.siblings, attribute))
        return throw_error(vm, "Attribute \"%s\" must not be repeated", attribute->name->bytes);
    return true;
}

METHOD(ReflectionAttribute, newInstance, "public", ": object")
{
    const Attribute *attribute = attribute_of(vm, self);
    const Reflector *reflector = reflector_of(self);

    if (!attribute)
        return false;

    const Class *class = class_find(vm, attribute->name, true);
    if (!class)
        return throw_error(vm, "Attribute class \"%s\" not found", attribute->name->bytes);
    if (!check_placement(vm, reflector, class))
        return false;

    Object *object = attribute_instantiate(vm, attribute, class, reflector->class, reflector->attribute.unit);
    return object && give(result, value_object(object));
}

METHOD(ReflectionAttribute, __toString, "public", ": string")
{
    const Attribute *attribute = attribute_of(vm, self);
    Description description = description_new(vm);

    if (!attribute)
        return false;
    describe_attribute(&description, attribute);
    return give_description(&description, result);
}

METHOD_ALIAS(ReflectionAttribute, __clone, reflector_refuse, "private", ": void");
METHOD_ALIAS(ReflectionAttribute, __construct, reflector_refuse, "private", "");
