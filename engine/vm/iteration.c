/* iteration.c: traversing arrays and Traversables. */
#include "value/convert.h"
#include "value/handles.h"
#include "vm/property_iteration.h"

#define HANDLE_SHIFT 2 /* above the ITERATOR_ flags lies the handle of a Traversable's traversal */

bool iterator_stay(UNUSED Vm *vm, UNUSED Iterator *iterator)
{
    return true;
}

/* An array by reference. The subject is the variable, and the cursor lies just past the element at `position`. */

static bool seek_element(Vm *vm, Iterator *iterator, bool *is_valid)
{
    Value *variable = value_target(&iterator->subject);

    *is_valid = value_is_array(variable) && iterator_follow_cursor(vm, iterator, *value_separate_array(vm, variable));
    return value_is_array(variable) ||
           raise_warning(vm, "foreach() argument must be of type array|object, %s given", value_describe(variable));
}

static bool element_reference(Vm *vm, Iterator *iterator, Value *value)
{
    Value *element = array_value_at(value_target(&iterator->subject)->array, iterator->position);

    value_make_reference(vm, element);
    value_store(value, value_retain(element));
    return true;
}

static bool element_key(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    value_store(key, array_key_value(array_key_at(value_target(&iterator->subject)->array, iterator->position)));
    return true;
}

const IteratorMethods reference_methods = {iterator_stay, seek_element,  element_reference,
                                           element_key,   iterator_stay, NULL};

/* An object with the methods of Iterator. */

static bool call_special(Vm *vm, const Iterator *iterator, SpecialMethod method, Value *result)
{
    Object *object = iterator->subject.object;
    return call_method(vm, object, object->class->special[method], 0, NULL, result);
}

static bool call_rewind(Vm *vm, Iterator *iterator)
{
    return call_special(vm, iterator, SPECIAL_REWIND, NULL);
}

static bool call_valid(Vm *vm, Iterator *iterator, bool *is_valid)
{
    Value answer;

    *is_valid = call_special(vm, iterator, SPECIAL_VALID, &answer) && value_to_bool(vm, &answer);
    value_release(vm, &answer);
    return !vm->exception;
}

static bool call_current(Vm *vm, Iterator *iterator, Value *value)
{
    Object *object = iterator->subject.object;

    if (LIKELY(!iterator_is_by_reference(iterator)))
        return call_special(vm, iterator, SPECIAL_CURRENT, value);
    if (!call_method_for_reference(vm, object, object->class->special[SPECIAL_CURRENT], 0, NULL, value))
        return false;
    value_make_reference(vm, value);
    return true;
}

static bool call_key(Vm *vm, Iterator *iterator, Value *key)
{
    return call_special(vm, iterator, SPECIAL_KEY, key);
}

static bool call_next(Vm *vm, Iterator *iterator)
{
    return call_special(vm, iterator, SPECIAL_NEXT, NULL);
}

static const IteratorMethods object_methods = {call_rewind, call_valid, call_current, call_key, call_next, NULL};

static bool open_object(Vm *vm, Iterator *iterator, bool by_reference);

static bool open_aggregate(Vm *vm, Iterator *iterator, bool by_reference)
{
    const Object *aggregate = iterator->subject.object;
    Value inner;

    if (!vm_check_stack(vm) || !call_special(vm, iterator, SPECIAL_GET_ITERATOR, &inner))
        return false;
    if (!value_is_object(&inner) || !(inner.object->class->flags & CLASS_TRAVERSABLE) || inner.object == aggregate) {
        value_release(vm, &inner);
        return throw_exception(
            vm, CLASS(Exception), 0,
            "Objects returned by %s::getIterator() must be traversable or implement interface Iterator",
            class_name(aggregate->class));
    }
    Value outer = iterator->subject;
    iterator->subject = inner;
    bool succeeded = open_object(vm, iterator, by_reference);
    value_release(vm, &outer);
    return succeeded && !vm->exception;
}

static bool open_object(Vm *vm, Iterator *iterator, bool by_reference)
{
    const Class *class = iterator->subject.object->class;

    if (class->handlers->iterate) {
        if (!class->handlers->iterate(vm, iterator, by_reference))
            return false;
        if (iterator->methods)
            return true;
    }
    if (class->flags & CLASS_AGGREGATE)
        return open_aggregate(vm, iterator, by_reference);
    if (!(class->flags & CLASS_ITERATOR))
        return property_iteration_open(vm, iterator, by_reference);
    if (by_reference && !(class->special[SPECIAL_CURRENT]->flags & FUNCTION_RETURNS_REFERENCE))
        return throw_error(vm, "An iterator cannot be used with foreach by reference");
    iterator->methods = &object_methods;
    return true;
}

bool iterator_open(Vm *vm, Iterator *iterator, const Value *subject, bool by_reference)
{
    bool is_array = value_is_array(value_target(subject));

    *iterator = (Iterator){.subject = is_array && by_reference ? value_retain(subject) : value_copy(subject)};
    if (is_array && by_reference) {
        Array *array = *value_separate_array(vm, &value_make_reference(vm, &iterator->subject)->value);
        iterator->cursor = array_cursor_open(vm, array, 0);
        iterator->methods = &reference_methods;
    } else if (!is_array && !open_object(vm, iterator, by_reference)) {
        iterator_close(vm, iterator);
        return false;
    }
    iterator->state.spare |= by_reference ? ITERATOR_BY_REFERENCE : 0;
    if (value_is_object(&iterator->subject) && (iterator->subject.object->class->flags & CLASS_TRAVERSABLE))
        iterator->state.spare |= handle_reserve(vm) << HANDLE_SHIFT;
    return true;
}

static bool step_array(Iterator *iterator, Value *key, Value *value)
{
    ArrayEntry entry = {.next_position = iterator->position};

    if (!array_next_entry(iterator->subject.array, &entry))
        return false;
    iterator->position = entry.next_position;
    if (value)
        value_store(value, value_copy(entry.value));
    if (key)
        value_store(key, array_key_value(entry.key));
    return true;
}

bool iterator_step(Vm *vm, Iterator *iterator, Value *key, Value *value)
{
    const IteratorMethods *methods = iterator->methods;

    if (!methods)
        return step_array(iterator, key, value);
    uint32_t flags = iterator->state.spare;
    bool is_valid = false;
    vm_check_time(vm);
    if (methods->step && flags & ITERATOR_STARTED)
        return methods->step(vm, iterator, key, value);
    bool has_moved = flags & ITERATOR_STARTED ? methods->next(vm, iterator) : methods->rewind(vm, iterator);
    iterator->state.spare = flags | ITERATOR_STARTED;
    if (!has_moved || !methods->valid(vm, iterator, &is_valid) || !is_valid ||
        (value && !methods->current(vm, iterator, value)))
        return false;
    if (key && !methods->key(vm, iterator, key)) {
        if (value)
            value_replace(vm, value, value_null());
        return false;
    }
    iterator->state.spare = flags | ITERATOR_STARTED;
    return true;
}

Value iterator_step_in_frame(Vm *vm, Iterator *iterator, bool wants_key)
{
    Value key, value;

    if (!iterator_step(vm, iterator, wants_key ? &key : NULL, &value))
        return value_undefined();
    if (wants_key)
        value_replace(vm, iterator_key_register(iterator), value_load(&key));
    if (LIKELY(!vm->exception))
        return value_load(&value);
    value_release(vm, &value);
    return value_undefined();
}

void iterator_close(Vm *vm, Iterator *iterator)
{
    Iterator old = *iterator;

    *iterator = (Iterator){0};
    if (old.cursor)
        array_cursor_close(vm, old.cursor);
    value_release(vm, &old.state);
    value_release(vm, &old.subject);
    if (old.state.spare >> HANDLE_SHIFT)
        handle_return(vm, old.state.spare >> HANDLE_SHIFT);
}

void iterator_trace(const Iterator *iterator, Tracer *tracer)
{
    tracer_visit(tracer, &iterator->subject);
    tracer_visit(tracer, &iterator->state);
}
