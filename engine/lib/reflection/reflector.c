/* reflector.c: what all reflection objects have in common, and the extension's small classes. */
#include "lib/reflection/reflector.h"
#include "value/php5.h"

EXTENSION(Reflection);

enum {
    SLOT_OF_NAME,
    SLOT_OF_CLASS,
};

BUILTIN_CLASS(ReflectionException, "class ReflectionException extends Exception {}");
BUILTIN_CLASS(Reflector, "interface Reflector extends Stringable {}");
BUILTIN_CLASS(Reflection, "class Reflection {}");

METHOD(Reflection, getModifierNames, TENTATIVE " static", "int $modifiers: array")
{
    static const struct {
        uint32_t mask, bits;
        const char *name;
    } words[] = {
        {MODIFIER_ABSTRACT, MODIFIER_ABSTRACT, "abstract"},
        {MODIFIER_FINAL, MODIFIER_FINAL, "final"},
        {SHOWN_AS_VIRTUAL, SHOWN_AS_VIRTUAL, "virtual"},
        {MODIFIER_VISIBILITY, MODIFIER_PUBLIC, "public"},
        {MODIFIER_VISIBILITY, MODIFIER_PROTECTED, "protected"},
        {MODIFIER_VISIBILITY, MODIFIER_PRIVATE, "private"},
        {MODIFIER_SET_VISIBILITY, MODIFIER_PROTECTED_SET, "protected(set)"},
        {MODIFIER_SET_VISIBILITY, MODIFIER_PRIVATE_SET, "private(set)"},
        {MODIFIER_STATIC, MODIFIER_STATIC, "static"},
        {MODIFIER_READONLY, MODIFIER_READONLY, "readonly"},
    };
    int64_t modifiers = args[0].integer | (args[0].integer & SHOWN_AS_READONLY_CLASS ? MODIFIER_READONLY : 0);
    Array *names = array_new(vm, 0);

    for (size_t i = 0; i < COUNT_OF(words); i++)
        if ((modifiers & words[i].mask) == words[i].bits)
            array_push(vm, names, value_text(vm, words[i].name));
    return give(result, value_array(names));
}

static void free_reflector(Vm *vm, Object *object)
{
    value_replace(vm, &reflector_of(object)->held, value_undefined());
}

static void trace_reflector(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit(tracer, &reflector_of(object)->held);
}

static bool write_reflector_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    if ((string_is(name, "name") || string_is(name, "class")) && table_find(object->class->properties, name))
        return throw_reflection(vm, "Cannot set read-only property %s::$%s", class_name(object->class), name->bytes);
    return standard_write_property(vm, object, name, scope, value);
}

const ObjectHandlers reflector_handlers = {
    .free = free_reflector,
    .trace = trace_reflector,
    .write_property = write_reflector_property,
};

NATIVE_BODY(reflector_refuse)
{
    if (vm->stack.frame->function->flags & FUNCTION_CONSTRUCTOR)
        return throw_reflection(vm, "Cannot directly instantiate %s", class_name(self->class));
    return throw_reflection(vm, "Cannot clone object using __clone()");
}

const void *reflector_subject(Vm *vm, Object *object)
{
    const void *subject = reflector_of(object)->subject;

    if (UNLIKELY(!subject))
        throw_error(vm, "Internal error: Failed to retrieve the reflection object");
    return subject;
}

static void set_name(Vm *vm, Object *object, uint32_t slot, const String *name)
{
    if (name)
        value_replace(vm, value_target(&object->slots[slot]), value_string(string_retain(name)));
}

/* An object can be constructed again while one of its own methods runs, so what it held before stays for the request.
 */
void reflector_bind(Vm *vm, Object *object, const void *subject, Value held, const String *name,
                    const String *class_name)
{
    Reflector *reflector = reflector_of(object);

    reflector->subject = subject;
    value_store(&reflector->held, held);
    set_name(vm, object, SLOT_OF_NAME, name);
    set_name(vm, object, SLOT_OF_CLASS, class_name);
}

const Class *reflection_require_class(Vm *vm, const Value *object_or_name, int64_t code)
{
    if (value_is_object(object_or_name))
        return object_or_name->object->class;

    const Class *class = class_find(vm, object_or_name->string, true);
    if (!class && !vm->exception)
        throw_exception(vm, CLASS(ReflectionException), code,
                        vm_is_php5(vm) ? "Class %s does not exist" : "Class \"%s\" does not exist",
                        object_or_name->string->bytes);
    return class;
}

static size_t namespace_length(const String *name)
{
    const char *separator = memrchr(name->bytes, '\\', name->length);
    return separator ? (size_t)(separator - name->bytes) : 0;
}

bool reflection_is_in_namespace(const String *name)
{
    return namespace_length(name) > 0;
}

Value reflection_namespace_name(Vm *vm, const String *name)
{
    return value_bytes(vm, name->bytes, namespace_length(name));
}

Value reflection_short_name(Vm *vm, const String *name)
{
    size_t skipped = reflection_is_in_namespace(name) ? namespace_length(name) + 1 : 0;
    return value_string(string_slice(vm, name, skipped, name->length - skipped));
}
