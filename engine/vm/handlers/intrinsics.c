/* intrinsics.c: the usual cases of the built-ins that are instructions, other than those for text. */
#include "vm/handlers/intrinsics.h"
#include "base/number.h"
#include "value/array_edit.h"
#include "value/array_search.h"
#include "value/property_access.h"
#include "vm/call.h"
#include "vm/handlers/numbers.h"

BODY(run_count)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_ARRAY))
        GENERAL();
    RESULT_RELEASING(b, value, value_int(value->array->count));
}
INTRINSIC_VARIANTS(count, run_count, LTK, N)
INTRINSIC_VARIANTS(sizeof, run_count, LT, N)

BODY(run_get_class)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_OBJECT))
        GENERAL();
    RESULT_RELEASING(b, value, value_string(value->object->class->name.text));
}
INTRINSIC_VARIANTS(get_class, run_get_class, LT, N)

BODY(run_get_called_class)
{
    const Class *class = find_class(vm, frame, pc, KIND_I, RELATION_STATIC);

    if (!class)
        GENERAL();
    RESULT(value_string(class->name.text));
}
INTRINSIC_VARIANTS(get_called_class, run_get_called_class, N, N)

BODY(run_func_get_args)
{
    if (frame->function->flags & FUNCTION_SCRIPT)
        GENERAL();
    if (shape.mode == INTRINSIC_func_num_args)
        RESULT(value_int(frame->argument_count));
    frame->pc = pc;
    RESULT(value_array(frame_arguments(vm, frame, false)));
}
INTRINSIC_VARIANTS(func_get_args, run_func_get_args, N, N)
INTRINSIC_VARIANTS(func_num_args, run_func_get_args, N, N)

BODY(run_spl_object_id)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_OBJECT))
        GENERAL();
    RESULT_RELEASING(b, value, value_int(value->object->handle));
}
INTRINSIC_VARIANTS(spl_object_id, run_spl_object_id, LT, N)

BODY(run_is_resource)
{
    Value *value = OPERAND(b);

    if (!IS_READABLE(b, value))
        GENERAL();
    RESULT_RELEASING(b, value, value_bool(value_is_resource(value) && value->resource->kind));
}
INTRINSIC_VARIANTS(is_resource, run_is_resource, LT, N)

BODY(run_class_exists)
{
    Value *name = OPERAND(b);

    if (!HAS_TYPE(b, name, TYPE_STRING) || (shape.c != KIND_N && !value_is_bool(OPERAND(c))))
        GENERAL();
    frame->pc = pc;
    const Class *class = symbol_find_string(vm, SYMBOL_CLASS, name->string);
    if (!class && (shape.c == KIND_N || value_is_true(OPERAND(c))))
        GENERAL();
    RELEASE_STRING(b, name);
    RESULT(value_bool(class && !(class->flags & (CLASS_INTERFACE | CLASS_TRAIT))));
}
INTRINSIC_VARIANTS(class_exists, run_class_exists, LTK, N)
INTRINSIC_VARIANTS(class_exists, run_class_exists, LTK, K)

BODY(run_abs)
{
    const Value *value = OPERAND(b);

    if (value_is_int(value) && value->integer != INT64_MIN)
        RESULT(value_int(value->integer < 0 ? -value->integer : value->integer));
    if (value_is_float(value))
        RESULT(value_float(fabs(value->real)));
    GENERAL();
}
INTRINSIC_VARIANTS(abs, run_abs, R, N)

BODY(run_sqrt)
{
    const Value *value = OPERAND(b);

    if (!value_is_number(value) || !(number_as_float(value) >= 0))
        GENERAL();
    RESULT(value_float(sqrt(number_as_float(value))));
}
INTRINSIC_VARIANTS(sqrt, run_sqrt, R, N)

BODY(run_min)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);
    bool wants_less = shape.mode == INTRINSIC_min;

    if (value_is_int(left) && value_is_int(right))
        RESULT(value_int((left->integer < right->integer) == wants_less ? left->integer : right->integer));
    if (!value_is_number(left) || !value_is_number(right))
        GENERAL();
    double first = number_as_float(left), second = number_as_float(right);
    if (!islessgreater(first, second) && (left->type != right->type || left->integer != right->integer))
        GENERAL();
    RESULT(value_load((first < second) == wants_less ? left : right));
}
INTRINSIC_VARIANTS(min, run_min, RK, RK)
INTRINSIC_VARIANTS(max, run_min, RK, RK)

BODY(run_intdiv)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);

    if (!value_is_int(left) || !value_is_int(right) || right->integer == 0 || right->integer == -1)
        GENERAL();
    RESULT(value_int(left->integer / right->integer));
}
INTRINSIC_VARIANTS(intdiv, run_intdiv, RK, RK)

BODY(run_is_numeric)
{
    Value *value = OPERAND(b);

    if (!IS_READABLE(b, value))
        GENERAL();
    if (!value_is_string(value))
        RESULT_RELEASING(b, value, value_bool(value_is_number(value)));
    NEEDS_ROOM();
    Number number = number_parse(value->string->bytes, value->string->length);
    RELEASE_STRING(b, value);
    RESULT(value_bool(number.kind != NUMBER_NONE && !number.has_trailing_text));
}
INTRINSIC_VARIANTS(is_numeric, run_is_numeric, LT, N)

BODY(run_current)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_ARRAY))
        GENERAL();
    const Array *array = value->array;
    uint32_t position = array_pointed_position(array, array->pointer);
    RESULT_RELEASING(b, value,
                     position < array->used ? value_copy(array_value_at(array, position)) : value_bool(false));
}
INTRINSIC_VARIANTS(current, run_current, LT, N)

BODY(run_property_exists)
{
    Value *subject = OPERAND(b), *name = OPERAND(c);

    if (!IS_READABLE(b, subject) || !HAS_TYPE(c, name, TYPE_STRING))
        GENERAL();
    frame->pc = pc;
    const Object *object = value_is_object(subject) ? subject->object : NULL;
    const Class *class = object                     ? object->class
                         : value_is_string(subject) ? symbol_find_string(vm, SYMBOL_CLASS, subject->string)
                                                    : NULL;
    if (!class)
        GENERAL();
    const Property *property = table_find(class->properties, name->string);
    if (property ? property->flags & MODIFIER_PRIVATE && property->owner != class
                 : object && (class->handlers->has_property || object_is_lazy(object) || !name->string->bytes[0]))
        GENERAL();
    bool exists = property || (object && object_find_dynamic(object, name->string));
    RELEASE_STRING(c, name);
    RESULT_RELEASING(b, subject, value_bool(exists));
}
INTRINSIC_VARIANTS(property_exists, run_property_exists, LT, LTK)

/* Whether releasing it could run a destructor. */
ALWAYS_INLINE bool is_last_holder(Argument argument)
{
    return argument.kind == KIND_T && argument.value->is_counted && !value_is_string(argument.value) &&
           argument.value->counted->count == 1;
}

BODY(run_in_array)
{
    Argument needle = ARGUMENT(0), haystack = ARGUMENT(1), strict = ARGUMENT(2);

    if (!is_readable(needle.kind, &needle.value) || is_last_holder(needle) || !argument_is(&haystack, TYPE_ARRAY) ||
        (strict.kind != KIND_N && !value_is_bool(strict.value)))
        GENERAL();
    frame->pc = pc;
    const Array *array = haystack.value->array;
    uint32_t position =
        array_search_quietly(vm, array, needle.value, strict.kind != KIND_N && value_is_true(strict.value));
    if (position == ARRAY_SEARCH_UNDECIDED)
        GENERAL();
    Value answer = value_bool(position < array->used);
    if (needle.kind == KIND_T)
        operand_release(vm, needle.value);
    if (haystack.kind == KIND_T && haystack.value->is_counted && --haystack.value->counted->count == 0)
        return finish_release_and_result(vm, frame, pc + (shape.opcode != OP_INTRINSIC), haystack.value->counted,
                                         answer);
    GIVE(answer);
}
INTRINSIC_VARIANTS(in_array, run_in_array, LTK, LTK)
VARIANTS_OF_THREE(in_array, run_in_array, LTK, LTK, RK)

BODY(contains)
{
    const Array *table = OPERAND(c)->array;
    Value *needle = OPERAND(b);

    if (!IS_READABLE(b, needle) || (shape.mode && needle->type != shape.mode))
        GENERAL();
    bool is_found = value_is_string(needle) ? array_find_name(table, needle->string) != NULL
                                            : value_is_int(needle) && array_find_int(table, needle->integer);
    RESULT_RELEASING(b, needle, value_bool(is_found));
}
MODE_VARIANTS(CONTAINS, strictly, contains, 0, 0xff, LT, LT, K)
MODE_VARIANTS(CONTAINS, int, contains, TYPE_INT, 0xff, LT, LT, K)
MODE_VARIANTS(CONTAINS, string, contains, TYPE_STRING, 0xff, LT, LT, K)
