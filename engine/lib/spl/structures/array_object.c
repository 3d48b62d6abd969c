/* array_object.c: ArrayObject, and the methods that ArrayIterator has in common with it. */
#include "lib/spl/structures/array_wrapper.h"
#include "vm/link.h"

#define WRAPPER_CONSTANTS "const int STD_PROP_LIST = 1; const int ARRAY_AS_PROPS = 2;"

BUILTIN_CLASS(ArrayObject,
              "class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable {" WRAPPER_CONSTANTS
              "}",
              .handlers = &wrapper_handlers, .native_size = NATIVE_SIZE(Wrapper));
BUILTIN_CLASS(
    ArrayIterator,
    "class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable {" WRAPPER_CONSTANTS "}",
    .handlers = &wrapper_handlers, .native_size = NATIVE_SIZE(Wrapper));

#define SHARED_METHOD(name, signature) \
    Native method_ArrayObject_##name; \
    METHOD_ALIAS(ArrayIterator, name, method_ArrayObject_##name, TENTATIVE, signature); \
    METHOD(ArrayObject, name, TENTATIVE, signature)

static const char *base_name(const Object *wrapper)
{
    return class_is_a(wrapper->class, CLASS(ArrayIterator)) ? "ArrayIterator" : "ArrayObject";
}

static bool set_iterator_class(Vm *vm, Object *self, uint32_t number, String *name)
{
    const Class *class = class_find(vm, name, true);
    if (!class || !class_is_a(class, CLASS(ArrayIterator)))
        return !vm->exception &&
               throw_argument_type(vm, number, "must be a class name derived from ArrayIterator, %s given",
                                   name->bytes);
    WRAPPER(self)->iterator_class = class;
    return true;
}

METHOD(ArrayIterator, __construct, "public", "object|array $array = [], int $flags = 0")
{
    if (argument_count(vm) == 0)
        return true;
    WRAPPER(self)->flags |= args[1].integer & WRAPPER_PUBLIC_FLAGS;
    return wrapper_set_source(vm, self, args, argument_count(vm) == 1);
}

METHOD(ArrayObject, __construct, "public",
       "object|array $array = [], int $flags = 0, string $iteratorClass = ArrayIterator::class")
{
    return (argument_count(vm) < 3 || set_iterator_class(vm, self, 3, args[2].string)) &&
           method_ArrayIterator___construct(vm, self, args, result);
}

SHARED_METHOD(offsetExists, "mixed $key: bool")
{
    return give(result, value_bool(wrapper_has(vm, self, args, PRESENCE_EXISTS))) && !vm->exception;
}

SHARED_METHOD(offsetGet, "mixed $key: mixed")
{
    return wrapper_read(vm, self, args, INTENT_READ, result);
}

SHARED_METHOD(offsetSet, "mixed $key, mixed $value: void")
{
    return wrapper_write(vm, self, &args[0], &args[1]);
}

SHARED_METHOD(offsetUnset, "mixed $key: void")
{
    return wrapper_unset(vm, self, args);
}

SHARED_METHOD(append, "mixed $value: void")
{
    if (wrapper_backing(vm, self).object)
        return throw_error(vm, "Cannot append properties to objects, use %s::offsetSet() instead", base_name(self));
    return object_write_element(vm, self, NULL, args);
}

SHARED_METHOD(getArrayCopy, ": array")
{
    return give_array(vm, result, wrapper_elements(vm, self));
}

SHARED_METHOD(count, ": int")
{
    Backing backing = wrapper_backing(vm, self);
    int64_t count = (*backing.array)->count;
    for (uint32_t slot = 0; backing.object && slot < backing.object->class->slot_count; slot++)
        count += !value_is_undefined(&backing.object->slots[slot]) &&
                 (backing.object->class->slots[slot]->flags & MODIFIER_PUBLIC);
    return give(result, value_int(count));
}

SHARED_METHOD(getFlags, ": int")
{
    return give(result, value_int(WRAPPER(self)->flags & WRAPPER_PUBLIC_FLAGS));
}

SHARED_METHOD(setFlags, "int $flags: void")
{
    WRAPPER(self)->flags = (WRAPPER(self)->flags & ~WRAPPER_PUBLIC_FLAGS) | (args[0].integer & WRAPPER_PUBLIC_FLAGS);
    return true;
}

/* Sorting */

/* Calls the function that has the running method's name. Declared properties keep their order. */
static bool sort_by_function(Vm *vm, Object *self, const Value *argument, Value *result)
{
    const String *name = vm->stack.frame->function->name;
    Callable callee = {.function = symbol_find_builtin(vm, SYMBOL_FUNCTION, name->bytes, name->length)};
    if (!callee.function)
        return throw_error(vm, "Cannot call method %s when function %s is disabled", name->bytes, name->bytes);
    Reference *elements = reference_new(vm, value_array(array_retain(*wrapper_backing(vm, self).array)));
    Value arguments[] = {value_reference(elements), argument ? value_load(argument) : value_null()};
    WRAPPER(self)->sort_depth++;
    call_function(vm, &callee, argument ? 2 : 1, arguments, result);
    WRAPPER(self)->sort_depth--;
    if (value_is_array(&elements->value))
        array_swap_elements(vm, array_separate(vm, wrapper_backing(vm, self).array), *argument_array(vm, arguments));
    value_release(vm, arguments);
    return !vm->exception;
}

#define SORTING_METHOD(name, parameter, argument) \
    SHARED_METHOD(name, parameter ": true") \
    { \
        return sort_by_function(vm, self, argument, result); \
    }

SORTING_METHOD(asort, "int $flags = SORT_REGULAR", args)
SORTING_METHOD(ksort, "int $flags = SORT_REGULAR", args)
SORTING_METHOD(uasort, "callable $callback", args)
SORTING_METHOD(uksort, "callable $callback", args)
SORTING_METHOD(natsort, "", NULL)
SORTING_METHOD(natcasesort, "", NULL)

/* Serializing */

static bool restore_source(Vm *vm, Object *self, int64_t flags, const Value *source)
{
    Wrapper *state = WRAPPER(self);
    state->flags = (state->flags & ~WRAPPER_PUBLIC_FLAGS) | (flags & WRAPPER_PUBLIC_FLAGS);
    if (!(flags & WRAPPER_IS_ITS_SOURCE))
        return wrapper_set_source(vm, self, source, true);
    state->flags |= WRAPPER_IS_ITS_SOURCE;
    value_replace(vm, &state->source, value_null());
    return true;
}

static bool read_wrapper(SerialReader *reader, Object *self)
{
    Value flags, source = value_null();
    if (!serial_skip(reader, "x:") || !serial_read(reader, MAY_BE_INT, &flags))
        return false;
    bool has_source = !(flags.integer & WRAPPER_IS_ITS_SOURCE);
    if (has_source && (!strchr("aOCr", reader->text->bytes[reader->offset]) ||
                       !serial_read(reader, MAY_BE_ARRAY | MAY_BE_OBJECT, &source)))
        return false;
    bool is_restored = restore_source(reader->vm, self, flags.integer, &source);
    value_release(reader->vm, &source);
    return !is_restored || ((!has_source || serial_skip(reader, ";")) && serial_read_members(reader, self));
}

SHARED_METHOD(unserialize, "string $data: void")
{
    return wrapper_may_change(vm, self) && serial_read_all(vm, self, args[0].string, read_wrapper);
}

SHARED_METHOD(serialize, ": string")
{
    const Wrapper *state = WRAPPER(self);
    bool has_source = !(state->flags & WRAPPER_IS_ITS_SOURCE);
    SerialWriter writer = serial_writer_open(vm);
    serial_write(&writer, "x:", value_int(state->flags));
    if (has_source)
        serial_write(&writer, "", value_retain(&state->source));
    serial_write(&writer, has_source ? ";m:" : "m:", value_array(raw_properties_save(vm, self)));
    return serial_writer_finish(&writer, result);
}

SHARED_METHOD(__serialize, ": array")
{
    const Wrapper *state = WRAPPER(self);
    const Class *class = state->iterator_class;
    return give(
        result,
        LIST_OF(vm, value_int(state->flags), value_retain(&state->source), value_array(raw_properties_save(vm, self)),
                class && class != CLASS(ArrayIterator) ? value_string(string_retain(class->name.text)) : value_null()));
}

static bool restore_iterator_class(Vm *vm, Object *self, String *name)
{
    const Class *class = class_find(vm, name, true);
    if (class && class_is_a(class, CLASS(ArrayIterator))) {
        WRAPPER(self)->iterator_class = class;
        return true;
    }
    const char *reason = !class                          ? "no such class exists"
                         : class->flags & CLASS_ITERATOR ? "this class is not derived from ArrayIterator"
                                                         : "this class does not implement the Iterator interface";
    return throw_exception(vm, CLASS(UnexpectedValueException), 0,
                           "Cannot deserialize ArrayObject with iterator class '%s'; %s", name->bytes, reason);
}

SHARED_METHOD(__unserialize, "array $data: void")
{
    const Array *data = args[0].array;
    const Value *flags = serialized_part(data, 0, MAY_BE_INT), *source = array_find_int(data, 1);
    const Value *members = serialized_part(data, 2, MAY_BE_ARRAY), *class = array_find_int(data, 3);
    if (!flags || !source || !members || (class && !mask_accepts(MAY_BE_NULL | MAY_BE_STRING, class)))
        return throw_ill_typed_data(vm);
    if (!(flags->integer & WRAPPER_IS_ITS_SOURCE) && !mask_accepts(MAY_BE_ARRAY | MAY_BE_OBJECT, source))
        return throw_exception(vm, CLASS(InvalidArgumentException), 0, "Passed variable is not an array or object");
    return restore_source(vm, self, flags->integer, source) && raw_properties_load(vm, self, members->array, false) &&
           (!class || value_is_null(class) || restore_iterator_class(vm, self, class->string));
}

/* ArrayObject's own */

METHOD(ArrayObject, getIterator, TENTATIVE, ": Iterator")
{
    const Wrapper *state = WRAPPER(self);
    Object *iterator = object_new(vm, state->iterator_class ? state->iterator_class : CLASS(ArrayIterator));
    if (!iterator)
        return false;
    WRAPPER(iterator)->source = value_object(object_retain(self));
    WRAPPER(iterator)->flags = state->flags & WRAPPER_PUBLIC_FLAGS;
    WRAPPER(iterator)->iterator_class = state->iterator_class;
    return give(result, value_object(iterator));
}

METHOD(ArrayObject, exchangeArray, TENTATIVE, "object|array $array: array")
{
    return wrapper_may_change(vm, self) && give_array(vm, result, wrapper_elements(vm, self)) &&
           wrapper_set_source(vm, self, args, true);
}

METHOD(ArrayObject, setIteratorClass, TENTATIVE, "string $iteratorClass: void")
{
    return set_iterator_class(vm, self, 1, args[0].string);
}

METHOD(ArrayObject, getIteratorClass, TENTATIVE, ": string")
{
    const Class *class = WRAPPER(self)->iterator_class;
    return give(result, value_string(string_retain((class ? class : CLASS(ArrayIterator))->name.text)));
}

SHARED_METHOD(__debugInfo, ": array")
{
    Array *info = debug_info_new(vm, self);
    if (!(WRAPPER(self)->flags & WRAPPER_IS_ITS_SOURCE))
        debug_info_add(vm, &info, base_name(self), "storage", value_retain(&WRAPPER(self)->source));
    return give(result, value_array(info));
}
