/* compile.c: one compilation from start to end, its errors and its memory. */
#include "compile/body.h"
#include "compile/closure_path.h"
#include "compile/declarations.h"
#include "syntax/fi/parser.h"
#include "syntax/php/parser.h"
#include "syntax/tools/parser.h"

static void raise_diagnostics(Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->unit->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &compiler->diagnostics[i];
        raise_message(compiler->vm, diagnostic->level, (Location){compiler->path, diagnostic->line},
                      closure_path_insert(compiler->vm, diagnostic->message, compiler->path));
    }
}

static String *intern_formatted(Compiler *compiler, const char *format, va_list arguments)
{
    Buffer text = buffer_new(compiler->vm);

    buffer_append_vformat(&text, format, arguments);
    String *string = string_intern(compiler->vm, buffer_text(&text), text.length);
    buffer_free(&text);
    return string;
}

void compile_fail(Compiler *compiler, uint32_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    String *message = intern_formatted(compiler, format, arguments);
    va_end(arguments);
    raise_diagnostics(compiler);
    arena_free(&compiler->arena);
    fatal_error_at(compiler->vm, E_COMPILE_ERROR, (Location){compiler->path, line}, "%s", message->bytes);
}

void compile_warn(Compiler *compiler, ErrorLevel level, uint32_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    String *message = intern_formatted(compiler, format, arguments);
    va_end(arguments);
    *ARENA_PUSH(&compiler->arena, compiler->diagnostics, compiler->unit->diagnostic_count) =
        (Diagnostic){level, line, message};
}

void compile_check_stack(Compiler *compiler, const Ast *node)
{
    if (stack_is_exhausted(compiler->vm->stack.machine_limit))
        compile_fail(compiler, node->line,
                     "Maximum call stack size reached during compilation. Try splitting expression");
    vm_check_time(compiler->vm);
}

void *compile_allocate(Compiler *compiler, size_t size)
{
    return size ? heap_allocate_zeroed(&compiler->vm->heap, size) : NULL;
}

void *compile_keep(Compiler *compiler, const void *items, size_t size)
{
    return size ? memcpy(vm_allocate(compiler->vm, size), items, size) : NULL;
}

String *compile_text(Compiler *compiler, AstText text)
{
    return string_intern(compiler->vm, text.bytes, text.length);
}

String *compile_format(Compiler *compiler, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    String *string = intern_formatted(compiler, format, arguments);
    va_end(arguments);
    return string;
}

String *compile_lowercase(Compiler *compiler, const String *string)
{
    return fold_freeze(compiler, value_string(string_to_lower(compiler->vm, string))).string;
}

String *compile_doc_comment(Compiler *compiler, const Ast *node)
{
    return node->doc_comment ? compile_text(compiler, *node->doc_comment) : NULL;
}

static void finish_unit(Compiler *compiler)
{
    Unit *unit = compiler->unit;

    unit->functions = compile_keep(compiler, compiler->functions, unit->function_count * sizeof(UnitFunction));
    unit->classes = compile_keep(compiler, compiler->classes, unit->class_count * sizeof(Class *));
    unit->constant_attributes =
        compile_keep(compiler, compiler->constant_attributes, unit->constant_attribute_count * sizeof(Attributes));
    unit->diagnostics = compile_keep(compiler, compiler->diagnostics, unit->diagnostic_count * sizeof(Diagnostic));
    if (!compiler->options.declares_builtins)
        unit->state_symbol = symbol_new_anonymous(compiler->vm);
}

/* Each dialect's front end. The engine's own declarations are PHP whatever the request's dialect is. */
ParseResult compile_parse(Compiler *compiler, const char *source, size_t length)
{
    const CompileOptions *options = &compiler->options;
    Arena *arena = &compiler->arena;
    ParseOptions parse_options = {.short_open_tag = options->short_open_tag,
                                  .is_php5 = options->dialect == DIALECT_PHP5,
                                  .asp_tags = options->asp_tags,
                                  .starts_in_code = options->starts_in_code,
                                  .skips_shebang = options->skips_shebang};

    switch (options->declares_builtins ? DIALECT_PHP8 : options->dialect) {
    case DIALECT_FI:
        return fi_parse(arena, source, length,
                        (FiParseOptions){.starts_in_code = options->starts_in_code,
                                         .skips_shebang = options->skips_shebang,
                                         .skips_hash_lines = options->is_for_command,
                                         .only_checks = options->only_checks});
    case DIALECT_TOOLS:
        return tools_parse(arena, source, length, parse_options);
    default:
        return options->encodings.internal
                   ? source_parse_recoded(compiler->vm, arena, source, length, parse_options, options->encodings)
                   : php_parse(arena, source, length, parse_options);
    }
}

Unit *compile_source(Vm *vm, const char *source, size_t length, String *path, const CompileOptions *options)
{
    Compiler compiler = {
        .vm = vm,
        .arena = {.heap = &vm->heap},
        .options = *options,
        .path = path,
        .namespace_name = string_empty(),
        .top_level_functions = array_empty(),
        .hoisted_classes = array_empty(),
    };
    ParseResult parsed = compile_parse(&compiler, source, length);

    compiler.tree = parsed.tree;
    compiler.unit = compile_allocate(&compiler, sizeof(Unit));
    compiler.unit->halt_offset = parsed.halt_offset;
    for (size_t i = 0; i < parsed.warning_count; i++) {
        const ParseWarning *warning = &parsed.warnings[i];
        compile_warn(&compiler, (ErrorLevel)warning->level, warning->line, "%s", warning->message);
    }
    if (parsed.tree) {
        compiler.unit->main = compile_script(&compiler);
        finish_unit(&compiler);
    } else {
        raise_diagnostics(&compiler);
        throw_at(vm, parsed.error.is_compile_error ? CLASS(CompileError) : CLASS(ParseError),
                 (Location){path, parsed.error.line}, parsed.error.message);
        vm_free(vm, compiler.unit, sizeof(Unit));
        compiler.unit = NULL;
    }
    names_end(&compiler);
    array_release(vm, compiler.top_level_functions);
    array_release(vm, compiler.hoisted_classes);
    arena_free(&compiler.arena);
    return compiler.unit;
}
