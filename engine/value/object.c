/* object.c: making objects, their handles, and their destructors. */
#include "value/handles.h"
#include "value/lazy.h"
#include "value/object_store.h"
#include "value/release.h"
#include "value/upcalls.h"

#define NO_OBJECT ((Object *)UINTPTR_MAX) /* odd, like a free entry */

const ObjectHandlers standard_handlers = {0};

static COLD void grow_store(Vm *vm)
{
    ObjectStore *store = &vm->store;
    uint32_t capacity = store->capacity ? 2 * store->capacity : 256;
    store->objects = heap_resize_uncounted(&vm->heap, store->objects, capacity * sizeof(Object *));
    store->capacity = capacity;
    if (!store->count)
        store->objects[store->count++] = NO_OBJECT; /* there is no handle 0 */
}

ALWAYS_INLINE uint32_t take_handle(Vm *vm)
{
    if (UNLIKELY(vm->store.count == vm->store.capacity))
        grow_store(vm);
    return object_store_take(&vm->store);
}

uint32_t handle_reserve(Vm *vm)
{
    uint32_t handle = take_handle(vm);
    vm->store.objects[handle] = NO_OBJECT;
    return handle;
}

void handle_return(Vm *vm, uint32_t handle)
{
    if (handle < vm->store.count && vm->store.objects[handle] == NO_OBJECT)
        object_store_remove(&vm->store, handle);
}

Object *object_allocate(Vm *vm, const Class *class, const Value *defaults)
{
    uint32_t slot_count = class->slot_count, native_size = class->native_size;
    char *block = vm_allocate(vm, native_size + sizeof(Object) + slot_count * sizeof(Value));
    Object *object = (Object *)(block + native_size);
    uint32_t handle = take_handle(vm);
    vm->store.objects[handle] = object;
    *object = (Object){.header = {1, TYPE_OBJECT}, .handle = handle, .class = class};
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        object->slots[slot] = defaults[slot];
        if (UNLIKELY(defaults[slot].is_counted))
            defaults[slot].counted->count++;
    }
    if (native_size)
        memset(block, 0, native_size);
    if (UNLIKELY(class->handlers->create))
        class->handlers->create(vm, object);
    return object;
}

static NOINLINE Object *new_with_checks(Vm *vm, const Class *class)
{
    if (class->flags & CLASS_NOT_INSTANTIABLE) {
        bool is_class = !(class->flags & (CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM));
        throw_error(vm, "Cannot instantiate %s %s", is_class ? "abstract class" : class_kind_name(class),
                    class_name(class));
        return NULL;
    }
    const Value *defaults = class_defaults(vm, class);
    return defaults || !vm->exception ? object_allocate(vm, class, defaults) : NULL;
}

Object *object_new(Vm *vm, const Class *class)
{
    if (UNLIKELY(class->flags & (CLASS_NOT_INSTANTIABLE | CLASS_NEEDS_EVALUATION)))
        return new_with_checks(vm, class);
    return object_allocate(vm, class, class->defaults);
}

static bool may_call_destructor(Vm *vm, const Object *object, const Function *destructor)
{
    if (!(destructor->flags & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)))
        return true;
    const char *visibility = visibility_name(destructor->flags), *name = class_name(object->class);
    if (!vm->stack.frame) {
        raise_warning(vm, "Call to %s %s::__destruct() from global scope during shutdown ignored", visibility, name);
        return false;
    }
    const Class *scope = vm_scope(vm);
    const Class *owner = destructor->flags & MODIFIER_PRIVATE ? object->class
                         : destructor->prototype              ? destructor->prototype->scope
                                                              : destructor->scope;
    return member_is_visible(destructor->flags, owner, scope) ||
           throw_error(vm, "Call to %s %s::__destruct() from %s%s", visibility, name, scope ? "scope " : "global scope",
                       scope ? class_name(scope) : "");
}

static void call_destructor(Vm *vm, Object *object)
{
    const Function *destructor = object->class->special[SPECIAL_DESTRUCT];
    Object *pending = vm->exception;
    if (object_is_lazy(object) || !may_call_destructor(vm, object, destructor))
        return;
    vm->exception = NULL;
    call_method(vm, object, destructor, 0, NULL, NULL);
    if (!vm->exception)
        vm->exception = pending;
    else if (pending)
        exception_chain(vm, vm->exception, pending);
}

void object_destruct(Vm *vm, Object *object)
{
    object->flags |= OBJECT_DESTRUCTED;
    if (vm->destructors_disabled)
        return;
    /* What the destructor's own code releases is freed at once, however deep this object lay. A built-in class's
     * destructor need not check the stack, so where that has run out, releasing goes on without recursion. */
    uint32_t depth = vm->destroy_depth;
    vm->destroy_depth = !stack_is_exhausted(vm->stack.machine_limit) ? 0
                        : depth < DEEPEST_RELEASE                    ? DEEPEST_RELEASE
                                                                     : depth + 1;
    if (object->class->handlers->destruct)
        object->class->handlers->destruct(vm, object);
    else
        call_destructor(vm, object);
    vm->destroy_depth = depth;
}

void objects_destruct_all(Vm *vm)
{
    vm->store.first_free = HANDLES_NOT_REUSED;
    for (uint32_t handle = 1; handle < vm->store.count && !vm->exception; handle++) {
        Object *object = vm->store.objects[handle];
        if (((uintptr_t)object & 1) || !object_awaits_destructor(object))
            continue;
        object_destruct(vm, object_retain(object));
        object_release(vm, object);
    }
}
