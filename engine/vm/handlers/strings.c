/* strings.c: building and printing text. */
#include "value/operators.h"
#include "vm/handlers/handler.h"
#include "vm/join.h"

BODY(piece)
{
    Value *value = OPERAND(b);

    if (LIKELY(value_is_int(value) || HAS_TYPE(b, value, TYPE_STRING)))
        RESULT(TAKE(b, value));
    if (!mask_accepts(MAY_BE_NULL | MAY_BE_FALSE, value))
        GENERAL();
    RESULT(value_string(string_empty()));
}
VARIANTS(PIECE, piece, T, LT, X)

BODY(cast_to_string)
{
    Value *value = OPERAND(b);

    if (HAS_TYPE(b, value, TYPE_STRING))
        RESULT(TAKE(b, value));
    if (!value_is_int(value))
        GENERAL();
    frame->pc = pc;
    RESULT(value_string(string_from_int(vm, value->integer)));
}
MODE_VARIANTS(CAST, to_string, cast_to_string, TYPE_STRING, 0xff, LT, LT, X)

/* PIECE has seen to all but the last. */
BODY(join)
{
    const String *texts = OPERAND(c)->string;
    Value *pieces = REGISTER_OF(b);

    if (!mask_accepts(MAY_BE_STRING | MAY_BE_INT, &pieces[join_piece_count(texts) - 1]))
        GENERAL();
    frame->pc = pc;
    RESULT(value_string(join_pieces(vm, texts, pieces)));
}
MODE_VARIANTS(JOIN, converted, join, 0, 0xff, LT, X, K)

BODY(join_unconverted)
{
    const String *texts = OPERAND(c)->string;
    Value *pieces = REGISTER_OF(b);

    frame->pc = pc;
    for (uint32_t i = 0; i < join_piece_count(texts); i++)
        if (!value_is_int(&pieces[i]) &&
            (!value_is_string(&pieces[i]) || join_wants_integer(frame_note(frame).mode, i)))
            GENERAL();
    RESULT(value_string(join_pieces(vm, texts, pieces)));
}
MODE_VARIANTS(JOIN, unconverted, join_unconverted, MODE_UNCONVERTED, MODE_UNCONVERTED, LT, X, K)

/* An int or null ahead of a string. */
BODY(concat_to_scalar)
{
    Value *left = OPERAND(b), *right = OPERAND(c);

    NEEDS_ROOM();
    if (!mask_accepts(MAY_BE_NULL | MAY_BE_INT, left) || !HAS_TYPE(c, right, TYPE_STRING))
        GENERAL();
    frame->pc = pc;
    String *joined =
        string_with(vm, value_is_int(left) ? string_from_int(vm, left->integer) : string_empty(), right->string);
    RELEASE_STRING(c, right);
    RESULT(value_string(joined));
}

BODY(concat)
{
    Value *left = OPERAND(b), *right = OPERAND(c);

    if (!HAS_TYPE(b, left, TYPE_STRING))
        return concat_to_scalar(vm, frame, pc, shape);
    frame->pc = pc;
    if (!HAS_TYPE(c, right, TYPE_STRING)) {
        if (value_is_null(right))
            RESULT(TAKE(b, left));
        if (!value_is_int(right))
            GENERAL();
        RESULT(value_string(string_with_int(vm, TAKE(b, left).string, right->integer)));
    }

    String *joined = shape.b == KIND_T ? string_with(vm, left->string, right->string)
                                       : string_concat(vm, left->string, right->string);
    RELEASE_STRING(c, right);
    RESULT(value_string(joined));
}
VARIANTS(CONCAT, concat, LT, LTK, LTK)

BODY(echo)
{
    Value *value = OPERAND(b);

    frame->pc = pc;
    if (!HAS_TYPE(b, value, TYPE_STRING) && (shape.b == KIND_K || !value_is_int(value)))
        GENERAL();
    String *text = value_is_int(value) ? string_from_int(vm, value->integer) : TAKE(b, value).string;
    if (text->length > 0)
        output_write(vm, text->bytes, text->length);
    if (shape.b != KIND_K)
        string_release(vm, text);
    DISPATCH_OR_UNWIND(pc + 1);
}
VARIANTS(ECHO, echo, X, LTK, X)
