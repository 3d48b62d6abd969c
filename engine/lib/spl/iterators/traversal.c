/* traversal.c: stepping through the iterator inside another. */
#include "lib/spl/iterators/traversal.h"
#include "vm/exception.h"
#include "vm/method_lookup.h"

Traversal *traversal_open(Vm *vm, Object *object)
{
    Traversal opened = {.count = 1, .object = object};
    Value subject = value_object(object);

    if (!iterator_open(vm, &opened.iterator, &subject, false))
        return NULL;
    object_retain(object);
    return memcpy(vm_allocate(vm, sizeof opened), &opened, sizeof opened);
}

void traversal_release(Vm *vm, Traversal *traversal)
{
    if (!traversal || --traversal->count)
        return;
    value_release(vm, &traversal->current);
    iterator_close(vm, &traversal->iterator);
    object_release(vm, traversal->object);
    vm_free(vm, traversal, sizeof *traversal);
}

void traversal_trace(const Traversal *traversal, Tracer *tracer)
{
    if (!traversal)
        return;
    tracer_visit_object(tracer, traversal->object);
    tracer_visit(tracer, &traversal->current);
    iterator_trace(&traversal->iterator, tracer);
}

/* Iterators nest as deeply as the script likes. */
static bool may_step(Vm *vm)
{
    return !vm->exception && vm_check_stack(vm);
}

static bool move(Vm *vm, Traversal *traversal, bool (*method)(Vm *vm, Iterator *iterator))
{
    vm_check_time(vm);
    value_replace(vm, &traversal_retain(traversal)->current, value_undefined());
    bool succeeded = may_step(vm) && method(vm, &traversal->iterator);
    traversal_release(vm, traversal);
    return succeeded && !vm->exception;
}

static bool fetch(Vm *vm, Traversal *traversal, bool (*method)(Vm *vm, Iterator *iterator, Value *value), Value *value)
{
    Value fetched = value_null();
    Iterator *iterator = &traversal_retain(traversal)->iterator;
    bool succeeded = may_step(vm) && method(vm, iterator, &fetched);

    give(value, succeeded ? fetched : value_null());
    traversal_release(vm, traversal);
    return succeeded;
}

bool traversal_rewind(Vm *vm, Traversal *traversal)
{
    return move(vm, traversal, traversal->iterator.methods->rewind);
}

bool traversal_next(Vm *vm, Traversal *traversal)
{
    return move(vm, traversal, traversal->iterator.methods->next);
}

bool traversal_valid(Vm *vm, Traversal *traversal)
{
    Iterator *iterator = &traversal_retain(traversal)->iterator;
    bool is_valid = false, succeeded = may_step(vm) && iterator->methods->valid(vm, iterator, &is_valid);

    traversal_release(vm, traversal);
    return succeeded && is_valid;
}

bool traversal_current(Vm *vm, Traversal *traversal, Value *value)
{
    return fetch(vm, traversal, traversal->iterator.methods->current, value);
}

bool traversal_key(Vm *vm, Traversal *traversal, Value *key)
{
    return fetch(vm, traversal, traversal->iterator.methods->key, key);
}

bool traversal_current_once(Vm *vm, Traversal *traversal, Value *value)
{
    const Function *method = traversal->object->class->special[SPECIAL_CURRENT];

    if (!value_is_undefined(&traversal->current))
        return give(value, value_retain(&traversal->current));
    bool succeeded = traversal_current(vm, traversal_retain(traversal), value);
    if (succeeded && method && !(method->flags & FUNCTION_BUILTIN))
        value_replace(vm, &traversal->current, value_retain(value));
    traversal_release(vm, traversal);
    return succeeded;
}

bool traversal_find_method(Vm *vm, const Traversal *traversal, String *name, Callable *method)
{
    if (!traversal || !vm_check_stack(vm))
        return false;
    const Function *found = class_find_method(traversal->object->class, name->bytes, name->length);
    if (!found || !method_is_visible(found, vm_scope(vm)))
        return method_find_substitute(vm, traversal->object, name, method);
    *method = callable_of_method(found, traversal->object);
    return true;
}

Object *aggregate_iterator(Vm *vm, Object *aggregate)
{
    Value inner;

    if (!call_method(vm, aggregate, aggregate->class->special[SPECIAL_GET_ITERATOR], 0, NULL, &inner))
        return NULL;
    if (value_is_object(&inner) && (inner.object->class->flags & CLASS_TRAVERSABLE))
        return inner.object;
    value_release(vm, &inner);
    throw_exception(vm, CLASS(LogicException), 0, "%s::getIterator() must return an object that implements Traversable",
                    class_name(aggregate->class));
    return NULL;
}

bool method_says_yes(Vm *vm, Object *object, const char *name)
{
    Value answer;
    bool is_yes = call_method_named(vm, object, name, 0, NULL, &answer) && value_to_bool(vm, &answer);

    value_release(vm, &answer);
    return is_yes;
}

bool exception_is_absorbed(Vm *vm, bool is_allowed)
{
    if (vm->exception && is_allowed && exception_unwinding(vm->exception) == UNWINDING_NONE)
        object_release(vm, exception_take(vm));
    return !vm->exception;
}

bool throw_not_constructed(Vm *vm)
{
    return throw_error(vm, "The object is in an invalid state as the parent constructor was not called");
}
