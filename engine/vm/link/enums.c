/* enums.c: what every enum gets (cases(), from() and tryFrom()), and what none may have. */
#include "vm/class_state.h"
#include "vm/link/linker.h"
#include <inttypes.h>

static const Class *running_enum(const Vm *vm)
{
    return vm->stack.frame->function->scope;
}

static bool enum_cases(Vm *vm, UNUSED Object *self, UNUSED Value *args, Value *result)
{
    const Class *class = running_enum(vm);
    Array *cases = array_new(vm, class->own_constant_count);

    *result = value_array(cases);
    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;
        if (!(constant->flags & MEMBER_ENUM_CASE))
            continue;

        const Value *value = class_constant_value(vm, constant);
        if (!value)
            return false;
        array_push(vm, cases, value_retain(value));
    }
    return true;
}

/* The signature says `int|string` for all enums, so the argument may still be of the other type. */
static COLD bool convert_backing_value(Vm *vm, const Class *class, Value *value)
{
    const Frame *caller = vm->stack.frame->caller;
    bool is_strict =
        !(vm->stack.frame->flags & FRAME_FROM_NATIVE) && caller && (caller->function->flags & FUNCTION_STRICT_TYPES);

    if (type_coerce_scalar(vm, 1U << class->backing_type, value, is_strict))
        return !vm->exception;
    return !vm->exception &&
           throw_argument_type(vm, 1, "must be of type %s, %s given",
                               class->backing_type == TYPE_INT ? "int" : "string", value_describe(value));
}

static bool enum_try_from(Vm *vm, UNUSED Object *self, Value *args, Value *result)
{
    const Class *class = running_enum(vm);

    if (UNLIKELY(args[0].type != class->backing_type) && !convert_backing_value(vm, class, &args[0]))
        return false;

    const Array *cases = enum_cases_by_value(vm, class);
    if (!cases)
        return false;

    const Value *found =
        value_is_int(&args[0]) ? array_find_int(cases, args[0].integer) : array_find_name(cases, args[0].string);
    if (found)
        value_store(result, value_retain(found));
    return true;
}

static bool enum_from(Vm *vm, Object *self, Value *args, Value *result)
{
    if (!enum_try_from(vm, self, args, result))
        return false;
    if (LIKELY(value_is_object(result)))
        return true;

    const char *name = class_name(running_enum(vm));
    if (value_is_int(&args[0]))
        return throw_value_error(vm, "%" PRId64 " is not a valid backing value for enum %s", args[0].integer, name);
    return throw_value_error(vm, "\"%s\" is not a valid backing value for enum %s", args[0].string->bytes, name);
}

static void add_method(Linker *linker, const Class *interface, const char *name, Native *native)
{
    Class *class = linker->class;
    String *key = string_intern(linker->vm, name, strlen(name));
    Function *method = link_copy_method(linker, table_find(interface->methods, key));

    if (table_find(class->methods, key))
        link_fail(linker, NULL, "Cannot redeclare %s::%s()", class_name(class), name);
    method->flags &= ~(uint32_t)MODIFIER_ABSTRACT;
    method->native = native;
    table_set(linker->vm, &class->methods, key, method);
}

void enum_add_methods(Linker *linker)
{
    add_method(linker, CLASS(UnitEnum), "cases", enum_cases);
    if (!linker->class->backing_type)
        return;
    add_method(linker, CLASS(BackedEnum), "from", enum_from);
    add_method(linker, CLASS(BackedEnum), "tryfrom", enum_try_from);
}

void enum_check(Linker *linker)
{
    static const char *const forbidden[] = {"__construct",   "__destruct", "__clone",    "__get",       "__set",
                                            "__unset",       "__isset",    "__toString", "__debugInfo", "__serialize",
                                            "__unserialize", "__sleep",    "__wakeup",   "__set_state"};
    const Class *class = linker->class;

    if (class->properties->count > linker->declaration->properties->count)
        link_fail(linker, NULL, "Enum %s cannot include properties", class_name(class));
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        if (class_find_method(class, forbidden[i], strlen(forbidden[i])))
            link_fail(linker, NULL, "Enum %s cannot include magic method %s", class_name(class), forbidden[i]);
}
