/* class.c: compiles a class, interface, trait or enum into a declaration, which vm/link/ later links. */
#include "compile/declarations.h"
#include "compile/php5.h"

static uint32_t class_flags(const Ast *node)
{
    uint32_t flags = node->flags & (MODIFIER_FINAL | MODIFIER_ABSTRACT | MODIFIER_READONLY);

    if (node->flags & AST_FLAG_INTERFACE)
        flags |= CLASS_INTERFACE;
    if (node->flags & AST_FLAG_TRAIT)
        flags |= CLASS_TRAIT;
    if (node->flags & AST_FLAG_ENUM)
        flags |= CLASS_ENUM | MODIFIER_FINAL | CLASS_FORBIDS_DYNAMIC | CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE;
    if (node->flags & AST_FLAG_ANONYMOUS)
        flags |= CLASS_ANONYMOUS | CLASS_NOT_SERIALIZABLE;
    if (node->flags & MODIFIER_READONLY)
        flags |= CLASS_FORBIDS_DYNAMIC;
    return flags;
}

const char *class_kind_name(const Class *class)
{
    return class->flags & CLASS_INTERFACE ? "interface"
           : class->flags & CLASS_TRAIT   ? "trait"
           : class->flags & CLASS_ENUM    ? "enum"
                                          : "class";
}

static Name declare_name(Compiler *compiler, const Class *class, const Ast *node)
{
    const char *article = class->flags & (CLASS_INTERFACE | CLASS_ENUM) ? "an" : "a";

    if (compiler->class)
        compile_fail(compiler, node->line, "Class declarations may not be nested");
    if (class_name_is_reserved(compiler->options.dialect, node->text.bytes, node->text.length))
        compile_fail(compiler, node->line, "Cannot use \"%s\" as %s %s name as it is reserved", node->text.bytes,
                     article, class_kind_name(class));
    if (ast_text_is(node, "_"))
        compile_warn(compiler, E_DEPRECATED, node->line, "Using \"_\" as %s %s name is deprecated since 8.4", article,
                     class_kind_name(class));
    return name_new(compiler->vm, SYMBOL_CLASS, names_declare(compiler, SYMBOL_CLASS, node), false);
}

/* Only the start of the name: linking adds the path. */
static Name anonymous_name(Compiler *compiler, const Class *class)
{
    const char *prefix = class->parent_name.text       ? class->parent_name.text->bytes
                         : class->interface_name_count ? class->interface_names[0].text->bytes
                                                       : "class";
    return (Name){.text = compile_format(compiler, "%s@anonymous", prefix), .kind = SYMBOL_CLASS};
}

static void compile_ancestors(Compiler *compiler, Class *class, const Ast *node)
{
    const Ast *interfaces = node->child[AST_CLASS_INTERFACES];

    if (node->child[AST_CLASS_PARENT])
        class->parent_name = names_resolve_ancestor(compiler, node->child[AST_CLASS_PARENT], "class name");
    if (!interfaces)
        return;

    Name *names = compile_allocate(compiler, interfaces->count * sizeof(Name));
    for (uint32_t i = 0; i < interfaces->count; i++)
        names[i] = names_resolve_ancestor(compiler, interfaces->child[i], "interface name");
    class->interface_names = names;
    class->interface_name_count = interfaces->count;
}

/* Whether the class has the built-in attribute. It is refused if the class has any of the `unfit` flags. */
static bool has_fitting_attribute(Compiler *compiler, const char *name, uint32_t unfit)
{
    const Class *class = compiler->class;
    const Attribute *attribute = attributes_find_valid(&class->attributes, name);
    uint32_t found = class->flags & unfit;

    if (!attribute || !found)
        return attribute != NULL;
    const char *adjective = found & MODIFIER_READONLY ? "readonly " : found & MODIFIER_ABSTRACT ? "abstract " : "";
    attribute_refuse(compiler, &class->attributes, attribute, class->start_line,
                     compile_format(compiler, "Cannot apply #[\\%s] to %s%s %s", name, adjective,
                                    class_kind_name(class), class_name(class)));
    return false;
}

static void compile_class_attributes(Compiler *compiler, const Ast *list)
{
    const uint32_t not_a_class = CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM;
    Class *class = compiler->class;

    class->attributes = compile_attributes(compiler, list, TARGET_CLASS);
    has_fitting_attribute(compiler, "Attribute", not_a_class | MODIFIER_ABSTRACT);
    if (has_fitting_attribute(compiler, "AllowDynamicProperties", not_a_class | MODIFIER_READONLY))
        class->flags |= CLASS_ALLOWS_DYNAMIC;

    const Attribute *deprecated = attributes_find_valid(&class->attributes, "Deprecated");
    if (deprecated && (class->flags & CLASS_TRAIT))
        class->flags |= CLASS_DEPRECATED;
    else if (deprecated)
        attribute_refuse(compiler, &class->attributes, deprecated, class->start_line,
                         compile_format(compiler, "Cannot apply #[\\Deprecated] to %s %s", class_kind_name(class),
                                        class_name(class)));
}

static void compile_backing_type(Compiler *compiler, const Ast *node)
{
    Type type = compile_type(compiler, node);
    uint32_t mask = type.mask & ~(uint32_t)TYPE_IS_DECLARED;

    if (type.class_count || (mask != MAY_BE_INT && mask != MAY_BE_STRING))
        compile_fail(compiler, node->line, "Enum backing type must be int or string, %s given",
                     compile_type_text(compiler, &type));
    compiler->class->backing_type = mask == MAY_BE_INT ? TYPE_INT : TYPE_STRING;
}

static void compile_members(Compiler *compiler, const Ast *members)
{
    Class *class = compiler->class;

    compile_trait_uses(compiler, members);
    for (uint32_t i = 0; i < members->count; i++) {
        const Ast *member = members->child[i];

        if (member->kind == AST_METHOD)
            compile_method(compiler, members, member);
        else if (member->kind == AST_PROPERTIES)
            compile_properties(compiler, member);
        else if (member->kind == AST_CLASS_CONSTANTS)
            compile_class_constants(compiler, member);
        else if (member->kind == AST_ENUM_CASE)
            compile_enum_case(compiler, member);
    }
    class->properties = array_freeze(compiler->vm, class->properties);
    class->methods = array_freeze(compiler->vm, class->methods);
    class->constants = array_freeze(compiler->vm, class->constants);
}

static void compile_class_body(Compiler *compiler, Class *class, const Ast *node)
{
    Class *outer_class = compiler->class;
    const Function *outer_function = compiler->function;
    String *outer_property = compiler->property_name;

    compiler->class = class;
    compiler->function = NULL;
    compiler->property_name = NULL;

    compile_class_attributes(compiler, node->child[AST_CLASS_ATTRIBUTES]);
    if (node->child[AST_CLASS_BACKING_TYPE])
        compile_backing_type(compiler, node->child[AST_CLASS_BACKING_TYPE]);
    if (class->flags & CLASS_ENUM)
        compile_enum_properties(compiler);
    compile_members(compiler, node->child[AST_CLASS_MEMBERS]);

    compiler->class = outer_class;
    compiler->function = outer_function;
    compiler->property_name = outer_property;
}

/* PHP leaves a class that has any trait or any interface, even an implied one, to its statement. */
static bool can_be_hoisted(const Compiler *compiler, const Class *class)
{
    bool is_stringable =
        !compiles_php5(compiler) && !(class->flags & CLASS_TRAIT) && table_find(class->methods, LITERAL("__tostring"));
    return !(class->flags & CLASS_ENUM) && !class->interface_name_count && !class->trait_count && !is_stringable;
}

uint32_t compile_class(Compiler *compiler, const Ast *node, bool is_top_level)
{
    Class *class = compile_allocate(compiler, sizeof(Class));
    uint32_t index = compiler->unit->class_count;

    compile_check_stack(compiler, node);
    *ARENA_PUSH(&compiler->arena, compiler->classes, compiler->unit->class_count) = class;
    class->flags = class_flags(node) | (compiles_php5(compiler) ? CLASS_ALLOWS_DYNAMIC : 0);
    class->state_symbol = symbol_new_anonymous(compiler->vm);
    class->properties = class->methods = class->constants = array_empty();
    class->start_line = node->line;
    class->end_line = node->end_line;
    class->unit = compiler->unit;
    class->doc_comment = compile_doc_comment(compiler, node);

    if (!(class->flags & CLASS_ANONYMOUS))
        class->name = declare_name(compiler, class, node);
    compile_ancestors(compiler, class, node);
    if (class->flags & CLASS_ANONYMOUS)
        class->name = anonymous_name(compiler, class);
    compile_class_body(compiler, class, node);
    if (is_top_level && can_be_hoisted(compiler, class))
        class->flags |= CLASS_TOP_LEVEL;
    if (class->flags & CLASS_TOP_LEVEL && !class->parent_name.text && !(class->flags & CLASS_TRAIT))
        table_set(compiler->vm, &compiler->hoisted_classes, compile_lowercase(compiler, class->name.text), class);
    return index;
}
