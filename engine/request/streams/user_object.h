/* user_object.h: calling the objects that serve as a script's wrappers and filters. */
#pragma once
#include "vm/callable.h"

/* Whether the object has the method, perhaps through __call(). */
static inline bool object_responds_to(const Object *object, const char *name)
{
    return class_find_method(object->class, name, strlen(name)) || object->class->special[SPECIAL_CALL];
}

/* Calls the method and takes `arguments`. Returns false if it threw, or if there is no such method, which is not
 * reported. `result` is owned either way. */
bool object_send(Vm *vm, Object *object, const char *name, uint32_t count, Value *arguments, Value *result);
