/* attributes.c: compiles attributes, and checks those that PHP itself defines. */
#include "compile/attribute_targets.h"
#include "compile/declarations.h"

/* Returns the targets of an attribute that is checked while compiling, or 0 for any other. */
static uint32_t builtin_targets(const String *name)
{
    static const struct {
        const char *name;
        uint32_t targets;
    } builtins[] = {
        {"Attribute", TARGET_CLASS},
        {"AllowDynamicProperties", TARGET_CLASS},
        {"DelayedTargetValidation", TARGET_ALL},
        {"Deprecated", TARGET_CLASS | TARGET_FUNCTION | TARGET_METHOD | TARGET_CLASS_CONSTANT | TARGET_CONSTANT},
        {"NoDiscard", TARGET_FUNCTION | TARGET_METHOD},
        {"Override", TARGET_METHOD | TARGET_PROPERTY},
        {"ReturnTypeWillChange", TARGET_METHOD},
        {"SensitiveParameter", TARGET_PARAMETER},
    };

    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_is_ignoring_case(name, builtins[i].name))
            return builtins[i].targets;
    return 0;
}

static void append_targets(Buffer *buffer, uint32_t targets)
{
    static const char *const names[] = {"class",          "function",  "method",  "property",
                                        "class constant", "parameter", "constant"};
    const char *separator = "";

    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (targets & (1U << bit)) {
            buffer_append_format(buffer, "%s%s", separator, names[bit]);
            separator = ", ";
        }
    }
}

bool attribute_is_for_twin(const Attribute *attribute, uint32_t target)
{
    uint32_t allowed = builtin_targets(attribute->name);

    return allowed && !(allowed & target) && !attribute->delayed_error;
}

const char *attribute_target_fault(Vm *vm, const Attribute *attribute, uint32_t target, uint32_t allowed)
{
    Buffer buffer = buffer_new(vm);

    buffer_append_format(&buffer, "Attribute \"%s\" cannot target ", attribute->name->bytes);
    append_targets(&buffer, target);
    buffer_append_text(&buffer, " (allowed targets: ");
    append_targets(&buffer, allowed);
    const char *message = vm_format(vm, "%s)", buffer_text(&buffer));
    buffer_free(&buffer);
    return message;
}

bool attribute_is_repeated(const Attributes *attributes, const Attribute *attribute)
{
    for (const Attribute *other = attributes->items; other < attributes->items + attributes->count; other++)
        if (other != attribute && string_equals_ignoring_case(other->name, attribute->name))
            return true;
    return false;
}

const Attribute *attributes_find_valid(const Attributes *attributes, const char *name)
{
    const Attribute *attribute = attributes_find(attributes, name);
    return attribute && !attribute->delayed_error ? attribute : NULL;
}

void attribute_refuse(Compiler *compiler, const Attributes *attributes, const Attribute *attribute, uint32_t line,
                      String *message)
{
    if (!attributes_find(attributes, "DelayedTargetValidation"))
        compile_fail(compiler, line, "%s", message->bytes);
    ((Attribute *)attribute)->delayed_error = message;
}

static void compile_arguments(Compiler *compiler, const Ast *list, Attribute *attribute)
{
    if (list->kind == AST_CALLABLE_PLACEHOLDER)
        compile_fail(compiler, attribute->line, "Cannot create Closure as attribute argument");

    AttributeArgument *arguments = compile_allocate(compiler, list->count * sizeof(AttributeArgument));
    Array *names = array_empty();

    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *argument = list->child[i];

        if (argument->kind == AST_UNPACK)
            compile_fail(compiler, attribute->line, "Cannot use unpacking in attribute argument list");
        if (argument->kind == AST_NAMED_ARGUMENT) {
            arguments[i].name = compile_text(compiler, argument->text);
            if (table_find(names, arguments[i].name))
                compile_fail(compiler, attribute->line, "Duplicate named parameter $%s", arguments[i].name->bytes);
            table_set(compiler->vm, &names, arguments[i].name, argument);
            argument = argument->child[0];
        } else if (names->count) {
            compile_fail(compiler, attribute->line, "Cannot use positional argument after named argument");
        }
        arguments[i].value = compile_initializer(compiler, argument, true);
    }
    array_release(compiler->vm, names);
    attribute->arguments = arguments;
    attribute->argument_count = list->count;
}

static void check_builtin(Compiler *compiler, const Attributes *attributes, const Attribute *attribute,
                          uint32_t targets)
{
    uint32_t allowed = builtin_targets(attribute->name);

    if (!allowed)
        return;
    if (!(allowed & targets)) {
        bool is_promoted = targets == (TARGET_PARAMETER | TARGET_PROPERTY);
        uint32_t target = !is_promoted ? targets : compiler->property_name ? TARGET_PROPERTY : TARGET_PARAMETER;
        const char *fault = attribute_target_fault(compiler->vm, attribute, target, allowed);
        attribute_refuse(compiler, attributes, attribute, attribute->line, compile_format(compiler, "%s", fault));
    }
    if (attribute_is_repeated(attributes, attribute))
        compile_fail(compiler, attribute->line, "Attribute \"%s\" must not be repeated", attribute->name->bytes);
}

Attributes compile_attributes(Compiler *compiler, const Ast *list, uint32_t targets)
{
    if (!list)
        return (Attributes){0};

    Attribute *items = compile_allocate(compiler, list->count * sizeof(Attribute));
    Attributes attributes = {items, list->count};

    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *node = list->child[i], *name = node->child[0];
        bool is_global = compiler->options.declares_builtins;

        items[i].name = is_global ? compile_text(compiler, name->text) : names_resolve_class(compiler, name);
        items[i].line = node->line;
        if (node->child[1])
            compile_arguments(compiler, node->child[1], &items[i]);
    }
    for (uint32_t i = 0; i < list->count; i++)
        check_builtin(compiler, &attributes, &items[i], targets);
    return attributes;
}
