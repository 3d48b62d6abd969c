/* string_intrinsics.c: the usual cases of the built-ins for text that are instructions. */
#include "value/string_part.h"
#include "value/string_search.h"
#include "vm/handlers/intrinsics.h"

BODY(run_strlen)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_STRING))
        GENERAL();
    RESULT_RELEASING(b, value, value_int((int64_t)value->string->length));
}
INTRINSIC_VARIANTS(strlen, run_strlen, LTK, N)

BODY(run_ord)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_STRING) || value->string->length != 1)
        GENERAL();
    RESULT_RELEASING(b, value, value_int((uint8_t)value->string->bytes[0]));
}
INTRINSIC_VARIANTS(ord, run_ord, LTK, N)

BODY(run_chr)
{
    const Value *value = OPERAND(b);

    if (!value_is_int(value) || (uint64_t)value->integer > UINT8_MAX)
        GENERAL();
    RESULT(value_byte((uint8_t)value->integer));
}
INTRINSIC_VARIANTS(chr, run_chr, RK, N)

BODY(run_substr)
{
    Argument string = ARGUMENT(0), offset = ARGUMENT(1), length = ARGUMENT(2);

    if (!argument_is(&string, TYPE_STRING) || !argument_is(&offset, TYPE_INT) ||
        (length.kind != KIND_N && !argument_is(&length, TYPE_INT) && !value_is_null(length.value)))
        GENERAL();
    frame->pc = pc;
    Value part = value_substring(vm, string.value->string, offset.value->integer,
                                 length.kind == KIND_N ? INT64_MAX : length_or_all(length.value));
    release_string_argument(vm, string);
    GIVE(part);
}
INTRINSIC_VARIANTS(substr, run_substr, LTK, LTK)
VARIANTS_OF_THREE(substr, run_substr, LTK, LTK, LTK)

BODY(run_strpos)
{
    Argument haystack = ARGUMENT(0), needle = ARGUMENT(1), offset = ARGUMENT(2);

    if (!argument_is(&haystack, TYPE_STRING) || !argument_is(&needle, TYPE_STRING) ||
        (offset.kind != KIND_N &&
         (!argument_is(&offset, TYPE_INT) || (uint64_t)offset.value->integer > haystack.value->string->length)))
        GENERAL();
    const String *text = haystack.value->string, *wanted = needle.value->string;
    const char *found = bytes_find(text->bytes + (offset.kind == KIND_N ? 0 : offset.value->integer), string_end(text),
                                   wanted->bytes, wanted->length);
    Value answer = found && shape.mode == INTRINSIC_strpos ? value_int(found - text->bytes) : value_bool(found != NULL);
    release_string_argument(vm, haystack);
    release_string_argument(vm, needle);
    GIVE(answer);
}
INTRINSIC_VARIANTS(str_contains, run_strpos, LTK, LTK)
INTRINSIC_VARIANTS(strpos, run_strpos, LTK, LTK)
VARIANTS_OF_THREE(strpos, run_strpos, LTK, LTK, LTK)

BODY(compare_end)
{
    Value *string = OPERAND(b), *end = OPERAND(c);

    if (!HAS_TYPE(b, string, TYPE_STRING) || !HAS_TYPE(c, end, TYPE_STRING))
        GENERAL();
    bool has_it = shape.mode == INTRINSIC_str_starts_with ? string_starts_with(string->string, end->string)
                                                          : string_ends_with(string->string, end->string);
    RELEASE_STRING(b, string);
    RELEASE_STRING(c, end);
    RESULT(value_bool(has_it));
}
INTRINSIC_VARIANTS(str_starts_with, compare_end, LTK, LTK)
INTRINSIC_VARIANTS(str_ends_with, compare_end, LTK, LTK)

BODY(transform)
{
    Value *string = OPERAND(b);

    if (!HAS_TYPE(b, string, TYPE_STRING))
        GENERAL();
    frame->pc = pc;
    Value changed = shape.mode == INTRINSIC_strtolower ? value_string(string_to_lower(vm, string->string))
                    : shape.mode == INTRINSIC_strtoupper
                        ? value_string(string_to_upper(vm, string->string))
                        : string_trim(vm, string->string, shape.mode != INTRINSIC_rtrim, shape.mode != INTRINSIC_ltrim);
    RELEASE_STRING(b, string);
    RESULT(changed);
}
INTRINSIC_VARIANTS(strtolower, transform, LTK, N)
INTRINSIC_VARIANTS(strtoupper, transform, LTK, N)
INTRINSIC_VARIANTS(trim, transform, LTK, N)
INTRINSIC_VARIANTS(ltrim, transform, LTK, N)
INTRINSIC_VARIANTS(rtrim, transform, LTK, N)
