/* structure.h: what SPL's data structures share: overridden methods, dumps and the old serialization format. */
#pragma once
#include "lib/standard/array/elements.h"
#include "lib/standard/array/raw_properties.h"
#include "lib/standard/serialize/serialize.h"
#include "value/property.h"
#include "vm/iteration.h"

#define TENTATIVE "#[Tentative] public"

/* Returns the method if a script's class overrides it, else NULL. */
static inline const Function *overriding_method(const Object *object, SpecialMethod which)
{
    const Function *method = object->class->special[which];
    return method->flags & FUNCTION_BUILTIN ? NULL : method;
}

/* Whether a script's class has a say in writing an element, or else in reading or testing one. */
static inline bool overrides_access(const Object *object, bool for_writing)
{
    return for_writing
               ? overriding_method(object, SPECIAL_OFFSET_SET) != NULL
               : overriding_method(object, SPECIAL_OFFSET_GET) || overriding_method(object, SPECIAL_OFFSET_EXISTS);
}

bool overrides_iteration(const Object *object);

/* Calls a method with up to one argument, and returns the truth of its answer. The caller looks for an exception. */
bool method_agrees(Vm *vm, Object *object, const Function *method, const Value *argument);

/* Converts an argument that is declared with no type as if it were declared `int`. `type` is for the message. */
MUST_CHECK bool argument_as_int(Vm *vm, uint32_t number, const char *type, int64_t *integer);

/* Returns an owned list of `values`, which it takes. */
Value list_of(Vm *vm, uint32_t count, const Value *values);
#define LIST_OF(vm, ...) list_of(vm, COUNT_OF(((Value[]){__VA_ARGS__})), (Value[]){__VA_ARGS__})

/* Returns an owned array of two values, which it takes. */
Value named_pair(Vm *vm, const String *first_name, Value first, const String *second_name, Value second);

/* Returns the object's properties, owned, to which debug_info_add() adds `value`, which it takes, as a private one. */
Array *debug_info_new(Vm *vm, Object *object);
void debug_info_add(Vm *vm, Array **info, const char *owner, const char *name, Value value);

/* The element of what __unserialize() got, if it has a type in `mask`. Else NULL. */
const Value *serialized_part(const Array *data, int64_t index, uint32_t mask);
bool throw_ill_typed_data(Vm *vm);

/* The text of Serializable::serialize(), as it is written. After a failure the steps do nothing. */
typedef struct SerialWriter {
    Vm *vm;
    Serializer *serializer;
    Buffer text;
} SerialWriter;

SerialWriter serial_writer_open(Vm *vm);
void serial_write(SerialWriter *writer, const char *prefix, Value value); /* takes `value` */
bool serial_writer_finish(SerialWriter *writer, Value *result);

/* The same text as it is read. */
typedef struct SerialReader {
    Vm *vm;
    Unserializer *unserializer;
    const String *text;
    size_t offset;
} SerialReader;

/* Runs `read` on `text` unless that is empty, and throws about the offset where it stopped if it returns false. */
bool serial_read_all(Vm *vm, Object *object, const String *text, bool (*read)(SerialReader *reader, Object *object));

/* These return whether the text went on as expected. `value` is owned, of a type in `mask` and never a reference. */
bool serial_skip(SerialReader *reader, const char *expected);
bool serial_read(SerialReader *reader, uint32_t mask, Value *value);
bool serial_read_members(SerialReader *reader, Object *object);
