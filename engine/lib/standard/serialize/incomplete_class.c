/* incomplete_class.c: __PHP_Incomplete_Class, which can be serialized again but not used. */
#include "lib/standard/serialize/incomplete_class.h"
#include "lib/builtin.h"

#define COMPLAINT \
    "The script tried to %s on an incomplete object. Please ensure that the class definition \"%s\" of the object " \
    "you are trying to operate on was loaded _before_ unserialize() gets called or provide an autoloader to load the " \
    "class definition"

String *incomplete_class_name(const Object *object)
{
    const Value *name = object_get(object, LITERAL(INCOMPLETE_NAME_PROPERTY));
    return name && value_is_string(name) ? name->string : NULL;
}

static const char *name_for_messages(const Object *object)
{
    const String *name = incomplete_class_name(object);
    return name ? name->bytes : "unknown";
}

static bool refuse(Vm *vm, const Object *object, const char *action)
{
    return throw_error(vm, COMPLAINT, action, name_for_messages(object));
}

static bool warn_of_access(Vm *vm, const Object *object)
{
    const Function *running = vm->stack.frame ? vm->stack.frame->function : NULL;
    const char *caller = running && !(running->flags & FUNCTION_SCRIPT) ? function_full_name(vm, running) : "main";
    return raise_warning(vm, "%s(): " COMPLAINT, caller, "access a property", name_for_messages(object));
}

static bool incomplete_read(Vm *vm, Object *object, UNUSED String *name, UNUSED const Class *scope, Intent intent,
                            Value *result)
{
    *result = value_null();
    if (intent == INTENT_READ || intent == INTENT_QUIET)
        return warn_of_access(vm, object);
    return refuse(vm, object, "modify a property");
}

static bool incomplete_write(Vm *vm, Object *object, UNUSED String *name, UNUSED const Class *scope,
                             UNUSED Value *value)
{
    return refuse(vm, object, "modify a property");
}

static bool incomplete_place(Vm *vm, Object *object, UNUSED String *name, UNUSED const Class *scope,
                             UNUSED Intent intent, UNUSED Place *place)
{
    return refuse(vm, object, "modify a property");
}

static bool incomplete_has(Vm *vm, Object *object, UNUSED String *name, UNUSED const Class *scope,
                           UNUSED Presence presence)
{
    warn_of_access(vm, object);
    return false;
}

static bool incomplete_unset(Vm *vm, Object *object, UNUSED String *name, UNUSED const Class *scope)
{
    return refuse(vm, object, "modify a property");
}

static bool incomplete_find_method(Vm *vm, Object *object, UNUSED String *name, UNUSED Callable *method)
{
    return refuse(vm, object, "call a method");
}

static const ObjectHandlers incomplete_handlers = {
    .read_property = incomplete_read,
    .write_property = incomplete_write,
    .has_property = incomplete_has,
    .unset_property = incomplete_unset,
    .property_place = incomplete_place,
    .find_method = incomplete_find_method,
};

BUILTIN_CLASS(__PHP_Incomplete_Class, "#[AllowDynamicProperties] final class __PHP_Incomplete_Class {}",
              .handlers = &incomplete_handlers);
