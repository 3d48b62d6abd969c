/* lazy.c: making objects lazy, and initializing them. */
#include "value/property_access.h"
#include "value/upcalls.h"

typedef struct Laziness {
    Value initializer; /* undefined once a proxy is initialized */
    Callable callee;
    Object *instance;
    uint32_t options;
} Laziness;

/* An object has an entry while it is lazy, and also while its initializer runs, when its flags say that it is not. */
typedef struct LazyObjects {
    Array *by_handle;
} LazyObjects;

REQUEST_STATE(LazyObjects, lazy_objects)

static Laziness *laziness_of(Vm *vm, const Object *object)
{
    const Array *table = lazy_objects(vm)->by_handle;
    const Value *found = table ? array_find_int(table, object->handle) : NULL;

    return found ? found->pointer : NULL;
}

static Laziness *laziness_add(Vm *vm, const Object *object)
{
    LazyObjects *objects = lazy_objects(vm);
    Laziness *laziness = heap_allocate_zeroed(&vm->heap, sizeof(Laziness));

    if (!objects->by_handle)
        objects->by_handle = array_new_hash(vm, 0);
    array_set(vm, &objects->by_handle, array_key_int(object->handle), value_pointer(laziness));
    return laziness;
}

static void release_initializer(Vm *vm, Laziness *laziness)
{
    Laziness old = *laziness;

    if (value_is_undefined(&old.initializer))
        return;
    laziness->initializer = value_undefined();
    callable_release(vm, &old.callee);
    value_release(vm, &old.initializer);
}

void lazy_object_forget(Vm *vm, Object *object)
{
    Laziness *laziness = laziness_of(vm, object);

    object->flags &= ~(OBJECT_LAZY | OBJECT_PROXY);
    if (!laziness)
        return;
    array_remove(vm, &lazy_objects(vm)->by_handle, array_key_int(object->handle));
    release_initializer(vm, laziness);
    if (laziness->instance)
        object_release(vm, laziness->instance);
    vm_free(vm, laziness, sizeof(Laziness));
}

void lazy_object_trace(Vm *vm, Object *object, Tracer *tracer)
{
    const Laziness *laziness = laziness_of(vm, object);

    if (!laziness)
        return;
    tracer_visit_object(tracer, laziness->instance);
    if (!value_is_undefined(&laziness->initializer)) {
        tracer_visit(tracer, &laziness->initializer);
        callable_trace(&laziness->callee, tracer);
    }
}

Object *lazy_object_instance(Vm *vm, const Object *object)
{
    return (object->flags & (OBJECT_PROXY | OBJECT_LAZY)) == OBJECT_PROXY ? laziness_of(vm, object)->instance : NULL;
}

Object *lazy_object_holder(Vm *vm, Object *object)
{
    for (Object *instance; (instance = lazy_object_instance(vm, object));)
        object = instance;
    return object;
}

const Value *lazy_object_initializer(Vm *vm, const Object *object)
{
    return &laziness_of(vm, object)->initializer;
}

static bool may_reset(Vm *vm, const Object *object)
{
    return object_is_lazy(object) || !laziness_of(vm, object) ||
           throw_error(vm, "Can not reset an object while it is being initialized");
}

void lazy_object_settle(Vm *vm, Object *object)
{
    if (!(object->flags & OBJECT_LAZY))
        return;
    for (uint32_t i = 0; i < object->class->slot_count; i++)
        if (slot_is_lazy(&object->slots[i]))
            return;
    lazy_object_forget(vm, object);
}

/* Making */

static bool may_be_lazy(Vm *vm, const Class *class)
{
    for (const Class *ancestor = class; ancestor; ancestor = ancestor->parent) {
        if (!(ancestor->flags & CLASS_BUILTIN) || ancestor == CLASS(stdClass))
            continue;
        if (ancestor == class)
            return throw_error(vm, "Cannot make instance of internal class lazy: %s is internal", class_name(class));
        return throw_error(vm, "Cannot make instance of internal class lazy: %s inherits internal class %s",
                           class_name(class), class_name(ancestor));
    }
    return true;
}

/* A readonly property keeps its value if it is final, or the object's class is. */
static bool survives_reset(const Object *object, uint32_t index)
{
    const Property *property = object->class->slots[index];

    return (property->flags & MODIFIER_READONLY) && !value_is_undefined(&object->slots[index]) &&
           ((property->flags | object->class->flags) & MODIFIER_FINAL);
}

/* Makes the first `count` slots lazy and drops the dynamic properties. Returns what they held as an owned list, for the
 * caller to release once the object is in order, since destructors may look at it. */
static Array *empty_object(Vm *vm, Object *object, uint32_t count, bool keeps_readonly)
{
    Array *contents = array_new(vm, 0);

    if (object->dynamic)
        array_push(vm, contents, value_array(object->dynamic));
    object->dynamic = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (keeps_readonly && survives_reset(object, i))
            continue;
        Value old = object_take_slot(vm, object, i, SLOT_LAZY);
        if (old.is_counted)
            array_push(vm, contents, old);
    }
    return contents;
}

static void make_lazy(Vm *vm, Object *object, const Class *class, const LazyRecipe *recipe)
{
    Array *contents = empty_object(vm, object, class->slot_count, true);
    Laziness *laziness = laziness_add(vm, object);

    *laziness = (Laziness){value_retain(recipe->initializer), *recipe->callee, NULL, recipe->options};
    callable_retain(recipe->callee);
    object->flags |= recipe->kind == LAZY_PROXY ? OBJECT_LAZY | OBJECT_PROXY : OBJECT_LAZY;
    object->flags &= ~OBJECT_DESTRUCTED;
    lazy_object_settle(vm, object);
    array_release(vm, contents);
}

Object *lazy_object_new(Vm *vm, const Class *class, const LazyRecipe *recipe)
{
    Object *object = may_be_lazy(vm, class) ? object_new(vm, class) : NULL;

    if (object)
        make_lazy(vm, object, class, recipe);
    return object;
}

bool lazy_object_reset(Vm *vm, Object *object, const Class *class, const LazyRecipe *recipe)
{
    const Function *destructor = object->class->special[SPECIAL_DESTRUCT];

    if (!may_reset(vm, object) || !may_be_lazy(vm, object->class))
        return false;
    if (!object_is_lazy(object) && destructor && !(recipe->options & LAZY_SKIP_DESTRUCTOR) &&
        !(object->flags & OBJECT_DESTRUCTED)) {
        object->flags |= OBJECT_DESTRUCTED;
        if (!call_method(vm, object, destructor, 0, NULL, NULL))
            return false;
    }
    /* The destructor of a proxy's real instance may make the proxy lazy again. */
    while (object_is_lazy(object))
        lazy_object_forget(vm, object);
    if (!may_reset(vm, object))
        return false;
    make_lazy(vm, object, class, recipe);
    return !vm->exception;
}

Object *lazy_proxy_copy(Vm *vm, const Object *proxy, Object *instance)
{
    Object *copy = object_allocate(vm, proxy->class, proxy->class->defaults);

    array_release(vm, empty_object(vm, copy, copy->class->slot_count, false));
    laziness_add(vm, copy)->instance = instance;
    copy->flags |= OBJECT_PROXY;
    return copy;
}

/* Initializing */

/* What a ghost held before its initializer ran, to be put back if that fails. */
typedef struct Snapshot {
    Value *slots;
    Array *dynamic;
} Snapshot;

static Snapshot begin_initializing(Vm *vm, Object *object)
{
    uint32_t count = object->class->slot_count;
    Snapshot snapshot = {vm_allocate(vm, count * sizeof(Value)),
                         object->dynamic ? array_retain(object->dynamic) : NULL};

    for (uint32_t i = 0; i < count; i++) {
        value_retain(&object->slots[i]);
        snapshot.slots[i] = object->slots[i];
    }
    object->flags &= ~OBJECT_LAZY;
    return snapshot;
}

/* Exchanges the object's contents with the snapshot's. */
static void revert(Vm *vm, Object *object, Snapshot *snapshot)
{
    Array *dynamic = object->dynamic;

    for (uint32_t i = 0; i < object->class->slot_count; i++) {
        Value written = object_take_slot(vm, object, i, 0);
        const Property *property = object->class->slots[i];
        object->slots[i] = snapshot->slots[i];
        if (value_is_reference(&object->slots[i]) && type_is_declared(&property->type))
            reference_add_source(vm, object->slots[i].reference, property);
        snapshot->slots[i] = written;
    }
    object->dynamic = snapshot->dynamic;
    snapshot->dynamic = dynamic;
    object->flags |= OBJECT_LAZY;
}

static void snapshot_free(Vm *vm, const Object *object, Snapshot *snapshot)
{
    for (uint32_t i = 0; i < object->class->slot_count; i++)
        value_release(vm, &snapshot->slots[i]);
    vm_free(vm, snapshot->slots, object->class->slot_count * sizeof(Value));
    if (snapshot->dynamic)
        array_release(vm, snapshot->dynamic);
}

static bool fill_lazy_slots(Vm *vm, Object *object)
{
    const Value *defaults = class_defaults(vm, object->class);

    for (uint32_t i = 0; defaults && i < object->class->slot_count; i++)
        if (slot_is_lazy(&object->slots[i]))
            value_store(&object->slots[i], value_retain(&defaults[i]));
    return defaults != NULL;
}

bool lazy_object_mark_initialized(Vm *vm, Object *object)
{
    if (!fill_lazy_slots(vm, object))
        return false;
    lazy_object_forget(vm, object);
    return !vm->exception;
}

static bool run_ghost_initializer(Vm *vm, Object *object, const Laziness *laziness)
{
    Value argument = value_object(object), result;

    if (!fill_lazy_slots(vm, object) || !call_function(vm, &laziness->callee, 1, &argument, &result))
        return false;
    if (value_is_null(&result))
        return true;
    value_release(vm, &result);
    return throw_type_error(vm, "Lazy object initializer must return NULL or no value");
}

static bool can_stand_for(const Class *proxy, const Class *real)
{
    return class_is_a(proxy, real) && proxy->slot_count == real->slot_count &&
           (proxy->special[SPECIAL_DESTRUCT] ? proxy->special[SPECIAL_DESTRUCT]->code : NULL) ==
               (real->special[SPECIAL_DESTRUCT] ? real->special[SPECIAL_DESTRUCT]->code : NULL) &&
           (proxy->special[SPECIAL_CLONE] ? proxy->special[SPECIAL_CLONE]->code : NULL) ==
               (real->special[SPECIAL_CLONE] ? real->special[SPECIAL_CLONE]->code : NULL);
}

static bool check_real_instance(Vm *vm, const Object *proxy, const Value *result)
{
    if (!value_is_object(result))
        return throw_type_error(vm,
                                "Lazy proxy factory must return an instance of a class compatible with %s, %s returned",
                                class_name(proxy->class), value_describe(result));
    if (!can_stand_for(proxy->class, result->object->class))
        return throw_type_error(
            vm,
            "The real instance class %s is not compatible with the proxy class %s. The proxy must "
            "be a instance of the same class as the real instance, or a sub-class with no additional "
            "properties, and no overrides of the __destructor or __clone methods.",
            class_name(result->object->class), class_name(proxy->class));
    if (result->object == proxy || object_is_lazy(result->object))
        return throw_error(vm, "Lazy proxy factory must return a non-lazy object");
    return true;
}

static bool run_proxy_factory(Vm *vm, Object *object, Laziness *laziness)
{
    Value argument = value_object(object), result;

    if (!call_function(vm, &laziness->callee, 1, &argument, &result))
        return false;
    if (!check_real_instance(vm, object, &result)) {
        value_release(vm, &result);
        return false;
    }
    laziness->instance = result.object;
    return true;
}

static bool initialize_ghost(Vm *vm, Object *object)
{
    Snapshot snapshot = begin_initializing(vm, object);

    if (run_ghost_initializer(vm, object, laziness_of(vm, object)))
        lazy_object_forget(vm, object);
    else
        revert(vm, object, &snapshot);
    snapshot_free(vm, object, &snapshot);
    return !vm->exception;
}

/* What a factory that fails did to the proxy is not undone. */
static bool initialize_proxy(Vm *vm, Object *object)
{
    Laziness *laziness = laziness_of(vm, object);

    object->flags &= ~(OBJECT_LAZY | OBJECT_PROXY);
    if (!run_proxy_factory(vm, object, laziness)) {
        object->flags |= OBJECT_LAZY | OBJECT_PROXY;
        return false;
    }
    Array *contents = empty_object(vm, object, object->class->slot_count, false);
    object->flags |= OBJECT_PROXY;
    release_initializer(vm, laziness);
    array_release(vm, contents);
    return !vm->exception;
}

static Object *initialize_chain(Vm *vm, Object *object, uint32_t skipping_option)
{
    /* A real instance may itself have been made lazy since. */
    while (object_is_lazy(object)) {
        vm_check_time(vm);
        if (!(object->flags & OBJECT_LAZY)) {
            object = lazy_object_instance(vm, object);
            continue;
        }
        if (laziness_of(vm, object)->options & skipping_option)
            break;
        object_retain(object);
        bool succeeded = object->flags & OBJECT_PROXY ? initialize_proxy(vm, object) : initialize_ghost(vm, object);
        if (succeeded && object->header.count == 1)
            succeeded = throw_error(vm, "Lazy object was released during initialization");
        object_release(vm, object);
        if (!succeeded)
            return NULL;
    }
    return object;
}

Object *lazy_object_initialize(Vm *vm, Object *object)
{
    return initialize_chain(vm, object, 0);
}

Object *lazy_object_for_serializing(Vm *vm, Object *object)
{
    return initialize_chain(vm, object, LAZY_SKIP_ON_SERIALIZE);
}
