/* fixed_array.c: SplFixedArray. */
#include "lib/spl/structures/structure.h"
#include "vm/internal_iterator.h"

typedef struct FixedArray {
    Array *elements; /* a list without references, which may be shared */
} FixedArray;

#define ELEMENTS(object) (NATIVE(FixedArray, object)->elements)

/* What is cut off is released only once the size is right, because a destructor may look. */
static void resize(Vm *vm, Object *object, uint64_t size)
{
    Array *elements = array_separate(vm, &ELEMENTS(object));
    if (size < elements->count) {
        array_release(vm, array_splice(vm, elements, size, elements->count - size, array_empty()));
        return;
    }
    size_product(vm, size, sizeof(Value), 0);
    array_reserve(vm, elements, size - elements->count);
    while (elements->count < size)
        array_push(vm, elements, value_null());
}

/* Elements. A negative index stands for any that is out of range. */

static bool offset_to_index(Vm *vm, Object *object, const Value *offset, int64_t *index)
{
    if (!offset)
        return throw_error(vm, "[] operator not supported for SplFixedArray");
    offset = value_target(offset);
    ArrayKey key = value_is_int(offset) ? array_key_int(offset->integer) : array_key_name(string_empty());
    if (!mask_accepts(MAY_BE_NULL | MAY_BE_INT | MAY_BE_ARRAY | MAY_BE_OBJECT, offset) && !value_is_undefined(offset) &&
        !value_to_key(vm, offset, KEY_FOR_ACCESS, &key))
        return false;
    if (key.string)
        return throw_type_error(vm, "Cannot access offset of type %s on SplFixedArray", value_type_name(offset));
    *index = key.index < ELEMENTS(object)->count ? key.index : -1;
    return true;
}

static bool find_index(Vm *vm, Object *object, const Value *offset, int64_t *index)
{
    return offset_to_index(vm, object, offset, index) &&
           (*index >= 0 || throw_exception(vm, CLASS(OutOfBoundsException), 0, "Index invalid or out of range"));
}

static bool get_element(Vm *vm, Object *object, const Value *offset, Value *result)
{
    int64_t index;
    value_store(result, value_null());
    return find_index(vm, object, offset, &index) && give(result, value_retain(&ELEMENTS(object)->values[index]));
}

static bool set_element(Vm *vm, Object *object, const Value *offset, const Value *value)
{
    int64_t index;
    if (!find_index(vm, object, offset, &index))
        return false;
    value_replace(vm, &array_separate(vm, &ELEMENTS(object))->values[index], value_copy(value));
    return true;
}

static bool is_present(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    int64_t index = -1;
    if (!offset_to_index(vm, object, offset, &index) || index < 0)
        return false;
    const Value *element = &ELEMENTS(object)->values[index];
    return presence == PRESENCE_NOT_EMPTY ? value_to_bool(vm, element) : !value_is_null(element);
}

/* Handlers */

static bool has_element(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    const Function *exists = overriding_method(object, SPECIAL_OFFSET_EXISTS);
    return exists ? method_agrees(vm, object, exists, value_target(offset)) : is_present(vm, object, offset, presence);
}

static bool read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result)
{
    if (intent == INTENT_QUIET && offset && !has_element(vm, object, offset, PRESENCE_SET))
        return give(result, value_null()) && !vm->exception;
    if (!overriding_method(object, SPECIAL_OFFSET_GET))
        return get_element(vm, object, offset, result);
    return standard_read_element(vm, object, offset, intent == INTENT_QUIET ? INTENT_READ : intent, result);
}

static bool write_element(Vm *vm, Object *object, const Value *offset, const Value *value)
{
    return (overriding_method(object, SPECIAL_OFFSET_SET) ? standard_write_element : set_element)(vm, object, offset,
                                                                                                  value);
}

static Value *find_element(Object *object, const Value *offset, bool for_writing)
{
    const Array *elements = ELEMENTS(object);

    if (!value_is_int(offset) || overrides_access(object, for_writing) || (for_writing && elements->header.count > 1))
        return NULL;
    return array_find_int(elements, offset->integer);
}

static Array *elements_and_properties(Vm *vm, Object *object, Purpose purpose)
{
    Array *properties = object_standard_properties(vm, object, purpose);
    if (!properties || purpose == PURPOSE_VARIABLES)
        return properties;
    Array *both = array_retain(ELEMENTS(object));
    array_add_missing(vm, &both, properties);
    array_release(vm, properties);
    return both;
}

static void create_fixed_array(UNUSED Vm *vm, Object *object)
{
    ELEMENTS(object) = array_empty();
}

static void free_fixed_array(Vm *vm, Object *object)
{
    array_release(vm, ELEMENTS(object));
}

static void trace_fixed_array(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_array(tracer, ELEMENTS(object));
}

static bool clone_fixed_array(UNUSED Vm *vm, Object *copy, Object *original)
{
    ELEMENTS(copy) = array_retain(ELEMENTS(original));
    return true;
}

static bool traverse_rewind(UNUSED Vm *vm, Iterator *iterator)
{
    iterator->position = 0;
    return true;
}

static bool traverse_valid(UNUSED Vm *vm, Iterator *iterator, bool *is_valid)
{
    *is_valid = iterator->position < ELEMENTS(iterator->subject.object)->count;
    return true;
}

static bool traverse_current(Vm *vm, Iterator *iterator, Value *value)
{
    Value index = value_int(iterator->position);
    return get_element(vm, iterator->subject.object, &index, value);
}

static bool traverse_key(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    return give(key, value_int(iterator->position));
}

static bool traverse_next(UNUSED Vm *vm, Iterator *iterator)
{
    iterator->position++;
    return true;
}

static bool traverse_step(UNUSED Vm *vm, Iterator *iterator, Value *key, Value *value)
{
    const Array *elements = ELEMENTS(iterator->subject.object);

    if (++iterator->position >= elements->count)
        return false;
    if (value)
        value_store(value, value_retain(&elements->values[iterator->position]));
    if (key)
        value_store(key, value_int(iterator->position));
    return true;
}

static const IteratorMethods traversal = {traverse_rewind, traverse_valid, traverse_current,
                                          traverse_key,    traverse_next,  traverse_step};

static bool iterate_fixed_array(UNUSED Vm *vm, Iterator *iterator, bool by_reference)
{
    if (!by_reference && !overriding_method(iterator->subject.object, SPECIAL_GET_ITERATOR))
        iterator->methods = &traversal;
    return true;
}

static const ObjectHandlers handlers = {
    .create = create_fixed_array,
    .free = free_fixed_array,
    .trace = trace_fixed_array,
    .clone = clone_fixed_array,
    .properties = elements_and_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .find_element = find_element,
    .iterate = iterate_fixed_array,
};

BUILTIN_CLASS(SplFixedArray,
              "class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable {}",
              .handlers = &handlers, .native_size = NATIVE_SIZE(FixedArray));

/* Methods */

static bool check_size(Vm *vm, int64_t size)
{
    return size >= 0 || throw_argument_value(vm, 1, "must be greater than or equal to 0");
}

METHOD(SplFixedArray, __construct, "public", "int $size = 0")
{
    if (!check_size(vm, args[0].integer))
        return false;
    if (!ELEMENTS(self)->count)
        resize(vm, self, args[0].integer);
    return true;
}

METHOD(SplFixedArray, __wakeup,
       "#[Deprecated(since: '8.4', message: 'this method is obsolete, as serialization hooks are provided by "
       "__unserialize() and __serialize()')] " TENTATIVE,
       ": void")
{
    Array *properties = self->dynamic;
    if (ELEMENTS(self)->count || !properties)
        return true;
    self->dynamic = NULL;
    ARRAY_FOREACH (properties, entry)
        array_push(vm, array_separate(vm, &ELEMENTS(self)), value_copy(entry.value));
    array_release(vm, properties);
    return true;
}

METHOD(SplFixedArray, __serialize, "public", ": array")
{
    return give_array(vm, result, elements_and_properties(vm, self, PURPOSE_ARRAY_CAST));
}

METHOD(SplFixedArray, __unserialize, "public", "array $data: void")
{
    if (ELEMENTS(self)->count)
        return true;
    ARRAY_FOREACH (args[0].array, entry)
        if (!entry.key.string)
            array_push(vm, array_separate(vm, &ELEMENTS(self)), value_copy(entry.value));
    return raw_properties_load(vm, self, args[0].array, true);
}

METHOD(SplFixedArray, count, TENTATIVE, ": int")
{
    return give(result, value_int(ELEMENTS(self)->count));
}

METHOD(SplFixedArray, toArray, TENTATIVE, ": array")
{
    return give(result, value_array(array_retain(ELEMENTS(self))));
}

METHOD(SplFixedArray, fromArray, TENTATIVE " static", "array $array, bool $preserveKeys = true: SplFixedArray")
{
    const Array *array = args[0].array;
    bool keeps_keys = value_is_true(&args[1]);
    int64_t size = array->count, next = 0;
    ARRAY_FOREACH (keeps_keys ? array : array_empty(), entry) {
        if (entry.key.string || entry.key.index < 0)
            return throw_exception(vm, CLASS(InvalidArgumentException), 0,
                                   "array must contain only positive integer keys");
        if (entry.key.index == INT64_MAX)
            return throw_exception(vm, CLASS(InvalidArgumentException), 0, "integer overflow detected");
        size = entry.key.index >= size ? entry.key.index + 1 : size;
    }
    Object *object = object_allocate(vm, CLASS(SplFixedArray), NULL);
    resize(vm, object, size);
    ARRAY_FOREACH (array, entry)
        ELEMENTS(object)->values[keeps_keys ? entry.key.index : next++] = value_copy(entry.value);
    return give(result, value_object(object));
}

METHOD_ALIAS(SplFixedArray, getSize, method_SplFixedArray_count, TENTATIVE, ": int");

METHOD(SplFixedArray, setSize, TENTATIVE, "int $size: true")
{
    if (!check_size(vm, args[0].integer))
        return false;
    resize(vm, self, args[0].integer);
    return give(result, value_bool(true));
}

METHOD(SplFixedArray, offsetExists, TENTATIVE, "$index: bool")
{
    return give(result, value_bool(is_present(vm, self, args, PRESENCE_SET))) && !vm->exception;
}

METHOD(SplFixedArray, offsetGet, TENTATIVE, "$index: mixed")
{
    return get_element(vm, self, args, result);
}

METHOD(SplFixedArray, offsetSet, TENTATIVE, "$index, mixed $value: void")
{
    return set_element(vm, self, &args[0], &args[1]);
}

METHOD(SplFixedArray, offsetUnset, TENTATIVE, "$index: void")
{
    Value null = value_null();
    return set_element(vm, self, args, &null);
}

METHOD(SplFixedArray, getIterator, "public", ": Iterator")
{
    return give(result, value_object(internal_iterator_new(vm, self, &traversal)));
}

METHOD_ALIAS(SplFixedArray, jsonSerialize, method_SplFixedArray_toArray, "public", ": array");
