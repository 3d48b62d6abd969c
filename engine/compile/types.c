/* types.c: compiles type declarations, and refuses those that are redundant or meaningless. */
#include "compile/declarations.h"
#include "compile/php5.h"
#include "value/type_groups.h"

#define TYPE_KEYWORD_BITS (~(uint32_t)(TYPE_IS_DECLARED | TYPE_SAYS_ITERABLE))

/* A type that is being put together. Its classes are in the arena. */
typedef struct TypeBuilder {
    Compiler *compiler;
    uint32_t line;
    uint32_t mask, class_count;
    TypeClass *classes;
} TypeBuilder;

const char *compile_type_text(Compiler *compiler, const Type *type)
{
    Buffer buffer = buffer_new(compiler->vm);

    type_append(&buffer, type, NULL);
    const char *text = arena_copy(&compiler->arena, buffer_text(&buffer), buffer.length);
    buffer_free(&buffer);
    return text;
}

static const char *text_of(const TypeBuilder *builder, uint32_t mask, const TypeClass *classes, uint32_t count)
{
    return compile_type_text(builder->compiler, &(Type){mask | TYPE_IS_DECLARED, count, classes});
}

/* Returns 0 for the name of a class. */
static uint32_t keyword_mask(const TypeBuilder *builder, const Ast *name)
{
    static const struct {
        const char *word;
        uint32_t mask;
    } keywords[] = {
        {"string", MAY_BE_STRING}, {"int", MAY_BE_INT},
        {"array", MAY_BE_ARRAY},   {"bool", MAY_BE_BOOL},
        {"void", MAY_BE_VOID},     {"null", MAY_BE_NULL},
        {"false", MAY_BE_FALSE},   {"true", MAY_BE_TRUE},
        {"float", MAY_BE_FLOAT},   {"mixed", MAY_BE_ANY},
        {"object", MAY_BE_OBJECT}, {"callable", MAY_BE_CALLABLE},
        {"never", MAY_BE_NEVER},   {"iterable", MAY_BE_ARRAY | TYPE_SAYS_ITERABLE},
    };

    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (!ast_text_is(name, keywords[i].word))
            continue;
        if (compiles_php5(builder->compiler) && keywords[i].mask != MAY_BE_ARRAY && keywords[i].mask != MAY_BE_CALLABLE)
            return 0;
        if (!(name->flags & (AST_FLAG_FULLY_QUALIFIED | AST_FLAG_RELATIVE)))
            return keywords[i].mask;
        if (keywords[i].mask == MAY_BE_ARRAY || keywords[i].mask == MAY_BE_CALLABLE)
            return 0;
        compile_fail(builder->compiler, builder->line, "Type declaration '%s' must be unqualified", keywords[i].word);
    }
    if (names_relation(name) != RELATION_STATIC)
        return 0;
    names_check_relation(builder->compiler, RELATION_STATIC, builder->line);
    return MAY_BE_STATIC;
}

static void warn_if_confusable(const TypeBuilder *builder, const Ast *name, const String *resolved)
{
    static const struct {
        const char *written, *meant;
    } confusables[] = {{"boolean", "bool"}, {"integer", "int"}, {"double", "float"}, {"resource", NULL}};
    Compiler *compiler = builder->compiler;

    if (name->flags & (AST_FLAG_FULLY_QUALIFIED | AST_FLAG_RELATIVE) || compiles_php5(compiler))
        return;
    for (size_t i = 0; i < COUNT_OF(confusables); i++) {
        if (strcmp(name->text.bytes, confusables[i].written) != 0 || names_imports_class(compiler, name->text))
            continue;
        const char *advice = resolved->length > name->text.length ? " or import the class with \"use\"" : "";
        if (confusables[i].meant)
            compile_warn(compiler, E_COMPILE_WARNING, builder->line,
                         "\"%s\" will be interpreted as a class name. Did you mean \"%s\"? "
                         "Write \"\\%s\"%s to suppress this warning",
                         name->text.bytes, confusables[i].meant, resolved->bytes, advice);
        else
            compile_warn(compiler, E_COMPILE_WARNING, builder->line,
                         "\"%s\" is not a supported builtin type and will be interpreted as a class name. "
                         "Write \"\\%s\"%s to suppress this warning",
                         name->text.bytes, resolved->bytes, advice);
    }
}

static TypeClass class_of_name(const TypeBuilder *builder, const Ast *name)
{
    Compiler *compiler = builder->compiler;
    ClassRelation relation = names_relation(name);

    if (relation == RELATION_NAMED) {
        String *resolved = names_resolve_class(compiler, name);
        if (class_name_is_reserved(compiler->options.dialect, resolved->bytes, resolved->length))
            compile_fail(compiler, builder->line, "Cannot use \"%s\" as a type name as it is reserved",
                         resolved->bytes);
        if (ast_text_is(name, "_"))
            compile_warn(compiler, E_DEPRECATED, builder->line, "Using \"_\" as a type name is deprecated since 8.4");
        warn_if_confusable(builder, name, resolved);
        return (TypeClass){.name = name_new(compiler->vm, SYMBOL_CLASS, resolved, false)};
    }
    names_check_relation(compiler, relation, builder->line);
    if (names_scope_is_known(compiler)) {
        if (relation == RELATION_PARENT)
            return (TypeClass){.name = compiler->class->parent_name};
        if (!(compiler->class->flags & CLASS_ANONYMOUS))
            return (TypeClass){.name = compiler->class->name};
    }
    return (TypeClass){.name = {.text = compile_text(compiler, name->text), .kind = SYMBOL_CLASS},
                       .relation = relation};
}

static bool group_has(const TypeClass *group, uint32_t count, const TypeClass *class)
{
    for (uint32_t i = 0; i < count; i++)
        if (string_equals_ignoring_case(group[i].name.text, class->name.text))
            return true;
    return false;
}

static bool group_includes(const TypeClass *larger, uint32_t larger_count, const TypeClass *smaller, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!group_has(larger, larger_count, &smaller[i]))
            return false;
    return true;
}

/* Compares the newest alternative, which starts at `start`, with each earlier one. */
static void check_alternative(const TypeBuilder *builder, uint32_t start)
{
    const TypeClass *added = &builder->classes[start];
    uint32_t added_count = builder->class_count - start, count;

    for (uint32_t at = 0; at < start; at += count) {
        const TypeClass *earlier = &builder->classes[at];
        vm_check_time(builder->compiler->vm);
        count = type_group_size(builder->classes, start, at);

        bool is_narrower = added_count >= count;
        if (!(is_narrower ? group_includes(added, added_count, earlier, count)
                          : group_includes(earlier, count, added, added_count)))
            continue;
        const char *added_text = text_of(builder, 0, added, added_count);
        const char *earlier_text = text_of(builder, 0, earlier, count);
        if (added_count == 1 && count == 1)
            compile_fail(builder->compiler, builder->line, "Duplicate type %s is redundant", added_text);
        if (added_count == count)
            compile_fail(builder->compiler, builder->line, "Type %s is redundant with type %s", added_text,
                         earlier_text);
        compile_fail(builder->compiler, builder->line, "Type %s is redundant as it is more restrictive than type %s",
                     is_narrower ? added_text : earlier_text, is_narrower ? earlier_text : added_text);
    }
}

static void add_class(TypeBuilder *builder, TypeClass class)
{
    *ARENA_PUSH(&builder->compiler->arena, builder->classes, builder->class_count) = class;
}

static TypeClass traversable(const TypeBuilder *builder)
{
    Compiler *compiler = builder->compiler;
    return (TypeClass){.name = name_new(compiler->vm, SYMBOL_CLASS, compile_format(compiler, "Traversable"), false)};
}

static void add_intersection(TypeBuilder *builder, const Ast *node)
{
    uint32_t start = builder->class_count;

    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t mask = keyword_mask(builder, node->child[i]);
        if (mask)
            compile_fail(builder->compiler, builder->line, "Type %s cannot be part of an intersection type",
                         mask & TYPE_SAYS_ITERABLE ? "Traversable|array" : text_of(builder, mask, NULL, 0));

        TypeClass class = class_of_name(builder, node->child[i]);
        if (class.relation != RELATION_NAMED)
            compile_fail(builder->compiler, builder->line, "Type %s cannot be part of an intersection type",
                         class.name.text->bytes);
        vm_check_time(builder->compiler->vm);
        if (i > 0 && group_has(&builder->classes[start], i, &class))
            compile_fail(builder->compiler, builder->line, "Duplicate type %s is redundant", class.name.text->bytes);
        class.intersection = start + 1;
        add_class(builder, class);
    }
}

static void add_keyword(TypeBuilder *builder, uint32_t mask)
{
    uint32_t overlap = builder->mask & mask & TYPE_KEYWORD_BITS;

    if (overlap)
        compile_fail(builder->compiler, builder->line, "Duplicate type %s is redundant",
                     text_of(builder, overlap, NULL, 0));
    if (((builder->mask & MAY_BE_TRUE) && mask == MAY_BE_FALSE) ||
        ((builder->mask & MAY_BE_FALSE) && mask == MAY_BE_TRUE))
        compile_fail(builder->compiler, builder->line, "Type contains both true and false, bool must be used instead");
    builder->mask |= mask;
    if (mask & TYPE_SAYS_ITERABLE)
        add_class(builder, traversable(builder));
}

static void add_alternative(TypeBuilder *builder, const Ast *node, bool is_in_union)
{
    uint32_t start = builder->class_count;

    if (node->kind == AST_INTERSECTION_TYPE) {
        add_intersection(builder, node);
    } else {
        uint32_t mask = keyword_mask(builder, node);
        if (mask == MAY_BE_ANY && is_in_union)
            compile_fail(builder->compiler, builder->line, "Type mixed can only be used as a standalone type");
        if (mask)
            add_keyword(builder, mask);
        else
            add_class(builder, class_of_name(builder, node));
    }
    if (builder->class_count > start)
        check_alternative(builder, start);
}

static void add_union(TypeBuilder *builder, const Ast *node)
{
    for (uint32_t i = 0; i < node->count; i++)
        add_alternative(builder, node->child[i], true);

    uint32_t written_classes = builder->class_count - (builder->mask & TYPE_SAYS_ITERABLE ? 1 : 0);
    builder->mask &= TYPE_KEYWORD_BITS;
    if ((builder->mask & MAY_BE_OBJECT) && (written_classes || (builder->mask & MAY_BE_STATIC)))
        compile_fail(builder->compiler, builder->line,
                     "Type %s contains both object and a class type, which is redundant",
                     text_of(builder, builder->mask, builder->classes, builder->class_count));
}

static void add_nullable(TypeBuilder *builder, const Ast *node)
{
    add_alternative(builder, node->child[0], false);
    if (builder->mask == MAY_BE_ANY)
        compile_fail(builder->compiler, builder->line,
                     "Type mixed cannot be marked as nullable since mixed already includes null");
    if (builder->mask & MAY_BE_NULL)
        compile_fail(builder->compiler, builder->line, "null cannot be marked as nullable");
    builder->mask |= MAY_BE_NULL;
}

Type compile_type(Compiler *compiler, const Ast *node)
{
    if (!node)
        return (Type){.mask = MAY_BE_ANY};

    TypeBuilder builder = {.compiler = compiler, .line = node->line};
    if (node->kind == AST_UNION_TYPE)
        add_union(&builder, node);
    else if (node->kind == AST_NULLABLE_TYPE)
        add_nullable(&builder, node);
    else
        add_alternative(&builder, node, false);

    if ((builder.mask & MAY_BE_VOID) && (builder.mask != MAY_BE_VOID || builder.class_count))
        compile_fail(compiler, node->line, "Void can only be used as a standalone type");
    if ((builder.mask & MAY_BE_NEVER) && (builder.mask != MAY_BE_NEVER || builder.class_count))
        compile_fail(compiler, node->line, "never can only be used as a standalone type");
    return (Type){builder.mask | TYPE_IS_DECLARED, builder.class_count,
                  compile_keep(compiler, builder.classes, builder.class_count * sizeof(TypeClass))};
}

bool type_accepts_default(const Type *type, Value *value)
{
    if (mask_accepts(type->mask, value))
        return true;
    if (!value_is_int(value) || !(type->mask & MAY_BE_FLOAT))
        return false;
    *value = value_float((double)value->integer);
    return true;
}
