/* reflector.h: the native part that all reflection objects have, and the makers of each kind. */
#pragma once
#include "lib/reflection/reflected.h"
#include "vm/link.h"

#define TENTATIVE "#[Tentative] public"

#define METHOD_MODIFIERS (MODIFIER_VISIBILITY | MODIFIER_STATIC | MODIFIER_ABSTRACT | MODIFIER_FINAL)
#define CONSTANT_MODIFIERS (MODIFIER_VISIBILITY | MODIFIER_FINAL)

/* The bits that Reflection gives these two, where the engine has others. */
#define SHOWN_AS_VIRTUAL 0x200
#define SHOWN_AS_READONLY_CLASS 0x10000

/* Code and classes last for the request, so only a closure's function needs `held` to stay valid. */
typedef struct Reflector {
    const void *subject; /* NULL until it is constructed */
    const Class *class;  /* the one that a member was asked of, or that an attribute's arguments see */
    Value held;          /* owned: a closure, an object, a dynamic property's name or a reference */
    union {
        uint32_t position; /* of a parameter, whose subject is its function */
        Type type;         /* which is its own subject */
        struct {
            const Attributes *siblings;
            const Unit *unit;
            uint32_t target;
        } attribute;
    };
} Reflector;

extern const ObjectHandlers reflector_handlers;

/* Declares a class that has a Reflector and no parent that does. */
#define REFLECTOR_CLASS(name, source, extra_flags) \
    BUILTIN_CLASS(name, source, .handlers = &reflector_handlers, .native_size = NATIVE_SIZE(Reflector), \
                  .flags = CLASS_NOT_SERIALIZABLE | (extra_flags))

/* The body of the private __clone() and __construct() that keep scripts from making these objects. */
Native reflector_refuse;

/* Defines a method that tests the `flags` of what `subject_of(vm, self)` returns. */
#define FLAG_METHOD(class, name, prefix, subject_of, wanted) \
    METHOD(class, name, prefix, ": bool") \
    { \
        __auto_type subject = subject_of(vm, self); \
        return subject && give(result, value_bool(subject->flags & (wanted))); \
    } \
    Native method_##class##_##name

static inline Reflector *reflector_of(Object *object)
{
    return NATIVE(Reflector, object);
}

/* Returns the subject, or NULL after throwing if the object was never constructed. */
const void *reflector_subject(Vm *vm, Object *object);

/* Sets the subject and takes `held`. `name` and `class_name` fill the properties of those names, unless NULL. */
void reflector_bind(Vm *vm, Object *object, const void *subject, Value held, const String *name,
                    const String *class_name);

/* Returns an owned object of a built-in reflection class, with no subject yet. */
static inline Object *reflector_new(Vm *vm, const Class *class)
{
    return object_allocate(vm, class, class->defaults);
}

/* The class of an object or a name. Throws ReflectionException with `code` if there is none. */
const Class *reflection_require_class(Vm *vm, const Value *object_or_name, int64_t code);

/* A string that may be NULL, as `string|false`. */
static inline Value string_or_false(const String *string)
{
    return string ? value_string(string_retain(string)) : value_bool(false);
}

static inline Value text_or_false(Vm *vm, const char *text)
{
    return text ? value_text(vm, text) : value_bool(false);
}

/* The parts of a qualified name, owned. */
Value reflection_namespace_name(Vm *vm, const String *name);
Value reflection_short_name(Vm *vm, const String *name);
bool reflection_is_in_namespace(const String *name);

/* These return owned objects. */
Value reflect_class(Vm *vm, const Class *class);
Value reflect_function(Vm *vm, const Function *function);
Value reflect_method(Vm *vm, const Class *class, const Function *method);
Value reflect_parameter(Vm *vm, const Function *function, uint32_t position);
Value reflect_property(Vm *vm, const Class *class, const Property *property);
Value reflect_dynamic_property(Vm *vm, const Class *class, const String *name);
Value reflect_constant(Vm *vm, const Class *reflection_class, const ClassConstant *constant);

/* These return null for no declared type and for no extension. */
Value reflect_type(Vm *vm, const Type *type);
Value reflect_extension(Vm *vm, const char *name);

/* A ReflectionMethod for a method, and else a ReflectionFunction. */
Value reflect_any_function(Vm *vm, const Function *function);

/* Binds a function, method or parameter, and keeps the closure alive that `function` may lie in. */
void reflector_bind_function(Vm *vm, Object *object, const Function *function, const String *name,
                             const String *class_name);

/* Throws ReflectionException if there is none. `name` may start with a backslash. */
const Function *reflection_require_function(Vm *vm, const String *name);

/* Also finds Closure::__invoke(), which has the signature of `instance` if that is a closure. */
const Function *reflection_find_method(Vm *vm, const Class *class, const Value *instance, const String *name);
const Function *reflection_require_method(Vm *vm, const Class *class, const Value *instance, const String *name);

/* Whether Reflection calls it internal: it has no source. */
bool function_is_internal(const Function *function);

/* The extension of a built-in function, or NULL. */
const char *function_extension(const Function *function);

/* Whether a class shows the member: it inherits its ancestors' private ones only to keep them working. */
static inline bool member_is_shown(const Class *class, uint32_t flags, const Class *owner)
{
    return !(flags & MODIFIER_PRIVATE) || owner == class;
}

/* Returns the property if the class shows it, or NULL. */
const Property *reflection_find_property(const Class *class, const String *name);

/* `instance` need not be an object. The first returns an owned list. */
Array *reflection_dynamic_names(Vm *vm, const Value *instance);
bool reflection_has_dynamic(Vm *vm, const Value *instance, const String *name);

uint32_t property_shown_modifiers(const Property *property);
bool property_has_default(const Property *property);
MUST_CHECK bool reflection_write_static(Vm *vm, const Property *property, const Value *value);

/* Where attributes stand. */
typedef struct AttributeSite {
    const Attributes *attributes;
    uint32_t target;
    const Class *scope;
    const Unit *unit;
} AttributeSite;

#define ATTRIBUTE_FILTER "?string $name = null, int $flags = 0: array"

/* The body of every getAttributes(). */
bool give_attributes(Vm *vm, const Value *args, Value *result, AttributeSite site);
