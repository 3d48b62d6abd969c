/* serialize.h: PHP's serialization format, for code that writes or reads several values with one table of back
 * references, as sessions and the Serializable classes of SPL do.
 *
 * Opening one inside Serializable::serialize() or unserialize() joins the table of the call that is in progress. */
#pragma once
#include "value/object.h"

typedef struct Serializer Serializer;
typedef struct Unserializer Unserializer;

Serializer *serializer_open(Vm *vm);
void serializer_close(Vm *vm, Serializer *serializer);

/* Appends `value`, which may be a reference. */
MUST_CHECK bool serializer_write(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *value);

/* `data` is all the text that will be read, and the caller keeps it alive until it closes the unserializer. */
Unserializer *unserializer_open(Vm *vm, const String *data);

/* Runs the __wakeup() and __unserialize() calls that were put off, unless an outer call will. They may throw. */
void unserializer_close(Vm *vm, Unserializer *unserializer);

/* Reads the value at `*offset` in `data` and moves past it. `result` is owned, and is a reference if another value
 * refers to it. Bad data gives false and null, with `*offset` at the fault; an exception may be pending too. */
MUST_CHECK bool unserializer_read(Vm *vm, Unserializer *unserializer, const String *data, size_t *offset,
                                  Value *result);
