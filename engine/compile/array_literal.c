/* array_literal.c: `[...]`, as a constant, perhaps but for `__DIR__`, as a known shape that is filled in at once, or
 * element by element. */
#include "compile/body.h"

#define MAX_BUILT_ELEMENTS 64 /* each takes a register */

#define MAX_LOCATED_PIECES 8 /* of `__DIR__ . 'a' . 'b'` */

/* An element's value that would be constant but for `__DIR__`. */
typedef struct Located {
    LocatedMark mark;
    Value value;
    const String *inner_marks; /* an array's */
} Located;

/* The value of a literal while everything in it has been constant, or located. */
typedef struct Folding {
    Array *array; /* NULL once something was not */
    uint32_t instruction_count, live;
    Located element; /* the one that was compiled last */
    Buffer marks;
    uint32_t marked_count;
    /* Faults that are compile errors if the literal turns out constant, and else are thrown when it runs. */
    bool has_array_as_key;
    const char *unpacked_type; /* of the first source that is no array */
} Folding;

static void give_up(Compiler *compiler, Folding *folding)
{
    if (folding->array)
        array_release(compiler->vm, folding->array);
    folding->array = NULL;
}

static bool add_constant(Vm *vm, Array **array, const ArrayKey *key, Value value)
{
    Value *slot = key ? array_find_or_add(vm, array, *key) : array_append_slot(vm, array);

    if (slot)
        *slot = value;
    return slot != NULL;
}

static void mark_plain_elements(Folding *folding, uint32_t count)
{
    for (; folding->marked_count < count; folding->marked_count++)
        buffer_append_byte(&folding->marks, LOCATED_NOT);
}

static void mark_last_element(Folding *folding, Located element)
{
    mark_plain_elements(folding, folding->array->count - 1);
    buffer_append_byte(&folding->marks, (char)element.mark);
    if (element.inner_marks)
        buffer_append_string(&folding->marks, element.inner_marks);
    folding->marked_count++;
}

static void fold_one(Compiler *compiler, Folding *folding, Operand key, Operand value)
{
    ArrayKey folded;
    Located element = folding->element;
    bool has_key = key.kind != OPERAND_ABSENT, is_located = element.mark || folding->marked_count;

    folding->element = (Located){0};
    value = element.mark ? operand_constant(element.value) : value;
    if (!folding->array || value.kind != OPERAND_CONSTANT) {
        give_up(compiler, folding);
    } else if (has_key && !fold_key(key, &folded)) {
        if (key.kind == OPERAND_CONSTANT && value_is_array(&key.constant))
            folding->has_array_as_key |= !folding->unpacked_type;
        else
            give_up(compiler, folding);
    } else if ((is_located && has_key && array_find(folding->array, folded)) ||
               !add_constant(compiler->vm, &folding->array, has_key ? &folded : NULL, value.constant)) {
        give_up(compiler, folding);
    } else if (element.mark) {
        mark_last_element(folding, element);
    }
}

static void fold_unpacked(Compiler *compiler, Folding *folding, Operand source)
{
    if (!folding->array || folding->marked_count || source.kind != OPERAND_CONSTANT) {
        give_up(compiler, folding);
        return;
    }
    if (!value_is_array(&source.constant)) {
        if (!folding->unpacked_type)
            folding->unpacked_type = value_describe(&source.constant);
        return;
    }
    ARRAY_FOREACH (source.constant.array, entry) {
        Operand key = entry.key.string ? operand_constant(value_string(entry.key.string)) : ABSENT;
        fold_one(compiler, folding, key, operand_constant(value_load(entry.value)));
    }
}

/* An expression with an effect, such as `print`, can still have a constant for its value. */
static Operand compile_part(Compiler *compiler, const Ast *node, Folding *folding)
{
    uint32_t before = compiler->body->instruction_count;
    Operand part = compile_expression(compiler, node);

    if (compiler->body->instruction_count != before)
        give_up(compiler, folding);
    return part;
}

/* Appends the rest of `__DIR__ . 'a' . 'b'`, if the node is of that form. */
static bool append_after_folder(Buffer *text, const Ast *node, int pieces_left)
{
    if (node->kind == AST_MAGIC_CONSTANT)
        return node->magic == MAGIC_DIR;
    if (node->kind != AST_BINARY || node->operation != OPERATOR_CONCAT || node->child[1]->kind != AST_STRING ||
        !pieces_left || !append_after_folder(text, node->child[0], pieces_left - 1))
        return false;
    buffer_append(text, node->child[1]->text.bytes, node->child[1]->text.length);
    return true;
}

/* For a node that has just been compiled to the instructions from `first` on, of which there are some. */
static Located find_located(Compiler *compiler, const Ast *node, uint32_t first)
{
    const Emitted *emitted = &compiler->body->instructions[first];
    Buffer text = buffer_new(compiler->vm);

    if (node->kind == AST_ARRAY && emitted->opcode == OP_LOCATED_ARRAY &&
        compiler->body->instruction_count == first + 1)
        return (Located){LOCATED_ARRAY, emitted->b.constant, emitted->c.constant.string};
    if (!compiler->options.optimizes || !append_after_folder(&text, node, MAX_LOCATED_PIECES))
        return (Located){0};
    return (Located){LOCATED_TEXT, fold_freeze(compiler, value_string(buffer_finish(&text))), NULL};
}

static Operand compile_element_value(Compiler *compiler, const Ast *element, Folding *folding)
{
    if (element->flags & AST_FLAG_BY_REFERENCE) {
        check_writable(compiler, element->child[0]);
        return compile_reference(compiler, element->child[0]);
    }
    uint32_t before = compiler->body->instruction_count;
    Operand value = compile_expression(compiler, element->child[0]);
    if (!folding->array || compiler->body->instruction_count == before)
        return value;
    folding->element = find_located(compiler, element->child[0], before);
    if (!folding->element.mark)
        give_up(compiler, folding);
    return value;
}

static Operand compile_one_by_one(Compiler *compiler, const Ast *node, Folding *folding)
{
    bool has_keys = node->child[0]->kind == AST_ELEMENT && node->child[0]->child[1];
    Operand array = emit_result(compiler, OP_NEW_ARRAY, has_keys, operand_number(node->count), ABSENT);

    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *element = node->child[i];
        if (element->kind == AST_UNPACK) {
            Operand source = compile_part(compiler, element->child[0], folding);
            fold_unpacked(compiler, folding, source);
            emit(compiler, OP_ADD_ELEMENTS, compiler->body->is_constant_expression, array, source, ABSENT);
            continue;
        }
        Operand key = element->child[1] ? compile_part(compiler, element->child[1], folding) : ABSENT;
        Operand value = compile_element_value(compiler, element, folding);
        fold_one(compiler, folding, key, value);
        emit(compiler, OP_ADD_ELEMENT, 0, array, key, value);
    }
    return array;
}

/* Returns the owned array with the literal's keys, if those are distinct string literals; else NULL. */
static Array *find_shape(Compiler *compiler, const Ast *node)
{
    Array *shape = array_new_hash(compiler->vm, node->count);

    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *key = node->child[i]->child[1];
        if (key && key->kind == AST_STRING)
            array_find_or_add(compiler->vm, &shape, array_key_string(compile_text(compiler, key->text)));
    }
    if (shape->count == node->count)
        return shape;
    array_release(compiler->vm, shape);
    return NULL;
}

static Operand compile_at_once(Compiler *compiler, const Ast *node, Array *shape, Folding *folding)
{
    Operand first = live_next(compiler);

    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *element = node->child[i];
        Operand value = compile_element_value(compiler, element, folding);
        fold_one(compiler, folding, shape ? compile_expression(compiler, element->child[1]) : ABSENT, value);
        emit_settle(compiler, value);
    }
    compiler->body->live = folding->live;
    if (shape && folding->array)
        array_release(compiler->vm, shape);
    else if (shape)
        return emit_result(compiler, OP_BUILD_ARRAY, 0, first,
                           operand_constant(fold_freeze(compiler, value_array(shape))));
    return emit_result(compiler, OP_BUILD_LIST, 0, first, operand_number(node->count));
}

static Operand compile_elements(Compiler *compiler, const Ast *node, Folding *folding)
{
    uint32_t unpacked = 0, keyed = 0;

    for (uint32_t i = 0; i < node->count; i++) {
        if (!node->child[i])
            compile_fail(compiler, i > 0 ? node->child[i - 1]->line : node->line,
                         "Cannot use empty array elements in arrays");
        unpacked += node->child[i]->kind == AST_UNPACK;
        keyed += node->child[i]->kind == AST_ELEMENT && node->child[i]->child[1];
    }
    if (!compiler->options.optimizes || node->count > MAX_BUILT_ELEMENTS || unpacked > 0)
        return compile_one_by_one(compiler, node, folding);
    Array *shape = keyed ? find_shape(compiler, node) : NULL;
    return keyed && !shape ? compile_one_by_one(compiler, node, folding)
                           : compile_at_once(compiler, node, shape, folding);
}

Operand compile_array(Compiler *compiler, const Ast *node)
{
    Body *body = compiler->body;

    if (node->flags & AST_FLAG_LIST_SYNTAX)
        compile_fail(compiler, node->line, "Cannot use list() as standalone expression");
    if (node->count == 0)
        return operand_constant(value_array(array_empty()));

    Folding folding = {.array = array_new(compiler->vm, 0),
                       .instruction_count = body->instruction_count,
                       .live = body->live,
                       .marks = buffer_new(compiler->vm)};
    Operand array = compile_elements(compiler, node, &folding);
    if (folding.marked_count && (folding.has_array_as_key || folding.unpacked_type))
        give_up(compiler, &folding);
    if (!folding.array) {
        buffer_free(&folding.marks);
        return array;
    }
    if (folding.has_array_as_key)
        compile_fail(compiler, body->line, "Illegal offset type");
    if (folding.unpacked_type)
        compile_fail(compiler, body->line, "Only arrays and Traversables can be unpacked, %s given",
                     folding.unpacked_type);
    body->instruction_count = folding.instruction_count;
    body->live = folding.live;
    array = operand_constant(fold_freeze(compiler, value_array(folding.array)));
    if (!folding.marked_count)
        return array;
    mark_plain_elements(&folding, array.constant.array->count);
    Value marks = fold_freeze(compiler, value_string(buffer_finish(&folding.marks)));
    return emit_result(compiler, OP_LOCATED_ARRAY, 0, array, operand_constant(marks));
}
