/* php5.c: PHP 5's constructors, parameters and list(). */
#include "compile/php5.h"
#include "compile/declarations.h"

bool php5_is_named_constructor(const Compiler *compiler, const Ast *members, const Ast *method)
{
    const Class *class = compiler->class;

    if (class->flags & (CLASS_TRAIT | CLASS_INTERFACE) ||
        bytes_compare_ignoring_case(method->text.bytes, method->text.length, class_name(class),
                                    class->name.text->length) != 0)
        return false;
    for (uint32_t i = 0; i < members->count; i++)
        if (members->child[i]->kind == AST_METHOD && ast_text_is(members->child[i], "__construct"))
            return false;
    return true;
}

const Ast *php5_correct_magic_method(Compiler *compiler, const Ast *method)
{
    static const char *const names[] = {"__callstatic", "__call",  "__get",      "__set",
                                        "__isset",      "__unset", "__tostring", "__invoke"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bool must_be_static = i == 0;
        if (!ast_text_is(method, names[i]) || must_be_static == !!(method->flags & MODIFIER_STATIC))
            continue;
        compile_warn(compiler, E_WARNING, method->line,
                     "The magic method %s() must have public visibility and %s static", method->text.bytes,
                     must_be_static ? "be" : "cannot be");
        Ast *corrected = ast_copy_node(&compiler->arena, method);
        corrected->flags ^= MODIFIER_STATIC;
        return corrected;
    }
    return method;
}

/* Parameters */

/* Trees lean left as far as the source likes, so the first child is followed without recursion. */
static bool reads_arguments(Compiler *compiler, const Ast *node)
{
    for (; node && node->kind != AST_FUNCTION && node->kind != AST_CLOSURE && node->kind != AST_CLASS;
         node = node->count ? node->child[0] : NULL) {
        compile_check_stack(compiler, node);
        if (node->kind == AST_NAME)
            return ast_text_is(node, "func_get_args") || ast_text_is(node, "func_get_arg");
        for (uint32_t i = 1; i < node->count; i++)
            if (reads_arguments(compiler, node->child[i]))
                return true;
    }
    return false;
}

String **php5_receiving_names(Compiler *compiler, const Ast *function)
{
    const Ast *list = function->child[AST_FUNCTION_PARAMETERS];
    const Parameter *parameters = compiler->body->code->parameters;
    String **names = arena_allocate(&compiler->arena, list->count * sizeof(String *));
    bool keeps_arguments = reads_arguments(compiler, function->child[AST_FUNCTION_BODY]);
    Array *later = array_empty();

    for (uint32_t i = list->count; i-- > 0;) {
        String *name = parameters[i].name;
        bool is_hidden = table_find(later, name) || name_is_superglobal(name->bytes, name->length) ||
                         (keeps_arguments && !parameters[i].flags);
        names[i] = is_hidden ? compile_format(compiler, "%c%u", '\0', i) : name;
        table_set(compiler->vm, &later, name, name);
    }
    array_release(compiler->vm, later);
    return names;
}

void php5_copy_parameters(Compiler *compiler, const Ast *function, String *const *receiving_names)
{
    const Ast *list = function->child[AST_FUNCTION_PARAMETERS];
    Array *later = array_empty();

    for (uint32_t i = list->count; i-- > 0;) {
        String *name = compiler->body->code->parameters[i].name;
        if (receiving_names[i] != name && !table_find(later, name)) {
            Operand received = body_local(compiler, receiving_names[i]);
            Label *is_missing = label_new(compiler);
            emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(is_missing), received,
                 operand_number(1 << TYPE_UNDEFINED));
            emit_store(compiler, body_local(compiler, name), received);
            label_bind(compiler, is_missing);
        }
        table_set(compiler->vm, &later, name, name);
    }
    array_release(compiler->vm, later);
}

bool php5_has_reference_argument(const Ast *arguments)
{
    for (uint32_t i = 0; i < arguments->count; i++)
        if (arguments->child[i]->flags & AST_FLAG_BY_REFERENCE && ast_is_variable(arguments->child[i]))
            return true;
    return false;
}

static const Ast *find_last_static(Compiler *compiler, const Ast *node, const char *name)
{
    if (!node || (node->kind != AST_LIST && (node->kind < AST_BLOCK || node->kind >= AST_FUNCTION)))
        return NULL;
    compile_check_stack(compiler, node);
    if (node->kind == AST_STATIC)
        return strcmp(node->text.bytes, name) == 0 ? node : NULL;
    const Ast *found = NULL;
    for (uint32_t i = node->count; i-- > 0 && !found;)
        found = find_last_static(compiler, node->child[i], name);
    return found;
}

const Ast *php5_static_initial(Compiler *compiler, const Ast *declaration)
{
    return (find_last_static(compiler, compiler->body->statements, declaration->text.bytes) ?: declaration)->child[0];
}

/* list() */

bool php5_is_plain_list(Compiler *compiler, const Ast *list)
{
    compile_check_stack(compiler, list);
    if (!compiles_php5(compiler) || !(list->flags & AST_FLAG_LIST_SYNTAX))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *element = list->child[i];
        if (!element)
            continue;
        if (element->kind != AST_ELEMENT || element->child[1] || element->flags & AST_FLAG_BY_REFERENCE)
            return false;
        const Ast *target = element->child[0];
        if (target->kind == AST_ARRAY ? !php5_is_plain_list(compiler, target) : !ast_is_variable(target))
            return false;
    }
    return true;
}

static void add_targets(Compiler *compiler, ListTargets *targets, const Ast *list, const uint32_t *outer,
                        uint32_t depth)
{
    compile_check_stack(compiler, list);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->child[i])
            continue;
        const Ast *target = list->child[i]->child[0];
        uint32_t *path = arena_allocate(&compiler->arena, (depth + 1) * sizeof *path);
        for (uint32_t level = 0; level < depth; level++)
            path[level] = outer[level];
        path[depth] = i;
        if (target->kind == AST_ARRAY) {
            add_targets(compiler, targets, target, path, depth + 1);
            continue;
        }
        ListTarget prepared = {prepare_target(compiler, target, INTENT_WRITE), path, depth + 1};
        *ARENA_PUSH(&compiler->arena, targets->items, targets->count) = prepared;
    }
}

ListTargets php5_prepare_list(Compiler *compiler, const Ast *list)
{
    ListTargets targets = {0};

    add_targets(compiler, &targets, list, NULL, 0);
    return targets;
}

void php5_assign_list(Compiler *compiler, ListTargets targets, Operand source)
{
    for (uint32_t i = targets.count; i-- > 0;) {
        const ListTarget *target = &targets.items[i];
        Operand value = source;
        for (uint32_t level = 0; level < target->depth; level++) {
            Operand list = value;
            value = emit_result(compiler, OP_LIST_ELEMENT, 0, list, operand_constant(value_int(target->path[level])));
            if (level > 0)
                emit_free(compiler, list);
        }
        emit_assignment(compiler, &target->access, value, false);
    }
}
