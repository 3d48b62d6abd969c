/* intrinsics.c: the built-ins that become instructions of their own, and so need no frame. */
#include "compile/fixed.h"
#include "compile/php5.h"

static uint32_t tested_types(const Function *builtin)
{
    static const struct {
        const char *name;
        uint32_t mask;
    } tests[] = {
        {"is_null", MAY_BE_NULL},     {"is_bool", MAY_BE_BOOL},     {"is_int", MAY_BE_INT},
        {"is_integer", MAY_BE_INT},   {"is_long", MAY_BE_INT},      {"is_float", MAY_BE_FLOAT},
        {"is_double", MAY_BE_FLOAT},  {"is_string", MAY_BE_STRING}, {"is_array", MAY_BE_ARRAY},
        {"is_object", MAY_BE_OBJECT}, {"is_scalar", MAY_BE_SCALAR},
    };

    for (size_t i = 0; i < COUNT_OF(tests); i++)
        if (string_is(builtin->name, tests[i].name))
            return tests[i].mask;
    return 0;
}

/* The built-in that `node` is sure to call with one argument, or NULL. */
static const Function *find_builtin_of_one(Compiler *compiler, const Ast *node)
{
    if (!compiler->options.optimizes || node->kind != AST_CALL || node->child[0]->kind != AST_NAME ||
        !arguments_are_plain(node->child[1]) || node->child[1]->count != 1)
        return NULL;
    return call_find_builtin(compiler, node->child[0]);
}

uint32_t intrinsic_type_test(Compiler *compiler, const Ast *node)
{
    const Function *builtin = find_builtin_of_one(compiler, node);

    return builtin ? tested_types(builtin) : 0;
}

bool intrinsic_declaration_test(Compiler *compiler, const Ast *node, Name *name)
{
    const Function *builtin = compiles_php5(compiler) ? NULL : find_builtin_of_one(compiler, node);

    if (!builtin || !(string_is(builtin->name, "defined") || string_is(builtin->name, "function_exists")))
        return false;
    SymbolKind kind = string_is(builtin->name, "defined") ? SYMBOL_CONSTANT : SYMBOL_FUNCTION;
    const Ast *argument = node->child[1]->child[0];
    if (argument->kind != AST_STRING)
        return false;
    AstText text = argument->text;
    if (!text.length || text.bytes[0] == '\\' || memchr(text.bytes, ':', text.length))
        return false;
    *name = name_new(compiler->vm, kind, compile_text(compiler, text), false);
    return !name_is_builtin(name);
}

static bool find_intrinsic(const Function *builtin, int64_t argument_count, Intrinsic *intrinsic)
{
#define X(identifier, fewest, most) \
    if (argument_count >= (fewest) && argument_count <= (most) && string_is(builtin->name, #identifier)) { \
        *intrinsic = INTRINSIC_##identifier; \
        return true; \
    }
    INTRINSICS(X)
#undef X
    return false;
}

/* PHP has instructions for these too, so it reads a local that is passed only after the later arguments. */
static bool reads_locals_late(const Compiler *compiler, Intrinsic intrinsic)
{
    return !compiles_php5(compiler) && intrinsic != INTRINSIC_intdiv && intrinsic != INTRINSIC_str_ends_with;
}

bool intrinsic_is_required(const Compiler *compiler, const Function *builtin, uint32_t argument_count)
{
    Intrinsic intrinsic;

    return argument_count > 1 && find_intrinsic(builtin, argument_count, &intrinsic) &&
           reads_locals_late(compiler, intrinsic);
}

static bool compile_operation(Compiler *compiler, const Function *builtin, const Ast *call, Operand *result)
{
    const Ast *arguments = call->child[1];
    Operand operands[] = {ABSENT, ABSENT, ABSENT};
    Intrinsic intrinsic;

    if (!find_intrinsic(builtin, arguments->count, &intrinsic) ||
        (compiles_php5(compiler) && intrinsic >= FIRST_INTRINSIC_OF_PHP8) ||
        !(compiler->options.optimizes || intrinsic_hides_call(intrinsic) ||
          intrinsic_is_required(compiler, builtin, arguments->count)))
        return false;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const Ast *node = arguments->child[i];
        if (i == 1 && operands[0].kind == OPERAND_LOCAL && !reads_locals_late(compiler, intrinsic) &&
            !ast_is_local(node) && node->kind > AST_STRING)
            operands[0] = emit_settle(compiler, operands[0]);
        operands[i] = compile_expression(compiler, node);
    }
    compiler->body->line = call->line;
    if (arguments->count < COUNT_OF(operands)) {
        *result = emit_result(compiler, OP_INTRINSIC, intrinsic, operands[0], operands[1]);
    } else {
        emit(compiler, OP_INTRINSIC_OF_THREE, intrinsic, operands[0], operands[1], operands[2]);
        *result = emit_result(compiler, OP_RECEIVE, 0, ABSENT, ABSENT);
    }
    return true;
}

static bool compile_conversion(Compiler *compiler, const Function *builtin, const Ast *call, Operand *result)
{
    ValueType type = string_is(builtin->name, "intval")     ? TYPE_INT
                     : string_is(builtin->name, "floatval") ? TYPE_FLOAT
                     : string_is(builtin->name, "strval")   ? TYPE_STRING
                                                            : TYPE_UNDEFINED;

    if (!type || call->child[1]->count != 1)
        return false;
    Operand value = compile_expression(compiler, call->child[1]->child[0]);
    compiler->body->line = call->line;
    *result = emit_result(compiler, OP_CAST, type, value, ABSENT);
    return true;
}

/* Returns an owned array with the list's values for keys, or NULL if a loose comparison could tell the difference. */
static Array *table_of_values(Vm *vm, const Array *list, ValueType loose_type)
{
    Array *table = array_new(vm, 0);

    ARRAY_FOREACH (list, entry) {
        if ((loose_type && entry.value->type != loose_type) || !value_suits_table(entry.value, !loose_type)) {
            array_release(vm, table);
            return NULL;
        }
        array_find_or_add(vm, &table, table_key_of(entry.value));
    }
    return table;
}

/* in_array() with a constant list. */
static bool compile_membership(Compiler *compiler, const Function *builtin, const Ast *call, Operand *result)
{
    const Ast *arguments = call->child[1];

    if (!string_is(builtin->name, "in_array") || compiles_php5(compiler) || arguments->count < 2 ||
        arguments->count > 3 || !ast_is_fixed(arguments->child[1]) ||
        (arguments->count == 3 && !ast_is_fixed(arguments->child[2])))
        return false;
    Value list = fold_fixed(compiler, arguments->child[1]);
    Value is_strict = arguments->count == 3 ? fold_fixed(compiler, arguments->child[2]) : value_bool(false);
    if (!value_is_array(&list) || !list.array->count || !value_is_bool(&is_strict))
        return false;
    ValueType loose_type =
        value_is_true(&is_strict) ? 0 : array_value_at(list.array, array_skip_holes(list.array, 0))->type;
    Array *table = table_of_values(compiler->vm, list.array, loose_type);
    if (!table)
        return false;
    Operand keys = operand_constant(fold_freeze(compiler, value_array(table)));
    Operand needle = compile_expression(compiler, arguments->child[0]);
    compiler->body->line = call->line;
    *result = emit_result(compiler, OP_CONTAINS, loose_type, needle, keys);
    return true;
}

/* Returns the array literal that a call of compact() amounts to while its variables are set, or NULL unless each is a
 * local that the code has named already. A new local could change the order of get_defined_vars(). */
static const Ast *literal_for_compact(Compiler *compiler, const Ast *arguments)
{
    Arena *arena = &compiler->arena;
    const Ast *names =
        arguments->count == 1 && arguments->child[0]->kind == AST_ARRAY ? arguments->child[0] : arguments;
    Ast *literal = ast_new(arena, AST_ARRAY, names->line, names->count, names->child);

    for (uint32_t i = 0; i < names->count; i++) {
        Ast *name = names->child[i];
        if (name && name->kind == AST_ELEMENT && !name->child[1] && !(name->flags & AST_FLAG_BY_REFERENCE))
            name = name->child[0];
        if (!name || name->kind != AST_STRING ||
            !array_find_bytes(compiler->body->local_indexes, name->text.bytes, name->text.length))
            return NULL;
        Ast *variable = ast_new_text(arena, AST_VARIABLE, name->line, name->text.bytes, name->text.length);
        if (!ast_is_local(variable))
            return NULL;
        literal->child[i] = AST_NODE(arena, AST_ELEMENT, name->line, variable, name);
    }
    return literal;
}

/* This spares the function a table of all its variables. */
static bool compile_compact(Compiler *compiler, const Function *builtin, const Ast *call, Operand *result)
{
    const Ast *literal = string_is(builtin->name, "compact") ? literal_for_compact(compiler, call->child[1]) : NULL;

    if (!literal || !literal->count)
        return false;
    Label *is_unset = label_new(compiler), *end = label_new(compiler);
    for (uint32_t i = 0; i < literal->count; i++)
        emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(is_unset),
             compile_expression(compiler, literal->child[i]->child[0]), operand_number(1 << TYPE_UNDEFINED));
    live_drop(compiler, emit_settle(compiler, compile_expression(compiler, literal)));
    emit_cold_alternative(compiler, is_unset, end);
    Operand frame = call_begin_named(compiler, call->child[0]);
    *result = compile_arguments_and_call(compiler, frame, (Callee){.name = ABSENT}, call->child[1], 0, call->line);
    emit_end_of_cold(compiler, end);
    return true;
}

/* A built-in whose name is written out is not called dynamically, so it can be compact() or func_get_args(). */
static Operand begin_forwarded_call(Compiler *compiler, const Ast *callee, Forwarder forwarder)
{
    if (callee->kind == AST_STRING) {
        Ast name = {.kind = AST_NAME, .flags = AST_FLAG_FULLY_QUALIFIED, .line = callee->line, .text = callee->text};
        if (symbol_find_builtin(compiler->vm, SYMBOL_FUNCTION, name.text.bytes, name.text.length))
            return call_begin_named(compiler, &name);
    }
    return emit_opening(compiler, LIVE_CALL, OP_PREPARE_VALUE, forwarder, compile_expression(compiler, callee), ABSENT);
}

/* PHP does the same, so no frame of call_user_func() shows in a backtrace. */
static Operand compile_forwarded_call(Compiler *compiler, const Ast *call, Forwarder forwarder, uint32_t mode)
{
    const Ast *arguments = call->child[1];
    Operand frame = begin_forwarded_call(compiler, arguments->child[0], forwarder);

    mode = (mode & CALL_DISCARDS) | CALL_FORWARDED;
    if (forwarder == FORWARDER_FUNC) {
        Ast rest = {.kind = AST_LIST, .count = arguments->count - 1, .child = arguments->child + 1};
        return compile_arguments_and_call(compiler, frame, (Callee){.name = ABSENT}, &rest, mode, call->line);
    }
    Operand array = compile_expression(compiler, arguments->child[1]);
    compiler->body->line = call->line;
    return emit_call(compiler, OP_CALL_WITH, mode, frame, array, ABSENT);
}

bool compile_intrinsic(Compiler *compiler, const Function *builtin, const Ast *call, uint32_t mode, Operand *result)
{
    const Ast *arguments = call->child[1];

    if (!arguments_are_plain(arguments))
        return false;
    if (arguments->count == 0)
        return compile_operation(compiler, builtin, call, result);
    /* In PHP 5 a bad callback is only a warning, which takes the built-in itself. */
    bool may_forward = !compiles_php5(compiler) || php5_has_reference_argument(arguments);
    if (may_forward && string_is(builtin->name, "call_user_func"))
        *result = compile_forwarded_call(compiler, call, FORWARDER_FUNC, mode);
    else if (may_forward && string_is(builtin->name, "call_user_func_array") && arguments->count == 2)
        *result = compile_forwarded_call(compiler, call, FORWARDER_FUNC_ARRAY, mode);
    else if (string_is(builtin->name, "boolval") && arguments->count == 1)
        *result = compile_truth(compiler, arguments->child[0]);
    else if (intrinsic_type_test(compiler, call) || intrinsic_declaration_test(compiler, call, &(Name){0}))
        *result = compile_truth(compiler, call);
    else
        return (compiler->options.optimizes && (compile_conversion(compiler, builtin, call, result) ||
                                                compile_membership(compiler, builtin, call, result) ||
                                                compile_compact(compiler, builtin, call, result) ||
                                                (string_is(builtin->name, "sprintf") && !compiles_php5(compiler) &&
                                                 compile_sprintf(compiler, call, result)))) ||
               compile_operation(compiler, builtin, call, result);
    return true;
}
