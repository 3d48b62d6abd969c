/* find.c: finds classes by name, and their constants. */
#include "value/relation.h"
#include "vm/attribute.h"
#include "vm/autoload.h"
#include "vm/class_state.h"
#include "vm/link/linker.h"

const Class *class_autoload(Vm *vm, const Name *name)
{
    return pending_find(vm, name->text) ? NULL : autoload_class(vm, name);
}

static NOINLINE const Class *autoload_string(Vm *vm, const String *text)
{
    Name name = {.symbol = symbol_of_string(vm, SYMBOL_CLASS, text), .kind = SYMBOL_CLASS};

    name.text = text->bytes[0] == '\\' ? string_slice(vm, text, 1, text->length - 1) : string_retain(text);
    const Class *class = class_autoload(vm, &name);
    string_release(vm, name.text);
    return class;
}

const Class *class_find(Vm *vm, const String *name, bool autoload)
{
    const Class *class = symbol_find_string(vm, SYMBOL_CLASS, name);

    return class || !autoload ? class : autoload_string(vm, name);
}

const Class *class_require(Vm *vm, const String *name)
{
    String *kept = string_retain(name);
    const Class *class = class_find(vm, kept, true);

    if (!class && !vm->exception)
        throw_error(vm, "Class \"%s\" not found", kept->bytes);
    string_release(vm, kept);
    return class;
}

const Class *class_require_name(Vm *vm, const Name *name)
{
    const Class *class = name_find(vm, name) ?: class_autoload(vm, name);

    if (!class && !vm->exception)
        throw_error(vm, "Class \"%s\" not found", name->text->bytes);
    return class;
}

const Class *class_require_relative(Vm *vm, ClassRelation relation, const Frame *frame)
{
    const Class *scope = frame ? frame->function->scope : NULL;

    if (relation == RELATION_STATIC) {
        const Class *called = frame ? frame_called_class(frame) : NULL;
        if (!called)
            throw_error(vm, "Cannot access \"static\" when no class scope is active");
        return called;
    }
    if (!scope) {
        throw_error(vm, "Cannot access \"%s\" when no class scope is active",
                    relation == RELATION_SELF ? "self" : "parent");
        return NULL;
    }
    if (relation == RELATION_PARENT && !scope->parent)
        throw_error(vm, "Cannot access \"parent\" when current class scope has no parent");
    return relation == RELATION_PARENT ? scope->parent : scope;
}

static bool check_constant_access(Vm *vm, const Class *class, const char *class_text, const String *name,
                                  const ClassConstant *constant, const Class *scope)
{
    if (!constant)
        return throw_error(vm, "Undefined constant %s::%s", class_text, name->bytes);
    if (!member_is_visible(constant->flags, constant->owner, scope))
        return throw_error(vm, "Cannot access %s constant %s::%s", visibility_name(constant->flags), class_text,
                           name->bytes);
    if (class->flags & CLASS_TRAIT)
        return throw_error(vm, "Cannot access trait constant %s::%s directly", class_text, name->bytes);
    return !(constant->flags & MEMBER_DEPRECATED) || report_deprecated_class_constant(vm, constant);
}

const Value *class_constant_fetch(Vm *vm, const Class *class, ClassRelation relation, const String *name,
                                  const Class *scope, const ClassConstant **found)
{
    const ClassConstant *constant = table_find(class->constants, name);
    uint32_t flags = vm->stack.frame->function->flags;
    bool is_nested = flags & FUNCTION_INITIALIZER;
    const char *class_text = relation != RELATION_NAMED && (is_nested || flags & FUNCTION_BUILTIN)
                                 ? relation_word(relation)
                                 : class_name(class);

    if (!check_constant_access(vm, class, class_text, name, constant, scope))
        return NULL;
    if (found)
        *found = constant;
    if (is_nested)
        return class_constant_value_nested(vm, constant, class_text);

    /* The first use of a backed enum checks all its values. */
    if (class->backing_type && !(class->flags & CLASS_BUILTIN) && !class_evaluate(vm, class))
        return NULL;
    return class_constant_value(vm, constant);
}
