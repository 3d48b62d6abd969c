/* lazy.h: lazy objects. A GHOST fills in its own properties when one is first used. A PROXY gets a real instance from
 * its factory at that moment, and from then on forwards every property to it. Neither is destructed while it has
 * OBJECT_LAZY or OBJECT_PROXY. */
#pragma once
#include "value/object.h"

/* The values are those of ReflectionClass's constants. */
typedef enum LazyOption {
    LAZY_SKIP_ON_SERIALIZE = 8,
    LAZY_SKIP_DESTRUCTOR = 16,
} LazyOption;

typedef enum LazyKind {
    LAZY_GHOST,
    LAZY_PROXY,
} LazyKind;

ALWAYS_INLINE bool object_is_lazy(const Object *object)
{
    return UNLIKELY(object->flags & (OBJECT_LAZY | OBJECT_PROXY));
}

/* Initializes a lazy object if need be, and returns the borrowed object that holds its properties: itself, or a proxy's
 * real instance. Any other object is returned as it is. NULL on failure. PHP code can reset a proxy, which drops that
 * instance: see lazy_object_enter(). */
Object *lazy_object_initialize(Vm *vm, Object *object);

/* The same, but an object that was made with LAZY_SKIP_ON_SERIALIZE stays as it is. */
Object *lazy_object_for_serializing(Vm *vm, Object *object);

/* The borrowed real instance of an initialized proxy, or NULL. */
Object *lazy_object_instance(Vm *vm, const Object *object);

/* Follows initialized proxies to the borrowed object that has, or will have, the properties. It runs no PHP code. */
Object *lazy_object_holder(Vm *vm, Object *object);

/* What var_dump() puts ahead of "object(": "lazy ghost ", "lazy proxy " or nothing. */
static inline const char *lazy_object_prefix(const Object *object)
{
    return object->flags & OBJECT_PROXY ? "lazy proxy " : object->flags & OBJECT_LAZY ? "lazy ghost " : "";
}

/* For freeing and collecting an object of which object_is_lazy() holds. */
void lazy_object_forget(Vm *vm, Object *object);
void lazy_object_trace(Vm *vm, Object *object, Tracer *tracer);

/* What makes an object lazy. `callee` is what `initializer` resolves to. */
typedef struct LazyRecipe {
    LazyKind kind;
    uint32_t options;
    const Value *initializer;
    const Callable *callee;
} LazyRecipe;

/* Returns an owned lazy object, or NULL on failure. */
Object *lazy_object_new(Vm *vm, const Class *class, const LazyRecipe *recipe);

/* Destructs `object` and makes the properties of `class`, its class or an ancestor, lazy again. */
MUST_CHECK bool lazy_object_reset(Vm *vm, Object *object, const Class *class, const LazyRecipe *recipe);

/* The borrowed initializer of an object that has OBJECT_LAZY. */
const Value *lazy_object_initializer(Vm *vm, const Object *object);

/* Ends the laziness of an object that has OBJECT_LAZY without its initializer: lazy properties get their defaults. */
MUST_CHECK bool lazy_object_mark_initialized(Vm *vm, Object *object);

/* After a slot lost SLOT_LAZY: an object with no lazy property left stops being lazy. */
void lazy_object_settle(Vm *vm, Object *object);

/* Returns an owned, initialized proxy of the class of `proxy` for `instance`, which it takes. */
Object *lazy_proxy_copy(Vm *vm, const Object *proxy, Object *instance);
