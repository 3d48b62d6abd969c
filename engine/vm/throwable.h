/* throwable.h: what the classes Exception and Error are built on. */
#pragma once
#include "vm/backtrace.h"

/* The native part of both is a Backtrace, until the `trace` property is first used. */
extern const ObjectHandlers throwable_handlers;

/* Read and write one of their properties as their own methods do, so a subclass's hooks and magic methods apply.
 * What is read is owned; what is written is borrowed. */
MUST_CHECK bool throwable_read(Vm *vm, Object *exception, ExceptionSlot slot, Value *result);
MUST_CHECK bool throwable_write(Vm *vm, Object *exception, ExceptionSlot slot, const Value *value);

/* The same, converted. Returns NULL on failure. */
String *throwable_read_string(Vm *vm, Object *exception, ExceptionSlot slot);
int64_t throwable_read_line(Vm *vm, Object *exception);
