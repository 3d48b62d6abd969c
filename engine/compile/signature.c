/* signature.c: compiles a function's parameters, return type and attributes. */
#include "compile/declarations.h"
#include "compile/php5.h"

#define PROMOTING_MODIFIERS (MODIFIER_VISIBILITY | MODIFIER_SET_VISIBILITY | MODIFIER_READONLY | MODIFIER_FINAL)

/* The function whose signature is being compiled. */
typedef struct Signature {
    Compiler *compiler;
    const Ast *node;
    Function *function;
    Code *code;
    const Ast *last_required; /* parameter, or NULL */
} Signature;

static bool is_member(const Signature *signature)
{
    return signature->node->kind == AST_METHOD || signature->node->kind == AST_HOOK;
}

static bool is_method_named(const Signature *signature, const char *name)
{
    return signature->node->kind == AST_METHOD && ast_text_is(signature->node, name);
}

static const char *display_name(const Signature *signature)
{
    Compiler *compiler = signature->compiler;

    if (!is_member(signature))
        return signature->function->name->bytes;
    return arena_format(&compiler->arena, "%s::%s", class_name(compiler->class), signature->function->name->bytes);
}

static void apply_no_discard(const Signature *signature, const Attribute *attribute)
{
    Compiler *compiler = signature->compiler;
    const Ast *node = signature->node;
    uint32_t mask = signature->code->return_type.mask;

    if (node->kind == AST_HOOK) {
        attribute_refuse(compiler, &signature->code->attributes, attribute, node->line,
                         compile_format(compiler, "#[\\NoDiscard] is not supported for property hooks"));
        return;
    }
    if (mask & (MAY_BE_VOID | MAY_BE_NEVER))
        compile_fail(compiler, node->line,
                     "A %s %s does not return a value, but #[\\NoDiscard] requires a return value",
                     mask & MAY_BE_VOID ? "void" : "never returning", compiler->class ? "method" : "function");
    signature->function->flags |= FUNCTION_NO_DISCARD;
}

/* The markers that lib/builtin.h lists instruct this compiler, and Reflection must not show them. */
static bool take_marker(const Compiler *compiler, Attributes *attributes, const char *marker)
{
    if (!compiler->options.declares_builtins)
        return false;
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (!string_is(attributes->items[i].name, marker))
            continue;
        attributes->count--;
        memmove((Attribute *)&attributes->items[i], &attributes->items[i + 1],
                (attributes->count - i) * sizeof(Attribute));
        return true;
    }
    return false;
}

static void compile_function_attributes(const Signature *signature)
{
    Compiler *compiler = signature->compiler;
    Attributes *attributes = &signature->code->attributes;

    *attributes = compile_attributes(compiler, signature->node->child[AST_FUNCTION_ATTRIBUTES],
                                     is_member(signature) ? TARGET_METHOD : TARGET_FUNCTION);
    if (take_marker(compiler, attributes, "Tentative"))
        signature->function->flags |= FUNCTION_TENTATIVE_RETURN;
    if (take_marker(compiler, attributes, "AcceptsNamed"))
        signature->function->flags |= FUNCTION_ACCEPTS_NAMED;
    if (attributes_find_valid(attributes, "Deprecated"))
        signature->function->flags |= FUNCTION_DEPRECATED;

    const Attribute *no_discard = attributes_find_valid(attributes, "NoDiscard");
    if (no_discard)
        apply_no_discard(signature, no_discard);
}

static bool accepts_generator(const Type *type)
{
    if (type->mask & MAY_BE_OBJECT)
        return true;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const String *name = type->classes[i].name.text;
        if (string_is_ignoring_case(name, "Generator") || string_is_ignoring_case(name, "Iterator") ||
            string_is_ignoring_case(name, "Traversable"))
            return true;
    }
    return false;
}

static void compile_return_type(const Signature *signature)
{
    Compiler *compiler = signature->compiler;
    const Ast *node = signature->node;
    Type *type = &signature->code->return_type;

    *type = compile_type(compiler, node->child[AST_FUNCTION_RETURN_TYPE]);
    if (!type_is_declared(type) && is_method_named(signature, "__tostring"))
        type->mask = MAY_BE_STRING | TYPE_IS_DECLARED;
    if ((node->flags & AST_FLAG_BY_REFERENCE) && (type->mask & MAY_BE_VOID))
        compile_warn(compiler, E_DEPRECATED, node->line,
                     "%s(): Returning by reference from a void function is deprecated", display_name(signature));
    if ((node->flags & AST_FLAG_GENERATOR) && !accepts_generator(type))
        compile_fail(compiler, node->line, "Generator return type must be a supertype of Generator, %s given",
                     compile_type_text(compiler, type));
}

static bool is_promoted(const Ast *parameter)
{
    return (parameter->flags & PROMOTING_MODIFIERS) || parameter->child[AST_PARAMETER_HOOKS];
}

static void check_name(const Signature *signature, const Ast *node, const String *name, Array **seen)
{
    Compiler *compiler = signature->compiler;

    if (compiles_php5(compiler) && !string_is(name, "this"))
        return;
    if (name_is_superglobal(name->bytes, name->length) || string_is(name, "GLOBALS"))
        compile_fail(compiler, node->line, "Cannot re-assign auto-global variable %s", name->bytes);
    if (table_find(*seen, name))
        compile_fail(compiler, node->line, "Redefinition of parameter $%s", name->bytes);
    if (string_is(name, "this"))
        compile_fail(compiler, node->line, "Cannot use $this as parameter");
    table_set(compiler->vm, seen, name, node);
}

static void check_promotion(const Signature *signature, const Ast *node)
{
    Compiler *compiler = signature->compiler;

    if (!is_method_named(signature, "__construct"))
        compile_fail(compiler, node->line, "Cannot declare promoted property outside a constructor");
    if (signature->function->flags & MODIFIER_ABSTRACT)
        compile_fail(compiler, node->line, "Cannot declare promoted property in an abstract constructor");
    if (node->flags & AST_FLAG_VARIADIC)
        compile_fail(compiler, node->line, "Cannot declare variadic promoted property");
}

static bool is_unknown_default(const Compiler *compiler, const Ast *expression)
{
    return compiler->options.declares_builtins && expression && expression->kind == AST_CONSTANT &&
           strcmp(expression->child[0]->text.bytes, "UNKNOWN") == 0;
}

/* Returns whether a default of null made the type nullable. */
static bool fit_default_to_type(const Signature *signature, const Ast *node, Parameter *parameter)
{
    Compiler *compiler = signature->compiler;
    Value *value = &parameter->initial.value;

    if (value_is_undefined(value) || type_accepts_default(&parameter->type, value))
        return false;
    if (value_is_null(value) && !is_promoted(node)) {
        parameter->type.mask |= MAY_BE_NULL;
        compile_warn(compiler, E_DEPRECATED, node->line,
                     "%s(): Implicitly marking parameter $%s as nullable is deprecated, the explicit nullable type "
                     "must be used instead",
                     display_name(signature), parameter->name->bytes);
        return true;
    }
    if (!compiler->options.declares_builtins)
        compile_fail(compiler, node->line, "Cannot use %s as default value for parameter $%s of type %s",
                     value_type_name(value), parameter->name->bytes, compile_type_text(compiler, &parameter->type));
    return false;
}

static void compile_parameter(const Signature *signature, const Ast *node, Parameter *parameter, bool is_required)
{
    Compiler *compiler = signature->compiler;
    const Ast *initial = node->child[AST_PARAMETER_DEFAULT];

    if ((node->flags & AST_FLAG_VARIADIC) && initial)
        compile_fail(compiler, node->line, "Variadic parameter cannot have a default value");
    if (!is_unknown_default(compiler, initial))
        parameter->initial = compile_initializer(compiler, initial, true);

    parameter->type = compile_type(compiler, node->child[AST_PARAMETER_TYPE]);
    if (parameter->type.mask & (MAY_BE_VOID | MAY_BE_NEVER))
        compile_fail(compiler, node->line, "%s cannot be used as a parameter type",
                     parameter->type.mask & MAY_BE_VOID ? "void" : "never");

    bool is_implicitly_nullable = fit_default_to_type(signature, node, parameter);
    if (initial && is_required && !compiles_php5(compiler)) {
        if (!is_implicitly_nullable)
            compile_warn(compiler, E_DEPRECATED, node->line,
                         "%s(): Optional parameter $%s declared before required parameter $%s is implicitly treated "
                         "as a required parameter",
                         display_name(signature), parameter->name->bytes, signature->last_required->text.bytes);
        parameter->initial = (Initializer){0};
    }

    parameter->flags = (node->flags & AST_FLAG_BY_REFERENCE ? PARAMETER_BY_REFERENCE : 0) |
                       (node->flags & AST_FLAG_VARIADIC ? PARAMETER_VARIADIC : 0) |
                       (is_promoted(node) ? PARAMETER_PROMOTED : 0);
    parameter->attributes = compile_attributes(compiler, node->child[AST_PARAMETER_ATTRIBUTES],
                                               TARGET_PARAMETER | (is_promoted(node) ? TARGET_PROPERTY : 0));
    if (take_marker(compiler, &parameter->attributes, "PreferReference"))
        parameter->flags |= PARAMETER_PREFERS_REFERENCE;
    if (take_marker(compiler, &parameter->attributes, "Unchecked"))
        parameter->flags |= PARAMETER_UNCHECKED;
    if (take_marker(compiler, &parameter->attributes, "Unevaluated"))
        parameter->flags |= PARAMETER_UNEVALUATED;
    if (attributes_find_valid(&parameter->attributes, "SensitiveParameter"))
        parameter->flags |= PARAMETER_SENSITIVE;
}

static uint32_t reference_bits(const Parameter *parameter, uint32_t position)
{
    if (!(parameter->flags & PARAMETER_BY_REFERENCE))
        return 0;
    uint32_t bit = position < 31 ? position : 31;
    return parameter->flags & PARAMETER_VARIADIC ? ~0U << bit : 1U << bit;
}

static void compile_parameters(Signature *signature, const Ast *list)
{
    Compiler *compiler = signature->compiler;
    Function *function = signature->function;
    Parameter *parameters = compile_allocate(compiler, list->count * sizeof(Parameter));
    Array *seen = array_empty();

    signature->code->parameters = parameters;
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *node = list->child[i];
        if (!node->child[AST_PARAMETER_DEFAULT] && !(node->flags & AST_FLAG_VARIADIC)) {
            signature->last_required = node;
            function->required_count = i + 1;
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *node = list->child[i];

        parameters[i].name = compile_text(compiler, node->text);
        check_name(signature, node, parameters[i].name, &seen);
        if (function->flags & FUNCTION_VARIADIC)
            compile_fail(compiler, node->line, "Only the last parameter can be variadic");
        compile_parameter(signature, node, &parameters[i], i < function->required_count);
        function->reference_mask |= reference_bits(&parameters[i], i);
        if (node->flags & AST_FLAG_VARIADIC)
            function->flags |= FUNCTION_VARIADIC;
        else
            function->parameter_count = i + 1;
        if (is_promoted(node)) {
            check_promotion(signature, node);
            compile_promoted_property(compiler, node, &parameters[i].type);
        }
    }
    array_release(compiler->vm, seen);
}

static uint64_t summarize_arguments(const Function *builtin)
{
    uint32_t fewest = builtin->required_count;
    uint64_t summary = 0;

    for (uint32_t i = 0; i < builtin->parameter_count; i++)
        if (parameter_computes_default(&builtin->code->parameters[i]))
            fewest = i + 1;
    for (uint32_t i = 0; i < PLAIN_ARGUMENT_LIMIT && function_parameter(builtin, i); i++) {
        uint64_t types = function_parameter(builtin, i)->type.mask & MAY_BE_ANY;
        if (types == MAY_BE_ANY)
            types |= 1 << TYPE_REFERENCE;
        summary |= types << (PLAIN_COUNT_BITS + i * PLAIN_TYPE_BITS) | (uint64_t)(i + 1 >= fewest) << (i + 1);
    }
    return summary | (fewest == 0);
}

void compile_signature(Compiler *compiler, const Ast *node, Function *function, Code *code)
{
    Signature signature = {compiler, node, function, code, NULL};

    compile_return_type(&signature);
    compile_function_attributes(&signature);
    if (node->child[AST_FUNCTION_PARAMETERS])
        compile_parameters(&signature, node->child[AST_FUNCTION_PARAMETERS]);
    if (function->flags & FUNCTION_BUILTIN)
        function->plain_arguments = summarize_arguments(function);
}
