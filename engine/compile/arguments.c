/* arguments.c: passing arguments by value or by reference, whether or not the compiler knows which. */
#include "compile/body.h"
#include "compile/php5.h"

#define SPARE_ARGUMENTS 4 /* room in the array for those that are unpacked or skipped */

typedef enum Passing {
    PASSING_UNKNOWN,
    PASSING_VALUE,
    PASSING_REFERENCE,
} Passing;

typedef struct Argument {
    const Ast *node;
    Operand frame;
    Operand selector; /* a constant: its position or its name */
    Passing passing;
    bool is_in_frame;         /* it goes straight to its register */
    bool is_checked_late;     /* PHP does not know the callee yet, so a wrong way of passing fails only at run time */
    bool may_force_reference; /* by PHP 5's `f(&$a)`: the frame knows its function, and the argument goes straight in */
} Argument;

bool arguments_are_plain(const Ast *arguments)
{
    if (arguments->kind != AST_LIST || arguments->count > ARGUMENT_SOURCE_BITS)
        return false;
    for (uint32_t i = 0; i < arguments->count; i++)
        if (arguments->child[i]->kind == AST_UNPACK || arguments->child[i]->kind == AST_NAMED_ARGUMENT)
            return false;
    return true;
}

/* A reference is left out for the errors that passing one can raise, and call_user_func_array() for its frame. */
static bool names_are_needless(Compiler *compiler, const Function *builtin, const Ast *arguments)
{
    bool has_named = false;

    if (arguments->kind != AST_LIST || arguments->count > builtin->parameter_count || builtin->reference_mask ||
        builtin->flags & FUNCTION_VARIADIC || string_is(builtin->name, "call_user_func_array"))
        return false;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const Ast *node = arguments->child[i];
        bool is_named = node->kind == AST_NAMED_ARGUMENT;
        if (node->kind == AST_UNPACK || (has_named && !is_named))
            return false;
        if (is_named && !string_equals(compile_text(compiler, node->text), builtin->code->parameters[i].name))
            return false;
        has_named = is_named;
    }
    return has_named;
}

const Ast *arguments_by_position(Compiler *compiler, const Function *builtin, const Ast *arguments)
{
    if (!compiler->options.optimizes || !names_are_needless(compiler, builtin, arguments))
        return arguments;

    Ast *list = ast_new(&compiler->arena, AST_LIST, arguments->line, arguments->count, arguments->child);
    for (uint32_t i = 0; i < list->count; i++)
        if (list->child[i]->kind == AST_NAMED_ARGUMENT)
            list->child[i] = list->child[i]->child[0];
    return list;
}

static Passing passing_of(Callee callee, uint32_t position)
{
    bool is_by_reference = false;

    if (callee.builtin) {
        const Parameter *parameter = function_parameter(callee.builtin, position);
        is_by_reference = parameter && parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE);
    } else if (callee.declaration) {
        const Ast *parameters = callee.declaration->child[AST_FUNCTION_PARAMETERS];
        uint32_t count = parameters->count;
        if (position < count || (count > 0 && parameters->child[count - 1]->flags & AST_FLAG_VARIADIC))
            is_by_reference = parameters->child[position < count ? position : count - 1]->flags & AST_FLAG_BY_REFERENCE;
    } else {
        return PASSING_UNKNOWN;
    }
    return is_by_reference ? PASSING_REFERENCE : PASSING_VALUE;
}

static ArgumentSource source_of(const Compiler *compiler, const Ast *node)
{
    if (ast_is_variable(node) && !ast_is_nullsafe_chain(node) && (!ast_is_globals(node) || compiles_php5(compiler)))
        return ARGUMENT_VARIABLE;
    if (compiles_php5(compiler) &&
        (node->kind == AST_ASSIGN || node->kind == AST_ASSIGN_OPERATION || node->kind == AST_PRE_INCREMENT ||
         node->kind == AST_PRE_DECREMENT || node->kind == AST_SILENCE))
        return ARGUMENT_CALL;
    bool gives_variable = node->kind == AST_NEW || node->kind == AST_ASSIGN_REFERENCE || node->kind == AST_INCLUDE;
    return gives_variable || (ast_is_call(node) && !ast_is_nullsafe_chain(node)) ? ARGUMENT_CALL : ARGUMENT_EXPRESSION;
}

/* The subexpressions are evaluated once, and only the fetches are compiled both ways. */
static Operand compile_either_way(Compiler *compiler, const Argument *argument)
{
    Label *by_reference = label_new(compiler), *end = label_new(compiler);
    Chain chain = {0};
    Access access = access_prepare(compiler, argument->node, INTENT_REFERENCE, &chain);
    uint32_t live = compiler->body->live;

    emit(compiler, OP_JUMP_IF_BY_REFERENCE, 0, operand_label(by_reference), argument->frame, argument->selector);
    emit_settle(compiler, access_read(compiler, &access, access.step_count, INTENT_READ));
    emit_cold_alternative(compiler, by_reference, end);
    compiler->body->live = live;
    Operand result = emit_settle(compiler, access_reference(compiler, &access));
    emit_end_of_cold(compiler, end);
    return result;
}

static Operand compile_argument(Compiler *compiler, const Argument *argument)
{
    const Ast *node = argument->node;
    ArgumentSource source = source_of(compiler, node);
    Chain chain = {0};

    if (source == ARGUMENT_VARIABLE && node->flags & AST_FLAG_BY_REFERENCE && argument->may_force_reference)
        return emit_result(compiler, OP_SEND_REFERENCE, 0, compile_reference(compiler, node), argument->frame);
    if (source == ARGUMENT_VARIABLE && argument->passing != PASSING_UNKNOWN) {
        Intent intent = argument->passing == PASSING_REFERENCE ? INTENT_WRITE : INTENT_READ;
        Access access = access_prepare(compiler, node, argument->is_checked_late ? INTENT_REFERENCE : intent, &chain);
        if (argument->passing == PASSING_REFERENCE)
            return access_reference(compiler, &access);
        return access_read(compiler, &access, access.step_count, INTENT_READ);
    }
    if (node->kind == AST_ASSIGN_REFERENCE && ast_is_local(node->child[0])) {
        Argument target = *argument;
        target.node = node->child[0];
        compile_discarded(compiler, node);
        return compile_argument(compiler, &target);
    }
    if (argument->passing == PASSING_VALUE || source == ARGUMENT_EXPRESSION)
        return compile_expression(compiler, node);
    if (source == ARGUMENT_CALL) {
        uint32_t mode =
            argument->passing == PASSING_REFERENCE || !argument->is_in_frame ? CALL_KEEPS_REFERENCE : CALL_IS_ARGUMENT;
        return ast_is_call(node) ? compile_call(compiler, node, mode, &chain) : compile_expression(compiler, node);
    }

    if (!argument->is_in_frame || !ast_is_local(node))
        return compile_either_way(compiler, argument);
    return emit_result(compiler, OP_SEND_LOCAL, 0, compile_expression(compiler, node), argument->frame);
}

Operand emit_call(Compiler *compiler, Opcode opcode, uint32_t mode, Operand frame, Operand b, Operand c)
{
    Body *body = compiler->body;

    if (body->function->flags & FUNCTION_GENERATOR)
        mode |= CALL_FROM_GENERATOR;
    if (opcode == OP_CALL_WITH) {
        live_drop(compiler, frame);
    } else {
        while (body->lives[body->live].temporary > frame.index)
            body->live = body->lives[body->live].outer;
        body->live = body->lives[body->live].outer;
    }
    emit(compiler, opcode, mode, frame, b, c);
    return live_push_value(compiler);
}

static Operand call_with_plain_arguments(Compiler *compiler, Operand frame, Callee callee, const Ast *arguments,
                                         uint32_t mode, uint32_t line)
{
    uint32_t sources = 0;
    bool needs_check = false;

    for (uint32_t i = 0; i < arguments->count; i++) {
        Argument argument = {arguments->child[i],
                             frame,
                             operand_constant(value_int(i)),
                             passing_of(callee, i),
                             true,
                             callee.declaration && callee.declaration->end_line >= line,
                             callee.name.kind == OPERAND_ABSENT};
        if (mode & CALL_FORWARDED)
            argument.passing = PASSING_VALUE;
        emit_settle(compiler, compile_argument(compiler, &argument));

        ArgumentSource source = mode & CALL_FORWARDED ? ARGUMENT_EXPRESSION : source_of(compiler, argument.node);
        sources |= (uint32_t)(source != ARGUMENT_VARIABLE) << i | (uint32_t)(source == ARGUMENT_CALL)
                                                                      << (i + ARGUMENT_SOURCE_BITS);
        needs_check |= source != ARGUMENT_VARIABLE && argument.passing == PASSING_REFERENCE;
    }
    compiler->body->line = line;
    Operand count = operand_number(arguments->count);
    if (callee.name.kind == OPERAND_ABSENT)
        return emit_call(compiler, OP_CALL, mode, frame, operand_number(sources), count);
    if (callee.builtin)
        live_reserve(compiler, frame, (int32_t)callee.builtin->frame_size / REGISTER_SIZE);
    if (!needs_check)
        return emit_call(compiler, callee.builtin ? OP_CALL_BUILTIN : OP_CALL_FUNCTION, mode, frame, callee.name,
                         count);

    /* Only CALL deals with a value where a reference is wanted. */
    if (callee.builtin)
        callee.name = operand_name(name_new(compiler->vm, SYMBOL_FUNCTION, callee.builtin->name, false));
    emit(compiler, OP_PREPARE_FUNCTION, 0, frame, callee.name, ABSENT);
    return emit_call(compiler, OP_CALL, mode, frame, operand_number(sources), count);
}

static void add_unpacked(Compiler *compiler, Operand array, const Ast *node, bool is_last)
{
    emit(compiler, OP_ADD_ARGUMENTS, is_last ? MODE_LAST_ARGUMENT : 0, array,
         compile_expression(compiler, node->child[0]), ABSENT);
}

static Operand call_with_array(Compiler *compiler, Operand frame, const Ast *arguments, uint32_t mode, uint32_t line)
{
    Operand array = emit_result(compiler, OP_NEW_ARRAY, 0, operand_number(arguments->count + SPARE_ARGUMENTS), ABSENT);
    bool has_unpacked = false, has_named = false;

    for (uint32_t i = 0; i < arguments->count; i++) {
        const Ast *node = arguments->child[i];
        Argument argument = {node, frame, operand_constant(value_int(i)), PASSING_UNKNOWN, false, true, false};
        Operand name = ABSENT;
        if (node->kind == AST_UNPACK) {
            if (has_named)
                compile_fail(compiler, node->line, "Cannot use argument unpacking after named arguments");
            has_unpacked = true;
            add_unpacked(compiler, array, node, i + 1 == arguments->count);
            continue;
        }
        if (node->kind == AST_NAMED_ARGUMENT) {
            has_named = true;
            argument.node = node->child[0];
            argument.selector = name = operand_constant(value_string(compile_text(compiler, node->text)));
        } else if (has_named || has_unpacked) {
            compile_fail(compiler, node->line, "Cannot use positional argument after %s",
                         has_unpacked ? "argument unpacking" : "named argument");
        }
        emit(compiler, OP_ADD_ARGUMENT, source_of(compiler, argument.node), array, name,
             compile_argument(compiler, &argument));
    }
    compiler->body->line = line;
    return emit_call(compiler, OP_CALL_WITH, mode, frame, array, ABSENT);
}

Operand compile_arguments_and_call(Compiler *compiler, Operand frame, Callee callee, const Ast *arguments,
                                   uint32_t mode, uint32_t line)
{
    if (arguments->kind == AST_CALLABLE_PLACEHOLDER)
        return emit_call(compiler, OP_CALLABLE, compiler->body->is_constant_expression ? CALL_IN_CONSTANT : 0, frame,
                         ABSENT, ABSENT);
    if (arguments_are_plain(arguments))
        return call_with_plain_arguments(compiler, frame, callee, arguments, mode, line);
    return call_with_array(compiler, frame, arguments, mode, line);
}
