/* constants.c: defining constants, and finding them by name. */
#include "lib/builtin.h"
#include "value/relation.h"
#include "vm/link.h"

/* The arrays that a walk is inside of. Only a reference can lead back to one. */
typedef struct Ancestry {
    const Array *array;
    const struct Ancestry *outer;
} Ancestry;

static bool check_no_recursion(Vm *vm, const Array *array, const Ancestry *outer, bool *has_references)
{
    Ancestry ancestry = {array, outer};

    if (!vm_check_stack(vm))
        return false;
    ARRAY_FOREACH (array, entry) {
        const Value *element = value_target(entry.value);

        *has_references |= element != entry.value;
        if (!value_is_array(element) || !element->is_counted)
            continue;
        for (const Ancestry *inside = &ancestry; inside && *has_references; inside = inside->outer)
            if (inside->array == element->array)
                return throw_argument_value(vm, 2, "cannot be a recursive array");
        if (!check_no_recursion(vm, element->array, &ancestry, has_references))
            return false;
    }
    return true;
}

/* It goes no deeper than check_no_recursion() did. */
static Value copy_without_references(Vm *vm, const Value *value)
{
    value = value_target(value);
    if (!value_is_array(value) || !value->is_counted)
        return value_retain(value);

    Array *copy = array_new(vm, value->array->count);
    ARRAY_FOREACH (value->array, entry)
        array_add_new(vm, &copy, entry.key, copy_without_references(vm, entry.value));
    return value_array(copy);
}

/* Returns the "::" of "Class::NAME", or NULL. */
static const char *find_scope_operator(const String *name)
{
    const char *colon = memrchr(name->bytes, ':', name->length);
    return colon && colon > name->bytes && colon[-1] == ':' ? colon - 1 : NULL;
}

BUILTIN(define, "string $constant_name, mixed $value, bool $case_insensitive = false: bool")
{
    String *name = args[0].string;
    bool has_references = false;

    if (memmem(name->bytes, name->length, "::", 2))
        return throw_argument_value(vm, 1, "cannot be a class constant");
    if (value_is_true(&args[2]) &&
        !builtin_warning(vm, "Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive "
                             "constants is no longer supported"))
        return false;
    if (value_is_array(&args[1]) && args[1].is_counted && !check_no_recursion(vm, args[1].array, NULL, &has_references))
        return false;

    Constant *constant =
        constant_define(vm, name, has_references ? copy_without_references(vm, &args[1]) : value_retain(&args[1]));
    const Frame *frame = vm_script_frame(vm);
    if (constant && frame)
        constant->unit = frame->function->code->unit;
    return give(result, value_bool(constant));
}

static const Constant *find_global(Vm *vm, const String *name)
{
    return symbol_find_string(vm, SYMBOL_CONSTANT, name);
}

static ClassRelation relation_of(const String *name, const char *scope_operator)
{
    size_t length = (size_t)(scope_operator - name->bytes);

    for (ClassRelation relation = RELATION_SELF; relation <= RELATION_STATIC; relation++)
        if (length == strlen(relation_word(relation)) &&
            !bytes_compare_ignoring_case(name->bytes, length, relation_word(relation), length))
            return relation;
    return RELATION_NAMED;
}

/* Without `is_required`, the name of no class gives NULL and no exception. */
static const Class *find_class_part(Vm *vm, const String *name, const char *scope_operator, bool is_required)
{
    size_t skipped = name->bytes[0] == '\\';
    String *text = string_slice(vm, name, skipped, (size_t)(scope_operator - name->bytes) - skipped);
    ClassRelation relation = relation_of(name, scope_operator);
    const Class *class = relation != RELATION_NAMED ? class_require_relative(vm, relation, vm_script_frame(vm))
                         : is_required              ? class_require(vm, text)
                                                    : class_find(vm, text, true);

    string_release(vm, text);
    return class;
}

static String *member_part(Vm *vm, const String *name, const char *scope_operator)
{
    return string_new(vm, scope_operator + 2, name->length - (size_t)(scope_operator + 2 - name->bytes));
}

BUILTIN(defined, "string $constant_name: bool")
{
    const String *name = args[0].string;
    const Constant *global = find_global(vm, name);
    const char *scope_operator = global ? NULL : find_scope_operator(name);
    const Class *class = scope_operator ? find_class_part(vm, name, scope_operator, false) : NULL;

    if (!class)
        return give(result, value_bool(global));

    String *member = member_part(vm, name, scope_operator);
    const ClassConstant *constant = table_find(class->constants, member);
    string_release(vm, member);
    return give(result, value_bool(constant && !(class->flags & CLASS_TRAIT) &&
                                   member_is_visible(constant->flags, constant->owner, vm_scope(vm)) &&
                                   class_constant_value(vm, constant)));
}

BUILTIN(constant, "string $name: mixed")
{
    const String *name = args[0].string;
    const char *scope_operator = find_scope_operator(name);

    if (!scope_operator) {
        const Constant *constant = find_global(vm, name);
        if (!constant)
            return throw_error(vm, "Undefined constant \"%s\"", name->bytes + (name->bytes[0] == '\\'));
        give(result, value_retain(&constant->value));
        return !constant->is_deprecated || report_deprecated_constant(vm, constant);
    }

    const Class *class = find_class_part(vm, name, scope_operator, true);
    if (!class)
        return false;

    String *member = member_part(vm, name, scope_operator);
    const Value *value = class_constant_fetch(vm, class, relation_of(name, scope_operator), member, vm_scope(vm), NULL);
    string_release(vm, member);
    return value && give(result, value_retain(value));
}

static Array **category_of(Vm *vm, Array **categories, const Constant *constant)
{
    String *name = string_from_text(vm, constant->is_builtin ? constant->extension : "user");
    Value *category = array_find_or_add(vm, categories, array_key_name(name));

    string_release(vm, name);
    if (value_is_null(category))
        value_store(category, value_array(array_new_hash(vm, 0)));
    return &category->array;
}

BUILTIN(get_defined_constants, "bool $categorize = false: array")
{
    Array *all = symbols_list(vm, SYMBOL_CONSTANT), *listed = array_new_hash(vm, 0);

    ARRAY_FOREACH (all, entry) {
        const Constant *constant = entry.value->pointer;
        Array **list = value_is_true(&args[0]) ? category_of(vm, &listed, constant) : &listed;

        array_set(vm, list, array_key_string(constant->name), value_retain(&constant->value));
    }
    array_release(vm, all);
    return give(result, value_array(listed));
}
