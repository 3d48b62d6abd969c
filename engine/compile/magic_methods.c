/* magic_methods.c: the signatures that PHP demands of magic methods. */
#include "compile/member_rules.h"
#include "value/php5.h"

enum {
    ANY_COUNT = -1,
    ANY_RETURN_TYPE = 0,
    NO_RETURN_TYPE = -1,
};

typedef struct MagicMethod {
    const char *name;
    int parameter_count;
    uint32_t parameter_masks[2]; /* what each must accept, if it has a type; 0 for anything */
    int return_mask;
    bool is_static, may_be_hidden, is_free_in_php5;
} MagicMethod;

static const MagicMethod magic_methods[] = {
    {"__construct", ANY_COUNT, .return_mask = NO_RETURN_TYPE, .may_be_hidden = true},
    {"__destruct", 0, .return_mask = NO_RETURN_TYPE, .may_be_hidden = true},
    {"__clone", 0, .return_mask = MAY_BE_VOID, .may_be_hidden = true},
    {"__get", 1, {MAY_BE_STRING}, .return_mask = ANY_RETURN_TYPE},
    {"__set", 2, {MAY_BE_STRING}, .return_mask = MAY_BE_VOID},
    {"__unset", 1, {MAY_BE_STRING}, .return_mask = MAY_BE_VOID},
    {"__isset", 1, {MAY_BE_STRING}, .return_mask = MAY_BE_BOOL},
    {"__call", 2, {MAY_BE_STRING, MAY_BE_ARRAY}, .return_mask = ANY_RETURN_TYPE},
    {"__callStatic", 2, {MAY_BE_STRING, MAY_BE_ARRAY}, .is_static = true},
    {"__toString", 0, .return_mask = MAY_BE_STRING},
    {"__debugInfo", 0, .return_mask = MAY_BE_ARRAY | MAY_BE_NULL},
    {"__serialize", 0, .return_mask = MAY_BE_ARRAY, .is_free_in_php5 = true},
    {"__unserialize", 1, {MAY_BE_ARRAY}, .return_mask = MAY_BE_VOID, .is_free_in_php5 = true},
    {"__set_state", 1, {MAY_BE_ARRAY}, .return_mask = MAY_BE_OBJECT, .is_static = true, .is_free_in_php5 = true},
    {"__invoke", ANY_COUNT, .return_mask = ANY_RETURN_TYPE},
    {"__sleep", 0, .return_mask = MAY_BE_ARRAY, .is_free_in_php5 = true},
    {"__wakeup", 0, .return_mask = MAY_BE_VOID, .is_free_in_php5 = true},
};

static const MagicMethod *find_magic_method(const String *name)
{
    if (name->bytes[0] != '_' || name->bytes[1] != '_')
        return NULL;
    for (size_t i = 0; i < COUNT_OF(magic_methods); i++)
        if (string_is_ignoring_case(name, magic_methods[i].name))
            return &magic_methods[i];
    return NULL;
}

static const char *mask_text(Vm *vm, uint32_t mask)
{
    Buffer buffer = buffer_new(vm);

    type_append(&buffer, &(Type){.mask = mask | TYPE_IS_DECLARED}, NULL);
    const char *text = vm_format(vm, "%s", buffer_text(&buffer));
    buffer_free(&buffer);
    return text;
}

static const char *shape_fault(Vm *vm, const char *class, const Function *method, const MagicMethod *magic)
{
    const char *name = method->name->bytes;
    int count = magic->parameter_count;

    if (count == 0 && method->parameter_count)
        return vm_format(vm, "Method %s::%s() cannot take arguments", class, name);
    if (count > 0 && method->parameter_count != (uint32_t)count)
        return vm_format(vm, "Method %s::%s() must take exactly %d argument%s", class, name, count,
                         count == 1 ? "" : "s");
    if (count > 0 && (method->reference_mask & ((1U << count) - 1)))
        return vm_format(vm, "Method %s::%s() cannot take arguments by reference", class, name);
    if (magic->is_static != !!(method->flags & MODIFIER_STATIC))
        return vm_format(vm, "Method %s::%s() %s be static", class, name, magic->is_static ? "must" : "cannot");
    return NULL;
}

static const char *parameter_fault(Vm *vm, const char *class, const Function *method, const MagicMethod *magic)
{
    for (int i = 0; i < magic->parameter_count; i++) {
        const Parameter *parameter = &method->code->parameters[i];
        uint32_t mask = magic->parameter_masks[i];

        if (mask && !(parameter->type.mask & mask))
            return vm_format(vm, "%s::%s(): Parameter #%d ($%s) must be of type %s when declared", class,
                             method->name->bytes, i + 1, parameter->name->bytes, mask_text(vm, mask));
    }
    return NULL;
}

static const char *result_fault(Vm *vm, const char *class, const Function *method, const MagicMethod *magic)
{
    const Type *type = &method->code->return_type;
    const char *name = method->name->bytes;

    if (magic->return_mask == NO_RETURN_TYPE && type_is_declared(type))
        return vm_format(vm, "Method %s::%s() cannot declare a return type", class, name);
    if ((magic->return_mask == NO_RETURN_TYPE || magic->return_mask == MAY_BE_VOID) &&
        (method->flags & FUNCTION_NO_DISCARD))
        return vm_format(vm, "Method %s::%s cannot be #[\\NoDiscard]", class, name);
    if (!type_is_declared(type) || magic->return_mask == ANY_RETURN_TYPE || (type->mask & MAY_BE_NEVER))
        return NULL;

    uint32_t allowed = (uint32_t)magic->return_mask;
    uint32_t given = type->mask & ~(uint32_t)(TYPE_IS_DECLARED | TYPE_SAYS_ITERABLE | MAY_BE_STATIC);
    if (type->class_count || (type->mask & MAY_BE_STATIC))
        given |= MAY_BE_OBJECT;
    if (given & ~allowed)
        return vm_format(vm, "%s::%s(): Return type must be %s when declared", class, name, mask_text(vm, allowed));
    return NULL;
}

const char *magic_method_fault(Vm *vm, const Class *class, const Function *method, const char **warning)
{
    const MagicMethod *magic = find_magic_method(method->name);

    *warning = NULL;
    if (!magic || (vm_is_php5(vm) && magic->is_free_in_php5))
        return NULL;

    const char *fault = shape_fault(vm, class_name(class), method, magic);
    if (fault)
        return fault;
    if (!magic->may_be_hidden && !(method->flags & MODIFIER_PUBLIC))
        *warning = vm_format(vm, "The magic method %s::%s() must have public visibility", class_name(class),
                             method->name->bytes);
    fault = parameter_fault(vm, class_name(class), method, magic);
    return fault ? fault : result_fault(vm, class_name(class), method, magic);
}
