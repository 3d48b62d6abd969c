/* closure.c: anonymous and arrow functions, and what they capture. */
#include "compile/body.h"
#include "compile/closure_path.h"

static bool is_declared(const Body *body, const String *name)
{
    return array_find_name(body->local_indexes, name) != NULL;
}

static void add_capture(Compiler *compiler, String *name, bool is_by_reference, bool is_implicit)
{
    body_local(compiler, name);
    body_static(compiler, (StaticVariable){name, value_null(), is_by_reference, is_implicit});
    compiler->body->code->capture_count++;
}

static void capture_implicitly(Compiler *compiler, const Ast *variable)
{
    String *name = compile_text(compiler, variable->text);

    if (!is_declared(compiler->body, name))
        add_capture(compiler, name, false, true);
}

/* An arrow function captures every variable that its body names, unless that is its own parameter. */
static void capture_mentioned(Compiler *compiler, const Ast *node)
{
    if (!node)
        return;
    compile_check_stack(compiler, node);
    if (ast_is_local(node) || node->kind == AST_CLOSURE_USE)
        capture_implicitly(compiler, node);
    else if (node->kind == AST_CLOSURE)
        capture_mentioned(compiler, node->child[AST_FUNCTION_USES]);
    else if (node->kind == AST_ARROW_FUNCTION)
        capture_mentioned(compiler, node->child[AST_FUNCTION_BODY]);
    else if (node->kind != AST_CLASS)
        for (uint32_t i = 0; i < node->count; i++)
            capture_mentioned(compiler, node->child[i]);
}

static void capture_explicitly(Compiler *compiler, const Ast *use, uint32_t parameter_count)
{
    const Ast variable = {.kind = AST_VARIABLE, .text = use->text};
    String *name = compile_text(compiler, use->text);

    if (ast_is_this(&variable))
        compile_fail(compiler, use->line, "Cannot use $this as lexical variable");
    if (!ast_is_local(&variable))
        compile_fail(compiler, use->line, "Cannot use auto-global as lexical variable");
    if (is_declared(compiler->body, name) && (uint32_t)body_local(compiler, name).index < parameter_count)
        compile_fail(compiler, use->line, "Cannot use lexical variable $%s as a parameter name", name->bytes);
    if (is_declared(compiler->body, name))
        compile_fail(compiler, use->line, "Cannot use variable $%s twice", name->bytes);
    add_capture(compiler, name, use->flags & AST_FLAG_BY_REFERENCE, false);
}

void declare_captures(Compiler *compiler, const Ast *node)
{
    const Ast *uses = node->child[AST_FUNCTION_USES];
    uint32_t parameter_count = compiler->body->local_count;

    if (node->kind == AST_ARROW_FUNCTION)
        capture_mentioned(compiler, node->child[AST_FUNCTION_BODY]);
    for (uint32_t i = 0; uses && i < uses->count; i++)
        capture_explicitly(compiler, uses->child[i], parameter_count);
}

String *closure_path_insert(Vm *vm, String *text, const String *path)
{
    const char *gap = strstr(text->bytes, CLOSURE_PATH_GAP);

    if (!gap)
        return text;
    const char *rest = gap + strlen(CLOSURE_PATH_GAP) - 1;
    Buffer filled = buffer_new(vm);
    buffer_append(&filled, text->bytes, (size_t)(rest - text->bytes));
    buffer_append_string(&filled, path);
    buffer_append_text(&filled, rest);
    String *result = string_intern(vm, filled.bytes, filled.length);
    buffer_free(&filled);
    return result;
}

/* PHP calls it "{closure:OUTER:LINE}". Where OUTER is the file, its place is left empty for function_name(). */
static String *closure_name(Compiler *compiler, const Ast *node)
{
    const Function *outer = compiler->function;

    if (!outer || outer->flags & FUNCTION_SCRIPT)
        return compile_format(compiler, CLOSURE_PATH_GAP "%u}", node->line);
    if (outer->flags & FUNCTION_ANONYMOUS)
        return compile_format(compiler, "{closure:%s:%u}", outer->name->bytes, node->line);
    if (compiler->class)
        return compile_format(compiler, "{closure:%s::%s():%u}", class_name(compiler->class), outer->name->bytes,
                              node->line);
    return compile_format(compiler, "{closure:%s():%u}", outer->name->bytes, node->line);
}

Operand compile_closure(Compiler *compiler, const Ast *node)
{
    const Function *function =
        compile_function(compiler, node, closure_name(compiler, node), FUNCTION_ANONYMOUS | MODIFIER_PUBLIC);
    uint32_t index = unit_add_function(compiler, (UnitFunction){.function = function});

    compiler->body->line = node->line;
    if (!(function->flags & MODIFIER_STATIC))
        compiler->body->function->flags |= function->flags & FUNCTION_USES_THIS;
    Operand closure = emit_result(compiler, OP_CLOSURE, 0, operand_number(index), ABSENT);
    for (uint32_t i = 0; i < function->code->capture_count; i++) {
        const StaticVariable *capture = &function->code->statics[i];
        CaptureKind kind = capture->is_implicit       ? CAPTURE_IMPLICIT
                           : capture->is_by_reference ? CAPTURE_REFERENCE
                                                      : CAPTURE_VALUE;
        emit(compiler, OP_CAPTURE, kind, closure, body_local(compiler, capture->name), operand_number(i));
    }
    return closure;
}
