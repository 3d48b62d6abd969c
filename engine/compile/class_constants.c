/* class_constants.c: compiles the constants of a class and the cases of an enum. */
#include "compile/declarations.h"

static ClassConstant *constant_new(Compiler *compiler, const Ast *node, uint32_t flags)
{
    ClassConstant *constant = compile_allocate(compiler, sizeof(ClassConstant));

    constant->name = compile_text(compiler, node->text);
    constant->owner = compiler->class;
    constant->flags = flags;
    constant->type = compile_type(compiler, NULL);
    constant->doc_comment = compile_doc_comment(compiler, node);
    constant->line = node->line;
    return constant;
}

static void constant_add(Compiler *compiler, ClassConstant *constant, const Ast *attributes)
{
    Class *class = compiler->class;

    if ((class->flags & CLASS_INTERFACE) && !(constant->flags & MODIFIER_PUBLIC))
        compile_fail(compiler, constant->line, "Access type for interface constant %s::%s must be public",
                     class_name(class), constant->name->bytes);
    if (string_is_ignoring_case(constant->name, "class"))
        compile_fail(compiler, constant->line,
                     "A class constant must not be called 'class'; it is reserved for class name fetching");
    if (table_find(class->constants, constant->name))
        compile_fail(compiler, constant->line, "Cannot redefine class constant %s::%s", class_name(class),
                     constant->name->bytes);

    constant->attributes = compile_attributes(compiler, attributes, TARGET_CLASS_CONSTANT);
    if (attributes_find_valid(&constant->attributes, "Deprecated"))
        constant->flags |= MEMBER_DEPRECATED;
    table_set(compiler->vm, &class->constants, constant->name, constant);
}

static void compile_class_constant(Compiler *compiler, const Ast *statement, const Ast *item)
{
    ClassConstant *constant = constant_new(compiler, item, statement->flags & MODIFIER_ALL);
    const char *class = class_name(compiler->class), *name = constant->name->bytes;

    constant->type = compile_type(compiler, statement->child[2]);
    if (constant->type.mask & (MAY_BE_CALLABLE | MAY_BE_VOID | MAY_BE_NEVER))
        compile_fail(compiler, item->line, "Class constant %s::%s cannot have type %s", class, name,
                     compile_type_text(compiler, &constant->type));
    if ((constant->flags & MODIFIER_PRIVATE) && (constant->flags & MODIFIER_FINAL))
        compile_fail(compiler, item->line,
                     "Private constant %s::%s cannot be final as it is not visible to other classes", class, name);

    constant->initial = compile_initializer(compiler, item->child[0], false);
    Value *value = &constant->initial.value;
    if (!value_is_undefined(value) && !type_accepts_default(&constant->type, value))
        compile_fail(compiler, item->line, "Cannot use %s as value for class constant %s::%s of type %s",
                     value_type_name(value), class, name, compile_type_text(compiler, &constant->type));
    constant_add(compiler, constant, statement->child[1]);
}

void compile_class_constants(Compiler *compiler, const Ast *node)
{
    const Ast *items = node->child[0];

    for (uint32_t i = 0; i < items->count; i++)
        compile_class_constant(compiler, node, items->child[i]);
}

void compile_enum_case(Compiler *compiler, const Ast *node)
{
    const Class *class = compiler->class;
    const Ast *value = node->child[0];

    if (!(class->flags & CLASS_ENUM))
        compile_fail(compiler, node->line, "Case can only be used in enums");
    if (class->backing_type && !value)
        compile_fail(compiler, node->line, "Case %s of backed enum %s must have a value", node->text.bytes,
                     class_name(class));
    if (!class->backing_type && value)
        compile_fail(compiler, node->line, "Case %s of non-backed enum %s must not have a value", node->text.bytes,
                     class_name(class));

    ClassConstant *constant = constant_new(compiler, node, MODIFIER_PUBLIC | MEMBER_ENUM_CASE);
    constant->initial = compile_initializer(compiler, value, false);
    constant_add(compiler, constant, node->child[1]);
}

static const Value *find_plain_value(const Class *class, const Ast *member, uint32_t unwanted_flags)
{
    const Value *entry = array_find_bytes(class->constants, member->text.bytes, member->text.length);
    const ClassConstant *constant = entry ? entry->pointer : NULL;

    /* Any constant of a backed enum is an occasion to check its cases. */
    if (!constant || constant->initial.thunk ||
        (constant->flags & (MEMBER_ENUM_CASE | MEMBER_DEPRECATED | unwanted_flags)) || class->backing_type)
        return NULL;
    return &constant->initial.value;
}

const Value *own_constant_value(Compiler *compiler, const Ast *node)
{
    const Class *class = compiler->class;
    const Ast *written = node->child[0], *member = node->child[1];

    if (!class || (class->flags & CLASS_TRAIT) || written->kind != AST_NAME || member->kind != AST_STRING)
        return NULL;

    ClassRelation relation = names_relation(written);
    bool is_own = relation == RELATION_SELF ||
                  (relation == RELATION_NAMED &&
                   string_equals_ignoring_case(names_resolve_class(compiler, written), class->name.text));
    return is_own && names_scope_is_known(compiler) ? find_plain_value(class, member, 0) : NULL;
}

const Value *foreign_constant_value(Compiler *compiler, const Ast *node)
{
    const Ast *written = node->child[0], *member = node->child[1];

    if (written->kind != AST_NAME || member->kind != AST_STRING || names_relation(written) != RELATION_NAMED)
        return NULL;
    const String *name = names_resolve_class(compiler, written);
    const Class *class = compiler->options.declares_builtins
                             ? symbol_find_builtin(compiler->vm, SYMBOL_CLASS, name->bytes, name->length)
                             : table_find_lowercase(compiler->hoisted_classes, name->bytes, name->length);
    return class ? find_plain_value(class, member, MODIFIER_PRIVATE | MODIFIER_PROTECTED) : NULL;
}
