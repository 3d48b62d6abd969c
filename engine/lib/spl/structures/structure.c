/* structure.c: what SPL's data structures share. */
#include "lib/spl/structures/structure.h"

bool overrides_iteration(const Object *object)
{
    for (SpecialMethod which = SPECIAL_REWIND; which <= SPECIAL_NEXT; which++)
        if (overriding_method(object, which))
            return true;
    return false;
}

bool method_agrees(Vm *vm, Object *object, const Function *method, const Value *argument)
{
    Value answer;
    bool agrees = call_method(vm, object, method, argument != NULL, argument, &answer) && value_to_bool(vm, &answer);
    value_release(vm, &answer);
    return agrees;
}

bool argument_as_int(Vm *vm, uint32_t number, const char *type, int64_t *integer)
{
    const Frame *frame = vm->stack.frame;
    Value value = value_retain(&frame->registers[number - 1]);
    bool is_strict =
        frame->caller && frame->caller->function && (frame->caller->function->flags & FUNCTION_STRICT_TYPES);
    if (value_is_null(&value) && !is_strict) {
        builtin_error(vm, E_DEPRECATED, "Passing null to parameter #%u ($%s) of type int is deprecated", number,
                      function_parameter(frame->function, number - 1)->name->bytes);
        value = value_int(0);
    }
    if (!value_is_int(&value) && !type_coerce_scalar(vm, MAY_BE_INT, &value, is_strict) && !vm->exception)
        throw_argument_type(vm, number, "must be of type %s, %s given", type, value_describe(&value));
    *integer = value.integer;
    value_release(vm, &value);
    return !vm->exception;
}

Value list_of(Vm *vm, uint32_t count, const Value *values)
{
    Array *list = array_new(vm, count);
    for (uint32_t index = 0; index < count; index++)
        array_push(vm, list, values[index]);
    return value_array(list);
}

Value named_pair(Vm *vm, const String *first_name, Value first, const String *second_name, Value second)
{
    Array *pair = array_new_hash(vm, 2);
    array_add_new(vm, &pair, array_key_name(first_name), first);
    array_add_new(vm, &pair, array_key_name(second_name), second);
    return value_array(pair);
}

Array *debug_info_new(Vm *vm, Object *object)
{
    return object_standard_properties(vm, object, PURPOSE_DEBUG);
}

void debug_info_add(Vm *vm, Array **info, const char *owner, const char *name, Value value)
{
    String *mangled = string_format(vm, "%c%s%c%s", '\0', owner, '\0', name);
    array_set(vm, info, array_key_name(mangled), value);
    string_release(vm, mangled);
}

const Value *serialized_part(const Array *data, int64_t index, uint32_t mask)
{
    const Value *part = array_find_int(data, index);
    return part && mask_accepts(mask, part) ? part : NULL;
}

bool throw_ill_typed_data(Vm *vm)
{
    return throw_exception(vm, CLASS(UnexpectedValueException), 0, "Incomplete or ill-typed serialization data");
}

SerialWriter serial_writer_open(Vm *vm)
{
    return (SerialWriter){vm, serializer_open(vm), buffer_new(vm)};
}

void serial_write(SerialWriter *writer, const char *prefix, Value value)
{
    buffer_append_text(&writer->text, prefix);
    if (!writer->vm->exception && !serializer_write(writer->vm, writer->serializer, &writer->text, &value))
        buffer_free(&writer->text);
    value_release(writer->vm, &value);
}

bool serial_writer_finish(SerialWriter *writer, Value *result)
{
    serializer_close(writer->vm, writer->serializer);
    return give(result, value_string(buffer_finish(&writer->text))) && !writer->vm->exception;
}

bool serial_read_all(Vm *vm, Object *object, const String *text, bool (*read)(SerialReader *reader, Object *object))
{
    if (!text->length)
        return true;
    SerialReader reader = {vm, unserializer_open(vm, text), text, 0};
    bool is_read = read(&reader, object);
    unserializer_close(vm, reader.unserializer);
    if (!is_read)
        throw_exception(vm, CLASS(UnexpectedValueException), 0, "Error at offset %zu of %zu bytes", reader.offset,
                        text->length);
    return !vm->exception;
}

bool serial_skip(SerialReader *reader, const char *expected)
{
    for (; *expected && reader->text->bytes[reader->offset] == *expected; expected++)
        reader->offset++;
    return !*expected;
}

bool serial_read(SerialReader *reader, uint32_t mask, Value *value)
{
    if (!unserializer_read(reader->vm, reader->unserializer, reader->text, &reader->offset, value))
        return false;
    value_unwrap(reader->vm, value);
    if (mask_accepts(mask, value))
        return true;
    value_release(reader->vm, value);
    return false;
}

bool serial_read_members(SerialReader *reader, Object *object)
{
    Value members;
    if (!serial_skip(reader, "m:") || !serial_read(reader, MAY_BE_ARRAY, &members))
        return false;
    bool is_loaded = raw_properties_load(reader->vm, object, members.array, false);
    value_release(reader->vm, &members);
    return is_loaded || reader->vm->exception; /* that exception says more than an offset would */
}
