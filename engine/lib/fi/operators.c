/* operators.c: the left operand's tag picks the operation, the view of both operands, and the result's tag. */
#include "lib/fi/function.h"
#include <limits.h>

static Value undefined_quotient(void)
{
    return value_string(LITERAL("undefined"));
}

/* Integers wrap. */
static Value operate_on_integers(AstOperator operation, int64_t left, int64_t right)
{
    switch (operation) {
    case OPERATOR_ADD:
        return value_int((int64_t)((uint64_t)left + (uint64_t)right));
    case OPERATOR_SUBTRACT:
        return value_int((int64_t)((uint64_t)left - (uint64_t)right));
    case OPERATOR_MULTIPLY:
        return value_int((int64_t)((uint64_t)left * (uint64_t)right));
    case OPERATOR_DIVIDE:
        return right ? value_int(right == -1 ? (int64_t)(0 - (uint64_t)left) : left / right) : undefined_quotient();
    case OPERATOR_MODULO:
        return right ? value_int(right == -1 ? 0 : left % right) : undefined_quotient();
    case OPERATOR_BIT_AND:
        return value_int(left & right);
    case OPERATOR_BIT_OR:
        return value_int(left | right);
    default:
        return value_int(left ^ right);
    }
}

static int cut_to_int(double real)
{
    return real > INT_MIN && real < INT_MAX + 1.0 ? (int)real : INT_MIN;
}

static Value operate_on_doubles(Vm *vm, AstOperator operation, double left, double right)
{
    switch (operation) {
    case OPERATOR_ADD:
        return fi_rounded(left + right);
    case OPERATOR_SUBTRACT:
        return fi_rounded(left - right);
    case OPERATOR_MULTIPLY:
        return fi_rounded(left * right);
    case OPERATOR_DIVIDE:
        return right != 0 ? fi_rounded(left / right) : undefined_quotient();
    default: {
        Value whole = operate_on_integers(operation, cut_to_int(left), cut_to_int(right));
        return value_is_int(&whole) ? fi_tagged(vm, FI_DOUBLE, fi_text(vm, &whole)) : whole;
    }
    }
}

static Value operate_on_strings(Vm *vm, AstOperator operation, const String *left, const Value *right)
{
    if (operation != OPERATOR_ADD && operation != OPERATOR_SUBTRACT)
        return value_null();
    String *text = fi_text(vm, right);
    Value result =
        operation == OPERATOR_ADD ? value_string(string_concat(vm, left, text)) : fi_delete_matches(vm, text, left);
    string_release(vm, text);
    return result;
}

static bool is_something(FiTag tag, const Value *value)
{
    if (tag == FI_STRING)
        return value_is_string(value) ? value->string->length > 0 : true;
    return tag == FI_INTEGER ? fi_integer(value) != 0 : fi_double(value) != 0;
}

static bool order_satisfies(AstOperator operation, int order)
{
    switch (operation) {
    case OPERATOR_EQUAL:
        return order == 0;
    case OPERATOR_NOT_EQUAL:
        return order != 0;
    case OPERATOR_LESS:
        return order < 0;
    case OPERATOR_LESS_OR_EQUAL:
        return order <= 0;
    case OPERATOR_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

Value fi_operate(Vm *vm, AstOperator operation, const Value *left, const Value *right)
{
    FiTag tag = fi_tag(left);

    if (operation == OPERATOR_AND)
        return value_int(is_something(tag, left) && is_something(tag, right));
    if (operation == OPERATOR_OR)
        return value_int(is_something(tag, left) || is_something(tag, right));
    if (operation >= OPERATOR_EQUAL && operation <= OPERATOR_GREATER_OR_EQUAL)
        return value_int(order_satisfies(operation, fi_compare(vm, tag, left, right)));
    if (tag == FI_INTEGER)
        return operate_on_integers(operation, fi_integer(left), fi_integer(right));
    if (tag == FI_DOUBLE)
        return operate_on_doubles(vm, operation, fi_double(left), fi_double(right));
    return operate_on_strings(vm, operation, left->string, right);
}

FI_OPERATION(binary, "ivv")
{
    return fi_operate(vm, (AstOperator)args[0].integer, &args[1], &args[2]);
}

/* OPERATOR_PLUS stands for `++` or `--` after what is no variable. */
FI_OPERATION(unary, "iv")
{
    AstOperator operation = (AstOperator)args[0].integer;
    FiTag tag = fi_tag(&args[1]);

    if (operation == OPERATOR_PLUS)
        return value_null();
    if (operation == OPERATOR_NOT)
        return value_int(!is_something(tag, &args[1]));
    if (operation == OPERATOR_NEGATE && tag == FI_DOUBLE)
        return fi_rounded(0 - fi_double(&args[1]));
    int64_t operand = tag == FI_STRING ? (int64_t)args[1].string->length : fi_integer(&args[1]);
    return operation == OPERATOR_NEGATE ? operate_on_integers(OPERATOR_SUBTRACT, 0, operand) : value_int(~operand);
}

/* Returns what `+=` and its kin make of `old`. A double keeps its unrounded value beside its rounded text. */
static Value updated(Vm *vm, AstOperator operation, const Value *old, const Value *operand)
{
    FiTag tag = fi_tag(old);

    if (operation != OPERATOR_ADD && operation != OPERATOR_SUBTRACT) {
        Value bits = operate_on_integers(operation, fi_integer(old), fi_integer(operand));
        return fi_tagged(vm, tag, fi_text(vm, &bits));
    }
    if (tag == FI_DOUBLE)
        return value_float(fi_double(old) + (operation == OPERATOR_ADD ? 1 : -1) * fi_double(operand));
    return fi_operate(vm, operation, old, operand);
}

/* In place, so that building a page with `+=` takes linear time. */
static void append_text(Vm *vm, Value *element, const Value *operand)
{
    String *text = fi_text(vm, operand);
    size_t length = element->string->length;

    fi_element_store(element, value_string(string_resize(vm, element->string, length + text->length)));
    memcpy(element->string->bytes + length, text->bytes, text->length);
    string_release(vm, text);
}

FI_OPERATION(update, "nia|s")
{
    const String *name = args[0].string, *key = fi_optional_text(&args[3]);
    AstOperator operation = (AstOperator)args[1].integer;
    Value operand = fi_scalar(&args[2]);

    if (value_is_null(&args[2]))
        return value_null();
    Value *element = fi_element_for_writing(vm, name, key);
    if (!element) {
        fi_write(vm, name, key, value_retain(&operand));
    } else if (operation == OPERATOR_ADD && value_is_string(element)) {
        append_text(vm, element, &operand);
    } else {
        /* A bad pattern sets $phperrmsg, which may move the element. */
        Value old = value_retain(element);
        fi_write(vm, name, key, updated(vm, operation, &old, &operand));
        value_release(vm, &old);
    }
    return value_null();
}

FI_OPERATION(step, "ni|s")
{
    const String *name = args[0].string, *key = fi_optional_text(&args[2]);
    Value old = fi_read(vm, name, key);

    fi_write(vm, name, key,
             fi_tag(&old) == FI_DOUBLE ? fi_rounded(fi_double(&old) + (double)args[1].integer)
                                       : operate_on_integers(OPERATOR_ADD, fi_integer(&old), args[1].integer));
    value_release(vm, &old);
    return value_null();
}
