/* print_declaration.c: functions, classes and their members as source text. */
#include "syntax/printer.h"

/* Each group is followed by a space, or by a new line if `on_own_lines`. */
static void print_attributes(Printer *printer, const Ast *attributes, bool on_own_lines)
{
    for (uint32_t index = 0; attributes && index < attributes->count; index++) {
        const Ast *attribute = attributes->child[index];
        print_optional(printer, attribute->flags & AST_FLAG_STARTS_GROUP ? "#[" : ", ", attribute);
        if (index + 1 < attributes->count && !(attributes->child[index + 1]->flags & AST_FLAG_STARTS_GROUP))
            continue;
        print_text(printer, on_own_lines ? "]\n" : "] ");
        if (on_own_lines)
            print_indentation(printer);
    }
}

/* A space follows each. */
static void print_modifiers(Printer *printer, uint32_t flags)
{
    static const uint32_t order[] = {
        MODIFIER_PUBLIC,      MODIFIER_PROTECTED, MODIFIER_PRIVATE,  MODIFIER_PUBLIC_SET, MODIFIER_PROTECTED_SET,
        MODIFIER_PRIVATE_SET, MODIFIER_STATIC,    MODIFIER_ABSTRACT, MODIFIER_FINAL,      MODIFIER_READONLY,
    };

    for (size_t index = 0; index < COUNT_OF(order); index++) {
        if (flags & order[index])
            buffer_append_format(printer->buffer, "%s ", ast_modifier_word(order[index]));
    }
}

static void print_type_and_space(Printer *printer, const Ast *type)
{
    print_node(printer, type);
    print_text(printer, type ? " " : "");
}

void print_parameter(Printer *printer, const Ast *parameter)
{
    print_attributes(printer, parameter->child[AST_PARAMETER_ATTRIBUTES], false);
    print_modifiers(printer, parameter->flags & ~(uint32_t)MODIFIER_READONLY);
    print_type_and_space(printer, parameter->child[AST_PARAMETER_TYPE]);
    print_text(printer, parameter->flags & AST_FLAG_BY_REFERENCE ? "&" : "");
    print_text(printer, parameter->flags & AST_FLAG_VARIADIC ? "...$" : "$");
    print_own_text(printer, parameter);
    print_optional(printer, " = ", parameter->child[AST_PARAMETER_DEFAULT]);
    if (parameter->child[AST_PARAMETER_HOOKS])
        print_body(printer, parameter->child[AST_PARAMETER_HOOKS]);
}

static void print_function_body(Printer *printer, const Ast *function)
{
    const Ast *body = function->child[AST_FUNCTION_BODY];

    if (body && body->kind == AST_BLOCK) {
        print_body(printer, body);
        return;
    }
    print_optional(printer, " => ", body);
    print_text(printer, function->kind == AST_ARROW_FUNCTION ? "" : ";");
}

void print_function(Printer *printer, const Ast *function)
{
    bool is_named = function->kind == AST_FUNCTION || function->kind == AST_METHOD;

    print_attributes(printer, function->child[AST_FUNCTION_ATTRIBUTES], is_named);
    print_modifiers(printer, function->flags);
    print_text(printer, function->kind == AST_ARROW_FUNCTION ? "fn" : "function ");
    print_text(printer, function->flags & AST_FLAG_BY_REFERENCE ? "&" : "");
    print_own_text(printer, function);
    print_arguments(printer, function->child[AST_FUNCTION_PARAMETERS]);
    if (function->child[AST_FUNCTION_USES]) {
        print_text(printer, " use");
        print_arguments(printer, function->child[AST_FUNCTION_USES]);
    }
    print_optional(printer, ": ", function->child[AST_FUNCTION_RETURN_TYPE]);
    print_function_body(printer, function);
    print_text(printer, is_named ? "\n" : "");
}

void print_class(Printer *printer, const Ast *class, const Ast *arguments)
{
    print_attributes(printer, class->child[AST_CLASS_ATTRIBUTES], !arguments);
    print_modifiers(printer, arguments ? 0 : class->flags);
    if (class->flags & AST_FLAG_INTERFACE)
        print_text(printer, "interface");
    else
        print_text(printer, class->flags & AST_FLAG_TRAIT ? "trait" : class->flags & AST_FLAG_ENUM ? "enum" : "class");
    print_text(printer, arguments ? "" : " ");
    print_own_text(printer, class);
    if (arguments && (arguments->count || arguments->kind != AST_LIST))
        print_arguments(printer, arguments);
    print_optional(printer, ": ", class->child[AST_CLASS_BACKING_TYPE]);
    print_optional(printer, " extends ", class->child[AST_CLASS_PARENT]);
    print_optional(printer, " implements ", class->child[AST_CLASS_INTERFACES]);
    print_body(printer, class->child[AST_CLASS_MEMBERS]);
    print_text(printer, arguments ? "" : "\n");
}

static void print_properties(Printer *printer, const Ast *node)
{
    const Ast *items = node->child[0], *hooks = items->child[0]->child[1];

    print_attributes(printer, node->child[1], true);
    print_modifiers(printer, node->flags & ~(uint32_t)(MODIFIER_FINAL | MODIFIER_ABSTRACT));
    print_type_and_space(printer, node->child[2]);
    for (uint32_t index = 0; index < items->count; index++) {
        print_text(printer, index ? ", $" : "$");
        print_own_text(printer, items->child[index]);
        print_optional(printer, " = ", items->child[index]->child[0]);
    }
    if (hooks)
        print_body(printer, hooks);
    else
        print_text(printer, ";");
}

static void print_trait_rule(Printer *printer, const Ast *rule)
{
    print_node(printer, rule->child[0]);
    print_text(printer, rule->child[0] ? "::" : "");
    print_own_text(printer, rule);
    if (rule->kind == AST_TRAIT_PRECEDENCE) {
        print_optional(printer, " insteadof ", rule->child[1]);
        return;
    }
    print_text(printer, " as");
    if (rule->flags)
        buffer_append_format(printer->buffer, " %s", ast_modifier_word(rule->flags));
    if (rule->child[1])
        buffer_append_format(printer->buffer, " %s", rule->child[1]->text.bytes);
}

bool print_declaration(Printer *printer, const Ast *node)
{
    switch (node->kind) {
    case AST_FUNCTION:
    case AST_METHOD:
        print_function(printer, node);
        return true;
    case AST_CLASS:
        print_class(printer, node, NULL);
        return true;
    case AST_PROPERTIES:
        print_properties(printer, node);
        return true;
    case AST_HOOK:
        print_modifiers(printer, node->flags);
        print_own_text(printer, node);
        print_function_body(printer, node);
        return true;
    case AST_TRAIT_USE:
        print_optional(printer, "use ", node->child[0]);
        if (!node->child[1]->count)
            break;
        print_body(printer, node->child[1]);
        return true;
    case AST_TRAIT_PRECEDENCE:
    case AST_TRAIT_ALIAS:
        print_trait_rule(printer, node);
        break;
    case AST_CLASS_CONSTANTS:
        print_attributes(printer, node->child[1], true);
        print_modifiers(printer, node->flags & MODIFIER_VISIBILITY);
        print_text(printer, "const ");
        print_type_and_space(printer, node->child[2]);
        print_node(printer, node->child[0]);
        break;
    case AST_ENUM_CASE:
        print_attributes(printer, node->child[1], true);
        print_text(printer, "case ");
        print_own_text(printer, node);
        print_optional(printer, " = ", node->child[0]);
        break;
    default:
        return false;
    }
    print_text(printer, ";");
    return true;
}
