/* user_object.c: calling the objects that serve as a script's wrappers and filters. */
#include "request/streams/user_object.h"

bool object_send(Vm *vm, Object *object, const char *name, uint32_t count, Value *arguments, Value *result)
{
    Callable method;
    *result = value_null();
    bool is_called = !vm->exception && object_responds_to(object, name) && vm_check_stack(vm) &&
                     method_resolve(vm, object, string_intern(vm, name, strlen(name)), object->class, &method) &&
                     call_function(vm, &method, count, arguments, result);
    for (uint32_t i = 0; i < count; i++)
        value_release(vm, &arguments[i]);
    return is_called;
}
