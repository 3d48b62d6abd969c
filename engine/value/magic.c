/* magic.c: calling __get(), __set(), __isset() and __unset(), none of which is re-entered for the same property. */
#include "value/convert.h"
#include "value/property_access.h"

typedef struct Guard {
    const Object *object;
    const String *name;
    SpecialMethod method;
} Guard;

/* The calls that are under way, oldest first. Fibers can end them in any order. */
typedef struct Guards {
    Guard *items;
    uint32_t count, capacity;
} Guards;

REQUEST_STATE(Guards, guards_of)

/* A proxy and its real instance are one object to the script, so they share their guards. */
static bool is_same_object(Vm *vm, const Object *left, const Object *right)
{
    return left == right || ((left->flags & OBJECT_PROXY) && lazy_object_instance(vm, left) == right) ||
           ((right->flags & OBJECT_PROXY) && lazy_object_instance(vm, right) == left);
}

static NOINLINE bool is_guarded(Vm *vm, const Object *object, const String *name, SpecialMethod method)
{
    const Guards *guards = guards_of(vm);

    for (uint32_t at = guards->count; at-- > 0;) {
        const Guard *guard = &guards->items[at];
        if (guard->method == method && is_same_object(vm, guard->object, object) && string_equals(guard->name, name))
            return true;
    }
    return false;
}

bool magic_is_available(Vm *vm, const Object *object, const String *name, SpecialMethod method)
{
    return object->class->special[method] && (!guards_of(vm)->count || !is_guarded(vm, object, name, method));
}

static void guard_enter(Vm *vm, Guards *guards, Guard guard)
{
    if (guards->count == guards->capacity) {
        uint32_t capacity = guards->capacity * 2 + 8;
        guards->items =
            heap_resize(&vm->heap, guards->items, guards->capacity * sizeof(Guard), capacity * sizeof(Guard));
        guards->capacity = capacity;
    }
    guards->items[guards->count++] = guard;
}

static void guard_leave(Guards *guards, Guard guard)
{
    Guard *found = &guards->items[guards->count - 1];

    while (found->object != guard.object || found->name != guard.name || found->method != guard.method)
        found--;
    *found = guards->items[--guards->count];
}

bool magic_call(Vm *vm, Object *object, String *name, SpecialMethod method, const Value *value, Value *result)
{
    Guard guard = {object_retain(object), string_retain(name), method};
    Value arguments[] = {value_string(name), value ? value_load(value) : value_null()};
    const Function *function = object->class->special[method];
    Guards *guards = guards_of(vm);

    guard_enter(vm, guards, guard);
    bool succeeded = method == SPECIAL_GET ? call_method_for_reference(vm, object, function, 1, arguments, result)
                                           : call_method(vm, object, function, value ? 2 : 1, arguments, result);
    guard_leave(guards, guard);
    string_release(vm, name);
    object_release(vm, object);
    return succeeded;
}

bool magic_says_set(Vm *vm, Object *object, String *name)
{
    Value answer;
    bool is_set = magic_call(vm, object, name, SPECIAL_ISSET, NULL, &answer) && value_to_bool(vm, &answer);

    value_release(vm, &answer);
    return is_set;
}
