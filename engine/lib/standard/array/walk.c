/* walk.c: array_walk() and array_walk_recursive(), whose callback may change what is being walked. */
#include "lib/standard/array/elements.h"
#include "lib/standard/array/raw_properties.h"
#include "value/lazy.h"

typedef struct Walk {
    Callable callback;
    const Value *extra; /* undefined if there is none */
    bool is_recursive;
} Walk;

/* The variables that a walk is inside of. */
typedef struct Path {
    Reference *variable;
    const struct Path *outer;
} Path;

static bool walk_variable(Vm *vm, const Walk *walk, const Path *path);

static bool is_on_path(const Path *path, const Reference *variable)
{
    while (path && path->variable != variable)
        path = path->outer;
    return path != NULL;
}

static bool visit(Vm *vm, const Walk *walk, const Path *path, ArrayKey key, Reference *element)
{
    bool is_shared = element->header.count++ > 1;
    Value arguments[] = {value_reference(element), array_key_value(key), value_load(walk->extra)};
    if (!walk->is_recursive || !value_is_array(&element->value))
        call_function(vm, &walk->callback, value_is_undefined(walk->extra) ? 2 : 3, arguments, NULL);
    else if (is_shared && is_on_path(path, element))
        throw_error(vm, "Recursion detected");
    else if (vm_check_stack(vm))
        walk_variable(vm, walk, &(Path){element, path});
    value_release(vm, &arguments[0]);
    value_release(vm, &arguments[1]);
    return !vm->exception;
}

/* These two stop when the variable no longer has their subject. */

static void walk_array(Vm *vm, const Walk *walk, const Path *path)
{
    Value *variable = &path->variable->value;
    uint32_t cursor = array_cursor_open(vm, *value_separate_array(vm, variable), 0);
    while (value_is_array(variable)) {
        Array *array = *value_separate_array(vm, variable);
        uint32_t *next = array_cursor_position(vm, cursor, array), position = array_skip_holes(array, *next);
        if (position >= array->used)
            break;
        *next = position + 1;
        if (!visit(vm, walk, path, array_key_at(array, position),
                   value_make_reference(vm, array_value_at(array, position))))
            break;
    }
    array_cursor_close(vm, cursor);
}

/* Returns NULL for a property that is not there, and on failure. */
static Reference *property_reference(Vm *vm, Object *object, ArrayKey name)
{
    const Property *property = name.string ? declared_property(object->class, name.string) : NULL;
    if (!property) {
        Value *slot = object->dynamic ? array_find(array_separate(vm, &object->dynamic), name) : NULL;
        return slot ? value_make_reference(vm, slot) : NULL;
    }
    if (value_is_undefined(&object->slots[property->slot]))
        return NULL;
    if (!(property->flags & MODIFIER_READONLY))
        return declared_property_reference(vm, object, property);
    throw_error(vm, "Cannot acquire reference to readonly property %s::$%s", class_name(property->owner),
                property->name->bytes);
    return NULL;
}

static void walk_object(Vm *vm, const Walk *walk, const Path *path, Object *subject)
{
    const Value *variable = &path->variable->value;
    Object *object = lazy_object_initialize(vm, subject);
    Array *names = object ? object_standard_properties(vm, object, PURPOSE_ARRAY_CAST) : NULL;
    if (!names)
        return;
    object_retain(object);
    ARRAY_FOREACH (names, entry) {
        Reference *element = property_reference(vm, object, entry.key);
        if (element)
            visit(vm, walk, path, entry.key, element);
        if (vm->exception || !value_is_object(variable) || variable->object != subject)
            break;
    }
    object_release(vm, object);
    array_release(vm, names);
}

static bool walk_variable(Vm *vm, const Walk *walk, const Path *path)
{
    const Value *variable = &path->variable->value;
    while (!vm->exception) {
        if (value_is_array(variable)) {
            walk_array(vm, walk, path);
            if (value_is_array(variable))
                break;
        } else if (value_is_object(variable)) {
            Object *subject = object_retain(variable->object);
            walk_object(vm, walk, path, subject);
            bool is_done = value_is_object(variable) && variable->object == subject;
            object_release(vm, subject);
            if (is_done)
                break;
        } else {
            throw_type_error(vm, "Iterated value is no longer an array or object");
        }
    }
    return !vm->exception;
}

static bool walk_argument(Vm *vm, Value *args, bool is_recursive, Value *result)
{
    Walk walk = {.extra = &args[2], .is_recursive = is_recursive};
    return argument_callable(vm, 2, &walk.callback) &&
           walk_variable(vm, &walk, &(Path){value_make_reference(vm, &args[0]), NULL}) &&
           give(result, value_bool(true));
}

BUILTIN(array_walk, "object|array &$array, callable $callback, mixed $arg = UNKNOWN: true")
{
    return walk_argument(vm, args, false, result);
}

BUILTIN(array_walk_recursive, "object|array &$array, callable $callback, mixed $arg = UNKNOWN: true")
{
    return walk_argument(vm, args, true, result);
}
