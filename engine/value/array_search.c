/* array_search.c: finding an element by its value. */
#include "value/array_search.h"
#include "base/number.h"
#include "value/object.h"
#include "value/operators.h"
#include "value/upcalls.h"

/* A loose comparison among these neither warns nor runs PHP code. */
#define QUIETLY_COMPARED (MAY_BE_NULL | MAY_BE_BOOL | MAY_BE_INT | MAY_BE_STRING)

/* `last` is the offset of the needle's last byte. Unless `is_by_bytes`, the two may be equal as numbers. */
ALWAYS_INLINE bool may_equal(const String *element, const String *needle, size_t last, bool is_by_bytes)
{
    return (!is_by_bytes && string_may_be_numeric(element)) ||
           (element->length == needle->length && element->bytes[0] == needle->bytes[0] &&
            element->bytes[last] == needle->bytes[last]);
}

/* A case of an enum equals only itself and true, and comparing it is always quiet. */
ALWAYS_INLINE bool is_enum_case(const Value *value)
{
    return value_is_object(value) && value->object->class->flags & CLASS_ENUM;
}

ALWAYS_INLINE bool may_match_across_types(const Value *element, bool is_strict)
{
    return !is_strict || value_is_reference(element);
}

/* Passes only what a glance tells from the needle, so the element that it stops at may not match either. */
ALWAYS_INLINE uint32_t skip_unequal(const Array *array, uint32_t position, const Value *needle, bool is_strict)
{
    size_t stride = array_is_packed(array) ? sizeof(Value) : sizeof(Bucket);
    const char *at = (const char *)array->values + position * stride;
    uint32_t used = array->used;

    if (value_is_string(needle)) {
        const String *text = needle->string;
        size_t last = text->length ? text->length - 1 : 0;
        bool is_by_bytes = is_strict || !string_may_be_numeric(text);
        for (; position < used; position++, at += stride) {
            const Value *element = (const Value *)at;
            if (value_is_string(element) ? may_equal(element->string, text, last, is_by_bytes)
                                         : may_match_across_types(element, is_strict))
                break;
        }
        return position;
    }
    const ValueType type = needle->type;
    const int64_t payload = needle->integer;
    const bool is_by_payload = type == TYPE_INT || (type == TYPE_OBJECT && (is_strict || is_enum_case(needle)));
    for (; position < used; position++, at += stride) {
        const Value *element = (const Value *)at;
        if (LIKELY(element->type == type) ? !is_by_payload || element->integer == payload
                                          : may_match_across_types(element, is_strict))
            break;
    }
    return position;
}

ALWAYS_INLINE uint32_t search(Vm *vm, const Array *array, uint32_t position, const Value *needle, bool is_strict,
                              bool stays_quiet)
{
    for (; (position = skip_unequal(array, position, needle, is_strict)) < array->used; position++) {
        const Value *element = array_value_at(array, position);
        vm_check_time(vm);
        if (value_is_string(element) && value_is_string(needle) &&
            (is_strict || !string_may_be_numeric(needle->string))) {
            if (string_equals(element->string, needle->string))
                break;
        } else if (value_is_int(element) && value_is_int(needle)) {
            break;
        } else if (value_is_float(element) && value_is_float(needle)) {
            if (element->real == needle->real)
                break;
        } else if (!value_is_undefined(element)) {
            if (stays_quiet && !is_strict && !mask_accepts(QUIETLY_COMPARED, value_target(element)) &&
                !is_enum_case(needle))
                return ARRAY_SEARCH_UNDECIDED;
            if (is_strict ? value_is_identical(vm, needle, element) : value_loosely_equals(vm, needle, element))
                break;
            if (UNLIKELY(vm->exception))
                return array->used;
        }
    }
    return position;
}

uint32_t array_search(Vm *vm, const Array *array, uint32_t position, const Value *needle, bool is_strict)
{
    return search(vm, array, position, needle, is_strict, false);
}

uint32_t array_search_quietly(Vm *vm, const Array *array, const Value *needle, bool is_strict)
{
    if (is_strict ? value_is_array(needle) : !mask_accepts(QUIETLY_COMPARED, needle) && !is_enum_case(needle))
        return ARRAY_SEARCH_UNDECIDED;
    return search(vm, array, 0, needle, is_strict, true);
}
