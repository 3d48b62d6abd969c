/* values.c: moving values, arithmetic, casts and text. */
#include "value/convert.h"
#include "value/operators.h"
#include "vm/call.h"
#include "vm/frame.h"
#include "vm/join.h"
#include "vm/step.h"

OPERATION(LOAD)
{
    return step_gives(step, step_take(&step->b));
}

OPERATION(LOAD_QUIET)
{
    return step_gives(step, step_take(&step->b));
}

OPERATION(MOVE)
{
    return step_gives(step, step_take(&step->b));
}

OPERATION(COPY)
{
    return step_gives(step, value_retain(STEP_REGISTER(b)));
}

OPERATION(FREE)
{
    value_replace(vm, &step->b, value_undefined());
    return true;
}

static bool throw_no_this(Vm *vm)
{
    return throw_error(vm, "Using $this when not in object context");
}

OPERATION(REQUIRE_THIS)
{
    return frame_this(step->frame) || throw_no_this(vm);
}

OPERATION(THIS)
{
    Object *this = frame_this(step->frame);

    if (this)
        return step_gives(step, value_object(object_retain(this)));
    Intent intent = (Intent)(step_mode(step) & MODE_VALUE_MASK);
    if (intent != INTENT_QUIET && !(step_mode(step) & MODE_THIS_IS_VARIABLE))
        return throw_no_this(vm);
    step_gives(step, value_null());
    return intent == INTENT_QUIET || intent == INTENT_WRITE || raise_warning(vm, "Undefined variable $this");
}

#define ARITHMETIC_OPERATION(name) \
    OPERATION(name) \
    { \
        return arithmetic_apply(vm, (Arithmetic)(OP_##name - OP_ADD), &step->b, &step->c, &step->result); \
    }

ARITHMETIC_OPERATION(ADD)
ARITHMETIC_OPERATION(SUBTRACT)
ARITHMETIC_OPERATION(MULTIPLY)
ARITHMETIC_OPERATION(DIVIDE)
ARITHMETIC_OPERATION(MODULO)
ARITHMETIC_OPERATION(POWER)
ARITHMETIC_OPERATION(CONCAT)
ARITHMETIC_OPERATION(SHIFT_LEFT)
ARITHMETIC_OPERATION(SHIFT_RIGHT)
ARITHMETIC_OPERATION(BIT_AND)
ARITHMETIC_OPERATION(BIT_OR)
ARITHMETIC_OPERATION(BIT_XOR)

OPERATION(BIT_NOT)
{
    return arithmetic_bitwise_not(vm, &step->b, &step->result);
}

OPERATION(COMPARE)
{
    return step_gives(step, value_int(value_compare(vm, &step->b, &step->c)));
}

OPERATION(CAST)
{
    switch (step_mode(step)) {
    case TYPE_INT:
        return step_gives(step, value_int(value_to_int(vm, &step->b)));
    case TYPE_FLOAT:
        return step_gives(step, value_float(value_to_float(vm, &step->b)));
    case TYPE_STRING:
        return step_stringify(vm, &step->b) && step_gives(step, step_take(&step->b));
    case TYPE_ARRAY: {
        Array *array = value_to_array(vm, &step->b);
        return array && step_gives(step, value_array(array));
    }
    default: {
        Object *object = value_to_object(vm, &step->b);
        return object && step_gives(step, value_object(object));
    }
    }
}

OPERATION(PIECE)
{
    return step_stringify(vm, &step->b) && step_gives(step, step_take(&step->b));
}

OPERATION(JOIN)
{
    const String *texts = STEP_DATA(c)->string;
    Value *pieces = STEP_REGISTER(b);
    uint32_t count = join_piece_count(texts);

    for (uint32_t i = 0; i < count; i++) {
        if (join_wants_integer(step_mode(step), i))
            value_replace(vm, &pieces[i], value_int(value_to_int(vm, &pieces[i])));
        if (!vm->exception && step_stringify(vm, &pieces[i]))
            continue;
        for (uint32_t j = 0; j < count; j++)
            value_release(vm, &pieces[j]);
        return false;
    }
    return step_gives(step, value_string(join_pieces(vm, texts, pieces)));
}

OPERATION(CONTAINS)
{
    bool is_strict = !step_mode(step), is_found = false;

    ARRAY_FOREACH (STEP_DATA(c)->array, entry) {
        Value key = array_key_value(entry.key);
        is_found = (is_strict ? value_is_identical : value_loosely_equals)(vm, &step->b, &key);
        if (is_found || vm->exception)
            break;
    }
    return step_gives(step, value_bool(is_found));
}

OPERATION(ECHO)
{
    if (step_stringify(vm, &step->b) && step->b.string->length > 0)
        output_write(vm, step->b.string->bytes, step->b.string->length);
    return true;
}
