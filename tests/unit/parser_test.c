/* parser_test.c: what the PHP parser and the printer promise the compiler. */
#include "base/stack.h"
#include "syntax/ast_print.h"
#include "syntax/php/parser.h"
#include "unit.h"
#include "value/state.h"

static const ParseOptions in_code = {.starts_in_code = true};

static ParseResult parse(Arena *arena, const char *source)
{
    return php_parse(arena, source, strlen(source), in_code);
}

static ParseResult parse_repeated(Arena *arena, const char *first, const char *piece, size_t count, const char *last)
{
    Buffer source = {.heap = arena->heap};

    buffer_append_text(&source, first);
    while (count--)
        buffer_append_text(&source, piece);
    buffer_append_text(&source, last);
    ParseResult result = php_parse(arena, source.bytes, source.length, in_code);
    buffer_free(&source);
    return result;
}

START_TEST(names_lose_their_prefix_and_keep_its_kind)
{
    Vm *vm = test_vm_new();
    Arena arena = {.heap = &vm->heap};
    const Ast *names = parse(&arena, "try {} catch (A | A\\B | \\A\\B | namespace\\B) {}")
                           .tree->child[0]
                           ->child[1]
                           ->child[0]
                           ->child[0];

    ck_assert_uint_eq(names->child[0]->flags, 0);
    ck_assert_uint_eq(names->child[1]->flags, AST_FLAG_QUALIFIED);
    ck_assert_uint_eq(names->child[2]->flags, AST_FLAG_FULLY_QUALIFIED);
    ck_assert_str_eq(names->child[2]->text.bytes, "A\\B");
    ck_assert_uint_eq(names->child[3]->flags, AST_FLAG_RELATIVE);
    ck_assert_str_eq(names->child[3]->text.bytes, "B");
    arena_free(&arena);
    test_vm_free(vm);
}
END_TEST

START_TEST(a_yield_makes_only_its_own_function_a_generator)
{
    Vm *vm = test_vm_new();
    Arena arena = {.heap = &vm->heap};
    const Ast *outer = parse(&arena, "\r\n/** Doc */ function f() {\rfn() => yield;\n}").tree->child[0];

    ck_assert(!(outer->flags & AST_FLAG_GENERATOR));
    ck_assert(outer->child[AST_FUNCTION_BODY]->child[0]->flags & AST_FLAG_GENERATOR);
    ck_assert_str_eq(outer->doc_comment->bytes, "/** Doc */");
    ck_assert_uint_eq(outer->line, 2);
    ck_assert_uint_eq(outer->end_line, 4);
    arena_free(&arena);
    test_vm_free(vm);
}
END_TEST

START_TEST(long_chains_parse_and_deep_nesting_is_refused)
{
    Vm *vm = test_vm_new();
    Arena arena = {.heap = &vm->heap};

    ck_assert_ptr_nonnull(parse_repeated(&arena, "$a", " . $a", 20000, ";").tree);
    ck_assert_uint_eq(parse_repeated(&arena, "if (0);", "elseif (0);", 20000, "").tree->child[0]->count, 20001);
    ck_assert_str_eq(parse_repeated(&arena, "", "(", PARSER_MAX_DEPTH, "1").error.message, "Code is nested too deeply");
    arena_free(&arena);
    test_vm_free(vm);
}
END_TEST

START_TEST(every_prefix_of_a_source_gives_a_tree_or_an_error)
{
    static const char source[] =
        "#!x\n<?= \"a $b[0] {$c->d} ${e}\\u{41}\" . <<<X\n  $f?->g\r\n  X . 'h\\'' . `i`; /** j */"
        "# k\n(int) 0x1_f; __halt_compiler(); data";
    Vm *vm = test_vm_new();
    Arena arena = {.heap = &vm->heap};
    ParseResult result = {0};

    for (size_t length = 0; length < sizeof source; length++) {
        result = php_parse(&arena, source, length, (ParseOptions){.skips_shebang = true});
        ck_assert(!result.tree != !result.error.message);
    }
    ck_assert_str_eq(source + result.halt_offset, " data");
    arena_free(&arena);
    test_vm_free(vm);
}
END_TEST

START_TEST(the_printer_adds_needed_parentheses_and_minds_the_stack)
{
    Vm *vm = test_vm_new();
    Arena arena = {.heap = &vm->heap};
    Buffer text = buffer_new(vm);
    const Ast *expression = parse(&arena, "((1+2))*(3*4)-(5**(6**7));").tree->child[0];

    ck_assert(ast_print(&text, expression, stack_thread_limit()));
    ck_assert_str_eq(buffer_text(&text), "(1 + 2) * (3 * 4) - 5 ** 6 ** 7");
    ck_assert(!ast_print(&text, expression, UINTPTR_MAX));
    buffer_free(&text);
    arena_free(&arena);
    test_vm_free(vm);
}
END_TEST
