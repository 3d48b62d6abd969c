/* jump.c: `break`, `continue`, `goto` and `try`: whatever must end the statements that it leaves. */
#include "compile/body.h"
#include "compile/php5.h"

Region *region_enter(Compiler *compiler, RegionKind kind)
{
    Body *body = compiler->body;
    Region *region = arena_allocate(&compiler->arena, sizeof *region);

    *region = (Region){kind, body->region, body->live, label_new(compiler), label_new(compiler)};
    return body->region = region;
}

void region_leave(Compiler *compiler)
{
    compiler->body->region = compiler->body->region->outer;
}

/* Makes `live` the list, with `kept` on top of it. */
static void keep_above(Compiler *compiler, uint32_t live, Operand kept)
{
    compiler->body->live = live;
    if (kept.kind == OPERAND_TEMPORARY)
        live_push(compiler, LIVE_VALUE, kept, NULL);
}

static Operand run_finally(Compiler *compiler, const LiveEntry *entry, Operand kept)
{
    Operand resume = operand_temporary(entry->temporary);

    keep_above(compiler, entry->outer, kept);
    if (kept.kind != OPERAND_TEMPORARY) {
        emit(compiler, OP_CALL_FINALLY, 0, operand_label(entry->target), resume, ABSENT);
        return kept;
    }
    emit(compiler, OP_CALL_FINALLY, 0, operand_label(entry->target), resume, kept);
    return operand_temporary(resume.index + 1);
}

/* Leaving a `finally` block forgets the exception or the result that was waiting for its end. */
static void discard_resume(Compiler *compiler, const LiveEntry *entry, Operand kept)
{
    compiler->body->live = entry->outer;
    Operand first = live_push(compiler, LIVE_VALUE, operand_temporary(entry->temporary), NULL);
    Operand second = live_push_value(compiler);
    keep_above(compiler, compiler->body->live, kept);
    emit_free(compiler, second);
    emit_free(compiler, first);
}

Operand emit_exit(Compiler *compiler, uint32_t live, Operand kept)
{
    Body *body = compiler->body;

    live_drop(compiler, kept);
    for (uint32_t at = body->live; at != live;) {
        LiveEntry entry = body->lives[at];
        Operand first_register = operand_temporary(entry.temporary);
        at = entry.outer;
        if (entry.kind == LIVE_FINALLY) {
            kept = run_finally(compiler, &entry, kept);
            at = body->lives[at].outer;
        } else if (entry.kind == LIVE_RESUME) {
            discard_resume(compiler, &entry, kept);
        } else if (entry.kind == LIVE_ITERATOR) {
            keep_above(compiler, at, kept);
            emit(compiler, OP_ITERATOR_CLOSE, 0, first_register, ABSENT, ABSENT);
        } else if (entry.kind == LIVE_VALUE) {
            body->live = at;
            live_push(compiler, LIVE_VALUE, first_register, NULL);
            keep_above(compiler, body->live, kept);
            emit_free(compiler, first_register);
        }
    }
    keep_above(compiler, live, kept);
    return kept;
}

static int64_t break_depth(Compiler *compiler, const Ast *node, const char *word)
{
    const Ast *depth = node->child[0];

    if (!depth)
        return 1;
    if (depth->kind > AST_STRING)
        compile_fail(compiler, node->line, "'%s' operator with non-integer operand is no longer supported", word);
    if (depth->kind != AST_INT || depth->integer < 1)
        compile_fail(compiler, node->line, "'%s' operator accepts only positive integers", word);
    return depth->integer;
}

static Region *innermost_breakable(Region *region)
{
    while (region && region->kind != REGION_LOOP && region->kind != REGION_SWITCH)
        region = region->outer;
    return region;
}

static void warn_of_continued_switch(Compiler *compiler, const Ast *node, const Region *region, int64_t depth)
{
    const char *levels = depth == 1 ? "" : arena_format(&compiler->arena, " %ld", depth);
    const char *advice = innermost_breakable(region->outer)
                             ? arena_format(&compiler->arena, ". Did you mean to use \"continue %ld\"?", depth + 1)
                             : "";

    compile_warn(compiler, E_WARNING, node->line, "\"continue%s\" targeting switch is equivalent to \"break%s\"%s",
                 levels, levels, advice);
}

static void check_leaves_no_finally(Compiler *compiler, const Region *from, const Region *to, uint32_t line)
{
    for (; from != to; from = from->outer)
        if (from->kind == REGION_FINALLY)
            compile_fail(compiler, line, "jump out of a finally block is disallowed");
}

static void emit_break(Compiler *compiler, const Ast *node, const Region *region)
{
    Body *body = compiler->body;
    uint32_t live = body->live;

    check_leaves_no_finally(compiler, body->region, region, node->line);
    emit_exit(compiler, region->live, ABSENT);
    emit_jump(compiler,
              node->kind == AST_BREAK || region->kind == REGION_SWITCH ? region->on_break : region->on_continue);
    body->live = live;
}

/* In PHP 5 the depth may be any expression, 0 is 1, and one that is too great fails only when it is reached. */
static void compile_php5_break(Compiler *compiler, const Ast *node)
{
    const Ast *written = node->child[0];
    bool is_known = !written || written->kind == AST_INT;
    Operand depth = is_known ? operand_constant(value_int(written ? written->integer : 1))
                             : emit_result(compiler, OP_CAST, TYPE_INT, compile_expression(compiler, written), ABSENT);
    int64_t level = 1;

    for (Region *region = innermost_breakable(compiler->body->region); region;
         region = innermost_breakable(region->outer), level++) {
        if (is_known && depth.constant.integer <= level)
            return emit_break(compiler, node, region);
        if (is_known)
            continue;
        Label *deeper = label_new(compiler);
        emit(compiler, OP_JUMP_IF_AT_MOST, false, operand_label(deeper), emit_copy(compiler, depth),
             operand_constant(value_int(level)));
        emit_break(compiler, node, region);
        label_bind(compiler, deeper);
    }
    emit_free(compiler, depth);
    level = is_known && depth.constant.integer > level ? depth.constant.integer : level;
    String *message = compile_format(compiler, "Cannot break/continue %ld level%s", level, level == 1 ? "" : "s");
    emit(compiler, OP_FAIL, 0, ABSENT, operand_constant(value_string(message)), ABSENT);
}

void compile_break(Compiler *compiler, const Ast *node)
{
    if (compiles_php5(compiler))
        return compile_php5_break(compiler, node);

    bool breaks = node->kind == AST_BREAK;
    const char *word = breaks ? "break" : "continue";
    int64_t depth = break_depth(compiler, node, word);
    Region *region = innermost_breakable(compiler->body->region);

    if (!region)
        compile_fail(compiler, node->line, "'%s' not in the 'loop' or 'switch' context", word);
    for (int64_t level = 1; level < depth; level++)
        if (!(region = innermost_breakable(region->outer)))
            compile_fail(compiler, node->line, "Cannot '%s' %ld levels", word, depth);
    if (!breaks && region->kind == REGION_SWITCH)
        warn_of_continued_switch(compiler, node, region, depth);
    emit_break(compiler, node, region);
}

static JumpSite site_here(Compiler *compiler, const Ast *node)
{
    return (JumpSite){node, label_new(compiler), compiler->body->region, compiler->body->live};
}

/* What a `goto` must end depends on its label, which may come later. So it jumps to code that resolve_gotos() adds. */
void compile_goto(Compiler *compiler, const Ast *node)
{
    Body *body = compiler->body;
    JumpSite site = site_here(compiler, node);

    *ARENA_PUSH(&compiler->arena, body->gotos, body->goto_count) = site;
    emit_jump(compiler, site.label);
}

void compile_label(Compiler *compiler, const Ast *node)
{
    String *name = compile_text(compiler, node->text);
    JumpSite *site = arena_allocate(&compiler->arena, sizeof *site);

    if (table_find(compiler->body->labels, name))
        compile_fail(compiler, node->line, "Label '%s' already defined", name->bytes);
    *site = site_here(compiler, node);
    table_set(compiler->vm, &compiler->body->labels, name, site);
    label_bind(compiler, site->label);
}

static bool is_within(const Region *region, const Region *outer)
{
    while (region && region != outer)
        region = region->outer;
    return region == outer;
}

/* Returns the innermost region around both, after checking that only `try` blocks are entered. */
static const Region *common_region(Compiler *compiler, const JumpSite *from, const JumpSite *to)
{
    const Region *region = to->region;

    for (; !is_within(from->region, region); region = region->outer) {
        if (region->kind == REGION_FINALLY)
            compile_fail(compiler, from->node->line, "jump into a finally block is disallowed");
        if (region->kind != REGION_TRY)
            compile_fail(compiler, from->node->line, "'goto' into loop or switch statement is disallowed");
    }
    check_leaves_no_finally(compiler, from->region, region, from->node->line);
    return region;
}

void resolve_gotos(Compiler *compiler)
{
    Body *body = compiler->body;

    for (uint32_t i = 0; i < body->goto_count; i++) {
        const JumpSite *from = &body->gotos[i];
        const JumpSite *to = table_find(body->labels, compile_text(compiler, from->node->text));
        if (!to)
            compile_fail(compiler, from->node->line, "'goto' to undefined label '%s'", from->node->text.bytes);
        const Region *common = common_region(compiler, from, to);
        uint32_t common_live = common ? common->live : 0;

        label_bind(compiler, from->label);
        body->line = from->node->line;
        body->live = from->live;
        emit_exit(compiler, common_live, ABSENT);
        for (uint32_t at = to->live; at != common_live; at = body->lives[at].outer)
            if (body->lives[at].kind == LIVE_RESUME)
                emit(compiler, OP_TRY_FINALLY, 0, operand_temporary(body->lives[at].temporary), ABSENT, ABSENT);
        emit_jump(compiler, to->label);
    }
}

static void compile_in_region(Compiler *compiler, RegionKind kind, const Ast *block)
{
    region_enter(compiler, kind);
    compile_statement(compiler, block);
    region_leave(compiler);
}

static void compile_catch(Compiler *compiler, const Ast *node, Operand exception, Label *end)
{
    const Ast *classes = node->child[0], *variable = node->child[1];
    Label *matched = label_new(compiler), *next = label_new(compiler);
    uint32_t live = compiler->body->live;

    compiler->body->line = node->line;
    for (uint32_t i = 0; i < classes->count; i++) {
        if (names_relation(classes->child[i]) == RELATION_STATIC)
            compile_fail(compiler, node->line, "Bad class name in the catch statement");
        Operand class = compile_optional_class(compiler, classes->child[i]);
        bool is_last = i + 1 == classes->count;
        emit(compiler, OP_JUMP_IF_INSTANCE, !is_last, operand_label(is_last ? next : matched),
             emit_copy(compiler, exception), class);
    }
    label_bind(compiler, matched);
    if (variable)
        assign_to(compiler, variable, exception, false);
    else
        emit_free(compiler, exception);
    compile_statement(compiler, node->child[2]);
    emit_jump(compiler, end);
    label_bind(compiler, next);
    compiler->body->live = live;
}

static void compile_try_and_catches(Compiler *compiler, const Ast *node)
{
    const Ast *catches = node->child[1];
    Label *first_catch = label_new(compiler), *end = label_new(compiler);
    uint32_t live = compiler->body->live;

    if (catches->count == 0) {
        compile_statement(compiler, node->child[0]);
        return;
    }
    live_push(compiler, LIVE_CATCH, live_next(compiler), first_catch);
    compile_in_region(compiler, REGION_TRY, node->child[0]);
    compiler->body->live = live;
    emit_jump(compiler, end);

    label_bind(compiler, first_catch);
    Operand exception = live_push_value(compiler);
    for (uint32_t i = 0; i < catches->count; i++)
        compile_catch(compiler, catches->child[i], exception, end);
    emit(compiler, OP_THROW, 0, ABSENT, exception, ABSENT);
    label_bind(compiler, end);
}

void compile_try(Compiler *compiler, const Ast *node)
{
    Body *body = compiler->body;
    const Ast *finally = node->child[2];

    if (!finally) {
        if (node->child[1]->count == 0)
            compile_fail(compiler, node->line, "Cannot use try without catch or finally");
        compile_try_and_catches(compiler, node);
        return;
    }
    Label *finally_start = label_new(compiler);
    Operand resume = emit_opening(compiler, LIVE_RESUME, OP_TRY_FINALLY, 0, ABSENT, ABSENT);
    uint32_t live = body->live;
    live_push(compiler, LIVE_FINALLY, resume, finally_start);
    region_enter(compiler, REGION_TRY);
    compile_try_and_catches(compiler, node);
    region_leave(compiler);

    body->live = live;
    label_bind(compiler, finally_start);
    compile_in_region(compiler, REGION_FINALLY, finally);
    live_drop(compiler, resume);
    emit(compiler, OP_END_FINALLY, 0, resume, ABSENT, ABSENT);
}
