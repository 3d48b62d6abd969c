/* array_iterator.c: the position of an ArrayIterator, and RecursiveArrayIterator. */
#include "lib/spl/structures/array_wrapper.h"
#include "value/property_access.h"

void array_wrapper_rewind(Vm *vm, Object *wrapper)
{
    Wrapper *state = WRAPPER(wrapper);
    if (state->cursor)
        array_cursor_close(vm, state->cursor);
    state->slot = state->cursor = 0;
}

typedef struct Current {
    Backing backing;
    const Property *property; /* if it is a declared one */
    uint32_t *position;       /* the slot's number, or the position in the array */
} Current;

static bool is_hidden_name(ArrayKey key)
{
    return key.string && key.string->length && !key.string->bytes[0];
}

static NOINLINE bool find_in_any_backing(Vm *vm, Object *wrapper, Current *current)
{
    Wrapper *state = WRAPPER(wrapper);
    *current = (Current){wrapper_backing(vm, wrapper), NULL, &state->slot};
    Object *object = current->backing.object;
    for (; object && state->slot < object->class->slot_count; state->slot++) {
        current->property = object->class->slots[state->slot];
        if ((current->property->flags & MODIFIER_PUBLIC) && !value_is_undefined(object_slot(vm, object, state->slot)))
            return true;
    }
    Array *array = *current->backing.array;
    if (!state->cursor)
        state->cursor = array_cursor_open(vm, array, array->head_end);
    uint32_t *position = array_cursor_position(vm, state->cursor, array);
    *position = array_skip_holes(array, *position);
    while (object && *position < array->used && is_hidden_name(array_key_at(array, *position)))
        *position = array_skip_holes(array, *position + 1);
    current->property = NULL;
    current->position = position;
    return *position < array->used;
}

/* Moves past what is not an element, and returns whether one is left. */
ALWAYS_INLINE bool find_current(Vm *vm, Object *wrapper, Current *current)
{
    Wrapper *state = WRAPPER(wrapper);
    Value *source = &state->source;

    if (value_is_object(source) && source->object->class->handlers == &wrapper_handlers)
        source = &WRAPPER(source->object)->source; /* as for the iterator of an ArrayObject */
    if (UNLIKELY(source->tag != (TYPE_ARRAY | VALUE_COUNTED) || !state->cursor))
        return find_in_any_backing(vm, wrapper, current);
    uint32_t *position = array_cursor_position(vm, state->cursor, source->array);
    *position = array_skip_holes(source->array, *position);
    *current = (Current){{&source->array, NULL}, NULL, position};
    return *position < source->array->used;
}

static bool has_current(Vm *vm, Object *wrapper)
{
    Current current;
    return find_current(vm, wrapper, &current);
}

static void advance(Vm *vm, Object *wrapper)
{
    Current current;
    if (find_current(vm, wrapper, &current))
        ++*current.position;
}

/* These two return an owned copy. */
ALWAYS_INLINE Value value_at(const Current *current)
{
    return value_copy(current->property ? &current->backing.object->slots[*current->position]
                                        : array_value_at(*current->backing.array, *current->position));
}

ALWAYS_INLINE Value key_at(const Current *current)
{
    return array_key_value(current->property ? array_key_name(current->property->name)
                                             : array_key_at(*current->backing.array, *current->position));
}

static Value current_value(Vm *vm, Object *wrapper)
{
    Current current;
    return find_current(vm, wrapper, &current) ? value_at(&current) : value_null();
}

static Value current_key(Vm *vm, Object *wrapper)
{
    Current current;
    return find_current(vm, wrapper, &current) ? key_at(&current) : value_null();
}

static bool current_reference(Vm *vm, Object *wrapper, Value *result)
{
    Current current;
    if (!find_current(vm, wrapper, &current))
        return give(result, value_reference(reference_new(vm, value_null())));
    const Property *property = current.property;
    if (property && (property->flags & MODIFIER_READONLY))
        return throw_error(vm, "Cannot acquire reference to readonly property %s::$%s", class_name(property->owner),
                           property->name->bytes);
    uint32_t position = *current.position;
    Value reference = value_reference(
        property ? declared_property_reference(vm, current.backing.object, property)
                 : value_make_reference(vm, array_value_at(array_separate(vm, current.backing.array), position)));
    return give(result, value_retain(&reference));
}

METHOD(ArrayIterator, rewind, TENTATIVE, ": void")
{
    array_wrapper_rewind(vm, self);
    return true;
}

METHOD(ArrayIterator, current, TENTATIVE, ": mixed")
{
    return give(result, current_value(vm, self));
}

METHOD(ArrayIterator, key, TENTATIVE, ": string|int|null")
{
    return give(result, current_key(vm, self));
}

METHOD(ArrayIterator, next, TENTATIVE, ": void")
{
    advance(vm, self);
    return true;
}

METHOD(ArrayIterator, valid, TENTATIVE, ": bool")
{
    return give(result, value_bool(has_current(vm, self)));
}

METHOD(ArrayIterator, seek, TENTATIVE, "int $offset: void")
{
    int64_t offset = args[0].integer;
    Current current;
    if (offset >= 0) {
        array_wrapper_rewind(vm, self);
        if (find_current(vm, self, &current) && !current.backing.object &&
            (*current.backing.array)->count == (*current.backing.array)->used) {
            *current.position = offset < (*current.backing.array)->used ? offset : (*current.backing.array)->used;
        } else {
            for (int64_t left = offset; left > 0 && has_current(vm, self); left--)
                advance(vm, self);
        }
    }
    return (offset >= 0 && has_current(vm, self)) ||
           throw_exception(vm, CLASS(OutOfBoundsException), 0, "Seek position %ld is out of range", offset);
}

/* foreach */

static bool traverse_rewind(Vm *vm, Iterator *iterator)
{
    Object *wrapper = iterator->subject.object;
    const Function *method = overriding_method(wrapper, SPECIAL_REWIND);
    method ? (void)call_method(vm, wrapper, method, 0, NULL, NULL) : array_wrapper_rewind(vm, wrapper);
    return !vm->exception;
}

static bool traverse_valid(Vm *vm, Iterator *iterator, bool *is_valid)
{
    Object *wrapper = iterator->subject.object;
    const Function *method = overriding_method(wrapper, SPECIAL_VALID);
    *is_valid = method ? method_agrees(vm, wrapper, method, NULL) : has_current(vm, wrapper);
    return !vm->exception;
}

static bool traverse_current(Vm *vm, Iterator *iterator, Value *value)
{
    Object *wrapper = iterator->subject.object;
    if (iterator->state.spare & ITERATOR_BY_REFERENCE)
        return current_reference(vm, wrapper, value);
    const Function *method = overriding_method(wrapper, SPECIAL_CURRENT);
    return method ? call_method(vm, wrapper, method, 0, NULL, value) : give(value, current_value(vm, wrapper));
}

static bool traverse_key(Vm *vm, Iterator *iterator, Value *key)
{
    Object *wrapper = iterator->subject.object;
    const Function *method = overriding_method(wrapper, SPECIAL_KEY);
    return method ? call_method(vm, wrapper, method, 0, NULL, key) : give(key, current_key(vm, wrapper));
}

static bool traverse_next(Vm *vm, Iterator *iterator)
{
    Object *wrapper = iterator->subject.object;
    const Function *method = overriding_method(wrapper, SPECIAL_NEXT);
    method ? (void)call_method(vm, wrapper, method, 0, NULL, NULL) : advance(vm, wrapper);
    return !vm->exception;
}

/* By value, and with no method overridden. */
static bool traverse_step(Vm *vm, Iterator *iterator, Value *key, Value *value)
{
    Current current;

    advance(vm, iterator->subject.object);
    if (vm->exception || !find_current(vm, iterator->subject.object, &current) || vm->exception)
        return false;
    if (value)
        value_store(value, value_at(&current));
    if (key)
        value_store(key, key_at(&current));
    return true;
}

bool wrapper_iterate(UNUSED Vm *vm, Iterator *iterator, bool by_reference)
{
    static const IteratorMethods methods = {traverse_rewind, traverse_valid, traverse_current,
                                            traverse_key,    traverse_next,  NULL};
    static const IteratorMethods plain = {traverse_rewind, traverse_valid, traverse_current,
                                          traverse_key,    traverse_next,  traverse_step};
    const Object *wrapper = iterator->subject.object;
    if ((wrapper->class->flags & CLASS_ITERATOR) && !(by_reference && overriding_method(wrapper, SPECIAL_CURRENT)))
        iterator->methods = by_reference || overrides_iteration(wrapper) ? &methods : &plain;
    return true;
}

/* RecursiveArrayIterator */

BUILTIN_CLASS(RecursiveArrayIterator, "class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator "
                                      "{ const int CHILD_ARRAYS_ONLY = 4; }");

static bool is_excluded_object(Object *wrapper, const Value *element)
{
    return value_is_object(element) && (WRAPPER(wrapper)->flags & WRAPPER_CHILD_ARRAYS_ONLY);
}

METHOD(RecursiveArrayIterator, hasChildren, TENTATIVE, ": bool")
{
    Value element = current_value(vm, self);
    give(result,
         value_bool(mask_accepts(MAY_BE_ARRAY | MAY_BE_OBJECT, &element) && !is_excluded_object(self, &element)));
    value_release(vm, &element);
    return true;
}

METHOD(RecursiveArrayIterator, getChildren, TENTATIVE, ": ?RecursiveArrayIterator")
{
    if (!has_current(vm, self))
        return true;
    Value arguments[] = {current_value(vm, self), value_int(WRAPPER(self)->flags & WRAPPER_PUBLIC_FLAGS)};
    Object *children = NULL;
    if (!is_excluded_object(self, arguments))
        children = value_is_a(arguments, self->class) ? object_retain(arguments[0].object)
                                                      : call_constructor(vm, self->class, 2, arguments, NULL);
    value_release(vm, arguments);
    return children ? give(result, value_object(children)) : !vm->exception;
}
