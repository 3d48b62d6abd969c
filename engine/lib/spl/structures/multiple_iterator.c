/* multiple_iterator.c: MultipleIterator, which steps several iterators together. */
#include "lib/spl/structures/object_storage.h"

enum {
    NEED_ALL = 1,
    KEYS_ASSOCIATIVE = 2,
};

BUILTIN_CLASS(MultipleIterator,
              "class MultipleIterator implements Iterator { const int MIT_NEED_ANY = 0; const int MIT_NEED_ALL = 1; "
              "const int MIT_KEYS_NUMERIC = 0; const int MIT_KEYS_ASSOC = 2; }",
              .handlers = &storage_handlers, .native_size = NATIVE_SIZE(Storage));

METHOD(MultipleIterator, __construct, "public",
       "int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC")
{
    STORAGE(self)->flags = args[0].integer;
    return true;
}

METHOD(MultipleIterator, getFlags, TENTATIVE, ": int")
{
    return give(result, value_int(STORAGE(self)->flags));
}

METHOD_ALIAS(MultipleIterator, setFlags, method_MultipleIterator___construct, TENTATIVE, "int $flags: void");

METHOD(MultipleIterator, attachIterator, TENTATIVE, "Iterator $iterator, string|int|null $info = null: void")
{
    ARRAY_FOREACH (STORAGE(self)->infos, entry)
        if (!value_is_null(&args[1]) && value_is_identical(vm, entry.value, &args[1]))
            return throw_exception(vm, CLASS(InvalidArgumentException), 0, "Key duplication error");
    return storage_attach(vm, self, &args[0], &args[1]);
}

METHOD(MultipleIterator, detachIterator, TENTATIVE, "Iterator $iterator: void")
{
    return storage_detach(vm, self, args);
}

METHOD(MultipleIterator, containsIterator, TENTATIVE, "Iterator $iterator: bool")
{
    return give(result, value_bool(storage_find(vm, self, args) != NULL));
}

METHOD(MultipleIterator, countIterators, TENTATIVE, ": int")
{
    return give(result, value_int(STORAGE(self)->objects->count));
}

static bool call_special(Vm *vm, Object *iterator, SpecialMethod which, Value *result)
{
    return call_method(vm, iterator, iterator->class->special[which], 0, NULL, result);
}

static bool is_valid(Vm *vm, Object *iterator)
{
    Value answer;
    call_special(vm, iterator, SPECIAL_VALID, &answer);
    value_release(vm, &answer);
    return value_is_true(&answer);
}

static bool call_on_each(Vm *vm, Object *self, SpecialMethod which)
{
    Array *iterators = array_retain(STORAGE(self)->objects);
    ARRAY_FOREACH (iterators, entry)
        call_special(vm, entry.value->object, which, NULL);
    array_release(vm, iterators);
    return !vm->exception;
}

METHOD(MultipleIterator, rewind, TENTATIVE, ": void")
{
    return call_on_each(vm, self, SPECIAL_REWIND);
}

METHOD(MultipleIterator, valid, TENTATIVE, ": bool")
{
    Array *iterators = array_retain(STORAGE(self)->objects);
    bool needs_all = STORAGE(self)->flags & NEED_ALL, answer = false;
    ARRAY_FOREACH (iterators, entry)
        if ((answer = is_valid(vm, entry.value->object)) != needs_all)
            break;
    array_release(vm, iterators);
    return give(result, value_bool(answer)) && !vm->exception;
}

static bool add_answer(Vm *vm, Object *self, Object *iterator, const Value *info, SpecialMethod which, Array **answers)
{
    Value answer = value_null();
    if (is_valid(vm, iterator))
        call_special(vm, iterator, which, &answer);
    else if (!vm->exception && (STORAGE(self)->flags & NEED_ALL))
        throw_exception(vm, CLASS(RuntimeException), 0, "Called %s() with non valid sub iterator",
                        which == SPECIAL_KEY ? "key" : "current");
    if (vm->exception)
        return false;
    if (!(STORAGE(self)->flags & KEYS_ASSOCIATIVE))
        return array_append(vm, answers, answer);
    if (value_is_null(info)) {
        value_release(vm, &answer);
        return throw_exception(vm, CLASS(InvalidArgumentException), 0, "Sub-Iterator is associated with NULL");
    }
    array_set(vm, answers, key_of_scalar(info), answer);
    return true;
}

static bool give_answers(Vm *vm, Object *self, SpecialMethod which, Value *result)
{
    if (!STORAGE(self)->objects->count)
        return throw_exception(vm, CLASS(RuntimeException), 0, "Called %s() on an invalid iterator",
                               which == SPECIAL_KEY ? "key" : "current");
    Array *iterators = array_retain(STORAGE(self)->objects), *infos = array_retain(STORAGE(self)->infos);
    Array *answers = array_new(vm, iterators->count);
    ARRAY_FOREACH (iterators, entry)
        if (!add_answer(vm, self, entry.value->object, array_find(infos, entry.key), which, &answers))
            break;
    array_release(vm, iterators);
    array_release(vm, infos);
    return give_array(vm, result, answers);
}

METHOD(MultipleIterator, key, TENTATIVE, ": array")
{
    return give_answers(vm, self, SPECIAL_KEY, result);
}

METHOD(MultipleIterator, current, TENTATIVE, ": array")
{
    return give_answers(vm, self, SPECIAL_CURRENT, result);
}

METHOD(MultipleIterator, next, TENTATIVE, ": void")
{
    return call_on_each(vm, self, SPECIAL_NEXT);
}

METHOD_ALIAS(MultipleIterator, __debugInfo, method_SplObjectStorage___debugInfo, TENTATIVE, ": array");
