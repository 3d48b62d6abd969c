/* hooks.c: compiles a property's `get` and `set` hooks. */
#include "compile/declarations.h"
#include "compile/member_rules.h"

static bool is_own_property(const Ast *node, const String *name)
{
    if (node->kind != AST_PROPERTY && node->kind != AST_NULLSAFE_PROPERTY)
        return false;

    const Ast *object = node->child[0], *member = node->child[1];
    return object->kind == AST_VARIABLE && strcmp(object->text.bytes, "this") == 0 && member->kind == AST_STRING &&
           bytes_compare(member->text.bytes, member->text.length, name->bytes, name->length) == 0;
}

/* Whether the code has `$this->name`, leaving out the functions and classes inside it. */
static bool mentions_property(Compiler *compiler, const Ast *node, const String *name)
{
    if (!node || node->kind == AST_FUNCTION || node->kind == AST_CLOSURE || node->kind == AST_ARROW_FUNCTION ||
        node->kind == AST_CLASS)
        return false;
    compile_check_stack(compiler, node);
    if (is_own_property(node, name))
        return true;
    for (uint32_t i = 0; i < node->count; i++)
        if (mentions_property(compiler, node->child[i], name))
            return true;
    return false;
}

bool hooks_make_virtual(Compiler *compiler, const Ast *hooks, const String *property_name)
{
    for (uint32_t i = 0; i < hooks->count; i++) {
        const Ast *hook = hooks->child[i];
        bool assigns = (hook->flags & AST_FLAG_SHORT_BODY) && ast_text_is(hook, "set");

        if (assigns || mentions_property(compiler, hook->child[AST_FUNCTION_BODY], property_name))
            return false;
    }
    return true;
}

/* Returns the modifiers that the hook takes from its property. */
static uint32_t checked_modifiers(Compiler *compiler, const Property *property, const Ast *hook)
{
    bool has_body = hook->child[AST_FUNCTION_BODY], is_private = property->flags & MODIFIER_PRIVATE;
    bool is_abstract =
        (compiler->class->flags & CLASS_INTERFACE) || ((property->flags & MODIFIER_ABSTRACT) && !has_body);

    if (property->flags & MODIFIER_STATIC)
        compile_fail(compiler, hook->line, "Cannot declare hooks for static property");
    if ((hook->flags & MODIFIER_FINAL) && is_private)
        compile_fail(compiler, hook->line, "Property hook cannot be both final and private");
    if (is_abstract && has_body)
        compile_fail(compiler, hook->line, "Abstract property hook cannot have body");
    if (is_abstract && is_private)
        compile_fail(compiler, hook->line, "Property hook cannot be both abstract and private");
    if (is_abstract && (hook->flags & MODIFIER_FINAL))
        compile_fail(compiler, hook->line, "Property hook cannot be both abstract and final");
    if (!is_abstract && !has_body)
        compile_fail(compiler, hook->line, "Non-abstract property hook must have a body");
    return (property->flags & MODIFIER_VISIBILITY) | (is_abstract ? MODIFIER_ABSTRACT : 0);
}

static void check_set_parameters(Compiler *compiler, const Property *property, const Ast *hook)
{
    const char *class = class_name(compiler->class), *name = property->name->bytes;
    const Ast *parameters = hook->child[AST_FUNCTION_PARAMETERS];

    if (parameters->count != 1)
        compile_fail(compiler, hook->line, "%s hook of property %s::$%s must accept exactly one parameters",
                     hook->text.bytes, class, name);

    const Ast *parameter = parameters->child[0];
    const char *fault = parameter->flags & AST_FLAG_BY_REFERENCE  ? "be pass-by-reference"
                        : parameter->flags & AST_FLAG_VARIADIC    ? "be variadic"
                        : parameter->child[AST_PARAMETER_DEFAULT] ? "have a default value"
                                                                  : NULL;
    if (fault)
        compile_fail(compiler, hook->line, "Parameter $%s of %s hook %s::$%s must not %s", parameter->text.bytes,
                     hook->text.bytes, class, name, fault);
    if ((parameter->child[AST_PARAMETER_TYPE] != NULL) != type_is_declared(&property->type))
        compile_fail(compiler, hook->line,
                     "Type of parameter $%s of hook %s::$%s::set must be compatible with property type",
                     parameter->text.bytes, class, name);
}

static void complete_get_hook(Compiler *compiler, const Property *property, Ast *hook, const Ast *type)
{
    if (hook->child[AST_FUNCTION_PARAMETERS])
        compile_fail(compiler, hook->line, "get hook of property %s::$%s must not have a parameter list",
                     class_name(compiler->class), property->name->bytes);
    hook->child[AST_FUNCTION_PARAMETERS] = ast_new(&compiler->arena, AST_LIST, hook->line, 0, NULL);
    hook->child[AST_FUNCTION_RETURN_TYPE] = (Ast *)type;
}

static void complete_set_hook(Compiler *compiler, const Property *property, Ast *hook, const Ast *type)
{
    Arena *arena = &compiler->arena;

    if (hook->child[AST_FUNCTION_PARAMETERS]) {
        check_set_parameters(compiler, property, hook);
    } else {
        Ast *parameter = AST_NODE(arena, AST_PARAMETER, hook->line, (Ast *)type, NULL, NULL, NULL);
        parameter->text = (AstText){"value", strlen("value")};
        hook->child[AST_FUNCTION_PARAMETERS] = AST_NODE(arena, AST_LIST, hook->line, parameter);
    }
    hook->child[AST_FUNCTION_RETURN_TYPE] = ast_new_text(arena, AST_NAME, hook->line, "void", strlen("void"));
}

static void compile_hook(Compiler *compiler, Property *property, const Ast *written, const Ast *type)
{
    uint32_t modifiers = checked_modifiers(compiler, property, written);
    bool is_get = ast_text_is(written, "get");
    const Function **place = is_get ? &property->get_hook : &property->set_hook;
    Ast *hook = ast_copy_node(&compiler->arena, written);

    if (is_get)
        complete_get_hook(compiler, property, hook, type);
    else if (ast_text_is(hook, "set"))
        complete_set_hook(compiler, property, hook, type);
    else
        compile_fail(compiler, hook->line, "Unknown hook \"%s\" for property %s::$%s, expected \"get\" or \"set\"",
                     hook->text.bytes, class_name(compiler->class), property->name->bytes);
    if (*place)
        compile_fail(compiler, hook->line, "Cannot redeclare property hook \"%s\"", hook->text.bytes);

    String *name = compile_format(compiler, "$%s::%s", property->name->bytes, is_get ? "get" : "set");
    *place = compile_function(compiler, hook, name, modifiers);
}

void compile_hooks(Compiler *compiler, Property *property, const Ast *hooks, const Ast *type)
{
    if (property->flags & MODIFIER_READONLY)
        compile_fail(compiler, property->line, "Hooked properties cannot be readonly");
    if (!hooks->count)
        compile_fail(compiler, property->line, "Property hook list must not be empty");
    for (uint32_t i = 0; i < hooks->count; i++)
        compile_hook(compiler, property, hooks->child[i], type);

    const char *fault =
        compiler->class->parent_name.text ? NULL : hooked_property_fault(compiler->vm, compiler->class, property);
    if (fault)
        compile_fail(compiler, property->line, "%s", fault);
}

static bool is_abstract_hook(const Function *hook)
{
    return hook && (hook->flags & MODIFIER_ABSTRACT);
}

const char *hooked_property_fault(Vm *vm, const Class *class, const Property *property)
{
    const char *owner = class_name(class), *name = property->name->bytes;
    const Function *get = property->get_hook, *set = property->set_hook;
    bool is_virtual = property->flags & MEMBER_VIRTUAL;

    if (is_virtual && initializer_exists(&property->initial))
        return vm_format(vm, "Cannot specify default value for virtual hooked property %s::$%s", owner, name);
    if (!is_virtual && get && set && (get->flags & FUNCTION_RETURNS_REFERENCE))
        return vm_format(vm, "Get hook of backed property %s::%s with set hook may not return by reference", owner,
                         name);
    if ((property->flags & MODIFIER_ABSTRACT) && !is_abstract_hook(get) && !is_abstract_hook(set))
        return vm_format(vm, "Abstract property %s::$%s must specify at least one abstract hook", owner, name);
    if (is_virtual && (property->flags & MODIFIER_SET_VISIBILITY) && !(get && set))
        return vm_format(vm, "%s virtual property %s::$%s must not specify asymmetric visibility",
                         get ? "Read-only" : "Write-only", owner, name);
    return NULL;
}
