/* properties.c: compiles the properties of a class, whether declared, promoted or an enum's own. */
#include "compile/declarations.h"
#include "compile/member_rules.h"

String *property_mangle(Vm *vm, const String *class_name, String *name, uint32_t modifiers)
{
    if (!(modifiers & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)))
        return name;

    Buffer buffer = buffer_new(vm);
    buffer_append_byte(&buffer, '\0');
    buffer_append_string(&buffer, modifiers & MODIFIER_PRIVATE ? class_name : string_of_byte('*'));
    buffer_append_byte(&buffer, '\0');
    buffer_append_string(&buffer, name);
    String *mangled = string_intern(vm, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return mangled;
}

/* Adds the modifiers that others imply, and drops a set visibility that says nothing new. */
static void settle_visibility(Compiler *compiler, Property *property)
{
    const char *class = class_name(compiler->class), *name = property->name->bytes;

    if (!(property->flags & MODIFIER_VISIBILITY))
        property->flags |= MODIFIER_PUBLIC;
    if (!(property->flags & MODIFIER_SET_VISIBILITY)) {
        if ((property->flags & MODIFIER_PUBLIC) && (property->flags & MODIFIER_READONLY))
            property->flags |= MODIFIER_PROTECTED_SET;
        return;
    }

    uint32_t for_reading = property->flags & MODIFIER_VISIBILITY;
    uint32_t for_writing = (property->flags & MODIFIER_SET_VISIBILITY) / MODIFIER_PUBLIC_SET;
    if (!type_is_declared(&property->type))
        compile_fail(compiler, property->line, "Property with asymmetric visibility %s::$%s must have type", class,
                     name);
    if (for_reading > for_writing)
        compile_fail(compiler, property->line, "Visibility of property %s::$%s must not be weaker than set visibility",
                     class, name);
    if (for_reading == for_writing)
        property->flags &= ~(uint32_t)MODIFIER_SET_VISIBILITY;
    if (property->flags & MODIFIER_PRIVATE_SET)
        property->flags |= MODIFIER_FINAL;
}

static void check_readonly(Compiler *compiler, const Property *property)
{
    const char *class = class_name(compiler->class), *name = property->name->bytes;

    if (!type_is_declared(&property->type))
        compile_fail(compiler, property->line, "Readonly property %s::$%s must have type", class, name);
    if (initializer_exists(&property->initial))
        compile_fail(compiler, property->line, "Readonly property %s::$%s cannot have default value", class, name);
    if (property->flags & MODIFIER_STATIC)
        compile_fail(compiler, property->line, "Static property %s::$%s cannot be readonly", class, name);
}

static Property *property_new(Compiler *compiler, String *name, uint32_t flags, Type type, uint32_t line)
{
    const Class *class = compiler->class;
    Property *property = compile_allocate(compiler, sizeof(Property));

    if (type.mask & (MAY_BE_VOID | MAY_BE_NEVER | MAY_BE_CALLABLE))
        compile_fail(compiler, line, "Property %s::$%s cannot have type %s", class_name(class), name->bytes,
                     compile_type_text(compiler, &type));
    if (table_find(class->properties, name))
        compile_fail(compiler, line, "Cannot redeclare %s::$%s", class_name(class), name->bytes);
    *property = (Property){
        .type = type, .flags = flags | (class->flags & MODIFIER_READONLY), .name = name, .owner = class, .line = line};
    return property;
}

/* Linking numbers the slots again. These numbers hold for a class without a parent. */
static void property_add(Compiler *compiler, Property *property)
{
    Class *class = compiler->class;

    if (property->flags & MODIFIER_READONLY)
        check_readonly(compiler, property);
    settle_visibility(compiler, property);
    if (property_needs_slot(property))
        property->slot = class->slot_count++;
    property->mangled_name = property_mangle(compiler->vm, class->name.text, property->name, property->flags);
    table_set(compiler->vm, &class->properties, property->name, property);
}

static void check_default(Compiler *compiler, Property *property)
{
    Value *value = &property->initial.value;
    const Type *type = &property->type;

    if (value_is_undefined(value) || type_accepts_default(type, value))
        return;

    bool is_intersection = !(type->mask & ~(uint32_t)TYPE_IS_DECLARED) && type->classes[0].intersection &&
                           type->classes[0].intersection == type->classes[type->class_count - 1].intersection;
    if (value_is_null(value) && !is_intersection) {
        Type nullable = *type;
        nullable.mask |= MAY_BE_NULL;
        compile_fail(compiler, property->line,
                     "Default value for property of type %s may not be null. Use the nullable type %s to allow null "
                     "default value",
                     compile_type_text(compiler, type), compile_type_text(compiler, &nullable));
    }
    compile_fail(compiler, property->line, "Cannot use %s as default value for property %s::$%s of type %s",
                 value_describe(value), class_name(compiler->class), property->name->bytes,
                 compile_type_text(compiler, type));
}

/* Returns the modifiers that the statement gives each of its properties. */
static uint32_t checked_modifiers(Compiler *compiler, const Ast *node)
{
    uint32_t modifiers = node->flags & MODIFIER_ALL;

    if (compiler->class->flags & CLASS_ENUM)
        compile_fail(compiler, node->line, "Enum %s cannot include properties", class_name(compiler->class));
    if ((modifiers & MODIFIER_FINAL) && (modifiers & MODIFIER_PRIVATE))
        compile_fail(compiler, node->line, "Property cannot be both final and private");
    if (!(compiler->class->flags & CLASS_INTERFACE))
        return modifiers;
    if (modifiers & MODIFIER_FINAL)
        compile_fail(compiler, node->line, "Property in interface cannot be final");
    if (modifiers & (MODIFIER_PROTECTED | MODIFIER_PRIVATE))
        compile_fail(compiler, node->line, "Property in interface cannot be protected or private");
    if (modifiers & MODIFIER_ABSTRACT)
        compile_fail(compiler, node->line,
                     "Property in interface cannot be explicitly abstract. All interface members are implicitly "
                     "abstract");
    return modifiers | MODIFIER_ABSTRACT;
}

static void compile_property(Compiler *compiler, const Ast *statement, const Ast *item, uint32_t flags)
{
    const Ast *hooks = item->child[1], *type = statement->child[2];
    String *name = compile_text(compiler, item->text);

    if (!hooks && (compiler->class->flags & CLASS_INTERFACE))
        compile_fail(compiler, item->line, "Interfaces may only include hooked properties");
    if (!hooks && (flags & MODIFIER_ABSTRACT))
        compile_fail(compiler, item->line, "Only hooked properties may be declared abstract");
    if (hooks && hooks_make_virtual(compiler, hooks, name))
        flags |= MEMBER_VIRTUAL;

    compiler->property_name = name;
    Property *property = property_new(compiler, name, flags, compile_type(compiler, type), item->line);
    property->doc_comment = compile_doc_comment(compiler, item);
    property->initial = compile_initializer(compiler, item->child[0], false);
    check_default(compiler, property);
    property_add(compiler, property);
    if (hooks)
        compile_hooks(compiler, property, hooks, type);
    property->attributes = compile_attributes(compiler, statement->child[1], TARGET_PROPERTY);
    compiler->property_name = NULL;
}

void compile_properties(Compiler *compiler, const Ast *node)
{
    uint32_t modifiers = checked_modifiers(compiler, node);
    const Ast *items = node->child[0];

    for (uint32_t i = 0; i < items->count; i++)
        compile_property(compiler, node, items->child[i], modifiers);
}

void compile_promoted_property(Compiler *compiler, const Ast *parameter, const Type *type)
{
    const Ast *hooks = parameter->child[AST_PARAMETER_HOOKS];
    String *name = compile_text(compiler, parameter->text);
    uint32_t flags = (parameter->flags & MODIFIER_ALL) | MEMBER_PROMOTED;

    if (hooks && hooks_make_virtual(compiler, hooks, name))
        flags |= MEMBER_VIRTUAL;

    compiler->property_name = name;
    Property *property = property_new(compiler, name, flags, *type, parameter->line);
    property->doc_comment = compile_doc_comment(compiler, parameter);
    property_add(compiler, property);
    if (hooks)
        compile_hooks(compiler, property, hooks, parameter->child[AST_PARAMETER_TYPE]);
    property->attributes =
        compile_attributes(compiler, parameter->child[AST_PARAMETER_ATTRIBUTES], TARGET_PARAMETER | TARGET_PROPERTY);
    compiler->property_name = NULL;
}

static void add_enum_property(Compiler *compiler, const char *name, ValueType value_type)
{
    Type type = {.mask = 1U << value_type | TYPE_IS_DECLARED};

    property_add(compiler, property_new(compiler, compile_format(compiler, "%s", name),
                                        MODIFIER_PUBLIC | MODIFIER_READONLY, type, compiler->class->start_line));
}

void compile_enum_properties(Compiler *compiler)
{
    add_enum_property(compiler, "name", TYPE_STRING);
    if (compiler->class->backing_type)
        add_enum_property(compiler, "value", compiler->class->backing_type);
}
