/* condition.c: whatever is true or false. A test is always a jump; where its value is wanted, it jumps to a constant.
 */
#include "compile/body.h"
#include "compile/php5.h"

typedef enum Truth {
    TRUTH_UNKNOWN,
    TRUTH_FALSE,
    TRUTH_TRUE,
} Truth;

/* A jump that is wanted: to `target`, if the test gives `outcome`. */
typedef struct Branch {
    bool outcome;
    Label *target;
} Branch;

/* Emits the jump, or nothing if the truth is known already. */
static Truth test(Compiler *compiler, const Ast *node, Branch branch);

static Truth known(bool truth)
{
    return truth ? TRUTH_TRUE : TRUTH_FALSE;
}

static Truth negated(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : known(truth == TRUTH_FALSE);
}

static Branch opposite(Branch branch)
{
    return (Branch){!branch.outcome, branch.target};
}

static Truth emit_test(Compiler *compiler, Opcode opcode, Branch branch, Operand b, Operand c)
{
    emit(compiler, opcode, branch.outcome, operand_label(branch.target), b, c);
    return TRUTH_UNKNOWN;
}

static Truth test_operand(Compiler *compiler, Operand operand, Branch branch)
{
    bool truth;

    return fold_truth(compiler, operand, &truth) ? known(truth)
                                                 : emit_test(compiler, OP_JUMP_IF, branch, operand, ABSENT);
}

static Truth test_type(Compiler *compiler, Operand operand, uint32_t mask, Branch branch)
{
    if (operand.kind == OPERAND_CONSTANT)
        return known(mask_accepts(mask, &operand.constant));
    emit(compiler, OP_JUMP_IF_TYPE, 0, operand_label(branch.target), operand,
         operand_number(branch.outcome ? mask : MAY_BE_ANY & ~mask));
    return TRUTH_UNKNOWN;
}

static bool is_only_of_its_type(Operand operand)
{
    return operand.kind == OPERAND_CONSTANT && operand.constant.type <= TYPE_TRUE;
}

static Truth test_identity(Compiler *compiler, Operand left, Operand right, Branch branch)
{
    if (is_only_of_its_type(right))
        return test_type(compiler, left, 1U << right.constant.type, branch);
    if (left.kind == OPERAND_CONSTANT && right.kind != OPERAND_CONSTANT)
        return test_identity(compiler, right, left, branch);
    return emit_test(compiler, OP_JUMP_IF_IDENTICAL, branch, left, right);
}

static Truth test_comparison(Compiler *compiler, const Ast *node, Branch branch)
{
    Operand left = compile_expression(compiler, node->child[0]);
    Operand right = compile_expression(compiler, node->child[1]);
    Value folded;

    if (fold_binary(compiler, node->operation, left, right, &folded))
        return known(value_is_true(&folded));
    switch (node->operation) {
    case OPERATOR_EQUAL:
        return emit_test(compiler, OP_JUMP_IF_EQUAL, branch, left, right);
    case OPERATOR_NOT_EQUAL:
        return emit_test(compiler, OP_JUMP_IF_EQUAL, opposite(branch), left, right);
    case OPERATOR_IDENTICAL:
        return test_identity(compiler, left, right, branch);
    case OPERATOR_NOT_IDENTICAL:
        return negated(test_identity(compiler, left, right, opposite(branch)));
    case OPERATOR_LESS:
        return emit_test(compiler, OP_JUMP_IF_LESS, branch, left, right);
    case OPERATOR_LESS_OR_EQUAL:
        return emit_test(compiler, OP_JUMP_IF_AT_MOST, branch, left, right);
    case OPERATOR_GREATER:
        return emit_test(compiler, OP_JUMP_IF_LESS, branch, right, left);
    default:
        return emit_test(compiler, OP_JUMP_IF_AT_MOST, branch, right, left);
    }
}

static Truth test_short_circuit(Compiler *compiler, const Ast *node, Branch branch)
{
    bool decisive = node->operation == OPERATOR_OR; /* the left truth that makes the right needless */
    Label *after = label_new(compiler);
    Truth left = test(compiler, node->child[0], (Branch){decisive, decisive == branch.outcome ? branch.target : after});

    if (left != TRUTH_UNKNOWN)
        return left == known(decisive) ? left : test(compiler, node->child[1], branch);
    compile_branch(compiler, node->child[1], branch.outcome, branch.target);
    label_bind(compiler, after);
    return TRUTH_UNKNOWN;
}

static Truth test_exclusive_or(Compiler *compiler, const Ast *node, Branch branch)
{
    Operand left = compile_truth(compiler, node->child[0]);
    Operand right = compile_truth(compiler, node->child[1]);

    return negated(test_identity(compiler, left, right, opposite(branch)));
}

static Truth test_instance(Compiler *compiler, const Ast *node, Branch branch)
{
    Operand object = compile_expression(compiler, node->child[0]);

    if (object.kind == OPERAND_CONSTANT)
        return TRUTH_FALSE;
    return emit_test(compiler, OP_JUMP_IF_INSTANCE, branch, object, compile_optional_class(compiler, node->child[1]));
}

static Truth test_value_presence(Compiler *compiler, Operand value, Presence presence, Branch branch)
{
    uint32_t set = MAY_BE_ANY & ~MAY_BE_NULL;

    if (value.kind == OPERAND_LOCAL && presence == PRESENCE_SET) {
        emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(branch.target), value,
             operand_number(branch.outcome ? set : MAY_BE_NULL | 1U << TYPE_UNDEFINED));
        return TRUTH_UNKNOWN;
    }
    if (value.kind == OPERAND_LOCAL)
        return emit_test(compiler, OP_JUMP_IF_FILLED, branch, value, ABSENT);
    return presence == PRESENCE_SET ? test_type(compiler, value, set, branch) : test_operand(compiler, value, branch);
}

static Truth test_access(Compiler *compiler, const Access *access, Presence presence, Branch branch)
{
    if (access->step_count == 0)
        return test_value_presence(compiler, access_read(compiler, access, 0, INTENT_QUIET), presence, branch);

    const AccessStep *last = &access->steps[access->step_count - 1];
    Operand container = access_read(compiler, access, access->step_count - 1, INTENT_QUIET);
    emit(compiler, last->is_property ? OP_JUMP_IF_PROPERTY : OP_JUMP_IF_ELEMENT,
         branch.outcome | presence << MODE_PRESENCE_SHIFT, operand_label(branch.target), container, last->key);
    return TRUTH_UNKNOWN;
}

static Truth test_presence(Compiler *compiler, const Ast *node, Presence presence, Branch branch)
{
    if (!ast_is_variable(node)) {
        if (presence == PRESENCE_SET)
            compile_fail(
                compiler, node->line,
                "Cannot use isset() on the result of an expression (you can use \"null !== expression\" instead)");
        return test(compiler, node, branch);
    }
    Chain chain = {0};
    Access access = access_prepare(compiler, node, INTENT_QUIET, &chain);
    if (!chain.end)
        return test_access(compiler, &access, presence, branch);

    Label *after = label_new(compiler);
    if (test_access(compiler, &access, presence, branch) == known(branch.outcome))
        emit_jump(compiler, branch.target);
    emit_jump(compiler, after);
    label_bind(compiler, chain.end);
    if (!branch.outcome)
        emit_jump(compiler, branch.target);
    label_bind(compiler, after);
    return TRUTH_UNKNOWN;
}

static Truth test(Compiler *compiler, const Ast *node, Branch branch)
{
    compile_check_stack(compiler, node);
    compiler->body->line = node->line;
    switch (node->kind) {
    case AST_UNARY:
        if (node->operation == OPERATOR_NOT)
            return negated(test(compiler, node->child[0], opposite(branch)));
        break;
    case AST_BINARY:
        if (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR)
            return test_short_circuit(compiler, node, branch);
        if (node->operation == OPERATOR_XOR)
            return test_exclusive_or(compiler, node, branch);
        if (node->operation >= OPERATOR_EQUAL && node->operation <= OPERATOR_GREATER_OR_EQUAL)
            return test_comparison(compiler, node, branch);
        break;
    case AST_INSTANCEOF:
        return test_instance(compiler, node, branch);
    case AST_ISSET:
        return test_presence(compiler, node->child[0], PRESENCE_SET, branch);
    case AST_EMPTY:
        return negated(test_presence(compiler, node->child[0], PRESENCE_NOT_EMPTY, opposite(branch)));
    default:
        break;
    }
    uint32_t mask = intrinsic_type_test(compiler, node);
    if (mask)
        return test_type(compiler, compile_expression(compiler, node->child[1]->child[0]), mask, branch);
    Name name;
    if (intrinsic_declaration_test(compiler, node, &name))
        return emit_test(compiler, OP_JUMP_IF_DECLARED, branch, operand_name(name), ABSENT);
    return test_operand(compiler, compile_expression(compiler, node), branch);
}

bool ast_is_test(const Ast *node)
{
    if (node->kind == AST_BINARY)
        return node->operation >= OPERATOR_EQUAL && node->operation <= OPERATOR_XOR &&
               node->operation != OPERATOR_SPACESHIP;
    return (node->kind == AST_UNARY && node->operation == OPERATOR_NOT) || node->kind == AST_INSTANCEOF ||
           node->kind == AST_ISSET || node->kind == AST_EMPTY;
}

void compile_branch(Compiler *compiler, const Ast *node, bool outcome, Label *target)
{
    if (test(compiler, node, (Branch){outcome, target}) == known(outcome))
        emit_jump(compiler, target);
}

/* Ends the first of two ways to one result, and starts the second. */
static void begin_alternative(Compiler *compiler, Operand first_result, Label *second, Label *end)
{
    live_drop(compiler, emit_settle(compiler, first_result));
    emit_jump(compiler, end);
    label_bind(compiler, second);
}

static Operand end_alternatives(Compiler *compiler, Operand last_result, Label *end)
{
    Operand result = emit_settle(compiler, last_result);

    label_bind(compiler, end);
    return result;
}

Operand compile_truth(Compiler *compiler, const Ast *node)
{
    Label *if_false = label_new(compiler), *end = label_new(compiler);
    Truth truth = test(compiler, node, (Branch){false, if_false});

    if (truth != TRUTH_UNKNOWN)
        return operand_constant(value_bool(truth == TRUTH_TRUE));
    begin_alternative(compiler, operand_constant(value_bool(true)), if_false, end);
    return end_alternatives(compiler, operand_constant(value_bool(false)), end);
}

void check_nested_conditional(Compiler *compiler, const Ast *node)
{
    const Ast *inner = node->child[0];

    if (inner->kind != AST_CONDITIONAL || inner->flags & AST_FLAG_PARENTHESIZED || compiles_php5(compiler))
        return;
    if (inner->child[1] && node->child[1])
        compile_fail(compiler, node->line,
                     "Unparenthesized `a ? b : c ? d : e` is not supported. "
                     "Use either `(a ? b : c) ? d : e` or `a ? b : (c ? d : e)`");
    if (inner->child[1])
        compile_fail(compiler, node->line,
                     "Unparenthesized `a ? b : c ?: d` is not supported. "
                     "Use either `(a ? b : c) ?: d` or `a ? b : (c ?: d)`");
    if (node->child[1])
        compile_fail(compiler, node->line,
                     "Unparenthesized `a ?: b ? c : d` is not supported. "
                     "Use either `(a ?: b) ? c : d` or `a ?: (b ? c : d)`");
}

/* The value of a `?:` or `??` is a copy, even where its constant left side chose a variable. */
static Operand compile_chosen(Compiler *compiler, const Ast *node)
{
    Operand value = compile_expression(compiler, node);

    return value.kind == OPERAND_LOCAL ? emit_settle(compiler, value) : value;
}

static Operand compile_short_conditional(Compiler *compiler, const Ast *node)
{
    Label *end = label_new(compiler);
    Operand value = compile_expression(compiler, node->child[0]);
    bool truth;

    if (fold_truth(compiler, value, &truth))
        return truth ? value : compile_chosen(compiler, node->child[2]);
    value = emit_settle(compiler, value);
    emit_test(compiler, OP_JUMP_IF, (Branch){true, end}, emit_copy(compiler, value), ABSENT);
    emit_free(compiler, value);
    return end_alternatives(compiler, compile_expression(compiler, node->child[2]), end);
}

Operand compile_conditional(Compiler *compiler, const Ast *node)
{
    check_nested_conditional(compiler, node);
    if (!node->child[1])
        return compile_short_conditional(compiler, node);

    Label *if_false = label_new(compiler), *end = label_new(compiler);
    Truth truth = test(compiler, node->child[0], (Branch){false, if_false});
    if (truth != TRUTH_UNKNOWN)
        return compile_chosen(compiler, node->child[truth == TRUTH_TRUE ? 1 : 2]);
    begin_alternative(compiler, compile_expression(compiler, node->child[1]), if_false, end);
    return end_alternatives(compiler, compile_expression(compiler, node->child[2]), end);
}

Operand compile_coalesce(Compiler *compiler, const Ast *node)
{
    Label *end = label_new(compiler);
    Operand value = compile_read(compiler, node->child[0], INTENT_QUIET);

    if (value.kind == OPERAND_CONSTANT)
        return value_is_null(&value.constant) ? compile_chosen(compiler, node->child[1]) : value;
    value = value.kind == OPERAND_LOCAL ? emit_result(compiler, OP_LOAD_QUIET, 0, value, ABSENT)
                                        : emit_settle(compiler, value);
    emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(end), value, operand_number(MAY_BE_ANY & ~MAY_BE_NULL));
    live_drop(compiler, value);
    return end_alternatives(compiler, compile_expression(compiler, node->child[1]), end);
}
