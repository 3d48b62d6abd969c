/* element_writes.c: writing to and inside the elements of arrays, and filling array literals. */
#include "value/array_edit.h"
#include "vm/build_array.h"
#include "vm/handlers/elements.h"
#include "vm/handlers/updates.h"

#define FIRST_ROOM 4           /* of a list that starts as `[]` */
#define ROOM_AFTER_UNPACKING 2 /* for what follows in `[...$list, $last]` */

/* The array that a written operand holds, if it may be written in place; else NULL. */
#define WRITABLE_ARRAY(operand) writable_array(PLACE_OPERAND(operand))

ALWAYS_INLINE Array *writable_array(Value *container)
{
    if (!container || !has_type(KIND_L, &container, TYPE_ARRAY))
        return NULL;
    return LIKELY(container->array->header.count == 1) ? container->array : NULL;
}

/* Gives a written operand an array of its own, and runs the instruction again. A new one suits the kind of key. */
static DISPATCHES const Instruction *separate_and_retry(Vm *vm, Frame *frame, const Instruction *pc, Value *container,
                                                        Handler *general, bool is_for_name)
{
    if (!container || (!value_is_null(container) && !value_is_array(container = value_target(container))))
        return general(vm, frame, pc);
    frame->pc = pc;
    if (value_is_null(container) || container->array == array_empty())
        value_store(container, value_array(is_for_name ? array_new_hash(vm, 0) : array_new(vm, FIRST_ROOM)));
    else
        value_separate_array(vm, container);
    DISPATCH(frame, pc);
}

#define SEPARATE(operand, key_operand) \
    return separate_and_retry(vm, frame, pc, PLACE_OPERAND(operand), shape.general, \
                              shape.key_operand != KIND_N && value_is_string(OPERAND(key_operand)) && \
                                  !string_may_be_index(OPERAND(key_operand)->string))

static NOINLINE Value *add_element(Vm *vm, Array *array, const Value *key)
{
    return value_is_int(key) ? array_add_index(vm, array, key->integer)
                             : array_add_new(vm, &array, array_key_string(key->string), value_null());
}

/* Adds the missing `element` as null. A hash's key or a list's next index needs no call, if there is room for it. */
#define ADD_ELEMENT(array, key_operand) \
    do { \
        if (shape.again && value_is_string(key) && !array_is_packed(array) && (array)->used < (array)->capacity) { \
            Bucket *bucket = array_link_bucket(array, shape.key_operand == KIND_K ? key->spare : key->string->hash); \
            array_name_bucket(array, bucket, key->string, shape.key_operand != KIND_K && key->is_counted); \
            value_store(element = &bucket->value, value_null()); \
        } else if (IS_ASIDE() && (array)->used < (array)->capacity) { \
            value_store(element = array_link_index(array, key->integer), value_null()); \
        } else if (shape.aside && value_is_int(key) && key->integer == (array)->used && \
                   (array)->used < (array)->capacity) { \
            (array)->count++; \
            value_store(element = &(array)->values[(array)->used++], value_null()); \
        } else { \
            NEEDS_ROOM(); \
            frame->pc = pc; \
            element = add_element(vm, array, key); \
        } \
    } while (0)

FINISH(give_place)
{
    Array *array = value_target(PLACE_OPERAND(b))->array;

    if (shape.mode == INTENT_REFERENCE)
        NEEDS_ROOM();
    if (!element && (shape.mode == INTENT_UPDATE || shape.mode == INTENT_UNSET))
        GENERAL();
    if (!element)
        ADD_ELEMENT(array, c);
    RELEASE_KEY(c);
    if (shape.mode == INTENT_REFERENCE) {
        frame->pc = pc;
        value_make_reference(vm, element);
        RESULT(value_retain(element));
    }
    vm->place_owner = &array->header;
    RESULT(value_place(element));
}

/* `$grid[$y][$x] = ...`, where the outer two are objects. What is written to is then the inner one, and no place. */
BODY(place_in_object)
{
    NEEDS_ROOM();
    const Value *element = NATIVE_ELEMENT(PLACE_OPERAND(b), c, false);
    if (!element || !value_is_object(element))
        GENERAL();
    RESULT(value_retain(element));
}

BODY(place_element)
{
    Array *array = WRITABLE_ARRAY(b);

    if (!array && shape.mode == INTENT_WRITE && PLACE_OPERAND(b) && value_is_object(PLACE_OPERAND(b)))
        return place_in_object(vm, frame, pc, shape);
    if (!array && shape.mode == INTENT_UNSET)
        GENERAL();
    if (!array)
        SEPARATE(b, c);
    WITH_ELEMENT(array, c, give_place);
}
MODE_VARIANTS(PLACE_ELEMENT, write, place_element, INTENT_WRITE, MODE_VALUE_MASK, T, LT, LTK)
MODE_VARIANTS(PLACE_ELEMENT, reference, place_element, INTENT_REFERENCE, MODE_VALUE_MASK, T, LT, LTK)
MODE_VARIANTS(PLACE_ELEMENT, unset, place_element, INTENT_UNSET, MODE_VALUE_MASK, T, LT, LTK)
MODE_VARIANTS(PLACE_ELEMENT, update, place_element, INTENT_UPDATE, MODE_VALUE_MASK, T, LT, LTK)

ALWAYS_INLINE bool has_next_index(const Array *array)
{
    return array_is_packed(array) || array->next_index < INT64_MAX - 1;
}

BODY(place_appended)
{
    NEEDS_ROOM();
    Array *array = WRITABLE_ARRAY(b);
    if (!array)
        SEPARATE(b, c);
    if (!has_next_index(array))
        GENERAL();
    frame->pc = pc;
    array_push(vm, array, value_null());
    return give_place(vm, frame, pc, shape, OPERAND(c), array_value_at(array, array->used - 1));
}
MODE_VARIANTS(PLACE_ELEMENT, write, place_appended, INTENT_WRITE, MODE_VALUE_MASK, T, LT, N)
MODE_VARIANTS(PLACE_ELEMENT, reference, place_appended, INTENT_REFERENCE, MODE_VALUE_MASK, T, LT, N)

/* A local that refers to the very array being written must be copied first, which the general handler does. */
ALWAYS_INLINE bool is_storable(const Shape shape, Value **value, const Array *array)
{
    if (shape.mode == MODE_BINDS)
        return value_is_reference(*value);
    if (shape.opcode == OP_ADD_ELEMENT && shape.c == KIND_T)
        return true;
    return is_readable(shape.c, value) && (shape.c != KIND_L || (*value)->array != array);
}

FINISH(store_element)
{
    Array *array = value_target(PLACE_OPERAND(a))->array;
    Value *value = OPERAND(c);

    if (!is_storable(shape, &value, array) || (element && !MAY_ASSIGN_TO(element)))
        GENERAL();
    if (!element)
        ADD_ELEMENT(array, b);
    RELEASE_KEY(b);
    if (shape.mode == MODE_BINDS)
        BIND_AND_GO_ON(element);
    ASSIGN_WITH_RESULT(element, TAKE(c, value));
}

/* `$text[$position] = $byte`, where nothing else holds the string. */
ALWAYS_INLINE bool assign_byte(const Value *container, const Value *position, const Value *byte)
{
    if (container)
        container = value_target(container);
    if (!container || container->tag != (TYPE_STRING | VALUE_COUNTED) || container->counted->count != 1 ||
        !value_is_int(position) || (uint64_t)position->integer >= container->string->length ||
        byte->tag != TYPE_STRING || byte->string->length != 1)
        return false;
    container->string->bytes[position->integer] = byte->string->bytes[0];
    container->string->hash = container->string->flags = 0;
    return true;
}

/* The object that operand a leads to or is, or NULL. One in a temporary must not die with it. */
ALWAYS_INLINE Value *find_object_container(uint32_t kind, Value *operand)
{
    if (kind == KIND_T && value_is_object(operand))
        return operand->counted->count > 1 ? operand : NULL;
    operand = find_place(kind, operand);
    return operand && value_is_object(operand) ? operand : NULL;
}

BODY(assign_in_object)
{
    Value *container = find_object_container(shape.a, REGISTER_OF(a)), *value = OPERAND(c);

    NEEDS_ROOM();
    Value *element = NATIVE_ELEMENT(container, b, true);
    if (!element || value_is_reference(element) || !IS_READABLE(c, value))
        GENERAL();
    if (shape.a == KIND_T && container == REGISTER_OF(a))
        container->counted->count--;
    ASSIGN_AND_GO_ON(element, TAKE(c, value));
}

BODY(assign_element)
{
    Array *array = WRITABLE_ARRAY(a);

    if (!array && !shape.mode && find_object_container(shape.a, REGISTER_OF(a)))
        return assign_in_object(vm, frame, pc, shape);
    if (!array && !shape.mode && assign_byte(PLACE_OPERAND(a), OPERAND(b), OPERAND(c)))
        NEXT();
    if (!array)
        SEPARATE(a, b);
    WITH_ELEMENT(array, b, store_element);
}
MODE_VARIANTS(ASSIGN_ELEMENT, plain, assign_element, 0, 0xff, LT, LTK, LTK)
MODE_VARIANTS(ASSIGN_ELEMENT, giving, assign_element, MODE_RESULT, 0xff, LT, LTK, LTK)
MODE_VARIANTS(ASSIGN_ELEMENT, binding, assign_element, MODE_BINDS, 0xff, LT, LTK, T)

static DISPATCHES const Instruction *append_growing(Vm *vm, Frame *frame, const Instruction *pc, Array *array,
                                                    Value value)
{
    frame->pc = pc;
    array_push(vm, array, value);
    NEXT();
}

BODY(append_element)
{
    Array *array = shape.opcode == OP_ADD_ELEMENT ? REGISTER_OF(a)->array : WRITABLE_ARRAY(a);
    Value *value = OPERAND(c);

    if (!array)
        SEPARATE(a, b);
    if (!is_storable(shape, &value, array) || !has_next_index(array))
        GENERAL();
    if (!array_is_packed(array) || array->used == array->capacity)
        return append_growing(vm, frame, pc, array, TAKE(c, value));
    array->count++;
    value_store(&array->values[array->used++], TAKE(c, value));
    NEXT();
}
MODE_VARIANTS(ASSIGN_ELEMENT, append, append_element, 0, 0xff, LT, N, LTK)
MODE_VARIANTS(ASSIGN_ELEMENT, append_binding, append_element, MODE_BINDS, 0xff, LT, N, T)
VARIANTS(ADD_ELEMENT, append_element, T, N, LTK)

FINISH(update_found)
{
    if (!element)
        GENERAL();
    if (shape.b == KIND_T && key->is_counted)
        return update_slowly(vm, frame, pc, element, MAY_BE_ANY, shape.general);
    return update_variable(vm, frame, pc, shape, element, MAY_BE_ANY);
}

BODY(update_element)
{
    Array *array = WRITABLE_ARRAY(a);

    if (!array)
        SEPARATE(a, b);
    WITH_ELEMENT(array, b, update_found);
}
UPDATE_VARIANTS(UPDATE_ELEMENT, update_element, LT, LTK)
STEP_VARIANTS(UPDATE_ELEMENT, update_element, LT, LTK)
SELDOM_UPDATE_VARIANTS(UPDATE_ELEMENT, update_element, LT, LTK)
MODE_VARIANTS(UPDATE_ELEMENT, append, update_element, ARITHMETIC_CONCAT, 0xff, LT, LTK, LTK)
BROAD_VARIANT(UPDATE_ELEMENT, update_element, 0, KIND_R, KIND_V, KIND_V | KIND_N)

FINISH(unset_found)
{
    if (!element) {
        RELEASE_KEY(b);
        NEXT();
    }
    NEEDS_ROOM();
    RELEASE_KEY(b);
    frame->pc = pc;
    array_remove_element(vm, value_target(PLACE_OPERAND(a))->array, element);
    DISPATCH_OR_UNWIND(pc + 1);
}

BODY(unset_element)
{
    Array *array = WRITABLE_ARRAY(a);

    if (!array) {
        const Value *container = PLACE_OPERAND(a);
        if (!container || !value_is_array(container) || !container->array->count)
            GENERAL();
        SEPARATE(a, b);
    }
    WITH_ELEMENT(array, b, unset_found);
}
VARIANTS(UNSET_ELEMENT, unset_element, LT, LTK, X)

BODY(new_list)
{
    frame->pc = pc;
    RESULT(value_array(array_try_new(vm, (size_t)pc->b) ?: array_new(vm, (size_t)pc->b)));
}
MODE_VARIANTS(NEW_ARRAY, list, new_list, 0, 0xff, T, X, X)

BODY(new_hash)
{
    frame->pc = pc;
    RESULT(value_array(array_new_hash(vm, (size_t)pc->b)));
}
MODE_VARIANTS(NEW_ARRAY, hash, new_hash, 1, 0xff, T, X, X)

FINISH(store_in_literal)
{
    Array *array = REGISTER_OF(a)->array;
    Value *value = OPERAND(c);

    if (element || !is_storable(shape, &value, array))
        GENERAL();
    ADD_ELEMENT(array, b);
    RELEASE_KEY(b);
    value_store(element, TAKE(c, value));
    NEXT();
}

BODY(add_with_key)
{
    WITH_ELEMENT(REGISTER_OF(a)->array, b, store_in_literal);
}
VARIANTS(ADD_ELEMENT, add_with_key, T, LTK, LTK)

/* `...$list`, in a literal. */
BODY(add_list)
{
    Array *array = REGISTER_OF(a)->array;
    Value *list = OPERAND(b);

    if (!array_is_packed(array) || !HAS_TYPE(b, list, TYPE_ARRAY) || !array_is_vector(list->array))
        GENERAL();
    frame->pc = pc;
    uint32_t count = list->array->count;
    if (count > array->capacity - array->used)
        array_reserve(vm, array, count + ROOM_AFTER_UNPACKING);
    const Value *element = list->array->values;
    for (Value *added = array->values + array->used, *end = added + count; added < end; added++, element++)
        value_store(added, value_copy_element(element));
    array->used += count;
    array->count += count;
    if (DIES(b, list))
        return finish_release(vm, frame, pc, list->counted, pc + 1);
    NEXT();
}
VARIANTS(ADD_ELEMENTS, add_list, X, LT, X)

BODY(list_literal)
{
    frame->pc = pc;
    RESULT(value_array(build_list(vm, REGISTER_OF(b), (uint32_t)pc->c)));
}
VARIANTS(BUILD_LIST, list_literal, LT, X, X)

BODY(array_literal)
{
    frame->pc = pc;
    RESULT(value_array(build_array(vm, OPERAND(c)->array, REGISTER_OF(b))));
}
VARIANTS(BUILD_ARRAY, array_literal, LT, X, K)
